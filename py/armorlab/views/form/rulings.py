"""A variant's rulings, as questions with their readings in plain words."""

from armorlab.rules.variant import Variant
from armorlab.views.form.controls import FormState, field_id, typed_text
from armorlab.views.form.creature import Block
from armorlab.views.form.fields import fields_of
from armorlab.views.html import join, tag


def rulings_form(state: FormState, variant: Variant, place: str = "form") -> Block:
    """`place` keeps the controls apart where the page shows them twice."""
    questions, changed = [], 0
    for name, field in fields_of(variant.rulings).items():
        path = f"rulings.{variant.id}.{name}"
        chosen = typed_text(state, path, field) or field.default
        changed += chosen != field.default
        group = f"{place}-{field_id(path)}"
        readings = (
            tag(
                "label",
                tag("input", type="radio", name=group, value=value, checked=value == chosen, data_path=path),
                tag("span", words, value == field.default and tag("span", " (default)", class_="muted")),
                class_="check",
            )
            for value, words in field.choices
        )
        questions.append(tag("fieldset", tag("legend", field.title), readings, id=group, class_="ruling"))
    return Block(join(questions), [f"{changed} of {len(questions)} changed" if changed else "all default"], False)
