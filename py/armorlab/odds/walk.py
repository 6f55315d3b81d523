"""The one walk behind all odds. It takes the weight of each memory from attack to attack."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any, Generic, Literal

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.odds.carry import MEAN, Carry, W, convolved, product_cost
from armorlab.odds.outcomes import AttackOutcomes
from armorlab.odds.pools import NEGLIGIBLE, simplified, spread_pools
from armorlab.odds.work import MAX_WORK, PIECE, TooMuchWorkError, Work
from armorlab.rules.defender import Defender, ledger_of
from armorlab.rules.games import Game
from armorlab.rules.memory import Counters, Memory, Outcome, advance
from armorlab.rules.swing import Swing, swings_of
from armorlab.support.text import quoted

TRIAL = MAX_WORK / 16
"""Until this much is spent, a walk is refused only if it is far out of reach, as its memories may soon thin out."""
MANY_MEMORIES = 30
MANY_STATES = 2000

Ends = Literal["", "turn", "round"]


class AttackRound:
    """The attacks that a creature makes in a round, with the feats that it has switched on."""

    def __init__(self, swings: Sequence[Swing]) -> None:
        self.swings = swings
        self.in_order = [swing for swing in swings for _ in range(swing.attack.count)]
        self.remembers = len(self.in_order) > 1 and any(one.weapon.clustered or one.weapon.deals_once for one in swings)
        """Whether a hit may change what its later hits deal, whoever defends."""

    @classmethod
    def of(cls, game: Game, attacker: Creature, attacks: Sequence[BaseAttack] | None = None) -> "AttackRound":
        return cls(swings_of(game, attacker, attacks))


Moves = tuple[list[tuple[Memory, W]], int]
"""Where one attack leads from one memory, with the weight of each move, and the width of the widest."""


class _WorkedOut(Generic[W]):
    """What has been worked out for one defender. The keys hold the ids of swings, which `swings` keeps alive."""

    def __init__(self) -> None:
        self.swings: dict[int, Swing] = {}
        self.attacks: dict[tuple[int, Hashable], AttackOutcomes[W]] = {}
        self.moves: dict[tuple[int, int, Ends], dict[Memory, Moves[W]]] = {}


@lru_cache(maxsize=1)
def _means_known_of(_defender: Defender) -> _WorkedOut[Any]:
    """A campaign walks against one defender many times in a row: for each choice of attacks, and then together."""
    return _WorkedOut()


def _after(counters: Counters, memory: Memory, outcome: Outcome, to_come: int, ends: Ends) -> Memory:
    """Give the memory that the next attack meets."""
    after = advance(memory, outcome)
    if after.hits > counters.telling_hits:
        after = after._replace(hits=counters.telling_hits)
    if ends == "round":
        return counters.after("round", after.after_turn())
    if ends:
        after = after.after_turn()
    if ends and counters.blocks_each_attacker:
        return after._replace(blocks=counters.fresh.blocks)
    # Blocks beyond the attacks to come can never be spent, so memories that differ only in those are one.
    return after._replace(blocks=to_come) if after.blocks > to_come else after


_kept_after = lru_cache(maxsize=1024)(_after)


class Walk(Generic[W]):
    def __init__(self, defender: Defender, carry: Carry[W], steps: int, allowed: float = MAX_WORK) -> None:
        """`steps` is about how many attacks will be made, so that work which cannot be finished is refused early."""
        self.defender, self.steps_left, self.allowed = defender, steps, allowed
        self._counters = defender.counters
        self.carry: Carry[W] = carry
        self._spent = self._unpaid = 0.0
        is_shared = carry is MEAN and defender.counters.are_shared
        self._known: _WorkedOut[W] = _means_known_of(defender) if is_shared else _WorkedOut()

    def turn(
        self,
        state: dict[Memory, W],
        attacks: AttackRound,
        later: int = 0,
        watch: Callable[[dict[Memory, W], Swing], dict[Memory, W]] | None = None,
    ) -> Work[dict[Memory, W]]:
        """Make one creature's attacks. The round ends with them, unless other creatures have `later` attacks.

        `watch` is shown the state before each attack, and gives the one to go on with.
        """
        shared = 0 if self._counters.blocks_each_attacker else later
        for to_come, swing in zip(reversed(range(len(attacks.in_order))), attacks.in_order, strict=True):
            ends: Ends = "" if to_come else "turn" if later else "round"
            state = yield from self._attack(watch(state, swing) if watch else state, swing, to_come + shared, ends)
        return state

    def _attack(self, state: dict[Memory, W], swing: Swing, to_come: int, ends: Ends) -> Work[dict[Memory, W]]:
        carry, unpaid = self.carry, self._unpaid
        following: dict[Memory, W] = {}
        times, plus, width, cost = carry.times, carry.plus, carry.width, 0.0
        to_come = to_come if self._counters.blocks else 0
        known = self._known.moves.setdefault((id(swing), to_come, ends), {})
        for memory, so_far in state.items():
            moves, owed = known.get(memory), 1.0
            if moves is None:
                moves, owed = self._work_out(swing, memory, to_come, ends)
                known[memory] = moves
            weights, widest = moves
            each = product_cost(width(so_far), widest) if widest else 0.3
            in_pieces, products = each > PIECE, each * len(weights)
            cost += owed + products
            unpaid += owed if in_pieces else owed + products
            if unpaid > PIECE or in_pieces:
                self._foresee(state, cost)
                yield unpaid
                unpaid = 0.0
            for after, weight in weights:
                total = (yield from convolved(so_far, weight)) if in_pieces else times(so_far, weight)  # type: ignore[arg-type]
                following[after] = plus(following[after], total) if after in following else total  # type: ignore[arg-type,assignment]
        self._spent, self._unpaid, self.steps_left = self._spent + cost, unpaid, self.steps_left - 1
        if not self._counters.each:  # Blocks, hits and stuns make few memories.
            return following
        likely = {memory: weight for memory, weight in following.items() if carry.chance(weight) > NEGLIGIBLE}
        return (yield from simplified(likely, carry))

    def outcomes(self, swing: Swing, memory: Memory) -> tuple[dict[Outcome, W], float]:
        """Give each outcome of one attack with the weight of its damage, and what it cost to find them."""
        defender, attacks = self.defender, self._known.attacks
        self._known.swings[id(swing)] = swing
        try:
            if (found := attacks.get(key := (id(swing), defender.plan_key(swing, memory)))) is None:
                found = attacks[key] = AttackOutcomes(defender.plan(swing, memory), self.carry)
            return found.against(ledger_of(swing, memory))
        except TooMuchWorkError:
            raise TooMuchWorkError(self._counter_at_fault({})) from None

    def _work_out(self, swing: Swing, memory: Memory, to_come: int, ends: Ends) -> tuple[Moves[W], float]:
        carry, (outcomes, cost) = self.carry, self.outcomes(swing, memory)
        weights: dict[Memory, W] = {}
        following = _after if memory.counters else _kept_after  # With no pools, memories are few and small.
        for outcome, weight in outcomes.items():
            after = following(self._counters, memory, outcome, to_come, ends)
            weights[after] = carry.plus(weights[after], weight) if after in weights else weight
        widest = 0 if carry is MEAN else max(map(carry.width, weights.values()))
        return (list(weights.items()), widest), cost + 3 * len(outcomes)

    def _foresee(self, state: dict[Memory, W], cost: float) -> None:
        """Refuse the walk if the attacks to come, at the cost of this one, would pass the budget."""
        # A mean's weights do not widen, so its attacks grow far cheaper once the pools break.
        may_thin_out = self._spent + cost <= TRIAL or (self.carry is MEAN and spread_pools(state))
        if cost * self.steps_left > self.allowed * (6 if may_thin_out else 1):
            raise TooMuchWorkError(self._counter_at_fault(state))

    def _counter_at_fault(self, state: dict[Memory, W]) -> str:
        """Name the counter that stands at the most values, or that can, if counters are what makes the work."""
        counters = self._counters.each
        if len(state) > MANY_MEMORIES:
            values = [len({memory.counters[place] for memory in state}) for place in range(len(counters))]
        else:
            values = [counter.start for counter in counters] if self._counters.states > MANY_STATES else []
        return quoted(counters[values.index(max(values))].label) if values else ""
