"""The plan of an attack is its creatures and rules, resolved to a small hashable value. Odds are remembered by it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import NamedTuple, Protocol

from armorlab.dice import Dice
from armorlab.rules.contest import Contest, Hit, SavingThrow
from armorlab.rules.damage import Part, TotalDice, Treatment
from armorlab.rules.facts import PHYSICAL
from armorlab.rules.memory import Outcome
from armorlab.rules.steps import NO_LEDGER, Ledger, Step, Steps
from armorlab.rules.swing import WeaponDice
from armorlab.support.caches import interned

_IDLE = Outcome()
Critical = Callable[[TotalDice, int], TotalDice]
"""What a critical hit does to one total's dice, given the weapon's multiplier."""


class StepsByHit(Hashable, Protocol):
    """Steps that depend on how the contest ended. Two are equal only if they give the same steps.

    A step may ask what another of these has stopped, but not what the armor has.
    """

    def steps(self, hit: Hit, total: str) -> Steps: ...


class Stun(NamedTuple):
    """A save that a heavy blow calls for."""

    threshold: int
    """The damage before any reduction must be above this."""
    follows_reduction: bool
    """Whether the save is against the damage taken, and not that before any reduction."""
    against: Callable[[int], SavingThrow]
    """Gives the save against so much damage. It is a value that holds every number that it reads."""

    def save(self, raw: int, taken: int) -> SavingThrow | None:
        return self.against(taken if self.follows_reduction else raw) if raw > self.threshold else None


class Total(NamedTuple):
    """What one of an attack's totals meets, whatever the contest."""

    type: str
    armor: tuple[Step, ...] = ()
    own: tuple[Step, ...] = ()
    by_type: tuple[tuple[str, tuple[Step, ...]], ...] = ()
    early: tuple[Step, ...] = ()
    harmless: bool = False


@interned
class Defenses(NamedTuple):
    """All that stands between a hit's dice and the defender's hit points."""

    totals: tuple[Total, ...]
    critical: Critical
    least: int = 1
    """The least that physical main damage does."""
    bodiless: tuple[Step, ...] = ()
    """These act on the sum of all but force."""
    last: tuple[Step, ...] = ()
    """These act on the whole sum."""
    before_armor: StepsByHit | None = None
    after_armor: StepsByHit | None = None
    """These are a house rule's."""
    casts: int = 1
    """How many times one contest deals the damage."""
    blocked_blows_land: bool = True

    def treatment(self, hit: Hit, precise: bool, name: str, least: int, subdues: bool, multiplier: int) -> Treatment:
        """Give all that happens to one total of a hit. `precise` says whether the hit carries precision damage."""
        for total in self.totals:
            if total.type == name:
                break
        steps: Steps = total.armor
        if self.before_armor:
            steps = self.before_armor.steps(hit, name) + steps
        if self.after_armor:
            steps += self.after_armor.steps(hit._replace(precise=precise), name)
        steps += total.own
        return Treatment(least, subdues, hit.halved, total.early, multiplier, steps, total.by_type, total.harmless)


@lru_cache(maxsize=4096)
def _sorted_dice(
    weapon: WeaponDice, least: int, critical: Critical | None, precise: bool, once_spent: bool
) -> tuple[tuple[TotalDice, ...], bool]:
    """Sort a hit's dice into totals, the main one first, and say whether any of it is precision damage."""
    has_main = precise or not weapon.is_precision
    extras: dict[str, tuple[tuple[str, Dice], ...]] = {weapon.total: ()} if has_main else {}
    has_precision = precise and weapon.is_precision
    for rider in weapon.riders:
        is_lost = (rider.is_precision and not precise) or (rider.once and once_spent)
        if not is_lost and rider.when != ("plain" if critical else "critical"):
            extras[rider.total] = (*extras.get(rider.total, ()), (rider.name, rider.dice))
            has_precision |= rider.is_precision
    totals = [
        TotalDice(total, weapon.main, dice, least if total == PHYSICAL else 0, weapon.nonlethal)
        if has_main and total == weapon.total
        else TotalDice(total, None, dice)
        for total, dice in extras.items()
    ]
    return tuple([critical(dice, weapon.multiplier) for dice in totals] if critical else totals), has_precision


class DamagePlan(NamedTuple):
    """What an attack does once its contest has ended, against one memory."""

    weapon: WeaponDice
    defenses: Defenses
    once_spent: bool
    counts_hits: bool
    stun: Stun | None = None
    ledger: Ledger = NO_LEDGER

    def totals(self, hit: Hit) -> tuple[tuple[TotalDice, ...], bool]:
        """Give the dice of each of the hit's totals, and whether it carries precision damage."""
        defenses, kind = self.defenses, hit.kind
        if not (kind == "hit" or kind == "critical" or (kind == "blocked" and defenses.blocked_blows_land)):
            return (), False
        critical = defenses.critical if kind == "critical" else None
        return _sorted_dice(self.weapon, defenses.least, critical, hit.precise, self.once_spent)

    def parts(self, hit: Hit) -> tuple[Part, ...]:
        """Give each of the hit's totals with its steps, in the order in which they are worked out."""
        defenses, (totals, precise) = self.defenses, self.totals(hit)
        parts = [Part(dice, defenses.treatment(hit, precise, dice.total, *dice[3:])) for dice in totals]
        if defenses.bodiless and (bodily := [part for part in parts if part.rolled.total != "force"]):
            # Force is added to the sum afterwards, so that all of it counts.
            forces = [part for part in parts if part.rolled.total == "force"]
            parts = [*bodily[:-1], bodily[-1]._replace(closing=defenses.bodiless), *forces]
        if defenses.last and parts:
            parts[-1] = parts[-1]._replace(closing=parts[-1].closing + defenses.last)
        return tuple(parts)

    def outcome(self, hit: Hit, ledger: Ledger | None = None, stuns: bool = False) -> Outcome:
        """Give what the hit does to the defender besides damage. `ledger` has the counters after it, if it used any."""
        spends_once = self.weapon.deals_once and (hit.counts or hit.kind in ("hit", "critical"))
        if ledger is None:
            is_idle = not (hit.spends_block or self.counts_hits or stuns or spends_once)
            return (
                _IDLE
                if is_idle
                else Outcome(None, hit.spends_block, hit.counts and self.counts_hits, False, stuns, spends_once)
            )
        counts = hit.counts and self.counts_hits
        return Outcome(ledger.counters, hit.spends_block, counts, ledger.seared, stuns, spends_once, ledger.stopped)


class Plan(NamedTuple):
    contest: Contest
    damage: DamagePlan
