"""What an armor rule tells the rest of Armor Lab about itself. The page and the document are built from this alone."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple, Self, TypeVar

from armorlab.models.attack import BaseAttack
from armorlab.models.base import Model
from armorlab.models.creature import Creature
from armorlab.rules.defender import NO_FIGHT_FACTS, Defender, FightFacts
from armorlab.rules.games import PATHFINDER, Game
from armorlab.rules.nature import Nature
from armorlab.rules.terms import Figure
from armorlab.rules.turn_order import TurnOrder, Wounds
from armorlab.support.text import signed

OptionsT = TypeVar("OptionsT", bound=Model)

OPTIONAL_FIELDS = frozenset(
    {"level", "base_attack", "critical_feats", "fortitude", "intelligence", "wisdom", "charisma"}
    | {"armor.element", "shield.element", "attacks.extra.once"}
)
"""The shared fields that Standard AC never reads."""

EVASION_NOTES = {
    **dict.fromkeys(("dodge", "other", "attacks.touch", "armor.ghost_touch", "shield.max_dex"), ""),
    "size": "Size does not change the defense here.",
    "conditions": "A defender's conditions do not change its defense here.",
    "attacks.brilliant": "Brilliant energy meets the whole defense here.",
    "traits=incorporeal": "An incorporeal attacker meets the whole defense here.",
}
"""For `Variant.ignores`, where the defense takes no account of how the defender moves or what attacks it."""


class RuleTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""


class NoRulings(Model):
    pass


class Variant:
    """An armor rule. A rulebook hands it out set to one game and to the user's rulings."""

    id: str
    name: str
    short_name: str
    color: str
    """For charts. It must show on light and on dark, and differ from the others' for color-blind readers."""
    tagline: str
    source: str
    source_section: str = ""
    """Where in the source the rule stands."""
    explanation: Sequence[str]
    assumptions: Sequence[str] = ()
    """What we settled where the source is silent."""
    in_fifth: str = ""
    """How it is adapted to 5e."""

    defender: type[Defender] = Defender
    turn_order: type[TurnOrder] = TurnOrder
    rulings: type[Model] = NoRulings
    options: type[Model] | None = None
    """A creature's fields for this variant, which it carries under `section`."""
    attack_options: type[Model] | None = None
    """Fields that are added to every attack."""
    reads: frozenset[str] = frozenset()
    """Which of `OPTIONAL_FIELDS` it uses."""
    ignores: Mapping[str, str] = {}
    """Other shared fields, by path. With an empty note, the field changes nothing here, and is hidden unless set.
    With a note, it does less than a user would think: the note shows when it is set, or for `path=value`, set to that.
    """

    is_baseline: bool = False
    """Whether it is a game's own rule, from which changes can be measured."""
    has_fixed_defense: bool = True
    """Whether an attack roll has a number to reach, and can be critical."""
    has_touch_defense: bool = True
    """Whether its defense differs against a touch, and when flat-footed, in a game that has those."""
    converts: bool = False
    """Whether it turns some lethal damage into nonlethal."""

    game: Game = PATHFINDER

    def __init__(self) -> None:
        self.readings: Any = self.rulings.model_construct()
        """The reading that is chosen for each of its rulings."""

    def set_to(self, game: Game, readings: Model | None) -> Self:
        other = copy(self)
        other.game, other.readings = game, readings or self.readings
        return other

    @property
    def base(self) -> "Variant":
        """Give the published variant whose fields and rulings it uses."""
        return self

    @property
    def section(self) -> str:
        return self.base.id.replace("-", "_")

    @property
    def prints_touch(self) -> bool:
        return self.has_touch_defense and self.game is PATHFINDER

    @property
    def wounds(self) -> Wounds:
        return self.game.wounds

    def defending(self, creature: Creature, fight_facts: FightFacts = NO_FIGHT_FACTS) -> Defender:
        return self.protecting(Nature(self.game, creature, fight_facts.regenerates), fight_facts)

    def protecting(self, nature: Nature, fight_facts: FightFacts = NO_FIGHT_FACTS) -> Defender:
        """As `defending`, on answers of the game's that other rules may share."""
        return self.defender(self, nature, fight_facts)

    def lines(self, creature: Creature) -> list[Figure]:
        """Give the creature's defenses for a stat block, whoever attacks."""
        return self.defending(creature).lines()

    def form_of(self, creature: Creature) -> str:
        """Say what gets past the creature's armor, where that is a kind which better gear can change."""
        return ""

    def defense_field(self, creature: Creature) -> str:
        """Name the creature's field in which 1 more is +1 AC, or the nearest thing that the rule has."""
        return "other" if self.game is PATHFINDER else "fifth.other"

    def assumed(self, creature: Creature) -> Mapping[str, object]:
        """Give the value that each empty field of `options` takes, by its path there."""
        return {}

    def assumed_for_attack(self, creature: Creature, attack: BaseAttack) -> Mapping[str, object]:
        return {}

    def aim(self, creature: Creature, attack: BaseAttack) -> str:
        """Give what a stat block prints for an attack's roll, if it makes one."""
        if attack.bonus is None:
            return ""
        dice: str = "" if self.game is PATHFINDER else getattr(attack, "bonus_dice", None) or ""
        return signed(attack.bonus) + (f"+{dice}" if dice and not dice.startswith("-") else dice.replace("-", "−"))

    def idle(self, creature: Creature) -> Mapping[str, str]:
        """Give the fields of `options` that change nothing for this creature as it stands, each with the reason."""
        return {}

    def tables(self) -> list[RuleTable]:
        return []


def options_of(creature: Creature, section: str, _model: type[OptionsT]) -> OptionsT:
    """Give a creature's fields for one variant.

    They are added to the model at run time, so a type checker cannot see them.
    """
    found: OptionsT = getattr(creature, section)
    return found
