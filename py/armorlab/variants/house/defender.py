"""A creature under a house rule. It wraps that creature under the rule's base, and changes the aim and the steps."""

from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from armorlab.formulas import Formula, Number, Values, partly_evaluated, value_of
from armorlab.models.creature import MAX_HP
from armorlab.models.damage_types import Reduction
from armorlab.rules.contest import Aim, HitRoll
from armorlab.rules.defender import Defender, Opposition
from armorlab.rules.facts import Approach, AttackKind
from armorlab.rules.memory import Counter, Counters, Memory
from armorlab.rules.plan import Defenses, Stun
from armorlab.rules.steps import Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure
from armorlab.variants.house import display
from armorlab.variants.house.names import OF_THE_KIND, OF_THE_SWING, attackers_row, defenders_row

if TYPE_CHECKING:
    from armorlab.variants.house.variant import HouseVariant


_number = lru_cache(maxsize=256)(Number)


class HouseDefender(Defender):
    rule: "HouseVariant"

    def __init__(self, rule: "HouseVariant", base: Defender) -> None:
        super().__init__(rule, base.nature, base.fight_facts)
        self.base = base
        self._named: dict[tuple[AttackKind, tuple[Formula, ...]], Values] = {}
        self._found: dict[tuple[AttackKind, tuple[Formula, ...], int, tuple[int, ...]], Opposition] = {}

    def _of_swing(self, swing: Swing) -> tuple[Formula, ...]:
        tables = self.rule.rule.tables
        return tuple(
            [
                attackers_row(name, tables[name], swing) if name in tables else Number(int(OF_THE_SWING[name](swing)))
                for name in self.rule.swing_names
            ]
        )

    def _values(self, kind: AttackKind, of_swing: tuple[Formula, ...]) -> Values:
        """Give the value of each name before the first hit. One that only a hit settles, or a counter, has None."""
        if found := self._named.get((kind, of_swing)):
            return found
        rule, written, base = self.rule, self.rule.rule, self.base
        known: dict[str, Formula] = {
            "hits": _number(0),
            **dict(zip(rule.swing_names, of_swing, strict=True)),
            **rule.knobs,
        }

        def value(name: str) -> Formula | None:
            if name not in known and name not in written.counters:
                if name in written.tables:
                    known[name] = defenders_row(name, written.tables[name], base, kind.approach)
                elif name in OF_THE_KIND:
                    known[name] = _number(int(OF_THE_KIND[name](base, kind)))
            return known.get(name)

        self._named[kind, of_swing] = value
        return value

    def values(self, swing: Swing | None = None) -> Values:
        """Give the value of each name before any hit. With no swing, take an ordinary creature's plain melee attack."""
        swing = swing or self.rule.plain_swing
        known, tables = self._values(swing.kind, self._of_swing(swing)), self.rule.rule

        def value(name: str) -> Formula | None:
            # Warnings may ask for a name that the rule does not use.
            is_unused = name in OF_THE_SWING and not tables.has_own(name)
            return Number(int(OF_THE_SWING[name](swing))) if is_unused else known(name)

        return value

    def opposition(self, swing: Swing, memory: Memory) -> Opposition:
        rule = self.rule
        counters = memory.counters[self._first : self._first + len(self._starts)] if rule.defense_reads_counters else ()
        key = (swing.kind, self._of_swing(swing) if rule.swing_names else (), memory.hits, counters)
        found = self._found.get(key)
        if found is None:
            found = self._found[key] = self._opposition(*key)
        return found

    def _opposition(
        self, kind: AttackKind, of_swing: tuple[Formula, ...], hits: int, counters: tuple[int, ...]
    ) -> Opposition:
        rule, values = self.rule, self._values(kind, of_swing)
        (target, *_), obstacles, defenses = self.base.against(kind)
        changing = {"hits": _number(hits)} if rule.most_hits else {}
        if rule.rule.steps:
            known = tuple([changing.get(name) or values(name) for name in rule.step_names])
            steps = rule.steps(known, self._first, self._starts, self._vulnerable(kind), len(kind.totals) == 1)
            defenses = Defenses(*defenses[:6], steps, *defenses[7:])
        if target and rule.defense_names is not None:
            if counters:
                changing = dict(zip(rule.rule.counters, map(_number, counters), strict=True)) | changing
            target = rule.defense(tuple([changing.get(name) or values(name) for name in rule.defense_names]))
        return Aim(target, rule.rule.critical, rule.reads_margin), obstacles, defenses

    def _vulnerable(self, kind: AttackKind) -> frozenset[str]:
        if not self.creature.vulnerable:
            return frozenset()
        each = ((total, self.game.type_steps(self.creature, kind, total)) for total in kind.totals)
        raising = (total for total, found in each for _, steps in found[:1] for step in steps if _raises(step))
        return frozenset(raising)

    @cached_property
    def _first(self) -> int:
        """Give the place of the rule's first counter. Its pools follow its counters, and the base's come before."""
        return len(self.base.counters.each)

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        own = self.counters.each[self._first :][: len(self.rule.rule.counters)]
        return tuple([counter.start for counter in own])

    @cached_property
    def counters(self) -> Counters:
        rule, base, found = self.rule, self.base.counters, []
        values = self.values() if rule.starts else None
        for place, label, formula, resets in rule.starts:
            assert values
            size = max(0, _whole(formula, values, place))
            if size > MAX_HP:
                raise ValueError(f"{place}: a pool or a counter can hold at most {MAX_HP:,} points")
            found.append(Counter(label, size, resets))
        if not (found or rule.most_hits or base.each):
            return base
        return replace(
            base,
            each=(*base.each, *found),
            most_hits=rule.most_hits,
            telling_hits=rule.telling_hits,
            of_the_base=len(base.each),
        )

    # All else is as under the base.

    def roll(self, swing: Swing, aim: Aim, memory: Memory) -> HitRoll:
        return self.base.roll(swing, aim, memory)

    def rolls_to_hit(self, kind: AttackKind) -> bool:
        return self.base.rolls_to_hit(kind)

    @cached_property
    def miss_word(self) -> str:
        return self.base.miss_word

    @cached_property
    def stun(self) -> Stun | None:
        return self.base.stun

    def own_dr_against(self, kind: AttackKind) -> tuple[Reduction, ...]:
        return self.base.own_dr_against(kind)

    def own_dr_steps(self, kind: AttackKind) -> tuple[Step, ...]:
        return self.base.own_dr_steps(kind)

    def describe_roll(self, swing: Swing, aim: Aim) -> str:
        return self.base.describe_roll(swing, aim)

    def notes(self, swing: Swing) -> list[str]:
        from armorlab.variants.house.misfits import misfits  # Only a result that is shown needs it.

        written = self.rule.rule
        own = misfits(written, (self.creature, ()), roles=["class", "type"])
        return [
            *self.base.notes(swing),
            *own,
            *misfits(written, (swing.attacker, [swing.attack]), roles=["attacker_class"]),
        ]

    # What is shown

    def _counter_figures(self) -> list[Figure]:
        own = self.counters.each[self._first :][: len(self.rule.rule.counters)]
        return [display.counter_figure(counter) for counter in own if counter.start]

    def figures(self, swing: Swing, aim: Aim) -> list[Figure]:
        steps = display.step_figures(self.rule.rule, self.values(swing), self.values(), self._empty, swing.kind.totals)
        return self.base.figures(swing, aim) + steps + self._counter_figures()

    @property
    def _empty(self) -> set[str]:
        return {name for name, start in zip(self.rule.rule.counters, self._starts, strict=True) if not start}

    def plain_target(self, approach: Approach) -> Derived | None:
        swing = self.rule.plain_swing
        approaching = swing._replace(kind=swing.kind._replace(approach=approach))
        aim, _, _ = self.opposition(approaching, self.counters.fresh)
        return aim.target

    def lines(self) -> list[Figure]:
        written, lines, plain = self.rule.rule, self.base.lines(), self.values()
        if self.rule.defense_names is not None:
            defenses = self.defense_lines()
            lines = defenses + lines[len(defenses) :]
        if written.critical != "base":
            lines = [line for line in lines if line.label != "Critical defense"]

        known = display.of_the_defender(written, plain)
        steps = [one._replace(standing="") for one in display.step_figures(written, known, plain, self._empty)]
        own = next((place for place, line in enumerate(lines) if line.label == "Own DR"), len(lines))
        return [*lines[:own], *steps, *self._counter_figures(), *lines[own:]]


def _raises(step: Step) -> bool:
    return step.do == "keep" and step.amount > 100


def _whole(formula: Formula, values: Values, place: str) -> int:
    if not isinstance(partly_evaluated(formula, values), Number):
        raise ValueError(f"{place}: this cannot roll dice, but a creature's tag for one of its tables does")
    return value_of(formula, values)
