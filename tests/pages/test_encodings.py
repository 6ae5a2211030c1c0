"""Every kind of file that an author saves, as other editors save it."""

import codecs
import json

import pytest

from rules_py.core import AuthorError, read_toml
from rules_py.site.build.errors import BuildError
from tests.pages.conftest import FILES

NOTEBOOK = "notebooks/en/tavern/learn.ipynb"
CELL = {"cell_type": "markdown", "id": "title", "metadata": {}, "source": "# A first round"}
EVERY_FILE = FILES | {
    "tavern.py": FILES["tavern.py"] + "\nfrom rules_py.core import read_toml\n\nTOAST = read_toml(__name__)['toast']\n",
    "names.toml": '["index"]\nen = ["Inn"]\n',
    "tables.toml": 'toast = "Cheers"\n',
    "mkdocs.ja.yml": "site_name: Sakaba\n",
    "docs/en/tavern/index.md": "# Tavern\n\n## The bill {#bill}\n\n::: example two-mugs\n\n::: glossary\n",
    "docs/ja/tavern/index.md": "# Sakaba\n\n## Kanjo {#bill}\n",
    "docs/en/extras/index.md": "# Extras\n",
    NOTEBOOK: json.dumps({"cells": [CELL], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}),
}


@pytest.fixture(autouse=True)
def unread_tables():
    read_toml.cache_clear()


def test_a_byte_order_mark_and_crlf_change_nothing(publish, tmp_path):
    def site(files):
        publish(files)
        return {path: path.read_bytes() for name in ("*.html", "*.json") for path in (tmp_path / "site").rglob(name)}

    marked = {name: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode() for name, text in EVERY_FILE.items()}
    assert site(marked | {NOTEBOOK: EVERY_FILE[NOTEBOOK]}) == site(EVERY_FILE)


def test_a_notebook_that_jupyter_would_refuse_is_named(publish, caplog):
    with pytest.raises(BuildError):
        publish(EVERY_FILE | {NOTEBOOK: codecs.BOM_UTF8 + EVERY_FILE[NOTEBOOK].encode()})
    assert "tavern/learn.ipynb:1: Jupyter could not open this notebook" in caplog.text


@pytest.mark.parametrize("name", sorted(EVERY_FILE.keys() - {"tavern.py"}))
def test_a_file_that_is_not_utf8_is_named_with_its_line(publish, caplog, name):
    with pytest.raises((AuthorError, BuildError)) as stopped:
        publish(EVERY_FILE | {name: EVERY_FILE[name].encode() + "# 酒場\n".encode("shift_jis")})
    line = EVERY_FILE[name].count("\n") + 1
    assert f"{name}:{line}: this file is not UTF-8" in f"{stopped.value}{caplog.text}"
