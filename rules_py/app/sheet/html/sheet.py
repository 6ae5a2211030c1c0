"""The sheet: a book's saves, and the form of the chosen one."""

from collections import Counter
from collections.abc import Collection
from functools import lru_cache

from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.app.sheet.editing import unsaved_typing
from rules_py.app.sheet.html.editor import editor
from rules_py.app.sheet.html.incoming import incoming_html
from rules_py.app.sheet.sheet import MOST_IMPORTED, Sheet
from rules_py.app.storage.history import last_step
from rules_py.app.storage.store import DELETED, SAVE, Save, Store
from rules_py.core.text import Link, Text

_NONE_CHOSEN = Text(
    "Make or choose one, and this book's calculators use its numbers. It is saved in this browser as you go.",
    "作成または選択すると、この本の計算機にその数値が入ります。入力した内容は、このブラウザに自動で保存されます。",
)
_SHARED = Text(
    "Open this on another device, or send it to whoever runs the game. It holds a copy as of now, notes included.",
    "別の端末で開くか、進行役に送ってください。メモも含めて、いまの内容の写しが入っています。",
)


def sheet_body(frame: Frame, sheet: Sheet, drawn: Collection[str] = ()) -> Html:
    """Make the sheet's contents, apart from the rows whose stamps are `drawn`."""
    store, chosen = sheet.store, sheet.shown
    said = (frame.alert(it) if sheet.memory.failed else tag("p", frame.words(it)) for it in sheet.memory.said)
    is_offering = sheet.memory.linked and bool(sheet.memory.incoming)
    tools = not is_offering and _files(frame, chosen)
    head = tag("div.rc-head", tag("span.rc-title", frame.say(store.tracker.noun)), tools)
    news = tag("div.rc-problems", said, frame.shared(sheet.link, _SHARED), role="status")
    if is_offering:
        # The reader's own save is put out of sight, lest it be taken for the link's.
        return live_body(head, news, tag("div", incoming_html(frame, sheet)))
    form = editor(frame, sheet, chosen, drawn) if chosen else tag("p.rc-hint", frame.say(_NONE_CHOSEN))
    return live_body(
        head,
        news,
        tag("div", incoming_html(frame, sheet)),
        # The page fills it, as only the page knows of exports and of the browser's promises.
        tag("rule-keeping", id=f"{frame.id}-keeping", data_store=store.book.id, data_same=True),
        tag("div.rc-actions", save_menu(frame, store, shown=chosen), _buttons(frame, sheet, chosen)),
        tag("ul.rc-kept", _set_aside(frame, store)),
        tag("div.rc-inputs", form),
    )


def draft_notice(frame: Frame, store: Store, save: Save) -> Child:
    """Point out, away from the sheet, that the numbers in use are not all that has been typed for a save."""
    words = unsaved_typing(store, save)
    return tag("p.rc-draft", frame.words(Link(words.en, words.ja, to="sheet/"))) if words else None


def save_menu(frame: Frame, store: Store, nobody: Text | None = None, shown: Save | None = None) -> Html:
    """Make the menu that chooses whose numbers are shown. `nobody` names the choice of no save."""
    chosen = shown or store.chosen()
    names = tuple((it.id, it.name.say(frame.lang)) for it in store.listed() if not it.problem)
    return tag(
        "select.rc-saves",
        tag("option", frame.say(nobody or Text("Examples", "例の値")), value="", selected=not chosen),
        _options(names, chosen.id if chosen else ""),
        data_choose=True,
        aria_label=frame.say(store.tracker.noun),
    )


@lru_cache(maxsize=2)
def _options(names: tuple[tuple[str, str], ...], chosen: str) -> Html:
    """Saves that share a name are numbered, oldest first."""
    seen: Counter[str] = Counter()
    options = []
    for save_id, name in names:
        seen[name] += 1
        label = name if seen[name] == 1 else f"{name} ({seen[name]})"
        options.append(tag("option", label, value=save_id, selected=save_id == chosen))
    return join(options)


def _files(frame: Frame, chosen: Save | None) -> Html:
    return tag(
        "span.rc-tools",
        chosen and frame.button("link", Text("Link", "リンク"), look="quiet"),
        chosen and frame.button("print", Text("Print", "印刷"), look="quiet"),
        frame.button("export", Text("Export", "書き出し"), look="quiet"),
        frame.importer(MOST_IMPORTED),
    )


def _change(frame: Frame, action: str, label: Text, argument: str | None = None, look: str = "") -> Html:
    return frame.button(action, label, argument, look=look, data_changes=True)


def _buttons(frame: Frame, sheet: Sheet, chosen: Save | None) -> Html:
    last = chosen and last_step(sheet.store, SAVE.key + chosen.id)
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
        for save in store.listed()
        if save.problem
    )
    deleted = (
        tag(
            "li",
            tag("span", frame.say(Text("Deleted: ", "削除済み：") + save.name)),
            _change(frame, "restore", Text("Restore", "元に戻す"), save.id),
            _change(frame, "forget", Text("Remove for good", "完全に削除"), save.id, "quiet"),
        )
        for save in store.listed(DELETED)
    )
    return join(unreadable, deleted)
