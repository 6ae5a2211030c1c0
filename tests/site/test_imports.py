"""What goes into the browser's archive."""

import pytest

from rules_py.site.build.imports import find_needs


@pytest.fixture
def needs(tmp_path, monkeypatch):
    def needs(book, files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        monkeypatch.syspath_prepend(tmp_path)
        found = find_needs([book], tmp_path)
        return {name for name in found.files if not name.startswith("rules_py/")}, found.stdlib

    return needs


def test_imports_are_followed_into_functions_and_neighbours_but_not_type_checks(needs):
    book = (
        "from typing import TYPE_CHECKING\n"
        "if TYPE_CHECKING:\n    import numpy, wave\n"
        "def later():\n    from lone_helper import mean\n"
    )
    files, stdlib = needs("lone_book", {"lone_book.py": book, "lone_helper.py": "from statistics import mean"})
    assert files == {"lone_book.py", "lone_helper.py"}
    assert "statistics" in stdlib
    assert "wave" not in stdlib


def test_files_beside_a_lone_module_are_published_only_if_it_names_them(needs):
    beside = dict.fromkeys(["loot.toml", "tables.toml", "secrets.txt", "examples.toml", "scratch.py"], "")
    files, _ = needs("named_book", {"named_book.py": "LOOT = 'loot.toml'", **beside})
    assert files == {"named_book.py", "loot.toml", "tables.toml"}


def test_a_package_goes_whole_but_for_what_only_the_build_reads(needs):
    kept = {"whole_book/__init__.py", "whole_book/magic.py", "whole_book/data/spells.json"}
    files, _ = needs("whole_book", dict.fromkeys([*kept, "whole_book/book.toml", "whole_book/examples.toml"], ""))
    assert files == kept


def test_the_engine_alone_brings_no_book_and_nothing_of_the_build(tmp_path):
    files = find_needs([], tmp_path).files
    assert "rules_py/app/runtime/entry.py" in files
    assert [name for name in files if name.startswith(("rules_py/books/", "rules_py/site/build"))] == []


def test_the_engine_sends_no_large_module_that_it_can_do_without(tmp_path):
    assert not find_needs([], tmp_path).stdlib & {"pathlib", "urllib.parse", "decimal", "fractions"}


def test_a_package_is_kept_apart_from_a_book_that_it_imports(tmp_path, monkeypatch):
    files = {"base_book/__init__.py": "", "house_book/__init__.py": "import base_book", "house_book/loot.toml": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    needs = find_needs(["base_book", "house_book"], tmp_path)
    assert set(needs.take("house_book")) == {"house_book/__init__.py", "house_book/loot.toml"}
    assert {name for name in needs.files if "_book/" in name} == {"base_book/__init__.py"}
