"""What a paste was read as, and the lines of it that could not be read."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, HIDDEN, MINOR, InputError, Number, ReadError, Rows, Table, Text, rule

from .abilities import DICE
from .findings import listed
from .paste.damage import read_weapons
from .paste.read import Paste, read_paste
from .paste.sheet import Sheet
from .skills import MOST_SKILLS

__all__ = ["Reading", "read_sheet"]

Pasted = Annotated[str, Text("Paste a sheet", "キャラシを貼り付け"), Paste()]


class ReadSkill(NamedTuple):
    """A skill's name as pasted, its value, and the key and detail under which a save holds it."""

    name: Annotated[str, Text("Skill", "技能")]
    value: Annotated[int, Text("Value", "技能値"), Number(percent=True)]
    skill: Annotated[str, HIDDEN]
    detail: Annotated[str, HIDDEN]


class ReadNumber(NamedTuple):
    name: Annotated[str, Text("Ability or status", "能力値・ステータス")]
    value: Annotated[int, Text("Value", "値")]


class Reading(NamedTuple):
    shape: Annotated[Text, Text("Read as", "形式")]
    name: Annotated[str | None, Text("Name", "探索者名"), MINOR]
    unread: Annotated[tuple[str, ...], Text("Lines not read", "読み取れなかった行")]
    skills: Annotated[tuple[ReadSkill, ...], Text("Skills", "技能"), Rows(ReadSkill)]
    numbers: Annotated[tuple[ReadNumber, ...], Rows(ReadNumber), HIDDEN]


@rule("What a paste holds", "貼り付けた内容の読み取り")
def read_sheet(t: Table, *, text: Pasted) -> Reading:
    """Read a pasted sheet without judging it.

    `unread` holds each line that looks like a check or a skill but could not be read, as pasted and in order.
    """
    sheet = sheet_in(text, {})
    say_what_was_read(t, sheet)
    if sheet.repeated:
        t.warn(repeated_skills(sheet))
    return Reading(
        sheet.shape,
        sheet.name or None,
        tuple(sheet.unread),
        tuple(ReadSkill(it.name, it.value, it.skill, it.detail) for it in sheet.entries),
        tuple(ReadNumber(label.upper(), value) for label, value in sheet.numbers.items()),
    )


def sheet_in(text: str, given: Mapping[str, int]) -> Sheet:
    """Read the input `text`. The abilities that are `given` stand in for any that it lacks."""
    try:
        sheet = read_paste(text, given)
    except ReadError as error:
        raise InputError("text", error.message) from None
    return sheet._replace(numbers={**given, **sheet.numbers})


def repeated_skills(sheet: Sheet) -> Text:
    """Say which skills were pasted with more than one value."""
    return listed(sheet.repeated) + Text(
        ": listed with different values, of which the highest was read. If these are two sheets, paste one at a time.",
        "：違う値で複数回書かれているため、いちばん高い値を読みました。キャラシが2つ入っているなら、1つずつ貼り付けてください。",
    )


def say_what_was_read(t: Table, sheet: Sheet) -> None:
    """Write out the abilities, skills and weapons that were read, and what a save would lack."""
    who = listed([sheet.name]) + COMMA if sheet.name else Text()
    count = len(sheet.entries)
    t.note(
        f"Read as {sheet.shape.en}: {who.en}{count} skill{'s' * (count != 1)}.",
        f"{sheet.shape.ja}として読みました：{who.ja}技能{count}個",
    )
    if scores := [f"{ability.upper()} {sheet.numbers[ability]}" for ability in DICE if ability in sheet.numbers]:
        t.note(" · ".join(scores))
    if sheet.entries:
        t.note(Text("Skills: ", "技能：") + COMMA.join(it.label + f" {it.value}" for it in sheet.entries[:MOST_SKILLS]))
    if quoted := sheet.memo_checks:
        t.note(
            f"Checks in the memo: {quoted}. Nothing in a memo counts as a skill.",
            f"メモ欄に判定らしい行が{quoted}行あります。メモ欄の内容は技能として読みません。",
        )
    if unread := len(sheet.unread):
        words = Text(
            f"{unread} line{'s' * (unread > 1)} could not be read, and would be left out of a save: ",
            f"読み取れなかった行が{unread}行あります。このまま保存すると、その内容は入りません：",
        )
        t.warn(words + listed(sheet.unread))
    if len(scores) < len(DICE):
        t.warn(
            "Abilities are missing. If you save this investigator, correct them on the sheet.",
            "能力値がそろっていません。保存した場合は、シートで能力値を直してください。",
        )
    armed = read_weapons(sheet)
    if armed.weapons:
        t.note(Text("Weapons: ", "武器：") + listed([it.label for it in armed.weapons]))
    if armed.unread:
        words = Text(
            ": its damage could not be read. If you save this investigator, add the weapon on the sheet.",
            "：ダメージを読み取れませんでした。保存した場合は、シートで武器を追加してください。",
        )
        t.warn(listed(armed.unread) + words)
    if count > MOST_SKILLS:
        t.warn(f"A save holds only {MOST_SKILLS} raised skills.", f"保存できる技能は{MOST_SKILLS}個までです。")
