"""A step that can do nothing for a creature has no line in its log, on its card or among its figures."""

import re

import pytest

from armorlab import calculate
from armorlab.catalog.templates import templates
from armorlab.convert.card import card_of_creature
from armorlab.convert.lines import lines_of
from armorlab.document import Scenario
from armorlab.fights import play
from armorlab.ui.log.export import EXPORTS
from tests.fights.scenes import KNIGHT, SWORD, house, lines, sure

FLAMING = {"attacks": [SWORD | {"extra": [{"damage": "1d6", "type": "fire"}]}]}


def duel(rule, attacker=FLAMING, defender=None):
    return rule | {"attacker": attacker, "defender": defender or {"hp": 200}}


def unarmored(key):
    return duel({"variant": key, "house_rules": [templates()[key]]})


def log(scenario):
    return " ".join(lines(play(scenario, one_sided=True)))


def card(scenario):
    read = Scenario.model_validate(scenario)
    return lines_of(card_of_creature(read.defender), read.rules)


def tiles(scenario):
    return calculate(scenario).attacks[0].figures


@pytest.mark.parametrize("key", templates())
def test_no_armor_has_no_figure_of_nothing(key):
    for figure in (*card(unarmored(key)), *tiles(unarmored(key))):
        assert re.search("Defense|AC|At least|Least damage", figure.label), figure


@pytest.mark.parametrize("key", templates())
def test_no_armor_has_no_line_of_nothing_in_the_log(key):
    assert not re.search(r"does not apply|[a-zA-Z] 0%?[.:]", log(unarmored(key)))


@pytest.mark.parametrize("do", ["subtract", "add", "percent", "threshold", "convert", "pool"])
def test_no_kind_of_step_tells_of_a_0(do):
    scenario = duel(house({"do": do, "amount": "armor", "label": "Plating"}))
    line_up = "".join(EXPORTS["text"].write(play(scenario, one_sided=True))).partition("Defender: 200 hp")[2]
    assert line_up
    assert "Plating" not in f"{log(scenario)} {card(scenario)} {tiles(scenario)} {line_up.splitlines()[0]}"
    worn = scenario | {"defender": KNIGHT}
    assert all("Plating" in str(shown(worn)) for shown in (log, card, tiles))


def test_what_an_attack_gets_past_is_still_told():
    attacker = sure("Ann", 20, ranged=True)
    bypassed = duel(house({"do": "subtract", "amount": "armor", "when": "not ranged"}), attacker, KNIGHT)
    assert "DR does not apply." in log(bypassed)
    assert (tiles(bypassed)[-1].text, tiles(bypassed)[-1].standing) == ("9", "bypassed")
    cancelled = duel(house({"do": "subtract", "amount": "armor - 9 * ranged"}), attacker, KNIGHT)
    assert (tiles(cancelled)[-1].label, tiles(cancelled)[-1].text) == ("DR", "0")


def test_damage_that_is_set_to_0_is_told():
    scenario = duel(house({"do": "set", "amount": 0}), sure("Ann", 5))
    assert "Damage becomes 0: 5 → 0." in log(scenario)
    assert card(scenario)[-1].text == "0"
