"""A question that a notebook's reader answers before being told."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.app.kit.words import in_words
from rules_py.app.learn.ask import Asked
from rules_py.app.learn.guess import Guess
from rules_py.app.learn.html.ask import ask_html
from rules_py.app.learn.html.guess import SHOW_ME, solution_html
from rules_py.app.storage.store import fingerprint
from rules_py.core import AnyRule, AuthorError, Number, OneOf, SomeOf
from rules_py.core.text import COLON, Lang, Text
from rules_py.views.notebook.display import BOOK, Display
from rules_py.views.terminal import working_text

if TYPE_CHECKING:
    from rules_py.views.notebook.guessing import GuessWidget


class Question(Display):
    """A question about one run of a rule. `posed` has its `right` answer and its known `mistakes`."""

    def __init__(self, form: Form, asked: Asked, lang: Lang) -> None:
        self.posed = asked.pose(form)
        self.book = form.rule.book
        self.rule = form.rule
        self._form = form
        self._asked = asked
        self._lang = lang

    def __repr__(self) -> str:
        posed = self.posed
        answer = posed.value.label + COLON + in_words(posed.value, posed.right)
        mistakes = ("✗ " + in_words(posed.value, it) + COLON + cause for it, cause in posed.mistakes.items())
        return Text("\n").join([posed.wording, answer, *working_text(posed.working), *mistakes]).say(self._lang)

    def still(self) -> Html:
        frame, posed = Frame(self._lang), self.posed._replace(see="")
        solution = tag("details.rc-fold", tag("summary", frame.say(SHOW_ME)), solution_html(frame, posed))
        return tag("div.rc", tag("p", tag("b", frame.say(posed.wording))), solution)

    def widget(self) -> "GuessWidget":
        """Return the question, not yet answered, as ipywidgets."""
        from rules_py.views.notebook.guessing import GuessWidget

        return GuessWidget(Frame(self._lang), Guess(self.posed._replace(see="")))

    def _repr_html_(self) -> str:
        form = self._form
        # Without its words, so that an answer follows the reader into the other language.
        name = fingerprint([form.rule.id, self._asked.value, form.drafts, form.tape])
        return str(ask_html(Frame(self._lang, f"ask-{name}", BOOK), form, self._asked))


def ask(
    rule: AnyRule,
    value: str,
    wording: str,
    /,
    *,
    mistakes: Mapping[str, object] = {},
    see: str = "",
    lang: Lang = "en",
    dice: Iterable[int] = (),
    **inputs: object,
) -> Question:
    """Ask for one `value` of a rule, a number or a choice, and show the working once the reader has answered.

    `mistakes` maps what to say about a wrong answer to how it comes about: a dict of the inputs or `dice` that the
    reader has in effect changed, or else the answer itself. `see` is the rule's address within its book. Raises
    `InputError` for a bad input, and `AuthorError` if a mistake gives the right answer or that of another.
    """
    askable = [
        name
        for name, it in rule.values.items()
        if isinstance(it.kind, Number | OneOf) and not isinstance(it.kind, SomeOf)
    ]
    if value not in askable:
        raise AuthorError(f"{rule.id} has no number or choice {value!r} to ask for; it has {', '.join(askable)}")
    faces = list(dice)
    result = rule.run(inputs, faces)
    form, right = Form.of(result), getattr(result.values, value)
    posed = Asked(value, wording).pose(form)
    if not isinstance(right, int | str):
        raise AuthorError(f"{rule.id} gives {right!r} for {value}, which is neither a whole number nor a choice")
    causes: dict[Any, str] = {}
    for cause, how in mistakes.items():
        wrong = (
            getattr(rule(**{"dice": faces, **inputs, **how}), value)
            if isinstance(how, Mapping)
            else posed.field.read(how)
        )
        if wrong == right or wrong in causes:
            whose = "the right answer" if wrong == right else "that of another mistake"
            raise AuthorError(f"the mistake {cause!r} gives {wrong!r}, which is {whose}")
        causes[wrong] = cause
    return Question(form, Asked(value, wording, see, list(causes.items())), lang)
