"""A bounded defense with strict stacking, and critical hits that show the highest faces."""

from collections.abc import Mapping
from functools import cached_property

from armorlab.models.creature import Cover, Creature
from armorlab.models.fifth import fifth_options
from armorlab.models.gear import Armor
from armorlab.rules.contest import Decided
from armorlab.rules.damage import TotalDice
from armorlab.rules.defender import Defender
from armorlab.rules.facts import Approach, AttackKind
from armorlab.rules.games import FIFTH, Game
from armorlab.rules.games.game import cover_term
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Term, derive, given_or_assumed
from armorlab.variants.psr.fields import PSRRulings, Substance, options

CAP = 25
COVER_BONUSES: Mapping[Cover, int] = {"partial": 0, "half": 2, "three-quarters": 5}
OBJECT_DEFENSES: Mapping[Substance, int] = {
    **{"paper": 5, "cloth": 8, "rope": 10, "leather": 12, "ice": 12},
    **{"bone": 14, "wood": 16, "stone": 18, "steel": 20, "adamantine": 22},
}
OBJECT_IMMUNITIES = ("poison", "psychic")
_CRITICAL = Decided(True, "A natural 20 is critical: every damage die shows its highest face.")


def is_object(creature: Creature) -> bool:
    return "object" in creature.traits or options(creature).material is not None


def heavy_armor(game: Game, creature: Creature) -> Armor | None:
    return creature.armor if creature.armor and game.weight(creature.armor) == "heavy" else None


def listed_defense(creature: Creature) -> Term | None:
    given = options(creature)
    if given.listed is not None:
        return Term("listed defense", given.listed)
    return Term(given.material, OBJECT_DEFENSES[given.material]) if given.material else None


def maximized(dice: TotalDice, _multiplier: int) -> TotalDice:
    main = None if dice.main is None else dice.main.maximized()
    return TotalDice(dice.total, main, tuple([(kind, extra.maximized()) for kind, extra in dice.extras]), *dice[3:])


class PSRDefender(Defender):
    rulings: PSRRulings
    critical = staticmethod(maximized)

    @cached_property
    def miss_word(self) -> str:
        return "no mark" if is_object(self.creature) else "miss"

    def _ability(self) -> Term:
        given = options(self.creature)
        name, modifier = given.ability[:3].title(), self.creature.modifier(given.ability)
        if armor := heavy_armor(self.game, self.creature):
            limit = self.game.dex_limit(armor) if given.heavy_dex_limit is None else given.heavy_dex_limit
            if limit is not None and limit < modifier:
                return Term(f"{name} (limited by heavy armor)", limit, assumed=given.heavy_dex_limit is None)
        return Term(name, modifier)

    def _armor(self) -> list[Term]:
        creature, armor = self.creature, self.creature.armor
        terms = [Term(armor.label, self.game.armor_bonus(armor) + armor.enhancement)] if armor else []
        terms.append(Term("force armor", creature.force_armor))
        terms += [Term("armor bonus", bonus) for bonus in options(creature).armor_bonuses]
        if creature.natural_armor > sum([term.value for term in terms]):
            return [Term("natural armor", creature.natural_armor)]
        return terms

    def _shield(self) -> Term:
        creature = self.creature
        choices = [self.game.shield(creature), Term("deflection", creature.deflection)]
        choices += [Term("shield bonus", bonus) for bonus in options(creature).shield_bonuses]
        if self.game is FIFTH:
            choices.append(Term("other 5e AC", fifth_options(creature).other))
        return max(choices, key=lambda term: term.value)

    def target(self, approach: Approach) -> Derived:
        creature, given = self.creature, options(self.creature)
        modifier = Term("other modifier", given.modifier)
        if listed := listed_defense(creature):
            terms = [listed, modifier]
        else:
            under_cap = given.modifier > 0 and self.rulings.modifiers == "capped"
            own = self.game.proficiency(creature)
            proficiency = given_or_assumed("proficiency bonus", given.proficiency_bonus, own)
            if self.game is FIFTH and given.proficiency_bonus is None:
                proficiency = Term(proficiency.label, own)
            terms = [Term("base", 8), proficiency, self._ability(), *self._armor()]
            if under_cap:
                terms.append(modifier)
            terms.append(Term(f"capped at {CAP}", min(0, CAP - sum([term.value for term in terms]))))
            terms.append(self._shield())
            if not under_cap:
                terms.append(modifier)
        terms.append(cover_term(creature, approach, COVER_BONUSES))
        if given.at_least is not None:
            shortfall = given.at_least - sum(term.value for term in terms)
            terms.append(Term(f"raised to {given.at_least}", max(0, shortfall)))
        return derive("Defense", *terms)

    def threat(self, swing: Swing) -> int:
        return 20

    def confirmation(self, swing: Swing) -> Decided:
        return _CRITICAL

    def armor_steps(self, kind: AttackKind, total: str) -> tuple[Step, ...]:
        if total in OBJECT_IMMUNITIES and is_object(self.creature):
            return (Step(f"an object is immune to {total}", "keep", 0),)
        return ()

    def notes(self, swing: Swing) -> list[str]:
        if is_object(self.creature) and self.rolls_to_hit(swing.kind):
            return ["An object's defense is its toughness: an attack that fails leaves no mark."]
        return []
