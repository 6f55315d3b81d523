"""Opposed Defense."""

from collections.abc import Mapping

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.rules.memory import Values
from armorlab.rules.swing import swing_of
from armorlab.rules.turn_order import Maneuver, TurnOrder
from armorlab.rules.variant import EVASION_NOTES, RuleTable, Variant
from armorlab.variants.opposed import defender as opposed
from armorlab.variants.opposed import fields, numbers


class OpposedTurnOrder(TurnOrder):
    offers_choices = True
    flow = (
        *TurnOrder.flow,
        "A shield expert who is hit may spend a counter action to block. Counter actions come back each round.",
        "A bash takes the place of two of the round's attacks, or of one when dual wielding. A creature with fewer "
        "spends its whole turn on it.",
    )

    def maneuvers(self, creature: Creature) -> list[Maneuver]:
        if not numbers.shields(self.game, creature):
            return []
        given, skill = fields.options(creature), numbers.skill(self.game, creature, "shield").value
        bash = {
            "name": "shield bash",
            "bonus": skill,
            "accuracy": skill,
            "damage": given.bash_damage or numbers.assumed_bash_damage(creature),
            "types": ["bludgeoning"],
        }
        return [Maneuver(bash, cost=1 if given.dual_wielding else 2)]

    def can_maneuver(self, creature: Creature, counters: Values) -> bool:
        return any(counters[: len(numbers.shields(self.game, creature))])


class Opposed(Variant):
    id = "opposed"
    name = "Opposed Defense"
    short_name = "Opposed"
    color = "#8a63d2"
    tagline = "Both sides roll, and shields block until they break."
    source = "Essence & Energy, Pack Goblin Games"
    source_section = "Its pages on defense and on attacking"
    explanation = (
        "The attacker rolls 1d10 + accuracy, and the defender rolls against it. A tie hits. A creature in armor rolls "
        "the armor's dice, an expert dodger without armor 2d6, and anyone else 1d10, each with the matching skill. "
        "The best shield's protection goes on top. A skilled dodger may roll a critical defense, which nothing hits.",
        "Armor also has DR, which adds to the creature's own and comes off physical damage. A weapon marked as "
        "armor-penetrating, as crossbows and guns should be, ignores all of it.",
        "After a hit, a shield expert can still block it, for one counter action. The shield takes the damage "
        "from its durability instead. A shield can also bash, with the shield skill as its accuracy.",
    )
    assumptions = (
        "The game's gear tables were not to be had, so its numbers are assumed from Pathfinder's. If you have them, "
        "type them in.",
        "Accuracy is half the attack bonus, so conditions and feats count half, on a typed accuracy too. "
        "Each skill is half of base attack + Dex, within the armor's max Dex.",
        "The armor's DR is half of armor bonus, enhancement and natural armor. A shield's protection is half of its "
        "bonus and enhancement, rounded up.",
        f"A creature has {numbers.COUNTER_ACTIONS} counter action a round. A shield has {numbers.DURABILITY} "
        "durability, loses all of a blocked hit's damage before any reduction, and at 0 gives no blocks or protection.",
        "Of several shields, the best one that is not broken protects and blocks. The odds block every hit they can.",
        "Dual wielding brings a bash down from two actions to one, and deals 1d4 + Str.",
        "There are no critical hits. What makes no attack roll can be neither dodged nor blocked.",
        "A cowering, helpless, pinned or stunned defender neither blocks nor gets a critical defense.",
    )
    in_fifth = (
        "Its assumed numbers come from 5e's gear. With advantage the attacker takes the higher of two d10s, and with "
        "disadvantage the lower. Dice to hit, such as Bless, count half. There is no AC, so cover short of total "
        "helps only a save."
    )
    defender = opposed.OpposedDefender
    has_fixed_defense = False
    turn_order = OpposedTurnOrder
    rulings = fields.OpposedRulings
    options = fields.OpposedOptions
    attack_options = fields.OpposedAttackOptions
    reads = frozenset({"base_attack"})
    ignores: Mapping[str, str] = {
        **EVASION_NOTES,
        **dict.fromkeys(("deflection", "force_armor"), ""),
        **dict.fromkeys(("attacks.threat", "attacks.multiplier"), "No hit is critical here."),
        "cover": "Only total cover counts here.",
        "conditions": "A defender's conditions do not change its roll here. Cowering, helpless, pinned or stunned, "
        "it neither blocks nor gets a critical defense.",
    }

    def defense_field(self, creature: Creature) -> str:
        return "opposed.protection"

    def assumed(self, creature: Creature) -> Mapping[str, object]:
        return {
            **{
                f"skills.{name}": numbers.assumed_skill(self.game, creature, name)
                for name in fields.Skills.model_fields
            },
            "armor_dice": numbers.DICE[numbers.armor_skill(self.game, creature)],
            "dr": numbers.assumed_dr(self.game, creature),
            "shield_protection": numbers.assumed_protection(self.game, creature),
            "shield_expertise": numbers.assumed_expertise(creature),
            "counter_actions": numbers.COUNTER_ACTIONS,
            "durability": numbers.DURABILITY,
            "bash_damage": numbers.assumed_bash_damage(creature),
        }

    def assumed_for_attack(self, creature: Creature, attack: BaseAttack) -> Mapping[str, object]:
        return {} if attack.bonus is None else {"accuracy": opposed.assumed_accuracy(attack)}

    def aim(self, creature: Creature, attack: BaseAttack) -> str:
        if attack.bonus is None:
            return ""
        return opposed.printed_roll(swing_of(self.game, creature, attack))

    def idle(self, creature: Creature) -> Mapping[str, str]:
        idle: dict[str, str] = {}
        armor_skills = ("light_armor", "heavy_armor")
        if not creature.armor:
            unworn = ("armor_dice", "dr_grade", *(f"skills.{name}" for name in armor_skills))
            idle |= dict.fromkeys(unworn, "It wears no armor.")
        else:
            unused = (name for name in armor_skills if name != numbers.armor_skill(self.game, creature))
            idle |= {f"skills.{name}": "Its armor uses the other skill." for name in unused}
        if creature.armor and creature.armor.proficient:
            bare = ("dodge_expertise", "critical_defense", "skills.dodge", "skills.unarmored")
            idle |= dict.fromkeys(bare, "It defends with its armor.")
        elif not fields.options(creature).dodge_expertise:
            idle |= dict.fromkeys(("critical_defense", "skills.dodge"), "It has no dodge expertise.")
        if not creature.wielded_shield:
            idle |= dict.fromkeys(("shield_protection", "durability"), "It wields no shield.")
        if not numbers.shields(self.game, creature):
            unshielded = ("shield_expertise", "counter_actions", "skills.shield", "bash_damage", "dual_wielding")
            idle |= dict.fromkeys(unshielded, "It wields no shield.")
        return idle

    def tables(self) -> list[RuleTable]:
        uses = {
            "light_armor": "Light armor (assumed dice)",
            "heavy_armor": "Medium or heavy armor (assumed dice)",
            "dodge": "No armor, with dodge expertise",
            "unarmored": "No armor",
        }
        rows = [(uses[skill], f"{dice} + {skill.replace('_', ' ')} skill") for skill, dice in numbers.DICE.items()]
        return [
            RuleTable("Defense rolls", ("Defender", "Roll"), rows, "The armor dice are the game's playtest values.")
        ]


VARIANT = Opposed()
