"""What live text adds to a page."""

from rules_py.app.calculator.text import Thrown
from rules_py.app.kit.html.markup import Frame, Html, join, live_element, tag
from rules_py.core.text import number


def text_element(frame: Frame, book: str) -> Html:
    """Make the one element that speaks to Python for all of a page's dice and figures."""
    return live_element("rule-text", frame, book, {}, hidden=True, data_roll=frame.say("Roll #", "#を振る"))


def thrown_html(thrown: Thrown) -> Html:
    """Show a total, and the dice that made it."""
    return join(tag("b", number(thrown.total)), bool(thrown.sum) and tag("small", thrown.sum.replace(" ", "")))
