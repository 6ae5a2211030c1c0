"""The Grail book's odds against icepool, and its commands against BCDice."""

import pytest
from icepool import d

from rules_py.books import grail
from rules_py.core.play import Line, Roll


def dice(sides, critical=13, fumble=7):
    pair = 2 @ d(sides)
    extra = pair.explode([critical], depth=12)
    return pair.map({critical: critical + extra, fumble: fumble - 10})


def assert_same(odds, die):
    for outcome in {*odds, *die.outcomes()}:
        assert odds.get(outcome, 0) == pytest.approx(float(die.probability(outcome)), abs=1e-9)


@pytest.mark.parametrize(("type", "sides", "fixed"), [(1, 10, 9), (2, 8, 5), (3, 8, 5)])
def test_check(type, sides, fixed):
    odds = grail.check.odds("total", type=type, score=4, bonus=1, critical=9, fumble=12)
    assert_same(odds, dice(sides, 9, 12) + fixed)


def test_forced_results():
    pair = 2 @ d(8)
    assert_same(grail.check.odds("total", type=2, score=1, forced="fumble"), pair - 9)
    assert_same(grail.check.odds("total", type=2, score=1, forced="critical"), 1 + pair + pair.explode([13], depth=12))


def test_opposed():
    odds = grail.opposed.odds("margin", type=1, active_score=5, active_critical=11, passive_score=4)
    assert_same(odds, dice(10, 11) + 2 - dice(10))


def test_damage_and_plain_checks():
    assert_same(grail.damage.odds("damage", type=2, score=1), (dice(8) + 1).map(lambda n: max(0, n)))
    assert_same(grail.plain_check.odds("total", count=3, modifier=-4), 3 @ d(6) - 4)


@pytest.mark.parametrize("type", [1, 2, 3])
def test_whole_attack(type):
    inputs = {"type": type, "active_score": 5, "passive_score": 4, "active_critical": 9, "hp": 9, "extra_hp": 3}
    inputs |= {"mitigation": 2, "reduction": 1}
    if type == 1:
        dealt = dice(10, 9) + 10 - (dice(10) + 8)
        hit = dealt > 0
    else:
        inputs |= {"strength": 1, "skill_dice": "1d6"}
        hit = dice(8, 9) + 5 > dice(8) + 4
        dealt = hit.if_else(dice(8, 9) + 1 + d(6), 0)
    taken = dealt.map(lambda n: max(0, n - 3))
    assert_same(grail.attack.odds("hit", **inputs), hit)
    assert_same(grail.attack.odds("taken", **inputs), taken)
    assert_same(grail.attack.odds("dead", **inputs), taken >= 12)


@pytest.mark.parametrize(("type", "sides", "fumble", "lead"), [(1, 10, 7, 0), (2, 8, 9, -4), (3, 8, 2, 6)])
def test_both_charts_of_critical_values(type, sides, fumble, lead):
    inputs = grail.best_critical.read({"type": type, "fumble": fumble, "lead": lead})
    gains, wins = grail.best_critical.charts(inputs, rolled=False)
    mine = {str(value): dice(sides, value, fumble) for value in range(2, 2 * sides + 1) if value != fumble}
    theirs = dice(sides)
    without = (2 @ d(sides)).map({fumble: fumble - 10}).mean()
    assert dict(gains.bars) == pytest.approx({value: float(die.mean() - without) for value, die in mine.items()})
    assert dict(wins.bars) == pytest.approx({value: float((die + lead > theirs).mean()) for value, die in mine.items()})


def test_the_best_value_to_win_with_is_not_the_best_on_average():
    charts = grail.best_critical.charts(grail.best_critical.read({"type": 2}), rolled=False)
    assert [[chart.bars[place][0] for place in chart.best] for chart in charts] == [["9"], ["8"]]


@pytest.mark.parametrize(
    ("rule", "inputs", "faces", "expected"),
    [
        (grail.check, {"type": 1, "score": 4, "bonus": 1}, [10, 4], [("2D10+9", "23")]),
        (grail.check, {"type": 2, "score": 1, "bonus": -3}, [4, 4], [("2D8-2", "6")]),
        (grail.check, {"type": 2, "score": 4}, [6, 7, 3, 4], [("2D8+4", "17"), ("2D8", "7")]),
        (grail.plain_check, {"count": 3}, [1, 2, 3], [("3D6", "6")]),
        (
            grail.attack,
            {"type": 2, "active_score": 5, "passive_score": 4, "strength": 3, "skill_dice": "1d6+1", "hp": 9},
            [4, 4, 1, 1, 2, 2, 6],
            [("2D8+5", "13"), ("2D8+4", "6"), ("2D8+3", "7"), ("1D6+1", "7")],
        ),
    ],
)
def test_bcdice_rolls_each_command(bcdice, rule, inputs, faces, expected):
    working = rule.run(inputs, faces).working
    commands = [entry.text.en for entry in working if isinstance(entry, Line) and entry.role == "command"]
    rolls = [list(entry.faces) for entry in working if isinstance(entry, Roll)]
    pairs = zip(commands, rolls, strict=True)
    assert [(command, bcdice.roll(command, roll, system="DiceBot").last) for command, roll in pairs] == expected


def test_the_commonest_critical_and_the_rarest_fumble_on_2d8():
    found = grail.best_critical(type=2, critical=9, fumble=2)
    assert (found.best, found.critical_chance, found.fumble_chance) == (9, 8 / 64, 1 / 64)
    assert found.average == pytest.approx(9 / (1 - 8 / 64) - 10 / 64)
