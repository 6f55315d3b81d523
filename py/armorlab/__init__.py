"""Exact odds and a combat log for six ways that armor can work in tabletop games."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from armorlab.document import Attack, Combatant, Scenario
    from armorlab.fights import simulate
    from armorlab.odds import Result, calculate
    from armorlab.statblocks import read_stat_block

__all__ = ["Attack", "Combatant", "Result", "Scenario", "calculate", "read_stat_block", "simulate"]

# Imported on first use, so that the page starts without the parts that it does not need yet.
_HOMES = {
    "Attack": "document",
    "Combatant": "document",
    "Scenario": "document",
    "Result": "odds",
    "calculate": "odds",
    "read_stat_block": "statblocks",
    "simulate": "fights",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
