"""One creature's form: its first fields, its attacks, and groups that fold away."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from armorlab.compare.wording import gear_word
from armorlab.document import Attack, Combatant
from armorlab.models.damage_labels import label_notes
from armorlab.rules.variant import Variant
from armorlab.support.text import capitalized
from armorlab.ui.form import house_fields, layout
from armorlab.ui.form.actions import AddRow, CopyRow, FillFromWeapon, PutValuesBack, RemoveRow, UndoFilling, UseRoutine
from armorlab.ui.form.controls import control, field_id, guessed_mark, is_set, typed_text
from armorlab.ui.form.creature_words import attacks_line
from armorlab.ui.form.feats import feat_toggles
from armorlab.ui.form.fields import FormField, as_text, fields_of
from armorlab.ui.form.layout import Purpose, Widths
from armorlab.ui.form.relevance import house_tables, relevance, saves_asked_of
from armorlab.ui.form.words import as_shown, setting
from armorlab.ui.widgets.basic import button, hint, toolbar
from armorlab.ui.widgets.html import Content, Html, join, tag
from armorlab.variants import PUBLISHED
from armorlab.work.draft import FROM_NAME, GEAR_TABLES, SET_ASIDE, attack_of_row, get
from armorlab.work.form_state import FormState


class FormSection(NamedTuple):
    html: Html
    settings: list[str]
    """What is set in it, in a few words each."""
    faulty: bool


class Scope(NamedTuple):
    """A creature, an attack or a row, whose fields are being laid out."""

    path: str
    fields: Mapping[str, FormField]
    note_prefix: str = ""
    assumed: Mapping[str, object] = {}


def creature_form(state: FormState, path: str, purpose: Purpose = "both") -> Html:
    """Draw the form for the creature at any path of the draft."""
    return _CreatureForm(state, path).html(purpose)


def fold(identifier: str, title: str, block: FormSection) -> Content:
    if not block.html:
        return None
    said = "needs fixing" if block.faulty else ", ".join(block.settings)
    summary = tag("summary", title, said and tag("span", said, class_="faulty" if block.faulty else "settings"))
    return tag("details", summary, block.html, id=identifier, class_="fold")


class _CreatureForm:
    def __init__(self, state: FormState, path: str) -> None:
        self.state, self.path, self.variant = state, path, state.variant
        self.plays_fifth = state.plays_fifth
        self.creature: Combatant | None = get(state.scenario, path)
        self.gear = {kind: get(state.draft, f"{path}.{kind}.name") for kind in GEAR_TABLES}
        unworn = [kind for kind, name in self.gear.items() if not name]
        self.notes = relevance(self.variant, self.creature, unworn, saves_asked_of(state.scenario, path))
        self.tables = house_tables(state.scenario, self.variant)
        self.guessed: Mapping[str, str] = get(state.draft, f"{path}.about.guessed") or {}

    def html(self, purpose: Purpose) -> Html:
        section, identifier, game = self.variant.section, field_id(self.path), PUBLISHED[self.variant.game.id]
        assumed = self.variant.assumed(self.creature) if self.creature else {}
        scope = Scope(self.path, fields_of(Combatant), "", {f"{section}.{name}": v for name, v in assumed.items()})
        first = layout.first(purpose, self.notes.unused, self.plays_fifth)
        for kind, name in self.gear.items():
            if f"{kind}.name" in first and name and name not in GEAR_TABLES[kind]:
                first[f"{kind}.bonus"] = 4  # Gear of the user's own has nothing without it.
        groups = layout.GROUPS | {
            _group_of(variant): {name: 6 for name in scope.fields if name.startswith(f"{variant.section}.")}
            for variant in PUBLISHED.values()
        }
        blocks = {
            title: self.block(scope, {name: width for name, width in widths.items() if name not in first})
            for title, widths in groups.items()
        }
        folds = {title: fold(f"{identifier}-group-{n}", title, one) for n, (title, one) in enumerate(blocks.items())}
        situation = fold(f"{identifier}-situation", "Conditions and traits", self.block(scope, layout.SITUATION))
        attacks = self.attacks()
        faulty = any(block.faulty for block in blocks.values())
        unfit = house_fields.row_notes(self.tables, purpose, self.creature) if self.creature else {}
        house = self.house_block(self.path, house_fields.creature_fields(self.tables, purpose), unfit)
        head = (self.block(scope, first).html, self.set_aside(), house)
        if purpose == "both":
            return join(head, attacks.html, situation, folds.values())
        if purpose == "attacker":
            rest = FormSection(tag("div", folds.values(), class_="folds"), [], faulty)
            return join(head, attacks.html, situation, fold(f"{identifier}-rest", "Gear, scores and the rest", rest))
        own = [folds.pop(title) for title in dict.fromkeys(map(_group_of, (game, self.variant.base)))]
        inner = (folds.values(), fold(f"{identifier}-attack-list", "Attacks", attacks))
        rest = FormSection(tag("div", inner, class_="folds"), [], faulty or attacks.faulty)
        return join(head, own, situation, fold(f"{identifier}-rest", "Armor details, attacks and the rest", rest))

    def shown(self, field: FormField) -> FormField:
        return as_shown(field, self.state.baseline, self.plays_fifth)

    def set_aside(self) -> Content:
        fields, notes = fields_of(Combatant), []
        for kind in GEAR_TABLES:
            for item, overrides in (get(self.state.draft, f"{self.path}.{kind}.{SET_ASIDE}") or {}).items():
                typed = ", ".join(
                    setting(self.shown(fields.get(name) or _tag_at(name)), as_text(value))
                    for name, value in overrides.items()
                )
                back = button("Put back", PutValuesBack(self.path, kind, item), kind="quiet")
                words = f"Set aside for {gear_word(item, self.state.baseline)}: {typed}. "
                notes.append(tag("p", words, back, class_="field-note"))
        return notes

    def house_block(self, path: str, fields: Mapping[str, FormField], notes: Mapping[str, str] = {}) -> Content:
        """Draw the fields that the house rule's tables ask for. One with a mistake stays under any other rule."""
        faulty = [place.removeprefix(f"{path}.") for place in self.state.problems if place.startswith(f"{path}.")]
        shown = {name: _tag_at(name) for name in faulty if name.startswith("tags.")}
        shown |= {name: fields_of(Combatant)[name] for name in faulty if name in ("class", "type")} | dict(fields)
        controls = [
            control(self.state, f"{path}.{name}", field, 4, notes.get(name, "")) for name, field in shown.items()
        ]
        return bool(controls) and tag("div", controls, class_="fields")

    def block(self, scope: Scope, widths: Widths) -> FormSection:
        controls: list[Html] = []
        settings: list[str] = []
        faulty = False
        for name, width in widths.items():
            path, key, field = f"{scope.path}.{name}", scope.note_prefix + name, scope.fields[name]
            text = typed_text(self.state, path, field)
            changed = is_set(text, field)
            if self.is_hidden(scope, name, changed):
                continue
            faulty = faulty or bool(self.state.problem_within(path))
            field = self.shown(field)
            if field.row_model:
                rows = self.rows(path, f"{key}.", field, fields_of(field.row_model))
                controls.append(rows.html)
                settings += rows.settings
                continue
            note = self.note(key, field, text) if changed else ""
            about = key.removesuffix(".name").removesuffix(".amount")
            guess = "" if about == "attacks" else self.guessed.get(about, "")  # That one stands above them all.
            controls.append(control(self.state, path, field, width, note, scope.assumed.get(name), guess))
            if guess:
                settings.append(f"{setting(field, text or field.default)} (guessed)")
            elif changed and not self.notes.is_background(key):
                settings.append(setting(field, text))
        return FormSection(tag("div", controls, class_="fields") if controls else Html(), settings, faulty)

    def is_hidden(self, scope: Scope, name: str, changed: bool) -> bool:
        """An empty field is hidden if it changes nothing, has a better place, or belongs to the other game."""
        key = scope.note_prefix + name
        if changed:
            is_stand_in = key in ("dr", "other") and self.notes.is_background(key)
            return is_stand_in and not self.state.problem_within(f"{scope.path}.{key}")
        if name == "save_with":
            return not get(self.state.draft, f"{scope.path}.dc")
        is_pathfinders = self.plays_fifth and key in ("dr", "resist")
        return key in self.notes.unused or key in ("attacks.bonus_dice", "counted_feats") or is_pathfinders

    def note(self, key: str, field: FormField, text: str) -> str:
        if key in self.notes.unused:
            return self.notes.unused[key].replace("{}", field.title)
        if field.name == "damage":
            with suppress(ValueError):  # The field then says what is wrong with its dice.
                return " ".join(label_notes(text))
        keys = (key, *(f"{key}={value}" for value in text.split(", ")))
        return " ".join(self.notes.cautions[key] for key in keys if key in self.notes.cautions)

    def count(self, path: str) -> int:
        rows = get(self.state.draft, path)
        return len(rows) if isinstance(rows, list) else 0

    def list_problem(self, path: str) -> Content:
        problem = self.state.problems.get(path)
        return problem and tag("p", f"{capitalized(problem)}.", id=field_id(path), class_="field-error", tabindex=-1)

    def rows(self, path: str, prefix: str, field: FormField, fields: Mapping[str, FormField]) -> FormSection:
        widths = dict.fromkeys(fields, 6 if "damage" in fields else 4)
        blocks = [self.block(Scope(f"{path}.{index}", fields, prefix), widths) for index in range(self.count(path))]
        title = field.title.lower()
        rows = (
            tag("div", block.html, _remove_button(f"{path}.{index}", f"{title} {index + 1}"), class_="row")
            for index, block in enumerate(blocks)
        )
        add = button(f"+ Add {title}", AddRow(path), kind="quiet", id=f"{field_id(path)}-add")
        html = tag("div", rows, self.list_problem(path), add, class_="rows span-12")
        return FormSection(html, [title] if blocks else [], False)

    def attacks(self) -> FormSection:
        path = f"{self.path}.attacks"
        count = self.count(path)
        names = [str(get(self.state.draft, f"{path}.{index}.name") or "attack") for index in range(count)]
        add = button("+ Add attack", AddRow(path), kind="quiet", id=f"{field_id(path)}-add")
        feats = self.creature and feat_toggles(self.state, self.path, self.creature)
        rows = map(self.attack, range(count))
        guess = self.guessed.get("attacks")
        doubt = guess and tag("p", guessed_mark(), f" {guess}", class_="field-note")
        html = tag("div", doubt, rows, self.list_problem(path), toolbar(add), self.routines(), feats, class_="attacks")
        return FormSection(html, list(dict.fromkeys(names)), bool(self.state.problem_within(path)))

    def routines(self) -> Content:
        if (creature := self.creature) is None:
            return None
        lines = (attacks_line(creature.model_copy(update={"attacks": one}), self.variant) for one in creature.routines)
        return [
            hint(f"Or {line} ", button("Swap in", UseRoutine(self.path, place), "quiet", aria_label=f"Swap in {line}"))
            for place, line in enumerate(lines)
        ]

    def filling(self, path: str) -> Content:
        """Say what the attack's name filled in, and offer to take that back."""
        record = get(self.state.draft, f"{path}.{FROM_NAME}") or {}
        undo = bool(record.get("filled")) and button(
            "Undo", UndoFilling(path), kind="quiet", id=f"{field_id(path)}-undo"
        )
        said = record.get("sentence")
        return said and tag("p", said, " ", undo, id=f"{field_id(path)}-filled", class_="hint", role="status")

    def attack(self, index: int) -> Html:
        path = f"{self.path}.attacks.{index}"
        attack = attack_of_row(self.state.draft, self.state.scenario, path)
        assumed = self.variant.assumed_for_attack(self.creature, attack) if self.creature and attack else {}
        scope = Scope(path, fields_of(Attack), "attacks.", assumed)
        first = layout.attack_first(self.plays_fifth)
        rest = [name for name in scope.fields if name not in first | layout.ATTACK_MORE]
        more = layout.ATTACK_MORE | dict.fromkeys(sorted(rest, key=lambda name: scope.fields[name].kind == "check"), 6)
        tools = toolbar(
            button("Fill from a weapon", FillFromWeapon(path), kind="quiet"),
            button("Copy", CopyRow(path), kind="quiet", aria_label=f"Copy attack {index + 1}"),
            button("Remove", RemoveRow(path), kind="quiet", aria_label=f"Remove attack {index + 1}"),
        )
        return tag(
            "div",
            self.block(scope, first).html,
            self.filling(path),
            self.house_block(path, house_fields.attack_fields(self.tables)),
            fold(f"{field_id(path)}-more", "Critical, magic and more", self.block(scope, more)),
            tools,
            id=field_id(path),
            class_="attack",
            role="group",
            aria_label=f"Attack {index + 1}",
        )


def _group_of(variant: Variant) -> str:
    return "For 5e" if variant.id == "fifth" else f"For {variant.name}"


def _remove_button(path: str, what: str) -> Html:
    return button("✕", RemoveRow(path), kind="quiet", aria_label=f"Remove {what}")


def _tag_at(path: str) -> FormField:
    return house_fields.tag_field(path.removeprefix("tags."))
