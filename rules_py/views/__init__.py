"""Results and forms as HTML, text and widgets. `show` and `calculator`, for notebooks, are the public part."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rules_py.views.notebook.displays import calculator, show

__all__ = ["calculator", "show"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the browser, which needs the other views, never downloads these.
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("rules_py.views.notebook.displays"), name)
