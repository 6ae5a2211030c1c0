"""What holds for every rule of every book."""

import json
from contextlib import suppress
from random import Random

import pytest

from rules_py.core import Between, DiceText, InputError, Odds, OneOf, ReadError, Rows, SomeOf, Words
from rules_py.core.examples import read_examples
from rules_py.core.fields import Record, plain
from rules_py.core.library import Library
from rules_py.core.saves import write_save
from rules_py.views.html.markup import Frame
from rules_py.views.html.results import result_html
from rules_py.views.live.drafts import draft_all
from rules_py.views.live.form import Form
from rules_py.views.terminal import result_text

LIBRARY = Library.builtin()
BOOKS = [LIBRARY.book(book) for book in LIBRARY.ids]
RULES = [rule for book in BOOKS for rule in book.rules.values()]
JUNK = [
    None,
    "",
    " ",
    True,
    -1,
    10**30,
    1.5,
    float("nan"),
    "１２",
    "abc",
    "\ud800",
    [],
    [[]],
    [{}],
    {},
    {"x": 1},
    "[",
    "1d6/",
]
WORDS = ["", "Ai", "<b>&\"'", "あ\nい", "{}", "%s", "1", "CCB<=50 目星"]


def arbitrary(kind, random, state=None):
    """A value within a kind's own range, favouring its edges."""
    kind = kind.given(state)
    if isinstance(kind, Between):
        near = random.randint(kind.low, min(kind.high, kind.low + 20))
        return random.choice([kind.low, kind.high, near, near, random.randint(kind.low, kind.high)])
    if isinstance(kind, SomeOf):
        return random.sample(list(kind.options), min(len(kind.options), random.randint(kind.least, kind.most)))
    if isinstance(kind, OneOf):
        return random.choice(list(kind.options) or [""])
    if isinstance(kind, DiceText):
        return "/".join(random.choices(["0", "1", "1d1", "1d6", "2d4+1", "1d3-1d6", "999"], k=1 + kind.pair))
    if isinstance(kind, Rows):
        return [arbitrary(kind.row, random) for _ in range(min(kind.most, random.randint(0, 3)))]
    if isinstance(kind, Record):
        return {name: arbitrary(field.kind, random) for name, field in kind.fields.items()}
    assert isinstance(kind, Words)
    return random.choice(WORDS)


def mutated(fields, values, random, state=None):
    """Change some of an example's inputs, so that most runs get past the relations between them."""
    changed = {}
    for name, field in fields.items():
        value, luck = values[name], random.random()
        if luck < 0.02:
            value = random.choice(JUNK)
        elif field.is_id and luck < 0.95:
            pass
        elif isinstance(field.kind, Record) and value:
            value = mutated(field.kind.fields, value, random)
        elif isinstance(field.kind, Rows) and value and luck < 0.7:
            value = [mutated(field.kind.row.fields, row, random) for row in value]
        elif luck > 0.65:
            value = None if field.optional and luck > 0.9 else arbitrary(field.kind, random, state)
        changed[name] = value
        if name == "state":
            with suppress(InputError):
                state = field.read(value)
    return changed


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_arbitrary_input_gives_values_or_a_named_error(rule):
    book, random = LIBRARY.book(rule.book), Random(rule.id)
    starts = [example.check() for example in read_examples(book).values() if example.rule is rule]
    answered = 0
    for turn in range(150):
        inputs = mutated(rule.inputs, plain(random.choice(starts).inputs), random)
        try:
            form = Form(rule, draft_all(rule.inputs, rule.read(inputs)), {})
        except InputError as error:
            outcome_errors = [error]
        else:
            while (outcome := form.outcome(random=random)).awaited:
                form.enter(outcome.awaited.key, 0, str(random.choice(outcome.awaited.options)))
            outcome_errors = outcome.errors
        assert all(error.name in rule.inputs and error.message.ja != error.message.en for error in outcome_errors), (
            inputs
        )
        if outcome_errors:
            continue
        answered += 1
        hash(outcome.values)
        json.dumps(plain(outcome.values), allow_nan=False)
        if "state" in rule.values:
            try:
                write_save(book.id, book.tracker_of(rule.values["state"]), outcome.values.state)
            except ReadError as error:
                pytest.fail(f"{error}: {inputs}")
        if turn % 10 == 0:
            result = starts[0]._replace(inputs=outcome.inputs, values=outcome.values, working=outcome.working)
            assert "<b>&" not in result_html(Frame("ja"), result)
            assert result_text(result, "en")
        if turn % 30 == 0:
            charts_or_too_many(rule, outcome)
    assert answered >= 5


def charts_or_too_many(rule, outcome):
    try:
        rule.charts(outcome.inputs, rolled=bool(outcome.asked))
    except InputError as error:
        if error.name != "odds":
            raise


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_every_roll_has_odds_that_add_up(rule):
    for example in read_examples(LIBRARY.book(rule.book)).values():
        if example.rule is rule:
            result = example.check()
            charts = rule.charts(result.inputs, rolled=bool(example.dice))
            # A move's odds are those of the calculators that lead to it.
            assert charts or not example.dice or "state" in rule.values, example.id
            for chart in charts:
                assert not isinstance(chart, Odds) or sum(chart.values()) == pytest.approx(1), example.id
