"""AC without armor, DR by kind of weapon, critical hits that multiply what is left, and stunning blows."""

from collections.abc import Mapping
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

from armorlab.models.creature import Cover
from armorlab.models.gear import Armor
from armorlab.rules.contest import Aim, Decided, SavingThrow, save_against
from armorlab.rules.damage import TotalDice
from armorlab.rules.defender import Defender
from armorlab.rules.facts import PHYSICAL, PLAIN_KIND, Approach, AttackKind
from armorlab.rules.games import PATHFINDER
from armorlab.rules.games.game import BASE, cover_term
from armorlab.rules.plan import Defenses, Stun, Total
from armorlab.rules.steps import Step, cancels
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure, Term, derive, figure, standing_of
from armorlab.support.caches import interned
from armorlab.variants.typed_dr.fields import ARMOR_ROWS, TypedDRRulings

COVER_BONUSES: Mapping[Cover, int] = {"partial": 2, "half": 4, "three-quarters": 7}
DR_LABELS = {"bludgeoning": "Blunt DR", "piercing": "Pierce DR", "slashing": "Slash DR", "ballistic": "Ballistic DR"}
_CRITICAL = Decided(True)


@interned
class MassiveDamage(NamedTuple):
    fortitude: int
    naturals_count: bool
    damage_name: str

    def save(self, damage: int) -> SavingThrow:
        dc = derive("DC", BASE, Term(self.damage_name, damage))
        ask = save_against(dc, "Fortitude", Term("Fortitude", self.fortitude))
        return SavingThrow(ask, self.naturals_count, "not stunned", "stunned")


def multiplied(dice: TotalDice, multiplier: int) -> TotalDice:
    return dice if dice.main is None else TotalDice(*dice[:5], multiplier)


@lru_cache(maxsize=4096)
def _before_the_multiplier(defenses: Defenses, with_own_dr: bool) -> Defenses:
    """Move the armor's DR before a critical hit's multiplier, and mark the totals that cannot harm the defender."""
    totals = []
    for name, armor, own, by_type, _, _ in defenses.totals:
        harmless = all(cancels(steps) for _, steps in by_type) if by_type else cancels(own)
        harmless |= cancels(defenses.last if name == "force" else defenses.bodiless + defenses.last)
        # A step that stops regeneration must see what is finally taken.
        moved = [step for step in own if with_own_dr and step.do != "sear"]
        totals.append(Total(name, (), own[len(moved) :], by_type, (*armor, *moved), harmless))
    return Defenses(tuple(totals), *defenses[1:])


class TypedDRDefender(Defender):
    rulings: TypedDRRulings
    critical = staticmethod(multiplied)

    def target(self, approach: Approach) -> Derived:
        creature = self.creature
        parts = self.game.armor_class(creature, approach, False) if creature.shield else self.armor_class(approach)
        if self.game is not PATHFINDER:
            return derive("AC", *parts.evasion, parts.shield, parts.cover)
        terms, cover = list(parts.evasion), cover_term(creature, approach, COVER_BONUSES)
        shield = creature.wielded_shield
        if shield and not creature.has("flat-footed", "helpless") and not approach.passes_gear:
            if shield.name != "tower":
                terms.append(parts.shield)
            elif cover.value < COVER_BONUSES["half"]:
                cover = Term("tower shield, as half cover", COVER_BONUSES["half"], assumed=True)
        return derive("AC", *terms, cover)

    def confirmation(self, swing: Swing) -> Decided:
        return _CRITICAL

    @cached_property
    def _counted(self) -> tuple[Armor | None, int, int]:
        return self.game.counted_armor(self.creature)

    def _armor_met(self, approach: Approach) -> Armor | None:
        armor = self._counted[0]
        return None if not armor or approach.brilliant or (approach.incorporeal and not armor.ghost_touch) else armor

    def _worn_dr(self, armor: Armor, damage_type: str) -> list[Term]:
        row, is_ballistic = ARMOR_ROWS.get(armor.name), damage_type == "ballistic"
        value = (
            getattr(row, "piercing" if is_ballistic else damage_type) if row else -(-self.game.armor_bonus(armor) // 2)
        )
        terms = [Term(armor.label, value, assumed=row is None), Term("enhancement", armor.enhancement)]
        if is_ballistic:
            halved = value + armor.enhancement if self.rulings.ballistic == "halved" else value
            terms.append(Term("halved against bullets", halved // 2 - halved))
        return terms

    def _physical_dr(self, kind: AttackKind, damage_type: str) -> Derived:
        worn, force, natural = self._counted
        if kind.option("breath"):
            terms = list(self._energy_dr(kind).terms)
        else:
            armor = worn and self._armor_met(kind.approach)
            terms = self._worn_dr(armor, damage_type) if armor else []
        if force and force > sum(term.value for term in terms):
            terms = [Term("force armor", force)]
        return derive(
            DR_LABELS[damage_type], *terms, Term("natural armor", 0 if kind.approach.incorporeal else natural)
        )

    def _energy_dr(self, kind: AttackKind) -> Derived:
        if (given := kind.option("energy_dr")) is not None:
            return derive("Energy DR", Term("set by the GM", given))
        armor = self._armor_met(kind.approach)
        return derive("Energy DR", Term("enhancement", armor.enhancement if armor else 0))

    def _armor_dr(self, kind: AttackKind, total: str) -> Derived:
        if total != PHYSICAL:
            return self._energy_dr(kind)
        types = kind.physical_types or list(DR_LABELS)[:3]
        if len(types) == 1 or not self._counted[0]:
            return self._physical_dr(kind, types[0])
        return min([self._physical_dr(kind, damage_type) for damage_type in types], key=attrgetter("value"))

    def armor_steps(self, kind: AttackKind, total: str) -> tuple[Step, ...]:
        dr = self._armor_dr(kind, total)
        return (Step(f"{dr.label} {dr.value}", "dr", dr.value),) if dr.value else ()

    def defenses(self, kind: AttackKind) -> Defenses:
        return _before_the_multiplier(super().defenses(kind), self.rulings.own_dr == "before")

    @property
    def _stun_threshold(self) -> Derived:
        return derive("Stun save above", Term("4 × level", 4 * self.creature.level))

    @cached_property
    def stun(self) -> Stun | None:
        creature, rulings = self.creature, self.rulings
        if "no-stun" in creature.traits or creature.has("stunned"):
            return None
        follows = rulings.stun_dc == "after"
        name = "damage taken" if follows else "damage before DR"
        return Stun(
            self._stun_threshold.value,
            follows,
            MassiveDamage(creature.fortitude, rulings.stun_naturals == "count", name).save,
        )

    def _stun_figures(self) -> list[Figure]:
        remark = f"Fortitude {self.creature.fortitude:+} against 10 + the damage"
        return [] if "no-stun" in self.creature.traits else [figure(self._stun_threshold, "{} before DR", remark)]

    def figures(self, swing: Swing, aim: Aim) -> list[Figure]:
        reductions = [self._armor_dr(swing.kind, total) for total in swing.kind.totals]
        shown = dict.fromkeys(figure(dr, standing=standing_of(dr.value, dr.value)) for dr in reductions)
        return [*super().figures(swing, aim), *shown, *self._stun_figures()]

    def notes(self, swing: Swing) -> list[str]:
        approach = swing.kind.approach
        if self._counted[0] and not self._armor_met(approach):
            cause = "the weapon is brilliant energy" if approach.brilliant else "the attacker is incorporeal"
            return [f"Worn armor is bypassed: {cause}."]
        return []

    def lines(self) -> list[Figure]:
        return [
            *self.defense_lines(),
            *(figure(self._physical_dr(PLAIN_KIND, damage_type)) for damage_type in DR_LABELS),
            figure(self._energy_dr(PLAIN_KIND)),
            *self.own_lines(),
            *self._stun_figures(),
        ]
