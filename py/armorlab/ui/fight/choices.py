"""Draws the form in which the game master chooses actions."""

from collections import defaultdict

from armorlab.dice import spoken
from armorlab.document import Attack
from armorlab.fights import Declaration, Fight
from armorlab.fights.adjustments import is_locked, switchable_feats
from armorlab.fights.declarations import open_options, target_fields
from armorlab.fights.fighters import Fighter, FightOption
from armorlab.fights.tactic import reachable
from armorlab.rules.feats import FEATS
from armorlab.support.text import capitalized, counted, fold
from armorlab.ui.fight.actions import ChooseAction, SwitchFeat
from armorlab.ui.fight.tracks import hp_left
from armorlab.ui.form.creature_words import attack_in_brief, attacks_line
from armorlab.ui.log.abilities import effect_words
from armorlab.ui.widgets.basic import hint, labelled, options
from armorlab.ui.widgets.html import Content, Html, tag

SHORT_NAME = 18
"""An attack with a longer name may not fit the menu on a phone."""
_OTHER_CHOICES = {"wait": "End the turn", "flee": "Flee"}


def _option_of(fight: Fight, action: Declaration) -> FightOption | None:
    return fight.fighters[action.who].options[action.option] if action.does == "attack" else None


def _group(fighter: Fighter, option: FightOption) -> str:
    if option.action:
        return "Besides its action" if option.activity.is_bonus else "Actions"
    return "Attacks" if option.activity is fighter.options[0].activity else f"Or with its {option.activity.label}"


def _still_dealt(fight: Fight, who: int, attack: Attack) -> Attack:
    """Leave out the extra damage that is used up, for the turn or for the day."""
    track = fight.state.tracks[who]
    empty = {use.label for use, left in zip(track.fighter.uses, track.uses, strict=True) if not left}
    kept = [extra for extra in attack.extra if not (extra.once and track.once_spent) and extra.spends not in empty]
    return attack.model_copy(update={"extra": kept})


def _option_words(fight: Fight, who: int, option: FightOption, left: int) -> str:
    attack, action, track = option.attack, option.action, fight.state.tracks[who]
    if attack:
        words = attack_in_brief(_still_dealt(fight, who, attack), option.creature, fight.line_up.rules)
        if action and fold(action.label) != fold(attack.label):
            words = f"{action.label}: {words}"
    else:
        words = f"{option.label}, heals {spoken(action.heal)}" if action and action.heal else option.label
    if option.is_maneuver:
        return f"{words} ({counted(option.cost, 'action')})"
    if option.activity.use is not None and option not in track.todo:
        return f"{words} ({counted(track.uses[option.activity.use], 'use')})"
    return f"{words} ({left} left)" if attack and attack.count > 1 else words


def _menu(fight: Fight, action: Declaration) -> Content:
    fighter, groups = fight.fighters[action.who], defaultdict[str, dict[str, str]](dict)
    for index, left in open_options(fight, action.who).items():
        option = fighter.options[index]
        groups[_group(fighter, option)][str(index)] = _option_words(fight, action.who, option, left)
    chosen = str(action.option) if action.does == "attack" else action.does
    listings = (
        tag("optgroup", options(labels, chosen), label=name) if len(groups) > 1 else options(labels, chosen)
        for name, labels in groups.items()
    )
    return listings, options(_OTHER_CHOICES | ({"wait": "Wait"} if fight.turn_order.in_ticks else {}), chosen)


def button_label(fight: Fight, action: Declaration) -> str:
    if option := _option_of(fight, action):
        return "Attack" if option.attack else "Heal" if option.activity.heals else "Use it"
    return _OTHER_CHOICES[action.does]


def _explanation(fight: Fight, action: Declaration) -> Content:
    """Say in full what the chosen action does, as a menu shows only one short line."""
    option, rules = _option_of(fight, action), fight.line_up.rules
    if option and option.action:
        cost = f" It spends one use of its {option.action.spends}." if option.action.spends else ""
        bonus = " The turn goes on after it." if option.activity.is_bonus else ""
        label, effect = option.action.label, effect_words(option.action, option.creature, rules)
        named = capitalized(effect) if fold(effect).startswith(fold(label)) else f"{label}: {effect}"
        return hint(f"{named}.{cost}{bonus}")
    if option and option.attack and (option.attack.extra or len(option.label) > SHORT_NAME):
        alone = option.creature.model_copy(update={"attacks": [_still_dealt(fight, action.who, option.attack)]})
        return hint(f"{capitalized(attacks_line(alone, rules))}.")
    return None


def _select(name: str, choices: Content) -> Html:
    return tag("select", choices, name=name, id=f"fight-{name}", data_action=ChooseAction())


def _chip(label: str, **attributes: object) -> Html:
    return tag("label", tag("input", type="checkbox", **attributes), label, class_="chip")


def _chips(legend: str, *chips: Content) -> Html:
    return tag("fieldset", tag("legend", legend, class_="label"), tag("div", chips, class_="chips"), class_="switches")


def _candidates(fight: Fight, who: int, option: FightOption) -> tuple[list[int], list[int]]:
    """Give the usual targets of an option, and the others that the game master may name."""
    usual = fight.enemies(who) if option.attack else reachable(fight, who, option.index)
    return usual, [other for other in reachable(fight, who, option.index) if other not in usual]


def _target(fight: Fight, action: Declaration, option: FightOption) -> Html:
    def listing(among: list[int]) -> Html:
        labels = {str(other): f"{fight.fighters[other].name}, {hp_left(fight, other)}" for other in among}
        return options(labels, str(action.targets[0]))

    usual, others = _candidates(fight, action.who, option)
    choices = (listing(usual), bool(others) and tag("optgroup", listing(others), label="Allies and the fallen"))
    return labelled("Target", _select(target_fields(option, action.who)[0], choices))


def _several(fight: Fight, action: Declaration, option: FightOption) -> Html:
    name, (usual, others) = target_fields(option, action.who)[1], _candidates(fight, action.who, option)
    boxes = (
        _chip(
            fight.fighters[other].name,
            name=f"{name}-{other}",
            checked=other in action.targets,
            data_action=ChooseAction(),
        )
        for other in usual + others
    )
    legend = "Caught in the area" if option.attack else "Healed"
    return _chips(legend, tag("input", type="hidden", name=name, value="chosen"), boxes)


def _feats(fight: Fight, who: int) -> Content:
    boxes = [
        _chip(
            FEATS[feat].name,
            id=f"fight-{feat}-{who}",
            checked=feat in fight.fighters[who].creature.feats,
            disabled=is_locked(fight, who, feat),
            title=FEATS[feat].meaning,
            data_action=SwitchFeat(who, feat),
        )
        for feat in switchable_feats(fight, who)
    ]
    return bool(boxes) and _chips("Feats for this turn", boxes)


def _shield_box(action: Declaration) -> Html:
    name = f"shield-{action.who}"
    unticked = tag("input", type="hidden", name=name, value="down")  # A form leaves out a box that is not ticked.
    box = tag("input", type="checkbox", name=name, value="up", checked=action.shield, data_action=ChooseAction())
    return tag("div", unticked, tag("label", box, "Shield up", class_="check"), class_="shield")


def menus(fight: Fight, action: Declaration) -> Html:
    option = _option_of(fight, action)
    return tag(
        "div",
        labelled("Action", _select(f"does-{action.who}", _menu(fight, action))),
        _target(fight, action, option) if option and option.has_targets and not option.takes_several else None,
        class_="menus",
    )


def switches(fight: Fight, action: Declaration) -> Content:
    option = _option_of(fight, action)
    several = _several(fight, action, option) if option and option.takes_several else None
    return _explanation(fight, action), several, _feats(fight, action.who)


def declaration(fight: Fight, action: Declaration) -> Html:
    """Draw one fighter's choices for a tick."""
    name = fight.fighters[action.who].name
    return tag(
        "div",
        tag("p", tag("strong", name), " ", tag("span", hp_left(fight, action.who), class_="hint")),
        menus(fight, action),
        fight.can_declare_shield(action.who) and _shield_box(action),
        switches(fight, action),
        id=f"fight-choice-{action.who}",
        class_="declaration",
        role="group",
        aria_label=name,
    )
