"""A creature in words, as a stat block would give it."""

from itertools import groupby
from typing import get_args

from armorlab.compare.wording import in_game_words, wards_in_words
from armorlab.dice import spoken
from armorlab.dice.wording import Spoken
from armorlab.document import Attack, Combatant
from armorlab.document.rulebook import published
from armorlab.models.attack import BaseAttack, Extra
from armorlab.models.creature import Ability, Creature, traits_in_words
from armorlab.models.gear import Armor, Gear, Shield
from armorlab.rules.feats import FEATS
from armorlab.rules.terms import Figure
from armorlab.rules.variant import Variant
from armorlab.support.text import counted, signed
from armorlab.ui.form.fields import as_text, fields_of
from armorlab.ui.form.relevance import stand_ins
from armorlab.ui.form.words import as_shown, gear_label, setting
from armorlab.work.draft import GEAR_TABLES, get

_STANDARD = published("standard")
_WORDED_APART = {
    *("name", "size", "hp", "attacks"),
    *(f"{kind}.{name}" for kind in GEAR_TABLES for name in ("name", "enhancement", "material")),
}
_FEAT_STATES = {"feats": "{}", "unused_feats": "{} (off)", "counted_feats": "{} (counted)"}


def title(creature: Combatant) -> str:
    return creature.name.strip() or "Unnamed creature"


def vitals(creature: Combatant) -> str:
    return (
        f"{creature.size.title()}, {creature.level} Hit {'Die' if creature.level == 1 else 'Dice'}, {creature.hp:,} hp"
    )


def printed_ac(creature: Combatant, baseline: str = "standard") -> Figure:
    return published(baseline).defending(creature).defense_lines()[0]


def in_brief(creature: Combatant, baseline: str) -> str:
    attacks = counted(sum(attack.count for attack in creature.attacks), "attack")
    return f"{vitals(creature)}, AC {printed_ac(creature, baseline).text}, {attacks}"


def gear_name(item: Gear, label: str) -> str:
    return " ".join(filter(None, (signed(item.enhancement) if item.enhancement else "", item.material, label)))


def gear_in_game(item: Armor | Shield, baseline: str) -> str:
    return gear_name(item, gear_label(item, baseline))


def attack_in_brief(attack: BaseAttack, creature: Creature, variant: Variant) -> str:
    extras = "".join(f" + {spoken(extra.damage)} {extra.type}" for extra in attack.extra if not extra.is_conditional)
    return f"{attack.label} {variant.aim(creature, attack)}".rstrip() + f", {spoken(attack.damage)}{extras}"


def attack_lines(creature: Combatant, variant: Variant = _STANDARD, as_typed: bool = False) -> list[str]:
    """Give a line for each weapon, such as `longsword +11/+6/+1 (1d8+4 slashing)`."""
    routines = groupby(creature.attacks, _weapon)
    return [_routine_line(list(routine), creature, variant, as_typed) for _, routine in routines]


def attacks_line(creature: Combatant, variant: Variant = _STANDARD) -> str:
    return ", ".join(attack_lines(creature, variant))


def _weapon(attack: Attack) -> object:
    return object() if attack.bonus is None else vars(attack) | {"bonus": None, "count": None}


def _routine_line(routine: list[Attack], creature: Combatant, variant: Variant, as_typed: bool) -> str:
    attack, said = routine[0], Spoken if as_typed else spoken
    if len(routine) > 1:
        head = [attack.label, "/".join(variant.aim(creature, one) for one in routine for _ in range(one.count))]
    else:
        head = [f"{attack.count} ×" if attack.count > 1 else "", attack.label, variant.aim(creature, attack)]
    if attack.touch:
        head.append("touch")
    effect = ""
    if attack.threat < 20:
        effect += f"/{attack.threat}–20"
    if variant.game.multiplier(attack) != 2:
        effect += f"/×{attack.multiplier}"
    main = said(attack.damage)
    effect = main.with_comma(effect + in_game_words(f" {', '.join(attack.types)}", variant.game.id))
    if attack.extra:
        extras = "".join(f" plus {said(extra.damage)} {extra.type}{_proviso(extra)}" for extra in attack.extra)
        effect += "," * bool(main.how) + in_game_words(extras, variant.game.id)
    if attack.dc is not None:
        effect += f"; DC {attack.dc}"
    return f"{' '.join(filter(None, head))} ({effect})"


def _proviso(extra: Extra) -> str:
    if extra.spends:
        return f" for one of its {extra.spends}"
    return " at times" if extra.is_conditional else ""


def resistances(creature: Combatant) -> dict[str, str]:
    lists = {"Resists": creature.resist, "Immune": creature.immune, "Vulnerable": creature.vulnerable}
    traits = traits_in_words(creature.traits)
    return {label: as_text(value) for label, value in (lists | {"Traits": traits}).items() if value}


def gear(creature: Combatant, baseline: str) -> dict[str, str]:
    items = {"Armor": creature.armor, "Shield": creature.shield}
    return {label: gear_in_game(item, baseline) for label, item in items.items() if item}


def scores(creature: Combatant) -> str:
    return ", ".join(f"{name[:3].title()} {as_text(getattr(creature, name)) or '—'}" for name in get_args(Ability))


def saves(creature: Combatant, is_fifth: bool = False) -> str:
    hardy, quick = ("Con", "Dex") if is_fifth else ("Fortitude", "Reflex")
    return f"{hardy} {signed(creature.fortitude)}, {quick} {signed(creature.reflex)}"


def settings_in_words(creature: Combatant, baseline: str) -> dict[str, str]:
    """Give each field that is set, in a few words, by its path. The name, gear, attacks and vitals are left out.

    In 5e, so are its stand-ins for Pathfinder.
    """
    found: dict[str, str] = {}
    left_out = {*_WORDED_APART, *(stand_ins(creature) if baseline == "fifth" else ())}
    for name, field in fields_of(Combatant).items():
        owner = name.partition(".")[0]
        if name in left_out or (getattr(creature, owner, "") is None and owner != name):
            continue
        value = get(creature, name)
        if name in _FEAT_STATES:
            found |= {f"{name}.{feat}": _FEAT_STATES[name].format(FEATS[feat].name) for feat in value}
        elif field.row_model:
            found |= {f"{name}.{place}": field.title.lower() for place in range(len(value))}
        elif (text := as_text(value)) != field.default:
            if name in ("fifth.resistances", "fifth.immunities"):
                text = wards_in_words(value)
            found[name] = setting(as_shown(field, baseline), in_game_words(text, baseline) or "—")
    return found


def _ward(figure: Figure) -> str:
    return wards_in_words(figure.text.split(", ")) if figure.label in ("Resists", "Immune") else figure.text


def description(creature: Combatant, baseline: str = "standard") -> dict[str, str]:
    """Give all that a reader should check against the printed block."""
    rules, ac = published(baseline), printed_ac(creature, baseline)
    lines = {
        "Creature": vitals(creature),
        "AC": f"{ac.text} ({', '.join(f'{signed(term.value)} {term.label}' for term in ac.terms[1:]) or 'base'})",
        "Gear": ", ".join(gear(creature, baseline).values()),
        "DR": ", ".join(creature.dr).replace("/-", "/—"),
        **resistances(creature),
        "Scores": scores(creature),
        "Bonuses": f"base attack {signed(creature.base_attack)}, {saves(creature)}",
        "Attacks": attacks_line(creature, rules),
        "Feats": ", ".join(FEATS[feat].name for feat in (*creature.feats, *creature.unused_feats)),
    }
    if baseline == "fifth":
        wards = {line.label: _ward(line) for line in rules.lines(creature)[1:]}
        lines = {label: text for label, text in lines.items() if label not in ("DR", "Bonuses")} | wards
    return {label: text for label, text in lines.items() if text}
