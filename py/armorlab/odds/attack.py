"""All that one attack can do, in each case of the defender's memory."""

from collections import defaultdict
from functools import partial
from typing import Literal, NamedTuple

from armorlab.dice import Packed
from armorlab.odds.explorer import outcomes
from armorlab.odds.state import Case, State, add, simplified
from armorlab.odds.tally import DamageTables
from armorlab.odds.work import Work, convolved
from armorlab.rules.contest import Hit
from armorlab.rules.damage import Part
from armorlab.rules.engagement import Engagement
from armorlab.rules.memory import Guard

Outcome = Literal["miss", "saved", "blocked", "absorbed", "hit", "critical"]
"""`absorbed` is a hit, critical or not, that did no damage."""

Ending = tuple[Hit, tuple[Part, ...], float]
"""A way that a contest can end, with the damage step that follows and its chance."""


class Effect(NamedTuple):
    damage: State
    """By the case that the attack leaves."""
    outcomes: dict[Outcome, float]


class AttackModel:
    def __init__(self, engagement: Engagement, tables: DamageTables) -> None:
        self.engagement = engagement
        self._tables = tables
        self._contests: dict[Guard, list[Ending]] = {}
        self._effects: dict[Case, Effect] = {}
        self._stun_chances: dict[tuple[int, int], float] = {}

    def contest(self, guard: Guard) -> list[Ending]:
        """For a guard that `effect` has met."""
        return self._contests[guard]

    def effect(self, case: Case) -> Work[Effect]:
        found = self._effects.get(case)
        if found is None:
            found = self._effects[case] = yield from self._work_out(case)
        return found

    def _endings(self, guard: Guard) -> Work[list[Ending]]:
        if guard not in self._contests:
            hits = yield from outcomes(partial(self.engagement.contest, guard=guard))
            yield len(hits) * (30 + 30 * len(self.engagement.attack.extra))
            self._contests[guard] = [(hit, self.engagement.damage(hit), chance) for hit, chance in hits.items()]
        return self._contests[guard]

    def _work_out(self, case: Case) -> Work[Effect]:
        damage: State = {}
        found: dict[Outcome, float] = defaultdict(float)
        for hit, parts, chance in (yield from self._endings(case.guard)):
            start = case._replace(reactions=case.reactions - 1) if hit.reacted else case
            unharmed = 0.0
            for after, taken in (yield from self._land(parts, start, self.engagement.casts if parts else 1)).items():
                yield 20 + 0.06 * taken.width
                add(damage, after, taken.scaled(chance))
                unharmed += taken.split(1)[0].mass()
            absorbed = unharmed if hit.kind in ("hit", "critical") else 0.0
            found["absorbed"] += chance * absorbed
            found[hit.kind] += chance * max(0.0, 1 - absorbed)
        return Effect((yield from simplified(damage)), found)

    def _land(self, parts: tuple[Part, ...], case: Case, casts: int) -> Work[State]:
        may_stun = bool(parts) and self.engagement.can_stun and not case.stunned
        landed: State = {}
        for (stopped, levels), taken in (yield from self._tables.tally(parts, case.levels, may_stun)).items():
            if may_stun:
                stunning, taken = yield from self._split_by_stun(stopped, taken)
                add(landed, Case(case.reactions, True, levels), stunning)
            add(landed, Case(case.reactions, case.stunned, levels), taken)
        if casts == 1:
            return landed
        repeated: State = {}
        for after, taken in landed.items():
            for last, more in (yield from self._land(parts, after, casts - 1)).items():
                add(repeated, last, (yield from convolved(taken, more)))
        return repeated

    def _split_by_stun(self, stopped: int, damage: Packed) -> Work[tuple[Packed, Packed]]:
        stunning, plain = {}, {}
        yield 15 + 1.0 * damage.width
        for taken, chance in damage.chances().items():
            stuns = self._stun_chances.get((stopped, taken))
            if stuns is None:
                results = yield from outcomes(partial(self.engagement.stuns, raw=stopped + taken, taken=taken))
                stuns = self._stun_chances[stopped, taken] = results.get(True, 0.0) if False in results else 1.0
            if stuns:
                stunning[taken] = chance * stuns
            if stuns < 1:
                plain[taken] = chance * (1 - stuns)
        return Packed.of(stunning), Packed.of(plain)
