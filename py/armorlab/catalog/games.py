"""A game has two names: the bestiaries' and that of its baseline rule. The catalog's calls take either."""

from typing import Literal

from armorlab.support.text import fold, quoted

Game = Literal["pathfinder", "5e"]
GAMES: dict[str, Game] = {"standard": "pathfinder", "fifth": "5e"}
"""By the id of each one's baseline."""


def baseline_named(name: str) -> str:
    for baseline, game in GAMES.items():
        if fold(str(name)[:100]) in (baseline, game):
            return baseline
    raise ValueError(f'{quoted(name)} is not a game; use "pathfinder" (or "standard") or "5e" (or "fifth")')


def game_named(name: str) -> Game:
    return GAMES[baseline_named(name)]
