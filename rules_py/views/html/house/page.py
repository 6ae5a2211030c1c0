"""The table's page: its name, settings, reworded rows, notes and random tables, and the ways to send them."""

from collections.abc import Iterable, Iterator

from rules_py.core.fields import spell
from rules_py.core.rewording import Rewordable
from rules_py.core.text import Link, Text
from rules_py.views.html.house.editors import Editor
from rules_py.views.html.house.handout import handout_html
from rules_py.views.html.house.tables import rolled_html, rows_html
from rules_py.views.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.views.html.settings import setting_control
from rules_py.views.live.house.changes import GONE, Change, changes, section_title
from rules_py.views.live.house.desk import NAME, Desk
from rules_py.views.live.house.editors import row_key
from rules_py.views.live.house.rules import MOST_TABLES, NOTES, SETTINGS, TABLES, HouseRules, Note, unreadable
from rules_py.views.live.house.sharing import MOST_SENT, no_such_row, read_file
from rules_py.views.live.house.steps import steps
from rules_py.views.live.house.tables import RandomTable
from rules_py.views.live.own_words import is_in
from rules_py.views.live.settings import TABLE_NAME

# Chat messages are commonly cut at this length.
_LONGEST_SAFE_LINK = 2000
_EDIT, _DELETE = Text("Edit", "編集"), Text("Delete", "削除")


def house_body(frame: Frame, desk: Desk) -> Html:
    """Make all that a reply to the page replaces."""
    if desk.offered:
        return live_body(_offer(frame, desk), _last(frame, desk, undo=False))
    book, rules = desk.store.book, desk.rules
    parts: dict[str, tuple[Text, Child]] = {
        "settings": (SETTINGS, bool(book.settings) and _settings(frame, desk)),
        "reworded-rows": (Text("Reword a row", "表の書き換え"), bool(book.rewordable) and _rows(frame, desk, rules)),
        "notes": (NOTES.title, _notes(frame, desk, rules)),
        "random-tables": (TABLES.title, _tables(frame, desk, rules)),
    }
    present = {anchor: part for anchor, part in parts.items() if part[1]}
    ways = (tag("a", frame.say(title), href=f"#{anchor}") for anchor, (title, _) in present.items())
    return live_body(
        tag("div.rc-house-top", _name(frame, desk), _sending(frame, desk, rules), _differences(frame, desk, rules)),
        tag("ul.rc-set-aside", _set_aside(frame, desk, rules)),
        tag("nav.rc-house-ways", ways, aria_label=frame.say("Parts of this page", "このページの項目")),
        (
            tag("section", tag("h2", frame.say(title), id=anchor), body, id=f"{frame.id}-{anchor}")
            for anchor, (title, body) in present.items()
        ),
        _last(frame, desk),
        handout_html(frame, book, desk.sections, rules),
    )


def _press(frame: Frame, action: str, label: Text, argument: str | None = None, look: str = "quiet") -> Html:
    return frame.button(action, label, argument, look=look, data_changes=True)


def _name(frame: Frame, desk: Desk) -> Html:
    box = tag(
        "input",
        type="text",
        name=NAME,
        value=desk.name,
        maxlength=TABLE_NAME.most,
        placeholder=frame.say("Such as “Friday night”", "例：金曜夜の卓"),
    )
    return tag("label.rc-field", tag("span.rc-label", frame.say("The table's name", "卓の名前")), box)


def _sending(frame: Frame, desk: Desk, rules: HouseRules) -> Html:
    picker = tag("input", type="file", accept=".json,application/json", data_most=MOST_SENT, data_into="rules")
    buttons = tag(
        "div.rc-actions",
        frame.button("link", Text("Copy link", "共有リンク"), look="main" if rules.is_own else ""),
        frame.button("print", Text("Print", "印刷")),
        frame.button("export", Text("Export", "書き出し"), look="quiet"),
        tag("rule-paste", tag("label.rc-button.rc-quiet.rc-file", picker, frame.say("Import", "読み込み"))),
    )
    words = Text(
        "Send this to your players. It holds the rules as they are now, so send a new one after a change.",
        "プレイヤーに送ってください。いまの内容が入っているので、変更したら送り直してください。",
    )
    if len(desk.link) > _LONGEST_SAFE_LINK:
        words += Text(
            " It is long, and a chat app may cut it short: if so, send the file that Export gives.",
            "長いリンクなので、チャットでは途中で切れることがあります。その場合は「書き出し」のファイルを送ってください。",
        )
    shared = tag("div.rc-shared", tag("p.rc-hint", frame.say(words)), frame.copyable(desk.link))
    return join(buttons, tag("div", bool(desk.link) and shared))


def _differences(frame: Frame, desk: Desk, rules: HouseRules) -> Html:
    named = HouseRules(rules.settings._replace(values={}))
    found = list(changes(desk.store.book, desk.sections, named, rules))
    title = Text(f"What differs from the book ({len(found)})", f"本のルールとの違い（{len(found)}件）")
    nothing = tag("p.rc-hint", frame.say("Nothing so far.", "まだありません。"))
    clear = rules.is_own and _press(
        frame, "clear", Text("Go back to the book's rules", "すべて本のルールに戻す"), look=""
    )
    return tag(
        "details.rc-fold",
        tag("summary", frame.say(title)),
        _changes(frame, found) if found else nothing,
        tag("div.rc-actions", clear),
    )


def _changes(frame: Frame, found: Iterable[Change]) -> Html:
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


def _offer(frame: Frame, desk: Desk) -> Html:
    rules, problems = read_file(desk.store.book, desk.offered)
    found, name = list(changes(desk.store.book, desk.sections, desk.rules, rules)), rules.settings.name
    question = Text(f"Use the rules of “{name}”?", f"「{name}」のルールを使いますか？")
    words = Text(
        "Nothing has changed yet. They take the place of the rules in this browser, and Undo brings yours back. "
        "Your saves stay as they are.",
        "まだ何も変更していません。使うとこのブラウザの卓のルールと入れ替わりますが、あとで取り消せます。セーブデータは変わりません。",
    )
    losses = sum(it.is_loss for it in found)
    lost = Text(
        f"Your own rows, notes and tables that would go: {losses}.",
        f"いまある行・メモ・表のうち、{losses}件がなくなります。",
    )
    left_out = (frame.alert(Text("Left out. ", "次の項目は読み込みません。") + it) for it in problems)
    return tag(
        "div.rc-house-offer",
        tag("p.rc-title", frame.say(question if name else Text("Use these rules?", "このルールを使いますか？"))),
        tag("p.rc-hint", frame.say(words)),
        bool(losses) and tag("p.rc-fault", frame.say(lost)),
        left_out,
        (_homeless(frame, it) for it in dict.fromkeys(note.section for note in rules.notes) if it not in desk.sections),
        _changes(frame, sorted(found, key=lambda it: not it.is_loss)),
        tag(
            "div.rc-actions",
            _press(frame, "accept", Text("Use these rules", "このルールを使う"), look="main"),
            _press(frame, "decline", Text("Keep mine", "使わない"), look=""),
        ),
        data_linked=True,
    )


def _homeless(frame: Frame, section: str) -> Html:
    return frame.alert(
        Text(
            f"The section “{section}” is no longer in this book. Its note is kept, and shows only on this page.",
            f"「{section}」という節は、この本にはもうありません。メモは残りますが、このページにだけ表示されます。",
        )
    )


def _last(frame: Frame, desk: Desk, *, undo: bool = True) -> Html:
    """Keep the news and Undo in view, however far down the page the change was made."""
    news = frame.alert(desk.said) if desk.failed else desk.said and tag("p", frame.say(desk.said))
    step = next(reversed(steps(desk.store)), None) if undo else None
    button = step and _press(frame, "undo", Text("Undo: ", "取り消す：") + step.what, step.id)
    return tag("div.rc-house-last", tag("div", news or None, role="status"), button, id=f"{frame.id}-last")


def _set_aside(frame: Frame, desk: Desk, rules: HouseRules) -> Iterator[Html]:
    for key, problem in unreadable(desk.store).items():
        download = frame.button("download", Text("Download it", "ダウンロード"), key)
        yield tag("li", frame.alert(problem), download, _press(frame, "discard", _DELETE, key))
    for problem in () if rules.settings.unreadable else rules.settings.problems:
        yield tag("li", frame.alert(problem + Text(" The rest are in use.", "ほかの設定は適用しています。")))
    for row in rules.rows:
        if not is_in(desk.store.book, row):
            delete = _press(frame, "delete", _DELETE, row_key(row.table, row.row))
            yield tag("li", frame.alert(no_such_row(row.table, row.row)), tag("span", row.name, " ", row.text), delete)


def _settings(frame: Frame, desk: Desk) -> Html:
    def one(name: str) -> Html:
        dial = desk.dial(name)
        setting = dial.setting
        differs = dial.draft != spell(setting.default)
        reset = frame.button(
            "reset",
            Text("Back to the book", "本の値に戻す"),
            name,
            look="quiet",
            data_changes=True,
            disabled=not differs,
            aria_label=frame.say(Text("Back to the book: ", "本の値に戻す：") + setting.label),
        )
        rule = bool(setting.see) and frame.words(Link("Read the rule", "ルールを読む", to=setting.see))
        control = setting_control(frame, setting, dial.draft, dial.error)
        return tag("li", control, tag("div.rc-house-way", rule, reset), data_own=differs)

    return tag("ul.rc-house-list.rc-house-settings", map(one, desk.store.book.settings))


def _rows(frame: Frame, desk: Desk, rules: HouseRules) -> Html:
    own = {row_key(it.table, it.row): it for it in rules.rows}

    def one(table: Rewordable, row: int) -> Html:
        key, printed = row_key(table.name, row), table.printed[row]
        wording = own[key].over(printed) if key in own else printed
        is_open = key in desk.typing.editors
        head = tag(
            "div.rc-house-line",
            tag("b", f"{row}. ", frame.say(wording.name)),
            key in own and not is_open and _press(frame, "delete", Text("Back to the book", "本の内容に戻す"), key),
            not is_open and _press(frame, "change", _EDIT, key),
        )
        words = key in own and tag("p", frame.say(wording.text))
        body = Editor(frame, desk, key).row(printed) if is_open else words
        return tag("li", head, body, id=key, data_own=key in own)

    def fold(table: Rewordable) -> Html:
        keys = [row_key(table.name, row) for row in table.printed]
        count = len(own.keys() & keys)
        reworded = bool(count) and tag("b.rc-set", frame.say(f"{count} reworded", f"{count}行を書き換え"))
        return tag(
            "details.rc-fold",
            tag("summary", frame.say(table.title), " ", reworded),
            tag("ul.rc-house-list", (one(table, row) for row in table.printed)),
            open=bool(desk.typing.editors.keys() & keys),
        )

    return join(map(fold, desk.store.book.rewordable.values()))


def _strays(desk: Desk, kind: str, ids: Iterable[str]) -> list[str]:
    """Return the open editors of what has since been deleted or replaced, whose words must not go with it."""
    known = {f"{kind}-{it}" for it in ids}
    return [key for key in desk.typing.editors if key.startswith(f"{kind}-") and key not in known]


def _notes(frame: Frame, desk: Desk, rules: HouseRules) -> Html:
    def one(note: Note) -> Html:
        key, title = f"note-{note.id}", section_title(desk.sections, note.section)
        if key in desk.typing.editors:
            return tag("li", Editor(frame, desk, key).note(), id=key, data_own=True)
        is_there = note.section in desk.sections
        where = frame.words(Link(title.en, title.ja, to=note.address)) if is_there else frame.say(GONE)
        buttons = _press(frame, "change", _EDIT, key), _press(frame, "delete", _DELETE, key)
        return tag(
            "li",
            tag("div.rc-house-line", tag("b", where), buttons),
            not is_there and _homeless(frame, note.section),
            tag("p.rc-own-words", note.text),
            id=key,
            data_own=True,
        )

    strays = (tag("li", Editor(frame, desk, it).note()) for it in _strays(desk, "note", (it.id for it in rules.notes)))
    return join(tag("ul.rc-house-list", map(one, rules.notes), strays), Editor(frame, desk, "note").note())


def _tables(frame: Frame, desk: Desk, rules: HouseRules) -> Html:
    ids = [it.id for it in rules.tables]
    strays = (tag("li", Editor(frame, desk, it).table()) for it in _strays(desk, "table", ids))
    count = Text(f"{len(ids)} of at most {MOST_TABLES}.", f"{len(ids)}個（上限{MOST_TABLES}個）")
    return join(
        tag("ul.rc-house-list", (_table(frame, desk, it) for it in rules.tables), strays),
        len(ids) > MOST_TABLES // 2 and tag("p.rc-hint", frame.say(count)),
        Editor(frame, desk, "table").table(),
    )


def _table(frame: Frame, desk: Desk, table: RandomTable) -> Html:
    table_id = table.id
    key, is_shown = f"table-{table_id}", table_id in desk.shown
    if key in desk.typing.editors:
        return tag("li", Editor(frame, desk, key).table(), id=key, data_own=True)
    rows = frame.button(
        "hide" if is_shown else "show",
        Text("Rows", "内容"),
        table_id,
        look="quiet",
        aria_expanded=str(is_shown).lower(),
    )
    return tag(
        "li",
        tag(
            "div.rc-house-line",
            tag("b", table.title, " ", tag("small", table.die)),
            _press(frame, "roll", Text("Roll", "振る"), table_id, "main"),
        ),
        tag("div", rolled_html(frame, table, desk.rolled), aria_live="polite"),
        tag(
            "div.rc-house-tools",
            rows,
            frame.button("copy", Text("Copy for BCDice", "BCDice用にコピー"), table_id, look="quiet"),
            _press(frame, "change", _EDIT, key),
            _press(frame, "delete", _DELETE, key),
        ),
        desk.copied == table_id and tag("div.rc-shared", frame.copyable(table.for_bcdice())),
        is_shown and rows_html(table, desk.rolled),
        id=key,
        data_own=True,
    )
