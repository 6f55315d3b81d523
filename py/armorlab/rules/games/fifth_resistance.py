"""What a 5e creature shrugs off: DR that subtracts, resistances that halve, and immunities."""

from collections.abc import Sequence

from armorlab.models.creature import Creature
from armorlab.models.damage_types import WEAPON_TYPES, Reduction, parse_reduction
from armorlab.models.fifth import Ward, fifth_options, parse_ward
from armorlab.rules.facts import PHYSICAL, AttackKind
from armorlab.rules.games.game import highest_first
from armorlab.rules.steps import Step
from armorlab.rules.terms import Figure
from armorlab.support.text import listed


def _warded_types(creature: Creature) -> set[str]:
    """Give the damage types that its 5e resistances and immunities name.

    For these, `dr` and `resist` are ignored, as a pasted block fills those only for use in Pathfinder.
    """
    given = fifth_options(creature)
    return {parse_ward(entry).type for entry in (*(given.resistances or ()), *given.immunities)}


def own_dr(creature: Creature) -> tuple[Reduction, ...]:
    has_stand_ins = creature.dr and not _warded_types(creature).isdisjoint((PHYSICAL, *WEAPON_TYPES))
    entries = [*fifth_options(creature).dr, *(() if has_stand_ins else creature.dr)]
    return highest_first(creature, map(parse_reduction, entries))


def stand_ins(creature: Creature) -> list[str]:
    """Name the fields that 5e passes over, as a resistance or an immunity takes their place."""
    warded = _warded_types(creature)
    has_dr = creature.dr and not warded.isdisjoint((PHYSICAL, *WEAPON_TYPES))
    return ["dr"] * bool(has_dr) + ["resist"] * bool(creature.resist and creature.resist.keys() <= warded)


def _names(ward: Ward, kind: str) -> bool:
    is_physical = kind in WEAPON_TYPES or kind == PHYSICAL
    return (
        ward.type == kind or (ward.type == PHYSICAL and is_physical) or (ward.type, kind) == ("piercing", "ballistic")
    )


def _covers(entries: Sequence[str], types: Sequence[str], offers: frozenset[str]) -> bool:
    """Say whether each of the types has an entry that the attack does not bypass."""
    held = [ward for ward in map(parse_ward, entries) if not ward.bypass.bypassed_by(offers)]
    return bool(held) and all(any(_names(ward, kind) for ward in held) for kind in types)


def _judged_alone(kind: AttackKind, total: str) -> list[list[str]]:
    """List the types of a total's main damage, and then each other type in it."""
    if total != PHYSICAL:
        return [[total]]
    main = list(kind.physical_types if kind.is_physical else kind.physical_types[:1])
    others = dict.fromkeys(one for one in kind.extra_types if one in WEAPON_TYPES and [one] != main[:1])
    return [main or [PHYSICAL], *([one] for one in others)]


def _flat_resistance(creature: Creature, kind: str) -> int:
    names = {kind, "piercing"} if kind == "ballistic" else {kind}
    return max((creature.resist.get(name, 0) for name in names - _warded_types(creature)), default=0)


def _steps(creature: Creature, types: list[str], offers: frozenset[str]) -> tuple[Step, ...]:
    given, name, steps = fifth_options(creature), listed(types), []
    if creature.resist and (flat := min(_flat_resistance(creature, kind) for kind in types)):
        steps.append(Step(f"{name} resistance {flat}", "subtract", flat))
    if _covers(creature.immune + given.immunities, types, offers):
        steps.append(Step(f"immune to {name}", "keep", 0))
    if _covers(given.resistances or (), types, offers):
        steps.append(Step(f"resistance to {name} halves it", "keep", 50))
    if _covers(creature.vulnerable, types, offers):
        steps.append(Step(f"vulnerable to {name}", "keep", 200))
    return tuple(steps)


def type_steps(creature: Creature, kind: AttackKind, total: str) -> list[tuple[str, tuple[Step, ...]]]:
    given = fifth_options(creature)
    if not (creature.resist or creature.immune or creature.vulnerable or given.resistances or given.immunities):
        return []
    found = [(listed(types), _steps(creature, types, kind.offers)) for types in _judged_alone(kind, total)]
    return found if any(steps for _, steps in found) else []


def _lists(creature: Creature) -> dict[str, list[str]]:
    given = fifth_options(creature)
    lists = {"Resists": given.resistances or [], "Immune": list(dict.fromkeys(creature.immune + given.immunities))}
    return {label: entries for label, entries in lists.items() if entries}


def lines(creature: Creature) -> list[Figure]:
    return [Figure(label, ", ".join(entries)) for label, entries in _lists(creature).items()]


def figures(creature: Creature, kind: AttackKind) -> list[Figure]:
    found: dict[Figure, None] = {}
    for label, entries in _lists(creature).items():
        for types in (types for total in kind.totals for types in _judged_alone(kind, total)):
            met = [entry for entry in entries if any(_names(parse_ward(entry), one) for one in types)]
            if met and _covers(entries, types, kind.offers):
                remark = "it takes half" if label == "Resists" else "it takes none"
                found[Figure(label, ", ".join(met), remark=remark, standing="applies")] = None
            elif met:
                remark = "bypassed: the attack has what gets past it"
                found[Figure(label, ", ".join(met), remark=remark, standing="bypassed")] = None
    return list(found)
