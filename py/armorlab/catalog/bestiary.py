"""Published monsters, and searching them. A game's seed is read when first needed, and nothing is validated here."""

import re
from collections import Counter
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from armorlab.catalog.games import Game as Game
from armorlab.catalog.games import game_named
from armorlab.models.creature import Creature
from armorlab.support.assets import read_seed
from armorlab.support.text import fold, quoted

FIFTH_PREFIX = "5e-"
_COMMON = 5
"""How many monsters a subtype needs to be offered as a filter."""
_RATING = r"(0?\.[0-9]{1,3}|[0-9]{1,2}(?:/[1-9])?)"
_RATINGS = re.compile(
    rf"(?:\b(?:cr|challenge(?: rating)?):? ?|(?<![\w./])){_RATING}(?: ?(?:-|to) ?{_RATING}|(\+))?(?!\w)"
)
_EITHER = re.compile(r"\b(?:and|or)\b|[;&+/]")
_PLURALS = (("ies", "y"), ("ves", "f"), ("es", ""), ("s", ""))


@dataclass(frozen=True)
class Monster:
    id: str
    name: str
    game: Game
    cr: float
    type: str
    subtypes: tuple[str, ...]
    book: str
    guessed: tuple[str, ...]
    """The combatant's fields that its block leaves open, such as `armor`."""
    _numbers: Mapping[str, Any] = field(repr=False, compare=False)

    @property
    def combatant(self) -> dict[str, Any]:
        """The monster as it stands in a scenario. It is a copy, which the caller may change."""
        return deepcopy(dict(self._numbers))

    @property
    def beyond_play(self) -> str:
        """Why its danger is not in what is played, or nothing if it is."""
        return str(self._numbers["about"].get("beyond_play", ""))

    @property
    def hp(self) -> int:
        return int(self._numbers.get("hp", Creature.model_fields["hp"].default))

    @property
    def unplayed(self) -> tuple[str, ...]:
        return tuple(self._numbers["about"].get("unplayed", ()))

    @property
    def size(self) -> str:
        return str(self._numbers.get("size", "medium"))

    @property
    def is_armed(self) -> bool:
        return any(attack.get("damage") != "0" or "extra" in attack for attack in self._numbers.get("attacks", ()))

    @property
    def description(self) -> str:
        subtypes = f" ({', '.join(self.subtypes)})" if self.subtypes else ""
        return f"CR {cr_text(self.cr)} {self.type}{subtypes}, {self.book}"


def cr_text(cr: float) -> str:
    return f"1/{round(1 / cr)}" if 0 < cr < 1 else f"{cr:g}"


def seed_name(game: Game) -> str:
    return f"bestiary-{game}.json"


def bestiary(game: str) -> tuple[Monster, ...]:
    """A game's monsters, in the order of their names."""
    return _monsters(game_named(game))


@cache
def _monsters(game: Game) -> tuple[Monster, ...]:
    return tuple(_monster(key, game, numbers) for key, numbers in read_seed(seed_name(game))["monsters"].items())


def _monster(key: str, game: Game, numbers: Mapping[str, Any]) -> Monster:
    about = numbers["about"]
    subtypes, guessed = tuple(about.get("subtypes", ())), tuple(about.get("guessed", ()))
    return Monster(
        key, numbers["name"], game, about["cr"], numbers["type"], subtypes, about["source"], guessed, numbers
    )


@cache
def _by_id(game: Game) -> dict[str, Monster]:
    return {entry.id: entry for entry in bestiary(game)}


def monster(key: str) -> Monster:
    """The monster with this id, such as `hill-giant` or `5e-hill-giant`."""
    found = _by_id("5e" if key.startswith(FIFTH_PREFIX) else "pathfinder").get(key)
    if not found:
        raise ValueError(f'{quoted(key)} is not in the bestiary, whose ids are like "hill-giant" and "5e-hill-giant"')
    return found


def kinds(game: Game) -> list[str]:
    """The types, and the subtypes that several monsters have."""
    subtypes = Counter(subtype for entry in bestiary(game) for subtype in entry.subtypes)
    return sorted({entry.type for entry in bestiary(game)} | {name for name, n in subtypes.items() if n >= _COMMON})


def search_bestiary(query: str, game: str) -> list[Monster]:
    """The monsters that fit every word, by name, size, type or subtype, and any CR or range of CRs, best names first.

    A type's plural means the type alone: "giants" leaves out the giant rat, which "giant" finds. A list, such as
    "giants and undead", finds each of its kinds.
    """
    game = game_named(game)
    query, low, high = fold(query[:200]).replace("\u2044", "/"), 0.0, float("inf")
    if ratings := _RATINGS.search(query):
        low = _rating(ratings[1])
        low, high = sorted((low, high if ratings[3] else _rating(ratings[2] or ratings[1])))
        query = _RATINGS.sub(" ", query, count=1)
    found = (entry for kind in _listed_kinds(query, game) for entry in _search(kind, game))
    return list({entry.id: entry for entry in found if low <= entry.cr <= high}.values())


def _listed_kinds(query: str, game: Game) -> list[str]:
    """A comma parts two kinds, unless it stands within one, as in an index's "dragon, red"."""
    found = []
    for phrase in _EITHER.split(query):
        parts = [part.strip() for part in phrase.split(",") if _words(part)]
        are_plurals = any(part.endswith("s") for part in parts)
        found += parts if are_plurals or not _search(phrase, game) else [phrase]
    return [kind for kind in found if _words(kind)] or [""]


def _search(query: str, game: Game) -> list[Monster]:
    words, found = [word for word in _words(query) if word != "cr"], list(_index(game))
    for word in words:
        found = _fitting(found, word, game)
    phrase = " " + " ".join(words)
    found.sort(key=lambda row: (row[1] != f"{phrase} ", not row[1].startswith(phrase), phrase not in row[1]))
    return [entry for entry, _, _ in found]


_Row = tuple[Monster, str, str]
"""A monster, the words of its name, and those of its size, type and subtypes, each word between spaces."""


@cache
def _index(game: Game) -> list[_Row]:
    def spaced(*texts: str) -> str:
        return f" {' '.join(_words(' '.join(texts).lower()))} "

    return [(entry, spaced(entry.name), spaced(entry.size, entry.type, *entry.subtypes)) for entry in bestiary(game)]


def _fitting(rows: list[_Row], word: str, game: Game) -> list[_Row]:
    singulars = [f" {word.removesuffix(end)}{instead} " for end, instead in _PLURALS if word.endswith(end)]
    if kind := next((one for one in singulars if any(one in row[2] for row in _index(game))), None):
        return [row for row in rows if kind in row[2]]
    return [row for row in rows if word in row[1] or f" {word}" in row[2] or any(one in row[1] for one in singulars)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.replace("'", ""))


def _rating(text: str) -> float:
    top, _, bottom = text.partition("/")
    return float(top) / int(bottom or 1)
