"""Books of declarations, compiled from Markdown and made importable."""

import sys
from pathlib import Path
from types import ModuleType

from rules_py.core.audit import audit
from rules_py.core.library import DECLARED, Book, Library
from rules_py.plain import Block, compile_book, is_declaration, read_fences
from tests.app.players import Browser

POST = (Path(__file__).parent / "post.md").read_text(encoding="utf-8")
MODULE = "declared"


def compiled(text, labels=None):
    """Text without a fence is one `rules` block, whose first line is line 1."""
    if "```" not in text:
        return compile_book(MODULE, [Block("rules", text, "index.md")], labels)
    blocks = [it.block._replace(see="#top") for it in read_fences(text, "index.md") if is_declaration(it.block.info)]
    return compile_book(MODULE, blocks, labels)


def book(text, labels=None):
    made = compiled(text, labels)
    assert not made.mistakes, made.mistakes
    for name in (MODULE, MODULE + DECLARED):
        sys.modules[name] = ModuleType(name)
    sys.modules[MODULE + DECLARED].DECLARED = made
    found = Book(MODULE)
    audit(found)
    return found


def rule(text, name):
    return book(text).rules[f"{MODULE}.{name}"]


def browser(text, *states):
    """A reader's browser on a site of just this book."""
    book(text)
    return Browser(MODULE, *states, library=Library([MODULE]))
