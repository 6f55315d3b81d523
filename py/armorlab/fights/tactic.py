"""What a fighter does: as the game master chooses, or else by one simple tactic."""

from armorlab.fights.fight import Fight, Plan
from armorlab.fights.orders import Action
from armorlab.rules.conduct import GONE

TACTIC = (
    "Everyone makes their listed attacks in order, each at the enemy with the fewest hit points left; an area attack "
    "catches every enemy. They do so every round: a spell or breath never runs out, and a listed sneak attack always "
    "applies. Shields are raised and blocks are made whenever they can be. Nobody heals, and only those set to flee do."
)


def planned(fight: Fight, who: int) -> Plan:
    fighter, health = fight.fighters[who], fight.state.tracks[who].health
    if not fight.actions_left(who):
        return Plan("wait")
    flees_at = fighter.member.flees_at
    if flees_at and 100 * (health.hp - health.nonlethal) <= flees_at * fighter.creature.hp:
        return Plan("flee")
    for option in range(len(fighter.creature.attacks)):
        if fight.uses_left(who, option):
            return Plan("attack", option, targets(fight, who, option))
    return Plan("wait")


def targets(fight: Fight, who: int, option: int) -> tuple[int, ...]:
    enemies, tracks, fighters = fight.enemies(who), fight.state.tracks, fight.fighters
    if len(enemies) < 2 or fighters[who].options[option].attack.area:
        return tuple(enemies)
    exposed = [enemy for enemy in enemies if fighters[enemy].creature.cover != "total"] or enemies
    return (min(exposed, key=lambda enemy: tracks[enemy].health.hp - tracks[enemy].health.nonlethal),)


def reachable(fight: Fight, who: int) -> list[int]:
    """All whom the game master may have it attack: allies and the fallen too."""
    tracks = fight.state.tracks
    return [
        other for other, track in enumerate(tracks) if other != who and not track.away and track.standing not in GONE
    ]


def chosen(fight: Fight, action: Action) -> Plan:
    who, fighter = action.who, fight.fighters[action.who]
    if action.does != "attack":
        return Plan(action.does, shield=action.shield, chosen=True)
    if action.option >= len(fighter.options) or not fight.uses_left(who, action.option):
        raise ValueError(f"{fighter.name} cannot make that attack now")
    aimed_at = tuple(dict.fromkeys(action.targets)) or targets(fight, who, action.option)
    if not set(aimed_at) <= set(reachable(fight, who)):
        raise ValueError(f"{fighter.name} cannot attack that target")
    if len(aimed_at) > 1 and not fighter.options[action.option].attack.area:
        raise ValueError("only an area attack can have several targets")
    return Plan("attack", action.option, aimed_at, action.shield, chosen=True)
