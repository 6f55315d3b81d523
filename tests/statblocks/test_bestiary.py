"""The bestiary's seeds, how they are made, and searching them."""

import json
from functools import partial

import pytest

from armorlab import Combatant
from armorlab.catalog.bestiary import bestiary, monster, search_bestiary
from armorlab.catalog.builds import builds
from armorlab.catalog.campaigns import expand_creature
from armorlab.catalog.danger import beyond_play, played_damage, usual_damage
from armorlab.catalog.presets import search_presets
from armorlab.support.assets import ROOT
from tests.statblocks.blocks import PATHFINDER
from tools.make_bestiary import make_seeds


@pytest.mark.parametrize(("game", "count"), [("pathfinder", 932), ("5e", 334)])
def test_every_monster_is_a_combatant_of_its_game(game, count):
    assert len({entry.id for entry in bestiary(game)}) == count
    for entry in bestiary(game):
        assert (Combatant.model_validate(entry.combatant).fifth.resistances is not None) == (game == "5e")


def test_each_book_has_its_notice():
    notices = (ROOT / "OGL.txt").read_text(encoding="utf-8")
    assert all(f"Pathfinder Roleplaying Game {entry.book}. ©" in notices for entry in bestiary("pathfinder"))
    assert "System Reference Document 5.1 Copyright" in notices


@pytest.mark.parametrize(("game", "baseline"), [("pathfinder", "standard"), ("5e", "fifth")])
def test_either_name_of_a_game_works(game, baseline):
    assert search_bestiary("vampire", baseline) == search_bestiary("vampire", game) != []
    assert {one.game for one in bestiary(baseline)} == {game}
    assert builds(game) is builds(baseline)
    assert search_presets("", game) == search_presets("", baseline) != []


@pytest.mark.parametrize("call", [bestiary, builds, partial(search_bestiary, "orc"), partial(search_presets, "")])
def test_an_unknown_game_is_named(call):
    with pytest.raises(ValueError, match='"4e" is not a game'):
        call("4e")


def test_a_shapechanger_is_found_by_its_bare_name():
    def named(name, baseline="fifth"):
        return expand_creature({"creature": name}, 1, baseline)[0]["name"]

    assert named("vampire") == named("5e-vampire", "standard") == "Vampire, Vampire Form"
    assert named("vampire, bat form") == "Vampire, Bat Form"
    for beast in ("bear", "boar", "rat", "tiger", "wolf"):
        assert named(f"were{beast}") == f"Were{beast}, Hybrid Form"
        assert named(f"were{beast}", "standard") == f"Were{beast} (Human Form)"
    with pytest.raises(ValueError, match='"Titan, Elysian" or "Titan, Thanatotic"'):
        named("titan", "standard")


def test_searching():
    def names(query, game="pathfinder"):
        return [entry.name for entry in search_bestiary(query, game)]

    assert names("ogre")[0] == "Ogre"
    assert "Giant Rat" in names("giant", "5e")
    assert "Giant Rat" not in names("giants", "5e")
    assert {(entry.type, entry.cr) for entry in search_bestiary("undead CR 1/2", "pathfinder")} == {("undead", 0.5)}
    assert {entry.cr for entry in search_bestiary("dragons 5-7", "pathfinder")} == {5, 6, 7}
    assert names("no such thing") == []
    for both in ("giants, undead", "Giants and undead", "undead or giants", "giants/undead", "giants & undead,"):
        assert set(names(both)) == {*names("giants"), *names("undead")}
    assert set(names("undead, fey cr 3")) == {*names("undead 3"), *names("fey 3")}
    assert names("dragon, red") == names("dragon red")
    assert {entry.size for entry in search_bestiary("huge giants", "5e")} == {"huge"}
    assert "Hill Giant" in names("huge giants", "5e")


def test_a_monster_by_its_id():
    assert monster("5e-iron-golem").combatant["fifth"]["immunities"] == ["physical/magic or adamantine"]
    with pytest.raises(ValueError, match="not in the bestiary"):
        monster("tea-golem")


def test_a_seed_keeps_numbers_and_no_prose():
    (seed,) = make_seeds([json.dumps({"text": f"{PATHFINDER}It haunts the marsh.", "book": "bestiary2"})]).values()
    (row,) = json.loads(seed)["monsters"].values()
    assert (row["name"], row["type"], row["hp"]) == ("Bog Révenant", "undead", 61)
    assert (row["about"]["cr"], row["about"]["source"]) == (6, "Bestiary 2")
    assert "marsh" not in seed


def creature(key):
    return Combatant.model_validate(monster(key).combatant)


def test_monsters_have_their_printed_numbers():
    troll, dragon = creature("troll"), creature("5e-adult-red-dragon")
    assert (troll.will, troll.regeneration.amount, troll.regeneration.stopped_by) == (3, 5, ["acid", "fire"])
    assert (troll.about.speed, troll.about.reach, troll.about.cmd) == ("30 ft.", "10 ft.", 22)
    assert "Rend" in troll.about.unplayed
    assert (dragon.fortitude, dragon.reflex, dragon.will, dragon.fifth.proficiency) == (13, 6, 7, 6)
    breath, legendary = dragon.actions
    assert (breath.attacks[0].damage, dragon.uses[breath.spends].recharge) == ("18d6", 5)
    assert (legendary.bonus_action, legendary.attacks[0].count) == (True, 3)
    assert creature("ancient-sea-dragon").dr == ["15/magic"]
    assert len(creature("lamia-matriarch").attacks) == 5
    assert creature("5e-hydra").attacks[0].count == 5
    assert creature("baykok").routines[0][0].ranged
    assert creature("adult-red-dragon").attacks[-1].grip == "off-hand"


def test_monsters_with_unusual_actions():
    def made(attacks):
        return {attack.name: attack.count for attack in attacks}

    assert made(creature("5e-dragon-turtle").routines[0]) == {"bite": 1, "tail": 1}
    assert made(creature("5e-wyvern").routines[0]) == {"claws": 1, "stinger": 1}
    assert made(creature("5e-kraken").actions[0].attacks) == {"lightning storm": 3}
    assert (made(creature("marai").actions[0].attacks), creature("marai").routines) == ({"energy bolts": 6}, [])
    assert {creature(f"5e-adult-{metal}-dragon").actions[0].targets for metal in ("brass", "bronze", "copper")} == {2}
    assert creature("clockwork-golem").actions == creature("army-ant-swarm").actions == []
    assert [extra.type for extra in creature("5e-swarm-of-poisonous-snakes").attacks[0].extra] == ["poison"]
    assert creature("werewolf").name == "Werewolf (Human Form)"


@pytest.mark.parametrize(
    ("key", "game", "words"),
    [("dryad", "pathfinder", "usually deals 14"), ("shadow", "pathfinder", "Nothing"), ("5e-medusa", "5e", "Petrif")],
)
def test_a_monster_whose_danger_is_not_played_says_why(key, game, words):
    assert words in beyond_play(creature(key), game)


@pytest.mark.parametrize("key", ["ogre", "troll", "iron-golem", "rat-swarm", "5e-iron-golem", "5e-young-red-dragon"])
def test_a_brute_is_played_whole(key):
    assert beyond_play(creature(key), monster(key).game) == ""


@pytest.mark.parametrize(("game", "most"), [("pathfinder", 3.2), ("5e", 1.9)])
def test_no_monster_deals_far_more_than_its_cr(game, most):
    """Those nearest these bounds were checked against their blocks. One past them is likely misread."""
    for entry in (entry for entry in bestiary(game) if entry.cr >= 1):
        assert played_damage(Combatant.model_validate(entry.combatant)) < most * usual_damage(entry.cr, game), entry.id


def test_casters_have_their_best_spells():
    mage, lich = creature("5e-mage"), creature("lich")
    assert (mage.actions[0].name, mage.actions[0].attacks[0].dc, mage.reactions[0].name) == (
        "Cone of cold",
        14,
        "Shield",
    )
    [cone] = [action for action in lich.actions if action.name == "Cone of cold"]
    assert (cone.attacks[0].damage, cone.attacks[0].dc, lich.uses[cone.spends].count) == ("11d6", 21, 1)
    assert creature("planetar").actions[0].heal == "150"
    assert [bool(monster(key).beyond_play) for key in ("5e-mage", "dryad")] == [False, True]
