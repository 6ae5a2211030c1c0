"""The sanity check: BTA, the SAN roll, its criticals and fumbles, and symptoms (【SANチェック】)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    HIDDEN,
    Bad,
    Between,
    DiceText,
    EitherOr,
    Flag,
    Good,
    Hint,
    Part,
    Table,
    Text,
    group,
    least,
    most,
    plus,
    rule,
)  # fmt: skip

from .bot import offer_check, printed
from .bta import EFFECTS, Mythos, MythosCause, band_of, require_bta
from .checks import OUTCOMES, OnFailure, Verdict, check_part, is_critical, reroll_failures, roll_amount, warn_of_the_bot
from .madness_rows import SYMPTOMS, in_effect
from .settings import (
    BTA_VOMITING,
    FUMBLE_FROM,
    IDEA_FROM,
    INDEFINITE_PERCENT,
    INDEFINITE_WINDOW,
    RESIGNATION_DOUBLES,
    SANITY_EXTREMES,
    SYMPTOMS_ON_ZERO,
)
from .symptoms import Symptoms, lower_skill, note_reworded
from .terms import Target

__all__ = ["SanityCheck", "sanity_check"]

ON_CRITICAL = EitherOr(
    Text("A critical: which benefit?", "クリティカルです。どちらにしますか？"),
    {
        "reduce": Text("Lose 1 less", "SAN値減少を1減らす"),
        "minimum": Text("Lose the minimum", "SAN値減少を最小値にする"),
    },
)
ON_ONE = EitherOr(
    Text("A critical 1: which benefit?", "1クリです。どちらにしますか？"),
    {"no_loss": Text("Lose nothing", "SAN値減少なし"), "ticket": Text("Take a ticket", "チケットを1枚もらう")},
)
ON_HUNDRED = EitherOr(
    Text("A 100: which penalty?", "100ファンです。どちらにしますか？"),
    {
        "plus_two": Text("Lose 2 more", "SAN値減少を2増やす"),
        "maximum": Text("Lose the maximum", "SAN値減少を最大値にする"),
    },
)
LOSS_DICE = Text("SAN loss", "SAN値減少")

San = Annotated[int, Text("Current SAN", "現在SAN"), Between(0, 99)]
Loss = Annotated[
    str,
    Text("Loss", "SAN値減少"),
    Hint("success/failure, as in 1/1d6", "成功時/失敗時（例：1/1d6）"),
    DiceText(pair=True),
]
Idea = Annotated[Target, Text("Idea", "アイデア")]
LostThisHour = Annotated[int, Text("Lost this hour", "この1時間の減少"), Between(0, 999)]
Bta = Annotated[bool, Text("Declare BTA", "BTA判定を宣言する")]
FumbleFrom = Annotated[int, Text("Fumble from", "ファンブルの下限"), FUMBLE_FROM.kind]


@group
class Strain(NamedTuple):
    """What the investigator has been through, and whether they declare BTA."""

    lost_this_hour: LostThisHour = 0
    symptoms: Symptoms = ()
    bta: Bta = False
    mythos: Mythos = 0
    mythos_cause: MythosCause = True


@group
class Extremes(NamedTuple):
    """What the player picks when the SAN roll is a critical, a 1 or a 100."""

    on_critical: Annotated[str, Text("On a critical", "クリティカルのとき"), ON_CRITICAL] = "reduce"
    on_one: Annotated[str, Text("On a 1", "1クリのとき"), ON_ONE] = "no_loss"
    on_hundred: Annotated[str, Text("On a 100", "100ファンのとき"), ON_HUNDRED] = "plus_two"


@group
class SanChoices(NamedTuple):
    """How the dice of a sanity check are read, and whether tickets are spent on them."""

    fumble_from: FumbleFrom = FUMBLE_FROM.default
    on_failure: OnFailure = "keep"
    extremes: Extremes = Extremes()
    on_bta_failure: Annotated[OnFailure, Text("On a failed BTA", "BTA判定に失敗したとき")] = "keep"


class Shock(NamedTuple):
    """The SAN that one check costs, whether it won a ticket, and how many of those held are left."""

    loss: int
    ticket: bool
    tickets_left: int


def sanity_verdict(die: int, san: int, fumble_from: int) -> Verdict:
    """Judge a d100 against SAN. Unlike any other check, a high die fumbles however high the target is."""
    if die >= fumble_from:
        return Verdict("fumble", hundred=die == 100)
    if is_critical(die, san):
        return Verdict("critical", one=die == 1)
    return Verdict("failure" if die > san else "success")


def roll_sanity(t: Table, san: int, fumble_from: int) -> Verdict:
    """Roll and explain the d100 of a sanity check."""

    def grade(die: int) -> Verdict:
        verdict = sanity_verdict(die, san, fumble_from)
        if verdict.outcome == "fumble":
            t.note(
                f"{die} ≥ {fumble_from} → Fumble, whatever the SAN",
                f"{die} ≥ {fumble_from} → SANの値にかかわらずファンブル",
            )
        else:
            t.note(f"{die} {'>' if die > san else '≤'} SAN {san} → " + OUTCOMES[verdict.outcome])
        if san:
            warn_of_the_bot(t, printed(die, san), verdict.outcome)
        return verdict

    if not san:
        t.warn("At SAN 0 the roll cannot succeed.", "SANが0なので、この判定は成功しません。")
    offer_check(t, san)
    return t.judge(100, grade, Text("SAN roll", "SANチェック"))


def _rolled(t: Table, dice: str, *, passed: bool) -> int:
    amount = roll_amount(t, dice, LOSS_DICE)
    side = (
        Text("Loss on a success: ", "成功時のSAN値減少：")
        if passed
        else Text("Loss on a failure: ", "失敗時のSAN値減少：")
    )
    figures = f"{dice} → {amount}" if "d" in dice else str(amount)
    t.note(side.en + figures, side.ja + figures)
    return amount


def _least(t: Table, dice: str) -> int:
    # Ruling: "the least" is that of the success side.
    t.note(
        f"The least loss on a success ({dice}) is {least(dice)}.",
        f"成功時のSAN値減少（{dice}）の最小値は{least(dice)}です。",
    )
    return least(dice)


def _changed(t: Table, loss: int, change: int, why: Text) -> int:
    changed = max(0, loss + change)
    figures = f"{loss} {plus(change)} → {changed}"
    t.note(f"{why.en}: {figures}", f"{why.ja}：{figures}")
    return changed


def _loss_after_bta(t: Table, dice: str, mythos: int) -> int | None:
    """The loss after a successful BTA; None if it is cancelled."""
    effect, on_success = band_of(mythos).effect, dice.split("/", maxsplit=1)[0]
    t.note(Text(f"With Mythos {mythos}%: ", f"〈クトゥルフ神話〉{mythos}%の効果：") + EFFECTS[effect])
    if effect == "cancelled":
        return None
    return _least(t, on_success) if effect == "minimum" else _rolled(t, on_success, passed=True)


def _and_ordinary(t: Table, loss: int, change: int, outcome: str) -> int:
    """Ruling: a 1 or a 100 has its own effect in place of the ordinary `change`."""
    return _changed(t, loss, change, OUTCOMES[outcome]) if t.setting(SANITY_EXTREMES) == "add" else loss


def loss_after_roll(t: Table, verdict: Verdict, dice: str, extremes: Extremes) -> tuple[int | None, bool]:
    """The loss after the SAN roll (None if it is cancelled), and whether a ticket is won."""
    on_success, on_failure = dice.split("/")
    if verdict.one:
        if t.choose(ON_ONE, extremes.on_one) == "ticket":
            return _and_ordinary(t, _rolled(t, on_success, passed=True), -1, "critical"), True
        t.note("The loss is cancelled, and symptoms add nothing.", "SAN値減少はなくなり、症状による加算もありません。")
        return None, False
    if verdict.outcome == "critical":
        if t.choose(ON_CRITICAL, extremes.on_critical) == "minimum":
            return _least(t, on_success), False
        return _changed(t, _rolled(t, on_success, passed=True), -1, OUTCOMES["critical"]), False
    if verdict.hundred:
        if t.choose(ON_HUNDRED, extremes.on_hundred) == "maximum":
            worst = most(on_failure)
            t.note(
                f"The most on a failure ({on_failure}) is {worst}.",
                f"失敗時のSAN値減少（{on_failure}）の最大値は{worst}です。",
            )
            return _and_ordinary(t, worst, 1, "fumble"), False
        loss = _changed(t, _rolled(t, on_failure, passed=False), 2, Text("Fumble 100", "100ファン"))
        return _and_ordinary(t, loss, 1, "fumble"), False
    if verdict.outcome == "fumble":
        return _changed(t, _rolled(t, on_failure, passed=False), 1, OUTCOMES["fumble"]), False
    return _rolled(t, on_success if verdict.passed else on_failure, passed=verdict.passed), False


def _with_symptoms(t: Table, loss: int, symptoms: Sequence[str]) -> int:
    # Ruling: symptoms add even to a loss of 0.
    if not loss and {"auditory", "visual", "vomiting"} & {*symptoms} and t.setting(SYMPTOMS_ON_ZERO) == "nothing":
        t.note("The loss is 0, so symptoms add nothing.", "SAN値減少が0なので、症状による加算はありません。")
        return 0
    if "auditory" in symptoms:
        loss = _changed(t, loss, 2, SYMPTOMS["auditory"])
    if "visual" in symptoms:
        loss = _changed(t, loss, 3, SYMPTOMS["visual"])
    if "vomiting" in symptoms:
        loss = _changed(t, loss, roll_amount(t, "1d2", SYMPTOMS["vomiting"]), SYMPTOMS["vomiting"])
    return loss


def _doubled(t: Table, loss: int) -> int:
    t.note(SYMPTOMS["resignation"] + COLON + f"{loss} × 2 → {loss * 2}")
    return loss * 2


def bta_target(mythos: int, symptoms: Sequence[str]) -> tuple[int, list[Text]]:
    """Return what BTA is rolled against, with any working. Ruling: vomiting lowers it, as it does any skill."""
    if "vomiting" not in in_effect(symptoms) or BTA_VOMITING.value == "unchanged":
        return mythos, []
    lowered, lines = lower_skill(mythos, ("vomiting",), (), False)
    return lowered.target, lines


def roll_shock(t: Table, san: int, dice: str, strain: Strain, choices: SanChoices, tickets: int = 0) -> Shock:
    """Roll everything that decides the loss. Ruling: criticals come first, then symptoms, BTA's point and doubling."""
    spared = ticket = False
    if strain.bta:
        require_bta(strain.mythos, strain.mythos_cause)
        target, lines = bta_target(strain.mythos, strain.symptoms)
        for line in lines:
            t.note(line)
        # Ruling: BTA has no criticals or fumbles.
        bta = check_part(target, Text("BTA", "BTA判定"), criticals=False)
        verdict, tickets = reroll_failures(t, bta, tickets, choices.on_bta_failure)
        spared = verdict.passed
    if spared:
        amount = _loss_after_bta(t, dice, strain.mythos)
    else:
        verdict, tickets = reroll_failures(t, Part(roll_sanity, san, choices.fumble_from), tickets, choices.on_failure)
        amount, ticket = loss_after_roll(t, verdict, dice, choices.extremes)
    note_reworded(t, strain.symptoms)
    symptoms = in_effect(strain.symptoms)
    doubles = t.setting(RESIGNATION_DOUBLES) if "resignation" in symptoms else None
    if amount and doubles == "check":
        amount = _doubled(t, amount)
    loss = 0 if amount is None else _with_symptoms(t, amount, symptoms)
    if strain.bta and not spared:
        loss = _changed(t, loss, 1, Text("BTA failed", "BTA判定の失敗"))
    if doubles == "total":
        loss = _doubled(t, loss)
    return Shock(loss, ticket, tickets)


class SanityCheck(NamedTuple):
    loss: Annotated[int, Text("SAN lost", "SAN値減少")]
    san: Annotated[int, Text("SAN left", "残りのSAN")]
    idea_check_due: Annotated[bool, Text("Idea roll", "アイデアロール"), Flag(Bad("Due", "必要"), Good("None", "不要"))]
    indefinite: Annotated[bool, Text("Indefinite madness", "不定の狂気"), Flag(Bad("Yes", "発症"), Good("No", "なし"))]
    ticket: Annotated[bool, Text("Ticket won", "チケット獲得"), HIDDEN]


def counted(lost_this_hour: int) -> int:
    """Return the earlier losses that count towards indefinite madness. Ruling: those of this game hour."""
    return lost_this_hour if lost_this_hour and INDEFINITE_WINDOW.value == "hour" else 0


def indefinite_at(san: int, earlier: int) -> int:
    """Return the loss in all that brings indefinite madness: a share of SAN as it stood before the `earlier` losses."""
    return -(-(san + earlier) * INDEFINITE_PERCENT.value // 100)


def running_count(san: int, lost_this_hour: int) -> int:
    """Return the hour's count at this SAN. Ruling: once it has brought indefinite madness, it starts again."""
    earlier = counted(lost_this_hour)
    return 0 if earlier and earlier >= indefinite_at(san, earlier) else lost_this_hour


def _is_indefinite(t: Table, san: int, loss: int, earlier: int) -> bool:
    """Ruling: it comes only with the loss that takes the count to the limit."""
    start, lost, limit = san + earlier, earlier + loss, indefinite_at(san, earlier)
    share = INDEFINITE_PERCENT.value
    t.note(f"{share}% of SAN {start}, rounded up: {limit}", f"SAN値{start}の{share}%（切り上げ）：{limit}")
    if earlier >= limit:
        t.note(
            "That was reached before this loss, so no further indefinite madness comes.",
            "今回より前に届いているので、新たな不定の狂気にはなりません。",
        )
        return False
    by_the_hour = t.setting(INDEFINITE_WINDOW) == "hour"
    count = Text("Lost this hour: ", "この1時間の減少：") if by_the_hour else Text("Lost now: ", "今回の減少：")
    if lost >= limit:
        t.note(count + f"{lost} ≥ {limit} → " + Text("indefinite madness", "不定の狂気です"))
    else:
        t.note(count + f"{lost} < {limit} → " + Text("no indefinite madness", "不定の狂気にはなりません"))
    return lost >= limit


def take_shock(t: Table, shock: Shock, san: int, strain: Strain) -> SanityCheck:
    """Take a loss off SAN and test both thresholds of madness."""
    loss, left = shock.loss, max(0, san - shock.loss)
    with t.tagged("san_left"):
        t.note(f"SAN: {san} − {loss} → {left}", f"SAN：{san} − {loss} → {left}")
    with t.tagged("indefinite"):
        indefinite = loss > 0 and _is_indefinite(t, san, loss, counted(strain.lost_this_hour))
    if idea_due := loss > 0 and loss >= t.setting(IDEA_FROM):
        with t.tagged("idea"):
            t.note(
                f"{loss} at once is {t.setting(IDEA_FROM)} or more: roll Idea.",
                f"一度に{t.setting(IDEA_FROM)}以上減ったので、〈アイデア〉を振ります。",
            )
    if not left and "resignation" in in_effect(strain.symptoms):
        t.warn(
            "SAN 0, but resignation keeps you in play this session.",
            "SAN0ですが、達観のためこのセッション中はNPCになりません。",
        )
    elif not left:
        t.warn("SAN 0: without resignation, you become an NPC.", "SAN0です。達観でなければ、探索者はNPCになります。")
    return SanityCheck(loss, left, idea_due, indefinite, shock.ticket)


@rule("Sanity check", "SANチェック", odds=("loss",))
def sanity_check(
    t: Table, *, san: San, loss: Loss, strain: Strain, fumble_from: FumbleFrom = FUMBLE_FROM.default, extremes: Extremes
) -> SanityCheck:
    """The SAN that one check costs, and whether it calls for an Idea roll or brings indefinite madness."""
    with t.tagged("loss"):
        shock = t.step(Part(roll_shock, san, loss, strain, SanChoices(fumble_from, extremes=extremes)))
    return take_shock(t, shock, san, strain)
