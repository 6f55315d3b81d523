"""Runs in Pyodide at build time: opens the app as a browser would, and notes which files that takes."""

import dis
import importlib
import json
import marshal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

APP = Path("/work/app")
LIBRARIES = Path("/libraries")


def loaded_files() -> list[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    origins = [Path(origin) for spec in specs if isinstance(origin := getattr(spec, "origin", None), str)]
    return [str(path.relative_to(root)) for root in (APP, LIBRARIES) for path in origins if path.is_relative_to(root)]


def imported_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from imported_names(constant)


def import_what_functions_would() -> None:
    """Imports the standard modules that the app's loaded code names anywhere, such as on an error path."""
    for file in loaded_files():
        if file.startswith("armorlab/"):
            code = marshal.loads((APP / file).read_bytes()[16:])
            for name in imported_names(code):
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
import_what_functions_would()
report_an_error()
start = loaded_files()

importlib.import_module("icepool")
for path in sorted(APP.rglob("*.pyc")):
    importlib.import_module(".".join(path.relative_to(APP).with_suffix("").parts).removesuffix(".__init__"))
import_what_functions_would()

Path("/work/rehearsal.json").write_text(json.dumps({"html": html, "start": start, "rest": loaded_files()}))
