"""The file that holds every book's saves, table's rules and progress, and the reader's cells. See `backup.js`."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, TypeAlias

from rules_py.app.house_rules import sharing
from rules_py.app.house_rules.items import SETTINGS
from rules_py.app.house_rules.rules import HouseRules, unreadable
from rules_py.app.house_rules.settings import change_house_rules
from rules_py.app.kit.shapes import MISSHAPEN, load
from rules_py.app.sheet.incoming import IncomingSave, admit, import_saves
from rules_py.app.storage.items import ILL_FORMED
from rules_py.app.storage.links import pack
from rules_py.app.storage.progress import Progress
from rules_py.app.storage.store import CHOSEN, SAVE, SWITCH, Store
from rules_py.core import COLON, Link, ReadError, Text, read_json
from rules_py.core.saves import require_few_enough, require_version

FORMAT = 4
Items: TypeAlias = Mapping[str, str]

_RULES = Text("The table's rules", "卓のルール")


class Backup(NamedTuple):
    """Stored items: each book's, and in `python` those of the `lab` and of edited `cells`, which the page adds."""

    books: dict[str, Items]
    python: dict[str, Items]


def read_backup(text: str) -> Backup | None:
    """Return what a file holds, or None if this is another kind of file. Raises `ReadError`."""
    whole = read_json(text) if text.lstrip().startswith("{") else {}
    if "books" not in whole:
        return None
    require_version(whole.get("format"), FORMAT)
    try:
        books = load(dict[str, Items], whole["books"])
        python = load(dict[str, Items], whole.get("python", {}))
    except MISSHAPEN:
        raise ReadError(ILL_FORMED) from None
    require_few_enough(sum(map(len, [*books.values(), *python.values()])))
    return Backup(books, python)


def way_to_rules(text: str, here: str, books: Collection[str]) -> Link | None:
    """Return a link that offers a table's rules on their own page, if that is what a file holds."""
    whole = read_json(text) if len(text) <= sharing.MOST_SENT and text.lstrip().startswith("{") else {}
    if "table" not in whole or (book := str(whole.get("book"))) not in books:
        return None
    to = ("" if book == here else f"../{book}/") + f"table/#rules={pack(whole)}"
    return Link("These are a table's rules. See them, and choose →", "卓のルールのデータです。内容を見て選ぶ →", to=to)


def restore(store: Store, items: Items, title: str, *, is_open: bool) -> tuple[list[Text], list[IncomingSave]]:
    """Add one book's items, writing over nothing, and return what to tell the reader and the second copies.

    Only the sheet that `is_open` can ask about a second copy, so in any other book both are kept.
    """
    theirs = Store(store.book, items)
    said, same_names = _saves(store, theirs) if store.book.tracker else ([], [])
    if same_names and not is_open:
        for same_name in same_names:
            admit(store, same_name, replacing=False)
        said.append(
            Text(
                f"Kept beside a different save of the same name: {len(same_names)}.",
                f"同じ名前で内容の違う{len(same_names)}件は、両方残しました。",
            )
        )
        same_names = []
    said += _rules(store, theirs, "" if is_open else f"../{store.book.id}/")
    if Progress(store).take(Progress(theirs)):
        said.append(Text("Progress imported.", "学習の記録を読み込みました。"))
    links = [it for it in said if isinstance(it, Link)]
    told = [it for it in said if not isinstance(it, Link)]
    line = Text(title) + COLON + Text(" ".join(it.en for it in told), "".join(it.ja for it in told))
    return [line, *links] if told else [], same_names


def _saves(store: Store, theirs: Store) -> tuple[list[Text], list[IncomingSave]]:
    saves, chosen = theirs.under(SAVE), theirs.chosen()
    had_chosen = bool(store.chosen())
    said, same_names = import_saves(store, list(saves.values()), theirs.under(SWITCH), whole=bool(saves))
    if chosen and not had_chosen:
        content = store.listing(chosen.text).content
        store.choose(next((it.id for it in store.listed() if it.content == content), store.read(CHOSEN)))
    return said, same_names


def _rules(store: Store, theirs: Store, way: str) -> Iterator[Text]:
    """Take the table's rules if the reader has none. Otherwise the table's page shows the differences, and asks."""
    left_out = _RULES + Text(
        " have parts that cannot be read, which are left out. ", "のうち、読み込めない部分は除きました。"
    )
    if unreadable(theirs) or theirs.read(SETTINGS).problems:
        yield left_out
    try:
        rules, problems = sharing.read_file(store.book, sharing.write_file(store.book, HouseRules.of(theirs)))
    except ReadError as error:
        yield left_out + error.message
        return
    yield from problems
    ours = HouseRules.of(store)
    if not rules.is_own:
        return
    if rules == ours:
        yield _RULES + Text(" are already here.", "は適用済みです。")
    elif ours.is_own or unreadable(store):
        yield _RULES + Text(" differ from yours, which are kept.", "は内容が違うため、こちらのものを残しました。")
        to = f"{way}table/#rules={sharing.write_token(store.book, rules)}"
        yield Link("Compare them, and choose →", "違いを見て選ぶ →", to=to)
    else:
        change_house_rules(store, rules.texts(), Text("importing the rules", "ルールの読み込み"))
        yield _RULES + Text(" are now in use.", "を適用しました。")
