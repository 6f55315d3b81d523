"""How a hit's rolled totals become damage taken. The odds and the log both follow this order."""

from collections.abc import Sequence
from typing import NamedTuple

from armorlab.dice import Dice
from armorlab.rules.rolls import Changed, Noted, Roller
from armorlab.rules.steps import NO_LEDGER, Flow, Ledger, Step, Steps, apply_steps
from armorlab.support.caches import interned

_NO_DICE = Dice()
_SAVED = (Step("the save halves it", "keep", 50),)


class Dealt(NamedTuple):
    """What one total has done, or all of a hit's totals so far."""

    raw: int = 0
    """The damage before any reduction, without what could not have harmed the defender at all."""
    taken: int = 0
    nonlethal: int = 0
    """How much of `taken` is nonlethal."""
    ledger: Ledger = NO_LEDGER


@interned
class TotalDice(NamedTuple):
    """The dice of one of a hit's totals: the physical one, or that of one energy type."""

    total: str
    main: Dice | None
    extras: tuple[tuple[str, Dice], ...] = ()
    """Each with its type, or another name."""
    least: int = 0
    """What a lower roll is raised to, as nonlethal damage."""
    subdues: bool = False
    multiplier: int = 1
    """For a rule that multiplies the main roll instead of rolling it again."""


class Treatment(NamedTuple):
    """All that happens to the rolls of one total, in order."""

    least: int = 0
    subdues: bool = False
    halved: bool = False
    early: tuple[Step, ...] = ()
    """The steps before the multiplier. None of them may use a pool."""
    multiplier: int = 1
    steps: Steps = ()
    by_type: tuple[tuple[str, tuple[Step, ...]], ...] = ()
    """Where each physical type is resisted alone: the main type's last steps, and then each other type's."""
    harmless: bool = False
    """Whether the defender is of a kind that this cannot harm, however much is rolled."""

    def as_rolled(self, rolls: Sequence[int]) -> int:
        """Give the total before any reduction, after any save."""
        raw, main = max(self.least, sum(rolls)), rolls[0]
        if self.halved:
            raw, main = raw // 2, main // 2
        return raw + (self.multiplier - 1) * max(0, main)

    def resolve(self, rolls: Sequence[int], ledger: Ledger = NO_LEDGER, roller: Roller | None = None) -> Dealt:
        """Work out what the rolls come to: the main one, the extra one, and that of each other type in `by_type`."""
        least, subdues, halved, early, multiplier, steps, by_type, harmless = self
        amount = total = sum(rolls)
        if total < least:
            amount = least
            if roller:
                roller.tell(Changed("the minimum, as nonlethal damage" if least else "never below 0", total, least))
        if halved:
            amount = apply_steps(_SAVED, Flow(amount), roller=roller).amount
        raw = self.as_rolled(rolls) if multiplier > 1 else amount
        flow = apply_steps(early, Flow(amount, ledger), roller=roller) if early else Flow(amount, ledger)
        if raw > amount:
            main = rolls[0] >> halved
            once = apply_steps(early, Flow(main, ledger)).amount
            after = flow.amount + (multiplier - 1) * once
            if roller:
                adds = "" if once == flow.amount else f" adds {multiplier - 1} × {once} for the main roll"
                roller.tell(Changed(f"critical ×{multiplier}{adds}", flow.amount, after))
                if after != raw:
                    roller.tell(
                        Noted(f"Before DR, the critical comes to {amount} + {multiplier - 1} × {main} = {raw}.")
                    )
            flow = Flow(after, flow.ledger)
        if raw and steps:
            flow = apply_steps(steps, flow, raw, roller)
        if raw and by_type:
            flow = self._type_by_type(flow, rolls[2:], roller)
        nonlethal = flow.amount if subdues or total < least else flow.converted
        return Dealt(0 if harmless else raw, flow.amount, nonlethal, flow.ledger)

    def _type_by_type(self, flow: Flow, others: Sequence[int], roller: Roller | None) -> Flow:
        """Split the amount among its damage types, and apply each type's own steps.

        Earlier reductions count against the main damage first.
        """
        shares, left = [], flow.amount
        for rolled in reversed(others):
            shares.append(share := min(left, max(0, rolled) >> self.halved))
            left -= share
        total, ledger = flow.amount, flow.ledger
        for (kind, steps), share in zip(self.by_type, (left, *reversed(shares)), strict=True):
            for step in steps if share else ():
                after, ledger, *_ = apply_steps((step,), Flow(share, ledger))
                if roller and step.label:
                    roller.tell(Noted(f"{share} of it is {kind}."))
                    roller.tell(Changed(step.label, total, total + after - share))
                total, share = total + after - share, after
        return Flow(total, ledger, min(total, flow.converted))


class Part(NamedTuple):
    """One of a hit's totals, with all that happens to it."""

    rolled: TotalDice
    treatment: Treatment
    closing: tuple[Step, ...] = ()
    """Steps that act on the sum of this part and all before it. They may only take a share."""

    def place_of(self, extra: str) -> int:
        """Say which of the rolls that `Treatment.resolve` takes an extra belongs to."""
        others = [kind for kind, _ in self.treatment.by_type[1:]]
        return 2 + others.index(extra) if extra in others else 1

    def dice(self) -> tuple[Dice, ...]:
        """Give the dice of each roll that `Treatment.resolve` takes. Mostly only their sum matters."""
        main, extras = self.rolled.main or _NO_DICE, self.rolled.extras
        if not extras and not self.treatment.by_type:
            return (main,)
        rolls = [main, *[_NO_DICE] * max(1, len(self.treatment.by_type))]
        for kind, dice in extras:
            rolls[self.place_of(kind)] = rolls[self.place_of(kind)].plus(dice)
        if self.treatment.multiplier == 1:
            rolls[:2] = main.plus(rolls[1]), _NO_DICE
        return (rolls[0],) if rolls[1:] == [_NO_DICE] else tuple(rolls)


def add_part(so_far: Dealt, part: Part, result: Dealt, roller: Roller | None = None) -> Dealt:
    """Add one more part's result to the hit so far, and take the sum through that part's closing steps."""
    taken, nonlethal = so_far.taken + result.taken, so_far.nonlethal + result.nonlethal
    if part.closing and taken:
        summed, taken = taken, apply_steps(part.closing, Flow(taken), roller=roller).amount
        nonlethal = nonlethal * taken // summed
    return Dealt(so_far.raw + result.raw, taken, nonlethal, result.ledger)


def reads_whole_hit(parts: Sequence[Part]) -> bool:
    return any(not isinstance(step, Step) and step.reads_whole_hit for part in parts for step in part.treatment.steps)
