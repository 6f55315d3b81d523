"""Finding where each stat block of a paste starts, and its name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from armorlab.statblocks.cleaning import Line
from armorlab.statblocks.creature_types import ALIGNMENT, SIZE, TYPE, is_type_line

_NEAR = 8
"""How many lines may stand between a name and its type line, or between that and the first statistic."""

_AC = r"(?:AC|Armou?r Class)[:\s]{0,3}[0-9]"
_HP = r"(?:hp|Hit Points|Hit Dice)[:\s]{0,3}[0-9]"
_ANY_AC = re.compile(rf"(?<![a-z]){_AC}", re.IGNORECASE)
# A gullet or a web has an AC and hit points too, but no such AC line.
_FULL_AC = re.compile(r"Armou?r Class[:\s]{0,3}[0-9]|AC[:\s]{0,3}[0-9]{1,3}(?:,? [tT]ouch| Initiative| HP| \(\+)")
_ANY_HP = re.compile(rf"(?<![a-z]){_HP}", re.IGNORECASE)
_STATISTIC = re.compile(
    rf"(?P<ac>{_AC}|Armou?r Class:?$|AC$)|(?P<hp>{_HP}|Hit (?:Points|Dice):?$)|Init(?:iative)?[:\s]{{0,3}}[+-]",
    re.IGNORECASE,
)
_TYPE_IN_LINE = re.compile(rf"(?<![A-Za-z])(?:{ALIGNMENT} )?{SIZE}(?: or {SIZE})? (?i:{TYPE})")
_BREAK_BEFORE = re.compile(
    rf" (?=XP [0-9]|Init [+-]|{_FULL_AC.pattern}|Hit Dice:|(?:Bonus |Legendary )Actions )|(?<=[.)]) (?=Actions )"
)
_RATING = re.compile(r"\(?(?:CR|Challenge Rating)[:\s]{0,3}(?:[0-9][0-9/]{0,4}|-)(?: ?/ ?MR ?[0-9]+)?\)?(?=\s[A-Z]|$)")
_NOT_A_NAME = re.compile(r"XP\b|[0-9,]+ XP|Source\b|Size/Type|Legacy\b")
_CLASS_LEVELS = re.compile(r"[^.:]{3,100}[a-z)] [0-9]{1,2}(?: \([^()]{0,80}\))?$")


class Block(NamedTuple):
    name: str
    """In a table of several creatures, their names between tabs. Empty if none was found."""
    name_is_certain: bool
    type_line: str
    body: str


def split_blocks(pasted: list[Line]) -> Iterator[Block]:
    lines = _with_whole_type_lines([part for line in pasted for part in _unfolded(line)])
    starts = list(_starts(lines))
    floors = [0, *(start + 1 for start, _ in starts)]
    names = [_name_above(lines, start, floor) for (start, _), floor in zip(starts, floors, strict=False)]
    ends = [*(first_line for first_line, _, _ in names[1:]), len(lines)]
    for (start, typed), (_, name, certain), end in zip(starts, names, ends, strict=False):
        body = "\n".join(line.text for line in lines[start + typed : end])
        yield Block(name, certain, lines[start].text if typed else "", body)


def _unfolded(line: Line) -> Iterator[Line]:
    """Break a line that lost its line ends where the type and the first statistics start."""
    text, start = line.text, 0
    cuts = set()
    if _FULL_AC.search(text, 1) and _ANY_HP.search(text):
        types = _TYPE_IN_LINE.finditer(text)
        cuts = {found.start() for found in types if _FULL_AC.search(text, found.end(), found.end() + 500)}
        cuts |= {found.end() for found in _BREAK_BEFORE.finditer(text)}
    for cut in [*sorted(cuts), len(text)]:
        if part := text[start:cut].strip():
            yield Line(part, line.after_blank and not start)
        start = cut


def _with_whole_type_lines(lines: list[Line]) -> list[Line]:
    """Rejoin a type line that was wrapped among its subtypes or before its alignment."""
    joined: list[Line] = []
    for line in lines:
        above = joined[-1].text if joined and len(joined[-1].text) < 200 else ""
        is_open = above.count("(") > above.count(")") or above.endswith(",") or line.text.startswith("(")
        if is_open and is_type_line(above) and not _STATISTIC.match(line.text):
            joined[-1] = joined[-1]._replace(text=f"{above} {line.text}")
        else:
            joined.append(line)
    return joined


def _starts(lines: list[Line]) -> Iterator[tuple[int, bool]]:
    """The first line of each block below its name, and whether that is a type line."""
    type_line: int | None = None
    seen: set[str] | None = None
    for index, (text, _) in enumerate(lines):
        statistic = _STATISTIC.match(text)
        if not statistic:
            type_line = index if is_type_line(text) else type_line
            continue
        if type_line is not None and index - type_line <= _NEAR:
            yield type_line, True
            seen = set()
        elif statistic.lastgroup and _starts_without_type(lines, index, statistic.lastgroup, seen):
            yield index, False
            seen = set()
        type_line = None
        if statistic.lastgroup and seen is not None:
            seen.add(statistic.lastgroup)


def _starts_without_type(lines: list[Line], index: int, statistic: str, seen: set[str] | None) -> bool:
    """`seen` holds the statistics that the block above already has, if there is one."""
    if seen is not None and statistic not in seen:
        return False
    below = " ".join(line.text[:300] for line in lines[index : index + _NEAR])
    above = " ".join(line.text[:300] for line in lines[max(0, index - 3) : index])
    # A Pathfinder NPC may repeat its defenses, without its spells or rage, under "Base Statistics".
    if "base statistics" in above.lower() or not _ANY_HP.search(below):
        return False
    if seen is None or below.startswith("Hit Dice"):
        return _ANY_AC.search(below) is not None
    return _FULL_AC.match(below) is not None


def _name_above(lines: list[Line], start: int, floor: int) -> tuple[int, str, bool]:
    """The line of the name, the name, and whether it is surely one."""
    above = range(start - 1, max(floor, start - _NEAR) - 1, -1)
    for index in above:
        text = lines[index].text
        if _STATISTIC.match(text) and not text.startswith("Init"):
            break
        if rating := _RATING.search(text[:200]):
            if name := text[: rating.start()].strip(" \t,:(-"):
                return index, name.replace("\t", " "), True
            # A rating with XP after it closes a 5e block; a bare one stands below a Pathfinder name.
            if index > floor and rating.end() == len(text) and text.lstrip("(").startswith("CR"):
                return index - 1, lines[index - 1].text[:200].replace("\t", " "), True
            break
    for index in above:
        text = lines[index].text
        if _NOT_A_NAME.match(text) or _STATISTIC.match(text):
            continue
        if _is_name(lines, index, start):
            return index, text, False
        break
    return start, "", False


def _is_name(lines: list[Line], index: int, start: int) -> bool:
    text = lines[index].text
    if max(map(len, text.split("\t"))) > 100 or text.endswith((".", ":")) or ":\t" in text:
        return False
    # Above a Pathfinder block whose name was not copied, a title stands further off than its own lines do.
    stands_off = lines[index + 1].after_blank and not any(line.after_blank for line in lines[start + 1 : start + 3])
    is_pathfinder = re.match(rf"{ALIGNMENT} ", lines[start].text) is not None
    return not (stands_off and is_pathfinder and index + 1 == start) or bool(_CLASS_LEVELS.match(text))
