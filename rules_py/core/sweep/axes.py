"""What can be varied, and the values to try, read as people type them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from rules_py.core.errors import InputError
from rules_py.core.fields import Field, Record
from rules_py.core.kinds import Between, DiceText, Flag, Number, OneOf, SomeOf
from rules_py.core.rule import AnyRule
from rules_py.core.settings import Setting, declared_in
from rules_py.core.text import COLON, Text, number
from rules_py.core.typed import narrow, read_whole, squeeze

MOST_POINTS = 2500
TOO_MANY = Text(
    f"A sweep may have at most {MOST_POINTS:,} points. Try fewer values, or steps such as 0..100 by 5.",
    f"一度に試せるのは{MOST_POINTS:,}通りまでです。値を減らすか、「0〜100 5刻み」のように間隔を指定してください。",
)
_MOST_LISTED = 6
_LONGEST_TEXT = 20_000
_WHOLE = r"([-+]?\d{1,15})%?"
_RUN = re.compile(rf"{_WHOLE}(?: ?(?:\.{{2,3}}|[~〜…]|to|から) ?|-| - ){_WHOLE}(?: ?(?:by|:) ?(\d+)| (\d+)刻み)?")


class Axis(NamedTuple):
    """An input, or else a `setting`, with the values to try as they were given. A record's cell has a dotted name."""

    field: Field
    values: Sequence[Any] = ()
    setting: Setting[Any] | None = None

    @property
    def name(self) -> str:
        """The name of the input or setting."""
        return self.field.name

    @property
    def is_number(self) -> bool:
        """Whether every value is a whole number, so that they can lie along a line."""
        return isinstance(self.field.kind, Between) and all(type(self.clean(it)) is int for it in self.values)

    def clean(self, raw: object) -> Any:
        """Return a value as the rule reads it. One that the rule refuses stays as near to that as it can."""
        try:
            return self.field.read(raw)
        except InputError:
            whole = read_whole(raw)
            return raw if whole is None else whole

    def show(self, raw: object) -> Text:
        """Put one value into words."""
        try:
            value = self.field.read(raw)
        except InputError:
            return Text(str(raw))
        # A tick's own words may be a whole sentence, and its label stands beside them.
        return Flag().show(value) if isinstance(value, bool) else self.field.show(value)

    def named(self, raw: object) -> Text:
        """Put one value into words, after its label."""
        return self.field.label + (" " if isinstance(self.field.kind, Number | DiceText) else COLON) + self.show(raw)

    def over(self, values: object) -> "Axis":
        """Return this axis with values to try: a list, text such as `1..21` or `8, 12, 18`, or None for them all."""
        kind = self.field.kind
        if values is None or (isinstance(values, str) and not values.strip()):
            values = _all_of(self.field)
        elif isinstance(values, str):
            values = self._read(values)
        elif not isinstance(values, Iterable) or isinstance(values, Mapping):
            values = ()
        tried = tuple(islice(values, MOST_POINTS + 1))
        if len(tried) > MOST_POINTS:
            raise InputError("vary", TOO_MANY)
        if not tried:
            like = "1..20" if isinstance(kind, Between) else "A, B"
            raise self._refusal(Text(f"Give some values, as in {like}.", f"「{like}」のように値を指定してください。"))
        return self._replace(values=tried)

    def _read(self, text: str) -> Iterable[object]:
        if len(text) > _LONGEST_TEXT:
            raise InputError("vary", TOO_MANY)
        pieces = [it.strip() for it in re.split(r"[,;、，；\n]", text.strip().strip("[]")) if it.strip()]
        if not isinstance(self.field.kind, Between | OneOf):
            yield from pieces
            return
        for piece in pieces:
            rest = " ".join(narrow(piece).lower().split())
            if isinstance(self.field.kind, OneOf) and not _RUN.fullmatch(rest):
                yield self.clean(piece)
                continue
            while rest:
                if not (found := _RUN.match(rest) or re.match(_WHOLE, rest)) or rest[found.end() :][:1].strip():
                    raise self._refusal(
                        Text(
                            f"“{piece[:40]}” is not a number or a range. Write 1..20, or 8, 12, 18.",
                            f"「{piece[:40]}」を読めません。「1〜20」や「8, 12, 18」の形で書いてください。",
                        )
                    )
                yield from _run(*(int(it) for it in found.groups() if it))
                rest = rest[found.end() :].lstrip()

    def _refusal(self, why: Text) -> InputError:
        return InputError("vary", self.field.label + COLON + why)


def _run(first: int, last: int | None = None, step: int = 1) -> range:
    low, high = sorted((first, first if last is None else last))
    return range(low, high + 1, step or 1)


def _all_of(field: Field) -> Iterable[object]:
    kind = field.kind
    if isinstance(kind, Between):
        return range(kind.low, kind.high + 1)
    if isinstance(kind, Flag):
        return False, True
    return kind.options if isinstance(kind, OneOf) and not isinstance(kind, SomeOf) else ()


def axes_of(rule: AnyRule, inputs: Mapping[str, object]) -> dict[str, Axis]:
    """Return by name all that can be varied: the inputs and their cells, and then the settings. An input wins."""
    state = None
    if "state" in rule.inputs and "state" in inputs:
        with suppress(InputError):
            state = rule.inputs["state"].read(inputs["state"])
    found: dict[str, Axis] = {}
    records = sum(isinstance(it.kind, Record) for it in rule.inputs.values())
    for name, field in rule.inputs.items():
        found[name] = Axis(field._replace(kind=field.kind.given(state)))
        if isinstance(field.kind, Record) and name != "state":
            for cell in field.kind.fields.values():
                label = field.label + " " + cell.label if records > 1 else cell.label
                found[f"{name}.{cell.name}"] = Axis(cell._replace(name=f"{name}.{cell.name}", label=label))
    settings = declared_in(rule.book_module).items()
    return found | {name: Axis(it.field, setting=it) for name, it in settings if name not in found}


def named(fields: Mapping[str, Field], typed: str) -> str | None:
    """Return the name of the field that is meant by a name or a label, in any width or case."""
    if typed in fields:
        return typed
    wanted = squeeze(typed).replace("-", "_")
    for spellings in ({it: [it] for it in fields}, {name: [it.label.en, it.label.ja] for name, it in fields.items()}):
        alike = [name for name, words in spellings.items() if wanted in (squeeze(it).replace("-", "_") for it in words)]
        if len(alike) == 1:
            return alike[0]
    return None


def pairs(typed: Iterable[object]) -> dict[str, str]:
    """Split each `NAME=VALUES`, as the command and a page write them."""
    split = [str(it).replace("＝", "=", 1).partition("=") for it in typed]
    return {name.strip(): values.strip() for name, _, values in split}


def runs(values: Iterable[int], tried: Sequence[int] = ()) -> list[Text]:
    """Write whole numbers with each unbroken run as a range. Neighbours among many `tried` are unbroken."""
    places = {value: place for place, value in enumerate(sorted(set(tried)))} if len(tried) > _MOST_LISTED else {}
    found: list[list[int]] = []
    for value in sorted(set(values)):
        if found and places.get(value, value) - places.get(found[-1][-1], found[-1][-1]) == 1:
            found[-1].append(value)
        else:
            found.append([value])
    ends = ((number(it[0]), number(it[-1])) for it in found)
    return [Text(low) if low == high else Text(f"{low} to {high}", f"{low}〜{high}") for low, high in ends]
