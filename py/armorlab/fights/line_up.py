"""Who takes part in a fight, and with what. A line-up never changes: a newcomer makes another."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable
from copy import copy
from dataclasses import replace
from itertools import count

from armorlab.document import MAX_SIDE, Action, Encounter, Member, Scenario, Side
from armorlab.document.scenario import Targeting
from armorlab.fights.dying import dying_in
from armorlab.fights.fighters import Enlister, Fighter
from armorlab.models.creature import Condition, Feat
from armorlab.rules.memory import Memory
from armorlab.rules.turn_order import TurnOrder
from armorlab.support.text import fold, one_line, quoted

Conditions = tuple[Condition, ...]
Place = tuple[str, int, Member]
"""A fighter's name and side, and the member of which it is one."""
Start = tuple[int, Fighter, int, int, Memory, tuple[int, ...], Conditions, int | None, bool, Targeting]
"""The first fields of a track, as a fight starts."""
SIDE_NAMES = ("Side A", "Side B")


def as_fought(scenario: Scenario, one_sided: bool = False) -> Scenario:
    """Without the creatures and house rules that take no part."""
    update: dict[str, object] = {"house_rules": [rule for rule in scenario.house_rules if rule.id == scenario.variant]}
    if one_sided:
        update["encounter"] = None
    elif scenario.encounter and scenario.encounter.sides:
        blank = Scenario.model_construct()
        update |= {"attacker": blank.attacker, "defender": blank.defender}
    return scenario.model_copy(update=update)


def sides_of(scenario: Scenario) -> list[Side]:
    """Those of the encounter, or else the attacker against the defender."""
    if scenario.encounter and scenario.encounter.sides:
        return [*scenario.encounter.sides, Side.model_construct()][:2]
    pair = {"Attacker": scenario.attacker, "Defender": scenario.defender}
    return [
        Side.model_construct(members=[Member.model_construct(combatant=creature.model_copy(update={"name": name}))])
        for role, creature in pair.items()
        for name in [creature.name.strip() or role]
    ]


def distinct_names(wanted: list[str]) -> list[str]:
    """Namesakes are numbered."""
    times = Counter(map(fold, wanted))
    taken = {key for key, found in times.items() if found == 1}
    names = []
    for name in wanted:
        numbered = (f"{name} {number}" for number in count(1))
        names.append(name if times[fold(name)] == 1 else next(new for new in numbered if fold(new) not in taken))
        taken.add(fold(names[-1]))
    return names


def _name(member: Member) -> str:
    return one_line(member.combatant.name).strip() or "Combatant"


def places_of(sides: list[Side]) -> list[Place]:
    places = [(at, member) for at, side in enumerate(sides) for member in side.members for _ in range(member.count)]
    names = distinct_names([_name(member) for _, member in places])
    return [(name, *place) for name, place in zip(names, places, strict=True)]


def protector_of(places: list[Place], who: int) -> int | None:
    """The ally that its `zone_of` names, if there is one."""
    _, side, member = places[who]
    allies = [ally for ally, place in enumerate(places) if place[1] == side]
    named = {fold(places[ally][2].combatant.name): ally for ally in reversed(allies)}  # Before numbering.
    named |= {fold(places[ally][0]): ally for ally in allies}
    return named.get(fold(member.zone_of)) if member.zone_of.strip() else None


def lost_protectors(places: list[Place], turn_order: TurnOrder) -> list[str]:
    """A sentence for each who was to stand in the zone of somebody who is not there, where the rule has zones."""
    return [
        f"{name} stands in no shield's zone, as nobody on its side is named {quoted(member.zone_of)}."
        for who, (name, _, member) in enumerate(places)
        if turn_order.in_ticks and member.zone_of.strip() and protector_of(places, who) is None
    ]


class LineUp:
    def __init__(
        self, scenario: Scenario, one_sided: bool = False, in_day: bool = False, adapts: bool | None = None
    ) -> None:
        """With `one_sided`, the scenario's attacker strikes its defender as in the odds, and no blow is returned.

        With `in_day`, the first side is a party and the second its foes, and they fall by the rules of a day.
        `adapts` takes the place of each creature's own.
        """
        self.scenario = scenario = as_fought(scenario, one_sided)
        self.encounter = scenario.encounter or Encounter.model_construct()
        self.max_rounds, self.in_day, defender = self.encounter.max_rounds, in_day, scenario.defender
        self.one_sided = one_sided or not (scenario.encounter or defender.attacks or defender.actions)
        self.rules = rules = scenario.rules
        self.turn_order, self.wounds = rules.turn_order(rules.game), rules.wounds
        sides = sides_of(scenario)
        if not in_day:
            _check_sizes(sides)
        self.targeting = [side.targeting for side in sides]
        self.has_spread = "spread" in self.targeting
        self.dying = [
            dying_in(rules.game) if (in_day and not side) or self.targeting[1 - side] == "ruthless" else None
            for side in (0, 1)
        ]
        """By side: the rules for its dying, where those are not left to the game master."""
        self._enlister = Enlister(rules, self.turn_order, one_sided, adapts)
        self._creatures = [[member.combatant for member in side.members] for side in sides]
        self._shapes: dict[Hashable, Fighter] = {}
        places = places_of(sides)
        self.zones = [None if (ally := protector_of(places, who)) == who else ally for who in range(len(places))]
        self._seat([self._enlist(*place) for place in places])
        self.side_names = [
            one_line(side.name).strip() or (self.fighters[members[0]].name if len(members) == 1 else unnamed)
            for side, members, unnamed in zip(sides, self.sides, SIDE_NAMES, strict=True)
        ]
        self.notes = lost_protectors(places, self.turn_order)

    def _seat(self, fighters: list[Fighter]) -> None:
        self.fighters, self.sides = fighters, _sides(fighters)
        self.starts = [self._start(who, fighter) for who, fighter in enumerate(fighters)]
        creatures = [fighter.member.combatant for fighter in fighters]
        stances = [action.stance for creature in creatures for action in creature.actions if action.stance]
        covers = [*(creature.cover for creature in creatures), *(stance.get("cover") for stance in stances)]
        self.has_total_cover = "total" in covers
        self.has_declared_shields = any(fighter.declares_shield for fighter in fighters) or (
            self.turn_order.in_ticks and any("shield" in stance for stance in stances)
        )

    def _start(self, who: int, fighter: Fighter) -> Start:
        hp, listed = fighter.creature.hp, tuple(fighter.creature.conditions)
        supplies = fighter.counters.fresh, tuple([use.start for use in fighter.uses])
        placed = self.zones[who], self.encounter.flat_footed, self.targeting[fighter.side]
        return who, fighter, hp, hp, *supplies, listed, *placed

    def check_room(self, side: int) -> None:
        if len(self.sides[side]) >= MAX_SIDE:
            raise ValueError(f"a side can have at most {MAX_SIDE} combatants")

    def joined_by(self, side: int, member: Member) -> "LineUp":
        self.check_room(side)
        name, taken = _name(member), {fold(fighter.name) for fighter in self.fighters}
        if {fold(name), fold(f"{name} 1")} & taken:
            name = next(new for number in count(2) if fold(new := f"{name} {number}") not in taken)
        larger = copy(self)
        larger.one_sided, larger.zones = False, [*self.zones, None]
        larger._seat([*self.fighters, self._enlist(name, side, member)])
        return larger

    def reshaped(self, who: int, stance: Action | None, feats: Collection[Feat] | None) -> Fighter:
        """Give a fighter in the stance of one of its actions, or with other feats than its usual ones."""
        fighter = self.fighters[who]
        return self._enlist(fighter.name, fighter.side, fighter.member, stance, feats)

    def _enlist(
        self, name: str, side: int, member: Member, stance: Action | None = None, feats: Collection[Feat] | None = None
    ) -> Fighter:
        # Models cannot be hashed. Each fighter keeps its member alive, and the member its actions.
        shapes, shape = self._shapes, (id(member), side, id(stance), None if feats is None else tuple(feats))
        if (name, shape) not in shapes:
            if shape not in shapes:
                shapes[shape] = self._enlister.fighter(member, side, self._creatures[1 - side], stance, feats)
            named = shapes[shape].creature.model_copy(update={"name": name})
            shapes[name, shape] = replace(shapes[shape], name=name, creature=named)
        return shapes[name, shape]


def unplayed_in(line_ups: Iterable[LineUp]) -> dict[str, list[str]]:
    """Give the abilities that are not played, by the name of the creature that has them."""
    found: dict[str, dict[str, None]] = {}
    for member in (fighter.member for line_up in line_ups for fighter in line_up.fighters):
        if unplayed := member.combatant.about.unplayed:
            found.setdefault(_name(member), {}).update(dict.fromkeys(unplayed))
    return {name: list(abilities) for name, abilities in found.items()}


def _sides(fighters: list[Fighter]) -> list[list[int]]:
    return [[who for who, fighter in enumerate(fighters) if fighter.side == side] for side in (0, 1)]


def _check_sizes(sides: list[Side]) -> None:
    for side, unnamed in zip(sides, SIDE_NAMES, strict=True):
        size, name = sum(member.count for member in side.members), quoted(side.name.strip() or unnamed)
        if not size:
            raise ValueError(f"encounter: {name} has no combatants; a fight needs two sides")
        if size > MAX_SIDE:
            raise ValueError(f"encounter: {name} has {size} combatants; a side can have at most {MAX_SIDE}")
