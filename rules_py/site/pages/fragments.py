"""Pieces of pages that are rendered from the theme's templates, with everything escaped."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules_py.site.pages.leaf import Leaf
from rules_py.site.pages.words import words

THEME = Path(__file__).parent.parent / "theme"

_templates = Environment(
    loader=FileSystemLoader(THEME), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def fragment(name: str, leaf: Leaf, **context: object) -> str:
    """Render theme/fragments/NAME.html for a page."""
    lang = leaf.edition.lang
    return _templates.get_template(f"fragments/{name}.html").render(context, leaf=leaf, lang=lang, say=words(lang))
