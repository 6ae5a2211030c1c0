"""A form as the Python that makes it again."""

from collections.abc import Mapping
from contextlib import suppress
from importlib import import_module
from keyword import iskeyword
from unicodedata import is_normalized

from rules_py.app.kit.form import Form, Outcome
from rules_py.app.lab.notebook import Notebook
from rules_py.core import EitherOr, InputError, Text
from rules_py.core.fields import plain
from rules_py.core.library import DECLARED, Book
from rules_py.core.play import Choice, faces_in
from rules_py.core.settings import by_name
from rules_py.core.text import Lang

_WIDTH = 60
_OWN_RULES = Text(
    "# The calculator above keeps to the book. This is the answer under your settings.",
    "# 上の計算機は原典どおりに計算します。こちらは卓の設定での結果です。",
)


def as_notebook(book: Book, form: Form, lang: Lang) -> Notebook:
    """Return cells that show a form's calculator with its inputs and dice, and then call its rule for the values."""
    rule, outcome = form.rule, form.outcome()
    homes = (book.module, book.module + DECLARED)
    home, name = next((home, name) for home in homes for name, it in vars(import_module(home)).items() if it is rule)
    module = home.rpartition(".")[2]
    found = f"{module}.{name}" if _is_name(name) else f"getattr({module}, {name!r})"
    inputs = _inputs(form, outcome)
    dice = _dice(form, outcome, inputs)
    settings = by_name({it: value for it, value in form.settings.items() if it in outcome.read})
    words = {} if lang == "en" else {"lang": lang}
    shown = _call("calculator", [found], inputs | ({} if settings else dice) | words)
    called = _call(found, [], inputs | dice | ({"settings": settings} if settings else {}))
    cells = [f"{import_of(home)}\nfrom rules_py.views import calculator\n\n{shown}"]
    if not outcome.errors:
        cells.append(f"{_OWN_RULES.say(lang)}\n{called}" if settings else called)
    return Notebook(rule.title.say(lang), [("code", it) for it in cells])


def _inputs(form: Form, outcome: Outcome) -> dict[str, object]:
    """Return those that are not at their defaults, among them the choices that were made along the way."""
    chosen = {it.question.question: it.chosen for it in outcome.asked if isinstance(it, Choice) and outcome.values}
    inputs: dict[str, object] = {}
    for name, field in form.rule.inputs.items():
        # One that cannot be read goes as it was typed, for the calculator to point out.
        value = outcome.inputs.get(name, form.drafts.get(name))
        if isinstance(field.kind, EitherOr):
            value = chosen.get(field.kind.question, value)
        if value != field.default:
            inputs[name] = plain(value)
    return inputs


def _dice(form: Form, outcome: Outcome, inputs: Mapping[str, object]) -> dict[str, object]:
    """Return the dice as a keyword if they give the same answer. A call can answer each question in only one way."""
    faces = faces_in(outcome.working)
    with suppress(InputError), form.own_rules():
        if faces and form.rule.run(inputs, faces).values == outcome.values:
            return {"dice": faces}
    return {}


def import_of(path: str) -> str:
    """Return the statement that imports a module."""
    package, _, module = path.rpartition(".")
    return f"from {package} import {module}" if package else f"import {module}"


def _is_name(text: str) -> bool:
    return text.isidentifier() and not iskeyword(text) and is_normalized("NFKC", text)


def _call(function: str, first: list[str], keywords: Mapping[str, object]) -> str:
    parts = first + [f"{key}={it!r}" if _is_name(key) else f"**{ {key: it}!r}" for key, it in keywords.items()]
    line = f"{function}({', '.join(parts)})"
    return line if len(line) <= _WIDTH else f"{function}(\n" + "".join(f"    {it},\n" for it in parts) + ")"
