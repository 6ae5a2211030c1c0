"""A sanity check from first to last: the loss, the Idea roll and the madness tables."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Bars,
    Chart,
    Good,
    OneOf,
    Part,
    Table,
    Text,
    percentage,
    rule,
)

from .bta import refusal
from .checks import Tickets, roll_amount, roll_check
from .madness import TABLES, IndefiniteMadness, TemporaryMadness, indefinite_madness, temporary_madness
from .madness_rows import SYMPTOMS, in_effect
from .sanity import Idea, Loss, San, SanChoices, Strain, roll_shock, sanity_check, take_shock
from .sanity_risk import bta_compared, risk_of
from .settings import MOST_TICKETS
from .symptoms import idea_target

__all__ = ["SanityFlow", "sanity_flow"]

MADNESS = {
    "none": Good("None", "なし"),
    "temporary": Bad("Temporary", "一時的狂気"),
    "indefinite": Bad("Indefinite", "不定の狂気"),
    "both": Bad("Both kinds", "一時的狂気＋不定の狂気"),
}


class SanityFlow(NamedTuple):
    loss: Annotated[int, Text("SAN lost", "SAN値減少")]
    san: Annotated[int, Text("SAN left", "残りのSAN")]
    madness: Annotated[str, Text("Madness", "発狂"), OneOf(MADNESS)]
    lost_this_hour: Annotated[int, Text("Lost this hour", "この1時間の減少"), MINOR]
    temporary: Annotated[TemporaryMadness | None, TABLES["temporary"]]
    indefinite: Annotated[IndefiniteMadness | None, TABLES["indefinite"]]
    self_harm: Annotated[int | None, Text("Self-harm damage", "自傷ダメージ")]
    tickets: Annotated[int, Text("Tickets held", "チケットの枚数"), HIDDEN]


class Onset(NamedTuple):
    """What is settled before any madness table is rolled on."""

    loss: int
    san: int
    madness: str
    lost_this_hour: int
    self_harm: int | None
    tickets: int


def _onset(t: Table, san: int, loss: str, idea: int, strain: Strain, tickets: int, choices: SanChoices) -> Onset:
    t.heading("The check", "正気度の判定")
    shock = t.step(Part(roll_shock, san, loss, strain, choices, tickets))
    check = take_shock(t, shock, san, strain)
    is_full = shock.ticket and shock.tickets_left >= t.setting(MOST_TICKETS)
    held = shock.tickets_left + (shock.ticket and not is_full)
    if is_full:
        most = t.setting(MOST_TICKETS)
        t.warn(
            f"Nobody holds more than {most} ticket{'s' * (most != 1)}, so the new one is lost.",
            f"チケットは{most}枚までしか持てないため、新しいチケットは受け取れません。",
        )
    elif shock.ticket or held != tickets:
        t.note(f"Tickets held: {tickets} → {held}", f"チケット：{tickets}枚 → {held}枚")
    self_harm = roll_amount(t, "1d2", SYMPTOMS["self_harm"]) if "self_harm" in in_effect(strain.symptoms) else None

    understood = False
    if check.idea_check_due:
        t.heading("The Idea roll", "アイデアロール")
        idea, lines = idea_target(idea, strain.symptoms)
        for line in lines:
            t.note(line)
        if understood := roll_check(t, idea, Text("Idea", "アイデア"), criticals=False).passed:
            t.note(
                "You understand what you saw: temporary madness.", "見たものを理解してしまい、一時的狂気に陥ります。"
            )
        else:
            t.note("It does not sink in: no temporary madness.", "理解せずに済んだので、一時的狂気にはなりません。")
    if understood:
        madness = "both" if check.indefinite else "temporary"
    else:
        madness = "indefinite" if check.indefinite else "none"
    return Onset(check.loss, check.san, madness, strain.lost_this_hour + check.loss, self_harm, held)


@rule("Sanity check, through to madness", "SANチェックから発狂まで", odds=())
def sanity_flow(
    t: Table, *, san: San, loss: Loss, idea: Idea, strain: Strain, tickets: Tickets = 0, choices: SanChoices
) -> SanityFlow:
    """The check, any self-harm, the Idea roll, and a roll on each madness table that is reached."""
    onset = _onset(t, san, loss, idea, strain, tickets, choices)
    temporary = indefinite = None
    if onset.madness in ("temporary", "both"):
        t.heading(TABLES["temporary"])
        temporary = temporary_madness.on(t)()
    if onset.madness in ("indefinite", "both"):
        t.heading(TABLES["indefinite"])
        indefinite = indefinite_madness.on(t)()
    return SanityFlow(**onset._asdict(), temporary=temporary, indefinite=indefinite)


@sanity_flow.shortcut
def before_the_tables(t: Table, /, **inputs: Any) -> Onset:
    """The flow without the madness tables, whose thousands of outcomes bear on none of these values."""
    return _onset(t, **inputs)


class Temporary(NamedTuple):
    temporary: TemporaryMadness | None


class Indefinite(NamedTuple):
    indefinite: IndefiniteMadness | None


def _brings(t: Table, /, kind: str, **inputs: Any) -> bool:
    return t.step(Part(before_the_tables, **inputs)).madness in (kind, "both")


@sanity_flow.shortcut
def only_temporary(t: Table, **inputs: Any) -> Temporary:
    """One table alone, on which neither the size of the loss nor the other table bears."""
    return Temporary(temporary_madness.on(t)() if t.step(Part(_brings, "temporary", **inputs)) else None)


@sanity_flow.shortcut
def only_indefinite(t: Table, **inputs: Any) -> Indefinite:
    """Likewise, the other table."""
    return Indefinite(indefinite_madness.on(t)() if t.step(Part(_brings, "indefinite", **inputs)) else None)


@sanity_flow.chart
def sanity_charts(*, idea: int, bta: bool, **inputs: Any) -> Iterator[Chart]:
    """Chart how likely madness is, the loss, and, where BTA may be declared, whether it is worth it."""
    check = {name: value for name, value in inputs.items() if name in sanity_check.inputs}
    risk = risk_of(idea, **check, bta=bta)
    bars = [(TABLES["temporary"], risk.temporary), (TABLES["indefinite"], risk.indefinite)]
    yield Bars(
        Text("How likely is madness?", "発狂する確率"),
        bars + [(Text("SAN 0", "SAN0"), risk.emptied)] * (risk.emptied > 0),
        verdict=Text(
            f"Madness of either kind: {percentage(risk.either)}.",
            f"どちらかを発症する確率は{percentage(risk.either)}です。",
        ),
    )
    yield sanity_check.odds("loss", **check, bta=bta)
    if not refusal(check["mythos"], check["mythos_cause"]):
        yield from bta_compared(idea, **check)
