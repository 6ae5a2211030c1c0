"""Percentile checks as the dice bot judges them, and critical tickets (ダイスロール, クリファン)."""

from typing import Annotated, NamedTuple, Protocol

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Between,
    EitherOr,
    Good,
    Grid,
    OneOf,
    Part,
    Table,
    Text,
    dice_command,
    lookup,
    rule,
)

from .bot import offer_check, printed, span
from .settings import CHECK_FUMBLE_FROM, CRITICAL_UP_TO, EDGES, MOST_TICKETS, TICKETS_PER_ROLL
from .skills import NAMES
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


class _UpToTheLimit(Between):
    """A number of tickets that this table allows."""

    def given(self, state: object) -> Between:
        del state
        return Between(0, MOST_TICKETS.aside)


Outcome = Annotated[str, Text("Outcome", "判定結果"), OneOf(OUTCOMES)]
Tickets = Annotated[int, Text("Tickets held", "チケットの枚数"), _UpToTheLimit(0, MOST_TICKETS.default)]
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


def passes(die: int, target: int) -> bool:
    """Tell whether a d100 is within its target. A 100 never is."""
    return die <= target and die != 100


def is_critical(die: int, target: int) -> bool:
    """Ruling: a critical must also be a success. On either reading, a target of 0 cannot succeed."""
    return target > 0 and die <= CRITICAL_UP_TO.value and (passes(die, target) or EDGES.value == "always")


def is_fumble(die: int, target: int) -> bool:
    """Ruling: a fumble must also be a failure."""
    return die >= CHECK_FUMBLE_FROM.value and (not passes(die, target) or EDGES.value == "always")


def verdict_of(die: int, target: int) -> Verdict:
    """Judge a d100. Under the book's own settings, this is what BCDice's CCB does."""
    if is_critical(die, target):
        return Verdict("critical", one=die == 1)
    if is_fumble(die, target):
        return Verdict("fumble", hundred=die == 100)
    if not passes(die, target):
        return Verdict("failure")
    return Verdict("special" if die <= target // 5 else "success")


def warn_of_the_bot(t: Table, says: str, outcome: str) -> None:
    """Point out a die that the bot `says` is something else. A special is an ordinary success."""
    if says != outcome and {says, outcome} != {"special", "success"}:
        t.warn(
            f"BCDice calls this roll a {says}. Under the house rules it is a {outcome}.",
            f"BCDiceの表示は「{OUTCOMES[says].ja}」ですが、ハウスルールでは{OUTCOMES[outcome].ja}です。",
        )


def compared(die: int, target: int) -> tuple[str, str]:
    """Say why a die passes or fails, in English and in Japanese."""
    if die == 100:
        return "100 always fails", "100は必ず失敗"
    figures = f"{die} ≤ {target}" if die <= target else f"{die} > {target}"
    return figures, figures


def roll_check(t: Table, target: int, label: Text, *, criticals: bool = True) -> Verdict:
    """Roll and explain one check. Without `criticals` it is only a success or a failure."""
    return t.step(check_part(target, label, criticals=criticals))


def check_part(target: int, label: Text, *, criticals: bool = True) -> Part[Verdict]:
    """Return `roll_check` as a part, to be rolled again."""
    return Part(_roll_check, target, label, criticals)


def _reason(die: int, target: int, verdict: Verdict) -> tuple[str, str]:
    """Say what makes a die more than a success or a failure."""
    also = (", and", "、かつ") if verdict.passed == passes(die, target) else (", but", "、ただし")
    if verdict.outcome == "critical":
        return f"{also[0]} is {CRITICAL_UP_TO.value} or less", f"{also[1]}{CRITICAL_UP_TO.value}以下"
    if verdict.outcome == "special":
        return f", and is within a fifth of it ({target // 5})", f"、かつその5分の1（{target // 5}）以下"
    if verdict.outcome == "fumble" and die < 100:
        return f"{also[0]} is {CHECK_FUMBLE_FROM.value} or more", f"{also[1]}{CHECK_FUMBLE_FROM.value}以上"
    return "", ""


def _roll_check(t: Table, target: int, label: Text, criticals: bool) -> Verdict:
    def grade(die: int) -> Verdict:
        verdict = verdict_of(die, target) if criticals else Verdict("success" if passes(die, target) else "failure")
        (en, ja), outcome = compared(die, target), OUTCOMES[verdict.outcome]
        and_en, and_ja = _reason(die, target, verdict)
        t.note(f"{en}{and_en} → {outcome.en}", f"{ja}{and_ja} → {outcome.ja}")
        if criticals and target:
            warn_of_the_bot(t, printed(die, target), verdict.outcome)
        return verdict

    if not target:
        t.warn("With a target of 0 the check cannot succeed.", "目標値が0なので、この判定は成功しません。")
    offer_check(t, target, criticals=criticals)
    return t.judge(100, grade, label)


def roll_amount(t: Table, dice: str, label: Text) -> int:
    """Roll dice text, offering it as a command if it holds dice that the dice bot can roll."""
    if command := dice_command(dice):
        t.command(command)
    return t.total(dice, label)


class _Judged(Protocol):
    @property
    def passed(self) -> bool: ...


def spends_ticket(t: Table, verdict: _Judged, tickets: int, on_failure: str, *, again: bool) -> bool:
    """Offer a ticket for a roll that has failed. Ruling: one that was rolled `again` may take another."""
    if verdict.passed or not tickets or (again and t.setting(TICKETS_PER_ROLL) == "one"):
        return False
    if t.choose(SPEND_TICKET, on_failure) != "reroll":
        return False
    # Ruling: the new roll replaces the old one wholly, fumble and all.
    t.note("A ticket is spent, and that roll no longer counts.", "チケットを1枚使い、今の出目はなかったことにします。")
    return True


def reroll_failures(
    t: Table, roll: Part[Verdict], tickets: int, on_failure: str, again: bool = False
) -> tuple[Verdict, int]:
    """Make a roll, offering a ticket while it fails. Returns the verdict that stands and the tickets that are left."""
    verdict = t.step(roll)
    if spends_ticket(t, verdict, tickets, on_failure, again=again):
        # As a step of its own, so that the odds do not triple with each ticket.
        return t.step(Part(reroll_failures, roll, tickets - 1, on_failure, True))
    return verdict, tickets


@rule("Check", "技能判定", commands=("CCB<={target}", "CC<={target}"), also=NAMES.values())
def check(t: Table, *, target: Target) -> Verdict:
    """Roll d100 against a target: by the book, a success on 1-5 is a critical, and a failure on 96-100 a fumble."""
    verdict = roll_check(t, target, Text("Check", "判定"))
    t.light(outcome_table, verdict.outcome)
    return verdict


class CheckWithTickets(NamedTuple):
    outcome: Outcome
    tickets: Annotated[int, Text("Tickets left", "残りのチケット"), MINOR]
    verdict: Annotated[Verdict, Text("Roll", "判定"), HIDDEN]


@rule("Check with critical tickets", "クリティカルチケットで振り直す")
def check_with_tickets(
    t: Table, *, target: Target, tickets: Tickets, on_failure: OnFailure = "reroll"
) -> CheckWithTickets:
    """A check whose failure or fumble may be rolled again, once for each ticket."""
    verdict, left = reroll_failures(t, check_part(target, Text("Check", "判定")), tickets, on_failure)
    return CheckWithTickets(verdict.outcome, left, verdict)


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
        judged = zip((target for _, target in skills), verdicts, strict=True)
        for says, outcome_here in dict.fromkeys((printed(die, target), it.outcome) for target, it in judged if target):
            warn_of_the_bot(t, says, outcome_here)
        return verdicts

    offer_check(t, *(target for _, target in skills))
    return t.judge(100, grade, label)


FIRST = Text("First skill", "1つ目の技能")
SECOND = Text("Second skill", "2つ目の技能")


@rule("Combined check", "組み合わせロール", commands=("CBRB({first},{second})", "CBR({first},{second})"))
def combined_check(t: Table, *, first: Annotated[Target, FIRST], second: Annotated[Target, SECOND]) -> CombinedCheck:
    """Judge one d100 against two targets, as BCDice's CBRB does."""
    verdicts = roll_together(t, Text("Check", "判定"), (FIRST, first), (SECOND, second))
    return CombinedCheck(("failure", "partial", "success")[sum(verdict.passed for verdict in verdicts)])


@lookup("Reading a d100", "出目の読み方")
def outcome_table() -> Grid:
    """Each outcome with the dice that give it, and the dice bot's word for it."""
    lows, highs = span(1, CRITICAL_UP_TO.value), span(CHECK_FUMBLE_FROM.value, 100)
    if EDGES.value == "judged":
        lows = Text(f"A success on {lows.en}", f"{lows.ja}で成功")
        highs = Text(f"A failure on {highs.en}", f"{highs.ja}で失敗")
    rows = {
        "critical": (lows, "決定的成功"),
        "special": (Text("A success within a fifth of the target", "目標値÷5以下"), "スペシャル"),
        "success": (Text("The target or less, but never 100", "目標値以下"), "成功"),
        "failure": (Text("Above the target", "目標値超え"), "失敗"),
        "fumble": (highs, "致命的失敗"),
    }
    return Grid(
        [Text("Outcome", "結果"), Text("The die", "出目"), Text("The bot prints", "BCDiceの表示")],
        {outcome: (OUTCOMES[outcome], *cells) for outcome, cells in rows.items()},
    )
