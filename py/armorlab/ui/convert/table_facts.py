"""What a game master needs to run a creature that has no printed block on its card."""

from armorlab.dice import spoken
from armorlab.document import Action, Attack, Combatant
from armorlab.rules.variant import Variant
from armorlab.support.text import listed, signed
from armorlab.ui.form import creature_words

_RESETS = {"round": "a round", "fight": "a fight", "short": "between rests", "long": "a day", "never": "in all"}
_SAVES = {"reflex": "Dex", "fortitude": "Con", "will": "Str or mental"}


def special_facts(creature: Combatant, variant: Variant, is_fifth: bool) -> dict[str, str]:
    """Returns its other routines, its actions and its healing."""
    healing = creature.regeneration
    found = {"Or": "; or ".join(_attacks(creature, attacks, variant) for attacks in creature.routines)}
    found |= {action.label: _action(creature, action, variant, is_fifth) for action in creature.actions}
    if healing:
        stops = f" (stopped by {listed(healing.stopped_by, 'or')})" if healing.stopped_by else ""
        found["Regeneration" if stops or is_fifth else "Fast healing"] = f"{healing.amount}{stops}"
    return found


def unplayed_facts(creature: Combatant) -> dict[str, str]:
    """Names the abilities that are not on the card."""
    about = creature.about
    return {f"Needs the book ({about.source})" if about.source else "Not played": "; ".join(about.unplayed)}


def movement_facts(creature: Combatant) -> dict[str, str]:
    """Returns its initiative, senses, speed, reach and maneuvers, where they are known."""
    about = creature.about
    maneuvers = [f"CMB {signed(about.cmb)}"] if about.cmb is not None else []
    return {
        "Initiative": signed(creature.modifier("dexterity") + creature.initiative),
        "Senses": about.senses,
        "Speed": about.speed,
        "Reach": about.reach,
        "Maneuvers": ", ".join(maneuvers + [f"CMD {about.cmd}"] * (about.cmd is not None)),
        "Spell resistance": str(about.spell_resistance or ""),
    }


def _attacks(creature: Combatant, attacks: list[Attack], variant: Variant) -> str:
    return creature_words.attacks_line(creature.model_copy(update={"attacks": attacks}), variant)


def _action(creature: Combatant, action: Action, variant: Variant, is_fifth: bool) -> str:
    other = f"heals {spoken(action.heal)}" if action.heal else "a stance"
    parts = [_attacks(creature, action.attacks, variant) or other]
    for attack in action.attacks[:1]:
        if attack.save != "none":
            save = _SAVES[attack.save_with] if is_fifth else attack.save_with.title()
            parts.append(f"{save} save {'halves' if attack.save == 'half' else 'negates'}")
    if use := creature.uses.get(action.spends or ""):
        recharge = f"recharge {use.recharge}" + "–6" * (use.recharge != 6)
        parts.append(recharge if use.recharge else f"{use.count} {_RESETS[use.resets]}")
    return ", ".join(parts)
