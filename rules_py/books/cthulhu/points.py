"""Spending a new investigator's skill points, and judging how they were spent."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COLON, HIDDEN, MINOR, Bad, Between, Flag, Good, InputError, Link, Rows, Table, Text, rule

from .abilities import HOBBY_POINTS, OCCUPATION_POINTS, Abilities, AbilityScores
from .caps import Standing
from .findings import Finding, dodge_points_of, dodge_verdict, listed, skill_cap
from .paste.sheet import Entry, Split, find
from .skills import Detail, Skill, SkillKey, base_value, skill_name, spelling

__all__ = ["SpentPoints", "spend_points"]

INVENTED_SKILLS = 8
MOST_PURCHASES = 60
_NAMED = ("art", "craft", "pilot", "heritage_language", "other_language", "custom")
POINTS = Link("Skill points", "技能ポイント", to="new-investigators/#points")
OCCUPATION = Link("Occupation", "職業", to="new-investigators/#occupation")
_BUDGETS = (
    ("occupation", Text("Occupation points", "職業ポイント"), "edu", OCCUPATION_POINTS),
    ("hobby", Text("Hobby points", "趣味ポイント"), "int", HOBBY_POINTS),
)
MOST_POINTS = 400
Points = Annotated[int, Between(0, MOST_POINTS)]


def budgets(splits: Sequence[Split], scores: Mapping[str, int]) -> Iterator[Finding]:
    """Judge the points spent against each budget."""
    for column, name, ability, allowance in _BUDGETS:
        spent = sum(getattr(split, column) for split in splits)
        if ability not in scores:
            missing = ability.upper()
            yield Finding("unchecked", name + Text(f": {missing} is missing.", f"：{missing}がありません。"), POINTS)
            continue
        budget = allowance(**scores)
        words = name + Text(f": {spent} spent of {budget}.", f"：{budget}のうち{spent}を使用。")
        if spent > budget:
            words += Text(f" That is {spent - budget} too many.", f"{spent - budget}ポイント多すぎます。")
        yield Finding("broken" if spent > budget else "passed", words, POINTS)


def occupation_skills(splits: Sequence[Split], *, invented: bool | None) -> Finding:
    """Judge the number of skills that hold occupation points. `invented` is None when that is not known."""
    count = sum(split.occupation > 0 for split in splits)
    words = Text(f"Skills with occupation points: {count}.", f"職業ポイントを振った技能は{count}個です。")
    if count <= INVENTED_SKILLS or invented is False:
        return Finding("passed", words, OCCUPATION)
    words += Text(
        f" An invented occupation has at most {INVENTED_SKILLS}.", f"創作した職業なら{INVENTED_SKILLS}個までです。"
    )
    return Finding("broken" if invented else "unchecked", words, OCCUPATION)


class Purchase(NamedTuple):
    """The points put into one skill. A blank `base` is the usual one, or 1 for a custom skill."""

    skill: SkillKey
    occupation: Annotated[Points, Text("Occupation", "職業P")] = 0
    hobby: Annotated[Points, Text("Hobby", "趣味P")] = 0
    detail: Annotated[Detail, MINOR] = ""
    base: Annotated[int | None, Text("Other base", "初期値の変更"), Between(0, 99, percent=True), MINOR] = None

    @property
    def id(self) -> str:
        """The id of the skill that it buys."""
        return Skill(self.skill, 0, self.detail).id

    @property
    def name(self) -> Text:
        """The skill's name as it is written on a sheet."""
        return skill_name(self.skill, self.detail)

    def start(self, abilities: Abilities) -> int:
        """Return the value that the points are added to."""
        usual = base_value(self.skill, abilities.dex, abilities.edu)
        return next(value for value in (self.base, usual, 1) if value is not None)

    def value(self, abilities: Abilities) -> int:
        """Return the skill's value before any growth."""
        return self.start(abilities) + self.occupation + self.hobby


def row_title(purchase: Purchase, value: int | None) -> Text:
    """Head a form's row with the skill and its value, and ask for a speciality or name where one is usual."""
    unnamed = Text(" (which?)", "（名称を入力）") if purchase.skill in _NAMED and not purchase.detail else ""
    return purchase.name + unnamed + ("" if value is None else f" {value}%")


def _title(purchase: Purchase, _state: object) -> Text:
    """Name a row, with its value unless that depends on an ability."""
    known = purchase.base is not None or base_value(purchase.skill, None, None) is not None
    return row_title(purchase, purchase.value(Abilities()) if known else None)


Purchases = Annotated[
    Sequence[Purchase], Text("Skills", "技能"), Rows(Purchase, MOST_PURCHASES, picks="skill", title=_title)
]
Invented = Annotated[bool, Text("Invented occupation", "創作した職業")]


def faults(abilities: Abilities, purchases: Sequence[Purchase], *, invented: bool) -> Iterator[Text]:
    """Say how these purchases break the budgets, the skill cap or the Dodge cap."""
    splits = [Split(it.start(abilities), it.occupation, it.hobby) for it in purchases]
    entries = [
        Entry(it.name.ja, it.skill, it.detail, it.value(abilities), split)
        for it, split in zip(purchases, splits, strict=True)
    ]
    dodge = find(entries, "dodge")
    findings = [
        *budgets(splits, abilities._asdict()),
        occupation_skills(splits, invented=invented),
        *skill_cap(entries, abilities.edu, Standing()),
        dodge_verdict(dodge, abilities.dex, dodge_points_of(dodge, "unknown"), returning=False),
    ]
    return (finding.detail for finding in findings if finding.verdict == "broken")


class SpentPoints(NamedTuple):
    allowed: Annotated[
        bool, Text("House rules", "ハウスルール"), Flag(Good("Followed", "問題なし"), Bad("Broken", "違反あり"))
    ]
    occupation_left: Annotated[int, Text("Occupation points left", "職業ポイントの残り")]
    hobby_left: Annotated[int, Text("Hobby points left", "趣味ポイントの残り")]
    skills: Annotated[tuple[Skill, ...], Rows(Skill), HIDDEN]


@rule("Spending skill points", "技能ポイントを割り振る")
def spend_points(
    t: Table,
    *,
    abilities: AbilityScores,
    purchases: Purchases,
    invented: Invented = False,
) -> SpentPoints:
    """Add points to base values, and hold the result to the budgets, the skill cap and the Dodge cap."""
    names = [it.name for it in purchases]
    spellings = [spelling(name.en) for name in names]
    if twice := [name for place, name in enumerate(names) if spellings[place] in spellings[:place]]:
        raise InputError("purchases", Text("Listed twice: ", "同じ技能が2行あります：") + listed(twice))
    for it in purchases:
        t.note(it.name + COLON + f"{it.start(abilities)} + {it.occupation} + {it.hobby} = {it.value(abilities)}")
    broken = list(faults(abilities, purchases, invented=invented))
    for fault in broken:
        t.warn(fault)
    return SpentPoints(
        not broken,
        OCCUPATION_POINTS(edu=abilities.edu) - sum(it.occupation for it in purchases),
        HOBBY_POINTS(int=abilities.int) - sum(it.hobby for it in purchases),
        tuple(Skill(it.skill, min(999, it.value(abilities)), it.detail) for it in purchases),
    )
