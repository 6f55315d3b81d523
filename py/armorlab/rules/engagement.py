"""One attack against one defender. The class plays Standard AC; a variant overrides the steps that it changes."""

from functools import cached_property
from typing import Any

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.models.damage_types import Reduction
from armorlab.rules import contest, defense, resistance
from armorlab.rules.contest import MISS, Hit
from armorlab.rules.damage import PHYSICAL, Part, Step, rolled_parts
from armorlab.rules.memory import Guard
from armorlab.rules.rolls import Ask, Noted, Roller
from armorlab.rules.terms import Derived, Figure, figure


class Engagement:
    can_stun = False
    shield_declared = True
    """A fight may set this, where a shield takes an action, and the next, where it has a zone."""
    protector: Creature | None = None

    def __init__(self, attacker: Creature, defender: Creature, attack: BaseAttack, rulings: Any) -> None:
        self.attacker = attacker
        self.defender = defender
        self.attack = attack
        self.rulings = rulings
        self._damage: dict[Hit, tuple[Part, ...]] = {}

    # The contest

    def defense_of(self, defender: Creature) -> Derived | None:
        """What an attack roll must reach; None where the defender rolls instead."""
        return defense.armor_class(self.attacker, defender, self.attack)

    @cached_property
    def attack_roll(self) -> Ask:
        bonus = contest.attack_bonus(self.attacker, self.attack)
        return Ask("attacker", "attack", bonus=bonus, against=self.defense_of(self.defender))

    @cached_property
    def attack_roll_when_stunned(self) -> Ask:
        return self.attack_roll._replace(against=self.defense_of(defense.with_condition(self.defender, "stunned")))

    @property
    def rolls_to_hit(self) -> bool:
        return self.attack.bonus is not None

    @property
    def threat(self) -> int:
        return self.attack.threat

    @property
    def miss_word(self) -> str:
        return "miss"

    def contest(self, roller: Roller, guard: Guard) -> Hit:
        if self.defender.cover == "total":
            roller.tell(Noted("Nothing reaches a defender in total cover."))
            return MISS
        miss_chance = contest.miss_chance(self.attacker, self.defender) if self.rolls_to_hit else 0
        if contest.is_concealed(roller, miss_chance):
            return MISS
        hit = self.rolled_contest(roller, guard) if self.rolls_to_hit else self.unrolled_contest(roller, guard)
        if hit.kind == "miss":
            return hit
        if miss_chance or "precision" in self.defender.immune:
            if contest.has_precision(self.attack):
                roller.tell(
                    Noted("Concealment spoils the precision damage." if miss_chance else "Immune to precision.")
                )
            hit = hit._replace(precise=False)
        return self.save(roller, contest.fortify(roller, self.defender, self.attack, hit))

    def rolled_contest(self, roller: Roller, guard: Guard) -> Hit:
        ask = self.attack_roll_when_stunned if guard.stunned else self.attack_roll
        natural = contest.roll_to_hit(roller, ask, self.threat, self.miss_word)
        if natural is None:
            return MISS
        return Hit("critical" if natural and self.presses_threat(roller, ask, natural) else "hit")

    def unrolled_contest(self, roller: Roller, guard: Guard) -> Hit:
        return Hit("hit")

    def presses_threat(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        if contest.has_vitals(self.defender, self.attack):
            return self.confirms(roller, attack_roll, natural)
        roller.tell(Noted("It takes no critical hits."))
        return False

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        return contest.confirm(roller, attack_roll)

    def save(self, roller: Roller, hit: Hit) -> Hit:
        return contest.reflex_save(roller, self.defender, self.attack, hit)

    # The damage

    @property
    def casts(self) -> int:
        """How many times one contest deals the damage."""
        return 1

    def damage(self, hit: Hit) -> tuple[Part, ...]:
        if hit.kind in ("miss", "saved"):
            return ()
        parts = [self.reduce(hit, part) for part in self.dice(hit)]
        return resistance.close_parts(parts, self.attacker, self.defender, self.attack)

    def known_damage(self, hit: Hit) -> tuple[Part, ...]:
        """As `damage`, worked out once: fights meet the same few hits again and again."""
        if hit not in self._damage:
            self._damage[hit] = self.damage(hit)
        return self._damage[hit]

    def dice(self, hit: Hit) -> list[Part]:
        return rolled_parts(self.attack, hit, self.attack.multiplier if hit.kind == "critical" else 1)

    def reduce(self, hit: Hit, part: Part) -> Part:
        return part._replace(steps=(*self.armor_steps(hit, part.type), *self.own_steps(part.type)))

    def armor_steps(self, hit: Hit, total: str) -> list[Step]:
        """The variant's own reduction of one total."""
        return []

    def own_reductions(self) -> list[Reduction]:
        return resistance.own_reductions(self.defender)

    def own_dr_steps(self) -> list[Step]:
        return resistance.own_dr_steps(self.own_reductions(), self.attack)

    def own_steps(self, total: str) -> list[Step]:
        dr = self.own_dr_steps() if total == PHYSICAL else []
        return dr + resistance.type_steps(self.defender, self.attack, total)

    def stuns(self, roller: Roller, raw: int, taken: int) -> bool:
        """Asked after each hit if `can_stun`, with its damage before and after reduction."""
        return False

    # What the page shows

    def describe_roll(self) -> str:
        ask = self.attack_roll
        if not self.rolls_to_hit or ask.against is None:
            return "no attack roll"
        return f"d20{ask.total(0):+} against {ask.against.label} {ask.against.value}"

    def figures(self) -> list[Figure]:
        """The defender's numbers against this attack, own DR aside."""
        target = self.attack_roll.against
        return [figure(target)] if target else []

    def notes(self) -> list[str]:
        """What might surprise the user about this attack."""
        return []
