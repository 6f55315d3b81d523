"""Builds the work tree and pictures the page: wide and phone-sized, light and dark."""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from armorlab.site import build
from tests.harness import chromium_options, serving, settled_state

VIEWPORTS = [{"width": 1440, "height": 900}, {"width": 390, "height": 844}]


def picture(page, folder):
    for viewport in VIEWPORTS:
        for scheme in ("light", "dark"):
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=scheme)
            page.wait_for_timeout(400)  # Charts redraw after a resize.
            path = folder / f"{viewport['width']}-{scheme}.png"
            page.screenshot(path=path, full_page=True)
            print(path)


def main():
    parser = argparse.ArgumentParser(prog="dev.py screenshots", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("screenshots"))
    parser.add_argument("--fragment", default="", help="what follows # in the address")
    parser.add_argument("--click", action="append", default=[], metavar="SELECTOR", help="click this first; repeatable")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as site, serving(Path(site)) as url, sync_playwright() as playwright:
        build(Path(site))
        page = playwright.chromium.launch(**chromium_options()).new_page(viewport=VIEWPORTS[0])
        page.on("console", lambda message: message.type == "error" and print("Console error:", message.text))
        page.on("pageerror", lambda error: print("Page error:", error))
        page.goto(f"{url}#{args.fragment}")
        print("The page is", settled_state(page))
        page.wait_for_timeout(2000)  # The log and the charts arrive after the page is ready.
        for selector in args.click:
            page.click(selector)
            page.wait_for_timeout(1000)
        picture(page, args.folder)


if __name__ == "__main__":
    main()
