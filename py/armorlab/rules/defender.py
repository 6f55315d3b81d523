"""One creature under one armor rule. This class plays the game's own AC, and a variant overrides what it changes."""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

from armorlab.models.creature import Creature
from armorlab.models.damage_types import Reduction
from armorlab.rules.contest import Aim, AttackRoll, Confirmation, Contest, Decided, HitRoll, NoRoll, Obstacles
from armorlab.rules.facts import PHYSICAL, PLAIN_APPROACH, Approach, AttackKind
from armorlab.rules.games import ArmorClass
from armorlab.rules.games.game import own_dr_steps
from armorlab.rules.memory import NO_COUNTERS, Counters, Memory
from armorlab.rules.nature import Nature
from armorlab.rules.plan import Critical, DamagePlan, Defenses, Plan, Stun, Total
from armorlab.rules.steps import NO_LEDGER, Ledger, Step
from armorlab.rules.swing import Swing
from armorlab.rules.terms import Derived, Figure, Term, figure, raised
from armorlab.rules.turn_order import with_condition

if TYPE_CHECKING:
    from armorlab.rules.variant import Variant

_RULED: dict[str, Confirmation] = {
    "automatic": Decided(True, "Under this rule a threat is critical."),
    "never": Decided(False, "This rule has no critical hits."),
}


class FightFacts(NamedTuple):
    """What a fight knows about a defender, and the odds do not."""

    shield_declared: bool = True
    """For a rule under which a shield takes an action."""
    protector: Creature | None = None
    """An ally in whose shield's zone the defender stands."""
    bonus: Term = Term("", 0)
    """What is added to the rule's own defense, as by a reaction that it has taken."""
    parry: int = 0
    """What a reaction that it has ready would add, where that turns a hit into a miss."""
    regenerates: bool = False
    """Whether its memory follows the damage that stops its regeneration."""


NO_FIGHT_FACTS = FightFacts()


Opposition = tuple[Aim, Obstacles, Defenses]
"""Everything that one kind of attack must get past: the number to hit, the obstacles and the reductions."""


@lru_cache(maxsize=8192)
def _armored(
    natural: Defenses, critical: Critical | None, own_dr: tuple[Step, ...], *armor: tuple[Step, ...]
) -> Defenses:
    """Put the creature's own DR, and the armor's steps for each total, before what it shrugs off by nature."""
    totals = [
        Total(total.type, steps, own_dr + total.own if total.type == PHYSICAL else total.own, total.by_type)
        for total, steps in zip(natural.totals, armor, strict=True)
    ]
    return Defenses(tuple(totals), critical or natural.critical, *natural[2:])


def ledger_of(swing: Swing, memory: Memory) -> Ledger:
    if swing.weapon.clustered:
        return Ledger(memory.counters, memory.cleared)
    return Ledger(memory.counters) if memory.counters else NO_LEDGER


class Defender:
    """A method that is given an `Approach` or an `AttackKind` runs once for each, and its answer is kept."""

    critical: Critical | None = None
    """What a critical hit does to the dice, where that is not the game's way."""

    def __init__(self, rule: "Variant", nature: Nature, fight_facts: FightFacts = NO_FIGHT_FACTS) -> None:
        self.rule, self.nature, self.fight_facts = rule, nature, fight_facts
        self.game, self.creature, self.own_dr = rule.game, nature.creature, nature.own_dr
        self.rulings: Any = rule.readings
        self._aims: dict[Approach, Aim] = {}
        self._oppositions: dict[AttackKind, Opposition] = {}

    def plan(self, swing: Swing, memory: Memory) -> Plan:
        if memory.stunned and "stunned" not in self.creature.conditions:
            return self.when_stunned.plan(swing, memory)
        (roll, obstacles, defenses), weapon = self.meet(swing, memory), swing.weapon
        once_spent, counts_hits = memory.once_spent and weapon.deals_once, memory.hits < self.counters.most_hits
        damage = DamagePlan(weapon, defenses, once_spent, counts_hits, self.stun, ledger_of(swing, memory))
        return Plan(Contest(roll, obstacles), damage)

    def meet(self, swing: Swing, memory: Memory) -> tuple[HitRoll, Obstacles, Defenses]:
        """Give the parts of the plan that decide what this attack does, without what it leaves for the next."""
        aim, obstacles, defenses = self.opposition(swing, memory)
        if self.fight_facts is not NO_FIGHT_FACTS:
            aim = self._with_reaction(aim)
        return self.roll(swing, aim, memory), obstacles, defenses

    def plan_key(self, swing: Swing, memory: Memory) -> Hashable:
        """Give all by which a memory changes this attack's plan, its ledger aside, so that more memories share one."""
        counters, blocks, hits, _, stunned, once_spent, _ = memory
        opposition = (self.when_stunned if stunned else self).opposition(swing, memory)
        return opposition, *map(bool, counters), blocks > 0, hits < self.counters.most_hits, stunned, once_spent

    def opposition(self, swing: Swing, memory: Memory) -> Opposition:
        return self._oppositions.get(swing.kind) or self.against(swing.kind)

    def against(self, kind: AttackKind) -> Opposition:
        if (found := self._oppositions.get(kind)) is None:
            if (aim := self._aims.get(approach := kind.approach)) is None:
                aim = self._aims[approach] = Aim(self.target(approach))
            found = self._oppositions[kind] = aim, self.obstacles(kind), self.defenses(kind)
        return found

    def _with_reaction(self, aim: Aim) -> Aim:
        _, _, bonus, parry, _ = self.fight_facts
        if aim.target and (bonus.value or parry):
            return aim._replace(target=raised(aim.target, bonus), parry=parry)
        return aim

    def armor_class(self, approach: Approach = PLAIN_APPROACH) -> ArmorClass:
        """Give the parts of the game's own AC."""
        return self.nature.armor_class[approach]

    def having(self, condition: Any) -> "Defender":
        return self.rule.defending(with_condition(self.creature, condition), self.fight_facts)

    @cached_property
    def when_stunned(self) -> "Defender":
        return self.having("stunned")

    # The contest

    def target(self, approach: Approach) -> Derived | None:
        """Give what an attack roll must reach, or None where the defender rolls instead."""
        return self.armor_class(approach).summed()

    @cached_property
    def miss_word(self) -> str:
        return "miss"

    def rolls_to_hit(self, kind: AttackKind) -> bool:
        return kind.has_bonus

    def obstacles(self, kind: AttackKind) -> Obstacles:
        return self.nature.obstacles[kind, self.rolls_to_hit(kind)]

    def threat(self, swing: Swing) -> int:
        return swing.attack.threat

    def confirmation(self, swing: Swing) -> Confirmation:
        return self.game.confirmation

    def critical_test(self, swing: Swing, aim: Aim) -> Confirmation:
        """Say what becomes of a threat, given the defender's nature and any house rule."""
        return (
            self.game.no_criticals(self.creature, swing.kind) or _RULED.get(aim.criticals) or self.confirmation(swing)
        )

    def roll(self, swing: Swing, aim: Aim, memory: Memory) -> HitRoll:
        """Give the whole roll to hit. It takes its target from the aim, so that a house rule can change that."""
        if not self.rolls_to_hit(swing.kind):
            return NoRoll()
        game, threat, test = self.game, self.threat(swing), self.critical_test(swing, aim)
        sure_hit = threat if game.threats_hit else 20
        if game.every_hit_threatens(self.creature, swing.kind.approach):
            threat = 1
        words = self.miss_word, "a critical hit" if game.threats_hit and type(test) is Decided else "a threat"
        return AttackRoll(game.attack_die(swing, self.creature), aim, threat, test, sure_hit, words)

    # The damage

    def armor_steps(self, kind: AttackKind, total: str) -> tuple[Step, ...]:
        """Give the rule's own reduction of one total."""
        return ()

    def own_dr_against(self, kind: AttackKind) -> tuple[Reduction, ...]:
        return self.own_dr

    def own_dr_steps(self, kind: AttackKind) -> tuple[Step, ...]:
        return own_dr_steps(self.own_dr_against(kind), kind.against_dr)

    def defenses(self, kind: AttackKind) -> Defenses:
        armor = map(self.armor_steps, repeat(kind), kind.totals)
        return _armored(self.nature.defenses[kind], self.critical, self.own_dr and self.own_dr_steps(kind), *armor)

    @cached_property
    def stun(self) -> Stun | None:
        """Give a save that each blow may call for."""
        return None

    @cached_property
    def counters(self) -> Counters:
        return NO_COUNTERS

    # What is shown

    def describe_roll(self, swing: Swing, aim: Aim) -> str:
        """Put the roll in a few words, without its advantage."""
        assert aim.target
        dice = self.game.attack_die(swing, self.creature).bonus_dice
        more = "" if dice is None else str(dice) if str(dice).startswith("-") else f"+{dice}"
        return f"d20{swing.bonus.value:+}{more} against {aim.target.label} {aim.target.value}"

    def figures(self, swing: Swing, aim: Aim) -> list[Figure]:
        """Give the defender's numbers against this attack, without what it shrugs off by its own nature."""
        remark = "" if self.rolls_to_hit(swing.kind) else "this attack does not roll against it"
        return [figure(aim.target, remark=remark)] if aim.target else []

    def notes(self, swing: Swing) -> list[str]:
        """Say what might surprise the user about this attack under this rule."""
        return []

    def plain_target(self, approach: Approach) -> Derived | None:
        """Give the target for an ordinary creature's attack, before anything is used up."""
        return self.target(approach)

    def defense_lines(self) -> list[Figure]:
        """Give a stat block's usual defense, and its touch and flat-footed ones where they can differ."""
        targets = [("{}", self.plain_target(PLAIN_APPROACH))]
        if self.rule.prints_touch:
            targets.append(("Touch {}", self.plain_target(Approach(touch=True))))
            targets.append(("Flat-footed {}", self.having("flat-footed").plain_target(PLAIN_APPROACH)))
        return [figure(target._replace(label=label.format(target.label))) for label, target in targets if target]

    def own_lines(self) -> list[Figure]:
        return [
            *(Figure("Own DR", entry.printed.removeprefix("DR ")) for entry in self.nature.own_dr),
            *self.game.own_lines(self.creature),
        ]

    def lines(self) -> list[Figure]:
        """Give the creature's defenses for a stat block, whoever attacks."""
        return [*self.defense_lines(), *self.own_lines()]
