"""Results and forms as HTML, text and widgets. The functions for notebooks are the public part."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules_py.views.notebook.books import open_book
    from rules_py.views.notebook.calculator import calculator
    from rules_py.views.notebook.displays import show
    from rules_py.views.notebook.questions import ask
    from rules_py.views.notebook.scene import scene
    from rules_py.views.notebook.sweeps import what_if

__all__ = ["ask", "calculator", "open_book", "scene", "show", "what_if"]
_MODULES = {
    "ask": "questions",
    "calculator": "calculator",
    "open_book": "books",
    "scene": "scene",
    "show": "displays",
    "what_if": "sweeps",
}


def __getattr__(name: str) -> object:
    # Imported on first use, so that the browser, which needs the other views, never downloads these.
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module(f"rules_py.views.notebook.{_MODULES[name]}"), name)
