"""What the game master can tell a fight. Saved fights hold these, so the names must stay."""

from typing import Annotated, Literal

from pydantic import Field

from armorlab.models.base import Model, Whole
from armorlab.models.creature import MAX_HP, Condition

Who = Annotated[int, Field(ge=0)]
"""A fighter's place in the line-up: the first side's members, then the second's."""
Asks = Literal["nothing", "choices", "dice"]
Play = Literal["start", "step", "round", "end"]
Adjustment = Literal["heal", "damage", "nonlethal", "add", "remove", "drop_out", "rejoin", "zone"]

Answer = tuple[int, ...] | bool | Literal["roll", "rest"]
"""Faces, a choice, or leaving to the page this roll or all the rest of the order."""


class Action(Model):
    who: Who
    does: Literal["attack", "wait", "flee"] = "attack"
    option: Who = 0
    targets: tuple[Who, ...] = ()
    shield: bool = True


class Order(Model):
    """Play on, or change one fighter. A step is one action, or one tick where a round has ticks."""

    do: Play | Adjustment
    actions: tuple[Action, ...] = ()
    """For the first step. Whoever has none follows the tactic."""
    asks: Asks = "nothing"
    who: Who = 0
    amount: Annotated[int, Whole(1, MAX_HP)] = 1
    condition: Condition = "prone"
    zone_of: Who | None = None
