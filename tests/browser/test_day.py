"""Campaign's One day, as a game master uses it."""

import csv
import json
import re

from playwright.sync_api import expect

from armorlab import Scenario, forecast
from armorlab.ui.day.words import share
from armorlab.work.saved.links import write_link
from armorlab.work.saved.storage import Item
from tests.harness import START_TIMEOUT_MS, settled_state

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "color_scheme": "dark"}
SMALL_CONTROLS = """() => [...document.querySelectorAll("#campaign :is(button, select, input, summary)")]
  .filter((one) => one.checkVisibility() && Math.min(one.offsetWidth, one.offsetHeight) < 44)
  .map((one) => one.outerHTML)"""
KNIGHT = {"name": "Knight", "hp": 30, "armor": {"name": "full plate"}, "attacks": [{"bonus": 9, "damage": "1d8+4"}]}
OGRE = {"name": "Brute", "hp": 40, "attacks": [{"bonus": 0, "damage": "2d8+12"}]}


def expect_soon(locator):
    locator.wait_for(timeout=START_TIMEOUT_MS)
    return expect(locator)


def downloaded(page, button):
    with page.expect_download() as download:
        page.click(button)
    return download.value.path().read_text(encoding="utf-8-sig")


def test_on_a_phone_the_ready_day_answers_and_is_changed_saved_and_shared(open_page, axe):
    page = open_page(**PHONE)
    page.tap("#tab-campaign")
    page.tap("#show-day")
    expect_soon(page.locator("#day-sampling")).to_contain_text("The classic four at level 5. Sampled from")
    expect(page.locator("#day-lead")).to_contain_text("someone dies on")
    expect(page.locator("#day-unplayed")).to_contain_text("Not played:")
    expect(page.locator("#day-chart-plot svg")).to_be_visible()
    page.tap("#day-open-0")
    assert page.evaluate(SMALL_CONTROLS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert axe(page) == []

    page.fill("#day-count-0-0", "99")
    expect(page.locator("#day-problem")).to_contain_text("must be from 1 to 50")
    page.fill("#day-count-0-0", "11")
    expect(page.locator("#day-open-0")).to_contain_text("×11")
    page.tap("#day-later")
    expect(page.locator("#day-open-1")).to_contain_text("×11")
    page.select_option("#day-rest-0", "long")
    page.tap("#day-open-add")
    page.dblclick("#day-add-horde")
    expect(page.locator(".day-fight")).to_have_count(4)
    page.tap("#day-add-foe")
    page.fill("#picker-query", "owlbear")
    page.get_by_role("button", name=re.compile("^Owlbear CR 4")).first.tap()
    expect(page.locator("#day-open-3")).to_contain_text("and Owlbear")
    page.tap("#day-remove")
    page.locator("#toast").get_by_text("Undo").tap()
    expect(page.locator(".day-fight")).to_have_count(4)
    fights = page.locator(".day-fight").all_text_contents()

    page.reload()
    assert settled_state(page) == "ready"
    expect(page.locator(".day-fight")).to_have_text(fights)
    expect_soon(page.locator("#day-post")).to_be_enabled()
    page.tap("#day-post")
    link = page.input_value("#share-link")
    page.close()
    visitor = open_page(link.partition("#")[2])
    expect(visitor.locator(".day-fight")).to_have_text(fights)
    expect(visitor.locator("#day-rest-0")).to_have_value("long")


def test_a_day_is_read_exported_and_rebalanced_with_undo(open_page, axe):
    records = [
        Item("campaign", "one", {"party": [{"combatant": KNIGHT}]}),
        Item("day", "one", {"level": 1, "fights": [{"foes": [{"combatant": OGRE}]}]}),
        Item("settings", "campaign", {"day": True}),
    ]
    page = open_page(write_link(Scenario(variant="armor-as-dr"), "campaign", records))
    expect_soon(page.locator("#day-results[data-complete]")).to_contain_text("Armor as DR makes this day deadlier")
    expected = forecast(json.loads(downloaded(page, "#day-download-day")) | {"variants": ["armor-as-dr"]}, 1000)
    usual, now = (rule.death for rule in expected.variants.values())
    expect(page.locator("#day-lead")).to_contain_text(f"on {share(now)} of days, against {share(usual)}")
    rows = csv.DictReader(downloaded(page, "#day-download-csv").splitlines())
    assert next(float(row["value"]) for row in rows if row["figure"] == "death") == usual.value
    assert axe(page) == []

    page.click("#day-read-defeat")
    expect(page.locator("#day-log")).to_contain_text("Knight died")
    assert axe(page) == []
    page.keyboard.press("Escape")
    page.click("#day-post")
    expect(page.locator("#dialog")).to_contain_text("makes this day deadlier")
    page.keyboard.press("Escape")

    page.click("#day-find")
    expect_soon(page.locator("#day-remedy")).to_contain_text(f"To get back to {share(usual)}: give Brute")
    promised = re.search(r"Then someone dies (on \S+ of days)", page.inner_text("#day-remedy"))[1]
    page.dblclick("#day-apply")
    expect(page.locator("#day-open-0")).to_contain_text(" hp")
    expect_soon(page.locator("#day-standing")).to_contain_text(f"This day is rebalanced: someone dies {promised}")
    page.click("#undo")
    expect(page.locator("#day-open-0")).not_to_contain_text(" hp")
    expect(page.locator("#day-find")).to_be_visible()

    page.click("#day-find")
    expect_soon(page.locator("#day-apply")).to_be_visible()
    page.click("#day-open-0")
    page.fill("#day-hp-0-0", "41")
    expect(page.locator("#day-apply")).to_have_count(0)


def test_a_days_file_opens_and_so_does_the_next_under_the_same_rules(page):
    def import_day(foe):
        day = {"variants": ["psr"], "level": 3, "party": [{"build": "monk"}], "encounters": [{"foes": [foe]}]}
        page.click("#open-roster")
        file = {"name": "day.json", "mimeType": "application/json", "buffer": json.dumps(day).encode()}
        page.set_input_files("#import-file", file)

    import_day({"creature": "goblin", "count": 2})
    page.click("#open-imported")
    expect_soon(page.locator("#day-sampling")).to_contain_text("level 3")
    expect(page.locator("#campaign")).to_contain_text("Goblin ×2")
    import_day(OGRE)
    expect(page.locator("#campaign")).to_contain_text("Brute")
    expect(page.locator("#campaign")).not_to_contain_text("Goblin ×2")
