"""A sanity check from first to last: the loss, the Idea roll and the madness tables."""

from collections.abc import Iterator, Sequence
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

from .bta import Mythos, MythosCause, refusal, require_bta
from .checks import OnFailure, Tickets, roll_amount, roll_check
from .madness import TABLES, IndefiniteMadness, TemporaryMadness, indefinite_madness, temporary_madness
from .madness_rows import SYMPTOMS, in_effect
from .sanity import (
    Bta,
    FumbleFrom,
    Idea,
    Loss,
    LostThisHour,
    OnBtaFailure,
    OnCritical,
    OnHundred,
    OnOne,
    San,
    Terms,
    roll_shock,
    sanity_check,
    take_shock,
)  # fmt: skip
from .sanity_risk import bta_compared, risk_of
from .settings import MOST_TICKETS
from .symptoms import Symptoms, idea_target

__all__ = ["SanityFlow", "sanity_flow"]

MADNESS = {
    "none": Good("None", "なし"),
    "temporary": Bad("Temporary", "一時的狂気"),
    "indefinite": Bad("Indefinite", "不定の狂気"),
    "both": Bad("Both kinds", "一時的狂気＋不定の狂気"),
}


class SanityFlow(NamedTuple):
    loss: Annotated[int, Text("SAN lost", "喪失した正気度")]
    san: Annotated[int, Text("SAN left", "残りのSAN")]
    madness: Annotated[str, Text("Madness", "発狂"), OneOf(MADNESS)]
    lost_this_hour: Annotated[int, Text("Lost this hour", "この1時間の喪失"), MINOR]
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


def _onset(
    t: Table, san: int, terms: Terms, idea: int, lost_this_hour: int, tickets: int, on_failure: str, on_bta_failure: str
) -> Onset:
    t.heading("The check", "正気度の判定")
    shock = t.step(Part(roll_shock, san, terms, tickets, on_failure, on_bta_failure))
    check = take_shock(t, shock, san, lost_this_hour, terms.symptoms)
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
    self_harm = roll_amount(t, "1d2", SYMPTOMS["self_harm"]) if "self_harm" in in_effect(terms.symptoms) else None

    understood = False
    if check.idea_check_due:
        t.heading("The Idea roll", "アイデアロール")
        idea, lines = idea_target(idea, terms.symptoms)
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
    return Onset(check.loss, check.san, madness, lost_this_hour + check.loss, self_harm, held)


@rule("Sanity check, through to madness", "SANチェックから発狂まで", odds=())
def sanity_flow(
    t: Table,
    *,
    san: San,
    loss: Loss,
    idea: Idea,
    lost_this_hour: LostThisHour = 0,
    symptoms: Symptoms = (),
    bta: Bta = False,
    mythos: Mythos = 0,
    mythos_cause: MythosCause = True,
    tickets: Tickets = 0,
    fumble_from: FumbleFrom = 95,
    on_failure: OnFailure = "keep",
    on_critical: OnCritical = "reduce",
    on_one: OnOne = "no_loss",
    on_hundred: OnHundred = "plus_two",
    on_bta_failure: OnBtaFailure = "keep",
) -> SanityFlow:
    """The check, any self-harm, the Idea roll, and a roll on each madness table that is reached."""
    if bta:
        require_bta(mythos, mythos_cause)
    terms = Terms(loss, symptoms, bta, mythos, fumble_from, on_critical, on_one, on_hundred)
    onset = _onset(t, san, terms, idea, lost_this_hour, tickets, on_failure, on_bta_failure)
    temporary = indefinite = None
    if onset.madness in ("temporary", "both"):
        t.heading(TABLES["temporary"])
        temporary = temporary_madness.on(t)()
    if onset.madness in ("indefinite", "both"):
        t.heading(TABLES["indefinite"])
        indefinite = indefinite_madness.on(t)()
    return SanityFlow(**onset._asdict(), temporary=temporary, indefinite=indefinite)


@sanity_flow.shortcut
def before_the_tables(t: Table, **inputs: Any) -> Onset:
    """The flow without the madness tables, whose thousands of outcomes bear on none of these values."""
    terms = Terms(*(inputs[name] for name in Terms._fields))
    if terms.bta:
        require_bta(terms.mythos, inputs["mythos_cause"])
    rest = (inputs[name] for name in ("idea", "lost_this_hour", "tickets", "on_failure", "on_bta_failure"))
    return _onset(t, inputs["san"], terms, *rest)


@sanity_flow.chart
def sanity_charts(
    *,
    san: int,
    loss: str,
    idea: int,
    lost_this_hour: int = 0,
    symptoms: Sequence[str] = (),
    bta: bool = False,
    mythos: int = 0,
    mythos_cause: bool = True,
    fumble_from: int = 95,
    on_critical: str = "reduce",
    on_one: str = "no_loss",
    on_hundred: str = "plus_two",
) -> Iterator[Chart]:
    """Chart how likely madness is, the loss, and, where BTA may be declared, whether it is worth it."""
    check: dict[str, Any] = {
        "san": san, "loss": loss, "lost_this_hour": lost_this_hour, "symptoms": symptoms,
        "mythos": mythos, "mythos_cause": mythos_cause, "fumble_from": fumble_from,
        "on_critical": on_critical, "on_one": on_one, "on_hundred": on_hundred,
    }  # fmt: skip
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
    if not refusal(mythos, mythos_cause):
        yield from bta_compared(idea, **check)
