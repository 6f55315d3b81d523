"""The rules that a document can be played under: the published variants and its own house rules, all alike."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, ValidationInfo, create_model, field_validator, model_validator

from armorlab.document.formats import FORMAT, FormatVersion, upgraded
from armorlab.document.house import HouseRule, match_published
from armorlab.models.base import Model, comma_separated, matcher, one_of, refuse_name, section
from armorlab.models.house import MAX_RULES
from armorlab.rules.games import GAMES
from armorlab.rules.variant import NoRulings, Variant
from armorlab.support.text import quoted
from armorlab.variants import PUBLISHED

Baseline = Literal["standard", "fifth"]

if TYPE_CHECKING:
    Rulings = Model
else:
    Rulings = create_model(
        "Rulings",
        __base__=Model,
        **{
            variant.id: (variant.rulings, section(variant.rulings, variant.name))
            for variant in PUBLISHED.values()
            if variant.rulings is not NoRulings
        },
    )


class Rulebook(Mapping[str, Variant]):
    """Every variant by its id, each set to the document's game and rulings."""

    def __init__(self, document: "Ruled") -> None:
        published = {identifier: document.variant_for(identifier) for identifier in PUBLISHED}
        self.baseline = published[document.baseline]
        """What every change is measured from."""
        self.house = tuple([document.variant_for(rule.id) for rule in document.house_rules])
        self.compared = (self.baseline, *(one for one in published.values() if not one.is_baseline), *self.house)
        """Those that stand side by side: all but the other game's baseline."""
        self._variants = published | {variant.id: variant for variant in self.house}

    def __getitem__(self, identifier: str) -> Variant:
        return self._variants[identifier]

    def __iter__(self) -> Iterator[str]:
        return iter(self._variants)

    def __len__(self) -> int:
        return len(self._variants)

    def find(self, typed: str) -> Variant:
        """Find a variant by its id or its name, as a person would type them."""
        return self[variant_id(typed, {variant.id: variant.name for variant in self.house})]


def variant_id(typed: str, house_names: Mapping[str, str]) -> str:
    if typed in house_names:
        return typed
    match_house = matcher((), {name: rule for rule, name in house_names.items()} | {rule: rule for rule in house_names})
    return match_published(typed) or match_house(typed) or refuse_name(typed, (*PUBLISHED, *house_names))


@lru_cache(maxsize=64)
def published(identifier: str, baseline: str = "standard", readings: Any = None) -> Variant:
    """Give a published variant, set to a game. In 5e, Standard AC means 5e AC; 5e AC is of 5e in either game."""
    variant = PUBLISHED[identifier]
    if variant.is_baseline:
        return PUBLISHED["fifth" if "fifth" in (identifier, baseline) else identifier]
    return variant.set_to(GAMES[baseline], readings)


@lru_cache(maxsize=2 * MAX_RULES)
def _compiled(rule_json: str, place: int, base: Variant) -> Variant:
    """The key is the rule's content, so that an unchanged rule keeps what it has worked out."""
    from armorlab.variants.house.variant import HouseVariant  # A page with no house rule starts without it.

    return HouseVariant(HouseRule.model_validate_json(rule_json), base, place)


class Ruled(Model):
    """A document that carries its rulebook."""

    format: FormatVersion = FORMAT
    baseline: Annotated[Baseline, one_of(Baseline, {"pathfinder": "standard", "5e": "fifth", "5e AC": "fifth"})] = (
        Field(default="standard", title="Baseline")
    )
    house_rules: list[HouseRule] = Field(default=[], title="House rules", max_length=MAX_RULES)

    if TYPE_CHECKING:
        rulings: Rulings = Field(default_factory=Rulings)

    @model_validator(mode="before")
    @classmethod
    def _from_an_earlier_format(cls, data: Any) -> Any:
        return upgraded(dict(data)) if isinstance(data, Mapping) and data.get("house_rules") else data

    @field_validator("house_rules")
    @classmethod
    def _distinct_ids(cls, rules: list[HouseRule]) -> list[HouseRule]:
        identifiers = [rule.id for rule in rules]
        for identifier in identifiers:
            if identifiers.count(identifier) > 1:
                raise ValueError(f"two rules have the id {quoted(identifier)}; give one of them another")
        return rules

    @property
    def rulebook(self) -> Rulebook:
        return Rulebook(self)

    def variant_for(self, identifier: str) -> Variant:
        """Give `rulebook[identifier]`, without looking at the other rules."""
        for place, rule in enumerate(self.house_rules):
            if rule.id == identifier:
                return _compiled(rule.model_dump_json(), place, self.variant_for(rule.base))
        return published(identifier, self.baseline, getattr(self.rulings, identifier, None))


def chosen_first(chosen: str, rules: Iterable[str]) -> list[str]:
    """Give a file's `variants`. The page opens a file under the first, so that is the rule it was saved under."""
    return list(dict.fromkeys((chosen, *rules)))


class UnderEachRule(Ruled):
    """A document that is played under several rules, to compare them."""

    variants: Annotated[list[str], Field(max_length=100), comma_separated] | None = Field(
        default=None, title="Rules", description="Left out, the five published variants and every house rule."
    )
    rulings: Rulings = section(Rulings, "Rulings")

    @field_validator("variants")
    @classmethod
    def _in_the_rulebook(cls, typed: list[str] | None, info: ValidationInfo) -> list[str] | None:
        rules = info.data.get("house_rules")  # None if they have a fault of their own.
        if typed is None or rules is None:
            return typed
        return [variant_id(name.strip(), {rule.id: rule.title for rule in rules}) for name in typed]

    @property
    def compared(self) -> list[Variant]:
        """Give the rules under which it is played, the baseline first."""
        rulebook = self.rulebook
        if self.variants is None:
            return list(rulebook.compared)
        each = (rulebook[identifier] for identifier in (self.baseline, *self.variants))
        return list({rule.id: rule for rule in each}.values())
