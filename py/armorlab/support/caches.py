"""Two helps for caches that a campaign reads hundreds of thousands of times."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
RecordT = TypeVar("RecordT", bound=tuple[Any, ...])


class Memo(dict[K, V]):
    """A function's answers, by its one argument. It is for an object's own cache, as `lru_cache` is slow to make."""

    __slots__ = ("_answer",)
    MOST_KEPT = 512

    def __init__(self, answer: Callable[[K], V]) -> None:
        self._answer = answer

    def __missing__(self, key: K) -> V:
        if len(self) >= self.MOST_KEPT:
            self.clear()
        found = self[key] = self._answer(key)
        return found


def interned(record: type[RecordT]) -> type[RecordT]:
    """Make a named tuple give the same object for the same arguments, and compare by identity.

    A cache then need not look inside it. Two with equal fields can still be two objects, so `==` is only for caches.
    """
    methods = {
        "__new__": staticmethod(lru_cache(maxsize=8192)(record.__new__)),
        "_make": classmethod(lambda cls, fields: cls(*fields)),
        **{name: getattr(object, name) for name in ("__hash__", "__eq__", "__ne__")},
    }
    for name, method in methods.items():
        setattr(record, name, method)
    return record
