"""Runs a notebook when it is built, so that no result which it was saved with is published."""

import io
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from rules_py.core import AuthorError, Text
from rules_py.core.odds import Drawn
from rules_py.views.notebook.display import Display

_notebooks: Any = nbformat


def run_lesson(path: Path) -> Any:
    """The notebook with fresh outputs, drawn for the site. A cell that fails stops the build, unless it is meant to.

    IPython runs it in this process, because starting a kernel for each would take longer than all its pages.
    """
    notebook = _notebooks.read(path, as_version=4)
    with _shell(path.parent) as shell:
        for place, cell in enumerate(notebook.cells, 1):
            if cell.cell_type != "code":
                continue
            if cell.get("id") == "install":
                # It came with a download, and would replace the package that is building the site.
                problem = Text(
                    "it installs a site's rules, as each download will: delete it",
                    "ルールをインストールするセルです。ダウンロード時に自動で付くので、削除してください",
                )
                raise cell_mistake(path, place, problem)
            cell.outputs, shell.error = [], None
            with redirect_stdout(_Outputs(cell.outputs)) as shell.display_pub.outputs:
                result = shell.run_cell(cell.source, store_history=True)
                if error := result.error_before_exec or result.error_in_exec or shell.error:
                    if isinstance(error, KeyboardInterrupt):
                        raise error
                    words = f"{type(error).__name__}: {error}"
                    if "raises-exception" not in cell.metadata.get("tags", ()):
                        raise cell_mistake(path, place, Text(words)) from error
                    print(words)
    return notebook


def cell_mistake(path: Path, place: int, problem: Text) -> AuthorError:
    """An error in a notebook's cell, counted from 1, at the line of the file where that cell is."""
    starts = [number for number, line in enumerate(path.read_bytes().split(b"\n"), 1) if b'"cell_type":' in line]
    line = starts[place - 1] if place <= len(starts) else 1
    return AuthorError(Text(f"cell {place}: ", f"セル{place}：") + problem, file=path, line=line)


class _Outputs(io.TextIOBase):
    """Adds what a cell prints and displays to its outputs, in order."""

    def __init__(self, outputs: list[Any]) -> None:
        self._outputs = outputs

    def write(self, text: str) -> int:
        if self._outputs and "text" in self._outputs[-1]:
            self._outputs[-1].text += text
        elif text:
            self._outputs.append(_notebooks.NotebookNode(output_type="stream", name="stdout", text=text))
        return len(text)

    def display(self, data: dict[str, Any]) -> None:
        self._outputs.append(_notebooks.NotebookNode(output_type="display_data", data=data, metadata={}))


class _Publisher(DisplayPublisher):
    outputs: _Outputs

    def publish(self, data: dict[str, Any], *_: Any, **__: Any) -> None:
        self.outputs.display(data)

    def clear_output(self, wait: bool = False) -> None:
        """A page has no moment at which to clear."""


class _Hook(DisplayHook):
    def write_output_prompt(self) -> None:
        """A page has no `Out[1]:`."""

    def write_format_data(self, format_dict: dict[str, Any], md_dict: object = None) -> None:
        shell: Any = self.shell
        shell.display_pub.publish(format_dict)


class _Shell(InteractiveShell):
    error: BaseException | None = None

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib` asks for this."""

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Keep the error, as a cell's result has none when it was drawing the value that failed."""
        self.error = sys.exception()

    showsyntaxerror = showtraceback


@contextmanager
def _shell(folder: Path) -> Iterator[Any]:
    """A new IPython at work in `folder`, as a kernel would be."""
    main, search = sys.modules["__main__"], list(sys.path)
    config = Config(HistoryManager={"enabled": False})
    shell: Any = _Shell.instance(config=config, displayhook_class=_Hook, display_pub_class=_Publisher)
    for kind in (Display, Drawn):
        shell.display_formatter.mimebundle_formatter.for_type(kind, _for_the_site)
    sys.path.insert(0, str(folder))
    try:
        with chdir(folder):
            yield shell
    finally:
        _Shell.clear_instance()
        sys.modules["__main__"], sys.path[:] = main, search


def _for_the_site(value: Display | Drawn) -> dict[str, str]:
    display = value if isinstance(value, Display) else value._shown()
    # The page's Python has the books' rules, but not one that a cell defines.
    html = display.still() if display.book == "__main__" else display._repr_html_()
    return {"text/plain": repr(display), "text/html": str(html)}
