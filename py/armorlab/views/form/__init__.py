"""The form, built from the models' own fields, so that a new variant's fields show up by themselves."""

from armorlab.views.form.controls import FormState, control
from armorlab.views.form.creature import creature_form
from armorlab.views.form.rulings import rulings_form

__all__ = ["FormState", "control", "creature_form", "rulings_form"]
