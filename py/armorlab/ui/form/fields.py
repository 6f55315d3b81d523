"""Works out the kind of control that each field of a model needs."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from armorlab.models.base import Model, NoControl, Whole

Kind = Literal["text", "number", "check", "select", "chips", "rows"]


class FormField(NamedTuple):
    name: str
    """Its path within the model, such as `armor.enhancement`."""
    title: str
    help: str
    kind: Kind
    default: str
    choices: tuple[tuple[str, str], ...] = ()
    """Each value, with its label."""
    signed: bool = False
    row_model: type[Model] | None = None


def as_text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {item}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(as_text, value))
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def plain_choices(values: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((value, value) for value in values)


def _bare(annotation: Any) -> tuple[Any, list[Any]]:
    """Give the type without `Annotated` and `| None`, and the annotations that it had."""
    origin = get_origin(annotation)
    if origin is Annotated:
        inner, *notes = get_args(annotation)
    elif origin in (Union, UnionType):
        inner, notes = next(option for option in get_args(annotation) if option is not NoneType), []
    else:
        return annotation, []
    bare, deeper = _bare(inner)
    return bare, [*notes, *deeper]


def _is_model(annotation: Any) -> bool:
    return get_origin(annotation) is None and isinstance(annotation, type) and issubclass(annotation, Model)


def _describe(name: str, info: FieldInfo) -> FormField:
    bare, notes = _bare(info.annotation)
    title = info.title or name.rpartition(".")[2].replace("_", " ").capitalize()
    field = FormField(name, title, info.description or "", "text", "" if info.is_required() else as_text(info.default))
    item = _bare(get_args(bare)[0])[0] if get_origin(bare) is list else None
    if bare is bool:
        if info.default is None:
            return field._replace(kind="select", choices=(("", ""), ("true", "yes"), ("false", "no")))
        return field._replace(kind="check")
    if bare is int:
        limits = next((note for note in (*info.metadata, *notes) if isinstance(note, Whole)), None)
        return field._replace(kind="number", signed=limits is None or limits.low < 0)
    if get_origin(bare) is Literal:
        extra: Any = info.json_schema_extra or {}
        choices = tuple(extra["readings"].items()) if "readings" in extra else plain_choices(get_args(bare))
        return field._replace(kind="select", choices=(("", "none"), *choices) if info.default is None else choices)
    if get_origin(item) is Literal:
        return field._replace(kind="chips", choices=plain_choices(get_args(item)))
    return field._replace(kind="rows", row_model=item) if _is_model(item) else field


def _flattened(model: type[Model], prefix: str) -> Iterator[FormField]:
    for name, info in model.model_fields.items():
        if NoControl in info.metadata:
            continue
        bare = _bare(info.annotation)[0]
        if _is_model(bare):
            yield from _flattened(bare, f"{prefix}{name}.")
        else:
            yield _describe(prefix + (info.alias or name), info)


def field_of(model: type[Model], name: str) -> FormField:
    """Give one field, even if the model's own form has no control for it."""
    return _describe(name, model.model_fields[name])


@cache
def fields_of(model: type[Model]) -> Mapping[str, FormField]:
    """Give a model's fields by their paths, with those of nested models in their place."""
    return {field.name: field for field in _flattened(model, "")}
