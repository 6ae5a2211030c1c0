"""The manual's code samples, run as written."""

import doctest
import os
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from rules_py import core, views
from rules_py.app.learn.check_scene import check_scene
from rules_py.app.learn.practice import pose
from rules_py.core.audit import audit
from rules_py.core.examples import read_examples
from rules_py.core.library import Book, Library
from rules_py.core.saves import read_save
from rules_py.site.pages.book_embeds import Place
from rules_py.site.pages.embeds import render

ROOT = Path(__file__).parents[1]
MANUAL = ROOT / "docs/en/manual"


def samples(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (MANUAL / page).read_text("utf-8"), re.DOTALL | re.MULTILINE)
    assert found
    return found


def assert_sessions(page, namespace):
    test = doctest.DocTestParser().get_doctest("\n".join(samples(page, "pycon")), namespace, page, page, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_the_library_samples():
    assert_sessions("library.md", {})


CONSOLE = "".join(samples("library.md", "console") + samples(ROOT / "README.md", "console"))


@pytest.mark.parametrize("sample", re.split(r"^\$ ", CONSOLE, flags=re.MULTILINE)[1:])
def test_the_command_samples(sample):
    command, _, expected = sample.partition("\n")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        command, shell=True, env=os.environ | {"PATH": path}, capture_output=True, text=True, check=True
    )
    assert doctest.OutputChecker().check_output(expected, run.stdout, doctest.ELLIPSIS), run.stdout


def test_the_sample_book(tmp_path, monkeypatch):
    page, module = "book-reference.md", ModuleType("house_rules")
    module.__file__ = str(tmp_path / "house_rules.py")
    monkeypatch.setitem(sys.modules, "house_rules", module)
    exec("\n".join(samples(page, "python")), vars(module))
    assert_sessions(page, dict(vars(module)))
    (tmp_path / "examples.toml").write_text(samples(page, "toml")[1], "utf-8")
    book = Book("house_rules")
    result = read_examples(book)["long-leap"].check().values
    assert book.tracker.fills(module.Scout(bonus=3), module.leap) == {"bonus": 3}
    assert [path for path, _ in book.tracker.faults(module.Scout(pack=(module.Item("Rope"),) * 6))] == ["pack"]
    assert module.cross(gap=9, dice=[3, 4]) == (False, -2)
    assert [chance for _, chance in module.cross.charts({"bonus": 0, "gap": 12})[-1].bars] == pytest.approx(
        [1 / 36, 1 - (35 / 36) ** 2]
    )
    assert "River" in render("table", "house_rules.river", {}, Place(Library(["house_rules"]), book, "en", ""))
    assert module.distances.contents().rows[1] == [1, "3–13"]
    assert book.tracker.appliers["house_rules.leap"](module.Scout(), result).best == 8
    audit(book)
    assert list(check_scene(book)) == ["over", "wet"]
    assert module.train(state=module.Scout(), **book.screens["play"].moves["train"].tiles[1].inputs).bonus == 2
    assert [row.figures for row in book.screens["play"].board(module.Scout(best=8)).rows] == [[8], [14]]
    assert 4 <= pose(book.questions["plain_leap"], 1).right <= 14
    assert list(book.switches["windy"].options) == ["true", "false"]


@pytest.mark.parametrize("package", [core, views])
def test_every_public_name_is_in_the_manual(package):
    pages = "".join(path.read_text("utf-8") for path in MANUAL.glob("*.md"))
    # To be imported in a sample is not to be explained, and neither is to be some other thing's attribute.
    spans = re.findall(r"(`++)(.*?)(?<!`)\1(?!`)", re.sub(r"from \S+ import .*", "", pages), re.DOTALL)
    code = " ".join(text for _, text in spans)
    assert sorted(set(package.__all__) - set(re.findall(r"(?<![.\w])\w+", code))) == []


@pytest.mark.parametrize("book_id", Library.builtin().ids)
def test_every_rule_and_class_of_a_book_is_in_its_list_of_rules(book_id):
    library = Library.builtin()
    listed = re.findall(r"<code>([\w.]+)</code>", render("rules", book_id, {}, Place(library, None, "en", "")))
    exported = vars(import_module(library.book(book_id).module))
    classes = {name for name, it in exported.items() if isinstance(it, type)}
    assert sorted((classes | library.book(book_id).rules.keys()) - set(listed)) == []


def test_the_sample_save():
    book = Library.builtin().book("uroboros")
    assert read_save(book.id, book.tracker, samples("formats.md", "json")[0]).name == "Mira"


def test_the_reference_has_every_book():
    assert (
        re.findall(r"^::: rules (\w+)", (MANUAL / "rules.md").read_text("utf-8"), re.MULTILINE) == Library.builtin().ids
    )
