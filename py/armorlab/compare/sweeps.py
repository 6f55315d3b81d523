"""One number of the matchup varied, under every variant."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from armorlab.compare import edits
from armorlab.compare.measures import Measure
from armorlab.compare.progress import Progress
from armorlab.dice import parse_dice
from armorlab.document import Attack, Scenario
from armorlab.models.creature import SIZES
from armorlab.models.gear import ARMORS
from armorlab.odds.work import TooMuchWorkError, Work
from armorlab.rules.variant import Variant
from armorlab.variants import VARIANTS

Value = int | str
NO_ARMOR = "no armor"


class Axis(NamedTuple):
    label: str
    meaning: str
    now: Callable[[Scenario], Value]
    """The scenario's own value. Raises a ValueError that says what the scenario lacks."""
    values: Callable[[int], Iterable[Value]]
    """What to try, given that value if it is a number."""
    set: Callable[[Scenario, Value], Scenario]
    signed: bool = False


class Sweep(NamedTuple):
    axis: Axis
    measure: Measure
    now: Value
    values: list[Value]
    lines: dict[Variant, list[float | None]]
    """None where the fight is too long, or too much to compute."""


def _first(scenario: Scenario, fits: Callable[[Attack], bool], lacking: str) -> Attack:
    for attack in scenario.attacker.attacks:
        if fits(attack):
            return attack
    raise ValueError(f"Give the attacker {lacking} to see this.")


def _attack_bonus(scenario: Scenario) -> int:
    return _first(scenario, lambda attack: attack.bonus is not None, "an attack with a bonus to hit").bonus or 0


def _damage_bonus(scenario: Scenario) -> int:
    return parse_dice(_first(scenario, lambda _: True, "an attack").damage).constant


def _weapon_enhancement(scenario: Scenario) -> int:
    return _first(scenario, edits.is_weapon, "a weapon").enhancement


def _armor_enhancement(scenario: Scenario) -> int:
    if scenario.defender.armor is None:
        raise ValueError("Give the defender armor to see this.")
    return scenario.defender.armor.enhancement


def _shifting(
    now: Callable[[Scenario], int], edit: Callable[[Attack, int], Attack]
) -> Callable[[Scenario, Value], Scenario]:
    """Moves every attack by as much as the first."""
    return lambda scenario, value: edits.each_attack(scenario, lambda attack: edit(attack, int(value) - now(scenario)))


def _enchant(scenario: Scenario, value: Value) -> Scenario:
    return edits.each_weapon(scenario, lambda attack: edits.enchanted(attack, int(value) - attack.enhancement))


def _window(now: int) -> range:
    """It stays put for the usual bonuses, so that loading a point does not move the chart."""
    start = 0 if 0 <= now <= 20 else now // 5 * 5 - 10
    return range(start, start + 21)


def _and_now(usual: range) -> Callable[[int], list[int]]:
    return lambda now: sorted({*usual, now})


AXES = {
    "attack": Axis(
        "Attack bonus",
        "The first attack's bonus; the others move with it.",
        _attack_bonus,
        _window,
        _shifting(_attack_bonus, edits.aimed),
        signed=True,
    ),
    "damage": Axis(
        "Damage bonus",
        "What the first attack adds to its dice; the others move with it.",
        _damage_bonus,
        _window,
        _shifting(_damage_bonus, edits.harder),
        signed=True,
    ),
    "armor": Axis(
        "Armor",
        "The defender's armor, with the enhancement and material that it has now.",
        lambda scenario: scenario.defender.armor.label if scenario.defender.armor else NO_ARMOR,
        lambda _: (NO_ARMOR, *ARMORS),
        lambda scenario, name: edits.wearing(scenario, None if name == NO_ARMOR else str(name)),
    ),
    "armor-enhancement": Axis(
        "Armor enhancement",
        "The enhancement of the defender's armor.",
        _armor_enhancement,
        _and_now(range(6)),
        lambda s, plus: edits.raised(s, "defender.armor.enhancement", int(plus) - _armor_enhancement(s)),
        signed=True,
    ),
    "weapon-enhancement": Axis(
        "Weapon enhancement",
        "The enhancement of the attacker's weapons, which also adds to attack and damage.",
        _weapon_enhancement,
        _and_now(range(6)),
        _enchant,
        signed=True,
    ),
    "level": Axis(
        "Defender's level",
        "The level alone: hit points, saves and gear stay as they are.",
        lambda scenario: scenario.defender.level,
        _and_now(range(1, 21)),
        lambda scenario, level: edits.with_fields(scenario, "defender", level=level),
    ),
    "size": Axis(
        "Attacker's size",
        "The size alone: attack bonus and damage stay as they are.",
        lambda scenario: scenario.attacker.size,
        lambda _: SIZES,
        lambda scenario, size: edits.with_fields(scenario, "attacker", size=size),
    ),
}


def sweep(scenario: Scenario, axis: Axis, measure: Measure, progress: Progress) -> Work[Sweep]:
    now = axis.now(scenario)
    points = {}
    for value in axis.values(now if isinstance(now, int) else 0):
        yield 100 + 100 * len(scenario.attacker.attacks)
        with suppress(ValueError):  # past the field's limit
            points[value] = axis.set(scenario, value)
    lines: dict[Variant, list[float | None]] = {}
    for variant in progress.through(VARIANTS.values()):
        line = lines[variant] = []
        with suppress(TooMuchWorkError):  # the points that follow would be no cheaper
            for point in progress.through(points.values()):
                line.append((yield from measure.take(point.under(variant))))
        line += [None] * (len(points) - len(line))
    return Sweep(axis, measure, now, list(points), lines)
