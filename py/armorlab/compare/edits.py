"""Small changes to a scenario. Each is validated, so one that would pass a limit raises a ValueError."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from armorlab.catalog.weapons import said_by_name
from armorlab.dice import Dice, parse_dice
from armorlab.document import Attack, Scenario
from armorlab.models.base import Model
from armorlab.models.damage_types import Reduction
from armorlab.models.fifth import fifth_options
from armorlab.rules.rolls import Role

M = TypeVar("M", bound=Model)


def changed(model: M, **fields: Any) -> M:
    return model.model_validate({**dict(model), **fields})


def with_fields(scenario: Scenario, side: Role, **fields: Any) -> Scenario:
    return scenario.model_copy(update={side: changed(getattr(scenario, side), **fields)})


def raised(model: M, path: str, amount: int = 1) -> M:
    """Raise a number, which is named by a path such as `defender.armor.enhancement`."""
    name, _, rest = path.partition(".")
    value = getattr(model, name)
    if value is None:
        raise ValueError(f"there is no {name} to improve")
    return changed(model, **{name: raised(value, rest, amount) if rest else value + amount})


def each_attack(scenario: Scenario, edit: Callable[[Attack], Attack]) -> Scenario:
    return with_fields(scenario, "attacker", attacks=[edit(attack) for attack in scenario.attacker.attacks])


def is_weapon(attack: Attack) -> bool:
    return attack.is_physical and not attack.is_spell


def each_weapon(scenario: Scenario, edit: Callable[[Attack], Attack]) -> Scenario:
    return each_attack(scenario, lambda attack: edit(attack) if is_weapon(attack) else attack)


def aimed(attack: Attack, more: int) -> Attack:
    return attack if attack.bonus is None else changed(attack, bonus=attack.bonus + more)


def harder(attack: Attack, more: int) -> Attack:
    return changed(attack, damage=str(parse_dice(attack.damage).plus(Dice((), more))))


def enchanted(attack: Attack, more: int) -> Attack:
    """Raise a weapon's enhancement, which adds to both rolls and shows in its name."""
    if not more:
        return attack
    name = with_plus(attack.name, attack.enhancement + more)
    return changed(harder(aimed(attack, more), more), enhancement=attack.enhancement + more, name=name)


def with_plus(name: str, plus: int) -> str:
    """Give an item's name with another enhancement in it. An empty name stays empty."""
    if said := said_by_name(name).get("enhancement"):
        renamed = re.sub(rf"\+ ?{said}\b", f"+{plus}" if plus else "", name, count=1)
        return " ".join(renamed.replace("()", "").split()).strip(" ,")
    return f"+{plus} {name}"[:200] if plus and name.strip() else name


def with_armor_enhancement(scenario: Scenario, plus: int) -> Scenario:
    armor = scenario.defender.armor
    if armor is None:
        raise ValueError("there is no armor to improve")
    name = with_plus(armor.name, plus) if said_by_name(armor.name).get("enhancement") else armor.name
    return with_fields(scenario, "defender", armor=changed(armor, enhancement=plus, name=name))


def harder_to_hit(scenario: Scenario) -> Scenario:
    """Give the defender +1 AC, or what the rule has in its place."""
    return raised(scenario, f"defender.{scenario.rules.defense_field(scenario.defender)}")


def with_trial_dr(scenario: Scenario, more: int) -> Scenario:
    """Give the defender DR/— that only subtracts. Real DR may also change what gets past natural armor."""
    return scenario.model_copy(update={"defender": scenario.defender.with_trial_dr(more)})


def own_dr(scenario: Scenario) -> tuple[Reduction, ...]:
    game, defender = scenario.rules.game, scenario.defender
    return game.own_dr(defender, game.adamantine_dr(defender))


def with_more_dr(scenario: Scenario, more: int) -> Scenario:
    """Raise the defender's DR. Entries do not stack, so each goes up, and one of DR/— is added if there is none."""
    entries = own_dr(scenario)
    if all(entry.words for entry in entries):
        entries += (Reduction(0),)
    raised = [str(entry._replace(amount=entry.amount + more)) for entry in entries]
    if scenario.rules.game.id == "fifth":
        return with_fields(scenario, "defender", fifth=fifth_options(scenario.defender).model_dump() | {"dr": raised})
    return with_fields(scenario, "defender", dr=raised)
