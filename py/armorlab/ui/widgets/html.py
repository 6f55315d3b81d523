"""Writing HTML in which every plain string stays text."""

import re
from collections.abc import Iterable
from functools import cache
from html import escape
from typing import TypeAlias

_VOID = frozenset({"input", "br", "hr", "img"})
_MARKUP = re.compile("[&<>\"']")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
"""Neither HTML nor SVG may hold these."""


class Html(str):
    """Markup that `tag` made. Any other string is escaped where it is used."""

    __slots__ = ()


Content: TypeAlias = "str | int | float | bool | Iterable[Content] | None"


def join(*children: Content) -> Html:
    """None and False are left out, so that `condition and tag(...)` works."""
    return Html(_joined(children))


def _joined(children: Iterable[Content]) -> str:
    pieces = []
    for child in children:
        if isinstance(child, str):
            pieces.append(child if type(child) is Html else _escaped(child, quote=False))
        elif isinstance(child, int | float):
            pieces.append("" if isinstance(child, bool) else str(child))
        elif child is not None:
            pieces.append(_joined(child))
    return "".join(pieces)


def _escaped(text: str, quote: bool) -> str:
    if text.isprintable() and not _MARKUP.search(text):  # Most text is like this, and each keystroke draws much.
        return text
    return escape(_UNPRINTABLE.sub(" ", text), quote)


@cache
def _attribute(key: str) -> str:
    return " " + key.rstrip("_").replace("_", "-")


def tag(name: str, /, *children: Content, **attributes: object) -> Html:
    """`class_` gives `class`, and `aria_label` gives `aria-label`. True gives a bare attribute, and None none."""
    opening = name
    for key, value in attributes.items():
        if value is True:
            opening += _attribute(key)
        elif value is not None and value is not False:
            opening += f'{_attribute(key)}="{_escaped(str(value), quote=True)}"'
    return Html(f"<{opening}>" if name in _VOID else f"<{opening}>{_joined(children)}</{name}>")
