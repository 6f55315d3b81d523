"""Checks that the page works, for the tests of how it is hosted and loaded."""

from playwright.sync_api import expect

from armorlab.views.shell import VIEWS

DAMAGE_FIELD = 'input[data-path="attacker.attacks.0.damage"]'
# Keeping dice takes icepool, which the built site loads after start-up.
POOL, POOL_RESULT = "4d6kh3", "10.7 damage"
OPENING_RESULT = "14.0 damage"


def assert_calculates(page):
    expect(page.locator("#app")).to_contain_text(OPENING_RESULT)
    page.fill(DAMAGE_FIELD, POOL)
    expect(page.locator("#app")).to_contain_text(POOL_RESULT)


def assert_every_view_opens(page):
    for view in VIEWS:
        page.click(f"#tab-{view}")
        expect(page.locator("#main")).to_have_attribute("data-view", view)
        expect(page.locator("#view")).not_to_be_empty()
