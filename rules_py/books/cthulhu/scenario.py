"""What a scenario's sanity checks, one after another, will do to an investigator (【SANチェック】)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Chance,
    Chart,
    Flag,
    Good,
    Hint,
    InputError,
    Number,
    Odds,
    Part,
    Rows,
    Table,
    Text,
    Words,
    cached,
    group,
    odds_of,
    rule,
)

from .abilities import HIGHEST_SAN
from .checks import Verdict, passes
from .paste.losses import Check, read_losses, shortened
from .sanity import (
    Extremes,
    FumbleFrom,
    Idea,
    San,
    Strain,
    counted,
    indefinite_at,
    loss_after_roll,
    running_count,
    sanity_check,
    sanity_verdict,
)
from .settings import FUMBLE_FROM, IDEA_FROM, INDEFINITE_WINDOW

__all__ = ["ScenarioRisk", "scenario_risk"]

MOST_CHECKS = 30
_MOST_NAMED = 10


Checks = Annotated[
    str,
    Text("Sanity checks, one on each line", "SANチェック（1行に1つ）"),
    Words(5000, lines=True),
]
CheckName = Annotated[Text, Text("After", "SANチェック")]
ExpectedSan = Annotated[float, Text("Mean SAN", "平均SAN")]
Indefinite = Annotated[float, Text("Indefinite", "不定"), Chance()]
AnyMadness = Annotated[float | None, Text("Either madness", "一時的も含む"), Chance()]


@group
class Reading(NamedTuple):
    """How the dice of each check are read."""

    fumble_from: FumbleFrom = FUMBLE_FROM.default
    extremes: Extremes = Extremes()


class Mind(NamedTuple):
    """Where an investigator may stand after a check, and whether each madness has come by then."""

    san: int
    indefinite: bool = False
    temporary: bool = False


@cached(256)
def _verdicts(san: int, fumble_from: int) -> Mapping[Verdict, int]:
    return Counter(sanity_verdict(die, san, fumble_from) for die in range(1, 101))


@cached(256)
def _losses_on(verdict: Verdict, loss: str, extremes: Extremes) -> Mapping[int, float]:
    """Return the chance of each loss after a verdict. Those that no SAN can bear are counted as one."""
    chances: dict[int, float] = defaultdict(float)
    for (amount, _), chance in odds_of(Part(loss_after_roll, verdict, loss, extremes)).items():
        chances[min(amount or 0, HIGHEST_SAN)] += chance
    return chances


def _losses_at(san: int, loss: str, reading: Reading) -> Mapping[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for verdict, faces in _verdicts(san, reading.fumble_from).items():
        for amount, chance in _losses_on(verdict, loss, reading.extremes).items():
            chances[amount] += chance * faces / 100
    return chances


@cached(32)
def minds_after(start: int, losses: tuple[str, ...], idea: int | None, reading: Reading) -> list[Mapping[Mind, float]]:
    """Return the chance of each `Mind` after each check."""
    understands = sum(passes(die, idea) for die in range(1, 101)) / 100 if idea else 0.0
    idea_from, after = IDEA_FROM.value, list[Mapping[Mind, float]]()
    minds: Mapping[Mind, float] = {Mind(start): 1.0}
    for loss in losses:
        at = {san: _losses_at(san, loss, reading) for san in {it.san for it in minds}}
        reached: dict[tuple[int, bool, bool], float] = defaultdict(float)
        for (san, indefinite, temporary), so_far in minds.items():
            # Until that madness first comes, the hour's count is all that has been lost.
            earlier = counted(start - san)
            to_madness = indefinite_at(san, earlier) - earlier
            for amount, chance in at[san].items():
                left, mad = max(0, san - amount), indefinite or amount >= to_madness > 0
                seized = understands if amount >= idea_from and not temporary else 0.0
                if seized:
                    reached[left, mad, True] += so_far * chance * seized
                reached[left, mad, temporary] += so_far * chance * (1 - seized)
        after.append(minds := {Mind(*key): chance for key, chance in reached.items()})
    return after


class Step(NamedTuple):
    check: CheckName
    san: ExpectedSan
    indefinite: Indefinite
    either: AnyMadness


def forecast(san: int, checks: tuple[Check, ...], idea: int | None, reading: Reading) -> tuple[Step, ...]:
    """Return what to expect after each check. Temporary madness is counted only if `idea` is known."""
    return tuple(
        Step(
            check.name,
            sum(it.san * chance for it, chance in minds.items()),
            min(1.0, sum((chance for it, chance in minds.items() if it.indefinite), 0.0)),
            min(1.0, sum((chance for it, chance in minds.items() if it.indefinite or it.temporary), 0.0))
            if idea
            else None,
        )
        for check, minds in zip(checks, minds_after(san, tuple(it.loss for it in checks), idea, reading), strict=True)
    )


def _read(text: str) -> tuple[Check, ...]:
    checks = read_losses(text).checks
    if not text.strip():
        raise InputError(
            "checks",
            "Paste the checks, or type one such as 1/1d6.",
            "「1/1d6」のように入力するか、貼り付けてください。",
        )
    if not checks:
        first = shortened(text.strip().splitlines()[0])
        raise InputError(
            "checks",
            f"No loss was found in “{first}” or any other line. Write each as in 1/1d6.",
            f"「{first}」にもほかの行にも、SAN値減少が見つかりません。「1/1d6」のように入力してください。",
        )
    if len(checks) > MOST_CHECKS:
        raise InputError(
            "checks",
            f"There are {len(checks)} checks here, and at most {MOST_CHECKS} can be worked out.",
            f"SANチェックが{len(checks)}個あります。計算できるのは{MOST_CHECKS}個までです。",
        )
    return checks


def checks_in(t: Table, text: str) -> tuple[Check, ...]:
    """Return a paste's checks, and say what the figures leave out: any of its lines, and the rest of the rules."""
    checks, (_, unread, crowded, title) = _read(text), read_losses(text)
    if title:
        t.note(f"“{title}” is taken as the title.", f"「{title}」は見出しとして扱いました。")
    for number, words in ((it.number, shortened(it.words)) for it in unread[:_MOST_NAMED]):
        t.warn(
            f"Line {number} is left out, as no loss could be read in it: “{words}”",
            f"{number}行目は、SAN値減少を読み取れないため数えていません：「{words}」",
        )
    if rest := [str(it.number) for it in unread[_MOST_NAMED:]]:
        t.warn(f"Also left out: line {', '.join(rest)}.", f"{'、'.join(rest)}行目も数えていません。")
    for line, loss in crowded:
        t.warn(
            f"Line {line.number} has more than one loss, and only {loss} is counted. Give each its own line.",
            f"{line.number}行目にはSAN値減少が複数あり、{loss}だけを数えました。1行に1つずつ書いてください。",
        )
    hour = Text(" All fall in one new hour.", "すべて新しい1時間内の出来事とします。")
    t.warn(
        Text(
            "Left out: symptoms, tickets, BTA and SAN regained.",
            "症状、チケット、BTA判定、SAN回復は除きます。",
        )
        + (hour if t.setting(INDEFINITE_WINDOW) == "hour" else "")
    )
    return checks


class ScenarioRisk(NamedTuple):
    safe: Annotated[float | None, Text("No indefinite madness", "不定の狂気にならない確率"), Chance()]
    expected_san: Annotated[ExpectedSan, Text("SAN to expect at the end", "最後のSANの期待値"), MINOR]
    steps: Annotated[tuple[Step, ...], Text("Check by check", "各SANチェックの後"), Rows(Step)]
    san: Annotated[int | None, Text("SAN, as rolled", "試し振りのSAN")]
    indefinite: Annotated[
        bool | None,
        Text("Indefinite madness, as rolled", "試し振りの不定の狂気"),
        Flag(Bad("Yes", "発症"), Good("No", "なし")),
    ]
    unread: Annotated[tuple[int, ...], Text("Lines left out", "数えなかった行"), HIDDEN]


def _unrolled(san: int, checks: str, idea: int | None, reading: Reading) -> ScenarioRisk:
    steps, unread = forecast(san, _read(checks), idea, reading), read_losses(checks).unread
    # Nobody at SAN 0 has come through safely, though no loss can bring them that madness.
    safe = 1 - steps[-1].indefinite if san else None
    return ScenarioRisk(safe, steps[-1].san, steps, None, None, tuple(it.number for it in unread))


@rule("Scenario risk", "シナリオの発狂リスク", odds=())
def scenario_risk(
    t: Table,
    *,
    checks: Checks,
    san: San,
    roll: Annotated[bool, Text("Trial roll", "試し振り")] = True,
    idea: Annotated[Idea | None, Hint("For temporary madness", "一時的狂気も数える")] = None,
    reading: Reading,
) -> ScenarioRisk:
    """The SAN to expect and the chance of madness after each of a scenario's checks, which fall in one hour.

    With `roll` they are also rolled, for the `san` at the end and whether `indefinite` madness ever came.
    """
    each, risk = checks_in(t, checks), _unrolled(san, checks, idea, reading)
    if not san:
        t.warn("At SAN 0 there is nothing left to lose.", "SANが0なので、これ以上は減りません。")
    if not roll:
        return risk
    count, indefinite = 0, False
    for place, it in enumerate(each, 1):
        t.heading(f"{place}. " + it.name)
        check = sanity_check.on(t)(san=san, loss=it.loss, strain=Strain(count), **reading._asdict())
        san, count, indefinite = check.san, running_count(check.san, count + check.loss), indefinite or check.indefinite
    return risk._replace(san=san, indefinite=indefinite)


def _at_the_end(san: int, checks: str, idea: int | None, reading: Reading) -> Mapping[Mind, float]:
    return minds_after(san, tuple(it.loss for it in _read(checks)), idea, reading)[-1]


@scenario_risk.shortcut
def _carried_forward(
    *, san: int, idea: int | None, checks: str, roll: bool, reading: Reading
) -> dict[ScenarioRisk, float]:
    """Twelve checks fall in too many ways to replay."""
    risk = _unrolled(san, checks, idea, reading)
    ends: dict[tuple[int, bool], float] = defaultdict(float)
    for mind, chance in _at_the_end(san, checks, idea, reading).items():
        ends[mind.san, mind.indefinite] += chance
    return (
        {risk._replace(san=left, indefinite=mad): it for (left, mad), it in ends.items() if it} if roll else {risk: 1.0}
    )


@scenario_risk.chart
def _san_at_the_end(*, san: int, checks: str, idea: int | None, reading: Reading) -> Iterator[Chart]:
    chances: dict[int, float] = defaultdict(float)
    for mind, chance in _at_the_end(san, checks, idea, reading).items():
        chances[mind.san] += chance
    yield Odds(Text("SAN at the end", "最後のSAN"), Number(), chances)
