"""Sweeps, their figures and their goals."""

# ruff: noqa: N801, N802, N803, PLC2401

import json
from random import Random
from typing import Annotated, NamedTuple

import pytest

from rules_py import batch
from rules_py.books import cthulhu, cypher, grail
from rules_py.core import Between, InputError, OneOf, SomeOf, Table, Text, in_force, rule
from rules_py.core.examples import read_examples
from rules_py.core.fields import plain
from rules_py.core.library import Library
from rules_py.core.sweep.axes import MOST_POINTS, axes_of
from rules_py.core.sweep.points import Sweep
from rules_py.views import what_if

LIBRARY = Library.builtin()


class 結果(NamedTuple):
    ダメージ: int


@rule("Hill")
def 山(t: Table, *, パワー: Annotated[int, Text("Power", "パワー"), Between(-9, 9)]) -> 結果:
    if パワー == 4:
        raise InputError("パワー", "Not four.")
    return 結果(abs(abs(パワー) - 4))


def ask(**request):
    return next(batch.replies(LIBRARY, [json.dumps(request)], "en"))


def some_values(random, kind):
    if isinstance(kind, Between):
        return [random.randint(kind.low, min(kind.high, kind.low + 20)), random.choice([kind.low - 1, kind.low])]
    return random.choices([*kind.options, "nonsense"], k=2)


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_every_point_is_what_asking_it_alone_gives(book_id):
    random, book, answered = Random(book_id), LIBRARY.book(book_id), 0
    for example in {it.rule.id: it for it in read_examples(book).values()}.values():
        it, inputs = example.rule, plain(example.check("en").inputs)
        axes = axes_of(it, inputs)
        kinds = {name: axis.field.kind for name, axis in axes.items()}
        names = [name for name, kind in kinds.items() if isinstance(kind, Between | OneOf)]
        names = [name for name in names if not isinstance(kinds[name], SomeOf)]
        first = random.choice([name for name in names if not axes[name].setting] or names)
        vary = {name: some_values(random, kinds[name]) for name in (first, random.choice(names))}
        value = random.choice([name for name in it.values if name != "state"] or ["state"])
        rows = ask(rule=it.id, inputs=inputs, value=value, vary=vary)["rows"]
        assert len(rows) == 2 ** len(vary)
        for row in rows:
            alone, settings = json.loads(json.dumps(inputs)), {}
            for name, tried in row.pop("inputs").items():
                record, _, cell = name.rpartition(".")
                (settings if axes[name].setting else alone[record] if record else alone)[cell] = tried
            assert row == ask(rule=it.id, inputs=alone, value=value, settings=settings), (it.id, alone, settings)
            answered += "odds" in row
    assert answered > 10


def test_the_first_name_changes_slowest_and_an_input_wins_over_a_setting():
    rows = ask(rule="cypher.max_hp", value="max_hp", vary={"level": [1, 22], "vit": [18, 8]})["rows"]
    assert [(*it["inputs"].values(), it.get("odds") or it["error"]) for it in rows] == [
        (1, 18, {"11": 1}), (1, 8, {"7": 1}), (22, 18, "level"), (22, 8, "level"),
    ]  # fmt: skip
    assert axes_of(cthulhu.sanity_check, {})["fumble_from"].setting is None


@pytest.mark.parametrize(
    "vary",
    [{}, [], {"vit": 3}, {"vit": []}, {"str": [1]}, {"vit": [1], "VIT": [2]}, {"vit": [1] * 51, "level": [1] * 50}],
)
def test_a_sweep_that_cannot_be_done_is_refused_whole(vary):
    assert ask(rule="cypher.max_hp", inputs={"level": 1}, value="max_hp", vary=vary)["error"] == "vary"


def test_slices_come_to_the_same_under_the_settings_it_began_with():
    def sweep():
        return Sweep(cthulhu.check_with_tickets, "outcome", {"tickets": 2}, {"target": "50..52"})

    with in_force({cthulhu.CRITICAL_UP_TO: 1}):
        whole, sliced = sweep(), sweep()
        whole.work()
    slices = next(count for count in range(1000) if sliced.work(0))
    assert slices > sliced.size
    assert sliced.points == whole.points
    assert sliced.points[0].odds["critical"] == pytest.approx(0.01 * 1.75)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("1..3", [1, 2, 3]), ("１～３", [1, 2, 3]), ("1ー3", [1, 2, 3]), ("3 to 1", [1, 2, 3]), ("-2..-1", [-2, -1]),
        ("8 2,  5、", [8, 2, 5]), ("1 -3", [1, -3]), ("0..9 by 4", [0, 4, 8]), ("0〜9　4刻み", [0, 4, 8]),
        ("[1, 3-4]", [1, 3, 4]), ("", list(range(-9, 10))),
    ],
)  # fmt: skip
def test_values_are_read_as_people_type_them(typed, values):
    assert [it.inputs["パワー"] for it in what_if(山, {"ﾊﾟﾜｰ": typed}).points] == values


@pytest.mark.parametrize("typed", ["1..", "1.5", "a", "1..2..3", ",", f"1..{MOST_POINTS + 1}", range(10**12)])
def test_other_values_are_refused(typed):
    with pytest.raises(InputError, match=r"^vary: "):
        what_if(山, {"パワー": typed})


@pytest.mark.parametrize(
    ("goal", "said"),
    [
        (4, "ダメージ is at least 4 with Power −9 to −8, 0, 8 to 9."),
        ("０以下", "ダメージ is at most 0 with Power −4."),
        ("> 5", "No Power from −9 to 9 makes ダメージ over 5. The nearest is 5, with Power −9."),
    ],
)
def test_a_goal_is_found_on_a_rule_that_rises_and_falls(goal, said):
    assert repr(what_if(山, {"パワー": None}, "ダメージ").reach(goal)).splitlines()[-2:] == [
        "× Power 4 — Not four.",
        said,
    ]


def test_a_goal_may_be_a_chance_or_a_choice():
    passing = what_if(cthulhu.check_with_tickets, {"target": "40..60"}, tickets=1).reach("75%")
    assert [it.inputs["target"] for it in passing.points] == list(range(50, 61))
    assert [it.inputs for it in what_if(grail.rank, {"score": "1..9"}, type=2).reach("b").points] == [{"score": 4}]
    with pytest.raises(InputError, match="from 0 to 100%"):
        passing.reach(750)


def test_a_notebook_gets_the_chart_and_csv_keeps_text_as_text():
    html = what_if(cypher.max_hp, {"level": "1..21", "vit": [8, 12, 18]}, lang="ja")._repr_mimebundle_()["text/html"]
    assert (html.count('<g class="rw-line'), "生命力 12" in html) == (3, True)
    assert what_if(cypher.max_hp, {"vit": ["=1+1"]}, level=1).csv().splitlines()[1].startswith("'=1+1,,")
