"""Exact odds: for one attack, for a round, and for the rounds that it takes to drop the defender."""

from armorlab.odds.calculator import calculate, calculation
from armorlab.odds.result import AttackOdds, Damage, Result

__all__ = ["AttackOdds", "Damage", "Result", "calculate", "calculation"]
