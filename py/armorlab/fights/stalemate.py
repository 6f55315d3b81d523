"""Proof that a fight which plays itself can never end, by trying every roll of the attacks that would be made."""

from collections.abc import Generator, Hashable

from armorlab.fights import tactic
from armorlab.fights.attacks import usual_pairing
from armorlab.fights.entries import Reason
from armorlab.fights.fight import Fight
from armorlab.fights.sampling import Pairing
from armorlab.fights.situation import Situation
from armorlab.fights.state import FightState, Track
from armorlab.odds.blows import hit_results
from armorlab.odds.explorer import hit_odds
from armorlab.odds.work import TooMuchWorkError
from armorlab.rules.memory import advance
from armorlab.rules.turn_order import HAMPERED

MAX_TRIALS = 150_000
"""Of one attack with one set of rolls. Past this nothing more is proved, and the fights are played out."""
_RESTLESS = ("round", "left", "bonus_taken")
"""The names in a `when` that can change while nobody is hurt."""

Routines = dict[int, list[Pairing]]
"""What each attacker does to one defender in a round."""


class _UnprovedError(Exception):
    pass


class Stalemates:
    """For the fights of one day, which meet the same few situations again and again."""

    def __init__(self) -> None:
        self._trials = 0
        self._known: dict[Hashable, bool | None] = {}

    def reason(self, fight: Fight) -> Generator[None, None, Reason | None]:
        """Why nobody can be hurt from the next round on, or None if somebody may be."""
        onslaughts = None if self._trials > MAX_TRIALS else _onslaughts(fight)
        if onslaughts is None:
            return None
        lands = False
        for target, routines in onslaughts.items():
            key = (fight.line_up, target, fight.state.tracks[target].memory, tuple(map(tuple, routines.values())))
            if key not in self._known:
                try:
                    self._known[key] = yield from self._lands_harmlessly(fight, target, routines)
                except (_UnprovedError, TooMuchWorkError):
                    self._known[key] = None
            if self._known[key] is None:
                return None
            lands = lands or bool(self._known[key])
        if not onslaughts:
            return "no_attacks"
        return "no_harm" if lands else "no_hits"

    def _lands_harmlessly(self, fight: Fight, target: int, routines: Routines) -> Generator[None, None, bool]:
        """Whether any attack lands, through every state that the defender's pools and count of hits can reach."""
        counters, lands = fight.fighters[target].counters, False
        starts = {counters.after("round", fight.state.tracks[target].memory)}
        seen = set(starts)
        while starts:
            memories = set(starts)
            for routine in routines.values():
                for pairing in routine:
                    for memory in list(memories):
                        contest, damage = pairing.defender.plan(pairing.swing, memory)
                        for hit in hit_odds(*contest):
                            results = hit_results(damage, hit)
                            self._trials += len(results)
                            if self._trials > MAX_TRIALS or any(result.taken for result in results):
                                raise _UnprovedError
                            memories |= {advance(memory, result.outcome) for result in results}
                            lands = lands or hit.kind not in ("miss", "saved")
                        yield
                memories = {memory._replace(once_spent=False, cleared=0) for memory in memories}
            starts = {counters.after("round", memory) for memory in memories} - seen
            seen |= starts
        return lands


def _may_act(state: FightState, track: Track) -> bool:
    """Say whether the `when` of any of its actions can hold while nobody is hurt."""
    for activity in track.fighter.actions:
        if activity.hurts and not any(activity.hurts(enemy.fighter) for enemy in track.enemies):
            continue
        words = activity.action.when.lower() if activity.action else ""
        if not activity.when or any(name in words for name in _RESTLESS) or activity.when(Situation(state, track)):
            return True
    return False


def _onslaughts(fight: Fight) -> dict[int, Routines] | None:
    """Give what each defender meets in a round, or None if the next rounds may differ by more than damage."""
    found: dict[int, Routines] = {}
    state = fight.state
    if any(state.line_up.dying[side] and state.fallen[side] for side in (0, 1)):
        return None
    for who in state.order or range(1 if fight.line_up.one_sided else len(state.tracks)):
        track = state.tracks[who]
        if not track.in_fight:
            continue
        if track.unready or tactic.would_flee(track) or track.standing == "disabled":
            return None
        steps = track.fighter.usual.steps[: 1 if track.standing in HAMPERED else None]
        if _may_act(state, track) or track.fighter.creature.regeneration or any(option.extras for option in steps):
            return None
        if fight.hindrance(who) and not track.memory.stunned:
            continue
        for option in steps:
            for target in track.enemies if track.targeting == "spread" else tactic.aim(state, track, option):
                if target.fighter.reactions:
                    return None
                routines = found.setdefault(target.who, {})
                routines.setdefault(who, []).append(usual_pairing(fight, track, option, target))
    return found
