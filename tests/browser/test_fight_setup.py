"""Setting a fight up, and Who wins?"""

import csv
import re

from playwright.sync_api import expect

from armorlab import simulate
from armorlab.catalog.bestiary import search_bestiary
from armorlab.catalog.templates import templates
from armorlab.ui.fight.words import chance
from tests.browser.fighting import choose_rule, downloaded, link, named, press
from tests.fights.scenes import KNIGHT, OGRE, SWORD, VARIANTS, encounter, sure

DUEL = encounter([OGRE], [KNIGHT | {"attacks": [SWORD]}])


def test_a_double_click_removes_one_and_undo_takes_back_one_step_at_a_time(page):
    page.click("#tab-fight")
    page.click("#fight-add-1")
    page.locator("#dialog button.choice", has_text="Ogre").first.click()
    page.locator("#fight-side-1").get_by_text("+ Level 5 party").click()
    names, party = page.locator("#fight-side-1 .member h3"), ["Fighter", "Cleric", "Rogue", "Wizard"]
    expect(names).to_have_text(["Knight", "Ogre", *party])
    named(page, "Remove Knight").dblclick()
    expect(names).to_have_text(["Ogre", *party])
    page.fill("#encounter-sides-1-name", "Heroes")
    page.click("#undo")
    expect(names).to_have_text(["Knight", "Ogre", *party])
    expect(page.locator("#fight-side-1 h2")).to_have_text("Heroes")
    page.click("#redo")
    expect(names).to_have_text(["Ogre", *party])


def test_percent_fills_a_turn_and_a_protector_can_be_renamed_or_removed(open_page):
    paladin = KNIGHT | {"shield": {"name": "heavy steel", "enhancement": 2}, "attacks": [SWORD]}
    mage = sure("Mage", "1d3", types=["acid"], dc=12) | {"percent": {"attacks_per_turn": 5}}
    page = open_page(link(encounter([paladin, {"combatant": OGRE, "zone_of": "Knight"}], [mage], "percent")))
    expect(page.locator("#fight-side-0")).to_contain_text(
        "mark Acid Splash, Ray of Frost and their like. Not marked: blow"
    )
    expect(page.locator("#fight-side-1")).to_contain_text(
        "Attacks per turn is 5, but it makes only the 1 attack listed"
    )
    press(page, "Fill the turn with its blow")
    expect(page.locator("#fight-side-1")).not_to_contain_text("Attacks per turn is")
    press(page, "Edit Knight")
    name = page.locator("#encounter-sides-0-members-0-combatant-name")
    name.fill("")
    name.press_sequentially("Sir Kay")
    press(page, "Start the fight")
    expect(page.locator("#fight-track-1")).to_contain_text("In Sir Kay's zone")
    expect(page.locator("#fight-does-2")).to_contain_text("(5 left)")
    page.click("#fight-set-up")
    press(page, "Remove Sir Kay")
    expect(page.locator("#fight-side-0")).to_contain_text("Ogre stands in no shield's zone")
    for rule in ("percent", "standard"):
        choose_rule(page, rule)
        page.click("#fight-start")
        expect(page.locator("#fight-sides .track")).to_have_count(2)
        page.click("#fight-set-up")


def test_who_wins_under_every_rule_as_a_table_a_csv_and_a_link(open_page, axe):
    scenario = encounter([OGRE], [KNIGHT | {"attacks": [SWORD]}, sure("Squire")]) | {
        "house_rules": [templates()["soak"]]
    }
    page = open_page(link(scenario))
    page.select_option("#wins-targeting-0", "spread")
    scenario["encounter"]["sides"][0]["targeting"] = "spread"
    page.select_option("#wins-fights", "100")
    press(page, "All rules")
    wins = [simulate(scenario | {"variant": rule}, 100).sides[0].wins.value for rule in (*VARIANTS, "soak")]
    rows = list(csv.DictReader(downloaded(page, "Download CSV of who wins").splitlines()))
    assert [float(row["chance_to_win"]) for row in rows if row["side"] == "Ogre"] == wins
    cells = "#who-wins tbody td:nth-child(2) strong"
    expect(page.locator(cells)).to_have_text([chance(one) for one in wins])
    assert axe(page) == []
    choose_rule(page, "psr")
    expect(page.locator("#view")).to_contain_text("How it runs under PSR")
    expect(page.locator("#who-wins")).not_to_contain_text("for an earlier set-up")
    press(page, "Copy as a post")
    expect(page.locator("#dialog")).to_contain_text("Victory goes to")
    reader = open_page(page.locator("#share-link").input_value().partition("#")[2])
    expect(reader.locator(cells)).to_have_text([chance(one) for one in wins])


def test_who_wins_refines_lets_the_user_type_and_can_be_stopped(open_page):
    page = open_page(link(DUEL))
    page.click("#wins-run")
    expect(page.locator("#wins-sample")).to_contain_text("Sampled from 1,000 fights")
    expect(page.locator("#who-wins")).to_contain_text(chance(simulate(DUEL).sides[0].wins.value))
    page.select_option("#wins-fights", "100000")
    press(page, "Simulate")
    expect(page.get_by_role("progressbar", name="Fights played")).to_have_attribute("value", re.compile("[1-9]"))
    page.locator("#encounter-sides-0-name").press_sequentially("Brutes")
    expect(page.locator("#fight-side-0 h2")).to_have_text("Brutes")
    press(page, "Stop")
    expect(page.locator("#wins-run")).to_have_text("Simulate")
    expect(page.locator("#wins-sample")).not_to_contain_text("100,000")
    expect(page.locator("#who-wins")).to_contain_text("for an earlier set-up")


def test_who_wins_answers_the_largest_sample_of_a_stalemate(open_page):
    swarm, golem = (search_bestiary(name, "pathfinder")[0].combatant for name in ("Spider Swarm", "Stone Golem"))
    page = open_page(link(encounter([swarm], [golem])))
    page.select_option("#wins-fights", "100000")
    press(page, "Simulate")
    expect(page.locator("#who-wins")).to_contain_text("100,000 fights ended in a stalemate: nobody can be hurt")


def test_a_picked_wizard_adapts_until_it_is_told_not_to(open_page):
    hound = sure("Hound", hp=200) | {"immune": ["fire"]}
    page = open_page(link(encounter([], [{"combatant": hound, "count": 3, "initiative": -50}])))
    page.click("#fight-add-0")
    page.locator("#dialog input").first.fill("wizard 6")
    page.locator("#dialog button.choice", has_text="Wizard 6").first.click()
    chosen = page.locator("#fight-does-0 option:checked")
    page.click("#fight-start")
    expect(page.locator("#fight-does-0")).to_contain_text("fireball")
    expect(chosen).not_to_contain_text("fireball")
    page.click("#fight-set-up")
    press(page, "Edit Wizard 6")
    page.get_by_label("Adapts to its enemies").uncheck()
    page.click("#fight-start")
    expect(chosen).to_contain_text("fireball")
