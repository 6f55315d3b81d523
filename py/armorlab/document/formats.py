"""Format versions. What is stored takes the lowest that can hold it, so that an earlier release can still open it."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AfterValidator

from armorlab.models.base import Model, Whole
from armorlab.models.house_names import NAMES_OF_FORMAT_3
from armorlab.models.house_tables import is_plain

FORMAT = 3

_FIELDS_OF_FORMAT_2 = frozenset(
    {"house_rules", "baseline"}
    | {"fifth", "feats", "unused_feats", "counted_feats"}
    | {"grip", "advantage", "bonus_dice", "once", "breath"}
)
_FIELDS_OF_FORMAT_3 = frozenset(
    {"class", "tags", "will", "vital_strike_dice", "routines", "about", "proficiency", "save_with"}
    | {"uses", "actions", "reactions", "regeneration", "hit_die", "exposure", "spends", "adapts"}
    | {"counters", "counter", "resets", "mended", "number", "targeting", "encounters", "goals"}
)
_NEW_ONLY_WITHIN = {"extra": {"when"}, "fifth": {"dr"}, "members": {"build", "creature"}}
_NEW_EXCEPT_WITHIN = {"type": "extra", "initiative": "members"}
"""These two hold fields of format 3 whose names an earlier format has in another place."""
_VALUES_OF_FORMAT_3 = {"traits": ("evasion", "no-spells"), "do": ("change", "set"), "against": ("hit",)}
_NAMED_BY_THE_USER = ("knobs", "tables", "resist")


def readable_format(version: int) -> int:
    """Refuses a later format. Each holds all those before it, so whatever is read is in the current one."""
    if version > FORMAT:
        raise ValueError(f"this is in format {version}, from a later Armor Lab; this one reads format {FORMAT}")
    return FORMAT


FormatVersion = Annotated[int, Whole(1, 1_000_000), AfterValidator(readable_format)]


def upgraded(document: dict[str, Any]) -> dict[str, Any]:
    """A document's JSON as this release reads it. One from a later release is refused."""
    version = document.get("format")
    if not isinstance(version, int):
        return document
    readable_format(version)
    if version != 2:  # Format 1 stored no house rules, so any that it has were typed.
        return document
    from armorlab.document.mending import mended  # A page with nothing stored starts without it.

    copy: dict[str, Any] = mended(document)
    return copy


def format_needed(data: Any) -> int:
    """The lowest format that holds a model's JSON, given without its defaults."""
    needed = 1
    for parent, fields in _objects(data):
        if _needs_format_3(parent, fields):
            return 3
        if not _FIELDS_OF_FORMAT_2.isdisjoint(fields) or fields.get("variant") == "fifth":
            needed = 2
    return needed


def _objects(data: Any, parent: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    """Each object of named fields, with the name of the field that holds it."""
    if isinstance(data, list):
        for item in data:
            yield from _objects(item, parent)
    elif isinstance(data, dict) and parent not in _NAMED_BY_THE_USER:
        yield parent, data
        for name, value in data.items():
            yield from _objects(value, name)


def _needs_format_3(parent: str, fields: dict[str, Any]) -> bool:
    for name, value in fields.items():
        if name in _FIELDS_OF_FORMAT_3 or name in _NEW_ONLY_WITHIN.get(parent, ()):
            return True
        if _NEW_EXCEPT_WITHIN.get(name, parent) != parent:
            return True
        if any(one in _VALUES_OF_FORMAT_3.get(name, ()) for one in (value if isinstance(value, list) else [value])):
            return True
    if parent == "armor":
        return fields.get("name") == "ring mail"
    return parent == "house_rules" and _rule_needs_format_3(fields)


def _rule_needs_format_3(rule: dict[str, Any]) -> bool:
    from armorlab.formulas import Roll, names_in, parse_cell, parse_formula

    for rows in rule.get("tables", {}).values():
        if not is_plain(rows) or len(rows) > 40 or any(row in ("other", "ring mail") or "'" in row for row in rows):
            return True
        if any(isinstance(cell, str) and not isinstance(parse_cell(cell), Roll) for cell in rows.values()):
            return True
    steps = (step.get(field, "1") for step in rule.get("steps", ()) for field in ("amount", "when"))
    names = {name for text in (rule.get("defense", "ac"), *steps) for name in names_in(parse_formula(text))}
    return not NAMES_OF_FORMAT_3.isdisjoint(names.difference(rule.get("knobs", ()), rule.get("tables", ())))


def compact(model: Model) -> dict[str, Any]:
    """Gives a model as JSON data without its defaults, and with the lowest format that holds it."""
    data = model.model_dump(mode="json", exclude_defaults=True)
    return {"format": format_needed(data)} | data if "format" in type(model).model_fields else data
