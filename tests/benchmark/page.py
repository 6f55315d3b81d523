"""The page in Chromium: a keystroke and a knob's move against the second release, and memory over many edits."""

import json
import statistics

from playwright.sync_api import expect

from tests.benchmark.browser import DAMAGE_FIELD, built_sites, key_delay, keystroke_delay, link_to, ready_page
from tests.benchmark.pairs import LONG_FIGHT
from tests.benchmark.rows import Row
from tests.benchmark.sides import SECOND_RELEASE
from tests.browser.checks import in_python
from tests.harness import START_TIMEOUT_MS

RULE = {
    "id": "hide",
    "knobs": {"stops": {"value": 0, "min": 0, "max": 7}, "turns": {"value": 0, "min": 0, "max": 7}},
    "defense": "ac - natural / 2 + turns",
    "steps": [{"do": "subtract", "amount": "natural / 4 + stops"}, {"do": "at_least", "amount": 1}],
}
# No two edits in a row are alike, and there are more kinds than any cache holds.
EDIT = """async ([selector, first, last]) => {
  for (let number = first; number < last; number++) {
    const field = document.querySelector(selector);
    field.value = `1d${4 + (number % 9)}+${5 + (number % 41)}`;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    do await armorlab.painted();
    while (document.querySelector("[aria-busy]"));
  }
}"""


def knob_delay(page, number):
    """Raises one of the two knobs in turn, so that no value comes twice."""
    page.focus(f"#rule-knobs-{number % 2}-slider")
    delay = key_delay(page, "ArrowRight", "#board-matchup")
    wait_until_idle(page)
    return delay


def wait_until_idle(page):
    expect(page.locator("[aria-busy=true]")).to_have_count(0, timeout=START_TIMEOUT_MS)


def in_turn(browser, urls, link, delay, steps):
    """The median delay of each site. Both are open, and take each step in turn."""
    with ready_page(browser, urls[0] + link) as ours, ready_page(browser, urls[1] + link) as earlier:
        wait_until_idle(ours)
        wait_until_idle(earlier)
        turns = [[delay(page, step) for page in (ours, earlier)] for step in steps]
    return map(statistics.median, zip(*turns, strict=True))


def megabytes(page):
    """Python's whole WebAssembly memory, and what is alive in the JavaScript and DOM heaps."""
    page.wait_for_timeout(1000)
    python = json.loads(page.evaluate(in_python("import pyodide_js\nanswer = pyodide_js._module.HEAPU8.length")))
    tools = page.context.new_cdp_session(page)
    tools.send("HeapProfiler.collectGarbage")
    heaps = tools.send("Runtime.getHeapUsage")
    return (python + heaps["usedSize"] + heaps["embedderHeapUsedSize"]) / 1e6


def run():
    odds, rules = link_to(LONG_FIGHT), link_to(LONG_FIGHT | {"variant": "hide", "house_rules": [RULE]}, "rules")
    with built_sites(SECOND_RELEASE) as (browser, *urls):
        times = in_turn(browser, urls, odds, keystroke_delay, range(10, 70))
        yield Row("A keystroke that makes a new fight, to paint, against format 2's", "ms", *times, goal=1)
        times = in_turn(browser, urls, rules, knob_delay, range(14))
        yield Row("A knob's move to a new value, to paint, against format 2's", "ms", *times)
        with ready_page(browser, urls[0] + odds) as page:
            page.evaluate(EDIT, [DAMAGE_FIELD, 0, 100])
            early = megabytes(page)
            page.evaluate(EDIT, [DAMAGE_FIELD, 100, 1000])
            yield Row("The page's memory after 1,000 edits, against 100", "MB", megabytes(page), early, goal=1.1)
