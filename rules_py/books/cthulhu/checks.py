"""Percentile checks as the dice bot judges them, and critical tickets (ダイスロール, クリファン)."""

from collections.abc import Callable, Iterator
from typing import Annotated, NamedTuple, Protocol, TypeVar

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Bars,
    Between,
    Chart,
    EitherOr,
    Good,
    Grid,
    OneOf,
    Part,
    Table,
    Text,
    lookup,
    rule,
)

from .terms import Target

__all__ = [
    "CheckWithTickets",
    "CombinedCheck",
    "Verdict",
    "check",
    "check_with_tickets",
    "combined_check",
    "outcome_table",
]

CRITICAL_UP_TO = 5
FUMBLE_FROM = 96
MOST_TICKETS = 2

OUTCOMES = {
    "critical": Good("Critical", "クリティカル"),
    "special": Good("Special", "スペシャル"),
    "success": Good("Success", "成功"),
    "failure": Bad("Failure", "失敗"),
    "fumble": Bad("Fumble", "ファンブル"),
}
SPEND_TICKET = EitherOr(
    Text("Spend a critical ticket?", "クリティカルチケットを使いますか？"),
    {"reroll": Text("Spend one and roll again", "1枚使って振り直す"), "keep": Text("Let the roll stand", "使わない")},
)

Outcome = Annotated[str, Text("Outcome", "判定結果"), OneOf(OUTCOMES)]
Tickets = Annotated[int, Text("Tickets held", "チケットの枚数"), Between(0, MOST_TICKETS)]
OnFailure = Annotated[str, Text("On a failure", "失敗したとき"), SPEND_TICKET]


class Verdict(NamedTuple):
    """All that any rule asks of a d100: its outcome, and whether it was a critical 1 (1クリ) or a 100 (100ファン)."""

    outcome: Outcome
    one: Annotated[bool, Text("Critical 1", "1クリ"), HIDDEN] = False
    hundred: Annotated[bool, Text("Fumble 100", "100ファン"), HIDDEN] = False

    @property
    def passed(self) -> bool:
        """Whether the check succeeded, to any degree."""
        return self.outcome in ("critical", "special", "success")


def verdict_of(die: int, target: int) -> Verdict:
    """Judge a d100 as BCDice's CCB does. A target of 0 cannot succeed."""
    if die > target or die == 100:
        return Verdict("fumble" if die >= FUMBLE_FROM else "failure", hundred=die == 100)
    if die <= CRITICAL_UP_TO:
        return Verdict("critical", one=die == 1)
    return Verdict("special" if die <= target // 5 else "success")


def compared(die: int, target: int) -> tuple[str, str]:
    """Say why a die passes or fails, in English and in Japanese."""
    if die == 100:
        return "100 always fails", "100は必ず失敗"
    figures = f"{die} ≤ {target}" if die <= target else f"{die} > {target}"
    return figures, figures


def check_command(target: int) -> str:
    """Return the dice-bot command for a check. BCDice does not judge a target of 0, so that is a bare d100."""
    return f"CCB<={target}" if target else "1D100"


def roll_check(t: Table, target: int, label: Text, *, criticals: bool = True) -> Verdict:
    """Roll and explain one check. Without `criticals` it is only a success or a failure."""
    return t.step(Part(_roll_check, target, label, criticals))


def _roll_check(t: Table, target: int, label: Text, criticals: bool) -> Verdict:
    reasons = {
        "critical": (f", and is {CRITICAL_UP_TO} or less", f"、かつ{CRITICAL_UP_TO}以下"),
        "special": (f", and is within a fifth of it ({target // 5})", f"、かつその5分の1（{target // 5}）以下"),
        "fumble": (f", and is {FUMBLE_FROM} or more", f"、かつ{FUMBLE_FROM}以上"),
    }

    def grade(die: int) -> Verdict:
        verdict = verdict_of(die, target)
        if not criticals:
            verdict = Verdict("success" if verdict.passed else "failure")
        (en, ja), outcome = compared(die, target), OUTCOMES[verdict.outcome]
        and_en, and_ja = reasons[verdict.outcome] if verdict.outcome in reasons and die < 100 else ("", "")
        t.note(f"{en}{and_en} → {outcome.en}", f"{ja}{and_ja} → {outcome.ja}")
        return verdict

    if not target:
        t.warn("With a target of 0 the check cannot succeed.", "目標値が0なので、この判定は成功しません。")
    t.command(check_command(target))
    return t.judge(100, grade, label)


def roll_amount(t: Table, dice: str, label: Text) -> int:
    """Roll dice text, offering it as a command unless it holds no dice."""
    if "d" in dice:
        t.command(dice.upper())
    return t.total(dice, label)


class _Judged(Protocol):
    @property
    def passed(self) -> bool: ...


_J = TypeVar("_J", bound=_Judged)


def reroll_failures(t: Table, roll: Callable[[], _J], tickets: int, on_failure: str) -> tuple[_J, int]:
    """Make a roll, offering a ticket while it fails. Returns the verdict that stands and the tickets that are left."""
    verdict = roll()
    while tickets and not verdict.passed and t.choose(SPEND_TICKET, on_failure) == "reroll":
        tickets -= 1
        # Ruling: the new roll replaces the old one wholly, fumble and all.
        t.note(
            "A ticket is spent, and that roll no longer counts.", "チケットを1枚使い、今の出目はなかったことにします。"
        )
        verdict = roll()
    return verdict, tickets


@rule("Check", "技能判定", commands=("CCB<={target}",))
def check(t: Table, *, target: Target) -> Verdict:
    """Roll d100 against a target: 1-5 is a critical if it succeeds, and 96-100 a fumble if it fails."""
    verdict = roll_check(t, target, Text("Check", "判定"))
    t.light(outcome_table, verdict.outcome)
    return verdict


class CheckWithTickets(NamedTuple):
    outcome: Outcome
    tickets: Annotated[int, Text("Tickets left", "残りのチケット"), MINOR]
    verdict: Annotated[Verdict, Text("Roll", "判定"), HIDDEN]


@rule("Check with critical tickets", "クリティカルチケットで振り直す", odds=())
def check_with_tickets(
    t: Table, *, target: Target, tickets: Tickets, on_failure: OnFailure = "reroll"
) -> CheckWithTickets:
    """A check whose failure or fumble may be rolled again, once for each ticket."""
    verdict, left = reroll_failures(t, lambda: roll_check(t, target, Text("Check", "判定")), tickets, on_failure)
    return CheckWithTickets(verdict.outcome, left, verdict)


@check_with_tickets.chart
def _tickets_worth(*, target: int) -> Iterator[Chart]:
    labels = [
        Text("No ticket", "チケットなし"),
        Text("Up to one ticket", "1枚まで使う"),
        Text("Up to two", "2枚まで使う"),
    ]
    yield Bars(
        Text("Chance of success", "成功する確率"),
        [
            (label, check_with_tickets.odds("verdict", target=target, tickets=tickets).chance(lambda v: v.passed))
            for tickets, label in enumerate(labels)
        ],
    )


class CombinedCheck(NamedTuple):
    outcome: Annotated[
        str,
        Text("Outcome", "判定結果"),
        OneOf(
            {
                "success": Good("Both pass", "両方成功"),
                "partial": Text("One passes", "部分的成功"),
                "failure": Bad("Both fail", "両方失敗"),
            }
        ),
    ]


def roll_together(t: Table, label: Text, *skills: tuple[Text, int]) -> tuple[Verdict, ...]:
    """Judge one d100 against one or two named targets, and return a verdict for each."""

    def grade(die: int) -> tuple[Verdict, ...]:
        verdicts = tuple(verdict_of(die, target) for _, target in skills)
        for (name, target), verdict in zip(skills, verdicts, strict=True):
            (en, ja), outcome = compared(die, target), OUTCOMES[verdict.outcome]
            t.note(f"{name.en}: {en} → {outcome.en}", f"{name.ja}：{ja} → {outcome.ja}")
        return verdicts

    targets = [target for _, target in skills]
    t.command(f"CBRB({targets[0]},{targets[1]})" if len(targets) > 1 else check_command(targets[0]))
    return t.judge(100, grade, label)


FIRST = Text("First skill", "1つ目の技能")
SECOND = Text("Second skill", "2つ目の技能")


@rule("Combined check", "組み合わせロール", commands=("CBRB({first},{second})",))
def combined_check(t: Table, *, first: Annotated[Target, FIRST], second: Annotated[Target, SECOND]) -> CombinedCheck:
    """Judge one d100 against two targets, as BCDice's CBRB does."""
    verdicts = roll_together(t, Text("Check", "判定"), (FIRST, first), (SECOND, second))
    return CombinedCheck(("failure", "partial", "success")[sum(verdict.passed for verdict in verdicts)])


@lookup("Reading a d100", "出目の読み方")
def outcome_table() -> Grid:
    """Each outcome with the dice that give it, and the dice bot's word for it."""
    rows = {
        "critical": (Text("A success on 1–5", "1〜5で成功"), "決定的成功"),
        "special": (Text("A success within a fifth of the target", "目標値÷5以下"), "スペシャル"),
        "success": (Text("The target or less, but never 100", "目標値以下"), "成功"),
        "failure": (Text("Above the target", "目標値超え"), "失敗"),
        "fumble": (Text("A failure on 96–100", "96〜100で失敗"), "致命的失敗"),
    }
    return Grid(
        [Text("Outcome", "結果"), Text("The die", "出目"), Text("The bot prints", "BCDiceの表示")],
        {outcome: (OUTCOMES[outcome], *cells) for outcome, cells in rows.items()},
    )
