"""How high a skill may be: the skill cap, the Dodge cap, and what a returning investigator rolls at."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, MINOR, Between, Hint, InputError, Number, Rows, Table, Text, rule

from .abilities import Score, formula
from .settings import HIGH_BASE, NEW_DODGE, ONE_ON_ONE_DODGE, SKILL_CAP
from .skills import MOST_SKILLS, Detail, Skill, SkillKey, base_value, skill_name

__all__ = [
    "DODGE_CAP",
    "DodgeCap",
    "Interlude",
    "ReturningSkills",
    "Standing",
    "dodge_cap",
    "interlude",
    "returning_skills",
]

DODGE_CAP = formula("DEX × 5")
OCCUPATIONAL_DODGE = 70
RETURNING_DODGE = 70
RETURNING_OCCUPATIONAL_DODGE = 80

Returning = Annotated[bool, Text("Returning investigator", "継続探索者")]
OneOnOne = Annotated[bool, Text("One-on-one scenario", "タイマンシナリオ")]
OccupationalDodge = Annotated[bool, Text("Dodge is an occupation skill", "回避が職業技能")]
Kept = Annotated[
    SkillKey | None,
    Text("Skill kept above the cap", "上限を超えて使う技能"),
    Hint("Left blank, the highest is kept.", "空欄なら、いちばん高い技能になります。"),
]
Skills = Annotated[Sequence[Skill], Text("Skills", "技能"), Rows(Skill, MOST_SKILLS)]


class Standing(NamedTuple):
    """What decides the caps on an investigator's rolls."""

    returning: Returning = False
    dodge_occupational: OccupationalDodge = False
    one_on_one: OneOnOne = False
    kept: Kept = None


def highest_dodge(dex: int, *, occupational: bool, returning: bool) -> int:
    """Return the Dodge cap. DEX plays no part in a returning investigator's."""
    if returning:
        return RETURNING_OCCUPATIONAL_DODGE if occupational else RETURNING_DODGE
    own = max(DODGE_CAP(dex=dex), OCCUPATIONAL_DODGE if occupational else 0)
    # Ruling: the skill cap holds for Dodge too.
    return SKILL_CAP.value if own > SKILL_CAP.value and NEW_DODGE.value == "capped" else own


def is_dodge_free(standing: Standing) -> bool:
    """Tell whether Dodge has no cap. Ruling: a returning investigator's holds even in one-on-one play."""
    return standing.returning and standing.one_on_one and ONE_ON_ONE_DODGE.value == "free"


def spares_bases(standing: Standing) -> bool:
    """Tell whether a base value that is above the cap by itself is let be. Ruling: it is."""
    return not standing.returning or HIGH_BASE.value == "exempt"


def is_over_cap(key: str, value: int, edu: int, standing: Standing) -> bool:
    """Tell whether a skill counts as above the cap."""
    return value > SKILL_CAP.value and not (value <= (base_value(key, None, edu) or 0) and spares_bases(standing))


def in_the_running(skills: Sequence[Skill], edu: int, standing: Standing) -> list[Skill]:
    """Return the skills, and after them an unlisted Own Language whose base value counts as above the cap."""
    base = Skill("own_language", base_value("own_language", None, edu) or 0)
    counts = is_over_cap(base.skill, base.value, edu, standing) and all(it.skill != base.skill for it in skills)
    return [*skills, base] if counts else [*skills]


def targets(skills: Sequence[Skill], edu: int, standing: Standing) -> list[int]:
    """Return what each skill rolls at this session. A new investigator's sheet was capped when it was made."""
    if not standing.returning:
        return [it.value for it in skills]
    over = {
        place
        for place, it in enumerate(skills)
        if it.skill != "dodge" and is_over_cap(it.skill, it.value, edu, standing)
    }
    kept = max(sorted(over), key=lambda at: (skills[at].skill == standing.kept, skills[at].value), default=None)
    capped = set() if standing.one_on_one else over - {kept}
    dodge = highest_dodge(0, occupational=standing.dodge_occupational, returning=True)
    caps = dict.fromkeys(capped, SKILL_CAP.value)
    caps |= {place: dodge for place, it in enumerate(skills) if it.skill == "dodge" and not is_dodge_free(standing)}
    return [min(it.value, caps.get(place, it.value)) for place, it in enumerate(skills)]


class DodgeCap(NamedTuple):
    cap: Annotated[int, Text("Highest Dodge", "回避の上限"), Number(percent=True)]


@rule("Dodge cap", "回避の上限")
def dodge_cap(
    t: Table,
    *,
    dex: Annotated[Score, Text("DEX")],
    occupational: OccupationalDodge = False,
    returning: Returning = False,
) -> DodgeCap:
    """The highest Dodge that a new investigator may take, or that a returning one rolls at."""
    cap = highest_dodge(dex, occupational=occupational, returning=returning)
    if returning:
        kind = Text("an occupation skill", "職業技能") if occupational else Text("any other skill", "職業技能以外")
        t.note(
            f"Returning, with Dodge as {kind.en}: {cap}, whatever the DEX.",
            f"継続探索者で、回避が{kind.ja}なら、DEXにかかわらず{cap}までです。",
        )
        return DodgeCap(cap)
    usual = t.work(DODGE_CAP, dex=dex)
    if cap > usual:
        t.note(
            f"As an occupation skill it may reach {cap}, but above {usual} it may hold no hobby points.",
            f"職業技能なので{cap}まで取れます。ただし{usual}を超えるなら、趣味ポイントは使えません。",
        )
    elif cap < usual:
        t.note(f"No new skill may pass {cap}.", f"新規探索者の技能は{cap}までです。")
    later = highest_dodge(dex, occupational=occupational, returning=True)
    if cap > later:
        t.warn(
            f"Once this investigator returns, Dodge rolls at no more than {later}.",
            f"継続探索者になると、回避は{later}までしか使えません。",
        )
    return DodgeCap(cap)


class RollsAt(NamedTuple):
    skill: Annotated[Text, Text("Skill", "技能")]
    value: Annotated[int, Text("On the sheet", "シートの値")]
    target: Annotated[int, Text("Rolls at", "今回の値")]


class ReturningSkills(NamedTuple):
    lowered: Annotated[int, Text("Skills that roll lower", "値を下げて振る技能の数")]
    skills: Annotated[tuple[RollsAt, ...], Text("This session", "今回のセッション"), Rows(RollsAt)]


@rule("What a returning investigator rolls at", "継続探索者が振る値")
def returning_skills(
    t: Table,
    *,
    skills: Skills,
    edu: Annotated[Score, Text("EDU")],
    kept: Kept = None,
    dodge_occupational: OccupationalDodge = False,
    one_on_one: OneOnOne = False,
) -> ReturningSkills:
    """One skill may stay above the cap; for this session the others roll at it, and Dodge at its own cap."""
    standing = Standing(True, dodge_occupational, one_on_one, kept)
    rows, cap, skills = [], t.setting(SKILL_CAP), in_the_running(skills, edu, standing)
    for it, target in zip(skills, targets(skills, edu, standing), strict=True):
        name = skill_name(it.skill, it.detail)
        rows.append(RollsAt(name, it.value, target))
        if target < it.value:
            why = Text(f"rolls at its cap, {target}.", f"上限の{target}で振ります。")
        elif it.value <= cap or (it.skill == "dodge" and not is_dodge_free(standing)):
            continue
        elif not is_over_cap(it.skill, it.value, edu, standing):
            why = Text("is a base value, so it does not count.", "初期値のままなので、数に入れません。")
        elif one_on_one:
            why = Text("is not capped in one-on-one play.", "タイマンなので、そのまま振れます。")
        else:
            why = Text(f"is the one skill kept above {cap}.", f"{cap}%を超えて使える1つです。")
        t.note(name + Text(f" {it.value} ", f" {it.value}：") + why)
    return ReturningSkills(sum(row.target < row.value for row in rows), tuple(rows))


class Share(NamedTuple):
    """Interlude points given to one skill."""

    skill: SkillKey
    points: Annotated[int, Text("Points", "ポイント"), Between(1, 30)]
    detail: Detail = ""


Shares = Annotated[Sequence[Share], Text("Where the points go", "割り振り"), Rows(Share, 30)]


class Interlude(NamedTuple):
    points: Annotated[int, Text("Interlude points", "幕間成長のポイント")]
    left: Annotated[int, Text("Still to place", "残り")]
    declaration: Annotated[Text | None, Text("Tell the keeper", "KPへの申告"), MINOR]


@rule("Interlude growth", "幕間成長")
def interlude(
    t: Table,
    *,
    played_here: Annotated[bool, Text("Has played with this keeper", "このKPの卓に参加したことがある")] = True,
    shares: Shares = (),
) -> Interlude:
    """Before the session, an investigator who has played with this keeper may add 3d10 points to their skills."""
    if not played_here:
        raise InputError(
            "played_here",
            "Only an investigator who has played with this keeper gets the interlude.",
            "幕間成長ができるのは、このKPの卓に参加したことのある探索者だけです。",
        )
    label = Text("Interlude", "幕間成長")
    t.command("3D10")
    points = t.dice(3, 10, label)
    placed = sum(share.points for share in shares)
    t.note(f"{points} points, of which {placed} are placed.", f"{points}ポイントのうち、{placed}を割り振りました。")
    if placed > points:
        t.warn(f"That is {placed - points} too many.", f"{placed - points}ポイント多すぎます。")
    gains = COMMA.join(skill_name(it.skill, it.detail) + f" +{it.points}" for it in shares)
    declaration = label + Text(f" {points}: ", f" {points}：") + gains if 0 < placed <= points else None
    return Interlude(points, points - placed, declaration)
