"""Finding the fences in Markdown, on a book's page or in the box on a table's page."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_py.plain.blocks import Block

_MARKS = re.compile(r"(\s*)(`{3,}|~{3,})([^`]*)")


class Fence(NamedTuple):
    """A fenced `block` of any kind, and its `indent`. It `ends` on that line, or with the text if it is not closed."""

    block: Block
    indent: str
    ends: int
    is_closed: bool


def read_fences(text: str, file: str = "") -> Iterator[Fence]:
    """Yield each outermost fence. Lines count from 1, and backticks may be of either width."""
    lines = text.split("\n")
    numbered = enumerate(lines, 1)
    for first, line in numbered:
        if opening := _MARKS.fullmatch(line.replace("｀", "`")):
            closing = next((at for at, it in numbered if _closes(it.replace("｀", "`").strip(), opening[2])), 0)
            inside = (it.removeprefix(opening[1]) for it in lines[first : closing - 1 if closing else None])
            block = Block(line[opening.start(3) :].strip(), "\n".join(inside), file, first)
            yield Fence(block, opening[1], closing or len(lines), bool(closing))


def _closes(line: str, marks: str) -> bool:
    return line.startswith(marks) and not line.strip(marks[0])
