import re

import pytest

from armorlab import Attack, Combatant, Scenario, calculate
from armorlab.catalog.bestiary import bestiary, monster
from armorlab.catalog.builds import builds
from armorlab.ui.form.creature import creature_form
from armorlab.ui.form.fields import fields_of
from armorlab.ui.form.places import first_problem
from armorlab.ui.form.slots import form_regions, who
from armorlab.ui.shell import frame as shell_frame
from armorlab.variants import PUBLISHED
from armorlab.work.draft import put, to_draft, validate, with_routine
from armorlab.work.form_state import FormState

KEYED = {
    "id": "keyed",
    "tables": {
        "guard": {"by": "class", "rows": {"monk": 3}},
        "grave": {"by": "type", "rows": {"undead": 1}},
        "bite": {"by": "weapon", "rows": {"warhammer": 4}},
    },
    "defense": "ac + guard + grave - bite",
}


def state_with(**edits):
    draft, scenario, _ = shell_frame.opening_state()
    for path, value in edits.items():
        put(draft, path.replace("__", "."), value)
    valid, problems = validate(draft)
    return FormState(draft, valid or scenario, problems)


def paths(html):
    return set(re.findall('data-path="([^"]+)"', html))


def test_every_field_can_be_set_under_some_variant():
    shown = set()
    gear = [{"armor": {"name": name}, "shield": {"name": "buckler"}} for name in ("leather", "full plate")]
    skilled = {"opposed": {"dodge_expertise": True}, "counted_feats": ["deadly-aim"], "feats": ["vital-strike"]}
    attacks = [{"bonus": 1, "dc": 10, "save_with": "will"}]
    for variant in (*PUBLISHED, "keyed"):
        for creature in (*gear, skilled | {"regeneration": {"amount": 5}}):
            creatures = {"defender": creature | {"attacks": attacks}, "attacker": {"attacks": attacks}}
            state = state_with(variant=variant, house_rules=[KEYED], **creatures)
            shown |= paths(creature_form(state, "defender", "defender"))
    fields = [
        *fields_of(Combatant).values(),
        *(f._replace(name=f"attacks.0.{f.name}") for f in fields_of(Attack).values()),
    ]
    typed_as_to_hit = {"defender.attacks.0.bonus_dice"}
    tags = {"defender.tags.guard", "defender.tags.grave", "defender.attacks.0.tags.bite"}
    assert shown | typed_as_to_hit == tags | {f"defender.{field.name}" for field in fields if field.kind != "rows"}


@pytest.mark.parametrize("role", ["attacker", "defender", "both"])
def test_no_field_stands_twice(role):
    identifiers = re.findall(' id="([^"]+)"', creature_form(state_with(), "defender", role))
    assert len(identifiers) == len(set(identifiers)) > 30


def test_an_unused_field_is_hidden_until_it_is_set_and_then_has_a_note():
    assert "defender.dodge" not in paths(creature_form(state_with(variant="psr"), "defender"))
    html = creature_form(state_with(variant="psr", defender__dodge="2"), "defender")
    assert "Dodge changes nothing under PSR." in html


def test_an_assumed_value_shows_until_it_is_typed_over():
    def field(**edits):
        html = creature_form(state_with(variant="opposed", **edits), "defender")
        return re.search('<div id="defender-opposed-dr-field".*?</div>', html)[0]

    assert 'placeholder="4"' in field()
    assert "assumed" in field()
    assert "assumed" not in field(defender__opposed__dr="6")


def test_a_bad_entry_in_a_list_is_reported_at_its_field():
    state = state_with(defender__dr="5/magic, 10")
    assert re.search('value="5/magic, 10"[^>]*aria-invalid="true"', creature_form(state, "defender"))
    assert state.scenario.defender.dr == []


def test_taking_armor_off_keeps_its_details_for_later():
    state = state_with(defender__armor__enhancement="2", defender__armor__name="")
    assert (state.scenario.defender.armor, state.draft["defender"]["armor"]["enhancement"]) == (None, "2")


def test_unnamed_armor_survives_the_form():
    scenario, _ = validate({"defender": to_draft(Combatant(armor={"bonus": 5}, constitution=None))})
    assert (scenario.defender.armor.total_bonus, scenario.defender.constitution) == (5, None)


def encounter_with(member):
    return {"sides": [{"members": [{}]}, {"members": [{}, member]}]}


@pytest.mark.parametrize(
    ("edit", "place"),
    [
        ({"defender__hp": "lots"}, "Defender → Hit points"),
        ({"defender__armor__enhancement": "x"}, "Defender → Enhancement"),
        ({"attacker__attacks__0__damage": "2d"}, "Attacker → Attacks 1 → Damage"),
        ({"seed": "-1"}, "Seed"),
        ({"encounter": encounter_with({"combatant": {"hp": "x"}})}, "Sides 2 → Combatants 2 → Hit points"),
    ],
)
def test_stale_results_name_the_field_to_fix(edit, place):
    problems = state_with(**edit).problems
    assert first_problem(problems) == f"{place}: {next(iter(problems.values()))}"
    assert f"Fix {place}: " in shell_frame.staleness(problems, "")


def test_a_slots_line_names_gear_as_the_game_does():
    state = state_with(baseline="fifth", defender__shield__name="heavy steel")
    assert "AC 20, plate, shield," in who(state.scenario.defender, state)


def test_a_slots_line_hides_nothing():
    state = state_with(attacker__name="Fighter", attacker__psr__at_least="17", attacker__constitution="—")
    assert who(state.scenario.attacker, state) == (
        "Large, 30 hp, AC 17, hide, level 4, Str 21, Dex 8, Con —, base attack 3, natural armor 5, "
        "defense is at least 17; greatclub +7 (2d8+7 bludgeoning)"
    )


def test_the_old_armors_overrides_are_named_as_set_aside():
    state = state_with(attacker__armor__bonus="3", attacker__armor__name="full plate")
    assert "Set aside for hide: armor bonus 3." in creature_form(state, "attacker", "attacker")


def offered_feats(**edits):
    html = creature_form(state_with(**edits), "attacker", "attacker")
    return re.findall('value="([a-z-]+)"( checked)? data-path="attacker.feats"', html)


def test_feats_are_offered_only_where_they_can_apply():
    assert offered_feats() == [("power-attack", ""), ("vital-strike", "")]
    assert offered_feats(baseline="fifth") == [("great-weapon-master", "")]
    assert offered_feats(baseline="fifth", attacker__attacks__0__ranged=True) == [("sharpshooter", "")]
    assert offered_feats(attacker__counted_feats=["power-attack"]) == [("vital-strike", "")]
    assert offered_feats(attacker__attacks__0__bonus="") == []
    assert offered_feats(attacker__attacks__0__bonus="", attacker__feats=["deadly-aim"]) == [("deadly-aim", " checked")]


def test_base_attack_shows_once_a_feat_depends_on_it():
    def shows(feats):
        state = state_with(variant="standard", attacker={"feats": feats, "attacks": [{"bonus": 1}]})
        return "attacker.base_attack" in paths(creature_form(state, "attacker", "attacker"))

    assert (shows([]), shows(["power-attack"])) == (False, True)


def test_neither_game_sees_the_others_clutter():
    def form(game):
        creature = {"armor": {"name": "leather"}, "attacks": [{"bonus": 1, "extra": [{}]}]}
        return "".join(
            form_regions(state_with(baseline=game, variant=game, attacker=creature, defender=creature)).values()
        )

    pathfinder, fifth = form("standard"), form("fifth")
    for word in (
        "Advantage",
        "Resistances",
        "Once a round",
        "Sharpshooter",
        "restrained",
        "Dex save",
        "5e",
        "radiant",
        "thunder",
    ):
        assert (word in pathfinder, word in fifth) == (False, True), word
    for word in ("Multiplier", "Power Attack", "flat-footed", "Enhancement", "Brilliant", "Reflex", "banded", "Dodge"):
        assert (word in pathfinder, word in fifth) == (True, False), word
    assert not any(word in fifth for word in ("mithral", "bracers", "cold iron", "negative"))


def test_a_5e_creatures_stand_ins_cause_no_warning_and_no_line_in_5e():
    def shown(creature, baseline):
        scenario = Scenario(
            baseline=baseline, variant="armor-as-dr", attacker={"attacks": [{"bonus": 5}]}, defender=creature
        )
        notes = [note for attack in calculate(scenario).attacks for note in attack.notes]
        return " ".join([form_regions(FormState(to_draft(scenario), scenario, {}))["defender-form"], *notes])

    monsters = [monster(f"5e-{name}").combatant for name in ("frost-giant", "black-pudding", "swarm-of-rats")]
    for creature in (*monsters, builds("fifth")["monk"].at(5)):
        assert not re.search("[Oo]ther AC|no account|no 5e facts", shown(creature, "fifth")), creature["name"]
    assert "other AC 2" in shown(monsters[0], "standard")
    assert "no account of Pathfinder's other AC or the trait swarm" in shown({"other": 2, "traits": ["swarm"]}, "fifth")


def test_a_creature_with_only_stand_ins_has_a_note_under_5e():
    def noted(**edits):
        return "no 5e facts" in form_regions(state_with(defender__dr="5/magic", **edits))["defender-form"]

    assert noted(variant="fifth")
    assert not noted(variant="fifth", defender__fifth__resistances="none")
    assert not noted(variant="standard")


@pytest.mark.parametrize("variant", [name for name in PUBLISHED if name != "standard"])
def test_5e_has_its_own_fields_under_every_rule(variant):
    state = state_with(baseline="fifth", variant=variant, defender__fifth__dr="3/magic")
    html = "".join(form_regions(state).values())
    own = ("dr", "proficiency", "other", "resistances", "immunities")
    assert {"attacker.attacks.0.advantage", *(f"defender.fifth.{name}" for name in own)} <= paths(html)
    assert 'value="ring mail"' in html
    assert not {"defender.dr", "defender.dodge", "attacker.attacks.0.touch"} & paths(html)
    assert state.scenario.defender.fifth.dr == ["3/magic"]


def test_a_label_that_is_not_understood_has_a_note_at_its_field():
    html = creature_form(state_with(attacker__attacks__0__damage="1d8+1d6[zap]"), "attacker", "attacker")
    assert re.search('id="attacker-attacks-0-damage-note"[^>]*>The label .zap. is not understood', html)


def test_class_type_and_tags_show_only_under_a_rule_with_such_tables():
    def state(variant, **edits):
        return state_with(variant=variant, house_rules=[KEYED], defender__class="monk", **edits)

    keyed = {"defender.class", "defender.type", "defender.tags.guard", "attacker.attacks.0.tags.bite"}
    assert keyed <= paths("".join(form_regions(state("keyed")).values()))
    assert not keyed & paths("".join(form_regions(state("standard")).values()))
    defenses = [calculate(state("keyed", defender__tags__guard=tag).scenario).defense for tag in ("", "5")]
    assert defenses == [23, 25]
    faulty = state("standard", defender__tags__guard="lots")
    assert "defender.tags.guard" in paths(creature_form(faulty, "defender", "defender"))
    assert first_problem(faulty.problems).startswith("Defender → Guard: ")


def test_a_guess_is_marked_until_its_field_is_edited():
    about = {"guessed": {"armor": "It is taken as full plate.", "hp": "They are the average."}}
    assert creature_form(state_with(defender__about=about), "defender").count(">guessed<") == 2
    state = state_with(defender__about=about, defender__hp="41", defender__name="Sir Kay")
    assert state.scenario.defender.about.guessed == {"armor": "It is taken as full plate."}
    assert "It is taken as full plate." in creature_form(state, "defender")


@pytest.mark.parametrize(("game", "baseline"), [("pathfinder", "standard"), ("5e", "fifth")])
def test_an_edit_loses_nothing_else_of_a_creature(game, baseline):
    heroes = [build.at(11) for build in builds(baseline).values()]
    for creature in map(Combatant.model_validate, (*heroes, *(one.combatant for one in bestiary(game)[::15]))):
        draft = {"attacker": to_draft(creature)}
        put(draft, "attacker.name", "Edited")
        edited = validate(draft)[0].attacker
        assert edited.model_dump(exclude={"armor", "shield"}) == creature.model_dump(exclude={"armor", "shield"}) | {
            "name": "Edited"
        }


def test_swapping_in_a_routine_keeps_the_attacks_that_it_replaces():
    sword = [{"name": "sword", "bonus": 11}, {"name": "sword", "bonus": 6}]
    ranger = Combatant(attacks=sword, routines=[[{"name": "bow", "bonus": 12, "ranged": True}]])
    swapped = validate({"attacker": with_routine(to_draft(ranger), 0)})[0].attacker
    assert (swapped.attacks, swapped.routines) == (ranger.routines[0], [ranger.attacks])


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("", "With no class, its guard is 0. The rows are monk."),
        ("mnok", 'There is no row for "mnok", so its guard is 0. Did you mean monk?'),
        ("Monk 5", None),
    ],
)
def test_a_class_that_fits_no_row_is_said_under_its_field(typed, note):
    state = state_with(house_rules=[KEYED], variant="keyed", defender__class=typed)
    found = re.search('id="defender-class-note"[^>]*>([^<]*)', creature_form(state, "defender", "defender"))
    assert (found and found[1]) == note


def test_nothing_is_said_of_a_monster_that_has_no_class():
    state = state_with(house_rules=[KEYED], variant="keyed", defender__class="", defender__type="undead")
    assert "defender-class-note" not in creature_form(state, "defender", "defender")


def test_a_guess_about_the_attacks_is_said_once():
    state = state_with(attacker__about={"guessed": {"attacks": "It may draw a second sword."}})
    assert creature_form(state, "attacker", "attacker").count("It may draw a second sword.") == 1
