"""Lays out what a rule gives each armor, as a table for the editor, the handout and a post."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from armorlab.document import Scenario
from armorlab.formulas import Name
from armorlab.models.gear import Armor
from armorlab.models.house_names import ATTACK_NAMES, HIT_NAMES
from armorlab.rules.terms import Figure
from armorlab.rules.variant import Variant
from armorlab.support.text import listed
from armorlab.ui.rules.preview import ArmorPreview, wearer
from armorlab.ui.widgets.basic import hint, table
from armorlab.ui.widgets.html import Content, Html, join, tag
from armorlab.ui.widgets.wording import damage, name_or, with_minus
from armorlab.variants.house.phrases import amount, with_own_words
from armorlab.variants.house.variant import HouseVariant

_NAMES_IN_FIGURES = {"hits", *ATTACK_NAMES, *HIT_NAMES}
"""A creature alone does not settle these names, so they stay in its figures."""
_SPECIAL_DEFENSES = ("Touch ", "Flat-footed ")
_CHANGES = (" lost", " regained")
"""The label of a step that changes a counter ends so."""
_FEW_ROWS = 8
_NEARLY_ALL = 0.8


class Grid(NamedTuple):
    columns: list[str]
    rows: list[list[str]]
    notes: list[str]


def _cell(figure: Figure, with_remark: bool) -> str:
    text = with_minus(figure.text)
    text += "*" if figure.assumed else ""
    if not (with_remark and (remark := figure.remark)):
        return text
    return f"{text} ({remark.replace('the attack ', 'it ')})"


def _column(figure: Figure) -> str:
    """Name a figure's column. Figures that are named after a creature's gear share one."""
    if figure.label.endswith(" durability"):
        return "Shield durability"
    return "Defense roll" if figure.label.lower().endswith("armored defense") else figure.label


def _by_column(figures: Sequence[Figure], from_the_end: bool) -> dict[tuple[str, int], Figure]:
    """Key figures by column, and number namesakes. A house rule's steps come last, so they count from the end."""
    labels = [_column(figure) for figure in figures]
    return {
        (label, (labels[place + 1 :] if from_the_end else labels[:place]).count(label)): figure
        for place, (label, figure) in enumerate(zip(labels, figures, strict=True))
    }


def armor_grid(scenario: Scenario, armors: Sequence[ArmorPreview]) -> Grid:
    rows = [
        (row.name, [figure for figure in row.figures if not figure.label.startswith(_SPECIAL_DEFENSES)])
        for row in armors
    ]
    return figure_grid("Armor", rows, scenario.rules)


def _usual_remark(column: Sequence[Figure], is_long: bool) -> str:
    """Give the remark that nearly all of a column's figures share, so that it can be said once."""
    [(remark, count)] = Counter(figure.remark for figure in column).most_common(1)
    return remark if count >= _NEARLY_ALL * len(column) and (count > 1 or is_long) else ""


def figure_grid(first_column: str, rows: Sequence[tuple[str, Sequence[Figure]]], rules: Variant) -> Grid:
    """Give a column for each kind of figure. A column that would hold only one value becomes a note."""
    is_house = rules is not rules.base
    found = [_by_column(own, from_the_end=is_house) for _, own in rows]
    grid = Grid([first_column], [[name] for name, _ in rows], [])
    seen: Counter[str] = Counter()
    rare: dict[str, list[str]] = {}
    for key in dict.fromkeys(key for figures in sorted(found, key=len, reverse=True) for key in figures):
        seen[key[0]] += 1
        heading = key[0] if seen[key[0]] == 1 else f"{key[0]} ({seen[key[0]]})"
        remark = _usual_remark([figures[key] for figures in found if key in figures], len(rows) > _FEW_ROWS)
        cells = [_cell(one, one.remark != remark) if (one := figures.get(key)) else "—" for figures in found]
        having = [(name, cell) for (name, _), cell in zip(rows, cells, strict=True) if cell != "—"]
        is_rare = is_house and len(having) == 1 and len(rows) > _FEW_ROWS
        if heading.endswith(_CHANGES) and len({cell for _, cell in having}) == 1:
            continue  # The rule's own words, beside every such table, say how a counter changes.
        if is_rare:
            rare.setdefault(having[0][0], []).append(f"{heading} {having[0][1]}" + f" ({remark})" * bool(remark))
            continue
        if len(set(cells)) == 1 and len(grid.columns) > 1 and len(rows) > _FEW_ROWS:
            grid.notes.append(f"{heading} {cells[0]} for all{f': {remark}' if remark else ''}.")
            continue
        if remark:
            grid.notes.append(f"{heading}{' counts' if remark.startswith(('if ', 'unless ')) else ':'} {remark}.")
        grid.columns.append(heading)
        for row_cells, cell in zip(grid.rows, cells, strict=True):
            row_cells.append(cell)
    grid.notes.extend(f"{name} also gives {listed(told)}." for name, told in rare.items())
    figures = [figure for row in found for figure in row.values()]
    if isinstance(rules, HouseVariant):
        grid.notes.extend(
            _names_explained(rules, " ".join(figure.text for figure in figures if any(map(str.isdigit, figure.text))))
        )
    if any(figure.assumed for figure in figures):
        grid.notes.append("* rests on an assumed value.")
    return grid


def _names_explained(rules: HouseVariant, text: str) -> Iterator[str]:
    for name in sorted({*_NAMES_IN_FIGURES, *rules.rule.tables}):
        words = name.replace("_", " ")
        if re.search(rf"(?<![0-9] )\b{words}\b", text):  # "0 damage" is no formula.
            yield f"“{words}” is {amount(with_own_words(Name(name), rules.rule))}."


def enhancement_words(rules: Variant, level: int) -> str:
    """Say that the table leaves enhancement out, and what it would change."""
    plain = wearer("breastplate", level)
    magic = plain.model_copy(update={"armor": Armor.model_validate({"name": "breastplate", "enhancement": 3})})
    before = {_cell(figure, with_remark=True) + figure.label for figure in rules.lines(plain)}
    after = [one for one in rules.lines(magic) if not one.label.startswith(_SPECIAL_DEFENSES)]
    changed = [f"{one.label} {cell}" for one in after if (cell := _cell(one, True)) + one.label not in before]
    noun = "Armor's magic bonus" if rules.game.id == "fifth" else "Enhancement"
    if not changed:
        return f"{noun} is left out: a +3 breastplate has the same numbers as a plain one."
    rest = ", and its other numbers stay the same" if len(changed) < len(after) else ""
    return f"{noun} is left out of the table: a +3 breastplate has {listed(changed)}{rest}."


def wearer_words(level: int, rules: Variant) -> str:
    one = wearer("", level)
    skill = f", base attack +{one.base_attack}" if "base_attack" in rules.reads else ""
    return f"For a Medium wearer of level {level}, with {one.hp} hit points{skill}, every score 10 and nothing else."


def _bar(row: ArmorPreview, most: float) -> Content:
    if row.taken is None or row.usually_taken is None:
        return "?"
    shares = f"--taken:{row.taken / most:.1%};--usual:{row.usually_taken / most:.1%}"
    usual = tag("span", f" ({damage(row.usually_taken)})", class_="muted")
    bar = tag("span", class_="bar", style=shares, title="The tick marks the number in brackets")
    return tag("span", bar, tag("span", damage(row.taken), usual), class_="taken")


def armors_view(scenario: Scenario, armors: Sequence[ArmorPreview]) -> Html:
    columns, texts, notes = armor_grid(scenario, armors)
    rows: list[list[Content]] = [[*cells] for cells in texts]
    if scenario.attacker.attacks:
        most = max(mean or 0 for row in armors for mean in (row.taken, row.usually_taken)) or 1
        columns.append("Damage taken")
        for cells, row in zip(rows, armors, strict=True):
            cells.append(_bar(row, most))
        attacker, baseline = name_or(scenario.attacker, "attacker"), scenario.variant_for(scenario.baseline)
        notes.append(f"Damage is from {attacker} in the first round; in brackets, under {baseline.name}.")
    grid = tag("div", table("Each armor", columns, rows), style=f"--rule:{scenario.rules.color}")
    return join(grid, hint(wearer_words(scenario.defender.level, scenario.rules), " ", " ".join(notes)))
