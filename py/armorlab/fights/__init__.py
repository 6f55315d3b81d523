"""Fights: played at the table a step at a time, or many times over to see who wins."""

from armorlab.fights.fight import Fight
from armorlab.fights.orders import Action, Answer, Order
from armorlab.fights.simulation import Simulation, simulate
from armorlab.fights.table import Table, play

__all__ = ["Action", "Answer", "Fight", "Order", "Simulation", "Table", "play", "simulate"]
