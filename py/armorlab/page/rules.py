"""The Rules view."""

from armorlab.page import dom
from armorlab.page.panel import Panel
from armorlab.views.rules import rules_view


class RulesPanel(Panel):
    async def show(self) -> None:
        dom.render("view", rules_view(self.app.form_state))


PANEL = RulesPanel
