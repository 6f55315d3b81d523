"""The log's code, the calculator and the means reach their numbers from the same plans, and so do sampled fights."""

from collections import defaultdict
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from armorlab import Scenario, calculate
from armorlab.odds.blows import hit_results
from armorlab.odds.explorer import hit_odds, odds_of
from armorlab.odds.means import mean_damage
from armorlab.odds.walk import AttackRound
from armorlab.rules.memory import advance
from armorlab.rules.strike import strike
from armorlab.variants import PUBLISHED
from tests.strategies import house_rules, rules_with_counters, rulings, scenarios


def every_log(scenario, rounds):
    """For each round, give the chances of all damage so far, by playing each blow with every possible roll."""
    defender, attacks = duel(scenario)
    standing, blows = {(defender.counters.fresh, 0): 1.0}, {}
    for _ in range(rounds):
        for swing in attacks.in_order:
            following = defaultdict(float)
            for (memory, total), chance in standing.items():
                if (key := (id(swing), memory)) not in blows:
                    blows[key] = played(defender, swing, memory)
                for (after, taken, _), share in blows[key].items():
                    following[after, total + taken] += chance * share
            standing = following
        totals, following = defaultdict(float), defaultdict(float)
        for (memory, total), chance in standing.items():
            totals[total] += chance
            following[defender.counters.after("round", memory.after_turn()), total] += chance
        standing = following
        yield totals


def duel(scenario):
    return scenario.rules.defending(scenario.defender), AttackRound.of(scenario.rules.game, scenario.attacker)


def played(defender, swing, memory):
    """Play one attack with every roll, and hold that equal to the table from which sampled fights draw."""
    found, drawn = defaultdict(float), defaultdict(float)
    for blow, share in odds_of(partial(strike, defender, swing, memory)).items():
        found[blow.memory, blow.taken, blow.nonlethal] += share
    contest, damage = defender.plan(swing, memory)
    for hit, chance in hit_odds(*contest).items():
        for result, share in hit_results(damage, hit).items():
            drawn[advance(memory, result.outcome), result.taken, result.nonlethal] += chance * share
    assert dict(drawn) == pytest.approx(dict(found), abs=1e-9)
    return found


def with_few_dice(document):
    """Every roll of every die is played, so they are small."""
    attacks = [
        attack
        | {
            "damage": "1d3+2",
            "count": min(2, attack.get("count", 1)),
            "multiplier": min(2, attack.get("multiplier", 2)),
        }
        | {"extra": [extra | {"damage": "1d2"} for extra in attack.get("extra", [])]}
        for attack in document["attacker"]["attacks"]
    ]
    quick = {"percent": document["defender"].get("percent", {}) | {"reflex": "1d2"}, "level": 1}
    attacker = document["attacker"] | {"attacks": attacks, "percent": {"reflex": "1d3"}}
    return document | {"attacker": attacker, "defender": document["defender"] | quick}


@pytest.mark.parametrize("rules", [house_rules, rules_with_counters])
@pytest.mark.parametrize("base", PUBLISHED)
@settings(max_examples=12)
@given(st.data(), scenarios.map(with_few_dice), rulings)
def test_the_log_the_odds_and_the_means_agree(base, rules, data, document, chosen):
    rule = data.draw(rules(base))
    scenario = Scenario.model_validate(document | {"variant": "mine", "house_rules": [rule], "rulings": chosen})
    first, second = every_log(scenario, 2)
    result = calculate(scenario)
    for damage in first.keys() | result.round.distribution.keys():
        assert result.round.distribution.get(damage, 0) == pytest.approx(first.get(damage, 0), abs=1e-9)
    dropped = [sum(p for total, p in totals.items() if total >= scenario.defender.hp) for totals in (first, second)]
    assert result.dropped_by_round[:2] == pytest.approx(dropped[: len(result.dropped_by_round)], abs=1e-9)
    assert 2 * mean_damage(*duel(scenario), rounds=2) == pytest.approx(sum(n * p for n, p in second.items()), abs=1e-9)


@pytest.mark.parametrize("base", PUBLISHED)
@settings(max_examples=30)
@given(st.data(), scenarios, rulings, st.booleans())
def test_the_mean_of_a_round_is_the_calculators(base, data, document, chosen, own):
    rules = {"variant": "mine", "house_rules": [data.draw(house_rules(base))]} if own else {"variant": base}
    scenario = Scenario.model_validate(
        document | rules | {"rulings": chosen, "defender": document["defender"] | {"hp": 1}}
    )
    assert mean_damage(*duel(scenario)) == pytest.approx(calculate(scenario).round.mean, abs=1e-9)


@pytest.mark.parametrize("base", PUBLISHED)
@settings(max_examples=15)
@given(scenarios, rulings)
def test_an_empty_house_rule_is_its_base(base, document, chosen):
    document |= {"rulings": chosen, "house_rules": [{"id": "mine", "base": base}]}
    mine, published = (calculate(document | {"variant": variant}) for variant in ("mine", base))
    assert mine.model_dump(exclude={"variant"}) == published.model_dump(exclude={"variant"})


@pytest.mark.parametrize("points", [61, 70, 130, 136, 137, 5000])
@pytest.mark.parametrize("refills", [False, True])
def test_a_large_pool_has_the_same_mean_whether_or_not_it_may_run_out(points, refills):
    rule = {"id": "mine", "critical": "never", "steps": [{"do": "pool", "amount": points, "refills": refills}]}
    attack = {"bonus": 3, "damage": "1d4+30", "count": 2, "extra": [{"damage": "1d2", "type": "fire"}]}
    scenario = Scenario(variant="mine", house_rules=[rule], attacker={"attacks": [attack]})
    *_, last = every_log(scenario, 3)
    assert 3 * mean_damage(*duel(scenario), rounds=3) == pytest.approx(sum(n * p for n, p in last.items()), abs=1e-9)


@pytest.mark.parametrize("variant", PUBLISHED)
@settings(max_examples=40)
@given(scenarios, rulings)
def test_in_5e_no_rule_changes_an_attack_with_no_roll_against_a_defender_without_armor(variant, document, chosen):
    attack = {name: value for name, value in document["attacker"]["attacks"][0].items() if name != "bonus"}
    # Barriers are armor to Percent, as is a second casting; a stun would tell on a second attack.
    attack |= {"count": 1, "quickened": False, "penetrating": False}
    protections = ("armor", "shield", "natural_armor", "force_armor", "percent")
    defender = {name: value for name, value in document["defender"].items() if name not in protections}
    bare = {"baseline": "fifth", "attacker": document["attacker"] | {"attacks": [attack]}, "defender": defender}
    usual, ruled = (calculate(bare | {"variant": one, "rulings": chosen}).round for one in ("fifth", variant))
    assert ruled.distribution == pytest.approx(usual.distribution, abs=1e-12)
