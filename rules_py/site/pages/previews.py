"""What a chat or a search engine shows of a link: the page's description, and its book's picture."""

import re
from pathlib import Path

from resvg_py import svg_to_bytes

from rules_py.site.build.cache import cached, digest
from rules_py.site.pages.fragments import templates
from rules_py.site.pages.site_book import SiteBook
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.tree import plain_text

_SITE_COLOUR = "#8a3324"
_MOST_LETTERS = {"en": 200, "ja": 110}
_PARAGRAPHS = "p:not(.admonition *, .rc *, [data-spec] *, [data-when] *, [hidden] *, .rb-chapter *, [class])"
_SENTENCES = re.compile(r".*(?:[.?!](?= |$)|[。？！])")


def picture_name(site_book: SiteBook | None) -> str:
    """The address, from the language's root, of a book's picture or the site's own."""
    return f"preview-{site_book.book.id}.png" if site_book else "preview.png"


def picture(site_book: SiteBook | None) -> bytes:
    """A PNG of the book's emblem on its colour."""
    colour = (site_book and site_book.colour) or _SITE_COLOUR
    # MkDocs publishes each of a theme's files that does not end as a template does.
    template = templates.get_template("fragments/preview.svg.html")
    svg = template.render(colour=colour, emblem=site_book and site_book.emblem)

    def draw(folder: Path) -> None:
        (folder / "png").write_bytes(bytes(svg_to_bytes(svg, width=1200, skip_system_fonts=True)))

    return (cached(f"picture-{digest(svg.encode(), Path(__file__).read_bytes())}", draw) / "png").read_bytes()


def description(site_page: SitePage) -> str:
    """The opening sentences of the page. One that is all tool, with no prose, is described by its name and book."""
    prose = (it for it in map(plain_text, site_page.tree.css(_PARAGRAPHS)) if _SENTENCES.match(it))
    text, most = next(prose, ""), _MOST_LETTERS[site_page.lang]
    if not text and site_page.site_folder:
        tagline = site_page.site_book.tagline.say(site_page.lang) if site_page.site_book else ""
        text = " · ".join(filter(None, (site_page.title, site_page.site_folder.title, tagline)))
    if len(text) <= most:
        return text
    whole = _SENTENCES.match(f"{text[:most]}…")
    return whole[0] if whole else f"{text[:most]}…"
