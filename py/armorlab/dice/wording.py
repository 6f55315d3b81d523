"""Dice as a game master says them: `2d6ro<3+4` is 2d6+4, rerolling 1s and 2s."""

import re
from typing import NamedTuple

from armorlab.dice.expression import Compound, Dice, Group
from armorlab.dice.notation import labelled_parts, parse_dice
from armorlab.support.text import listed

_PLAIN = re.compile(r"(?:[-+0-9d]|\[[^\[\]]*\])*")
_ROUNDING = {"floor": "rounding down", "ceil": "rounding up", "round": "rounding to the nearest"}


class Spoken(NamedTuple):
    dice: str
    how: str = ""
    """What is done with the dice besides adding them up."""

    def __str__(self) -> str:
        return f"{self.dice} ({self.how})" if self.how else self.dice

    def with_comma(self, kind: str = "") -> str:
        """Give it for a place that has parentheses of its own. `kind` is what follows the dice, such as their type."""
        return f"{self.dice}{kind}, {self.how}" if self.how else f"{self.dice}{kind}"


def spoken(dice: Dice | str) -> Spoken:
    """Word dice, or their plain form with any labels that it has kept."""
    if isinstance(dice, Dice):
        return Spoken(_sum(dice), _how(dice))
    if _PLAIN.fullmatch(dice):
        return Spoken(dice)
    parts = (_sum(parse_dice(part)) + (f"[{label}]" if label else "") for part, label in labelled_parts(dice))
    return Spoken("+".join(parts).replace("+-", "-"), _how(parse_dice(dice)))


def _sum(dice: Dice) -> str:
    text = "".join(f"{'+' if group.sign > 0 else '-'}{term}" for group in dice.groups for term in _terms(group))
    return (text + f"{dice.constant:+}" if dice.constant or not text else text).removeprefix("+")


def _terms(group: Group) -> list[str]:
    return [_compound(group.made_of)] * group.number if group.made_of else [f"{group.number}d{group.sides}"]


def _factor(dice: Dice) -> str:
    text = _sum(dice)
    return text if re.fullmatch(r"[0-9d×]+|\([^()]*\)", text) else f"({text})"


def _compound(compound: Compound) -> str:
    operation, operands, kept = compound
    if operation in ("highest", "lowest"):
        which = operation.replace("est", "er") if len(operands) == 2 else operation
        return f"(the {which}{f' {kept}' * (kept > 1)} of {listed(map(_sum, operands))})"
    if operation == "abs":
        return f"({_sum(operands[0])}, ignoring a minus)"
    return ("×" if operation == "times" else "÷").join(map(_factor, operands))


def _how(dice: Dice) -> str:
    """Name the dice that a remark is for, unless it is for all of them."""
    remarks = {(_terms(group)[0], _treatment(group)): None for group in dice.plain_groups}
    is_for_all = len({how for _, how in remarks}) == 1
    said = [how if is_for_all else f"{how} on the {name}" for name, how in remarks if how]
    return ", ".join(dict.fromkeys([*said, *_roundings(dice)]))


def _roundings(dice: Dice) -> list[str]:
    found = []
    for compound in (group.made_of for group in dice.groups if group.made_of):
        found += [rounding for operand in compound.operands for rounding in _roundings(operand)]
        found += [_ROUNDING[compound.operation]] if compound.operation in _ROUNDING else []
    return found


def _treatment(group: Group) -> str:
    said = []
    if faces := group.reroll:
        which = listed(f"{face}s" for face in faces) if len(faces) < 3 else f"{faces[0]}s to {faces[-1]}s"
        said.append(f"rerolling {which}{' as often as needed' * group.persists}")
    if group.explodes:
        said.append(f"exploding on {group.sides}s")
    if group.lowest:
        said.append(f"counting each die as at least {group.lowest}")
    if group.keep:
        said.append(f"keeping the {'highest' if group.keep > 0 else 'lowest'}{f' {group.kept}' * (group.kept > 1)}")
    return ", ".join(said)
