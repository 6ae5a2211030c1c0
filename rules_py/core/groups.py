"""Inputs that are declared once for several rules. To all but a rule's own code, a group is its fields."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar

from rules_py.core.fields import Field, Record, fields_of

G = TypeVar("G", bound=tuple[Any, ...])
Group = Any
"""A `NamedTuple` class that `group` has marked."""


def group(record: type[G]) -> type[G]:
    """Declare a `NamedTuple` as a group: each of its fields is an input of any rule that takes it."""
    record.is_group = True  # type: ignore[attr-defined]
    return record


def groups_among(fields: Mapping[str, Field]) -> dict[str, Group]:
    """Return the class of each field that is a group."""
    records = {name: field.kind.record for name, field in fields.items() if isinstance(field.kind, Record)}
    return {name: record for name, record in records.items() if hasattr(record, "is_group")}


def flattened(fields: Mapping[str, Field]) -> list[Field]:
    """Return the fields in order, with each group's own in its place."""
    groups = groups_among(fields)
    return [it for name in fields for it in (flattened(fields_of(groups[name])) if name in groups else [fields[name]])]


def gathered(groups: Mapping[str, Group], inputs: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return the inputs with each group made from its fields, unless it is given whole."""
    if not groups:
        return inputs
    rest = dict(inputs)
    made = {name: _made(record, rest) for name, record in groups.items() if name not in inputs}
    return rest | made


def _made(record: Group, inputs: dict[str, Any]) -> Any:
    """Make a group from the inputs, taking its fields out of them."""
    own = {name: inputs.pop(name) for name in record._fields if name in inputs}
    return record(**own, **{name: _made(inner, inputs) for name, inner in _groups_in(record).items()})


@cache
def _groups_in(record: Group) -> dict[str, Group]:
    return groups_among(fields_of(record))
