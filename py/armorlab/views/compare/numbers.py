"""The compared numbers in words, for the page and for the command line."""

from math import floor

from armorlab.compare.measures import MEASURES, Measure, Summary, change, relative_change
from armorlab.compare.rows import Row
from armorlab.compare.sheets import remark
from armorlab.views.html import Html, join
from armorlab.views.wording import damage, percent, with_minus


def breakable(name: str) -> Html:
    """A narrow column may break it after a slash."""
    return Html(join(name).replace("/", "/<wbr>"))


def value_text(measure: Measure, summary: Summary) -> str:
    value = measure.of(summary)
    if value is None:
        return "never" if summary.harmless else f"over {floor(summary.least_rounds)}"
    return percent(value) if measure.is_chance else damage(value)


def change_text(measure: Measure, summary: Summary, baseline: Summary | None) -> str:
    """A chance changes by percentage points, and the rest by a share of the baseline."""
    value, usual = measure.of(summary), baseline and measure.of(baseline)
    amount = change(value, usual) if measure.is_chance else relative_change(value, usual)
    if amount is None:
        return ""
    if abs(amount) < 0.0005:
        return "same"
    number = f"{100 * amount:+,.{1 if abs(amount) < 0.0095 else 0}f}"
    return with_minus(f"{number} pts" if measure.is_chance else f"{number}%")


def text_report(rows: list[Row], findings: list[str]) -> str:
    cells = [["Variant", *(measure.label for measure in MEASURES.values()), ""]]
    for row in rows:
        summary, numbers = row.summary, ["-"] * len(MEASURES)
        if summary:
            baseline = None if row is rows[0] else rows[0].summary
            pairs = ((value_text(m, summary), change_text(m, summary, baseline)) for m in MEASURES.values())
            numbers = [f"{value} ({changed})" if changed else value for value, changed in pairs]
        assumed = f"assumed: {', '.join(row.result.assumed)}" if row.result and row.result.assumed else ""
        cells.append([row.scenario.variant, *numbers, "; ".join(filter(None, (remark(summary), assumed)))])
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in cells]
    return "\n".join([*lines, "", *findings]).rstrip()
