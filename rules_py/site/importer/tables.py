"""Tables that are rolled, that look a number up, or that give prices."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rules_py.core import Text, squeeze
from rules_py.plain.actions import PRICE
from rules_py.site.importer.drafts import DICE, NAME, Draft, Reading, any_of
from rules_py.site.importer.effects import Effects
from rules_py.site.importer.numbers import remarks
from rules_py.site.importer.parts import LONGEST_SENTENCE, NUMBERS, Part, Section, fold

_TABLE = Text("table", "表")
_PRICE = rf"(?i:{PRICE})(?: ?\(.*\))?"
_CALLED_ONE = r"表$|(?i:table)$"
_UNLESS = r"なら|場合|たら|ば、|判定|(?i:\b(?:if|unless|or|check|test|roll|save)\b)"
_UNITS = r"[点分日個回人]|時間|ラウンド|ターン| (?:damage|minutes|hours|days|rounds|turns|times)"
_AMOUNT = rf"[-+]?(?:\d+|{DICE}(?:[-+]\d+)?)"
_ROLL = r"(?i:出目|ダイス目?|roll|die|dice|)"


class Table(NamedTuple):
    """The `rows` that some `parts` hold, their headings if they have any, and the part that leads in to them."""

    section: Section
    lead: Part
    parts: list[Part]
    head: list[str]
    rows: list[list[str]]


def _tables(reading: Reading) -> Iterator[Table]:
    for section in reading.sections:
        lead = section.heading
        for is_numbered, run in groupby(
            section.parts, lambda it: it.kind == "item" and it.marker != "" and not it.level
        ):
            parts = list(run)
            if is_numbered and parts[2:]:
                yield Table(section, lead, parts, [], [[it.marker, it.text] for it in parts])
            for part in parts:
                if part.kind == "table" and part.rows[1:]:
                    head = part.rows[0] if part.has_headings else []
                    yield Table(section, lead, [part], head, part.rows[bool(head) :])
                lead = part


def _draft(table: Table, info: str, head: list[str], declares: list[str]) -> Draft:
    text = "\n".join(" | ".join(row) for row in (head, *table.rows))
    return Draft(table.parts[-1], text, info, declares, replaces=table.parts, lines=[table.parts[0].line])


def _is_declarable(reading: Reading, table: Table) -> bool:
    """A declaration holds plain words, and has its own use for a bar."""
    sources = (it.source + "".join(cell for row in it.source_rows for cell in row) for it in table.parts)
    cells = (cell for row in (table.head, *table.rows) for cell in row)
    if any(re.search(r"\]\(|<", it) for it in sources) or any(re.search("[|｜]", it) for it in cells):
        why = Text(
            "A declared table cannot hold a link, HTML or a |.", "宣言する表には、リンク、HTML、「|」を書けません。"
        )
        reading.report.left(table.parts[0].line, why)
        return False
    return True


def _dice(table: Table) -> str:
    """What is rolled on a table, if its first heading, its lead-in or its section's heading says just one thing."""
    lead = table.lead.folded if re.search(r"振|ロール|(?i:roll)|:$|表", table.lead.folded) else ""
    for words in (fold(table.head[0]) if table.head else "", lead, table.section.heading.folded):
        if found := {it.upper() for it in re.findall(rf"{DICE}(?!{_UNITS})(?: ?[-+] ?\w+)?", words)}:
            return found.pop() if len(found) == 1 else ""
    return ""


def read_tables(reading: Reading) -> list[tuple[Draft, Table]]:
    """Draft the tables whose rows begin with numbers. Returns the rolled ones, whose effects are yet to be read."""
    rolled = []
    for table in _tables(reading):
        if not all(re.fullmatch(NUMBERS, fold(row[0])) for row in table.rows):
            continue
        key, name = table.head[0] if table.head else "", reading.unused(table.section.title, _TABLE)
        if reading.find(key, "stat", "group", "formula") and _is_declarable(reading, table):
            columns = [it for it in table.head[1:] if not reading.find(it)]
            name = name if re.search(_CALLED_ONE, table.section.title) or len(columns) != 1 else columns[0]
            draft = reading.add("column", _draft(table, f"table {name}", table.head, [name, *columns]))
            draft.uses = [key]
        elif (dice := _dice(table)) and re.fullmatch(f"{_ROLL}|{DICE}", fold(key)):
            if _is_declarable(reading, table):
                rest = table.head[1:] or [reading.say(Text("Result", "結果"))] * (max(map(len, table.rows)) - 1)
                head = [key if re.fullmatch(DICE, fold(key)) else dice, *rest]
                rolled.append((reading.add("table", _draft(table, f"table {name}", head, [name])), table))
                reading.read.update((table.lead, it) for it in table.lead.sentences if dice in it.upper())
        elif table.parts[0].kind == "table" or table.rows[9:] or re.search(_CALLED_ONE, table.section.title):
            why = Text(
                "This table names neither its dice nor one of the book's numbers. To roll on it, put it in a ```table "
                'fence whose first heading is the dice, as in "1D6 | Result".',
                "この表は、振るダイスも、もとになる数値もわかりません。振れるようにするには、```表 で囲み、"
                "1行目を「1D6 | 結果」のようにしてください。",
            )
            reading.report.left(table.parts[0].line, why)
    return rolled


def read_choices(reading: Reading) -> None:
    """Draft each table of words, such as classes or weapons, that has a column of numbers which a formula uses."""
    used = {squeeze(name): name for it in reading.drafts for name in it.uses if not reading.find(name)}
    for table in _tables(reading):
        if not table.head or reading.find(key := table.head[0]) or not re.fullmatch(NAME, key):
            continue
        if any(len(row) > len(table.head) or re.fullmatch(NUMBERS, fold(row[0])) for row in table.rows):
            continue
        columns = [
            heading
            for at, heading in enumerate(table.head)
            if at and all(re.fullmatch(_AMOUNT, fold("".join(row[at : at + 1]))) for row in table.rows)
        ]
        longer = {used[name]: it for it in columns if (name := squeeze(f"{key}の{it}")) in used}
        is_needed = longer or any(squeeze(it) in used for it in columns)
        if is_needed and not any(map(reading.find, columns)) and _is_declarable(reading, table):
            name = reading.unused(table.section.title, _TABLE)
            draft = reading.add("column", _draft(table, f"table {name}", table.head, [name, key, *columns]))
            draft.assumed.append(
                Text(f"{key} is a choice on the sheet.", f"{key} は、シートで1つを選ぶものとしました。")
            )
            for alias, column in longer.items():
                reading.add(
                    "column", Draft(draft.part, f"{alias}＝{column}", "rules", [alias], [column], lines=draft.lines)
                )


def add_effects(draft: Draft, table: Table, effects: Effects) -> None:
    """Give an arrow to each row that ends with a sentence of nothing but effects."""
    lines = draft.text.split("\n")
    for at, row in enumerate(table.rows, 1):
        story, _, last = fold(row[-1][:LONGEST_SENTENCE]).rstrip("。. ").replace(". ", "。").rpartition("。")
        done = None if re.search(_UNLESS, story) else effects.read(last)
        lines[at] += effects.after_arrow(done)
        if re.search("→|⇒|->", row[-1]):
            draft.assumed.append(
                Text("What follows an arrow is the row's effect.", "矢印のあとを、その行の効果とみなしました。")
            )
        elif not done and re.search(effects.resource, fold(row[-1])):
            line = table.parts[at - 1].line if table.parts[1:] else _line_of(table, at)
            why = Text(
                'This row changes no number. If it should, end it with an effect, as in "→ HP − 2".',
                "この行は数値を変えません。変えるには、行の終わりに「→ HP−2」のように効果を書いてください。",
            )
            draft.left.append((line, why))
    draft.text = "\n".join(lines)


def _line_of(table: Table, row: int) -> int:
    part = table.parts[0]
    return part.line + row - (not table.head) + bool(part.source_rows)


def read_prices(reading: Reading, effects: Effects) -> None:
    """Draft each table whose second column is a price, if the text has a purse."""
    for table in _tables(reading):
        if len(table.head) < 2 or not re.fullmatch(_PRICE, fold(table.head[1])):
            continue
        purses = reading.names("money")
        # "Cost" may as well be in MP.
        if len(purses) != 1 or any(
            re.search(any_of(reading.names("resource")), fold(it[1])) for it in (table.head, *table.rows) if it[1:]
        ):
            why = Text(
                'Nothing says what pays for these. Declare it, as in "Gold: 0..999 (start 50)", and put the table in a '
                "```prices Shop (Gold) fence.",
                "何で支払うのかがわかりません。「所持金: 0..999（最初50）」のように宣言し、"
                "表を ```価格表 買い物（所持金） で"
                "囲んでください。",
            )
            reading.report.left(table.parts[0].line, why)
        elif _is_declarable(reading, table):
            name = reading.unused(table.section.title, Text("prices", "価格表"))
            draft = _draft(table, f"prices {name}{remarks(reading, Text(purses[0]))}", table.head, [name])
            add_effects(reading.add("prices", draft), table, effects)
