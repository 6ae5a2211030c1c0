"""The solver against icepool."""

from operator import sub
from typing import Annotated, NamedTuple

import icepool
import pytest
from icepool import d

from rules_py.core import AuthorError, Between, DiceText, InputError, Part, Text, odds_of, rule
from rules_py.core.solver import Paused, Solver

DIE = Text("Die")


class Total(NamedTuple):
    total: int


def bullet(t, text):
    return max(0, t.total(text, DIE) - 2)


def chain(t):
    face = t.die(6, DIE)
    return face + chain(t) if face == 6 else face


@rule("Burst")
def burst(t, *, text: Annotated[str, DiceText()], hits: Annotated[int, Between(0, 100)]) -> Total:
    return Total(t.repeat(hits, Part(bullet, text)))


@rule("Duel")
def duel(t) -> Total:
    return Total(t.combine(sub, Part(chain), Part(chain)) + burst.on(t)(text="1d4", hits=2).total)


def assert_same(odds, reference):
    expected = {outcome: float(reference.probability(outcome)) for outcome in reference.outcomes()}
    assert all(abs(odds.get(value, 0) - expected.get(value, 0)) < 1e-9 for value in odds.keys() | expected.keys())


def after_armour(die):
    return (die - 2).map(lambda amount: max(0, amount))


@pytest.mark.parametrize(
    ("text", "hits", "die"),
    [
        ("1d10", 3, d(10)),
        ("2d6-1d4+1", 7, 2 @ d(6) - d(4) + 1),
        ("1d8", 100, d(8)),
        ("5", 2, icepool.Die([5])),
        ("1d6", 0, d(6)),
    ],
)
def test_repeated_rolls(text, hits, die):
    assert_same(burst.odds("total", text=text, hits=hits), hits @ after_armour(die))


def test_endless_chains_and_rules_within_rules():
    exploding = d(6).explode(depth=16)
    assert_same(duel.odds("total"), exploding - exploding + 2 @ after_armour(d(4)))


def test_any_merge_and_sparse_sums():
    def tens(t):
        return 10 * t.die(4, DIE)

    def either(t, merge, part):
        return t.combine(merge, part, part)

    assert_same(odds_of(Part(either, sub, Part(tens))), 10 * d(4) - 10 * d(4))
    assert_same(odds_of(Part(either, max, Part(bullet, "1d8"))), icepool.highest(*[after_armour(d(8))] * 2))


def test_a_judged_die_is_replayed_once_for_each_grade():
    runs = []

    def graded(t, note):
        grade = t.judge(100, lambda face: face <= 30, DIE)
        note(grade)
        return grade

    assert odds_of(Part(graded, runs.append)) == pytest.approx({True: 0.3, False: 0.7})
    assert runs == [True, False]


def test_cards_are_drawn_without_replacement():
    def two(t):
        deck = {1: DIE, 2: DIE, 3: DIE}
        first = t.draw(deck, DIE)
        return first + t.draw(deck, DIE, without=[first])

    assert odds_of(Part(two)) == pytest.approx({3: 1 / 3, 4: 1 / 3, 5: 1 / 3})


def test_mean_and_at_least():
    odds = burst.odds("total", text="1d6", hits=1)
    assert (list(odds), odds.mean, odds.at_least(3)) == ([0, 1, 2, 3, 4], pytest.approx(10 / 6), pytest.approx(1 / 3))


def test_slices_add_up_to_the_same_odds():
    solver, pauses = Solver(), 0
    while True:
        try:
            with solver.working(seconds=-1):
                sliced = duel.odds("total")
            break
        except Paused:
            pauses += 1
    assert pauses > 100
    assert sliced == duel.odds("total")


def test_too_many_outcomes_are_refused_but_the_roll_works():
    with pytest.raises(InputError) as refusal:
        burst.odds("total", text="20d100", hits=100)
    assert refusal.value.name == "odds"
    assert burst(text="20d100", hits=100, dice=[3] * 2000).total == 5800


def test_a_rules_charts_share_one_budget():
    @rule("Quiet")
    def quiet(t) -> Total:
        return Total(0)

    def bursts(*hits):
        return [burst.odds("total", text="1d100", hits=count) for count in hits]

    assert len(bursts(*range(14, 20))) == 6
    quiet.chart(lambda: bursts(*range(14, 20)))
    with pytest.raises(InputError, match="too many outcomes"):
        quiet.charts({})


def test_a_part_that_hides_inputs_in_a_closure_is_refused():
    sides = 6
    with pytest.raises(AuthorError, match="outer variables"):
        Part(lambda t: t.die(sides, DIE))
