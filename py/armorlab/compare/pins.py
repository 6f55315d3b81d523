"""Setups that the user has put aside, to see them together against the same opponent."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any, cast

from armorlab.compare.progress import Progress
from armorlab.compare.rows import Row, rows_for
from armorlab.compare.wording import in_game_words
from armorlab.dice import spoken
from armorlab.document import Combatant, Scenario
from armorlab.document.formats import FORMAT, FormatVersion
from armorlab.document.rulebook import Rulings
from armorlab.models.base import Model, Name, section
from armorlab.odds.work import Work
from armorlab.rules.rolls import Role
from armorlab.support.text import capitalized, listed


class PinnedDuel(Model):
    """What a pin holds. It names its house rule and keeps no copy, so that it follows the rule's edits."""

    format: FormatVersion = FORMAT
    variant: Name = "standard"
    attacker: Combatant = section(Combatant, "Attacker")
    defender: Combatant = section(Combatant, "Defender")
    rulings: Rulings = section(Rulings, "Rulings")


class Pin(Model):
    """One side's creature, with the rule and its rulings as they were when it was pinned."""

    label: Name
    side: Role
    setup: PinnedDuel

    @property
    def creature(self) -> Combatant:
        return self.setup.attacker if self.side == "attacker" else self.setup.defender

    @property
    def name(self) -> str:
        return self.label.strip() or _describe(self.creature, self.side)

    def facing(self, scenario: Scenario, own_rule: bool) -> Scenario:
        """Set the pin against the scenario's other side. Its rulings hold only under their own rule."""
        faced = scenario.model_copy(update={self.side: self.creature})
        own = scenario.rulebook.get(self.setup.variant)  # A house rule may have been deleted since.
        if own is None:
            return faced
        faced = faced.under(own) if own_rule else faced
        if faced.rules.base.id != own.base.id or not own.rulings.model_fields:
            return faced
        return faced.model_copy(update={"rulings": _with_rulings(scenario.rulings, self.setup.rulings, own.base.id)})


def _with_rulings(rulings: Rulings, source: Rulings, variant: str) -> Rulings:
    return rulings.model_copy(update={variant: getattr(source, variant)}) if hasattr(source, variant) else rulings


def new_pin(scenario: Scenario, side: Role, pins: Collection[Pin]) -> Pin:
    """Pin a side of the scenario, under a name that no other pin has."""
    creature, rulings = getattr(scenario, side), _with_rulings(Rulings(), scenario.rulings, scenario.rules.base.id)
    setup = PinnedDuel(variant=scenario.variant, rulings=rulings, **{side: creature})
    if twin := next((pin for pin in pins if (pin.side, pin.setup) == (side, setup)), None):
        raise ValueError(f"That is already pinned, as {twin.name}. Change something, then pin it again.")
    words, taken = _describe(creature, side, scenario.baseline)[:190], {pin.label for pin in pins}
    label = next(label for n in count(1) if (label := f"{words} ({n})" if n > 1 else words) not in taken)
    return Pin(label=label, side=side, setup=setup)


def pinned_rows(scenario: Scenario, pins: Sequence[Pin], own_rule: bool, progress: Progress[Any]) -> Work[list[Row]]:
    """Work out the matchup as it stands, then each pin against the current opponent."""
    pinned = [(pin.name, pin.facing(scenario, own_rule)) for pin in pins]
    return rows_for([("Current matchup", scenario), *pinned], progress)


def _describe(creature: Combatant, side: Role, game: str = "standard") -> str:
    if side == "attacker":
        gear = [attack.name.strip() or str(spoken(attack.damage)) for attack in creature.attacks]
    else:
        worn = (creature.armor, creature.wielded_shield)
        labels = ((item.enhancement, in_game_words(item.label, game)) for item in worn if item)
        gear = [f"+{plus} {label}" if plus else label for plus, label in labels]
    name = creature.name.strip() or capitalized(side)
    return f"{name}, {listed(list(dict.fromkeys(gear))[:3])}" if gear else name


def own_rulings(scenario: Scenario) -> list[str]:
    """Give the rule's rulings that differ from the default, in words."""
    rulings = scenario.rules.readings
    fields = scenario.rules.rulings.model_fields
    return [
        f"{field.title} {extra['readings'][value]}."
        for name, field in fields.items()
        if (value := getattr(rulings, name)) != field.default and (extra := cast(Any, field.json_schema_extra))
    ]
