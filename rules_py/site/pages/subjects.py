"""`answers.json`: the names of all that the search box can answer, so that it need not import a book to know them."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from rules_py.app.kit.figures import without_figures
from rules_py.app.search.dice import dice_names
from rules_py.app.search.inputs import slots
from rules_py.app.search.rows import COLUMN, ROW, as_grid, cell_text, numbered_columns
from rules_py.app.search.subjects import Subject, command_key
from rules_py.app.search.words import key_of, spellings
from rules_py.core import AnyRule, DiceText, Flag, Number, OneOf
from rules_py.core.fields import Field, Prominence, spell
from rules_py.core.lookup import Lookup, spans
from rules_py.core.text import Card, Lang, Text
from rules_py.site.pages.contents import AIDS
from rules_py.site.pages.embeds import table_anchor
from rules_py.site.pages.site_book import SiteBook
from rules_py.site.pages.site_page import SitePage

Phrase = tuple[str, str, str | None]

_TABLE_WORD = re.compile(r"\s*\btable\b|(?:算出|一覧)?表$|一覧$", re.IGNORECASE)
_HEAD_WORD = re.compile(r"(?<![A-Za-z])[A-Z]{2,3}(?![A-Za-z])|[a-z]{3,}$|[一-鿿]{2}$|[ァ-ヶー]{3,}$")
_YES_OR_NO = {"true": ("yes", "true", "はい", "あり"), "false": ("no", "false", "いいえ", "なし")}


class Spot(NamedTuple):
    """Where a rule or a table is shown: its address in the book, its sections' other names, its calculator's layout."""

    to: str
    names: Sequence[str] = ()
    layout: Mapping[str, Any] = {}


def subjects_json(site_pages: Iterable[SitePage]) -> str:
    """The subjects of every book among these rendered pages."""
    pages = [it for it in site_pages if it.site_book]
    found: list[Subject] = []
    for site_folder in pages[0].contents.books if pages else ():
        assert site_folder.site_book
        own = sorted(
            (it for it in pages if it.site_folder is site_folder), key=lambda it: list(site_folder.pages).index(it.name)
        )
        base = "" if own[0].contents.at_root else f"{site_folder.site_book.book.id}/"
        glossary = site_folder.glossary.url.removeprefix(base) if site_folder.glossary else ""
        found += Catalogue(site_folder.site_book, own[0].edition.lang, base).subjects(_spots(own, base), glossary)
    empty = Subject._field_defaults
    kept = [{name: it for name, it in one._asdict().items() if name not in empty or it} for one in found]
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":"))


def _spots(site_pages: Sequence[SitePage], base: str) -> dict[str, Spot]:
    """Find the first place of each calculator and table, on a page that states the rules if there is one."""
    assert site_pages[0].site_book
    others, spots = site_pages[0].site_book.names, dict[str, Spot]()
    for site_page in sorted(site_pages, key=lambda it: it.name in (*AIDS, "index")):
        page = site_page.page.url.removeprefix(base).removeprefix("./")
        for embed in site_page.embedded("calculator", "stated", "table"):
            heading = embed.section and f"#{embed.section}"
            layout = {name: it for name in ("values", "odds", "drop") if (it := embed.options.get(name))}
            for name in filter(None, (embed.argument, embed.options.get("table"))):
                is_rule = embed.name != "table" and name == embed.argument
                first = Spot(page + heading, (), layout) if is_rule else Spot(f"{page}#{table_anchor(name)}")
                spot = spots.get(name, first)
                spots[name] = spot._replace(names=[*spot.names, *others.get(site_page.name + heading, ())])
    return spots


class Catalogue:
    """Makes the subjects of one book, in one language. A name that the glossary has is known by all of the term's."""

    def __init__(self, site_book: SiteBook, lang: Lang, base: str) -> None:
        self._site_book = site_book
        self._book = site_book.book
        self._lang = lang
        self._base = base
        self._terms = {
            it.id: [*_both(it.name), *filter(None, [it.reading]), *it.also] for it in site_book.glossary.values()
        }
        self._synonyms: dict[str, list[str]] = {}
        for term in site_book.glossary.values():
            for name in _both(term.name):
                self._synonyms.setdefault(key_of(name), []).extend(self._terms[term.id])

    def subjects(self, spots: Mapping[str, Spot], glossary: str = "") -> Iterator[Subject]:
        """Yield them all. A rule that is on no page opens at the top of the book's first, unless it is a move."""
        book = self._book
        spelt = [(spelling, it.word, None) for it in dice_names(book) for spelling in it.spellings]
        yield self._subject("dice", "dice", Text("Dice", "ダイス"), "", [])._replace(phrases=spelt)
        for term in self._site_book.glossary.values():
            to = glossary and f"{glossary}#{term.anchor}"
            subject = self._subject("term", term.id, term.name, to, _both(term.name), self._terms[term.id])
            text, marked = term.meaning.say(self._lang), term.marked.say(self._lang)
            figures = {} if marked == text else {"marked": marked, "blank": without_figures(marked)}
            yield subject._replace(text=text, **figures)  # type: ignore[arg-type]
        played = set()
        for screen in book.screens.values():
            for move in screen.moves.values():
                if move.rule.id not in spots and "state" in move.rule.inputs:
                    played.add(move.rule.id)
                    names = [*_both(move.title), *_both(move.rule.title)]
                    subject = self._subject("move", f"{screen.name}.{move.id}", move.title, f"{screen.name}/", names)
                    fields = {name: it for name, it in slots(move.rule).items() if name not in move.given}
                    yield self._with_inputs(subject, fields)
        # Of two rules with one name the earlier answers, and that should be the one whose own name it is.
        for rule in sorted(book.rules.values(), key=lambda it: bool(it.also)):
            if rule.id not in played:
                yield self._rule(rule, spots.get(rule.id, Spot("")))
        for table in book.tables.values():
            yield self._table(table, spots.get(table.id, Spot("")))

    def _subject(
        self, kind: str, name: str, title: Text, to: str, titles: Sequence[str], others: Sequence[str] = ()
    ) -> Subject:
        own = _keys(titles)
        names = _keys([*own, *(self._known_as(titles) if kind != "term" else ()), *others])
        source = self._site_book.short.say(self._lang)
        return Subject(kind, name, self._book.id, title.say(self._lang), source, self._base, to, names, len(own))

    def _known_as(self, names: Iterable[str]) -> list[str]:
        return [other for name in names for other in self._synonyms.get(key_of(name), ())]

    def _rule(self, rule: AnyRule, spot: Spot) -> Subject:
        titles = [*_both(rule.title), rule.id.partition(".")[2], *map(command_key, rule.commands)]
        others = [*spot.names, *(name for it in rule.also for name in _both(it))]
        subject = self._subject("rule", rule.id, rule.title, spot.to, titles, others)
        if "state" not in rule.inputs:
            subject = _hinted(subject, rule.title, [name for it in rule.inputs.values() for name in _both(it.label)])
            subject = _with_results(subject, rule)._replace(is_result=_is_named_for_its_result(rule))
        tracker = self._book.tracker
        lent = rule.inputs if tracker and rule.id in tracker.lenders else ()
        supplied = (*lent, *self._book.switches, "state", "now")
        needs = any(it.required and name not in supplied for name, it in rule.inputs.items())
        return self._with_inputs(subject, slots(rule))._replace(needs=needs, commands=rule.commands, layout=spot.layout)

    def _with_inputs(self, subject: Subject, fields: Mapping[str, Field]) -> Subject:
        phrases: list[Phrase] = []
        taken = {key_of(name) for path, it in fields.items() for name in (*_both(it.label), path)}
        for path, field in fields.items():
            labels = [path.replace(".", " ").replace("_", " "), *_both(field.label)]
            synonyms = [it for it in self._known_as(labels) if key_of(it) not in taken]
            phrases += [(it, path, None) for it in (*labels, *synonyms)]
            phrases += [(words, path, key) for key, names in _options(field) for words in names]
        room = sum(_room(it) for it in fields.values())
        dice_room = sum(isinstance(it.kind, DiceText) for it in fields.values())
        return subject._replace(phrases=_distinct(phrases), room=room, dice_room=dice_room)

    def _table(self, table: Lookup, spot: Spot) -> Subject:
        titles = [it for name in _both(table.title) for it in (name, _TABLE_WORD.sub("", name))]
        titles.append(table.id.partition(".")[2])
        grid = as_grid(table.contents())
        numbered = numbered_columns(grid)
        phrases: list[Phrase] = [(it, "", None) for it in _both(cell_text(grid.head[0]))]
        for column, head in list(enumerate(grid.head))[1:]:
            phrases += [(it, COLUMN, str(column)) for it in _both(cell_text(head))]
        # A row is known by its first words, and by each of them if they are a list.
        named = next((it for it in range(len(grid.head)) if it not in numbered), None)
        for place, row in enumerate(grid.rows.values()):
            cells = [row[it] for it in dict.fromkeys([0, named]) if it is not None and not spans(row[it])]
            words = [part for cell in cells for it in _both(cell_text(cell)) for part in (it, *re.split("[,、]", it))]
            phrases += [(it, ROW, str(place)) for it in words if len(it) <= 40]
        # A section is found by the names of the table's rows too, but the table is not called by them.
        rows = _keys(words for words, path, _ in phrases if path == ROW)
        others = [it for it in spot.names if key_of(it) not in rows]
        subject = self._subject("table", table.id, table.title, spot.to, titles, others)
        subject = _hinted(subject, table.title, _both(cell_text(grid.head[0])))
        return subject._replace(phrases=_distinct(phrases), room=1)


def _hinted(subject: Subject, title: Text, labels: Sequence[str]) -> Subject:
    """Add a title's main word, the last before any qualifier, and its abbreviations, unless an input is so labelled."""
    short = [
        _TABLE_WORD.sub("", re.split(r"[(（,]| (?:and|by|for|in|of|on|with) ", it)[0].strip())
        for it in (title.en, title.ja)
    ]
    words = _keys(word for it in short for word in _HEAD_WORD.findall(it))
    hints = [it for it in words if it not in (*subject.names, *_keys(labels))]
    return subject._replace(names=[*subject.names, *hints], hints=len(hints))


def _is_named_for_its_result(rule: AnyRule) -> bool:
    return [(it.label.en, isinstance(it.kind, Number)) for it in rule.values.values()] == [(rule.title.en, True)]


def _with_results(subject: Subject, rule: AnyRule) -> Subject:
    """Add the names of the numbers that a rule works out from a whole group of inputs, as HP is from abilities."""
    asked = slots(rule)
    if not all("." in path for path in asked):
        return subject
    taken = [*subject.names, *_keys(name for it in asked.values() for name in _both(it.label))]
    numbers = (it for it in rule.values.values() if isinstance(it.kind, Number) and it.prominence is Prominence.MAIN)
    results = [it for it in _keys(name for field in numbers for name in _both(field.label)) if it not in taken]
    return subject._replace(names=[*subject.names, *results], hints=subject.hints + len(results), results=results)


def _both(text: Text) -> list[str]:
    return [*spellings(text.en), *spellings(text.ja)]


def _keys(names: Iterable[str]) -> list[str]:
    return [it for it in dict.fromkeys(map(key_of, names)) if it and not it.isdigit()]


def _distinct(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Leave out repeats, and any phrase that is only a number."""
    return list({(key_of(it[0]), *it[1:]): it for it in phrases if _keys(it[:1])}.values())


def _options(field: Field) -> Iterator[tuple[str, Sequence[str]]]:
    if isinstance(field.kind, Flag):
        yield from _YES_OR_NO.items()
    elif isinstance(field.kind, OneOf):
        for key, label in field.kind.options.items():
            corner = [label.corner] if isinstance(label, Card) and not label.symbol and not label.art else []
            yield spell(key), [spell(key), *_both(label), *corner]


def _room(field: Field) -> int:
    """Count the numbers that an input can take."""
    if isinstance(field.kind, OneOf):
        return getattr(field.kind, "most", 1) * any(spell(it).isdigit() for it in field.kind.options)
    return 1
