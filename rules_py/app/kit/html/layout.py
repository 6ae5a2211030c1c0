"""An author's choices for one calculator."""

import re
from collections.abc import Sequence
from typing import NamedTuple

SLOT = re.compile(r"\{(\w+)\}")


class Layout(NamedTuple):
    """How a page sets out a calculator. Its words are in the page's language.

    A `sentence` has `{name}` for each input and value in it. A `lesson` keeps to its story's numbers, whatever
    the saves, switches and settings. `values` are those in front; `more` and `working` are the titles of folds;
    `odds` is the line that stands for the charts, less those in `drop`. The boxes in `blank` start empty.
    """

    sentence: str = ""
    fold: Sequence[str] = ()
    print: bool = False
    lesson: bool = False
    story: str = ""
    values: Sequence[str] = ()
    more: str = ""
    working: str = ""
    odds: str = ""
    drop: Sequence[str] = ()
    blank: Sequence[str] = ()
