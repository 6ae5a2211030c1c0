"""What holds for every rule of every book."""

import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir
from hypothesis.internal.conjecture import providers

from rules_py.app.calculator.html.results import result_html
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Frame
from rules_py.core import InputError, Odds
from rules_py.core.examples import read_examples
from rules_py.core.fields import plain
from rules_py.core.library import Library
from rules_py.core.saves import write_save
from rules_py.views.terminal import result_text
from tests.books.inputs import variations

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("rules")]

LIBRARY = Library.builtin()
BOOKS = [LIBRARY.book(book) for book in LIBRARY.ids]
RULES = [rule for book in BOOKS for rule in book.rules.values()]
set_hypothesis_home_dir(Path(__file__).parents[2] / ".cache/hypothesis")
# The health checks and the deadline go by the clock, so would fail on a busy machine.
REPEATABLE = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture(autouse=True)
def same_inputs_in_any_run(monkeypatch):
    """Hypothesis borrows constants from the modules loaded so far, which would tie its inputs to the other tests."""
    monkeypatch.setattr(providers, "_get_local_constants", providers.Constants)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_arbitrary_input_gives_values_or_a_named_error(rule):
    book, answers = LIBRARY.book(rule.book), []
    starts = [example.check() for example in read_examples(book).values() if example.rule is rule]

    @seed(rule.id)
    @settings(REPEATABLE, max_examples=125)
    @given(variations(rule.inputs, [plain(it.inputs) for it in starts]), st.integers(0, 2**32))
    def answer(inputs, dice):
        outcome = played(rule, inputs, Random(dice))
        if outcome is None:
            return
        answers.append(outcome)
        hash(outcome.values)
        json.dumps(plain(outcome.values), allow_nan=False)
        if "state" in rule.values:
            write_save(book.id, book.tracker_of(rule.values["state"]), outcome.values.state)

    answer()
    assert len(answers) >= 5
    # Drawing and charting are slow, so a sample does. The first answers are the plainest, so it starts from the last.
    for outcome in answers[::-10]:
        result = starts[0]._replace(inputs=outcome.inputs, values=outcome.values, working=outcome.working)
        assert "<b>&" not in result_html(Frame("ja"), result), outcome.inputs
        assert result_text(result, "en"), outcome.inputs
    for outcome in answers[::-30]:
        charts_or_too_many(rule, outcome)


def played(rule, inputs, random):
    """The outcome once every either/or is answered, or None if the inputs are refused by name in both languages."""
    try:
        form = Form(rule, draft_all(rule.inputs, rule.read(inputs)), {})
    except InputError as error:
        errors = [error]
    else:
        while (outcome := form.outcome(random=random)).awaited:
            form.enter(outcome.awaited.key, 0, str(random.choice(outcome.awaited.options)))
        errors = outcome.errors
    assert all(error.name in rule.inputs and error.message.ja != error.message.en for error in errors)
    return None if errors else outcome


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
