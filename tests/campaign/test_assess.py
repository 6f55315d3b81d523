import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from armorlab import Campaign, Scenario, assess, calculate
from armorlab.cli import main
from armorlab.models.problems import explain
from armorlab.odds.means import mean_damage
from armorlab.odds.walk import AttackRound
from tests.strategies import rulings, scenarios

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases" / "campaign.jsonl").read_text().splitlines()]
KNIGHT = {"name": "Knight", "hp": 40, "armor": "full plate", "attacks": [{"bonus": 8, "damage": "1d8+4"}]}
OGRE = {"name": "Ogre", "hp": 30, "natural_armor": 5, "attacks": [{"bonus": 7, "damage": "2d8+7"}]}


def campaign(party=(KNIGHT,), foes=(OGRE,), **more):
    return {"stages": [{"level": 3, "party": list(party), "foes": list(foes)}]} | more


def assert_holds(got, expected):
    if isinstance(expected, dict | list):
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            assert_holds(got[key], expected[key])
    else:
        assert got == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_cases_computed_by_brute_force(case):
    assert_holds(assess(case["campaign"]).model_dump(mode="json"), case["expect"])


def test_a_pace_is_the_calculators_mean_with_the_feats_that_it_names():
    knight = KNIGHT | {"base_attack": 8, "unused_feats": ["power-attack"]}
    foes = [OGRE, OGRE | {"natural_armor": 16}]
    for variant, result in assess(campaign([knight], foes)).stages[0].variants.items():
        for foe, pair in zip(foes, result.members[0].against, strict=True):
            duel = {"variant": variant, "attacker": knight | {"feats": pair.feats}, "defender": foe}
            assert pair.deals == pytest.approx(calculate(duel).round.mean, abs=1e-9)
        if variant == "standard":
            assert [pair.feats for pair in result.members[0].against] == [["power-attack"], []]


def test_the_rules_default_to_the_published_five_and_every_house_rule():
    result = assess(campaign(baseline="fifth", house_rules=[{"id": "mine", "base": "fifth"}]))
    assert list(result.drift) == ["fifth", "armor-as-dr", "typed-dr", "percent", "psr", "opposed", "mine"]
    assert result.drift["fifth"] == result.drift["mine"] == 0
    assert "accuracy" in result.stages[0].variants["opposed"].assumed


@pytest.mark.parametrize("side", ["party", "foes"])
def test_a_creature_that_cannot_be_computed_is_named_and_the_rest_stands(side):
    rules = {"house_rules": [{"id": "mine", "steps": [{"do": "pool", "amount": "2 * hp"}]}], "variants": ["mine"]}
    sides = {"party": [KNIGHT], "foes": [OGRE]}
    whole = assess(campaign(**sides, **rules))
    sides[side] = [{"name": "Titan", "hp": 100_000}, *sides[side]]
    result = assess(campaign(**sides, **rules))
    mine = result.stages[0].variants["mine"]
    assert [(out.name, out.side, out.place) for out in mine.left_out] == [("Titan", side, 0)]
    assert (mine.toll, result.drift["mine"]) == (whole.stages[0].variants["mine"].toll, whole.drift["mine"])


def test_an_attacker_that_cannot_be_computed_is_the_one_left_out():
    rule = {"id": "mine", "steps": [{"do": "add", "amount": "20 * attacker_level"}]}
    party = [KNIGHT | {"name": "Titan", "level": 1000}, KNIGHT]
    mine = assess(campaign(party, [OGRE, OGRE], house_rules=[rule])).stages[0].variants["mine"]
    assert ([out.name for out in mine.left_out], len(mine.members), len(mine.foes)) == (["Titan"], 1, 2)


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({}, "stages: this is needed"),
        ({"stages": []}, "from 1 to 100 stages"),
        (campaign(party=[]), "stages[0].party: a stage needs at least one"),
        (campaign(party=[{}] * 21), "at most 20 creatures"),
        ({"stages": campaign([{}] * 20, [{"hp": "never read"}] * 2000)["stages"] * 3}, "at most 100,000 pairs"),
        (campaign([{}] * 20, [{}] * 1000, house_rules=[{"id": f"r{n}"} for n in range(40)]), "the limit is 1,500,000"),
        ({"stages": [{"level": "5th", "party": [{"build": "fighter"}], "foes": [OGRE]}]}, "stages[0].level: "),
        (campaign(variants=["soak"]), 'variants: "soak" is not known'),
    ],
)
def test_a_mistake_or_a_limit_is_named(document, message):
    with pytest.raises(ValueError) as raised:  # noqa: PT011
        Campaign.model_validate(document)
    assert message in explain(raised.value)


def test_the_commands_give_the_calls_numbers(tmp_path, capsys):
    rule = {"id": "mine", "knobs": {"k": {"value": 0, "min": 0, "max": 3}}, "defense": "ac - 2 + k"}
    document = campaign([KNIGHT | {"name": "=1+1"}], house_rules=[rule])
    (path := tmp_path / "campaign.json").write_text(json.dumps(document))

    def run(*arguments):
        assert main([arguments[0], str(path), *arguments[1:]]) == 0
        return capsys.readouterr().out

    result = assess(document)
    assert json.loads(run("assess", "--json")) == result.model_dump(mode="json")
    member = next(row for row in csv.DictReader(io.StringIO(run("assess", "--csv"))) if row["side"] == "party")
    assert (member["name"], float(member["deals"])) == ("'=1+1", result.stages[0].variants["standard"].members[0].deals)
    assert f"mine: drift {result.drift['mine']:.2f}" in run("assess")
    assert json.loads(run("tune", "--rule", "mine", "--json"))["knobs"] == {"k": 2}
    assert "k = 2 (was 0)" in run("tune", "--rule", "mine")
    assert main(["tune", str(path), "--rule", "psr"]) == 2
    assert "not one of its house rules; use mine" in capsys.readouterr().err


def test_the_command_says_that_it_cannot_tell_converted_damage_apart(tmp_path, capsys):
    rule = {"id": "mine", "steps": [{"do": "convert", "amount": "armor"}]}
    (path := tmp_path / "campaign.json").write_text(json.dumps(campaign(house_rules=[rule])))
    assert main(["assess", str(path)]) == 0
    assert capsys.readouterr().out.count("cannot tell them apart") == 1


def test_short_forms_may_stand_in_tuples():
    party = ({"build": "fighter"},)
    assert assess({"stages": ({"level": 3, "party": party, "foes": (OGRE,)},)}) == assess(campaign(party))


@settings(max_examples=40)
@given(scenarios, rulings)
def test_each_rules_pace_is_that_of_a_defender_which_shares_nothing_with_the_other_rules(document, chosen):
    attacker, defender = document["attacker"] | {"feats": []}, document["defender"]
    book = {"baseline": document["baseline"], "rulings": chosen}
    found = assess(book | {"stages": [{"party": [attacker], "foes": [defender]}]}).stages[0].variants
    for rule, result in found.items():
        duel = Scenario.model_validate(book | {"variant": rule, "attacker": attacker, "defender": defender})
        alone = mean_damage(duel.rules.defending(duel.defender), AttackRound.of(duel.rules.game, duel.attacker), 3)
        assert result.members[0].deals == pytest.approx(alone, abs=1e-9)


def test_the_command_gives_no_drift_where_nothing_could_be_computed(tmp_path, capsys):
    rule = {"id": "mine", "steps": [{"do": "pool", "amount": "2 * hp"}]}
    file = tmp_path / "campaign.json"
    file.write_text(json.dumps(campaign(foes=[OGRE | {"hp": 100_000}], house_rules=[rule], variants=["mine"])))
    main(["assess", str(file)])
    [block] = [block for block in capsys.readouterr().out.split("\n\n") if "Nothing could be computed" in block]
    assert "Left out at level 3: Ogre" in block
    assert "drift" not in block
