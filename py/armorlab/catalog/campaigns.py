"""The short forms by which a campaign names the catalog's builds and creatures, and the foes that suit a level."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from armorlab.catalog.bestiary import Game, Monster, bestiary, cr_text, kinds, search_bestiary
from armorlab.catalog.builds import LEVELS, builds
from armorlab.catalog.games import GAMES
from armorlab.models.base import matcher, refuse_name
from armorlab.support.text import fold, listed, name_key, nearest, quoted

CLASSIC_PARTY = ("fighter", "rogue", "cleric", "wizard")
NUMBER_OF_FOES = {"horde": 8, "group": 3, "equal": 1, "boss": 1}
"""By the kind of fight."""
FOES_A_LEVEL = 12
MOST_FOES_A_FILTER = 100
FARTHEST_CR = 2
"""How far a filter looks from the stage's level, where that CR has too few foes."""
_MOST_CRS_NAMED = 5
FRACTIONS = {"standard": (1 / 8, 1 / 6, 1 / 4, 1 / 3, 1 / 2), "fifth": (0, 1 / 8, 1 / 4, 1 / 2)}
"""Each game's CRs below 1."""
_FORMS = {"build": ("level", "name"), "creature": ("name",), "bestiary": ("count", "cr")}
_OR_FOR_ALL = 'beside it, or give a whole day its "level"'


class Entrant(NamedTuple):
    """A creature that an entry stands for, with what the catalog knows of it."""

    combatant: Any
    cr: float | None = None
    assumes: str = ""
    guessed: bool = False
    """Whether some of its numbers were guessed from its stat block."""


def is_short_form(entry: Any) -> bool:
    return isinstance(entry, Mapping) and any(form in entry for form in _FORMS)


def expand_creature(entry: Any, level: int | None, baseline: str, also: Sequence[str] = ()) -> list[Any]:
    """The combatants that an entry of `party` or `foes` stands for. Anything but a short form stands for itself."""
    found = entrants(entry, level, baseline, also)
    if not found:
        wanted = f"of CR {entry['cr']}" if "cr" in entry else f"within {FARTHEST_CR} CR of level {level}"
        raise ValueError(why_no_foes(entry["bestiary"], wanted, baseline))
    return [entrant.combatant for entrant in found]


def why_no_foes(query: str, wanted: str, baseline: str) -> str:
    """Say why a filter finds no foe. `wanted` ends the phrase "and none ..."."""
    game = GAMES[baseline]
    fitting = _matching(query[:100], game)
    if not fitting:
        guess = nearest(query, [*kinds(game), *(one.name.lower() for one in bestiary(game))], likeness=0.75)
        advice = f'did you mean "{guess}"?' if guess else 'try a kind such as "giants" or "undead", or part of a name'
        return f"the bestiary has no {quoted(query.strip())}; {advice}"
    ratings = [cr_text(cr) for cr in sorted({one.cr for one in fitting if one.is_armed})]
    if not ratings:
        return f"the bestiary's {quoted(query.strip())} have no attack that deals damage"
    theirs = listed(ratings) if len(ratings) <= _MOST_CRS_NAMED else f"{ratings[0]} to {ratings[-1]}"
    return (
        f"the bestiary has {quoted(query.strip())} at CR {theirs}, and none {wanted}; "
        "change the level, or choose them as foes one by one"
    )


def entrants(entry: Any, level: int | None, baseline: str, also: Sequence[str] = ()) -> list[Entrant]:
    """A filter may find none. `also` names the fields that the caller has taken out, for a message."""
    if not is_short_form(entry):
        return [Entrant(entry)]
    form = next(form for form in _FORMS if form in entry)
    if unknown := [key for key in entry if key != form and key not in _FORMS[form]]:
        known = listed(dict.fromkeys((*_FORMS[form], *also)))
        raise ValueError(f'unknown field {quoted(unknown[0])}; beside "{form}" there may be {known}')
    words = entry[form]
    if not isinstance(words, str):
        raise ValueError(f'write "{form}" as text')
    if form == "bestiary" and "cr" in entry:
        if "count" in entry:
            raise ValueError('"cr" takes every foe of that CR, so leave out "count"')
        return [_of_monster(one) for one in foes_by_cr(words, baseline).get(_rating(entry["cr"]), ())]
    if form == "bestiary":
        if level is None:
            raise ValueError(f'these foes are picked by level, and none is given; write "cr": 5 {_OR_FOR_ALL}')
        count = _whole(entry.get("count", FOES_A_LEVEL), "count", MOST_FOES_A_FILTER)
        return [_of_monster(one) for one in foes_near(level, words[:100], GAMES[baseline], count)]
    found = _build(words, entry.get("level", level), baseline) if form == "build" else _creature(words, baseline)
    return [found._replace(combatant=found.combatant | {"name": entry["name"]}) if "name" in entry else found]


def _whole(value: Any, field: str, most: int) -> int:
    text = str(value).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= most):
        raise ValueError(f"{field} must be a whole number from 1 to {most}, not {quoted(value)}")
    return int(text)


def _rating(value: Any) -> float:
    top, _, bottom = str(value)[:20].partition("/")
    try:
        return round(float(top) / int(bottom or 1), 2)
    except (ValueError, ZeroDivisionError):
        raise ValueError('cr must be a number, or a fraction such as "1/2"') from None


def _build(name: str, level: Any, baseline: str) -> Entrant:
    known = builds(baseline)
    build = known[name if name in known else matcher(known)(name) or refuse_name(name, known)]
    if level is None:
        raise ValueError(f'this build has no level; write "level": 5 {_OR_FOR_ALL}')
    return Entrant(build.at(_whole(level, "a build's level", LEVELS[-1])), assumes=build.assumes)


def _creature(name: str, baseline: str) -> Entrant:
    """Of the baseline's game, unless the name starts with the other's: the same name has other numbers there."""
    own, name = GAMES[baseline], fold(name[:100])
    game = next((game for game in GAMES.values() if re.match(rf"{game}\b", name)), own)
    name = name.removeprefix(game)
    if found := _named(name, game):
        return _of_monster(found)
    if several := [f'"{one.name}"' for one in bestiary(game) if name_key(one.name.split(",")[0]) == name_key(name)]:
        raise ValueError(f"say which {quoted(name.strip(' -'))} is meant: {listed(several, 'or')}")
    missing = f"{quoted(name.strip(' -'))} is not in the {game.capitalize()} bestiary"
    for other in GAMES.values():
        if found := _named(name, other):
            raise ValueError(f'{missing}; for {other.capitalize()}\'s, write "{full_id(found)}"')
    guess = nearest(name, (one.name.lower() for one in bestiary(game)), likeness=0.7)
    raise ValueError(missing + (f'; did you mean "{guess}"?' if guess else ""))


def full_id(one: Monster) -> str:
    """With its game, so that it is the same creature under either baseline."""
    return f"{one.game}-{one.id.removeprefix(f'{one.game}-')}"


def _named(name: str, game: Game) -> Monster | None:
    spellings = (name, _uninverted(name), name.removesuffix("s"))
    return next(filter(None, (_by_name(game).get(name_key(one)) for one in spellings)), None)


def _uninverted(name: str) -> str:
    """An index's "Giant, Hill" is a hill giant."""
    return " ".join(reversed(name.split(",")))


def published_cr(name: str, baseline: str) -> float | None:
    """Of the bestiary's creature of that name, if there is one."""
    found = _by_name(GAMES[baseline]).get(name_key(name))
    return found.cr if found else None


@lru_cache(maxsize=len(GAMES))
def _by_name(game: Game) -> dict[str, Monster]:
    """A printed name goes before another's short one, such as "Dire Bear" for "Dire Bear (Cave Bear)"."""
    short = {name: one for one in bestiary(game) for name in (_uninverted(one.name), *re.split(r"[()]", one.name))}
    printed = {name: one for one in bestiary(game) for name in (one.name, one.id.removeprefix(f"{game}-"))}
    return {
        key: one
        for names in (short, _usual_forms(game), printed)
        for name, one in names.items()
        if (key := name_key(name))
    }


def _usual_forms(game: Game) -> dict[str, Monster]:
    """A shapechanger's bare name means its own form, as in "Vampire, Vampire Form", or else its hybrid one."""
    forms = ((re.fullmatch(r"(.+), (?:\1|Hybrid) Form", one.name), one) for one in bestiary(game))
    return {found[1]: one for found, one in forms if found}


def _of_monster(one: Monster) -> Entrant:
    return Entrant(one.combatant, one.cr, guessed=bool(one.guessed))


@lru_cache(maxsize=8)
def _matching(query: str, game: Game) -> list[Monster]:
    found = search_bestiary(query, game) if query.strip() else bestiary(game)
    return sorted(found, key=lambda one: (one.type, one.name))


@lru_cache(maxsize=256)
def foes_near(level: int, query: str, game: Game, count: int = FOES_A_LEVEL) -> tuple[Monster, ...]:
    """Armed foes of that CR, evenly spaced by type and name. The next CRs fill up a list that is a third short."""
    chosen: list[Monster] = []
    for distance in range(FARTHEST_CR + 1):
        if 3 * len(chosen) >= 2 * count:
            break
        near = [one for one in _matching(query, game) if abs(cr_rank(one.cr) - level) == distance and one.is_armed]
        wanted = min(count - len(chosen), len(near))
        chosen += [near[(2 * place + 1) * len(near) // (2 * wanted)] for place in range(wanted)]
    return tuple(sorted(chosen, key=lambda one: one.name))


@lru_cache(maxsize=8)
def foes_by_cr(query: str, baseline: str) -> dict[float, list[Monster]]:
    """Give all that fit the words, by their CR to two decimals, in the order of their types and names."""
    found: dict[float, list[Monster]] = {}
    for one in _matching(query[:100], GAMES[baseline]):
        found.setdefault(round(one.cr, 2), []).append(one)
    return found


def foes_of_kind(kind: str, level: int, query: str, baseline: str) -> list[Monster]:
    """Give every foe of the CR nearest to what this kind of fight needs, the lower of two that are as near."""
    ladder = [round(cr, 2) for cr in (*FRACTIONS[baseline], *range(1, 31))]
    step = ladder.index(level) + {"horde": -6, "group": -3, "equal": 0, "boss": 3}[kind]
    wanted = ladder[max(0, step)]
    if baseline == "fifth" and kind in ("horde", "group"):
        wanted = level / NUMBER_OF_FOES[kind]

    def nearest_of(ratings: Iterable[float]) -> float:
        return min(ratings, key=lambda cr: (round(abs(cr - wanted), 2), cr))

    if not (foes := foes_by_cr(query, baseline)):
        return []
    cr = nearest_of(foes)
    # A filter's nearest foes may be far off, and would make no even fight.
    is_near = not query.strip() or abs(ladder.index(cr) - ladder.index(nearest_of(ladder))) <= 1
    return foes[cr] if is_near else []


def cr_rank(cr: float) -> int:
    """CRs as steps: 1/2 is one below 1, 1/3 is two below, and so on."""
    return round(cr) if cr >= 1 else 2 - round(1 / max(cr, 0.1))
