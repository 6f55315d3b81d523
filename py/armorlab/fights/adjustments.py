"""What the game master can change in mid-fight."""

from armorlab.fights import flow
from armorlab.fights.entries import Adjusted
from armorlab.fights.fight import Fight
from armorlab.fights.orders import Order
from armorlab.rules.conduct import GONE


def adjust(fight: Fight, order: Order) -> None:
    if not fight.state.round:
        raise ValueError("the fight has not started")
    if order.who >= len(fight.fighters):
        raise ValueError("there is no such combatant")
    who, amount = order.who, order.amount
    fighter, track = fight.fighters[who], fight.state.tracks[who]
    match order.do:
        case "heal":
            if track.standing in GONE:
                raise ValueError(f"{fighter.name} is {track.standing}, and beyond healing; use Undo to go back")
            health = fight.conduct.heal(fighter.creature, track.health, amount)
            fight.record(Adjusted("heal", amount, fight.set_health(who, health)))
        case "damage":
            fight.record(Adjusted("damage", amount, fight.wound(who, amount, 0)))
        case "nonlethal":
            fight.record(Adjusted("nonlethal", amount, fight.wound(who, 0, amount)))
        case "add":
            track.listed = tuple(dict.fromkeys((*track.listed, order.condition)))
            fight.note(who, "gains", order.condition)
        case "remove":
            track.listed = tuple(name for name in track.listed if name != order.condition)
            track.unready &= order.condition != "flat-footed"
            if order.condition == "stunned":
                track.stunned_by, track.memory = None, track.memory._replace(stunned=False)
            fight.note(who, "loses", order.condition)
        case "drop_out":
            fight.set_away(who, "dropped out")
            fight.note(who, "drops_out")
        case "rejoin":
            fight.set_away(who, "")
            fight.note(who, "rejoins")
        case "zone":
            _move(fight, who, order.zone_of)
    flow.advance(fight)


def protectors(fight: Fight, who: int) -> list[int]:
    """The allies in whose shield zone it could stand."""
    allies = fight.roster.sides[fight.fighters[who].side]
    return [ally for ally in allies if ally != who and fight.fighters[ally].has_zone]


def _move(fight: Fight, who: int, zone_of: int | None) -> None:
    if zone_of is None:
        fight.note(who, "leaves_zone")
    elif zone_of in protectors(fight, who):
        fight.note(who, "enters_zone", fight.fighters[zone_of].name)
    else:
        raise ValueError("that is no ally whose shield has a zone")
    fight.state.tracks[who].zone_of = zone_of
