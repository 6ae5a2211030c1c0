"""Rules in a notebook. Each display is a widget in Jupyter, and through its HTML the same thing on the site."""

from collections.abc import Iterable, Mapping
from importlib.util import find_spec
from itertools import accumulate
from typing import TYPE_CHECKING, Any, overload

from rules_py.app.calculator.html.results import result_html
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.app.kit.html.pictures import diagram
from rules_py.app.storage.store import fingerprint
from rules_py.core import AnyRule, Diagram, InputError, Result
from rules_py.core.examples import read_examples
from rules_py.core.library import Book
from rules_py.core.text import Lang, as_text
from rules_py.views.terminal import result_text

if TYPE_CHECKING:
    from rules_py.views.notebook.widgets import Calculator

# A notebook is published one level below its book's first page.
BOOK = "../"


class Shown:
    """One run of a rule, displayed with its working. `values` is what the rule returned."""

    def __init__(self, result: Result, lang: Lang) -> None:
        self.values = result.values
        self._result = result
        self._lang = lang

    def __repr__(self) -> str:
        return result_text(self._result, self._lang)

    def _repr_html_(self) -> str:
        return str(result_html(Frame(self._lang, base=BOOK), self._result))

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        widget = _as_widget(result_html(Frame(self._lang), self._result), options)
        return widget | {"text/plain": repr(self), "text/html": self._repr_html_()}


class Pictured:
    """A diagram, such as a story's map."""

    def __init__(self, picture: Diagram, lang: Lang) -> None:
        self._picture = picture
        self._lang = lang

    def __repr__(self) -> str:
        rows: dict[int, list[str]] = {}
        cells, columns = self._picture.cells, self._picture.columns
        for cell, start in zip(cells, accumulate((it.across for it in cells), initial=0), strict=False):
            rows.setdefault(start // columns, []).append(as_text(cell.label).say(self._lang).center(5 * cell.across))
        return "\n".join("".join(row).rstrip() for row in rows.values())

    def _repr_html_(self) -> Html:
        return tag("figure.rc-figure", diagram(Frame(self._lang), self._picture))

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        markup = self._repr_html_()
        return _as_widget(tag("div.rc", markup), options) | {"text/plain": repr(self), "text/html": str(markup)}


def _as_widget(markup: Html, options: Mapping[str, object]) -> dict[str, Any]:
    """A widget can carry the site's style sheet without it being stored in the notebook."""
    if not find_spec("ipywidgets"):
        return {}
    from rules_py.views.notebook.widgets import styled

    return dict(styled(markup)._repr_mimebundle_(**options))


@overload
def show(rule: AnyRule, /, *, lang: Lang = "en", dice: Iterable[int] | None = None, **inputs: object) -> Shown: ...
@overload
def show(picture: Diagram, /, *, lang: Lang = "en") -> Pictured: ...
def show(
    rule: AnyRule | Diagram, /, *, lang: Lang = "en", dice: Iterable[int] | None = None, **inputs: object
) -> Shown | Pictured:
    """Display a diagram, or one result with its working. Dice are random unless given. Raises `InputError`."""
    return Pictured(rule, lang) if isinstance(rule, Diagram) else Shown(rule.run(inputs, dice), lang)


def calculator(
    rule: AnyRule, /, *, lang: Lang = "en", dice: Iterable[int] | None = None, **inputs: object
) -> "Calculator":
    """Return a rule's form as ipywidgets, starting from the inputs and dice given, or else from its first example."""
    if not find_spec("ipywidgets"):
        raise ImportError("Widgets need ipywidgets: install rules-py with its notebooks extra.")
    from rules_py.views.notebook.widgets import Calculator

    book = Book.of(rule)
    form = _starting_form(book, rule, inputs, dice, lang)
    return Calculator(
        Frame(lang, f"rc-{fingerprint([rule.id, form.drafts, form.tape])}", BOOK), book, form, named=inputs.keys()
    )


def _starting_form(
    book: Book, rule: AnyRule, inputs: Mapping[str, object], dice: Iterable[int] | None, lang: Lang
) -> Form:
    if unknown := inputs.keys() - rule.inputs.keys():
        raise TypeError(f"{rule.id} has no input {min(unknown)}; its inputs are {', '.join(rule.inputs)}")
    examples = read_examples(book).values() if (book.folder / "examples.toml").exists() else ()
    if example := next((it for it in examples if it.rule is rule), None):
        if not inputs and dice is None:
            return Form.of(example.check(lang))
        inputs = {
            name: value for name, value in example.check(lang).inputs.items() if rule.inputs[name].required
        } | dict(inputs)
    try:
        if dice is not None:
            return Form.of(rule.run(inputs, dice))
        inputs = rule.read(inputs)
    except InputError as error:
        # The form shows a bad input in place. Dice that do not fit have no place in it.
        if error.name == "dice":
            raise
    return Form(rule, draft_all(rule.inputs, inputs), {})
