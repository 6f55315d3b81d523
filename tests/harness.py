"""What the browser tests, the benchmark and the screenshots share."""

import threading
from contextlib import contextmanager

from armorlab.site.server import SiteHandler, SiteServer
from tests.browsers import find_chromium

# Generous, because a busy machine may be running several browsers.
START_TIMEOUT_MS = 120_000


@contextmanager
def serving(folder, handler=SiteHandler):
    """Serves a folder on loopback, and gives its address."""
    with SiteServer(folder, 0, handler) as server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


def chromium_options():
    """With no Chromium on PATH or in the setting, Playwright takes the one that it installed."""
    return {"executable_path": find_chromium(), "channel": "chromium"}


def settled_state(page):
    """Waits for loading to end, and gives "ready" or "failed"."""
    body = page.wait_for_selector("body:not([data-state=loading])", state="attached", timeout=START_TIMEOUT_MS)
    return body.get_attribute("data-state")
