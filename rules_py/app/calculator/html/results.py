"""A finished run to be read, not changed: a worked example, or a result shown in a notebook."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules_py.app.house_rules.html.control import differs_slot
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Child, Frame, Html, tag
from rules_py.app.kit.html.values import answer, in_front, value_html
from rules_py.app.kit.html.working import faces_html, working_html
from rules_py.app.kit.words import is_asked, is_block, is_shown
from rules_py.app.storage.links import write_link
from rules_py.core import AnyRule, Result, Text
from rules_py.core.examples import Example
from rules_py.core.library import Book
from rules_py.core.play import Roll
from rules_py.core.saves import compact
from rules_py.core.settings import watching

# More dice than this are a step of the working, not part of the result.
_MOST_DICE = 4


def result_html(frame: Frame, result: Result) -> Html:
    """Show a run in the order that it is worked: what was given, the working, the answer."""
    rule, state = result.rule, result.inputs.get("state")
    frame = frame._replace(now=result.inputs.get("now", 0))
    return tag(
        "div.rc.rc-worked",
        tag("div.rc-head", tag("span.rc-title", frame.say(rule.title))),
        given_html(frame, result.rule, result.inputs),
        working_html(frame, result.working),
        tag("div.rc-answer", answer(frame, rule.values, result.values, state)),
        data_search_exclude=True,
    )


def example_html(frame: Frame, book: Book, example: Example, values: Sequence[str] = ()) -> Html:
    """Tell an example: the situation, the result and why, with the steps folded. `values` are those in front."""
    with watching() as read:
        result = example.check(frame.lang)
    fields, state = result.rule.values, result.inputs.get("state")
    frame = frame._replace(now=result.inputs.get("now", 0))
    usual = in_front(fields, result.values)
    front = values or [it for it in usual if it in example.values] or usual
    rest = {name: it for name, it in fields.items() if name not in front}
    behind = answer(frame, rest, result.values, state)
    if any(is_shown(it, getattr(result.values, name)) for name, it in rest.items()):
        behind = tag("div.rc-rest", behind)
    rolls = [it for it in result.working if isinstance(it, Roll)]
    few = sum(it.amount for it in rolls) <= _MOST_DICE
    steps = tag(
        "div.rc-unfolded", given_html(frame, result.rule, result.inputs), working_html(frame, result.working), behind
    )
    return tag(
        "div.rc.rc-worked.rc-example",
        tag(
            "p.rc-story",
            tag("span.rc-kicker", frame.say("Example", "例")),
            tag("span.rc-title", frame.say(example.title)),
            " ",
            frame.say(example.story),
        ),
        tag(
            "div.rc-outcome",
            few and [faces_html(frame, it) for it in rolls if not it.deck],
            answer(frame, {name: fields[name] for name in front}, result.values, state),
        ),
        bool(example.why.en) and tag("p.rc-why", frame.say(example.why)),
        differs_slot(read),
        (_misprint(frame, result, name, figure) for name, figure in example.printed.items()),
        tag(
            "div.rc-foot",
            tag(
                "button.rc-button.rc-quiet",
                frame.say("Try these numbers", "この値で試す"),
                type="button",
                data_try=write_link(book, Form.of(result)),
                data_for=compact({"frame": frame[:3], "book": book.id, "rule": result.rule.id}),
            ),
            tag("details.rc-fold.rc-behind", tag("summary", frame.say("Steps", "計算の過程")), steps),
        ),
        data_example=example.id,
        data_search_exclude=True,
    )


def given_html(frame: Frame, rule: AnyRule, inputs: Mapping[str, Any]) -> Child:
    """List the inputs that are not at their defaults."""
    given = [
        tag(
            "div.rc-block" if is_block(field, value) else "div",
            tag("dt", frame.say(field.label)),
            tag("dd", value_html(frame, field, value, inputs.get("state"))),
        )
        for field, value in zip(rule.inputs.values(), inputs.values(), strict=True)
        if is_asked(field) and value != field.default and not (isinstance(value, str) and "\n" in value)
    ]
    return bool(given) and tag("dl.rc-given", given)


def _misprint(frame: Frame, result: Result, name: str, figure: object) -> Html:
    field = result.rule.values[name]
    label, right = field.label, field.show(getattr(result.values, name))
    words = Text(
        f"{label.en}: the source prints {figure}; it works out to {right.en}.",
        f"{label.ja}：原典の記載は{figure}ですが、計算すると{right.ja}です。",
    )
    return tag("p.rc-misprint", frame.say(words))
