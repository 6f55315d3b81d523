"""Exporting the user's work as a file, importing one, and adopting a link's."""

import json
from collections.abc import Generator, Sequence
from contextlib import suppress
from typing import NamedTuple

from armorlab.document import Combatant, HouseRule, Scenario, compact
from armorlab.work.draft import to_draft
from armorlab.work.intake import Intake, open_work, take_in
from armorlab.work.kinds import ASIDE, CREATURE, ENCOUNTER, FIGHT, FORM, RULE, SETTINGS
from armorlab.work.saved.exports import Export, KeptCreature
from armorlab.work.saved.links import read_link
from armorlab.work.saved.reading import check_depth, read_json
from armorlab.work.saved.recognizing import kind_of, link_in
from armorlab.work.saved.storage import MAX_ROSTER, RECORD_FORMAT, Data, Item, StorageError, content_id
from armorlab.work.tab import PAGE, Work
from armorlab.work.upgrade import items_of
from armorlab.work.workspace import Workspace

IMPORTED = "from an imported file"
FROM_LINK = "from a shared link"
_RULES = ("baseline", "variant", "rulings")


def export_text(work: Work) -> str:
    """Export the user's own work. An open link's work is added to it, and replaces none of it."""
    items = work.own.store.items()
    if work.link:
        items += _beside(items, work.workspace.store.items())
    roster, rules, records = [], [], []
    for item in items:
        if item.kind == CREATURE.name and work.roster.get(item.id):
            roster.append({"id": item.id, "combatant": item.data})
        elif item.kind == RULE.name and set(item.data) == {"rule"} and work.own.rules.get(item.id):
            rules.append(item.data["rule"])
        else:
            records.append(item._asdict())
    parts = {"roster": roster, "house_rules": rules, "records": records}
    unreadable = work.own.store.unreadable_texts()
    document = {"format": RECORD_FORMAT, "kind": "armorlab-export", **parts, "unreadable": unreadable}
    return json.dumps(document, separators=(",", ":"))


def _beside(own: list[Item], visited: list[Item]) -> list[Item]:
    taken = {(item.kind, item.id): item.data for item in own}
    items = []
    for item in visited:
        if item.kind == SETTINGS.name or taken.get((item.kind, item.id)) == item.data:
            continue
        if (item.kind, item.id) in taken:
            item = Item(ASIDE.name, content_id(item), item._asdict() | {"why": FROM_LINK})
        items.append(item)
    return items


class Contents(NamedTuple):
    items: list[Item]
    unreadable: Sequence[str] = ()
    """Stored text that its writer could not read either."""
    opens: str = ""
    """What a day or a campaign is, in words. It has no matchup, and opens at once if its rules are in use."""


def read_file(data: bytes) -> Generator[None, None, Contents]:
    """Reads any of Armor Lab's own files, or a link. It pauses after each creature of a roster."""
    if link := link_in(data):
        return Contents(shown_items(*read_link(link)))
    document = read_json(data)
    match kind_of(document):
        case "house rule":
            return Contents([_rule_item(HouseRule.model_validate(document))])
        case "creature":
            creature = compact(Combatant.model_validate(document.get("combatant", document)))
            return Contents([Item(CREATURE.name, content_id(creature), creature)])
        case "fight":
            return Contents(
                [Item(FIGHT.name, content_id(document["fight"]), check_depth({"fight": document["fight"]}))]
            )
        case "campaign" | "day" as kind:
            from armorlab.work.played_files import opened_campaign, opened_day  # No other file needs the engines.

            scenario, view, records = (opened_day if kind == "day" else opened_campaign)(document)
            what = f"a {kind} for {scenario.rules.game.name}, under {scenario.rules.short_name}"
            return Contents(shown_items(scenario, view, records), opens=what)
        case "scenario" | None:
            return Contents(_scenario_items(Scenario.model_validate(document)))
    items = []
    if isinstance(roster := document.get("roster"), list) and len(roster) <= 2 * MAX_ROSTER:
        with suppress(ValueError):  # The whole document, below, names the fault's place.
            for entry in roster:
                kept = KeptCreature.model_validate(entry)
                items.append(Item(CREATURE.name, kept.id, compact(kept.combatant)))
                yield
            del document["roster"]
    export = Export.model_validate(document)
    items += map(_rule_item, export.house_rules)
    items += [Item(record.kind, record.id, record.data) for record in export.records]
    if export.work:
        items += items_of(export.work)
    return Contents(items, list(export.unreadable.values()))


def shown_items(scenario: Scenario, view: str, items: Sequence[Item]) -> list[Item]:
    """Returns all that a link holds as records."""
    return [*_scenario_items(scenario), *items, Item(SETTINGS.name, PAGE, {"view": view})]


def _rule_item(rule: HouseRule) -> Item:
    return Item(RULE.name, rule.id, {"rule": compact(rule)})


def _scenario_items(scenario: Scenario) -> list[Item]:
    draft: Data = to_draft(scenario)
    items = [_rule_item(rule) for rule in scenario.house_rules]
    if scenario.encounter:
        items.append(Item(ENCOUNTER.name, ENCOUNTER.name, draft["encounter"]))
    form = {name: part for name, part in draft.items() if name not in ("format", "house_rules", "encounter")}
    return [*items, Item(FORM.name, FORM.name, {"draft": form})]


def _with_own_matchup(item: Item, workspace: Workspace) -> Item:
    """The form holds the rules too, so a file with only rules brings the user's own creatures under them."""
    if item.kind != FORM.name or workspace.problems:  # A form with a mistake could not take on the rules.
        return item
    own = {name: part for name, part in workspace.draft.items() if name not in (*_RULES, "encounter")}
    rules = {name: part for name, part in item.data["draft"].items() if name in _RULES}
    return item._replace(data=(workspace.store.get(FORM) or {}) | {"draft": own | rules})


def import_contents(workspace: Workspace, contents: Contents) -> Intake:
    """Add a file's contents to the workspace. Call it in a transaction, so that a refused file leaves nothing."""
    items = [_with_own_matchup(item, workspace) for item in contents.items] if contents.opens else contents.items
    intake = take_in(workspace, items, IMPORTED)
    if intake.crowded_out[CREATURE]:
        over = intake.crowded_out[CREATURE]
        raise ValueError(f"a roster holds at most {CREATURE.most:,} creatures; delete {over:,} first")
    with suppress(StorageError):  # The file still has it.
        for text in contents.unreadable:
            workspace.store.keep_unreadable(text)
    return intake


def adopt(own: Workspace, visited: Workspace) -> Intake:
    """Make a link's work the user's own.

    Its form and encounter replace the user's, which are put aside. All else is added.
    """
    intake = take_in(own, visited.store.items(), FROM_LINK)
    open_work(own, intake, "yours before a shared link")
    return intake
