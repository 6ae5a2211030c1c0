"""The one file, or link, that carries a table's rules to its players."""

from typing import Any, NamedTuple

from rules_py.app.house_rules.items import TABLE_NAME, TableSettings, is_in, of_type, read_declarations, within
from rules_py.app.house_rules.rules import MOST_BYTES, MOST_TABLES, READERS, TITLES, TOO_LARGE, TOO_MANY, HouseRules
from rules_py.app.storage.items import ILL_FORMED, StoredItem
from rules_py.app.storage.links import pack, unpack
from rules_py.core import COLON, ReadError, Text
from rules_py.core.library import Book
from rules_py.core.saves import compact, require_version
from rules_py.core.settings import by_name, read_settings
from rules_py.core.typed import one_line, read_json

MOST_SENT = MOST_BYTES + 4000
"""The limit on the table's words, with room for its name and settings."""

_FORMAT = 2
_PARTS = ("rows", "notes", "tables")
_MOST_PROBLEMS = 20
_OTHER_FILE = Text(
    "It does not hold a table's rules. Saves are imported on the sheet, and a random table is pasted below.",
    "卓のルールのデータではありません。セーブデータはシートのページで読み込み、ランダム表は下の欄に貼り付けてください。",
)


class Offer(NamedTuple):
    """Rules that have been sent. `problems` tell of whatever in them is left out."""

    rules: HouseRules
    problems: list[Text]


def _whole(book: Book, rules: HouseRules) -> dict[str, Any]:
    parts = {name: [it._asdict() for it in getattr(rules, name)] for name in _PARTS}
    table = {"name": rules.settings.name, "settings": by_name(rules.settings.values), **parts}
    # A site that knows no calculators would drop them in silence, and can take any table that has none.
    if rules.calculators:
        return {"format": _FORMAT, "book": book.id, "table": table | {"calculators": rules.calculators}}
    return {"format": 1, "book": book.id, "table": table}


def write_file(book: Book, rules: HouseRules) -> str:
    """Return the text of the file."""
    return compact(_whole(book, rules))


def write_token(book: Book, rules: HouseRules) -> str:
    """Return what follows `#rules=` in the link."""
    return pack(_whole(book, rules))


def file_in(token: str) -> str:
    """Return the text of the file that a link holds, or raise `ReadError`."""
    return compact(unpack(token, MOST_SENT, TOO_LARGE))


def read_file(book: Book, text: str) -> Offer:
    """Read a file. Raises `ReadError` if it is past a limit or is not this book's, and otherwise takes what it can."""
    if len(text.encode(errors="replace")) > MOST_SENT:
        raise ReadError(TOO_LARGE)
    whole = read_json(text.removeprefix("\ufeff")) if text.lstrip("\ufeff \t\r\n").startswith("{") else {}
    if "format" not in whole or type(whole["format"]) is not int or whole["format"] < 1:
        raise ReadError(_OTHER_FILE)
    require_version(whole["format"], _FORMAT)
    if not isinstance(table := whole.get("table"), dict):
        raise ReadError(_OTHER_FILE)
    if whole.get("book") != book.id:
        other = one_line(str(whole.get("book")))[:40]
        raise ReadError(f"It belongs to another book ({other}).", f"別のルールブック（{other}）のデータです。")
    lists = [of_type(table.get(name, []), list) for name in _PARTS]
    if len(lists[-1]) > MOST_TABLES:
        raise ReadError(TOO_MANY)
    values, errors = read_settings(book.settings, table.get("settings", {}))
    problems = [error.message for error in errors]
    rows, notes, tables = (_entries(item, given, problems) for item, given in zip(READERS, lists, strict=True))
    problems += [no_such_row(it.table, it.row) for it in rows if not is_in(book, it)]
    rows = tuple({(it.table, it.row): it for it in rows if is_in(book, it)}.values())
    name = within(one_line(of_type(table.get("name", ""), str)), TABLE_NAME.most)
    rules = HouseRules(
        TableSettings(name, values), rows, notes, tables, read_declarations(table.get("calculators", ""))
    )
    rules.texts()
    more = len(problems) - _MOST_PROBLEMS
    return Offer(rules, problems[:_MOST_PROBLEMS] + [Text(f"And {more} more.", f"ほか{more}件。")] * (more > 0))


def no_such_row(table: str, row: int) -> Text:
    """Say that a reworded row has gone from the book."""
    return Text(
        f"This book has no row {row} of “{table}” to reword.",
        f"この本に、書き換え先の「{table}」の{row}番はありません。",
    )


def _entries(item: StoredItem[Any], given: list[Any], problems: list[Text]) -> tuple[Any, ...]:
    entries = []
    for place, entry in enumerate(given, 1):
        try:
            entries.append(READERS[item](entry))
        except (ValueError, TypeError, LookupError) as error:
            why = error.message if isinstance(error, ReadError) else ILL_FORMED
            problems.append(TITLES[item] + Text(f", number {place}", f"の{place}件目") + COLON + why)
    return tuple(dict.fromkeys(entries))
