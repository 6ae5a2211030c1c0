"""What the page reports when a reader does something."""

from typing import Any, NamedTuple


class Event(NamedTuple):
    """A press, or a change to a control.

    `argument` is a button's own, or a control's dotted path. `value` is what the control holds: text, or a list of
    the ticked keys. On a play screen, `move` names the move whose panel the control is in.
    """

    action: str
    argument: str = ""
    value: Any = None
    move: str = ""
