"""The calculator: how much damage attacks do, and how soon the defender drops."""

from armorlab.odds.calculator import calculate, calculation
from armorlab.odds.result import AttackOdds, Damage, Result

__all__ = ["AttackOdds", "Damage", "Result", "calculate", "calculation"]
