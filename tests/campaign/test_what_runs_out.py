"""Blows that need no roll make every pace here a sum that can be checked by eye."""

import pytest

from armorlab import assess
from armorlab.campaign import measures
from armorlab.campaign.models import Campaign
from armorlab.campaign.paces import campaign_paces, defending_under, made_ready
from armorlab.support.generators import finish

DUMMY = {"hp": 100}
POOL = {"id": "pool", "steps": [{"do": "pool", "amount": "30", "against": "all"}]}


def blow(damage, **more):
    return {"damage": str(damage), **more}


def played(party, foe=DUMMY, number=1, rule="standard", **more):
    stage = {"number": number, "party": party, "foes": [foe]}
    return assess({"house_rules": [POOL], "variants": [rule], "stages": [stage]} | more).stages[0].variants[rule]


def deals(member, **more):
    return played([{"attacks": [blow(10)]} | member], **more).members[0].deals


@pytest.mark.parametrize(
    ("use", "rounds"),
    [
        ({"count": 1, "resets": "fight"}, 1),
        ({"count": 1, "resets": "short"}, 0.5),
        (3, 0.75),
        ({"count": 1, "resets": "fight", "recharge": 5}, 1 + 2 / 3),
        ({"count": 9, "resets": "fight"}, 3),
        (0, 0),
    ],
)
def test_an_action_takes_as_many_rounds_as_its_allowance_covers(use, rounds):
    member = {"uses": {"blast": use}, "actions": [{"spends": "blast", "attacks": [blow(40)]}]}
    assert deals(member) == pytest.approx(10 + 30 * rounds / 3)


def test_the_best_action_spends_a_shared_use_first_and_a_weak_one_is_not_taken():
    actions = [{"spends": "slots", "attacks": [blow(damage)]} for damage in (20, 40)] + [{"attacks": [blow(5)]}]
    assert deals({"uses": {"slots": 4}, "actions": actions}) == pytest.approx(20)


def test_a_bonus_action_is_added():
    assert deals({"actions": [{"bonus_action": True, "attacks": [blow(4)]}]}) == pytest.approx(14)


def test_an_area_counts_for_each_creature_that_it_catches():
    breath = {"actions": [{"targets": 3, "attacks": [blow(6, area=True)]}]}
    assert [deals(breath, number=number) for number in (1, 2, 8)] == pytest.approx([10, 12, 18])
    assert played([DUMMY] * 2, breath).members[0].takes == pytest.approx(12)


@pytest.mark.parametrize(("smites", "added"), [(4, 6 / 3), (100, 2 * 6)])
def test_an_extra_that_spends_is_added_for_each_hit_up_to_its_allowance(smites, added):
    attack = blow(10, count=2, extra=[{"damage": "6", "type": "radiant", "spends": "smites"}])
    assert deals({"uses": {"smites": smites}, "attacks": [attack]}) == pytest.approx(20 + added)


def test_a_stance_is_always_on_in_attack_and_defense():
    member = {"attacks": [blow(10)], "actions": [{"stance": {"attacks": [blow(15)], "dr": ["3/-"]}}]}
    result = played([member], {"attacks": [blow(10)]}).members[0]
    assert (result.deals, result.takes) == pytest.approx((15, 7))


def test_the_best_routine_is_chosen_for_each_defender():
    member = {"attacks": [blow(6, count=3)], "routines": [[blow(15)]]}
    pairs = [played([member], foe).members[0].against[0] for foe in (DUMMY, {"dr": ["5/-"]})]
    assert [(pair.routine, round(pair.deals, 9)) for pair in pairs] == [(0, 18), (1, 10)]


def test_regeneration_comes_off_unless_a_member_stops_it():
    troll, sword = {"hp": 60, "regeneration": {"amount": 5, "stopped_by": ["fire"]}}, {"attacks": [blow(10)]}
    assert played([sword, sword], troll).rounds == pytest.approx(4)
    assert played([sword, {"attacks": [blow(10, types=["fire"])]}], troll).rounds == pytest.approx(3)


def test_the_party_wears_down_one_pool_together():
    sword = {"attacks": [blow(10)]}
    assert [one.deals for one in played([sword] * 3, rule="pool").members] == pytest.approx([20 / 3] * 3)
    # With a bonus action in a third of the rounds, 30 of 70 are still soaked.
    hasty = sword | {
        "uses": {"haste": 4},
        "actions": [{"spends": "haste", "bonus_action": True, "attacks": [blow(10)]}],
    }
    assert sum(one.deals for one in played([hasty, sword], rule="pool").members) == pytest.approx(40 / 3)


def test_the_share_of_attack_rolls_that_hit():
    member, foe = {"attacks": [{"bonus": 4, "count": 3}, blow(5)]}, {"attacks": [{"bonus": -1}]}
    campaign = Campaign.model_validate({"stages": [{"party": [member], "foes": [foe]}]})
    rule = campaign.rulebook.baseline
    paces = finish(campaign_paces(made_ready(campaign.stages), rule))
    assert measures.hit_share(paces, defending_under(rule)) == pytest.approx((3 * 0.75 + 0.5) / 4)


def test_a_bonus_action_shares_what_comes_once_a_turn():
    stab = {"bonus": 7, "damage": "1d6", "extra": [{"damage": "3d6", "type": "precision", "once": True}]}
    party = [{"attacks": [stab], "actions": [{"bonus_action": True, "attacks": [stab]}]}, {"attacks": [stab, stab]}]
    result = assess({"baseline": "fifth", "variants": [], "stages": [{"party": party, "foes": [DUMMY]}]})
    apart, together = result.stages[0].variants["fifth"].members
    assert apart.deals == pytest.approx(together.deals)


@pytest.mark.parametrize("rules", [{}, {"rule": "typed-dr", "rulings": {"typed-dr": {"own_dr": "before"}}}])
def test_damage_that_a_foe_is_immune_to_does_not_stop_its_regeneration(rules):
    party = [{"attacks": [blow(14)]}, {"attacks": [blow(10, types=["fire"])]}]
    foe = DUMMY | {"regeneration": {"amount": 4, "stopped_by": ["fire"]}, "immune": ["fire"]}
    assert played(party, foe, **rules).foes[0].rounds == pytest.approx(10)
