"""Numbers that explain themselves."""

from typing import NamedTuple


class Term(NamedTuple):
    label: str
    value: int
    assumed: bool = False


class Derived(NamedTuple):
    """A number and the terms that made it. Make one with `derive`, so that the two cannot differ."""

    label: str
    value: int
    terms: tuple[Term, ...]


def derive(label: str, *terms: Term) -> Derived:
    """Add up the terms. One that is 0 is left out, unless the user should know that it was assumed."""
    return Derived(label, sum(term.value for term in terms), tuple(t for t in terms if t.value or t.assumed))


def given_or_assumed(label: str, given: int | None, assumed: int) -> Term:
    return Term(label, assumed, assumed=True) if given is None else Term(label, given)


class Figure(NamedTuple):
    """A number as the page shows it: `Defense 11`, `DR 9/armor`, `Critical defense +10`."""

    label: str
    text: str
    terms: tuple[Term, ...] = ()
    remark: str = ""
    assumed: tuple[str, ...] = ()
    """What it rests on that the user has not given."""


def figure(derived: Derived, text: str = "{}", remark: str = "", assumed: tuple[str, ...] = ()) -> Figure:
    assumed += tuple(term.label for term in derived.terms if term.assumed)
    return Figure(derived.label, text.format(derived.value), derived.terms, remark, assumed)
