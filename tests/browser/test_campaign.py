"""The Campaign view, as a game master uses it."""

import csv
import json
import os
import re

import pytest
from playwright.sync_api import expect

from armorlab import Scenario, assess
from armorlab.catalog.templates import templates
from armorlab.work.saved.links import write_link
from armorlab.work.saved.storage import Item
from tests.blocks import BRASS_WARDEN, FEN_REAVER, MARSH_BRUTE
from tests.browser.checks import in_python
from tests.harness import START_TIMEOUT_MS, settled_state

MARKUP = "<b id=injected>Orc</b><img src=x onerror=alert(1)>"
WATCH_LEAD = """() => {
  window.leads = [];
  const note = () => leads.push(document.querySelector("#campaign-lead")?.textContent ?? "");
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""
WATCH_JOBS = """
from armorlab.ui.page import worker
def watching(job, *others, run=worker.run):
    if type(job).__name__ == "FindingsJob":
        js.document.body.dataset.jobs += f" {job.rules.variant}"
    return run(job, *others)
worker.run, js.document.body.dataset.jobs, answer = watching, "", None
"""


def link(campaign, **scenario):
    return write_link(
        Scenario(**{"variant": "armor-as-dr"} | scenario), "campaign", [Item("campaign", "one", campaign)]
    )


def wait_for(page, about):
    results = page.locator("#campaign-results[data-complete] .campaign-answer")
    expect(results).to_contain_text(about, timeout=START_TIMEOUT_MS)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_text(encoding="utf-8-sig")


@pytest.mark.skipif("ARMORLAB_QUICK_BUILD" in os.environ, reason="A quick build works nothing out ahead.")
@pytest.mark.parametrize("baseline", ["standard", "fifth"])
def test_the_opening_campaign_needs_no_worker_and_its_headline_is_its_tables(open_page, baseline):
    page = open_page(write_link(Scenario(baseline=baseline, variant="typed-dr"), "campaign", []))
    wait_for(page, "The classic four at levels 1 to 20")
    assert page.workers == []
    overall = page.locator("#cell-all-all-all-all").inner_text().splitlines()[0]
    expect(page.locator("#campaign-lead strong").first).to_contain_text(overall.lstrip("+−"))
    expect(page.locator("#campaign-table button")).to_have_count(25)


def test_an_own_party_gets_a_rough_answer_first_and_then_the_whole(open_page):
    page = open_page(link({"party": [{"build": "monk"}], "first": 3, "last": 3}))
    page.evaluate(WATCH_LEAD)
    wait_for(page, "Monk at level 3")
    assert any("rough" in lead for lead in page.evaluate("leads"))
    expect(page.locator("#campaign-results")).not_to_contain_text("rough answer")

    # The worker dies as it is given its next job, so that job cannot have ended first.
    page.workers[0].evaluate("void (onmessage = ({ data }) => data.request && close())")
    page.select_option("#level-last", "4")
    expect(page.locator("#toast")).to_contain_text("was started again")
    wait_for(page, "Monk at levels 3 and 4")


def test_an_answer_leads_to_odds_files_and_a_link(open_page, axe):
    page = open_page(link({"first": 7, "last": 7, "filter": "hill gian"}, variant="opposed"))
    page.select_option("#level-last", "8")
    page.fill("#campaign-filter", "hill giant")
    wait_for(page, 'levels 7 and 8, against the bestiary\'s "hill giant"')

    page.focus("#cell-1-all-0-takes")
    page.keyboard.press("Enter")
    expect(page.locator("#matchups-title")).to_be_focused()
    assert axe(page) == []
    takes = page.locator("#matchups tbody tr").first.get_by_role("button").last
    usual, pace = takes.inner_text().split(" → ")
    takes.dblclick()
    expect(page.locator(".headline")).to_contain_text("Hill Giant")
    expect(page.locator("#view")).to_contain_text(
        re.compile(rf"three rounds\s*{pace}\s*damage a round \({usual} under")
    )
    page.go_back()
    expect(page.locator("#matchups")).to_contain_text("Hill Giant")

    drifts = assess(json.loads(downloaded(page, page.locator("#download-file")))).drift
    rows = csv.DictReader(downloaded(page, page.locator("#download-summary")).splitlines())
    assert [float(row["Value"]) for row in rows if row["Figure"] == "drift"] == pytest.approx(sorted(drifts.values()))
    page.click("#campaign-chart summary")
    picture = downloaded(page, page.locator("#campaign-chart [data-download=SVG]"))
    assert all(text in picture for text in ("Toll by level", "hill giant", "Opposed"))

    page.click("#campaign-post")
    expect(page.locator("#share-post")).to_contain_text("Under Opposed, fights are")
    verdicts = page.locator(".rule-verdicts").text_content()
    other = open_page(page.input_value("#share-link").partition("#")[2])
    wait_for(other, "hill giant")
    expect(other.locator(".rule-verdicts")).to_have_text(verdicts)
    expect(other.locator("#matchups")).to_contain_text("Hill Giant")


def test_the_note_on_a_matchups_pace_goes_when_it_is_left_or_changed(open_page):
    page = open_page(link({"first": 9, "last": 9, "filter": "hill giant"}))
    wait_for(page, "hill giant")
    page.click("#cell-1-all-3-deals")
    status = page.locator("#status")
    for leave in (lambda: page.select_option("#odds-way", ""), lambda: page.click("#tab-compare")):
        page.locator("#matchups tbody tr").nth(3).get_by_role("button").first.click()
        expect(status).to_contain_text("The pace also counts")
        leave()
        expect(status).not_to_contain_text("In the campaign")
        page.click("#tab-odds")
        expect(page.locator(".headline")).to_be_visible()
        expect(status).not_to_contain_text("In the campaign")
        page.click("#tab-campaign")


def test_own_party_and_foes_are_kept_and_undone_on_a_phone(open_page, axe):
    page = open_page(link({"filter": "hill giant"}), viewport={"width": 360, "height": 800}, color_scheme="dark")
    page.click("#campaign-party")
    page.click("#campaign-paste summary")
    page.get_by_label("Stat blocks").fill(f"{MARSH_BRUTE}\n\n{FEN_REAVER}")
    page.click("#add-pasted")
    wait_for(page, "Marsh Brute and Fen Reaver at level 8")
    expect(page.get_by_label("Stat blocks")).to_have_value("")
    page.select_option("#level-level", "5")

    page.click("#campaign-foes")
    page.click("#campaign-pick")
    page.locator("#dialog input[type=search]").fill("iron golem")
    page.locator("#dialog .choice").get_by_text("Iron Golem", exact=True).click()
    wait_for(page, "at level 5, against Iron Golem")
    page.click("#cell-0-all-0-deals")
    page.evaluate("document.querySelectorAll('#view details').forEach(fold => fold.open = true)")
    assert axe(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.get_by_label("Remove Iron Golem").click()
    expect(page.locator("#campaign-filter")).to_have_value("hill giant")
    page.click("#undo")
    wait_for(page, "against Iron Golem")
    page.click("#campaign-saved")
    page.fill("#campaign-name", "Tomb")
    page.click("#new-campaign")
    page.fill("#campaign-filter", "teapots")
    expect(page.locator("#campaign-results")).to_contain_text('The bestiary has no "teapots"')

    page.reload()
    assert settled_state(page) == "ready"
    expect(page.locator("#campaign-filter")).to_have_value("teapots")
    page.click("#campaign-saved")
    page.get_by_role("button", name="Tomb", exact=True).click()
    wait_for(page, "Fen Reaver at level 5, against Iron Golem")


def test_under_5e_a_changed_house_rule_is_recomputed_alone(open_page):
    rule = templates()["5e-dr"]
    foes = [{"combatant": {"name": MARKUP, "hp": 40, "attacks": [{"bonus": 5}]}, "cr": cr} for cr in (3, 4)]
    page = open_page(link({"name": MARKUP, "foes": foes}, baseline="fifth", variant=rule["id"], house_rules=[rule]))
    wait_for(page, "measured from 5e AC")
    expect(page.locator("#campaign-lead")).to_contain_text("Under 5e armor as DR, fights are")
    page.click("#campaign-foes")
    page.click("#cell-0-all-0-takes")
    expect(page.locator("#matchups")).to_contain_text(MARKUP)
    assert page.locator("#injected, img[src=x]").count() == 0
    before = page.locator("#verdict-5e-dr").text_content()
    page.evaluate(in_python(WATCH_JOBS))
    page.click("#tab-rules")
    page.fill("#rule-defense", "ac + 5")
    page.click("#tab-campaign")
    wait_for(page, "measured from 5e AC")
    expect(page.locator("#verdict-5e-dr")).not_to_have_text(before)
    expect(page.locator("body")).to_have_attribute("data-jobs", re.compile("^( 5e-dr)+$"))


def test_pasting_a_block_of_the_other_game_offers_the_switch(open_page):
    page = open_page(link({"first": 9, "last": 9, "filter": "hill giant"}))
    page.click("#campaign-foes")
    page.click("#campaign-paste summary")
    page.get_by_label("Stat blocks").fill(BRASS_WARDEN)
    page.click("#add-pasted")
    wait_for(page, "against Brass Warden, measured from Standard AC")
    expect(page.locator("#drawer-foes")).to_contain_text("Brass Warden is a 5e creature")
    page.click("#campaign-switch")
    wait_for(page, "against Brass Warden, measured from 5e AC")
    expect(page.locator("#campaign-switch")).to_have_count(0)
