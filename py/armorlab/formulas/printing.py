"""Writing a formula out, with or without the values of its names."""

from armorlab.dice import spoken
from armorlab.formulas.evaluation import Values
from armorlab.formulas.tree import Exact, Formula, Name, Number, Roll

_LEVELS = (("or",), ("and",), ("not",), ("<", "<=", ">", ">=", "=", "!="), ("+", "-"), ("*", "/"), ("negative",))
_BINDING = {symbol: strength for strength, symbols in enumerate(_LEVELS) for symbol in symbols}
_IN_PRINT = {"-": "−", "*": "×", "<=": "≤", ">=": "≥", "!=": "≠"}


def number_text(value: Exact) -> str:
    text = str(value) if value.denominator == 1 else f"{float(value):.6f}".rstrip("0").rstrip(".")
    return text.replace("-", "−")


def printed(formula: Formula, values: Values | None = None, around: int = 0, in_words: bool = False) -> str:
    """Text that reads back as the same formula, unless its dice are `in_words`.

    With `values`, each name is followed by its own: `armor [9]`.
    """
    if isinstance(formula, Number):
        return number_text(formula.value)
    if isinstance(formula, Roll):
        return str(spoken(formula.dice) if in_words else formula.dice)
    if isinstance(formula, Name):
        value = values(formula.name) if values else None
        return formula.name if value is None else f"{formula.name} [{printed(value, None, 0, in_words)}]"
    symbol, operands = formula
    if symbol not in _BINDING:
        return f"{symbol}({', '.join(printed(operand, values, 0, in_words) for operand in operands)})"
    strength = _BINDING[symbol]
    if len(operands) == 1:
        text = ("not " if symbol == "not" else "−") + printed(operands[0], values, strength, in_words)
    else:
        left = printed(operands[0], values, strength + 1 if strength == _BINDING["<"] else strength, in_words)
        text = f"{left} {_IN_PRINT.get(symbol, symbol)} {printed(operands[1], values, strength + 1, in_words)}"
    return f"({text})" if strength < around else text
