"""What is remembered about a defender from one attack to the next, and how each attack changes that."""

from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any, NamedTuple, get_args

from armorlab.models.uses import Resets

Values = tuple[Any, ...]
"""What is left of each counter: a whole number. The odds may hold a pool's chances in its place."""

_RESETS: tuple[Resets, ...] = get_args(Resets)


class Counter(NamedTuple):
    """A small whole number that runs out and comes back: a pool, a round's blocks, a rule's counter or a use."""

    label: str
    start: int
    resets: Resets = "fight"

    def after(self, pause: Resets, left: int) -> int:
        """Give what it holds after a pause, such as the end of a round or a short rest."""
        return self.start if _RESETS.index(self.resets) <= _RESETS.index(pause) else left


class Memory(NamedTuple):
    """The state of one defender. The last four fields concern only the attacker whose turn it is."""

    counters: Values = ()
    blocks: int = 0
    """How many more attacks its shield can meet in this round."""
    hits: int = 0
    """How many attack rolls have hit it in this fight, under a rule that counts them."""
    seared: bool = False
    """Whether it has taken damage that stops its regeneration."""
    stunned: bool = False
    once_spent: bool = False
    """Whether it has been dealt the extra damage that comes once a turn."""
    cleared: int = 0
    """What its DR has stopped of this turn's Clustered Shots."""

    def after_turn(self) -> "Memory":
        return Memory(*self[:4])


BLANK = Memory()


class Outcome(NamedTuple):
    """All that one attack does to a defender, besides the damage."""

    counters: Values | None = None
    """What it leaves of each, or None if it touches none."""
    spends_block: bool = False
    counts_hit: bool = False
    sears: bool = False
    stuns: bool = False
    spends_once: bool = False
    clears: int = 0


def advance(memory: Memory, outcome: Outcome) -> Memory:
    """Give the memory after an attack. The odds, the log and sampled fights all call this."""
    before, blocks, hits, seared, stunned, once_spent, cleared = memory
    counters, spends_block, counts_hit, sears, stuns, spends_once, clears = outcome
    return Memory(
        before if counters is None else counters,
        blocks - spends_block,
        hits + counts_hit,
        seared or sears,
        stunned or stuns,
        once_spent or spends_once,
        cleared + clears,
    )


@dataclass(frozen=True, eq=False)
class Counters:
    """What one defender has that runs out."""

    each: tuple[Counter, ...] = ()
    """Its pools and its rule's counters, in the order of `Memory.counters`."""
    blocks: Counter | None = None
    blocks_each_attacker: bool = False
    """Whether a campaign gives it all of its blocks against each member of the party."""
    most_hits: int = 0
    """Where the count of hits stops. It is 0 under a rule that does not count them."""
    telling_hits: int = 0
    """The count from which more hits change nothing. The odds stop there, and a fight shows the whole count."""
    of_the_base: int = 0
    """Under a house rule, how many of `each` are its base's. They come first."""

    @property
    def states(self) -> int:
        """Count the ways in which its pools and counters can stand, at most."""
        return prod([counter.start + 1 for counter in self.each])

    @cached_property
    def fresh(self) -> Memory:
        return Memory(tuple([counter.start for counter in self.each]), self.blocks.start if self.blocks else 0)

    def after(self, pause: Resets, memory: Memory) -> Memory:
        """Refill all that comes back by this pause. A stun is left alone, as it ends with its dealer's turn."""
        counters = memory.counters
        if counters:
            counters = tuple([one.after(pause, left) for one, left in zip(self.each, counters, strict=True)])
        blocks = self.blocks.start if self.blocks else 0
        return Memory(counters, blocks, *memory[2:]) if pause == "round" else Memory(counters, blocks)

    @property
    def worn_out(self) -> Memory:
        """Give the memory with which a round starts once all that can wear out has."""
        return self.after("round", Memory((0,) * len(self.each), hits=self.most_hits))

    @property
    def wears_out(self) -> bool:
        """Say whether a later round can differ from the first."""
        return self.worn_out != self.fresh

    @cached_property
    def are_shared(self) -> bool:
        """Say whether one attacker's blows can change what another's deal."""
        return bool(self.most_hits) or any(counter.start for counter in self.each)


NO_COUNTERS = Counters()
