"""What several parts of the table's page draw."""

from collections.abc import Iterable
from typing import Any

from rules_py.app.house_rules.changes import Change
from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.core.text import Text

EDIT, DELETE = Text("Edit", "編集"), Text("Delete", "削除")


def press(
    frame: Frame, action: str, label: Text, argument: str | None = None, look: str = "quiet", **more: Any
) -> Html:
    """Draw a button that changes what is stored."""
    return frame.button(action, label, argument, look=look, data_changes=True, **more)


def show_button(frame: Frame, label: Text, key: str, is_shown: bool) -> Html:
    """Draw a button that unfolds something, or folds it away again."""
    return frame.button("hide" if is_shown else "show", label, key, look="quiet", aria_expanded=str(is_shown).lower())


def changes_html(frame: Frame, found: Iterable[Change]) -> Html:
    """List the differences between two sets of rules."""
    items = (
        tag(
            "li",
            tag("span.rc-how" + ".rc-bad" * it.is_loss, frame.say(it.how)),
            tag("b", frame.say(it.what)),
            tag("div.rc-own-words", frame.say(it.detail)),
        )
        for it in found
    )
    return tag("ul.rc-changes", items)


def homeless_html(frame: Frame, section: str) -> Html:
    """Say that a note's section has gone."""
    return frame.alert(
        Text(
            f"The section “{section}” is no longer in this book. Its note is kept, and shows only on this page.",
            f"「{section}」という節は、この本にはもうありません。メモは残りますが、このページにだけ表示されます。",
        )
    )
