"""The loop from an event to what is drawn."""

import asyncio
from typing import Any, TypeVar, cast

from armorlab.models.problems import explain
from armorlab.ui.form.slots import form_regions
from armorlab.ui.page import dom, messages, tasks
from armorlab.ui.page.context import Page
from armorlab.ui.page.panel import Panel
from armorlab.ui.page.runtime import load_panel, panel_name
from armorlab.ui.shell import frame as shell_frame
from armorlab.ui.shell.autosave import Autosave
from armorlab.ui.shell.masthead import head_regions
from armorlab.ui.shell.reminder import BackupReminder
from armorlab.ui.shell.storage import site_storage
from armorlab.ui.widgets.actions import ActionRequest, Given
from armorlab.ui.widgets.basic import notice
from armorlab.ui.widgets.html import Html, join
from armorlab.ui.widgets.navigation import HOME, VIEWS
from armorlab.ui.widgets.wording import sentence
from armorlab.work.kinds import ASIDE, Kind, kind_named
from armorlab.work.saved.links import is_link
from armorlab.work.store import OTHER_TAB
from armorlab.work.tab import PAGE, Work

P = TypeVar("P")
FIRST_PANELS = ("shell", "form", "odds")
"""These come with the page; the others come with the rest of the download."""
FIRST_SHOW_DELAY_SECONDS = 0.2
HEARING_SECONDS = 0.05
"""Another tab's import comes as thousands of events, which are drawn as one."""


class App(Page):
    def __init__(self) -> None:
        self.autosave = Autosave(self._save, self.draw_frame)
        self._changes = 0
        self._failure = ""
        self._panels: dict[str, Panel] = {}
        self._showing: asyncio.Task[None] | None = None
        self._hearing: asyncio.TimerHandle | None = None
        self._reminder = BackupReminder(self.draw_frame)
        self._storage = site_storage("localStorage")
        super().__init__(Work(self._storage, site_storage("sessionStorage"), self._changed))

    async def start(self) -> None:
        for name in FIRST_PANELS:
            await self.load(name)
        self._follow_address()
        is_as_built = not dom.is_restoring() and self.view == HOME and not self._changes
        await dom.connect(self._receive)
        if dom.is_empty("app"):
            dom.render("app", shell_frame.frame({}))
        elif is_as_built and self._showing is None:
            # The HTML already shows all this. Only the log is missing, and typing need not wait for it.
            self._showing = tasks.run(self._show_later())
            return
        self.draw_frame()
        self.refresh()
        if self._showing:
            await asyncio.wait([self._showing], timeout=0.5)  # Long work goes on while the user types.

    def save(self) -> str:
        self.autosave.flush()
        return self.autosave.trouble

    # Panels

    def panel(self, kind: type[P]) -> P:
        maker = cast(type[Panel], kind)
        name = panel_name(maker.__module__)
        if name not in self._panels:
            self._panels[name] = maker(self, name)
        return cast(P, self._panels[name])

    async def load(self, name: str) -> Panel:
        if name not in self._panels:
            self.panel((await load_panel(name)).PANEL)
        return self._panels[name]

    # Where the user is

    def open_view(self, view: str) -> None:
        if view != self.view:
            self.view = view
            self.remember(PAGE, view=view)
            self._mark_place(self.work.link, is_new=True)
            dom.render("view", Html())
        self.refresh()

    def open_link(self, fragment: str) -> None:
        dom.set_place(fragment, "", is_new=True)
        self._address_changed()

    def _address_changed(self) -> None:
        self.autosave.flush()
        before = (self.work.link, self.view)
        self._follow_address()
        if before != (self.work.link, self.view):
            dom.close_dialog()
            dom.render("view", Html())
        if before[0] != self.work.link:
            messages.clear()
        self.draw_frame()
        self.refresh()

    def _follow_address(self) -> None:
        fragment, trouble = dom.fragment(), self.work.trouble
        self.work.trouble = ""
        try:
            if is_link(fragment):
                self.work.visit(fragment)
            else:
                self.work.leave()
        except ValueError as error:
            self.work.leave()
            shown = "your own work" if self.work.own.is_begun else "the opening example"
            trouble = f"The link could not be opened: {explain(error, most=1)}. This is {shown} instead."
        if unreadable := self.store.unreadable:
            reason = next(iter(unreadable.values()))
            trouble = trouble or f"Some saved work could not be opened: {reason}. It is kept, and goes into an export."
        self.banner = trouble and notice(trouble, kind="error")
        view = dom.view_in_history() or str(self.settings(PAGE).get("view"))
        self.view = view if view in VIEWS else HOME
        self._mark_place(fragment, is_new=False)

    def _mark_place(self, fragment: str, is_new: bool) -> None:
        dom.set_place(fragment, self.view, is_new)
        dom.title_with("" if self.view == HOME else VIEWS[self.view])

    # Events

    def _changed(self, kind: Kind, _identifier: str) -> None:
        self._changes += 1
        self.autosave.schedule()
        self._reminder.note(kind)

    def _save(self) -> None:
        before = self._changes
        try:
            self.work.save()
        finally:
            if self._changes != before:  # Another tab had changed the same record.
                self.draw_frame()

    def _receive(self, event: dict[str, Any], file: bytes) -> None:
        match event["type"]:
            case "edit":
                # Otherwise the browser would draw a frame for the keystroke before its results are even begun.
                self.edit(event["path"], event["value"], at_once=True)
            case "action":
                tasks.run(self._act(event["action"], Given(event["values"], file, event["arg"])), at_once=True)
            case "leave":
                self.autosave.flush()
            case "address":
                self._address_changed()
            case "storage":
                self._hear(event["key"])

    def _hear(self, key: str | None) -> None:
        before = self._changes
        self.work.hear(key and self._storage.bare(key))
        if self._changes != before and self._hearing is None:
            self._hearing = asyncio.get_event_loop().call_later(HEARING_SECONDS, self._heard)

    def _heard(self) -> None:
        self._hearing = None
        self.records_changed()

    async def _act(self, text: str, given: Given) -> None:
        try:
            request = ActionRequest.read(text)
            outcome = (await self.load(request.panel)).handle(request, given)
            if outcome is not None:
                await outcome
        except ValueError as error:
            messages.complain(error)

    # Drawing

    def refresh(self, at_once: bool = False) -> None:
        if self._showing:
            self._showing.cancel()
        self._showing = tasks.run(self._show(), at_once)

    async def _show_later(self) -> None:
        await asyncio.sleep(FIRST_SHOW_DELAY_SECONDS)
        await self._show()

    async def _show(self) -> None:
        # The frame waits for the next paint, so that a keystroke's results come first.
        frame = tasks.run(self._draw_frame_after_paint())
        failure = ""
        try:
            panel = await self.load(self.view)
            dom.set_attribute("main", "data-view", self.view)
            dom.set_attribute("forms", "hidden", None if panel.shows_form else "")
            await panel.show()
        except ValueError as error:
            failure = sentence(error)
        if failure != self._failure:
            self._failure = failure
            await frame
            self.draw_frame()

    async def _draw_frame_after_paint(self) -> None:
        await dom.painted()
        self.draw_frame()

    def draw_frame(self) -> None:
        history = self.work.history
        regions = head_regions(self.scenario, self.view)
        if (shown := self._panels.get(self.view)) is None or shown.shows_form:
            regions |= form_regions(self.form_state)
        regions |= {
            "history": shell_frame.history(
                *(steps[-1].name if steps else "" for steps in (history.done, history.undone))
            ),
            "status": self._banners(),
            "stale": shell_frame.staleness(self.problems, self._failure),
        }
        for identifier, html in regions.items():
            dom.render_if_changed(identifier, html)
        dom.set_attribute("main", "data-stale", "" if self.problems or self._failure else None)

    def _banners(self) -> Html:
        conflicts = (
            shell_frame.conflict_banner(key, kind_named(str(record.data.get("kind"))).noun)
            for key, record in self.store.records(ASIDE).items()
            if record.data.get("why") == OTHER_TAB and not record.data.get("seen")
        )
        trouble = self.autosave.trouble
        return join(
            self.banner,
            bool(self.work.link) and shell_frame.link_banner(self.work.own.is_begun),
            next(conflicts, None),
            shell_frame.storage_banner(trouble)
            if trouble
            else self._reminder.is_due(self.work) and shell_frame.backup_banner(),
            self.current_note(),
        )
