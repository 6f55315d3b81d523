"""From a paste, whatever it was copied from, to plain lines. Table cells end up between tabs."""

import re
from html import unescape
from typing import NamedTuple

from armorlab.text import plain

MAX_BYTES = 5_000_000

# Normalizing sorts each run of accents in quadratic time, so it gets the text in pieces.
_PIECE = re.compile(r"[\x00-\x7f]*[^\x00-\x7f]{0,64}")
_LINK = re.compile(r"\[([^\[\]\n]{0,200})\]\([^()\s]{0,300}(?:\([^()\s]{0,50}\))?\)")
_TAG_THAT_BREAKS = re.compile(r"<(?:br|hr|/p|/div|/h[1-6]|/tr|/li) ?/?>", re.IGNORECASE)
_TAG = re.compile(r"<sup>[^<>\n]{0,20}</sup>|</?[a-z][a-z0-9]{0,10}(?: [^<>\n]{0,200})?>", re.IGNORECASE)
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f]")
_ENTITY = re.compile(r"&#?\w{1,8};")
_TIMES_AS_STAR = re.compile(r"(?<=[0-9]/)\*(?=[2-9])")
_MARKS = str.maketrans("|\u2044", "\t/", "*_`\\†‡")
_LEAD = re.compile(r"[>#•\s]*(?:-\s+(?=[A-Za-z]))?")
_RULE = re.compile(r"[-=:~\s]*")
_HYPHENATED = re.compile(r"(?<=[a-z])-[ \t]{0,9}\n\s{0,20}(?=[a-z])(?!hp\b)")


class Line(NamedTuple):
    text: str
    after_blank: bool


def clean_lines(text: str) -> list[Line]:
    """The lines that hold something."""
    if len(text) >= MAX_BYTES or len(encoded := text.encode(errors="replace")) >= MAX_BYTES:
        raise ValueError(f"This text is too long: the limit is {MAX_BYTES // 1_000_000} MB. Paste fewer stat blocks.")
    text = _ENTITY.sub(lambda entity: unescape(entity[0]), _CONTROLS.sub("", encoded.decode()))
    text = "\n".join("".join(map(plain, _PIECE.findall(text))).splitlines())
    text = _TAG.sub("", _TAG_THAT_BREAKS.sub("\n", _LINK.sub(r"\1", text)))
    text = _HYPHENATED.sub("", _TIMES_AS_STAR.sub("x", text).translate(_MARKS))
    lines, after_blank = [], False
    for raw in text.split("\n"):
        line = _tidy(raw)
        if line:
            lines.append(Line(line, after_blank))
        after_blank = not line
    return lines


def _tidy(line: str) -> str:
    if _RULE.fullmatch(line):
        return ""
    cells = (" ".join(cell.split()) for cell in _LEAD.sub("", line, count=1).split("\t"))
    return "\t".join(filter(None, cells))


def flat(text: str) -> str:
    return " ".join(text.split())
