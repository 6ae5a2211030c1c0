"""The boxes in which a table's own words are written. What is typed in them is stored until it is saved."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from rules_py.app.house_rules.calculators import compiled, offered_names, told
from rules_py.app.house_rules.items import LONGEST_NAME, LONGEST_ROW, read_declarations, within
from rules_py.app.house_rules.pasted import read_tables
from rules_py.app.house_rules.rules import WRITE_SOMETHING, HouseRules, Note, paragraphs
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.store import Store
from rules_py.core.errors import InputError, ReadError
from rules_py.core.library import Book
from rules_py.core.rewording import Rewordable, Rewording
from rules_py.core.text import LANGS, Lang, Text
from rules_py.core.typed import one_line

T = TypeVar("T")
Typed = dict[str, str]
Sections = Mapping[str, str]
"""The title of each of the book's pages and sections, by its address as a note has it."""


@dataclass
class Typing:
    """`editors` has what is in each box by its editor: `note` and `table` add one, and `KIND-ID` changes one.

    `settings` has what is typed for a setting that is no value of it.
    """

    editors: dict[str, Typed] = field(default_factory=dict)
    settings: Typed = field(default_factory=dict)


TYPING = StoredItem("house-draft", Typing)
DECLARING = "calculators"
"""The one editor of all the table's calculators."""


def row_key(table: str, row: int) -> str:
    """Name the editor of a row."""
    return f"row-{table}-{row}"


def row_at(book: Book, key: str) -> tuple[Rewordable, int] | None:
    """Return the row that an editor's name stands for, if the book has it."""
    rows = ((table, row) for table in book.rewordable.values() for row in table.printed)
    return next(((table, row) for table, row in rows if row_key(table.name, row) == key), None)


def opened(book: Book, rules: HouseRules, key: str, lang: Lang) -> Typed | None:
    """Return what an editor's boxes hold at first."""
    if found := row_at(book, key):
        printed = found[0].printed[found[1]]
        own = next((it for it in rules.rows if row_key(it.table, it.row) == key), Rewording("", 0, "", "", True))
        name, text = (it.say(lang) for it in own.words(printed))
        return {"name": name, "text": text, "applies": str(own.applies).lower()}
    if key == DECLARING:
        return {"text": rules.calculators}
    notes = {f"note-{it.id}": it for it in rules.notes}
    if key in notes:
        return {"section": notes[key].section, "text": notes[key].text}
    return next(({"text": it.for_editing()} for it in rules.tables if f"table-{it.id}" == key), None)


def without(rules: HouseRules, key: str) -> HouseRules:
    """Return the rules without one row's rewording, one note, one table, or the calculators."""
    return rules._replace(
        rows=tuple(it for it in rules.rows if row_key(it.table, it.row) != key),
        notes=tuple(it for it in rules.notes if f"note-{it.id}" != key),
        tables=tuple(it for it in rules.tables if f"table-{it.id}" != key),
        calculators=rules.calculators * (key != DECLARING),
    )


def with_row(rules: HouseRules, table: Rewordable, row: int, typed: Typed) -> HouseRules:
    """Reword a row. Words that are still the book's are not stored, so that each language keeps its own."""
    printed = table.printed[row]

    def own(name: str, books: Text, most: int) -> str:
        words = one_line(typed.get(name, ""))
        try:
            return "" if words in (one_line(books.say(lang)) for lang in LANGS) else within(words, most)
        except ReadError as error:
            raise InputError(name, error.message) from None

    name, text = own("name", printed.name, LONGEST_NAME), own("text", printed.text, LONGEST_ROW)
    applies = typed.get("applies") != "false" or printed.on_rolls is None
    others = without(rules, row_key(table.name, row)).rows
    new = [Rewording(table.name, row, name, text, applies)] if name or text or not applies else []
    return rules._replace(rows=tuple(sorted([*others, *new])))


def with_note(rules: HouseRules, key: str, typed: Typed, sections: Sections) -> HouseRules:
    """Add a note, or change the one that `key` names."""
    if typed.get("section") not in sections:
        raise InputError("section", "Choose the section that it belongs under.", "メモを載せる節を選んでください。")
    note = Note(typed["section"], paragraphs(typed.get("text", "")))
    return rules._replace(notes=_placed(rules.notes, [f"note-{it.id}" for it in rules.notes], key, [note]))


def with_tables(rules: HouseRules, key: str, typed: Typed, lang: Lang) -> HouseRules:
    """Add the tables that were pasted, or put them in the place of the one that `key` names."""
    titles = {it.title for it in rules.tables}
    numbered = (Text(f"Table {n}", f"表{n}").say(lang) for n in range(1, 10**6))
    spare = (title for title in numbered if title not in titles)
    new = [it._replace(title=it.title or next(spare)) for it in read_tables(typed.get("text", ""))]
    return rules._replace(tables=_placed(rules.tables, [f"table-{it.id}" for it in rules.tables], key, new))


def with_calculators(rules: HouseRules, typed: Typed, store: Store) -> HouseRules:
    """Put what was typed in the place of the table's declarations, unless it has any mistake."""
    if not (text := read_declarations(typed.get("text", ""))):
        raise ReadError(WRITE_SOMETHING)
    own = frozenset(words for it in offered_names(store) if it.is_own for words in (it.label.en, it.label.ja))
    if mistakes := compiled(store.book, text, own).mistakes:
        raise ReadError(Text("\n").join(told(mistakes)), path=(mistakes[0].line,))
    return rules._replace(calculators=text)


def _placed(entries: tuple[T, ...], keys: list[str], key: str, new: list[T]) -> tuple[T, ...]:
    at = keys.index(key) if key in keys else len(keys)
    return tuple(dict.fromkeys([*entries[:at], *new, *entries[at + 1 :]]))
