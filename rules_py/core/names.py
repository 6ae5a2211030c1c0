"""What else players call a book's terms and sections: `also` in glossary.toml, and names.toml."""

import pkgutil
from typing import Any

from rules_py.core.data import parse_toml
from rules_py.core.errors import AuthorError
from rules_py.core.library import Book
from rules_py.core.text import LANGS

Names = tuple[str, ...]
"""The names in every language: a reader may ask in either, whichever the page is in."""


def term_names(book: Book) -> dict[str, Names]:
    """Return the other names of each glossary term, by its id."""
    path = book.folder / "glossary.toml"
    terms = read_data(book, path.name).items()
    return {key: _names(term.get("also", {}), f"{path}: [{key}] also") for key, term in terms}


def section_names(book: Book) -> dict[str, Names]:
    """Return the other names of each `PAGE#HEADING-ID`, and of each `PAGE` as a whole."""
    path = book.folder / "names.toml"
    return {key: _names(names, f'{path}: ["{key}"]') for key, names in read_data(book, path.name).items()}


def read_data(book: Book, name: str) -> dict[str, Any]:
    """Return one of a book's optional TOML files, which in the browser lie in an archive."""
    try:
        return parse_toml(pkgutil.get_data(book.module, name) or b"", book.folder / name)
    except OSError:
        return {}


def _names(lists: object, where: str) -> Names:
    if not isinstance(lists, dict) or not all(
        lang in LANGS and isinstance(names, list) and all(isinstance(name, str) and name.strip() for name in names)
        for lang, names in lists.items()
    ):
        raise AuthorError(f'{where} must hold only lists of names, such as en = ["armor", "AC"] and ja = ["防具"]')
    return tuple(dict.fromkeys(name.strip() for names in lists.values() for name in names))
