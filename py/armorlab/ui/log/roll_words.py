"""Puts the rolls and steps of an entry into words."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from armorlab.dice import Dice, Group, spoken
from armorlab.dice.wording import Spoken
from armorlab.fights.entries import Detail, Rolled
from armorlab.rules.feats import FEATS
from armorlab.rules.rolls import Changed, Noted
from armorlab.rules.terms import Derived
from armorlab.support.text import capitalized, signed

MOST_FACES = 40


def number(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def _merged(dice: Dice) -> Spoken:
    """A critical hit's `1d8+1d8+10` is written `2d8+10`."""
    groups: list[Group] = []
    for group, same in groupby(dice.groups):
        run = list(same)
        groups += run if group.keep else [group._replace(number=group.number * len(run))]
    return spoken(dice._replace(groups=tuple(groups)))


def dice_name(dice: Dice) -> str:
    said = _merged(dice)
    is_one_die = said.dice.startswith("1d") and len(dice.groups) == 1 and not dice.constant
    return said.with_comma().removeprefix("1" * is_one_die)


def two_d20s(dice: Dice) -> str:
    """Word advantage and disadvantage as players say them."""
    return {"2d20kh1": "two d20s, keeping the higher", "2d20kl1": "two d20s, keeping the lower"}.get(str(dice), "")


def target_words(target: Derived) -> str:
    """A DC comes with its terms, as it is on nobody's sheet."""
    return f"against {target.label} {number(target.value)}{_terms(target) if target.label.endswith('DC') else ''}"


def _terms(derived: Derived) -> str:
    terms = [f"{term.label} {signed(term.value)}" for term in derived.terms if term.value]
    is_plain = len(terms) < 2 and not any(term.label == feat.name for term in derived.terms for feat in FEATS.values())
    return "" if is_plain else f" ({', '.join(terms)})"


def _rolled(roll: Rolled, actor: str) -> str:
    ask, bonus = roll.ask, roll.ask.bonus
    text = capitalized(ask.purpose) if roll.who == actor else f"{roll.who}'s {ask.purpose}"
    if roll.repeated:
        text += " (as rolled)"
    plus = f" {'−' if bonus.value < 0 else '+'} {abs(bonus.value)}{_terms(bonus)}" if bonus else ""
    total = f" = {number(ask.total(roll.natural))}"
    added = plus + total if plus else ""
    faces = ", ".join(map(str, roll.faces[:MOST_FACES])) + (", …" if len(roll.faces) > MOST_FACES else "")
    if not ask.dice.groups:
        text += f": {number(roll.natural)}{added}"
    elif roll.faces == (roll.natural,) and not ask.dice.constant:
        text += f", {dice_name(ask.dice)}: {roll.natural}{added}"
    elif both := two_d20s(ask.dice):
        text += f", {both} ({faces}): {roll.natural}{added}"
    else:
        on_the_dice = roll.natural - ask.dice.constant
        if sum(roll.faces) != on_the_dice:  # Only their sum was typed, or some were rerolled or dropped.
            faces = f"{faces}, which count {number(on_the_dice)}" if faces else f"{on_the_dice} on the dice"
        dice, how = _merged(ask.dice)
        text += f"{how and ', '}{how}: {dice} ({faces}){plus}{total}"
    if ask.against:
        text += f" {target_words(ask.against)}"
    return f"{text}, {roll.verdict}." if roll.verdict else f"{text}."


def _detail(detail: Detail, actor: str) -> str:
    match detail:
        case Rolled():
            return _rolled(detail, actor)
        case Changed(label, before, after):
            change = f": {number(before)} → {number(after)}" if before != after else ""
            return f"{capitalized(label)}{change}."
        case Noted(text):
            return text
        case _:
            return f"{detail.who}: {detail.question} {'Yes' if detail.yes else 'No'}."


def worth_telling(details: Iterable[Detail]) -> tuple[Detail, ...]:
    """Leave out a roll that stands for a whole tick, once it has been told."""
    return tuple(
        one
        for one in details
        if not (isinstance(one, Rolled) and one.repeated and one.ask.once_a_tick and not one.ask.against)
    )


def detail_words(details: Iterable[Detail], actor: str = "") -> tuple[str, ...]:
    return tuple(_detail(detail, actor) for detail in worth_telling(details))


def sum_words(details: Iterable[Detail], damage: int) -> tuple[str, ...]:
    """Add up the totals of a hit that has several, such as a sword's and its fire's."""
    totals: list[int] = []
    for detail in details:
        if isinstance(detail, Rolled) and detail.ask.for_all_targets:
            totals.append(detail.natural)
        elif isinstance(detail, Changed) and (run := _run_of(totals, detail.before)):
            totals[run] = [detail.after]
    is_a_sum = sum(map(bool, totals)) > 1 and sum(totals) == damage
    return (f"In all: {' + '.join(map(number, totals))} = {damage:,}.",) if is_a_sum else ()


def _run_of(totals: Sequence[int], amount: int) -> slice | None:
    """Find the latest neighbouring rolls that make up the amount on which a step acts."""
    runs = (slice(start, end) for end in range(len(totals), 0, -1) for start in reversed(range(end)))
    return next((run for run in runs if sum(totals[run]) == amount), None)
