"""An attack against an active shield, and armor that removes a share."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, cast

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.rules import contest, defense
from armorlab.rules.contest import Hit
from armorlab.rules.damage import PHYSICAL, Part, Step, total_of
from armorlab.rules.engagement import Engagement
from armorlab.rules.memory import Guard, Reserve
from armorlab.rules.rolls import Ask, Noted, Roller, Side, check
from armorlab.rules.terms import Derived, Figure, Term, derive, figure
from armorlab.variants.percent import reduction, reflex
from armorlab.variants.percent.fields import AttackOptions, Rulings, options

LARGE_BARRIER, SKIN_BARRIER = "Large barrier", "Skin-tight barrier"


class Protection(NamedTuple):
    """The columns of the two tables that a contest ended on; None where that item does nothing."""

    armor: int | None = None
    shield: int | None = None
    grazed_shield: bool = False
    by_protector: bool = False
    """Whether the shield is an ally's."""


def barriers(creature: Creature) -> list[Reserve]:
    given = options(creature)
    both = (Reserve(LARGE_BARRIER, given.large_barrier), Reserve(SKIN_BARRIER, given.skin_barrier))
    return [barrier for barrier in both if barrier.amount]


def armor_class(attacker: Creature, defender: Creature, attack: BaseAttack) -> Derived:
    given = options(defender).armor_class
    if given is not None:
        return derive("Armor class", Term("as given", given))
    return defense.armor_class(attacker, defender, attack, with_shield=False)._replace(label="Armor class")


def spell_dc(attacker: Creature, attack: BaseAttack) -> Derived:
    if attack.dc is not None:
        return derive("Spell DC", Term("as given", attack.dc))
    return derive("Spell DC", defense.BASE, Term("half the caster's level", attacker.level // 2, assumed=True))


def armor_class_figure(creature: Creature, target: Derived) -> Figure:
    return figure(target, assumed=("armor class",) * (options(creature).armor_class is None))


def reflex_figure(creature: Creature, label: str = "Reflex") -> Figure:
    percents = reflex.percents(creature)
    text = str(reflex.base_dice(creature)) + (", {:+}%" if percents.value else "")
    return figure(percents._replace(label=label), text, assumed=("base Reflex",) * (options(creature).reflex is None))


def block_figures(creature: Creature) -> list[Figure]:
    return [figure(reflex.shield_roll_bonus(creature), "1d20{:+}"), figure(reflex.block_limit(creature))]


def barrier_figures(creature: Creature) -> list[Figure]:
    return [Figure(barrier.label, str(barrier.amount)) for barrier in barriers(creature)]


def can_raise_shield(creature: Creature) -> bool:
    return creature.wielded_shield is not None and not defense.is_denied(creature)


class PercentEngagement(Engagement):
    rulings: Rulings

    @property
    def casts(self) -> int:
        return 2 if self.attack.is_spell and cast(AttackOptions, self.attack).quickened else 1

    @property
    def rolls_to_hit(self) -> bool:
        return self.attack.bonus is not None and not self.attack.is_spell

    def defense_of(self, defender: Creature) -> Derived:
        return armor_class(self.attacker, defender, self.attack)

    @cached_property
    def has_free_shield(self) -> bool:
        return self.shield_declared and can_raise_shield(self.defender)

    def bearer(self, protection: Protection) -> Creature:
        return self.protector if self.protector and protection.by_protector else self.defender

    @cached_property
    def reflex_rolls(self) -> dict[Side, Callable[[Roller], int]]:
        involved: dict[Side, Creature | None] = {"attacker": self.attacker, "defender": self.defender}
        involved["protector"] = self.protector
        return {who: reflex.reflex_roll(who, creature) for who, creature in involved.items() if creature}

    def raises_shield(self, roller: Roller, protector: Creature | None = None) -> bool:
        def is_quick_enough(roller: Roller) -> bool:
            attacker = self.reflex_rolls["attacker"](roller)
            return attacker <= self.reflex_rolls["protector" if protector else "defender"](roller)

        in_time = self.rulings.shield_save == "always" or roller.settle(is_quick_enough)
        shield = f"{protector.name}'s shield" if protector else "The shield"
        roller.tell(Noted(f"{shield} is raised in time." if in_time else f"{shield} is too slow."))
        return in_time

    @cached_property
    def shield_roll(self) -> Ask:
        return Ask("defender", "shield roll", bonus=reflex.shield_roll_bonus(self.defender), once_a_tick=True)

    def rolled_contest(self, roller: Roller, guard: Guard) -> Hit:
        if self.has_free_shield and not guard.can_react:
            roller.tell(Noted("The shield has no blocks left this turn."))
        raised = self.has_free_shield and guard.can_react and self.raises_shield(roller)
        ask = self.attack_roll
        armor = cast(Derived, ask.against).value
        natural = roller.roll(ask, int, lambda natural: "a threat" if natural >= self.threat else "")
        total = ask.total(natural)
        if raised:
            block = self.shield_roll._replace(against=derive("the attack's", Term("attack roll", total)))
            if check(roller, block, block.reaches, "blocked", "it gets past the shield"):
                return Hit("blocked", precise=False, reacted=True)
        critical = natural >= self.threat and self.presses_threat(roller, ask, natural)
        grazed = raised and reduction.has_dragonhide_shield(self.defender, self.rulings)
        protection = Protection(reduction.armor_column(armor, total, self.rulings), grazed_shield=grazed)
        return Hit("critical" if critical else "hit", reacted=raised, detail=protection)

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        return contest.confirm(roller, attack_roll, naturals_count=False)

    def unrolled_contest(self, roller: Roller, guard: Guard) -> Hit:
        if not self.attack.is_spell:
            return Hit("hit", detail=Protection())
        for protection in self.spell_shields:
            if self.raises_shield(roller, self.protector if protection.by_protector else None):
                return Hit("hit", detail=protection)
        return Hit("hit", detail=self.spell_columns._replace(shield=None))

    @cached_property
    def spell_shields(self) -> list[Protection]:
        """Each shield that may meet the spell, the best first. Only one counts."""
        found = [self.spell_columns] if self.has_free_shield and self.spell_columns.shield is not None else []
        ally = self.protector
        if ally and self.attack.area and can_raise_shield(ally) and (dc := reduction.shield_dc(ally)):
            column = reduction.shield_column(dc.value, spell_dc(self.attacker, self.attack).value, self.rulings)
            found.append(self.spell_columns._replace(shield=column, by_protector=True))
        return sorted(found, key=lambda protection: -self.shield_percent(protection, total_of(self.attack.types[0])))

    def shield_percent(self, protection: Protection, total: str) -> int:
        return reduction.shield_percent(self.bearer(protection), protection.shield or 0, total, self.rulings)

    @cached_property
    def spell_columns(self) -> Protection:
        dc = spell_dc(self.attacker, self.attack).value
        armor, shield = reduction.armor_dc(self.defender), reduction.shield_dc(self.defender)
        return Protection(
            reduction.armor_column(armor.value, dc, self.rulings) if armor else None,
            reduction.shield_column(shield.value, dc, self.rulings) if shield else None,
        )

    def save(self, roller: Roller, hit: Hit) -> Hit:
        if self.attack.dc is not None and self.attack.save != "none":
            roller.tell(Noted("This variant allows no save."))
        return hit

    def damage(self, hit: Hit) -> tuple[Part, ...]:
        # A large barrier stands before the shield, so even a blow that will be blocked wears it down.
        if hit.kind == "blocked" and not options(self.defender).large_barrier:
            return ()
        return super().damage(hit)

    def armor_percent(self, column: int, total: str) -> int:
        points = reduction.armor_points(self.defender, total, self.rulings).value
        return reduction.armor_percent(column, points, self.rulings)

    def armor_steps(self, hit: Hit, total: str) -> list[Step]:
        soaks = {b.label: [Step(b.label.lower(), pool=index)] for index, b in enumerate(barriers(self.defender))}
        steps = soaks.get(LARGE_BARRIER, [])
        if hit.kind == "blocked":
            return [*steps, Step("the shield blocks it", percent=0)]
        protection = cast(Protection, hit.detail)
        removed = {}
        if protection.grazed_shield:
            removed["the dragonhide shield"] = reduction.MATERIAL_POINTS["dragonhide"]
        if protection.shield is not None:
            shield = f"{self.bearer(protection).name}'s shield" if protection.by_protector else "the shield"
            removed[shield] = self.shield_percent(protection, total)
        if protection.armor is not None:
            removed["armor"] = self.armor_percent(protection.armor, total)
        steps += [Step(f"{item} removes {percent}%", percent=100 - percent) for item, percent in removed.items()]
        return steps + soaks.get(SKIN_BARRIER, [])

    def figures(self) -> list[Figure]:
        found = self._spell_figures() if self.attack.is_spell else self._weapon_figures()
        uses_shield = self.spell_columns.shield is not None if self.attack.is_spell else self.rolls_to_hit
        if self.has_free_shield and uses_shield and self.rulings.shield_save == "reflex":
            found += [reflex_figure(self.defender), reflex_figure(self.attacker, "Attacker's Reflex")]
        return found + barrier_figures(self.defender)

    def _weapon_figures(self) -> list[Figure]:
        found = [armor_class_figure(self.defender, self.defense_of(self.defender))]
        if self.rolls_to_hit:
            points = reduction.armor_points(self.defender, PHYSICAL, self.rulings)
            found += [figure(points, "{:+}%", "added to the reduction")] * bool(points.terms)
            found += block_figures(self.defender) if self.has_free_shield else []
        return found

    def _spell_figures(self) -> list[Figure]:
        total, columns = total_of(self.attack.types[0]), self.spell_columns
        found = [figure(spell_dc(self.attacker, self.attack))]
        if (dc := reduction.armor_dc(self.defender)) and columns.armor is not None:
            found.append(figure(dc, remark=f"removes {self.armor_percent(columns.armor, total)}%"))
        if (dc := reduction.shield_dc(self.defender)) and columns.shield is not None and self.has_free_shield:
            percent = self.shield_percent(columns, total)
            found.append(figure(dc, remark=f"removes {percent}% when raised in time"))
        return found

    def notes(self) -> list[str]:
        if self.attack.is_spell:
            unwarded = self.spell_columns.armor is None
            return ["There is no save here, and only enchanted armor reduces a spell."] * unwarded
        return ["Neither armor nor shield stops a physical attack that makes no roll."] * (not self.rolls_to_hit)
