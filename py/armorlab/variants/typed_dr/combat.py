"""AC without armor, DR by kind of weapon, critical hits that multiply what is left, and stunning blows."""

from collections.abc import Mapping
from typing import cast

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Cover, Creature
from armorlab.models.gear import Armor
from armorlab.rules import defense
from armorlab.rules.contest import Hit, saving_throw
from armorlab.rules.damage import PHYSICAL, Part, Step, rolled_parts, total_of
from armorlab.rules.engagement import Engagement
from armorlab.rules.resistance import physical_types
from armorlab.rules.rolls import Ask, Roller, check
from armorlab.rules.terms import Derived, Figure, Term, derive, figure
from armorlab.variants.typed_dr.fields import AttackOptions, Rulings
from armorlab.variants.typed_dr.gear import ARMOR_ROWS

COVER_BONUSES: Mapping[Cover, int] = {"partial": 2, "half": 4, "three-quarters": 7}
KINDS = {"bludgeoning": "blunt", "piercing": "pierce", "slashing": "slash"}


def armor_class(attacker: Creature, defender: Creature, attack: BaseAttack) -> Derived:
    terms = defense.evasion(defender, attack, shield_limits=False)
    cover = defense.cover(defender.cover, COVER_BONUSES)
    shield = defender.wielded_shield
    if shield and not defender.has("flat-footed", "helpless") and not defense.passes_gear(attacker, attack):
        if shield.name != "tower":
            terms.append(defense.shield_bonus(defender))
        elif cover.value < COVER_BONUSES["half"]:
            cover = Term("tower shield, as half cover", COVER_BONUSES["half"], assumed=True)
    return derive("AC", *terms, cover)


def armor_met(attacker: Creature, defender: Creature, attack: BaseAttack) -> Armor | None:
    armor = defender.armor
    ignored = attack.brilliant or ("incorporeal" in attacker.traits and not (armor and armor.ghost_touch))
    return None if ignored else armor


def worn_dr(armor: Armor, kind: str, rulings: Rulings) -> list[Term]:
    row = ARMOR_ROWS.get(armor.name)
    value = getattr(row, "piercing" if kind == "ballistic" else kind) if row else -(-armor.base_bonus // 2)
    terms = [Term(armor.label, value, assumed=row is None), Term("enhancement", armor.enhancement)]
    if kind == "ballistic":
        halved = value + armor.enhancement if rulings.ballistic == "halved" else value
        terms.append(Term("halved against bullets", halved // 2 - halved))
    return terms


def physical_dr(attacker: Creature, defender: Creature, attack: BaseAttack, kind: str, rulings: Rulings) -> Derived:
    armor = armor_met(attacker, defender, attack)
    terms = worn_dr(armor, kind, rulings) if armor else []
    if defender.force_armor > sum(term.value for term in terms):
        terms = [Term("force armor", defender.force_armor)]
    if "incorporeal" not in attacker.traits:
        terms.append(Term("natural armor", defender.natural_armor))
    return derive(f"{KINDS.get(kind, kind).title()} DR", *terms)


def energy_dr(attacker: Creature, defender: Creature, attack: BaseAttack) -> Derived:
    armor = armor_met(attacker, defender, attack)
    return derive("Energy DR", Term("enhancement", armor.enhancement if armor else 0))


def stun_threshold(creature: Creature) -> Derived:
    return derive("Stun save above", Term("4 × level", 4 * creature.level))


def stun_figures(creature: Creature) -> list[Figure]:
    if "no-stun" in creature.traits:
        return []
    return [
        figure(stun_threshold(creature), "{} before DR", f"Fortitude {creature.fortitude:+} against 10 + the damage")
    ]


class TypedDREngagement(Engagement):
    rulings: Rulings
    can_stun = True

    def defense_of(self, defender: Creature) -> Derived:
        return armor_class(self.attacker, defender, self.attack)

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        return True

    def dice(self, hit: Hit) -> list[Part]:
        multiplier = self.attack.multiplier if hit.kind == "critical" else 1
        parts = rolled_parts(self.attack, hit)
        return [part if part.main is None else part._replace(multiplier=multiplier) for part in parts]

    def armor_dr(self, total: str) -> Derived:
        sides = (self.attacker, self.defender, self.attack)
        if total == PHYSICAL:
            kinds = physical_types(self.attack) or KINDS
            return min((physical_dr(*sides, kind, self.rulings) for kind in kinds), key=lambda dr: dr.value)
        given = cast(AttackOptions, self.attack).energy_dr
        return energy_dr(*sides) if given is None else derive("Energy DR", Term("set by the GM", given))

    def reduce(self, hit: Hit, part: Part) -> Part:
        dr = self.armor_dr(part.type)
        armor = (Step(f"{dr.label} {dr.value}", minus=dr.value),) if dr.value else ()
        own = tuple(self.own_steps(part.type))
        if self.rulings.own_dr == "before":
            return part._replace(early=armor + own)
        return part._replace(early=armor, steps=own)

    def stuns(self, roller: Roller, raw: int, taken: int) -> bool:
        defender = self.defender
        if raw <= stun_threshold(defender).value or "no-stun" in defender.traits or defender.has("stunned"):
            return False
        dc = derive("DC", defense.BASE, Term("massive damage", raw if self.rulings.stun_dc == "before" else taken))
        ask = saving_throw("Fortitude", defender.fortitude, dc)
        passes = ask.succeeds if self.rulings.stun_naturals == "count" else ask.reaches
        return not check(roller, ask, passes, "not stunned", "stunned")

    def figures(self) -> list[Figure]:
        kinds = (self.attack.types[0], *(extra.type for extra in self.attack.extra))
        reductions = dict.fromkeys(self.armor_dr(total_of(kind)) for kind in kinds)
        return [*super().figures(), *map(figure, reductions), *stun_figures(self.defender)]

    def notes(self) -> list[str]:
        if self.defender.armor and not armor_met(self.attacker, self.defender, self.attack):
            cause = "the weapon is brilliant energy" if self.attack.brilliant else "the attacker is incorporeal"
            return [f"Worn armor is bypassed: {cause}."]
        return []
