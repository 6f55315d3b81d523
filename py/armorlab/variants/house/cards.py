"""The lines of one creature, for a card or a log."""

from armorlab.models.creature import Creature
from armorlab.rules.terms import Figure
from armorlab.rules.variant import Variant
from armorlab.variants.house.display import is_nothing
from armorlab.variants.house.variant import HouseVariant


def telling_lines(rules: Variant, creature: Creature) -> list[Figure]:
    """Leave out a house rule's steps that come to 0, such as the DR of armor that is not worn."""
    steps = rules.rule.steps if isinstance(rules, HouseVariant) else ()
    return [line for line in rules.lines(creature) if not any(is_nothing(step, line) for step in steps)]
