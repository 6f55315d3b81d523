"""A ready-made creature wastes no action, wherever it fights. One that is written out fights as written."""

import pytest

from armorlab import forecast, simulate
from armorlab.document import Combatant, Scenario, compact
from armorlab.fights import Declaration, Order, Session, play
from armorlab.fights.declarations import open_options
from armorlab.fights.party import ready_party
from tests.fights.scenes import OGRE, SWORD, encounter, enter, lines, reopened, started, sure

FIRE = {"damage": "10", "types": ["fire"]}
MAGE = sure("Mage", 5, hp=100) | {"actions": [{"name": "Fireball", "attacks": [FIRE | {"area": True}]}]}
ADEPT = MAGE | {"adapts": True}
HOUND = sure("Hound", hp=20) | {"immune": ["fire"]}
ORC = sure("Orc", hp=10)


def casts(scenario, spell="Fireball"):
    return sum(f"uses {spell}" in line for line in lines(play(scenario)))


def against(members, foe, game):
    sides = [{"members": members}, {"members": [{"creature": foe, "count": 3}]}]
    return {"baseline": game, "variant": game, "encounter": {"sides": sides}}


@pytest.mark.parametrize("game", ["standard", "fifth"])
def test_a_ready_made_wizard_casts_no_fireball_at_the_fireproof(game):
    wizard = {"build": "wizard", "level": 6, "hp": 300}
    for members in ([wizard], [{"combatant": compact(one) | {"hp": 300}} for one in ready_party(game)]):
        assert casts(against(members, "ogre", game))
        assert not casts(against(members, "hell hound", game))
    assert casts(against([wizard | {"adapts": False}], "hell hound", game))


def test_who_wins_and_a_day_follow_the_creature_unless_the_day_says():
    for mage, wins in ((MAGE, 0), (ADEPT, 1)):
        assert simulate(encounter([mage], [HOUND]), 3).sides[0].wins.value == wins
        assert simulate({"attacker": mage, "defender": HOUND}, 3).sides[0].wins.value == wins
        for said, is_won in (({}, wins), ({"adapts": True}, 1), ({"adapts": False}, 0)):
            day = {"variants": [], "party": [mage | {"hp": 50}], "encounters": [{"foes": [HOUND]}]} | said
            assert forecast(day, 3).variants["standard"].defeat.value == 1 - is_won


def test_the_fireballs_stop_when_only_the_fireproof_are_left():
    assert casts(encounter([ADEPT], [HOUND, ORC])) == 1


def test_a_ray_is_kept_for_a_target_that_it_can_hurt():
    rayer = ADEPT | {"actions": [{"name": "Ray", "attacks": [FIRE]}]}
    assert casts(encounter([rayer], [HOUND, ORC | {"hp": 30}]), "Ray") == 3


def test_a_newcomer_counts():
    session = started(encounter([ADEPT], [HOUND]))
    session.fight.join(1, Scenario.model_validate(encounter([ORC], [ORC])).encounter.sides[0].members[0])
    assert "Mage uses Fireball." in lines(enter(session, Order(do="round")))


def test_the_game_master_may_still_choose_it():
    session = started(encounter([ADEPT], [HOUND]))
    assert list(open_options(session.fight, 0)) == [0, 1]
    enter(session, Order(do="step", actions=[Declaration(who=0, option=1)]))
    assert "Mage uses Fireball." in lines(session)


@pytest.mark.parametrize("mage", [MAGE, ADEPT])
def test_a_stored_fight_replays_as_it_was_played(mage):
    session = play(encounter([mage], [HOUND]))
    assert lines(reopened(session.saved())) == lines(session)


def test_the_log_under_odds_keeps_to_the_feats_of_the_odds():
    brute = OGRE | {"unused_feats": ["power-attack"], "attacks": [SWORD | {"bonus": 30}], "adapts": True}
    for one_sided in (True, False):
        fighter = Session({"attacker": brute, "defender": sure("Wall", hp=99)}, one_sided).fight.fighters[0]
        assert fighter.creature.feats == ([] if one_sided else ["power-attack"])


def test_a_stance_cannot_change_it():
    with pytest.raises(ValueError, match="a stance cannot change this"):
        Combatant.model_validate({"actions": [{"stance": {"adapts": True}}]})


@pytest.mark.parametrize("targeting", ["focus", "spread"])
def test_an_enemy_whom_its_attacks_cannot_hurt_is_passed_over(targeting):
    burner, imp = {"name": "Burner", "hp": 500, "attacks": [FIRE]}, HOUND | {"hp": 5}
    for adapts in (True, False):
        scenario = encounter([burner | {"adapts": adapts}], [imp | {"exposure": 9}, ORC | {"hp": 30}])
        scenario["encounter"]["sides"][0]["targeting"] = targeting
        first = [line for line in lines(play(scenario)) if line.startswith("Burner")][:3]
        assert all("Orc" in line for line in first) == adapts
