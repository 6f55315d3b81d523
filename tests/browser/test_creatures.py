"""Pasting, converting and keeping creatures."""

from playwright.sync_api import expect

from tests.blocks import MARSH_BRUTE, TOLL_KEEPER


def test_a_paste_is_shown_before_it_replaces_anything(page):
    page.get_by_label("Pick or paste the attacker").click()
    page.click("#picker-paste")
    page.fill("#picker-paste-text", "Dear diary")
    expect(page.locator("#picker-results")).to_contain_text("stat block")
    expect(page.get_by_text("Use this creature")).to_have_count(0)
    page.fill("#picker-paste-text", MARSH_BRUTE)
    expect(page.locator("#picker-results")).to_contain_text("Left out")
    expect(page.locator("#attacker-name")).to_have_value("Ogre")
    page.get_by_label("slam +7").check()
    page.get_by_text("Use this creature").click()
    expect(page.locator(".headline")).to_contain_text("Marsh Brute hits Knight")
    expect(page.locator("#attacker-attacks-0-damage")).to_have_value("1d6+5")
    page.click("#undo")
    expect(page.locator(".headline")).to_contain_text("Ogre hits Knight")


def test_a_preset_is_found_by_search(page):
    page.get_by_label("Pick or paste the defender").click()
    page.fill("#picker-query", "musket")
    expect(page.locator(".choice")).to_have_count(1)
    page.click(".choice")
    expect(page.locator("#defender-name")).to_have_value("Musketeer")


def test_many_blocks_become_cards_that_print_copy_and_survive_a_reload(open_page):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.click("#tab-convert")
    page.fill("#convert-text", f"{MARSH_BRUTE}\n{TOLL_KEEPER}")
    page.locator("#convert-paste [type=submit]").click()
    expect(page.locator(".creature-card h3")).to_have_text(["Marsh Brute", "Toll Keeper"])
    expect(page.locator(".creature-card").first).to_contain_text("DR 9/armor")
    page.get_by_text("Copy as Markdown").click()
    expect(page.locator("#toast")).to_contain_text("Copied")
    assert "### Toll Keeper" in page.evaluate("navigator.clipboard.readText()")
    page.reload()
    expect(page.locator(".creature-card h3")).to_have_text(["Marsh Brute", "Toll Keeper"])
    page.emulate_media(media="print")
    expect(page.locator("#convert-text")).to_be_hidden()
    expect(page.locator(".creature-card").first).to_be_visible()


def test_converting_again_after_a_mended_block_adds_only_that_one(page):
    page.click("#tab-convert")
    page.fill("#convert-text", f"{MARSH_BRUTE}\n{TOLL_KEEPER.replace('Hit Points', 'Health')}")
    page.locator("#convert-paste [type=submit]").click()
    expect(page.locator("#convert-paste")).to_contain_text("no hit points")
    page.get_by_label("Attack with").select_option("1")
    page.fill("#convert-text", f"{MARSH_BRUTE}\n{TOLL_KEEPER}")
    page.locator("#convert-paste [type=submit]").click()
    expect(page.locator("#toast")).to_contain_text("Converted 1 creature. 1 creature already had a card.")
    expect(page.locator(".creature-card h3")).to_have_text(["Marsh Brute", "Toll Keeper"])


def test_undoing_a_pick_keeps_the_other_side_and_follows_a_swap(page):
    page.get_by_label("Pick or paste the attacker").click()
    page.fill("#picker-query", "musket")
    expect(page.locator(".choice")).to_have_count(1)
    page.click(".choice")
    expect(page.locator("#dialog")).to_be_hidden()  # Unlike `click`, `fill` does not wait for a covered field.
    page.fill("#defender-hp", "77")
    page.click("#swap")
    expect(page.locator("#defender-name")).to_have_value("Musketeer")
    page.click("#undo")
    expect(page.locator("#attacker-name")).to_have_value("Musketeer")
    page.click("#undo")
    expect(page.locator("#attacker-name")).to_have_value("Ogre")
    expect(page.locator("#defender-hp")).to_have_value("77")


def test_a_converted_creature_can_join_a_fight(page):
    page.click("#tab-convert")
    page.fill("#convert-text", f"{MARSH_BRUTE}\n{TOLL_KEEPER}")
    page.locator("#convert-paste [type=submit]").click()
    expect(page.locator(".creature-card h3")).to_have_text(["Marsh Brute", "Toll Keeper"])
    page.click("#tab-fight")
    page.click("#fight-add-1")
    page.fill("#picker-query", "toll keep")
    expect(page.locator("#picker-results h3")).to_have_text(["Your cards in Convert"])
    page.locator("#picker-results .choice").click()
    expect(page.locator("#view")).to_contain_text("Toll Keeper")


def test_text_that_is_no_block_changes_nothing_and_stays_in_the_box(page):
    page.click("#tab-convert")
    page.fill("#convert-text", "Dear diary")
    page.locator("#convert-paste [type=submit]").click()
    expect(page.locator("#convert-text")).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#convert-text")).to_have_value("Dear diary")
    expect(page.locator(".creature-card h3")).to_have_text(["Ogre", "Knight"])


def test_two_tabs_add_to_one_roster_and_a_deletion_can_be_undone(page, open_page):
    other = open_page(context=page.context)
    page.get_by_label("Save the attacker").click()
    expect(page.locator("#toast")).to_contain_text("Saved Ogre")
    other.get_by_label("Save the defender").click()
    page.click("#open-roster")
    expect(page.locator(".roster strong")).to_have_text(["Knight", "Ogre"])
    page.get_by_label("Delete Ogre").click()
    expect(page.locator(".roster strong")).to_have_text(["Knight"])
    page.locator("#dialog").get_by_text("Undo").click()
    expect(page.locator(".roster strong")).to_have_text(["Knight", "Ogre"])


def test_an_export_opens_in_another_browser(page, open_page, tmp_path):
    page.fill("#defender-name", "Sir Kay")
    page.get_by_label("Save the defender").click()
    page.click("#open-roster")
    with page.expect_download() as download:
        page.click("#export")
    other = open_page()
    other.click("#open-roster")
    (tmp_path / "bad.json").write_text("{")
    other.set_input_files("#import-file", tmp_path / "bad.json")
    expect(other.locator("#dialog")).to_contain_text("Nothing was imported")
    other.set_input_files("#import-file", download.value.path())
    expect(other.locator(".roster strong")).to_have_text(["Sir Kay"])
    expect(other.locator("#defender-name")).to_have_value("Sir Kay")
    other.locator("#dialog").get_by_text("Undo").click()
    expect(other.locator(".roster strong")).to_have_count(0)
    expect(other.locator("#defender-name")).to_have_value("Knight")
