"""Opens the files that `armorlab assess` and `armorlab forecast` read, as the page's own campaign and day."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from armorlab.campaign.models import Campaign
from armorlab.campaign.setup import MAX_OWN_FOES, Entry, Setup, nearest_level, written_stages
from armorlab.catalog.builds import LEVELS, builds
from armorlab.catalog.examples import opening
from armorlab.document import Combatant, Scenario, compact
from armorlab.document.rulebook import UnderEachRule
from armorlab.fights.day import Day
from armorlab.fights.day_plan import DayPlan, PlannedFight, PlannedFoe
from armorlab.models.base import Model
from armorlab.support.text import fold
from armorlab.work.kinds import CAMPAIGN, DAY, SETTINGS, Kind
from armorlab.work.saved.recognizing import COMMANDS
from armorlab.work.saved.storage import Item, content_id

VIEW = "campaign"
Opened = tuple[Scenario, str, list[Item]]
"""The rules, the view to open, and its records and settings."""


def opened_day(document: dict[str, Any]) -> Opened:
    day = Day.model_validate(document)
    if day.adapts is False:
        raise _beyond_the_page("day", "everyone adapts to their enemies there")
    level = nearest_level(day.level or LEVELS[0])
    fights = [
        PlannedFight(
            foes=[PlannedFoe(combatant=foe, count=len(list(same))) for foe, same in groupby(one.foes)], then=one.then
        )
        for one in day.encounters
    ]
    members = _party(document["party"], day.party, day.baseline)
    party = _record(CAMPAIGN, Setup(name=day.name, party=members))
    plan = _record(DAY, DayPlan(name=day.name, level=level, fights=fights))
    return _opened(day, [party, plan], {"open": party.id, "day": True, "open_day": plan.id, "tactic": day.targeting})


def opened_campaign(document: dict[str, Any]) -> Opened:
    """The page keeps a party and a range of levels, and not stages, so it cannot hold every campaign."""
    stages = document["stages"]
    # The page's own file has thousands of foes, so only its first stage is read in full.
    start = Campaign.model_validate(document | {"stages": stages[:1]} if isinstance(stages, list) else document)
    [stage], level = start.stages, start.stages[0].level
    party = _party(stages[0]["party"], stage.party, start.baseline)
    setup = Setup(party=party, first=nearest_level(level), last=nearest_level(level), level=nearest_level(level))
    if not stages[1:] and stage.number == 1 and level in LEVELS and len(stage.foes) <= MAX_OWN_FOES:
        found: Setup | None = setup.changed(foes=[Entry(combatant=foe, cr=foe.about.cr) for foe in stage.foes])
    else:
        found = _that_writes(stages, setup, start.baseline)
    if found is None:
        why = "it holds one stage against single foes, or the four kinds of fight at each level"
        raise _beyond_the_page("campaign", why)
    record = _record(CAMPAIGN, found)
    return _opened(start, [record], {"open": record.id, "day": False})


def _that_writes(stages: list[Any], first: Setup, baseline: str) -> Setup | None:
    """Find the campaign from which the page would write these very stages."""
    match stages[0], stages[-1]:
        case {"foes": [{"bestiary": str(words)}]}, {"level": int(last)}:
            with suppress(ValueError):
                setup = first.changed(last=last, filter=words)
                return setup if written_stages(setup, baseline) == stages else None
    return None


def _party(entries: list[Any], creatures: list[Combatant], baseline: str) -> list[Entry]:
    """Builds with nothing of their own but a name stay builds, so that they grow with the level."""
    plain = [
        Entry(build=build, name=entry.get("name", ""))
        for entry in entries
        if isinstance(entry, dict)
        and entry.keys() <= {"build", "name"}
        and (build := fold(entry.get("build", ""))) in builds(baseline)
    ]
    return plain if len(plain) == len(entries) else [Entry(combatant=one) for one in creatures]


def _record(kind: Kind, model: Model) -> Item:
    data = compact(model)
    return Item(kind.name, content_id(data), data)


def _opened(played: UnderEachRule, records: list[Item], settings: dict[str, Any]) -> Opened:
    """Choose the first rule that the file lists, where the page writes the one that it was saved under."""
    rules = {name: getattr(played, name) for name in ("baseline", "house_rules", "rulings")}
    chosen = {"variant": played.variants[0] if played.variants else played.baseline}
    scenario = Scenario.model_validate(opening().scenario | rules | chosen)
    return scenario, VIEW, [*records, Item(SETTINGS.name, VIEW, settings)]


def _beyond_the_page(kind: str, why: str) -> ValueError:
    return ValueError(
        f"this is a {kind} that the page cannot open, as {why}; "
        f"give it to `armorlab {COMMANDS[kind]}` on the command line"
    )
