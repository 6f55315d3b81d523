import pytest

from armorlab import Scenario


@pytest.fixture
def duel():
    """Makes the ogre and the knight, with other fields where given."""

    def make(variant="standard", attack=None, attacker=None, rulings=None, **defender):
        club = {"name": "greatclub", "bonus": 7, "damage": "2d8+7", "types": ["bludgeoning"]} | (attack or {})
        ogre = {"name": "Ogre", "size": "large", "base_attack": 3, "attacks": [club]} | (attacker or {})
        knight = {"name": "Knight", "level": 4, "hp": 40, "dexterity": 12, "armor": "full plate"} | defender
        return Scenario(variant=variant, attacker=ogre, defender=knight, rulings=rulings or {})

    return make
