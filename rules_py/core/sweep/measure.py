"""The one figure that a chart takes from each point's odds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import HIDDEN, MINOR, Field, spell
from rules_py.core.kinds import Among, Chance, Flag, Kind, Number, OneOf, SomeOf
from rules_py.core.rule import AnyRule
from rules_py.core.sweep.axes import named
from rules_py.core.text import COLON, Text, number
from rules_py.core.typed import read_whole

SIGNS = str.maketrans({"＞": ">", "＜": "<", "＝": "=", "≧": ">=", "≥": ">=", "≦": "<=", "≤": "<="})
_MOST_OUTCOMES = 8


class Measure(NamedTuple):
    """A value, or the chance that it passes a test. It is written as in an odds line: `loss>=5`, `outcome=a,b`."""

    field: Field
    test: str = ""
    operand: str = ""

    def __str__(self) -> str:
        return self.field.name + self.test + self.operand

    @property
    def is_choice(self) -> bool:
        """Whether the value is one of several outcomes, and not just yes or no."""
        return isinstance(self.field.kind, OneOf) and not isinstance(self.field.kind, Flag)

    @property
    def is_words(self) -> bool:
        """Whether the value is a list or a phrase, which has no place on a scale."""
        return isinstance(self.field.kind, SomeOf) or not isinstance(self.field.kind, Number | Chance | OneOf)

    @property
    def event(self) -> Text:
        """The value in words, or what passes the test. A flag is a test of itself."""
        label, kind = self.field.label, self.field.kind
        if not self.test:
            has_words = isinstance(kind, Flag) and kind.show(True) not in (Flag().show(True), label)
            return label + COLON + kind.show(True) if has_words else label
        if self.test != "=":
            bound, sign = number(int(self.operand)), "≥" if self.test == ">=" else "≤"
            return label + Text(f" {sign} {bound}", f"が{bound}" + ("以上" if self.test == ">=" else "以下"))
        keys, options = self.operand.split(","), kind.options if isinstance(kind, OneOf) else {}
        good = [spell(key) for key, it in options.items() if it.tone == "good"]
        if len(keys) > 3 and set(keys) == set(good):
            return Text("Going well", "良い結果")
        words = {spell(key): it for key, it in options.items()}
        *others, last = (words.get(key) or Text(key) for key in keys)
        return label + COLON + (Text(", ", "・").join(others) + Text(" or ", "・") if others else Text()) + last


def measures(rule: AnyRule) -> list[Measure]:
    """Return the figures that are worth charting, the likeliest to be wanted first."""
    shown = [it for it in rule.values.values() if it.prominence is not HIDDEN]
    found = [it for field in sorted(shown, key=lambda it: it.prominence is MINOR) for it in _measures_of(field)]
    lists = [Measure(it) for it in shown if isinstance(it.kind, SomeOf)]
    return found + lists or [Measure(it) for it in shown if type(it.kind) is Kind]


def _measures_of(field: Field) -> Iterator[Measure]:
    kind = field.kind
    if isinstance(kind, Number | Chance | Flag):
        yield Measure(field)
    elif isinstance(kind, OneOf) and not isinstance(kind, SomeOf | Among):
        good = [spell(key) for key, label in kind.options.items() if label.tone == "good"]
        each = [Measure(field, "=", spell(key)) for key in kind.options if len(kind.options) <= _MOST_OUTCOMES]
        first = [Measure(field, "=", ",".join(good))] if good else each[: len(each) == 2]
        yield from [*first, Measure(field), *(it for it in each if it not in first)]


def read_measure(rule: AnyRule, text: str = "") -> Measure:
    """Read a figure, or for no text choose one. Raises `InputError("value")`."""
    if not text.strip():
        return next(iter(measures(rule)), None) or Measure(next(iter(rule.values.values())))
    name, test, operand = [*re.split(r"(>=|<=|=)", text.translate(SIGNS).strip("{} "), maxsplit=1), "", ""][:3]
    field = rule.value_named(named(rule.values, name.strip()) or name)
    if not test:
        return Measure(field)
    if test == "=" and isinstance(field.kind, OneOf) and not isinstance(field.kind, Among | SomeOf):
        try:
            keys = [spell(field.kind.parse(it.strip())) for it in re.split("[,、，]", operand)]
        except ReadError as error:
            raise InputError("value", field.label + COLON + error.message) from None
        return Measure(field, test, ",".join(keys))
    wholes = [read_whole(it) for it in (re.split("[,、，]", operand) if test == "=" else [operand])]
    if None in wholes or not isinstance(field.kind, Number):
        raise InputError(
            "value",
            "Write a figure as VALUE, NUMBER>=5, NUMBER<=5 or CHOICE=key,key.",
            "「値」「数値>=5」「数値<=5」「選択肢=キー,キー」のいずれかの形で書いてください。",
        )
    return Measure(field, test, ",".join(map(str, wholes)))
