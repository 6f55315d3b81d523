"""What one way of ending a contest does to the defender: each outcome, with the weight of its damage."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from armorlab.odds.carry import MEAN, Carry, W, product_cost
from armorlab.odds.ledgers import drawn_weights
from armorlab.odds.rolls import RollTable, plain_weight, roll_table, unlabelled
from armorlab.odds.stuns import chance_to_stun
from armorlab.odds.work import affordable
from armorlab.rules.contest import MISS, Hit
from armorlab.rules.memory import Outcome
from armorlab.rules.plan import DamagePlan, Defenses, Total
from armorlab.rules.steps import NO_LEDGER
from armorlab.rules.swing import WeaponDice

HIT_COST = 10


def weights_of(
    plan: DamagePlan, hit: Hit, carry: Carry[W], landings: "Landings[W]"
) -> tuple[Sequence[tuple[Outcome, W]], float]:
    """Give each outcome of one way of ending the contest, with the weight of its damage."""
    plain, stun = landings[hit], plan.stun
    if plain is None:
        return drawn_weights(plan, hit, carry)
    outcome, weight, cost = plain
    if not stun or hit is MISS:
        return ((outcome, weight),), cost
    if carry is not MEAN or stun.follows_reduction:
        return drawn_weights(plan, hit, carry)
    # A mean is the same however it is shared between outcomes, so it needs only the chance of a stun.
    if not (stuns := chance_to_stun(stun, plan, hit)):
        return ((outcome, weight),), cost
    stunning = (plan.outcome(hit, None, True), carry.scaled(weight, stuns))
    return (stunning, (outcome, carry.scaled(weight, 1 - stuns))) if stuns < 1 else (stunning,), cost


class _Tables(dict[tuple[Any, ...], RollTable | None]):
    """The table for each total of each hit against one set of defenses, or None where that draws on a ledger."""

    def __init__(self, defenses: Defenses) -> None:
        self._defenses = defenses
        self._sums_plainly = defenses.casts == 1 and not (defenses.bodiless or defenses.last)

    def __missing__(self, key: tuple[Any, ...]) -> RollTable | None:
        table = roll_table(self._defenses.treatment(*key), NO_LEDGER)
        found = self[key] = table if self._sums_plainly and not (table.uses_ledger or table.reads_whole_hit) else None
        return found


_tables = lru_cache(maxsize=2048)(_Tables)


class Landings(dict[Hit, tuple[Outcome, W, float] | None]):
    """The outcome, weight and cost of each hit whose totals simply add up, as most do. Any other hit has None."""

    __slots__ = ("_carry", "_tables", "plan")

    def __init__(
        self, carry: Carry[W], weapon: WeaponDice, defenses: Defenses, once_spent: bool, counts_hits: bool
    ) -> None:
        self.plan, self._tables = DamagePlan(weapon, defenses, once_spent, counts_hits), _tables(defenses)
        self._carry: Carry[W] = carry

    def __missing__(self, hit: Hit) -> tuple[Outcome, W, float] | None:
        plan, carry = self.plan, self._carry
        (totals, precise), weight, cost = plan.totals(hit), carry.nothing, float(HIT_COST)
        for dice in totals:
            table = self._tables[hit, precise, dice.total, dice.least, dice.subdues, dice.multiplier]
            if table is None or plan.weapon.clustered:
                self[hit] = None
                return None
            more, its_cost = plain_weight(table, dice, carry)
            if weight is not carry.nothing:
                cost = affordable(cost + product_cost(carry.width(weight), carry.width(more)))
                more = carry.times(weight, more)
            weight, cost = more, cost + its_cost
        found = self[hit] = plan.outcome(hit), weight, cost
        return found


_landings = lru_cache(maxsize=16384)(Landings)


@lru_cache(maxsize=4096)
def _unlabelled(defenses: Defenses) -> Defenses:
    """Give defenses that act alike, and that more defenders have in common."""
    totals = [
        Total(name, unlabelled(armor), unlabelled(own), by_type, unlabelled(early), harmless)
        for name, armor, own, by_type, early, harmless in defenses.totals
    ]
    bodiless, last = defenses.bodiless, defenses.last
    if len(totals) == 1 and not (only := totals[0]).by_type:  # The steps for the whole sum are then its own.
        closing = unlabelled(last if only.type == "force" else bodiless + last)
        totals, bodiless, last = [only._replace(own=only.own + closing)], (), ()
    return Defenses(tuple(totals), defenses.critical, defenses.least, bodiless, last, *defenses[5:])


def landings_of(
    carry: Carry[W], weapon: WeaponDice, defenses: Defenses, once_spent: bool = False, counts_hits: bool = False
) -> Landings[W]:
    """It takes the first fields of a `DamagePlan`, as plans that differ only in a stun and a ledger share these."""
    return _landings(carry, weapon, _unlabelled(defenses), once_spent, counts_hits)
