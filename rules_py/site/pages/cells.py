"""Runs a cell as plain Python, and draws its value."""

import ast
from typing import Any


def evaluate(source: str, names: dict[str, Any]) -> Any:
    """Run a cell among these names, and return its last expression, as Jupyter would display it."""
    statements = ast.parse(source, "<cell>").body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names) if isinstance(last, ast.Expr) else None


def html_of(value: Any) -> str | None:
    """A value's HTML, asked for as Jupyter would, but first in the way that makes no widget."""
    if hasattr(value, "_repr_html_"):
        return str(value._repr_html_())
    return value._repr_mimebundle_().get("text/html") if hasattr(value, "_repr_mimebundle_") else None
