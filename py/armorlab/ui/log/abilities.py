"""Puts into words what a creature can do besides its attacks, and what is guessed or not played."""

from collections.abc import Mapping

from armorlab.dice import spoken
from armorlab.document import Action, Combatant
from armorlab.models.actions import Reaction, Regeneration
from armorlab.models.uses import Resets, Use
from armorlab.rules.variant import Variant
from armorlab.support.text import listed
from armorlab.ui.form.creature_words import attacks_line
from armorlab.ui.form.relevance import relevance

GUESSED = "†"
COMES_BACK: Mapping[Resets, str] = {
    "round": "a round",
    "fight": "a fight",
    "short": "between rests",
    "long": "a day",
    "never": "in all",
}


def recharge_words(face: int) -> str:
    return "recharge 6" if face == 6 else f"recharge {face}–6"


def regeneration_words(regeneration: Regeneration) -> str:
    if not regeneration.stopped_by:
        return f"Fast healing {regeneration.amount:,}"
    return f"Regeneration {regeneration.amount:,} ({listed(regeneration.stopped_by, 'or')} stops it)"


def effect_words(action: Action, creature: Combatant, rules: Variant) -> str:
    if action.heal:
        whom = "itself" if action.on_self else "one ally" if (action.targets or 1) == 1 else f"{action.targets} allies"
        return f"heals {whom} by {spoken(action.heal)}"
    if action.stance:
        return "a stance that lasts for the fight"
    attacks = attacks_line(creature.model_copy(update={"attacks": action.attacks}), rules)
    caught = action.targets and any(attack.area for attack in action.attacks)
    return f"{attacks}, which usually catches {action.targets}" if caught else attacks


def _reaction_words(reaction: Reaction) -> str:
    effect = f"+{reaction.defense} to its defense" if reaction.defense else f"{reaction.percent}% off a hit"
    return f"{reaction.label} ({effect})"


def _use_words(name: str, use: Use) -> str:
    if use.recharge:
        return f"{name} ({recharge_words(use.recharge)})"
    return f"{name} {use.count:,} {COMES_BACK[use.resets]}"


def ability_lines(creature: Combatant, rules: Variant) -> list[str]:
    """Give a sentence for each kind of ability that it has and that a fight plays."""
    lists = {
        "Or": [attacks_line(creature.model_copy(update={"attacks": one}), rules) for one in creature.routines],
        "Actions": list(dict.fromkeys(action.label for action in creature.actions)),
        "Reactions": list(map(_reaction_words, creature.reactions)),
        "Uses": [_use_words(name, use) for name, use in creature.uses.items()],
    }
    lines = [f"{label}: {'; '.join(items)}." for label, items in lists.items() if items]
    return [*lines, f"{regeneration_words(creature.regeneration)}."] if creature.regeneration else lines


def unplayed_words(creature: Combatant) -> str:
    return f"Not played: {'; '.join(creature.about.unplayed)}." if creature.about.unplayed else ""


def guesses(creature: Combatant, rules: Variant) -> list[str]:
    """Give the reason for each guessed value that counts under the rule."""
    unused = relevance(rules, creature).unused if creature.about.guessed else {}
    guessed = {field: why for field, why in creature.about.guessed.items() if field not in unused}
    return list(dict.fromkeys(why or f"Its {field} is a guess." for field, why in guessed.items()))


def marked_name(name: str, creature: Combatant, rules: Variant) -> str:
    return name + GUESSED if guesses(creature, rules) else name
