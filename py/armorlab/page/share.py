"""Making a share link, and leaving one."""

import json

from armorlab.document import compact
from armorlab.page import dom
from armorlab.page.panel import Action, Panel
from armorlab.saved.links import write_link
from armorlab.views import shell
from armorlab.views.roster import share_view


class SharePanel(Panel):
    @property
    def link(self) -> str:
        # What Convert shows is not in the link, so it opens on the odds.
        view = "" if self.app.view in (shell.HOME, "convert") else self.app.view
        return f"{dom.address()}#{write_link(self.app.scenario, view)}"

    def on_open(self, _action: Action) -> None:
        dom.open_dialog(shell.dialog("Share", share_view(self.link, bool(self.app.problems))))

    async def on_copy(self, _action: Action) -> None:
        await dom.copy(self.link)
        self.app.notify("Copied the link.")

    def on_download(self, _action: Action) -> None:
        dom.download("scenario.json", "application/json", json.dumps(compact(self.app.scenario), indent=2))

    def on_leave(self, _action: Action) -> None:
        shared = self.app.work
        self._return_to_own_work()
        self.app.notify("Back to your own work.", undo=lambda: self.app.replace_work(shared))

    def on_adopt(self, _action: Action) -> None:
        shared = self.app.work
        self._return_to_own_work()
        own = self.app.work
        panels = own.panels | {name: state for name, state in shared.panels.items() if state}
        self.app.replace_work(shared.model_copy(update={"link": "", "panels": panels}))
        self.app.notify("The shared scenario is now your work.", undo=lambda: self.app.replace_work(own))

    def _return_to_own_work(self) -> None:
        self.app.autosave.flush()
        self.app.undos.clear()
        dom.set_fragment("")
        self.app.take_up(self.app.keeper.own_work())


PANEL = SharePanel
