"""Blocks as game masters write or amend them by hand."""

import pytest

from armorlab import read_stat_block
from tests.statblocks.blocks import FIFTH_2024, armor_classes, pathfinder, read, summary


@pytest.mark.parametrize("top", ["Orc\nAC: 13\nHP: 15", "orc\narmor class 13\nhit points 15"])
@pytest.mark.parametrize(
    "line",
    [
        "Attack: greataxe +5 (1d12+3)",
        "Attack greataxe +5 1d12+3",
        "Melee: greataxe +5 (1d12+3)",
        "greataxe +5 (1d12+3)",
        "Greataxe: +5 to hit, 1d12+3 slashing",
    ],
)
def test_an_attack_needs_no_printed_label(top, line):
    orc = read_stat_block(f"{top}\n{line}").combatant
    assert (orc.name, orc.hp, armor_classes(orc)[0]) == ("Orc", 15, 13)
    assert summary(orc.attacks) == [(1, "greataxe", 5, "1d12+3")]


def test_a_special_attack_or_hit_dice_are_no_loose_attack():
    reading = read_stat_block("Orc\nAC 13\nhp 15 (1d8 +1d10)\nSpecial Attacks rake +7, 1d4+3")
    assert reading.combatant.attacks == []
    assert any("club +3 (1d6+1)" in note for note in reading.guessed)


@pytest.mark.parametrize(
    "claws", ["claw x2 +8", "claw \u00d72 +8", "claw (2) +8", "claw (x2) +8", "2x claw +8", "2 x claw +8", "claw +8 x2"]
)
def test_a_count_may_be_written_as_times(claws):
    attacks = read(melee=f"{claws} (1d6+4), bite +3 (1d4)").combatant.attacks
    assert summary(attacks) == [(2, "claw", 8, "1d6+4"), (1, "bite", 3, "1d4")]


def test_gear_named_beside_the_armor_class_is_worn():
    guard = read_stat_block("Guard\nAC 16 (chain shirt, shield)\nHP 15").combatant
    assert (guard.armor.name, guard.shield.name, guard.natural_armor) == ("chain shirt", "heavy steel", 0)
    assert armor_classes(guard) == (16, 10, 16)


def test_defenses_added_at_the_end_count_and_are_noted():
    reading = read(rest="DR 5/magic\nResist fire 10\nImmune cold")
    assert reading.combatant == read(defenses="DR 5/magic; Immune cold; Resist fire 10").combatant
    assert len(reading.guessed) == 3


@pytest.mark.parametrize(
    "prose",
    [
        "Stone Form (Su) For a minute it gains\nDR 10/adamantine.",
        "Weakness (Su) It saps strength.",
        "In water it has\nDR 5/magic and is\nslow.",
    ],
)
def test_a_wrapped_sentence_gives_no_defense(prose):
    assert read(rest=prose) == read()


@pytest.mark.parametrize(
    ("text", "bonus"),
    [
        (pathfinder().replace("\nAC", "\nInit +6\nAC"), "+4"),
        (pathfinder().replace("\nAC", "\nInit +2\nAC"), None),
        (FIFTH_2024.replace("Initiative +2", "Initiative +4"), "+2"),
    ],
)
def test_initiative_beyond_dex_is_noted(text, bonus):
    assert [note.split()[1] for note in read_stat_block(text).left_out if "initiative" in note] == [bonus] * bool(bonus)
