"""The sheet: a book's saves, and the form of the chosen one."""

from rules_py.core.errors import InputError
from rules_py.core.text import Link, Text
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.views.live.history import last_step
from rules_py.views.live.sheet import Sheet
from rules_py.views.live.store import Save, Store

MOST_IMPORTED = 10_000_000

_NOT_YET = Text(" Not saved yet.", "（まだ保存されていません）")
_NONE_CHOSEN = Text(
    "Make or choose one, and this book's calculators use its numbers. It is saved in this browser as you type.",
    "作成または選択すると、このルールブックの計算機にその数値が入ります。入力した内容は、このブラウザに自動で保存されます。",
)


def sheet_body(frame: Frame, sheet: Sheet) -> Html:
    """Make the sheet's contents."""
    store, chosen = sheet.store, sheet.store.chosen()
    message: Child = None
    if sheet.message:
        text, failed = sheet.message
        message = frame.alert(text) if failed else frame.say(text)
    return live_body(
        tag("div.rc-head", tag("span.rc-title", frame.say(store.tracker.noun)), _files(frame)),
        tag("div.rc-actions", save_menu(frame, store), _buttons(frame, sheet, chosen)),
        tag("div.rc-problems", message, role="status"),
        tag("ul.rc-kept", _set_aside(frame, store)),
        tag("div.rc-inputs", _form(frame, sheet, chosen) if chosen else tag("p.rc-hint", frame.say(_NONE_CHOSEN))),
    )


def save_menu(frame: Frame, store: Store, nobody: Text | None = None) -> Html:
    """Make the menu that chooses whose numbers are shown. `nobody` names the choice of no save."""
    chosen = store.chosen()
    saves = (it for it in store.saves() if not it.problem)
    return tag(
        "select.rc-saves",
        tag("option", frame.say(nobody or Text("Examples", "例の値")), value="", selected=not chosen),
        (tag("option", frame.say(it.name), value=it.id, selected=bool(chosen and it.id == chosen.id)) for it in saves),
        data_choose=True,
        aria_label=frame.say(store.tracker.noun),
    )


def _files(frame: Frame) -> Html:
    picker = tag("input", type="file", accept=".json,application/json", data_import=MOST_IMPORTED)
    return tag(
        "span.rc-tools",
        frame.button("export", Text("Export", "書き出し"), look="quiet"),
        tag("label.rc-button.rc-quiet.rc-file", picker, frame.say("Import", "読み込み")),
    )


def _change(frame: Frame, action: str, label: Text, argument: str | None = None, look: str = "") -> Html:
    return frame.button(action, label, argument, look=look, data_changes=True)


def _buttons(frame: Frame, sheet: Sheet, chosen: Save | None) -> Html:
    last = chosen and last_step(sheet.store, f"save:{chosen.id}")
    undo = last and _change(frame, "take-back", Text("Undo: ", "取り消す：") + last.what, last.id, "quiet")
    return join(
        _change(frame, "new", Text("New", "新規作成"), look="" if chosen else "main"),
        sheet.example is not None and _change(frame, "new", Text("New from the example", "例から作成"), "example"),
        chosen and _change(frame, "delete", Text("Delete", "削除"), chosen.id),
        chosen and tag("span.rc-way", frame.words(Link("Play", "プレイ画面へ", to="play/"))),
        tag("span.rc-last", undo),
    )


def _set_aside(frame: Frame, store: Store) -> Html:
    kept = Text(
        "A save could not be opened, and has been kept as it is. ", "開けないデータを、そのまま保管しています。"
    )
    unreadable = (
        tag(
            "li",
            frame.alert(kept + save.problem),
            frame.button("download", Text("Download it", "ダウンロード"), save.id),
            _change(frame, "delete", Text("Delete", "削除"), save.id, "quiet"),
        )
        for save in store.saves()
        if save.problem
    )
    deleted = (
        tag(
            "li",
            tag("span", frame.say(Text("Deleted: ", "削除済み：") + save.name)),
            _change(frame, "restore", Text("Restore", "元に戻す"), save.id),
            _change(frame, "forget", Text("Remove for good", "完全に削除"), save.id, "quiet"),
        )
        for save in store.saves("deleted")
    )
    return join(unreadable, deleted)


def _form(frame: Frame, sheet: Sheet, save: Save) -> Html:
    errors = [InputError(it.name, it.message + _NOT_YET, path=it.path) for it in sheet.unsaved(save)]
    controls = Controls(frame, errors, save.state)
    fields = sheet.store.tracker.state.fields.values()
    return join(controls.group(fields, sheet.drafts(save)), controls.unplaced_errors())
