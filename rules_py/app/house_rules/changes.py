"""How one set of a table's rules differs from another, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_py.app.house_rules.boxes import Sections
from rules_py.app.house_rules.items import CALCULATORS, is_in
from rules_py.app.house_rules.rules import TITLES, HouseRules, Note
from rules_py.core.library import Book
from rules_py.core.rewording import Rewording, Wording
from rules_py.core.text import COLON, Text

BOOKS_RULES = Text("The book's rules", "本のルール")
GONE = Text("A section that is no longer in this book", "この本からなくなった節")
_ADDED, _CHANGED, _REMOVED = Text("Added", "追加"), Text("Changed", "変更"), Text("Removed", "削除")


class Change(NamedTuple):
    """One difference. `how` is a word for its kind, and `is_loss` tells whether someone's words would go."""

    how: Text
    what: Text
    detail: Text
    is_loss: bool = False


def row_title(table: Text, row: int) -> Text:
    """Name a row of one of the book's tables."""
    return table + Text(f", row {row}", f"の{row}番")


def section_title(sections: Sections, address: str) -> Text:
    """Name a section, after its page."""
    if address not in sections:
        return GONE + f" ({address})"
    return Text(" › ".join(sections[it] for it in dict.fromkeys([address.partition("#")[0], address])))


def reworded(book: Book, row: Rewording) -> tuple[Text, Wording]:
    """Name a row that is in the book, and return it as the table has it."""
    table = book.rewordable[row.table]
    return row_title(table.title, row.row), row.over(table.printed[row.row])


def changes(book: Book, sections: Sections, old: HouseRules, new: HouseRules) -> Iterator[Change]:
    """List what going from `old` to `new` would do."""
    if old.settings.name != new.settings.name:
        names = (it.settings.name or Text("none", "なし") for it in (old, new))
        yield Change(_CHANGED, Text("The table's name", "卓の名前"), Text(" → ").join(names))
    for setting in book.settings.values():
        was, will_be = (it.settings.values.get(setting, setting.default) for it in (old, new))
        if was != will_be:
            yield Change(_CHANGED, setting.label, setting.field.show(was) + " → " + setting.field.show(will_be))
    old_rows, new_rows = ({it[:2]: it for it in rules.rows if is_in(book, it)} for rules in (old, new))
    for place, row in (old_rows | new_rows).items():
        title, wording = reworded(book, row)
        if place not in new_rows:
            yield Change(
                _REMOVED, title, wording.name + Text(" goes back to the book's words.", "は本の内容に戻ります。"), True
            )
        elif row != old_rows.get(place):
            yield Change(_CHANGED, title, wording.name + COLON + wording.text, place in old_rows)
    yield from (_of_note(_ADDED, sections, it) for it in _only_in(new.notes, old.notes))
    yield from (_of_note(_REMOVED, sections, it)._replace(is_loss=True) for it in _only_in(old.notes, new.notes))
    added, removed = ([it for it in a.tables if it not in b.tables] for a, b in ((new, old), (old, new)))
    for table in added:
        same_name = next((it for it in removed if it.title == table.title), None)
        removed = [it for it in removed if it is not same_name]
        yield Change(_CHANGED if same_name else _ADDED, _table(table.title), Text(table.die), bool(same_name))
    yield from (Change(_REMOVED, _table(it.title), Text(it.die), True) for it in removed)
    if old.calculators != new.calculators:
        yield from _of_calculators(*([line for line in it.calculators.split("\n") if line] for it in (old, new)))


def _of_calculators(old: list[str], new: list[str]) -> Iterator[Change]:
    """Show all of the new declarations, since a line means little without its block, and each line that would go."""
    if gone := [it for it in old if it not in new]:
        yield Change(_REMOVED, TITLES[CALCULATORS], Text("\n".join(gone)), True)
    if new:
        yield Change(_CHANGED if old else _ADDED, TITLES[CALCULATORS], Text("\n".join(new)))


def _only_in(notes: tuple[Note, ...], others: tuple[Note, ...]) -> list[Note]:
    known = set(others)
    return [it for it in notes if it not in known]


def _of_note(how: Text, sections: Sections, note: Note) -> Change:
    return Change(how, Text("Note", "メモ") + COLON + section_title(sections, note.section), Text(note.text))


def _table(title: str) -> Text:
    return Text("Random table", "ランダム表") + COLON + title
