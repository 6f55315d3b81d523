"""Several matchups side by side: one scenario under every variant, or pinned setups."""

from collections.abc import Sequence
from typing import NamedTuple

from armorlab.compare.measures import Summary, summary_of
from armorlab.compare.progress import Progress
from armorlab.document import Scenario
from armorlab.odds import Result, calculation
from armorlab.odds.work import MAX_WORK, Budget, TooMuchWorkError, Work
from armorlab.variants import BASELINE, VARIANTS

ALL_ROWS = 1.5 * MAX_WORK
"""All rows together get little more than one, so that a refusal is as quick as the calculator's."""


class Row(NamedTuple):
    label: str
    scenario: Scenario
    result: Result | None
    """None if it was too much to compute."""

    @property
    def summary(self) -> Summary | None:
        if self.result is None:
            return None
        return summary_of(self.result.round, self.result.worn_out, self.result.dropped_by_round)


def rows_for(scenarios: Sequence[tuple[str, Scenario]], progress: Progress) -> Work[list[Row]]:
    """One row that is too much to compute leaves the others standing. If all are, that is the error."""
    rows: list[Row] = []
    left = ALL_ROWS
    for label, scenario in progress.through(scenarios):
        kept_for_later_rows = (len(scenarios) - len(rows) - 1) * MAX_WORK / 20
        allowed = left - kept_for_later_rows
        budget = Budget(allowed)
        try:
            rows.append(Row(label, scenario, (yield from budget.run(calculation(scenario)))))
        except TooMuchWorkError:
            rows.append(Row(label, scenario, None))
        left -= allowed - budget.left
    if not any(row.result for row in rows):
        raise TooMuchWorkError
    return rows


def side_by_side(scenario: Scenario, progress: Progress) -> Work[list[Row]]:
    """A row for each variant, the baseline first."""
    variants = sorted(VARIANTS.values(), key=lambda variant: variant is not BASELINE)
    return rows_for([(variant.short_name, scenario.under(variant)) for variant in variants], progress)
