"""The roller that answers with every possibility and its weight."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import compress, product, repeat
from math import prod
from operator import not_
from types import MethodType
from typing import Any

from armorlab.dice import chances
from armorlab.odds.work import affordable
from armorlab.rules.contest import NO_OBSTACLES, Contest, Hit, HitRoll, Obstacles
from armorlab.rules.rolls import Ask, Either, Remark, Role, Roller, Verdict, Versus, no_words
from armorlab.rules.terms import Derived

PATH_COST = 8
JUDGE_COST = 0.2


def hit_odds(roll: HitRoll, obstacles: Obstacles) -> Mapping[Hit, float]:
    """Give the chance of each way in which a contest can end."""
    roll = roll.simplest()
    if obstacles == NO_OBSTACLES:
        return _kept(type(roll).play, roll)
    return _kept(Contest.play, Contest(roll, obstacles), type(roll))


def odds_of(rule: Callable[[Roller], Verdict]) -> Mapping[Verdict, float]:
    """Give the chance of each result of a rule. One that is the method of a value is explored only once."""
    if isinstance(rule, MethodType) and isinstance(rule.__self__, tuple):
        return _kept(rule.__func__, rule.__self__)
    return _Explorer().explore(rule)


@lru_cache(maxsize=8192)
def _kept(method: Callable[..., Any], value: Any, _kind_of_roll: type | None = None) -> Mapping[Any, float]:
    """Give a rule's odds from the cache, or work them out.

    Named tuples of different classes can compare equal, so the key also has the method and the kind of roll.
    """
    if type(value) is Versus:
        return _pairwise(value)
    if type(value) is Either:
        cases = odds_of(value.test.play).items()
        branches = ((odds_of((value.if_so if passed else value.if_not).play), weight) for passed, weight in cases)
        return _merged((verdict, weight * chance) for odds, weight in branches for verdict, chance in odds.items())
    return _Explorer().explore(MethodType(method, value))


def _pairwise(rule: Versus) -> dict[bool, float]:
    firsts, seconds = odds_of(rule.first.play), odds_of(rule.second.play)
    affordable(JUDGE_COST * len(firsts) * len(seconds))
    found = {False: 0.0, True: 0.0}
    for first, chance in firsts.items():
        passes = list(map(rule.test, repeat(first), seconds))
        found[True] += chance * sum(compress(seconds.values(), passes))
        found[False] += chance * sum(compress(seconds.values(), map(not_, passes)))
    return {verdict: chance for verdict, chance in found.items() if chance}


def _merged(weighted: Iterable[tuple[Verdict, float]]) -> dict[Verdict, float]:
    found: dict[Verdict, float] = {}
    for verdict, chance in weighted:
        found[verdict] = found.get(verdict, 0.0) + chance
    return found


@lru_cache(maxsize=1024)
def _check_odds(test: Callable[[Ask, int], bool], ask: Ask) -> Mapping[bool, float]:
    return _merged((test(ask, total), chance) for total, chance in chances(ask.dice).items())


class _Explorer:
    def __init__(self) -> None:
        # For each roll on the current path, the verdicts that are still to be tried. The last is the current one.
        self._forks: list[list[tuple[Any, float]]] = []
        self._weight, self._depth, self._cost = 1.0, 0, 0.0

    def explore(self, rule: Callable[[Roller], Verdict]) -> dict[Verdict, float]:
        """Run the rule once for each path through its verdicts."""
        found: dict[Verdict, float] = {}
        forks = self._forks
        while True:
            result = rule(self)
            found[result] = found.get(result, 0.0) + self._weight
            self._weight, self._depth, self._cost = 1.0, 0, affordable(self._cost + PATH_COST)
            while forks and len(forks[-1]) == 1:
                forks.pop()
            if not forks:
                return found
            forks[-1].pop()

    def _follow(self) -> Any:
        verdict, chance = self._forks[self._depth][-1]
        self._depth += 1
        self._weight *= chance
        return verdict

    def roll(self, ask: Ask, judge: Callable[[int], Verdict], words: Callable[[Verdict], str] = no_words) -> Verdict:
        if self._depth == len(self._forks):
            if type(judge) is MethodType and judge.__self__ is ask and ask.against:
                # A plain check depends on nothing but its dice and what they must show.
                needed = Derived("", ask.against.value - ask.total(0))
                verdicts: Mapping[Any, float] = _check_odds(judge.__func__, Ask("attacker", "", ask.dice, None, needed))
            else:
                totals = chances(ask.dice)
                self._cost += JUDGE_COST * len(totals)
                verdicts = _merged(zip(map(judge, totals), totals.values(), strict=True))
            self._forks.append(list(verdicts.items()))
        verdict: Verdict = self._follow()
        return verdict

    def roll_faces(
        self, ask: Ask, judge: Callable[[tuple[int, ...]], Verdict], words: Callable[[Verdict], str] = no_words
    ) -> Verdict:
        if self._depth == len(self._forks):
            dice = [range(1, group.sides + 1) for group in ask.dice.groups for _ in range(group.number)]
            ways = prod(map(len, dice))
            self._forks.append(list(_merged((judge(faces), 1 / ways) for faces in product(*dice)).items()))
        verdict: Verdict = self._follow()
        return verdict

    def settle(self, rule: Callable[[Roller], Verdict]) -> Verdict:
        if self._depth == len(self._forks):
            self._forks.append(list(odds_of(rule).items()))
        verdict: Verdict = self._follow()
        return verdict

    def choose(self, who: Role, question: str) -> bool:
        return True

    def tell(self, remark: Remark) -> None:
        """The odds keep no log."""
