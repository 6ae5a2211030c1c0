"""The rows of the two madness tables (【発狂ルール】), which a table may reword. Their effects are in tables.toml."""

from collections.abc import Sequence
from functools import partial

from rules_py.core import Labels, Rewordable, Text, Wording, read_toml

__all__ = ["TEMPORARY_ROWS", "INDEFINITE_ROWS"]  # noqa: RUF022 (the table's page lists them in this order)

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
NAMES = {
    "homicidal": Text("Homicidal mania", "殺人癖"),
    "aphasia": Text("Aphasia", "失語症"),
    "limb": Text("Impaired limb", "四肢の機能障害"),
    "fainting": Text("Fainting", "気絶"),
    "obsession": Text("Obsession", "執着"),
    "pica": Text("Strange appetite", "偏食"),
    "echolalia": Text("Echolalia", "オウム返し"),
    "blindness": Text("Psychogenic blindness", "心因性視覚障害"),
    "babbling": Text("Babbling", "多弁症"),
    "self_harm": Text("Self-harm", "自傷癖"),
    "panic": Text("Panic", "パニック"),
    "regression": Text("Regression", "幼児退行"),
    "suffocation": Text("Suffocation", "窒息"),
    "stupor": Text("Stupor", "呆然"),
    "violence": Text("Violence", "暴力"),
    "distrust": Text("Distrust", "不信"),
    "auditory": Text("Hearing things", "幻聴"),
    "visual": Text("Seeing things", "幻覚"),
    "vomiting": Text("Vomiting", "嘔吐"),
    "amnesia": Text("Amnesia", "記憶喪失"),
    "insomnia": Text("Insomnia", "睡眠障害"),
    "nightmares": Text("Nightmares", "悪夢"),
    "resignation": Text("Resignation", "達観"),
}
_NAMES_IN = {
    "temporary": NAMES,
    "indefinite": NAMES | {"obsession": Text("Obsession", "偏執症"), "pica": Text("Strange appetite", "偏食症")},
}


def _printed(table: str) -> dict[int, Wording]:
    texts = read_toml(__name__)
    effects = texts["both"] | texts[table]
    return {
        row: Wording(_NAMES_IN[table][symptom], effects[symptom], texts["on_rolls"].get(symptom))
        for row, symptom in enumerate(ROWS[table], 1)
    }


TEMPORARY_ROWS = Rewordable("temporary", Text("Temporary madness", "一時的狂気"), partial(_printed, "temporary"))
INDEFINITE_ROWS = Rewordable("indefinite", Text("Indefinite madness", "不定の狂気"), partial(_printed, "indefinite"))
WORDINGS = {"temporary": TEMPORARY_ROWS, "indefinite": INDEFINITE_ROWS}


def _places(symptom: str, first: str = "temporary") -> list[tuple[Rewordable, int]]:
    """Find a symptom's row in each table that has it, beginning with `first`."""
    tables = dict.fromkeys((first, *ROWS))
    return [(WORDINGS[table], ROWS[table].index(symptom) + 1) for table in tables if symptom in ROWS[table]]


def effect_of(table: str, symptom: str) -> Text:
    """Return what a symptom does, as this table words it. An edited save may pair a symptom with the other table."""
    rows, row = _places(symptom, table)[0]
    return rows.row(row).text


def has_effect(table: str, symptom: str) -> bool:
    """Tell whether a symptom from this table still has the book's effect on rolls."""
    rows, row = _places(symptom, table)[0]
    return rows.applies(row)


def in_effect(symptoms: Sequence[str]) -> list[str]:
    """Keep those symptoms, given without their table, that still have the book's effect on rolls in either table."""
    return [it for it in symptoms if any(rows.applies(row) for rows, row in _places(it))]


def _name_in(table: str, symptom: str) -> Text:
    rows, row = _places(symptom, table)[0]
    return rows.row(row).name if rows.own(row) else _NAMES_IN[table][symptom]


def _name_in_either(symptom: str) -> Text:
    """Name a symptom by the rows that still have its effect. The two tables may now call it different things."""
    places = _places(symptom)
    meant = [(rows, row) for rows, row in places if rows.applies(row)] or places
    names = (rows.row(row).name if rows.own(row) else NAMES[symptom] for rows, row in meant)
    return Text(" / ", "／").join(dict.fromkeys(names))


SYMPTOMS = Labels(NAMES, _name_in_either)
TEMPORARY_NAMES = Labels(NAMES, partial(_name_in, "temporary"))
INDEFINITE_NAMES = Labels(_NAMES_IN["indefinite"], partial(_name_in, "indefinite"))
