"""How far a house rule's count of hits matters. The odds stop counting there, and have fewer memories to follow."""

from collections.abc import Mapping
from itertools import product
from math import inf

from armorlab.dice import chances
from armorlab.formulas import Exact, Formula, Number, Roll, names_in, nodes, parse_cell, parse_formula, partly_evaluated
from armorlab.models.house import BaseHouseRule
from armorlab.models.house_names import MOST_HITS

MOST_ROLLS_TRIED = 400


def telling_hits(rule: BaseHouseRule, knobs: Mapping[str, Formula]) -> int:
    """Give the count from which more hits surely change nothing, such as 6 for `max(0, 1d6 - hits)`."""
    cells = (parse_cell(cell) for table in rule.tables.values() for cell in table.rows.values())
    if any("hits" in names_in(cell) for cell in cells):
        return MOST_HITS
    # Each formula has the least that it counts as.
    texts = [(rule.defense, -inf), *((step.when, -inf) for step in rule.steps)]
    texts += [(step.amount, -inf if step.do == "change" else 0) for step in rule.steps if step.do != "pool"]

    def after(hits: int) -> list[object]:
        values = {**knobs, "hits": Number(hits)}.get
        return [_settled(partly_evaluated(parse_formula(text), values), least) for text, least in texts]

    last = after(MOST_HITS)
    return next((hits for hits in range(MOST_HITS, 0, -1) if after(hits - 1) != last), 0)


def _settled(formula: Formula, least: float) -> object:
    """Give the formula's value if that is the same whatever its dice show, and else the formula."""
    rolls = [node.dice for node in nodes(formula) if isinstance(node, Roll)]
    widest = max((dice.totals for dice in rolls), default=1)
    if names_in(formula) or widest ** len(rolls) > MOST_ROLLS_TRIED:
        return formula
    values = {max(least, _value(formula, list(places))) for places in product(range(widest), repeat=len(rolls))}
    return values.pop() if len(values) == 1 else formula


def _value(formula: Formula, places: list[int]) -> Exact:
    """Work it out with each roll at the total of the next place. A die with fewer totals starts again."""
    number = partly_evaluated(formula, lambda _: None, lambda dice: [*chances(dice)][places.pop() % len(chances(dice))])
    assert isinstance(number, Number)
    return number.value
