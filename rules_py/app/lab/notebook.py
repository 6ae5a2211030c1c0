"""A notebook of the lab's, as a link and as Jupyter's file."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules_py.app.storage.links import DAMAGED, pack, unpack
from rules_py.core import ReadError, Text, read_json
from rules_py.core.saves import compact

MOST_CELLS = 200
MOST_LINK_BYTES = 200_000
MOST_FILE_BYTES = 5_000_000
MOST_NAME = 80
_NBFORMAT = 4
LARGE_FILE = Text(
    "It is over 5 MB. Clear its outputs in Jupyter, and save it again.",
    "5MBを超えています。Jupyterで出力を消去してから、保存し直してください。",
)
_LARGE_LINK = Text(
    "A link holds up to 200 KB of cells. Send the notebook as a file instead.",
    "リンクに入れられるセルは200KBまでです。ファイルに保存して送ってください。",
)
_MANY_CELLS = Text(f"It has more than {MOST_CELLS} cells.", f"セルの数が上限の{MOST_CELLS}個を超えています。")
_NO_NOTEBOOK = Text("It is not a Jupyter notebook (.ipynb).", "Jupyterノートブック（.ipynb）ではありません。")
_OTHER_FORMAT = Text(
    f"The lab reads version {_NBFORMAT} of Jupyter's format, and this has another.",
    f"ラボで読めるのはJupyterの形式のバージョン{_NBFORMAT}で、このファイルは別のバージョンです。",
)


class Notebook(NamedTuple):
    """Each of its `cells` is a kind, `code`, `markdown` or `raw`, and a text."""

    name: str
    cells: Sequence[tuple[str, str]]


def write_link(notebook: Notebook) -> str:
    """Return the token that holds a notebook, or raise `ReadError` if it could not be opened again."""
    if len(compact(notebook._asdict()).encode(errors="replace")) > MOST_LINK_BYTES:
        raise ReadError(_LARGE_LINK)
    return pack(notebook._asdict())


def read_link(token: str) -> Notebook:
    """Return the notebook that a token holds, or raise `ReadError`."""
    match unpack(token, MOST_LINK_BYTES, _LARGE_LINK):
        case {"name": str(name), "cells": list(cells)}:
            return _checked(name, cells, DAMAGED)
    raise ReadError(DAMAGED)


def write_file(notebook: Notebook) -> dict[str, Any]:
    """Return Jupyter's JSON, without outputs. The page adds the cell that installs the site's rules."""
    unrun: dict[str, Any] = {"execution_count": None, "outputs": []}
    cells = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": text, **(unrun if kind == "code" else {})}
        for number, (kind, text) in enumerate(notebook.cells, 1)
    ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    metadata = {"kernelspec": kernel, "title": notebook.name}
    return {"cells": cells, "metadata": metadata, "nbformat": _NBFORMAT, "nbformat_minor": 5}


def read_file(text: str) -> Notebook:
    """Return the cells of Jupyter's file, less any that only installs packages, or raise `ReadError`."""
    match read_json(text):
        case {"nbformat": int(version)} if version != _NBFORMAT:
            raise ReadError(_OTHER_FORMAT)
        case {"nbformat": int(), "cells": list(cells)} as data:
            title = data["metadata"].get("title") if isinstance(data.get("metadata"), dict) else None
            own = [it for it in map(_cell, cells) if not _installs(it)]
            read = _checked(title if isinstance(title, str) else "", own, _NO_NOTEBOOK)
            return read._replace(name=read.name or _first_heading(read))
    raise ReadError(_NO_NOTEBOOK)


def _first_heading(notebook: Notebook) -> str:
    found = (re.match(r"#+ +([^<\n]+)", text.lstrip()) for kind, text in notebook.cells if kind == "markdown")
    return next((it[1].strip()[:MOST_NAME] for it in found if it), "")


def _cell(cell: object) -> object:
    match cell:
        case {"cell_type": kind, "source": list(lines)} if all(isinstance(it, str) for it in lines):
            return kind, "".join(lines)
        case {"cell_type": kind, "source": text}:
            return kind, text
    return None


def _installs(cell: object) -> bool:
    match cell:
        case ("code", str(text)):
            lines = [it for it in map(str.strip, text.splitlines()) if it and not it.startswith("#")]
            return bool(lines) and all(it.startswith(("%pip ", "!pip ")) for it in lines)
    return False


def _checked(name: str, cells: Sequence[Any], misshapen: Text) -> Notebook:
    if len(cells) > MOST_CELLS:
        raise ReadError(_MANY_CELLS)
    read = []
    for cell in cells:
        match cell:
            case ("code" | "markdown" | "raw" as kind, str(text)):
                read.append((kind, text))
            case _:
                raise ReadError(misshapen)
    return Notebook(name[:MOST_NAME], read)
