"""Which single improvement helps each side most."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from armorlab.compare import edits
from armorlab.compare.measures import Summary, summarize
from armorlab.compare.progress import Progress
from armorlab.document import Attack, Scenario
from armorlab.models.gear import ARMORS
from armorlab.odds.work import Work
from armorlab.rules.rolls import Side


def _keen(attack: Attack) -> Attack:
    return attack if attack.bonus is None else edits.changed(attack, threat=max(1, 2 * attack.threat - 21))


def _flaming(attack: Attack) -> Attack:
    return edits.changed(attack, extra=[*attack.extra, {"damage": "1d6", "type": "fire"}])


def _adamantine(attack: Attack) -> Attack:
    return edits.changed(attack, counts_as=[*attack.counts_as, "adamantine"])


def _heavier_armor(scenario: Scenario) -> Scenario:
    bonus = scenario.defender.armor.base_bonus if scenario.defender.armor else 0
    better = [name for name, row in ARMORS.items() if row.bonus > bonus]
    if not better:
        return scenario
    return edits.wearing(scenario, min(better, key=lambda name: (ARMORS[name].bonus, -(ARMORS[name].max_dex or 0))))


def _adamantine_armor(scenario: Scenario) -> Scenario:
    armor = scenario.defender.armor
    return edits.with_fields(scenario, "defender", armor=armor and edits.changed(armor, material="adamantine"))


def _shield(scenario: Scenario) -> Scenario:
    return edits.with_fields(scenario, "defender", shield=scenario.defender.shield or "heavy steel")


UPGRADES: dict[Side, dict[str, Callable[[Scenario], Scenario]]] = {
    "attacker": {
        "+1 to hit": lambda s: edits.each_attack(s, lambda attack: edits.aimed(attack, 1)),
        "+1 damage": lambda s: edits.each_attack(s, lambda attack: edits.harder(attack, 1)),
        "+1 weapon enhancement": lambda s: edits.each_weapon(s, lambda attack: edits.enchanted(attack, 1)),
        "Double threat range": lambda s: edits.each_weapon(s, _keen),
        "+1d6 fire damage": lambda s: edits.each_weapon(s, _flaming),
        "Adamantine weapon": lambda s: edits.each_weapon(s, _adamantine),
    },
    "defender": {
        "+1 AC": edits.harder_to_hit,
        "+1 DR/—": lambda s: edits.with_more_dr(s, 1),
        "+1 natural armor": lambda s: edits.raised(s, "defender.natural_armor"),
        "+2 Dexterity": lambda s: edits.raised(s, "defender.dexterity", 2),
        "+1 armor enhancement": lambda s: edits.raised(s, "defender.armor.enhancement"),
        "+1 shield enhancement": lambda s: edits.raised(s, "defender.shield.enhancement"),
        "Armor with the next higher bonus": _heavier_armor,
        "Adamantine armor": _adamantine_armor,
        "A heavy shield": _shield,
    },
}


class Upgrade(NamedTuple):
    label: str
    summary: Summary
    gain: tuple[float, float]
    """For its side: in rounds to drop, and then, where those are the same, in damage."""

    @property
    def helps(self) -> bool:
        return self.gain > (0, 0)


def ranked_upgrades(scenario: Scenario, side: Side, now: Summary, progress: Progress) -> Work[list[Upgrade]]:
    """The best first. Those that this creature cannot take, or already has, are left out."""
    sign = 1 if side == "defender" else -1
    found = []
    for label, edit in progress.through(UPGRADES[side].items()):
        with suppress(ValueError):
            if (upgraded := edit(scenario)) != scenario:
                then = yield from summarize(upgraded)
                rounds, damage = then.least_rounds - now.least_rounds, now.round.mean - then.round.mean
                found.append(Upgrade(label, then, (round(sign * rounds, 3), round(sign * damage, 6))))
    return sorted(found, key=lambda upgrade: upgrade.gain, reverse=True)
