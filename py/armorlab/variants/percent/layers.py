"""What a hit passes through: a large barrier, a shield, armor, and a skin-tight barrier."""

from typing import NamedTuple, cast

from armorlab.models.creature import Creature
from armorlab.rules.contest import Hit
from armorlab.rules.memory import Counter
from armorlab.rules.steps import Step, Steps
from armorlab.support.caches import interned
from armorlab.variants.percent import reduction
from armorlab.variants.percent.fields import options
from armorlab.variants.percent.reduction import ColumnChange
from armorlab.variants.percent.rolls import Columns

LARGE_BARRIER, SKIN_BARRIER = "Large barrier", "Skin-tight barrier"


def barriers(creature: Creature) -> list[Counter]:
    given = options(creature)
    both = (Counter(LARGE_BARRIER, given.large_barrier), Counter(SKIN_BARRIER, given.skin_barrier))
    return [barrier for barrier in both if barrier.start]


class Shares(NamedTuple):
    """How gear changes the columns for one total."""

    total: str
    armor: ColumnChange
    shield: ColumnChange = ColumnChange()
    protector: ColumnChange = ColumnChange()


def _removing(item: str, percent: int) -> Step:
    return Step(f"{item} removes {percent}%", "keep", 100 - percent)


@interned
class Layers(NamedTuple):
    large_barrier: tuple[Step, ...]
    shares: tuple[Shares, ...]
    skin_barrier: tuple[Step, ...]
    protector: str

    def steps(self, hit: Hit, total: str) -> Steps:
        steps = self.large_barrier
        if hit.kind == "blocked":
            return (*steps, Step("the shield blocks it", "stop"))
        for shares in self.shares:
            if shares.total == total:
                break
        armor, shield, grazed, by_protector = cast(Columns, hit.detail)
        if grazed:
            steps += (_removing("the dragonhide shield", reduction.MATERIAL_POINTS["dragonhide"]),)
        if shield is not None and by_protector:
            steps += (_removing(f"{self.protector}'s shield", shares.protector.of(shield)),)
        elif shield is not None:
            steps += (_removing("the shield", shares.shield.of(shield)),)
        if armor is not None:
            steps += (_removing("armor", shares.armor.of(armor)),)
        return steps + self.skin_barrier
