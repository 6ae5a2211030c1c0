"""A pinned answer beside the present one: the inputs that differ, both answers, and their odds on one chart."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_py.app.calculator.html.calculator import odds_key, solver_for
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.charts import compared_html
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.odds import Reckoning, reckon
from rules_py.app.kit.html.values import value_html
from rules_py.app.kit.html.working import faces_html
from rules_py.app.kit.words import is_asked, is_block, is_shown
from rules_py.core import COLON, InputError, Number, Text, in_force, signed
from rules_py.core.fields import Field, Record
from rules_py.core.rewording import REWORDED
from rules_py.core.solver import SLICE_SECONDS, Paused

_NAMES = Text("Now", "いまの値"), Text("Pinned", "固定した値")
_MOST_DICE = 6


class _Side(NamedTuple):
    form: Form
    outcome: Outcome
    odds: Reckoning | None


def comparison_html(frame: Frame, pinned: Form, now: Form, layout: Layout) -> tuple[Html, bool]:
    """Draw the comparison, without its odds if one more slice of time is not enough. Tell whether it is done."""
    (old, old_is_done), (new, new_is_done) = (_side(frame, it, layout) for it in (pinned, now))
    is_done = old_is_done and new_is_done
    differences = list(_differences(frame, old, new))
    same = Text(
        "Change any input above, and both answers show here.", "上の入力を変えると、2つの結果がここに並びます。"
    )
    head = tag("tr", tag("td"), (tag("th", frame.say(it), scope="col") for it in _NAMES))
    answers = tag("tbody.rw-answers", _answers(frame, old, new))
    charts = old.odds and new.odds and compared_html(frame, _NAMES, new.odds.charts, old.odds.charts)
    return join(
        not differences and tag("p.rc-hint", frame.say(same), role="status"),
        tag("table.rc-rows-table.rw-compared", tag("thead", head), tag("tbody", differences), answers),
        (
            tag("p.rc-hint", frame.say(name + COLON + side.outcome.errors[0].message))
            for name, side in zip(_NAMES, (new, old), strict=True)
            if side.outcome.errors
        ),
        tag("progress", hidden=is_done, aria_label=frame.say("Working out", "計算中")),
        tag("div.rw-result", bool(charts) and tag("div.rc-charts", charts or None), data_same=not is_done),
    ), is_done


def _side(frame: Frame, form: Form, layout: Layout) -> tuple[_Side, bool]:
    """Both run on the rows that are in force, each under its own settings."""
    with in_force(form.settings, REWORDED.get()):
        plain = Form(form.rule, form.drafts, form.tape)
        outcome = plain.outcome()
        if not (key := odds_key(plain, outcome)):
            return _Side(form, outcome, None), True
        try:
            with solver_for(form.rule.id, key, "compared").working(SLICE_SECONDS):
                odds = reckon(frame, form.rule, outcome.inputs, layout, rolled=bool(outcome.rolls))
        except InputError as error:
            odds = Reckoning(frame.say(error.message), [])
        except Paused:
            return _Side(form, outcome, Reckoning("…", [])), False
    return _Side(form, outcome, odds), True


def _row(frame: Frame, label: Text, old: Child, new: Child) -> Html:
    return tag("tr", tag("th", frame.say(label), scope="row"), tag("td", new), tag("td", old))


def _differences(frame: Frame, old: _Side, new: _Side) -> Iterator[Html]:
    states = [it.outcome.inputs.get("state") for it in (old, new)]

    def rows(field: Field, first: object, second: object) -> Iterator[Html]:
        if first == second:
            return
        if isinstance(field.kind, Record) and first and second:
            for cell in field.kind.fields.values():
                named = cell if field.name == "state" else cell._replace(label=field.label + " " + cell.label)
                if is_asked(cell):
                    yield from rows(named, getattr(first, cell.name), getattr(second, cell.name))
        else:
            words = (frame.say(field.show(it, state)) for it, state in zip((first, second), states, strict=True))
            yield _row(frame, field.label, *(tag("span.rw-cut", it) for it in words))

    fields = new.form.rule.inputs
    for name, field in fields.items():
        if is_asked(field) or name == "state":
            yield from rows(field, old.outcome.inputs.get(name), new.outcome.inputs.get(name))
    for it in dict.fromkeys([*old.form.settings, *new.form.settings]):
        if not (it.asked and it.name in fields):
            yield from rows(it.field, *(side.form.settings.get(it, it.default) for side in (old, new)))


def _answers(frame: Frame, old: _Side, new: _Side) -> Iterator[Html]:
    outcomes = old.outcome, new.outcome
    rolled = [[roll for roll in it.rolls if roll.faces] for it in outcomes]
    if any(rolled) and all(sum(roll.amount for roll in it) <= _MOST_DICE for it in rolled):
        yield _row(frame, Text("Rolled", "出目"), *([faces_html(frame, roll) for roll in it] or "—" for it in rolled))
    for name, field in new.form.rule.values.items():
        first, second = (None if it.values is None else getattr(it.values, name) for it in outcomes)
        if any(is_shown(field, it) for it in (first, second)) and not any(
            is_block(field, it) for it in (first, second)
        ):
            gain = (
                second - first if type(first) is int and type(second) is int and isinstance(field.kind, Number) else 0
            )
            yield _row(
                frame,
                field.label,
                value_html(frame, field, first, old.outcome.inputs.get("state")),
                (value_html(frame, field, second, new.outcome.inputs.get("state")), gain != 0 and _gain(gain)),
            )
    lines = [it.odds.line if it.odds else "" for it in (old, new)]
    if any(lines):
        yield _row(frame, Text("Odds", "確率"), *(it or "—" for it in lines))


def _gain(gain: int) -> Html:
    return tag("small.rw-gain", f" ({signed(gain)})")
