"""What an armor rule may ask of the game that it runs on."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Cover, Creature
from armorlab.models.damage_types import Reduction
from armorlab.models.gear import Armor, Gear, Weight
from armorlab.rules.contest import AttackDie, Confirmation, Decided, Obstacles
from armorlab.rules.damage import TotalDice
from armorlab.rules.facts import Approach, AttackKind
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure, Term, derive
from armorlab.rules.turn_order import Wounds
from armorlab.support.text import listed

BASE = Term("base", 10)
NO_CRITICALS = Decided(False, "It takes no critical hits.")
NO_SHIELD = Term("shield", 0)


class ArmorClass(NamedTuple):
    """The parts of a game's own Armor Class against one attack, from which each rule builds its defense."""

    evasion: tuple[Term, ...]
    """All that counts even against a touch, cover aside."""
    dexterity: Term
    """This is among `evasion` too."""
    worn: Armor | None
    """The armor that the attack meets, even where force or natural armor is the one that counts."""
    armor: Term
    """The armor bonus that counts, with its enhancement."""
    enhancement: int
    shield: Term
    natural: int
    cover: Term

    def summed(self, label: str = "AC", shield: bool = True) -> Derived:
        gear = (self.armor, self.shield if shield else NO_SHIELD, Term("natural armor", self.natural))
        return derive(label, *self.evasion, *gear, self.cover)

    @property
    def touch(self) -> int:
        return sum([term.value for term in self.evasion]) + self.cover.value


def cover_term(creature: Creature, approach: Approach, bonuses: Mapping[Cover, int]) -> Term:
    return Term(f"{creature.cover} cover", 0 if approach.ignores_cover else bonuses.get(creature.cover, 0))


def highest_first(creature: Creature, entries: Iterable[Reduction]) -> tuple[Reduction, ...]:
    """Sort a creature's own DR, the highest first.

    DR does not stack, so the extra DR that Compare tries is added to every entry.
    """
    if more := creature.trial_dr:
        kept = (entry for entry in (*entries, Reduction(0)) if entry.amount or not entry.words)
        entries = {entry._replace(amount=entry.amount + more): None for entry in kept}
    return tuple(sorted((entry for entry in entries if entry.amount), key=lambda entry: -entry.amount))


@lru_cache(maxsize=2048)
def own_dr_steps(entries: tuple[Reduction, ...], offers: frozenset[str]) -> tuple[Step, ...]:
    """Give the highest entry that holds, after a record of each higher one that does not."""
    steps: list[Step] = []
    for entry in entries:
        if not (words := entry.bypassed_by(offers)):
            return (*steps, Step(entry.printed, "dr", entry.amount))
        steps.append(Step(f"{entry.printed} is bypassed: the attack counts as {listed(words)}"))
    return tuple(steps)


class Game(ABC):
    id: str
    name: str
    cover_bonuses: Mapping[Cover, int]
    condition_names: Mapping[str, str] = {}
    """The game's own word for a condition, where it has another."""
    wounds: Wounds
    least_damage: int
    """The least that physical main damage does."""
    reads_once: bool
    threats_hit: bool
    """Whether every natural roll in the threat range hits."""
    confirmation: Confirmation

    # The attacker

    @abstractmethod
    def approach(self, attacker: Creature, attack: BaseAttack, ignores_cover: bool) -> Approach: ...

    @abstractmethod
    def offers(self, attack: BaseAttack, physical_types: Sequence[str]) -> frozenset[str]:
        """Give everything that the attack counts as against DR, such as "magic" or "slashing"."""

    @abstractmethod
    def hindrances(self, attacker: Creature, attack: BaseAttack) -> Sequence[Term]:
        """Give what the attacker's conditions and unfamiliar gear take from its attack bonus."""

    @abstractmethod
    def multiplier(self, attack: BaseAttack) -> int: ...

    @abstractmethod
    def attack_die(self, swing: Swing, defender: Creature) -> AttackDie: ...

    # The defender's gear

    @abstractmethod
    def armor_bonus(self, armor: Armor) -> int:
        """Give the armor's bonus without its enhancement."""

    @abstractmethod
    def weight(self, armor: Armor) -> Weight: ...

    @abstractmethod
    def dex_limit(self, armor: Armor) -> int | None: ...

    def dex_in(self, creature: Creature, armor: Armor | None) -> int:
        """Give what counts of its Dex modifier in this armor."""
        modifier, limit = creature.modifier("dexterity"), self.dex_limit(armor) if armor else None
        return modifier if limit is None else min(modifier, limit)

    @abstractmethod
    def shield(self, creature: Creature) -> Term:
        """Give the wielded shield's bonus with its enhancement."""

    @abstractmethod
    def unfamiliar_penalty(self, item: Gear) -> int:
        """Give what the item takes from rolls if its user is not proficient with it."""

    @abstractmethod
    def counted_armor(self, creature: Creature) -> tuple[Armor | None, int, int]:
        """Give the worn armor, the force armor and the natural armor that the game lets count together."""

    @abstractmethod
    def armor_class(self, creature: Creature, approach: Approach, shield_limits: bool = True) -> ArmorClass:
        """Give the parts of the game's own AC against this attack.

        Without `shield_limits`, a shield does not limit Dex.
        """

    @abstractmethod
    def is_denied(self, creature: Creature) -> bool:
        """Say whether its conditions take its Dex bonus away."""

    @abstractmethod
    def proficiency(self, creature: Creature) -> int: ...

    # The contest

    @abstractmethod
    def obstacles(self, creature: Creature, kind: AttackKind, rolls_to_hit: bool, cover: Term) -> Obstacles: ...

    @abstractmethod
    def no_criticals(self, creature: Creature, kind: AttackKind) -> Decided | None:
        """Say why a threat is never critical against this creature, if it is not."""

    @abstractmethod
    def every_hit_threatens(self, creature: Creature, approach: Approach) -> bool: ...

    # The damage

    @staticmethod
    @abstractmethod
    def critical(dice: TotalDice, multiplier: int) -> TotalDice: ...

    @abstractmethod
    def adamantine_dr(self, creature: Creature) -> int:
        """Give the DR that adamantine armor adds to the creature's own."""

    @abstractmethod
    def own_dr(self, creature: Creature, adamantine: int) -> tuple[Reduction, ...]:
        """Give the creature's own DR, the highest first."""

    @abstractmethod
    def type_steps(self, creature: Creature, kind: AttackKind, total: str) -> list[tuple[str, tuple[Step, ...]]]:
        """Give the steps of immunity, resistance and vulnerability, for each type that is judged alone."""

    @abstractmethod
    def closing_steps(self, creature: Creature, kind: AttackKind) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
        """Give two lists of last steps: for the sum of all damage but force, and for the whole sum."""

    # What is shown

    @abstractmethod
    def own_lines(self, creature: Creature) -> list[Figure]:
        """Give a stat block's lines for what the creature shrugs off, besides DR."""

    @abstractmethod
    def own_figures(self, creature: Creature, kind: AttackKind) -> list[Figure]:
        """Give the figures for what the creature shrugs off of one attack, besides DR."""

    @abstractmethod
    def caveats(self, swing: Swing, defender: Creature, rolls_to_hit: bool) -> list[str]:
        """Say where the game's rules do less than the user may think."""
