"""An investigator as a CCFOLIA piece with a house-rule palette, and the investigator that a pasted sheet describes."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import COLON, MINOR, Copyable, OneOf, Table, Text, rule

from .abilities import DICE, STANDARD_ROLLS, Abilities, damage_bonus, max_hp
from .bot import COMBINED, bot_command, table_caveat
from .bta import MOST_MYTHOS, MYTHOS
from .caps import Standing
from .defence import FULL_DODGE
from .madness import TABLES
from .madness_rows import ROWS
from .paste.checks import SHEET_VALUE
from .paste.damage import ATTACK, DAMAGE, DAMAGE_AND_BONUS, read_weapons
from .paste.sheet import Sheet, find
from .points import MOST_POINTS, MOST_PURCHASES, Purchase
from .saves.state import LONGEST_NAME, LOWEST_HP, Investigator, Profile
from .settings import FUMBLE_FROM, MOST_TICKETS, SKILL_CAP
from .skills import LONGEST_DETAIL, NAMES, Skill, identify, spelling
from .terms import DB

__all__ = ["Piece", "ccfolia_piece"]

# The labels of the memo's lines. They are read back in either language.
_PROFILE = {
    "player": Text("PL"), "reading": Text("PC"), "handout": Text("HO"),
    "occupation": Text("Occupation", "職業"), "age": Text("Age", "年齢"),
}  # fmt: skip
_FLAGS = {
    "returning": (Text("Investigator", "区分"), Text("returning", "継続探索者")),
    "dodge_occupational": (Text("Dodge", "回避"), Text("occupation skill", "職業技能")),
    "one_on_one": (Text("Scenario", "シナリオ"), Text("one-on-one", "タイマン")),
}
# The skill cap goes after the English and before the Japanese. A piece may come from a table with another.
_KEPT = Text("Kept above ", "%超で使う技能")
# CCFOLIA would put a status or a parameter in place of {NAME}.
_INERT = str.maketrans("{}", "｛｝")


def _fact(sheet: Sheet, label: Text) -> str:
    return sheet.facts.get(spelling(label.ja)) or sheet.facts.get(spelling(label.en), "")


def standing_of(sheet: Sheet) -> Standing:
    """Return what a piece's memo declares about the caps."""
    flags = {name: _fact(sheet, label) in (yes.en, yes.ja) for name, (label, yes) in _FLAGS.items()}
    en, ja = spelling(_KEPT.en), spelling(_KEPT.ja)
    kept = next((it for label, it in sheet.facts.items() if label.startswith(en) or label.endswith(ja)), "")
    key = identify(kept)[0] if kept else None
    return Standing(**flags, kept=None if key == "mythos" else key)


def _within(low: int, value: int, high: int) -> int:
    return max(low, min(value, high))


def _purchases(sheet: Sheet, fresh: Investigator) -> Iterator[Purchase]:
    """Keep the occupation and hobby points apart, where the export gives them."""
    for it in sheet.entries:
        if it.split and (it.split.occupation or it.split.hobby) and it.skill != "mythos":
            occupation, hobby = (_within(0, points, MOST_POINTS) for points in (it.split.occupation, it.split.hobby))
            base = None if it.split.base == fresh.base(it.skill) else _within(0, it.split.base, 99)
            yield Purchase(it.skill, occupation, hobby, it.detail[:LONGEST_DETAIL].strip(), base)


def investigator_of(sheet: Sheet, standing: Standing) -> Investigator:
    """Make a save of a pasted sheet. What it lacks takes the usual value, and what is too large is cut to fit."""
    numbers = sheet.numbers
    fresh = Investigator.fresh(Abilities(**{key: min(numbers[key], 99) for key in DICE if key in numbers}))
    mythos = find(sheet.entries, "mythos")
    profile = Profile(**{name: _fact(sheet, label)[:LONGEST_NAME].strip() for name, label in _PROFILE.items()})
    if sheet.facts.get("pc") is None and (reading := re.search(r"[(（]([ぁ-ヿ\s]{1,40})[)）]$", sheet.name)):
        profile = profile._replace(reading=reading[1].strip())
    return fresh._replace(
        name=sheet.name[:LONGEST_NAME].strip(),
        san=_within(0, numbers.get("san", fresh.san), 99),
        hp=_within(LOWEST_HP, numbers.get("hp", fresh.hp), 99),
        mp=_within(0, numbers.get("mp", fresh.mp), 99),
        tickets=_within(0, numbers.get("ct", 0), MOST_TICKETS.value),
        mythos=_within(0, mythos.value if mythos else 0, MOST_MYTHOS),
        standing=standing,
        profile=profile,
        weapons=read_weapons(sheet).weapons,
        purchases=tuple(_purchases(sheet, fresh))[:MOST_PURCHASES],
    ).with_skills(
        Skill(entry.skill, _within(0, entry.value, 999), entry.detail[:LONGEST_DETAIL].strip())
        for entry in sheet.entries
        if entry.skill != "mythos"
    )


def _memo(state: Investigator) -> Text:
    lines: list[tuple[Text, Text | str]] = [
        (label, value) for (name, label), value in zip(_PROFILE.items(), state.profile, strict=True)
        if value or name in ("player", "reading")
    ]  # fmt: skip
    lines += [line for name, line in _FLAGS.items() if getattr(state.standing, name)]
    if state.standing.kept:
        lines.append((Text(f"{_KEPT.en}{SKILL_CAP.value}", f"{SKILL_CAP.value}{_KEPT.ja}"), NAMES[state.standing.kept]))
    return Text("\n").join(label + COLON + value for label, value in lines)


def _line(command: str, name: Text, remark: Text | None = None) -> Text:
    label = Text(name.en.translate(_INERT), name.ja.translate(_INERT))
    return f"{command} 【" + label + "】" + (" " + remark if remark else "")


def _check(target: int | str) -> str:
    """Return a check's command. The dice bot does not judge `CCB<=0`, but calls `1D100<=0` the failure that it is."""
    return f"{bot_command()}<={target}" if target else "1D100<=0"


def _skill_lines(state: Investigator) -> Iterator[Text]:
    targets = state.targets()
    for key, skill in state.every_skill().items():
        remark = Text("base", "初期値") if skill.value == state.base(skill.skill) else None
        if targets[key] < skill.value:
            remark = SHEET_VALUE + f" {skill.value}"
        yield _line(_check(targets[key]), skill.name, remark)
    if state.mythos:
        yield _line(_check(state.mythos), MYTHOS)


def _weapon_lines(state: Investigator) -> Iterator[Text]:
    every, targets = state.every_skill(), state.targets()
    has_variable = damage_bonus(state.abilities) is not None
    for weapon in state.weapons:
        if key := state.skill_for(weapon):
            yield _line(_check(targets[key]), every[key].name, ATTACK)
        amount = (DB.replaced(weapon.formula, "{db}") if has_variable else weapon.dice(state.abilities)).upper()
        # The dice bot answers a sum with no dice in it only as a calculation.
        command = amount if "d" in weapon.dice(state.abilities) else f"C({amount})"
        remark = DAMAGE
        if weapon.takes_bonus and not has_variable:
            remark = DAMAGE + f" {weapon.formula.upper()}" if DB.is_in(weapon.damage) else DAMAGE_AND_BONUS
        yield _line(command, Text(weapon.name), remark)


def _palette(state: Investigator) -> Iterator[Text]:
    targets, fumble = state.targets(), FUMBLE_FROM.value
    yield _line(
        _check("{SAN}"), Text("SAN check", "SANチェック"), Text(f"{fumble}+ fumbles", f"{fumble}以上はファンブル")
    )
    if state.mythos:
        yield _line(_check(state.mythos), Text("BTA", "BTA判定"))
    for name, formula in STANDARD_ROLLS.values():
        yield _line(_check(formula.for_a_palette), name)
    yield from _skill_lines(state)
    # The dice bot takes no sum or space inside CBRB.
    yield _line(
        f"{COMBINED[bot_command()]}({targets['first_aid']},{targets['medicine']})",
        Text("First Aid + Medicine", "応急手当＋医学"),
    )
    yield _line("1D3", Text("Healing", "回復量"))
    yield _line("2D3", Text("Healing, both passed", "回復量・両方成功"))
    yield _line(_check(targets["dodge"] + FULL_DODGE), Text("Full dodge", "回避専念"))
    yield _line(_check("{DEX}*5"), Text("Cover, yet to act", "かばう・未行動"))
    yield _line(_check("{DEX}*3"), Text("Cover, after acting", "かばう・行動済み"))
    yield _line(_check("{CON}*2"), Text("Revival at HP 0", "蘇生チャンス"))
    yield from _weapon_lines(state)
    for table, rows in ROWS.items():
        yield _line(f"1D{len(rows)}", TABLES[table])
    for ability in map(str.upper, DICE):
        yield _line(_check(f"{{{ability}}}*5"), Text(f"{ability} × 5"))


class Piece(NamedTuple):
    piece: Annotated[str, Text("Piece", "駒のデータ"), Copyable()]
    palette: Annotated[str, Text("The palette alone", "チャットパレットのみ"), Copyable(), MINOR]
    skills: Annotated[int, Text("Skills in the palette", "パレットの技能数"), MINOR]


@rule("CCFOLIA piece", "ココフォリアの駒")
def ccfolia_piece(
    t: Table,
    *,
    state: Investigator,
    labels: Annotated[
        str, Text("Labels in", "表記"), OneOf({"ja": Text("Japanese", "日本語"), "en": Text("English", "英語")})
    ] = "ja",
) -> Piece:
    """The JSON to paste onto a CCFOLIA board. `review_sheet` reads it back to the same investigator."""

    def say(text: Text) -> str:
        return text.ja if labels == "ja" else text.en

    if not state.profile.player or not state.profile.reading:
        t.warn(
            "The memo must give the player's name and the investigator's name in kana. Fill them in on the sheet.",
            "キャラクターメモには、PL名とPC名（ひらがなかカタカナ）が必要です。シートの「駒のメモ」に入力してください。",
        )
    t.warn(
        f"Keeper: set the room's dice bot to クトゥルフ神話TRPG. Until then, {bot_command()} does nothing.",
        f"KPはルームのダイスボットを「クトゥルフ神話TRPG」に設定してください。設定しないと{bot_command()}が反応しません。",
    )
    if caveat := table_caveat():
        t.warn(caveat)
    targets = state.targets()
    for key, skill in state.every_skill().items():
        if targets[key] < skill.value:
            t.note(
                skill.name
                + Text(f" {skill.value} rolls at {targets[key]}.", f" {skill.value}は{targets[key]}で振ります。")
            )
    palette = say(Text("\n").join(_palette(state)))
    params = {ability.upper(): str(score) for ability, score in state.abilities._asdict().items()}
    if bonus := damage_bonus(state.abilities):
        params["DB"] = bonus.upper()
    statuses = (
        ("HP", state.hp, max_hp(state.abilities)),
        ("MP", state.mp, state.abilities.pow),
        ("SAN", state.san, state.san),
        ("CT", state.tickets, MOST_TICKETS.value),
    )
    data = {
        "name": state.name,
        "initiative": state.abilities.dex,
        "memo": say(_memo(state)),
        "status": [{"label": label, "value": value, "max": most} for label, value, most in statuses],
        "params": [{"label": label, "value": value} for label, value in params.items()],
        "commands": palette,
    }
    return Piece(
        json.dumps({"kind": "character", "data": data}, ensure_ascii=False), palette, len(targets) + bool(state.mythos)
    )
