"""Rolling a new investigator's abilities and traits, with the house's allowances."""

from collections.abc import Sequence
from itertools import groupby
from operator import add
from typing import Annotated, NamedTuple

from rules_py.core import Between, Chart, Hint, InputError, OneOf, Part, Rows, Table, Text, group, odds_of, plus, rule

from .abilities import DICE, Abilities, AbilityScores, Score, rollable

__all__ = ["RolledAbilities", "TraitRerolls", "roll_abilities", "trait_rerolls"]

SINGLE_REROLLS = 3
MOVES = 3
SCHOOL_EDU = 15
TRAIT_REROLLS = 5

Ability = Annotated[str, Text("Ability", "能力値"), OneOf({key: key.upper() for key in DICE})]
Swappable = Annotated[str, OneOf({key: key.upper() for key in DICE if key not in ("int", "edu")})]
_TOTAL = Text("Total of the eight", "8つの合計")


class Swap(NamedTuple):
    first: Annotated[Swappable, Text("Swap", "能力値")]
    second: Annotated[Swappable, Text("with", "入れ替え先")]


class Reroll(NamedTuple):
    ability: Ability


class Move(NamedTuple):
    source: Annotated[Ability, Text("From", "移動元")]
    to: Annotated[Ability, Text("To", "移動先")]
    points: Annotated[int, Text("Points", "点数"), Between(1, 3)] = 3


class AgeChange(NamedTuple):
    ability: Ability
    change: Annotated[int, Text("Change", "増減"), Between(-20, 20, signed=True)]


@group
class Adjustments(NamedTuple):
    """What is done to a set of abilities once it is rolled."""

    swaps: Annotated[Sequence[Swap], Text("Swaps", "入れ替え"), Rows(Swap, 10)] = ()
    rerolls: Annotated[
        Sequence[Reroll],
        Text("Single rerolls (up to 3)", "個別の振り直し（3回まで）"),
        Hint("While one is listed, only it is rolled again.", "行がある間は、その能力値だけを振り直します。"),
        Rows(Reroll, SINGLE_REROLLS),
    ] = ()
    moves: Annotated[Sequence[Move], Text("Three-point moves (up to 3)", "3点移動（3回まで）"), Rows(Move, MOVES)] = ()
    age_changes: Annotated[Sequence[AgeChange], Text("Changes for age", "年齢による増減"), Rows(AgeChange, 8)] = ()
    school: Annotated[bool, Text("High-school scenario", "高校生限定シナリオ")] = False
    school_edu: Annotated[
        Score,
        Text("Its highest EDU", "そのEDU上限"),
        Hint("Change it only if the scenario says so.", "シナリオに指定があるときだけ変えます。"),
    ] = SCHOOL_EDU


class RolledAbilities(NamedTuple):
    abilities: AbilityScores
    total: Annotated[int, _TOTAL]


def roll_scores(t: Table, *abilities: str) -> dict[str, int]:
    """Roll abilities in order, with one command for each run of them that shares its dice."""
    scores: dict[str, int] = {}
    for (count, added), run in groupby(abilities, DICE.__getitem__):
        text, alike = f"{count}d6+{added}" if added else f"{count}d6", list(run)
        t.command(f"x{len(alike)} " * (len(alike) > 1) + text.upper())
        scores |= {ability: t.total(text, Text(ability.upper())) for ability in alike}
    return scores


def require_different(changes: Adjustments) -> None:
    """Refuse a swap or a move from an ability to itself."""
    for name, pairs in (("swaps", changes.swaps), ("moves", changes.moves)):
        if any(pair[0] == pair[1] for pair in pairs):
            raise InputError(name, "Choose two different abilities.", "別々の能力値を2つ選んでください。")


@rule("Rolling the abilities", "能力値を振る", odds=())
def roll_abilities(t: Table, *, changes: Adjustments) -> RolledAbilities:
    """Roll a full set, then swap, reroll singly and move points. Ruling: in that order, which is the source's."""
    require_different(changes)
    t.heading("The full set", "一括で振る")
    scores = roll_scores(t, *DICE)
    adjust_scores(t, scores, changes)
    return RolledAbilities(Abilities(**scores), sum(scores.values()))


def adjust_scores(t: Table, scores: dict[str, int], changes: Adjustments) -> None:
    """Change a set of scores by swaps, then by single rerolls, and then by moves and for age."""
    swaps, rerolls, moves, age_changes, school, school_edu = changes
    if swaps:
        t.heading("Swaps", "入れ替え")
    for first, second in swaps:
        scores[first], scores[second] = scores[second], scores[first]
        t.note(f"{first.upper()} {scores[first]} ⇄ {second.upper()} {scores[second]}")
    if rerolls:
        t.heading("Single rerolls", "個別の振り直し")
    for (ability,) in rerolls:
        t.settle()
        before, scores[ability] = scores[ability], roll_scores(t, ability)[ability]
        t.note(f"{ability.upper()} {before} → {scores[ability]}")
    _move_and_age(t, scores, moves, age_changes, school_edu if school else None)


def _move_and_age(
    t: Table, scores: dict[str, int], moves: Sequence[Move], age_changes: Sequence[AgeChange], school_edu: int | None
) -> None:
    """Change a set of scores by three-point moves, and then for age."""
    if moves:
        t.heading("Three-point moves", "3点移動")
    for source, to, points in moves:
        _change(t, scores, to, -_change(t, scores, source, -points))
    for ability, score in scores.items():
        if score not in (possible := rollable(ability)):
            t.warn(
                f"{ability.upper()} {score} is outside the {possible[0]}–{possible[-1]} of its dice: ask the keeper.",
                f"{ability.upper()} {score}はダイスで出る範囲（{possible[0]}〜{possible[-1]}）の外です。"
                "KPに確認してください。",
            )
    if age_changes or school_edu:
        t.heading("Age", "年齢")
    for ability, change in age_changes:
        _change(t, scores, ability, change)
    if school_edu:
        before, scores["edu"] = scores["edu"], min(scores["edu"], school_edu)
        t.note(
            f"EDU {before} → {scores['edu']}, since the scenario allows at most {school_edu}.",
            f"EDU {before} → {scores['edu']}（上限は{school_edu}）",
        )


def _change(t: Table, scores: dict[str, int], ability: str, change: int) -> int:
    """Change a score as far as 1 to 99 allows, and return by how much."""
    before = scores[ability]
    scores[ability] = min(99, max(1, before + change))
    made = scores[ability] - before
    t.note(f"{ability.upper()} {before} {plus(made)} = {scores[ability]}")
    return made


class _Total(NamedTuple):
    total: int


class _Linked(NamedTuple):
    """Abilities that pass points among themselves and to no other, with the dice of each and what is done to them."""

    dice: tuple[tuple[str, tuple[int, int]], ...]
    moves: tuple[Move, ...]
    age_changes: tuple[AgeChange, ...]
    school_edu: int | None


@roll_abilities.shortcut
def _total(t: Table, *, changes: Adjustments) -> _Total:
    """Add up abilities that do not bear on one another, rather than try every set of eight."""
    require_different(changes)
    swaps, rerolls, moves, age_changes, school, school_edu = changes
    dice = dict(DICE)
    for first, second in swaps:
        dice[first], dice[second] = dice[second], dice[first]
    dice |= {ability: DICE[ability] for (ability,) in rerolls}
    linked = {ability: frozenset([ability]) for ability in DICE}
    for source, to, _ in moves:
        linked |= dict.fromkeys(joined := linked[source] | linked[to], joined)
    sets = (
        _Linked(
            tuple(it for it in dice.items() if it[0] in these),
            tuple(it for it in moves if it.source in these),
            tuple(it for it in age_changes if it.ability in these),
            school_edu if school and "edu" in these else None,
        )
        for these in dict.fromkeys(linked.values())
    )
    return _Total(_sum_of(t, *sets))


def _sum_of(t: Table, these: _Linked, *others: _Linked) -> int:
    if others:
        return int(t.combine(add, Part(_sum_of, these), Part(_sum_of, *others)))
    if not (these.age_changes or these.school_edu):
        # A move leaves the sum as it was.
        return t.total("+".join(f"{count}d6+{added}" for _, (count, added) in these.dice), _TOTAL)
    scores = {ability: t.dice(count, 6, _TOTAL) + added for ability, (count, added) in these.dice}
    _move_and_age(t, scores, these.moves, these.age_changes, these.school_edu)
    return sum(scores.values())


def _total_of_a_set(t: Table) -> int:
    count, added = map(sum, zip(*DICE.values(), strict=True))
    return t.dice(count, 6, _TOTAL) + added


@roll_abilities.chart
def _is_another_set_worth_it() -> list[Chart]:
    return [odds_of(Part(_total_of_a_set), Text("Total of a fresh set", "新しい組の合計"))]


Rerolled = Annotated[int, Between(0, TRAIT_REROLLS)]


class TraitRerolls(NamedTuple):
    left: Annotated[int, Text("Rerolls left", "残りの振り直し")]


@rule("Trait rerolls", "特徴表の振り直し")
def trait_rerolls(
    t: Table,
    *,
    first: Annotated[Rerolled, Text("Rerolls of the first trait", "1つ目の振り直し")],
    second: Annotated[Rerolled, Text("Rerolls of the second trait", "2つ目の振り直し")] = 0,
) -> TraitRerolls:
    """The two traits share five rerolls."""
    left = TRAIT_REROLLS - first - second
    if left < 0:
        raise InputError(
            "second",
            f"The two traits share {TRAIT_REROLLS} rerolls, so the second has at most {TRAIT_REROLLS - first}.",
            f"振り直しは合計{TRAIT_REROLLS}回までなので、2つ目は{TRAIT_REROLLS - first}回までです。",
        )
    t.note(f"{TRAIT_REROLLS} − {first} − {second} = {left}")
    return TraitRerolls(left)
