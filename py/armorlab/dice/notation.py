"""Reading dice notation, ours and that of Foundry and Roll20."""

import re
from collections.abc import Generator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import Any

from parsy import ParseError, Parser, forward_declaration, generate, peek, regex, seq, string

from armorlab.dice import arithmetic
from armorlab.dice.arithmetic import Sum
from armorlab.dice.expression import Dice, Group
from armorlab.dice.weights import chances
from armorlab.support.text import fold, quoted

MAX_LENGTH = 200
MAX_DEPTH = 8
MAX_DICE = 200
MAX_SIDES = 1000
MAX_KEEP_POOL = 240
"""Dice times their highest value, in a group that keeps only some: these cost far more to count."""

_Faces = tuple[str, int]
"""A comparison and a face."""

_OWN_FIELDS = "write it like 2d8+7, and put the threat range and multiplier in their own fields"
_MOVE_IT = "so add it with a sign, as in 2d8+7, or leave it out"
_USUAL = re.compile("([1-9][0-9]?)d([1-9][0-9]?)([+-][0-9]{1,2})?")
"""The commonest dice, with numbers too small to pass any limit."""
_INLINE_ROLL = re.compile(r"\[\[((?:\[[^\[\]]*\]|[^\[\]])*)\]\](?:\{[^{}]*\})?")
_CHAT_COMMAND = re.compile(
    r"^/(?:r|roll|gr|gmr|gmroll|br|blindroll|sr|selfroll|pr|publicroll|damage)(?: | ?(?=[0-9d({]))"
)
_LABEL = re.compile(r"\[[^\[\]]*\]")
_SPACES_OUTSIDE_LABELS = re.compile(r" +(?![^\[\]]*\])")
_AVERAGE_FIRST = re.compile(r"^([0-9]+)( ?)(?=\([^()]*d[^()]*\)(?: ?\[[^\[\]]*\])*$)")  # 5e prints 7 (1d8 + 3).
_ONLY_A_SUM = re.compile(r"[-+*/(). ]*d?[0-9][-+*/(). d0-9]*")

_number = regex("[0-9]+").map(int)
_decimal = regex(r"[0-9]*\.[0-9]{1,3}|[0-9]+").map(Fraction).map(arithmetic.number)
_faces = seq(regex("<=|>=|<|>|=|"), _number).map(tuple)
_reroll = seq(regex("rr|ro|r"), _faces.optional(("", 1)))
# A bare number after x is a critical multiplier, as in 1d8x3.
_explosion = regex("!!?|x(?![0-9o])") >> _faces.optional(())
_keep = seq(regex("kh|kl|k|dh|dl"), _number.optional(1)) | seq(string("d").result("dl"), _number)
_modifiers = seq(
    rerolls=_reroll.many(),
    explosion=_explosion.optional(),
    lowest=(string("min") >> _number).optional(0),
    keep=_keep.optional(),
)
# Dice in brackets are a slip, and not a label.
_labels = regex(r"\[((?:(?!(?<![a-z])d[0-9])[^\[\]])*)\]", group=1).many().map(lambda found: " ".join(found).strip())

_sum = forward_declaration()
_parenthesized = string("(") >> _sum << string(")")
_operands = _sum.sep_by(string(","), min=1)
_call = seq(regex("floor|ceil|round|abs|max|min") << string("("), _operands << string(")")).combine(arithmetic.call)
_sides = _number | string("%").result(100) | _parenthesized.map(arithmetic.whole_number)


def _pool() -> Generator[Parser, Any, Sum]:
    rolls = yield string("{") >> _operands << string("}")
    keep = yield _keep.optional()
    if keep and len(rolls) == 1:
        raise ValueError("put commas between the rolls of a pool, as in {2d6,2d6}kh, or keep dice like 4d6kh3")
    return arithmetic.keeping(rolls, _kept(len(rolls), *keep) if keep else len(rolls))


_value = _decimal | _parenthesized | _call | generate(_pool)


def _factor() -> Generator[Parser, Any, Sum]:
    """Parse a number, a call or a parenthesis, and any dice that it counts, as in `(2+1)d6`."""
    signs = yield regex("[+-]?")
    is_worked_out = yield peek(regex("[^0-9d]")).optional()
    value = yield _value.optional()
    sides = yield (string("d") >> _sides).optional() if value else string("d") >> _sides
    if sides is not None:
        count = arithmetic.whole_number(value) if value else 1
        modifiers = yield _modifiers
        # A formula that grows with the level may come to no dice at first.
        has_none = is_worked_out and count == 0
        value = value if has_none else arithmetic.rolled(_make_group(count, sides, **modifiers))
    return arithmetic.labelled(arithmetic.scaled(value, Fraction(-1)) if signs == "-" else value, (yield _labels))


_product = seq(generate(_factor), seq(regex("[*/]"), generate(_factor)).many()).combine(arithmetic.product)
_sum.become(seq(_product, seq(regex("[+-]"), _product).many()).combine(arithmetic.added))


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read dice such as `2d8+7`. A mistake raises a ValueError that says what to write instead."""
    if usual := _USUAL.fullmatch(text):  # Nearly all dice are like this, and the grammar is a hundred times slower.
        return Dice((Group(int(usual[1]), int(usual[2])),), int(usual[3] or 0))
    dice = arithmetic.as_dice(_read(text))
    if dice.number > MAX_DICE:
        raise ValueError(f"one roll can have at most {MAX_DICE} dice")
    arithmetic.check_size(dice)
    _check_length(str(dice))  # The plain form may be the longer one, and what we write must read back.
    _check_depth(str(dice))
    if printed := _AVERAGE_FIRST.match(_formula(text)):
        _check_average(text, dice, int(printed[1]), is_spaced=bool(printed[2]))
    return dice


def labelled_parts(text: str) -> list[tuple[str, str]]:
    """Split dice by label, in order: `1d8 + 1d6+3[fire] + 1` has `1d8+1` with none, and `1d6+3` with "fire"."""
    parse_dice(text)
    terms = _read(text)
    labels = dict.fromkeys(term.label for term in terms)
    return [(str(arithmetic.as_dice([term for term in terms if term.label == label])), label) for label in labels]


def dialect_notes(text: str) -> list[str]:
    """Warn of dice that Roll20 would roll otherwise. `r1` and `ro<2` are stored alike, so the note suits both."""
    return [
        f"Its {group.number}d{group.sides} rerolls only 1s, and only once. To reroll 2s too, as Roll20's ro<2 does, "
        "write ro<=2. To keep rerolling 1s, as Roll20's r1 does, write rr1."
        for group in dict.fromkeys(parse_dice(text).plain_groups)
        if group.reroll == range(1, 2) and not group.persists
    ]


def _read(text: str) -> Sum:
    _check_length(text)
    if re.search("[⁰¹²³⁴-⁹₀-₉]", text):  # Folding would make 1d6² a d62.
        raise ValueError(f"{quoted(text)} has a raised or lowered digit, as a footnote has; leave it out")
    formula = _AVERAGE_FIRST.sub("", _formula(text))
    unlabelled = _LABEL.sub(" ", formula)
    _check_depth(unlabelled)
    for label in _LABEL.findall(formula):
        if _ONLY_A_SUM.fullmatch(label[1:-1]):
            raise ValueError(f"cannot read {quoted(text)} as dice; {label} would only be a label, {_MOVE_IT}")
    # Without its space, `10d6 d4` would drop four of the dice.
    if re.search("[0-9] +[0-9]|d[0-9]+ +d[0-9]", unlabelled):
        raise ValueError(f"{quoted(text)} has two numbers with no sign between them; write it like 2d8+7")
    # A stat block's threat range, multiplier or second end must not pass for a division.
    if re.search(r"/ ?(?:1[0-9] ?- ?20|(?:1[5-9]|20)\b(?! ?\))|[0-9]*d)", unlabelled):
        raise ValueError(f"cannot read {quoted(text)} as dice; {_OWN_FIELDS}")
    try:
        terms: Sum = _sum.parse(_SPACES_OUTSIDE_LABELS.sub("", formula))
    except ParseError:
        raise ValueError(f"cannot read {quoted(text)} as dice; {_advice(unlabelled)}") from None
    return arithmetic.rounded("floor", terms)  # Both games round a fraction down.


def _formula(text: str) -> str:
    """Strip the chat command around a formula, as in `/r 2d6 # Maul` and `[[2d6]]`."""
    return _without_command(_INLINE_ROLL.sub(lambda roll: f"({_without_command(roll[1].strip())})", fold(text)))


def _without_command(text: str) -> str:
    formula, _, comment = _CHAT_COMMAND.sub("", text).partition("#")
    # Some dice bots read 3#1d6 as three rolls.
    if _ONLY_A_SUM.fullmatch(comment) or ("d" not in formula and re.match(" ?[0-9]*d[0-9]", comment)):
        raise ValueError(f"cannot read {quoted(text)} as dice; what follows # would only be a comment, {_MOVE_IT}")
    return formula.strip()


def _check_average(text: str, dice: Dice, printed: int, is_spaced: bool) -> None:
    """Refuse a number before a parenthesis unless it is plainly the average, as it may be meant to multiply."""
    mean = round(sum(total * chance for total, chance in chances(dice).items()), 6)
    is_average = abs(printed - mean) < 1 or (printed == 1 and mean < 1)
    if is_average and (is_spaced or dice.number > 1):  # 3(1d4+1) is as likely to be three darts.
        return
    why = "may be its average or a count" if is_average else f"is not its average, which is {mean:.4g}"
    raise ValueError(
        f"the {printed} in {quoted(text)} {why}; write {dice} alone, "
        f"or {printed}*({dice}) to multiply one roll, or add up the dice of {printed} rolls"
    )


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise ValueError(f"dice can be at most {MAX_LENGTH} characters long, written in full")


def _check_depth(text: str) -> None:
    if max(accumulate((mark in "({") - (mark in ")}") for mark in text), default=0) > MAX_DEPTH:
        raise ValueError(f"dice can have parentheses at most {MAX_DEPTH} deep")


def _advice(formula: str) -> str:
    if re.search(r"@|\?\{", formula):
        return "put its number in the place of each reference to a character sheet, such as @mod"
    if formula.count("(") != formula.count(")") or formula.count("{") != formula.count("}"):
        return "close each parenthesis and brace that it opens"
    if re.search("/|[0-9]c[sf]", formula):
        return _OWN_FIELDS
    if re.search("x ?[0-9]", formula):
        return "put a critical multiplier in its own field, or multiply every roll like (2d6+3)*2"
    if re.search("[0-9)] ?[a-z]{4}", formula):
        return "write it like 2d8+7 + 1d6[fire], or put the damage type and any extra damage in their own fields"
    if re.search(r"[0-9)] ?\(|\) ?[0-9]", formula):
        return "put + or * between a parenthesis and what is beside it, or leave out a printed average"
    return "write it like 2d8+7, 1d6!, 4d6kh3, 2d6ro<3 or floor(3d6/2)"


def _make_group(
    number: int,
    sides: int,
    rerolls: list[tuple[str, _Faces]],
    explosion: _Faces | tuple[()] | None,
    lowest: int,
    keep: tuple[str, int] | None,
) -> Group:
    if number < 1:
        raise ValueError("roll at least one die, or write a plain number")
    if not 1 <= sides <= MAX_SIDES:
        raise ValueError(f"a die has from 1 to {MAX_SIDES:,} sides")
    if explosion and explosion not in (("", sides), ("=", sides), (">=", sides), (">", sides)):
        raise ValueError("a die explodes only on its highest face; write it like 1d6!")
    if lowest > sides:
        raise ValueError(f"the minimum of a d{sides} can be at most {sides}")
    reroll = _rerolled_faces(sides, [faces for _, faces in rerolls])
    persists = bool(reroll) and any(how == "rr" for how, _ in rerolls)
    if persists and len(reroll) == sides:
        raise ValueError("this die would be rerolled for ever; leave it a face to stop on")
    group = Group(number, sides, 1, 0, reroll, explosion is not None, persists, lowest if lowest > 1 else 0)
    return _keeping(group, *keep) if keep else group


def _keeping(group: Group, which: str, count: int) -> Group:
    kept = _kept(group.number, which, count)
    if group.number * group.highest_die > MAX_KEEP_POOL:
        raise ValueError(f"dice that keep the highest or lowest can come to at most {MAX_KEEP_POOL}, as 40d6 does")
    return group._replace(keep=kept)


def _kept(number: int, which: str, count: int) -> int:
    """Give how many rolls are kept: a positive number for the highest, and a negative one for the lowest."""
    kept = number - count if which.startswith("d") else count
    if not 1 <= kept <= number:
        raise ValueError(f"cannot keep {max(0, kept)} of {number} dice; keep from 1 to {number}")
    return -kept if which in ("kl", "dh") else kept


def _rerolled_faces(sides: int, conditions: list[_Faces]) -> range:
    faces: set[int] = set()
    for comparison, face in conditions:
        low = {"<": 1, "<=": 1, ">": face + 1}.get(comparison, face)
        high = {">": sides, ">=": sides, "<": face - 1}.get(comparison, face)
        faces.update(range(max(low, 1), min(high, sides) + 1))
    run = range(min(faces), max(faces) + 1) if faces else range(0)
    if len(run) != len(faces) or (len(run) > 1 and 1 not in run and sides not in run):
        raise ValueError("reroll one face, or all the faces below or above one; write it like 2d6ro<3")
    return run
