"""A house rule as a variant, with its formulas read once."""

from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from math import floor
from typing import cast

from armorlab.formulas import Formula, Name, Number, exact, names_in, parse_cell, parse_formula, partly_evaluated
from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.models.house import BaseHouseRule
from armorlab.models.house_names import MOST_HITS
from armorlab.models.uses import Resets
from armorlab.rules.defender import NO_FIGHT_FACTS, FightFacts
from armorlab.rules.nature import Nature
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived
from armorlab.rules.turn_order import Wounds
from armorlab.rules.variant import RuleTable, Variant
from armorlab.support.text import capitalized, one_line
from armorlab.variants.house.defender import HouseDefender
from armorlab.variants.house.display import explained, of_the_defender, step_name
from armorlab.variants.house.hits import telling_hits
from armorlab.variants.house.names import BY_THE_ATTACKER, OF_THE_SWING, plain_swing
from armorlab.variants.house.steps import NEVER, CounterPlace, FormulaStep, HouseSteps, counter_label, house_steps

COLORS = (
    *("#1f8fa8", "#b59a00", "#d6335c", "#6a9a1f", "#9c6b4e", "#5566e0"),
    *("#c03fc9", "#3f8f8a", "#a3476b", "#7f8a3c", "#5f9bd9", "#e0788c"),
)
"""By a rule's place in its document. They show on light and on dark, and differ from the published variants'."""

MAX_DEFENSE = 10**6
_FIELDS_READ = {
    **{"level": "level", "proficiency": "level", "attacker_level": "level", "base_attack": "base_attack"},
    **{"int": "intelligence", "wis": "wisdom", "cha": "charisma", "penetrating": "attacks.penetrating"},
}
Known = tuple[Formula | None, ...]
"""The value of each of some names, or None where it is not known yet."""


class HouseVariant(Variant):
    def __init__(self, rule: BaseHouseRule, base: Variant, place: int = 0) -> None:
        self.rule, self._base = rule, base
        self.id, self.name, self.short_name = rule.id, rule.title, rule.title
        self.color = COLORS[place % len(COLORS)]
        self.tagline = one_line(rule.description).strip().partition(". ")[0].rstrip(".")
        self.tagline = f"{self.tagline or f'A house rule that starts from {base.short_name}'}."
        self.source = f"a house rule that starts from {base.name}"
        self.explanation, self.assumptions = (rule.description,) if rule.description else (), base.assumptions
        self.game, self.readings, self.rulings, self.turn_order = (
            base.game,
            base.readings,
            base.rulings,
            base.turn_order,
        )
        self.options, self.attack_options = base.options, base.attack_options
        self.has_fixed_defense, self.has_touch_defense = base.has_fixed_defense, base.has_touch_defense
        self.converts = any(step.do == "convert" for step in rule.steps)

        self.knobs = {name: Number(exact(knob.value)) for name, knob in rule.knobs.items()}
        self.starts: list[tuple[str, str, Formula, Resets]] = [
            (f"counters.{name}.start", counter_label(name), parse_formula(counter.start), counter.resets)
            for name, counter in rule.counters.items()
        ]
        """For each counter and then each pool: its place in the rule, its label, its size and when it resets."""
        self.starts += [
            (f"steps[{number}].amount", capitalized(step_name(step)), parse_formula(step.amount), step.pool_resets)
            for number, step in enumerate(rule.steps)
            if step.do == "pool"
        ]
        self._defense = parse_formula(rule.defense)
        self.defense_names = None if self._defense == Name("ac") else self._names_in([rule.defense])
        self.step_names = self._names_in(
            text for step in rule.steps for text in (step.when, "0" if step.do == "pool" else step.amount)
        )
        used = [*(self.defense_names or ()), *self.step_names]
        self.swing_names = [name for name in dict.fromkeys(used) if self._is_of_the_swing(name)]
        self.defense_reads_counters = not rule.counters.keys().isdisjoint(self.defense_names or ())
        self.reads_margin = "margin" in used
        self.most_hits = MOST_HITS if "hits" in used else 0
        used += self._names_in(
            [*(one.start for one in rule.counters.values()), *(one.amount for one in rule.steps if one.do == "pool")]
        )
        self.reads = base.reads | {field for name, field in _FIELDS_READ.items() if name in used}
        self.ignores = {path: note for path, note in base.ignores.items() if path.rpartition(".")[2] not in used}
        # Creatures for which a formula's names have the same values share what it comes to.
        self.defense = lru_cache(maxsize=1024)(self._defense_with)
        self.steps = lru_cache(maxsize=1024)(self._steps_with)

    def _names_in(self, texts: Iterable[str]) -> list[str]:
        """List the names that these formulas read, with those in their tables' rows."""
        tables, direct = self.rule.tables, [name for text in texts for name in names_in(parse_formula(text))]
        rows = (parse_cell(cell) for name in direct if name in tables for cell in tables[name].rows.values())
        return list(dict.fromkeys([*direct, *(name for row in rows for name in names_in(row))]))

    def _is_of_the_swing(self, name: str) -> bool:
        if name in self.rule.tables:
            return self.rule.tables[name].by in BY_THE_ATTACKER
        return name in OF_THE_SWING and not self.rule.has_own(name)

    def _defense_with(self, known: Known) -> Derived:
        values = dict(zip(self.defense_names or (), known, strict=True)).get
        number = partly_evaluated(self._defense, values)
        if not isinstance(number, Number):
            raise ValueError("defense: this cannot roll dice, but a creature's tag for one of its tables does")
        return explained("Defense", self._defense, values, max(-MAX_DEFENSE, min(MAX_DEFENSE, floor(number.value))))

    def _steps_with(
        self, known: Known, first: int, starts: tuple[int, ...], vulnerable: frozenset[str], has_one_total: bool
    ) -> HouseSteps:
        """Give the rule's steps with the known values filled in.

        `first` is the index of the rule's first counter in a memory, and `starts` has each counter's starting value.
        """
        values = dict(zip(self.step_names, known, strict=True)).get
        places = {name: CounterPlace(name, first + place) for place, name in enumerate(self.rule.counters)}
        found, pool = [], first + len(places)
        for number, step in enumerate(self.rule.steps):
            amount = Number(pool) if step.do == "pool" else partly_evaluated(parse_formula(step.amount), values)
            pool += step.do == "pool"
            if type(amount) is Number and amount.value < 0 and step.do != "change":
                amount = Number(0)  # It acts as 0, and equal steps share their odds.
            label, changes = step_name(step), places.get(step.counter or "")
            die = label if step.label.strip() else "soak die" if step.do == "subtract" else f"die for {label}"
            when = partly_evaluated(parse_formula(step.when), values)
            spends = places[step.spends].place if step.spends else None
            counting = (tuple(places.values()), spends, changes, starts[changes.place - first] if changes else 0)
            if spends is not None and not starts[spends - first]:  # The defender never has any to spend.
                when, label = NEVER, ""
            if partly_evaluated(parse_formula(step.when), of_the_defender(self.rule, values)) == NEVER:
                label = ""  # No attack would meet it, so the log has nothing to explain.
            found.append(FormulaStep(step.do, amount, when, step.against, number, label, die, *counting))
        return house_steps(tuple(found), vulnerable, has_one_total)

    @cached_property
    def telling_hits(self) -> int:
        return self.most_hits and telling_hits(self.rule, self.knobs)

    @cached_property
    def plain_swing(self) -> Swing:
        return plain_swing(self.game)

    @property
    def base(self) -> Variant:
        return self._base

    @property
    def wounds(self) -> Wounds:
        return self._base.wounds

    def defending(self, creature: Creature, fight_facts: FightFacts = NO_FIGHT_FACTS) -> HouseDefender:
        return cast(HouseDefender, super().defending(creature, fight_facts))

    def protecting(self, nature: Nature, fight_facts: FightFacts = NO_FIGHT_FACTS) -> HouseDefender:
        return HouseDefender(self, self._base.protecting(nature, fight_facts))

    def tables(self) -> list[RuleTable]:
        return [
            RuleTable(
                f"Table {name}",
                (capitalized(table.by.replace("attacker_", "attacker's ")), "Value"),
                list(table.rows.items()),
                "" if "other" in table.rows else "A missing row is 0.",
            )
            for name, table in self.rule.tables.items()
        ]

    def defense_field(self, creature: Creature) -> str:
        return self._base.defense_field(creature)

    def form_of(self, creature: Creature) -> str:
        return self._base.form_of(creature)

    def assumed(self, creature: Creature) -> Mapping[str, object]:
        return self._base.assumed(creature)

    def assumed_for_attack(self, creature: Creature, attack: BaseAttack) -> Mapping[str, object]:
        return self._base.assumed_for_attack(creature, attack)

    def aim(self, creature: Creature, attack: BaseAttack) -> str:
        return self._base.aim(creature, attack)

    def idle(self, creature: Creature) -> Mapping[str, str]:
        return self._base.idle(creature)
