"""How much of the rule text is call-outs, as pages open. `python -m benchmarks.callouts BOOK` gives each page's."""

import argparse
import logging
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from benchmarks.figures import Figure
from benchmarks.stage import Stage
from rules_py.core.fields import book_of
from rules_py.core.library import Library
from rules_py.site.build.edition import Edition
from rules_py.site.build.mistakes import Mistakes
from rules_py.site.build.project import Project
from rules_py.site.build.site import write_pages

MOST_OF_A_BOOK, MOST_OF_A_PAGE = 12, 25
_NOT_RULE_TEXT = """
    rule-calculator, [data-example], [data-spec]:not(rule-setting), .rb-aside, .rb-eyebrow, .rb-take, .headerlink,
    script, template, noscript, [hidden], [data-off], details:not([open]) > :not(summary)
"""


class Share(NamedTuple):
    """A page's text in call-outs and in all: words in English, characters in Japanese."""

    page: str
    called_out: int
    whole: int

    @property
    def percent(self) -> float:
        return 100 * self.called_out / self.whole


def shares(folder: Path) -> list[Share]:
    """Count each rules page of the book built in `folder`."""
    found = []
    for path in sorted(folder.glob("**/index.html")):
        page = BeautifulSoup(path.read_bytes(), "html.parser")
        if article := page.select_one("article[data-reading]:not([data-page=reference], [data-page=all])"):
            for other in article.select(_NOT_RULE_TEXT):
                other.extract()
            in_japanese = bool(page.select_one("html[lang=ja]"))
            called_out = sum(_length(it, in_japanese) for it in article.select(".admonition:not(.admonition *)"))
            found.append(Share(str(article["data-page"]), called_out, _length(article, in_japanese)))
    return found


def _length(element: Tag, in_japanese: bool) -> int:
    words = element.get_text().split()
    return sum(map(len, words)) if in_japanese else len(words)


def _figures(name: str, pages: list[Share]) -> Iterator[Figure]:
    book = Share(name, sum(it.called_out for it in pages), sum(it.whole for it in pages))
    worst = max(pages, key=lambda it: it.percent)
    yield Figure(f"call-outs, {name}", book.percent, MOST_OF_A_BOOK, "%", f"{book.called_out} of {book.whole}")
    yield Figure("  its worst page", worst.percent, MOST_OF_A_PAGE, "%", worst.page)


def row(stage: Stage) -> Iterator[Figure]:
    """Each book's share in each language, and its worst page."""
    for book in map(book_of, Project.at(None).books()):
        for lang, folder in (("en", ""), ("ja", "ja")):
            yield from _figures(f"{book} {lang}", shares(stage.ours.folder / folder / book))


def main() -> None:
    """Write one book's pages, without the runtime, and print each page's share."""
    project = Project.at(None)
    modules = {book_of(module): module for module in project.books()}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.callouts", description=main.__doc__)
    parser.add_argument("book", choices=list(modules))
    parser.add_argument("--lang", choices=project.languages)
    args = parser.parse_args()
    logging.getLogger("mkdocs").setLevel(logging.ERROR)  # Every link to another book would be a warning.
    library = Library([modules[args.book]])
    for lang in [args.lang] if args.lang else project.languages:
        with tempfile.TemporaryDirectory() as site:
            write_pages(
                Edition(
                    library, project.folder, lang, project.languages, partial=True, mistakes=Mistakes(project.folder)
                ),
                Path(site),
            )
            pages = shares(Path(site, args.book))
        for it in pages:
            print(Figure(f"{lang} {it.page}", it.percent, MOST_OF_A_PAGE, "%", f"{it.called_out} of {it.whole}"))
        print(*_figures(f"{args.book} {lang}", pages), sep="\n")


if __name__ == "__main__":
    main()
