"""A question in a walk-through."""

from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Frame, Html, live_body, live_element, tag
from rules_py.app.learn.ask import Asked
from rules_py.app.learn.guess import Guess
from rules_py.app.learn.html.guess import guess_html
from rules_py.core.text import Text


def ask_html(frame: Frame, form: Form, asked: Asked) -> Html:
    """Make the question, and the line that stands for the rest of the page while that is held back."""
    waiting = tag(
        "p.rb-waiting",
        frame.say("The story goes on once you answer. ", "答えると、物語の続きが読めます。"),
        tag("a", frame.say("Read it all now", "先に全文を読む"), href=f"#{frame.id}"),
        data_search_exclude=True,
    )
    spec = {"rule": form.rule.id, "start": [form.drafts, form.tape], "asked": asked}
    return live_element("rule-ask", frame, form.rule.book, spec, ask_body(frame, Guess(asked.pose(form))), waiting)


def ask_body(frame: Frame, guess: Guess) -> Html:
    """Make the part that an answer changes. Until then it holds its solution too, for paper and for want of Python."""
    again = frame.button("again", Text("Answer again", "もう一度答える"), look="quiet")
    return live_body(guess_html(frame, guess, solved=not guess.mark, remark=again))
