"""A creature and its attacks, with the fields of every published variant."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any, Self

from pydantic import Field, ValidationInfo, create_model, field_validator, model_validator

from armorlab.models.actions import MAX_ACTIONS, BaseAction
from armorlab.models.attack import MAX_ATTACKS, BaseAttack, within_one_round
from armorlab.models.base import NoControl, section
from armorlab.models.creature import MAX_ROUTINES, Creature
from armorlab.models.problems import Path, refuse
from armorlab.support.text import listed, nearest, quoted
from armorlab.variants import PUBLISHED

if TYPE_CHECKING:
    _AllAttackFields = BaseAttack
    _AllCreatureFields = Creature
else:
    _attack_options = [variant.attack_options for variant in PUBLISHED.values() if variant.attack_options]
    _AllAttackFields = create_model("AllAttackFields", __base__=(*reversed(_attack_options), BaseAttack))
    _AllCreatureFields = create_model(
        "AllCreatureFields",
        __base__=Creature,
        **{
            variant.section: (variant.options, section(variant.options, variant.name))
            for variant in PUBLISHED.values()
            if variant.options
        },
    )


class Attack(_AllAttackFields):
    """One entry in a creature's round of attacks."""


Attacks = Annotated[list[Attack], Field(max_length=MAX_ATTACKS), within_one_round]
_KEPT_IN_A_STANCE = ("hp", "hit_die", "uses", "actions", "adapts", "about")
_STANCE_ALONE = "stance alone"
"""The validation context for a stance's fields, which are read without the uses of the creature that takes it."""


class Action(BaseAction):
    """Attacks, healing or a stance, which a creature takes in a day when it can."""

    attacks: Attacks = Field(default=[], title="Attacks")

    @field_validator("stance")
    @classmethod
    def _holds_fields_of_a_creature(cls, stance: dict[str, Any] | None) -> dict[str, Any] | None:
        if not stance:
            return None
        refuse(((name,), ValueError("a stance cannot change this")) for name in _KEPT_IN_A_STANCE if name in stance)
        changed = Combatant.model_validate(stance, context=_STANCE_ALONE)
        # A field that is set to its default still takes the place of the creature's own, so it is kept.
        whole = changed.model_dump(mode="json", include=changed.model_fields_set)
        short = changed.model_dump(mode="json", exclude_defaults=True)
        return {name: short.get(name, {} if isinstance(value, dict) else value) for name, value in whole.items()}

    @property
    def stance_fields(self) -> dict[str, Any]:
        """The stance's values as a combatant holds them, by the names of its attributes."""
        changed = Combatant.model_validate(self.stance or {}, context=_STANCE_ALONE)
        return {name: getattr(changed, name) for name in changed.model_fields_set}


class Combatant(_AllCreatureFields):
    """A creature, with what it needs under every variant."""

    attacks: Attacks = Field(default=[], title="Attacks")
    routines: Annotated[list[Annotated[Attacks, Field(min_length=1)]], NoControl] = Field(
        default=[],
        title="Other routines",
        description="Lists of attacks that it may make in place of its own.",
        max_length=MAX_ROUTINES,
    )
    actions: Annotated[list[Action], NoControl] = Field(
        default=[], title="Actions", description="In order of preference.", max_length=MAX_ACTIONS
    )
    adapts: Annotated[bool, NoControl] = Field(
        default=False,
        title="Adapts to its enemies",
        description="In a fight it switches on the unused feats that pay, and skips an action that can hurt none of "
        "its targets.",
    )

    @model_validator(mode="after")
    def _has_what_it_spends(self, info: ValidationInfo) -> Self:
        if info.context != _STANCE_ALONE:
            refuse((path, self._no_such_use(name)) for path, name in _spent(vars(self)) if name not in self.uses)
        return self

    def _no_such_use(self, name: str) -> ValueError:
        if guess := nearest(name, self.uses, likeness=0.6):
            advice = f'did you mean "{guess}"?'
        else:
            advice = f"it has {listed(map(quoted, self.uses))}" if self.uses else 'give it a count in "uses"'
        return ValueError(f"{quoted(name)} is not one of this creature's uses; {advice}")

    def in_stance(self, action: Action) -> Self:
        """The creature as it is while it holds this action's stance."""
        return self.model_copy(update=action.stance_fields)


def ready_made(creature: Mapping[str, Any]) -> dict[str, Any]:
    """Give a creature of the catalog as it goes into a fight. Nobody has chosen its feats or its spells, so it does."""
    return {**creature, "adapts": True}


def _spent(fields: Mapping[str, Any], place: Path = ()) -> Iterator[tuple[Path, str]]:
    """Each use that some of a creature's fields spend, with its place."""
    rounds: list[tuple[Path, list[Attack]]] = [(("attacks",), fields.get("attacks", []))]
    rounds += [(("routines", number), attacks) for number, attacks in enumerate(fields.get("routines", ()))]
    for kind in ("actions", "reactions"):
        for number, choice in enumerate(fields.get(kind, ())):
            if choice.spends:
                yield (*place, kind, number, "spends"), choice.spends
    for number, action in enumerate(fields.get("actions", ())):
        rounds.append((("actions", number, "attacks"), action.attacks))
        if action.stance:
            yield from _spent(action.stance_fields, ("actions", number, "stance"))
    for path, attacks in rounds:
        for number, attack in enumerate(attacks):
            for index, extra in enumerate(attack.extra):
                if extra.spends:
                    yield (*place, *path, number, "extra", index, "spends"), extra.spends
