"""Every core weapon against every armor, in the hands of this attacker and on the back of this defender."""

from collections import defaultdict
from typing import NamedTuple

from armorlab.compare import edits
from armorlab.compare.measures import SAME
from armorlab.compare.progress import Progress
from armorlab.document import Attack, Combatant, Scenario
from armorlab.models.gear import ARMORS
from armorlab.odds.explorer import outcomes
from armorlab.odds.state import Case
from armorlab.odds.tally import DamageTables
from armorlab.odds.work import Work, bounded
from armorlab.rules.contest import Hit
from armorlab.weapons import weapon_attack, weapons


class Cell(NamedTuple):
    mean: float
    """Of one attack, misses included."""
    only_criticals: bool


HeatMap = dict[str, dict[str, Cell]]
"""By weapon, then by armor."""


def wielded(attacker: Combatant, weapon: str, enhancement: int = 0) -> Attack:
    abilities = attacker.model_dump(include={"size", "strength", "dexterity", "base_attack"})
    return Attack.model_validate(weapon_attack(weapon, enhancement=enhancement, **abilities))


def cell_scenario(scenario: Scenario, weapon: str, armor: str, enhancement: int = 0) -> Scenario:
    attack = wielded(scenario.attacker, weapon, enhancement)
    return edits.with_fields(edits.wearing(scenario, armor), "attacker", attacks=[attack])


def heat_map(scenario: Scenario, enhancement: int, progress: Progress) -> Work[HeatMap]:
    return bounded(_heat_map(scenario, enhancement, progress))


def _heat_map(scenario: Scenario, enhancement: int, progress: Progress) -> Work[HeatMap]:
    tables = DamageTables()
    columns = {armor: _Column(edits.wearing(scenario, armor), tables) for armor in ARMORS}
    rows: dict[str, dict[str, Cell]] = {}
    found: HeatMap = {}
    for weapon in progress.through(weapons()):
        attack = wielded(scenario.attacker, weapon, enhancement)
        figures = attack.model_dump_json(exclude={"name"})
        if figures not in rows:
            # A contest is over before damage is rolled, so weapons that differ only in their dice share it.
            manner = attack.model_dump_json(exclude={"name", "damage"})
            rows[figures] = {}
            for armor, column in columns.items():
                rows[figures][armor] = yield from column.cell(attack, manner)
        found[weapon] = rows[figures]
    return found


class _Column:
    def __init__(self, scenario: Scenario, tables: DamageTables) -> None:
        self._scenario = scenario
        self._tables = tables
        self._fresh = Case.of(scenario.rules.fresh_memory(scenario.defender))
        self._contests: dict[str, dict[Hit, float]] = {}

    def cell(self, attack: Attack, manner: str) -> Work[Cell]:
        scenario = self._scenario
        engagement = scenario.engage(scenario.attacker, scenario.defender, attack)
        if manner not in self._contests:
            guard = self._fresh.guard
            self._contests[manner] = yield from outcomes(lambda roller: engagement.contest(roller, guard))
        yield 20 * len(self._contests[manner])
        means: dict[str, float] = defaultdict(float)
        for hit, chance in self._contests[manner].items():
            means[hit.kind] += chance * (yield from self._tables.mean(engagement.damage(hit), self._fresh.levels))
        mean = sum(means.values())
        return Cell(mean, only_criticals=mean - means["critical"] < SAME < mean)
