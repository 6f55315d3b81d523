"""The parts of each variant that the brute-force cases do not reach."""

import pytest

import armorlab
from tests.matchups import figures, mean, result, scenario


@pytest.mark.parametrize(
    ("attack", "attacker", "defender", "expected"),
    [
        ({}, {}, {"level": 25, "armor": "hide"}, 12),
        ({}, {}, {"level": 25, "armor": {"name": "hide", "proficient": False}}, 16),
        ({"enhancement": 1}, {}, {"level": 10, "armor": "leather", "force_armor": 3}, 17),
        ({}, {}, {"armor": "full plate", "natural_armor": 2, "conditions": ["grappled", "entangled"]}, 14),
        ({}, {}, {"armor": {"name": "full plate", "material": "adamantine"}, "conditions": ["pinned"]}, 20),
        ({"brilliant": True}, {}, {"armor": "full plate", "force_armor": 4, "natural_armor": 1}, 15),
        ({}, {"traits": ["amorphous"]}, {"armor": "full plate", "dr": ["2/-"]}, 14),
        ({}, {"traits": ["incorporeal"]}, {"armor": {"name": "hide", "ghost_touch": True}, "natural_armor": 5}, 16),
        ({}, {"size": "gargantuan"}, {"natural_armor": 5, "dr": ["1/-"]}, 14),
        ({}, {"size": "colossal"}, {"natural_armor": 5, "dr": ["1/-"]}, 19),
        ({}, {"size": "colossal"}, {"natural_armor": 5, "dr": ["1/epic"]}, 14),
        ({"enhancement": 6}, {}, {"natural_armor": 5, "dr": ["1/epic"]}, 20),
    ],
)
def test_armor_as_dr_pool(attack, attacker, defender, expected):
    assert mean("armor-as-dr", attack, defender, attacker) == expected


@pytest.mark.parametrize(
    ("attack", "defender", "expected"),
    [
        ({"types": ["ballistic"]}, {"armor": "full plate", "natural_armor": 3}, 15),
        ({"types": ["bludgeoning", "slashing"]}, {"armor": "chainmail"}, 18),
        ({}, {"armor": {"name": "stone coat", "bonus": 7}}, 16),
        ({}, {"armor": "leather", "force_armor": 4}, 16),
        (
            {"types": ["fire"], "extra": [{"damage": "5", "type": "cold"}]},
            {"armor": {"name": "hide", "enhancement": 2}},
            21,
        ),
        ({"types": ["fire"], "energy_dr": 7}, {"armor": {"name": "hide", "enhancement": 2}}, 13),
        ({"types": ["fire"], "brilliant": True}, {"armor": {"name": "hide", "enhancement": 2}}, 20),
    ],
)
def test_typed_dr(attack, defender, expected):
    assert mean("typed-dr", attack, defender) == expected


def test_a_blow_that_armor_stops_whole_can_still_stun():
    knight = {"level": 1, "armor": "full plate"}
    assert result("typed-dr", {"damage": "5"}, knight).attacks[0].stun == pytest.approx(0.7)
    assert result("typed-dr", {"damage": "4"}, knight).attacks[0].stun == 0
    assert result("typed-dr", {"damage": "5"}, knight | {"traits": ["no-stun"]}).attacks[0].stun == 0


def test_a_tower_shield_is_half_cover():
    tower = {"dexterity": 18, "shield": {"name": "tower", "enhancement": 3}}
    assert result("typed-dr", {}, tower).defense == 18
    assert result("typed-dr", {}, tower | {"cover": "three-quarters"}).defense == 21


FIREBALL = {"damage": "1000", "types": ["fire"], "dc": 20}
QUICK = {"reflex": "100"}


@pytest.mark.parametrize(
    ("defender", "expected"),
    [
        ({"armor": "full plate"}, 1000),
        ({"armor": "full plate", "percent": {"enchantment_dc": 26}}, 200),
        ({"armor": "full plate", "percent": {"enchantment_dc": 19}}, 600),
        (
            {"armor": {"name": "hide", "material": "dragonhide", "element": "fire"}, "percent": {"enchantment_dc": 20}},
            300,
        ),
        (
            {"armor": {"name": "hide", "material": "dragonhide", "element": "cold"}, "percent": {"enchantment_dc": 20}},
            500,
        ),
        ({"shield": "buckler", "percent": QUICK}, 1000),
        ({"shield": "buckler", "percent": QUICK | {"shield_dc": 18}}, 100),
        ({"shield": "buckler", "percent": QUICK | {"shield_dc": 10}}, 500),
        ({"shield": "buckler", "percent": QUICK | {"shield_dc": 20}, "conditions": ["flat-footed"]}, 1000),
        (
            {
                "shield": {"name": "buckler", "material": "dragonhide", "element": "fire"},
                "percent": QUICK | {"shield_dc": 1},
            },
            750,
        ),
        ({"shield": "buckler", "percent": QUICK | {"shield_dc": 10, "large_barrier": 100}}, 450),
        ({"shield": "buckler", "percent": QUICK | {"shield_dc": 10, "skin_barrier": 100}}, 400),
    ],
)
def test_percent_against_a_spell(defender, expected):
    assert mean("percent", FIREBALL, defender) == expected


def test_a_barrier_is_spent_across_rounds():
    calculated = result("percent", {"damage": "10"}, {"hp": 10, "percent": {"large_barrier": 15, "skin_barrier": 10}})
    assert calculated.dropped_by_round == [0, 0, 0, 1]


def test_a_shield_meets_only_so_many_attacks_a_turn():
    wall = {"shield": "buckler", "percent": QUICK | {"shield_roll_bonus": 100, "armor_class": 0, "attacks_per_turn": 2}}
    calculated = result("percent", {"bonus": 0, "count": 5, "multiplier": 1}, wall | {"hp": 40})
    assert (calculated.round.distribution, calculated.dropped_by_round) == (pytest.approx({20: 1}), [0, 1])


def test_both_casts_of_a_quickened_spell_meet_the_same_shield_action():
    defender = {"shield": "buckler", "percent": {"reflex": "1d2", "shield_reflex_percent": 0, "shield_dc": 20}}
    caster = {"percent": {"reflex": "2"}}
    quickened = result("percent", FIREBALL | {"quickened": True}, defender, caster).round
    apart = result("percent", FIREBALL | {"count": 2}, defender, caster).round
    assert quickened.distribution == pytest.approx({0: 0.5, 2000: 0.5})
    assert apart.distribution == pytest.approx({0: 0.25, 1000: 0.5, 2000: 0.25})


@pytest.mark.parametrize(
    ("defender", "expected"),
    [
        ({"armor": "leather", "force_armor": 4, "natural_armor": 6, "psr": {"armor_bonuses": [1, 2]}}, 19),
        ({"shield": "buckler", "deflection": 2, "psr": {"shield_bonuses": [3, 1]}}, 13),
        ({"wisdom": 20, "armor": "breastplate", "psr": {"ability": "wisdom"}}, 21),
        ({"wisdom": 20, "armor": "full plate", "psr": {"ability": "wisdom", "heavy_dex_limit": 2}}, 21),
        ({"dexterity": 6, "armor": "full plate"}, 17),
        ({"cover": "three-quarters", "shield": "tower", "psr": {"at_least": 17}}, 19),
        ({"cover": "half", "shield": "tower", "psr": {"listed": 24, "modifier": 3}}, 29),
        ({"psr": {"material": "stone"}}, 18),
        ({"psr": {"material": "stone", "listed": 17}}, 17),
        ({"size": "fine", "dodge": 3, "conditions": ["prone"]}, 10),
    ],
)
def test_psr_defense(defender, expected):
    assert result("psr", {}, defender).defense == expected


def test_psr_critical_hits_are_maximized_and_objects_resist_poison():
    attack = {"bonus": -50, "damage": "2d6+1", "multiplier": 4, "extra": [{"damage": "1d4", "type": "poison"}]}
    assert result("psr", attack).round.distribution == pytest.approx({0: 0.95, 17: 0.05})
    assert result("psr", attack, {"traits": ["object"]}).round.distribution == pytest.approx({0: 0.95, 13: 0.05})


SURE = {"bonus": 0, "accuracy": 100, "damage": "6"}


def test_opposed_critical_defense_needs_a_dodger_who_can_act():
    dodger = {"opposed": {"dodge_expertise": True, "critical_defense": True}}
    assert mean("opposed", SURE, dodger) == pytest.approx(6 * 35 / 36)
    assert mean("opposed", SURE, dodger | {"conditions": ["stunned"]}) == pytest.approx(6)


def test_opposed_penetration_ignores_own_dr_too():
    armored = {"armor": "hide", "dr": ["3/-"]}
    assert (mean("opposed", SURE, armored), mean("opposed", SURE | {"penetrating": True}, armored)) == (1, 6)


def test_of_several_shields_the_best_serves_until_it_breaks():
    defender = {
        "hp": 6,
        "shield": "buckler",
        "opposed": {"durability": 12, "other_shields": [{"protection": 3, "durability": 6}]},
    }
    calculated = result("opposed", SURE, defender)
    assert figures(calculated)["Unarmored defense"] == "1d10+3"
    assert calculated.dropped_by_round == [0, 0, 0, 1]


def test_counter_actions_come_back_each_round():
    defender = {"hp": 12, "shield": "buckler", "opposed": {"durability": 100, "counter_actions": 2}}
    assert result("opposed", SURE | {"count": 3}, defender).dropped_by_round == [0, 1]


def test_results_say_which_assumed_values_they_rest_on():
    document = scenario("opposed", {"bonus": 6}, {"armor": "hide"})
    assert armorlab.calculate(document).assumed == ["accuracy", "armor dice", "heavy armor skill", "armor's DR"]
    given = {"armor": "hide", "opposed": {"armor_dice": "1d12", "dr": 2, "skills": {"heavy_armor": 1}}}
    assert result("opposed", {"bonus": 6, "accuracy": 3}, given).assumed == []
