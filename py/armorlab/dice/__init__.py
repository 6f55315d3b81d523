"""Dice: their notation, their exact odds, and rolling them."""

from armorlab.dice.expression import EXPLOSION_DEPTH, Dice, Group
from armorlab.dice.notation import parse_dice
from armorlab.dice.packed import Packed
from armorlab.dice.weights import chances, group_total
from armorlab.dice.wording import spoken

__all__ = ["EXPLOSION_DEPTH", "Dice", "Group", "Packed", "chances", "group_total", "parse_dice", "spoken"]
