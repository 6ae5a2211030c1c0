"""`[words](setting:NAME)` and `data-when="SETTING=VALUE"`: checking them against the book."""

import re
from typing import Any

from rules_py.app.kit.figures import MARKED, figure_of, names_of, without_figures
from rules_py.app.kit.html.markup import join, tag
from rules_py.core import AuthorError, InputError, OneOf, Setting
from rules_py.core.fields import spell
from rules_py.core.library import Book
from rules_py.core.settings import watching
from rules_py.core.text import COLON, Lang, Text
from rules_py.site.pages.sources import unknown

_AT_YOUR_TABLE = Text("At your table", "この卓のルール")
_INSTEAD = Text("On this point, it replaces our reading below.", "この点は、下の解釈の代わりにこちらを使います。")


def followed(book: Book, name: str, words: str, lang: Lang) -> str:
    """The names of the settings that a figure follows. Raises AuthorError unless `words` are the book's figure."""
    if name not in book.settings | book.figures:
        raise unknown(Text("setting or figure", "設定"), name, book.settings | book.figures)
    with watching() as read:
        figure = figure_of(book, name).say(lang)
    if words != figure:
        raise AuthorError(
            f"the page says {words!r}, but the book's figure is {figure!r}",
            f"本文は「{words}」ですが、設定の値は「{figure}」です",
        )
    if not (names := names_of(read)):
        raise AuthorError(f"the figure {name} reads no setting")
    return names


def marked_attributes(book: Book, marked: str, lang: Lang) -> dict[str, str]:
    """What lets an element follow the figures in plain words, such as a glossary's meaning. Empty if there are none."""
    names = {it for words, name in MARKED.findall(marked) for it in followed(book, name, words, lang).split()}
    return (
        {"data-marked": marked, "data-blank": without_figures(marked), "data-follows": " ".join(sorted(names))}
        if names
        else {}
    )


def passage_attributes(setting: Setting[Any], values: str) -> dict[str, str]:
    """The attributes of a passage that holds under these values, such as `hour` or `0,2..9`."""
    wanted: list[str] = []
    try:
        for value in values.split(","):
            if ends := re.fullmatch(r"(-?\d+)\.\.(-?\d+)", value):
                wanted += map(spell, range(setting.read(ends[1]), setting.read(ends[2]) + 1))
            else:
                wanted.append(spell(setting.read(value)))
    except InputError as error:
        raise AuthorError(error.message) from error
    off = {} if spell(setting.default) in wanted else {"hidden": "", "data-search-exclude": ""}
    return {"data-under": f"{setting.name}={','.join(wanted)}", **off}


def overruling(setting: Setting[Any], lang: Lang) -> str:
    """What heads a call-out that gives the book's reading: a passage for each other one, shown while it is in force."""
    readings = setting.kind.options if isinstance(setting.kind, OneOf) else {}
    label, instead = tag("span.rb-label", _AT_YOUR_TABLE.say(lang)), tag("span", _INSTEAD.say(lang))
    return join(
        tag(
            "span.rb-overruling",
            (label, " ", tag("b", (setting.label + COLON + words).say(lang)), " ", instead),
            **passage_attributes(setting, spell(key)),
        )
        for key, words in readings.items()
        if key != setting.default
    )
