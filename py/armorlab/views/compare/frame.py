"""The choices that the Compare view remembers, and the controls that make them."""

from collections.abc import Mapping

from armorlab.compare.measures import MEASURES
from armorlab.compare.sweeps import AXES
from armorlab.variants import BASELINE
from armorlab.views.html import Content, Html, join, tag
from armorlab.views.widgets import button, labelled, options

Settings = Mapping[str, str]

PARTS = {
    "variants": "Side by side",
    "sweep": "Sweep",
    "weapons": "Weapons",
    "balance": "Break-even",
    "pins": "Pinned",
}
CHOICES: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "part": ("Comparison", PARTS),
    "measure": ("Plot", {key: measure.label for key, measure in MEASURES.items()}),
    "axis": ("Against", {key: axis.label for key, axis in AXES.items()}),
    "shading": ("Show", {"damage": "Mean damage", "change": f"Change from {BASELINE.name}"}),
    "enhancement": ("Weapons are", {"0": "Mundane", **{str(plus): f"+{plus}" for plus in range(1, 6)}}),
    "order": ("Order", {"strength": "Strongest first", "name": "By name"}),
    "pinned-under": ("Play each pin under", {"chosen": "The chosen variant", "own": "Its own variant"}),
}
"""Each setting's label and its choices. The first is the default, unless `DEFAULTS` has another."""
DEFAULTS = {"measure": "mean"}
CONTROLS = {"sweep": ("measure", "axis"), "weapons": ("shading", "enhancement", "order")}


def settings_from(stored: Mapping[str, object]) -> Settings:
    return {
        name: value if (value := str(stored.get(name))) in choices else DEFAULTS.get(name, next(iter(choices)))
        for name, (_, choices) in CHOICES.items()
    }


def control(name: str, settings: Settings) -> Html:
    label, choices = CHOICES[name]
    select = tag("select", options(choices, settings[name]), name=name, id=f"compare-{name}", data_action="compare.set")
    return labelled(label, select)


def frame(settings: Settings, above: Content = None) -> Html:
    """The results are a region of their own, named for the part, so that one part's never stand under another."""
    part = settings["part"]
    parts = (
        button(title, "compare.part", key, id=f"part-{key}", aria_pressed=str(key == part).lower())
        for key, title in PARTS.items()
    )
    controls = [control(name, settings) for name in CONTROLS.get(part, ())]
    return join(
        tag(
            "div",
            tag("div", parts, class_="segments", role="group", aria_label=CHOICES["part"][0]),
            tag("div", id="compare-progress", data_region=True),
            class_="compare-bar",
        ),
        bool(controls) and tag("div", controls, class_="compare-controls"),
        above,
        tag("div", id=results_id(part), class_="result compare-results", data_region=True),
    )


def results_id(part: str) -> str:
    return f"compare-{part}-results"


def progress_bar(done: float) -> Html:
    return tag("label", "Calculating…", tag("progress", value=f"{done:.2f}", max=1), class_="hint")


def csv_button(sheet: str, title: str) -> Html:
    return button("Download CSV", "compare.csv", sheet, "quiet", aria_label=f"Download CSV: {title}", id=f"csv-{sheet}")


def findings_list(findings: list[str]) -> Content:
    return bool(findings) and tag("ul", (tag("li", text) for text in findings), class_="findings")
