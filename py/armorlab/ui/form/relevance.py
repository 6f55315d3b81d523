"""Works out which of a creature's fields matter under the chosen rule, and what to say about the others."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from armorlab.document import Combatant, Scenario
from armorlab.models.fifth import has_fifth_ac
from armorlab.models.house_tables import HouseTable
from armorlab.rules.feats import FEATS
from armorlab.rules.games import FIFTH, fifth_resistance
from armorlab.rules.variant import OPTIONAL_FIELDS, Variant
from armorlab.ui.form.fields import fields_of
from armorlab.variants import PUBLISHED

_SAVES = ("fortitude", "will")
_BACKGROUND = ("intelligence", "wisdom", "charisma", *_SAVES)
"""Nearly every printed creature has these, so nothing is said where they change nothing."""
_PLAYED_IN_FIFTH = ("conditions", "attacks.save")
"""5e plays these under every rule, whatever the rule does in Pathfinder."""


class Relevance(NamedTuple):
    """Notes by field name; an attack's fields go by `attacks.<name>`. A note shows only on a field that is set."""

    unused: dict[str, str]
    """The fields that change nothing. They are hidden unless set. In a note, `{}` stands for the field's title."""
    cautions: dict[str, str]

    def is_background(self, name: str) -> bool:
        """Say whether a field changes nothing, and is not worth a word either."""
        return self.unused.get(name) == ""


@lru_cache(maxsize=16)
def _for_variant(variant: Variant) -> Relevance:
    game, ignores = PUBLISHED[variant.game.id], dict(variant.ignores)
    if variant.base.id != game.id and variant.game is FIFTH:
        ignores = {name: note for name, note in ignores.items() if name not in _PLAYED_IN_FIFTH} | dict(game.ignores)
    names = [*(OPTIONAL_FIELDS | set(_SAVES)) - variant.reads - game.reads]
    names += [name for name, note in ignores.items() if not note]
    for other in PUBLISHED.values():
        if other.id not in (variant.base.id, game.id):
            names += [f"{other.section}.{name}" for name in (fields_of(other.options) if other.options else ())]
            names += [f"attacks.{name}" for name in (fields_of(other.attack_options) if other.attack_options else ())]
    unused = {
        name: "" if name in _BACKGROUND else f"{{}} changes nothing under {variant.short_name}." for name in names
    }
    return Relevance(unused, {name: note for name, note in ignores.items() if note})


def stand_ins(creature: Combatant) -> list[str]:
    """Name the fields that a 5e creature has only for use in Pathfinder."""
    return [*fifth_resistance.stand_ins(creature), *["other"] * has_fifth_ac(creature)]


def relevance(
    variant: Variant, creature: Combatant | None, unworn: Collection[str] = (), saves: Collection[str] = _SAVES
) -> Relevance:
    """Sort a creature's fields. `unworn` has the kinds of gear that it lacks, and `saves` those that it must make."""
    unused, cautions = _for_variant(variant)
    unused = {name: note for name, note in unused.items() if name not in saves}
    if creature:
        if any(FEATS[feat].game == "standard" and FEATS[feat].optional for feat in creature.feats):
            unused.pop("base_attack", None)
        unused |= {
            f"{variant.section}.{name}": f"{{}} is not used. {why}" for name, why in variant.idle(creature).items()
        }
        if not creature.regeneration:
            unused["regeneration.stopped_by"] = "{} is kept, but it has no regeneration."
        if variant.game is FIFTH:
            unused |= dict.fromkeys(stand_ins(creature), "")
    for kind in unworn:
        note = f"{{}} is kept, but it has no {kind}."
        unused |= {name: note for name in fields_of(Combatant) if name.startswith(f"{kind}.")}
        # These two stay in view, so that the fields around them do not jump when gear is chosen.
        del unused[f"{kind}.name"]
        cautions = cautions | {f"{kind}.enhancement": unused.pop(f"{kind}.enhancement").format("The enhancement")}
    return Relevance(unused, cautions)


def saves_asked_of(scenario: Scenario, path: str) -> Collection[str]:
    """Give the saves that the other side's attacks ask for. In a fight, any may be."""
    if path not in ("attacker", "defender"):
        return _SAVES
    foe = scenario.defender if path == "attacker" else scenario.attacker
    rounds = (foe.attacks, *foe.routines, *(action.attacks for action in foe.actions))
    return {attack.save_with for attacks in rounds for attack in attacks if attack.dc is not None}


def house_tables(scenario: Scenario, variant: Variant) -> Mapping[str, HouseTable]:
    return next((rule.tables for rule in scenario.house_rules if rule.id == variant.id), {})
