"""Declaring and running a rule."""

from typing import Annotated, NamedTuple

import pytest

from rules_py.core import Ask, AuthorError, Between, EitherOr, InputError, Text, rule
from rules_py.core.examples import agrees
from rules_py.core.play import Line

LUCK = EitherOr(Text("Lucky"), {"double": "Double", "keep": "Keep"})


class Total(NamedTuple):
    total: int


@rule("Strike", "一撃")
def strike(t, *, bonus: Annotated[int, Between(0, 9)], luck: Annotated[str, LUCK] = "keep") -> Total:
    face = t.die(6, Text("Die"))
    t.note(f"{face} + {bonus}", f"{face}＋{bonus}")
    return Total((face + bonus) * (2 if face == 6 and t.choose(LUCK, luck) == "double" else 1))


def test_a_call_reads_inputs_and_gives_values():
    assert strike(bonus="２", dice=[6]) == Total(8)
    assert strike(bonus=2, luck="double", dice=[6]) == Total(16)
    assert {strike(bonus=0).total for _ in range(300)} == {1, 2, 3, 4, 5, 6}


def test_a_run_keeps_the_working_in_both_languages():
    roll, note = strike.run({"bonus": 2}, [3]).working
    assert (roll.size, roll.faces, note) == ("1d6", [3], Line("note", Text("3 + 2", "3＋2")))


@pytest.mark.parametrize(
    ("inputs", "dice", "name"),
    [
        ({}, [1], "bonus"), ({"bonsu": 1}, [1], "bonsu"),
        ({"bonus": 1, "luck": "x"}, [1], "luck"), ({"bonus": 10}, [], "bonus"),
        ({"bonus": 1}, [], "dice"), ({"bonus": 1}, [7], "dice"), ({"bonus": 1}, [True], "dice"),
        ({"bonus": 1}, [1, 1], "dice"),
    ],
)  # fmt: skip
def test_errors_name_their_input(inputs, dice, name):
    with pytest.raises(InputError) as error:
        strike.run(inputs, dice)
    assert error.value.name == name


def test_an_authors_mistake_names_the_file_and_the_cause():
    def unbounded(t, *, level: int) -> Total: ...
    def positional(t, level: int) -> Total: ...
    def reserved(t, *, dice: bool) -> Total: ...
    def bare(t) -> int: ...

    for function, cause in ((unbounded, "what level may be"), (positional, "keyword"), (reserved, "reserved")):
        with pytest.raises(AuthorError, match=rf"test_rule\.py.*{cause}"):
            rule("Rule")(function).read({})
    with pytest.raises(AuthorError, match="NamedTuple"):
        rule("Rule")(bare).odds("total")


def test_expected_values_are_compared_strictly():
    assert agrees({"a": [1, 0.3333]}, {"a": [1, 1 / 3], "b": 2})
    assert not any(agrees(*pair) for pair in ((1, True), (1, "1"), ([1], [1, 2]), ({"a": 1}, {}), (0.33, 1 / 3)))


@rule("Two strikes")
def two_strikes(t) -> Total:
    t.heading("First")
    first = strike.on(t)(bonus=1).total
    with t.tagged("second"):
        t.heading("Second")
        with t.tagged("inner"):
            second = strike.on(t)(bonus=1).total
    t.note("Second to none")
    return Total(first + second)


@pytest.mark.parametrize(
    ("without", "kept"),
    [
        ([], range(8)),
        (["second"], [0, 1, 2, 7]),
        (["inner"], [0, 1, 2, 3, 7]),
        (["Second"], range(8)),
        (["dice"], [0, 2, 3, 5, 6, 7]),
    ],
)
def test_a_question_leaves_out_what_is_tagged_whatever_its_words(without, kept):
    result = two_strikes.run({}, [2, 6])
    ask = Ask(Text("How much?"), {}).explained(without=without)
    assert ask.working(result) == [result.working[place] for place in kept]


def test_a_tagged_rule_has_odds():
    assert two_strikes.odds("total").mean == pytest.approx(9)
