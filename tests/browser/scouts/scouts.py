"""A book with `lends`, `applies` and `creates`, and no screen."""

from typing import Annotated, NamedTuple

from rules_py.core import Between, Table, Text, Tracker, rule

Bonus = Annotated[int, Text("Bonus"), Between(0, 9)]


class Leap(NamedTuple):
    metres: Annotated[int, Text("Metres")]


@rule("Leap")
def leap(t: Table, *, bonus: Bonus = 0, wind: Annotated[int, Text("Wind"), Between(0, 3)] = 0) -> Leap:
    return Leap(t.dice(2, 6, Text("Run-up")) + bonus + wind)


class Scout(NamedTuple):
    name: Annotated[str, Text("Name")] = ""
    bonus: Bonus = 0
    best: Annotated[int, Text("Best leap"), Between(0, 99)] = 0


TRACKER = Tracker(Scout, Text("Scout"))


@TRACKER.lends(leap)
def the_bonus(state: Scout) -> dict:
    return {"bonus": state.bonus}


@TRACKER.applies(leap)
def keep_the_best(state: Scout, result: Leap) -> Scout:
    return state._replace(best=max(state.best, result.metres))


@TRACKER.creates(leap)
def begin_with_a_leap(result: Leap, bonus: int) -> Scout:
    return Scout("Newcomer", bonus, result.metres)
