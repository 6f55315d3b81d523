"""What the Campaign view asks of the worker, besides findings."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, NamedTuple

from armorlab.campaign.findings import all_fights
from armorlab.campaign.paces import PaceInOdds, pace_in_odds
from armorlab.campaign.setup import Entry, Setup, ready_stages, written_stages
from armorlab.document import Combatant, Scenario, compact
from armorlab.document.rulebook import chosen_first
from armorlab.support.spreadsheet import Sheet
from armorlab.support.text import counted
from armorlab.ui.findings.jobs import ROUGH, FindingsJob, groundwork
from armorlab.work.jobs import Job


class CampaignMatchup(NamedTuple):
    attacker: Combatant
    defender: Combatant
    in_odds: tuple[PaceInOdds, PaceInOdds]
    """Under the rule and under the baseline."""


@dataclass(frozen=True)
class MatchupJob(Job[None, CampaignMatchup]):
    """Finds a member and a foe of a fight in some findings."""

    findings: FindingsJob
    level: int
    kind: str | None
    place: int
    seat: int
    direction: str

    def run(self) -> Generator[None, None, CampaignMatchup]:
        setup, rules, is_rough = self.findings.setup, self.findings.rules, self.findings.is_rough
        stages = yield from ready_stages(setup, rules.baseline, ROUGH if is_rough else 1, only=(self.level, self.kind))
        member, foe = stages[0].party[self.seat].creature, stages[0].foes[self.place].creature
        attacker, defender = (member, foe) if self.direction == "deals" else (foe, member)
        enemies = stages[0].number if self.direction == "deals" else len(stages[0].party)
        now, usual = (
            pace_in_odds(attacker, defender, rules.variant_for(one), enemies) for one in (rules.variant, rules.baseline)
        )
        return CampaignMatchup(attacker, defender, (now, usual))


@dataclass(frozen=True)
class MatchupsSheetJob(Job[float, Sheet]):
    """Lists every matchup of one rule, against all foes."""

    findings: FindingsJob

    def run(self) -> Generator[float | None, None, Sheet]:
        setup, rules = self.findings.setup, self.findings.rules
        played = yield from groundwork(setup.key, rules.baseline, 1).play(
            rules.rules, rules.variant_for(rules.baseline)
        )
        figures = [f"{name}{end}" for name in ("Deals", "Takes", "Rounds", "Toll") for end in ("", " at baseline")]
        sheet: Sheet = [["Level", "Kind", "Number", "Foe", "Member", *figures]]
        titles = setup.titles
        for level, kind, number, _, name, _, seats, now, usual in all_fights(*(one.stages for one in played)):
            paces = zip(seats, now.deals, usual.deals, now.takes, usual.takes, strict=True)
            fight = (now.rounds, usual.rounds, now.toll, usual.toll)
            sheet += [[level, kind, number, name, titles[seat], *means, *fight] for seat, *means in paces]
        return sheet


@dataclass(frozen=True)
class FileJob(Job[None, dict[str, Any]]):
    """Writes the campaign as `armorlab assess` and `armorlab tune` read it."""

    setup: Setup
    rules: Scenario

    def run(self) -> Generator[None, None, dict[str, Any]]:
        yield
        shared = ("format", "baseline", "house_rules", "rulings")
        document = {name: value for name, value in compact(self.rules).items() if name in shared}
        others = (rule.id for rule in self.rules.rulebook.compared if rule.id != self.rules.baseline)
        document["variants"] = chosen_first(self.rules.rules.id, others)
        return document | {"stages": written_stages(self.setup, self.rules.baseline)}


@dataclass(frozen=True)
class PasteJob(Job[None, tuple[list[Entry], list[str]]]):
    """The text's creatures, and what is wrong with each block that cannot be read."""

    text: str
    most: int

    def run(self) -> Generator[None, None, tuple[list[Entry], list[str]]]:
        from armorlab.statblocks import each_stat_block

        entries, problems = [], []
        for block in each_stat_block(self.text):
            if read := block.reading:
                entries.append(Entry(combatant=read.combatant, cr=read.cr, guessed=bool(read.guessed)))
            else:
                problems.append(f"{block.title}: {block.problem}")
            if len(entries) > self.most:
                raise ValueError(f"this text has more than {counted(self.most, 'stat block')}, the most that fit here")
            yield
        return entries, problems
