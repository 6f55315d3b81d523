"""Puts formulas into English, spoken to the player whose character is attacked."""

from collections.abc import Iterator
from fractions import Fraction

from armorlab.dice import spoken
from armorlab.formulas import Exact, Formula, Name, Number, Operation, Roll, number_text, parse_formula
from armorlab.models.house import BaseHouseRule
from armorlab.models.house_names import ENERGY_NAMES
from armorlab.support.text import listed

# No typed formula has a space in a name, so here a name with spaces is a phrase that stands for itself.
_UNARMORED = Name("your AC without armor and natural armor")
_REMAINING = "your remaining "
_OWNERS = {
    "armor": "your armor's",
    "shield": "your shield's",
    "class": "your class's",
    "type": "your creature type's",
    "attacker_class": "the attacker's",
    "weapon": "the weapon's",
}
_NOUNS = {
    "ac": "your usual AC",
    "armor": "your armor bonus",
    "enhancement": "your armor's enhancement",
    "natural": "your natural armor",
    "shield": "your shield bonus",
    "dex": "your Dex bonus to AC",
    "touch_ac": "your touch AC",
    "weight": "your armor's weight class",
    "level": "your level",
    "base_attack": "your base attack bonus",
    "hp": "your full hit points",
    "con": "your Con modifier",
    "proficiency": "your proficiency bonus",
    "size": "your size",
    "hits": "the number of times you have been hit in this fight",
    "attacker_level": "the attacker's level",
    "attacker_size": "the attacker's size",
    "weapon_enhancement": "the weapon's enhancement",
    "dice": "the number of damage dice",
    "margin": "the amount by which the attack hit",
    "rolled": "the damage rolled",
    **{name: f"your {name.title()} modifier" for name in ("str", "int", "wis", "cha")},
    "attacker_str": "the attacker's Str modifier",
    "attacker_dex": "the attacker's Dex modifier",
    "multiplier": "the attack's critical multiplier",
    "max_dice": "the most that the damage dice can show",
    "damage": "the damage",
    "whole_hit": "the whole hit's damage as rolled",
    "stopped": "what the step before stopped",
}
_FACTS = {
    "ranged": "the attack is ranged",
    "touch": "it is a touch attack",
    "spell": "the attack is a spell",
    "penetrating": "the weapon is armor-penetrating",
    "nonlethal": "the attack is nonlethal",
    "critical": "the hit is critical",
    "silver": "the weapon is silver",
    "cold_iron": "the weapon is cold iron",
    "adamantine": "the weapon is adamantine",
    **{word: f"the attack is {word}" for word in ("bludgeoning", "piercing", "slashing", "ballistic", "magic")},
    "two_handed": "the attack is two-handed",
    "save": "the attack is subject to a save",
    "precision": "the hit is a sneak attack or other precise blow",
    "vulnerable": "the damage is of a type to which you are vulnerable",
    **{word: f"the damage is {word}" for word in ENERGY_NAMES},
}
_COMPARISONS = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "=": "exactly", "!=": "not"}
_OPPOSITES = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "=": "!=", "!=": "="}
_SHARES: dict[Exact, str] = {
    2: "twice",
    Fraction(1, 2): "half",
    Fraction(1, 3): "a third of",
    Fraction(2, 3): "two thirds of",
    Fraction(1, 4): "a quarter of",
    Fraction(3, 4): "three quarters of",
    Fraction(1, 5): "a fifth of",
    Fraction(1, 6): "a sixth of",
    Fraction(1, 8): "an eighth of",
    Fraction(1, 10): "a tenth of",
    Fraction(1, 20): "a twentieth of",
    Fraction(1, 50): "a fiftieth of",
}
_IDIOMS = {
    "ac - touch_ac - shield": "what armor and natural armor add to your usual AC",
    "armor + enhancement": "your armor bonus with its enhancement",
    "armor + enhancement + natural": "the total of your armor bonus, its enhancement and your natural armor",
    "floor((armor + enhancement + natural + 1) / 3)": (
        "a third of the total of your armor bonus, its enhancement and your natural armor (to the nearest)"
    ),
    "max(size, 0)": "the number of sizes that you are above Medium",
}
_WORN = {
    "weight > 0": "you wear armor",
    "weight = 0": "you wear no armor",
    "armor > 0": "your armor counts against the attack",
    "shield > 0": "you carry a shield",
    "shield = 0": "you carry no shield",
    "attacker_size <= size": "the attacker is no larger than you",
    "attacker_size > size": "the attacker is larger than you",
    "hits = 0": "it is the fight's first hit on you",
}
_WORN |= {f"weight = {n}": f"you wear {word} armor" for n, word in enumerate(("light", "medium", "heavy"), 1)}
_LONG_SUM = 4


def _known(phrases: dict[str, str], formula: Formula) -> str | None:
    return next((words for text, words in phrases.items() if parse_formula(text) == formula), None)


def table_noun(rule: BaseHouseRule, name: str) -> str:
    words = name.replace("_", " ")
    is_a_noun = words.endswith(("die", "dice", "value", "rating", "protection", "tion", "age"))
    return f"{_OWNERS[rule.tables[name].by]} {words}{'' if is_a_noun else ' value'}"


def with_own_words(formula: Formula, rule: BaseHouseRule) -> Formula:
    """Ready a formula to be put into words: tidy it, and give the rule's tables and counters their phrases."""

    def worded(part: Formula) -> Formula:
        if isinstance(part, Operation):
            return Operation(part.operator, tuple(map(worded, part.operands)))
        if isinstance(part, Name) and part.name in rule.tables:
            return Name(table_noun(rule, part.name))
        if isinstance(part, Name) and part.name in rule.counters:
            return Name(_REMAINING + part.name.replace("_", " "))
        return part

    return worded(tidied(formula))


def tidied(formula: Formula) -> Formula:
    """Drop what changes nothing, such as `+ 0`, `1 *` and `and 1`, which filling in values leaves behind."""
    if not isinstance(formula, Operation):
        return formula
    symbol, operands = formula.operator, tuple(map(tidied, formula.operands))
    first, last = operands[0], operands[-1]
    if symbol in ("+", "-") and isinstance(last, Number) and last.value <= 0:
        return Operation("-" if symbol == "+" else "+", (first, Number(-last.value))) if last.value else first
    for known, other in ((first, last), (last, first)):
        if not isinstance(known, Number):
            continue
        if symbol in ("*", "and") and not known.value:
            return Number(0)
        if (symbol, known.value) in (("+", 0), ("*", 1)):
            return other
        if symbol == ("and" if known.value else "or") and _is_test(other):
            return other
    return Operation(symbol, operands)


def _addends(formula: Formula, sign: int = 1) -> Iterator[tuple[int, Formula]]:
    if isinstance(formula, Operation) and formula.operator in ("+", "-") and not _known(_IDIOMS, formula):
        yield from _addends(formula.operands[0], sign)
        yield from _addends(formula.operands[1], -sign if formula.operator == "-" else sign)
    elif formula != Number(0):
        yield sign, formula


def with_shield_kept(formula: Formula) -> Formula:
    """Join `touch_ac` and `shield` in a sum into one term, for a game that has no touch AC."""
    terms, touch, shield = list(_addends(formula)), (1, Name("touch_ac")), (1, Name("shield"))
    if touch not in terms or shield not in terms:
        return formula
    terms.remove(touch)
    terms.remove(shield)
    total: Formula = _UNARMORED
    for sign, term in terms:
        total = Operation("+" if sign > 0 else "-", (total, term))
    return total


def amount(formula: Formula) -> str:
    """Give a formula as a noun phrase."""
    if isinstance(formula, Number):
        return number_text(formula.value)
    if isinstance(formula, Roll):
        return f"a roll of {spoken(formula.dice)}"
    if _is_test(formula):
        return f"1 if {condition(formula)}"
    if isinstance(formula, Name):
        return _NOUNS.get(formula.name) or formula.name.replace("_", " ")
    if idiom := _known(_IDIOMS, formula):
        return idiom
    symbol, operands = formula
    match symbol:
        case "+" | "-":
            return _sum(formula)
        case "*" | "/":
            return _product(symbol, *operands)
        case "negative":
            return f"minus {_enclosed(operands[0])}"
        case "floor" | "ceil":
            return f"{_enclosed(operands[0], in_sum=True)} (rounded {'down' if symbol == 'floor' else 'up'})"
        case "if":
            return f"{_enclosed(operands[1])} if {condition(operands[0])}, and otherwise {amount(operands[2])}"
    return _extreme(symbol, operands)


def _sum(formula: Formula) -> str:
    terms = [(sign, _enclosed(term, in_sum=True)) for sign, term in _addends(formula)] or [(1, "0")]
    comma = "," if len(terms) > 2 or any(" (" in words for _, words in terms) else ""
    text = f"{comma} ".join(f"{'plus' if sign > 0 else 'minus'} {words}" for sign, words in terms)
    return text.removeprefix("plus ")


def recipe(formula: Formula) -> list[str]:
    """Give a long sum, or one with an `if`, as sentences that say what to add and take off. Others give none."""
    terms = list(_addends(formula))
    choices = [(sign, term) for sign, term in terms[1:] if isinstance(term, Operation) and term.operator == "if"]
    if (len(terms) < _LONG_SUM and not choices) or terms[0][0] < 0:
        return []
    start, rest = terms[0][1], [term for term in terms[1:] if term not in choices]
    rest.sort(key=lambda term: not isinstance(term[1], Number))
    sentences = [f"Start from {_enclosed(start, in_sum=True)}."]
    for wanted, verb in ((1, "Add"), (-1, "Take off")):
        if words := [_enclosed(term, in_sum=True) for sign, term in rest if sign == wanted]:
            sentences.append(f"{verb} {listed(words)}.")
        sentences += [f"{verb} {amount(term)}." for sign, term in choices if sign == wanted]
    return sentences


def _product(symbol: str, left: Formula, right: Formula) -> str:
    if symbol == "/":
        if isinstance(right, Number) and right.value and (share := Fraction(1, right.value)) in _SHARES:
            return _share(share, left)
        return f"{_enclosed(left)} divided by {_enclosed(right)}"
    for factor, other in ((left, right), (right, left)):
        if _is_test(factor):
            return f"{_enclosed(other)} if {condition(factor)}"
    if isinstance(right, Number):
        left, right = right, left
    if isinstance(left, Number):
        return _share(left.value, right)
    return f"{_enclosed(left)} times {_enclosed(right)}"


def _share(factor: Exact, formula: Formula) -> str:
    if factor == 1:
        return _enclosed(formula)
    if formula == Name("weight") and factor > 0:
        return listed([number_text(factor * weight) for weight in (1, 2, 3)], "or") + " in light, medium or heavy armor"
    if formula == parse_formula("max(size, 0)") and factor > 1:
        return f"{number_text(factor)} for each size that you are above Medium"
    terms = list(_addends(formula))
    if len(terms) > 1 and all(sign > 0 and isinstance(term, Name) for sign, term in terms):
        whole = f"the total of {listed(amount(term) for _, term in terms)}"
    else:
        whole = _enclosed(formula)
    share = f"{number_text(100 * factor)}% of" if 0 < factor < 1 else f"{number_text(factor)} times"
    return f"{_SHARES.get(factor, share)} {whole}"


def _extreme(symbol: str, operands: tuple[Formula, ...]) -> str:
    limits = [operand for operand in operands if isinstance(operand, Number)]
    if len(operands) == 2 and len(limits) == 1:
        other = next(operand for operand in operands if not isinstance(operand, Number))
        return f"{amount(other)} (at {'most' if symbol == 'min' else 'least'} {amount(limits[0])})"
    superlatives = ("lower", "higher") if len(operands) == 2 else ("lowest", "highest")
    return f"the {superlatives[symbol == 'max']} of {listed(map(_enclosed, operands))}"


def _enclosed(formula: Formula, in_sum: bool = False) -> str:
    """Give a formula's phrase, in brackets where it would otherwise run into the words around it."""
    if _is_test(formula) or (
        isinstance(formula, Operation) and formula.operator == "*" and any(map(_is_test, formula.operands))
    ):
        return f"({amount(formula)})"
    if not isinstance(formula, Operation) or _known(_IDIOMS, formula):
        return amount(formula)
    is_loose = formula.operator in ("+", "-", "if") or not in_sum
    if formula.operator in ("min", "max"):
        unknown = [one for one in formula.operands if not isinstance(one, Number)]
        is_loose = len(unknown) > 1 or _enclosed(unknown[0], in_sum) != amount(unknown[0])
    return f"({amount(formula)})" if is_loose else amount(formula)


def _is_test(formula: Formula) -> bool:
    if isinstance(formula, Name):
        return formula.name in _FACTS
    return isinstance(formula, Operation) and formula.operator in (*_COMPARISONS, "and", "or", "not")


def condition(formula: Formula, holds: bool = True) -> str:
    """Give a formula as a clause which says that it holds, or that it does not."""
    if isinstance(formula, Name) and formula.name in _FACTS:
        return _FACTS[formula.name] if holds else _FACTS[formula.name].replace(" is ", " is not ")
    if not isinstance(formula, Operation) or not _is_test(formula):
        return f"{amount(formula)} is {'not 0' if holds else '0'}"
    symbol, operands = formula
    if symbol == "not":
        return condition(operands[0], not holds)
    if symbol in ("and", "or"):
        return _joined(formula, holds)
    if holds and (idiom := _known(_WORN, formula)):
        return idiom
    symbol = symbol if holds else _OPPOSITES[symbol]
    relation, subject = _COMPARISONS[symbol], amount(operands[0])
    is_counter = isinstance(operands[0], Name) and subject.startswith(_REMAINING)
    if is_counter and operands[1] == Number(0) and symbol in (">", "!=", "=", "<="):
        return f"you have {'any' if symbol in ('>', '!=') else 'no'} {subject.removeprefix(_REMAINING)} left"
    if operands[0] == Name("margin") and relation != "not":
        return f"the attack hits by {relation} {amount(operands[1])}"
    return f"{subject} is {relation} {amount(operands[1])}"


def proviso(formula: Formula) -> str:
    """Give a condition as a clause that starts with "if" or "unless"."""
    if isinstance(formula, Operation) and formula.operator == "not":
        return f"unless {condition(formula.operands[0])}"
    return f"if {condition(formula)}"


def _joined(formula: Operation, holds: bool) -> str:
    def clauses(part: Formula) -> list[str]:
        if isinstance(part, Operation) and part.operator == formula.operator:
            return [clause for operand in part.operands for clause in clauses(operand)]
        return [condition(part, holds)]

    word = "and" if (formula.operator == "and") == holds else "or"
    parts = clauses(formula)
    subject = "the damage is " if parts[0].startswith("the damage is ") else "the attack is "
    if all(part.startswith(subject) for part in parts):
        words = [part.removeprefix(subject) for part in parts]
        if word == "and" and all(one.startswith("not ") for one in words):
            return f"{subject}neither {listed((one.removeprefix('not ') for one in words), 'nor')}"
        if not words[0].startswith("not "):
            return subject + f"{',' if any(' or ' in one or ' and ' in one for one in words) else ''} {word} ".join(
                words
            )
    other = " or " if word == "and" else " and "
    return f" {word} ".join(f"({part})" if other in part else part for part in parts)
