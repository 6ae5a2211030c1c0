"""A calculator as ipywidgets."""

from collections.abc import Callable, Collection
from functools import partial
from random import Random
from typing import Any

import ipywidgets

from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.markup import Frame, tag
from rules_py.core import Text
from rules_py.core.library import Book
from rules_py.core.play import Choice, Roll
from rules_py.views.notebook.calculator import CalculatorDisplay
from rules_py.views.notebook.display import styled
from rules_py.views.notebook.inputs import InputWidgets, button

# Only the latest rolls can be typed over: each die is a widget, and a burst of gunfire has hundreds.
_MOST_ROLLS = 8


class Calculator(CalculatorDisplay, ipywidgets.VBox):  # type: ignore[misc]
    """A rule's form, with its working, dice, odds and errors."""

    # ipywidgets 7 would display itself by this, with neither our text nor our HTML.
    _ipython_display_ = None

    def __init__(self, frame: Frame, book: Book, form: Form, named: Collection[str] = ()) -> None:
        CalculatorDisplay.__init__(self, frame, book, form, named)
        self._random = Random()
        self._inputs = InputWidgets(frame, form, self._handle)
        self._dice = ipywidgets.HBox(layout={"flex_flow": "row wrap"})
        self._result = ipywidgets.HTML()
        title = styled(tag("b", frame.say(form.rule.title)))
        ipywidgets.VBox.__init__(self, [title, self._inputs.box, self._dice, self._result])
        self._refresh()

    def widget(self) -> "Calculator":
        return self

    @property
    def controls(self) -> dict[str, Any]:
        """The widget for each input, by its name or, within rows, its dotted path."""
        return self._inputs.controls

    def _handle(self, event: Event) -> None:
        self._form.handle(event, self._random)
        self._refresh()

    def _refresh(self) -> None:
        outcome = self._form.outcome()
        self._inputs.mark(outcome.errors)
        self._dice.children = self._dice_widgets(outcome)
        self._result.value = tag("div.rc", self._outcome_html(outcome))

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
