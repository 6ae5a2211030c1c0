"""Reviewing a pasted sheet against the house rules."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, MINOR, Bad, Good, Hint, Link, OneOf, Rows, Table, Text, rule

from .abilities import DICE, HIGHEST_SAN, Abilities, Score, max_hp, rollable, starting_san
from .bot import bot_command, table_caveat
from .caps import OneOnOne, Returning, Standing, is_dodge_free
from .findings import DODGE_POINTS, VERDICTS, Finding, dodge_points_of, dodge_verdict, listed, skill_cap
from .paste.sheet import Sheet, find
from .piece import investigator_of, standing_of
from .points import POINTS, budgets, occupation_skills
from .reading import Pasted, repeated_skills, say_what_was_read, sheet_in
from .saves.state import Investigator
from .settings import CHECK_FUMBLE_FROM
from .skills import HOUSE_LANGUAGES, base_value

__all__ = ["Review", "review_sheet"]

_ABILITIES = Link("Abilities", "能力値", to="new-investigators/#rerolls")
_BASES = Link("Base values", "初期値", to="new-investigators/#base-values")
_SAN = Link("Maximum SAN", "最大SAN", to="new-investigators/#derived")
_DERIVED = Link("HP and MP", "HPとMP", to="new-investigators/#derived")
_LINES = Link("Lines not read", "読み取れなかった行", to="review/#unread")
_SHAPES = Link("What to paste", "貼り付けられるもの", to="review/#what-to-paste")
_BY_EYE = Link("By eye", "目で確認すること", to="review/#by-eye")
_PALETTE = Link("Chat palette", "チャットパレット", to="review/#piece")
_MEMO = Link("The piece's memo", "駒のメモ", to="review/#piece")
_ONLY_IF_MISSING = Hint("Used only if the paste lacks it.", "貼り付けた内容にないときだけ使います。")
_MOST_QUOTED = 20
_LONGEST_QUOTE = 120


class Review(NamedTuple):
    verdict: Annotated[Text, Text("Review", "チェック結果")]
    broken: Annotated[tuple[str, ...], Text("Over a cap", "上限を超える技能"), MINOR]
    unsure: Annotated[tuple[str, ...], Text("May be over a cap", "判定できない技能"), MINOR]
    findings: Annotated[tuple[Finding, ...], Text("Findings", "項目ごとの結果"), Rows(Finding)]
    investigator: Annotated[Investigator, HIDDEN]


@rule("Sheet review", "キャラシのチェック")
def review_sheet(
    t: Table,
    *,
    text: Pasted,
    returning: Returning = False,
    dodge_points: Annotated[str, Text("How Dodge was bought", "回避の取り方"), OneOf(DODGE_POINTS)] = "unknown",
    one_on_one: OneOnOne = False,
    dex: Annotated[Score | None, Text("DEX"), _ONLY_IF_MISSING] = None,
    edu: Annotated[Score | None, Text("EDU"), _ONLY_IF_MISSING] = None,
) -> Review:
    """Hold a pasted sheet to the house rules.

    `broken` lists the skills that certainly break the skill cap or the Dodge cap, and `unsure` those whose verdict on
    these caps needs something that the paste lacks. Both are spelled and ordered as pasted. Each line that
    `read_sheet` gives as `unread` is a finding, and keeps the verdict from being a pass.
    """
    sheet = sheet_in(text, {ability: score for ability, score in (("dex", dex), ("edu", edu)) if score})
    declared = standing_of(sheet)
    dodge = find(sheet.entries, "dodge")
    points = dodge_points_of(dodge, dodge_points)
    occupational = declared.dodge_occupational if points == "unknown" else points != "hobby"
    if returning and occupational and points == "unknown":
        points = "occupation"
    standing = Standing(returning, occupational, one_on_one, declared.kept)
    findings = [
        *_lines(sheet),
        *skill_cap(sheet.entries, sheet.numbers.get("edu"), standing),
        # A Dodge that is not listed may be on a line that was not read.
        *(
            [dodge_verdict(dodge, sheet.numbers.get("dex"), points, returning=returning, free=is_dodge_free(standing))]
            if dodge or not sheet.unread
            else []
        ),
        *(() if returning else _creation(sheet)),
        *_sanity(sheet, returning=returning),
        *_body(sheet),
        *_piece(sheet),
        *_left_over(sheet, returning=returning),
    ]
    findings.sort(key=lambda finding: list(VERDICTS).index(finding.verdict))
    say_what_was_read(t, sheet)
    if declared.returning and not returning:
        t.warn(
            "The piece's memo says that this is a returning investigator, but it was reviewed as a new one.",
            "駒のメモには継続探索者とありますが、新規探索者としてチェックしました。",
        )
    # A save keeps what the piece declares, even if the reader did not repeat it here.
    standing = standing._replace(
        returning=returning or declared.returning, one_on_one=one_on_one or declared.one_on_one
    )
    return Review(
        _verdict(findings),
        _named(sheet, findings, "broken"),
        _named(sheet, findings, "unchecked"),
        tuple(findings),
        investigator_of(sheet, standing),
    )


def _named(sheet: Sheet, findings: Sequence[Finding], verdict: str) -> tuple[str, ...]:
    names = {name for finding in findings if finding.verdict == verdict for name in finding.skills}
    return tuple(entry.name for entry in sheet.entries if entry.name in names)


def _verdict(findings: Sequence[Finding]) -> Text:
    if broken := sum(finding.verdict == "broken" for finding in findings):
        return Bad(f"{broken} rule{'s' * (broken > 1)} broken", f"違反 {broken}件")
    if any(
        finding.verdict == "unchecked" and (finding.skills or finding.rule in (_SHAPES, _LINES)) for finding in findings
    ):
        return Bad("More is needed", "追加の確認が必要")
    return Good("Nothing found broken", "違反は見つかりません")


def _lines(sheet: Sheet) -> Iterator[Finding]:
    """Quote each line that was not read."""
    for line in sheet.unread[:_MOST_QUOTED]:
        quoted = line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
        yield Finding("unchecked", Text(f"This line was not read: {quoted}", f"読み取れなかった行：{quoted}"), _LINES)
    if (more := len(sheet.unread) - _MOST_QUOTED) > 0:
        yield Finding(
            "unchecked", Text(f"Other lines not read: {more}.", f"ほかに{more}行を読み取れませんでした。"), _LINES
        )
    if sheet.repeated:
        yield Finding("unchecked", repeated_skills(sheet), _LINES)


def _creation(sheet: Sheet) -> Iterator[Finding]:
    scores = {ability: score for ability, score in sheet.numbers.items() if ability in DICE}
    if odd := [f"{ability.upper()} {score}" for ability, score in scores.items() if score not in rollable(ability)]:
        words = Text(
            ": beyond what its dice give. Ask which swap, move, trait or age explains it.",
            "：ダイスで出る範囲の外です。入れ替え・3点移動・特徴・年齢のどれによるものか確認してください。",
        )
        yield Finding("unchecked", listed(odd) + words, _ABILITIES)
    elif len(scores) < len(DICE):
        yield Finding("unchecked", Text("The paste lacks abilities.", "能力値がそろっていません。"), _ABILITIES)
    else:
        yield Finding("passed", Text("The dice can give every ability.", "能力値はダイスで出る範囲です。"), _ABILITIES)
    splits = [entry.split for entry in sheet.entries if entry.split]
    if not splits:
        words = Text(
            "The budgets and the occupation's skills: this paste has only totals. Iachara's text shows the points.",
            "合計値しかないため、ポイントの配分と職業技能は確認できません。いあきゃらのテキストなら確認できます。",
        )
        yield Finding("unchecked", words, POINTS)
        return
    yield from budgets(splits, scores)
    yield occupation_skills(splits, invented=None)
    yield from _sources(sheet)


def _sources(sheet: Sheet) -> Iterator[Finding]:
    """Question whatever a skill holds besides its usual base and the two kinds of points."""
    dex, edu = sheet.numbers.get("dex"), sheet.numbers.get("edu")
    raised, extra = [], []
    for entry in sheet.entries:
        if split := entry.split:
            key = entry.skill
            if key == "other_language":
                key = HOUSE_LANGUAGES[0 if entry.detail in ("英語", "English") else 1]
            usual = base_value(key, dex, edu)
            if key != "custom" and (usual is None or split.base > usual):
                raised.append(entry.label + f" {split.base}")
            if entry.value > split.base + split.occupation + split.hobby:
                extra.append(entry.label)
    if raised:
        words = Text(": not the usual base. Ask why.", "：通常の初期値と違います。理由を確認してください。")
        yield Finding("unchecked", listed(raised) + words, _BASES)
    else:
        words = Text(
            "No base value is too high, allowing English at EDU × 2 and a heritage language at EDU × 1.",
            "初期値は正しい範囲です（英語のEDU×2、血筋の言語のEDU×1を含む）。",
        )
        yield Finding("passed", words, _BASES)
    if extra:
        words = Text(
            ": holds points from neither budget. Ask where they came from.",
            "：職業・趣味ポイント以外の加算があります。理由を確認してください。",
        )
        yield Finding("unchecked", listed(extra) + words, POINTS)


def _sanity(sheet: Sheet, *, returning: bool) -> Iterator[Finding]:
    """Hold SAN to its maximum and, for a new investigator, to POW × 5. Play may have raised a returning one's."""
    power = sheet.numbers.get("pow")
    start = starting_san(Abilities(pow=power)) if power else None
    if (san := sheet.numbers.get("san")) is None:
        words = Text("The paste lacks SAN.", "SANの値がありません。")
        if start:
            words += Text(f" A save starts at POW × 5: {start}.", f"保存すると、POW×5の{start}から始まります。")
        yield Finding("unchecked", words, _SAN)
        return
    mythos = find(sheet.entries, "mythos")
    most = max(0, HIGHEST_SAN - (mythos.value if mythos else 0))
    if start and not returning and start < min(san, most):
        words = Text(
            f"SAN is {san}, but a new investigator starts at POW × 5 = {start}.",
            f"SANが{san}ですが、新規探索者のSANはPOW×5＝{start}から始まります。",
        )
        yield Finding("broken", words, _SAN)
    else:
        words = Text(f"SAN is {san}, and may be at most {most}.", f"SANは{san}、最大値は{most}です。")
        yield Finding("broken" if san > most else "passed", words, _SAN)


def _body(sheet: Sheet) -> Iterator[Finding]:
    numbers = sheet.numbers
    hp = max_hp(Abilities(con=numbers["con"], siz=numbers["siz"])) if numbers.keys() >= {"con", "siz"} else None
    for name, most, source in (
        ("HP", hp, Text("CON and SIZ give", "CONとSIZ")),
        ("MP", numbers.get("pow"), Text("POW gives", "POW")),
    ):
        if most and (value := numbers.get(name.lower(), 0)) > most:
            words = Text(
                f"{name} is {value}, but {source.en} at most {most}.",
                f"{name}が{value}ですが、{source.ja}から決まる最大値は{most}です。",
            )
            yield Finding("broken", words, _DERIVED)


def _piece(sheet: Sheet) -> Iterator[Finding]:
    if palette := sheet.palette:
        command, fumble = bot_command(), CHECK_FUMBLE_FROM.value
        if others := palette.rolled_without(command):
            words = Text(
                f": not rolled with {command}, so criticals and fumbles are not judged as the house judges them.",
                f"：{command}で振っていないため、クリティカルとファンブルがハウスルールどおりに出ません。",
            )
            yield Finding("broken", listed(others) + words, _PALETTE)
        if palette.ignored:
            words = Text(
                ": the dice bot will not judge it. Begin the line with the command, in half-width and with no %, × or "
                "space in it, and put a space before the label.",
                "：ダイスボットが判定しません。コマンドは行の先頭に、%・×・空白を入れず半角で書き、"
                "技能名の前に空白を入れてください。",
            )
            yield Finding("broken", listed(palette.ignored) + words, _PALETTE)
        if palette.at_zero:
            words = Text(
                ": the dice bot will not judge a target of 0. "
                f"Read the die yourself: it fails, or fumbles from {fumble}.",
                f"：目標値が0だと、ダイスボットは判定しません。出目にかかわらず失敗で、{fumble}以上はファンブルです。",
            )
            yield Finding("unchecked", listed(palette.at_zero) + words, _PALETTE)
        if sheet.entries and not (others or palette.ignored or sheet.unread):
            yield Finding("passed", Text(f"Every check uses {command}.", f"判定はすべて{command}です。"), _PALETTE)
        if caveat := table_caveat():
            yield Finding("unchecked", caveat, _PALETTE)
    if sheet.memo is None:
        return
    needs = Text(
        " It must give the player's name, the investigator's name in kana, and any secret handout.",
        "PL名、PC名（ひらがなかカタカナ）、秘匿HOシナリオならHOが必要です。",
    )
    if not sheet.memo.strip():
        yield Finding("broken", Text("The memo is empty.", "キャラクターメモが空です。") + needs, _MEMO)
    elif sheet.facts.get("pl") and re.fullmatch(r"[ぁ-ヿ\s＝=]+", sheet.facts.get("pc", "")):
        words = Text(
            "The memo gives both names. A secret handout, if there is one, goes there too.",
            "メモにPL名とPC名があります。秘匿HOシナリオなら、HOも必要です。",
        )
        yield Finding("passed", words, _MEMO)
    else:
        yield Finding("unchecked", Text("Read the memo.", "キャラクターメモを確認してください。") + needs, _MEMO)


def _left_over(sheet: Sheet, *, returning: bool) -> Iterator[Finding]:
    if not sheet.entries:
        yield Finding("unchecked", Text("No skill was read.", "技能を1つも読み取れませんでした。"), _SHAPES)
    by_eye = (
        Text("Belongings and interlude growth need the keeper's eye.", "持ち物と幕間成長は、KPが確認してください。")
        if returning
        else Text(
            "Rerolls, traits, age, the reasons for an occupation and belongings need the keeper's eye.",
            "振り直し・特徴・年齢・職業の理由・持ち物は、KPが確認してください。",
        )
    )
    yield Finding("unchecked", by_eye, _BY_EYE)
