"""Declarations that the text seems to make. The compiler is their judge."""

import re
from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass, field
from functools import cached_property

from rules_py.core import Text, squeeze
from rules_py.core.text import Lang
from rules_py.plain.blocks import JAPANESE_KINDS
from rules_py.site.build.errors import BuildError
from rules_py.site.importer.parts import Part, Section, fold
from rules_py.site.importer.report import Report

MOST_DECLARATIONS = 300
DICE = r"(?<![A-Za-z0-9])\d{0,2}[Dd](?:\d{1,3}|%)(?![A-Za-z0-9])"
NAME = r"[^\W\d_][\w ・']{0,29}"


@dataclass(eq=False)
class Draft:
    """A line of `rules`, or a whole fence, that follows `part` and takes the place of what it `replaces`.

    It `declares` some names and `uses` others. One that only `serves` others is dropped unless one of them is kept.
    What was `assumed` for it, and what was `left` out of it, are reported if it is kept.
    """

    part: Part
    text: str
    info: str = "rules"
    declares: Sequence[str] = ()
    uses: Sequence[str] = ()
    replaces: Sequence[Part] = ()
    serves: bool = False
    assumed: list[Text] = field(default_factory=list)
    left: list[tuple[int, Text]] = field(default_factory=list)
    likely: dict[str, str] = field(default_factory=dict)
    """A range for each name that it uses, in case the text gives none."""
    lines: Sequence[int] = ()
    """Where it was read, if not at its part alone."""

    def info_in(self, lang: Lang) -> str:
        """What follows its backticks, as that language's manual writes it. An author's own fence keeps its words."""
        kind, space, rest = self.info.partition(" ")
        return (JAPANESE_KINDS[kind] if lang == "ja" and self.part.kind != "fence" else kind) + space + rest


@dataclass
class Reading:
    """A text, and what has been read from it so far. `kinds` says what each name is, by its squeezed spelling."""

    sections: list[Section]
    lang: Lang
    report: Report
    drafts: list[Draft] = field(default_factory=list)
    kinds: dict[str, tuple[str, str]] = field(default_factory=dict)
    groups: dict[str, Sequence[str]] = field(default_factory=dict)
    read: set[tuple[Part, str]] = field(default_factory=set)
    """The sentences that something has been made of, or said about."""

    def add(self, kind: str, draft: Draft) -> Draft:
        self.drafts.append(draft)
        require_few(self.drafts)
        for name in draft.declares:
            self.kinds.setdefault(squeeze(name), (name, kind))
        return draft

    def find(self, words: str, *kinds: str) -> str:
        """The name that these words are, if it is of one of the `kinds`, or of any when none is given."""
        name, kind = self.kinds.get(squeeze(words.strip("【】「」『』《》 ")), ("", ""))
        return name if kind in kinds or not kinds else ""

    def names(self, *kinds: str) -> list[str]:
        return [name for name, kind in self.kinds.values() if kind in kinds]

    def unused(self, title: str, noun: Text) -> str:
        """A name for something under this heading: the heading's words, with `noun` if they are taken."""
        words, own = " ".join(re.findall(r"[\w・']+", title)).lstrip("0123456789０１２３４５６７８９_ "), self.say(noun)
        if not words or len(words) > 30:
            words, own = own.capitalize(), ""
        longer = self.say(Text(f"{words} {own}".strip(), words.removesuffix(own) + own))
        tries = (f"{longer} {n}" if n > 1 else (words, longer)[n] for n in range(len(self.kinds) + 3))
        return next(it for it in tries if not self.find(it))

    def say(self, words: Text) -> str:
        return words.say(self.lang)

    def sentences(self) -> Iterator[tuple[Section, Part, str]]:
        return ((section, *it) for section in self.sections for it in section.sentences())

    @cached_property
    def _whole(self) -> tuple[str, str]:
        parts = (part for section in self.sections for part in section.parts)
        text = "\n".join(it.text + "\n".join(cell for row in it.rows for cell in row) for it in parts)
        return text, fold(text)

    @property
    def folded(self) -> str:
        return self._whole[1]

    def as_printed(self, name: str) -> str:
        """A name that was read from folded words, as the book already has it, or else as the text first prints it."""
        name = name.strip("【】「」『』《》 ")
        at = -1 if (known := self.find(name)) else self.folded.find(name)
        return known or (self._whole[0][at : at + len(name)] if at >= 0 else name)


def require_few(found: Sized) -> None:
    """Refuse a text that has too many declarations. Each is compared with the rest, and with the whole text."""
    if len(found) > MOST_DECLARATIONS:
        raise BuildError(
            f"this text has more than {MOST_DECLARATIONS} formulas, tables and checks: import a part at a time",
            f"式、表、判定が{MOST_DECLARATIONS}個を超えています。いくつかに分けて読み込んでください",
        )


def any_of(names: Sequence[str]) -> str:
    """A pattern for any of these names in folded words, bare or in 【】, and not within a longer name."""
    spelt = "|".join(re.escape(fold(it)) for it in sorted(names, key=len, reverse=True)) or "(?!)"
    return rf"(?<![A-Za-z\u30a0-\u30fa\u30fc\u4e00-\u9fff])【?(?:{spelt})】?(?![A-Za-z])"


def capitalised(name: str) -> str:
    return name[:1].upper() + name[1:]
