"""Guided creation for a declared book: choose some numbers, roll others, and start every resource."""

from collections.abc import Mapping
from typing import Any

from rules_py.core import COMMA, HIDDEN, MINOR, Guide, Number, Stage, Table, Text, number
from rules_py.core.fields import Field
from rules_py.plain.character import Character
from rules_py.plain.scope import Given, Scope
from rules_py.plain.words import LARGEST
from rules_py.plain.working import Working


def guide(character: Character, see: str) -> Guide:
    """Return a guide. `see` is where the book declares a character's numbers.

    Dice that depend on no choice are rolled in a stage before it, so that a player chooses knowing them.
    """
    scope = character.scope
    chosen = [it for it in scope.saved if not (it.start or it.maximum)]
    rolled = [
        it
        for it in scope.saved
        if chosen and it.start and scope.rolls(it.start) and not (it.maximum or scope.givens(it.start.names))
    ]
    started = _in_order(scope, [it for it in scope.saved if it not in (*chosen, *rolled)])
    maximums = {it.maximum.tree for it in started if it.maximum and not it.start}
    derived = [it.name for it in scope.sound if not isinstance(it, Given) and scope.is_on_sheet(it.name)]
    budgets = {f"left_{place}": it for place, it in enumerate(scope.budgets, 1)}
    left = Text("Points left", "残りポイント")

    def run(t: Table, inputs: Mapping[str, Any]) -> dict[str, Any]:
        given = {it.name: it.usual for it in started} | dict(inputs)
        working = Working(scope, given, t)
        for it in started:
            first = it.start or it.maximum
            assert first
            most = working.work(it.maximum, it.label) if it.maximum and it.start else LARGEST if it.maximum else it.high
            given[it.name] = max(it.low, min(most, LARGEST, working.work(first, it.label)))
        state = character.state.record(**given)
        spare = {key: total - sum(inputs[it.name] for it in numbers) for key, (numbers, total) in budgets.items()}
        return given | spare | {name: character.value(state, name) for name in derived}

    def takes(state: Any) -> dict[str, int]:
        return {it.name: getattr(state, it.name) for it in rolled}

    def gives(state: Any, result: Any) -> Any:
        return state._replace(**{it.name: getattr(result, it.name) for it in scope.saved})

    def lacks(result: Any) -> Text | None:
        wrong = [
            _unspent(getattr(result, key), numbers) for key, (numbers, _) in budgets.items() if getattr(result, key)
        ]
        return Text(" ", "").join(wrong) if wrong else None

    values = [
        *(
            Field(key, left + (f" ({numbers[0].label.en}…)" if len(budgets) > 1 else ""), Number())
            for key, (numbers, _) in budgets.items()
        ),
        *(scope.value_field(it.name)._replace(prominence=HIDDEN) for it in chosen),
        *(scope.value_field(it.name) for it in rolled),
        *(scope.value_field(name)._replace(optional=True) for name in derived),
        *(_started_field(scope, it, maximums) for it in started),
    ]
    title = Text("Numbers", "能力と数値")
    rule = scope.rule("create", title, [it.field for it in (*chosen, *rolled)], values, run, odds=())
    stage = Stage(rule, title, see=see, takes=takes, gives=gives, lacks=lacks, left=list(budgets))
    return Guide([_rolling(scope, rolled, see), stage] if rolled else [stage])


def _rolling(scope: Scope, numbers: list[Given], see: str) -> Stage:
    def run(t: Table, inputs: Mapping[str, Any]) -> dict[str, Any]:
        working = Working(scope, inputs, t)
        return {it.name: max(it.low, min(it.high, working.work(it.start, it.label))) for it in numbers if it.start}

    def gives(state: Any, result: Any) -> Any:
        return state._replace(**{it.name: getattr(result, it.name) for it in numbers})

    title = Text("Dice", "ダイスで決める")
    rule = scope.rule("dice", title, [], [scope.value_field(it.name) for it in numbers], run, odds=())
    return Stage(rule, title, see=see, gives=gives)


def _started_field(scope: Scope, it: Given, maximums: set[Any]) -> Field:
    """A resource that starts full would only repeat its maximum."""
    field = scope.value_field(it.name)
    return field._replace(prominence=MINOR) if it.maximum and it.maximum.tree in maximums else field


def _in_order(scope: Scope, waiting: list[Given]) -> list[Given]:
    """Put each number after those that its start and its maximum use."""
    ordered: list[Given] = []
    while waiting:
        needs = (
            (it, scope.givens([name for each in (it.start, it.maximum) if each for name in each.names]))
            for it in waiting
        )
        ready = [it for it, used in needs if not any(each in waiting for each in used)] or waiting
        ordered += ready
        waiting = [it for it in waiting if it not in ready]
    return ordered


def _unspent(left: int, numbers: Any) -> Text:
    listed = COMMA.join(it.label for it in numbers)
    if left > 0:
        return Text(f"Share {number(left)} more among {listed.en}.", f"{listed.ja}に、あと{left}点割り振ってください。")
    return Text(f"Take {-left} off {listed.en}.", f"{listed.ja}の合計を、{-left}点減らしてください。")
