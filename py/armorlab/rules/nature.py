"""One creature by its game's own rules, before an armor rule changes anything."""

from functools import partial

from armorlab.models.creature import Creature
from armorlab.rules.contest import Obstacles
from armorlab.rules.facts import PHYSICAL, Approach, AttackKind
from armorlab.rules.games import ArmorClass, Game
from armorlab.rules.plan import Defenses, Total
from armorlab.rules.steps import Step
from armorlab.support.caches import Memo

_SEARS = Step("", "sear")


class Nature:
    """Every armor rule starts from these answers, so the rules of a campaign share one for each creature."""

    def __init__(self, game: Game, creature: Creature, regenerates: bool = False) -> None:
        """With `regenerates`, its memory follows the damage that stops its regeneration."""
        self.creature = creature
        self.own_dr = game.own_dr(creature, game.adamantine_dr(creature))
        self.armor_class = armor_class = Memo(partial(game.armor_class, creature))
        self.obstacles = Memo(partial(_obstacles, game, creature, armor_class))
        self.defenses = Memo(partial(_defenses, game, creature, regenerates))


def stops_regeneration(creature: Creature, kind: AttackKind, total: str) -> bool:
    words = {*kind.offers, *kind.physical_types} if total == PHYSICAL else {total}
    return creature.regeneration is not None and not words.isdisjoint(creature.regeneration.stopped_by)


def _obstacles(
    game: Game, creature: Creature, armor_class: Memo[Approach, ArmorClass], attack: tuple[AttackKind, bool]
) -> Obstacles:
    kind, rolls_to_hit = attack
    return game.obstacles(creature, kind, rolls_to_hit, armor_class[kind.approach].cover)


def _defenses(game: Game, creature: Creature, regenerates: bool, kind: AttackKind) -> Defenses:
    """Give what it shrugs off of this kind of attack, besides DR."""
    totals = []
    for total in kind.totals:
        by_type = game.type_steps(creature, kind, total)
        if regenerates and stops_regeneration(creature, kind, total):
            by_type = [(name, (*steps, _SEARS)) for name, steps in by_type or [(total, ())]]
        totals.append(Total(total, (), by_type[0][1]) if len(by_type) == 1 else Total(total, (), (), tuple(by_type)))
    bodiless, last = game.closing_steps(creature, kind)
    if kind.is_cast and "no-spells" in creature.traits:
        last += (Step("immune to spells", "keep", 0),)
    return Defenses(tuple(totals), game.critical, game.least_damage, bodiless, last)
