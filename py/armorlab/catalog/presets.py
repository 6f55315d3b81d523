"""Ready-made creatures, and searching them."""

from typing import Any, NamedTuple

from armorlab.catalog.games import baseline_named
from armorlab.support.assets import read_seed
from armorlab.support.text import fold


class Preset(NamedTuple):
    name: str
    description: str
    tags: tuple[str, ...]
    source: str
    combatant: dict[str, Any]
    """As it stands in a scenario."""
    baseline: str = "standard"
    """That of the game that it is made for."""


def presets() -> list[Preset]:
    """Read afresh on each call, so that the caller may change a combatant."""
    return [
        Preset(**entry | {"name": entry["combatant"]["name"], "tags": tuple(entry["tags"])})
        for entry in read_seed("presets.json")
    ]


def search_presets(query: str, baseline: str = "standard") -> list[Preset]:
    """The presets whose name, tags or description hold every word of the query.

    The baseline's own game comes first, and then matches by name. The other game's show only when searched for.
    """
    words, baseline = fold(query).replace(",", " ").split(), baseline_named(baseline)

    def holds_all(*texts: str) -> bool:
        text = fold(" ".join(texts))
        return all(word in text for word in words)

    found = [preset for preset in presets() if holds_all(preset.name, preset.description, *preset.tags)]
    return sorted(
        (preset for preset in found if words or preset.baseline == baseline),
        key=lambda one: (one.baseline != baseline, not holds_all(one.name), not holds_all(one.name, *one.tags)),
    )
