"""Declarations as a rulebook prints them, on a book's page or a table's."""

from collections.abc import Sequence

from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.core import Text


def declared_html(frame: Frame, lines: Sequence[Text], title: Text | None = None) -> Html:
    """Show the `lines` of a compiled block, if it has any. Its table is drawn by `lookup_table`."""
    heading = tag("p.rc-declared-title", frame.say(title)) if title else None
    return tag("div.rc-declared", heading, (tag("p", frame.say(it)) for it in lines)) if lines else Html()
