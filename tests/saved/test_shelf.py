import pytest

from armorlab import Combatant
from armorlab.document import compact
from armorlab.saved.formats import Export, WorkInHand
from armorlab.saved.shelf import CREATURE, WORK, Shelf, StorageError


def names(shelf):
    return [kept.combatant.name for kept in shelf.roster().creatures]


def test_two_tabs_share_one_roster():
    storage = {}
    one, other = Shelf(storage), Shelf(storage)
    troll = one.keep(Combatant(name="Troll"))
    other.keep(Combatant(name="ghoul"))
    one.keep(Combatant(name="Bandit"))
    other.remove(troll)
    assert names(one) == names(other) == ["Bandit", "ghoul"]


def test_an_old_tab_does_not_undo_the_fight_that_another_played_on():
    storage = {}
    start = WorkInHand(draft={"seed": 1}, panels={"fight": {"round": 1}, "convert": {"text": "Orc"}})
    playing, old = Shelf(storage), Shelf(storage)
    playing.save_work(start.model_copy(update={"panels": start.panels | {"fight": {"round": 2}}}))
    old.save_changes(WorkInHand(draft={"seed": 2}, panels={"fight": {"round": 1}}), since=start)
    assert (playing.load_work().draft, playing.load_work().panels) == ({"seed": 2}, {"fight": {"round": 2}})


def test_a_draft_with_a_bad_value_is_kept_as_typed():
    shelf = Shelf({})
    shelf.save_work(WorkInHand(draft={"defender": {"hp": "4x"}}, panels={"convert": {"text": "Orc"}}))
    assert compact(shelf.load_work()) == {
        "format": 1,
        "draft": {"defender": {"hp": "4x"}},
        "panels": {"convert": {"text": "Orc"}},
    }


@pytest.mark.parametrize(
    ("stored", "reason"),
    [('{"format": 1, "dra', "not JSON"), ('{"format": 9}', "later"), ('{"scenario": {"x": 1}}', "unknown")],
)
def test_what_cannot_be_read_is_never_thrown_away(stored, reason):
    shelf = Shelf({WORK: stored, f"{CREATURE}a": "{"})
    with pytest.raises(ValueError, match=reason):
        shelf.load_work()
    for view in ("odds", "rules"):
        shelf.save_work(WorkInHand(view=view))
    assert shelf.load_work().view == "rules"
    assert sorted(shelf.export(WorkInHand()).unreadable.values()) == sorted([stored, "{"])


class SmallStorage(dict):
    def __setitem__(self, key, value):
        if key not in self and len(self) >= 2:
            raise StorageError("full")
        super().__setitem__(key, value)


def test_damaged_work_is_not_overwritten_when_there_is_no_room_to_set_it_aside():
    storage = SmallStorage({WORK: "{", "other": ""})
    with pytest.raises(StorageError):
        Shelf(storage).save_work(WorkInHand())
    assert storage[WORK] == "{"


def test_an_import_adds_only_new_creatures_and_all_or_none():
    source = Shelf({})
    for name in ("Orc", "Troll", "Wolf"):
        source.keep(Combatant(name=name))
    export = Export.model_validate(compact(source.export(WorkInHand())))
    target, small = Shelf({}), Shelf(SmallStorage())
    target.keep(Combatant(name="Orc"))
    assert len(target.take_in(export)) == 2
    assert target.take_in(export) == []
    with pytest.raises(StorageError):
        small.take_in(export)
    assert (names(target), names(small)) == (["Orc", "Troll", "Wolf"], [])
