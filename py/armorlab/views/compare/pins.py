"""Pinned setups."""

from armorlab.compare.pins import MAX_PINS, Board, Pin, own_rulings
from armorlab.compare.rows import Row
from armorlab.document import Scenario
from armorlab.views.compare.frame import Settings, control, csv_button
from armorlab.views.compare.rows import curves, matchup, numbers_table
from armorlab.views.html import Html, join, tag
from armorlab.views.widgets import button, card, hint, swatch, toolbar

COLORS = ("#7b8494", "#2a7fd0", "#d55e00", "#009e73", "#c56ba0", "#bd8500", "#8a63d2")
"""The current matchup's, then each pin's."""


def pin_list(board: Board, settings: Settings) -> Html:
    advice = (
        f"Pin up to {MAX_PINS} setups and weigh them up: a shield against a bigger weapon, or one ruling "
        "against another. Pin one, change the form, and pin again. A pin keeps its rulings, and faces whoever is on "
        "the other side of the form."
    )
    pinners = (
        button(f"Pin the {side}", "compare.pin", side, id=f"pin-{side}", kind="" if board.pins else "primary")
        for side in ("attacker", "defender")
    )
    return card(
        "Pinned setups",
        hint(advice),
        bool(board.pins) and tag("ul", (_pin(index, pin) for index, pin in enumerate(board.pins)), class_="pins"),
        tag("div", toolbar(pinners), bool(board.pins) and control("pinned-under", settings), class_="compare-controls"),
    )


def _pin(index: int, pin: Pin) -> Html:
    name = tag(
        "input",
        value=pin.label,
        name="label",
        id=f"pin-{index}-label",
        maxlength=200,
        aria_label=f"Name of pin {index + 1}",
        data_action="compare.rename",
        data_arg=index,
    )
    return tag(
        "li",
        swatch(COLORS[index + 1]),
        name,
        button("Load", "compare.load_pin", index, "quiet", aria_label=f"Load {pin.name}"),
        button("Remove", "compare.unpin", index, "quiet", aria_label=f"Remove {pin.name}"),
    )


def pins_view(rows: list[Row]) -> Html:
    names = [join(row.label, tag("small", _setting(row.scenario))) for row in rows]
    colors = COLORS[: len(rows)]
    tools = csv_button("pins", "pinned setups")
    return join(card("Together", numbers_table("Setup", rows, names, colors), tools=tools), curves(rows, colors, 0))


def _setting(scenario: Scenario) -> str:
    return " ".join([f"{matchup(scenario)}, {scenario.rules.short_name}.", *own_rulings(scenario)])
