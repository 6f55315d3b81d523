from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import armorlab
from armorlab.models.creature import CONDITIONS, SIZES, Trait
from armorlab.models.gear import ARMORS, SHIELDS, Material
from armorlab.variants import VARIANTS
from armorlab.views.form.fields import fields_of


def some_of(**fields):
    return st.fixed_dictionaries({}, optional=fields)


small = st.integers(0, 5)
gear = {"enhancement": small, "material": st.sampled_from(get_args(Material)), "proficient": st.booleans()}
attacks = some_of(
    bonus=st.integers(-3, 15),
    count=st.integers(1, 3),
    damage=st.sampled_from(["1d4-2", "1d8+3", "2d6+6", "7"]),
    types=st.sampled_from([["slashing"], ["ballistic"], ["bludgeoning", "piercing"], ["fire"], ["force"]]),
    threat=st.integers(15, 20),
    multiplier=st.integers(1, 4),
    extra=st.lists(some_of(type=st.sampled_from(["fire", "precision", "piercing"])), max_size=1),
    enhancement=small,
    dc=st.integers(0, 25),
    save=st.sampled_from(["half", "negates"]),
    **dict.fromkeys(("touch", "brilliant", "area", "penetrating", "quickened"), st.booleans()),
)
creatures = some_of(
    size=st.sampled_from(SIZES),
    level=st.integers(0, 20),
    hp=st.integers(1, 30),
    dexterity=st.none() | st.integers(0, 24),
    natural_armor=small,
    force_armor=small,
    armor=st.fixed_dictionaries({"name": st.sampled_from(list(ARMORS))}, optional=gear),
    shield=st.fixed_dictionaries({"name": st.sampled_from(list(SHIELDS))}, optional=gear),
    traits=st.lists(st.sampled_from(get_args(Trait)), max_size=1),
    conditions=st.lists(st.sampled_from(CONDITIONS), max_size=2),
    concealment=st.sampled_from([20, 100]),
    percent=some_of(large_barrier=small, skin_barrier=small),
    opposed=some_of(durability=small, dodge_expertise=st.booleans(), critical_defense=st.booleans()),
)
rulings = some_of(
    **{
        variant.id: some_of(**{name: st.sampled_from(list(dict(field.choices))) for name, field in fields.items()})
        for variant in VARIANTS.values()
        if (fields := fields_of(variant.rulings))
    }
)
scenarios = st.builds(
    lambda attacker, attacks, defender: {"attacker": attacker | {"attacks": attacks}, "defender": defender},
    creatures,
    st.lists(attacks, min_size=1, max_size=2),
    creatures,
)
each_variant = pytest.mark.parametrize("variant", VARIANTS)


@each_variant
@settings(max_examples=40)
@given(scenarios, rulings)
def test_probabilities_sum_to_one_and_damage_is_never_negative(variant, scenario, chosen):
    result = armorlab.calculate(scenario | {"variant": variant, "rulings": chosen})
    for odds in (result.round, *result.attacks):
        assert sum(odds.distribution.values()) == pytest.approx(1, abs=1e-9)
        assert sum(odds.outcomes.values()) == pytest.approx(1, abs=1e-9)
        assert min(odds.distribution) >= 0
    assert result.dropped_by_round == sorted(result.dropped_by_round)
    assert 0 <= result.dropped_by_round[0] <= result.dropped_by_round[-1] <= 1


@each_variant
@settings(max_examples=30)
@given(scenarios, small, st.integers(1, 10))
def test_more_own_dr_never_raises_the_mean(variant, scenario, dr, more):
    def mean(amount):
        defender = scenario["defender"] | {"dr": [f"{amount}/-"]}
        return armorlab.calculate(scenario | {"variant": variant, "defender": defender}).round.mean

    assert mean(dr + more) <= mean(dr) + 1e-9


@each_variant
@settings(max_examples=15)
@given(scenarios)
def test_a_shown_defense_is_the_sum_of_its_terms(variant, scenario):
    odds = armorlab.calculate(scenario | {"variant": variant}).attacks[0]
    for figure in odds.figures:
        if figure.terms and figure.text.lstrip("+-").isdigit():
            assert int(figure.text) == sum(term.value for term in figure.terms)
    assert odds.figures
