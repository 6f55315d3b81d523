"""Characters of our own for every level. docs/creatures.md says how they are made and how they compare."""

import re
from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, NamedTuple

from armorlab.catalog.builds import fifth, pathfinder
from armorlab.catalog.builds.abilities import BuildRules, with_abilities
from armorlab.catalog.builds.sheet import BuildSheet, at_level
from armorlab.catalog.games import baseline_named
from armorlab.support.assets import read_seed
from armorlab.support.text import fold

LEVELS = range(1, 21)
_GAMES = {
    "standard": ("builds.json", BuildRules("pathfinder", pathfinder.combatant, pathfinder.caster)),
    "fifth": ("builds-fifth.json", BuildRules("5e", fifth.combatant, fifth.caster)),
}


class Build(NamedTuple):
    id: str
    name: str
    description: str
    assumes: str
    source: str
    progression: Mapping[str, Any]
    rules: BuildRules

    def at(self, level: int) -> dict[str, Any]:
        """The build at that level, as it stands in a scenario."""
        if level not in LEVELS:
            raise ValueError(f"a build's level is from {LEVELS[0]} to {LEVELS[-1]}")
        sheet = BuildSheet(level, **at_level(self.progression, level))
        return {"name": f"{self.name} {level}"} | with_abilities(sheet, self.rules)


def builds(baseline: str = "standard") -> Mapping[str, Build]:
    return _builds(baseline_named(baseline))


@cache
def _builds(baseline: str) -> Mapping[str, Build]:
    file, rules = _GAMES[baseline]
    seed, found = read_seed(file), {}
    for entry in seed["builds"]:
        identifier, name, description, assumes = (entry.pop(key) for key in ("id", "name", "description", "assumes"))
        gear = seed["gear"] | {"weapon": _delayed(seed["gear"]["weapon"], entry.pop("weapon_delay", 0))}
        progression = entry | {"gear": gear} | ({"casting": seed["casting"]} if "spells" in entry else {})
        found[identifier] = Build(identifier, name, description, assumes, seed["source"], progression, rules)
    return MappingProxyType(found)


def _delayed(progression: Mapping[str, int], levels: int) -> dict[str, int]:
    return {str(int(level) + levels): value for level, value in progression.items()}


def search_builds(query: str, baseline: str = "standard", level: int = 1) -> list[tuple[Build, int]]:
    """The builds that hold every word of the query, each with the level that the query names, or else `level`."""
    words = [word for word in re.findall(r"[^\W\d]+", fold(query)) if word not in ("level", "lvl", "th", "build")]
    if number := re.search("[0-9]{1,9}", query):
        level = int(number[0])
    found = [b for b in builds(baseline).values() if all(word in fold(f"{b.name} {b.description}") for word in words)]
    found.sort(key=lambda build: not all(word in fold(build.name) for word in words))
    return [(build, level) for build in found if level in LEVELS]
