"""Playing one attack through, with a roller that gives one result for each roll."""

from typing import NamedTuple

from armorlab.dice import Dice
from armorlab.rules.contest import Hit
from armorlab.rules.damage import PHYSICAL, Part, Pools, apply_steps
from armorlab.rules.engagement import Engagement
from armorlab.rules.memory import Memory
from armorlab.rules.rolls import Ask, Roller, natural_roll


class Blow(NamedTuple):
    hit: Hit
    taken: int
    nonlethal: int
    """How much of `taken` is nonlethal."""
    memory: Memory


def strike(engagement: Engagement, memory: Memory, roller: Roller) -> Blow:
    hit = engagement.contest(roller, memory.guard)
    memory = memory._replace(reactions=memory.reactions - hit.reacted)
    parts = engagement.known_damage(hit)
    all_taken = all_nonlethal = 0
    for _ in range(engagement.casts if parts else 0):
        raw, taken, nonlethal, pools = _deal(parts, memory.pools, engagement.attack.nonlethal, roller)
        stunned = memory.stunned or (engagement.can_stun and engagement.stuns(roller, raw, taken))
        memory = Memory(memory.reactions, stunned, pools)
        all_taken += taken
        all_nonlethal += nonlethal
    return Blow(hit, all_taken, all_nonlethal, memory)


def _roll_damage(roller: Roller, purpose: str, dice: Dice) -> int:
    return natural_roll(roller, Ask("attacker", purpose, dice, for_all_targets=True))


def _deal(parts: tuple[Part, ...], pools: Pools, subdues: bool, roller: Roller) -> tuple[int, int, int, Pools]:
    all_raw = all_taken = nonlethal = 0
    for part in parts:
        purpose = "damage" if part.type == PHYSICAL else f"{part.type} damage"
        main = 0 if part.main is None else _roll_damage(roller, purpose, part.main)
        extra = sum(_roll_damage(roller, f"extra {kind} damage", dice) for kind, dice in part.extras)
        raw, taken, pools = part.resolve(main, extra, pools, roller.tell)
        if part.main is not None and (subdues or main + extra < part.least):
            nonlethal += taken
        all_raw += raw
        summed = all_taken + taken
        all_taken, pools = apply_steps(part.closing, summed, pools, roller.tell)
        nonlethal = nonlethal * all_taken // summed if summed else 0
    return all_raw, all_taken, nonlethal, pools
