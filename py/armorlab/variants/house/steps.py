"""A house rule's steps, from formulas to the steps that damage goes through."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from math import floor, prod
from typing import NamedTuple

from armorlab.dice import Dice
from armorlab.formulas import (
    Formula,
    Name,
    Number,
    Operation,
    Roll,
    compile_amount,
    compile_test,
    names_in,
    no_dice,
    nodes,
    partly_evaluated,
)
from armorlab.models.house import Against, Doing
from armorlab.models.house_names import ENERGY_NAMES
from armorlab.rules.contest import Hit
from armorlab.rules.facts import PHYSICAL
from armorlab.rules.rolls import Ask, Role, Roller, natural_roll
from armorlab.rules.steps import Flow, Ledger, OpenStep, Step, Steps

MAX_ADDED = 10_000
MAX_AMOUNT = 10**7
"""This is more than any hit can do, so a greater amount acts just like it."""
NEVER = Number(0)
_SILENT = Step("")


def _ways(formula: Formula) -> int:
    return prod(part.dice.totals for part in nodes(formula) if isinstance(part, Roll))


def _results(formula: Formula) -> int:
    """Count its values, at most. Dice that are only added and taken away come to far fewer than they have ways."""
    parts = list(nodes(formula))
    if any(type(part) is Operation and part.operator not in ("+", "-") for part in parts):
        return _ways(formula)
    return 1 + sum(part.dice.totals - 1 for part in parts if isinstance(part, Roll))


def never_holds(when: Formula) -> bool:
    """A margin is never below 0, which is what a glancing blow asks of a defender with no armor."""
    if isinstance(when, Operation) and when.operator == "<" and when.operands[0] == Name("margin"):
        return isinstance(limit := when.operands[1], Number) and limit.value <= 0
    return when == NEVER


class CounterPlace(NamedTuple):
    """One of the rule's counters, and where a defender's memory holds it."""

    name: str
    place: int


class FormulaStep(NamedTuple):
    """A step with what is still unknown of its formulas."""

    do: Doing
    amount: Formula
    """For a pool, this is its place among the defender's counters."""
    when: Formula
    against: Against
    number: int
    """Its place in the rule."""
    label: str
    die: str
    """What its roll is called at the table."""
    counters: tuple[CounterPlace, ...] = ()
    """All of the rule's counters."""
    spends: int | None = None
    changes: CounterPlace | None = None
    most: int = 0
    """The start of the counter that it changes."""

    def knowing(self, values: Mapping[str, Formula]) -> Step | OpenStep:
        when = partly_evaluated(self.when, values.get)
        if when == NEVER:
            return self.idle()
        amount = partly_evaluated(self.amount, values.get)
        if type(when) is Number and type(amount) is Number and not self.keeps_count:
            return self.acting(floor(amount.value))
        return _open_step(self._replace(amount=amount, when=when))

    @property
    def keeps_count(self) -> bool:
        return self.spends is not None or self.changes is not None or self.against == "hit"

    def idle(self) -> Step:
        """The log tells of it only if it could have changed the damage."""
        is_nothing = self.amount == Number(0) and self.do not in ("pool", "set")
        is_moot = is_nothing or (self.when != NEVER and never_holds(self.when))
        return _SILENT if self.changes or is_moot or not self.label else Step(f"{self.label} does not apply")

    def acting(self, amount: int) -> Step:
        if self.do == "pool":
            return Step(self.label, "pool", amount)
        amount = max(0, min(MAX_AMOUNT, amount))
        if self.do in ("add", "set") and amount > MAX_ADDED:
            raise ValueError(f"steps[{self.number}].amount: a step can add at most {MAX_ADDED:,} damage")
        if not amount and self.do != "set":
            return _SILENT
        if self.do == "percent":
            amount = min(100, amount)
            return Step(f"{self.label} {amount}%", "keep", 100 - amount)
        assert self.do != "change"
        return Step(f"{self.label} {amount}", "dr" if self.do == "subtract" else self.do, amount)


class OpenFormulaStep:
    """A step whose formulas roll dice, or read the damage or a counter. There is one for equal steps."""

    def __init__(self, step: FormulaStep) -> None:
        self._step, self.label = step, step.label
        self._when, self._amount = compile_test(step.when), compile_amount(step.amount)
        self._acting = lru_cache(maxsize=64)(step.acting)
        self._has_dice = any(isinstance(node, Roll) for node in (*nodes(step.when), *nodes(step.amount)))
        self._tests = _ways(step.when)
        self.ways = self._tests + _ways(step.amount) - 1
        self.results = _results(step.amount) + (self._tests > 1)
        names = {*names_in(step.when), *names_in(step.amount)}
        self._reads = [counter for counter in step.counters if counter.name in names]
        self.reads_whole_hit = "whole_hit" in names - {counter.name for counter in step.counters}
        self.uses_ledger = bool(self._reads) or step.keeps_count or step.do == "pool"

    def _rolling(self, roller: Roller) -> Callable[[Dice], int]:
        who: Role = "attacker" if self._step.do == "add" else "defender"
        return lambda dice: natural_roll(roller, Ask(who, self._step.die, dice))

    def settled(self, roller: Roller, flow: Flow, rolled: int) -> tuple[Step, Ledger]:
        step, ledger = self._step, flow.ledger
        roll = self._rolling(roller) if self._has_dice else no_dice
        known = {"rolled": rolled, "damage": flow.amount, "stopped": flow.stopped, "whole_hit": ledger.whole_hit}
        for name, place in self._reads:
            known[name] = ledger.counters[place]
        carried = dict(ledger.carried).get(step.number) if ledger.carried else None
        if carried is None and step.spends is not None and not (flow.amount and ledger.counters[step.spends]):
            return Step(f"{step.label} is used up" if flow.amount else ""), ledger
        # Only whether a condition holds matters, so the faces of its dice do not multiply the amount's.
        if self._tests > 1:
            holds = roller.settle(lambda roller: self._when(known, self._rolling(roller)))
        else:
            holds = self._when(known, roll)
        if not holds:
            return step.idle(), ledger
        amount = self._amount(known, roll) if carried is None else carried
        if carried is None and step.spends is not None:
            ledger = ledger.with_counter(step.spends, ledger.counters[step.spends] - 1)
        if step.changes:
            place = step.changes.place
            return _SILENT, ledger.with_counter(place, max(0, min(step.most, ledger.counters[place] + amount)))
        if step.against == "hit":
            later = {**dict(ledger.carried), step.number: self._for_later_totals(amount, flow)}
            ledger = ledger._replace(carried=tuple(sorted(later.items())))
        return self._acting(amount), ledger

    def _for_later_totals(self, amount: int, flow: Flow) -> int:
        if self._step.do == "subtract":
            return max(0, amount - (flow.ledger.cleared or 0) - flow.amount)
        return amount if self._step.do == "percent" else 0


_open_step = lru_cache(maxsize=1024)(OpenFormulaStep)


def counter_label(name: str) -> str:
    return name.replace("_", " ").capitalize()


class HouseSteps:
    """A rule's steps with all that is known before the hit filled in. There is one for equal steps."""

    def __init__(self, each: tuple[FormulaStep, ...], vulnerable: frozenset[str], has_one_total: bool) -> None:
        """`vulnerable` names the totals to which the defender is vulnerable."""
        self._each, self._vulnerable, self._has_one_total = each, vulnerable, has_one_total
        self._found: dict[tuple[bool, int, bool, str], Steps] = {}

    def steps(self, hit: Hit, total: str) -> Steps:
        key = (hit.kind == "critical", hit.margin, hit.precise, total)
        if key not in self._found:
            self._found[key] = self._for(*key)
        return self._found[key]

    def _for(self, critical: bool, margin: int, precision: bool, total: str) -> Steps:
        facts = {
            "critical": critical,
            "margin": margin,
            "precision": precision,
            "vulnerable": total in self._vulnerable,
        }
        facts |= {name: kind == total for name, kind in ENERGY_NAMES.items()}
        own = {counter.name for step in self._each for counter in step.counters}
        values: dict[str, Formula] = {name: Number(int(fact)) for name, fact in facts.items() if name not in own}
        if self._has_one_total and own.isdisjoint(("whole_hit", "rolled")):
            values["whole_hit"] = Name("rolled")  # This needs no other total's roll, so it is far quicker.
        first = values if "stopped" in own else values | {"stopped": NEVER}
        passed_by, found, follows = "energy" if total == PHYSICAL else "physical", [], False
        for step in self._each:
            if step.against != passed_by:
                found.append(step.knowing(values if follows else first))
            follows = step.against != passed_by
        return tuple(found)


house_steps = lru_cache(maxsize=1024)(HouseSteps)
