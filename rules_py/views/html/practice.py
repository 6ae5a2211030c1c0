"""A set of practice questions."""

from rules_py.core.text import Text
from rules_py.views.html.guess import guess_html
from rules_py.views.html.markup import Frame, Html, live_body, tag
from rules_py.views.live.practice import Practice


def practice_body(frame: Frame, practice: Practice, *, solved: bool = False) -> Html:
    """Make the set. With `solved`, each question also holds its solution, for readers without scripts."""
    marks = [it.mark for it in practice.guesses.values()]
    right, marked, total = marks.count("right"), len(marks) - marks.count(None), len(marks)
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
            (
                tag("li", guess_html(frame, it, solved=solved), data_question=name)
                for name, it in practice.guesses.items()
            ),
        ),
        tag(
            "div.rc-actions",
            tag("b.rc-score", frame.say(score), role="status"),
            frame.button("new", new, look="main"),
        ),
    )
