"""A calculator as ipywidgets."""

import re
from collections.abc import Callable, Collection
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any

import ipywidgets

from rules_py.app.calculator.html.calculator import calculator_html
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.odds import odds_html
from rules_py.app.kit.html.values import answer
from rules_py.app.kit.html.working import working_html
from rules_py.app.kit.words import is_asked
from rules_py.core import COLON, Result, Text
from rules_py.core.library import Book
from rules_py.core.play import Choice, Roll
from rules_py.views.notebook.inputs import InputWidgets, button
from rules_py.views.terminal import result_text

# On the site, inputs that the cell leaves at their defaults are folded away. If it names none, this many may stay.
_MOST_UNFOLDED = 6
# Only the latest rolls can be typed over: each die is a widget, and a burst of gunfire has hundreds.
_MOST_ROLLS = 8


@cache
def _style() -> str:
    here = Path(__file__).parent
    assets = here.parents[1] / "site" / "assets"
    # The calculator's own come first, as far as the first blank line.
    names = re.findall(r'"(.+)"', (assets / "main.css").read_text("utf-8").partition("\n\n")[0])
    sheets = [here / "jupyter.css", *(assets / name for name in names)]
    return "<style>" + "".join(sheet.read_text("utf-8") for sheet in sheets) + "</style>"


def styled(markup: Html) -> Any:
    """Return a widget that shows markup as the site does."""
    return ipywidgets.HTML(_style() + markup)


class Calculator(ipywidgets.VBox):  # type: ignore[misc]
    """A rule's form, with its working, dice, odds and errors."""

    def __init__(self, frame: Frame, book: Book, form: Form, *, named: Collection[str] = ()) -> None:
        self._named = named
        self._frame = frame
        self._book = book
        self._form = form
        self._random = Random()
        self._inputs = InputWidgets(frame, form, self._handle)
        self._dice = ipywidgets.HBox(layout={"flex_flow": "row wrap"})
        self._result = ipywidgets.HTML()
        title = styled(tag("b", frame.say(form.rule.title)))
        super().__init__([title, self._inputs.box, self._dice, self._result])
        self._refresh()

    @property
    def controls(self) -> dict[str, Any]:
        """The widget for each input, by its name or, within rows, its dotted path."""
        return self._inputs.controls

    @property
    def values(self) -> Any:
        """The rule's values, or None while an input is bad or a die is awaited."""
        return self._form.outcome().values

    def _handle(self, event: Event) -> None:
        self._form.handle(event, self._random)
        self._refresh()

    def _refresh(self) -> None:
        frame, rule, outcome = self._frame._replace(base=None), self._form.rule, self._form.outcome()
        frame = frame._replace(now=outcome.inputs.get("now", 0))
        self._inputs.mark(outcome.errors)
        self._dice.children = self._dice_widgets(outcome)
        shown: Child
        if outcome.errors:
            shown = (frame.alert(rule.inputs[it.name].label + COLON + it.message) for it in outcome.errors)
        else:
            odds = odds_html(frame, rule, outcome.inputs, Layout(), rolled=bool(outcome.rolls))
            done = outcome.values is not None
            shown = join(
                done and tag("div.rc-answer", answer(frame, rule.values, outcome.values, outcome.inputs.get("state"))),
                working_html(frame, outcome.working if done else outcome.working[:-1]),
                bool(odds) and tag("details.rc-fold.rc-odds", odds, open=True),
            )
        self._result.value = tag("div.rc", shown)

    def _dice_widgets(self, outcome: Outcome) -> list[Any]:
        if not outcome.asked:
            return []
        frame, awaited = self._frame, outcome.awaited
        labels = {
            "roll": Text("Roll", "振る"),
            "clear": Text("Use my dice", "出目を入力"),
            "undo": Text("Undo", "1つ戻す"),
        }
        widgets = [button(frame.say(label), partial(self._handle, Event(it))) for it, label in labels.items()]
        widgets[0].button_style = "primary"
        for roll in outcome.rolls[-_MOST_ROLLS:]:
            widgets.append(ipywidgets.Label(frame.say(roll.label), layout={"margin": "2px 0 2px 1em"}))
            widgets += [self._die(roll, place) for place in range(roll.amount)]
        if isinstance(awaited, Choice):
            widgets.append(ipywidgets.Label(frame.say(awaited.question.question)))
            for option in awaited.options:
                choose = partial(self._enter, awaited.key, 0, option)
                widgets.append(button(frame.say(awaited.question.show(option)), choose))
        return widgets

    def _die(self, roll: Roll, place: int) -> Any:
        if roll.deck:
            cards = [(self._frame.say(roll.deck[face - 1]), face) for face in roll.possible]
            die = ipywidgets.Dropdown(options=cards, value=roll.faces[0] if roll.faces else None)
        else:
            typed = [*self._form.tape.get(roll.key, ()), *[""] * roll.amount][place]
            faces = f"1–{len(roll.possible)}"
            die = ipywidgets.Text(typed, placeholder=faces, continuous_update=False, layout={"width": "5em"})
            if roll.refuses(typed):
                die.layout.border, die.layout.width, die.description = "2px solid #c33", "11em", faces
        enter: Callable[[Any], None] = partial(self._enter, roll.key, place)
        die.observe(lambda change: enter(change.new), "value")
        return die

    def _enter(self, key: str, place: int, typed: object) -> None:
        self._form.enter(key, place, str(typed))
        self._refresh()

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        rule, outcome = self._form.rule, self._form.outcome()
        text = self._frame.say(rule.title)
        if outcome.values is not None:
            text += "\n" + result_text(
                Result(rule, outcome.inputs, outcome.values, [*outcome.working]), self._frame.lang
            )
        asked = [field for field in rule.inputs.values() if is_asked(field)]
        unnamed = [it for it in asked if it.name not in self._named and (self._named or len(asked) > _MOST_UNFOLDED)]
        rare = [it.name for it in unnamed if outcome.inputs.get(it.name) == it.default]
        markup = calculator_html(self._frame, self._book, self._form, Layout(fold=rare, lesson=True))
        return dict(super()._repr_mimebundle_(**options)) | {"text/plain": text, "text/html": str(markup)}
