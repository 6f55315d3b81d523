"""The parts of Armor Class, from which each variant builds its own defense."""

from collections.abc import Mapping

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import SIZE_MODIFIERS, Condition, Cover, Creature
from armorlab.rules.terms import Derived, Term, derive

BASE = Term("base", 10)
COVER_BONUSES: Mapping[Cover, int] = {"partial": 2, "half": 4, "three-quarters": 8}
DENY_DEXTERITY: tuple[Condition, ...] = ("flat-footed", "blinded", "cowering", "stunned", "pinned", "helpless")
CONDITION_MODIFIERS: Mapping[Condition, tuple[int, int]] = {
    "blinded": (-2, -2),
    "cowering": (-2, -2),
    "stunned": (-2, -2),
    "pinned": (-4, -4),
    "helpless": (-4, 0),
    "prone": (-4, 4),
}
"""To AC against melee attacks, and against ranged ones."""


def is_denied(creature: Creature) -> bool:
    return creature.has(*DENY_DEXTERITY)


def with_condition(creature: Creature, condition: Condition) -> Creature:
    if creature.has(condition):
        return creature
    return creature.model_copy(update={"conditions": [*creature.conditions, condition]})


def dexterity(creature: Creature, shield_limits: bool = True) -> Term:
    if creature.has("helpless"):
        return Term("Dex (helpless)", -5)
    hindrances = creature.has("entangled") + (creature.has("grappled") and not creature.has("pinned"))
    modifier = creature.modifier("dexterity", -4 * hindrances)
    if is_denied(creature):
        return Term("Dex", min(0, modifier))
    worn = (creature.armor, creature.wielded_shield if shield_limits else None)
    limit = min((item.dex_limit for item in worn if item and item.dex_limit is not None), default=modifier)
    if limit < modifier:
        return Term("Dex (limited by gear)", limit)
    return Term("Dex (hindered)" if hindrances else "Dex", modifier)


def evasion(creature: Creature, attack: BaseAttack, shield_limits: bool = True) -> list[Term]:
    """All that counts even against a touch, cover aside."""
    return [
        BASE,
        Term(f"{creature.size.title()} size", SIZE_MODIFIERS[creature.size]),
        dexterity(creature, shield_limits),
        Term("deflection", creature.deflection),
        Term("dodge", min(0, creature.dodge) if is_denied(creature) else creature.dodge),
        Term("other", creature.other),
        *(Term(name, CONDITION_MODIFIERS.get(name, (0, 0))[attack.ranged]) for name in creature.conditions),
    ]


def cover(kind: Cover, bonuses: Mapping[Cover, int] = COVER_BONUSES) -> Term:
    return Term(f"{kind} cover", bonuses.get(kind, 0))


def passes_gear(attacker: Creature, attack: BaseAttack) -> bool:
    return attack.touch or attack.brilliant or "incorporeal" in attacker.traits


def shield_bonus(creature: Creature) -> Term:
    shield = creature.wielded_shield
    return Term(shield.label, shield.total_bonus) if shield else Term("shield", 0)


def armor_bonus(attacker: Creature, defender: Creature, attack: BaseAttack) -> Term:
    incorporeal = "incorporeal" in attacker.traits
    if attack.touch and not incorporeal:
        return Term("armor", 0)
    armor = defender.armor
    counts = armor is not None and not attack.brilliant and (armor.ghost_touch or not incorporeal)
    if armor and counts and armor.total_bonus >= defender.force_armor:
        return Term(armor.label, armor.total_bonus)
    return Term("force armor", defender.force_armor)


def armor_class(attacker: Creature, defender: Creature, attack: BaseAttack, with_shield: bool = True) -> Derived:
    terms = [*evasion(defender, attack), armor_bonus(attacker, defender, attack)]
    if with_shield and not passes_gear(attacker, attack):
        terms.append(shield_bonus(defender))
    if not attack.touch and "incorporeal" not in attacker.traits:
        terms.append(Term("natural armor", defender.natural_armor))
    return derive("AC", *terms, cover(defender.cover))
