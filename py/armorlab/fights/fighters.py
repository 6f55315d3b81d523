"""A creature as it takes part in a fight: all that it can do, made ready for one rule."""

import re
from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import NamedTuple

from armorlab.document import Action, Attack, Combatant, Member
from armorlab.fights.sampling import Pairing
from armorlab.fights.situation import When, compile_when
from armorlab.models.actions import Reaction
from armorlab.models.creature import Feat
from armorlab.models.uses import Resets
from armorlab.odds.means import mean_damage
from armorlab.odds.walk import AttackRound
from armorlab.odds.work import TooMuchWorkError
from armorlab.rules.feats import FEATS, using
from armorlab.rules.memory import Counter, Counters, Memory
from armorlab.rules.swing import round_of
from armorlab.rules.turn_order import OrderRoll, TurnOrder
from armorlab.rules.variant import Variant


@dataclass(slots=True, eq=False)
class Activity:
    """One way to spend a turn or a bonus action: the creature's attacks, another routine of them, or an action."""

    label: str
    action: Action | None = None
    use: int | None = None
    """The place among the fighter's uses of the one that it spends."""
    when: When | None = None
    is_bonus: bool = False
    heals: bool = False
    steps: tuple["FightOption", ...] = ()
    """Its attacks in order, each as often as it is made."""
    length: int = 1
    """How many actions it has room for."""
    hurts: "Callable[[Fighter], bool] | None" = None
    """Whether its attacks can hurt that enemy. Only a creature that adapts asks."""


class ConditionalExtra(NamedTuple):
    """Extra damage that spends a use or has a `when`, such as a smite."""

    place: int
    use: int | None
    when: When | None


@dataclass(slots=True, eq=False)
class FightOption:
    """One step that a fighter can take: an attack, a maneuver that the rule grants, healing or a stance."""

    index: int
    activity: Activity
    creature: Combatant
    attack: Attack | None = None
    cost: int = 1
    """How many of the turn's actions it takes. A bonus action takes none."""
    is_maneuver: bool = False
    leads: bool = False
    """Whether it leads a round of attacks, where Vital Strike acts."""
    extras: tuple[ConditionalExtra, ...] = ()
    is_single: bool = False
    """Whether it is an attack on one creature."""
    pairings: dict[Hashable, Pairing] = field(default_factory=dict)
    """The attack as it meets each defender that it has been made against."""

    @property
    def action(self) -> Action | None:
        return self.activity.action

    @property
    def label(self) -> str:
        return self.attack.label if self.attack else self.activity.label

    @property
    def has_targets(self) -> bool:
        return bool(self.attack or (self.action and self.action.heal and not self.action.on_self))

    @property
    def takes_several(self) -> bool:
        return self.attack.area if self.attack else bool(self.action and (self.action.targets or 1) > 1)


class ReadyReaction(NamedTuple):
    reaction: Reaction
    use: int | None


@dataclass(slots=True, eq=False)
class Fighter:
    """A creature in one stance and with one choice of feats. Namesakes share all but their names."""

    name: str
    side: int
    creature: Combatant
    member: Member
    kind: object
    """The same for those whose numbers are the same."""
    options: tuple[FightOption, ...]
    usual: Activity
    """What it does when it takes no action."""
    actions: tuple[Activity, ...]
    """In order of preference, the bonus actions first."""
    reactions: tuple[ReadyReaction, ...]
    uses: tuple[Counter, ...]
    recharges: tuple[tuple[int, int], ...]
    """The place of each use that recharges, and the least that its d6 must show."""
    round_uses: bool
    """Whether a use comes back each round."""
    order_roll: OrderRoll
    counters: Counters
    declares_shield: bool
    has_zone: bool
    flees_at: int
    exposure: float
    has_upkeep: bool
    """Whether anything comes back to it as its turn starts."""
    refilled: Memory | None
    """If any of the rule's counters comes back each round: its memory with nothing spent."""
    is_plain: bool
    """Whether each of its turns is just its usual attacks, each on one enemy and with nothing to spend."""


class Enlister(NamedTuple):
    """Makes fighters for one fight."""

    rule: Variant
    turn_order: TurnOrder
    as_odds: bool
    """Whether only what the odds play is played: `attacks`, and regeneration."""
    adapts: bool | None = None
    """Whether creatures suit their feats and actions to their enemies. With None, each says for itself."""

    def fighter(
        self,
        member: Member,
        side: int,
        enemies: Sequence[Combatant],
        stance: Action | None = None,
        feats: Collection[Feat] | None = None,
    ) -> Fighter:
        creature = member.combatant.in_stance(stance) if stance else member.combatant
        adapts = not self.as_odds and (creature.adapts if self.adapts is None else self.adapts)
        if feats is None and adapts and creature.unused_feats:
            feats = self._best_feats(creature, enemies)
        creature = creature if feats is None else using(creature, feats)
        turn_order, places = self.turn_order, {name: place for place, name in enumerate(creature.uses)}
        options: list[FightOption] = []
        routines = [self._filled(Activity("attacks"), creature, round_of(creature, creature.attacks), options)]
        for attack, cost in turn_order.maneuvers(creature):
            made = Attack.model_validate(attack)
            options.append(FightOption(len(options), routines[0], creature, made, cost, True, is_single=not made.area))
        actions, reactions = [], []
        if not self.as_odds:
            for action in creature.actions:
                use = places.get(action.spends or "")
                when = compile_when(self._when(creature, action, enemies) if adapts else action.when)
                activity = Activity(action.label, action, use, when, action.bonus_action, bool(action.heal))
                if adapts and action.attacks:
                    activity.hurts = self._hurts(creature, action.attacks)
                actions.append(self._filled(activity, creature, action.attacks, options))
            for attacks in creature.routines:
                routines.append(
                    self._filled(Activity(attacks[0].label), creature, round_of(creature, attacks), options)
                )
            reactions = [ReadyReaction(one, places.get(one.spends or "")) for one in creature.reactions]
        uses, counters = list(creature.uses.values()), self.rule.defending(creature).counters
        best = self._best_routine(creature, enemies) if len(routines) > 1 else 0
        usual, usual_attacks = routines[best], (creature.attacks, *creature.routines)[best]
        # Most can hurt everyone, and need not ask at each attack.
        if adapts and usual_attacks and not all(self._means(creature, usual_attacks, enemies)):
            usual.hurts = self._hurts(creature, usual_attacks)
        return Fighter(
            creature.name,
            side,
            creature,
            member,
            object(),
            tuple(options),
            usual,
            tuple(sorted(actions, key=lambda activity: not activity.is_bonus)),
            tuple(reactions),
            tuple([Counter(name, use.count, _resets(use.resets, use.recharge)) for name, use in creature.uses.items()]),
            tuple([(place, use.recharge) for place, use in enumerate(uses) if use.recharge and use.count]),
            any(use.resets == "round" for use in uses),
            turn_order.order_roll(creature, member.initiative),
            counters,
            turn_order.declares_shield(creature),
            turn_order.has_zone(creature),
            member.flees_at,
            float(creature.exposure),
            bool(reactions or creature.regeneration or any(use.recharge or use.resets == "round" for use in uses)),
            counters.fresh if counters.blocks or any(one.resets == "round" for one in counters.each) else None,
            not (actions or member.flees_at) and all(step.is_single and not step.extras for step in usual.steps),
        )

    def _filled(
        self, activity: Activity, creature: Combatant, attacks: Sequence[Attack], options: list[FightOption]
    ) -> Activity:
        """Give the activity its steps, and add them to the options."""
        cost, places = int(not activity.is_bonus), list(creature.uses)
        for number, attack in enumerate(attacks):
            extras = [
                ConditionalExtra(place, places.index(extra.spends) if extra.spends else None, compile_when(extra.when))
                for place, extra in enumerate(attack.extra)
                if extra.is_conditional and not self.as_odds
            ]
            leads = not (number or activity.action)
            options.append(
                FightOption(len(options), activity, creature, attack, cost, False, leads, (*extras,), not attack.area)
            )
            activity.steps += (options[-1],) * attack.count
        if activity.action and not attacks:
            options.append(FightOption(len(options), activity, creature, None, cost))
            activity.steps = (options[-1],)
        activity.length = max(1, len(activity.steps))
        return activity

    def _hurts(self, creature: Combatant, attacks: Sequence[Attack]) -> Callable[[Fighter], bool]:
        """Each kind of enemy is tried when it is first aimed at, as one may join the fight or change its stance."""
        known: dict[object, bool] = {}

        def hurts(enemy: Fighter) -> bool:
            if enemy.kind not in known:
                known[enemy.kind] = any(self._means(creature, attacks, [enemy.creature]))
            return known[enemy.kind]

        return hurts

    def _when(self, creature: Combatant, action: Action, enemies: Sequence[Combatant]) -> str:
        """What recharges need not be saved, so it waits only for as many enemies as make it beat the usual round."""
        use, crowd = creature.uses.get(action.spends or ""), re.fullmatch(r"enemies >= ([0-9]{1,2})", action.when)
        if not (crowd and use and use.recharge and action.attacks and action.attacks[0].area):
            return action.when
        each = sum(self._means(creature, action.attacks, enemies))
        usual = max(sum(self._means(creature, one, enemies)) for one in (creature.attacks, *creature.routines))
        enough = (n for n in range(1, int(crowd[1])) if min(n, action.targets or n) * each > usual)
        return f"enemies >= {next(enough, crowd[1])}"

    def _best_routine(self, creature: Combatant, enemies: Sequence[Combatant]) -> int:
        """Find the routine that deals these enemies the most. Its own attacks come first, and win a tie."""
        means = [round(sum(self._means(creature, one, enemies)), 9) for one in (creature.attacks, *creature.routines)]
        return means.index(max(means))

    def _best_feats(self, creature: Combatant, enemies: Sequence[Combatant]) -> list[Feat]:
        """Add the fewest unused feats that deal the most. Damage beyond an enemy's hit points counts for nothing."""
        optional = [feat for feat in creature.unused_feats if FEATS[feat].optional]
        choices = [[*creature.feats, *more] for n in range(len(optional) + 1) for more in combinations(optional, n)]

        def dealt(feats: list[Feat]) -> float:
            armed = using(creature, feats)
            each = (self._means(armed, one, enemies) for one in (creature.attacks, *creature.routines))
            return round(max(sum(map(min, means, (enemy.hp for enemy in enemies))) for means in each), 9)

        return max(choices, key=dealt)

    def _means(self, creature: Combatant, attacks: Sequence[Attack], enemies: Sequence[Combatant]) -> list[float]:
        """Give what a round of these attacks deals each enemy. One that is too much work counts as a point."""
        made = AttackRound.of(self.rule.game, creature, attacks)
        try:
            return [mean_damage(self.rule.defending(enemy), made) for enemy in enemies]
        except TooMuchWorkError:
            return [1.0] * len(enemies)


def _resets(resets: Resets, recharge: int | None) -> Resets:
    return "fight" if recharge and resets != "round" else resets
