"""A creature's defenses under a rule, and which of them rest on a guess."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from armorlab.convert.card import Card
from armorlab.document import Combatant
from armorlab.models.fifth import has_fifth_facts, leans_on_stand_ins
from armorlab.models.gear import ARMORS, SHIELDS, Armor, Gear
from armorlab.rules.terms import Figure
from armorlab.rules.variant import Variant
from armorlab.variants.house.cards import telling_lines

OWN_DR = "Own DR"
ATTACK_ROLL = "Attack roll"
CRITICAL_DEFENSE = "Critical defense"
WARDS = ("Resists", "Immune")
_PARTS_OF_AC = ("natural_armor", "deflection", "dodge", "other")
_NUDGE = 4
"""Enough to show through a rule that halves or quarters a number."""


class Line(NamedTuple):
    label: str
    text: str
    remark: str = ""
    assumed: bool = False
    guessed: bool = False


def lines_of(card: Card, variant: Variant) -> list[Line]:
    """A figure is guessed if it would be another had the reader guessed otherwise."""
    creature = card.combatant
    figures = telling_lines(variant, creature)
    firm = set(map(_face, figures))
    for other in _other_readings(creature, card.doubtful_fields):
        firm &= set(map(_face, variant.lines(other)))
    if variant.id == card.game:  # Whatever its parts were taken to be, the block gives the total.
        firm |= set(map(_face, variant.defending(creature).defense_lines()))
    lines = [Line(f.label, f.text, f.remark, bool(f.assumed), _face(f) not in firm) for f in figures]
    return _explained(list(_routines_folded(lines)))


def guessed_labels(card: Card, variant: Variant) -> list[str]:
    return list(dict.fromkeys(line.label for line in lines_of(card, variant) if line.guessed))


def _explained(lines: list[Line]) -> list[Line]:
    """Adds what a game master needs in order to use a line without the rule at hand."""
    own = [line for line in lines if line.label == OWN_DR]
    of_the_rule = [line for line in lines if "DR" in line.label.split() and line.label not in (OWN_DR, "Energy DR")]
    notes = {
        line: "a d20 roll to turn a critical threat into a normal hit"
        for line in lines
        if line.label == CRITICAL_DEFENSE
    }
    if own and any(line.text != "0" for line in of_the_rule):
        notes[of_the_rule[-1]] = "each " * bool(of_the_rule[1:]) + "stacks with its own DR"
    if own[1:]:
        notes[own[-1]] = "of its own, only the highest that is not bypassed counts"
    return [line._replace(remark="; ".join(filter(None, (line.remark, notes.get(line))))) for line in lines]


def _face(figure: Figure) -> tuple[str, str, str]:
    return figure.label, figure.text, figure.remark


def _routines_folded(lines: Sequence[Line]) -> Iterator[Line]:
    for _, group in groupby(lines, lambda line: line.remark if line.label == ATTACK_ROLL else object()):
        rolls = list(group)
        yield rolls[0]._replace(
            text="/".join(roll.text for roll in rolls),
            assumed=any(roll.assumed for roll in rolls),
            guessed=any(roll.guessed for roll in rolls),
        )


def _other_readings(creature: Combatant, fields: Sequence[str]) -> Iterator[Combatant]:
    for field in set(fields) & Combatant.model_fields.keys():
        for change in _other_guesses(creature, field):
            yield creature.model_copy(update=change)


def _other_guesses(creature: Combatant, field: str) -> Iterator[dict[str, Any]]:
    value = getattr(creature, field)
    if isinstance(value, Gear):
        yield from ({field: item} for item in _other_kinds(value))
    elif field == "force_armor":
        yield {field: 0, "armor": creature.armor or Armor(bonus=value)}
    elif field in _PARTS_OF_AC:
        instead = "natural_armor" if field == "other" else "other"
        yield {field: 0, instead: max(0, getattr(creature, instead) + value)}
    elif isinstance(value, int):
        yield {field: value + _NUDGE}
    elif field == "size":
        yield {field: "colossal" if value != "colossal" else "medium"}
    elif field in ("dr", "resist", "immune", "vulnerable", "traits"):
        yield {field: type(value)()}


def _other_kinds(item: Gear) -> list[Gear]:
    """With the same bonus and limit on Dex, as the block's AC fixes those."""
    names = ("padded", "full plate") if item.table is ARMORS else (next(iter(SHIELDS)), "tower")
    fixed = {"bonus": item.base_bonus, "max_dex": item.row.max_dex if item.max_dex is None else item.max_dex}
    return [item.model_copy(update=fixed | {"name": name}) for name in names]


def lacks_fifth_facts(card: Card) -> bool:
    """A Pathfinder block never had any."""
    if card.game is None:
        return leans_on_stand_ins(card.combatant)
    return card.game == "fifth" and not has_fifth_facts(card.combatant)
