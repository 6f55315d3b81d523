"""A fight's log as text, Markdown or JSON."""

import json
import re
from collections.abc import Callable, Generator
from itertools import groupby
from typing import NamedTuple

from armorlab.dice import Dice
from armorlab.fights import Table
from armorlab.views.log_words import heading, worded

Pieces = Generator[str, None, None]
"""An entry at a time, so that the page can write a long log in slices."""


def _title(table: Table) -> str:
    return " against ".join(table.fight.roster.side_names)


def _rules(table: Table) -> str:
    return f"{table.scenario.rules.name}, seed {table.scenario.seed}"


def _one_line(text: str) -> str:
    """A name can neither start a line of its own nor steer a terminal."""
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text)


def as_text(table: Table) -> Pieces:
    yield f"{_one_line(_title(table))}\n{_rules(table)}\n"
    for when, entries in groupby(table.fight.log, heading):
        yield f"\n{when}\n"
        yield from (f"  {_one_line(str(worded(entry)))}\n" for entry in entries)


def _literal(text: str) -> str:
    """Nothing in it is read as emphasis, a link, HTML or a mention."""
    return re.sub(r"[\\`*_\[\]<>&|~#@$!]|:(?=[/\w])|(?<=www)\.", r"\\\g<0>", _one_line(text).strip())


def as_markdown(table: Table) -> Pieces:
    yield f"# {_literal(_title(table))}\n\n{_rules(table)}\n"
    for when, entries in groupby(table.fight.log, heading):
        yield f"\n## {when}\n\n"
        for words in map(worded, entries):
            title = f"{words.title}: {words.badge}." if words.badge else words.title
            yield f"- **{_literal(title)}** {_literal(' '.join((*words.details, words.result)))}".rstrip() + "\n"


def _plain(value: object) -> object:
    if isinstance(value, Dice):
        return str(value)
    if not isinstance(value, tuple):
        return value
    if fields := getattr(value, "_fields", None):
        return {"type": type(value).__name__.lower(), **dict(zip(fields, map(_plain, value), strict=True))}
    return [_plain(item) for item in value]


def as_json(table: Table) -> Pieces:
    yield f'{{"fight": {json.dumps(table.saved())},\n "entries": ['
    for place, entry in enumerate(table.fight.log):
        record = {"round": entry.round, "tick": entry.tick, "text": str(worded(entry)), "event": _plain(entry.event)}
        yield f"{',' if place else ''}\n  {json.dumps(record)}"
    yield "\n]}\n"


class Export(NamedTuple):
    label: str
    suffix: str
    media_type: str
    write: Callable[[Table], Pieces]


EXPORTS = {
    "text": Export("Text", "txt", "text/plain", as_text),
    "markdown": Export("Markdown", "md", "text/markdown", as_markdown),
    "json": Export("JSON", "json", "application/json", as_json),
}
