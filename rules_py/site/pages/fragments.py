"""Pieces of pages that are rendered from the theme's templates, with everything escaped."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.words import words

THEME = Path(__file__).parent.parent / "theme"

templates = Environment(
    loader=FileSystemLoader(THEME), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def fragment(name: str, site_page: SitePage, **context: object) -> str:
    """Render theme/fragments/NAME.html for a page."""
    lang = site_page.edition.lang
    return templates.get_template(f"fragments/{name}.html").render(
        context, site_page=site_page, lang=lang, say=words(lang), ord=ord
    )
