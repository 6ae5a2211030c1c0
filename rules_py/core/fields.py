"""Named values, declared by annotation: a rule's inputs and results, a row's cells, a tracker's state."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, cached_property
from itertools import chain, count
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from rules_py.core.errors import InputError, ReadError
from rules_py.core.kinds import NONE, Among, Between, Flag, Kind, Number, Words
from rules_py.core.text import COLON, Hint, Text
from rules_py.core.typed import is_blank, read_json

REQUIRED: Any = object()
BUILT_IN = "rules_py.books"
DICE = "rules_py.dice"
_SINGLE = frozenset({str, int, bool, NoneType})


class Prominence(Enum):
    """How much room a value gets. A hidden one is still in the JSON, and a hidden input keeps its value."""

    MAIN = "main"
    MINOR = "minor"
    HIDDEN = "hidden"


MINOR = Prominence.MINOR
HIDDEN = Prominence.HIDDEN

_ID = Between(0, 10**9)
Id = Annotated[int, Text("Id"), _ID, HIDDEN]
"""The type of a row's field `id`, by which the row is known wherever it stands. One left at 0 is given a free one."""


class Field(NamedTuple):
    """One declared value. An `optional` one (`int | None`) reads a blank as None."""

    name: str
    label: Text
    kind: Kind
    default: Any = REQUIRED
    optional: bool = False
    hint: Hint | None = None
    prominence: Prominence = Prominence.MAIN

    @property
    def required(self) -> bool:
        """Whether there is no default."""
        return self.default is REQUIRED

    @property
    def is_id(self) -> bool:
        """Whether this is an `Id`: a row's own, or a state's reference to a row."""
        return self.kind is _ID

    def read(self, raw: object, state: object = None) -> Any:
        """Return the clean value of `raw`, which is `REQUIRED` when it was not given. Raises `InputError`."""
        if raw is REQUIRED and not self.required:
            return self.default
        if self.optional and is_blank(raw):
            return None
        try:
            return self.kind.given(state).parse(raw)
        except ReadError as error:
            raise InputError(self.name, error.message, path=error.path) from None

    def show(self, value: object, state: object = None) -> Text:
        """Put a clean value into words."""
        return Text("—") if value is None else self.kind.given(state).show(value)


def declare(name: str, annotation: Any, default: object = REQUIRED) -> Field:
    """Make a field from `Annotated[type, Text, Kind, ...]`. What is left out follows from the name and the type."""
    marks: list[object] = []
    optional = False
    while (origin := get_origin(annotation)) in (Annotated, Union, UnionType):
        arguments = get_args(annotation)
        if origin is Annotated:
            marks += reversed(arguments[1:])
        else:
            optional = optional or NoneType in arguments
        annotation = next(argument for argument in arguments if argument is not NoneType)

    def last(wanted: type, otherwise: object) -> Any:
        return next((m for m in marks if isinstance(m, wanted) and isinstance(m, Hint) == (wanted is Hint)), otherwise)

    return Field(
        name,
        last(Text, Text(name.replace("_", " ").capitalize())),
        last(Kind, None) or _usual_kind(annotation),
        default,
        optional,
        last(Hint, None),
        last(Prominence, Prominence.MAIN),
    )


def _usual_kind(annotation: Any) -> Kind:
    if hasattr(annotation, "_fields"):
        return Record(annotation)
    usual: dict[object, Callable[[], Kind]] = {bool: Flag, int: Number, float: Number, str: Words}
    return usual.get(annotation, Kind)()


@cache
def fields_of(record: type[Any]) -> dict[str, Field]:
    """Return the fields of a `NamedTuple` class."""
    hints = get_type_hints(record, include_extras=True)
    return {name: declare(name, hints[name], record._field_defaults.get(name, REQUIRED)) for name in record._fields}


def read_all(
    fields: Mapping[str, Field], raw: Mapping[str, object], trusted: Mapping[str, Any] | None = None
) -> tuple[dict[str, Any], list[InputError]]:
    """Read every field, returning the clean values and an error for each that is unknown, missing or bad.

    Values that are `trusted` are clean already, and are not read again. A `state` among them serves the other fields,
    even if it is not itself a field.
    """
    errors = [_unknown(str(name), fields) for name in raw if name not in fields]
    clean: dict[str, Any] = {}
    lender = trusted.get("state") if trusted else None
    for name, field in fields.items():
        try:
            if trusted and name in trusted:
                clean[name] = trusted[name]
            else:
                clean[name] = field.read(raw.get(name, REQUIRED), clean.get("state", lender))
        except InputError as error:
            errors.append(error)
    return clean, errors


def _unknown(name: str, fields: Mapping[str, Field]) -> InputError:
    known = ", ".join(fields) or "—"
    return InputError(name, f"There is no such input. The inputs: {known}.", f"この入力はありません。入力：{known}")


def plain(value: Any) -> Any:
    """Turn a clean value into JSON's types."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, tuple):
        # Most of a save is cells of rows, and a call for each is much of the cost of writing it.
        items = [it if type(it) in _SINGLE else plain(it) for it in value]
        return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items
    if isinstance(value, Text):
        return {"en": value.en, "ja": value.ja}
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    return [plain(item) for item in value] if isinstance(value, list) else float(value)


def spell(value: object) -> str:
    """Write a single value as a form control or a JSON key holds it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    return "" if value is None else value.en if isinstance(value, Text) else str(value)


class Record(Kind):
    """The fields of a `NamedTuple`, read from a mapping."""

    def __init__(self, record: Any) -> None:
        self.record = record

    @property
    def fields(self) -> dict[str, Field]:
        """The record's fields."""
        return fields_of(self.record)

    def parse(self, raw: object) -> Any:
        cells = read_json(raw) if isinstance(raw, str) else raw._asdict() if isinstance(raw, self.record) else raw
        if not isinstance(cells, Mapping):
            raise ReadError(self.expected())
        return self._read(cells)

    def recheck(self, value: Any, known: Any) -> Any:
        """Parse a record that was made from a clean one, reading only the fields that are not still `known`'s own."""
        same = {name: new for name, new, old in zip(self.fields, value, known, strict=True) if new is old}
        return self._read({name: plain(it) for name, it in value._asdict().items() if name not in same}, same)

    def _read(self, cells: Mapping[str, object], trusted: Mapping[str, Any] | None = None) -> Any:
        clean, errors = read_all(self.fields, cells, trusted)
        if errors:
            error = errors[0]
            label = self.fields[error.name].label if error.name in self.fields else Text(error.name)
            raise ReadError(label + COLON + error.message, path=(error.name, *error.path))
        return self.record(**clean)

    def expected(self) -> Text:
        names = ", ".join(self.fields)
        return Text(f"Give a JSON object with: {names}.", f"次の項目を持つJSONオブジェクトを指定してください：{names}")

    def show(self, value: Any) -> Text:
        shown = (field for field in self.fields.values() if field.prominence is not HIDDEN)
        return Text(" · ").join(field.label + " " + field.show(getattr(value, field.name)) for field in shown)


class Rows(Kind):
    """A tuple of at most `most` records. Rows left empty are skipped.

    `picks` names a field that is `OneOf`: a form then adds a row with one tap on an option. It folds that field away,
    under the option's label or else `title(row, state)`, where `state` is None if the form has no save.
    """

    def __init__(
        self, record: type[Any], most: int = 100, *, picks: str = "", title: Callable[[Any, Any], Text] | None = None
    ) -> None:
        self.picks = picks
        self.title = title
        self.row = Record(record)
        self.most = most

    def parse(self, raw: object) -> tuple[Any, ...]:
        rows = read_json(raw) if isinstance(raw, str) else raw
        if not isinstance(rows, list | tuple):
            raise ReadError(self.expected())
        if len(rows) > self.most:
            raise ReadError(f"There may be at most {self.most} rows.", f"{self.most}行までです。")
        clean = []
        for place, row in enumerate(rows):
            try:
                if not self._is_empty(row):
                    clean.append(self.row.parse(row))
            except ReadError as error:
                where = Text(f"Row {place + 1}, ", f"{place + 1}行目の")
                raise ReadError(where + error.message, path=(place, *error.path)) from None
        return _identified(clean) if self.has_ids else tuple(clean)

    @cached_property
    def has_ids(self) -> bool:
        """Whether each row is known by an `Id`."""
        return "id" in self.row.fields and self.row.fields["id"].is_id

    def _is_empty(self, row: object) -> bool:
        """Tell whether a row is as a form adds it: blank where something is required, and otherwise untouched."""
        fields = self.row.fields
        return (
            isinstance(row, Mapping)
            and row.keys() <= fields.keys()
            and all(
                cell == [] or is_blank(cell) or cell == spell(fields[name].default) or (name == "id" and self.has_ids)
                for name, cell in row.items()
            )
            and any(field.required for field in fields.values())
        )

    def expected(self) -> Text:
        names = ", ".join(self.row.fields)
        return Text(
            f"Give a JSON list of rows with: {names}.", f"次の項目を持つ行をJSONの配列で指定してください：{names}"
        )

    def show(self, value: Any) -> Text:
        return Text("; ", " ／ ").join(map(self.row.show, value)) if value else NONE


def _identified(rows: list[Any]) -> tuple[Any, ...]:
    """Give an id to each row that has none or repeats one. Rows that come without any are numbered from 1."""
    taken, seen = {row.id for row in rows}, {0}
    above = chain(range(max(taken, default=0) + 1, _ID.high + 1), count(1))
    for place, row in enumerate(rows):
        if row.id in seen:
            rows[place] = row._replace(id=next(it for it in above if it not in taken))
        seen.add(rows[place].id)
    return tuple(rows)


def has_among(kind: Kind) -> bool:
    """Tell whether a kind, or one within it, takes its options from a state."""
    record = kind.row if isinstance(kind, Rows) else kind
    if isinstance(record, Record):
        return any(has_among(field.kind) for field in record.fields.values())
    return isinstance(kind, Among)


def named_by(function: Callable[..., Any], available: Mapping[str, object]) -> dict[str, object]:
    """Return those of `available` that `function` names as parameters."""
    code = function.__code__
    wanted = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {name: available[name] for name in wanted if name in available}


def call_with(function: Callable[..., Any], available: Mapping[str, object]) -> Any:
    """Call `function` with just those of `available` that it names as parameters."""
    return function(**named_by(function, available))


def book_of(module: str) -> str:
    """Return the id of the book that a module belongs to."""
    return "dice" if module == DICE else module.removeprefix(f"{BUILT_IN}.").partition(".")[0]


def book_module_of(module: str) -> str:
    """Return the name of the module or package that is the whole of a module's book."""
    return ".".join(module.split(".")[: 3 if module.startswith(BUILT_IN) or module == DICE else 1])
