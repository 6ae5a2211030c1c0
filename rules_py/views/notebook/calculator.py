"""A calculator in a notebook."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from rules_py.app.calculator.html.calculator import calculator_html
from rules_py.app.calculator.html.results import given_html
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import Frame, Html, join, tag
from rules_py.app.kit.html.odds import odds_html
from rules_py.app.kit.html.values import answer
from rules_py.app.kit.html.working import working_html
from rules_py.app.kit.words import is_asked
from rules_py.app.storage.store import fingerprint
from rules_py.core import COLON, AnyRule, InputError, Result, Text
from rules_py.core.examples import read_examples
from rules_py.core.library import Book
from rules_py.core.text import Lang
from rules_py.views.notebook.display import BOOK, Display, has_widgets
from rules_py.views.terminal import result_text

# On the site, inputs that the cell leaves at their defaults are folded away. If it names none, this many may stay.
_MOST_UNFOLDED = 6
_NO_CONTROLS = Text(
    "To try other numbers, change the cell and run it again.", "ほかの値を試すには、セルを書き換えて実行し直します。"
)


class CalculatorDisplay(Display):
    """A rule's form, with its working, odds and errors. `named` are the inputs that the cell gave."""

    def __init__(self, frame: Frame, book: Book, form: Form, named: Collection[str] = ()) -> None:
        self.book = book.id
        self._frame = frame
        self._book = book
        self._form = form
        self._named = named
        self.rule = form.rule

    @property
    def values(self) -> Any:
        """The rule's values, or None while an input is bad or a die is awaited."""
        return self._form.outcome().values

    def __repr__(self) -> str:
        rule, outcome = self._form.rule, self._form.outcome()
        title = self._frame.say(rule.title)
        if outcome.values is None:
            return title
        result = Result(rule, outcome.inputs, outcome.values, [*outcome.working])
        return f"{title}\n{result_text(result, self._frame.lang)}"

    def still(self) -> Html:
        frame, rule, outcome = self._frame._replace(base=None), self._form.rule, self._form.outcome()
        return tag(
            "div.rc.rc-worked",
            tag("div.rc-head", tag("span.rc-title", frame.say(rule.title))),
            not outcome.errors and given_html(frame, rule, outcome.inputs),
            self._outcome_html(outcome),
            tag("p.rc-odds-note", frame.say(_NO_CONTROLS)),
        )

    def _outcome_html(self, outcome: Outcome) -> Html:
        frame, rule = self._frame._replace(base=None, now=outcome.inputs.get("now", 0)), self._form.rule
        if outcome.errors:
            return join(frame.alert(rule.inputs[it.name].label + COLON + it.message) for it in outcome.errors)
        odds = odds_html(frame, rule, outcome.inputs, Layout(), rolled=bool(outcome.rolls))
        done = outcome.values is not None
        return join(
            done and tag("div.rc-answer", answer(frame, rule.values, outcome.values, outcome.inputs.get("state"))),
            working_html(frame, outcome.working if done else outcome.working[:-1]),
            bool(odds) and tag("details.rc-fold.rc-odds", odds, open=True),
        )

    def _repr_html_(self) -> str:
        inputs = self._form.outcome().inputs
        asked = [field for field in self._form.rule.inputs.values() if is_asked(field)]
        unnamed = [it for it in asked if it.name not in self._named and (self._named or len(asked) > _MOST_UNFOLDED)]
        rare = [it.name for it in unnamed if inputs.get(it.name) == it.default]
        return str(calculator_html(self._frame, self._book, self._form, Layout(fold=rare, lesson=True)))


def calculator(
    rule: AnyRule, /, *, lang: Lang = "en", dice: Iterable[int] | None = None, **inputs: object
) -> CalculatorDisplay:
    """Return a rule's form, starting from the inputs and dice given, or else from its first example.

    It is a widget, with `controls`, wherever ipywidgets is installed.
    """
    book = Book.of(rule)
    form = _starting_form(book, rule, inputs, dice, lang)
    frame = Frame(lang, f"rc-{fingerprint([rule.id, form.drafts, form.tape])}", BOOK)
    if not has_widgets():
        return CalculatorDisplay(frame, book, form, inputs.keys())
    from rules_py.views.notebook.widgets import Calculator

    return Calculator(frame, book, form, inputs.keys())


def _starting_form(
    book: Book, rule: AnyRule, inputs: Mapping[str, object], dice: Iterable[int] | None, lang: Lang
) -> Form:
    if unknown := inputs.keys() - rule.inputs.keys():
        raise TypeError(f"{rule.id} has no input {min(unknown)}; its inputs are {', '.join(rule.inputs)}")
    if example := next((it for it in read_examples(book).values() if it.rule is rule), None):
        if not inputs and dice is None:
            return Form.of(example.check(lang))
        inputs = {
            name: value for name, value in example.check(lang).inputs.items() if rule.inputs[name].required
        } | dict(inputs)
    try:
        if dice is not None:
            return Form.of(rule.run(inputs, dice))
        inputs = rule.read(inputs)
    except InputError as error:
        # The form shows a bad input in place. Dice that do not fit have no place in it.
        if error.name == "dice":
            raise
    return Form(rule, draft_all(rule.inputs, inputs), {})
