"""Charts, as a description that static/charts.js draws with Observable Plot and lays out as a table."""

import json
from collections.abc import Sequence
from typing import Literal, NamedTuple

from armorlab.views.html import Content, Html, tag
from armorlab.views.widgets import hint


class Series(NamedTuple):
    name: str
    color: str
    points: Sequence[tuple[float, float]]


class Chart(NamedTuple):
    kind: Literal["bars", "lines"]
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    percent: bool = False
    """Whether the y values are chances."""


def chart(identifier: str, spec: Chart, caption: Content = None) -> Html:
    description = spec._asdict() | {"series": [series._asdict() for series in spec.series]}
    downloads = (
        tag("button", kind, type="button", class_="quiet", data_download=kind) for kind in ("CSV", "SVG", "PNG")
    )
    return tag(
        "figure",
        tag("figcaption", tag("h3", spec.title), caption and hint(caption)),
        tag("div", id=f"{identifier}-plot", class_="plot", data_region=True),
        tag(
            "details",
            tag("summary", "Table and downloads"),
            tag("div", downloads, class_="toolbar"),
            tag("div", id=f"{identifier}-table", class_="chart-table", data_region=True),
        ),
        id=identifier,
        class_="chart",
        data_chart=json.dumps(description, separators=(",", ":"), allow_nan=False),
    )
