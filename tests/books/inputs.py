"""Hypothesis strategies for a rule's inputs."""

from contextlib import suppress
from functools import lru_cache

from hypothesis import strategies as st

from rules_py.core import Between, DiceText, InputError, OneOf, Rows, SomeOf, Words
from rules_py.core.fields import Record

ODD_TEXT = ["", " ", "１２", "abc", "\ud800", "[", "1d6/"]
JUNK = st.sampled_from([None, True, -1, 10**30, 1.5, float("nan"), [], [[]], [{}], {}, {"x": 1}, *ODD_TEXT])
WORDS = st.sampled_from(["", "Ai", "<b>&\"'", "あ\nい", "{}", "%s", "1", "CCB<=50 目星"]) | st.text(max_size=12)
DICE = st.sampled_from(["0", "1", "1d1", "1d6", "2d4+1", "1d3-1d6", "999"])
# One bad value hides what the others would have done, so junk is rare.
WAYS = st.sampled_from(["within"] * 14 + ["anew"] * 6 + ["none"] * 3 + ["junk"])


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
    chosen = draw(_some_of(tuple(fields)))
    for name, field in fields.items():
        if name in chosen:
            varied[name] = _changed(draw, field, values[name], state)
        if name == "state":
            with suppress(InputError):
                state = field.read(varied[name])
    return varied


@lru_cache(maxsize=1000)
def _some_of(names):
    return st.lists(st.sampled_from(names), min_size=1, max_size=len(names)) if names else st.just([])


def _changed(draw, field, value, state):
    way, kind = draw(WAYS), field.kind
    if way == "junk":
        return draw(JUNK)
    if way == "none" and field.optional:
        return None
    if field.is_id and way != "none":
        return value
    if isinstance(kind, Record) and value:
        return _varied(draw, kind.fields, value)
    if isinstance(kind, Rows) and value and way == "within":
        places = draw(_some_of(range(len(value))))
        return [_varied(draw, kind.row.fields, row) if place in places else row for place, row in enumerate(value)]
    return draw(values_of(kind.given(state)))
