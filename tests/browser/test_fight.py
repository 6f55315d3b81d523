"""The Fight view."""

import pytest
from playwright.sync_api import expect

from armorlab import Scenario, simulate
from armorlab.fights import play
from armorlab.saved.links import write_link
from armorlab.variants import VARIANTS
from armorlab.views.fight_words import chance
from armorlab.views.log_export import as_text
from tests.browser.test_log import downloaded
from tests.fights.scenes import KNIGHT, OGRE, SWORD, battle, encounter, sure
from tests.harness import settled_state

ENTRIES = "#view .entry"


def link(scenario):
    return write_link(Scenario.model_validate(scenario), "fight")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def roll(page, *rolls):
    for question, faces in rolls:
        field = page.get_by_label(question, exact=True)
        expect(field).to_be_focused()
        expect(field).to_have_value("")
        page.keyboard.type(faces)
        page.keyboard.press("Enter")


def reflexes(*faces):
    questions = ("Tristan's Reflex, 1d20+2", "Bandit A's Reflex, 1d20+4", "Bandit B's Reflex, 1d20+4")
    return zip(questions, faces, strict=True)


def test_the_knight_against_the_bandits_with_real_dice(page):
    page.click("#tab-fight")
    press(page, "Set up only: The knight against the bandits")
    page.get_by_label("We roll real dice").check()
    press(page, "Start the fight")
    press(page, "Play the tick")
    roll(page, *reflexes("17", "13", "14"), ("Tristan's attack, d20", "21"))
    expect(page.locator("#fight-answer")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#fight-advice")).to_contain_text("A d20 cannot show 21")
    page.fill("#fight-answer", "2")
    page.keyboard.press("Enter")
    expect(page.locator("#fight-turn")).to_contain_text("Attack, d20: 2 + 5 = 7")
    page.click("#fight-undo")
    roll(page, ("Tristan's attack, d20", "12"), ("Tristan's damage, 1d8+5", "7"), ("Bandit B's attack, d20", "13"))
    roll(page, ("Tristan's shield roll, d20", "18"), ("Bandit A's attack, d20", "14"))
    expect(page.locator("#fight-step")).to_be_focused()
    page.keyboard.press("Enter")
    roll(page, *reflexes("13", "17", "16"), ("Bandit A's attack, d20", "19"), ("Tristan's shield roll, d20", "15"))
    roll(
        page, ("Bandit A's damage, 2d6+3", "2 3"), ("Bandit B's attack, d20", "15"), ("Bandit B's damage, 2d6+3", "11")
    )
    roll(
        page,
        ("Tristan's attack, d20", "19"),
        ("Tristan's confirmation, d20", "17"),
        ("Tristan's damage, 2d8+10", "4,6"),
    )
    page.select_option("#fight-does-0", "wait")
    page.select_option("#fight-does-2", "flee")
    press(page, "Play the tick")
    press(page, "Roll the rest")
    expect(page.locator("#fight-turn")).to_contain_text("Victory for Tristan")
    text = downloaded(page)
    for line in ("Bandit A 25 → 15 hp", "Tristan 60 → 54 hp", "Tristan 54 → 46 hp", "−5 hp, dying", "Bandit B flees"):
        assert line in text
    page.select_option("#fight-form", "markdown")
    assert downloaded(page).startswith("# Tristan against Bandits")


def test_a_seed_gives_the_same_log_in_the_browser_as_in_cpython(open_page):
    page = open_page(link(battle(hp=25) | {"seed": 4711}))
    for variant in VARIANTS:
        page.locator(f"input[name=variant][value={variant}]").check()
        page.click("#fight-start")
        page.click("#fight-end")
        expect(page.locator("#fight-turn")).to_contain_text("The fight is over")
        assert downloaded(page) == "".join(as_text(play(battle(variant, hp=25) | {"seed": 4711})))
        page.click("#fight-set-up")


def test_a_fight_survives_a_change_of_rules_and_a_reload(page):
    page.click("#tab-fight")
    press(page, "+1 Ogre")
    press(page, "Edit Knight")
    page.fill("#encounter-sides-1-members-0-combatant-hp", "400")
    press(page, "Start the fight")
    press(page, "Finish the round")
    press(page, "Adjust Ogre 2")
    expect(page.locator("#fight-amount")).to_be_focused()
    page.keyboard.type("7")
    press(page, "Nonlethal")
    page.locator(".adjust").get_by_label("prone").check()
    expect(page.locator(ENTRIES).last).to_have_text("Ogre 2 is now prone.")
    before = page.locator(ENTRIES).all_text_contents()
    page.locator("input[name=variant][value=psr]").check()
    expect(page.locator("#view")).to_contain_text("It goes on as it was")
    page.reload()
    assert settled_state(page) == "ready"
    expect(page.locator(ENTRIES)).to_have_text(before)
    expect(page.locator("#fight-track-1")).to_contain_text("7 nonlethal")
    expect(page.locator("#fight-track-2")).to_contain_text("of 400 hp")


def test_a_preset_joins_a_side_and_its_removal_can_be_undone(page):
    page.click("#tab-fight")
    page.click("#fight-add-1")
    page.locator("#dialog button.choice").first.click()
    members = page.locator("#fight-side-1 .member")
    expect(members).to_have_count(2)
    members.first.get_by_role("button", name="Remove").click()
    expect(members).to_have_count(1)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(members).to_have_count(2)


def test_undoing_a_removal_keeps_those_added_since(page):
    page.click("#tab-fight")
    press(page, "Remove Knight")
    page.locator("#fight-side-1").get_by_text("+ Level 5 party").click()
    press(page, "+1 Ogre")
    names = page.locator("#fight-side-1 .member h3")
    expect(names).to_have_text(["Fighter", "Cleric", "Rogue", "Wizard"])
    page.click("#undo")
    expect(names).to_have_text(["Knight", "Fighter", "Cleric", "Rogue", "Wizard"])
    expect(page.locator("#fight-side-0")).to_contain_text("2 combatants")
    page.click("#redo")
    expect(names).to_have_text(["Fighter", "Cleric", "Rogue", "Wizard"])


def test_who_wins_under_all_variants_at_once(open_page, axe):
    scenario = encounter([OGRE], [KNIGHT | {"attacks": [SWORD]}])
    page = open_page(link(scenario))
    page.select_option("#wins-fights", "100")
    press(page, "All variants")
    wins = [chance(simulate(scenario | {"variant": variant}, 100).sides[0].wins.value) for variant in VARIANTS]
    expect(page.locator("#wins-sample")).to_contain_text("sampled from 100 fights")
    expect(page.locator("#who-wins tbody td:nth-child(2) strong")).to_have_text(wins)
    assert axe(page) == []
    page.locator("input[name=variant][value=psr]").check()
    expect(page.locator("#view")).to_contain_text("How it runs under PSR")
    expect(page.locator("#who-wins")).not_to_contain_text("for an earlier set-up")


def test_real_dice_say_when_the_rest_is_a_whole_round(page):
    page.click("#tab-fight")
    page.get_by_label("We roll real dice").check()
    press(page, "Start the fight")
    page.fill("#fight-answer", "15+1")
    page.keyboard.press("Enter")
    expect(page.locator("#fight-advice")).to_contain_text("leave off any modifier")
    press(page, "Roll the rest")
    press(page, "Finish the round")
    expect(page.get_by_role("button", name="Roll the rest of the round")).to_be_visible()


def test_a_worked_fight_replays_and_goes_on_without_the_shield(page):
    page.click("#tab-fight")
    press(page, "Replay: The paladin against the sorcerer")
    expect(page.locator(ENTRIES).last).to_contain_text("Plutarch 1,200 → 1,000 hp")
    page.get_by_label("Shield up").uncheck()
    press(page, "Play the tick")
    expect(page.locator(ENTRIES).last).to_contain_text("Plutarch 1,000 → 0 hp, disabled")


def test_the_gm_chooses_to_block_and_to_bash(open_page):
    ogre = sure("Ogre", 6, hp=50, bonus=0, accuracy=50)
    knight = KNIGHT | {"shield": "heavy steel", "attacks": [SWORD]}
    page = open_page(link(encounter([{"combatant": ogre, "initiative": 50}], [knight], "opposed")))
    page.click("#fight-start")
    press(page, "Attack")
    press(page, "Yes")
    expect(page.locator("#fight-track-1")).to_contain_text("Heavy steel shield 14 of 20")
    page.select_option("#fight-does-1", "1")
    press(page, "Attack")
    expect(page.locator(ENTRIES).last).to_contain_text("Knight's shield bash at Ogre")


def test_a_long_log_is_drawn_a_page_at_a_time(open_page):
    wall = [{"combatant": sure("Golem", count=2) | {"dr": ["5/-"]}, "count": 10}]
    page = open_page(link(encounter(wall, wall)))
    page.click("#fight-start")
    page.click("#fight-end")
    expect(page.locator("#fight-turn")).to_contain_text("stopped after 200 rounds: nobody can be hurt")
    press(page, "Earlier")
    expect(page.locator("#view")).to_contain_text("Entries 7,883 to 7,942 of 8,002")
    expect(page.locator(ENTRIES)).to_have_count(60)


def test_who_wins_refines_lets_the_user_type_and_can_be_stopped(open_page):
    scenario = encounter([OGRE], [KNIGHT | {"attacks": [SWORD]}])
    page = open_page(link(scenario))
    page.click("#wins-run")
    expect(page.locator("#wins-sample")).to_contain_text("Sampled from 1,000 fights")
    expect(page.locator("#who-wins")).to_contain_text(chance(simulate(scenario).sides[0].wins.value))
    page.select_option("#wins-fights", "100000")
    press(page, "Simulate")
    expect(page.get_by_role("progressbar", name="Fights played")).not_to_have_attribute("value", "0")
    page.locator("#encounter-sides-0-name").press_sequentially("Brutes")
    expect(page.locator("#fight-side-0 h2")).to_have_text("Brutes")
    press(page, "Stop")
    expect(page.locator("#wins-run")).to_have_text("Simulate")
    expect(page.locator("#wins-sample")).not_to_contain_text("100,000")
    expect(page.locator("#who-wins")).to_contain_text("for an earlier set-up")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_is_accessible_and_fits_a_phone(open_page, axe, scheme):
    name = "<i>" + "Long" * 20
    mage = sure(name, "2d6", hp=200, types=["fire"], dc=15, area=True)
    paladin = KNIGHT | {"shield": {"name": "heavy steel", "enhancement": 2}, "attacks": [SWORD]}
    scenario = encounter([paladin, {"combatant": OGRE, "zone_of": "Knight"}], [mage], "percent")
    page = open_page(link(scenario), viewport={"width": 360, "height": 740}, color_scheme=scheme)

    def check(shown):
        expect(page.locator(shown).first).to_be_visible()
        assert axe(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    press(page, "Edit Ogre")
    page.select_option("#wins-fights", "100")
    press(page, "Simulate")
    check("#wins-sample")
    page.click("#fight-start")
    page.click("#fight-step")
    press(page, "Adjust Ogre")
    check(".adjust")
    expect(page.locator("#fight-track-2")).to_contain_text(name)
    page.get_by_label("We roll real dice").check()
    page.click("#fight-step")
    check(".question")
