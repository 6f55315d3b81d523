"""Saying what might surprise the user about an attack, and why."""

from armorlab.dice import Dice, chances
from armorlab.odds.attack import AttackModel, Effect
from armorlab.odds.result import Stopped
from armorlab.rules.contest import has_precision, miss_chance
from armorlab.rules.damage import Part, Step
from armorlab.rules.engagement import Engagement
from armorlab.rules.memory import Memory
from armorlab.rules.resistance import physical_types
from armorlab.rules.terms import Figure, Term

BARELY = 0.5
"""An attack barely hurts when at least this share of its hits do no damage."""
NEGLIGIBLE = 1e-12


def own_dr_figures(engagement: Engagement) -> list[Figure]:
    steps = engagement.own_dr_steps()
    return [
        Figure("Own DR", printed.removeprefix("DR "), (Term("own DR", entry.amount),), remark.partition(" is ")[2])
        for entry, step in zip(engagement.own_reductions(), steps, strict=False)
        for printed, remark in [(entry.printed, step.label)]
    ]


def attack_notes(model: AttackModel, memory: Memory, effect: Effect) -> list[str]:
    engagement = model.engagement
    if engagement.defender.cover == "total":
        return ["Nothing harms a defender in total cover."]
    own_dr = engagement.own_dr_steps() if physical_types(engagement.attack) else []
    bypassed = [f"{step.label}." for step in own_dr if not step.minus]
    return [*engagement.notes(), *bypassed, *_barely_hurts(model, memory, effect), *_caveats(engagement)]


def _absorbed_share(effect: Effect) -> float:
    absorbed, hit, critical = (effect.outcomes.get(outcome, 0.0) for outcome in ("absorbed", "hit", "critical"))
    return absorbed / (absorbed + hit + critical) if absorbed > NEGLIGIBLE else 0.0


def stopped(effect: Effect) -> Stopped | None:
    if _absorbed_share(effect) < BARELY:
        return None
    if effect.outcomes.get("hit", 0.0) > NEGLIGIBLE:
        return "most"
    return "all but criticals" if effect.outcomes.get("critical", 0.0) > NEGLIGIBLE else "all"


def _barely_hurts(model: AttackModel, memory: Memory, effect: Effect) -> list[str]:
    plain_hits = [(chance, parts) for result, parts, chance in model.contest(memory.guard) if result.kind == "hit"]
    if not plain_hits or (which := stopped(effect)) is None:
        return []
    verdict = {
        "most": f"It can barely hurt: {min(0.99, _absorbed_share(effect)):.0%} of its hits do nothing.",
        "all but criticals": "It can only hurt on a critical hit.",
        "all": "It cannot hurt this defender.",
    }[which]
    parts = max(plain_hits, key=lambda entry: entry[0])[1]
    obstacles = dict.fromkeys(s.label for part in parts for s in (*part.early, *part.steps, *part.closing) if _stops(s))
    return [
        f"{verdict} It rolls {_span(parts)} damage. What stops it: {'; '.join(obstacles)}." if obstacles else verdict
    ]


def _stops(step: Step) -> bool:
    return step.minus > 0 or step.percent < 100


def _span(parts: tuple[Part, ...]) -> str:
    rolls = [chances(dice) for part in parts for dice in (part.main or Dice(), *(dice for _, dice in part.extras))]
    low, high = (max(1, sum(map(pick, rolls))) for pick in (min, max))
    return str(high) if low == high else f"{low} to {high}"


def _caveats(engagement: Engagement) -> list[str]:
    attacker, defender, attack = engagement.attacker, engagement.defender, engagement.attack
    incorporeal = "incorporeal" in attacker.traits
    saves = (attack.dc is not None and attack.save != "none") or engagement.can_stun
    bare = [item for item in (defender.armor, defender.wielded_shield) if item and not item.name and item.bonus is None]
    needs_no_roll = attack.dc is not None or attack.area or attack.is_spell or "swarm" in attacker.traits
    cases = {
        "It has no attack bonus, so it hits with no roll.": not engagement.rolls_to_hit and not needs_no_roll,
        "It has a save but no DC, so no save is made.": attack.save != "none" and attack.dc is None,
        "The defender's armor or shield has neither a name nor a bonus, so its own bonus is 0.": bool(bare),
        "Saves are used as typed: add what cover and conditions do to them yourself.": saves
        and (defender.cover != "none" or bool(defender.conditions)),
        "Ghost touch shields are left to you: add such a shield's bonus under Other AC.": incorporeal
        and defender.wielded_shield is not None,
        "Cover is counted in full. Whether it stops an incorporeal touch is left to you.": incorporeal
        and defender.cover != "none",
        "A spell that targets one creature does nothing to a swarm. That is left to you.": "swarm" in defender.traits
        and attack.is_spell
        and not attack.area,
        "Against concealment it deals no precision damage.": has_precision(attack)
        and engagement.rolls_to_hit
        and miss_chance(attacker, defender) > 0,
    }
    return [note for note, applies in cases.items() if applies]
