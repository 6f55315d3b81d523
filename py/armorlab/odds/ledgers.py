"""Hits that draw on a pool, a counter or Clustered Shots, or whose totals bear on each other."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic

from armorlab.dice import Packed
from armorlab.odds import pools
from armorlab.odds.carry import DISTRIBUTION, Carry, W, product_cost
from armorlab.odds.rolls import Detail, Enumeration, plain_weight, roll_table
from armorlab.odds.stuns import stun_chance
from armorlab.odds.work import affordable
from armorlab.rules.contest import Hit
from armorlab.rules.damage import Part, TotalDice, Treatment, reads_whole_hit
from armorlab.rules.memory import Outcome
from armorlab.rules.plan import DamagePlan, Stun
from armorlab.rules.steps import NO_LEDGER, Ledger, Steps


@lru_cache(maxsize=8192)
def drawn_weights(plan: DamagePlan, hit: Hit, carry: Carry[Any]) -> tuple[Sequence[tuple[Outcome, Any]], float]:
    """Give each outcome of the hit with the weight of its damage, and the cost of finding them."""
    drawing = _Drawing(plan, carry)
    return drawing.weights(hit), drawing.cost


@lru_cache(maxsize=4096)
def arrival(plan: DamagePlan, hit: Hit) -> tuple[Steps, Packed] | None:
    """Where a hit has one total, give its steps from the first pool on, and the amounts that reach that pool."""
    parts = plan.parts(hit)
    if len(parts) != 1 or plan.defenses.casts > 1 or plan.weapon.clustered or parts[0].closing:
        return None
    return _arriving(parts[0].treatment, parts[0].rolled)


def _arriving(treatment: Treatment, rolled: TotalDice) -> tuple[Steps, Packed] | None:
    if treatment.by_type or not (split := pools.split_at_pool(treatment.steps)):
        return None
    before = roll_table(treatment._replace(steps=split[0]), NO_LEDGER)
    return None if before.reads_whole_hit else (split[1], plain_weight(before, rolled, DISTRIBUTION)[0])


class _Drawing(Generic[W]):
    def __init__(self, plan: DamagePlan, carry: Carry[W]) -> None:
        self._plan, self.cost = plan, 20.0
        self._carry: Carry[W] = carry

    def weights(self, hit: Hit) -> Sequence[tuple[Outcome, W]]:
        plan, carry = self._plan, self._carry
        parts = plan.parts(hit)
        found = self._dealt(parts, plan.ledger, plan.stun)
        for _ in range(1, plan.defenses.casts):
            earlier, found = found, {}
            for (ledger, stunned), so_far in earlier.items():
                for (left, stuns), weight in self._dealt(parts, ledger, None if stunned else plan.stun).items():
                    carry.add(found, (left, stunned or stuns), self._times(so_far, weight, carry))
        weights: dict[Outcome, W] = {}
        for (left, stuns), weight in found.items():
            carry.add(weights, plan.outcome(hit, left, stuns), weight)
        return list(weights.items())

    def _times(self, one: Any, other: Any, carry: Carry[Any]) -> Any:
        self.cost = affordable(self.cost + product_cost(carry.width(one), carry.width(other)))
        return carry.times(one, other)

    def _dealt(self, parts: tuple[Part, ...], ledger: Ledger, stun: Stun | None) -> dict[tuple[Ledger, bool], W]:
        """Give the damage of one casting, by the ledger that it leaves and by whether it stuns."""
        carry = self._carry
        if not (stun or reads_whole_hit(parts)):
            found: dict[tuple[Ledger, bool], W] = {}
            for left, weight in self._summed(parts, ledger, carry).items():
                carry.add(found, (left.after_hit(), False), weight)
            return found
        chances: dict[tuple[Ledger, bool], dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for (raw, taken, _, left), chance in self._enumerated(parts, ledger, Detail(raw=bool(stun))):
            stuns = stun_chance(stun, raw, taken) if stun else 0.0
            for stunned, share in ((False, 1 - stuns), (True, stuns)):
                if share:
                    chances[left.after_hit(), stunned][taken] += chance * share
        return {key: carry.of(amounts) for key, amounts in chances.items()}

    def _enumerated(self, parts: Sequence[Part], ledger: Ledger, detail: Detail) -> list[tuple[Any, float]]:
        enumeration, found = Enumeration(detail), []
        for counters, chance in pools.each_level(ledger.counters):
            results = enumeration.results(parts, Ledger(counters, *ledger[1:]))
            found += [(dealt, chance * share) for dealt, share in results.items()]
        self.cost += enumeration.cost
        return found

    def _summed(self, parts: Sequence[Part], ledger: Ledger, carry: Carry[Any]) -> Mapping[Ledger, Any]:
        """Add up the parts of a hit. Their rolls are independent, so their weights multiply."""
        *earlier, last = parts
        if last.closing:
            summed = self._summed((*earlier, Part(*last[:2])), ledger, DISTRIBUTION)
            return {left: carry.of_packed(pools.through(last.closing, amounts)) for left, amounts in summed.items()}
        if not earlier:
            return self._of_part(last, ledger, carry)
        found: dict[Ledger, Any] = {}
        for between, so_far in self._summed(earlier, ledger, carry).items():
            for left, weight in self._of_part(last, between, carry).items():
                carry.add(found, left, self._times(so_far, weight, carry))
        return found

    def _of_part(self, part: Part, ledger: Ledger, carry: Carry[Any]) -> Mapping[Ledger, Any]:
        treatment = part.treatment
        table = roll_table(treatment, NO_LEDGER)
        if table.uses_ledger:
            treatment = treatment._replace(steps=pools.without_empty_pools(treatment.steps, ledger.counters))
            table = roll_table(treatment, NO_LEDGER)
        if ledger.cleared is None and not table.uses_ledger:
            weight, cost = plain_weight(table, part.rolled, carry)
            self.cost += cost
            return {ledger: weight}
        if ledger.cleared is None and (arriving := _arriving(treatment, part.rolled)):
            self.cost += pools.soaking_cost(arriving[1])
            branches: dict[Ledger, Any] = {}
            for counters, amounts in pools.soaked(*arriving, ledger.counters):
                carry.add(branches, Ledger(counters, *ledger[1:]), carry.of_packed(amounts))
            return branches
        enumeration, dice, found = Enumeration(Detail()), part.dice(), dict[Ledger, Any]()
        for counters, chance in pools.each_level(ledger.counters):
            table = roll_table(part.treatment, Ledger(counters, *ledger[1:]))
            for left, chances in enumeration.taken(dice, table).items():
                carry.add(found, left, carry.scaled(carry.of(chances), chance))
        self.cost += enumeration.cost
        return found
