"""Menus, cards and logs say dice as a game master does."""

import re

import pytest

from armorlab.catalog.builds import builds
from armorlab.dice import spoken
from armorlab.document import Combatant, Scenario
from armorlab.fights import Declaration, Session
from armorlab.ui.fight.choices import menus
from armorlab.ui.form.creature_words import attacks_line
from armorlab.ui.log.words import question_words
from tests.fights.scenes import encounter, enter, house, lines, started, step, sure


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d8+7", "2d8+7"),
        ("1d8+2d6[hex]", "1d8+2d6[hex]"),
        ("2d6ro<3+4", "2d6+4 (rerolling 1s and 2s)"),
        ("2d6ro<3+1d8ro<3", "2d6+1d8 (rerolling 1s and 2s)"),
        ("2d6ro<3-1d4[hex]", "2d6-1d4[hex] (rerolling 1s and 2s on the 2d6)"),
        ("1d12rr<4", "1d12 (rerolling 1s to 3s as often as needed)"),
        ("1d6ro6", "1d6 (rerolling 6s)"),
        ("1d6!", "1d6 (exploding on 6s)"),
        ("2d6min3", "2d6 (counting each die as at least 3)"),
        ("4d6kh3", "4d6 (keeping the highest 3)"),
        ("2d8kl1", "2d8 (keeping the lowest)"),
        ("2d6*2+6", "2d6×2+6"),
        ("floor((2d6+3)/2)+1", "(2d6+3)÷2+1 (rounding down)"),
        ("max(2d6ro<3,2d6ro<3)+3", "(the higher of 2d6 and 2d6)+3 (rerolling 1s and 2s)"),
        ("{1d4,1d6,1d8}kl2", "(the lowest 2 of 1d4, 1d6 and 1d8)"),
        ("abs(1d4-1d6)", "(1d4-1d6, ignoring a minus)"),
    ],
)
def test_dice_in_words(text, words):
    assert str(spoken(text)) == words


def test_no_build_shows_notation():
    creatures = (Combatant.model_validate(build.at(12)) for build in builds("fifth").values())
    shown = " ".join(map(attacks_line, creatures))
    assert "slashing, rerolling 1s and 2s" in shown
    assert not re.search("d[0-9]+[a-z!]", shown)


def test_the_menu_the_question_and_the_log_use_words():
    session = started(encounter([sure("Ann", "2d6ro<3+4")], [sure("Orc", hp=50)]))
    assert "blow, 2d6+4 (rerolling 1s and 2s)" in str(menus(session.fight, Declaration(who=0, targets=[1])))
    assert question_words(enter(session, step(asks="dice")).question) == "Ann's damage, 2d6+4, rerolling 1s and 2s"
    [*_, line] = lines(enter(session, (1, 5, 4)))
    assert "Damage, rerolling 1s and 2s: 2d6+4 (1, 5, 4, which count 9) = 13." in line


def test_a_house_rules_dice_are_in_words_too():
    duel = house({"do": "subtract", "amount": "2d6kh1"}) | {"attacker": sure("Ann", 9)}
    scenario = Scenario.model_validate(duel)
    assert scenario.rules.lines(scenario.defender)[-1].text == "2d6 (keeping the highest)"
    assert "soak die, keeping the highest: 2d6 (2, 5" in lines(enter(Session(duel), step(asks="dice"), (2, 5)))[0]
