"""Draws an attack's result from a table that the exact engine made, which is much quicker than rolling it."""

from bisect import bisect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from math import prod
from typing import Any, Generic, TypeVar

from armorlab.fights.rollers import SeededRoller, Stream
from armorlab.odds.blows import hit_results
from armorlab.odds.explorer import hit_odds, odds_of
from armorlab.odds.work import TooMuchWorkError
from armorlab.rules.contest import Hit
from armorlab.rules.defender import Defender
from armorlab.rules.memory import Memory, advance
from armorlab.rules.plan import Plan
from armorlab.rules.rolls import Roller
from armorlab.rules.strike import Blow, StunRoller, land
from armorlab.rules.swing import Swing

T = TypeVar("T")

LEARNING = 500
"""Tables are made only in this many fights or days, so that memory does not grow with more of them."""
MOST_ROWS = 100_000
"""Of all the tables of one rule. Once they are used up, attacks that have no table are rolled."""
ROWS_A_PLAN = 8
"""What it costs, in rows, to remember a plan and how often it has come up."""
ROWS_A_ROLL = 12
"""About as many rows can be made in the time that one attack takes to roll."""


@dataclass(slots=True)
class DrawTable(Generic[T]):
    """A table to draw from: `results[bisect(limits, random())]`."""

    limits: list[float]
    results: list[T]


def table_of(chances: Mapping[T, float]) -> DrawTable[T]:
    return DrawTable(list(accumulate(chances.values()))[:-1], list(chances))


@dataclass(slots=True)
class _Meeting:
    """One attack against one memory."""

    plan: Plan
    rolled: int = 0
    by_hit: dict[Hit, DrawTable[Blow]] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Pairing:
    """One attack against one defender, as both stand."""

    defender: Defender
    swing: Swing
    has_attack_roll: bool
    can_be_parried: bool
    """Whether the roll has a plain number to miss."""
    shares_contest: bool
    """Whether its contest has rolls that stand for a whole tick, as those of a declared shield do."""
    tables: dict[Memory, DrawTable[Blow]] = field(default_factory=dict)
    meetings: dict[Memory, _Meeting] = field(default_factory=dict)


class Sampler:
    """Holds the tables of many fights under one rule.

    An attack is rolled until it has come up often enough for its table to pay. So what a seed gives depends on the
    fights before it, and a fight is found again by playing those first.
    """

    def __init__(self, stream: Stream) -> None:
        self.random = stream.random
        self._rows_left = MOST_ROWS
        self._of_rules: dict[Hashable, DrawTable[Any] | None] = {}

    def count(self, done: int) -> None:
        """Take note of how many fights or days are done."""
        if done >= LEARNING:
            self._rows_left = 0

    def table_of_rule(self, rule: Callable[[Roller], T]) -> DrawTable[T] | None:
        """Give the table of a rule that is always the same, such as a creature's initiative."""
        if rule not in self._of_rules:
            try:
                self._of_rules[rule] = table_of(odds_of(rule))
            except TooMuchWorkError:
                self._of_rules[rule] = None
        return self._of_rules[rule]

    def strike(
        self,
        pairing: Pairing,
        memory: Memory,
        roller: SeededRoller,
        stun_roller: Callable[[SeededRoller], StunRoller],
        shares_damage: bool,
    ) -> Blow:
        """Play one attack. What it shares with other attacks, such as an area's damage, is really rolled."""
        meeting = pairing.meetings.get(memory)
        if meeting is None:
            meeting = _Meeting(pairing.defender.plan(pairing.swing, memory))
            if self._rows_left > 0:
                pairing.meetings[memory] = meeting
                self._rows_left -= ROWS_A_PLAN
        contest, damage = meeting.plan

        def landed(hit: Hit, dice: SeededRoller) -> Blow:
            return land(damage, hit, pairing.swing, memory, dice, stun_roller(dice))

        if not shares_damage and (whole := pairing.tables.get(memory)):
            blow = whole.results[bisect(whole.limits, self.random())]
            hit = roller.fit(contest.play, blow.hit)
            return roller.fit(lambda dice: landed(hit, dice), blow)
        if not shares_damage:
            meeting.rolled += 1
            if meeting.rolled == _patience(pairing.swing) and self._rows_left > 0:
                self._make_tables(pairing, memory, meeting)
        hit = contest.play(roller)
        if not shares_damage and (table := meeting.by_hit.get(hit)):
            return roller.fit(lambda dice: landed(hit, dice), table.results[bisect(table.limits, self.random())])
        return landed(hit, roller)

    def _make_tables(self, pairing: Pairing, memory: Memory, meeting: _Meeting) -> None:
        contest, damage = meeting.plan
        try:
            hits = hit_odds(*contest)
            results = {hit: hit_results(damage, hit) for hit in hits}
        except TooMuchWorkError:
            return
        whole: dict[Blow, float] = {}
        after = {outcome: advance(memory, outcome) for each in results.values() for _, _, outcome in each}
        for hit, each in results.items():
            blows: dict[Blow, float] = {}
            for (taken, nonlethal, outcome), chance in each.items():
                blow = Blow(hit, taken, nonlethal, after[outcome])
                blows[blow] = blows.get(blow, 0.0) + chance
            meeting.by_hit[hit] = table_of(blows)
            whole |= {blow: chance * hits[hit] for blow, chance in blows.items()}
        if not pairing.shares_contest:
            pairing.tables[memory] = table_of(whole)
        self._rows_left -= len(whole)


def _patience(swing: Swing) -> int:
    """Say how often an attack is rolled before its table is made."""
    weapon = swing.weapon
    return 2 + prod([weapon.main.totals, *(rider.dice.totals for rider in weapon.riders)]) // ROWS_A_ROLL
