"""Hypothesis strategies for a rule's inputs."""

from contextlib import suppress
from functools import lru_cache

from hypothesis import strategies as st

from rules_py.core import Between, DiceText, InputError, OneOf, Rows, SomeOf, Words
from rules_py.core.fields import Record

ODD_TEXT = ["", " ", "１２", "abc", "\ud800", "[", "1d6/"]
JUNK = st.sampled_from([None, True, -1, 10**30, 1.5, float("nan"), [], [[]], [{}], {}, {"x": 1}, *ODD_TEXT])
WORDS = st.sampled_from(["", "Ai", "<b>&\"'", "あ\nい", "{}", "%s", "1", "CCB<=50 目星"]) | st.text(max_size=12)
DICE = st.sampled_from(
    ["2d6*3", "4d6kh3", "3b6>=4", "1d4!", "d66", "max(1d4,2)", "0", "1", "1d1", "1d6", "2d4+1", "1d3-1d6", "999"]
)
# One bad value hides what the others would have done, so junk is rare.
WAYS = ["within"] * 14 + ["anew"] * 6 + ["none"] * 3 + ["junk"]
CHANGES = (1, 4, 4, 6)
"""About how many of a long record's fields change at once. Fields that must add up to a total survive only a few."""


@lru_cache(maxsize=1000)
def values_of(kind):
    """Values within a kind's own range, favouring its edges."""
    match kind:
        case Between(low=low, high=high):
            return st.sampled_from([low, high]) | st.integers(low, min(high, low + 20)) | st.integers(low, high)
        case SomeOf():
            least, most = (min(it, len(kind.options)) for it in (kind.least, kind.most))
            return st.lists(st.sampled_from([*kind.options]), min_size=least, max_size=most, unique=True)
        case OneOf():
            return st.sampled_from([*kind.options] or [""])
        case DiceText():
            return st.tuples(DICE, DICE).map("/".join) if kind.pair else DICE
        case Rows():
            return st.lists(values_of(kind.row), max_size=min(kind.most, 3))
        case Record():
            return st.fixed_dictionaries({name: values_of(it.kind.given(None)) for name, it in kind.fields.items()})
    assert isinstance(kind, Words)
    return WORDS


@st.composite
def variations(draw, fields, examples):
    """An example's inputs with some changed, so that most get past the relations between them."""
    return _varied(draw, fields, draw(st.sampled_from(examples)))


def _varied(draw, fields, values):
    varied, state = dict(values), None
    for (name, field), way in zip(fields.items(), draw(_ways(len(fields))), strict=True):
        if way:
            varied[name] = _changed(draw, field, values[name], state, way)
        if name == "state":
            with suppress(InputError):
                state = field.read(varied[name])
    return varied


@lru_cache(maxsize=1000)
def _ways(count):
    """For each of `count` things, a way to change it or None. They are one draw, as draws take most of the time."""
    tables = [_way_of_each_byte(min(0.65, changes / max(count, 1))) for changes in CHANGES]
    picks = st.binary(min_size=count + 1, max_size=count + 1)
    return picks.map(lambda drawn: [tables[drawn[0] % len(tables)][it] for it in drawn[1:]])


def _way_of_each_byte(share):
    changing = round(256 * share)
    return [None] * (256 - changing) + [WAYS[it * len(WAYS) // changing] for it in range(changing)]


def _changed(draw, field, value, state, way):
    kind = field.kind
    if way == "junk":
        return draw(JUNK)
    if way == "none" and field.optional:
        return None
    if field.is_id and way != "none":
        return value
    if isinstance(kind, Record) and value:
        return _varied(draw, kind.fields, value)
    if isinstance(kind, Rows) and value and way == "within":
        rows = zip(value, draw(_ways(len(value))), strict=True)
        return [_varied(draw, kind.row.fields, row) if changes else row for row, changes in rows]
    return draw(values_of(kind.given(state)))
