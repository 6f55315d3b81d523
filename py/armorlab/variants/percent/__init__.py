"""Percent Reduction."""

from collections.abc import Mapping

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.rules.facts import PLAIN_APPROACH
from armorlab.rules.turn_order import OrderRoll, TurnOrder
from armorlab.rules.variant import RuleTable, Variant
from armorlab.support.text import signed
from armorlab.variants.percent import reduction, reflex
from armorlab.variants.percent.defender import PercentDefender, spell_dc
from armorlab.variants.percent.fields import PercentAttackOptions, PercentOptions, PercentRulings, options


class PercentTurnOrder(TurnOrder):
    in_ticks = True
    order_name = "Reflex"
    flow = (
        "A round has ticks. All choose one action for a tick, and the highest Reflex goes first. A round ends "
        "when all its attacks are made. An attack whose target has just fallen turns on another.",
        "One shield action and one shield roll cover a whole tick, and still allow an attack. An enchanted shield also "
        "covers allies marked as inside its zone against area spells.",
    )

    def order_roll(self, creature: Creature, bonus: int) -> OrderRoll:
        hundredths = reflex.reflex_roll(self.game, "attacker", creature)
        return lambda roller: (hundredths.play(roller) / 100,)

    def declares_shield(self, creature: Creature) -> bool:
        return creature.wielded_shield is not None

    def has_zone(self, creature: Creature) -> bool:
        return reduction.shield_dc(creature) is not None


class PercentReduction(Variant):
    id = "percent"
    name = "Percent Reduction"
    short_name = "Percent"
    color = "#009e73"
    tagline = "Armor cuts a share of the damage, less on a high roll."
    source = '"Armor and Shield Mechanics", Cerberus wiki'
    source_section = "Its parts on armor, shields, Reflex and barriers, and its worked fights"
    explanation = (
        "Nothing simply misses. The attack roll is compared with the armor class: when they are equal, armor removes "
        "half of the damage, and every tenth of difference moves that by 10 points. Weight and material then add or "
        "take a few more. Against a spell, the armor's enchantment DC is compared with the spell's DC instead.",
        "Time passes in ticks. All say what they will do, and then the quickest goes first. Quickness is Reflex, "
        "which heavy armor lowers and a shield raises. Quickening fits two castings of a spell into a tick.",
        "A shield works only if its wielder is at least as quick as the attacker. One shield roll then stands for "
        "the tick, and blocks every physical attack that is not higher, up to twice the wielder's attacks per turn. "
        "An enchanted shield removes a share of a spell, and also covers allies in its zone against area spells.",
        "Damage meets a large barrier first, then the shield, the armor, a skin-tight barrier, and last the "
        "creature's own DR and resistance. A barrier absorbs damage until its points are spent.",
    )
    assumptions = (
        "Armor class is Standard AC without the shield. Enchantment DCs start from 10 and rise by 3 for each +1.",
        "Gaps are rounded in the attacker's favor. Natural 1s and 20s are rolls like any other.",
        "A spell makes no attack roll and allows no save. With no DC, it has 10 + half the caster's level.",
        "Armor that is not enchanted removes nothing from a spell. No armor or shield stops a physical attack that "
        "makes no roll.",
        "Every roll in the threat range is a threat. To confirm it, roll again and match the armor class.",
        "Base Reflex is 1d20 + the Reflex save, rolled each tick, and a shield adds 25%.",
        "A creature's listed attacks give its attacks per turn, and each has a tick to itself.",
        "The shield roll adds base attack, shield bonus and enhancement. Losing the Dex bonus also loses the shield. "
        "An attack counts toward the limit whenever the raised shield meets it.",
        "Each step rounds the damage down. A blocked blow wears a large barrier down as a plain hit, without "
        "precision damage.",
    )
    in_fifth = (
        "Armor class is 5e AC without the shield. Advantage and dice to hit count on the first roll, and a save "
        "stays, before the armor's share comes off. Nothing misses under this rule: a spell makes no attack roll, so "
        "advantage does not help it, and a turn's sneak attack goes with the first blow that lands, even if armor "
        "removes all of that."
    )
    has_touch_defense = False
    defender = PercentDefender
    turn_order = PercentTurnOrder
    rulings = PercentRulings
    options = PercentOptions
    attack_options = PercentAttackOptions
    reads = frozenset({"level", "base_attack", "armor.element", "shield.element"})
    ignores: Mapping[str, str] = {"attacks.save": "There are no saves here: the armor table takes their place."}

    def defense_field(self, creature: Creature) -> str:
        return super().defense_field(creature) if options(creature).armor_class is None else "percent.armor_class"

    def assumed(self, creature: Creature) -> Mapping[str, object]:
        values: dict[str, object] = {
            "armor_class": self.game.armor_class(creature, PLAIN_APPROACH).summed(shield=False).value,
            "reflex": reflex.assumed_base(creature),
            "attacks_per_turn": reflex.assumed_attacks_per_turn(creature),
        }
        if armor := creature.armor:
            values["enchantment_dc"] = reduction.assumed_dc(armor) if armor.enhancement else "none"
        if shield := creature.wielded_shield:
            values["shield_dc"] = reduction.assumed_dc(shield) if shield.enhancement else "none"
            values["shield_reflex_percent"] = reflex.SHIELD_PERCENT
            values["shield_roll_bonus"] = reflex.assumed_roll_bonus(self.game, creature)
        return values

    def assumed_for_attack(self, creature: Creature, attack: BaseAttack) -> Mapping[str, object]:
        return {"dc": spell_dc(creature, attack).value} if attack.spell else {}

    def idle(self, creature: Creature) -> Mapping[str, str]:
        idle = {} if creature.armor else {"enchantment_dc": "It wears no armor."}
        if not creature.wielded_shield:
            idle |= dict.fromkeys(("shield_dc", "shield_reflex_percent", "shield_roll_bonus"), "It wields no shield.")
        return idle

    def tables(self) -> list[RuleTable]:
        rulings = PercentRulings.model_construct()
        gaps = {"50% or more higher": 50} | {f"{gap} to {gap + 9}% higher": gap for gap in (40, 30, 20, 10)}
        gaps |= {"equal, to 9% higher": 0} | {f"{gap - 9} to {gap}% lower": -gap for gap in (10, 20, 30, 40)}
        shield_gaps = {"equal or higher": 0} | {f"up to {gap}% lower": gap for gap in range(10, 60, 10)}
        kinds = reduction.WEIGHT_POINTS | reduction.MATERIAL_POINTS
        percents = reflex.WEIGHT_PERCENTS | reflex.MATERIAL_PERCENTS
        return [
            RuleTable(
                "Armor against an attack",
                ("Armor class or DC is", "Reduction"),
                [
                    (words, f"{reduction.armor_column(100 + gap, 100, rulings.gap)}%")
                    for words, gap in (gaps | {"41% or more lower": -41}).items()
                ],
            ),
            RuleTable(
                "An enchanted shield against a spell",
                ("Shield DC is", "Reduction"),
                [
                    (words, f"{reduction.shield_column(100 - gap, 100, rulings)}%")
                    for words, gap in (shield_gaps | {"further below": 51}).items()
                ],
            ),
            RuleTable(
                "Weight and material",
                ("Armor", "Reduction points", "Reflex"),
                [(kind, signed(points), f"{signed(percents.get(kind, 0))}%") for kind, points in kinds.items()],
                f"Enchanted dragonhide adds {reduction.ELEMENT_POINTS} more against its dragon's element.",
            ),
        ]


VARIANT = PercentReduction()
