"""What every display shares: one thing drawn as text, on the site, and in Jupyter with or without ipywidgets."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rules_py.app.kit.html.markup import Html

# A notebook is published one level below its book's first page.
BOOK = "../"
_VIEWS = Path(__file__).parent
_ASSETS = _VIEWS.parents[1] / "site" / "assets"


class Display:
    """The value of a cell. Its `repr` is its text."""

    book = ""
    """The id of the book that must be at hand for it to be live on the site."""

    def still(self) -> Html:
        """Draw it to be read where none of the site's scripts run."""
        raise NotImplementedError

    def widget(self) -> Any:
        """Return it as ipywidgets."""
        return styled(self.still())

    def _repr_html_(self) -> str:
        """Draw it for a page of the site."""
        return str(self.still())

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        if not has_widgets():
            return {"text/plain": repr(self), "text/html": style() + self.still()}
        # A widget keeps the style sheet out of the saved notebook. ipywidgets 7 has no method that gives its view.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        return {"text/plain": repr(self), "text/html": self.still(), "application/vnd.jupyter.widget-view+json": view}


def has_widgets() -> bool:
    """Tell whether ipywidgets is installed."""
    return find_spec("ipywidgets") is not None


def styled(markup: Html) -> Any:
    """Return a widget that shows markup as the site does."""
    import ipywidgets

    return ipywidgets.HTML(style() + markup)


@cache
def style(*features: str) -> str:
    """Return the site's style for calculators, or that of the `features` named, such as "play"."""
    main = (_ASSETS / "main.css").read_text("utf-8")
    if features:
        sheets = [_ASSETS / it for it in re.findall(rf'"(.+/app/(?:{"|".join(features)})/.+)"', main)]
    else:
        # The calculator's own come first, as far as the first blank line.
        sheets = [_VIEWS / "jupyter.css", *(_ASSETS / it for it in re.findall(r'"(.+)"', main.partition("\n\n")[0]))]
    return "<style>" + "".join(sheet.read_text("utf-8") for sheet in sheets) + "</style>"
