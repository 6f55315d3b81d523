"""Runs as the built site's Python starts: makes imports look for bytecode first.

Python would try four other names for each package, and in the browser every missing file costs an exception.
"""

import sys
from importlib import machinery

sys.path_hooks.insert(
    0,
    machinery.FileFinder.path_hook(
        (machinery.SourcelessFileLoader, machinery.BYTECODE_SUFFIXES),
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (machinery.SourceFileLoader, machinery.SOURCE_SUFFIXES),
    ),
)
sys.path_importer_cache.clear()
