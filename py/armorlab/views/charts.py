"""Charts, as a description that static/charts.js draws with Observable Plot and lays out as a table."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from armorlab.views.html import Content, Html, tag
from armorlab.views.widgets import hint, swatch

ABOVE_ZERO, BELOW_ZERO = "#2a7fd0", "#d55e00"


class Series(NamedTuple):
    name: str
    color: str
    points: Sequence[tuple[float, float]]
    chosen: bool = False
    """It is drawn heavier, and takes a click on a point that several series share."""
    starred: Sequence[float] = ()
    """The x values of a grid's cells that get a star."""


class Chart(NamedTuple):
    kind: Literal["bars", "lines", "grid"]
    """A grid has a row for each series, shaded by y in its color, or below 0 in `BELOW_ZERO`."""
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    percent: bool = False
    """Whether the y values are chances, or other shares."""
    signed: bool = False
    """Whether the y values are changes."""
    x_names: Sequence[str] = ()
    """Where given, an x value is an index into these."""
    now: float | None = None
    """The x value to mark as the current one."""
    action: str = ""
    """What choosing a point calls. Its argument is a JSON list of the series' name and the x value."""
    note: str = ""
    """A line under the title, in a downloaded picture."""


def chart(identifier: str, spec: Chart, caption: Content = None) -> Html:
    description = spec._asdict() | {"series": [series._asdict() for series in spec.series], "below_zero": BELOW_ZERO}
    legend = (tag("li", swatch(series.color), series.name) for series in spec.series)
    downloads = (
        tag("button", kind, type="button", class_="quiet", data_download=kind) for kind in ("CSV", "SVG", "PNG")
    )
    return tag(
        "figure",
        tag("figcaption", tag("h3", spec.title), caption and hint(caption)),
        spec.kind == "lines" and tag("ul", legend, class_="legend"),
        tag("div", id=f"{identifier}-plot", class_="plot", data_region=True),
        tag(
            "details",
            tag("summary", "Downloads" if spec.kind == "grid" else "Table and downloads"),
            tag("div", downloads, class_="toolbar"),
            tag("div", id=f"{identifier}-table", class_="chart-table", data_region=True),
        ),
        id=identifier,
        class_="chart",
        data_chart=json.dumps(description, separators=(",", ":"), allow_nan=False),
    )
