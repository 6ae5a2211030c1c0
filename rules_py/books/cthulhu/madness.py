"""Rolling on the two madness tables (【発狂ルール】)."""

from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, MINOR, Copyable, Grid, Number, OneOf, Table, Text, lookup, rule

from .checks import roll_amount
from .madness_rows import INDEFINITE_NAMES, INDEFINITE_ROWS, ROWS, TEMPORARY_NAMES, TEMPORARY_ROWS, WORDINGS, effect_of

__all__ = [
    "IndefiniteMadness",
    "MadnessTableText",
    "TemporaryMadness",
    "indefinite_madness",
    "indefinite_table",
    "madness_table_text",
    "temporary_madness",
    "temporary_table",
]

TABLES = {name: rows.title for name, rows in WORDINGS.items()}
LIMBS = {
    "right_arm": Text("Right arm", "右腕"),
    "left_arm": Text("Left arm", "左腕"),
    "right_leg": Text("Right leg", "右足"),
    "left_leg": Text("Left leg", "左足"),
}
SYMPTOM = Text("Symptom", "症状")
EFFECT = Text("Effect", "効果")
# A chat client would fill in a reworded row's {SAN} from the reader's piece.
_INERT = str.maketrans("{}", "()")

Row = Annotated[int, Text("Row", "出目"), MINOR]


class TemporaryMadness(NamedTuple):
    symptom: Annotated[str, SYMPTOM, OneOf(TEMPORARY_NAMES)]
    minutes: Annotated[int, Text("Lasts (real time)", "持続（リアルタイム）"), Number(unit=Text(" min", "分"))]
    limb: Annotated[str | None, Text("Limb", "部位"), OneOf(LIMBS)]
    hours_forgotten: Annotated[int | None, Text("Forgotten", "失う記憶"), Number(unit=Text(" h", "時間"))]
    row: Row
    effect: Annotated[Text, EFFECT]


@rule("Temporary madness", "一時的狂気（一時発狂）", odds=("symptom", "minutes"))
def temporary_madness(t: Table) -> TemporaryMadness:
    """Roll the symptom, its minutes of real time, and the further die that rows 3 and 20 call for."""
    row = roll_amount(t, "1d20", Text("Temporary symptom", "一時的狂気の症状"))
    symptom = ROWS["temporary"][row - 1]
    t.light(temporary_table, row)
    t.note(Text(f"Row {row}: ", f"{row}番：") + TEMPORARY_NAMES[symptom])
    # The label names the symptom as soon as its die is in, and keeps one symptom's minutes from serving another.
    minutes = roll_amount(t, "1d20", TEMPORARY_NAMES[symptom] + Text(": minutes", "の持続時間（分）"))
    limb = hours = None
    if symptom == "limb" and TEMPORARY_ROWS.applies(row):
        limb = list(LIMBS)[roll_amount(t, "1d4", Text("Which limb", "部位")) - 1]
        t.note("1 right arm, 2 left arm, 3 right leg, 4 left leg", "1＝右腕、2＝左腕、3＝右足、4＝左足")
    if symptom == "amnesia" and TEMPORARY_ROWS.applies(row):
        hours = roll_amount(t, "1d20", Text("Hours forgotten", "失う記憶（時間）"))
    return TemporaryMadness(symptom, minutes, limb, hours, row, effect_of("temporary", symptom))


class IndefiniteMadness(NamedTuple):
    symptom: Annotated[str, SYMPTOM, OneOf(INDEFINITE_NAMES)]
    row: Row
    effect: Annotated[Text, EFFECT]


@rule("Indefinite madness", "不定の狂気（不定発狂）")
def indefinite_madness(t: Table) -> IndefiniteMadness:
    """Roll the symptom, which cannot be cured during the session."""
    row = roll_amount(t, "1d10", Text("Indefinite symptom", "不定の狂気の症状"))
    symptom = ROWS["indefinite"][row - 1]
    t.light(indefinite_table, row)
    t.note(Text(f"Row {row}: ", f"{row}番：") + INDEFINITE_NAMES[symptom])
    t.note(
        "It cannot be cured this session, though Psychoanalysis can quiet it for a while.",
        "セッション中は治りませんが、〈精神分析〉で一時的に抑えられます。",
    )
    return IndefiniteMadness(symptom, row, effect_of("indefinite", symptom))


def _rows(table: str) -> dict[int, tuple[int, Text, Text]]:
    rows = WORDINGS[table]
    return {row: (row, rows.row(row).name, rows.row(row).text) for row in rows.printed}


def _grid(table: str) -> Grid:
    """English readers also get each Japanese name, which is what they will see at the table."""
    rows = {
        row: (row, name if name.en == name.ja else Text(f"{name.en} ({name.ja})", name.ja), effect)
        for row, name, effect in _rows(table).values()
    }
    return Grid([f"1d{len(rows)}", SYMPTOM, EFFECT], rows)


@lookup("Temporary madness table", "一時的狂気表", shows=TEMPORARY_ROWS)
def temporary_table() -> Grid:
    """The twenty temporary symptoms."""
    return _grid("temporary")


@lookup("Indefinite madness table", "不定の狂気表", shows=INDEFINITE_ROWS)
def indefinite_table() -> Grid:
    """The ten indefinite symptoms."""
    return _grid("indefinite")


class MadnessTableText(NamedTuple):
    text: Annotated[Text, Text("Table text", "表のテキスト"), Copyable()]
    rows: Annotated[int, Text("Rows", "行数"), HIDDEN]


@rule("A madness table for BCDice", "BCDice用の狂気表")
def madness_table_text(t: Table, *, table: Annotated[str, Text("Table", "表"), OneOf(TABLES)]) -> MadnessTableText:
    """A table in BCDice's original-table form: a title, the die, then `row:text` for each row."""
    del t
    rows = _rows(table).values()
    lines = [f"{row}:" + name + Text(". ", "。") + effect for row, name, effect in rows]
    text = Text("\n").join([TABLES[table], f"1D{len(rows)}", *lines])
    return MadnessTableText(Text(text.en.translate(_INERT), text.ja.translate(_INERT)), len(rows))
