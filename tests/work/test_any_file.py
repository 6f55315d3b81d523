"""Whatever is shared or dropped arrives whole, and in its place."""

import json

import pytest

from armorlab import assess, forecast
from armorlab.campaign.models import Campaign
from armorlab.campaign.setup import Entry, Setup, written_stages
from armorlab.cli.import_ import read_cards
from armorlab.cli.page_work import campaign_of, day_of
from armorlab.convert.card import Card, card_of_reading
from armorlab.document import Scenario
from armorlab.statblocks import read_stat_block
from armorlab.support.generators import finish
from armorlab.ui.backup import view as backup_view
from armorlab.ui.campaign.jobs import FileJob
from armorlab.ui.day.exports import day_file
from armorlab.ui.day.question import open_question
from armorlab.work import intake, transfer
from armorlab.work.kinds import CARD, CREATURE, FIGHT, PASTE, RULE
from armorlab.work.saved.links import read_link, write_link
from armorlab.work.saved.recognizing import is_our_own
from armorlab.work.sharing import parcel_of
from armorlab.work.tab import PAGE
from tests.blocks import MARSH_BRUTE
from tests.saved.test_samples import SAMPLES, sample_text
from tests.statblocks.actors import HERO, MONSTER
from tests.work.tabs import import_file, tab

OWN_FILES = sorted(path for path in SAMPLES.glob("*/*") if not path.name.endswith("storage.json"))


@pytest.mark.parametrize("path", OWN_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_our_own_files_are_known(path):
    assert is_our_own(path.read_bytes())


@pytest.mark.parametrize(
    "content",
    [MARSH_BRUTE, "", HERO, [MONSTER], {"id": "ox", "name": "Ox", "description": "", "ac": 9}, {"monster": [MONSTER]}],
)
def test_other_files_go_to_the_stat_block_reader(content):
    assert not is_our_own((content if isinstance(content, str) else json.dumps(content)).encode())


def test_a_file_of_ours_with_a_mistake_is_still_ours():
    assert is_our_own(sample_text("export.json", 2)[:-50].encode())
    assert is_our_own(b'{"format": 99, "new": 1}')
    assert is_our_own(b'{"id": "mine", "name": "Mine", "stpes": []}')
    with pytest.raises(ValueError, match="armorlab assess"):
        import_file(tab(), sample_text("campaign.json", 2))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (sample_text("link.txt", 2), RULE),
        (sample_text("fight-log.json", 2), FIGHT),
        ('{"name": "Ox", "hp": 9}', CREATURE),
        (read_stat_block(MARSH_BRUTE).model_dump_json(), CREATURE),
    ],
    ids=["link", "log", "combatant", "reading"],
)
def test_links_logs_and_single_creatures_are_imported(text, kind):
    assert import_file(tab(), text).added[kind] == 1


MIRA = {"name": "Mira", "hp": 38, "level": 4, "attacks": [{"bonus": 8, "damage": "1d6+4"}]}
SOAK = {"id": "soak", "steps": [{"do": "subtract", "amount": "armor"}]}
BUILDS = [{"build": "Paladin"}, {"build": "wizard", "name": "Zed"}]
FIGHTS = [{"foes": [{"creature": "goblin", "count": 3}], "then": "short"}, {"foes": [{"creature": "ogre", "hp": 9}]}]


def opened(document):
    work = tab()
    intake.open_work(work.own, import_file(work, json.dumps(document)), "")
    return work.own


@pytest.mark.parametrize("party", [BUILDS, [{"build": "cleric", "level": 2}, {"build": "monk"}, MIRA]])
def test_a_days_file_opens_in_one_day_with_the_same_figures(party):
    rules = {"baseline": "fifth", "house_rules": [SOAK], "variants": ["soak"]}
    day = rules | {"name": "Saturday", "level": 3, "targeting": "focus", "party": party, "encounters": FIGHTS}
    own = opened(day)
    assert (own.scenario.variant, own.settings("campaign")["day"], own.settings(PAGE)) == (
        *("soak", True),
        {"view": "campaign"},
    )
    for figure in ("drop", "hp_left"):
        here, there = (getattr(forecast(one, 20).variants["soak"], figure) for one in (day_of(own), day))
        assert here == there
    assert day_of(opened(day_of(own))) == day_of(own)


@pytest.mark.parametrize(
    "setup", [Setup(), Setup(first=5, last=9, filter="undead"), Setup(party=[Entry(combatant=MIRA)])]
)
def test_a_campaign_that_the_page_wrote_opens_again(setup):
    campaign = {"baseline": "fifth", "stages": written_stages(setup, "fifth")}
    assert campaign_of(opened(campaign)) == campaign


@pytest.mark.parametrize("kind", ["day", "campaign"])
@pytest.mark.parametrize("baseline", ["standard", "fifth"])
@pytest.mark.parametrize("rule", ["opposed", "soak", None])
def test_a_downloaded_file_opens_under_the_rule_that_it_was_saved_under(kind, baseline, rule):
    rules = Scenario(baseline=baseline, variant=rule or baseline, house_rules=[SOAK])
    setup = Setup(first=3, last=3, filter="giants")
    file = day_file(open_question({}, {}, setup, rules)) if kind == "day" else finish(FileJob(setup, rules).run())
    assert {*file["variants"], baseline} == {one.id for one in rules.rulebook.compared}
    work = tab()
    work.own.edit("attacker.name", "Mine")
    taken = import_file(work, json.dumps(file))
    contents = finish(transfer.read_file(json.dumps(file).encode()))
    what = f"The file is a {kind} for {rules.rules.game.name}, under {rules.rules.short_name}."
    assert what in backup_view.open_question(taken, contents.opens)
    intake.open_work(work.own, taken, "")
    now = work.own.scenario
    assert (now.baseline, now.variant, now.attacker.name) == (baseline, rule or baseline, "Mine")
    assert not import_file(work, json.dumps(file)).waiting


@pytest.mark.parametrize("party", [BUILDS, [{"build": "monk"}, MIRA]])
def test_a_campaign_of_one_stage_opens_with_the_same_figures(party):
    stage = {"level": 5, "party": party, "foes": [{"creature": "manticore"}, {"bestiary": "undead", "count": 2}, MIRA]}
    campaign = {"variants": ["psr"], "stages": [stage]}
    shown = campaign_of(opened(campaign)) | {"variants": ["psr"]}
    assert Campaign.model_validate(shown).stages[0].level == 5
    assert assess(shown).change == assess(campaign).change


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (
            {"stages": [{"number": 3, "party": [MIRA], "foes": [MIRA]}]},
            "campaign that the page cannot.*armorlab assess",
        ),
        ({"stages": [{"party": [MIRA], "foes": [MIRA]}, None]}, "campaign that the page cannot"),
        ({"stages": []}, "from 1 to 100 stages"),
        ({"stages": 3}, "stages"),
        ({"adapts": False, "party": [MIRA], "encounters": FIGHTS}, "day that the page cannot.*armorlab forecast"),
        ({"party": BUILDS, "encounters": FIGHTS}, "this build has no level"),
    ],
)
def test_a_file_that_the_page_cannot_hold_is_named(document, message):
    with pytest.raises(ValueError, match=message):
        opened(document)
    with pytest.raises(ValueError, match="give it to `armorlab"):
        read_cards(json.dumps(document).encode())


def test_an_import_does_not_ask_about_an_empty_paste_box():
    theirs = tab()
    theirs.own.store.put(PASTE, {})
    assert not import_file(tab(), transfer.export_text(theirs)).waiting


def test_the_shared_file_has_what_the_link_has_and_the_actors_too():
    mine, cards = tab(), [card_of_reading(read_stat_block(text)) for text in (MARSH_BRUTE, json.dumps(HERO))]
    mine.own.edit("attacker.name", "Grub")
    keys = [mine.own.collection(CARD, Card).add(card) for card in cards]
    parcel = parcel_of(mine.own, "convert", {"short": True}, [(CARD, key) for key in keys], [])
    theirs = tab()
    intake.open_work(theirs.own, import_file(theirs, parcel.file()[1]), "")
    arrived = list(theirs.own.collection(CARD, Card).all().values())
    assert (arrived, arrived[1].foundry_actor) == (cards, HERO)
    assert (theirs.own.scenario, theirs.own.settings("convert")) == (mine.own.scenario, {"short": True})

    def linked(one):
        return [Card.model_validate(item.data) for item in read_link(one.link()).items if item.kind == CARD.name]

    assert linked(parcel) == [card.model_copy(update={"actor": ""}) for card in cards]
    assert linked(parcel.without_texts()) == [card.model_copy(update={"actor": "", "text": ""}) for card in cards]


def test_cleared_work_can_be_had_back_after_a_visit_to_a_link():
    work = tab()
    key = work.own.store.add(CARD, {"combatant": {}})
    with work.history.transaction("Cleared."):
        work.own.store.delete(CARD, key)
    work.visit(write_link(Scenario()))
    assert work.history.undo() is None
    work.leave()
    assert work.history.undo().name == "Cleared."
    assert work.own.store.ids(CARD) == [key]
