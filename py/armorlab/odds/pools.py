"""Pools whose level is known only by its chances.

A barrier of 300 points could make 300 memories. Instead, what is left of a pool is itself a distribution, a *spread*,
which is independent of the damage within its memory. A blow splits a memory in two, in each of which that stays true:
the pool holds, or it breaks. A spread holds the level's negative, so that a blow is simply added to it.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, cast

from armorlab.dice import Packed
from armorlab.odds.carry import DISTRIBUTION, Carry, W
from armorlab.odds.rolls import roll_table, unlabelled
from armorlab.odds.work import Work
from armorlab.rules.damage import Treatment
from armorlab.rules.memory import Memory, Values
from armorlab.rules.steps import DRAWS_ON_A_POOL, NO_LEDGER, Step, Steps, keeps_zero, uses_ledger

NEGLIGIBLE = 1e-15
"""A memory that is less likely than this is dropped. The budget allows too few of them for that to add up."""
Level = int | Packed
_IDLE = Step("")


def _spread(level: Level) -> Packed:
    return level if isinstance(level, Packed) else Packed.point(-level)


def _with(counters: Values, pool: int, level: Level) -> Values:
    if type(level) is Packed and level.width == 1:
        level = -level.lowest
    return (*counters[:pool], level, *counters[pool + 1 :])


def each_level(counters: Values) -> Iterator[tuple[Values, float]]:
    """Give the chance of each set of whole numbers that the counters can be."""
    choices = [
        [(-less, chance) for less, chance in level.chances().items()] if isinstance(level, Packed) else [(level, 1.0)]
        for level in counters
    ]
    for chosen in product(*choices):
        yield tuple([level for level, _ in chosen]), prod([chance for _, chance in chosen])


@lru_cache(maxsize=256)
def _first_pool(steps: Steps) -> int | None:
    return next((at for at, step in enumerate(steps) if isinstance(step, Step) and step.do in DRAWS_ON_A_POOL), None)


def without_empty_pools(steps: Steps, counters: Values) -> Steps:
    """Turn off the steps of empty pools, and drop the steps after a block.

    A block stops the hit even when its pool is empty.
    """
    found = []
    for step in steps:
        if not isinstance(step, Step) or step.do not in DRAWS_ON_A_POOL:
            found.append(step)
        elif step.do == "block":
            return (*found, step if counters[step.amount] else Step("", "stop"))
        else:
            found.append(step if counters[step.amount] else _IDLE)
    return tuple(found)


def split_at_pool(steps: Steps) -> tuple[Steps, Steps] | None:
    """Give the steps before the first pool and those from it on, if the pool can be followed as a spread."""
    if (first := _first_pool(steps)) is None or uses_ledger(steps[:first]):
        return None
    return (steps[:first], steps[first:]) if keeps_zero(steps[first:]) else None


def through(steps: Steps, amounts: Packed) -> Packed:
    """Take each amount through steps that need no ledger and no dice."""
    if not (steps and unlabelled(steps)):
        return amounts
    chances = amounts.chances()
    return Packed.of(roll_table(Treatment(steps=steps), NO_LEDGER).taken(chances, chances.values()))


def soaking_cost(amounts: Packed) -> float:
    return 30 + 3 * amounts.width


def soaked(steps: Steps, amounts: Packed, counters: Values) -> list[tuple[Values, Packed]]:
    """Branch at each pool: it holds and nothing passes, or it breaks and the excess goes on."""
    if (first := _first_pool(steps)) is None:
        return [(counters, through(steps, amounts))]
    amounts, pool = through(steps[:first], amounts), cast(Step, steps[first]).amount
    left, excess = _spread(counters[pool]).convolve(amounts).split(0)
    branches = []
    if (holds := left.mass()) > NEGLIGIBLE:
        branches.append((_with(counters, pool, left.scaled(1 / holds)), Packed.point(0, holds)))
    if excess.bits:
        emptied = _with(counters, pool, 0)
        branches += soaked(without_empty_pools(steps[first:], emptied), excess, emptied)
    return branches


def spread_pools(memories: Iterable[Memory]) -> list[int]:
    """Give the places of the pools that are a spread in any of these memories."""
    return sorted({pool for memory in memories for pool, level in enumerate(memory[0]) if type(level) is Packed})


def simplified(state: dict[Memory, W], carry: Carry[W]) -> Work[dict[Memory, W]]:
    """Give the same odds in fewer memories, where they differ only in the first pool that is still intact."""
    if len(state) == 1 or not (pools := spread_pools(state)):
        return state
    simple: dict[Memory, W] = {}
    groups: dict[tuple[int, Values, tuple[Any, ...]], dict[Packed, W]] = defaultdict(dict)
    for memory, weight in state.items():
        counters = memory[0]
        for pool in pools:
            if counters[pool]:
                carry.add(groups[pool, _with(counters, pool, 0), memory[1:]], _spread(counters[pool]), weight)
                break
        else:
            simple[memory] = weight
    for (pool, counters, rest), group in groups.items():
        for level, weight in (yield from _fewest(group, carry)).items():
            carry.add(simple, Memory(_with(counters, pool, level), *rest), weight)
    return simple


def _tells_apart(weights: Sequence[object]) -> bool:
    """Say whether these cases differ in the damage so far. Means can always be merged, so they never do."""
    packed = [weight for weight in weights if isinstance(weight, Packed)]
    return any(weight.width > 1 or weight.lowest != packed[0].lowest for weight in packed)


def _fewest(by_level: dict[Packed, W], carry: Carry[W]) -> Work[dict[Packed, W]]:
    if len(by_level) == 1:
        return by_level
    yield sum([5 + 0.3 * level.width for level in by_level])
    weights = list(by_level.values())
    if not _tells_apart(weights):
        found: dict[Packed, W] = {}
        chances = list(map(carry.chance, weights))
        whole = sum(chances)
        mixed = Packed.mixture([(level, chance / whole) for level, chance in zip(by_level, chances, strict=True)])
        for weight in weights:
            carry.add(found, mixed, weight)
        return found

    # The same blows in another order leave a level that differs only by rounding.
    alike: dict[Hashable, Packed] = {}
    distinct: dict[Packed, W] = {}
    for level, weight in by_level.items():
        carry.add(distinct, alike.setdefault(level.fingerprint(), level), weight)
    span = max(level.highest for level in distinct) - min(level.lowest for level in distinct) + 1
    if len(distinct) <= span / 1.5:  # Single points recur from round to round, so each costs far less.
        return distinct

    shares: dict[int, list[tuple[Packed, float]]] = defaultdict(list)
    for level, weight in distinct.items():
        assert isinstance(weight, Packed)
        for points, chance in level.chances().items():
            shares[points].append((weight, chance))
    by_points: dict[Packed, W] = {}
    for points, parts in shares.items():
        yield 5 + sum([1 + 0.02 * DISTRIBUTION.width(damage) for damage, _ in parts])
        by_points[Packed.point(points)] = carry.of_packed(Packed.mixture(parts))
    return by_points
