"""The defender's and the attacker's cards: who is in each, in a line, and the form under it."""

from collections.abc import Callable

from armorlab.document import Combatant
from armorlab.models.fifth import leans_on_stand_ins
from armorlab.ui.form.actions import PickCreature, SaveCreature, StartAfresh, SwapSides
from armorlab.ui.form.creature import creature_form, fold
from armorlab.ui.form.creature_words import attack_lines, gear_in_game, printed_ac, settings_in_words
from armorlab.ui.form.house_fields import creature_fields
from armorlab.ui.form.layout import Purpose
from armorlab.ui.form.relevance import house_tables, relevance, saves_asked_of
from armorlab.ui.form.rulings import rulings_form
from armorlab.ui.widgets.basic import button, hint, notice, toolbar
from armorlab.ui.widgets.html import Content, Html, join, tag
from armorlab.work.form_state import FormState


def forms(region: Callable[..., Html]) -> Html:
    """Lay out the two cards, the defender's first. `region` makes the frame's region of an id."""
    return tag(
        "div",
        region("defender-form", "section", class_="card", aria_label="Defender", tabindex=-1),
        button("⇅ Swap sides", SwapSides(), kind="quiet", id="swap"),
        region("attacker-form", "section", class_="card", aria_label="Attacker"),
        region("rulings-form"),
        hint("Feats and special abilities that have no field are left to you: put them into the totals."),
        id="forms",
    )


def form_regions(state: FormState) -> dict[str, Html]:
    base = state.variant.base
    rulings = fold("rulings-group", f"Rulings for {base.short_name}", rulings_form(state, base))
    return {
        "defender-form": _slot(state, "defender"),
        "attacker-form": _slot(state, "attacker"),
        "rulings-form": join(rulings and tag("section", rulings, class_="card", aria_label="Rulings")),
    }


def _slot(state: FormState, role: Purpose) -> Html:
    creature = getattr(state.scenario, role)
    tools = toolbar(
        button("Pick or paste", PickCreature(role), aria_label=f"Pick or paste the {role}"),
        button("Save", SaveCreature(role), kind="quiet", aria_label=f"Save the {role} to the roster"),
    )
    afresh = button("Start afresh", StartAfresh(role), aria_label=f"Start afresh with a blank {role}")
    line = (tag("strong", creature.name.strip() or "Unnamed"), f": {who(creature, state)}. ")
    return join(
        tag("div", tag("h2", role.title()), tools, class_="card-head"),
        tag("p", line, afresh, id=f"{role}-who", class_="who"),
        role == "defender" and _missing_facts(creature, state),
        creature_form(state, role, role),
    )


def who(creature: Combatant, state: FormState) -> str:
    """List what is set on a creature, in closed groups too. Background that the rule does not read is left out."""
    baseline, scenario = state.scenario.variant_for(state.baseline), state.scenario
    saves = saves_asked_of(scenario, "attacker" if creature is scenario.attacker else "defender")
    notes, keys = (
        relevance(state.variant, creature, saves=saves),
        creature_fields(house_tables(scenario, state.variant), "both"),
    )
    settings = (
        words
        for name, words in settings_in_words(creature, baseline.id).items()
        if not notes.is_background(name) and (name in keys or name not in ("class", "type"))
    )
    gear = (gear_in_game(item, baseline.id) for item in (creature.armor, creature.shield) if item)
    vitals = (creature.size.title(), f"{creature.hp:,} hp", f"AC {printed_ac(creature, baseline.id).text}")
    # Dice in words would wrap, and push the field below away from the one who is typing in it.
    attacks = attack_lines(creature, baseline, as_typed=True)
    return "; ".join((", ".join((*vitals, *gear, *settings)), *attacks))


def _missing_facts(creature: Combatant, state: FormState) -> Content:
    if not (state.plays_fifth and leans_on_stand_ins(creature)):
        return None
    words = (
        "It has no 5e facts of its own, so its AC comes from its gear and Dex, and any DR or resistance subtracts. "
        "Paste its 5e block again, or fill in Resistances (or “none”) and Other 5e AC."
    )
    return notice(words, kind="warning")
