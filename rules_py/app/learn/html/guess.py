"""One question that a reader answers before being told."""

from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.working import working_html
from rules_py.app.kit.words import in_words
from rules_py.app.learn.guess import Guess, Mark, Posed
from rules_py.core.text import COLON, Bad, Good, Link, Text

SHOW_ME = Text("Show me", "答えを見る")
VERDICTS: dict[Mark, Text] = {
    "right": Good("Right.", "正解です。"),
    "wrong": Bad("Not quite.", "不正解です。"),
    "shown": Text("Here is the answer.", "答えはこちらです。"),
}


def guess_html(frame: Frame, guess: Guess, *, solved: bool = False, remark: Child = None) -> Html:
    """Draw the question, then its controls or, once it is marked, its solution and a `remark`.

    With `solved` it holds its solution from the start, in a fold that only readers without scripts see.
    """
    posed = guess.posed
    verdict = guess.mark and (
        tag("b", frame.words(VERDICTS[guess.mark])),
        tag("p.rc-mistake", frame.words(guess.mistake)) if guess.mistake else None,
        solution_html(frame, posed),
        remark,
    )
    unscripted = solved and tag(
        "details.rc-fold.rc-unscripted", tag("summary", frame.say(SHOW_ME)), solution_html(frame, posed)
    )
    return tag(
        "div.rc.rc-guess",
        tag("p.rc-wording", frame.say(posed.wording)),
        tag("div.rc-reply", _given(frame, guess) if guess.mark else _controls(frame, guess)),
        tag("div.rc-verdict", verdict, role="status", tabindex=-1),
        unscripted,
        data_ask=posed.name,
        data_mark=guess.mark,
    )


def solution_html(frame: Frame, posed: Posed) -> Html:
    """Draw the right answer, its working and the way to its rule."""
    right = tag("b", frame.say(in_words(posed.value, posed.right)))
    return join(
        tag("p.rc-solution", frame.say(posed.value.label + COLON), right),
        working_html(frame, posed.working),
        bool(posed.see) and tag("p.rc-see", frame.words(Link("Read the rule", "ルールを読む", to=posed.see))),
    )


def _controls(frame: Frame, guess: Guess) -> Child:
    name = guess.posed.name
    return (
        Controls(frame, [guess.error] if guess.error else []).group([guess.posed.field], {name: guess.draft}),
        frame.button("check", Text("Check", "答え合わせ"), name, look="main"),
        frame.button("tell", SHOW_ME, name, look="quiet"),
    )


def _given(frame: Frame, guess: Guess) -> Child:
    if guess.mark == "shown":
        return None
    answer = tag("b", frame.say(in_words(guess.posed.value, guess.answer)))
    return tag("p.rc-yours", frame.say(Text("Your answer", "あなたの答え") + COLON), answer)
