"""What a review says, and its verdicts on the two caps. A skill is called broken only when that is certain."""

from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COLON, COMMA, HIDDEN, Bad, Good, Link, OneOf, Text

from .abilities import rollable
from .caps import RETURNING_OCCUPATIONAL_DODGE, Standing, highest_dodge, is_over_cap, spares_bases
from .paste.sheet import Entry
from .settings import SKILL_CAP
from .skills import LONGEST_DETAIL

VERDICTS = {
    "broken": Bad("Broken", "違反"),
    "unchecked": Text("Could not be checked", "確認できず"),
    "passed": Good("Passed", "問題なし"),
}
DODGE_POINTS = {
    "unknown": Text("Not known", "わからない"),
    "occupation": Text("Occupation skill, no hobby points", "職業技能（趣味ポイントなし）"),
    "mixed": Text("Occupation skill, with hobby points", "職業技能（趣味ポイントあり）"),
    "hobby": Text("Not an occupation skill", "職業技能ではない"),
}
_MOST_NAMED = 12


class Finding(NamedTuple):
    """One verdict. `skills` names the skills at fault or in doubt, for a verdict on a cap."""

    verdict: Annotated[str, Text("Verdict", "判定"), OneOf(VERDICTS)]
    detail: Annotated[Text, Text("Finding", "内容")]
    rule: Annotated[Link, Text("Rule", "ルール")]
    skills: Annotated[tuple[str, ...], HIDDEN] = ()


def listed(names: Sequence[Text | str]) -> Text:
    """List the first few of some names. A pasted one may be of any length, so it is cut short."""
    more = len(names) - _MOST_NAMED
    short = [name[:LONGEST_DETAIL] if isinstance(name, str) else name for name in names[:_MOST_NAMED]]
    return COMMA.join(short) + (Text(f" and {more} more", f" ほか{more}件") if more > 0 else "")


def _about(entries: Sequence[Entry], verdict: str, words: Text, rule: Link) -> Finding:
    labels = [entry.label + f" {entry.value}" for entry in entries[:_MOST_NAMED]]
    subject = listed([*labels, *(entry.name for entry in entries[_MOST_NAMED:])])
    return Finding(verdict, subject + COLON + words, rule, tuple(entry.name for entry in entries))


def skill_cap(entries: Sequence[Entry], edu: int | None, standing: Standing) -> Iterator[Finding]:
    """Judge the skill cap. Dodge is left to its own cap, but counts among a returning investigator's high skills."""
    page = "returning-investigators" if standing.returning else "new-investigators"
    rule = Link("Skill cap", "技能値の上限", to=f"{page}/#skill-cap")
    cap = SKILL_CAP.value
    # A low skill cap is no reason to count a Dodge that its own cap may allow.
    high = [it for it in entries if it.value > max(cap, RETURNING_OCCUPATIONAL_DODGE if it.skill == "dodge" else 0)]
    doubtful = [it for it in high if it.skill == "own_language" and not edu and spares_bases(standing)]
    over = [it for it in high if is_over_cap(it.skill, it.value, edu or 0, standing) and it not in doubtful]
    bases = [it for it in high if edu and it not in over]
    allowed = 1 if standing.returning else 0
    named = [entry for entry in over if entry.skill != "dodge"]
    if bases:
        words = Text(f"a base value, which may pass {cap}.", f"初期値のままなので、{cap}%を超えていてもかまいません。")
        yield _about(bases, "passed", words, rule)
    if standing.returning and standing.one_on_one:
        yield Finding(
            "passed", Text(f"One-on-one play has no cap of {cap}.", f"タイマンでは{cap}%の制限はありません。"), rule
        )
    elif len(over) + len(doubtful) <= allowed:
        if one := named or doubtful:
            yield _about(
                one, "passed", Text(f"the one skill above {cap}.", f"{cap}%を超える技能はこの1つだけです。"), rule
            )
        elif not over:
            yield Finding(
                "passed",
                Text(f"No skill read was raised above {cap}.", f"{cap}%を超えて上げた技能は見つかりません。"),
                rule,
            )
    else:
        if len(over) > allowed and named:
            yield _about(named, "broken", _too_high(standing, cap, with_dodge=len(named) < len(over)), rule)
        if doubtful:
            words = Text(
                "allowed if the language is still at its base, EDU × 5. Enter EDU to settle it.",
                "母国語が初期値（EDU×5）のままなら問題ありません。EDUを入力すると判定できます。",
            )
            yield _about(doubtful if len(over) > allowed else [*named, *doubtful], "unchecked", words, rule)


def _too_high(standing: Standing, cap: int, *, with_dodge: bool) -> Text:
    if not standing.returning:
        return Text(
            f"above {cap}. Move the extra points elsewhere.",
            f"{cap}%を超えています。超えた分は別の技能に回してください。",
        )
    words = Text(
        f"more than one skill is above {cap}. Keep one, and roll the rest at {cap} this session.",
        f"{cap}%を超える技能が複数あります。1つを選び、残りは今回{cap}%で振ってください。",
    )
    return words + (Text(" Dodge cannot be the one kept.", "回避はその1つに選べません。") if with_dodge else "")


def dodge_points_of(dodge: Entry | None, answer: str) -> str:
    """Return how Dodge was bought, from the reader's `answer` and the sheet's own split, which outranks it."""
    if not dodge or not dodge.split:
        return answer
    if not dodge.split.occupation and answer in ("unknown", "hobby"):
        return "hobby"
    return "mixed" if dodge.split.hobby else "occupation"


def dodge_verdict(dodge: Entry | None, dex: int | None, points: str, *, returning: bool, free: bool = False) -> Finding:
    """Judge the Dodge cap, unless Dodge is `free`, for each DEX and way of buying it that the paste leaves open."""
    page = "returning-investigators" if returning else "new-investigators"
    rule = Link("Dodge cap", "回避の上限", to=f"{page}/#dodge")
    if dodge is None:
        words = Text("Dodge is not listed, so it is at its base.", "回避は記載がないので、初期値とみなします。")
        return Finding("passed", words, rule)
    if free:
        return _about([dodge], "passed", Text("not capped in one-on-one play.", "タイマンでは上限がありません。"), rule)
    ways = ("occupation", "mixed", "hobby") if points == "unknown" else (points,)
    # Ruling: hobby points forfeit a new investigator's higher cap.
    raised = {way == "occupation" or (returning and way == "mixed") for way in ways}
    scores = [dex] if dex else rollable("dex")
    caps = [highest_dodge(score, occupational=it, returning=returning) for score in scores for it in raised]
    low, high = min(caps), max(caps)
    if dodge.value <= low:
        return _about([dodge], "passed", Text(f"within its cap of {low}.", f"上限の{low}%以内です。"), rule)
    if dodge.value > high:
        words = Text(f"above its cap of {high}.", f"上限の{high}%を超えています。")
        if returning:
            words += Text(f" Roll it at {high} this session.", f"今回は{high}%で振ってください。")
        elif dex and dodge.value <= highest_dodge(dex, occupational=True, returning=False):
            words += Text(
                " Only an occupation skill with no hobby points in it may pass DEX × 5.",
                "DEX×5を超えてよいのは、職業技能として、趣味ポイントを使わずに取った場合だけです。",
            )
        return _about([dodge], "broken", words, rule)
    if returning:
        words = Text(
            f"above {low}, so it must be an occupation skill. Say whether it is.",
            f"{low}%を超えてよいのは職業技能の場合だけです。回避の取り方を選ぶと判定できます。",
        )
    elif dex:
        words = Text(
            f"above DEX × 5 = {low}, so it must be an occupation skill with no hobby points. Say how it was bought.",
            f"DEX×5＝{low}%を超えてよいのは、職業技能で趣味ポイントを使っていない場合だけです。"
            "回避の取り方を選ぶと判定できます。",
        )
    else:
        words = Text("its cap depends on DEX. Enter DEX to go on.", "上限はDEXで決まります。DEXを入力してください。")
    return _about([dodge], "unchecked", words, rule)
