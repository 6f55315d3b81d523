"""`assess`, and what it returns."""

from dataclasses import dataclass
from typing import Literal

from armorlab.campaign import measures
from armorlab.campaign.attacker import TIE
from armorlab.campaign.measures import Compared
from armorlab.campaign.models import CampaignLike, as_campaign
from armorlab.campaign.paces import StagePaces, campaign_paces, made_ready, name_of
from armorlab.models.creature import Feat
from armorlab.odds.result import Report
from armorlab.rules.engagement import Engagement
from armorlab.rules.swing import swing_of
from armorlab.rules.variant import Variant
from armorlab.support.garbage import without_collecting
from armorlab.support.generators import finish


# The results that come by the thousand are dataclasses, which cost far less to make than models.
@dataclass(slots=True)
class MatchupResult:
    """A member's and a foe's paces against each other, with the feats and routine that each does best with."""

    deals: float
    takes: float
    feats: list[Feat]
    foe_feats: list[Feat]
    routine: int
    """0 for the creature's own attacks, 1 for the first of its other routines, and so on."""
    foe_routine: int


@dataclass(slots=True)
class FoeResult:
    name: str
    place: int
    """Among the stage's foes."""
    rounds: float
    toll: float
    cr_shift: float
    harmed: bool
    """Whether anyone in the party can hurt it."""


class MemberResult(Report):
    name: str
    place: int
    """In the stage's party."""
    deals: float
    takes: float
    against: list[MatchupResult]
    """In the order of the result's foes."""


class LeftOut(Report):
    name: str
    side: Literal["party", "foes"]
    place: int
    reason: str


class VariantResult(Report):
    """One stage under one rule. Its three figures are None if nobody of one side could be computed."""

    members: list[MemberResult]
    foes: list[FoeResult]
    rounds: float | None
    toll: float | None
    spread: float | None
    """The mean of x² that the drift is made of."""
    assumed: list[str]
    left_out: list[LeftOut]


class StageResult(Report):
    level: int
    number: int
    variants: dict[str, VariantResult]


class CampaignChange(Report):
    """How much longer and deadlier fights are than under the baseline: 0.1 is a tenth more."""

    rounds: float
    toll: float


class Assessment(Report):
    baseline: str
    stages: list[StageResult]
    change: dict[str, CampaignChange]
    drift: dict[str, float]
    worst_change: dict[str, float]


@without_collecting()
def assess(campaign: CampaignLike) -> Assessment:
    """Say what each rule does to a campaign, given as a dict or a model. Bad input raises a ValueError."""
    campaign = as_campaign(campaign)
    stages, usual = made_ready(campaign.stages), list[StagePaces]()
    results: list[dict[str, VariantResult]] = [{} for _ in stages]
    change, drift, worst_change = {}, {}, {}
    for rule in campaign.compared:
        paces = finish(campaign_paces(stages, rule))
        usual = usual or paces  # The baseline comes first.
        compared = list(map(measures.compared, paces, usual))
        for found, now, was, both in zip(results, paces, usual, compared, strict=True):
            found[rule.id] = _result(rule, now, was, both)
        rounds, toll = measures.change(compared)
        change[rule.id] = CampaignChange(rounds=rounds, toll=toll)
        drift[rule.id] = measures.drift(found[rule.id].spread for found in results)
        worst_change[rule.id] = measures.worst_change(compared)
    return Assessment(
        baseline=campaign.baseline,
        stages=[
            StageResult(level=stage.level, number=stage.number, variants=found)
            for stage, found in zip(stages, results, strict=True)
        ],
        change=change,
        drift=drift,
        worst_change=worst_change,
    )


def _result(rule: Variant, paces: StagePaces, usual: StagePaces, stage: Compared) -> VariantResult:
    foes = [
        FoeResult(
            name_of(paces.stage.foes[place], "foes", place),
            place,
            now.rounds,
            now.toll,
            measures.cr_shift(now.toll, was.toll),
            max(now.deals) > TIE,
        )
        for place, now, was in zip(stage.places, stage.now, stage.usual, strict=True)
    ]
    return VariantResult(
        members=[_member(paces, stage, seat) for seat in stage.seats],
        foes=foes,
        rounds=measures.mean_rounds(stage.now) if foes else None,
        toll=measures.mean_toll(stage.now) if foes else None,
        spread=measures.spread(stage),
        assumed=assumed_values(paces, rule),
        left_out=left_out(paces, usual),
    )


def _member(paces: StagePaces, stage: Compared, seat: int) -> MemberResult:
    column, against = paces.seats.index(seat), []
    for place in stage.places:
        foe = paces.foes[place]
        (deals, feats, routine, _), (takes, foe_feats, foe_routine, _) = foe.deals[column], foe.takes[column]
        against.append(MatchupResult(deals, takes, list(feats), list(foe_feats), routine, foe_routine))
    deals, takes = measures.member_paces(stage.now, stage.seats.index(seat))
    name = name_of(paces.stage.party[seat], "party", seat)
    return MemberResult(name=name, place=seat, deals=deals, takes=takes, against=against)


def left_out(paces: StagePaces, usual: StagePaces) -> list[LeftOut]:
    """List those that cannot be computed under the rule or under the baseline, the party first."""
    failures = sorted((usual.failures | paces.failures).items(), key=lambda one: (one[0][0] == "foes", one[0][1]))
    return [
        LeftOut(name=name_of(getattr(paces.stage, side)[place], side, place), side=side, place=place, reason=reason)
        for (side, place), reason in failures
    ]


def assumed_values(paces: StagePaces, rule: Variant) -> list[str]:
    """Creatures with the same kinds of gear rest on the same assumed values, so one of each kind is asked."""
    party = [paces.stage.party[seat] for seat in paces.seats]
    foes, duels = [paces.stage.foes[place] for place in paces.foes], {}
    for attackers, defenders in ((party, foes), (foes, party)):
        if attacker := next((one.creature for one in reversed(attackers) if one.creature.attacks), None):
            swing = swing_of(rule.game, attacker, attacker.attacks[0])
            for one in defenders:
                armor, shield = one.creature.armor, one.creature.shield
                duels[armor and armor.weight_class, bool(shield)] = one, swing
    engagements = (Engagement(rule.protecting(one.nature(rule.game)), swing) for one, swing in duels.values())
    return sorted(
        {name for one in engagements for figure in one.defender.figures(one.swing, one.aim) for name in figure.assumed}
    )
