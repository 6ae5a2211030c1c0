"""What a built page states, worked out again under the settings in force."""

import re
from collections.abc import Collection
from typing import Any

from rules_py.core.library import Book
from rules_py.core.settings import Setting, Values
from rules_py.core.text import Lang, Text

MARKED = re.compile(r"\[([^][]*)\]\(setting:([^)]*)\)")
"""A figure in a glossary's meaning, written as on a page: the book's words, and the name of what they follow."""


def figure_of(book: Book, name: str) -> Text:
    """Return a setting's value or a `@figure`. Raises `KeyError` if the book has neither by this name."""
    if setting := book.settings.get(name):
        return setting.field.show(setting.value)
    return book.figures[name]()


def with_figures(book: Book, marked: str, lang: Lang) -> str:
    """Return marked words with each figure as it is now."""
    return MARKED.sub(lambda it: figure_of(book, it[2]).say(lang), marked)


def without_figures(marked: str) -> str:
    """Return marked words with a blank for each figure, to show until the table's own are known."""
    return MARKED.sub("…", marked)


def names_of(read: Collection[Setting[Any]]) -> str | None:
    """Return the attribute `data-follows` of something that read these settings."""
    return " ".join(sorted(it.name for it in read)) or None


def differences(used: Values, table: Values, read: Collection[Setting[Any]]) -> Text | None:
    """Say where the table's settings are not those that were `used`, among the ones that were `read`."""
    parts = []
    for it in sorted(read, key=lambda it: it.name):
        here, own = (values.get(it, it.default) for values in (used, table))
        if here != own:
            # A reading is a whole sentence, and an example may have several.
            figures = Text(f" ({own}, not {here})", f"（{here}ではなく{own}）") if type(own) is int else ""
            parts.append(it.label + figures)
    if not parts:
        return None
    lead = (
        Text("This uses its sender's settings. ", "送った人の設定で計算しています。")
        if used
        else Text("This keeps to the book's rules. ", "ここでは本のルールのまま計算しています。")
    )
    return lead + Text("Your table differs: ", "あなたの卓との違い：") + Text("; ", "、").join(parts) + Text(".", "。")
