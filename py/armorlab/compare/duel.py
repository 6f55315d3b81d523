"""One attacker against one defender: its odds beside the baseline's, and all else that Odds says of them."""

from contextlib import suppress
from math import ceil
from operator import mul
from typing import NamedTuple

from armorlab.compare.measures import Summary, summarize, summary_of
from armorlab.compare.wording import worded_figure, worded_result
from armorlab.document import Combatant, Scenario
from armorlab.odds.calculator import calculation, explained_figures, first_engagement, first_round
from armorlab.odds.explorer import odds_of
from armorlab.odds.result import AttackOdds, Damage, Explained, Result
from armorlab.odds.walk import AttackRound
from armorlab.odds.work import TooMuchWorkError, Work, bounded

SHOWN_TAIL = 0.0001
"""The damage chart leaves out the far ends that together are less likely than this."""
MOST_BARS = 120
PACE_ROUNDS = 3


class Duel(NamedTuple):
    scenario: Scenario
    result: Result
    baseline_mean: float | None
    """A round's damage under the baseline, where that is not the rule itself."""
    harmless: bool
    rounds: float | None
    """The mean of the rounds to drop; None if too many fights outlast the curve to tell."""
    least_rounds: float
    pace: float | None = None
    """The mean damage a round over the first three, as a campaign counts it. It is given where something wears out."""
    baseline_pace: float | None = None
    without_regeneration: Summary | None = None
    """How the fight would go if the defender did not regenerate, where it does."""

    @property
    def likely_round(self) -> int:
        """The first round by which a drop is more likely than not, or else the last that was computed."""
        return self.round_reaching(0.5)

    def round_reaching(self, chance: float) -> int:
        chances = self.result.dropped_by_round
        return next((number for number, by_then in enumerate(chances, 1) if by_then >= chance), len(chances))

    def drops_in(self, number: int) -> float:
        chances = [0.0, *self.result.dropped_by_round]
        return round(chances[number] - chances[number - 1], 12)

    @property
    def share_of_baseline(self) -> float | None:
        return self.result.round.mean / self.baseline_mean if self.baseline_mean else None

    @property
    def carried(self) -> float:
        """What a round deals beyond its attacks' own means, as each changes what the next one meets."""
        return self.result.round.mean - sum(map(mean_a_round, self.result.attacks))

    @property
    def rolls(self) -> list[str]:
        """What each of the result's attacks rolls, and against what."""
        return [engagement.describe_roll() for engagement in self.scenario.engagements()]

    @property
    def saves(self) -> list[float]:
        """The chance to save against each attack, if all of them ask for a save and none rolls to hit."""
        if all(attack.dc is None for attack in self.scenario.attacker.attacks):
            return []
        throws = [None if one.rolls_to_hit else one.obstacles.save for one in self.scenario.engagements()]
        chances = [odds_of(throw.is_made).get(True, 0.0) for throw in throws if throw]
        return chances if len(chances) == len(throws) else []

    @property
    def save_chance(self) -> float | None:
        counts = [odds.count for odds in self.result.attacks]
        return round(sum(map(mul, saves, counts)) / sum(counts), 10) if (saves := self.saves) else None

    @property
    def miss_word(self) -> str:
        return self.scenario.rules.defending(self.scenario.defender).miss_word

    @property
    def plain_figures(self) -> list[Explained]:
        """The defender's numbers where there is no attack to meet."""
        game = self.scenario.rules.game.id
        return [worded_figure(figure, game) for figure in explained_figures(first_engagement(self.scenario))]


def work_out(scenario: Scenario, baseline_attacker: Combatant | None = None) -> Work[Duel]:
    """Work out a duel. `baseline_attacker` is the attacker as it fights under the baseline, if that is different."""
    result = worded_result((yield from calculation(scenario)), scenario.rules.game.id)
    course = summary_of(result.round, result.worn_out, result.dropped_by_round)
    harmless = result.round.no_damage == 1 and (result.worn_out or result.round).no_damage == 1
    duel = Duel(scenario, result, None, harmless, course.rounds, course.least_rounds)
    # The rule's own answer is worth showing even if one of these is too much work.
    if scenario.rules.id != scenario.baseline:
        usual = {"variant": scenario.baseline, "attacker": baseline_attacker or scenario.attacker}
        with suppress(TooMuchWorkError):
            duel = duel._replace(
                baseline_mean=(yield from bounded(first_round(scenario.model_copy(update=usual)))).mean
            )
    if result.worn_out and not harmless:
        with suppress(TooMuchWorkError):
            duel = duel._replace(pace=_pace(scenario), baseline_pace=duel.baseline_mean)
    if scenario.defender.regeneration and not harmless:
        mortal = scenario.model_copy(update={"defender": scenario.defender.model_copy(update={"regeneration": None})})
        with suppress(TooMuchWorkError):
            duel = duel._replace(without_regeneration=(yield from summarize(mortal)))
    return duel


def _pace(scenario: Scenario) -> float:
    from armorlab.odds.means import mean_damage  # The opening page does without it.

    rules = scenario.rules
    return mean_damage(rules.defending(scenario.defender), AttackRound.of(rules.game, scenario.attacker), PACE_ROUNDS)


def hit_chance(odds: Damage) -> float:
    return round(odds.outcomes["absorbed"] + odds.outcomes["hit"] + odds.outcomes["critical"], 10)


def hurt_chance(odds: Damage) -> float:
    return round(1 - odds.no_damage, 12)


def mean_if_hurt(odds: Damage) -> float:
    return odds.mean / hurt_chance(odds) if hurt_chance(odds) else 0.0


def mean_a_round(odds: AttackOdds) -> float:
    return odds.mean * odds.count


class Bars(NamedTuple):
    width: int
    chances: dict[int, float]
    """By the highest damage of each bar. No damage is a bar of its own."""


def damage_bars(odds: Damage) -> Bars:
    points = _without_tails(sorted(point for point in odds.distribution.items() if point[0]))
    width = (points[-1][0] - points[0][0]) // MOST_BARS + 1 if points else 1
    chances = {0: odds.no_damage}
    for value, chance in points:
        top = ceil(value / width) * width
        chances[top] = chances.get(top, 0) + chance
    return Bars(width, {top: round(chance, 12) for top, chance in chances.items()})


def _without_tails(points: list[tuple[int, float]]) -> list[tuple[int, float]]:
    least = SHOWN_TAIL / 2 * sum(chance for _, chance in points)
    for _ in range(2):
        dropped = 0.0
        while points and dropped + points[-1][1] < least:
            dropped += points.pop()[1]
        points.reverse()
    return points
