"""Each of a book's rules as its author wrote it, with every definition in the book that it leads to."""

import ast
import sys
from collections.abc import Iterator
from copy import copy
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from textwrap import dedent
from typing import Any

from rules_py.core import Formula
from rules_py.core.fields import book_module_of
from rules_py.core.library import Book


def definitions(book: Book) -> dict[str, dict[str, Any]]:
    """By a rule's id, or else by module and name: its `name` and `text`, and the keys of the others that it `uses`.

    A formula is `open` from the start, since it is what the page states. A `plain` text is not Python.
    """
    modules = _Modules(book.module)
    found: dict[str, dict[str, Any]] = {}
    pending: list[tuple[str, str, ast.stmt]] = []
    for rule in book.rules.values():
        if rule.source is not None:
            found[rule.id] = {"name": rule.id, "text": rule.source, "uses": [], "plain": True}
        elif node := modules.function(rule.definition):
            pending.append((rule.id, rule.definition.__module__, node))
    while pending:
        key, module, node = pending.pop()
        if key in found:
            continue
        used = {f"{home}:{name}": (home, it) for home, name, it in modules.named_in(module, node) if it is not node}
        found[key] = {"name": key.rpartition(":")[2], "text": modules.text(module, node), "uses": list(used)}
        if isinstance(vars(sys.modules[module]).get(found[key]["name"]), Formula):
            found[key]["open"] = True
        pending += [(other, *place) for other, place in used.items()]
    return found


class _Modules:
    """The modules of one book, each parsed once."""

    def __init__(self, book_module: str) -> None:
        self._book_module = book_module
        self._parsed: dict[str, tuple[list[str], ast.Module]] = {}
        self._find = cache(lambda module, name: list(self._search(module, name)))

    def _read(self, module: str) -> tuple[list[str], ast.Module]:
        if module not in self._parsed:
            file = getattr(sys.modules.get(module), "__file__", None) or ""
            is_own = book_module_of(module) == self._book_module and file.endswith(".py")
            text = Path(file).read_text("utf-8-sig") if is_own else ""
            self._parsed[module] = text.split("\n"), ast.parse(text)
        return self._parsed[module]

    def text(self, module: str, node: ast.stmt) -> str:
        return dedent("\n".join(self._read(module)[0][_first_line(node) - 1 : node.end_lineno]))

    def function(self, function: Any) -> ast.stmt | None:
        """The statement at the top of its module that holds a function: its own, or that of whatever made it."""
        line, body = function.__code__.co_firstlineno, self._read(function.__module__)[1].body
        return next((it for it in body if _first_line(it) <= line <= (it.end_lineno or 0)), None)

    def named_in(self, module: str, node: ast.stmt) -> Iterator[tuple[str, str, ast.stmt]]:
        """The definitions that a statement names: for a function, those in its body before those in its heading."""
        parts = [node]
        if isinstance(node, ast.FunctionDef):
            heading = copy(node)
            heading.body = []
            parts = [*node.body, heading]
        nodes = [it for part in parts for it in ast.walk(part)]
        own = {it.arg for it in nodes if isinstance(it, ast.arg)}
        own |= {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
        for it in nodes:
            match it:
                case ast.Attribute(ast.Name(holder), name) if holder not in own:
                    yield from self._find(getattr(vars(sys.modules[module]).get(holder), "__name__", ""), name)
                case ast.Name(name) if name not in own:
                    yield from self._find(module, name)

    def _search(self, module: str, name: str) -> Iterator[tuple[str, str, ast.stmt]]:
        for node in reversed(self._read(module)[1].body):
            match node:
                case (
                    ast.FunctionDef(own)
                    | ast.ClassDef(own)
                    | ast.Assign([ast.Name(own)])
                    | ast.AnnAssign(ast.Name(own))
                ) if own == name:
                    yield module, name, node
                    return
                case ast.ImportFrom(source, aliases, level):
                    home = resolve_name("." * level + (source or ""), sys.modules[module].__package__)
                    for alias in aliases:
                        if name == (alias.asname or alias.name) and home != module:
                            yield from self._search(home, alias.name)
                            return


def _first_line(node: ast.stmt) -> int:
    return min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))
