"""A page's fences of declarations, and `::: rule NAME`, as the rule's own text with its calculators."""

from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from rules_py.app.kit.html.declarations import declared_html
from rules_py.app.kit.html.markup import Frame, tag
from rules_py.core import AuthorError, Text
from rules_py.core.library import Book
from rules_py.plain import Compiled, Shown, is_declaration
from rules_py.plain.blocks import KINDS
from rules_py.site.build.declared import fences_of
from rules_py.site.pages.book_embeds import RULE, declared_name
from rules_py.site.pages.site_page import Embed, SitePage
from rules_py.site.pages.sources import did_you_mean, unknown
from rules_py.site.pages.tree import plain_text, put


class Folded(NamedTuple):
    """An embed that stays shut under its title until it is wanted."""

    title: str
    embed: Embed


Parts = list[str | Embed | Folded]


def with_embeds(markdown: str, site_page: SitePage) -> str:
    """Put an embed in the place of each of a page's declarations. Outside the books they are only samples of code."""
    lines, mistakes = markdown.split("\n"), site_page.edition.mistakes
    # MkDocs has taken off any settings at the page's head.
    skipped = site_page.page.file.content_string.count("\n") - markdown.count("\n")
    compiled = site_page.book.declared if site_page.site_book else None
    places = {it.block.line: at for at, it in enumerate(compiled.shown if compiled else ()) if _is_here(it, site_page)}
    for fence in reversed(fences_of(markdown)):
        line, word = fence.block.line + skipped, "".join(fence.block.info.split()[:1])
        problem = None
        if line in places:
            embed = f"\n{fence.indent}::: declared {places[line]}\n"
            lines[fence.block.line - 1 : fence.ends] = [embed]
            problem = (
                None if fence.is_closed else Text("end this fence with ```", "この囲みを ``` の行で閉じてください")
            )
        elif is_declaration(word) and not site_page.edition.library.ids and not site_page.edition.partial:
            problem = Text(
                "declarations need a book: name one in mkdocs.yml, as in extra: {books: [my_game]}",
                "宣言には本が必要です。mkdocs.yml に extra: {books: [my_game]} のように本のIDを書いてください",
            )
        elif site_page.site_book and not is_declaration(word) and get_close_matches(word.lower(), KINDS, 1, 0.78):
            problem = Text(f"```{word} declares nothing", f"```{word} という宣言はありません") + did_you_mean(
                word, KINDS
            )
        if problem:
            mistakes.add(site_page.mistake(problem, line))
    return "\n".join(lines)


def tidy_declared(site_page: SitePage) -> None:
    """Drop a title that only repeats its section's heading, and give a translation the ids that are linked to."""
    tree, heading = site_page.tree, ""
    if not (site_page.site_book and site_page.book.declared):
        return
    for element in tree.css("h1, h2, h3, h4, h5, h6, .rc-declared-title, [data-table] > figcaption"):
        if element.tag not in ("p", "figcaption"):
            heading = plain_text(element)
        elif element.text() == heading:
            element.remove()
    for mark in tree.css("[data-answers-to]"):
        anchor = mark.attrs.sget("data-answers-to")
        is_taken = any(it.id == anchor for it in tree.css("[id]"))
        mark.remove() if is_taken else put(tag("div", id=anchor), instead_of=mark)


def _is_here(shown: Shown, site_page: SitePage) -> bool:
    return site_page.edition.project / shown.block.file == site_page.source.path


def declared_embed(site_page: SitePage, place: str) -> Parts:
    """Show a block where it is written."""
    return list(_parts(site_page, _compiled(site_page.book).shown[int(place)]))


def rule_embed(site_page: SitePage, name: str) -> Parts:
    """Show a block, or one line of a `rules` block, on another page: usually that of another language."""
    book = site_page.book
    compiled = _compiled(book)
    if not (shown := compiled.about(declared_name(book, name))):
        names = [it.name for it in compiled.shown if it.name] + [it.partition(".")[2] for it in book.rules]
        raise unknown(RULE, name, list(dict.fromkeys(_label(book, it).say(site_page.lang) for it in names)))
    # Questions and guided creation link to the heading under which it is written, whose id may be in that language.
    anchor = shown.block.see.partition("#")[2]
    is_translation = Path(shown.block.file).parts[2:] == Path(site_page.page.file.src_uri).parts
    return [*[tag("div", data_answers_to=anchor)] * bool(anchor and is_translation), *_parts(site_page, shown)]


def _compiled(book: Book) -> Compiled:
    if not book.declared:
        raise AuthorError("the book's pages declare nothing", "この本のページには宣言がありません")
    compiled: Compiled = book.declared
    return compiled


def _label(book: Book, name: str) -> Text:
    return _compiled(book).labels.get(name) or Text(name)


def _parts(site_page: SitePage, shown: Shown) -> Iterator[str | Embed | Folded]:
    book, compiled = site_page.book, _compiled(site_page.book)
    # One line of a block names itself.
    title = _label(book, shown.name) if shown.name and shown in compiled.shown else None
    if shown.lines:
        yield declared_html(Frame(site_page.lang), shown.lines, title)
    # A random table needs no calculator, as its dice roll when tapped.
    rules = [it for it in shown.rules if it.inputs or not shown.table]
    if rules:
        yield Embed("calculator", rules[0].id, {"table": shown.table.id} if shown.table else {})
    elif shown.table:
        yield Embed("table", shown.table.id, {})
    for rule in rules[1:]:
        yield Folded(rule.title.say(site_page.lang), Embed("calculator", rule.id, {}))
    if shown.example:
        yield Embed("example", shown.example, {})
    # Search leads here for each of these rules, whether or not it has a calculator of its own.
    ids = [*(it.id for it in shown.rules), *(f"{book.id}.{name}" for it in shown.rules for name in it.values)]
    yield from (Embed("stated", it, {}) for it in dict.fromkeys(ids) if it in book.rules)
