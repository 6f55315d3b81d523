"""Every line of a log can be checked with a pencil, from its own words alone."""

import re
from itertools import combinations

import pytest

from armorlab.catalog.templates import templates
from armorlab.fights import Order, Session, play
from armorlab.fights.entries import Attacked
from armorlab.ui.log.words import worded
from tests.fights.scenes import KNIGHT, VARIANTS, encounter, enter, house, lines, started, step, sure

EXTRAS = [{"damage": "1d6", "type": "fire"}, {"damage": "2d6", "type": "precision"}]
AXE = {"name": "axe", "bonus": 11, "damage": "2d8+7", "threat": 15, "multiplier": 3}
DART = {"name": "dart", "bonus": 12, "damage": "1d4-1", "types": ["piercing"], "ranged": True}
SAP = {"name": "sap", "bonus": 12, "damage": "3d6ro<3+4", "types": ["bludgeoning"], "nonlethal": True}
BLAST = {"name": "blast", "damage": "4d6", "types": ["fire"], "dc": 14, "save": "half", "area": True}
SIDES = (
    [KNIGHT | {"hp": 90, "shield": "heavy steel", "resist": {"fire": 3}, "attacks": [AXE | {"extra": EXTRAS}, SAP]}],
    [
        {
            "name": "Brute",
            "hp": 70,
            "reactions": [{"name": "Dodge", "percent": 50}],
            "armor": "breastplate",
            "dr": ["3/-"],
            "attacks": [AXE, DART],
        },
        {"name": "Witch", "hp": 25, "armor": "leather", "vulnerable": ["fire"], "attacks": [BLAST, DART]},
        {"name": "Hermit", "hp": 20, "attacks": [DART]},
    ],
)
RULES = {variant: {"variant": variant} for variant in VARIANTS} | {"fifth": {"variant": "fifth", "baseline": "fifth"}}
RULES |= {f"{variant} in 5e": {"variant": variant, "baseline": "fifth"} for variant in VARIANTS[1:]}
RULES |= {key: {"variant": key, "house_rules": [rule]} for key, rule in templates().items()}
NUMBER = r"-?\d+"


def numbers(text):
    return [int(found) for found in re.findall(NUMBER, text)]


def terms_of(text):
    return sum(int(found) for found in re.findall(r"[+-]\d+(?=,|$)", text))


def check_arithmetic(sentence):
    if found := re.search(rf"([+-]\d+)? \(([\d, ]+?)(?:, which count (\d+))?\) = ({NUMBER})", sentence):
        assert sum(numbers(found[3] or found[2])) + int(found[1] or 0) == int(found[4])
    if found := re.search(rf": (\d+) ([+-]) (\d+)(?: \((.*?)\))? = ({NUMBER})", sentence):
        bonus = int(found[2] + found[3])
        assert int(found[1]) + bonus == int(found[5])
        assert not found[4] or terms_of(found[4]) == bonus
    if found := re.search(r"DC (\d+) \((.*?)\)", sentence):
        assert terms_of(found[2]) == int(found[1])
    if found := re.search(r"(?:DR|block) (\d+)[^:]*: (\d+) → (\d+)", sentence):
        assert max(0, int(found[2]) - int(found[1])) == int(found[3])
    if found := re.search(r"Critical ×(\d)(?: adds (\d) × (\d+).*)?: (\d+) → (\d+)", sentence):
        times, again, once, before, after = (int(one or 0) for one in found.groups())
        assert after == (before + again * once if again else before * times)


def check_damage(words):
    """Follow the rolled totals through each step to the damage that the badge names."""
    totals, unreduced = [], 0
    for sentence in (one.replace("−", "-") for one in words.details if " left: " not in one):
        if re.match(r"(\w+ )*[dD]amage( \(as rolled\))?[:,]", sentence):
            totals.append(numbers(sentence)[-1])
            unreduced += max(totals[-1], 0)
        elif found := re.search(rf": ({NUMBER}) → (\d+)\.$", sentence):
            runs = (slice(*ends) for ends in reversed(list(combinations(range(len(totals) + 1), 2))))
            totals[next(run for run in runs if sum(totals[run]) == int(found[1]))] = [int(found[2])]
        elif found := re.search(r"comes to (\d+) \+ (\d) × (\d+) = (\d+)", sentence):
            assert int(found[1]) + int(found[2]) * int(found[3]) == int(found[4])
            unreduced += int(found[4]) - int(found[1])
        elif sentence.startswith("In all"):
            assert sum(numbers(sentence)[:-1]) == numbers(sentence)[-1] == sum(totals)
        elif found := re.search(r"damage before DR \+(\d+)", sentence):
            assert int(found[1]) in (unreduced, sum(totals))
        assert not re.match(r"At least \d+( does not apply)?\.", sentence)
    damage = sum(numbers(words.badge))
    assert sum(totals) == damage
    return damage


def check_health(result, damage):
    changes = dict.fromkeys(("hp", "nonlethal"), (0, 0))
    if found := re.search(rf"({NUMBER}) → ({NUMBER}) hp", result):
        changes["hp"] = numbers(found[0])
    if found := re.search(r"nonlethal (\d+) → (\d+)", result):
        changes["nonlethal"] = numbers(found[0])
    spare = re.search(r"\((\d+) more than it had\)", result)
    lost = changes["hp"][0] - changes["hp"][1] + changes["nonlethal"][1] - changes["nonlethal"][0]
    assert lost + (int(spare[1]) if spare else 0) == damage


@pytest.mark.parametrize("rule", RULES)
def test_every_attack_adds_up(rule):
    checked = 0
    for seed in range(6):
        for entry in play(encounter(*SIDES) | RULES[rule] | {"seed": seed}).fight.log:
            if isinstance(entry.event, Attacked):
                words, checked = worded(entry), checked + 1
                try:
                    for sentence in words.details:
                        check_arithmetic(sentence.replace("−", "-"))
                    damage = check_damage(words)
                    check_health(words.result.replace("−", "-"), damage)
                except (AssertionError, StopIteration) as error:
                    raise AssertionError(str(words)) from error
    assert checked > 30


@pytest.mark.parametrize("variant", VARIANTS)
def test_whoever_stands_through_a_round_has_a_line_in_it(variant):
    for seed in range(6):
        session = enter(Session(encounter(*SIDES, variant) | {"seed": seed}), Order(do="start"))
        while not session.fight.state.ending:
            fight, played = session.fight, session.fight.state.round
            enter(session, Order(do="round"))
            told = [str(worded(entry)) for entry in fight.log if entry.round == played]
            for fighter, track in zip(fight.fighters, fight.state.tracks, strict=True):
                if track.in_fight and not fight.state.ending:
                    assert any(re.match(rf"{fighter.name}('s .* at |.* loses its turn)", line) for line in told), told


def test_healing_says_what_passes_the_maximum():
    session = started(encounter([sure("Cleric", hp=41)], [sure("Orc")]))
    enter(session, Order(do="damage", amount=4), Order(do="heal", amount=9))
    assert lines(session)[-1] == "Cleric is healed by 9. Cleric 37 → 41 hp (5 over its maximum)."


@pytest.mark.parametrize("variant", ["standard", "percent"])
def test_stunning_the_one_who_is_to_act_costs_it_the_turn_in_a_line(variant):
    session = started(encounter([sure("Ann")], [sure("Orc")], variant))
    enter(session, Order(do="add", condition="stunned"))
    assert lines(session)[-2:] == ["Ann is now stunned.", "Ann is stunned, and loses its turn."]


def test_the_damage_behind_a_stuns_dc_is_shown():
    duel = {"variant": "typed-dr", "attacker": sure("Orc", "2d8+7", bonus=9), "defender": KNIGHT}
    [line] = lines(enter(Session(duel), step(asks="dice"), 20, (4, 5), 20))[:1]
    assert "Before DR, the critical comes to 16 + 1 × 16 = 32." in line
    assert "against DC 42 (base +10, damage before DR +32)" in line


def test_a_least_damage_is_told_only_when_it_raises_the_damage():
    rule = house({"do": "subtract", "amount": "1d10"}, {"do": "at_least", "amount": 1})
    session = Session(rule | {"attacker": sure("Orc", 5, count=2), "defender": KNIGHT})
    first, second = lines(enter(session, step(asks="dice"), 2, step(asks="dice"), 9))
    assert "At least" not in first
    assert "At least 1: 0 → 1." in second
