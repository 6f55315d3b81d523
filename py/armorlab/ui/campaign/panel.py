"""The Campaign view: it draws what is known, and fills in as the worker finds the rest."""

import asyncio
import json

from armorlab.campaign.findings import DIRECTIONS, paces_in
from armorlab.campaign.models import KINDS
from armorlab.compare import ways
from armorlab.support.spreadsheet import as_csv_file, with_columns
from armorlab.ui.campaign import actions
from armorlab.ui.campaign.exports import campaign_post, standing_alone, summary_sheet
from armorlab.ui.campaign.jobs import FileJob, MatchupJob, MatchupsSheetJob
from armorlab.ui.campaign.results import frame, refusal, results_view
from armorlab.ui.campaign.setup_panel import CampaignSetupPanel
from armorlab.ui.campaign.shown import CampaignState, ChosenCell
from armorlab.ui.campaign.tables import why_odds_differs
from armorlab.ui.campaign.verdicts import answer_text
from armorlab.ui.findings.cache import VIEW, FindingsCache, open_id, open_setup
from armorlab.ui.findings.jobs import FindingsJob
from armorlab.ui.page import dom, messages, worker
from armorlab.ui.page.panel import Panel, Shared, handles
from armorlab.ui.widgets.post import Post
from armorlab.ui.widgets.wording import percent, sentence
from armorlab.work.draft import to_draft
from armorlab.work.kinds import CAMPAIGN

STATIC = ("charts.css", "campaign.css")
TYPING_SECONDS = 0.35
"""A filter is tried once its typing pauses."""


class CampaignPanel(Panel):
    _day: Panel | None = None

    @property
    def _as_day(self) -> bool:
        return self.settings.get("day") is True

    @property
    def _known(self) -> FindingsCache:
        return FindingsCache(open_setup(self.app), self.app.scenario)

    @property
    def _shown(self) -> CampaignState:
        known, scenario = self._known, self.app.scenario
        rules = {rule.id: rule for rule in (*scenario.rulebook.compared, scenario.rules)}
        cell = None
        match self.settings.get("cell"):
            case [None | int() as tier, kind, None, None] if kind in (None, *KINDS):
                cell = ChosenCell(tier, kind)
            case [None | int() as tier, None, int(seat), direction] if direction in DIRECTIONS:
                cell = ChosenCell(tier, None, seat, direction)
        measure = self.settings.get("measure")
        found = known.findings(list(rules))
        chosen = rules[scenario.rules.id]
        return CampaignState(
            known.setup, rules, chosen, found, known.unplayed, "rounds" if measure == "rounds" else "toll", cell
        )

    async def show(self) -> None:
        setting_up = self.app.panel(CampaignSetupPanel)
        dom.render("view", frame(open_setup(self.app), self._as_day))
        setting_up.draw()
        if self._as_day:
            self._day = day = await self.app.load("day")
            await day.show()
            return
        dom.set_attribute("campaign-results", "data-complete", None)
        if setting_up.was_typed_in():
            dom.set_attribute("campaign-results", "inert", "")
            await asyncio.sleep(TYPING_SECONDS)
        dom.set_attribute("campaign-results", "inert", None)
        try:
            await self._fill_in()
        except ValueError as error:
            dom.render("campaign-results", refusal(sentence(error)))

    async def _fill_in(self) -> None:
        """Every rule gets a first answer before any is refined, and the chosen one comes first each time."""
        shown, known = self._draw(), self._known
        rules = list(dict.fromkeys((shown.chosen.id, *shown.rules)))
        await known.complete(rules[:1], self._announce)
        await known.complete(rules, self._redraw)
        if known.findings(rules[:1])[rules[0]].is_rough:
            await known.refine(rules[0], lambda share: dom.set_attribute("campaign-progress", "value", f"{share:.2f}"))
            self._announce()
        for rule, found in known.findings(rules).items():
            if found.is_rough:
                await known.refine(rule)
                self._draw()

    def _draw(self) -> CampaignState:
        shown = self._shown
        dom.render("campaign-results", results_view(shown))
        dom.set_attribute("campaign-results", "data-complete", "" if shown.is_complete else None)
        return shown

    def _redraw(self) -> None:
        self._draw()

    def _announce(self) -> None:
        if (shown := self._draw()).found:
            dom.announce(answer_text(shown, shown.found))

    def shared(self) -> Shared:
        key, rules = open_id(self.app), [rule.id for rule in self.app.scenario.house_rules]
        note = f"The campaign goes along{', with your house rules' if rules else ''}."
        settings, records = {**self.settings, "open": key}, [(CAMPAIGN, key)] if key else []
        if self._as_day and self._day:
            of_day = self._day.shared()
            return Shared({**settings, **of_day.settings}, [*records, *of_day.records], of_day.rules, of_day.note)
        return Shared(settings, records, rules, note)

    async def post(self) -> Post | None:
        if self._as_day and self._day:
            return await self._day.post()
        if not ((shown := self._shown).found and shown.found.overview.fights):
            raise ValueError("this campaign has no results yet")
        return campaign_post(shown, shown.found)

    @handles(actions.TryAgain)
    def try_again(self, _action: actions.TryAgain) -> None:
        self.app.refresh()

    @handles(actions.ShowDay)
    def show_day(self, action: actions.ShowDay) -> None:
        self.remember(day=action.as_day)
        self.app.refresh()

    @handles(actions.ShowMeasure)
    def show_measure(self, action: actions.ShowMeasure) -> None:
        self.remember(measure=action.measure)
        self._draw()

    @handles(actions.ToggleCell)
    def toggle_cell(self, action: actions.ToggleCell) -> None:
        cell = [action.tier, action.kind, action.seat, action.direction]
        self.remember(cell=None if self.settings.get("cell") == cell else cell)
        self._draw()
        dom.focus("matchups-title")

    @handles(actions.CloseCell)
    def close_cell(self, _action: actions.CloseCell) -> None:
        if cell := self._shown.cell:
            self.remember(cell=None)
            self._draw()
            dom.focus(cell.id)

    @handles(actions.OpenMatchup)
    async def open_matchup(self, action: actions.OpenMatchup) -> None:
        shown, app, wanted = self._shown, self.app, (action.level, action.kind, action.place)
        found, direction = shown.found, DIRECTIONS[action.direction == "takes"]
        if not (found and (fights := [one for one in found.listed if (one.level, one.kind, one.place) == wanted])):
            return
        question = FindingsJob.of(shown.setup, app.scenario, shown.chosen.id, found.is_rough)
        attacker, defender, in_odds = await worker.run(MatchupJob(question, *wanted, action.seat, direction))
        if app.view != VIEW:
            return
        with app.change(f"Opened {attacker.name} against {defender.name}, in place of your last matchup."):
            app.edit("attacker", to_draft(attacker))
            app.edit("defender", to_draft(defender))
            app.remember("odds", **ways.remembered(ways.BEST, attacker))
        app.open_view("odds")
        app.annotate(why_odds_differs(paces_in(fights[0], action.seat, direction), in_odds, shown))
        app.draw_frame()
        dom.focus("tab-odds")

    @handles(actions.Download)
    async def download(self, action: actions.Download) -> None:
        shown, scenario = self._shown, self.app.scenario
        if action.what == "file":
            document = await worker.run(FileJob(shown.setup, scenario))
            dom.download("armor-lab-campaign.json", "application/json", json.dumps(document, indent=1))
            return
        sheet = summary_sheet(shown)
        if action.what == "matchups":
            job = MatchupsSheetJob(FindingsJob.of(shown.setup, scenario, shown.chosen.id))
            sheet = await worker.run(job, lambda done: messages.tell(f"Listing every matchup: {percent(done[-1])}"))
            sheet = standing_alone(with_columns(sheet, Rule=shown.chosen.name), shown)
            messages.clear()
        dom.download(f"armor-lab-campaign-{action.what}.csv", "text/csv", as_csv_file(sheet))


PANEL = CampaignPanel
