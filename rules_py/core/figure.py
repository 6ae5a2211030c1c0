"""Figures that stand in a page's prose and follow the settings."""

from collections.abc import Callable

from rules_py.core.text import Text, as_text, number


class Figure:
    """Words or a number worked out from the settings, such as a range. Made by `@figure`."""

    def __init__(self, function: Callable[[], Text | str | int]) -> None:
        self.name = function.__name__
        self._function = function

    def __call__(self) -> Text:
        """Return the figure under the settings in force."""
        found = self._function()
        return Text(number(found)) if isinstance(found, int) else as_text(found)


def figure(function: Callable[[], Text | str | int]) -> Figure:
    """Declare a function of the settings, which a page shows with `[the book's words](setting:NAME)`."""
    return Figure(function)
