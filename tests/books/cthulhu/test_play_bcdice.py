"""Commands, verdicts and tables of the rules of play, against the real BCDice."""

import pytest

from rules_py.books import cthulhu
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.play import Line, Roll

EXAMPLES = read_examples(Library.builtin().book("cthulhu"))
OUTCOMES = {
    "決定的成功/スペシャル": "critical",
    "決定的成功": "critical",
    "スペシャル": "special",
    "成功": "success",
    "部分的成功": "partial",
    "失敗": "failure",
    "致命的失敗": "fumble",
}


def lines(result, role):
    return [entry.text.en for entry in result.working if isinstance(entry, Line) and entry.role == role]


@pytest.mark.parametrize("target", [1, 4, 29, 60, 95, 98, 100, 120, 999])
def test_every_die_is_judged_as_ccb_judges_it(bcdice, target):
    for die in range(1, 101):
        result = cthulhu.check.run({"target": target}, [die])
        [command] = lines(result, "command")
        assert OUTCOMES[bcdice.roll(command, [die]).last] == result.values.outcome, die


@pytest.mark.parametrize(("first", "second"), [(70, 30), (1, 98), (100, 100)])
def test_every_die_is_judged_as_cbrb_judges_it(bcdice, first, second):
    for die in range(1, 101):
        result = cthulhu.combined_check.run({"first": first, "second": second}, [die])
        [command] = lines(result, "command")
        assert OUTCOMES[bcdice.roll(command, [die]).last] == result.values.outcome, die


@pytest.mark.parametrize("fumble_from", [95, 96])
@pytest.mark.parametrize("san", [50, 95, 97, 99])
def test_a_sanity_check_warns_just_when_the_bot_misses_its_fumble(bcdice, san, fumble_from):
    for die in range(93, 101):
        result = cthulhu.sanity_check.run({"san": san, "loss": "0/1", "fumble_from": fumble_from}, [die])
        [command] = lines(result, "command")
        missed = die >= fumble_from and not bcdice.roll(command, [die]).fumble
        assert bool(lines(result, "warning")) == missed, die


def test_the_inverse_check_agrees_with_its_command(bcdice):
    for dice in ([60], [61, 4]):
        result = cthulhu.instant_growth.run({"skill": 60}, dice)
        assert bcdice.roll(lines(result, "command")[0], dice[:1]).success == (result.values.gain > 0)


@pytest.mark.parametrize(
    "name", [name for name, example in EXAMPLES.items() if example.dice and "state" not in example.inputs]
)
def test_each_command_rolls_the_dice_that_follow_it(bcdice, name):
    working = EXAMPLES[name].check().working
    for place, entry in enumerate(working):
        if isinstance(entry, Line) and entry.role == "command":
            rolled = bcdice.roll(entry.text.en).sides
            rolls = [later for later in working[place:] if isinstance(later, Roll)]
            assert rolled
            assert rolled == [len(roll.possible) for roll in rolls for _ in roll.faces][: len(rolled)]


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(("table", "rows"), [("temporary", 20), ("indefinite", 10)])
def test_the_bot_rolls_each_row_of_the_tables(bcdice, table, rows, lang):
    text = cthulhu.madness_table_text(table=table).text.say(lang)
    grid = getattr(cthulhu, f"{table}_table").contents()
    for row in range(1, rows + 1):
        rolled = bcdice.table(text, [row])
        assert rolled.sides == [rows]
        assert rolled.last.endswith(grid.rows[row][2].say(lang))


def test_the_bot_ignores_spaces_and_sums_in_cbrb(bcdice):
    assert bcdice.roll("CBRB(70, 30)") is None
    assert bcdice.roll("CBRB(60+20,30)") is None
