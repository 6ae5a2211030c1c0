"""A finished run to be read, not changed: a worked example, or a result shown in a notebook."""

from collections.abc import Mapping
from typing import Any

from rules_py.core.rule import Result
from rules_py.core.text import Text
from rules_py.views.html.markup import Child, Frame, Html, tag
from rules_py.views.html.values import answer, value_html
from rules_py.views.html.working import working_html
from rules_py.views.words import is_asked, is_block


def result_html(
    frame: Frame,
    result: Result,
    *,
    example: str | None = None,
    title: Text | None = None,
    story: Text | None = None,
    printed: Mapping[str, Any] | None = None,
) -> Html:
    """Show a run in the order that it is worked: what was given, the working, the answer."""
    rule, state = result.rule, result.inputs.get("state")
    frame = frame._replace(now=result.inputs.get("now", 0))
    return tag(
        "div.rc.rc-worked",
        tag(
            "div.rc-head",
            example and tag("span.rc-kicker", frame.say("Example", "例")),
            tag("span.rc-title", frame.say(title or rule.title)),
        ),
        story is not None and bool(story.en) and tag("p.rc-story", frame.say(story)),
        _given(frame, result),
        working_html(frame, result.working),
        tag("div.rc-answer", answer(frame, rule.values, result.values, state)),
        (_misprint(frame, result, name, figure) for name, figure in (printed or {}).items()),
        data_example=example,
        data_search_exclude=True,
    )


def _given(frame: Frame, result: Result) -> Child:
    given = [
        tag(
            "div.rc-block" if is_block(field, value) else "div",
            tag("dt", frame.say(field.label)),
            tag("dd", value_html(frame, field, value, result.inputs.get("state"))),
        )
        for field, value in zip(result.rule.inputs.values(), result.inputs.values(), strict=True)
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
