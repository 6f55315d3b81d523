"""The damage step: how rolled totals become damage taken. It is data, which the odds and the log both run."""

from collections.abc import Callable
from typing import NamedTuple

from armorlab.dice import Dice, parse_dice
from armorlab.models.attack import BaseAttack
from armorlab.models.damage_types import PHYSICAL_TYPES
from armorlab.rules.contest import Hit
from armorlab.rules.rolls import Changed

PHYSICAL = "physical"
Pools = tuple[int, ...]
Tell = Callable[[Changed], None] | None


class Step(NamedTuple):
    """One change to an amount of damage. With only a label, it records something that did not apply."""

    label: str
    minus: int = 0
    percent: int = 100
    """The share that is left, rounded down."""
    pool: int | None = None
    """Which of the defender's pools soaks the damage up, point for point."""
    stops_all: bool = False
    """Whether that pool stops even what it cannot hold."""


def apply_steps(steps: tuple[Step, ...], amount: int, pools: Pools, tell: Tell = None) -> tuple[int, Pools]:
    for label, minus, percent, pool, stops_all in steps:
        if not amount:
            break
        if pool is None:
            after = max(0, amount * percent // 100 - minus)
        else:
            soaked = min(amount, pools[pool])
            pools = (*pools[:pool], pools[pool] - soaked, *pools[pool + 1 :])
            after = 0 if stops_all else amount - soaked
        if tell and (pool is None or after != amount):
            tell(Changed(label, amount, after))
        amount = after
    return amount, pools


class Part(NamedTuple):
    """One of a hit's totals: the physical one, or that of one energy type."""

    type: str
    main: Dice | None
    extras: tuple[tuple[str, Dice], ...] = ()
    halved: bool = False
    early: tuple[Step, ...] = ()
    """Steps that come before `multiplier`. None of them may use a pool."""
    multiplier: int = 1
    """For a variant that multiplies the main roll instead of rolling it again."""
    steps: tuple[Step, ...] = ()
    closing: tuple[Step, ...] = ()
    """Steps that act on the sum of this part and all before it."""

    @property
    def least(self) -> int:
        return 1 if self.type == PHYSICAL and self.main is not None else 0

    def resolve(self, main: int, extra: int, pools: Pools, tell: Tell = None) -> tuple[int, int, Pools]:
        """The damage before any reduction, the damage taken, and what is left of the pools."""
        raw = max(self.least, main + extra)
        if tell and raw != main + extra:
            tell(Changed("the minimum, as nonlethal damage" if raw else "never below 0", main + extra, raw))
        if self.halved:
            main //= 2
            raw, _ = apply_steps((Step("the save halves it", percent=50),), raw, pools, tell)
        taken, pools = apply_steps(self.early, raw, pools, tell)
        if self.multiplier > 1 and main > 0:
            raw += (self.multiplier - 1) * main
            again = (self.multiplier - 1) * apply_steps(self.early, main, pools)[0]
            if tell:
                tell(Changed(f"critical ×{self.multiplier}", taken, taken + again))
            taken += again
        taken, pools = apply_steps(self.steps, taken, pools, tell)
        return raw, taken, pools


def total_of(damage_type: str) -> str:
    return PHYSICAL if damage_type in PHYSICAL_TYPES else damage_type


def rolled_parts(attack: BaseAttack, hit: Hit, times: int = 1) -> list[Part]:
    """The attack's dice sorted into totals, the main one first, with the main dice rolled `times` times."""
    main_total = total_of(attack.types[0])
    has_main = hit.precise or attack.types != ["precision"]
    extras: dict[str, list[tuple[str, Dice]]] = {main_total: []} if has_main else {}
    for extra in attack.extra:
        if hit.precise or extra.type != "precision":
            extras.setdefault(total_of(extra.type), []).append((extra.type, parse_dice(extra.damage)))
    main = parse_dice(attack.damage).times(times) if has_main else None
    return [Part(kind, main if kind == main_total else None, tuple(dice), hit.halved) for kind, dice in extras.items()]
