"""What live text adds to a page."""

from rules_py.app.calculator.text import Thrown
from rules_py.app.kit.html.markup import Frame, Html, join, live_element, tag
from rules_py.core.text import number
from rules_py.dice import roll


def text_element(frame: Frame, book: str) -> Html:
    """Make the one element that speaks to Python for all of a page's dice and figures."""
    return live_element("rule-text", frame, book, {}, hidden=True, data_roll=frame.say("Roll #", "#を振る"))


def thrown_html(frame: Frame, thrown: Thrown) -> Html:
    """Show a total, the dice that made it, those that did not, and how any comparison came out."""
    remarks = [
        bool(thrown.sum) and thrown.sum.replace(" ", ""),
        *((" ", tag("s", face)) for face in thrown.dropped),
        thrown.success is not None and (" ", frame.say(roll.values["success"].show(thrown.success))),
    ]
    return join(tag("b", number(thrown.total)), any(remarks) and tag("small", remarks))
