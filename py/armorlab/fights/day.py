"""An adventuring day as it is written down: a party, its fights, and the rest after each."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from armorlab.document import Combatant, Encounter, Member, Scenario, Side
from armorlab.document.rulebook import UnderEachRule
from armorlab.document.scenario import TargetingField
from armorlab.document.short_forms import has_short_form, members_of
from armorlab.fights.line_up import LineUp
from armorlab.models.base import Model, Name, Whole, one_of
from armorlab.models.problems import Path, problems, refuse
from armorlab.rules.variant import Variant
from armorlab.support.text import listed, one_line

MAX_ROUNDS = 100
MAX_ENCOUNTERS = 20
MAX_PARTY = 20
MAX_FOES = 50
"""In one fight."""
MAX_PLACES = 10_000
"""Creatures in fights, over all fights and rules."""

Rest = Literal["nothing", "heal", "short", "long"]
_OTHER_RESTS = {"none": "nothing", "no rest": "nothing", "short rest": "short", "long rest": "long"}


class DayEncounter(Model):
    """One fight of a day, and what the party does after it."""

    name: Name = Field(default="", title="Fight")
    foes: list[Combatant] = Field(title="Foes", min_length=1, max_length=MAX_FOES)
    then: Annotated[Rest, one_of(Rest, _OTHER_RESTS)] | None = Field(
        default=None, title="Then", description="Left out, nothing in 5e, and healing in Pathfinder."
    )

    @property
    def title(self) -> str:
        """Its own name, or else its foes', such as "Goblin ×8 and Worg"."""
        names = [(one_line(member.combatant.name).strip() or "Foe", member.count) for member in _members(self.foes)]
        return one_line(self.name).strip() or listed([f"{name} ×{n}" if n > 1 else name for name, n in names])


def _members(creatures: list[Combatant]) -> list[Member]:
    """Equal creatures that follow each other are one member, and so share their tables."""
    return [Member.model_construct(combatant=one, count=len(list(same))) for one, same in groupby(creatures)]


class _Group(Model):
    combatant: Combatant
    count: Annotated[int, Whole(1, MAX_FOES)] = 1


def _groups(entry: Any, level: int | None, baseline: str) -> list[_Group]:
    if has_short_form(entry):
        return [_Group.model_validate(member) for member in members_of(entry, level, baseline)]
    if isinstance(entry, Mapping) and "combatant" not in entry:
        creature = dict(entry)
        return [_Group.model_validate({"count": creature.pop("count", 1), "combatant": creature})]
    return [_Group.model_validate(entry if isinstance(entry, Mapping) else {"combatant": entry})]


def _in_full(entries: Any, most: int, place: Path, info: ValidationInfo) -> Any:
    """Give a combatant for each creature that the entries stand for. Too many are refused before the rest is read."""
    if not isinstance(entries, list | tuple):
        return entries
    found: list[Combatant] = []
    level = info.data.get("level", 1)  # One with a mistake is missing here, and has its own message.
    for number, entry in enumerate(entries):
        try:
            for group in _groups(entry, level, info.data.get("baseline", "standard")):
                found += [group.combatant] * group.count
        except ValueError as error:
            refuse(
                ((*place, number, *(path[1:] if path[:1] == ("combatant",) else path)), ValueError(message))
                for path, message in problems(error)
            )
        if len(found) > most:
            refuse([(place, ValueError(f"there can be at most {most} creatures here"))])
    return found


def _items(value: Any) -> Sequence[Any]:
    return value if isinstance(value, list | tuple) else ()


class Day(UnderEachRule):
    """A party, the fights that it meets in one day, and the rules to try on them."""

    name: Name = Field(default="", title="Day")
    level: Annotated[int, Whole(0, 1000)] | None = Field(
        default=None, title="Level", description="That of the builds that have none of their own."
    )
    targeting: TargetingField = Field(default="spread", title="Foes pick their targets by")
    adapts: bool | None = Field(
        default=None,
        title="Everyone adapts to their enemies",
        description="They switch on the unused feats that pay, and skip an action that can hurt none of its targets. "
        "Left out, all do if the day names a build or a creature of the bestiary, and else each says for itself.",
    )
    party: list[Combatant] = Field(title="Party", min_length=1, max_length=MAX_PARTY)
    encounters: list[DayEncounter] = Field(title="Fights")

    @model_validator(mode="before")
    @classmethod
    def _adapts_with_the_catalog(cls, day: Any) -> Any:
        """Nobody has chosen the feats of the catalog's creatures. Those that are written out fight as written."""
        if not isinstance(day, Mapping) or day.get("adapts") is not None:
            return day
        fights = (one for one in _items(day.get("encounters")) if isinstance(one, Mapping))
        sides = [day.get("party"), *(one.get("foes") for one in fights)]
        names_any = any(has_short_form(entry) for side in sides for entry in _items(side))
        return {**day, "adapts": True} if names_any else day

    @field_validator("party", mode="before")
    @classmethod
    def _party_in_full(cls, party: Any, info: ValidationInfo) -> Any:
        return _in_full(party, MAX_PARTY, (), info)

    @field_validator("encounters", mode="before")
    @classmethod
    def _foes_in_full(cls, encounters: Any, info: ValidationInfo) -> Any:
        if not isinstance(encounters, list | tuple):
            return encounters
        if not 1 <= len(encounters) <= MAX_ENCOUNTERS:
            raise ValueError(f"a day has from 1 to {MAX_ENCOUNTERS} fights")
        return [
            {**one, "foes": _in_full(one["foes"], MAX_FOES, (place, "foes"), info)}
            if isinstance(one, Mapping) and "foes" in one
            else one
            for place, one in enumerate(encounters)
        ]

    @model_validator(mode="after")
    def _not_too_large(self) -> "Day":
        places = sum(len(self.party) + len(encounter.foes) for encounter in self.encounters) * len(self.compared)
        if places > MAX_PLACES:
            raise ValueError(
                f"its fights have {places:,} creatures over all its rules, and the limit is {MAX_PLACES:,}; "
                "use fewer foes or rules"
            )
        return self

    def rest_after(self, encounter: DayEncounter) -> Rest:
        return encounter.then or usual_rest(self.baseline)

    def line_up(self, encounter: DayEncounter, rule: Variant) -> LineUp:
        party = Side.model_construct(name="the party", members=_members(self.party))
        foes = Side.model_construct(name=encounter.title, members=_members(encounter.foes), targeting=self.targeting)
        scenario = Scenario.model_construct(
            baseline=self.baseline,
            house_rules=self.house_rules,
            rulings=self.rulings,
            variant=rule.id,
            encounter=Encounter.model_construct(sides=[party, foes], max_rounds=MAX_ROUNDS),
        )
        return LineUp(scenario, in_day=True, adapts=self.adapts)


def usual_rest(baseline: str) -> Rest:
    return "nothing" if baseline == "fifth" else "heal"


DayLike = Day | Mapping[str, Any]


def as_day(day: DayLike) -> Day:
    return day if isinstance(day, Day) else Day.model_validate(day)
