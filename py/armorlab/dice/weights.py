"""The exact chance of each total of a dice expression."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from armorlab.dice.expression import EXPLOSION_DEPTH, Dice, Pool
from armorlab.dice.packed import Packed


@lru_cache(maxsize=64)
def chances(dice: Dice) -> Mapping[int, float]:
    total = Packed.point(dice.constant)
    for pool, copies in Counter(dice.pools).items():
        total = total.convolve(pool_total(pool).times(copies))
    return total.chances()


@lru_cache(maxsize=64)
def pool_total(pool: Pool) -> Packed:
    if not (pool.keep or pool.reroll or pool.explodes):
        return Packed.of({pool.sign * face: 1 / pool.sides for face in range(1, pool.sides + 1)}).times(pool.number)

    import icepool  # slow to import, and most dice never need it

    first = icepool.d(pool.sides).reroll(list(pool.reroll), depth=1)
    die = first
    if pool.explodes:
        further = icepool.d(pool.sides).explode(depth=EXPLOSION_DEPTH - 1)
        die = first.map({pool.sides: further + pool.sides})
    if pool.keep:
        die = (die.highest if pool.keep > 0 else die.lowest)(pool.number, pool.kept)
    all_ways = die.denominator()
    packed = Packed.of({pool.sign * value: ways / all_ways for value, ways in die.items()})
    return packed if pool.keep else packed.times(pool.number)
