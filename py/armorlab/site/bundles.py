"""Compiles the Python that the browser runs, and splits it by when it is needed.

start   what it takes to open the page
rest    what the other views import, fetched once the page is ready
spare   the remainder of the standard library, which nothing is known to import
"""

import gzip
import json
import shutil
import sys
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from armorlab.site import cache, pins
from armorlab.site.sources import files_under, package_files

_TOOLING = Path(__file__).parent / "tooling"
_SITE_HOOK = Path(__file__).parent / "browser" / "sitecustomize.py"
# These import their own parts on demand, which a trace does not see.
_WHOLE_IN_REST = ("armorlab/", "icepool/", "pydantic/", "pydantic_core/", "pyscript/", "encodings/")


@dataclass(frozen=True)
class CompiledApp:
    bundles: dict[str, bytes]
    opening_html: str


def compile_app() -> CompiledApp:
    libraries = _compiled_libraries()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for name, source in (package_files() | {_SITE_HOOK.name: _SITE_HOOK}).items():
            (work / "app" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, work / "app" / name)
        _run_in_pyodide(["precompile.py", "rehearse.py"], work, libraries)
        rehearsal = json.loads((work / "rehearsal.json").read_bytes())
        files = {name: path.read_bytes() for name, path in (files_under(libraries) | files_under(work / "app")).items()}
    groups = _split(files, {*rehearsal["start"], f"{_SITE_HOOK.stem}.pyc"}, set(rehearsal["rest"]))
    return CompiledApp({name: _pack(group) for name, group in groups.items()}, rehearsal["html"])


def _compiled_libraries() -> Path:
    """The standard library and the wheels, as bytecode in one folder."""
    archives = [cache.npm_packages(pins.NPM) / "pyodide" / "python_stdlib.zip", *cache.wheels(pins.WHEELS)]

    def fill(folder: Path) -> None:
        print("Compiling the runtime; later builds reuse it", file=sys.stderr)
        for path in archives:
            with zipfile.ZipFile(path) as archive:
                code = [name for name in archive.namelist() if name.endswith((".py", ".so"))]
                archive.extractall(folder / "libraries", [name for name in code if not name.startswith("pydantic/v1/")])
        _run_in_pyodide(["precompile.py"], folder)

    tools = [(_TOOLING / name).read_bytes() for name in ("precompile.py", "run.mjs")]
    return cache.cached("bytecode", (pins.NPM, pins.WHEELS, tools), fill) / "libraries"


def _run_in_pyodide(scripts: list[str], work: Path, libraries: Path | None = None) -> None:
    """Bytecode belongs to one Python version, so the browser's own Python has to write it."""
    job = {
        "nodeModules": str(cache.npm_packages(pins.NPM)),
        "scripts": [str(_TOOLING / script) for script in scripts],
        "work": str(work),
        "libraries": libraries and str(libraries),
    }
    (work / "job.json").write_text(json.dumps(job), encoding="utf-8")
    cache.run(
        [cache.node_program("node"), _TOOLING / "run.mjs", work / "job.json"],
        "The page's Python did not run under Node.js (version 20 or newer is needed):",
    )


def _split(files: dict[str, bytes], at_start: set[str], in_other_views: set[str]) -> dict[str, dict[str, bytes]]:
    groups: dict[str, dict[str, bytes]] = {"start": {}, "rest": {}, "spare": {}}
    deferred = {}
    for name, content in files.items():
        if name in at_start or not name.endswith(".pyc"):
            group = "start"
        else:
            group = "rest" if name in in_other_views or name.startswith(_WHOLE_IN_REST) else "spare"
            deferred[name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")] = group
        groups[group][name] = content
    groups["start"]["armorlab/bundled/deferred.json"] = json.dumps(deferred).encode()
    return groups


def _pack(files: dict[str, bytes]) -> bytes:
    """A line of JSON with each file's size, then the files; browser/interpreter.js reads it.

    Unlike a zip, it is compressed as a whole, and the browser can unpack it natively before Python has started.
    """
    index = json.dumps({name: len(content) for name, content in files.items()}).encode()
    return gzip.compress(b"".join([index, b"\n", *files.values()]), compresslevel=6, mtime=0)
