"""A page as its author wrote it, for telling them where and what a mistake is."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from rules_py.core import AuthorError, Text

_MOST_LISTED = 24
_QUOTED = re.compile(r"(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|^ *(~~~+).*?^ *\2|<!--.*?-->", re.DOTALL | re.MULTILINE)


class Source:
    """Finds the lines of what Markdown has read, since that keeps no places. Code and comments do not count."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._met: Counter[str] = Counter()

    @cached_property
    def text(self) -> str:
        """The page, less its code and comments."""
        text = self.path.read_text("utf-8-sig", "replace") if self.path.is_file() else ""
        return _QUOTED.sub(lambda quoted: "\n" * quoted[0].count("\n"), text)

    def lines_of(self, pattern: str) -> list[int]:
        """The line of each match."""
        return [self.text.count("\n", 0, it.start()) + 1 for it in re.finditer(pattern, self.text, re.MULTILINE)]

    def next_match(self, pattern: str) -> Callable[[], int]:
        """What finds the line of the first match, and when asked again of the second, and so on. 0 if there is none.

        Only a mistake needs it, and finding every embed's and link's would read the page once for each.
        """
        self._met[pattern] += 1
        met = self._met[pattern]
        return lambda: max(self.lines_of(pattern)[:met], default=0)


def did_you_mean(name: str, known: Iterable[str], cutoff: float = 0.5) -> Text:
    """What ends a message about an unknown name: the nearest known one, if any is near."""
    near = get_close_matches(name, list(known), 1, cutoff)
    return Text(f"; did you mean {near[0]!r}?", f"。「{near[0]}」のことですか？") if near else Text()


def unknown(kind: Text, name: str, known: Collection[str]) -> AuthorError:
    """An error for a name that is not among those of its kind. It offers the nearest, or else a short list in full."""
    hint = did_you_mean(name, known)
    if not hint.en and 0 < len(known) <= _MOST_LISTED:
        hint = Text(f"; there are: {', '.join(known)}", f"。あるのは {'、'.join(known)} です")
    return AuthorError(Text(f"unknown {kind.en} {name!r}", f"「{name}」という{kind.ja}はありません") + hint)
