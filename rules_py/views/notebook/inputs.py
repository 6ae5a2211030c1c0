"""One ipywidgets control for each declared input."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.controls import is_tick
from rules_py.app.kit.html.markup import Frame
from rules_py.app.kit.words import is_asked
from rules_py.core import Between, InputError, OneOf, SomeOf, Words
from rules_py.core.fields import Field, Record, Rows, spell

_WRAP = {"flex_flow": "row wrap", "align_items": "flex-end"}


def button(label: str, pressed: Callable[[], None]) -> Any:
    """Return a button as wide as its label."""
    widget = ipywidgets.Button(description=label, layout={"width": "auto"})
    widget.on_click(lambda _: pressed())
    return widget


class InputWidgets:
    """The controls of a form, in `box`. Each sends the same events as its twin on the site."""

    def __init__(self, frame: Frame, form: Form, send: Callable[[Event], None]) -> None:
        self.controls: dict[str, Any] = {}
        self.box = ipywidgets.HBox(layout=_WRAP)
        self._frame = frame
        self._form = form
        self._send = send
        self._state = form.outcome().inputs.get("state")
        self._build()

    def mark(self, errors: Iterable[InputError]) -> None:
        """Outline the controls that hold bad input."""
        bad = {error.place for error in errors}
        for path, control in self.controls.items():
            control.layout.border = "2px solid #c33" if path in bad else None

    def _build(self) -> None:
        self.controls.clear()
        self.box.children = self._group(self._form.rule.inputs, self._form.drafts, "")

    def _act(self, action: str, path: str) -> None:
        """Send an event that changes what the controls hold, and so make them again."""
        self._send(Event(action, path))
        self._build()
        self.mark(self._form.outcome().errors)

    def _group(self, fields: Mapping[str, Field], drafts: Mapping[str, Any], within: str) -> list[Any]:
        return [
            ipywidgets.VBox(
                [ipywidgets.Label(self._frame.say(field.label)), self._field(field, drafts[name], within + name)],
                layout={"margin": "0 1em 0.3em 0"},
            )
            for name, field in fields.items()
            if is_asked(field)
        ]

    def _field(self, field: Field, draft: Any, path: str) -> Any:
        kind = field.kind.given(self._state)
        if isinstance(kind, Rows):
            rows = [
                ipywidgets.HBox(
                    [
                        *self._group(kind.row.fields, row, f"{path}.{place}."),
                        button("×", partial(self._act, "remove", f"{path}.{place}")),
                    ],
                    layout=_WRAP,
                )
                for place, row in enumerate(draft)
            ]
            return ipywidgets.VBox(
                [*rows, button(self._frame.say("Add a row", "行を追加"), partial(self._act, "add", path))]
            )
        if isinstance(kind, Record):
            return ipywidgets.HBox(self._group(kind.fields, draft, f"{path}."), layout=_WRAP)
        control = self.controls[path] = self._control(field, draft)
        control.observe(lambda change: self._send(Event("edit", path, change.new)), "value")
        if isinstance(kind, Between):
            down, up = (button(sign, partial(self._act, action, path)) for sign, action in (("−", "down"), ("+", "up")))
            return ipywidgets.HBox([down, control, up])
        return control

    def _control(self, field: Field, draft: Any) -> Any:
        kind = field.kind.given(self._state)
        if is_tick(field):
            return ipywidgets.Checkbox(draft == "true", indent=False, layout={"width": "auto"})
        if isinstance(kind, OneOf):
            options = {spell(key): self._frame.say(label) for key, label in kind.options.items()}
            if isinstance(kind, SomeOf):
                chosen = [key for key in draft if key in options]
                return ipywidgets.SelectMultiple(options=[(label, key) for key, label in options.items()], value=chosen)
            if field.optional or draft not in options:
                options = {"": "—", **options}
            pairs = [(label, key) for key, label in options.items()]
            return ipywidgets.Dropdown(options=pairs, value=draft if draft in options else "", layout={"width": "auto"})
        if isinstance(kind, Words) and kind.lines:
            return ipywidgets.Textarea(draft, rows=5, layout={"width": "36em"})
        return ipywidgets.Text(draft, layout={"width": "4.5em" if isinstance(kind, Between) else "11em"})
