"""Turns a scenario into its result."""

from collections import defaultdict
from collections.abc import Mapping
from math import fsum, prod, sqrt
from operator import mul
from typing import Any, NamedTuple, get_args

from armorlab.dice import Packed
from armorlab.document import Attack, Scenario, ScenarioLike, as_scenario
from armorlab.odds import notes
from armorlab.odds.carry import DISTRIBUTION
from armorlab.odds.explorer import hit_odds
from armorlab.odds.landings import landings_of, weights_of
from armorlab.odds.result import AttackOdds, Damage, Ending, Explained, ExplainedTerm, Result
from armorlab.odds.rounds import DIGITS, MAX_ROUNDS, State, dropped_by_round, merged
from armorlab.odds.walk import AttackRound, Walk
from armorlab.odds.work import MAX_WORK, Budget, Work
from armorlab.rules.defender import Defender, FightFacts
from armorlab.rules.engagement import Engagement
from armorlab.rules.memory import Memory, advance
from armorlab.rules.plan import Plan
from armorlab.rules.swing import Swing, swing_of
from armorlab.rules.terms import Figure
from armorlab.support.generators import finish

PROMISED_STATES = range(400, 2000)
"""A duel whose counters can stand in this many ways, as two of up to 30 can, is answered even if that takes long."""
PATIENCE = 64


class WholeFight(NamedTuple):
    round: Damage
    worn_out: Damage | None
    dropped_by_round: list[float]


def calculate(scenario: ScenarioLike) -> Result:
    """Give the exact odds of a scenario, which is a dict or a model. Bad input raises a ValueError."""
    return finish(calculation(as_scenario(scenario)))


def calculation(scenario: Scenario) -> Work[Result]:
    """Do the work of `calculate`, a piece at a time."""
    calculator = _Calculator(scenario, patient=True)
    return (yield from Budget(calculator.walk.allowed).run(calculator.result()))


def first_round(scenario: Scenario, worn_out: bool = False) -> Work[Damage]:
    """Give only a result's `round`, or its `worn_out`, which costs far less. The caller bounds the work."""
    calculator = _Calculator(scenario)
    counters = calculator.defender.counters
    return (yield from calculator.round(counters.worn_out if worn_out else counters.fresh))[0]


def whole_fight(scenario: Scenario) -> Work[WholeFight]:
    """Give a result without its single attacks. The caller bounds the work."""
    return _Calculator(scenario).whole_fight()


def first_engagement(scenario: Scenario) -> Engagement:
    """With no attacks, give that of a plain melee attack."""
    attack = next(iter(scenario.attacker.attacks), None) or Attack.model_construct(bonus=0)
    rules = scenario.rules
    return Engagement(rules.defending(scenario.defender), swing_of(rules.game, scenario.attacker, attack, first=True))


def explained_figures(engagement: Engagement) -> list[Explained]:
    return [_explained(figure) for figure in engagement.figures()]


def assumed_values(scenario: Scenario) -> list[str]:
    """Give a result's `assumed`, with nothing computed."""
    figures = (figure for engagement in scenario.engagements() for figure in engagement.figures())
    return list(dict.fromkeys(name for figure in figures for name in figure.assumed))


def _endings(plan: Plan) -> dict[Ending, float]:
    """Give the chance that an attack ends in each way."""
    landings = landings_of(DISTRIBUTION, *plan.damage[:4])
    found: dict[Ending, float] = defaultdict(float)
    for hit, chance in hit_odds(*plan.contest).items():
        absorbed = 0.0
        if hit.kind in ("hit", "critical"):
            weights, _ = weights_of(plan.damage, hit, DISTRIBUTION, landings)
            absorbed = fsum([damage.split(1)[0].mass() for _, damage in weights])
        found["absorbed"] += chance * absorbed
        found[hit.kind] += chance * max(0.0, 1 - absorbed)
    return found


class _Calculator:
    def __init__(self, scenario: Scenario, patient: bool = False) -> None:
        self.scenario, rules = scenario, scenario.rules
        fight_facts = FightFacts(regenerates=scenario.defender.regeneration is not None)
        self.defender: Defender = rules.defending(scenario.defender, fight_facts)
        self.attacks = AttackRound.of(rules.game, scenario.attacker)
        counters = self.defender.counters
        states = prod(counter.start + 1 for counter in counters.each[counters.of_the_base :])
        allowed = PATIENCE * MAX_WORK if patient and states in PROMISED_STATES else MAX_WORK
        self.walk = Walk(self.defender, DISTRIBUTION, len(self.attacks.in_order), allowed)
        self._endings: dict[tuple[int, Memory], dict[Ending, float]] = {}

    def endings(self, swing: Swing, memory: Memory) -> dict[Ending, float]:
        seen = memory._replace(blocks=min(1, memory.blocks))
        if (key := (id(swing), seen)) not in self._endings:
            self._endings[key] = _endings(self.defender.plan(swing, seen))
        return self._endings[key]

    def round(self, start: Memory) -> Work[tuple[Damage, State]]:
        met: list[tuple[Swing, Memory, float]] = []

        def watch(state: State, swing: Swing) -> State:
            met.extend([(swing, memory, damage.mass()) for memory, damage in state.items()])
            return state

        state = yield from self.walk.turn({start: DISTRIBUTION.nothing}, self.attacks, watch=watch)
        shares: dict[Ending, float] = defaultdict(float)
        for swing, memory, weight in met:
            yield 20
            for ending, chance in self.endings(swing, memory).items():
                shares[ending] += weight * chance / len(self.attacks.in_order)
        damage = merged(state)
        yield 30 + 0.5 * damage.width
        return Damage.model_construct(**_summary(damage, shares)), state

    def whole_fight(self) -> Work[WholeFight]:
        counters, made, last = self.defender.counters, len(self.attacks.in_order), None
        if counters.wears_out:
            last, _ = yield from self.round(counters.worn_out)
            self.walk.steps_left = made * self._rounds_to_drop(last.mean)
        first, state = yield from self.round(counters.fresh)
        return WholeFight(first, last, (yield from dropped_by_round(self.walk, self.attacks, state)))

    def _rounds_to_drop(self, mean: float) -> int:
        lasting = sum(counter.start for counter in self.defender.counters.each if counter.resets != "round")
        return min(MAX_ROUNDS, 1 + int((self.scenario.defender.hp + lasting) / max(mean, 1e-9)))

    def result(self) -> Work[Result]:
        scenario = self.scenario
        damage, worn_out, dropped = yield from self.whole_fight()
        attacks = []
        for swing in self.attacks.swings:
            attacks.append((yield from self._attack_odds(swing)))
        return Result.model_construct(
            variant=scenario.variant,
            defense=attacks[0].defense if attacks else _defense(first_engagement(scenario)),
            round=damage,
            worn_out=worn_out,
            nonlethal=(yield from self._nonlethal_share(damage.mean)) if scenario.rules.converts else None,
            dropped_by_round=dropped,
            attacks=attacks,
            assumed=list(dict.fromkeys(name for odds in attacks for figure in odds.figures for name in figure.assumed)),
        )

    def _nonlethal_share(self, mean: float) -> Work[float]:
        from armorlab.odds.blows import hit_results  # Few rules need it, and the page starts sooner without.

        state, nonlethal = {self.defender.counters.fresh: 1.0}, 0.0
        for swing in self.attacks.in_order:
            earlier, state = state, defaultdict(float)
            for memory, so_far in earlier.items():
                contest, damage = self.defender.plan(swing, memory)
                for hit, chance in hit_odds(*contest).items():
                    results = hit_results(damage, hit)
                    yield 3 * len(results)
                    for result, share in results.items():
                        nonlethal += so_far * chance * share * result.nonlethal
                        state[advance(memory, result.outcome)] += so_far * chance * share
        return round(nonlethal / mean, DIGITS - 2) if mean > 1e-12 else 0.0

    def _attack_odds(self, swing: Swing) -> Work[AttackOdds]:
        defender, engagement = self.defender, Engagement(self.defender, swing)
        fresh, worn_out = defender.counters.fresh, defender.counters.worn_out
        weights, cost = self.walk.outcomes(swing, fresh)
        yield 150 + sum(damage.width for damage in weights.values()) + cost
        # What a fresh barrier stops says nothing of the weapon, so that is judged without it.
        lasting = self.endings(swing, worn_out)
        return AttackOdds.model_construct(
            **_summary(merged(weights), self.endings(swing, fresh)),
            name=swing.attack.name,
            count=swing.attack.count,
            defense=_defense(engagement),
            stun=round(fsum(damage.mass() for outcome, damage in weights.items() if outcome.stuns), DIGITS),
            figures=explained_figures(engagement),
            stopped=notes.stopped(lasting),
            notes=notes.attack_notes(engagement, defender.plan(swing, worn_out), lasting),
        )


def _defense(engagement: Engagement) -> int | None:
    target = engagement.target
    return None if target is None else target.value


def _summary(damage: Packed, endings: Mapping[Ending, float]) -> dict[str, Any]:
    chances = damage.chances()
    mean = fsum(map(mul, chances, chances.values())) / fsum(chances.values())
    variance = fsum([(value - mean) ** 2 * chance for value, chance in chances.items()])
    return {
        "mean": round(mean, DIGITS - 2),
        "standard_deviation": round(sqrt(variance), DIGITS - 2),
        "no_damage": round(chances.get(0, 0.0), DIGITS),
        "distribution": {value: chance if chance < 1 else 1.0 for value, chance in chances.items()},
        "outcomes": {ending: round(endings.get(ending, 0.0), DIGITS) for ending in get_args(Ending)},
    }


def _explained(figure: Figure) -> Explained:
    terms = [ExplainedTerm.model_construct(**term._asdict()) for term in figure.terms]
    return Explained.model_construct(
        label=figure.label,
        text=figure.text,
        terms=terms,
        remark=figure.remark,
        assumed=list(figure.assumed),
        standing=figure.standing,
    )
