"""Runs a notebook's cells for their HTML, which a walk-through does not store."""

import ast
import io
import json
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from mkdocs.exceptions import PluginError


def drawn(path: Path) -> dict[int, str]:
    """The HTML of each cell's last expression, by the cell's place.

    Only a notebook that uses `rules_py.views` and stores no HTML is run; any other is published as it was saved. It
    runs in this process, as plain Python, because starting a kernel for each would take longer than all its pages.
    """
    cells = json.loads(path.read_bytes())["cells"]
    code = {place: "".join(it["source"]) for place, it in enumerate(cells) if it["cell_type"] == "code"}
    has_html = any("text/html" in output.get("data", {}) for it in cells for output in it.get("outputs", ()))
    if has_html or not any("rules_py.views" in source for source in code.values()):
        return {}
    names: dict[str, Any] = {"__name__": "__main__"}
    found = {}
    for place, source in code.items():
        try:
            with redirect_stdout(io.StringIO()):
                html = html_of(evaluate(source, names))
        except Exception as error:
            raise PluginError(f"{path}: cell {place + 1}: {type(error).__name__}: {error}") from error
        if html:
            found[place] = html
    return found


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
