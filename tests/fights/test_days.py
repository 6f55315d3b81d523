"""The rules of a day, its limits, and whole days of the catalog's creatures as a game master would read them."""

import gc
import json
import tracemalloc

import pytest

from armorlab import forecast, simulate
from armorlab.campaign.models import Campaign
from armorlab.cli import main
from armorlab.document import Scenario
from armorlab.fights import sampling
from armorlab.fights.day import Day
from armorlab.fights.day_log import log_day
from armorlab.fights.forecasting import Forecaster
from armorlab.support.generators import finish
from armorlab.ui.log.words import worded
from tests.fights.scenes import OGRE, SWORD, sure

HEROES = [{"build": build} for build in ("paladin", "barbarian", "cleric", "wizard")]
CLASSIC = [{"build": build} for build in ("fighter", "rogue", "cleric", "wizard")]
both_games = pytest.mark.parametrize("game", ["standard", "fifth"])


def day(party, *fights, game="standard", then=None, **fields):
    encounters = [{"foes": foes, "then": then} for foes in fights]
    return {"baseline": game, "variants": [], "party": party, "encounters": encounters} | fields


def played(one, days=3):
    return forecast(one, days).variants[one["baseline"]]


def log_text(one, *numbers):
    logs = [finish(log_day(one, one["baseline"], number)) for number in numbers]
    entries = (entry for log in logs for fight in log.fights for entry in (*fight.entries, *fight.afterwards))
    return "\n".join(str(worded(entry)) for entry in entries)


def first(creature):
    return creature | {"initiative": 40}


SLAYER = sure("Slayer", 50, hp=40)
BITER = first(sure("Biter", 15))


@pytest.mark.parametrize(
    ("game", "then", "left"),
    [
        ("fifth", None, 10),
        ("fifth", "long", 25),
        ("standard", None, 25),
        ("standard", "nothing", 10),
        ("standard", "short", 10),
    ],
)
def test_wounds_carry_over_unless_the_rest_heals_them(game, then, left):
    assert played(day([SLAYER], [BITER], [BITER], game=game, then=then)).hp_left.value == left / 40


def test_a_short_rest_spends_hit_dice_until_there_are_none():
    result = played(day([SLAYER | {"level": 1, "hit_die": 10}], [BITER], [BITER], game="fifth", then="short"), 400)
    assert 40 * result.hp_left.value == pytest.approx(10 + 5.5, abs=0.5)


@pytest.mark.parametrize(
    ("resets", "then", "rounds"), [("long", "short", 10), ("short", "short", 1), ("fight", None, 1)]
)
def test_a_use_comes_back_only_with_its_rest(resets, then, rounds):
    blast = {"name": "Blast", "spends": "blast", "attacks": [{"damage": "10"}]}
    mage = sure("Mage") | {"uses": {"blast": {"count": 1, "resets": resets}}, "actions": [blast]}
    result = played(day([mage], [{"hp": 10}], [{"hp": 10}], game="fifth", then=then))
    assert [fight.rounds.value for fight in result.encounters] == [1, rounds]


def test_death_saves_kill_as_often_as_they_should():
    # It drops at once, and its ally needs longer than five saves take. A 20 brings it back, to an unarmed foe.
    blast = {"name": "Blast", "spends": "blast", "attacks": [{"damage": "10"}]}
    foe = first({"hp": 7, "uses": {"blast": 1}, "actions": [blast]})
    result = played(day([{"hp": 10}, sure("Ally", hp=50)], [foe], game="fifth", targeting="focus"), 3000)
    assert result.drop.value == 1
    assert result.members[0].death.value == pytest.approx(0.404875, abs=0.03)


@both_games
def test_a_fight_that_nobody_can_win_ends_the_day(game):
    result = played(day([sure("A") | {"immune": ["slashing"]}], [{"immune": ["slashing"]}], [OGRE], game=game))
    assert (result.undecided.value, result.encounters[0].rounds.value, result.encounters[1].rounds) == (1, 100, None)


# The catalog's creatures


@both_games
def test_a_dragon_breathes_a_troll_regenerates_and_a_cleric_heals(game):
    text = log_text(day(CLASSIC, [{"creature": "young red dragon"}], game=game, level=7), 1, 2, 3)
    assert "reath" in text
    assert "Cleric 7 uses" in text
    assert "Troll regenerates" in log_text(day(CLASSIC[:2], [{"creature": "troll"}], game=game, level=5), 1)


@both_games
def test_a_paladin_smites_a_giant_and_no_goblin(game):
    goblins, giant = [{"creature": "goblin", "count": 4}], [{"creature": "hill giant"}]
    assert " left: " not in log_text(day(HEROES[:1], goblins, game=game, level=8), 1, 2).replace("hands left", "")
    assert "Spend one of its" in log_text(day(HEROES[:1], giant, game=game, level=8), 1)


@both_games
def test_a_level_5_party_mostly_loses_to_a_cr_10_dragon(game):
    result = forecast(
        day(CLASSIC, [{"creature": "young red dragon"}], game=game, level=5, variants=["armor-as-dr"]), 200
    )
    assert result.variants[game].defeat.low > 0.8
    assert result.variants["armor-as-dr"].defeat.low > 0.5


def test_the_catalogs_creatures_adapt_and_written_ones_fight_as_written():
    brute = OGRE | {"unused_feats": ["power-attack"], "attacks": [SWORD | {"bonus": 30}]}
    assert Day.model_validate(day([brute], [{"creature": "ogre"}])).adapts
    assert "Power Attack" not in log_text(day([brute], [{"hp": 50}]), 1)
    assert "Power Attack" in log_text(day([brute], [{"hp": 50}], adapts=True), 1)
    assert "Power Attack" not in log_text(day([brute], [{"hp": 2}], adapts=True), 1)


@both_games
def test_no_fireball_is_wasted_on_the_fireproof(game):
    for foe, is_cast in (("hell hound", False), ("ogre", True)):
        one = day(HEROES, [{"creature": foe, "count": 3}], game=game, level=6)
        assert ("uses Fireball" in log_text(one, 1, 2)) == is_cast


@pytest.mark.parametrize(
    ("dr", "adapts", "recharge", "breathes"),
    [(0, True, 5, False), (8, True, 5, True), (8, False, 5, False), (8, True, None, False)],
)
def test_a_breath_that_recharges_is_used_on_a_lone_foe_if_it_beats_the_claws(dr, adapts, recharge, breathes):
    fire = {"damage": "12", "types": ["fire"], "area": True}
    drake = first(sure("Drake", 10, count=2)) | {
        "uses": {"breath": {"count": 1, "recharge": recharge}},
        "actions": [{"name": "Breath", "spends": "breath", "when": "enemies >= 2", "attacks": [fire]}],
    }
    one = day([SLAYER | {"dr": [f"{dr}/-"] * bool(dr)}], [drake], adapts=adapts)
    assert ("uses Breath" in log_text(one, 1)) == breathes


@pytest.mark.parametrize(
    ("entry", "message", "mended"),
    [
        ({"build": "monk"}, 'this build has no level; write "level": 5', {"level": 5}),
        ({"bestiary": "undead"}, 'picked by level, and none is given; write "cr": 5', {"cr": 12}),
    ],
)
def test_no_day_or_fight_is_played_at_a_level_that_it_does_not_give(entry, message, mended):
    def in_a_day(entry, **level):
        return Day.model_validate(day([OGRE], [entry], **level)).encounters[0].foes

    def in_a_stage(entry, **level):
        return Campaign.model_validate({"stages": [{"party": [OGRE], "foes": [entry]} | level]}).stages[0].foes

    def in_a_fight(entry):
        return Scenario.model_validate({"encounter": {"sides": [{"members": [entry]}]}}).encounter.sides[0].members

    for read in (in_a_day, in_a_fight):
        with pytest.raises(ValueError, match=message):
            read(entry)
        assert read(entry | mended)
        assert read({"creature": "orc"})
    for read in (in_a_day, in_a_stage):
        assert all(foe.level > 1 for foe in read(entry, level=9))
    # A stage has always been of level 1 unless it says otherwise, and its results say so.
    assert in_a_stage(entry) == in_a_stage(entry, level=1)


def test_what_is_not_played_is_named():
    assert "Rend" in forecast(day(HEROES, [{"creature": "troll"}], level=1), 1).unplayed["Troll"]
    sides = [{"members": [{"build": "cleric", "level": 5}]}, {"members": [{"creature": "troll", "count": 2}]}]
    assert list(simulate({"encounter": {"sides": sides}}, 1).unplayed) == ["Cleric 5", "Troll"]


# Input and limits


@pytest.mark.parametrize(
    ("one", "message"),
    [
        (day([OGRE] * 21, [OGRE]), "at most 20 creatures"),
        (day([OGRE], [{"creature": "goblin", "count": 30}] * 9999), "at most 50 creatures"),
        (day([OGRE], *[[OGRE]] * 21), "from 1 to 20 fights"),
        (day([OGRE], [{"creature": "gobiln"}]), r'encounters\.0\.foes\.0[\s\S]*did you mean "goblin"'),
        (day([OGRE], [{"creature": "goblin", "number": 8}]), "there may be name, count and hp"),
        (
            day([OGRE | {"uses": {"slots": 1}, "actions": [{"heal": "1", "spends": "slost"}]}], [OGRE]),
            r"party\.0\.actions\.0\.spends[\s\S]*slots",
        ),
        (
            day([OGRE], [OGRE], [OGRE | {"actions": [{"heal": "1", "when": "helth < 1"}]}]),
            r"encounters\.1\.foes\.0\.actions\.0\.when[\s\S]*health",
        ),
    ],
    ids=["party", "foes", "fights", "a creature", "a field", "a use", "a when"],
)
def test_bad_input_is_refused_with_its_place(one, message):
    with pytest.raises(ValueError, match=message):
        forecast(one)


@pytest.mark.parametrize("days", [0, 100_001, 2.5, "many"])
def test_a_bad_number_of_days_is_refused(days):
    with pytest.raises(ValueError, match="days"):
        forecast(day([OGRE], [OGRE]), days)


def test_too_much_work_is_refused_within_the_first_days():
    forecaster = Forecaster(day([OGRE | {"hp": 900, "count": 20}], [OGRE | {"hp": 900, "count": 20}]), 100_000)
    with pytest.raises(ValueError, match=r"ask for [\d,]+ or fewer"):
        finish(forecaster.run())
    assert forecaster.done < 10


def test_memory_does_not_grow_with_the_days(monkeypatch):
    monkeypatch.setattr(sampling, "LEARNING", 50)
    forecaster, held = Forecaster(day([OGRE, OGRE], [OGRE], [OGRE]), 600), []
    finish(forecaster.run(100))
    tracemalloc.start()
    for days in (200, 600):
        finish(forecaster.run(days))
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[1] - held[0] < 4000


def test_a_run_in_stages_gives_the_same_as_one_run():
    one = day([OGRE, OGRE], [OGRE], [OGRE], variants=["psr"])
    forecaster = Forecaster(one, 60, seed=4)
    for until in (7, None):
        finish(forecaster.run(until))
    assert forecaster.result() == forecast(one, 60, seed=4) != forecast(one, 60, seed=5)


def test_the_command_prints_a_sentence_json_and_csv(tmp_path, capsys):
    (file := tmp_path / "day.json").write_text(json.dumps(day([SLAYER], [BITER])))
    printed = []
    for form in ([], ["--json"], ["--csv"]):
        main(["forecast", str(file), "--days", "5", *form])
        printed.append(capsys.readouterr().out)
    assert printed[0].startswith("Someone dies on 0.0% of days")
    assert json.loads(printed[1])["variants"]["standard"]["hp_left"]["value"] == 25 / 40
    assert ",day,hp_left,0.625," in printed[2]


@pytest.mark.parametrize(("then", "share"), [("nothing", 25 / 40), ("heal", 1)])
def test_a_fight_starts_with_what_the_rest_before_it_left(then, share):
    one, two = played(day([SLAYER], [BITER], [BITER], then=then)).encounters
    assert [one.hp_at_start.value, one.hp_left.value, two.hp_at_start.value] == [1, 25 / 40, share]
