import pytest

from armorlab.statblocks import read_stat_block, read_stat_blocks
from tests.statblocks.blocks import TABLE, armor_classes, summary


def test_the_first_creature_of_a_table():
    reading = read_stat_block(TABLE)
    hound = reading.combatant
    assert (reading.system, hound.name, hound.level, hound.hp, hound.base_attack) == ("3.5", "Mire Hound", 3, 22, 3)
    assert armor_classes(hound) == (15, 12, 13)
    assert (hound.dr, hound.resist) == (["5/silver"], {"electricity": 5, "force": 10})
    assert (hound.immune, hound.vulnerable) == (["cold", "acid", "sonic", "poison"], ["fire"])
    assert summary(hound.attacks) == [(1, "bite", 5, "1d8+2"), (2, "claws", 0, "1d4+1")]
    assert reading.left_out[0] == "1 more stat block: only the first was read."


def test_the_second_creature_of_a_table():
    reading = read_stat_blocks(TABLE)[1].reading
    rider = reading.combatant
    assert (rider.name, rider.size, rider.level, rider.constitution) == ("Mire Hound Rider", "small", 1, None)
    assert armor_classes(rider) == (22, 12, 21)
    assert (rider.armor.name, rider.armor.bonus, rider.armor.enhancement) == ("full plate", 8, 1)
    assert rider.shield.name == "light wooden"
    assert "no-criticals" in rider.traits
    assert summary(rider.attacks) == [(1, "lance", 1, "1d6")]
    assert reading.alternatives[0].attacks[0].ranged


def test_a_markdown_table_reads_the_same():
    first, *rest = ("| " + line.replace("\t", " | ") + " |" for line in TABLE.splitlines())
    markdown = "\n".join([f"| {first}", "|---|:--|---|", f"| **Size/Type:** {rest[0]}", *rest[1:]])
    assert read_stat_blocks(markdown) == read_stat_blocks(TABLE)


def test_one_column_reads_the_same_without_its_tabs():
    cells = (line.split("\t") for line in TABLE.splitlines())
    column = "\n".join(" ".join(row[: 1 + row[0].endswith(":")]) for row in cells)
    assert read_stat_block(column) == read_stat_blocks(TABLE)[0].reading


def test_columns_that_ran_together_are_refused():
    with pytest.raises(ValueError, match="columns of this table have run together"):
        read_stat_block(TABLE.replace("\t", " "))
