"""What a house rule does to the open campaign, in brief, for the editor."""

from armorlab.campaign.findings import Findings
from armorlab.campaign.setup import Setup
from armorlab.rules.variant import Variant
from armorlab.ui.charts import chart
from armorlab.ui.findings import words
from armorlab.ui.findings.charts import by_level
from armorlab.ui.widgets.basic import hint, notice
from armorlab.ui.widgets.html import Html, join, tag


def drift_panel(found: Findings, rule: Variant, baseline: Variant, setup: Setup) -> Html:
    if not (levels := found.overview.levels):
        return notice(words.uncomputed(found, rule), kind="warning")
    return join(
        tag("p", tag("strong", f"Drift {found.drift:.2f}."), " ", words.verdict(found, rule, setup)),
        len(levels) > 1 and chart("rule-drift", by_level(found, "toll", rule, baseline, setup)),
        hint(f"{words.described(setup, levels)}. {words.DRIFT}"),
    )
