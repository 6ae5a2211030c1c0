"""The reader's own ability table, pasted from a spreadsheet. The source gives only its title."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice

from rules_py.core import COMMA, InputError, Text, narrow, read_whole

from .deck import DECK, NUMBERED
from .scores import SHARES, CardRow
from .terms import ABILITIES

_ROWS_ABOVE_HEADINGS = 50
_SPELLED_OUT = ("strength", "agility", "dexterity", "intelligence", "sensibility", "vitality", "mentality")
_CARD_HEADING = r"#|\b(no|num|number|cards?|name|arcana|tarot)\b|番号|ナンバー|カード|名前|名称|アルカナ|タロット"
_SUMMARY_ROWS = {"total", "sum", "average", "合計", "計", "平均"}
_OTHER_NAMES = {
    "魔術士": 1, "priestess": 2, "女司祭": 2, "法王": 5, "法皇": 5, "恋人たち": 6, "剛毅": 8, "吊された男": 12,
    "吊られた男": 12, "刑死者": 12, "死": 13, "judgment": 20,
}  # fmt: skip
_SWAPPED = {8, 11}
_ROMAN = {0x2160 + place: DECK[place + 1].corner for place in range(12)}


def _refusal(en: str, ja: str) -> InputError:
    return InputError("ability_table", en, ja)


def _bad_cell(row: int, column: int, problem: Text, heading: Text | None = None) -> InputError:
    en, ja = (f" ({heading.en})", f"（{heading.ja}）") if heading else ("", "")
    return _refusal(
        f"Row {row}, column {column + 1}{en}: {problem.en}", f"{row}行目・{column + 1}列目{ja}：{problem.ja}"
    )


def _cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _words(cell: str) -> list[str]:
    """Split a cell into numbers, Latin words and Japanese words: `7. The Chariot（戦車）` holds three besides "the"."""
    found = re.findall(r"[0-9]+|[a-z]+|[^\W0-9a-z_]+", narrow(cell).translate(_ROMAN).casefold())
    return [word for word in found if word != "the"]


def _whole(cell: str) -> int | None:
    """Read a whole number, also in the forms that a spreadsheet's cell format gives it: 3.0, 3,00 or 3E+00."""
    figure = narrow(cell).strip()
    formatted = re.fullmatch(r"[0-9]{1,2}([.,][0-9]{1,2})?([eE]\+?0?[01])?", figure)
    return read_whole(float(figure.replace(",", ".")) if formatted else figure)


@cache
def _headings() -> dict[str, str]:
    spellings = zip(ABILITIES.items(), _SPELLED_OUT, strict=True)
    return {word: key for (key, name), long in spellings for word in (key.lower(), name.ja, long)}


@cache
def _names() -> dict[str, int]:
    return {"".join(_words(name)): n for n, card in DECK.items() for name in (card.en, card.ja)} | _OTHER_NAMES


@cache
def _numerals() -> dict[str, int]:
    return {card.corner.lower(): n for n, card in DECK.items()}


def _abilities_in(cells: Sequence[str]) -> dict[int, str]:
    """Return, by column, the ability that each cell is a heading for."""
    named = [{_headings()[word] for word in _words(cell) if word in _headings()} for cell in cells]
    return {column: abilities.pop() for column, abilities in enumerate(named) if len(abilities) == 1}


def _is_heading_row(cells: Sequence[str]) -> bool:
    return len(set(_abilities_in(cells).values())) > 1


def _from_headings(text: str) -> list[tuple[int, list[str]]]:
    """Return the numbered rows from the headings on, split by whichever separator sets those apart."""
    text = text.translate(str.maketrans("，、；", ",,;"))
    for separator in "\t,;":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        rows = ((row, cells) for row, cells in enumerate(reader, 1) if "".join(cells).strip())
        for row, cells in islice(rows, _ROWS_ABOVE_HEADINGS):
            if _is_heading_row(cells):
                return [(row, cells), *rows]
    raise _refusal(
        "No row of headings was found. Paste the cells of a table with a row for each card, under the headings "
        "Card, STR, AGI, DEX, INT, SEN, VIT, MEN. Tabs, commas or semicolons may separate them.",
        "見出しの行が見つかりません。「カード、筋力、敏捷力、器用度、知性、感覚力、生命力、精神力」の見出しの下に"
        "カードを1行ずつ並べた表を貼り付けてください。区切りはタブ、カンマ、セミコロンのどれでもかまいません。",
    )


def _columns(row: int, headings: Sequence[str]) -> tuple[list[int], dict[str, int]]:
    """Return the columns that say which card a row is, and the column of each ability."""
    abilities: dict[str, int] = {}
    for column, ability in _abilities_in(headings).items():
        if abilities.setdefault(ability, column) != column:
            problem = Text("this heading appears twice.", "同じ見出しが2つあります。")
            raise _bad_cell(row, column, problem, ABILITIES[ability])
    if missing := [name for key, name in ABILITIES.items() if key not in abilities]:
        names = COMMA.join(missing)
        raise _refusal(f"Row {row}: the headings lack {names.en}.", f"{row}行目：見出しに{names.ja}がありません。")
    heading = re.compile(narrow(_CARD_HEADING), re.IGNORECASE)
    cards = [column for column, cell in enumerate(headings) if heading.search(narrow(cell))]
    cards = [column for column in cards if column not in abilities.values()] or list(range(min(abilities.values())))
    if not cards:
        raise _refusal(
            f"Row {row}: add a column headed Card, with each card's number.",
            f"{row}行目：カードナンバーを書いた「カード」の列を加えてください。",
        )
    return cards, abilities


def _card(row: int, cells: Sequence[str], columns: Sequence[int], previous: int | None) -> int:
    """Tell which card a row is, by its number or else its name. The two must agree."""
    numbers: list[int] = []
    names: list[int] = []
    for column in columns:
        words = _words(_cell(cells, column))
        figures = {word for word in words if word.isascii() and (word.isdigit() or word in _numerals())}
        numbers += [_numerals().get(word, -1) if word.isalpha() else int(word[:9]) for word in figures]
        for latin in (True, False):
            name = "".join(word for word in words if word not in figures and word.isascii() == latin)
            names += [_names()[name]] if name in _names() else []
    # A cell that is nothing but a number outranks any figures within a name.
    numbers = [whole for column in columns if (whole := _whole(_cell(cells, column))) is not None] or numbers
    cards = set(numbers or names)
    if len(cards) != 1 or not cards <= DECK.keys():
        problem = Text(
            "write one card's number (0 to 21) or its name.", "カードナンバー（0〜21）かカード名を1つ書いてください。"
        )
        raise _bad_cell(row, columns[0], problem)
    card = cards.pop()
    for named in names:
        if named != card and {named, card} != _SWAPPED:
            known = DECK[named]
            problem = Text(f"{known.en} is card {named}, not {card}.", f"{known.ja}は{card}番ではなく{named}番です。")
            raise _bad_cell(row, columns[0], problem)
    if numbers or card not in _SWAPPED:
        return card
    if previous is not None and previous + 1 in _SWAPPED:
        return previous + 1
    problem = Text(
        "Strength and Justice swap numbers between decks, so write this card's number, 8 or 11.",
        "力と正義はデッキによって番号が入れ替わります。カードナンバー（8か11）を書いてください。",
    )
    raise _bad_cell(row, columns[0], problem)


def _share(row: int, cells: Sequence[str], column: int, ability: str) -> int:
    cell = _cell(cells, column).strip()
    share = _whole(cell)
    if share is None or share not in SHARES:
        found = Text(f"found “{cell[:20]}”", f"「{cell[:20]}」とあります") if cell else Text("it is empty", "空欄です")
        wanted = Text(f"; write a whole number from 0 to {SHARES[-1]}.", f"。0〜{SHARES[-1]}の整数にしてください。")
        raise _bad_cell(row, column, found + wanted, ABILITIES[ability])
    return share


@lru_cache(maxsize=1)
def read_ability_table(text: str) -> dict[int, CardRow]:
    """Return each card's row by its number; cards may be missing. Raises `InputError`, naming a bad cell."""
    try:
        (top, headings), *body = _from_headings(text)
    except csv.Error:
        raise _refusal(
            "A cell is far too long. Paste only the table.", "長すぎるセルがあります。表だけを貼り付けてください。"
        ) from None
    card_columns, ability_columns = _columns(top, headings)
    table: dict[int, CardRow] = {}
    card = None
    for row, cells in body:
        # A short row costs only its own length, however many headings there are.
        naming = card_columns[: bisect_left(card_columns, len(cells))]
        label = "".join(word for column in naming for word in _words(cells[column]))
        is_note = not any(_words(_cell(cells, column)) for column in ability_columns.values())
        if is_note or label in _SUMMARY_ROWS or _is_heading_row(cells):
            continue
        if "".join(cells[len(headings) :]).strip():
            problem = Text("this row has more cells than the headings.", "見出しよりセルの数が多くなっています。")
            raise _bad_cell(row, len(headings), problem)
        card = _card(row, cells, card_columns, card)
        if card in table:
            name = NUMBERED[card]
            problem = Text(f"{name.en} already has a row.", f"「{name.ja}」の行はすでにあります。")
            raise _bad_cell(row, card_columns[0], problem)
        table[card] = CardRow(*(_share(row, cells, ability_columns[key], key) for key in ABILITIES))
    if not table:
        raise _refusal(
            f"Row {top} has the headings, but no card follows.", f"{top}行目の見出しの下に、カードの行がありません。"
        )
    return table
