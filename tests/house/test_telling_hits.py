"""The odds stop counting hits where more change nothing."""

import pytest

from armorlab import Scenario, assess, calculate
from armorlab.catalog.campaigns import CLASSIC_PARTY
from armorlab.variants.house.variant import HouseVariant

DUEL = {
    "variant": "mine",
    "attacker": {"attacks": [{"bonus": 12, "damage": "1d4+4", "count": 4}]},
    "defender": {"hp": 150, "armor": "leather"},
}


def subtracting(amount, **more):
    return {"steps": [{"do": "subtract", "amount": amount, **more}]}


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        (subtracting("max(0, 1d6 - hits)"), 6),
        (subtracting("1d4 + 1d2 - hits"), 6),
        (subtracting("k - hits") | {"knobs": {"k": 3}}, 3),
        (subtracting("armor", when="hits < 2"), 2),
        (subtracting("3", when="hits = 7"), 8),
        (subtracting("6 / (hits - 3)", when="hits < 5"), 20),
        (subtracting("armor - hits"), 20),
        (subtracting("worn") | {"tables": {"worn": {"light": "max(0, 2 - hits)"}}}, 20),
        ({"defense": "ac - min(4, hits)"}, 4),
        (subtracting("2"), 0),
    ],
)
def test_the_odds_are_those_of_the_whole_count(rule, count, monkeypatch):
    duel = DUEL | {"house_rules": [rule | {"id": "mine"}]}
    assert Scenario.model_validate(duel).rules.telling_hits == count
    capped = calculate(duel).dropped_by_round
    monkeypatch.setattr(HouseVariant, "telling_hits", 20)
    assert capped == pytest.approx(calculate(duel).dropped_by_round, abs=1e-9)


@pytest.mark.parametrize("die", ["1d6", "1d20"])
def test_a_large_pool_behind_a_die_that_wears_is_answered_for_a_party_of_level_20(die):
    steps = [{"do": "subtract", "amount": f"max(0, {die} - hits)"}, {"do": "pool", "amount": "level * 10"}]
    stage = {"level": 20, "party": [{"build": build} for build in CLASSIC_PARTY], "foes": [{"creature": "azer"}]}
    rules = {"baseline": "fifth", "variants": ["mine"], "house_rules": [{"id": "mine", "steps": steps}]}
    found = assess(rules | {"stages": [stage]}).stages[0].variants["mine"]
    assert ([foe.name for foe in found.foes], found.left_out) == (["Azer"], [])
