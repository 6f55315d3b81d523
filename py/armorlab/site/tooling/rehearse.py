"""Runs in Pyodide at build time: opens the app as a browser would, and notes which files that takes."""

import dis
import importlib
import json
import marshal
import sys
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path
from types import CodeType

APP = Path("/job/app")
LIBRARIES = Path("/libraries")
HEADER_SIZE = 16


def loaded_files() -> list[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    origins = [Path(origin) for spec in specs if isinstance(origin := getattr(spec, "origin", None), str)]
    return [str(path.relative_to(root)) for root in (APP, LIBRARIES) for path in origins if path.is_relative_to(root)]


def imported_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imported_names(constant)


def import_standard_modules_named_in(files: Iterable[Path]) -> None:
    """Those that are imported inside a function count too, as on an error path."""
    for file in files:
        for name in imported_names(marshal.loads(file.read_bytes()[HEADER_SIZE:])):
            if name.split(".")[0] in sys.stdlib_module_names:
                importlib.import_module(name)


def report_an_error() -> None:
    """Python imports a few modules only to word a traceback."""
    try:
        importlib.import_module("json").lodas  # noqa: B018
    except AttributeError:
        traceback.format_exc()


importlib.import_module("pyscript")
for panel in importlib.import_module("armorlab.page.app").FIRST_PANELS:
    importlib.import_module(f"armorlab.page.{panel}")
html = importlib.import_module("armorlab.views.shell").prerender()
import_standard_modules_named_in(APP / file for file in loaded_files() if file.startswith("armorlab/"))
report_an_error()
start = loaded_files()

importlib.import_module("icepool")
import_standard_modules_named_in(APP.rglob("*.pyc"))

Path("/job/rehearsal.json").write_text(json.dumps({"html": html, "start": start, "rest": loaded_files()}))
