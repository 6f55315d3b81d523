"""Draws the set-up of an encounter."""

from collections.abc import Mapping
from typing import Any

from armorlab.document import MAX_SIDE, Combatant, Encounter, Member, Scenario, Side
from armorlab.fights.line_up import SIDE_NAMES, lost_protectors, places_of, sides_of
from armorlab.fights.party import PARTY_LEVEL
from armorlab.fights.setting_up import (
    attacks_listed,
    attacks_unused,
    conduct_of,
    spells_past_a_zone,
)
from armorlab.support.text import counted, listed, signed
from armorlab.ui.fight import actions
from armorlab.ui.fight.caveats import caveats
from armorlab.ui.fight.session import real_dice_switch
from armorlab.ui.fight.shelf import KeptFight, kept_fights, worked_fights
from armorlab.ui.form.controls import control, field_id
from armorlab.ui.form.creature import creature_form, fold
from armorlab.ui.form.creature_words import attack_lines, gear_in_game
from armorlab.ui.form.fields import field_of, fields_of, plain_choices
from armorlab.ui.form.rulings import rulings_form
from armorlab.ui.log.abilities import ability_lines, marked_name
from armorlab.ui.log.view import seed_field
from armorlab.ui.widgets.basic import bullets, button, card, hint, notice, toolbar
from armorlab.ui.widgets.html import Content, Html, join, tag
from armorlab.ui.widgets.wording import with_minus
from armorlab.work.draft import get
from armorlab.work.form_state import FormState

SIDES = "encounter.sides"
PATHFINDER_NOTES = (
    "Whoever is staggered or disabled makes one attack a round, and an attack costs the disabled 1 hit point.",
    "Whoever is cowering, helpless, pinned or stunned loses its turn.",
)
FIFTH_NOTES = ("Whoever is paralyzed or stunned loses its turn.",)
COMMON_NOTES = (
    "Undead, constructs and objects are destroyed at 0 hit points.",
    "There is no map. Movement, reach, bleeding and stabilizing are left to you: use Adjust in mid-fight.",
)


def member_path(side: int, place: int) -> str:
    return f"{SIDES}.{side}.members.{place}"


def drafted_sides(state: FormState) -> list[dict[str, Any]]:
    """Give both sides as typed. Until there is an encounter, they are the attacker and the defender."""
    sides: list[dict[str, Any]] = get(state.draft, SIDES) or [
        {"members": [{"combatant": {"name": role.title()} | state.draft.get(role, {})}]}
        for role in ("attacker", "defender")
    ]
    return [{"members": [], **side} for side in [*sides, {}]][:2]


def _summary(scenario: Scenario, member: Member, identifier: str) -> Html:
    creature, rules = member.combatant, scenario.rules
    gear = [gear_in_game(item, scenario.baseline) for item in (creature.armor, creature.wielded_shield) if item]
    facts = [
        f"{creature.hp:,} hp",
        *(f"{one.label} {with_minus(one.text)}" for one in rules.lines(creature)[:1]),
        *gear,
    ]
    if not rules.turn_order.in_ticks:
        facts.append(f"initiative {signed(creature.modifier('dexterity') + creature.initiative + member.initiative)}")
    attacks, abilities = "; ".join(attack_lines(creature, rules)), ability_lines(creature, rules)
    unarmed = not creature.actions and tag("p", "No attacks: it only stands there.", class_="hint unarmed")
    return join(
        hint(" · ".join(facts)),
        hint(attacks) if attacks else unarmed,
        bool(abilities) and hint(" ".join(abilities)),
        caveats(creature, rules, identifier),
    )


def _room_in_the_turn(scenario: Scenario, member: Member, side: int, place: int) -> Content:
    creature = member.combatant
    made, unused = attacks_listed(creature), attacks_unused(creature, scenario.rules)
    if not unused:
        return None
    words = f"Attacks per turn is {made + unused}, but it makes only the {counted(made, 'attack')} listed."
    label = f"Fill the turn with its {creature.attacks[0].label}"
    return notice(tag("span", words), button(label, actions.FillTurn(side, place), kind="quiet"))


def _zone_notes(scenario: Scenario, side: int) -> Content:
    places, turn_order = places_of(sides_of(scenario)), conduct_of(scenario)
    own = [place for place in places if place[1] == side]
    lost = [notice(line, kind="warning") for line in lost_protectors(own, turn_order)]
    if len(own) < 2 or not any(turn_order.has_zone(member.combatant) for _, _, member in own):
        return lost
    words = (
        "A shield's zone covers allies only against spells marked Area: mark Acid Splash, Ray of Frost and their like."
    )
    if unmarked := spells_past_a_zone(places, side):
        words += f" Not marked: {listed(unmarked)}."
    return lost, hint(words)


def _editor(state: FormState, side: int, place: int) -> Html:
    scenario, fields, path = state.scenario, fields_of(Member), member_path(side, place)
    turn_order = conduct_of(scenario)
    zones = [
        name for name, at, one in places_of(sides_of(scenario)) if at == side and turn_order.has_zone(one.combatant)
    ]
    zone = fields["zone_of"]._replace(kind="select", choices=(("", "nobody"), *plain_choices(zones)))
    own = (
        control(state, f"{path}.count", fields["count"]),
        not turn_order.in_ticks and control(state, f"{path}.initiative", fields["initiative"]),
        control(state, f"{path}.flees_at", fields["flees_at"]),
        bool(zones or get(state.draft, f"{path}.zone_of")) and control(state, f"{path}.zone_of", zone, 12),
        control(state, f"{path}.combatant.adapts", field_of(Combatant, "adapts"), 12),
    )
    move = toolbar(button("Move to the other side", actions.ChangeSides(side, place), kind="quiet"))
    return tag("div", tag("div", own, class_="fields"), move, creature_form(state, f"{path}.combatant"), class_="card")


def _member(state: FormState, side: int, place: int, typed: Mapping[str, Any], editing: str) -> Html:
    path = member_path(side, place)
    name = str(get(dict(typed), "combatant.name") or "Combatant")
    members = sides_of(state.scenario)[side].members
    member = members[place] if place < len(members) else None
    faulty = bool(state.problem_within(path))
    is_open = path == editing or faulty
    tools = toolbar(
        button("+1", actions.OneMore(side, place), kind="quiet", aria_label=f"+1 {name}"),
        button(
            "Edit",
            actions.EditMember(side, place),
            kind="quiet",
            aria_label=f"Edit {name}",
            aria_expanded=str(is_open).lower(),
        ),
        button("Remove", actions.RemoveMember(side, place), kind="quiet", aria_label=f"Remove {name}"),
    )
    times = member and member.count > 1 and tag("span", f"× {member.count}", class_="badge")
    return tag(
        "li",
        tag(
            "div",
            tag("h3", marked_name(name, member.combatant, state.variant) if member else name, " ", times),
            tools,
            class_="card-head",
        ),
        member and _summary(state.scenario, member, field_id(path)),
        member and _room_in_the_turn(state.scenario, member, side, place),
        is_open and _editor(state, side, place),
        id=f"{field_id(path)}-row",
        class_="member",
    )


def _side(state: FormState, side: int, typed: Mapping[str, Any], editing: str) -> Html:
    path = f"{SIDES}.{side}"
    size = sum(member.count for member in sides_of(state.scenario)[side].members)
    name_field = fields_of(Side)["name"]._replace(title="Name of the side", default=SIDE_NAMES[side])
    is_drafted = get(state.draft, path) is not None
    members = [_member(state, side, place, member, editing) for place, member in enumerate(typed["members"])]
    add = toolbar(
        button("+ Add a combatant", actions.PickMember(side), id=f"fight-add-{side}"),
        button(
            f"+ Level {PARTY_LEVEL} party",
            actions.AddParty(side),
            kind="quiet",
            title="A fighter, cleric, rogue and wizard",
        ),
        (
            button(f"+ {name}", actions.AddRole(side, role), kind="quiet", title=f"A copy of the {role} in Odds")
            for role in ("attacker", "defender")
            for name in [getattr(state.scenario, role).name.strip() or role.title()]
        ),
    )
    return card(
        str(typed.get("name", "")).strip() or SIDE_NAMES[side],
        tag("ul", members, class_="members") if members else hint("Nobody yet. A fight needs someone on each side."),
        size > MAX_SIDE and notice(f"A side can have at most {MAX_SIDE} combatants.", kind="error"),
        _zone_notes(state.scenario, side),
        add,
        is_drafted and tag("div", control(state, f"{path}.name", name_field, 12), class_="fields"),
        tools=tag("span", counted(size, "combatant"), class_="hint"),
        id=f"fight-side-{side}",
    )


def _settings(state: FormState) -> Html:
    fields, turn_order, variant = fields_of(Encounter), state.variant.turn_order, state.variant
    notes = (*(FIFTH_NOTES if state.plays_fifth else PATHFINDER_NOTES), *COMMON_NOTES)
    has_flat_feet = not state.plays_fifth or bool(get(state.draft, "encounter.flat_footed"))
    return card(
        f"How it runs under {variant.short_name}",
        tag("div", bullets((*turn_order.flow, *variant.wounds.explanation, *notes)), class_="hint"),
        tag(
            "div",
            control(state, "encounter.max_rounds", fields["max_rounds"], 6),
            tag("div", seed_field(state), class_="span-6"),
            has_flat_feet and control(state, "encounter.flat_footed", fields["flat_footed"], 12),
            class_="fields",
        ),
        fold("fight-rulings", "Rulings", rulings_form(state, variant.base, "fight")),
    )


def setup_view(
    state: FormState,
    editing: str,
    fights: Mapping[str, KeptFight],
    current: str,
    real_dice: bool,
    news: Content,
    who_wins: Content,
) -> Html:
    """`current` is the key of the fight that was last at the table."""
    resume = current in fights and button(
        "Back to the fight", actions.Resume(current), kind="primary", id="fight-resume", title=fights[current].moment
    )
    label, kind = ("Start a new fight", "") if resume else ("Start the fight", "primary")
    start = button(label, actions.Start(), kind=kind, id="fight-start")
    if get(state.draft, SIDES):
        intro = hint(
            "Set up two sides, then run their fight. ", button("Reset both", actions.ResetSides(), kind="quiet")
        )
    else:
        intro = hint("These are the attacker and the defender from Odds. Changes here go to a copy.")
    head = tag("div", toolbar(resume, start), intro, real_dice_switch(real_dice), class_="fight-head")
    sides = (_side(state, side, typed, editing) for side, typed in enumerate(drafted_sides(state)))
    wins = tag("div", who_wins, id="who-wins")
    shelf = tag("div", kept_fights(fights), state.baseline != "fifth" and worked_fights(), class_="column")
    return join(head, news, tag("div", sides, class_="pair"), wins, tag("div", _settings(state), shelf, class_="pair"))
