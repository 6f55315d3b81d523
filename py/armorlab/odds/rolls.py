"""What a hit's damage comes to, found by taking every roll of its dice through its steps."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import prod
from operator import mul
from typing import Any, NamedTuple, TypeVar, cast

from armorlab.dice import Dice, chances
from armorlab.odds.carry import MEAN, TINY, Carry, product_cost
from armorlab.odds.explorer import PATH_COST, odds_of
from armorlab.odds.work import affordable
from armorlab.rules.damage import Dealt, Part, TotalDice, Treatment, add_part, reads_whole_hit
from armorlab.rules.steps import NO_LEDGER, Ledger, Step, Steps, keeps_zero, uses_ledger
from armorlab.support.caches import Memo

StepsT = TypeVar("StepsT", bound=Steps)
ROLL_COST = 3
MOST_ROLLS_KEPT = 512
Rolls = Sequence[tuple[tuple[int, ...], float]]
"""Each way in which a part's dice can fall, with its chance."""


class Detail(NamedTuple):
    """Which extra figures a caller needs of each result. One that it does not ask for is given as 0."""

    raw: bool = False
    nonlethal: bool = False


class RollTable:
    """What each roll comes to under one treatment and ledger, whatever dice gave it."""

    def __init__(self, treatment: Treatment, ledger: Ledger) -> None:
        self.treatment, self._ledger = treatment, ledger
        self.uses_ledger = uses_ledger(treatment.steps) or any(uses_ledger(steps) for _, steps in treatment.by_type)
        self.reads_whole_hit = reads_whole_hit([Part(TotalDice("", None), treatment)])
        self.is_open, self.cost, amounts = False, ROLL_COST, 1
        for step in treatment.steps:
            if not isinstance(step, Step):
                self.is_open = True
                self.cost += amounts * step.ways * PATH_COST
                amounts = amounts * step.results if step.uses_ledger else amounts + step.results - 1
        self.results = lru_cache(MOST_ROLLS_KEPT)(self._results)
        self.mean = Memo(self._mean).__getitem__

    def _results(self, rolls: tuple[int, ...], whole_hit: int = 0) -> Sequence[tuple[Dealt, float]]:
        if not self.is_open:
            return ((self.treatment.resolve(rolls, self._ledger), 1.0),)
        ledger = self._ledger._replace(whole_hit=whole_hit) if whole_hit else self._ledger
        odds = odds_of(partial(self.treatment.resolve, rolls, ledger)).items()
        if whole_hit:
            return [(dealt._replace(ledger=dealt.ledger._replace(whole_hit=0)), chance) for dealt, chance in odds]
        return tuple(odds)

    def taken(self, rolls: Iterable[int], chances: Iterable[float]) -> dict[int, float]:
        """Give the chance of each amount that these rolls come to. No step may be open."""
        found: dict[int, float] = defaultdict(float)
        for amount, chance in zip(map(self.mean, rolls), chances, strict=True):
            found[int(amount)] += chance
        return found

    def _mean(self, roll: int) -> float:
        if not self.is_open:
            return self.treatment.resolve((roll,), self._ledger).taken
        return sum([dealt.taken * chance for dealt, chance in self.results((roll,))])


@lru_cache(maxsize=2048)
def unlabelled(steps: StepsT) -> StepsT:
    """Drop labels and steps that do nothing, and join DR, so that more treatments share one cached table."""
    plain = [step for step in steps if isinstance(step, Step)]
    if len(plain) < len(steps):
        return steps  # An open step may ask what the one before it stopped.
    found: list[Step] = []
    for _, do, size in plain:
        if do == "dr" and found and found[-1].do == "dr":
            size += found.pop().amount
        if do != "note" and (size or do != "dr"):
            found.append(Step("", do, size))
    return cast(StepsT, tuple(found))


@lru_cache(maxsize=4096)
def roll_table(treatment: Treatment, ledger: Ledger) -> RollTable:
    least, subdues, halved, early, multiplier, steps, by_type, harmless = treatment
    if early and multiplier == 1 and keeps_zero(early + steps):
        early, steps = (), early + steps
    bare = Treatment(least, subdues, halved, unlabelled(early), multiplier, unlabelled(steps), by_type, harmless)
    return RollTable(treatment, ledger) if bare == treatment else roll_table(bare, ledger)


def dice_cost(dice: Dice) -> float:
    """Estimate the cost of finding the chance of each total."""
    special = sum(
        [
            150 * group.sides * group.explodes + (group.number * group.sides) ** 2 * bool(group.keep)
            for group in dice.groups
        ]
    )
    return special + product_cost(dice.totals, dice.totals // 2)


@lru_cache(maxsize=1024)
def _totals(dice: Dice) -> tuple[Sequence[int], Sequence[float], float]:
    if dice.constant:
        totals, each, cost = _totals(Dice(dice.groups))
        return list(map(dice.constant.__add__, totals)), each, cost
    cost = affordable(dice_cost(dice))
    found = chances(dice)
    return list(found), list(found.values()), cost


def _mean(table: RollTable, dice: Dice) -> tuple[float, float]:
    """Give the mean that the dice come to, and the cost of finding it."""
    totals, each, _ = _totals(dice)
    cost = affordable(len(totals) * table.cost)
    return sum(map(mul, map(table.mean, totals), each)), cost


def _multiplied_weight(treatment: Treatment, main: Dice, extra: Dice, carry: Carry[Any]) -> tuple[Any, float]:
    """Give the weight of a total of which only the main roll is multiplied, and the cost of finding it.

    What the multiplier adds depends on the main roll alone, so each pair of rolls needs only look-ups.
    """
    early = Treatment(treatment.least, False, treatment.halved, treatment.early)
    plain, multiplied = (roll_table(early._replace(multiplier=times), NO_LEDGER) for times in (1, treatment.multiplier))
    (mains, main_chances, _), (extras, extra_chances, _) = _totals(main), _totals(extra)
    cost = affordable(0.3 * len(mains) * len(extras) + ROLL_COST * (len(mains) + len(extras)))
    if carry is MEAN and not treatment.steps:  # Means add up, so no pairs are needed.
        mean = _mean(plain, main.plus(extra))[0] + _mean(multiplied, main)[0] - _mean(plain, main)[0]
        return complex(1, TINY * mean), cost
    found: dict[int, float] = defaultdict(float)
    of_both = cache(plain.mean)  # The table itself keeps too few of a wide roll's totals.
    for roll, chance in zip(mains, main_chances, strict=True):
        added = multiplied.mean(roll) - plain.mean(roll)
        for more, share in zip(extras, extra_chances, strict=True):
            found[int(of_both(roll + more) + added)] += chance * share
    return carry.of(roll_table(Treatment(steps=treatment.steps), NO_LEDGER).taken(found, found.values())), cost


class Enumeration:
    """Goes through every roll of a hit's parts, and counts the cost of that."""

    def __init__(self, detail: Detail) -> None:
        self._detail = detail
        self.cost = 0.0

    def _spend(self, cost: float) -> None:
        self.cost = affordable(self.cost + cost)

    def rolls(self, dice: Sequence[Dice], table: RollTable) -> Rolls:
        each = list(map(_totals, dice))
        ways = prod(len(totals) for totals, _, _ in each)
        self._spend(sum(cost for _, _, cost in each) + ways * table.cost)
        rolls = product(*(totals for totals, _, _ in each))
        return list(zip(rolls, map(prod, product(*(found for _, found, _ in each))), strict=True))

    def taken(self, dice: Sequence[Dice], table: RollTable) -> dict[Ledger, dict[int, float]]:
        """Give the chance of each amount that one total comes to, by the ledger that it leaves."""
        found: dict[Ledger, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        for rolls, chance in self.rolls(dice, table):
            for (_, taken, _, left), share in table.results(rolls):
                found[left][taken] += chance * share
        return found

    def results(self, parts: Sequence[Part], ledger: Ledger) -> dict[Dealt, float]:
        """Give the chance of each result of these parts together."""
        rolls = [self.rolls(part.dice(), roll_table(part.treatment, NO_LEDGER)) for part in parts]
        if not reads_whole_hit(parts):
            return self._summed(parts, rolls, ledger, 0)
        # Each total's steps depend on the other totals' rolls, so the rolls before the last are taken one by one.
        found: dict[Dealt, float] = defaultdict(float)
        for earlier in product(*rolls[:-1]):
            so_far = sum(part.treatment.as_rolled(one) for part, (one, _) in zip(parts, earlier, strict=False))
            for last in rolls[-1]:
                whole = so_far + parts[-1].treatment.as_rolled(last[0])
                for dealt, chance in self._summed(parts, [[one] for one in (*earlier, last)], ledger, whole).items():
                    found[dealt] += chance
        return found

    def _summed(self, parts: Sequence[Part], rolls: Sequence[Rolls], ledger: Ledger, whole: int) -> dict[Dealt, float]:
        found = {Dealt(ledger=ledger): 1.0}
        for place, (part, its_rolls) in enumerate(zip(parts, rolls, strict=True)):
            if not place and not part.closing:
                found = self._of_part(part, its_rolls, ledger, whole)
                continue
            by_ledger = {left: self._of_part(part, its_rolls, left, whole) for left in {one.ledger for one in found}}
            self._spend(sum([len(by_ledger[one.ledger]) for one in found]) * 1.5)
            following: dict[Dealt, float] = defaultdict(float)
            for so_far, chance in found.items():
                for result, share in by_ledger[so_far.ledger].items():
                    following[add_part(so_far, part, result)] += chance * share
            found = following
        return found

    def _of_part(self, part: Part, rolls: Rolls, ledger: Ledger, whole: int) -> dict[Dealt, float]:
        table = roll_table(part.treatment, NO_LEDGER)
        draws = table.uses_ledger or ledger.cleared is not None
        results = (roll_table(part.treatment, ledger) if draws else table).results
        self._spend(ROLL_COST + len(rolls))
        keeps_raw, keeps_nonlethal = self._detail
        found: dict[tuple[int, int, int, Ledger], float] = defaultdict(float)
        for one, chance in rolls:
            for (raw, taken, nonlethal, left), share in results(one, whole):
                found[keeps_raw and raw, taken, keeps_nonlethal and nonlethal, left if draws else ledger] += (
                    chance * share
                )
        return {
            Dealt(raw or 0, taken, nonlethal or 0, left): chance
            for (raw, taken, nonlethal, left), chance in found.items()
        }


@lru_cache(maxsize=32768)
def plain_weight(table: RollTable, rolled: TotalDice, carry: Carry[Any]) -> tuple[Any, float]:
    """Give the weight of a total that draws on no ledger, and the cost of finding it."""
    treatment = table.treatment
    dice = Part(rolled, treatment).dice() if rolled.extras or treatment.by_type else (rolled.main or Dice(),)
    if len(dice) == 2 and not treatment.by_type and keeps_zero(treatment.steps):
        return _multiplied_weight(treatment, dice[0], dice[1], carry)
    if len(dice) == 1 and carry is MEAN:
        mean, cost = _mean(table, dice[0])
        return complex(1, TINY * mean), cost
    if len(dice) == 1 and not table.is_open:
        totals, each, cost = _totals(dice[0])
        cost = affordable(cost + len(totals) * table.cost)
        found = table.taken(totals, each)
    else:
        enumeration = Enumeration(Detail())
        found, cost = enumeration.taken(dice, table)[NO_LEDGER], enumeration.cost
    return carry.of(found), affordable(cost + 0.1 * (max(found) - min(found)))
