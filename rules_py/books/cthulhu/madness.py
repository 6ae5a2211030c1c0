"""The two madness tables (【発狂ルール】). Their effects are in tables.toml."""

from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, MINOR, Copyable, Grid, Number, OneOf, Table, Text, lookup, read_toml, rule

from .checks import roll_amount
from .symptoms import SYMPTOMS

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

# The two hallucinations stand in opposite orders in the two tables, as they do in the source.
ROWS = {
    "temporary": (
        "homicidal", "aphasia", "limb", "fainting", "obsession",
        "pica", "echolalia", "blindness", "babbling", "self_harm",
        "panic", "regression", "suffocation", "stupor", "violence",
        "distrust", "auditory", "visual", "vomiting", "amnesia",
    ),
    "indefinite": (
        "insomnia", "homicidal", "visual", "auditory", "obsession",
        "violence", "nightmares", "pica", "distrust", "resignation",
    ),
}  # fmt: skip
TABLES = {"temporary": Text("Temporary madness", "一時的狂気"), "indefinite": Text("Indefinite madness", "不定の狂気")}
INDEFINITE_NAMES = SYMPTOMS | {"obsession": Text("Obsession", "偏執症"), "pica": Text("Strange appetite", "偏食症")}
LIMBS = {
    "right_arm": Text("Right arm", "右腕"),
    "left_arm": Text("Left arm", "左腕"),
    "right_leg": Text("Right leg", "右足"),
    "left_leg": Text("Left leg", "左足"),
}
SYMPTOM = Text("Symptom", "症状")
EFFECT = Text("Effect", "効果")

Row = Annotated[int, Text("Row", "出目"), MINOR]


def effect_of(table: str, symptom: str) -> Text:
    """Return what a symptom does. The `temporary` and `indefinite` tables each have their own wording."""
    effects = read_toml(__name__)
    effect: Text = (effects["both"] | effects[table])[symptom]
    return effect


class TemporaryMadness(NamedTuple):
    symptom: Annotated[str, SYMPTOM, OneOf(SYMPTOMS)]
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
    t.note(Text(f"Row {row}: ", f"{row}番：") + SYMPTOMS[symptom])
    minutes = roll_amount(t, "1d20", Text("Minutes", "持続時間（分）"))
    limb = hours = None
    if symptom == "limb":
        limb = list(LIMBS)[roll_amount(t, "1d4", Text("Which limb", "部位")) - 1]
        t.note("1 right arm, 2 left arm, 3 right leg, 4 left leg", "1＝右腕、2＝左腕、3＝右足、4＝左足")
    if symptom == "amnesia":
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
    names = SYMPTOMS if table == "temporary" else INDEFINITE_NAMES
    return {row: (row, names[symptom], effect_of(table, symptom)) for row, symptom in enumerate(ROWS[table], 1)}


def _grid(table: str) -> Grid:
    """English readers also get each Japanese name, which is what they will see at the table."""
    rows = {row: (row, Text(f"{name.en} ({name.ja})", name.ja), effect) for row, name, effect in _rows(table).values()}
    return Grid([f"1d{len(rows)}", SYMPTOM, EFFECT], rows)


@lookup("Temporary madness table", "一時的狂気表")
def temporary_table() -> Grid:
    """The twenty temporary symptoms."""
    return _grid("temporary")


@lookup("Indefinite madness table", "不定の狂気表")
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
    return MadnessTableText(Text("\n").join([TABLES[table], f"1D{len(rows)}", *lines]), len(rows))
