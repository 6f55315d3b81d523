"""What a defender is told about an attack.

A defender works out its numbers once for each of these records, and is shown nothing else while it does. So it cannot
read anything that its remembered answers do not depend on.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from armorlab.models.attack import BaseAttack
from armorlab.models.creature import SIZES
from armorlab.models.damage_types import ALIGNMENTS, PHYSICAL_TYPES
from armorlab.support.caches import interned

PHYSICAL = "physical"
MEDIUM = SIZES.index("medium")


ENHANCEMENT_BYPASSES = {1: ("magic",), 3: ("cold iron", "silver"), 4: ("adamantine",), 5: ALIGNMENTS, 6: ("epic",)}


def words_against_dr(attack: BaseAttack, physical_types: Sequence[str]) -> frozenset[str]:
    words = [*physical_types, *attack.counts_as]
    if "ballistic" in words:
        words += ("bludgeoning", "piercing")
    if attack.enhancement:
        words += [word for plus, new in ENHANCEMENT_BYPASSES.items() if attack.enhancement >= plus for word in new]
    return frozenset(words)


def total_of(damage_type: str) -> str:
    """Name the total that damage of this type joins."""
    return PHYSICAL if damage_type in PHYSICAL_TYPES else damage_type


class Approach(NamedTuple):
    """How an attack comes at its target, which decides the parts of Armor Class that count."""

    ranged: bool = False
    touch: bool = False
    brilliant: bool = False
    incorporeal: bool = False
    ignores_cover: bool = False

    @property
    def passes_gear(self) -> bool:
        return self.touch or self.brilliant or self.incorporeal


PLAIN_APPROACH = Approach()


@interned
class AttackKind(NamedTuple):
    """An attack and its maker, without the numbers. The defaults are an ordinary creature's sword."""

    approach: Approach = PLAIN_APPROACH
    types: tuple[str, ...] = ("slashing",)
    """The types of the main damage."""
    extra_types: tuple[str, ...] = ()
    """The types of the extra damage, besides precision."""
    physical_types: tuple[str, ...] = ("slashing",)
    """The weapon types by which its physical total meets DR."""
    totals: tuple[str, ...] = (PHYSICAL,)
    """The totals of a hit, the main one first."""
    offers: frozenset[str] = frozenset({"slashing"})
    """The words that it shows to get past armor, resistances and a formula's tests, by the rules of its game."""
    against_dr: frozenset[str] = frozenset({"slashing"})
    """The words that get past a creature's own DR, which both games read as Pathfinder does."""
    has_bonus: bool = True
    has_precision: bool = False
    spell: bool = False
    is_cast: bool = False
    """Whether it is marked as a spell, and does not merely have a DC as a breath has."""
    area: bool = False
    ghost_touch: bool = False
    dc: int | None = None
    save: str = "none"
    save_with: str = "reflex"
    attacker_size: int = MEDIUM
    attacker_traits: tuple[str, ...] = ()
    attacker_blinded: bool = False
    options: tuple[tuple[str, Any], ...] = ()
    """The fields that variants add to an attack, where they are set."""

    @property
    def is_physical(self) -> bool:
        return self.types[0] in PHYSICAL_TYPES

    def option(self, name: str, default: Any = None) -> Any:
        for field, value in self.options:
            if field == name:
                return value
        return default


PLAIN_KIND = AttackKind()
