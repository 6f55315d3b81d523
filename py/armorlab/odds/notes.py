"""Says what might surprise the user about an attack, and why."""

from collections.abc import Mapping

from armorlab.dice import chances
from armorlab.dice.notation import dialect_notes
from armorlab.models.damage_labels import label_notes
from armorlab.odds.explorer import hit_odds
from armorlab.odds.result import Ending, Stopped
from armorlab.rules.damage import Part
from armorlab.rules.engagement import Engagement
from armorlab.rules.plan import Plan
from armorlab.rules.steps import Step

BARELY = 0.5
"""An attack barely hurts when at least this share of its hits do no damage."""
NEGLIGIBLE = 1e-12
Shares = Mapping[Ending, float]


def attack_notes(engagement: Engagement, plan: Plan, shares: Shares) -> list[str]:
    defender, (_, attack, kind, *_) = engagement
    if defender.creature.cover == "total":
        return ["Nothing harms a defender in total cover."]
    own_dr = defender.own_dr_steps(kind) if kind.physical_types else ()
    bypassed = [f"{step.label}." for step in own_dr if not step.amount]
    rolls = [attack.damage, *(extra.damage for extra in attack.extra)]
    dialects = [note for dice in rolls for note in (*dialect_notes(dice), *label_notes(dice))]
    caveats = [*_likely_mistakes(engagement), *dialects, *engagement.caveats()]
    return [*engagement.notes(), *bypassed, *_barely_hurts(plan, shares), *caveats]


def _absorbed_share(shares: Shares) -> float:
    absorbed, hit, critical = (shares.get(outcome, 0.0) for outcome in ("absorbed", "hit", "critical"))
    return absorbed / (absorbed + hit + critical) if absorbed > NEGLIGIBLE else 0.0


def stopped(shares: Shares) -> Stopped | None:
    if _absorbed_share(shares) < BARELY:
        return None
    if shares.get("hit", 0.0) > NEGLIGIBLE:
        return "most"
    return "all but criticals" if shares.get("critical", 0.0) > NEGLIGIBLE else "all"


def _barely_hurts(plan: Plan, shares: Shares) -> list[str]:
    plain_hits = {hit: chance for hit, chance in hit_odds(*plan.contest).items() if hit.kind == "hit"}
    if not plain_hits or (which := stopped(shares)) is None:
        return []
    verdict = {
        "most": f"It can barely hurt: {min(0.99, _absorbed_share(shares)):.0%} of its hits do nothing.",
        "all but criticals": "It can only hurt on a critical hit.",
        "all": "It cannot hurt this defender.",
    }[which]
    parts = plan.damage.parts(max(plain_hits, key=plain_hits.__getitem__))
    steps = [step for _, met, closing in parts for step in (*met.early, *met.steps, *closing)]
    steps += [step for part in parts for _, its_steps in part.treatment.by_type for step in its_steps]
    obstacles = dict.fromkeys(step.label for step in steps if not isinstance(step, Step) or step.lessens)
    return [
        f"{verdict} It rolls {_span(parts)} damage. What stops it: {'; '.join(obstacles)}." if obstacles else verdict
    ]


def _span(parts: tuple[Part, ...]) -> str:
    rolls = [chances(dice) for part in parts for dice in part.dice()]
    low, high = (max(1, sum(map(pick, rolls))) for pick in (min, max))
    return str(high) if low == high else f"{low} to {high}"


def _likely_mistakes(engagement: Engagement) -> list[str]:
    attacker, defender, attack = engagement.swing.attacker, engagement.defender.creature, engagement.swing.attack
    bare = [item for item in (defender.armor, defender.wielded_shield) if item and not item.name and item.bonus is None]
    needs_no_roll = attack.dc is not None or attack.area or attack.is_spell or "swarm" in attacker.traits
    cases = {
        "It has no attack bonus, so it hits with no roll.": not engagement.rolls_to_hit and not needs_no_roll,
        "It has a save but no DC, so no save is made.": attack.save != "none" and attack.dc is None,
        "The defender's armor or shield has neither a name nor a bonus, so its own bonus is 0.": bool(bare),
    }
    return [note for note, applies in cases.items() if applies]
