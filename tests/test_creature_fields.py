"""Uses, actions, reactions and the facts that a creature carries."""

import json

import pytest

from armorlab import Combatant, Scenario
from armorlab.document import compact
from armorlab.models.problems import explain
from armorlab.work.saved.schema import schema_text

SMITE = {"attacks": [{"extra": [{"spends": "slot"}]}]}


def action(**fields):
    return {"uses": {"slots": 2}, "actions": [fields]}


@pytest.mark.parametrize(
    ("creature", "message"),
    [
        (action(heal=1, spends="slot"), 'actions[0].spends: "slot" is not one of this creature\'s uses; did you mean'),
        (SMITE, 'attacks[0].extra[0].spends: "slot" is not one of this creature\'s uses; give it a count'),
        (action(**SMITE), "actions[0].attacks[0].extra[0].spends: "),
        (action(stance=SMITE), "actions[0].stance.attacks[0].extra[0].spends: "),
        ({"routines": [SMITE["attacks"]]}, "routines[0][0].extra[0].spends: "),
        ({"uses": {"ki": 1}, "reactions": [{"defense": 5, "spends": "slots"}]}, 'it has "ki"'),
        (action(heal=1, when="enemys > 2"), 'actions[0].when: at character 1: "enemys" is not a known name; did you'),
        (action(heal=1, when="critical"), 'only extra damage can use "critical"'),
        (action(heal=1, when="1d6 > 4"), "cannot roll dice"),
        (action(heal=1, when="health < 50"), "write 0.5 for half"),
        (action(heal=1, when="left > 1"), 'name the use in "spends"'),
        (action(name="Wait"), "actions[0]: it does nothing"),
        (action(heal=1, attacks=[{}]), 'it has "attacks" and "heal"'),
        (action(attacks=[{}], targets=3), '"area": true'),
        (action(attacks=[{}], self=True), 'it needs "heal"'),
        (action(stance={"strenght": 18}), 'actions[0].stance: unknown field "strenght", did you mean "strength"?'),
        (action(stance={"dr": ["lots"]}), "actions[0].stance.dr[0]: "),
        (action(stance={"hp": 30}), "actions[0].stance.hp: a stance cannot change this"),
        ({"reactions": [{"name": "Duck"}]}, "reactions[0]: it does nothing"),
        ({"reactions": [{"defense": 5, "percent": 50}]}, "a reaction does one thing"),
        ({"uses": {"Ki": 1, "ki": 2}}, "given twice"),
        ({"uses": {"ki": {"resets": "lnog"}}}, 'uses.ki.resets: "lnog" is not known; did you mean "long"?'),
        ({"regeneration": {"amount": 5, "stopped_by": ["fier"]}}, "regeneration.stopped_by[0]: "),
        ({"routines": [[]]}, "routines[0]: cannot be empty"),
        ({"routines": [[{"count": 60}] * 2]}, "at most 100 attacks"),
        ({"actions": [{"heal": 1}] * 31}, "actions: can have at most 30"),
        ({"exposure": -1}, "exposure: must be 0 or more"),
        ({"clas": "monk"}, 'did you mean "class"?'),
    ],
)
def test_a_mistake_names_its_place(creature, message):
    with pytest.raises(ValueError) as raised:  # noqa: PT011
        Combatant.model_validate(creature)
    assert message in explain(raised.value)


def test_the_fields_are_read_as_people_type_them():
    typed = {
        "class": "monk",
        "hit_die": "d10",
        "regeneration": 5,
        "uses": {"Breath Weapon": {"recharge": "5–6", "resets": "Short rest"}},
        "actions": [{"spends": "breath  weapon", "attacks": [{"save_with": "Con", "tags": {"Armor Piercing": "2"}}]}],
        "about": {"cr": "¼"},
    }
    assert compact(Combatant.model_validate(typed)) == {
        "class": "monk",
        "hit_die": 10,
        "regeneration": {"amount": 5},
        "uses": {"breath weapon": {"recharge": 5, "resets": "short"}},
        "actions": [
            {"spends": "breath weapon", "attacks": [{"save_with": "fortitude", "tags": {"armor_piercing": 2}}]}
        ],
        "about": {"cr": 0.25},
    }


def test_a_stance_replaces_whole_fields_even_with_their_defaults_and_after_saving():
    stance = {"shield": None, "dodge": 0, "class": "bear", "fifth": {"resistances": "physical"}}
    typed = {"hp": 30, "shield": "tower", "dodge": 2, "fifth": {"other": 3}, "actions": [{"stance": stance}]}
    creature = Combatant.model_validate(compact(Combatant.model_validate(typed)))
    raging = creature.in_stance(creature.actions[0])
    assert (raging.hp, raging.shield, raging.dodge, raging.class_) == (30, None, 0, "bear")
    assert compact(raging.fifth) == {"resistances": ["physical"]}


def test_the_schema_names_fields_as_they_are_written():
    models = json.loads(schema_text("scenario"))["$defs"]
    assert {"class", "type", "uses", "about"} <= models["Combatant"]["properties"].keys()
    assert "self" in models["Action"]["properties"]
    assert {"type": "integer"} in models["Combatant"]["properties"]["uses"]["additionalProperties"]["anyOf"]
    keyed, plain = models["HouseRule"]["properties"]["tables"]["additionalProperties"]["anyOf"]
    assert (keyed["$ref"], plain["type"]) == ("#/$defs/HouseTable", "object")


def rule(**fields):
    return {"house_rules": [{"id": "a"} | fields]}


@pytest.mark.parametrize(
    "document",
    [
        *(
            {"defender": fields}
            for fields in (
                *({"class": "monk"}, {"type": "undead"}, {"tags": {"a": 1}}, {"will": 1}, {"initiative": 4}),
                *({"vital_strike_dice": 1}, {"routines": [[{}]]}, {"uses": {"a": 1}}, {"actions": [{"heal": 1}]}),
                *({"reactions": [{"defense": 1}]}, {"regeneration": 1}, {"hit_die": 6}, {"exposure": 2}),
                *({"about": {"cr": 1}}, {"traits": ["evasion"]}, {"traits": ["no-spells"]}, {"armor": "ring mail"}),
                *({"fifth": {"dr": "3/magic"}}, {"fifth": {"proficiency": 3}}, {"attacks": [{"save_with": "will"}]}),
                *({"attacks": [{"extra": [{"when": "critical"}]}]}, {"adapts": True}),
            )
        ),
        rule(defense="ac + wis"),
        rule(tables={"t": {"other": 1}}),
        rule(tables={"t": {"light": "con"}}),
        rule(tables={"t": {"by": "type", "rows": {}}}),
        rule(steps=[{"do": "set", "amount": 1}]),
        rule(steps=[{"do": "subtract", "amount": 1, "against": "hit"}]),
        rule(steps=[{"do": "pool", "amount": 1, "resets": "short"}]),
    ],
    ids=str,
)
def test_anything_new_is_stored_in_format_3(document):
    assert compact(Scenario.model_validate(document | {"format": 1}))["format"] == 3


def test_what_only_shares_a_name_with_something_new_keeps_its_format():
    document = rule(
        knobs={"damage": 1, "uses": 2},
        tables={"class": {"by": "armor", "rows": {"plate": "1d4+1"}}},
        steps=[{"do": "add", "amount": "damage + class", "when": "critical"}],
    ) | {
        "attacker": {"dr": "5/-", "attacks": [{"extra": [{"type": "cold"}]}]},
        "encounter": {"sides": [{"members": [{"initiative": 2}]}]},
    }
    stored = compact(Scenario.model_validate(document))
    assert (stored["format"], stored["house_rules"][0]["tables"]) == (2, {"class": {"full plate": "1d4+1"}})
