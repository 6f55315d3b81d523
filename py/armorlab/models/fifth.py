"""The fields that 5e adds to a creature and to an attack."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, cast

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from armorlab.dice import parse_dice
from armorlab.models.base import DiceText, Model, Modifier, Whole, comma_separated, one_of, without_repeats
from armorlab.models.creature import Creature, Reductions
from armorlab.models.damage_types import ENERGY_TYPES, Reduction, damage_type, parse_reduction
from armorlab.support.text import fold

Advantage = Literal["none", "advantage", "disadvantage"]
_MUNDANE = re.compile("non-? ?magic")
_PHYSICAL = re.compile("bludgeoning|piercing|slashing")
_LONGEST_LINE = 1000


class Ward(NamedTuple):
    """A resistance or an immunity, such as `fire` or `physical/magic or silver`."""

    type: str
    bypass: Reduction

    def __str__(self) -> str:
        return self.type + (str(self.bypass).removeprefix("0") if self.bypass.words else "")


@lru_cache(maxsize=256)
def parse_ward(text: str) -> Ward:
    kind, _, bypass = fold(text[:200]).partition("/")
    kind = kind.strip()
    return Ward(kind if kind == "physical" else damage_type(kind), parse_reduction(f"0/{bypass.strip() or '-'}"))


def _as_printed(value: Any) -> Any:
    """Split a line such as "cold; bludgeoning, piercing, and slashing from nonmagical attacks" into entries."""
    if not isinstance(value, str) or len(value) > _LONGEST_LINE:
        return value
    return [entry for clause in re.split("[;\n]", value) for entry in _entries(fold(clause))]


def _entries(clause: str) -> list[str]:
    items = [re.sub(r"^and |\.$", "", item.strip()) for item in clause.split(",")]
    parts = [part for item in items for part in ([item] if "/" in item else item.split(" and ")) if part]
    if not _MUNDANE.search(clause):
        return parts
    described = [part for part in parts if _MUNDANE.search(part) or _PHYSICAL.fullmatch(part)]
    words = " ".join(described)
    if any(energy in words for energy in ENERGY_TYPES):
        return parts  # Each entry then says what is wrong with it.
    types = list(dict.fromkeys(_PHYSICAL.findall(words)))
    bypass = " or ".join(["magic", *dict.fromkeys(re.findall("silver|adamantine", words))])
    wards = [f"{kind}/{bypass}" for kind in (types if len(types) in (1, 2) else ["physical"])]
    return [part for part in parts if part not in described] + wards


WardText = Annotated[str, AfterValidator(lambda text: str(parse_ward(text)))]
Wards = Annotated[list[WardText], Field(max_length=30), comma_separated, BeforeValidator(_as_printed), without_repeats]


class FifthOptions(Model):
    other: Modifier = Field(default=0, title="Other 5e AC", description="Unarmored Defense, a fighting style.")
    resistances: Wards | None = Field(
        default=None,
        title="Resistances",
        description="They halve. As printed, or fire, physical/magic. They replace Own DR or Resists of that kind.",
    )
    immunities: Wards = Field(default=[], title="Immunities", description="Such as poison, physical/magic or silver.")
    dr: Reductions = Field(default=[], title="5e DR", description="It subtracts. Heavy Armor Master is 3/magic.")
    proficiency: Annotated[int, Whole(0, 20)] | None = Field(
        default=None, title="Proficiency bonus", description="A monster's follows its CR. Empty, it follows the level."
    )


class FifthAttackOptions(Model):
    advantage: Annotated[Advantage, one_of(Advantage, {"adv": "advantage", "dis": "disadvantage"})] = Field(
        default="none", title="Advantage"
    )
    bonus_dice: DiceText | None = Field(default=None, title="Dice to hit", description="Bless is 1d4, and Bane -1d4.")

    @model_validator(mode="before")
    @classmethod
    def _dice_typed_with_the_bonus(cls, data: Any) -> Any:
        bonus = data.get("bonus") if isinstance(data, Mapping) else None
        if not (isinstance(bonus, str) and re.search("d[0-9]", bonus.lower())) or "d20" in bonus.lower():
            return data
        try:
            dice = parse_dice(bonus)
            other = parse_dice(str(data.get("bonus_dice") or 0))
        except ValueError:
            return data  # Each field then says what is wrong with it.
        return {**data, "bonus": dice.constant, "bonus_dice": str(dice._replace(constant=0).plus(other))}


def fifth_options(creature: Creature) -> FifthOptions:
    """Give a creature's 5e fields. They are added to the model at run time, so a type checker cannot see them."""
    return cast(FifthOptions, creature.__dict__["fifth"])


def has_fifth_facts(creature: Creature) -> bool:
    return fifth_options(creature).resistances is not None


def has_fifth_ac(creature: Creature) -> bool:
    """Say whether its AC in 5e is given in full, so that Pathfinder's other AC is only a stand-in."""
    return has_fifth_facts(creature) or bool(fifth_options(creature).other)


def leans_on_stand_ins(creature: Creature) -> bool:
    """Say whether it lacks 5e fields, and has Pathfinder's DR, resistances or AC bonuses in their place."""
    other = creature.other and not has_fifth_ac(creature)
    return not has_fifth_facts(creature) and bool(creature.dr or creature.resist or other or creature.dodge)
