"""What a variant remembers about a defender from one attack to the next."""

from typing import NamedTuple

from armorlab.rules.damage import Pools


class Reserve(NamedTuple):
    """Something that gets used up, such as a barrier's points or a round's blocks."""

    label: str
    amount: int


class Guard(NamedTuple):
    """All that a contest may know of the memory. It has few values, so few contests need to be counted."""

    can_react: bool = False
    stunned: bool = False
    intact: tuple[bool, ...] = ()
    """For each pool, whether anything is left of it."""


class Memory(NamedTuple):
    reactions: int = 0
    """Blocks or counter actions left. They come back each round."""
    stunned: bool = False
    """By a blow of this round."""
    pools: Pools = ()
    """Points left in each barrier or shield. They never come back."""

    @property
    def worn_out(self) -> "Memory":
        return self._replace(pools=(0,) * len(self.pools))

    @property
    def guard(self) -> Guard:
        return Guard(self.reactions > 0, self.stunned, tuple(points > 0 for points in self.pools))
