"""All that one attack can do to a defender with one memory: each outcome, with the weight of its damage."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from armorlab.dice import Packed
from armorlab.odds import pools
from armorlab.odds.carry import DISTRIBUTION, MEAN, Carry, W, damage_in, product_cost
from armorlab.odds.explorer import hit_odds
from armorlab.odds.ledgers import arrival, drawn_weights
from armorlab.odds.rolls import RollTable, plain_weight, roll_table, unlabelled
from armorlab.odds.stuns import chance_to_stun
from armorlab.odds.work import affordable
from armorlab.rules.contest import MISS, Hit
from armorlab.rules.memory import Outcome
from armorlab.rules.plan import DamagePlan, Defenses, Plan, Total
from armorlab.rules.steps import NO_LEDGER, Steps
from armorlab.rules.swing import WeaponDice

HIT_COST = 10


def outcomes_of(plan: Plan, carry: Carry[W]) -> tuple[dict[Outcome, W], float]:
    """Give each outcome of an attack with the weight of its damage, and the cost of finding them.

    The cost counts even for cached work, so that the work limit does not depend on what ran earlier.
    """
    contest, damage = plan
    plus, scaled, cost = carry.plus, carry.scaled, 0.0
    landings, has_pools = landings_of(carry, *damage[:4]), any(damage.ledger.counters) and not damage.stun
    found: dict[Outcome, W] = {}
    # Hits that differ only in the amounts that reach a pool, such as critical ones, are soaked together.
    arriving: dict[tuple[Steps, Outcome], Packed] = {}
    for hit, chance in hit_odds(*contest).items():
        plain = landings[hit]
        if plain and not damage.stun:
            outcome, weight = plain[0], scaled(plain[1], chance)
            found[outcome] = plus(found[outcome], weight) if outcome in found else weight
            cost += plain[2]
            continue
        if has_pools and (at_pool := arrival(landings.plan, hit)):
            DISTRIBUTION.add(arriving, (at_pool[0], damage.outcome(hit)), at_pool[1].scaled(chance))
            continue
        weights, its_cost = weights_of(damage, hit, carry, landings)
        cost += its_cost
        for outcome, weight in weights:
            weight = scaled(weight, chance)
            found[outcome] = plus(found[outcome], weight) if outcome in found else weight
    for (steps, outcome), amounts in arriving.items():
        # For a mean, a miss can be a blow of 0 to the pool, which leaves one memory fewer.
        if isinstance(harmless := found.get(outcome), complex) and not damage_in(harmless):
            amounts = amounts.merge(Packed.point(0, carry.chance(found.pop(outcome))))
        cost += HIT_COST + pools.soaking_cost(amounts)
        for counters, passed in pools.soaked(steps, amounts, damage.ledger.counters):
            carry.add(found, Outcome(counters, *outcome[1:]), carry.of_packed(passed))
    return found, cost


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

    def __init__(self, carry: Carry[W], *bare: Any) -> None:
        self.plan = DamagePlan(*bare)
        self._tables = _tables(self.plan.defenses)
        self._carry: Carry[W] = carry

    def __missing__(self, hit: Hit) -> tuple[Outcome, W, float] | None:
        plan, carry = self.plan, self._carry
        (totals, precise), weight, cost = plan.totals(hit), carry.nothing, float(HIT_COST)
        for dice in totals:
            table = self._tables[hit, precise, dice[0], dice[3], dice[4], dice[5]]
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
    is_watched = defenses.after_armor is not None  # Its first step may ask what the armor's last one stopped.
    totals = [
        Total(name, armor if is_watched else unlabelled(armor), unlabelled(own), by_type, unlabelled(early), harmless)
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
