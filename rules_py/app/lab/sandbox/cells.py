"""Running a cell as Jupyter would."""

import ast
from typing import Any


def evaluate(source: str, names: dict[str, Any], file: str = "<cell>") -> Any:
    """Run a cell among these names, and return its last expression."""
    statements = ast.parse(source, file).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), file, "exec"), names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names) if isinstance(last, ast.Expr) else None


def html_of(value: Any) -> str | None:
    """Return a value's HTML, asked for first in the way that makes no widget."""
    if hasattr(type(value), "_repr_html_"):
        html = value._repr_html_()
    else:
        html = value._repr_mimebundle_().get("text/html") if hasattr(type(value), "_repr_mimebundle_") else None
    return None if html is None else str(html)
