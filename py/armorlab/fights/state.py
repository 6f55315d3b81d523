"""All that changes in a fight, small enough to copy before every step."""

from copy import copy
from dataclasses import dataclass, replace

from armorlab.fights.entries import Ended
from armorlab.fights.roster import Conditions, Roster
from armorlab.rules.conduct import CANNOT_ACT, DOWN, Health, Standing
from armorlab.rules.memory import Memory


@dataclass(slots=True)
class Track:
    health: Health
    memory: Memory
    listed: Conditions
    """The conditions that last until the GM removes them."""
    zone_of: int | None
    unready: bool
    """Flat-footed, because it has not acted yet."""
    standing: Standing = "fighting"
    away: str = ""
    """How it left the fight on its feet, if it did."""
    in_fight: bool = True
    stunned_by: int | None = None
    shield_declared: bool = True
    spent: int = 0
    made: tuple[int, ...] = ()
    """The options that it has used in this round."""
    dropped_in: int | None = None
    """The round in which all its damage, lethal or not, first reached its hit points."""

    @property
    def conditions(self) -> Conditions:
        conditions = self.listed
        if self.unready and "flat-footed" not in conditions:
            conditions += ("flat-footed",)
        if self.standing in DOWN and "helpless" not in conditions:
            conditions += ("helpless",)
        return conditions

    @property
    def hindrance(self) -> str:
        """What keeps it from acting, if anything does."""
        if self.memory.stunned:
            return "stunned"
        return next((name for name in self.listed if name in CANNOT_ACT), "") if self.listed else ""


@dataclass(slots=True)
class State:
    tracks: list[Track]
    round: int = 0
    tick: int = 0
    order: tuple[int, ...] = ()
    turn: int = 0
    """The place in `order` of the one whose turn it is."""
    ending: Ended | None = None
    work: int = 0
    # The last round in which each of these happened, to say why a fight does not end.
    last_attack: int = 0
    last_hit: int = 0
    last_harm: int = 0

    @classmethod
    def fresh(cls, roster: Roster) -> "State":
        unready = roster.encounter.flat_footed
        return cls(
            [
                Track(Health(fighter.creature.hp), fighter.memory, tuple(fighter.creature.conditions), zone, unready)
                for fighter, zone in zip(roster.fighters, roster.zones, strict=True)
            ]
        )

    def copy(self) -> "State":
        return replace(self, tracks=[copy(track) for track in self.tracks])
