"""What a fighter does next, and to whom: as the game master chooses, or else by its own list of preferences."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from armorlab.fights.fight import Fight, can_begin
from armorlab.fights.fighters import Activity, FightOption
from armorlab.fights.orders import Declaration
from armorlab.fights.situation import Situation, share_left
from armorlab.fights.state import FightState, Track

TACTIC = (
    "Everyone takes the first of their actions that they can, or else makes their attacks, each at the enemy with the "
    "fewest hit points left unless their side is told otherwise; an area attack catches every enemy that it can. A "
    "spell or breath that is listed as an attack never runs out, and a listed sneak attack always applies. Shields "
    "are raised, and blocks and reactions are used, whenever they can be. Only those set to flee do. Those who "
    "adapt, as ready-made creatures do, use the feats that pay, pass over an enemy whom their attacks cannot hurt, "
    "and skip an action that can hurt none of its targets."
)

Does = Literal["attack", "wait", "flee"]


class Move(NamedTuple):
    """A step that is known to be allowed. `attack` stands for taking any of the fighter's options."""

    does: Does
    option: int = 0
    targets: tuple[int, ...] = ()
    shield: bool = True


def would_flee(track: Track) -> bool:
    flees_at = track.fighter.flees_at
    return bool(flees_at) and not track.rallied and 100 * (track.hp - track.nonlethal) <= flees_at * track.most_hp


def next_option(state: FightState, track: Track) -> FightOption | None:
    """Give the next step of what it is doing, or the first of what it would rather do."""
    if track.todo:
        return track.todo[0]
    if track.main:
        return None
    fighter = track.fighter
    if fighter.actions:
        situation = Situation(state, track)
        for activity in fighter.actions:
            if not can_begin(track, activity):
                continue
            if activity.when:
                situation.left = 0 if activity.use is None else track.uses[activity.use]
                if not activity.when(situation):
                    continue
            if activity.hurts and is_wasted(state, track, activity):
                continue
            step = activity.steps[0]
            if not activity.heals or any(share_left(one) < 1 for one in _healed(state, track, step)):
                return step
    steps = fighter.usual.steps
    return steps[0] if steps else None


def is_wasted(state: FightState, track: Track, activity: Activity) -> bool:
    """Say whether one who adapts knows that the action can hurt none of those at whom it would be aimed."""
    if hurts := activity.hurts:
        for enemy in track.enemies:  # Aiming costs more, and is needed only once someone is proof against it.
            if not hurts(enemy.fighter):
                return not any(hurts(one.fighter) for one in aim(state, track, activity.steps[0]))
    return False


def aim(state: FightState, track: Track, option: FightOption) -> Sequence[Track]:
    """Pick the targets of a step."""
    if not option.is_single:
        return _caught(track, option) if option.attack else _healed(state, track, option)
    return (pick(state, track),) if track.enemies else ()


def pick(state: FightState, track: Track) -> Track:
    """Pick the one enemy at whom to make an attack."""
    enemies = track.enemies
    if track.aim:
        enemies = [enemy for enemy in enemies if enemy.who in track.aim] or enemies
    elif track.targeting == "ruthless":
        enemies = [one for one in state.fallen[1 - track.fighter.side] if one.standing == "dying"] or enemies
    weakest = enemies[0]
    if weakest is enemies[-1]:
        return weakest
    if state.line_up.has_total_cover:
        enemies = [enemy for enemy in enemies if enemy.fighter.creature.cover != "total"] or enemies
        weakest = enemies[0]
    if hurts := track.fighter.usual.hurts:
        enemies = [enemy for enemy in enemies if hurts(enemy.fighter)] or enemies
        weakest = enemies[0]
    if track.targeting == "spread":
        if track.target is not None:
            for enemy in enemies:
                if enemy.who == track.target:
                    return enemy
        return _at_random(enemies, track.luck)
    for enemy in enemies:
        if enemy.hp - enemy.nonlethal < weakest.hp - weakest.nonlethal:
            weakest = enemy
    return weakest


def _at_random(enemies: Sequence[Track], luck: float) -> Track:
    """Pick by exposure. Those with none are picked only when nobody else is left."""
    whole = 0.0
    for enemy in enemies:
        whole += enemy.fighter.exposure
    if not whole:
        return enemies[int(luck * len(enemies))]
    luck *= whole
    for enemy in enemies:
        luck -= enemy.fighter.exposure
        if luck < 0:
            break
    return enemy


def _caught(track: Track, option: FightOption) -> Sequence[Track]:
    enemies, most = list(track.enemies), option.action and option.action.targets
    if track.area:
        enemies = [enemy for enemy in enemies if enemy.who in track.area] or enemies
    if not most or most >= len(enemies):
        return enemies
    if track.targeting != "spread":
        return sorted(enemies, key=lambda one: (one.fighter.creature.cover == "total", one.hp - one.nonlethal))[:most]
    caught: list[Track] = []
    random = Random(int(track.luck * 2**53)).random
    while len(caught) < most:
        caught.append(picked := _at_random(enemies, random()))
        enemies = [enemy for enemy in enemies if enemy is not picked]
    return caught


def _healed(state: FightState, track: Track, option: FightOption) -> Sequence[Track]:
    """A stance, like healing that says so, is for the creature itself."""
    if not (option.has_targets and option.action):
        return (track,)
    living = [state.tracks[who] for who in state.line_up.sides[track.fighter.side]]
    return sorted([one for one in living if one.is_living], key=share_left)[: option.action.targets or 1]


def intended(state: FightState, track: Track) -> tuple[Does, FightOption | None, Sequence[Track]]:
    if track.actions_left() > 0:
        if track.fighter.flees_at and would_flee(track):
            return "flee", None, ()
        if option := next_option(state, track):
            return "attack", option, aim(state, track, option)
    return "wait", None, ()


# The same by the fighters' places, for the table.


def planned(fight: Fight, who: int) -> Move:
    track = fight.state.tracks[who]
    does, option, aimed_at = intended(fight.state, track)
    return Move(does, option.index if option else 0, tuple([one.who for one in aimed_at]), track.shield_up)


def targets(fight: Fight, who: int, option: int) -> tuple[int, ...]:
    track = fight.state.tracks[who]
    return tuple([one.who for one in aim(fight.state, track, track.fighter.options[option])])


def hold(fight: Fight, who: int, move: Move) -> None:
    """Make a declaration stand for later steps. A blow at an ally or at the fallen is meant once."""
    track, enemies = fight.state.tracks[who], fight.enemies(who)
    track.shield_up = move.shield
    aimed_at = tuple(target for target in move.targets if target in enemies)
    if not aimed_at or aimed_at == targets(fight, who, move.option):
        return
    if track.fighter.options[move.option].is_single:
        track.aim = aimed_at
    else:
        track.area = aimed_at


def reachable(fight: Fight, who: int, option: int | None = None) -> list[int]:
    """List all whom the game master may have it attack, allies and the fallen too, or else help with that option."""
    track, living = fight.state.tracks[who], [one for one in fight.state.tracks if one.is_living]
    if option is None or (step := track.fighter.options[option]).attack:
        return [one.who for one in living if one is not track]
    return [one.who for one in living if one.fighter.side == track.fighter.side] if step.has_targets else [who]


def chosen(fight: Fight, declared: Declaration) -> Move:
    who, fighter = declared.who, fight.state.tracks[declared.who].fighter
    if declared.does != "attack":
        return Move(declared.does, shield=declared.shield)
    if declared.option >= len(fighter.options) or not fight.uses_left(who, declared.option):
        raise ValueError(f"{fighter.name} cannot make that attack now")
    option = fighter.options[declared.option]
    aimed_at = tuple(dict.fromkeys(declared.targets)) or targets(fight, who, declared.option)
    if not set(aimed_at) <= set(reachable(fight, who, declared.option)):
        raise ValueError(f"{fighter.name} cannot {'attack' if option.attack else 'help'} that target")
    if len(aimed_at) > 1 and not option.takes_several:
        raise ValueError("only an area attack can have several targets" if option.attack else "this helps only one")
    return Move("attack", declared.option, aimed_at, declared.shield)
