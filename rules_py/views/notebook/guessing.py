"""A question as ipywidgets."""

from functools import partial

import ipywidgets

from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Frame, tag
from rules_py.app.learn.guess import Guess
from rules_py.app.learn.html.guess import SHOW_ME, guess_html
from rules_py.core.fields import spell
from rules_py.core.kinds import OneOf
from rules_py.views.notebook.display import styled
from rules_py.views.notebook.inputs import button


class GuessWidget(ipywidgets.VBox):  # type: ignore[misc]
    """The question with its `control` and buttons, and in their place the verdict once there is one."""

    def __init__(self, frame: Frame, guess: Guess) -> None:
        self._frame = frame
        self._guess = guess
        field = guess.posed.field
        if isinstance(field.kind, OneOf):
            options = [(frame.say(label), spell(key)) for key, label in field.kind.options.items()]
            self.control = ipywidgets.RadioButtons(options=options, value=None, layout={"width": "auto"})
        else:
            self.control = ipywidgets.Text(layout={"width": "6em"})
        self.check = button(frame.say("Check", "答え合わせ"), partial(self._press, "check"))
        self.check.button_style = "primary"
        self.tell = button(frame.say(SHOW_ME), partial(self._press, "tell"))
        self._problem = ipywidgets.HTML()
        reply = [ipywidgets.Label(frame.say(field.label)), self.control, self.check, self.tell]
        wording = styled(tag("b", frame.say(guess.posed.wording)))
        super().__init__([wording, ipywidgets.HBox(reply, layout={"flex_flow": "row wrap"}), self._problem])

    def _press(self, action: str) -> None:
        guess, name = self._guess, self._guess.posed.name
        guess.handle(Event("edit", name, self.control.value or ""))
        guess.handle(Event(action, name))
        self._problem.value = self._frame.alert(guess.error.message if guess.error else None)
        if guess.mark:
            self.children = [styled(guess_html(self._frame, guess))]
