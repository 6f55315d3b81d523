"""The share of damage that armor and shields remove, in whole percents."""

from functools import lru_cache
from typing import NamedTuple

from armorlab.models.creature import Creature
from armorlab.models.gear import Gear
from armorlab.rules.games import Game
from armorlab.rules.terms import Derived, Term, derive, given_or_assumed
from armorlab.variants.percent.fields import PercentRulings, options

WEIGHT_POINTS = {"heavy": 0, "medium": -5, "light": -10}
MATERIAL_POINTS = {"adamantine": 10, "mithral": 5, "dragonhide": 5}
ELEMENT_POINTS = 20
LAST_SHIELD_COLUMN = 5


def _within_bounds(percent: int) -> int:
    return 0 if percent < 0 else 100 if percent > 100 else percent


class ColumnChange(NamedTuple):
    """How weight and material change a column of a table."""

    points: int = 0
    scaled: bool = False

    def of(self, column: int) -> int:
        return _within_bounds(column * (100 + self.points) // 100 if self.scaled else column + self.points)


@lru_cache(maxsize=4096)
def armor_column(defending: int, attacking: int, gap: str) -> int:
    base = attacking if gap == "attack" else defending
    if attacking <= 0 or base <= 0:
        return 100 if attacking <= 0 else 0
    return _within_bounds(50 + 10 * (10 * (defending - attacking) // base))


def shield_column(shield_dc: int, attack_dc: int, rulings: PercentRulings) -> int:
    if shield_dc >= attack_dc:
        return 100
    tenths_below = -(10 * (shield_dc - attack_dc) // attack_dc)
    return 0 if tenths_below > LAST_SHIELD_COLUMN and rulings.weak_shield == "nothing" else 100 - 10 * tenths_below


def assumed_dc(item: Gear) -> int:
    return 10 + 3 * item.enhancement


def _enchantment(label: str, item: Gear | None, given: int | None) -> Derived | None:
    if item is None or (given is None and not item.enhancement):
        return None
    return derive(label, given_or_assumed("enchantment DC", given, assumed_dc(item)))


def armor_dc(creature: Creature) -> Derived | None:
    """Give None unless it wears enchanted armor."""
    return _enchantment("Armor DC", creature.armor, options(creature).enchantment_dc)


def shield_dc(creature: Creature) -> Derived | None:
    """Give None unless it wields an enchanted shield."""
    return _enchantment("Shield DC", creature.wielded_shield, options(creature).shield_dc)


def armor_points(game: Game, creature: Creature, total: str, rulings: PercentRulings) -> Derived:
    armor = creature.armor
    if armor is None:
        points = WEIGHT_POINTS["light"] if rulings.unarmored == "light" else 0
        return derive("Weight and material", Term("no armor", points))
    warded = armor.material == "dragonhide" and armor.element == total and armor_dc(creature) is not None
    return derive(
        "Weight and material",
        Term(f"{game.weight(armor)} armor", WEIGHT_POINTS[game.weight(armor)]),
        Term(str(armor.material), MATERIAL_POINTS.get(str(armor.material), 0)),
        Term(f"its dragon's {total}", ELEMENT_POINTS if warded else 0),
    )


def armor_share(game: Game, creature: Creature, total: str, rulings: PercentRulings) -> ColumnChange:
    return ColumnChange(armor_points(game, creature, total, rulings).value, rulings.points == "scaled")


def has_dragonhide_shield(creature: Creature, rulings: PercentRulings) -> bool:
    shield = creature.wielded_shield
    return shield is not None and shield.material == "dragonhide" and rulings.dragonhide_shield == "own"


def shield_share(creature: Creature, total: str, rulings: PercentRulings) -> ColumnChange:
    """Give how the shield changes its column against a spell."""
    if not (creature.shield and has_dragonhide_shield(creature, rulings)):
        return ColumnChange()
    warded = creature.shield.element == total
    return ColumnChange(MATERIAL_POINTS["dragonhide"] + (ELEMENT_POINTS if warded else 0), rulings.points == "scaled")
