"""The browser's storage as a mapping."""

from collections.abc import Iterator, MutableMapping
from typing import Any

import js
from pyodide.ffi import JsException

from armorlab.saved.shelf import StorageError

_FULL = "the browser's storage is full, so this was not saved. What was saved before is still there"
_BLOCKED = "this browser blocks storage, so nothing is kept after you close the page"
_ADVICE = "; use Roster, then Export, to keep your work in a file"


class BrowserStorage(MutableMapping[str, str]):
    """`localStorage` or `sessionStorage`. Where it is blocked it reads as empty, and writing raises StorageError."""

    def __init__(self, name: str) -> None:
        self._name = name

    def _call(self, method: str, *arguments: str) -> Any:
        try:
            return js.armorlab.storage(self._name, method, *arguments)
        except JsException as error:
            if method == "setItem":
                raise StorageError((_FULL if "quota" in str(error).lower() else _BLOCKED) + _ADVICE) from None
            return None

    def __getitem__(self, key: str) -> str:
        value = self._call("getItem", key)
        if not isinstance(value, str):
            raise KeyError(key)
        return value

    def __setitem__(self, key: str, value: str) -> None:
        self._call("setItem", key, value)

    def __delitem__(self, key: str) -> None:
        self._call("removeItem", key)

    def __iter__(self) -> Iterator[str]:
        return iter(list(self._call("keys") or ()))

    def __len__(self) -> int:
        return sum(1 for _ in self)
