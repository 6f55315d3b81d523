"""All that one attack can do: each outcome, with the weight of its damage."""

from typing import Generic

from armorlab.dice import Packed
from armorlab.odds import pools
from armorlab.odds.carry import DISTRIBUTION, Carry, W, damage_in
from armorlab.odds.explorer import hit_odds
from armorlab.odds.landings import HIT_COST, Landings, landings_of, weights_of
from armorlab.odds.ledgers import arrival
from armorlab.rules.contest import Hit
from armorlab.rules.memory import Outcome
from armorlab.rules.plan import DamagePlan, Plan
from armorlab.rules.steps import Ledger, Steps


class AttackOutcomes(Generic[W]):
    """One attack's plan, against any ledger whose counters are empty in the same places."""

    def __init__(self, plan: Plan, carry: Carry[W]) -> None:
        contest, damage = plan
        self._damage, self._cost = damage, 0.0
        self._carry: Carry[W] = carry
        self._landings: Landings[W] = landings_of(carry, *damage[:4])
        self._by_ledger: dict[Ledger, dict[Outcome, W]] = {}
        # The hits are sorted once, by how much they need to know of the ledger.
        self._plain: dict[Outcome, W] = {}
        self._arriving: dict[tuple[Steps, Outcome], Packed] = {}
        self._others: list[tuple[Hit, float]] = []
        has_pools = any(damage.ledger.counters) and not damage.stun
        for hit, chance in hit_odds(*contest).items():
            if (plain := self._landings[hit]) and not damage.stun:
                carry.add(self._plain, plain[0], carry.scaled(plain[1], chance))
                self._cost += plain[2]
            elif has_pools and (at_pool := arrival(self._landings.plan, hit)):
                # Hits that differ only in the amounts that reach a pool, such as critical ones, are soaked together.
                DISTRIBUTION.add(self._arriving, (at_pool[0], damage.outcome(hit)), at_pool[1].scaled(chance))
            else:
                self._others.append((hit, chance))
        for (steps, outcome), amounts in self._arriving.items():
            # For a mean, a miss can be a blow of 0 to the pool, which leaves one memory fewer.
            if isinstance(harmless := self._plain.get(outcome), complex) and not damage_in(harmless):
                misses = Packed.point(0, carry.chance(self._plain.pop(outcome)))
                self._arriving[steps, outcome] = amounts.merge(misses)
            self._cost += HIT_COST + pools.soaking_cost(self._arriving[steps, outcome])

    def against(self, ledger: Ledger) -> tuple[dict[Outcome, W], float]:
        """Give each outcome with the weight of its damage, and the cost of finding them.

        The cost counts even where another walk's work was cached, so the work limit does not depend on earlier runs.
        """
        if (found := self._by_ledger.get(ledger)) is not None:
            return found, 0.0
        carry, found, cost = self._carry, dict(self._plain), self._cost
        if self._others:
            damage = DamagePlan(*self._damage[:-1], ledger)
            for hit, chance in self._others:
                weights, its_cost = weights_of(damage, hit, carry, self._landings)
                cost += its_cost
                for outcome, weight in weights:
                    carry.add(found, outcome, carry.scaled(weight, chance))
        for (steps, outcome), amounts in self._arriving.items():
            for counters, passed in pools.soaked(steps, amounts, ledger.counters):
                carry.add(found, Outcome(counters, *outcome[1:]), carry.of_packed(passed))
        self._by_ledger[ledger] = found
        return found, cost
