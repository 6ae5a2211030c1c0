"""For maintainers: `python -m rules_py.site.build.notebooks [BOOK...]` brings the stored notebooks up to date.

It writes notebooks/examples/ from each book's examples.toml, and runs the walk-throughs to store their outputs
as text. The build draws their HTML.
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient

from rules_py.app.learn.check_scene import check_scene
from rules_py.core.examples import Example, read_examples
from rules_py.core.library import Book, Library
from rules_py.core.text import COLON, LANGS, Lang, Text
from rules_py.site.pages.site_book import read_site_book
from rules_py.site.pages.walkthroughs import TERM_LINK

_KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
_notebooks: Any = nbformat


def examples_notebook(book: Book) -> str:
    """Return a notebook with one asserting cell for each of a book's examples, and for each ending of its scene."""
    package, _, name = book.module.rpartition(".")
    cells = [
        _notebooks.v4.new_markdown_cell(
            f"# Every example of `{book.id}`\n\nWritten from the book's `examples.toml` by `./site_build.sh notebooks`."
        ),
        *(
            _notebooks.v4.new_code_cell(source)
            for source in (
                f"from {package} import {name}\nfrom rules_py.core.examples import agrees",
                *map(_assertion, read_examples(book).values()),
                *(_endings(book, name) if book.scene else ()),
            )
        ),
    ]
    return _tidy(_notebooks.v4.new_notebook(cells=cells))


def _assertion(example: Example) -> str:
    return (
        f"values = {example.rule.id}.run({example.inputs!r}, dice={example.dice!r}).plain_values()\n"
        f"expected = {example.values!r}\n"
        f"assert agrees(expected, values), ({example.id!r}, values)"
    )


def _endings(book: Book, name: str) -> Iterator[str]:
    yield "from rules_py.app.learn.check_scene import ending_of"
    for ending, script in check_scene(book).items():
        yield f"script = {script!r}\nassert ending_of({name}.FIRST_SCENE, script) == {ending!r}"


def glossary_cell(book: Book, lang: Lang, markdown: str) -> str:
    """Return the meanings of the terms that a walk-through links to. The site has its own, so leaves this cell out."""
    glossary = read_site_book(book).glossary
    terms = (glossary[it] for it in dict.fromkeys(TERM_LINK.findall(markdown)))
    lines = (f'- <a id="{it.anchor}"></a>**' + it.name + "**" + COLON + it.meaning for it in terms)
    return Text("\n").join([Text("## Terms", "## 用語"), "", *lines]).say(lang)


def executed(path: Path, book: Book | None, lang: Lang) -> str:
    """Return a notebook with fresh outputs and, if it is a book's, a fresh list of its terms."""
    notebook = _notebooks.read(path, as_version=4)
    notebook.cells = [it for it in notebook.cells if not it.metadata.get("glossary")]
    if book:
        terms = glossary_cell(book, lang, "".join(it.source for it in notebook.cells))
        notebook.cells.append(_notebooks.v4.new_markdown_cell(terms, metadata={"glossary": True}))
    NotebookClient(notebook, kernel_name="python3", record_timing=False, store_widget_state=False).execute()
    return _tidy(notebook)


def _tidy(notebook: Any) -> str:
    """Return a notebook's text, without what would differ from one run to the next, formatted as the linter wants."""
    notebook.metadata = _notebooks.from_dict(_KERNEL)
    code = (cell for cell in notebook.cells if cell.cell_type == "code")
    for count, cell in enumerate(code, 1):
        cell.execution_count = count
        if cell.source.startswith("ask("):
            # Its code names the mistakes, so Jupyter shows it only when asked to.
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.outputs:
            if "data" in output:
                output.data = {"text/plain": output.data["text/plain"]}
    for place, cell in enumerate(notebook.cells):
        cell.id = f"cell-{place}"
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "notebook.ipynb"]
    text: str = _notebooks.writes(notebook) + "\n"
    return subprocess.run(formatter, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def main(names: list[str]) -> None:
    """Update the notebooks of these books or of "manual", or else of all, under the current folder."""
    library, folder = Library.builtin(), Path("notebooks")
    for name in names or [*library.ids, "manual"]:
        book = None if name == "manual" else library.book(name)
        texts = {folder / "examples" / f"{name}.ipynb": examples_notebook(book)} if book else {}
        for lang in LANGS:
            texts |= {path: executed(path, book, lang) for path in (folder / lang / name).glob("*.ipynb")}
        for path, text in texts.items():
            path.write_text(text, "utf-8")
            print(path)


if __name__ == "__main__":
    main(sys.argv[1:])
