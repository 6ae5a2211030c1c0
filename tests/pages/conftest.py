"""A small book of somebody else's, in a folder of its own."""

import sys

import pytest
from bs4 import BeautifulSoup

from rules_py.site.build.edition import Edition
from rules_py.site.build.mistakes import telling
from rules_py.site.build.project import Project
from rules_py.site.build.site import checked_books, write_pages

FILES = {
    "mkdocs.yml": "site_name: Tavern rules\nextra:\n  books: [tavern]\n",
    "book.toml": 'title = { en = "Tavern", ja = "酒場" }\n',
    "tavern.py": """
from typing import Annotated, NamedTuple

from rules_py.core import Between, Flag, Switch, Table, Text, rule

rowdy = Switch("rowdy", Annotated[bool, Text("Rowdy"), Flag()], False)


class Bill(NamedTuple):
    coins: Annotated[int, Text("Coins", "銀貨")]


@rule("The bill", "勘定")
def bill(t: Table, *, mugs: Annotated[int, Text("Mugs drunk", "杯数"), Between(1, 9)]) -> Bill:
    t.note(f"tallied {mugs} × 3")
    return Bill(mugs * 3)
""",
    "examples.toml": '[two-mugs]\nrule = "tavern.bill"\ninputs = { mugs = 2 }\nvalues = { coins = 6 }\n',
    "glossary.toml": """
[mug]
en = "Mug"
ja = "杯"
reading = "はい"
meaning = { en = 'One <b>"drink"</b>.', ja = "飲み物ひとつ。" }
""",
}


@pytest.fixture
def publish(tmp_path, monkeypatch):
    """Builds the tavern with these further files, and returns a function from an address to its parsed page."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "meta_path", list(sys.meta_path))

    def publish(files, *, partial=False, lang="en"):
        for name, text in (FILES | files).items():
            if text is not None:
                (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
                (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        project = Project(tmp_path)
        with telling(tmp_path, lang) as mistakes:
            library = checked_books(project, project.books(), mistakes)
            for it in project.languages:
                edition = Edition(
                    library, tmp_path, it, project.languages, "s.js", "s.css", partial=partial, mistakes=mistakes
                )
                write_pages(edition, tmp_path / "site" / edition.folder)
        return lambda address: BeautifulSoup((tmp_path / "site" / address / "index.html").read_bytes(), "html.parser")

    yield publish
    for name, module in list(sys.modules.items()):
        if (getattr(module, "__dict__", {}).get("__file__") or "").startswith(str(tmp_path)):
            del sys.modules[name]
