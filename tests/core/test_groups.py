"""Groups of inputs: one value to a rule's own code, and flat names to everything else."""

from pathlib import Path
from typing import Annotated, NamedTuple

import pytest
from mypy import api

from rules_py.core import AuthorError, Bars, Between, InputError, Part, Text, group, odds_of, rule
from rules_py.core.play import Play
from rules_py.core.tape import ScriptedTape

Small = Annotated[int, Between(0, 9)]


@group
class Weather(NamedTuple):
    wind: Annotated[Small, Text("Tailwind")] = 1
    wet: bool = False


@group
class Ground(NamedTuple):
    slope: Small
    weather: Weather = Weather()
    mud: Small = 2


class Metres(NamedTuple):
    metres: int


@rule("Leap")
def leap(t, *, bonus: Small = 0, ground: Ground, load: Small = 0) -> Metres:
    return Metres(t.die(6, Text("Die")) + bonus + ground.slope + ground.weather.wind - ground.mud - load)


@rule("Glide")
def glide(t, *, bonus: Small = 0, ground: Ground, load: Small = 0) -> Metres:
    return Metres(100)


@glide.shortcut
def _glide_without_dice(t, *, ground: Ground, **others) -> Metres:
    return Metres(ground.slope)


@glide.chart
def _named(*, ground, mud):
    return [Bars(Text("Named"), [("slope", ground.slope), ("mud", mud)])]


@glide.chart
def _the_rest(*, load, **inputs):
    return [Bars(Text("The rest"), list(inputs.items()))]


def test_the_inputs_are_flat_and_in_order():
    assert [(name, it.label.en, None if it.required else it.default) for name, it in leap.inputs.items()] == [
        ("bonus", "Bonus", 0),
        ("slope", "Slope", None),
        ("wind", "Tailwind", 1),
        ("wet", "Wet", False),
        ("mud", "Mud", 2),
        ("load", "Load", 0),
    ]


def test_calls_and_odds_take_flat_names():
    assert leap(slope="３", wind=5, dice=[4]).metres == 10
    assert leap.odds("metres", slope=3, wind=5).mean == pytest.approx(9.5)


@pytest.mark.parametrize(
    ("inputs", "name"), [({}, "slope"), ({"slope": 1, "wind": 10}, "wind"), ({"ground": Ground(1)}, "ground")]
)
def test_a_fault_names_the_flat_input(inputs, name):
    with pytest.raises(InputError) as caught:
        leap(**inputs)
    assert caught.value.name == name


@pytest.mark.parametrize("inputs", [{"ground": Ground(3, Weather(5))}, {"slope": 3, "wind": 5}])
def test_a_step_takes_a_group_whole_or_by_its_fields(inputs):
    assert leap.on(Play(ScriptedTape([4])))(**inputs).metres == 10


def test_a_step_refuses_a_field_beside_its_group():
    with pytest.raises(TypeError, match="mud"):
        leap.on(Play(ScriptedTape([4])))(ground=Ground(3), mud=0)


def _both(t):
    return t.step(Part(glide.function, slope=1)).metres + t.step(Part(leap.function, slope=1)).metres


def test_two_rules_with_the_same_inputs_are_different_parts():
    assert odds_of(Part(_both)).mean == pytest.approx(103.5)


def test_shortcuts_and_charts_are_given_groups():
    shortened, named, rest = glide.charts(glide.read({"slope": 3}))
    assert dict(shortened) == {3: 1.0}
    assert named[1] == [("slope", 3), ("mud", 2)]
    assert dict(rest[1]) == {"bonus": 0, "slope": 3, "wind": 1, "wet": False, "mud": 2}


def _twice(t, *, ground: Ground, wind: Small) -> Metres: ...
def _named_as_a_field(t, *, wind: Weather) -> Metres: ...
def _with_a_default(t, *, weather: Weather = Weather(3)) -> Metres: ...  # noqa: B008


@pytest.mark.parametrize(
    ("function", "message"),
    [(_twice, "two inputs or groups named wind"), (_named_as_a_field, "named wind"), (_with_a_default, "a default")],
)
def test_a_misused_group_is_the_authors_mistake(function, message):
    with pytest.raises(AuthorError, match=message):
        rule("Bad")(function).read({})


CALLER = """
from rules_py.books import cthulhu

left: int = cthulhu.sanity_check(san="55", loss="1/1d6", on_hundred="maximum", dice=[100], settings={}).san
wrong: str = cthulhu.sanity_check(san=55, loss="1/1d6").san
"""


def test_a_type_checker_accepts_flat_names_and_knows_the_result(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    report, _, _ = api.run(["--config-file=", "--strict", "--follow-imports=silent", "-c", CALLER])
    assert [line.split(": ")[0] for line in report.splitlines() if ": error" in line] == ["<string>:5"]
