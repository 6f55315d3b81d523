"""The rules of 5e, from the SRD 5.1."""

from collections.abc import Mapping, Sequence
from typing import cast

from armorlab.dice import parse_dice
from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Cover, Creature
from armorlab.models.damage_types import Reduction
from armorlab.models.fifth import FifthAttackOptions, fifth_options, has_fifth_ac, has_fifth_facts
from armorlab.models.gear import Armor, Gear, Weight
from armorlab.rules.contest import EDGES, AttackDie, Decided, Obstacles, SavingThrow, save_against, with_edge
from armorlab.rules.damage import TotalDice
from armorlab.rules.facts import Approach, AttackKind
from armorlab.rules.games import fifth_resistance
from armorlab.rules.games.game import BASE, NO_CRITICALS, NO_SHIELD, ArmorClass, Game, cover_term
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Figure, Term, derive
from armorlab.rules.turn_order import Health, Standing, Wounds, is_lifeless
from armorlab.support.text import listed

ARMORS: Mapping[str, tuple[Weight, int]] = {
    "padded": ("light", 1),
    "leather": ("light", 1),
    "studded leather": ("light", 2),
    "hide": ("medium", 2),
    "chain shirt": ("medium", 3),
    "scale mail": ("medium", 4),
    "breastplate": ("medium", 4),
    "half-plate": ("medium", 5),
    "ring mail": ("heavy", 4),
    "chainmail": ("heavy", 6),
    "splint mail": ("heavy", 7),
    "banded mail": ("heavy", 7),
    "full plate": ("heavy", 8),
}
DEX_LIMITS: Mapping[Weight, int | None] = {"light": None, "medium": 2, "heavy": 0}
SHIELD_BONUS = 2
EXPOSING = ("blinded", "stunned", "helpless", "pinned", "entangled")
HINDERING = ("blinded", "entangled", "pinned", "prone")
UNREAD_TRAITS = ("amorphous", "incorporeal", "swarm")
_ADAMANTINE = Decided(False, "Adamantine armor makes it a normal hit.")
SAVE_NAMES = {"reflex": "Dexterity", "fortitude": "Constitution", "will": "Wisdom"}


class FifthWounds(Wounds):
    """A creature drops at 0 hit points, and never goes below."""

    explanation = (
        "At 0 hit points a creature drops, and it never goes below. Death saves are left to you.",
        "Nonlethal damage counts the same, but a creature that it drops is knocked out, not dying.",
    )

    def wound(self, creature: Creature, health: Health, lethal: int, nonlethal: int) -> Health:
        hp = max(0, health.hp - lethal - nonlethal)
        knocked_out = lethal < health.hp or (health.subdued and not lethal)
        return Health(hp, subdued=knocked_out and not hp)

    def heal(self, creature: Creature, health: Health, points: int) -> Health:
        return Health(min(creature.hp, health.hp + points))

    def standing(self, creature: Creature, health: Health) -> Standing:
        if health.hp > 0:
            return "fighting"
        if health.subdued:
            return "unconscious"
        return "destroyed" if is_lifeless(creature) else "dying"


class Fifth(Game):
    id = "fifth"
    name = "5e"
    cover_bonuses: Mapping[Cover, int] = {"partial": 0, "half": 2, "three-quarters": 5}
    condition_names: Mapping[str, str] = {"entangled": "restrained", "helpless": "paralyzed"}
    wounds = FifthWounds()
    least_damage = 0
    reads_once = True
    threats_hit = True
    confirmation = Decided(True)

    def approach(self, attacker: Creature, attack: BaseAttack, ignores_cover: bool) -> Approach:
        return Approach(attack.ranged, ignores_cover=ignores_cover)

    def offers(self, attack: BaseAttack, physical_types: Sequence[str]) -> frozenset[str]:
        words = [*physical_types, *attack.counts_as]
        if "ballistic" in words:
            words.append("piercing")
        if attack.enhancement or attack.is_spell:
            words.append("magic")
        return frozenset(words)

    def hindrances(self, attacker: Creature, attack: BaseAttack) -> Sequence[Term]:
        return ()

    def multiplier(self, attack: BaseAttack) -> int:
        return 2

    def attack_die(self, swing: Swing, defender: Creature) -> AttackDie:
        attacker, given, names = swing.attacker, cast(FifthAttackOptions, swing.attack), self.condition_names
        ups = [f"the defender is {names.get(name, name)}" for name in defender.conditions if name in EXPOSING]
        downs = [f"the attacker is {names.get(name, name)}" for name in attacker.conditions if name in HINDERING]
        if given.advantage != "none":
            (ups if given.advantage == "advantage" else downs).append("the attack has it")
        if "prone" in defender.conditions:
            (downs if swing.attack.ranged else ups).append("the defender is prone")
        if defender.concealment >= 50:
            downs.append("the defender is concealed")
        if any(item and not item.proficient for item in (attacker.armor, attacker.wielded_shield)):
            downs.append("the attacker is not proficient with its gear")
        edge, why = bool(ups) - bool(downs), ""
        if edge:
            why = f"It rolls with {EDGES[edge]}: {listed(ups or downs)}."
        elif ups:
            why = f"Advantage ({listed(ups)}) and disadvantage ({listed(downs)}) cancel."
        return AttackDie(swing.bonus, edge, parse_dice(given.bonus_dice) if given.bonus_dice else None, why)

    def armor_bonus(self, armor: Armor) -> int:
        return ARMORS[armor.name][1] if armor.bonus is None and armor.name in ARMORS else armor.base_bonus

    def weight(self, armor: Armor) -> Weight:
        return armor.weight or (ARMORS[armor.name][0] if armor.name in ARMORS else armor.weight_class)

    def dex_limit(self, armor: Armor) -> int | None:
        return DEX_LIMITS[self.weight(armor)] if armor.max_dex is None else armor.max_dex

    def shield(self, creature: Creature) -> Term:
        shield = creature.wielded_shield
        return Term("shield", SHIELD_BONUS + shield.enhancement) if shield else NO_SHIELD

    def unfamiliar_penalty(self, item: Gear) -> int:
        return 0

    def dex_in(self, creature: Creature, armor: Armor | None) -> int:
        """Give what counts of its Dex modifier. In heavy armor not even a penalty counts."""
        if armor and self.weight(armor) == "heavy" and not self.dex_limit(armor):
            return 0
        return super().dex_in(creature, armor)

    def _dexterity(self, creature: Creature, armor: Armor | None) -> Term:
        counted = self.dex_in(creature, armor)
        return Term("Dex (limited by armor)" if 0 < counted < creature.modifier("dexterity") else "Dex", counted)

    def counted_armor(self, creature: Creature) -> tuple[Armor | None, int, int]:
        """Give the one of worn, force and natural armor that counts. Natural armor counts if it gives the higher AC."""
        armor, natural = creature.armor, creature.natural_armor
        bonus = self.armor_bonus(armor) + armor.enhancement if armor else creature.force_armor
        if natural and natural + creature.modifier("dexterity") > bonus + self._dexterity(creature, armor).value:
            return None, 0, natural
        return armor, 0 if armor else bonus, 0

    def armor_class(self, creature: Creature, approach: Approach, shield_limits: bool = True) -> ArmorClass:
        worn, force, natural = self.counted_armor(creature)
        armor, dexterity = Term("force armor", force), self._dexterity(creature, worn)
        if worn:
            assumed = worn.name == "banded mail" and worn.bonus is None
            armor = Term(worn.label, self.armor_bonus(worn) + worn.enhancement, assumed)
        others = Term("deflection", creature.deflection), Term("other", fifth_options(creature).other)
        enhancement, cover = worn.enhancement if worn else 0, cover_term(creature, approach, self.cover_bonuses)
        evasion = (BASE, dexterity, *others)
        return ArmorClass(evasion, dexterity, creature.armor, armor, enhancement, self.shield(creature), natural, cover)

    def is_denied(self, creature: Creature) -> bool:
        return False

    def proficiency(self, creature: Creature) -> int:
        given = fifth_options(creature).proficiency
        return creature.proficiency if given is None else given

    def obstacles(self, creature: Creature, kind: AttackKind, rolls_to_hit: bool, cover: Term) -> Obstacles:
        found = Obstacles(creature.cover == "total")
        if kind.dc is None or kind.save == "none":
            return found
        name, is_reflex = SAVE_NAMES[kind.save_with], kind.save_with == "reflex"
        evades = is_reflex and kind.save == "half" and "evasion" in creature.traits
        found = found._replace(save_negates=evades or kind.save == "negates", halves_anyway=evades)
        if is_reflex and creature.has("stunned", "helpless"):
            return found._replace(no_save="A stunned or helpless creature fails its Dexterity save.")
        terms = [Term(f"{name} save", getattr(creature, kind.save_with)), *([cover] if is_reflex else [])]
        dice = with_edge(20, -1 if is_reflex and creature.has("entangled", "pinned") else 0)
        ask = save_against(derive("DC", Term("the attack's DC", kind.dc)), name, *terms, dice=dice)
        return found._replace(save=SavingThrow(ask, False, "no damage" if found.save_negates else "half damage"))

    def no_criticals(self, creature: Creature, kind: AttackKind) -> Decided | None:
        if creature.armor and creature.armor.material == "adamantine":
            return _ADAMANTINE
        return NO_CRITICALS if "no-criticals" in creature.traits else None

    def every_hit_threatens(self, creature: Creature, approach: Approach) -> bool:
        return not approach.ranged and "helpless" in creature.conditions

    @staticmethod
    def critical(dice: TotalDice, multiplier: int) -> TotalDice:
        main = None if dice.main is None else dice.main.plus(dice.main.bare())
        extras = tuple([(kind, extra.plus(extra.bare())) for kind, extra in dice.extras])
        return TotalDice(dice.total, main, extras, *dice[3:])

    def adamantine_dr(self, creature: Creature) -> int:
        return 0

    def own_dr(self, creature: Creature, adamantine: int) -> tuple[Reduction, ...]:
        return fifth_resistance.own_dr(creature)

    def type_steps(self, creature: Creature, kind: AttackKind, total: str) -> list[tuple[str, tuple[Step, ...]]]:
        return fifth_resistance.type_steps(creature, kind, total)

    def closing_steps(self, creature: Creature, kind: AttackKind) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
        return (), ()

    def own_lines(self, creature: Creature) -> list[Figure]:
        return fifth_resistance.lines(creature)

    def own_figures(self, creature: Creature, kind: AttackKind) -> list[Figure]:
        return fifth_resistance.figures(creature, kind)

    def caveats(self, swing: Swing, defender: Creature, rolls_to_hit: bool) -> list[str]:
        # A 5e block's reader gives an ooze or a swarm its traits only for use in Pathfinder.
        traits = () if has_fifth_facts(defender) and "traits" in defender.about.guessed else defender.traits
        unread = {
            "dodge": defender.dodge,
            "Pathfinder's other AC": defender.other and not has_fifth_ac(defender),
            "fortification": defender.armor and defender.armor.fortification,
            "a touch attack": swing.attack.touch,
            "brilliant energy": swing.attack.brilliant,
            "an incorporeal attacker": "incorporeal" in swing.attacker.traits,
            **{f"the trait {trait}": trait in traits for trait in UNREAD_TRAITS},
        }
        names = [name for name, is_set in unread.items() if is_set]
        return [f"5e takes no account of {listed(names, 'or')}."] if names else []
