"""A text as a row of parts, whether it was plain text or Markdown."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

Kind = Literal["heading", "text", "item", "note", "call-out", "table", "fence"]

JAPANESE = r"[\u3040-\u30ff\u4e00-\u9fff]"
NUMBERS = r"\d{1,3}(?: ?[-~] ?\d{1,3}|\+|以上|以下| or (?:less|more|lower|higher))?"
"""What a table's row may begin with."""
DEEPEST = 4
"""Of lists, and of a plain text's headings. What lies deeper is set at this level."""
LONGEST_SENTENCE = 400
# Unlike `narrow`, this leaves ー, which is a letter of many names.
_FOLD = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("　\xa0−–〜’", "  --~'")
_SENTENCE = re.compile(r"\S.*?(?:。|[.!?](?=\s|$)|$)")


def fold(text: str) -> str:
    """The form in which wording is recognised: half-width, with every character still in its place."""
    return text.translate(_FOLD)


def joined(lines: Sequence[str]) -> str:
    """Wrapped lines as one. Japanese may be broken anywhere, and has no space there."""
    ends = ("" if re.search(JAPANESE, above[-8:] + it[:8]) else " " for above, it in pairwise(lines))
    return lines[0] + "".join(end + it for end, it in zip(ends, lines[1:], strict=True))


@dataclass(eq=False)
class Part:
    """A heading, paragraph, list item, note, table or fence, which begins at `line` of the text.

    `level` is a heading's, or how deep anything else lies. `marker` is an item's number, a fence's info or a quote's >.
    In a Markdown file, `source` is the part as it was written, and `text` is without its emphasis.
    """

    kind: Kind
    line: int
    text: str = ""
    level: int = 0
    marker: str = ""
    rows: list[list[str]] = field(default_factory=list)
    source: str = ""
    source_rows: list[list[str]] = field(default_factory=list)

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @property
    def has_headings(self) -> bool:
        """Whether a table's first row names its columns, rather than being the row for some number."""
        return bool(self.source_rows) or not re.fullmatch(NUMBERS, fold(self.rows[0][0]))

    @cached_property
    def sentences(self) -> list[str]:
        """Its folded sentences without their stops, but for any too long to be a rule that could be read."""
        found = _SENTENCE.findall(self.folded) if self.kind in ("text", "item", "note") else []
        return [it.rstrip("。.! ") for it in found if len(it) <= LONGEST_SENTENCE]


@dataclass(eq=False)
class Section:
    """The parts under one heading, as far as the next of any level."""

    heading: Part
    parts: list[Part] = field(default_factory=list)

    @cached_property
    def title(self) -> str:
        """The heading without its number or a remark in brackets."""
        text, folded = self.heading.text, self.heading.folded
        number = re.match(r"(?:[\[(【]?\d+(?:[-.]\d+)*[\])】.: ]|第.{1,3}[章節部])\s*", folded)
        remark = re.search(r" ?\([^()]*\)$", folded)
        return text[number.end() if number else 0 : remark.start() if remark else None].strip() or text

    def sentences(self) -> Iterator[tuple[Part, str]]:
        return ((part, sentence) for part in self.parts for sentence in part.sentences)


def sections_of(parts: list[Part]) -> list[Section]:
    """Group parts, of which the first is the title."""
    sections: list[Section] = []
    for part in parts:
        sections.append(Section(part)) if part.kind == "heading" else sections[-1].parts.append(part)
    return sections
