"""The table's page as a whole: its name, the ways to send it, what differs from the book, and Undo."""

from collections.abc import Iterator

from rules_py.app.house_rules.boxes import row_key
from rules_py.app.house_rules.changes import changes
from rules_py.app.house_rules.editor import NAME, HouseRulesEditor
from rules_py.app.house_rules.html.calculators import calculators_html
from rules_py.app.house_rules.html.handout import handout_html
from rules_py.app.house_rules.html.offer import offer_html
from rules_py.app.house_rules.html.parts import DELETE, changes_html, press
from rules_py.app.house_rules.html.settings import settings_html
from rules_py.app.house_rules.html.words import notes_html, rewording_html, tables_html
from rules_py.app.house_rules.items import CALCULATORS, SETTINGS, TABLE_NAME, is_in
from rules_py.app.house_rules.rules import NOTES, TABLES, TITLES, HouseRules, unreadable
from rules_py.app.house_rules.sharing import MOST_SENT, no_such_row
from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.app.storage.history import last_step
from rules_py.core.text import Text


def house_body(frame: Frame, editor: HouseRulesEditor) -> Html:
    """Make all that a reply to the page replaces."""
    if editor.memory.offered:
        return live_body(offer_html(frame, editor), _last(frame, editor, undo=False))
    book, rules = editor.store.book, editor.rules
    parts: dict[str, tuple[Text, Child]] = {
        "settings": (TITLES[SETTINGS], bool(book.settings) and settings_html(frame, editor)),
        "reworded-rows": (
            Text("Reword a row", "表の書き換え"),
            bool(book.rewordable) and rewording_html(frame, editor, rules),
        ),
        "notes": (TITLES[NOTES], notes_html(frame, editor, rules)),
        "random-tables": (TITLES[TABLES], tables_html(frame, editor, rules)),
        "calculators": (TITLES[CALCULATORS], calculators_html(frame, editor, rules.calculators)),
    }
    present = {anchor: part for anchor, part in parts.items() if part[1]}
    ways = (tag("a", frame.say(title), href=f"#{anchor}") for anchor, (title, _) in present.items())
    return live_body(
        tag(
            "div.rc-house-top", _name(frame, editor), _sending(frame, editor, rules), _differences(frame, editor, rules)
        ),
        tag("ul.rc-kept", _set_aside(frame, editor, rules)),
        tag("nav.rc-house-way", ways, aria_label=frame.say("Parts of this page", "このページの項目")),
        (
            tag("section", tag("h2", frame.say(title), id=anchor), body, id=f"{frame.id}-{anchor}")
            for anchor, (title, body) in present.items()
        ),
        _last(frame, editor),
        handout_html(frame, book, editor.sections, rules),
    )


def _name(frame: Frame, editor: HouseRulesEditor) -> Html:
    box = tag(
        "input",
        type="text",
        name=NAME,
        value=editor.name,
        maxlength=TABLE_NAME.most,
        placeholder=frame.say("Such as “Friday night”", "例：金曜夜の卓"),
    )
    return tag("label.rc-field", tag("span.rc-label", frame.say("The table's name", "卓の名前")), box)


def _sending(frame: Frame, editor: HouseRulesEditor, rules: HouseRules) -> Html:
    buttons = tag(
        "div.rc-actions",
        frame.button("link", Text("Copy link", "共有リンク"), look="main" if rules.is_own else ""),
        frame.button("print", Text("Print", "印刷")),
        frame.button("export", Text("Export", "書き出し"), look="quiet"),
        frame.importer(MOST_SENT),
    )
    words = Text(
        "Send this to your players. It holds the rules as they are now, so send a new one after a change.",
        "プレイヤーに送ってください。いまの内容が入っているので、変更したら送り直してください。",
    )
    return join(buttons, tag("div", frame.shared(editor.link, words)))


def _differences(frame: Frame, editor: HouseRulesEditor, rules: HouseRules) -> Html:
    named = HouseRules(rules.settings._replace(values={}))
    found = list(changes(editor.store.book, editor.sections, named, rules))
    title = Text(f"What differs from the book ({len(found)})", f"本のルールとの違い（{len(found)}件）")
    nothing = tag("p.rc-hint", frame.say("Nothing so far.", "まだありません。"))
    clear = rules.is_own and press(
        frame, "clear", Text("Go back to the book's rules", "すべて本のルールに戻す"), look=""
    )
    return tag(
        "details.rc-fold",
        tag("summary", frame.say(title)),
        changes_html(frame, found) if found else nothing,
        tag("div.rc-actions", clear),
    )


def _last(frame: Frame, editor: HouseRulesEditor, *, undo: bool = True) -> Html:
    """Keep the news and Undo in view, however far down the page the change was made."""
    news = (
        frame.alert(editor.memory.said)
        if editor.memory.failed
        else editor.memory.said and tag("p", frame.say(editor.memory.said))
    )
    step = last_step(editor.store, SETTINGS.key) if undo else None
    button = step and press(frame, "undo", Text("Undo: ", "取り消す：") + step.what, step.id)
    return tag("div.rc-house-last", tag("div", news or None, role="status"), button, id=f"{frame.id}-last")


def _set_aside(frame: Frame, editor: HouseRulesEditor, rules: HouseRules) -> Iterator[Html]:
    for key, problem in unreadable(editor.store).items():
        download = frame.button("download", Text("Download it", "ダウンロード"), key)
        yield tag("li", frame.alert(problem), download, press(frame, "discard", DELETE, key))
    for problem in rules.settings.problems:
        yield tag("li", frame.alert(problem + Text(" The rest are in use.", "ほかの設定は適用しています。")))
    for row in rules.rows:
        if not is_in(editor.store.book, row):
            delete = press(frame, "delete", DELETE, row_key(row.table, row.row))
            yield tag("li", frame.alert(no_such_row(row.table, row.row)), tag("span", row.name, " ", row.text), delete)
