"""Subdual damage that staggers, and death at -10."""

from armorlab.models.creature import Creature
from armorlab.rules.conduct import Conduct, Health, Standing
from armorlab.variants.typed_dr.fields import Rulings


class TypedDRConduct(Conduct):
    rulings: Rulings
    flow = (*Conduct.flow, "A stun costs its victim one turn, and lasts until its attacker acts again.")
    wounds = (
        "Lethal damage disables at 0 hit points, and leaves a creature dying from −1 to −9. At −10 it is dead.",
        "Subdual damage does not knock out at 0 or below: it staggers.",
    )

    def wound(self, creature: Creature, health: Health, lethal: int, nonlethal: int) -> Health:
        hp = health.hp - lethal
        if self.rulings.subdual == "separate":
            return Health(hp, health.nonlethal + nonlethal)
        still_subdued = health.subdued and not lethal
        return Health(hp - nonlethal, subdued=still_subdued or (nonlethal > 0 and hp >= 0))

    def dead_at(self, creature: Creature) -> int:
        return -10

    def short_of_death(self, health: Health) -> Standing:
        if health.subdued or health.hp > 0:
            return "staggered"
        return "dying" if health.hp else "disabled"
