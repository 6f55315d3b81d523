"""The simulation on the page. It runs in slices, beside whatever else the user does."""

import asyncio
from time import perf_counter
from typing import cast

from armorlab.fights.roster import as_fought
from armorlab.fights.simulation import FIGHTS, Simulator
from armorlab.page import dom, tasks
from armorlab.page.fight_setup import SetupPanel
from armorlab.page.panel import Action, Panel, sliced
from armorlab.views.fight.wins import Progress, wins_card
from armorlab.views.fight_words import chance, sample_words
from armorlab.views.html import Html
from armorlab.views.wording import sentence

DRAW_SECONDS = 0.3


class WinsPanel(Panel):
    wanted = FIGHTS
    progress = Progress()
    _simulator: Simulator | None = None
    _task: "asyncio.Task[None] | None" = None
    _drawn_at = 0.0

    def card(self) -> Html:
        is_current = self._simulator is None or self._simulator.roster.scenario == as_fought(self.app.scenario)
        return wins_card(self.progress, self.wanted, is_current)

    def _draw(self, simulator: Simulator, running: bool, problem: str = "") -> None:
        self.progress = Progress(simulator.wanted, running, simulator.result() if simulator.done else None, problem)
        dom.render("who-wins", self.card())
        self._drawn_at = perf_counter()

    def on_size(self, action: Action) -> None:
        self.wanted = int(action.values["fights"])

    async def on_run(self, _action: Action) -> None:
        setup = cast(SetupPanel, await self.app.panel("fight_setup"))
        if not self.progress.running:
            self._simulator = Simulator(setup.valid_scenario(), self.wanted)
            self._draw(self._simulator, running=True)
            self._task = tasks.run(self._run(self._simulator))

    def on_stop(self, _action: Action) -> None:
        if self._task and self._simulator:
            self._task.cancel()
            self._draw(self._simulator, running=False)

    async def _run(self, simulator: Simulator) -> None:
        def refine(_piece: None) -> None:
            if perf_counter() > self._drawn_at + DRAW_SECONDS:
                self._draw(simulator, running=True)

        try:
            await sliced(simulator.run(), refine)
        except ValueError as error:
            self._draw(simulator, running=False, problem=sentence(error))
            return
        self._draw(simulator, running=False)
        result = simulator.result()
        dom.announce(" ".join([*(f"{s.name}: {chance(s.wins.value)}." for s in result.sides), sample_words(result)]))


PANEL = WinsPanel
