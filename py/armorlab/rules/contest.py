"""The rolls that settle whether an attack lands, before any damage is rolled. Each is a value that can be played."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from armorlab.dice import Dice, Group
from armorlab.models.house import Criticals
from armorlab.rules.rolls import D20, D100, Ask, Noted, Roller, check, natural_roll
from armorlab.rules.terms import Derived, Term, derive, raised

ZERO = Derived("", 0)
EDGES = {1: "advantage", -1: "disadvantage"}


class Hit(NamedTuple):
    """How a contest ended, which is all that the damage may know of it."""

    kind: Literal["miss", "saved", "blocked", "hit", "critical"]
    precise: bool = True
    """Whether precision damage counts."""
    halved: bool = False
    spends_block: bool = False
    detail: Hashable = None
    """Whatever else the rule's reduction needs."""
    margin: int = 0
    """By how much the attack roll beat the defense, if the aim asks for that or it was parried."""
    counts: bool = False
    """Whether it counts among the attack rolls that have hit the defender."""
    parried: bool = False
    """Whether the defender's reaction turned it into a miss."""


MISS = Hit("miss")


@lru_cache(maxsize=2048)
def landed(critical: bool, margin: int = 0, spends_block: bool = False, detail: Hashable = None) -> Hit:
    """Give the hit of an attack roll. Equal ones are one object, which tables find sooner."""
    return Hit("critical" if critical else "hit", True, False, spends_block, detail, margin, True)


class Aim(NamedTuple):
    """What an attack roll is up against. It is the part of a contest that a house rule can change."""

    target: Derived | None
    """None where the defender rolls instead."""
    criticals: Criticals = "base"
    margins: bool = False
    """Whether the damage depends on the margin. If not, all hits are alike, and there are fewer to count."""
    parry: int = 0
    """What a reaction would add to the target, where that turns a hit into a miss."""

    def margin(self, total: int) -> int:
        return max(0, total - self.target.value) if self.margins and self.target else 0


class HitRoll(Hashable, Protocol):
    """A rule's way to settle an attack. It holds every number that it reads."""

    def play(self, roller: Roller) -> Hit: ...

    def simplest(self) -> "HitRoll":
        """Give a roll with the same odds and no labels, which more attacks have in common."""


class Confirmation(Hashable, Protocol):
    """A rule's way to make a threat critical. Its simplest form is a constant, or a frozen dataclass."""

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool: ...

    def simplest(self) -> "Confirmation": ...


@dataclass(frozen=True, eq=False)
class SecondRoll:
    naturals_count: bool = True

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        ask = attack_roll._replace(purpose="confirmation")
        return check(roller, ask, ask.succeeds if self.naturals_count else ask.reaches, "confirmed", "not confirmed")

    def simplest(self) -> "SecondRoll":
        return self


@dataclass(frozen=True, eq=False)
class Decided:
    """The kind of confirmation that needs no roll, as the rule has decided whether a threat is critical."""

    critical: bool
    remark: str = ""

    def confirms(self, roller: Roller, attack_roll: Ask, natural: int) -> bool:
        if self.remark:
            roller.tell(Noted(self.remark))
        return self.critical

    def simplest(self) -> "Decided":
        return self


def with_edge(sides: int, edge: int) -> Dice:
    """Give one die, or the higher of two for advantage (1), or the lower for disadvantage (-1)."""
    return Dice((Group(2, sides, keep=edge) if edge else Group(1, sides),))


class AttackDie(NamedTuple):
    """What the attacker brings to its first roll, by the rules of its game."""

    bonus: Derived
    edge: int = 0
    """1 for advantage, and -1 for disadvantage."""
    bonus_dice: Dice | None = None
    why: str = ""
    """The causes of advantage and of disadvantage, in a sentence."""

    def ask(self, roller: Roller, against: Derived | None) -> Ask:
        """Roll any dice to hit, and give the attack roll that is then due."""
        bonus = self.bonus
        if self.why:
            roller.tell(Noted(self.why))
        if self.bonus_dice:
            more = natural_roll(roller, Ask("attacker", "dice to hit", self.bonus_dice))
            bonus = raised(bonus, Term("dice to hit", more))
        return Ask("attacker", "attack", with_edge(20, self.edge) if self.edge else D20, bonus, against)

    def plain_ask(self, against: Derived | None) -> Ask:
        """Give the roll that confirms a threat, which has no advantage and no dice to hit."""
        return Ask("attacker", "attack", D20, self.bonus, against)


class AttackRoll(NamedTuple):
    """A d20 against a number. A natural 1 misses."""

    die: AttackDie
    aim: Aim
    threat: int
    confirmation: Confirmation
    sure_hit: int = 20
    """The least natural roll that hits whatever the defense."""
    words: tuple[str, str] = ("miss", "a threat")

    def play(self, roller: Roller) -> Hit:
        die, aim, threat, confirmation, sure_hit, (miss_word, threat_word) = self
        ask = die.ask(roller, aim.target)
        bonus = ask.total(0)
        needed = (aim.target.value if aim.target else 0) - bonus

        def judge(natural: int) -> tuple[int, int, bool] | None:
            if natural == 1 or (natural < needed and natural < sure_hit):
                return None
            can_parry = natural < needed + aim.parry and natural < sure_hit
            margin = natural - needed if can_parry else aim.margin(natural + bonus)
            return natural if natural >= threat else 0, margin, can_parry

        verdict = roller.roll(ask, judge, lambda hit: miss_word if not hit else threat_word if hit[0] else "hit")
        if verdict is None:
            return MISS
        natural, margin, can_parry = verdict
        if can_parry and roller.choose("defender", "Use its reaction to turn the hit aside?"):
            return Hit("miss", margin=margin, parried=True)
        critical = bool(natural) and confirmation.confirms(roller, die.plain_ask(aim.target), natural)
        return landed(critical, margin if aim.margins else 0)

    def simplest(self) -> "AttackRoll":
        """Keep only the number that the die must show, limited to 1 to 21, as the odds depend on nothing else."""
        die, (target, _, margins, parry), threat, confirmation, sure_hit, _ = self
        needed = (target.value if target else 0) - die.bonus.value
        if not (margins or parry or die.bonus_dice):
            needed = 1 if needed < 1 else 21 if needed > 21 else needed
        return _unlabelled(needed, threat, sure_hit, confirmation.simplest(), margins, parry, die.edge, die.bonus_dice)


@lru_cache(maxsize=4096)
def _unlabelled(
    needed: int, threat: int, sure_hit: int, test: Confirmation, margins: bool, parry: int, edge: int, dice: Dice | None
) -> AttackRoll:
    return AttackRoll(
        AttackDie(ZERO, edge, dice), Aim(Derived("", needed), "base", margins, parry), threat, test, sure_hit
    )


class NoRoll(NamedTuple):
    hit: Hit = Hit("hit")

    def play(self, roller: Roller) -> Hit:
        return self.hit

    def simplest(self) -> "NoRoll":
        return self


class SavingThrow(NamedTuple):
    """The defender's roll against a DC."""

    ask: Ask
    naturals_count: bool = True
    made: str = ""
    failed: str = "failed"

    def is_made(self, roller: Roller) -> bool:
        ask = self.ask
        return check(roller, ask, ask.succeeds if self.naturals_count else ask.reaches, self.made, self.failed)


def save_against(dc: Derived, name: str, *terms: Term, dice: Dice = D20) -> Ask:
    return Ask("defender", f"{name} save", dice, derive(name, *terms), dc)


class Obstacles(NamedTuple):
    """Everything that can stop an attack besides the attack roll, such as cover, concealment or a save."""

    total_cover: bool = False
    miss_chance: int = 0
    has_precision: bool = False
    precision_lost: str = ""
    """Why the defender takes no precision damage, if it does not."""
    has_vitals: bool = True
    fortification: int = 0
    save: SavingThrow | None = None
    save_negates: bool = False
    no_save: str = ""
    """Why a save that the attack allows is not rolled."""
    halves_anyway: bool = False
    """Whether even a failed save takes half."""


NO_OBSTACLES = Obstacles()


class Contest(NamedTuple):
    roll: HitRoll
    obstacles: Obstacles

    def play(self, roller: Roller) -> Hit:
        obstacles = self.obstacles
        if obstacles.total_cover:
            roller.tell(Noted("Nothing reaches a defender in total cover."))
            return MISS
        if obstacles.miss_chance and _percentile(
            roller, "concealment", obstacles.miss_chance, "the attack finds nothing", "the attack goes on"
        ):
            return MISS
        hit = roller.settle(self.roll.play)
        if hit.kind == "miss":
            return hit
        if obstacles.precision_lost:
            roller.tell(Noted(obstacles.precision_lost))
            hit = hit._replace(precise=False)
        if hit.kind == "critical" or (hit.precise and obstacles.has_precision):
            hit = self._fortified(roller, hit)
        if obstacles.no_save:
            roller.tell(Noted(obstacles.no_save))
        saved = obstacles.save and obstacles.save.is_made(roller)
        if saved and obstacles.save_negates:
            return Hit("saved", spends_block=hit.spends_block, counts=hit.counts)
        return hit._replace(halved=True) if saved or obstacles.halves_anyway else hit

    def _fortified(self, roller: Roller, hit: Hit) -> Hit:
        """One roll may cancel both the critical hit and the precision damage."""
        chance = self.obstacles.fortification
        if not self.obstacles.has_vitals:
            roller.tell(Noted("It takes no critical hits or precision damage."))
        elif not (chance and _percentile(roller, "fortification", chance, "it is a plain hit", "no effect")):
            return hit
        return hit._replace(kind="hit" if hit.kind == "critical" else hit.kind, precise=False)


def _percentile(roller: Roller, purpose: str, chance: int, yes: str, no: str) -> bool:
    return check(roller, Ask("defender", f"{purpose} ({chance}%)", D100), lambda natural: natural <= chance, yes, no)
