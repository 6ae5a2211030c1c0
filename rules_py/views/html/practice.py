"""A set of practice questions."""

from rules_py.core.text import COLON, Link, Text
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.views.html.working import working_html
from rules_py.views.live.practice import Posed, Practice
from rules_py.views.words import in_words


def practice_body(frame: Frame, practice: Practice, *, solved: bool = False) -> Html:
    """Make the set. With `solved`, each question also holds its solution, for readers without scripts."""
    controls = Controls(frame, practice.errors)
    right, marked, total = sum(practice.marks.values()), len(practice.marks), len(practice.posed)
    score = Text(f"{right} right, {marked} of {total} answered", f"全{total}問中 {marked}問に解答、正解 {right}問")
    new = Text("New set", "新しい問題")
    return live_body(
        tag(
            "div.rc-actions",
            frame.button("new", new),
            frame.button("link", Text("Link to this set", "この問題へのリンク"), look="quiet"),
        ),
        tag("div.rc-shared", practice.link and frame.copyable(practice.link), frame.alert(practice.problem)),
        tag(
            "ol.rc-questions",
            (_question(frame, practice, controls, it, solved=solved) for it in practice.posed.values()),
        ),
        tag(
            "div.rc-actions",
            tag("b.rc-score", frame.say(score), role="status"),
            frame.button("new", new, look="main"),
        ),
    )


def _question(frame: Frame, practice: Practice, controls: Controls, posed: Posed, *, solved: bool) -> Html:
    name = posed.field.name
    mark = practice.marks.get(name)
    verdict: Child = None
    if mark is not None:
        words = Text("Right.", "正解です。") if mark else Text("Not quite.", "不正解です。")
        verdict = (tag("b.rc-good" if mark else "b.rc-bad", frame.say(words)), _solution(frame, posed))
    summary = tag("summary", frame.say("Solution", "解答"))
    return tag(
        "li.rc",
        tag("p.rc-wording", frame.say(posed.wording)),
        tag(
            "div.rc-reply",
            controls.group([posed.field], practice.drafts),
            frame.button("check", Text("Check", "答え合わせ"), name, look="main"),
        ),
        tag("div.rc-verdict", verdict, role="status"),
        solved and tag("details.rc-fold.rc-unscripted", summary, _solution(frame, posed)),
        data_question=name,
        data_mark=None if mark is None else "right" if mark else "wrong",
    )


def _solution(frame: Frame, posed: Posed) -> Html:
    value = posed.kind.rule.values[posed.kind.value]
    return join(
        tag("span", " ", frame.say(value.label + COLON), tag("b", frame.say(in_words(value, posed.right)))),
        working_html(frame, posed.result.working),
        tag("p.rc-see", frame.words(Link("Read the rule", "ルールを読む", to=posed.kind.see))),
    )
