"""The paces of a whole stage under one rule: what the party deals each foe together, and takes from it alone."""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple

from armorlab.campaign.attacker import ROUNDS, Attacker, Pace, Share
from armorlab.campaign.models import FightKind, Stage
from armorlab.document import Combatant
from armorlab.odds.carry import MEAN, damage_in
from armorlab.odds.means import mean_damage, shared_means
from armorlab.odds.walk import AttackRound, Walk
from armorlab.odds.work import Work, at_once
from armorlab.rules.defender import Defender
from armorlab.rules.feats import using
from armorlab.rules.memory import Memory
from armorlab.rules.nature import stops_regeneration
from armorlab.rules.steps import cancels
from armorlab.rules.variant import Variant

Side = Literal["party", "foes"]
Defending = Callable[[Attacker], Defender]


class ReadyStage(NamedTuple):
    """A stage whose creatures are ready to fight under any rule."""

    level: int
    number: int
    party: Sequence[Attacker]
    foes: Sequence[Attacker]
    kind: FightKind | None = None


def name_of(one: Attacker, side: Side, place: int) -> str:
    return one.creature.name.strip() or f"{'Member' if side == 'party' else 'Foe'} {place + 1}"


class FoePaces(NamedTuple):
    """One foe against the party. Each list has a pace for each member."""

    deals: list[Pace]
    takes: list[Pace]
    regenerates: int
    """What comes off the sum of the members' paces."""


class StagePaces(NamedTuple):
    stage: ReadyStage
    seats: list[int]
    """The places in the party of the members that could be computed."""
    foes: dict[int, FoePaces]
    """By each foe's place in the stage."""
    failures: dict[tuple[Side, int], str]
    """Why a creature cannot be computed, by its side and place."""


def made_ready(stages: Iterable[Stage]) -> list[ReadyStage]:
    """A combatant that stands in several stages is made ready once."""
    known: dict[int, Attacker] = {}

    def ready(creatures: Sequence[Combatant]) -> list[Attacker]:
        return [known.get(id(one)) or known.setdefault(id(one), Attacker(one)) for one in creatures]

    return [ReadyStage(one.level, one.number, ready(one.party), ready(one.foes), one.kind) for one in stages]


def defending_under(rule: Variant) -> Defending:
    """Give a function that makes each creature's defender once, however many stages it stands in."""
    return cache(lambda one: rule.protecting(one.nature(rule.game)))


def party_paces(party: Sequence[Attacker], defender: Defender, enemies: int = 1) -> list[Pace]:
    """Give each attacker's pace where they attack one defender in turn, and share what it has that runs out."""
    paces, counters = [one.pace(defender, enemies) for one in party], defender.counters
    if not (counters.are_shared or (counters.blocks and counters.blocks.start and not counters.blocks_each_attacker)):
        return paces
    turns = [turn for pace in paces for turn in pace.turns]
    if not all(len(turn) == 1 and turn[0][1:] == (1, 1) for turn in turns):
        means = iter(at_once(_mixed_means(defender, turns)))
    elif len(turns) > 1:
        means = iter(shared_means(defender, [turn[0].attacks for turn in turns], ROUNDS))
    else:
        return paces
    return [pace._replace(mean=sum([next(means) for _ in pace.turns], 0.0)) for pace in paces]


def pace_alone(attacker: Combatant, defender: Combatant, rule: Variant) -> tuple[Combatant, float]:
    """Give the attacker in its stance, with its best feats and routine, and its pace against that one defender."""
    ready = Attacker(attacker)
    pace = party_paces([ready], rule.defending(Attacker(defender).creature))[0]
    attacks = [ready.creature.attacks, *ready.creature.routines][pace.routine]
    return using(ready.creature, pace.feats).model_copy(update={"attacks": attacks}), pace.mean


class PaceInOdds(NamedTuple):
    """What Odds makes of a matchup from a campaign, and what the campaign's pace has besides."""

    headline: float
    """The damage of the first round of its best routine."""
    unshared: float
    """The campaign's pace, if nobody else wore the defender down."""
    beyond_routine: list[str]
    catches_several: bool
    wears_down: bool


def pace_in_odds(attacker: Combatant, defender: Combatant, rule: Variant, enemies: int) -> PaceInOdds:
    ready, target = Attacker(attacker), rule.defending(Attacker(defender).creature)
    routine = AttackRound.of(rule.game, pace_alone(attacker, defender, rule)[0])
    first, lasting = (mean_damage(target, routine, rounds) if routine.swings else 0.0 for rounds in (1, ROUNDS))
    [pace] = party_paces([ready], target, enemies)
    several = any(share.caught > 1 for share in pace.shares)
    return PaceInOdds(
        first, pace.mean, ready.beyond_routine(pace, target, enemies), several, abs(first - lasting) > 1e-9
    )


def _mixed_means(defender: Defender, turns: Sequence[Sequence[Share]]) -> Work[list[float]]:
    """As `shared_means`, where each turn is one of several rounds of attacks, or none, by their shares."""
    counters, most = defender.counters, [max(len(one.attacks.in_order) for one in turn) for turn in turns]
    rounds = ROUNDS if counters.wears_out else 1
    walk = Walk(defender, MEAN, rounds * sum(len(one.attacks.in_order) for turn in turns for one in turn))
    state, means = {counters.fresh: MEAN.nothing}, [0.0] * len(turns)
    for _ in range(rounds):
        for place, turn in enumerate(turns):
            idle = 1 - sum(one.share for one in turn)
            following = defaultdict(complex, {key: idle * chance for key, chance in state.items() if idle > 1e-9})
            for attacks, share, caught in turn:
                for memory, weight in (yield from walk.turn(state, attacks, 1 + sum(most[place + 1 :]))).items():
                    means[place] += damage_in(weight) * share * caught / rounds
                    following[memory] += weight.real * share
            state = following
        refilled: dict[Memory, complex] = defaultdict(complex)
        for memory, chance in state.items():
            refilled[counters.after("round", memory)] += chance
        state = refilled
    return means


def regeneration_against(paces: Sequence[Pace], defender: Defender) -> int:
    """Give what the defender gets back in a round, which is nothing if one of these attackers stops that."""
    if not (regeneration := defender.creature.regeneration):
        return 0
    kinds = {swing.kind for pace in paces for one in pace.shares for swing in one.attacks.swings}
    is_stopped = any(
        stops_regeneration(defender.creature, kind, total.type) and not cancels(total.own)
        for kind in kinds
        for total in defender.nature.defenses[kind].totals
    )
    return 0 if is_stopped else regeneration.amount


def foe_paces(stage: ReadyStage, party: Sequence[Attacker], foe: Attacker, defending: Defending) -> FoePaces:
    target = defending(foe)
    deals = party_paces(party, target, stage.number)
    takes = [party_paces((foe,), defending(member), len(party))[0] for member in party]
    return FoePaces(deals, takes, regeneration_against(deals, target))


def stage_paces(stage: ReadyStage, defending: Defending) -> Generator[None, None, StagePaces]:
    """Leave out whoever cannot be computed. It pauses after each foe."""
    found = StagePaces(stage, list(range(len(stage.party))), {}, {})
    places = list(reversed(range(len(stage.foes))))
    while places and found.seats:
        place = places.pop()
        try:
            party = [stage.party[seat] for seat in found.seats]
            found.foes[place] = foe_paces(stage, party, stage.foes[place], defending)
        except ValueError as error:
            faults = {seat: why for seat in found.seats if (why := _own_fault(stage.party[seat], defending))}
            if not faults:
                found.failures["foes", place] = str(error)
                continue
            # The others' paces change with the party, so the stage starts again.
            seats = [seat for seat in found.seats if seat not in faults]
            failures = {key: why for key, why in found.failures.items() if key[0] == "party"}
            found = StagePaces(stage, seats, {}, failures | {("party", seat): why for seat, why in faults.items()})
            places = list(reversed(range(len(stage.foes))))
        yield
    return found


def _own_fault(member: Attacker, defending: Defending) -> str:
    """Say why the member cannot be computed even against a plain foe, or nothing if it can."""
    plain = Attacker(Combatant.model_validate({"attacks": [{"bonus": 0}]}))
    try:
        member.pace(defending(plain))
        plain.pace(defending(member))
    except ValueError as error:
        return str(error)
    return ""


def campaign_paces(stages: Sequence[ReadyStage], rule: Variant) -> Generator[None, None, list[StagePaces]]:
    defending, found = defending_under(rule), []
    for stage in stages:
        found.append((yield from stage_paces(stage, defending)))
    return found
