"""Pathfinder's rules, which serve for 3.5 too."""

from collections.abc import Mapping, Sequence

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import SIZE_MODIFIERS, SIZES, Condition, Cover, Creature
from armorlab.models.damage_types import WEAPON_TYPES, Reduction, parse_reduction
from armorlab.models.gear import Armor, Gear, Weight
from armorlab.rules.contest import NO_OBSTACLES, AttackDie, Decided, Obstacles, SavingThrow, SecondRoll, save_against
from armorlab.rules.damage import TotalDice
from armorlab.rules.facts import PHYSICAL, Approach, AttackKind, words_against_dr
from armorlab.rules.games.game import BASE, NO_CRITICALS, NO_SHIELD, ArmorClass, Game, cover_term, highest_first
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Figure, Term, derive
from armorlab.rules.turn_order import Wounds
from armorlab.support.text import listed

DENY_DEXTERITY: tuple[Condition, ...] = ("flat-footed", "blinded", "cowering", "stunned", "pinned", "helpless")
CONDITION_MODIFIERS: Mapping[Condition, tuple[int, int]] = {
    "blinded": (-2, -2),
    "cowering": (-2, -2),
    "stunned": (-2, -2),
    "pinned": (-4, -4),
    "helpless": (-4, 0),
    "prone": (-4, 4),
}
"""What each adds to AC against melee attacks, and against ranged ones."""
ADAMANTINE_DR = {"light": 1, "medium": 2, "heavy": 3}
NO_VITALS = frozenset({"amorphous", "swarm", "no-criticals"})


def _hindered_dexterity(creature: Creature) -> Term:
    """Give the Dex modifier as conditions change the score."""
    if not creature.conditions:
        return Term("Dex", creature.modifier("dexterity"))
    if creature.has("helpless"):
        return Term("Dex (helpless)", -5)
    hindrances = creature.has("entangled") + (creature.has("grappled") and not creature.has("pinned"))
    return Term("Dex (hindered)" if hindrances else "Dex", creature.modifier("dexterity", -4 * hindrances))


def _has_vitals(creature: Creature, kind: AttackKind) -> bool:
    """Say whether critical hits and precision damage can touch it at all."""
    traits = creature.traits
    return not traits or (NO_VITALS.isdisjoint(traits) and (kind.ghost_touch or "incorporeal" not in traits))


def _miss_chance(creature: Creature, kind: AttackKind) -> int:
    return max(creature.concealment, 50) if kind.attacker_blinded else creature.concealment


def _swarm_steps(creature: Creature, kind: AttackKind) -> tuple[Step, ...]:
    if kind.area:
        return (Step("a swarm takes half as much again from an area attack", "keep", 150),)
    if kind.spell or not kind.is_physical:
        return ()
    if creature.size_step < SIZES.index("tiny"):
        return (Step("weapons cannot harm a swarm this small", "keep", 0),)
    if creature.size == "tiny" and "bludgeoning" not in kind.offers:
        return (Step("blades and points do half to a Tiny swarm", "keep", 50),)
    return ()


class Pathfinder(Game):
    id = "standard"
    name = "Pathfinder"
    cover_bonuses: Mapping[Cover, int] = {"partial": 2, "half": 4, "three-quarters": 8}
    wounds = Wounds()
    least_damage = 1
    reads_once = False
    threats_hit = False
    confirmation = SecondRoll()

    def approach(self, attacker: Creature, attack: BaseAttack, ignores_cover: bool) -> Approach:
        return Approach(attack.ranged, attack.touch, attack.brilliant, "incorporeal" in attacker.traits, ignores_cover)

    def offers(self, attack: BaseAttack, physical_types: Sequence[str]) -> frozenset[str]:
        return words_against_dr(attack, physical_types)

    def hindrances(self, attacker: Creature, attack: BaseAttack) -> Sequence[Term]:
        penalties = {"entangled": -2, "grappled": -2, "prone": 0 if attack.ranged else -4}
        unfamiliar = [item for item in (attacker.armor, attacker.wielded_shield) if item and not item.proficient]
        return [
            *[Term(name, penalty) for name, penalty in penalties.items() if name in attacker.conditions],
            *[Term(f"not proficient with {item.label}", item.penalty) for item in unfamiliar],
        ]

    def multiplier(self, attack: BaseAttack) -> int:
        return attack.multiplier

    def attack_die(self, swing: Swing, defender: Creature) -> AttackDie:
        return swing.die

    def armor_bonus(self, armor: Armor) -> int:
        return armor.base_bonus

    def weight(self, armor: Armor) -> Weight:
        return armor.weight_class

    def dex_limit(self, armor: Armor) -> int | None:
        return armor.dex_limit

    def shield(self, creature: Creature) -> Term:
        shield = creature.wielded_shield
        return Term(shield.label, shield.total_bonus) if shield else NO_SHIELD

    def unfamiliar_penalty(self, item: Gear) -> int:
        return 0 if item.proficient else item.penalty

    def counted_armor(self, creature: Creature) -> tuple[Armor | None, int, int]:
        return creature.armor, creature.force_armor, creature.natural_armor

    def armor_class(self, creature: Creature, approach: Approach, shield_limits: bool = True) -> ArmorClass:
        denied, dexterity = self.is_denied(creature), _hindered_dexterity(creature)
        if denied and dexterity.value > 0:
            dexterity = Term("Dex", 0)
        for item in (creature.armor, creature.wielded_shield if shield_limits else None):
            if item and (limit := item.dex_limit) is not None and limit < dexterity.value:
                dexterity = Term("Dex (limited by gear)", limit)
        evasion = (
            BASE,
            Term(f"{creature.size.title()} size", SIZE_MODIFIERS[creature.size]),
            dexterity,
            Term("deflection", creature.deflection),
            Term("dodge", min(0, creature.dodge) if denied else creature.dodge),
            Term("other", creature.other),
            *[Term(name, CONDITION_MODIFIERS.get(name, (0, 0))[approach.ranged]) for name in creature.conditions],
        )
        worn, (_, touch, brilliant, incorporeal, _) = creature.armor, approach
        if worn and (brilliant or (not worn.ghost_touch if incorporeal else touch)):
            worn = None
        if worn and (bonus := worn.total_bonus) >= creature.force_armor:
            armor, enhancement = Term(worn.label, bonus), worn.enhancement
        else:
            armor, enhancement = Term("force armor", creature.force_armor if incorporeal or not touch else 0), 0
        shield = NO_SHIELD if approach.passes_gear else self.shield(creature)
        natural = 0 if touch or incorporeal else creature.natural_armor
        cover = cover_term(creature, approach, self.cover_bonuses)
        return ArmorClass(evasion, dexterity, worn, armor, enhancement, shield, natural, cover)

    def is_denied(self, creature: Creature) -> bool:
        return creature.has(*DENY_DEXTERITY)

    def proficiency(self, creature: Creature) -> int:
        return creature.proficiency

    def obstacles(self, creature: Creature, kind: AttackKind, rolls_to_hit: bool, cover: Term) -> Obstacles:
        is_bare = not (creature.traits or creature.concealment or creature.armor or creature.cover == "total")
        if is_bare and kind.dc is None and not (kind.has_precision or kind.attacker_blinded):
            return NO_OBSTACLES
        chance, lost = _miss_chance(creature, kind) if rolls_to_hit else 0, ""
        if kind.has_precision and (chance or "precision" in creature.immune):
            lost = "Concealment spoils the precision damage." if chance else "Immune to precision."
        found = Obstacles(
            creature.cover == "total",
            chance,
            kind.has_precision,
            lost,
            _has_vitals(creature, kind),
            creature.armor.fortification if creature.armor else 0,
        )
        if kind.dc is None or kind.save == "none":
            return found
        name, is_reflex = kind.save_with.title(), kind.save_with == "reflex"
        terms = [Term(name, getattr(creature, kind.save_with))]
        if is_reflex:
            hindered = _hindered_dexterity(creature)
            terms += [Term(hindered.label, hindered.value - creature.modifier("dexterity"))]
            terms += [Term(cover.label, cover.value // 2)]
        negates = kind.save == "negates" or (is_reflex and "evasion" in creature.traits)
        ask = save_against(derive("DC", Term("the attack's DC", kind.dc)), name, *terms)
        return found._replace(
            save=SavingThrow(ask, made="no damage" if negates else "half damage"), save_negates=negates
        )

    def no_criticals(self, creature: Creature, kind: AttackKind) -> Decided | None:
        return None if not creature.traits or _has_vitals(creature, kind) else NO_CRITICALS

    def every_hit_threatens(self, creature: Creature, approach: Approach) -> bool:
        return False

    @staticmethod
    def critical(dice: TotalDice, multiplier: int) -> TotalDice:
        return dice if dice.main is None else TotalDice(dice.total, dice.main.times(multiplier), *dice[2:])

    def adamantine_dr(self, creature: Creature) -> int:
        armor = creature.armor
        return ADAMANTINE_DR[armor.weight_class] if armor and armor.material == "adamantine" else 0

    def own_dr(self, creature: Creature, adamantine: int) -> tuple[Reduction, ...]:
        if not (creature.dr or adamantine or creature.trial_dr):
            return ()
        return highest_first(creature, [*map(parse_reduction, creature.dr), Reduction(adamantine)])

    def type_steps(self, creature: Creature, kind: AttackKind, total: str) -> list[tuple[str, tuple[Step, ...]]]:
        """A hit with several physical types uses the one that serves it best."""
        if not (creature.immune or creature.vulnerable or creature.resist):
            return []
        rolled = dict.fromkeys((*kind.types, *kind.extra_types))
        if rolled.keys().isdisjoint((*creature.immune, *creature.vulnerable, *creature.resist)):
            return []
        types = [one for one in rolled if one in WEAPON_TYPES] if total == PHYSICAL else [total]
        harmful = [one for one in types if one not in creature.immune]
        if not harmful:
            return [(total, (Step(f"immune to {listed(types)}", "keep", 0),))] if types else []
        best = min(harmful, key=lambda one: (one not in creature.vulnerable, creature.resist.get(one, 0)))
        steps = [Step(f"vulnerable to {best}", "keep", 150)] if best in creature.vulnerable else []
        if resistance := creature.resist.get(best):
            steps.append(Step(f"{best} resistance {resistance}", "subtract", resistance))
        return [(total, tuple(steps))]

    def closing_steps(self, creature: Creature, kind: AttackKind) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
        traits = creature.traits
        bodiless: tuple[Step, ...] = ()
        if "incorporeal" in traits and not (kind.ghost_touch or kind.approach.incorporeal):
            if kind.spell or "magic" in kind.offers:
                bodiless = (Step("an incorporeal creature takes half", "keep", 50),)
            else:
                bodiless = (Step("an incorporeal creature is harmed only by magic", "keep", 0),)
        last = _swarm_steps(creature, kind) if "swarm" in traits else ()
        if kind.approach.brilliant and ("object" in traits or "unliving" in traits):
            last += (Step("brilliant energy passes through what is not alive", "keep", 0),)
        return bodiless, last

    def own_lines(self, creature: Creature) -> list[Figure]:
        return []

    def own_figures(self, creature: Creature, kind: AttackKind) -> list[Figure]:
        return []

    def caveats(self, swing: Swing, defender: Creature, rolls_to_hit: bool) -> list[str]:
        attack, kind, incorporeal = swing.attack, swing.kind, swing.kind.approach.incorporeal
        cases = {
            "Ghost touch shields are left to you: add such a shield's bonus under Other AC.": incorporeal
            and defender.wielded_shield is not None,
            "Cover is counted in full. Whether it stops an incorporeal touch is left to you.": incorporeal
            and defender.cover != "none",
            "A spell that targets one creature does nothing to a swarm. That is left to you.": "swarm"
            in defender.traits
            and kind.spell
            and not kind.area,
            "Against concealment it deals no precision damage.": kind.has_precision
            and rolls_to_hit
            and _miss_chance(defender, kind) > 0,
        }
        unread = {
            "advantage": getattr(attack, "advantage", "none") != "none",
            "dice to hit": getattr(attack, "bonus_dice", None) is not None,
            '"once a round"': any(extra.once for extra in attack.extra),
        }
        found = [note for note, applies in cases.items() if applies]
        if fifth_only := [name for name, is_set in unread.items() if is_set]:
            found.append(f"Only 5e uses {listed(fifth_only)}; in Pathfinder that changes nothing.")
        return found
