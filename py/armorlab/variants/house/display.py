"""Turns a house rule's defense, steps and counters into the figures that the page and cards show."""

from collections.abc import Collection, Iterator
from math import ceil, floor

from armorlab.formulas import (
    Formula,
    Name,
    Number,
    Operation,
    Values,
    exact,
    names_in,
    parse_formula,
    partly_evaluated,
    printed,
    value_of,
)
from armorlab.models.damage_types import WEAPON_TYPES
from armorlab.models.house import BaseHouseRule, HouseStep
from armorlab.models.house_names import ATTACK_NAMES, BYPASS_NAMES
from armorlab.rules.facts import PHYSICAL
from armorlab.rules.memory import Counter
from armorlab.rules.terms import Derived, Figure, Term
from armorlab.support.text import capitalized, listed, one_line
from armorlab.variants.house import phrases
from armorlab.variants.house.names import BY_THE_ATTACKER
from armorlab.variants.house.steps import never_holds

NAMES_OF_STEPS = {
    "subtract": "DR",
    "add": "extra damage",
    "percent": "reduction",
    "threshold": "threshold",
    "at_least": "at least",
    "convert": "nonlethal up to",
    "pool": "pool",
    "set": "damage becomes",
    "change": "change",
}
RESET_WORDS = {
    "round": "full again each round",
    "fight": "full again each fight",
    "short": "full again after any rest",
    "long": "full again after a long rest",
    "never": "once spent, it is gone",
}
_SORTS_OF_ATTACK = (*BYPASS_NAMES, "ranged", "spell", "penetrating", "two_handed")
_ROUNDING = "rounding and limits"
_NO_NAMES = BaseHouseRule.model_construct(id="")
_WHOLE = tuple(map(Name, ("damage", "rolled", "whole_hit", "margin")))
_AGAINST_WORDS = {"energy": "against energy", "all": "against all damage", "hit": "once for the whole hit"}


def step_name(step: HouseStep) -> str:
    if step.counter and not step.label.strip():
        return f"change of {step.counter.replace('_', ' ')}"
    return one_line(step.label).strip() or NAMES_OF_STEPS[step.do]


def _addends(formula: Formula, sign: int = 1) -> Iterator[tuple[int, Formula]]:
    if isinstance(formula, Operation) and formula.operator in ("+", "-"):
        yield from _addends(formula.operands[0], sign)
        yield -sign if formula.operator == "-" else sign, formula.operands[1]
    else:
        yield sign, formula


def _branch_taken(formula: Formula, values: Values) -> tuple[Formula, str]:
    """Of an `if` that leads to a sum, give the sum and why it was taken. Any other formula stays whole."""
    if isinstance(formula, Operation) and formula.operator == "if":
        test, then, otherwise = formula.operands
        if isinstance(outcome := partly_evaluated(test, values), Number):
            branch, reason = (then, test) if outcome.value else (otherwise, Operation("not", (test,)))
            if len(list(_addends(branch))) > 1:
                return branch, f" (when {printed(reason)})"
    return formula, ""


def explained(label: str, formula: Formula, values: Values, total: int) -> Derived:
    """Give a term for each part of a sum. What rounding the whole does is a term too, so that they add up."""
    terms = []
    formula, reason = _branch_taken(formula, values)
    for sign, addend in _addends(formula):
        part = partly_evaluated(addend, values)
        if isinstance(part, Number):
            words = printed(addend) if isinstance(addend, Name) else printed(addend, values)
            terms.append(Term(("base" if isinstance(addend, Number) else words) + reason, floor(sign * part.value)))
            reason = ""
    if rest := total - sum(term.value for term in terms):
        terms.append(Term(_ROUNDING, rest))
    return Derived(label, total, tuple(terms))


def _spaced(name: str) -> str:
    return name.replace("_", " ")


def loss_in(change: Formula) -> Formula | None:
    """Give what a change takes off its counter, if it is written as a loss."""
    if isinstance(change, Number) and change.value < 0:
        return Number(-change.value)
    return change.operands[0] if isinstance(change, Operation) and change.operator == "negative" else None


def _is_never_positive(rule: BaseHouseRule, amount: Formula) -> bool:
    """Say whether an amount is 0 less something that cannot be negative, such as `0 - hits`."""
    if not (isinstance(amount, Operation) and amount.operator == "-" and amount.operands[0] == Number(0)):
        return False
    taken = amount.operands[1]
    if isinstance(taken, Name) and taken.name in rule.tables:
        return all(not isinstance(cell, str) and cell >= 0 for cell in rule.tables[taken.name].rows.values())
    return taken == Name("hits")


def step_figure(step: HouseStep, values: Values, rule: BaseHouseRule = _NO_NAMES) -> Figure:
    """Show a step with these values filled in. Given its rule, that rule's tables and counters are named in words."""
    label, formula = capitalized(step_name(step)), parse_formula(step.amount)
    amount = phrases.tidied(partly_evaluated(formula, values))
    amount = Number(0) if _is_never_positive(rule, amount) else amount
    remark, unit = "; ".join(_remarks(rule, step, _condition(step, values))), "%" if step.do == "percent" else ""
    if not isinstance(amount, Number):
        return Figure(label, _spaced(printed(amount, in_words=True)) + unit, remark=remark)
    size = floor(amount.value) if step.do == "change" else max(0, floor(amount.value))
    size = min(100, size) if step.do == "percent" else size
    return Figure(label, printed(Number(size)) + unit, explained(label, formula, values, size).terms, remark)


def _condition(step: HouseStep, values: Values) -> Formula:
    return phrases.tidied(_whole_limits(partly_evaluated(parse_formula(step.when), values)))


def _for_a_sheet(rule: BaseHouseRule, step: HouseStep, values: Values, full: Values) -> Figure:
    """Show a step for a card or a table. Its amount is worked out from `full`, in which no counter has run down."""
    shown, formula = step_figure(step, values, rule), parse_formula(step.amount)
    sized = step_figure(step, full, rule)
    counters = [_spaced(name) for name in names_in(formula) if name in rule.counters and full(name) != Number(0)]
    remark = "; ".join(filter(None, (f"falls with the {listed(counters)}" if counters else "", shown.remark)))
    if step.counter:
        loss = loss_in(amount := phrases.tidied(partly_evaluated(formula, full)))
        label = f"{capitalized(_spaced(step.counter))} {'lost' if loss else 'regained'}"
        text = (
            sized.text.removeprefix("−")
            if isinstance(amount, Number)
            else _spaced(printed(loss or amount, in_words=True))
        )
        return Figure(label, "as much as is stopped" if loss == Name("stopped") else text, remark=remark)
    if step.do == "set" and step.label.strip():
        return Figure(shown.label, f"{sized.text} damage", remark=remark)
    return sized._replace(remark=remark)


def _remarks(rule: BaseHouseRule, step: HouseStep, when: Formula) -> Iterator[str]:
    if step.against != "physical" and not step.counter:
        yield _AGAINST_WORDS[step.against]
    if when == Number(0):
        knobs = {name: Number(exact(knob.value)) for name, knob in rule.knobs.items()}
        asked = phrases.with_own_words(partly_evaluated(parse_formula(step.when), knobs.get), rule)
        yield f"not against this attack: only if {phrases.condition(asked)}"
    elif not isinstance(when, Number):
        yield phrases.proviso(phrases.with_own_words(when, rule))
    if step.spends:
        yield f"spends 1 of the {_spaced(step.spends)}"
    if step.do == "pool" and step.pool_resets != "fight":
        yield RESET_WORDS[step.pool_resets]


def _whole_limits(formula: Formula) -> Formula:
    """Write `damage >= 6.15` as `damage >= 7`, since damage is whole."""
    if not isinstance(formula, Operation):
        return formula
    first, last = formula.operands[0], formula.operands[-1]
    if formula.operator in ("<", "<=", ">", ">=") and isinstance(last, Number) and first in _WHOLE:
        limit = ceil(last.value) if formula.operator in ("<", ">=") else floor(last.value)
        return Operation(formula.operator, (first, Number(limit)))
    return Operation(formula.operator, tuple(map(_whole_limits, formula.operands)))


def _defenses_by_attack(rule: BaseHouseRule, plain: Values) -> Iterator[Figure]:
    """Give the defense against each sort of attack that its formula names, besides a plain one."""
    formula = parse_formula(rule.defense)
    usual = partly_evaluated(formula, plain)
    for name in names_in(formula):
        if name in _SORTS_OF_ATTACK and not rule.has_own(name) and plain(name) == Number(0):
            facts = {kind: Number(0) for kind in WEAPON_TYPES if name in WEAPON_TYPES} | {name: Number(1)}
            number = partly_evaluated(partly_evaluated(formula, facts.get), plain)
            if isinstance(number, Number) and number != usual:
                yield Figure(f"Against {_spaced(name)}", str(floor(number.value)))


def of_the_defender(rule: BaseHouseRule, values: Values) -> Values:
    """Keep only the values that are the same for every attack on this creature."""

    def value(name: str) -> Formula | None:
        if name in rule.tables:
            return None if rule.tables[name].by in BY_THE_ATTACKER else values(name)
        return None if name not in rule.knobs and (name in ATTACK_NAMES or name == "hits") else values(name)

    return value


def is_nothing(step: HouseStep, shown: Figure) -> bool:
    """Say whether a figure is this step's, and leaves the damage as it is."""
    return shown.text in ("0", "0%") and step.do != "set" and shown.label == capitalized(step_name(step))


def step_figures(
    rule: BaseHouseRule,
    values: Values,
    pool_values: Values,
    empty: Collection[str],
    totals: Collection[str] | None = None,
) -> list[Figure]:
    """Give a figure for each step that meets these totals, or without them, each that can act for this creature.

    A step is left out if its condition never holds for this creature, or it needs a counter which that has `empty`.
    """
    kinds = {"all", "hit", *("physical" if total == PHYSICAL else "energy" for total in totals or ())}
    starts: dict[str, Formula] = {
        name: Number(max(0, value_of(parse_formula(counter.start), pool_values)))
        for name, counter in rule.counters.items()
    }

    def full(name: str) -> Formula | None:
        return starts.get(name) or values(name)

    found, own = [] if totals else list(_defenses_by_attack(rule, pool_values)), of_the_defender(rule, pool_values)
    for step in rule.steps:
        if (totals is not None and step.against not in kinds) or step.spends in empty or step.counter in empty:
            continue
        shown = _for_a_sheet(rule, step, values, pool_values if step.do == "pool" else full)
        # A table of armors needs its zeros. Against an attack, only one that the attack has caused is news.
        is_cancelled = any(term.value > 0 and term.label != _ROUNDING for term in shown.terms)
        if never_holds(_condition(step, own)) or (totals and is_nothing(step, shown) and not is_cancelled):
            continue
        is_idle = _condition(step, values) == Number(0)
        amount = parse_formula(step.amount)
        if totals and not shown.terms and rule.tables.keys() & names_in(amount):  # Dice have no terms to list.
            source = f"from {printed(amount, values, in_words=True)}"
            shown = shown._replace(remark="; ".join(filter(None, (source, shown.remark))))
        if totals and step.do == "at_least" and not step.label.strip():  # A tile has no sentence around it.
            shown = shown._replace(label="Least damage")
        stops_damage = step.do not in ("add", "at_least", "change") and (shown.text != "0" or step.do == "set")
        found.append(shown._replace(standing="bypassed" if is_idle else "applies") if stops_damage else shown)
    return found


def counter_figure(counter: Counter) -> Figure:
    return Figure(counter.label, str(counter.start), remark=RESET_WORDS[counter.resets])
