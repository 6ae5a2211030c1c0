"""A sanity check from first to last, and the odds that a player weighs before it."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, NamedTuple

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Bars,
    Chart,
    Flag,
    Good,
    Number,
    OneOf,
    Table,
    Text,
    decimal,
    percentage,
    rule,
)  # fmt: skip

from .bta import EFFECTS, Mythos, MythosCause, band_of, bta_table, refusal, require_bta
from .checks import MOST_TICKETS, OnFailure, Target, Tickets, roll_amount, roll_check, verdict_of
from .madness import TABLES, IndefiniteMadness, TemporaryMadness, indefinite_madness, temporary_madness
from .sanity import (
    Bta,
    FumbleFrom,
    Loss,
    LostThisHour,
    OnCritical,
    OnHundred,
    OnOne,
    San,
    Terms,
    roll_shock,
    sanity_check,
    take_shock,
)  # fmt: skip
from .symptoms import SYMPTOMS, Symptoms

__all__ = ["bta_worth", "sanity_flow"]

Idea = Annotated[Target, Text("Idea", "アイデア")]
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
    temporary: Annotated[TemporaryMadness | None, TABLES["temporary"]]
    indefinite: Annotated[IndefiniteMadness | None, TABLES["indefinite"]]
    self_harm: Annotated[int | None, Text("Self-harm damage", "自傷ダメージ")]
    lost_this_hour: Annotated[int, Text("Lost this hour", "この1時間の喪失"), MINOR]
    tickets: Annotated[int, Text("Tickets held", "チケットの枚数"), HIDDEN]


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
) -> SanityFlow:
    """The check, any self-harm, the Idea roll, and a roll on each madness table that is reached."""
    if bta:
        require_bta(mythos, mythos_cause)
    t.heading("The check", "正気度の判定")
    terms = Terms(loss, symptoms, bta, mythos, fumble_from, on_critical, on_one, on_hundred)
    shock = roll_shock(t, san, terms, tickets, on_failure)
    check = take_shock(t, shock, san, lost_this_hour, symptoms)
    held = min(MOST_TICKETS, shock.tickets_left + shock.ticket)
    if shock.ticket and shock.tickets_left == MOST_TICKETS:
        t.warn(
            "You already hold two tickets, so the third is lost.",
            "チケットはすでに2枚あるため、3枚目は受け取れません。",
        )
    elif shock.ticket or held != tickets:
        t.note(f"Tickets held: {tickets} → {held}", f"チケット：{tickets}枚 → {held}枚")
    self_harm = roll_amount(t, "1d2", SYMPTOMS["self_harm"]) if "self_harm" in symptoms else None

    temporary = indefinite = None
    if check.idea_check_due:
        t.heading("The Idea roll", "アイデアロール")
        if roll_check(t, idea, Text("Idea", "アイデア"), criticals=False).passed:
            t.note(
                "You understand what you saw: temporary madness.", "見たものを理解してしまい、一時的狂気に陥ります。"
            )
            t.heading(TABLES["temporary"])
            temporary = temporary_madness.on(t)()
        else:
            t.note("It does not sink in: no temporary madness.", "理解せずに済んだので、一時的狂気にはなりません。")
    if check.indefinite:
        t.heading(TABLES["indefinite"])
        indefinite = indefinite_madness.on(t)()
    madness = (
        "both" if temporary and indefinite else "temporary" if temporary else "indefinite" if indefinite else "none"
    )
    return SanityFlow(
        check.loss, check.san, madness, temporary, indefinite, self_harm, lost_this_hour + check.loss, held
    )


class Risk(NamedTuple):
    """The mean loss of one check, and its chances of each kind of madness, of either, and of SAN 0."""

    mean: float
    temporary: float
    indefinite: float
    either: float
    emptied: float


def risk_of(idea: int, **check: Any) -> Risk:
    """Work out the risk of `sanity_check` with these inputs. No ticket is spent."""
    understands = sum(verdict_of(die, idea).passed for die in range(1, 101)) / 100
    idea_due = sanity_check.odds("idea_check_due", **check).mean
    indefinite = sanity_check.odds("indefinite", **check).mean
    # Each threshold is reached by every loss from some size up, so the rarer one lies wholly within the other.
    either = indefinite + max(0.0, idea_due - indefinite) * understands
    emptied = sanity_check.odds("san", **check).get(0, 0.0)
    return Risk(sanity_check.odds("loss", **check).mean, idea_due * understands, indefinite, either, emptied)


def _bta_compared(idea: int, **check: Any) -> Iterator[Chart]:
    without, declared = (risk_of(idea, **check, bta=bta) for bta in (False, True))
    labels = Text("Without BTA", "宣言しない"), Text("With BTA", "BTA判定を宣言")
    saved, safer = round(without.mean - declared.mean, 9), round(without.either - declared.either, 9)
    if saved > 0:
        verdict = Text(
            f"BTA saves {decimal(saved)} SAN on average, before its price.",
            f"BTA判定で平均{decimal(saved)}点を守れます（代償は別です）。",
        )
    else:
        verdict = Text(
            f"BTA costs {decimal(-saved)} more SAN on average, and has its price besides.",
            f"BTA判定を使うと平均{decimal(-saved)}点多く失い、代償もかかります。",
        )
    yield Bars(
        Text("Is BTA worth it? Mean SAN lost", "BTA判定は得か：平均喪失量"),
        list(zip(labels, (without.mean, declared.mean), strict=True)),
        chances=False,
        best=[int(saved > 0)],
        verdict=verdict,
    )
    yield Bars(
        Text("Is BTA worth it? Chance of madness", "BTA判定は得か：発狂する確率"),
        list(zip(labels, (without.either, declared.either), strict=True)),
        best=[int(safer > 0)] if safer else [],
    )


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
        yield from _bta_compared(idea, **check)


class BtaWorth(NamedTuple):
    allowed: Annotated[
        bool, Text("BTA", "BTA判定"), Flag(Good("May be declared", "宣言できます"), Bad("Not allowed", "使えません"))
    ]
    chance: Annotated[int | None, Text("Succeeds", "成功率"), Number(percent=True)]
    effect: Annotated[str | None, Text("On a success", "成功したとき"), OneOf(EFFECTS), MINOR]


@rule("Is BTA worth declaring?", "BTA判定を宣言すべきか")
def bta_worth(
    t: Table,
    *,
    mythos: Mythos,
    san: San,
    loss: Loss,
    idea: Idea,
    mythos_cause: MythosCause = True,
    lost_this_hour: LostThisHour = 0,
    symptoms: Symptoms = (),
) -> BtaWorth:
    """Whether BTA may be declared and what it would do. Its charts set the check with BTA against the one without."""
    del san, loss, idea, lost_this_hour, symptoms
    if mythos:
        t.light(bta_table, band_of(mythos).low)
    if reason := refusal(mythos, mythos_cause):
        t.warn(reason)
        return BtaWorth(False, None, None)
    t.note(
        f"BTA fails {100 - mythos} times in 100, and then the usual check costs 1 more SAN.",
        f"{100 - mythos}%の確率で失敗し、その場合は通常のSANチェックの喪失量に1点が加わります。",
    )
    return BtaWorth(True, mythos, band_of(mythos).effect)


@bta_worth.chart
def _bta_worth_charts(
    *, mythos: int, san: int, loss: str, idea: int, mythos_cause: bool, lost_this_hour: int, symptoms: Sequence[str]
) -> Iterator[Chart]:
    if not refusal(mythos, mythos_cause):
        yield from _bta_compared(
            idea, mythos=mythos, san=san, loss=loss, lost_this_hour=lost_this_hour, symptoms=symptoms
        )
