"""Export and import, and the versions that were put aside."""

from collections.abc import Iterable, Mapping

from armorlab.support.text import capitalized, counted, listed
from armorlab.ui.backup.actions import BringBack, Discard, ExportEverything, ImportFile, KeepBeside, OpenImported
from armorlab.ui.widgets.basic import FILE_TYPES, button, file_button, hint, toolbar
from armorlab.ui.widgets.html import Html, join, tag
from armorlab.work.draft import get
from armorlab.work.intake import Intake
from armorlab.work.kinds import ASIDE, Kind, kind_named
from armorlab.work.saved.storage import Data
from armorlab.work.store import Store

MOST_LISTED = 50
MOST_UNFOLDED = 2
"""More would push the creatures out of sight."""
_NAME_PATHS = (
    "name",
    "label",
    "combatant.name",
    "rule.name",
    "draft.attacker.name",
    "draft.defender.name",
    "sides.0.members.0.combatant.name",
    "sides.1.members.0.combatant.name",
)


def backup_tools() -> Html:
    return join(
        toolbar(
            button("Export everything", ExportEverything(), id="export"),
            file_button("Import a file", ImportFile(), FILE_TYPES, "import-file"),
        ),
        hint(
            "An export holds all of your work. Keep one: a browser may erase what you saved, as Safari does after "
            "seven days without a visit. Importing only adds to what you have."
        ),
    )


def aside_list(store: Store) -> Html:
    """The latest first."""
    records = store.records(ASIDE)
    rows = [_aside_row(key, records[key].data) for key in store.ids(ASIDE)[: -MOST_LISTED - 1 : -1]]
    if not rows:
        return Html()
    about = hint("Versions that would otherwise have been overwritten. Using one puts the present one here.")
    title = tag("summary", f"Put aside ({len(records):,})")
    return tag("details", title, about, tag("ul", rows, class_="kept"), class_="fold", open=len(rows) <= MOST_UNFOLDED)


def _aside_row(key: str, aside: Data) -> Html:
    kind = kind_named(str(aside.get("kind")))
    names = [str(name)[:60] for path in _NAME_PATHS if (name := get(aside.get("data"), path))]
    title = capitalized(kind.noun) + (f": {' against '.join(names[:2])}" if names else "")
    return tag(
        "li",
        tag("div", tag("strong", title), hint(capitalized(str(aside.get("why", ""))))),
        toolbar(
            button("Use", BringBack(key), aria_label=f"Use {title}"),
            aside.get("id") != kind.name and button("Keep both", KeepBeside(key), aria_label=f"Keep both: {title}"),
            button("Discard", Discard(key), kind="quiet", aria_label=f"Discard {title}"),
        ),
        id=f"aside-{key}",
    )


def _amounts(counts: Mapping[Kind, int]) -> str:
    return listed(counted(count, kind.noun) for kind, count in counts.items())


def _nouns(kinds: Iterable[Kind]) -> str:
    return listed(kind.noun for kind in kinds)


def added(intake: Intake) -> str:
    """Nothing, where nothing was."""
    sentences = []
    if intake.added:
        sentences.append(f"Added {_amounts(intake.added)}.")
    if intake.crowded_out:
        sentences.append(f"Put {_amounts(intake.crowded_out)} aside, under Roster, that could not be added.")
    return " ".join(sentences)


def displaced(intake: Intake) -> str:
    return f"Find your earlier {_nouns(intake.displaced)} under Roster." if intake.displaced else ""


def imported(intake: Intake) -> str:
    if intake.waiting or intake.added or intake.crowded_out:
        return f"Imported the file. {added(intake)}".strip()
    return "You already have all that is in the file."


def open_question(intake: Intake, played: str = "") -> Html:
    """`played` says what the file is, if it is a day or a campaign."""
    question, unused = f"The file has its own {_nouns(intake.waiting)}. Open that work now?", "that is not in use"
    if played:
        question = f"The file is {played}. Switch to its rules and open it now?"
        unused = "of your matchup with the other rules"
    return join(
        tag("p", question),
        hint(f"Nothing is lost either way: the version {unused} is put aside, under Roster."),
        toolbar(
            button("Open its work", OpenImported(), kind="primary", id="open-imported"),
            tag("button", "Stay with mine", type="button", data_dismiss=True, data_autofocus=True),
        ),
    )
