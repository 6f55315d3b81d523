"""The spells that deal damage or heal, as actions. Builds, bestiary monsters and pasted casters all use them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from math import floor
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from armorlab.catalog.games import Game as Game
from armorlab.dice import chances, parse_dice
from armorlab.support.assets import read_seed

Fields = dict[str, Any]

PARTY_SIZE = 4
MOST_DAMAGE_SPELLS = 4
"""A monster fights one fight, so it has no time for more than its best few."""
HIT_CHANCE = 0.65
"""A rough chance that an attack roll hits or that a save fails. It only ranks a caster's choices."""
WHEN_TO_HEAL = "lowest_health < 0.35"
SHIELD = {"name": "Shield", "defense": 5}


class Caster(NamedTuple):
    """What a creature casts, and how well. Names are in lower case."""

    level: int
    dc: int | None = None
    bonus: int | None = None
    """For 5e's spell attacks, and Pathfinder's touch attacks."""
    modifier: int = 0
    slots: Mapping[int, int] = MappingProxyType({})
    """How many it has of each spell level."""
    spells: Sequence[str] = ()
    """Those that take a slot, and its cantrips."""
    per_day: Mapping[str, int | None] = MappingProxyType({})
    """Those with uses of their own. None is at will."""
    dcs: Mapping[str, int] = MappingProxyType({})
    weapon_damage: float = 0
    """What its round of attacks deals if all of them hit. It casts no spell that would do less."""
    cast_at: Mapping[str, int] = MappingProxyType({})
    """The level at which it casts a spell that has uses of its own."""


class Spell(NamedTuple):
    """A row of the table. Its dice are formulas that may use the caster's `level` and `modifier`, and the `slot`."""

    name: str
    level: int
    damage: str = ""
    type: str = ""
    extra: Mapping[str, str] | None = None
    rays: str = "1"
    """How many attacks one casting makes."""
    roll: Literal["melee", "ranged"] | None = None
    save: str = ""
    """Such as `reflex half`."""
    targets: int = 1
    """How many it usually catches or heals."""
    heal: str = ""
    bonus_action: bool = False

    def action(self, game: Game, caster: Caster, slot: int | None = None) -> Fields:
        """The spell as an action, which does not say yet what it spends or when it is taken."""
        slot = self.level if slot is None else slot

        def dice(formula: str) -> str:
            return str(parse_dice(formula.format(level=max(1, caster.level), slot=slot, modifier=caster.modifier)))

        action: Fields = {"name": self.name.capitalize() + (f" (level {slot} slot)" if slot > self.level else "")}
        action |= {"bonus_action": True} if self.bonus_action else {}
        action |= {"targets": self.targets} if self.targets > 1 else {}
        if self.heal:
            return action | {"heal": dice(self.heal)}
        attack: Fields = {"name": self.name, "damage": dice(self.damage), "types": [self.type], "spell": True}
        attack |= {"count": max(1, int(dice(self.rays))), "area": self.targets > 1, "ranged": self.roll != "melee"}
        dc = caster.dcs.get(self.name) or caster.dc or 10 + caster.modifier + (self.level if game != "5e" else 0)
        if self.roll:
            attack |= {"bonus": dc - 8 if caster.bonus is None else caster.bonus, "touch": game != "5e"}
        if self.save:
            attack |= {"dc": dc} | dict(zip(("save_with", "save"), self.save.split(), strict=True))
        if self.extra:
            attack["extra"] = [{"damage": dice(self.extra["damage"]), "type": self.extra["type"]}]
        return action | {"attacks": [attack]}


class Castings(NamedTuple):
    """What a caster's spells add to its combatant."""

    actions: list[Fields]
    uses: dict[str, int]
    attacks: list[Fields]
    """Its best spell at will against one target, as a routine. It has none if its weapons are far better."""
    played: list[str]
    reactions: list[Fields]


class _SpellChoice(NamedTuple):
    name: str
    action: Fields
    uses: int | None

    @property
    def amount(self) -> float:
        """What it heals one creature, or what one target can expect to take."""
        if "heal" in self.action:
            return mean(self.action["heal"])
        [attack] = self.action["attacks"]
        landing = {"half": (1 + HIT_CHANCE) / 2, "negates": HIT_CHANCE}.get(attack.get("save"), 1.0)
        rolls = [attack["damage"], *(extra["damage"] for extra in attack.get("extra", ()))]
        return sum(map(mean, rolls)) * int(attack["count"]) * landing * (HIT_CHANCE if "bonus" in attack else 1)

    @property
    def targets(self) -> int:
        return min(PARTY_SIZE, int(self.action.get("targets", 1)))

    @property
    def worth(self) -> float:
        return self.amount * self.targets


@cache
def spells(game: Game) -> Mapping[str, Spell]:
    return MappingProxyType({row["name"]: Spell(**row) for row in read_seed("spells.json")[game]})


def slot_name(level: int) -> str:
    return f"level {level} slots"


def mean(dice: str) -> float:
    return sum(total * chance for total, chance in chances(parse_dice(dice)).items())


def spell_actions(game: Game, caster: Caster) -> Castings:
    """A monster's best healing spell, and its best damage spells in the order in which it casts them."""
    choices = sorted(_choices(game, caster), key=lambda choice: -choice.worth)
    harmful = [choice for choice in choices if "attacks" in choice.action]
    usual = caster.weapon_damage * HIT_CHANCE
    free = [one for one in harmful if one.uses is None and one.targets == 1 and "bonus_action" not in one.action]
    at_will = [one for one in free[:1] if one.amount >= usual / 2]
    healing = [one for one in choices if "heal" in one.action and one.amount >= usual / 2]
    best_heal = sorted(healing, key=lambda one: -one.amount)[:1]
    taken = [one._replace(action=one.action | {"when": WHEN_TO_HEAL}) for one in best_heal]
    taken += _worth_casting(harmful, usual)
    actions = [one.action for one in taken]
    if game == "5e" and any("bonus_action" in action for action in actions):
        actions = [action if "bonus_action" in action else without_bonus_spell(action) for action in actions]
    uses = {one.action["spends"]: one.uses for one in taken if one.uses}
    played, reactions = [one.name for one in (*taken, *at_will)], []
    if game == "5e" and "shield" in caster.spells and caster.slots.get(1):
        uses[slot_name(1)] = caster.slots[1]
        played, reactions = [*played, "shield"], [SHIELD | {"spends": slot_name(1)}]
    routine = [attack for one in at_will for attack in one.action["attacks"]]
    return Castings(actions, uses, routine, list(dict.fromkeys(played)), reactions)


def without_bonus_spell(action: Fields) -> Fields:
    """In 5e a creature that cast a spell as a bonus action casts no other in that turn."""
    return action | {"when": f"not bonus_taken and ({action['when']})" if "when" in action else "not bonus_taken"}


def _choices(game: Game, caster: Caster) -> Iterator[_SpellChoice]:
    table = spells(game)
    for spell in (table[name] for name in caster.spells if name in table):
        if not spell.level:
            yield _SpellChoice(spell.name, spell.action(game, caster), None)
        for slot, count in caster.slots.items():
            if count and 0 < spell.level <= slot:
                yield _SpellChoice(spell.name, spell.action(game, caster, slot) | {"spends": slot_name(slot)}, count)
    for name, times in caster.per_day.items():
        if times != 0 and (found := table.get(name.removeprefix("quickened "))):
            found = found._replace(name=name, bonus_action=found.bonus_action or name != found.name)
            slot = max(found.level, min(9, caster.cast_at.get(name, 0))) if found.level else 0
            yield _SpellChoice(name, found.action(game, caster, slot) | ({"spends": name} if times else {}), times)


def _worth_casting(harmful: Sequence[_SpellChoice], usual: float) -> list[_SpellChoice]:
    """The best spell for each slot or use, where it does more than the creature's round. An area may need a crowd."""
    taken: dict[object, _SpellChoice] = {}
    for choice in harmful:
        needed = 1 if "bonus_action" in choice.action else floor(usual / choice.amount) + 1
        if needed <= choice.targets:
            when = {"when": f"enemies >= {needed}"} if needed > 1 else {}
            taken.setdefault(choice.action.get("spends"), choice._replace(action=choice.action | when))
            if choice.uses is None and needed == 1:
                break  # It can always cast this one, so it never gets to a weaker one.
    return [choice for place, choice in enumerate(taken.values()) if place < MOST_DAMAGE_SPELLS or choice.uses is None]
