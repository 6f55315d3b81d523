"""Dice: their notation, their exact odds, and rolling them."""

from armorlab.dice.expression import EXPLOSION_DEPTH, Dice, Pool
from armorlab.dice.notation import parse_dice
from armorlab.dice.packed import Packed
from armorlab.dice.weights import chances, pool_total

__all__ = ["EXPLOSION_DEPTH", "Dice", "Packed", "Pool", "chances", "parse_dice", "pool_total"]
