"""An attack as its maker brings it, whoever defends: the printed figures, with conditions and feats."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

from armorlab.dice import Dice, parse_dice
from armorlab.models.attack import BaseAttack
from armorlab.models.creature import Creature
from armorlab.models.damage_types import WEAPON_TYPES
from armorlab.rules.contest import AttackDie
from armorlab.rules.facts import AttackKind, total_of, words_against_dr
from armorlab.rules.feats import FEATS, has_feat, is_weapon_attack, touches
from armorlab.rules.terms import Derived, Term, derive
from armorlab.support.caches import interned

if TYPE_CHECKING:
    from armorlab.rules.games import Game

AttackT = TypeVar("AttackT", bound=BaseAttack)
When = Literal["always", "critical", "plain"]
_SHARED_FIELDS = frozenset({*BaseAttack.model_fields, "accuracy", "advantage", "bonus_dice"})
"""An attack's other fields belong to variants, and go in its kind."""


class Rider(NamedTuple):
    """Extra damage, which a Pathfinder critical hit does not multiply."""

    name: str
    total: str
    dice: Dice
    is_precision: bool = False
    once: bool = False
    when: When = "always"


@interned
class WeaponDice(NamedTuple):
    """The dice of a hit."""

    total: str
    main: Dice
    is_precision: bool
    riders: tuple[Rider, ...]
    multiplier: int
    nonlethal: bool
    clustered: bool
    """Whether DR that has stopped earlier hits of the round is used up."""
    deals_once: bool
    """Whether a rider comes only with the turn's first hit."""


class Swing(NamedTuple):
    attacker: Creature
    attack: BaseAttack
    kind: AttackKind
    weapon: WeaponDice
    die: AttackDie
    """Its attack bonus, with the attacker's hindrances and feats. A game adds what depends on the defender."""
    feats_to_hit: tuple[Term, ...]
    feats_to_damage: tuple[Term, ...]
    """These are already in the weapon's main dice."""

    @property
    def bonus(self) -> Derived:
        return self.die.bonus


def round_of(creature: Creature, attacks: Sequence[AttackT]) -> list[AttackT]:
    """Give those of the attacks that the creature makes in a round, with its feats."""
    if attacks and _strikes_vitally(creature, attacks[0]):
        return [attacks[0].model_copy(update={"count": 1})]
    return list(attacks)


def _strikes_vitally(creature: Creature, first: BaseAttack) -> bool:
    in_use = "vital-strike" in creature.feats and "vital-strike" not in creature.counted_feats
    return in_use and is_weapon_attack(first)


def vital_strike_dice(creature: Creature) -> int:
    if creature.vital_strike_dice is not None:
        return creature.vital_strike_dice
    return 3 if creature.base_attack >= 16 else 2 if creature.base_attack >= 11 else 1


def swings_of(game: "Game", attacker: Creature, attacks: Sequence[BaseAttack] | None = None) -> list[Swing]:
    """Give a swing for each entry of a round: the creature's own attacks, unless others are given."""
    made = round_of(attacker, attacker.attacks if attacks is None else attacks)
    return [swing_of(game, attacker, attack, first=not place) for place, attack in enumerate(made)]


def swing_of(
    game: "Game",
    attacker: Creature,
    attack: BaseAttack,
    *,
    first: bool = False,
    spending: Mapping[int, When] | None = None,
    once: bool = False,
) -> Swing:
    """Make an attack ready. `first` says that it leads the round, where Vital Strike acts.

    An extra that spends or has a `when` is left out, unless `spending` has its place and says which hits deal it.
    With `once`, even Pathfinder deals such an extra once a turn, as it does in a day.
    """
    feats = [feat for feat in attacker.feats if touches(feat, attack) and feat not in attacker.counted_feats]
    trades = [(FEATS[feat].name, *FEATS[feat].trade(attacker, attack)) for feat in feats]
    to_hit = tuple([Term(name, penalty) for name, penalty, _ in trades if penalty])
    to_damage = tuple([Term(name, bonus) for name, _, bonus in trades if bonus])
    dice, total, is_precision = parse_dice(attack.damage), total_of(attack.types[0]), attack.types == ["precision"]
    riders = [
        Rider(
            extra.type,
            total if extra.type == "precision" else total_of(extra.type),
            parse_dice(extra.damage),
            extra.type == "precision",
            extra.once and (once or game.reads_once),
            (spending or {}).get(place, "always"),
        )
        for place, extra in enumerate(attack.extra)
        if not extra.is_conditional or place in (spending or ())
    ]
    kind = _kind(game, attacker, attack, riders)
    if first and dice.groups and _strikes_vitally(attacker, attack) and (times := vital_strike_dice(attacker)):
        riders.append(Rider("Vital Strike", total, dice.bare().times(times), is_precision))
    main = dice.plus(Dice((), sum(term.value for term in to_damage))) if to_damage else dice
    weapon = WeaponDice(
        total,
        main,
        is_precision,
        tuple(riders),
        game.multiplier(attack),
        attack.nonlethal,
        "clustered-shots" in feats,
        any(rider.once for rider in riders),
    )
    bonus = derive("Attack bonus", Term("attack bonus", attack.bonus or 0), *game.hindrances(attacker, attack), *to_hit)
    return Swing(attacker, attack, kind, weapon, AttackDie(bonus), to_hit, to_damage)


def _kind(game: "Game", attacker: Creature, attack: BaseAttack, riders: list[Rider]) -> AttackKind:
    sharpshooter = attack.ranged and has_feat(attacker, "sharpshooter") and touches("sharpshooter", attack)
    types, extra_types = tuple(attack.types), tuple([rider.name for rider in riders if not rider.is_precision])
    physical = tuple([kind for kind in (types if attack.is_physical else extra_types) if kind in WEAPON_TYPES])
    fields = attack.__dict__
    options = [(name, fields[name]) for name in sorted(fields.keys() - _SHARED_FIELDS)]
    return AttackKind(
        game.approach(attacker, attack, sharpshooter),
        types,
        extra_types,
        physical,
        tuple(dict.fromkeys(map(total_of, (types[0], *extra_types)))),
        game.offers(attack, physical),
        words_against_dr(attack, physical),
        attack.bonus is not None,
        "precision" in types or len(extra_types) < len(riders),
        attack.is_spell,
        attack.spell,
        attack.area,
        attack.ghost_touch,
        attack.dc,
        attack.save,
        attack.save_with,
        attacker.size_step,
        tuple(attacker.traits),
        "blinded" in attacker.conditions,
        tuple([(name, value) for name, value in options if value is not None and value is not False]),
    )
