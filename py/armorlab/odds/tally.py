"""The damage step, run for every roll of the dice at once."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, product

from armorlab.dice import Dice, Packed
from armorlab.odds.state import EMPTY, NEGLIGIBLE, Levels, add, with_level
from armorlab.odds.work import Work, convolved, dice_total
from armorlab.rules.damage import Part, Step, apply_steps

Tally = dict[tuple[int, Levels], Packed]
"""The damage taken, by how much was stopped (0 where no rule needs to know) and by what is left of the pools."""

ROLLS_A_PIECE = 2000


class DamageTables:
    """Damage steps that are already worked out. Attacks that differ only in their bonus share them."""

    def __init__(self) -> None:
        self._tallies: dict[tuple[tuple[Part, ...], Levels, bool], Tally] = {}
        self._totals: dict[Dice, dict[int, float]] = {}

    def tally(self, parts: tuple[Part, ...], levels: Levels, count_stopped: bool) -> Work[Tally]:
        key = (parts, levels, count_stopped)
        found = self._tallies.get(key)
        if found is None:
            found = self._tallies[key] = yield from self._work_out(parts, levels, count_stopped)
        return found

    def _work_out(self, parts: tuple[Part, ...], levels: Levels, count_stopped: bool) -> Work[Tally]:
        if not parts:
            return {(0, levels): Packed.point(0)}
        *earlier, last = parts
        if last.closing:
            summed = yield from self.tally((*earlier, last._replace(closing=())), levels, count_stopped)
            return (yield from _after_steps(summed, last.closing, count_stopped))
        if earlier:
            summed = {}
            for (stopped, left), taken in (yield from self.tally(tuple(earlier), levels, count_stopped)).items():
                for (more_stopped, after), more in (yield from self.tally((last,), left, count_stopped)).items():
                    add(summed, (stopped + more_stopped, after), (yield from convolved(taken, more)))
            return summed
        if not levels:
            return (yield from self._without_pools(last, count_stopped))
        before, rest = _split_at_pool(last.steps)
        arriving = yield from self.tally((last._replace(steps=before),), (), count_stopped)
        start = {(stopped, levels): amounts for (stopped, _), amounts in arriving.items()}
        return (yield from _after_steps(start, rest, count_stopped))

    def _without_pools(self, part: Part, count_stopped: bool) -> Work[Tally]:
        main, extra = part.main or Dice(), Dice()
        for _, dice in part.extras:
            extra = extra.plus(dice)
        if part.multiplier == 1:
            main, extra = main.plus(extra), Dice()  # only their sum matters
        rolls = product((yield from self._total(main)).items(), (yield from self._total(extra)).items())
        found: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
        while piece := list(islice(rolls, ROLLS_A_PIECE)):
            yield 10 + len(piece) * (1.5 + part.multiplier.bit_length() / 2)
            for (main_roll, chance), (extra_roll, extra_chance) in piece:
                raw, taken, _ = part.resolve(main_roll, extra_roll, ())
                found[(raw - taken) * count_stopped][taken] += chance * extra_chance
        tally: Tally = {}
        for stopped, chances in found.items():
            yield 3 + 0.1 * (max(chances) - min(chances))
            tally[stopped, ()] = Packed.of(chances)
        return tally

    def _total(self, dice: Dice) -> Work[dict[int, float]]:
        if dice not in self._totals:
            self._totals[dice] = (yield from dice_total(dice)).chances()
        return self._totals[dice]


def _split_at_pool(steps: tuple[Step, ...]) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    first = next((index for index, step in enumerate(steps) if step.pool is not None), len(steps))
    return steps[:first], steps[first:]


def _after_steps(tally: Tally, steps: tuple[Step, ...], count_stopped: bool) -> Work[Tally]:
    if not steps:
        return tally
    found: Tally = {}
    for (stopped, levels), amounts in tally.items():
        if not count_stopped:
            for left, taken in (yield from _run(steps, amounts, levels)):
                add(found, (0, left), taken)
            continue
        for amount, chance in amounts.chances().items():
            for left, taken in (yield from _run(steps, Packed.point(amount, chance), levels)):
                for piece in _points(taken):
                    add(found, (stopped + amount - piece.lowest, left), piece)
    return found


def _points(amounts: Packed) -> Iterator[Packed]:
    return (Packed.point(amount, chance) for amount, chance in amounts.chances().items())


def _run(steps: tuple[Step, ...], amounts: Packed, levels: Levels) -> Work[list[tuple[Levels, Packed]]]:
    """Branches at each pool that is intact: it holds and nothing passes, or it breaks and the excess goes on."""
    first = next(
        (i for i, step in enumerate(steps) if step.pool is not None and levels[step.pool] != EMPTY), len(steps)
    )
    if first:
        yield 10 + 1.2 * amounts.width
        passed: dict[int, float] = defaultdict(float)
        empty = (0,) * len(levels)
        for amount, chance in amounts.chances().items():
            passed[apply_steps(steps[:first], amount, empty)[0]] += chance
        amounts = Packed.of(passed)
    if first == len(steps) or (pool := steps[first].pool) is None:
        return [(levels, amounts)]
    yield 20 + 0.8 * (amounts.width + levels[pool].width)
    short, left = (yield from convolved(levels[pool], amounts.negated())).split(1)
    branches = []
    if (holds := left.mass()) > NEGLIGIBLE:
        branches.append((with_level(levels, pool, left.scaled(1 / holds)), Packed.point(0, holds)))
    if short.bits:
        branches += yield from _run(steps[first:], short.negated(), with_level(levels, pool, EMPTY))
    return branches
