"""How a skill grows from the rolls made with it in one scenario (【成長ルール】)."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import Bars, Between, Chart, EitherOr, Hint, Number, Part, Table, Text, odds_of, rule

from .checks import Verdict, roll_amount
from .settings import INVERSE_AGAINST

__all__ = ["Growth", "instant_growth", "skill_growth"]

MOST_EXTREMES = 99
ON_CRITICAL = EitherOr(
    Text("The skill scored a critical: which growth?", "クリティカルした技能です。どちらで成長しますか？"),
    {
        "check": Text("Inverse check for 1d10", "逆判定で1d10"),
        "sure": Text("A sure 1d3", "逆判定なしで1d3"),
    },
)

Skill = Annotated[int, Text("Skill", "技能値"), Between(0, 999, percent=True)]
Succeeded = Annotated[bool, Text("Succeeded", "成功した")]
Critical = Annotated[
    bool,
    Text("Scored a critical", "クリティカルした"),
    Hint("The odds compare the two choices", "どちらが得かは「確率」に出ます"),
]
Ones = Annotated[int, Text("1s rolled", "1クリの回数"), Between(0, MOST_EXTREMES)]
Hundreds = Annotated[int, Text("100s rolled", "100ファンの回数"), Between(0, MOST_EXTREMES)]
OnCritical = Annotated[str, Text("After a critical", "クリティカルしたとき"), ON_CRITICAL]
BaseSuccess = Annotated[bool, Text("Succeeded at its base value", "初期値で成功した")]


class Marks(NamedTuple):
    """What one skill has earned so far in a scenario. The names are inputs of `skill_growth`."""

    succeeded: Succeeded = False
    critical: Critical = False
    ones: Ones = 0
    hundreds: Hundreds = 0
    base_success: BaseSuccess = False

    def after(self, verdict: Verdict, *, at_base: bool) -> "Marks":
        """Return these marks with one more roll counted."""
        return Marks(
            self.succeeded or verdict.passed,
            self.critical or verdict.outcome == "critical",
            min(MOST_EXTREMES, self.ones + verdict.one),
            min(MOST_EXTREMES, self.hundreds + verdict.hundred),
            self.base_success or (at_base and verdict.passed),
        )


class Growth(NamedTuple):
    gain: Annotated[int, Text("Growth", "成長"), Number(signed=True)]
    skill: Annotated[int, Text("New skill", "成長後の技能値"), Number(percent=True)]


def _inverse_check(t: Table, skill: int) -> int:
    """Roll d100 above the skill to gain 1d10."""

    def grade(die: int) -> bool:
        if die > skill:
            t.note(f"{die} > {skill} → the skill grows by 1d10", f"{die} > {skill} → 1d10成長します")
        else:
            t.note(f"{die} ≤ {skill} → no growth from this check", f"{die} ≤ {skill} → この判定では成長しません")
        return die > skill

    t.command(f"1D100>{skill}")
    grows = t.judge(100, grade, Text("Inverse check", "逆判定"))
    return roll_amount(t, "1d10", Text("Growth", "成長")) if grows else 0


def _grown(t: Table, skill: int, gains: list[int]) -> Growth:
    if gains:
        t.note(" + ".join(map(str, [skill, *gains])) + f" = {skill + sum(gains)}")
    else:
        t.note("The skill has earned no growth.", "この技能は成長の条件を満たしていません。")
    return Growth(sum(gains), skill + sum(gains))


@rule("Skill growth", "技能の成長")
def skill_growth(
    t: Table,
    *,
    skill: Skill,
    succeeded: Succeeded = False,
    critical: Critical = False,
    base_success: BaseSuccess = False,
    ones: Ones = 0,
    hundreds: Hundreds = 0,
    on_critical: OnCritical = "check",
) -> Growth:
    """One skill's growth after the scenario. A 1 implies a critical, and a critical or a base success a success."""
    gains, checks_last = [], False
    if (critical or ones) and t.choose(ON_CRITICAL, on_critical) == "sure":
        gains.append(roll_amount(t, "1d3", Text("For the critical", "クリティカルの成長")))
    elif succeeded or critical or ones or base_success:
        # Ruling: the check is against the skill before any of this growth.
        checks_last = bool(ones or hundreds or base_success) and t.setting(INVERSE_AGAINST) == "after"
        if not checks_last:
            gains.append(t.step(Part(_inverse_check, skill)))
    if extremes := ones + hundreds:
        t.command(f"{extremes}D3")
        gains.append(t.dice(extremes, 3, Text("For each 1 and 100", "1クリ・100ファンの成長")))
    if base_success:
        gains.append(roll_amount(t, "1d10", Text("For the base success", "初期値成功の成長")))
    if checks_last:
        gains.append(t.step(Part(_inverse_check, skill + sum(gains))))
    return _grown(t, skill, gains)


def _check_after(t: Table, skill: int, extremes: int, base_success: bool) -> int:
    """Return only what the inverse check gains, once this sure growth has been added."""
    raised = skill + t.dice(int(base_success), 10, Text()) + t.dice(extremes, 3, Text())
    return t.step(Part(_inverse_check, raised))


@skill_growth.chart
def _check_or_sure(*, skill: int, critical: bool, base_success: bool, ones: int, hundreds: int) -> Iterator[Chart]:
    if critical or ones:
        sure = odds_of(Part(roll_amount, "1d3", Text())).mean
        first = (ones + hundreds, base_success) if INVERSE_AGAINST.value == "after" else (0, False)
        means = [odds_of(Part(_check_after, skill, *first)).mean, sure]
        yield Bars(
            Text("After a critical: mean growth", "クリティカル時の選択：平均成長量"),
            list(zip(ON_CRITICAL.options.values(), means, strict=True)),
            chances=False,
            best=[means.index(max(means))],
        )


@rule("Growth on the spot", "その場での成長")
def instant_growth(t: Table, *, skill: Annotated[Skill, Text("Base value", "初期値")]) -> Growth:
    """The inverse check for 1d10 that follows at once on a critical at a skill's base value."""
    return _grown(t, skill, [_inverse_check(t, skill)])
