"""Defense, critical defense, and how an attack meets them."""

from dataclasses import dataclass
from functools import cached_property

from armorlab.models.damage_types import Reduction
from armorlab.rules.contest import ZERO, Aim
from armorlab.rules.defender import Defender
from armorlab.rules.facts import PHYSICAL, PLAIN_KIND, Approach, AttackKind
from armorlab.rules.rolls import Ask, Roller, check
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure, Term, derive, figure, standing_of
from armorlab.variants.armor_as_dr.armor_dr import ArmorDR, hampered
from armorlab.variants.armor_as_dr.fields import ArmorAsDRRulings


@dataclass(slots=True, eq=False)
class CriticalDefense:
    """The defender rolls to turn a threat into a plain hit."""

    bonus: Derived
    attackers: tuple[int, int, int]
    """What the attacker adds to the DC: half its base attack, its critical feats, and its size."""

    def dc(self, natural: int) -> Derived:
        labels = ("natural roll", "half of base attack", "critical feats", "larger attacker")
        return derive("DC", *map(Term, labels, (natural, *self.attackers)))

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        ask = Ask("defender", "critical defense", bonus=self.bonus, against=self.dc(natural))
        return not check(roller, ask, ask.reaches, "it is a plain hit", "a critical hit")

    def simplest(self) -> "CriticalDefense":
        return _BY_GAP[max(-20, min(20, sum(self.attackers) - self.bonus.value))]


_BY_GAP = {gap: CriticalDefense(ZERO, (gap, 0, 0)) for gap in range(-20, 21)}


class ArmorAsDRDefender(Defender):
    rulings: ArmorAsDRRulings

    @cached_property
    def armor_dr(self) -> ArmorDR:
        return ArmorDR(self.game, self.creature, self.rulings)

    def _shield_terms(self) -> list[Term]:
        if not (shield := self.creature.wielded_shield):
            return []
        penalty = Term("not proficient with the shield", self.game.unfamiliar_penalty(shield))
        return [penalty] if self.game.is_denied(self.creature) else [self.game.shield(self.creature), penalty]

    def target(self, approach: Approach) -> Derived:
        parts = self.armor_class(approach)
        if approach.passes_gear:
            return derive("Defense", *parts.evasion, parts.cover)
        worn = self.game.counted_armor(self.creature)[0]
        enhancement = Term("armor's enhancement", worn.enhancement if worn else 0)
        return derive("Defense", *parts.evasion, *self._shield_terms(), enhancement, parts.cover)

    def own_dr_against(self, kind: AttackKind) -> tuple[Reduction, ...]:
        """The DR of adamantine armor is hampered and bypassed as the armor is."""
        if not self._adamantine:
            return self.own_dr
        left = 0 if kind.approach.brilliant else hampered(self.creature, self._adamantine)
        return self.game.own_dr(self.creature, left)

    @cached_property
    def _adamantine(self) -> int:
        return self.game.adamantine_dr(self.creature)

    def armor_steps(self, kind: AttackKind, total: str) -> tuple[Step, ...]:
        if total != PHYSICAL or not ((met := self.armor_dr.met_by(kind)).whole or met.dr):
            return ()
        return (Step(met.words, "dr", met.dr),)

    def _critical_defense(self, from_armor: int, own_dr: int) -> Derived:
        return derive(
            "Critical defense",
            Term("DR/armor", from_armor),
            Term("own DR", own_dr),
            self.armor_class().dexterity,
            *self._shield_terms(),
            Term("deflection", self.creature.deflection),
        )

    @cached_property
    def _full_critical_defense(self) -> Derived:
        own_dr = self.own_dr_against(PLAIN_KIND)
        return self._critical_defense(self.armor_dr.whole.value, own_dr[0].amount if own_dr else 0)

    def confirmation(self, swing: Swing) -> CriticalDefense:
        attacker, kind = swing.attacker, swing.kind
        larger = max(0, kind.attacker_size - self.creature.size_step)
        dc = attacker.base_attack // 2, min(10, attacker.critical_feats), larger
        if self.rulings.critical_dr == "all":
            return CriticalDefense(self._full_critical_defense, dc)
        if not kind.is_physical:
            return CriticalDefense(self._critical_defense(0, 0), dc)
        own_dr = sum(step.amount for step in self.own_dr_steps(kind))
        return CriticalDefense(self._critical_defense(self.armor_dr.met_by(kind).dr, own_dr), dc)

    def figures(self, swing: Swing, aim: Aim) -> list[Figure]:
        found, kind, whole = super().figures(swing, aim), swing.kind, self.armor_dr.whole
        met = self.armor_dr.met_by(kind)
        if whole.value and (kind.physical_types or kind.is_physical):
            remark = met.fate if met.reasons else f"it applies; {self.armor_dr.describe_exceptions()}"
            found.append(figure(whole, "{}/armor", remark, standing=standing_of(met.dr, whole.value)))
        elif whole.value:
            found.append(figure(whole, "{}/armor", "it does not stop energy"))
        test = self.critical_test(swing, aim)
        if self.rolls_to_hit(kind) and isinstance(test, CriticalDefense):
            found.append(figure(test.bonus, "{:+}", f"against DC {test.dc(20).value} on a natural 20"))
        return found

    def notes(self, swing: Swing) -> list[str]:
        met = self.armor_dr.met_by(swing.kind)
        if not met.reasons or not swing.kind.physical_types:
            return []
        return [f"{met.words}. Armor adds nothing to Defense here, so it does little against this attack."]

    def lines(self) -> list[Figure]:
        whole = self.armor_dr.whole
        return [
            *self.defense_lines(),
            *([figure(whole, "{}/armor", self.armor_dr.describe_bypass())] if whole.value else []),
            *self.own_lines(),
            figure(self._full_critical_defense, "{:+}"),
        ]
