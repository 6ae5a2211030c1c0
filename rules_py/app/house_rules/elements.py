"""Replies about a table's house rules: on its own page, and on the pages that follow them."""

from collections.abc import Mapping, Sequence

from rules_py.app.house_rules.html.control import setting_body
from rules_py.app.house_rules.items import ROWS, is_in
from rules_py.app.house_rules.settings import SettingControl, SettingMemory
from rules_py.app.kit.figures import differences, figure_of, with_figures
from rules_py.app.kit.html.pictures import lookup_table
from rules_py.app.runtime.messages import Call, Reply
from rules_py.core.fields import spell
from rules_py.core.settings import changed, in_force


def house(call: Call, sections: Mapping[str, str], pages: Mapping[str, str]) -> Reply:
    """Answer the table's page. No other page waits for its modules."""
    from rules_py.app.house_rules.editor import EditorMemory, HouseRulesEditor
    from rules_py.app.house_rules.html.page import house_body

    editor = HouseRulesEditor(call.store, call.frame.lang, sections, pages, call.memory(EditorMemory))
    editor.handle(*call.events)
    html = None if call.is_shown(editor.memory) else house_body(call.frame, editor)
    return Reply(html, editor.memory, {"download": editor.download})


def setting(call: Call, rule: str) -> Reply:
    """Answer the control of one setting."""
    control = SettingControl(call.store, rule, call.memory(SettingMemory))
    control.handle(*call.events)
    return Reply(setting_body(call.frame, control), control.memory)


def follower(call: Call, stated: Sequence[tuple[str, str]]) -> Reply:
    """Work out again each figure, table and note that a page has `stated`, and give each setting's value."""
    book, frame = call.store.book, call.frame

    def again(kind: str, name: str) -> tuple[str, str]:
        if kind == "table":
            return lookup_table(frame, book.tables[name]), ""
        if kind == "follows":
            return frame.say(differences({}, changed(), [book.settings[it] for it in name.split()]) or ""), ""
        if kind == "marked":
            return with_figures(book, name, frame.lang), ""
        own = frame.say(figure_of(book, name))
        with in_force({}):
            books = frame.say(figure_of(book, name))
        return own, "" if own == books else frame.say(f"Your table's. Default: {books}", f"卓の設定です。標準：{books}")

    values = {name: spell(it.value) for name, it in book.settings.items()}
    return Reply(data={"values": values, "answers": [again(*it) for it in stated]})


def whose(call: Call) -> Reply:
    """Give each reworded row as the table reads it, and its names if in the book it `bears` on rolls."""
    from rules_py.app.house_rules.changes import row_title

    book, say, rows = call.store.book, call.frame.say, []
    for own in (it for it in call.store.read(ROWS) if is_in(book, it)):
        table = book.rewordable[own.table]
        printed = table.printed[own.row]
        name, text = map(say, own.words(printed))
        names = " → ".join(dict.fromkeys([say(printed.name), name]))
        bears = printed.on_rolls and (names, say(row_title(table.title, own.row)))
        verdict = say(printed.verdict(applies=own.applies))
        rows.append({"key": f"{own.table}-{own.row}", "name": name, "text": text, "verdict": verdict, "bears": bears})
    return Reply(data={"rows": rows})
