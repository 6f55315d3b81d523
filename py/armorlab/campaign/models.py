"""A campaign: stages of a party and its foes, and the rules to try on them."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, ValidationInfo, field_validator, model_validator

from armorlab.document import Combatant
from armorlab.document.rulebook import UnderEachRule
from armorlab.models.base import Model, Whole, one_of

MAX_STAGES = 100
MAX_PARTY = 20
MAX_FOES = 2000
MAX_NUMBER = 100
MAX_PAIRS = 100_000
"""Of a member and a foe, over all stages."""
MAX_MATCHUPS = 1_500_000
"""Pairs, in both directions, under every rule."""

Level = Annotated[int, Whole(0, 1000)]
FightKind = Literal["horde", "group", "equal", "boss"]
KINDS: tuple[FightKind, ...] = get_args(FightKind)


class Stage(Model):
    """The party at one level, and what it meets there."""

    level: Level = Field(default=1, title="Level")
    number: Annotated[int, Whole(1, MAX_NUMBER)] = Field(
        default=1, title="Number", description="How many of each foe the party meets at once."
    )
    kind: Annotated[FightKind, one_of(FightKind)] | None = Field(
        default=None, title="Kind of fight", description="It only groups the stages in a verdict."
    )
    party: list[Combatant] = Field(title="Party", max_length=MAX_PARTY)
    foes: list[Combatant] = Field(title="Foes", max_length=MAX_FOES)

    @field_validator("party", "foes")
    @classmethod
    def _not_empty(cls, creatures: list[Combatant]) -> list[Combatant]:
        if not creatures:
            raise ValueError("a stage needs at least one creature here")
        return creatures


class _StageLevel(Model):
    level: Level = 1


def _expanded(stage: Any, place: int, baseline: str) -> Any:
    """With the catalog's creatures in place of their short forms."""
    from armorlab.catalog.campaigns import expand_creature

    if not isinstance(stage, Mapping):
        return stage
    try:
        level = _StageLevel(level=stage.get("level", 1)).level
    except ValueError:
        # The stage itself then says what is wrong with its level, and not that its short forms are no creatures.
        return {**stage, "party": [{}], "foes": [{}]}
    found = dict(stage)
    for side, most in (("party", MAX_PARTY), ("foes", MAX_FOES)):
        if not isinstance(entries := stage.get(side), list | tuple):
            continue
        found[side] = []
        for number, entry in enumerate(entries):
            try:
                found[side] += expand_creature(entry, level, baseline)
            except ValueError as error:
                raise ValueError(f"[{place}].{side}[{number}]: {error}") from None
            if len(found[side]) > most:
                raise ValueError(f"[{place}].{side} can have at most {most:,} creatures")
    return found


def _pairs(stage: Any) -> int:
    sides = [
        stage.get(side) if isinstance(stage, Mapping) else getattr(stage, side, None) for side in ("party", "foes")
    ]
    return len(sides[0]) * len(sides[1]) if isinstance(sides[0], list) and isinstance(sides[1], list) else 0


class Campaign(UnderEachRule):
    """Stages of a party and its foes, and the rules to try on them."""

    stages: list[Stage] = Field(title="Stages")

    @field_validator("stages", mode="before")
    @classmethod
    def _in_full(cls, stages: Any, info: ValidationInfo) -> Any:
        """The limits are checked here, before any creature is, so that a refusal comes at once."""
        if not isinstance(stages, list | tuple):
            return stages
        if not 1 <= len(stages) <= MAX_STAGES:
            raise ValueError(f"a campaign has from 1 to {MAX_STAGES} stages")
        found, pairs = [], 0
        for place, stage in enumerate(stages):
            found.append(_expanded(stage, place, info.data.get("baseline", "standard")))
            if (pairs := pairs + _pairs(found[-1])) > MAX_PAIRS:
                raise ValueError(f"a campaign can have at most {MAX_PAIRS:,} pairs of a member and a foe in all")
        return found

    @model_validator(mode="after")
    def _not_too_many_matchups(self) -> "Campaign":
        if (matchups := 2 * sum(map(_pairs, self.stages)) * len(self.compared)) > MAX_MATCHUPS:
            raise ValueError(
                f"this campaign has {matchups:,} matchups, and the limit is {MAX_MATCHUPS:,}; use fewer foes or rules"
            )
        return self


CampaignLike = Campaign | Mapping[str, Any]


def as_campaign(campaign: CampaignLike) -> Campaign:
    return campaign if isinstance(campaign, Campaign) else Campaign.model_validate(campaign)
