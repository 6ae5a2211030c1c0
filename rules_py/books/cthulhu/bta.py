"""Beyond the Abyss: facing a sanity check with the Cthulhu Mythos skill, and paying for it (【BTA判定】)."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, Between, Grid, Hint, InputError, Number, Table, Text, lookup, rule

from .checks import roll_amount

__all__ = ["BtaPrice", "bta_price", "bta_table"]

MOST_MYTHOS = 99
MYTHOS = Text("Cthulhu Mythos", "クトゥルフ神話")
EFFECTS = {
    "success": Text("Check passed", "成功扱い"),
    "minimum": Text("Minimum loss", "減少は最小値"),
    "cancelled": Text("No loss", "減少なし"),
}

Mythos = Annotated[int, MYTHOS, Between(0, MOST_MYTHOS, percent=True)]
MythosCause = Annotated[bool, Text("The cause is of the Mythos", "神話的事象が原因")]


class Band(NamedTuple):
    """A range of the Mythos skill: whether it may answer any sanity check, and what a success does."""

    low: int
    high: int
    any_cause: bool
    effect: str


BANDS = (
    Band(1, 29, False, "success"),
    Band(30, 59, False, "minimum"),
    Band(60, 84, True, "minimum"),
    Band(85, 99, True, "cancelled"),
)


def band_of(mythos: int) -> Band:
    """Return the band of a Mythos skill of 1 or more."""
    return next(band for band in BANDS if mythos <= band.high)


def refusal(mythos: int, mythos_cause: bool) -> Text | None:
    """Say why BTA may not be declared, or return None if it may."""
    if not mythos:
        return Text("BTA needs Cthulhu Mythos of 1% or more.", "BTA判定には〈クトゥルフ神話〉が1%以上必要です。")
    if not mythos_cause and not band_of(mythos).any_cause:
        return Text(
            "Below 60% Cthulhu Mythos, BTA answers only checks that the Mythos causes.",
            "〈クトゥルフ神話〉が60%未満のうちは、神話的事象によるSANチェックにしかBTA判定を使えません。",
        )
    return None


def require_bta(mythos: int, mythos_cause: bool) -> None:
    """Raise `InputError("bta")` unless BTA may be declared."""
    if reason := refusal(mythos, mythos_cause):
        raise InputError("bta", reason)


@lookup("What BTA does", "BTA判定の効果")
def bta_table() -> Grid:
    """Each band, the checks that it may answer, and the effect of a success."""
    causes = {False: Text("Mythos only", "神話的事象"), True: Text("Any", "すべて")}
    return Grid(
        [Text("Skill", "技能値"), Text("Cause", "使える原因"), Text("On a success", "成功したとき")],
        {band.low: (f"{band.low}–{band.high}%", causes[band.any_cause], EFFECTS[band.effect]) for band in BANDS},
    )


class BtaPrice(NamedTuple):
    mythos: Annotated[int, Text("New Cthulhu Mythos", "上昇後のクトゥルフ神話"), Number(percent=True)]
    max_san: Annotated[int, Text("Maximum SAN", "最大正気度")]


@rule("The price of BTA", "BTA判定の代償")
def bta_price(
    t: Table,
    *,
    mythos: Annotated[Mythos, Between(1, MOST_MYTHOS, percent=True)],
    uses: Annotated[
        int, Text("BTA checks made", "BTA判定の回数"), Hint("Failures too", "失敗も数えます"), Between(1, 99)
    ],
) -> BtaPrice:
    """After the scenario, Mythos rises by one die with as many sides as BTA was used."""
    gain = roll_amount(t, f"1d{uses}", Text("Mythos gained", "クトゥルフ神話の上昇"))
    raised = min(MOST_MYTHOS, mythos + gain)
    held = Text(f", held to {raised}", f"（上限の{raised}で止まります）") if raised < mythos + gain else ""
    t.note(MYTHOS + COLON + f"{mythos} + {gain} = {mythos + gain}" + held)
    t.note(f"Maximum SAN: 99 − {raised} = {99 - raised}", f"最大正気度：99 − {raised} = {99 - raised}")
    return BtaPrice(raised, 99 - raised)
