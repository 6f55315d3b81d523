"""Short ways to write the scenarios that tests need."""

import armorlab


def scenario(variant, attack=None, defender=None, attacker=None, **rulings):
    """One attack, by default a sure 20 of slashing damage with no attack roll."""
    document = {
        "variant": variant,
        "attacker": {"attacks": [{"damage": "20"} | (attack or {})]} | (attacker or {}),
        "defender": {"hp": 100} | (defender or {}),
    }
    return document | ({"rulings": {variant: rulings}} if rulings else {})


def result(*args, **kwargs):
    return armorlab.calculate(scenario(*args, **kwargs))


def mean(*args, **kwargs):
    return result(*args, **kwargs).round.mean


def figures(calculated):
    return {figure.label: figure.text for figure in calculated.attacks[0].figures}
