"""The mean damage of whole rounds, with nobody dropping."""

from collections.abc import Iterator, Sequence

from armorlab.odds.carry import MEAN, damage_in
from armorlab.odds.explorer import hit_odds
from armorlab.odds.landings import landings_of, weights_of
from armorlab.odds.stuns import chance_to_stun
from armorlab.odds.walk import AttackRound, Walk
from armorlab.odds.work import Work, at_once
from armorlab.rules.contest import MISS, Hit
from armorlab.rules.defender import Defender
from armorlab.rules.memory import Memory
from armorlab.rules.plan import DamagePlan, Stun
from armorlab.rules.swing import Swing


def mean_damage(defender: Defender, attacks: AttackRound, rounds: int = 1, start: Memory | None = None) -> float:
    """Give one creature's mean damage in a round, over the first `rounds`."""
    counters, made = defender.counters, len(attacks.in_order)
    memory = start or counters.fresh
    stun = defender.stun if made > 1 else None
    if counters.are_shared or attacks.remembers or 0 < memory.blocks < made or (stun and stun.follows_reduction):
        return at_once(_walked(defender, [attacks], rounds, memory))[0]
    # Only a stun can change what the next attack meets, so the walk would do little but add up their means.
    total, unstunned = 0j, 1.0
    for swing in attacks.swings:
        count = swing.attack.count
        made -= count
        weight, stuns = _weight_and_stun(defender, swing, memory, stun if made or count > 1 else None)
        total += count * weight
        if unstunned < 1 or stuns:
            on_stunned = count - unstunned * sum([(1 - stuns) ** before for before in range(count)])
            if on_stunned:
                total += on_stunned * (_weight_and_stun(defender.when_stunned, swing, memory, None)[0] - weight)
            unstunned *= (1 - stuns) ** count
    return damage_in(total)


def _weight_and_stun(defender: Defender, swing: Swing, memory: Memory, stun: Stun | None) -> tuple[complex, float]:
    """Give the weight of an attack's hits, and the chance that it stuns."""
    roll, obstacles, defenses = defender.meet(swing, memory)
    landings, weight, stuns = landings_of(MEAN, swing.weapon, defenses), 0j, 0.0
    for hit, chance in hit_odds(roll, obstacles).items():
        if hit is not MISS:
            plain = landings[hit]
            weight += chance * (plain[1] if plain else _whole(defender.plan(swing, memory).damage, hit))
            if stun:
                stuns += chance * chance_to_stun(stun, landings.plan, hit)
    return weight, stuns


def _whole(plan: DamagePlan, hit: Hit) -> complex:
    weights, _ = weights_of(plan._replace(stun=None), hit, MEAN, landings_of(MEAN, *plan[:4]))
    return sum([weight for _, weight in weights], 0j)


def shared_means(defender: Defender, party: Sequence[AttackRound], rounds: int) -> list[float]:
    """Give each creature's mean damage in a round, where all attack in turn and wear down the same counters."""
    return at_once(_walked(defender, party, rounds, defender.counters.fresh))


def _walked(defender: Defender, party: Sequence[AttackRound], rounds: int, start: Memory) -> Work[list[float]]:
    made = [len(attacks.in_order) for attacks in party]
    walk, state, totals = Walk(defender, MEAN, rounds * sum(made)), {start: MEAN.nothing}, [0.0] * len(party)
    for played in range(1, rounds + 1):
        for place, attacks in enumerate(party):
            state = yield from walk.turn(state, attacks, sum(made[place + 1 :]))
            totals[place] += damage_in(sum(state.values()))
            state = {memory: complex(weight.real) for memory, weight in state.items()}
        if played == 1 and list(state) == [start]:
            return totals  # Each round is like the first.
    return [total / rounds for total in totals]


def first_hits(
    defender: Defender, attacks: AttackRound, start: Memory | None = None
) -> Iterator[tuple[Hit, float, float]]:
    """Give each way in which each attack can end if it is made first: how often in a round, and its damage in all."""
    for swing in attacks.swings:
        contest, damage = defender.plan(swing, start or defender.counters.fresh)
        for hit, chance in hit_odds(*contest).items():
            times = swing.attack.count * chance
            yield hit, times, times * damage_in(_whole(damage, hit))
