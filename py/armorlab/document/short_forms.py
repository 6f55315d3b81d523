"""Reads the creatures of a fight, which may be short forms such as `{"creature": "goblin", "count": 8}`."""

from collections.abc import Mapping, Sequence
from typing import Any

from armorlab.document.combatant import ready_made
from armorlab.models.problems import Path, refuse

MAX_SIDE = 20

_FORMS = ("build", "creature", "bestiary")
_OF_A_MEMBER = ("count", "initiative", "flees_at", "zone_of")


def _is_short(entry: Any) -> bool:
    return isinstance(entry, Mapping) and any(form in entry for form in _FORMS)


def members_of(
    entry: Mapping[str, Any], level: int | None, baseline: str, own: Sequence[str] = ("hp",)
) -> list[dict[str, Any]]:
    """Give the members that a short form stands for. Any of the `own` fields beside it replaces the catalog's."""
    from armorlab.catalog.campaigns import expand_creature  # A page with no short form starts without the catalog.

    form = dict(entry)
    member = {key: form.pop(key) for key in _OF_A_MEMBER if key in form}
    if "combatant" in form:
        member, form = member | form, dict(form["combatant"])
    elif "bestiary" in form and "cr" not in form:  # Here the count is of different creatures.
        form["count"] = member.pop("count", 1)
    changed = {key: form.pop(key) for key in own if key in form}
    creatures = expand_creature(form, level, baseline, also=("count", *own))
    return [member | {"combatant": ready_made(creature) | changed} for creature in creatures]


def has_short_form(member: Any) -> bool:
    return isinstance(member, Mapping) and _is_short(member.get("combatant", member))


def with_members_in_full(encounter: Any, baseline: str) -> Any:
    """Give an encounter's JSON with the catalog's creatures in place of its short forms."""
    if not (isinstance(encounter, Mapping) and isinstance(sides := encounter.get("sides"), list)):
        return encounter
    return {**encounter, "sides": [_side_in_full(side, ("sides", at), baseline) for at, side in enumerate(sides)]}


def _side_in_full(side: Any, place: Path, baseline: str) -> Any:
    if not (isinstance(side, Mapping) and isinstance(entries := side.get("members"), list)):
        return side
    members: list[Any] = []
    for number, entry in enumerate(entries):
        try:
            fits = len(members) <= MAX_SIDE  # The side itself refuses more.
            members += (
                members_of(entry, None, baseline, ("hp", "adapts")) if fits and has_short_form(entry) else [entry]
            )
        except ValueError as error:
            refuse([((*place, "members", number), error)])
    return {**side, "members": members}
