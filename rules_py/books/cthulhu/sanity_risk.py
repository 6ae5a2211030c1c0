"""The risk of a sanity check, and whether declaring BTA lowers it."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from rules_py.core import MINOR, Bad, Bars, Chart, Flag, Good, Number, OneOf, Table, Text, decimal, rule

from .bta import EFFECTS, Mythos, MythosCause, band_of, bta_table, refusal
from .checks import passes
from .sanity import Idea, Loss, LostThisHour, San, bta_target, sanity_check
from .symptoms import Symptoms, idea_target

__all__ = ["BtaWorth", "bta_worth"]


class Risk(NamedTuple):
    """The mean loss of one check, and its chances of each kind of madness, of either, and of SAN 0."""

    mean: float
    temporary: float
    indefinite: float
    either: float
    emptied: float


def risk_of(idea: int, **check: Any) -> Risk:
    """Work out the risk of `sanity_check` with these inputs. No ticket is spent."""
    idea, _ = idea_target(idea, check.get("symptoms", ()))
    understands = sum(passes(die, idea) for die in range(1, 101)) / 100
    idea_due = sanity_check.odds("idea_check_due", **check).mean
    indefinite = sanity_check.odds("indefinite", **check).mean
    # Each threshold is reached by every loss from some size up, so the rarer one lies wholly within the other.
    either = indefinite + max(0.0, idea_due - indefinite) * understands
    emptied = sanity_check.odds("san", **check).get(0, 0.0)
    return Risk(sanity_check.odds("loss", **check).mean, idea_due * understands, indefinite, either, emptied)


def bta_compared(idea: int, **check: Any) -> Iterator[Chart]:
    """Chart the check with BTA against the one without."""
    without, declared = (risk_of(idea, **check, bta=bta) for bta in (False, True))
    labels = Text("Without BTA", "宣言しない"), Text("With BTA", "BTA判定を宣言")
    # The saving is worked from the means as they are printed, so that the reader's own subtraction agrees.
    saved = round(without.mean, 2) - round(declared.mean, 2)
    safer = round(without.either - declared.either, 9)
    if saved > 0:
        verdict = Text(
            f"BTA saves {decimal(saved)} SAN on average, before its price.",
            f"BTA判定で平均{decimal(saved)}点を守れます（代償は別です）。",
        )
    elif saved == 0:
        verdict = Text(
            "BTA saves nothing on average, and has its price.", "平均SAN値減少は変わらず、代償だけがかかります。"
        )
    else:
        verdict = Text(
            f"BTA costs {decimal(-saved)} more SAN on average, and has its price besides.",
            f"BTA判定を使うと平均{decimal(-saved)}点多く失い、代償もかかります。",
        )
    # The better bar stands alone on the odds line, so its label must say what it measures.
    losses = (
        Text("Mean loss without BTA", "宣言しないときの平均減少"),
        Text("Mean loss with BTA", "宣言したときの平均減少"),
    )
    yield Bars(
        Text("Is BTA worth it? Mean SAN lost", "BTA判定は得か：平均SAN値減少"),
        list(zip(losses, (without.mean, declared.mean), strict=True)),
        chances=False,
        best=[int(saved > 0)],
        verdict=verdict,
    )
    yield Bars(
        Text("Is BTA worth it? Chance of madness", "BTA判定は得か：発狂する確率"),
        list(zip(labels, (without.either, declared.either), strict=True)),
        best=[int(safer > 0)] if safer else [],
    )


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
    del san, loss, idea, lost_this_hour
    if mythos:
        t.light(bta_table, band_of(mythos).low)
    if reason := refusal(mythos, mythos_cause):
        t.warn(reason)
        return BtaWorth(False, None, None)
    target, lines = bta_target(mythos, symptoms)
    for line in lines:
        t.note(line)
    t.note(
        f"BTA fails {100 - target} times in 100, and then the usual check costs 1 more SAN.",
        f"{100 - target}%の確率で失敗し、その場合は通常のSANチェックのSAN値減少に1点が加わります。",
    )
    return BtaWorth(True, target, band_of(mythos).effect)


@bta_worth.chart
def _bta_worth_charts(*, mythos: int, mythos_cause: bool, **check: Any) -> Iterator[Chart]:
    if not refusal(mythos, mythos_cause):
        yield from bta_compared(mythos=mythos, **check)
