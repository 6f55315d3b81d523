"""Played fights against the calculator's exact odds."""

from math import sqrt

import pytest

from armorlab import calculate, simulate
from armorlab.variants import VARIANTS
from tests.fights.scenes import KNIGHT, OGRE, SWORD

FIGHTS = 1500
FLURRY = {**OGRE, "attacks": [{**SWORD, "count": 3, "extra": [{"damage": "1d4", "type": "fire"}]}, *OGRE["attacks"]]}
GUARD = {**KNIGHT, "hp": 90, "base_attack": 4, "shield": {"name": "heavy steel"}}


def scene(variant, attacker=FLURRY, **defender):
    return {"variant": variant, "attacker": attacker, "defender": GUARD | defender}


def worst_gap(exact, sampled):
    """In standard errors."""
    padded = sampled + sampled[-1:] * len(exact)
    return max(abs(p - q) / sqrt((p * (1 - p) + 1 / FIGHTS) / FIGHTS) for p, q in zip(exact, padded, strict=False))


def played(scenario):
    return simulate(scenario, fights=FIGHTS, seed=7).dropped_by_round


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("nonlethal", [False, True])
def test_every_variant_agrees(variant, nonlethal):
    attacker = {**FLURRY, "attacks": [{**FLURRY["attacks"][0], "nonlethal": nonlethal}, FLURRY["attacks"][1]]}
    scenario = scene(variant, attacker, concealment=20, conditions=["prone"], hp=60)
    assert worst_gap(calculate(scenario).dropped_by_round, played(scenario)) < 4


HEAVY = {"attacks": [{"bonus": 1, "damage": "2d6+6", "count": 5}]}
MEMORIES = {
    "a stun": (
        scene("typed-dr", HEAVY, level=1, dexterity=20, armor=None, hp=60),
        {"traits": ["no-stun"]},
    ),
    "a block limit": (
        scene("percent", percent={"attacks_per_turn": 1, "shield_roll_bonus": 12}),
        {"percent": {"attacks_per_turn": 2, "shield_roll_bonus": 12}},
    ),
    "a barrier": (scene("percent", percent={"large_barrier": 20, "skin_barrier": 10}), {"percent": {}}),
    "a shield that breaks": (scene("opposed", opposed={"durability": 15}), {"opposed": {"durability": 300}}),
}


@pytest.mark.parametrize(("scenario", "without"), MEMORIES.values(), ids=MEMORIES)
def test_what_a_variant_remembers_agrees_and_matters(scenario, without):
    sampled = played(scenario)
    assert worst_gap(calculate(scenario).dropped_by_round, sampled) < 4
    forgetful = scenario | {"defender": scenario["defender"] | without}
    assert worst_gap(calculate(forgetful).dropped_by_round, sampled) > 8
