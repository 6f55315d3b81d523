"""A creature whose armor removes a share of the damage, and whose shield must be raised in time."""

from functools import cached_property, lru_cache
from operator import le
from typing import cast

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.rules.contest import Aim, Confirmation, Hit, HitRoll, NoRoll, Obstacles, SecondRoll
from armorlab.rules.defender import Defender
from armorlab.rules.facts import PHYSICAL, PLAIN_APPROACH, Approach, AttackKind
from armorlab.rules.games import PATHFINDER
from armorlab.rules.games.game import BASE
from armorlab.rules.memory import NO_COUNTERS, Counter, Counters, Memory
from armorlab.rules.plan import Defenses
from armorlab.rules.rolls import Role, Versus
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure, Term, derive, figure
from armorlab.variants.percent import reduction, reflex
from armorlab.variants.percent.fields import PercentRulings, options
from armorlab.variants.percent.layers import LARGE_BARRIER, SKIN_BARRIER, Layers, Shares, barriers
from armorlab.variants.percent.rolls import Columns, Meeting, Raising, ShieldedRoll, SpellRoll

_CONFIRMATION = SecondRoll(naturals_count=False)


def spell_dc(attacker: Creature, attack: BaseAttack) -> Derived:
    if attack.dc is not None:
        return derive("Spell DC", Term("as given", attack.dc))
    return derive("Spell DC", BASE, Term("half the caster's level", attacker.level // 2, assumed=True))


@lru_cache(maxsize=2048)
def _layered(core: Defenses, layers: Layers, casts: int) -> Defenses:
    # A large barrier stands before the shield, so even a blow that will be blocked wears it down.
    return core._replace(before_armor=layers, casts=casts, blocked_blows_land=bool(layers.large_barrier))


class PercentDefender(Defender):
    rulings: PercentRulings

    @cached_property
    def counters(self) -> Counters:
        creature = self.creature
        blocks = Counter("Blocks", reflex.block_limit(creature).value, "round") if creature.wielded_shield else None
        pools = tuple(barriers(creature))
        return Counters(pools, blocks, blocks_each_attacker=True) if pools or blocks else NO_COUNTERS

    def _can_raise_shield(self, creature: Creature) -> bool:
        return creature.wielded_shield is not None and not self.game.is_denied(creature)

    @cached_property
    def _has_free_shield(self) -> bool:
        return self.fight_facts.shield_declared and self._can_raise_shield(self.creature)

    def rolls_to_hit(self, kind: AttackKind) -> bool:
        return kind.has_bonus and not kind.spell

    def target(self, approach: Approach) -> Derived:
        if (given := options(self.creature).armor_class) is not None:
            return derive("Armor class", Term("as given", given))
        return self.armor_class(approach).summed("Armor class", shield=False)

    def confirmation(self, swing: Swing) -> Confirmation:
        return _CONFIRMATION

    def obstacles(self, kind: AttackKind) -> Obstacles:
        found = super().obstacles(kind)
        if found.save and self.game is PATHFINDER:
            return found._replace(save=None, no_save="This variant allows no save.")
        return found

    def roll(self, swing: Swing, aim: Aim, memory: Memory) -> HitRoll:
        if swing.kind.spell:
            return SpellRoll(self._spell_shields(swing), self._spell_columns(swing)._replace(shield=None))
        if not swing.kind.has_bonus:
            return NoRoll(Hit("hit", detail=Columns(), counts=True))
        die, test = self.game.attack_die(swing, self.creature), self.critical_test(swing, aim)
        meeting = Meeting(die, aim, self.threat(swing), test, self.rulings.gap)
        if not self._has_free_shield:
            return meeting
        if not memory.blocks:
            return meeting._replace(remark="The shield has no blocks left this turn.")
        raising = Raising(self._race(swing, "defender", self.creature))
        return ShieldedRoll(raising, Meeting(*meeting[:5], *self._own_shield), meeting)

    @cached_property
    def _own_shield(self) -> tuple[Derived, bool]:
        creature = self.creature
        return reflex.shield_roll_bonus(self.game, creature), reduction.has_dragonhide_shield(creature, self.rulings)

    def _race(self, swing: Swing, role: Role, bearer: Creature) -> Versus | None:
        if self.rulings.shield_save == "always":
            return None
        game = self.game
        return Versus(reflex.reflex_roll(game, "attacker", swing.attacker), reflex.reflex_roll(game, role, bearer), le)

    def _spell_columns(self, swing: Swing) -> Columns:
        dc = spell_dc(swing.attacker, swing.attack).value
        armor, shield = reduction.armor_dc(self.creature), reduction.shield_dc(self.creature)
        return Columns(
            reduction.armor_column(armor.value, dc, self.rulings.gap) if armor else None,
            reduction.shield_column(shield.value, dc, self.rulings) if shield else None,
        )

    def _spell_shields(self, swing: Swing) -> tuple[tuple[Raising, Columns], ...]:
        columns, ally, found = self._spell_columns(swing), self.fight_facts.protector, []
        if self._has_free_shield and columns.shield is not None:
            found.append((self.creature, Raising(self._race(swing, "defender", self.creature)), columns))
        if ally and swing.kind.area and self._can_raise_shield(ally) and (dc := reduction.shield_dc(ally)):
            column = reduction.shield_column(dc.value, spell_dc(swing.attacker, swing.attack).value, self.rulings)
            raising = Raising(self._race(swing, "protector", ally), f"{ally.name}'s shield")
            found.append((ally, raising, columns._replace(shield=column, by_protector=True)))
        total = swing.weapon.total
        found.sort(key=lambda entry: -reduction.shield_share(entry[0], total, self.rulings).of(entry[2].shield or 0))
        return tuple((raising, columns) for _, raising, columns in found)

    def _shares(self, total: str, spell: bool) -> Shares:
        creature, rulings = self.creature, self.rulings
        armor = reduction.armor_share(self.game, creature, total, rulings)
        if not spell:
            return Shares(total, armor)
        bearers = (creature, self.fight_facts.protector or creature)
        return Shares(total, armor, *(reduction.shield_share(bearer, total, rulings) for bearer in bearers))

    def _layers(self, totals: tuple[str, ...], spell: bool) -> Layers:
        if (found := self._known_layers.get((totals, spell))) is None:
            each, ally = self.counters.each, self.fight_facts.protector
            soaks = {one.label: (Step(one.label.lower(), "pool", place),) for place, one in enumerate(each)}
            shares = tuple([self._shares(total, spell) for total in totals])
            found = Layers(soaks.get(LARGE_BARRIER, ()), shares, soaks.get(SKIN_BARRIER, ()), ally.name if ally else "")
            self._known_layers[totals, spell] = found
        return found

    @cached_property
    def _known_layers(self) -> dict[tuple[tuple[str, ...], bool], Layers]:
        return {}

    def defenses(self, kind: AttackKind) -> Defenses:
        casts = 2 if kind.spell and kind.option("quickened") else 1
        return _layered(super().defenses(kind), self._layers(kind.totals, kind.spell), casts)

    # What is shown

    def _armor_class_figure(self, target: Derived) -> Figure:
        return figure(target, assumed=("armor class",) if options(self.creature).armor_class is None else ())

    def _reflex_figure(self, creature: Creature, label: str = "Reflex") -> Figure:
        percents = reflex.percents(self.game, creature)
        text = str(reflex.base_dice(creature)) + (", {:+}%" if percents.value else "")
        assumed = ("base Reflex",) if options(creature).reflex is None else ()
        return figure(percents._replace(label=label), text, assumed=assumed)

    def _block_figures(self) -> list[Figure]:
        return [figure(self._own_shield[0], "1d20{:+}"), figure(reflex.block_limit(self.creature))]

    def _barrier_figures(self) -> list[Figure]:
        return [Figure(barrier.label, str(barrier.start)) for barrier in self.counters.each]

    def figures(self, swing: Swing, aim: Aim) -> list[Figure]:
        kind = swing.kind
        found = self._spell_figures(swing) if kind.spell else self._weapon_figures(kind, aim)
        uses_shield = self._spell_columns(swing).shield is not None if kind.spell else kind.has_bonus
        if self._has_free_shield and uses_shield and self.rulings.shield_save == "reflex":
            found += [self._reflex_figure(self.creature), self._reflex_figure(swing.attacker, "Attacker's Reflex")]
        return found + self._barrier_figures()

    def _weapon_figures(self, kind: AttackKind, aim: Aim) -> list[Figure]:
        found = [self._armor_class_figure(cast(Derived, aim.target))]
        if kind.has_bonus:
            points = reduction.armor_points(self.game, self.creature, PHYSICAL, self.rulings)
            if points.terms:
                found.append(figure(points, "{:+}%", "added to the reduction"))
            if self._has_free_shield:
                found += self._block_figures()
        return found

    def _spell_figures(self, swing: Swing) -> list[Figure]:
        columns, shares = self._spell_columns(swing), self._shares(swing.weapon.total, swing.kind.spell)
        found = [figure(spell_dc(swing.attacker, swing.attack))]
        if (dc := reduction.armor_dc(self.creature)) and columns.armor is not None:
            found.append(figure(dc, remark=f"removes {shares.armor.of(columns.armor)}%"))
        if (dc := reduction.shield_dc(self.creature)) and columns.shield is not None and self._has_free_shield:
            found.append(figure(dc, remark=f"removes {shares.shield.of(columns.shield)}% when raised in time"))
        return found

    def notes(self, swing: Swing) -> list[str]:
        kind = swing.kind
        if kind.spell and self._spell_columns(swing).armor is None:
            lost = "There is no save here" if self.game is PATHFINDER else "A spell makes no attack roll here"
            return [f"{lost}, and only enchanted armor reduces a spell."]
        if not (kind.spell or kind.has_bonus):
            return ["Neither armor nor shield stops a physical attack that makes no roll."]
        return []

    def lines(self) -> list[Figure]:
        creature = self.creature
        enchantments = (reduction.armor_dc(creature), reduction.shield_dc(creature))
        return [
            self._armor_class_figure(self.target(PLAIN_APPROACH)),
            figure(reduction.armor_points(self.game, creature, PHYSICAL, self.rulings), "{:+}%"),
            *(figure(dc) for dc in enchantments if dc),
            self._reflex_figure(creature),
            *(self._block_figures() if creature.wielded_shield else []),
            *self._barrier_figures(),
            *self.own_lines(),
        ]
