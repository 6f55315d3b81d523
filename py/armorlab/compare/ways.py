"""The ways in which a creature can attack besides its usual round: routines, actions, and extras that spend."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from armorlab.dice import spoken
from armorlab.document import Action, Attack, Combatant
from armorlab.models.attack import Extra
from armorlab.support.text import capitalized, listed

USUAL = ""
BEST = "best"
"""Stands for whichever feats and routine do best under each rule, as in a campaign."""


class WayToAttack(NamedTuple):
    label: str
    attacker: Combatant
    """The creature, with this way's attacks as its round."""
    is_limited: bool = False
    """Whether it could not really attack like this every round."""


def ways_of(creature: Combatant) -> dict[str, WayToAttack]:
    """Give each way by a key that another creature is unlikely to share. The usual round is not among them."""
    routines = (WayToAttack(capitalized(round_name(one)), _making(creature, one)) for one in creature.routines)
    actions = (_taking(creature, action) for action in creature.actions if action.attacks or action.stance)
    found: dict[str, WayToAttack] = {}
    for way in (*routines, *actions, *_with_extras(creature)):
        label, number = way.label, 1
        while f"way:{label}" in found:
            number += 1
            label = f"{way.label} ({number})"
        found[f"way:{label}"] = way._replace(label=label)
    return found


def remembered(way: str, attacker: Combatant) -> dict[str, Any]:
    """Give the settings of Odds that choose a way for this attacker."""
    return {"way": way, "of": _owner(way, attacker)}


def recalled(settings: Mapping[str, Any], attacker: Combatant) -> str:
    """Give the way that was chosen for this attacker, if it still has it."""
    way = settings.get("way")
    if not isinstance(way, str) or settings.get("of") != _owner(way, attacker):
        return USUAL
    return way if way == BEST or way in ways_of(attacker) else USUAL


def _owner(way: str, attacker: Combatant) -> list[str]:
    # Switching a feat by hand takes the choice of feats back from `BEST`.
    return [attacker.name, *(attacker.feats if way == BEST else ())]


def round_name(attacks: list[Attack]) -> str:
    """Name a round by its weapons, such as `bite and 2 × claw`."""
    counts: dict[str, int] = {}
    for attack in attacks:
        counts[attack.label] = counts.get(attack.label, 0) + attack.count
    return listed([f"{count} × {name}" if count > 1 else name for name, count in counts.items()] or ["no attacks"])


def _making(creature: Combatant, attacks: list[Attack]) -> Combatant:
    return creature.model_copy(update={"attacks": attacks})


def _taking(creature: Combatant, action: Action) -> WayToAttack:
    name, is_limited = capitalized(action.label), action.spends is not None or action.when != "1"
    if action.stance:
        return WayToAttack(f"{name}, then its attacks", creature.in_stance(action))
    if action.bonus_action:
        return WayToAttack(
            f"{name}, and its attacks", _making(creature, [*action.attacks, *creature.attacks]), is_limited
        )
    return WayToAttack(name, _making(creature, action.attacks), is_limited)


def _with_extras(creature: Combatant) -> Iterator[WayToAttack]:
    extras = (extra for attack in creature.attacks for extra in attack.extra if extra.is_conditional)
    for chosen in dict.fromkeys(extras):
        cost = f" ({chosen.spends})" if chosen.spends else ""
        label = f"Its attacks with {spoken(chosen.damage)} {chosen.type}{cost}"
        yield WayToAttack(
            label, _making(creature, [_always_dealing(attack, chosen) for attack in creature.attacks]), True
        )


def _always_dealing(attack: Attack, chosen: Extra) -> Attack:
    free = chosen.model_copy(update={"spends": None, "when": "1"})
    return attack.model_copy(update={"extra": [free if extra == chosen else extra for extra in attack.extra]})
