"""A bounded defense with strict stacking, and critical hits that show the highest faces."""

from collections.abc import Mapping

from armorlab.models.creature import Cover, Creature
from armorlab.rules import defense
from armorlab.rules.contest import Hit
from armorlab.rules.damage import Part, Step, rolled_parts
from armorlab.rules.engagement import Engagement
from armorlab.rules.rolls import Ask, Noted, Roller
from armorlab.rules.terms import Derived, Term, derive, given_or_assumed
from armorlab.variants.psr.fields import Rulings, Substance, options

CAP = 25
COVER_BONUSES: Mapping[Cover, int] = {"partial": 0, "half": 2, "three-quarters": 5}
OBJECT_DEFENSES: Mapping[Substance, int] = {
    **{"paper": 5, "cloth": 8, "rope": 10, "leather": 12, "ice": 12},
    **{"bone": 14, "wood": 16, "stone": 18, "steel": 20, "adamantine": 22},
}
OBJECT_IMMUNITIES = ("poison", "psychic")


def is_object(creature: Creature) -> bool:
    return "object" in creature.traits or options(creature).material is not None


def assumed_proficiency(creature: Creature) -> int:
    return 2 + (creature.level - 1) // 4


def wears_heavy_armor(creature: Creature) -> bool:
    return creature.armor is not None and creature.armor.weight_class == "heavy"


def listed_defense(creature: Creature) -> Term | None:
    given = options(creature)
    if given.listed is not None:
        return Term("listed defense", given.listed)
    return Term(given.material, OBJECT_DEFENSES[given.material]) if given.material else None


def _ability(creature: Creature) -> Term:
    given = options(creature)
    name, modifier = given.ability[:3].title(), creature.modifier(given.ability)
    if creature.armor and wears_heavy_armor(creature):
        limit = creature.armor.dex_limit if given.heavy_dex_limit is None else given.heavy_dex_limit
        if limit is not None and limit < modifier:
            return Term(f"{name} (limited by heavy armor)", limit, assumed=given.heavy_dex_limit is None)
    return Term(name, modifier)


def _armor(creature: Creature) -> list[Term]:
    terms = [Term(creature.armor.label, creature.armor.total_bonus)] if creature.armor else []
    terms.append(Term("force armor", creature.force_armor))
    terms += [Term("armor bonus", bonus) for bonus in options(creature).armor_bonuses]
    if creature.natural_armor > sum(term.value for term in terms):
        return [Term("natural armor", creature.natural_armor)]
    return terms


def _shield(creature: Creature) -> Term:
    bonuses = [Term("shield bonus", bonus) for bonus in options(creature).shield_bonuses]
    choices = (defense.shield_bonus(creature), Term("deflection", creature.deflection), *bonuses)
    return max(choices, key=lambda term: term.value)


def defense_value(creature: Creature, rulings: Rulings) -> Derived:
    given = options(creature)
    modifier = Term("other modifier", given.modifier)
    if listed := listed_defense(creature):
        terms = [listed, modifier]
    else:
        under_cap = given.modifier > 0 and rulings.modifiers == "capped"
        proficiency = given_or_assumed("proficiency bonus", given.proficiency_bonus, assumed_proficiency(creature))
        terms = [Term("base", 8), proficiency, _ability(creature), *_armor(creature), *[modifier] * under_cap]
        terms.append(Term(f"capped at {CAP}", min(0, CAP - sum(term.value for term in terms))))
        terms += [_shield(creature), *[modifier] * (not under_cap)]
    terms.append(defense.cover(creature.cover, COVER_BONUSES))
    if given.at_least is not None:
        shortfall = given.at_least - sum(term.value for term in terms)
        terms.append(Term(f"raised to {given.at_least}", max(0, shortfall)))
    return derive("Defense", *terms)


class PSREngagement(Engagement):
    rulings: Rulings

    @property
    def miss_word(self) -> str:
        return "no mark" if is_object(self.defender) else "miss"

    @property
    def threat(self) -> int:
        return 20

    def defense_of(self, defender: Creature) -> Derived:
        return defense_value(defender, self.rulings)

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        roller.tell(Noted("A natural 20 is critical: every damage die shows its highest face."))
        return True

    def dice(self, hit: Hit) -> list[Part]:
        parts = rolled_parts(self.attack, hit)
        return [_maximized(part) for part in parts] if hit.kind == "critical" else parts

    def armor_steps(self, hit: Hit, total: str) -> list[Step]:
        immune = total in OBJECT_IMMUNITIES and is_object(self.defender)
        return [Step(f"an object is immune to {total}", percent=0)] * immune

    def notes(self) -> list[str]:
        tough = is_object(self.defender) and self.rolls_to_hit
        return ["An object's defense is its toughness: an attack that fails leaves no mark."] * tough


def _maximized(part: Part) -> Part:
    main = None if part.main is None else part.main.maximized()
    return part._replace(main=main, extras=tuple((kind, dice.maximized()) for kind, dice in part.extras))
