"""How one creature fights in a campaign: the feats, routine and actions that give it the highest pace.

A pace is the mean damage that it deals in a round, over the first three, with nobody dropping.
"""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import inf, prod
from operator import itemgetter
from typing import NamedTuple

from armorlab.document import Combatant
from armorlab.models.actions import BaseAction
from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Feat
from armorlab.models.uses import Use
from armorlab.odds.means import first_hits, mean_damage
from armorlab.odds.walk import AttackRound
from armorlab.rules.defender import Defender
from armorlab.rules.feats import FEATS, can_apply, using
from armorlab.rules.games import Game
from armorlab.rules.nature import Nature
from armorlab.rules.swing import Swing, When, round_of, swing_of

ROUNDS = 3
TIE = 1e-12
LANDED = ("hit", "critical")
_SHARE_OF_A_DAY = {"round": ROUNDS, "fight": 1, "short": 1 / 2, "long": 1 / 4, "never": 1 / 4}
"""A day is assumed to have four fights and one short rest."""

Feats = tuple[Feat, ...]


def allowance(use: Use) -> float:
    """Give how many of a use one fight may spend."""
    if use.recharge:  # It is full as each fight starts, and may come back before the second and third rounds.
        return use.count + (ROUNDS - 1) * (7 - use.recharge) / 6
    return use.count * _SHARE_OF_A_DAY[use.resets]


class Share(NamedTuple):
    """Attacks that are made in some share of the rounds."""

    attacks: AttackRound
    share: float = 1.0
    caught: int = 1
    """How many creatures they catch."""


class Pace(NamedTuple):
    mean: float
    feats: Feats
    routine: int
    """0 for the creature's own attacks, 1 for the first of its other routines, and so on."""
    turns: tuple[tuple[Share, ...], ...]
    """What it does in a round, in order. The shares of one turn exclude each other."""

    @property
    def shares(self) -> list[Share]:
        return [share for turn in self.turns for share in turn]


_NO_PACE = Pace(-1.0, (), 0, ())


class _Way(NamedTuple):
    """One way to use a turn: a routine, or an action that attacks."""

    aimed: AttackRound | None
    area: AttackRound | None = None
    action: BaseAction | None = None
    extras: tuple[tuple[str, AttackRound], ...] = ()
    """Each use that the aimed attacks' extras spend, and those attacks with its extras and all earlier uses'."""

    def caught(self, enemies: int) -> int:
        return min(enemies, (self.action and self.action.targets) or enemies)


class _Choice(NamedTuple):
    feats: Feats
    routine: int
    usual: _Way
    actions: tuple[_Way, ...]
    plain_turns: tuple[tuple[Share, ...], ...]
    """Its turns if it does the usual all the time."""


class Attacker:
    """A creature, made ready once to attack any defender under any rule."""

    def __init__(self, creature: Combatant) -> None:
        stance = next((action for action in creature.actions if action.stance), None)
        self.creature = creature.in_stance(stance) if stance else creature
        """It holds its stance, if it has one, so this is also the creature that defends."""
        self._allowances = {name: allowance(use) for name, use in creature.uses.items()}
        self._choices: dict[Game, list[_Choice]] = {}
        self._natures: dict[Game, Nature] = {}

    def nature(self, game: Game) -> Nature:
        if game not in self._natures:
            self._natures[game] = Nature(game, self.creature)
        return self._natures[game]

    def pace(self, defender: Defender, enemies: int = 1) -> Pace:
        """Give its best pace when it attacks alone. An area may catch up to `enemies` creatures like the defender."""
        best, means = _NO_PACE, None
        for choice in self.choices(defender.game):
            feats, routine, usual, actions, plain_turns = choice
            if actions or usual.extras:
                means = means or cache(lambda attacks: mean_damage(defender, attacks, ROUNDS))
                turns = self._turns(choice, defender, enemies, means)
                mean = sum(means(attacks) * share * caught for turn in turns for attacks, share, caught in turn)
            else:
                turns, mean = plain_turns, mean_damage(defender, usual.aimed, ROUNDS) if usual.aimed else 0.0
            if mean > best.mean + TIE:
                best = Pace(mean, feats, routine, turns)
        return best

    def choices(self, game: Game) -> list[_Choice]:
        """List each set of feats with each routine, the fewest feats first."""
        if game not in self._choices:
            self._choices[game] = _choices(game, self.creature)
        return self._choices[game]

    def beyond_routine(self, pace: Pace, defender: Defender, enemies: int = 1) -> list[str]:
        """Name the actions and the limited extras that one of its paces counts."""
        choice = next(one for one in self.choices(defender.game) if (one.feats, one.routine) == pace[1:3])
        names: list[str] = []
        self._turns(choice, defender, enemies, cache(lambda attacks: mean_damage(defender, attacks, ROUNDS)), names)
        return names

    def _turns(
        self,
        choice: _Choice,
        defender: Defender,
        enemies: int,
        means: Callable[[AttackRound], float],
        names: list[str] | None = None,
    ) -> tuple[tuple[Share, ...], ...]:
        """Spend the fight's allowances, on what gains most first. What they go to is added to `names`."""

        def dealt(way: _Way) -> float:
            return (means(way.aimed) if way.aimed else 0) + (means(way.area) * way.caught(enemies) if way.area else 0)

        usual, left = dealt(choice.usual), dict(self._allowances)
        free = {True: float(ROUNDS), False: float(ROUNDS)}  # The rounds that still lack a bonus action, and an action.
        taken: dict[bool, list[tuple[_Way, float]]] = {True: [], False: []}
        gains = [(dealt(way) - (0 if way.action and way.action.bonus_action else usual), way) for way in choice.actions]
        for gain, way in sorted(gains, key=itemgetter(0), reverse=True):
            assert way.action
            is_bonus, use = way.action.bonus_action, way.action.spends or ""
            # A bonus action costs no other, and what a pool soaks of it still wears that pool down.
            if (is_bonus or gain > TIE) and (rounds := min(free[is_bonus], left.get(use, inf))) > 0:
                taken[is_bonus].append((way, rounds))
                free[is_bonus] -= rounds
                left[use] = left.get(use, inf) - rounds
        if free[False] > 0:
            taken[False].append((choice.usual, free[False]))
        aimed, areas, for_extras = [], [], left if names is None else dict(left)
        for ways in (taken[False], taken[True]):
            aimed.append([share for way, rounds in ways for share in _with_extras(way, rounds, left, defender)])
            areas.append([Share(way.area, rounds / ROUNDS, way.caught(enemies)) for way, rounds in ways if way.area])
        if names is not None:
            names += [way.action.label for way, _ in (*taken[False], *taken[True]) if way.action]
            names += [f"extra damage from its {use}" for use, had in for_extras.items() if left[use] < had]
        return tuple([tuple(turn) for turn in (_in_one_turn(*aimed), *areas) if turn])


def _in_one_turn(action: list[Share], bonus: list[Share]) -> list[Share]:
    """Join an action's attacks and a bonus action's, as they share what comes once a turn, and a stun."""
    if not (action and bonus):
        return action or bonus
    no_action, no_bonus = (1 - sum(one.share for one in shares) for shares in (action, bonus))
    found = [Share(_joined(one.attacks, more.attacks), one.share * more.share) for one in action for more in bonus]
    found += [Share(one.attacks, one.share * no_bonus) for one in action]
    found += [Share(one.attacks, one.share * no_action) for one in bonus]
    return [one for one in found if one.share > TIE]


@lru_cache(maxsize=1024)
def _joined(first: AttackRound, then: AttackRound) -> AttackRound:
    return AttackRound([*first.swings, *then.swings])


def _with_extras(way: _Way, rounds: float, left: dict[str, float], defender: Defender) -> list[Share]:
    """Split a way's rounds by the extras that its hits can still pay for, and take those from what is `left`."""
    if not way.aimed:
        return []
    shares, attacks = [], way.aimed
    for use, richer in way.extras:
        wanted = rounds * _spent_a_round(use, richer, defender)
        paid = min(wanted, left[use])
        left[use] -= paid
        covered = rounds * paid / wanted if wanted else 0.0
        shares.append(Share(attacks, (rounds - covered) / ROUNDS))
        attacks, rounds = richer, covered
    return [share for share in (*shares, Share(attacks, rounds / ROUNDS)) if share.share > TIE]


def _spent_a_round(use: str, attacks: AttackRound, defender: Defender) -> float:
    each_hit, misses = 0.0, []
    for swing in attacks.swings:
        if extras := [extra for extra in swing.attack.extra if extra.spends == use]:
            hits = sum(times for hit, times, _ in first_hits(defender, AttackRound([swing])) if hit.kind in LANDED)
            once = [extra for extra in extras if extra.once and defender.game.reads_once]
            each_hit += hits * (len(extras) - len(once))
            if once:
                misses.append((1 - hits / swing.attack.count) ** swing.attack.count)
    return each_hit + 1 - prod(misses)


def _choices(game: Game, creature: Combatant) -> list[_Choice]:
    actions = [action for action in creature.actions if action.attacks]
    routines = [creature.attacks, *creature.routines]
    owned = dict.fromkeys((*creature.feats, *creature.unused_feats))
    fixed = tuple([feat for feat in creature.feats if not FEATS[feat].optional])
    optional = [feat for feat in owned if FEATS[feat].optional]
    made: list[tuple[Sequence[BaseAttack], Feats, AttackRound]] = []

    def ready(attacks: Sequence[BaseAttack], feats: Feats, uses: Sequence[str] = ()) -> AttackRound:
        """Equal attacks with the same feats are one round, so that their mean is found once."""
        feats = tuple([feat for feat in feats if feat in fixed or can_apply(feat, creature, attacks)])
        for earlier, its_feats, found in () if uses else made:
            if its_feats == feats and earlier == attacks:
                return found
        found = AttackRound(_swings(game, using(creature, feats) if owned else creature, attacks, uses))
        if not uses:
            made.append((attacks, feats, found))
        return found

    def way(attacks: Sequence[BaseAttack], feats: Feats, action: BaseAction | None = None) -> _Way:
        area = [attack for attack in attacks if attack.area] if action else []
        aimed = [attack for attack in attacks if not attack.area] if area else attacks
        uses = list(dict.fromkeys([extra.spends for attack in aimed for extra in attack.extra if extra.spends]))
        extras = tuple([(use, ready(aimed, feats, uses[: place + 1])) for place, use in enumerate(uses)])
        return _Way(ready(aimed, feats) if aimed else None, ready(area, feats) if area else None, action, extras)

    def helps(feat: Feat, routine: Sequence[BaseAttack]) -> bool:
        others = () if feat == "vital-strike" else (action.attacks for action in actions)
        return any(can_apply(feat, creature, attacks) for attacks in (routine, *others))

    choices = []
    for count in range(len(optional) + 1):
        for chosen in combinations(optional, count):
            feats = fixed + chosen
            in_actions = tuple([feat for feat in feats if feat != "vital-strike"])
            for number, routine in enumerate(routines):
                if all(helps(feat, routine) for feat in chosen):
                    others = tuple([way(action.attacks, in_actions, action) for action in actions])
                    usual = way(routine, feats)
                    turns = ((Share(usual.aimed),),) if usual.aimed else ()
                    choices.append(_Choice(feats, number, usual, others, turns))
    return choices


def _swings(game: Game, creature: Combatant, attacks: Sequence[BaseAttack], uses: Sequence[str]) -> list[Swing]:
    """Ready a round, with the extras that spend these uses."""
    swings = []
    for place, attack in enumerate(round_of(creature, attacks)):
        spending: dict[int, When] = {n: "always" for n, extra in enumerate(attack.extra) if extra.spends in uses}
        swings.append(swing_of(game, creature, attack, first=not place, spending=spending))
    return swings
