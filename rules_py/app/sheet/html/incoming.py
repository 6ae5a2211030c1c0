"""The questions about saves that have come from a file or a link."""

from rules_py.app.kit.changes import changes
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.sheet.html.printout import document
from rules_py.app.sheet.incoming import IncomingSave
from rules_py.app.sheet.sheet import Sheet
from rules_py.core.text import COMMA, Text

_MOST_ASKED = 10


def incoming_html(frame: Frame, sheet: Sheet) -> Child:
    """Ask about each arrival, and with several about all of them at once."""
    count = len(sheet.memory.incoming)
    together = count > 1 and tag(
        "div.rc-arrival",
        tag("b", frame.say(f"{count} have the name of a save here.", f"同じ名前のデータが{count}件あります。")),
        _answers(frame, "", replace=Text("Replace all", "すべて置き換える"), admit=Text("Keep all", "すべて残す")),
    )
    return join(together, (_question(frame, sheet, it) for it in sheet.memory.incoming[:_MOST_ASKED]))


def _question(frame: Frame, sheet: Sheet, incoming_save: IncomingSave) -> Html:
    store = sheet.store
    save, same_name = store.save_from(incoming_save.text), store.readable(incoming_save.same_name)
    name = save.name
    if same_name:
        words = Text(f"You already have a different “{name.en}”.", f"内容の違う「{name.ja}」がすでにあります。")
        answers = _answers(
            frame, incoming_save.key, replace=Text("Replace", "置き換える"), admit=Text("Keep both", "両方残す")
        )
    else:
        words = Text(f"This link holds “{name.en}”. Add it to your saves?", f"リンクの「{name.ja}」を追加しますか？")
        answers = _answers(frame, incoming_save.key, admit=Text("Add", "追加する"))
    changed = same_name and Text("Replacing changes: ", "置き換えると変わる項目：") + COMMA.join(
        changes(store.tracker.state, same_name.state, save.state)
    )
    return tag(
        "div.rc-arrival",
        tag("b", frame.say(words)),
        changed is not None and tag("p", frame.say(changed)),
        answers,
        sheet.memory.linked and document(frame, store, save),
        data_linked=sheet.memory.linked,
    )


def _answers(frame: Frame, key: str, **labels: Text) -> Html:
    buttons = (
        frame.button(action, label, key, look="" if place else "main", data_changes=True)
        for place, (action, label) in enumerate(labels.items())
    )
    decline = frame.button("decline", Text("Leave out", "読み込まない"), key, look="quiet", data_changes=True)
    return tag("div.rc-actions", buttons, decline)
