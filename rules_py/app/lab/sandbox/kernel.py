"""The sandbox's Python. It runs a reader's cells, and answers what they draw as the page's own Python would."""

import json
import linecache
import sys
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from types import ModuleType

from rules_py.app.lab.sandbox.cells import evaluate
from rules_py.app.lab.sandbox.output import Emit, Output, short_traceback
from rules_py.app.runtime import entry
from rules_py.core import AnyRule, Rule
from rules_py.core.library import Library
from rules_py.core.text import Lang

OWN = "__main__"
"""The module that holds the cells' names, and so the book of any rule that they declare."""


class Kernel:
    """One notebook's names, with the site's `books` at hand."""

    def __init__(self, books: Sequence[str], lang: Lang) -> None:
        self._books = list(books)
        self._lang = lang
        self._drawn: dict[str, AnyRule] = {}
        self.forget()

    def forget(self) -> None:
        """Start again with no names. What has been drawn goes on working."""
        self._module = sys.modules[OWN] = ModuleType(OWN)

    def run(self, source: str, number: int, emit: Emit) -> bool:
        """Run the notebook's cell of this number, and tell whether it came to its end."""
        file, output = f"<cell {number}>", Output(emit, self._lang)
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)

        def display(*values: object) -> None:
            for value in values:
                self._keep_rule(value)
                output.draw(value)

        names = vars(self._module)
        vars(sys.modules["builtins"])["display"] = display
        sys.stdin = StringIO()
        try:
            with redirect_stdout(output), redirect_stderr(output):
                if (value := evaluate(source, names, file)) is not None:
                    display(value)
        except BaseException as error:  # noqa: BLE001
            output.flush()
            emit("error", short_traceback(error, self._lang))
            return False
        output.flush()
        return True

    def _keep_rule(self, value: object) -> None:
        """A form asks for its rule by id, so each of the reader's needs one that no other has had."""
        rule = getattr(value, "rule", None)
        if isinstance(rule, Rule) and rule.book == OWN:
            while self._drawn.setdefault(rule.id, rule) is not rule:
                rule.id += "_"

    def answer(self, request: str) -> str:
        """Reply to an element in a cell's output, whose request has all of that frame's items.

        If the reader's rule raises, the reply has only an `error`.
        """
        try:
            library = Library([*self._books, OWN])
            library.book(OWN).rules |= self._drawn
            entry.use(library)
            with redirect_stdout(StringIO()):
                return entry.handle(request)
        except BaseException as error:  # noqa: BLE001
            return json.dumps({"error": short_traceback(error, self._lang)})
