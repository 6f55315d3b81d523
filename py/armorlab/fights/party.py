"""The party that the set-up offers ready-made."""

from armorlab.catalog.builds import builds
from armorlab.document import Combatant
from armorlab.document.combatant import ready_made

PARTY_LEVEL = 5
_CLASSES = ("Fighter", "Cleric", "Rogue", "Wizard")


def ready_party(baseline: str) -> list[Combatant]:
    made = builds(baseline)
    members = (made[name.lower()].at(PARTY_LEVEL) | {"name": name} for name in _CLASSES)
    return [Combatant.model_validate(ready_made(member)) for member in members]
