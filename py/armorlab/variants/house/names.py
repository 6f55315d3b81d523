"""What each name in a house rule's formulas stands for."""

from collections.abc import Callable, Mapping

from armorlab.dice import parse_dice
from armorlab.formulas import Formula, Number, parse_cell
from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.models.house_names import BYPASS_NAMES
from armorlab.models.house_tables import HouseTable, RowFacts, row_for
from armorlab.rules.defender import Defender
from armorlab.rules.facts import MEDIUM, Approach, AttackKind
from armorlab.rules.games import Game
from armorlab.rules.swing import Swing, swing_of

WEIGHTS = {"light": 1, "medium": 2, "heavy": 3}
BY_THE_ATTACKER = ("weapon", "attacker_class")
_ZERO = Number(0)


def plain_swing(game: Game) -> Swing:
    """Give an ordinary creature's plain melee attack."""
    return swing_of(game, Creature.model_construct(), BaseAttack.model_construct(bonus=0))


def _target(base: Defender, kind: AttackKind) -> int:
    aim, _, _ = base.against(kind)
    return aim.target.value if aim.target else 0


def _armor(base: Defender, kind: AttackKind) -> int:
    parts = base.armor_class(kind.approach)
    return parts.armor.value - parts.enhancement


def _weight(base: Defender, kind: AttackKind) -> int:
    worn = base.armor_class(kind.approach).worn
    return WEIGHTS[base.game.weight(worn)] if worn else 0


def _offering(word: str) -> Callable[[Defender, AttackKind], int]:
    return lambda _, kind: word in kind.offers


OF_THE_KIND: Mapping[str, Callable[[Defender, AttackKind], int]] = {
    "ac": _target,
    "armor": _armor,
    "enhancement": lambda base, kind: base.armor_class(kind.approach).enhancement,
    "natural": lambda base, kind: base.armor_class(kind.approach).natural,
    "shield": lambda base, kind: base.armor_class(kind.approach).shield.value,
    "dex": lambda base, kind: base.armor_class(kind.approach).dexterity.value,
    "touch_ac": lambda base, kind: base.armor_class(kind.approach).touch,
    "weight": _weight,
    "level": lambda base, _: base.creature.level,
    "base_attack": lambda base, _: base.creature.base_attack,
    "hp": lambda base, _: base.creature.hp,
    "str": lambda base, _: base.creature.modifier("strength"),
    "con": lambda base, _: base.creature.modifier("constitution"),
    "int": lambda base, _: base.creature.modifier("intelligence"),
    "wis": lambda base, _: base.creature.modifier("wisdom"),
    "cha": lambda base, _: base.creature.modifier("charisma"),
    "proficiency": lambda base, _: base.game.proficiency(base.creature),
    "size": lambda base, _: base.creature.size_step - MEDIUM,
    "attacker_size": lambda _, kind: kind.attacker_size - MEDIUM,
    "ranged": lambda _, kind: kind.approach.ranged,
    "spell": lambda _, kind: kind.spell,
    "save": lambda _, kind: kind.dc is not None and kind.save != "none",
    "penetrating": lambda _, kind: kind.option("penetrating", False),
    **{name: _offering(name.replace("_", " ")) for name in BYPASS_NAMES},
}
"""The names that follow from the defender, under the rule's base, and from the kind of attack."""

OF_THE_SWING: Mapping[str, Callable[[Swing], int]] = {
    "attacker_level": lambda swing: swing.attacker.level,
    "attacker_str": lambda swing: swing.attacker.modifier("strength"),
    "attacker_dex": lambda swing: swing.attacker.modifier("dexterity"),
    "weapon_enhancement": lambda swing: swing.attack.enhancement,
    "dice": lambda swing: swing.weapon.main.number,
    "max_dice": lambda swing: parse_dice(swing.attack.damage).bare().maximized().constant,
    "multiplier": lambda swing: swing.attack.multiplier,
    "touch": lambda swing: swing.attack.touch,
    "nonlethal": lambda swing: swing.attack.nonlethal,
    "two_handed": lambda swing: swing.attack.grip == "two-handed",
}
"""The names that need more of the attack than its kind."""


def _cell(name: str, table: HouseTable, tags: Mapping[str, float | str], facts: RowFacts) -> Formula:
    if name in tags:
        return parse_cell(tags[name])
    row = row_for(table, facts)
    return _ZERO if row is None else parse_cell(table.rows[row])


def attackers_row(name: str, table: HouseTable, swing: Swing) -> Formula:
    """Look up a table by weapon or by the attacker's class."""
    attacker, attack = swing.attacker, swing.attack
    if table.by == "weapon":
        return _cell(name, table, attack.tags, RowFacts(weapon=attack.name, damage_type=attack.types[0]))
    return _cell(name, table, attacker.tags, RowFacts(attacker_class=attacker.class_))


def defenders_row(name: str, table: HouseTable, base: Defender, approach: Approach) -> Formula:
    """Look up a table by armor, shield, class or type."""
    creature, worn = base.creature, base.armor_class(approach).worn
    shield = creature.wielded_shield
    armor, weight = (worn.name, base.game.weight(worn)) if worn else (None, None)
    facts = RowFacts(armor, weight, shield.name if shield else None, creature.class_, creature.type)
    # A tag stands for the worn armor's row, so it is lost with that armor.
    is_passed = table.by == "armor" and creature.armor and not worn
    return _cell(name, table, {} if is_passed else creature.tags, facts)
