"""The table's own words on its page: reworded rows, notes and random tables."""

from collections.abc import Iterable

from rules_py.app.house_rules.boxes import row_key
from rules_py.app.house_rules.changes import GONE, section_title
from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.boxes import Boxes
from rules_py.app.house_rules.html.parts import DELETE, EDIT, homeless_html, press, show_button
from rules_py.app.house_rules.html.tables import rolled_html, rows_html
from rules_py.app.house_rules.rules import MOST_TABLES, HouseRules, Note
from rules_py.app.house_rules.tables import RandomTable
from rules_py.app.kit.html.markup import Frame, Html, join, tag
from rules_py.core import COLON, Link, Rewordable, Text


def rewording_html(frame: Frame, editor: HouseRulesEditor, rules: HouseRules) -> Html:
    """List the rows that may be reworded, folded by table."""
    own = {row_key(it.table, it.row): it for it in rules.rows}

    def one(table: Rewordable, row: int) -> Html:
        key, printed = row_key(table.name, row), table.printed[row]
        wording = own[key].over(printed) if key in own else printed
        is_open = key in editor.typing.editors
        head = tag(
            "div.rc-house-line",
            tag("b", f"{row}. ", frame.say(wording.name)),
            key in own and not is_open and press(frame, "delete", Text("Back to the book", "本の内容に戻す"), key),
            not is_open and press(frame, "change", EDIT, key, aria_label=frame.say(EDIT + COLON + wording.name)),
        )
        words = key in own and tag("p", frame.say(wording.text))
        body = Boxes(frame, editor, key).row(printed) if is_open else words
        return tag("li", head, body, id=key, data_own=key in own)

    def fold(table: Rewordable) -> Html:
        keys = [row_key(table.name, row) for row in table.printed]
        count = len(own.keys() & keys)
        reworded = bool(count) and tag("b.rc-set", frame.say(f"{count} reworded", f"{count}行を書き換え"))
        return tag(
            "details.rc-fold",
            tag("summary", frame.say(table.title), " ", reworded),
            tag("ul.rc-house-list", (one(table, row) for row in table.printed)),
            open=bool(editor.typing.editors.keys() & keys),
        )

    return join(map(fold, editor.store.book.rewordable.values()))


def _strays(editor: HouseRulesEditor, kind: str, ids: Iterable[str]) -> list[str]:
    """Return the open editors of what has since been deleted or replaced, whose words must not go with it."""
    known = {f"{kind}-{it}" for it in ids}
    return [key for key in editor.typing.editors if key.startswith(f"{kind}-") and key not in known]


def notes_html(frame: Frame, editor: HouseRulesEditor, rules: HouseRules) -> Html:
    """List the notes, above the editor of a new one."""

    def one(note: Note) -> Html:
        key, title = f"note-{note.id}", section_title(editor.sections, note.section)
        if key in editor.typing.editors:
            return tag("li", Boxes(frame, editor, key).note(), id=key, data_own=True)
        is_there = note.section in editor.sections
        page, mark, heading = note.section.partition("#")
        to = editor.pages.get(page, "") + mark + heading
        where = frame.words(Link(title.en, title.ja, to=to)) if is_there else frame.say(GONE)
        buttons = press(frame, "change", EDIT, key), press(frame, "delete", DELETE, key)
        return tag(
            "li",
            tag("div.rc-house-line", tag("b", where), buttons),
            not is_there and homeless_html(frame, note.section),
            tag("p.rc-own-words", note.text),
            id=key,
            data_own=True,
        )

    strays = (
        tag("li", Boxes(frame, editor, it).note()) for it in _strays(editor, "note", (it.id for it in rules.notes))
    )
    return join(tag("ul.rc-house-list", map(one, rules.notes), strays), Boxes(frame, editor, "note").note())


def tables_html(frame: Frame, editor: HouseRulesEditor, rules: HouseRules) -> Html:
    """List the random tables, above the box for a new one."""
    ids = [it.id for it in rules.tables]
    strays = (tag("li", Boxes(frame, editor, it).table()) for it in _strays(editor, "table", ids))
    count = Text(f"{len(ids)} of at most {MOST_TABLES}.", f"{len(ids)}個（上限{MOST_TABLES}個）")
    return join(
        tag("ul.rc-house-list", (_table(frame, editor, it) for it in rules.tables), strays),
        len(ids) > MOST_TABLES // 2 and tag("p.rc-hint", frame.say(count)),
        Boxes(frame, editor, "table").table(),
    )


def _table(frame: Frame, editor: HouseRulesEditor, table: RandomTable) -> Html:
    table_id = table.id
    key, is_shown = f"table-{table_id}", table_id in editor.memory.shown
    if key in editor.typing.editors:
        return tag("li", Boxes(frame, editor, key).table(), id=key, data_own=True)
    rows = show_button(frame, Text("Rows", "内容"), table_id, is_shown)
    return tag(
        "li",
        tag(
            "div.rc-house-line",
            tag("b", table.title, " ", tag("small", table.die)),
            press(frame, "roll", Text("Roll", "振る"), table_id, "main"),
        ),
        tag("div", rolled_html(frame, table, editor.memory.rolled), aria_live="polite"),
        tag(
            "div.rc-house-tools",
            rows,
            frame.button("copy", Text("Copy for BCDice", "BCDice用にコピー"), table_id, look="quiet"),
            press(frame, "change", EDIT, key),
            press(frame, "delete", DELETE, key),
        ),
        editor.copied == table_id and tag("div.rc-shared", frame.copyable(table.for_bcdice())),
        is_shown and rows_html(table, editor.memory.rolled),
        id=key,
        data_own=True,
    )
