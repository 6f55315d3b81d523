"""The choice of how the attacker attacks: its usual round, another routine, an action, or its best."""

from typing import NamedTuple

from armorlab.compare.duel import Duel, work_out
from armorlab.compare.ways import BEST, USUAL, round_name, ways_of
from armorlab.document import Combatant, Scenario
from armorlab.odds.work import Work
from armorlab.rules.feats import FEATS
from armorlab.support.text import listed
from armorlab.ui.odds.actions import ChooseAttackWay
from armorlab.ui.odds.summary import baseline_name
from armorlab.ui.widgets.basic import hint, labelled, options
from armorlab.ui.widgets.html import Html, tag

_ELSEWHERE = "The log plays its usual round."


class ChosenDuel(NamedTuple):
    duel: Duel
    explanation: str


def duel_with(scenario: Scenario, way: str) -> Work[ChosenDuel]:
    """Work out the duel with a way to attack other than the usual round."""
    if way == BEST:
        return (yield from _best_duel(scenario))
    label, attacker, is_limited = ways_of(scenario.attacker)[way]
    duel = yield from work_out(scenario.model_copy(update={"attacker": attacker}))
    return ChosenDuel(duel, f"{label}, as if it could do that every round." if is_limited else f"{label}.")


def _best_duel(scenario: Scenario) -> Work[ChosenDuel]:
    from armorlab.campaign.paces import pace_alone  # Few visitors need it here.

    attacker, pace = pace_alone(scenario.attacker, scenario.defender, scenario.rules)
    usual, usual_pace = pace_alone(scenario.attacker, scenario.defender, scenario.variant_for(scenario.baseline))
    duel = yield from work_out(scenario.model_copy(update={"attacker": attacker}), usual)
    own, other = _tactics(attacker), _tactics(usual)
    opening = "Actions aside, it" if any(action.attacks for action in attacker.actions) else "It"
    words = f"{opening} does best with {own}"
    words += "." if own == other else f", and under {baseline_name(duel)} with {other}."
    is_baseline = scenario.rules.id == scenario.baseline
    return ChosenDuel(duel._replace(pace=pace, baseline_pace=None if is_baseline else usual_pace), words)


def _tactics(attacker: Combatant) -> str:
    feats = listed([FEATS[feat].name for feat in attacker.feats] or ["no feat"])
    return (
        f"{round_name(attacker.attacks)} ({feats})"
        if attacker.feats or attacker.unused_feats
        else round_name(attacker.attacks)
    )


def way_picker(attacker: Combatant, way: str, explanation: str) -> Html:
    labels = {USUAL: f"Its usual round: {round_name(attacker.attacks)}"}
    labels |= {key: one.label for key, one in ways_of(attacker).items()}
    labels[BEST] = "Its best under each rule, as in a campaign"
    menu = tag("select", options(labels, way), name="way", id="odds-way", data_action=ChooseAttackWay())
    return tag("div", labelled("Attack with", menu), explanation and hint(f"{explanation} {_ELSEWHERE}"), class_="way")
