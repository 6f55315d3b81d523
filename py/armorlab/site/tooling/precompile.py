"""Runs in Pyodide at build time: replaces each source file under /work with its bytecode."""

import importlib
import importlib.util
import marshal
from pathlib import Path

# With no source file beside it, Python reads only the magic number of a header.
HEADER = importlib.util.MAGIC_NUMBER + bytes(12)

# Libraries lose their docstrings and assertions; the app keeps them.
for folder, optimize in [(Path("/work/libraries"), 2), (Path("/work/app"), 0)]:
    for source in list(folder.rglob("*.py")):
        name = str(source.relative_to(folder))
        code = compile(source.read_bytes(), name, "exec", dont_inherit=True, optimize=optimize)
        source.with_suffix(".pyc").write_bytes(HEADER + marshal.dumps(code))
        source.unlink()
importlib.invalidate_caches()
