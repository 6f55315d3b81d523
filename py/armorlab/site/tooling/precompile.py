"""Runs in Pyodide at build time: replaces each source file under /job with its bytecode."""

import importlib
import importlib.util
import marshal
import re
from pathlib import Path

# With no source file beside it, Python reads only the magic number of a header.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

for folder in (Path("/job/libraries"), Path("/job/app")):
    for source in list(folder.rglob("*.py")):
        text = source.read_bytes()
        # Libraries lose their docstrings, but not where a dataclass would then spend time on writing its own.
        keep_all = folder.name == "app" or re.search(rb"@(dataclasses\.)?dataclass", text)
        code = compile(text, str(source.relative_to(folder)), "exec", dont_inherit=True, optimize=0 if keep_all else 2)
        source.with_suffix(".pyc").write_bytes(HEADER + marshal.dumps(code))
        source.unlink()
importlib.invalidate_caches()
