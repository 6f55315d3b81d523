"""The Odds view."""

import asyncio
import re

from armorlab.page import dom, messages, tasks
from armorlab.page.panel import Action, Panel, sliced
from armorlab.page.runtime import rest_loaded
from armorlab.views.odds import odds_view
from armorlab.views.summary import Summary, headline_text, summarize

LOG_DELAY_SECONDS = 0.15
ICEPOOL_DICE = re.compile(r"d[0-9]+(k[hl]|ro|!)")
"""Dice that keep, reroll or explode, in their plain form."""


class OddsPanel(Panel):
    summary: Summary | None = None

    @property
    def shows_form(self) -> bool:
        return True

    async def show(self) -> None:
        scenario = self.app.scenario
        if self.summary is None or self.summary.scenario is not scenario:
            if ICEPOOL_DICE.search(scenario.model_dump_json()):
                await rest_loaded()  # An import that has to fetch blocks the page, and lets Firefox run tasks in it.
            try:
                self.summary = await sliced(
                    summarize(scenario), lambda _: dom.set_attribute("view", "aria-busy", "true")
                )
            finally:
                dom.set_attribute("view", "aria-busy", None)
        dom.render("view", odds_view(self.summary))
        dom.announce(headline_text(self.summary))
        tasks.run(self._show_log(self.summary))

    async def _show_log(self, summary: Summary) -> None:
        # The log comes with the rest of the download, and need not keep up with each keystroke.
        await asyncio.sleep(LOG_DELAY_SECONDS)
        if summary is self.summary and self.app.view == self.name:
            try:
                await (await self.app.panel("log")).show()
            except ValueError as error:
                messages.complain(error)

    async def on_copy(self, _action: Action) -> None:
        if self.summary:
            await dom.copy(f"{self.summary.scenario.rules.name}: {headline_text(self.summary)}")
            self.app.notify("Copied the headline.")


PANEL = OddsPanel
