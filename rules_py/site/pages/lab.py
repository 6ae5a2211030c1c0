"""The lab's page, and the notebooks that it offers to start from."""

import tomllib
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from rules_py.app.kit.form import Form
from rules_py.app.kit.html.markup import Frame, live_element, tag
from rules_py.app.lab.calls import as_notebook, import_of
from rules_py.app.lab.html.lab import lab_body
from rules_py.app.lab.notebook import MOST_CELLS, MOST_NAME, Notebook
from rules_py.core import AuthorError, InputError, Text
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.saves import compact
from rules_py.core.text import Lang
from rules_py.site.pages.site_page import SitePage
from rules_py.site.pages.words import words

_STARTERS = Path(__file__).with_name("lab.toml")
_LEAD = Text(
    "Try the rules in Python, or write one of your own. Your notebooks stay in this browser.",
    "Pythonでルールを試したり、新しいルールを書いたりできます。ノートブックはこのブラウザーに保存されます。",
)
_UNSCRIPTED = Text("The lab needs JavaScript.", "ラボを使うにはJavaScriptが必要です。")
_A_RULE = Text("A book's rule", "ルールブックのルール")
_BOOKS = Text(
    "This site's books, and the rules in one of them.", "本サイトのルールブックと、そのうち1冊のルールの一覧です。"
)


def add_lab(files: Files, config: MkDocsConfig, lang: Lang) -> File:
    """Add the page, which belongs to no book. It gives way to an author's own page of that name."""
    is_taken = any(it.src_uri.startswith(("lab.", "lab/")) for it in files)
    content = f"# {words(lang)['lab']}\n\n{_LEAD.say(lang)}\n\n::: lab\n"
    files.append(page := File.generated(config, "python-lab.md" if is_taken else "lab.md", content=content))
    return page


def lab_embed(site_page: SitePage) -> str:
    """The lab, which its script fills in."""
    frame, library = Frame(site_page.lang, "rc-lab"), site_page.library
    return tag(
        "rule-notebook",
        tag("noscript", frame.say(_UNSCRIPTED)),
        live_element("rule-lab.rc", frame, "", {}, lab_body(frame)),
        data_starters=compact([it._asdict() for it in starters(library, frame.lang)]),
        data_books=compact({it: site_page.base(it) for it in library.ids}),
        data_most=MOST_CELLS,
        data_most_name=MOST_NAME,
        data_search_exclude=True,
    )


def starters(library: Library, lang: Lang) -> list[Notebook]:
    """The starting points. One is made from the site's own books."""
    written = tomllib.loads(_STARTERS.read_text("utf-8"))[lang]
    first, *rest = (Notebook(it["name"], [next(iter(cell.items())) for cell in it["cells"]]) for it in written)
    return [first, *_from_a_book(library, lang), *rest]


def _from_a_book(library: Library, lang: Lang) -> list[Notebook]:
    books = [library.book(it) for it in library.ids]
    for book in books:
        try:
            shown = [it for it in read_examples(book).values() if "state" not in it.rule.inputs]
            example = min(shown, key=lambda it: (not it.dice, len(it.rule.inputs)), default=None)
            form = example and Form.of(example.check(lang))
        except (AuthorError, InputError):
            # The build tells of it elsewhere.
            continue
        if form:
            listing = (
                f"for name, it in vars({book.module.rpartition('.')[2]}).items():\n"
                f"    if isinstance(it, Rule):\n        print(name, it.title.{lang}, sep=': ')"
            )
            imports = [import_of(it.module) for it in books]
            tour = "\n".join([f"# {_BOOKS.say(lang)}", *imports, "from rules_py.core import Rule", "", listing])
            return [Notebook(_A_RULE.say(lang), [*as_notebook(book, form, lang).cells, ("code", tour)])]
    return []
