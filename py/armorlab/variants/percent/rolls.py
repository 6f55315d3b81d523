"""An attack against an active shield, and the column of the table that it ends on."""

from functools import lru_cache
from typing import Any, NamedTuple

from armorlab.dice import Dice
from armorlab.rules.contest import Aim, AttackDie, Confirmation, Hit, landed
from armorlab.rules.rolls import D20, Ask, Either, Noted, Roller, Versus, check
from armorlab.rules.terms import Derived, Term
from armorlab.variants.percent.reduction import armor_column

BLOCKED = Hit("blocked", precise=False, spends_block=True)


class Columns(NamedTuple):
    """The columns of the two tables that a contest ended on. One is None where that item does nothing."""

    armor: int | None = None
    shield: int | None = None
    grazed_shield: bool = False
    by_protector: bool = False
    """Whether the shield is an ally's."""


class Raising(NamedTuple):
    """Settles whether a shield comes up in time."""

    race: Versus | None
    """None if it always does."""
    shield: str = "The shield"

    def play(self, roller: Roller) -> bool:
        in_time = self.race is None or roller.settle(self.race.play)
        roller.tell(Noted(f"{self.shield} is raised in time." if in_time else f"{self.shield} is too slow."))
        return in_time


class Meeting(NamedTuple):
    """The attack roll meets any raised shield, and then the armor."""

    die: AttackDie
    aim: Aim
    threat: int
    confirmation: Confirmation
    gap: str
    shield_bonus: Derived | None = None
    grazes: bool = False
    remark: str = ""

    def simplest(self) -> "Meeting":
        (bonus, edge, dice, _), (target, _, margins, _), threat, confirmation, gap, shield, grazes, _ = self
        armor, blocking = target.value if target else 0, shield and shield.value
        return _unlabelled(bonus.value, edge, dice, armor, margins, blocking, threat, confirmation, gap, grazes)

    def play(self, roller: Roller) -> Hit:
        die, aim, threat_from, confirmation, gap, shield_bonus, grazes, remark = self
        if remark:
            roller.tell(Noted(remark))
        ask, raised = die.ask(roller, aim.target), shield_bonus is not None
        armor, bonus = aim.target.value if aim.target else 0, ask.total(0)

        def judge(natural: int) -> tuple[int, int, int, int]:
            total = natural + bonus
            margin = aim.margin(total) if aim.margins else 0
            return natural if natural >= threat_from else 0, armor_column(armor, total, gap), margin, raised and total

        threat, column, margin, total = roller.roll(ask, judge, lambda verdict: "a threat" if verdict[0] else "")
        if raised:
            against = Derived("the attack's", total, (Term("attack roll", total),))
            block = Ask("defender", "shield roll", D20, shield_bonus, against, once_a_tick=True)
            if check(roller, block, block.reaches, "blocked", "it gets past the shield"):
                return BLOCKED
        critical = bool(threat) and confirmation.confirms(roller, die.plain_ask(aim.target), threat)
        return landed(critical, margin, raised, Columns(column, None, grazes))


@lru_cache(maxsize=4096)
def _unlabelled(
    bonus: int, edge: int, dice: Dice | None, armor: int, margins: bool, blocking: int | None, *rest: Any
) -> Meeting:
    threat, confirmation, gap, grazes = rest
    die, aim = AttackDie(Derived("", bonus), edge, dice), Aim(Derived("", armor), "base", margins)
    return Meeting(die, aim, threat, confirmation, gap, None if blocking is None else Derived("", blocking), grazes)


class ShieldedRoll(NamedTuple):
    raising: Raising
    shielded: Meeting
    unshielded: Meeting

    def simplest(self) -> "ShieldedRoll":
        return ShieldedRoll(self.raising, self.shielded.simplest(), self.unshielded.simplest())

    def play(self, roller: Roller) -> Hit:
        hit: Hit = roller.settle(Either(*self).play)
        return hit


class SpellRoll(NamedTuple):
    shields: tuple[tuple[Raising, Columns], ...]
    """Each shield that may meet the spell, the best first. Only one counts."""
    unshielded: Columns

    def simplest(self) -> "SpellRoll":
        return self

    def play(self, roller: Roller) -> Hit:
        raised = (columns for raising, columns in self.shields if raising.play(roller))
        return Hit("hit", detail=next(raised, self.unshielded))
