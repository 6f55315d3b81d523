"""The rolls that settle whether an attack lands, before any damage is rolled."""

from collections.abc import Hashable
from typing import Literal, NamedTuple

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.rules.rolls import D100, Ask, Noted, Roller, check
from armorlab.rules.terms import Derived, Term, derive


class Hit(NamedTuple):
    """How a contest ended: all that the damage step may know of it."""

    kind: Literal["miss", "saved", "blocked", "hit", "critical"]
    precise: bool = True
    """Whether precision damage counts."""
    halved: bool = False
    reacted: bool = False
    """Whether the defender spent one of the round's reactions."""
    detail: Hashable = None
    """Whatever else the variant's reduction needs."""


MISS = Hit("miss")


def attack_bonus(attacker: Creature, attack: BaseAttack) -> Derived:
    unfamiliar = [item for item in (attacker.armor, attacker.wielded_shield) if item and not item.proficient]
    return derive(
        "Attack bonus",
        Term("attack bonus", attack.bonus or 0),
        Term("entangled", -2 * attacker.has("entangled")),
        Term("grappled", -2 * attacker.has("grappled")),
        Term("prone", -4 * (attacker.has("prone") and not attack.ranged)),
        *(Term(f"not proficient with {item.label}", item.penalty) for item in unfamiliar),
    )


def miss_chance(attacker: Creature, defender: Creature) -> int:
    return max(defender.concealment, 50 * attacker.has("blinded"))


def percentile(roller: Roller, ask: Ask, chance: int, yes: str, no: str) -> bool:
    ask = ask._replace(purpose=f"{ask.purpose} ({chance}%)", dice=D100)
    return check(roller, ask, lambda natural: natural <= chance, yes, no)


def is_concealed(roller: Roller, chance: int) -> bool:
    return chance > 0 and percentile(
        roller, Ask("defender", "concealment"), chance, "the attack finds nothing", "the attack goes on"
    )


def roll_to_hit(roller: Roller, ask: Ask, threat: int, miss: str = "miss") -> int | None:
    """None for a miss, the natural roll for a threat, and 0 for any other hit."""

    def judge(natural: int) -> int | None:
        return None if not ask.succeeds(natural) else natural if natural >= threat else 0

    return roller.roll(ask, judge, lambda result: miss if result is None else "a threat" if result else "hit")


def confirm(roller: Roller, attack_roll: Ask, naturals_count: bool = True) -> bool:
    ask = attack_roll._replace(purpose="confirmation")
    return check(roller, ask, ask.succeeds if naturals_count else ask.reaches, "confirmed", "not confirmed")


def has_vitals(defender: Creature, attack: BaseAttack) -> bool:
    """Whether critical hits and precision damage can touch it at all."""
    if "incorporeal" in defender.traits and not attack.ghost_touch:
        return False
    return not {"amorphous", "swarm", "no-criticals"} & set(defender.traits)


def has_precision(attack: BaseAttack) -> bool:
    return "precision" in attack.types or any(extra.type == "precision" for extra in attack.extra)


def fortify(roller: Roller, defender: Creature, attack: BaseAttack, hit: Hit) -> Hit:
    """One roll may cancel both the critical hit and the precision damage."""
    if hit.kind != "critical" and not (hit.precise and has_precision(attack)):
        return hit
    cancelled = hit._replace(kind="hit" if hit.kind == "critical" else hit.kind, precise=False)
    if not has_vitals(defender, attack):
        roller.tell(Noted("It takes no critical hits or precision damage."))
        return cancelled
    chance = defender.armor.fortification if defender.armor else 0
    ask = Ask("defender", "fortification")
    return cancelled if chance and percentile(roller, ask, chance, "it is a plain hit", "no effect") else hit


def saving_throw(name: str, bonus: int, dc: Derived) -> Ask:
    return Ask("defender", f"{name} save", bonus=derive(name, Term(name, bonus)), against=dc)


def reflex_save(roller: Roller, defender: Creature, attack: BaseAttack, hit: Hit) -> Hit:
    if attack.dc is None or attack.save == "none":
        return hit
    ask = saving_throw("Reflex", defender.reflex, derive("DC", Term("the attack's DC", attack.dc)))
    if not check(roller, ask, ask.succeeds, "half damage" if attack.save == "half" else "no damage", "failed"):
        return hit
    return hit._replace(halved=True) if attack.save == "half" else Hit("saved", reacted=hit.reacted)
