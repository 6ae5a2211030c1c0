"""The lab without a browser: its kernel, its links and files, and a calculator as cells."""

import json
import sys
from pathlib import Path

import nbformat
import pytest
from selectolax.lexbor import LexborHTMLParser

from rules_py.app.kit.form import Form
from rules_py.app.lab.calls import as_notebook
from rules_py.app.lab.notebook import MOST_CELLS, Notebook, read_file, read_link, write_file, write_link
from rules_py.app.lab.sandbox.cells import evaluate
from rules_py.app.lab.sandbox.kernel import Kernel
from rules_py.app.lab.sandbox.output import MOST_HTML, MOST_TEXT
from rules_py.app.runtime import entry
from rules_py.app.storage.links import pack
from rules_py.core import ReadError
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.play import Choice
from rules_py.core.text import LANGS
from rules_py.site.build.definitions import definitions
from rules_py.site.pages.lab import starters
from tests.walkthroughs import ROOT

LIBRARY = Library.builtin()
BOOKS = [LIBRARY.book(it) for it in LIBRARY.ids]
FORMATS = Path(__file__).with_name("formats")
RULES = """
from typing import Annotated, NamedTuple
from rules_py.core import Between, Table, Text, rule
from rules_py.views import calculator

class Share(NamedTuple):
    each: Annotated[int, Text("Each")]

def sharing(loot):
    @rule("Shares")
    def share(t: Table, *, heads: Annotated[int, Text("Heads"), Between(0, 9)]) -> Share:
        return Share(loot // heads)
    return share
"""


class Cells:
    def __init__(self, lang="en"):
        self.kernel, self.count = Kernel([it.module for it in BOOKS], lang), 0

    def run(self, source):
        """Each kind of output, joined."""
        parts = {}
        self.count += 1
        ended = self.kernel.run(source, self.count, lambda kind, it: parts.update({kind: parts.get(kind, "") + it}))
        assert ended == ("error" not in parts)
        return parts

    def edit(self, html, name, value):
        spec = json.loads(LexborHTMLParser(html).css_first("[data-spec]").attrs["data-spec"])
        events = [{"action": "edit", "argument": name, "value": value}]
        return json.loads(self.kernel.answer(json.dumps({"op": "rule-calculator", "spec": spec, "events": events})))


@pytest.fixture(autouse=True)
def _own_interpreter(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setattr("sys.stdin", sys.stdin)
    monkeypatch.setattr("builtins.display", None, raising=False)
    monkeypatch.setattr(entry, "_library", entry._library)


def test_cells_share_their_names_until_those_are_forgotten():
    cells = Cells()
    assert cells.run("x = 6\nprint('a', end='')") == {"text": "a"}
    assert cells.run("display(x, int)\nx * 7") == {"text": "6\n<class 'int'>\n42\n"}
    cells.kernel.forget()
    assert "NameError" in cells.run("x")["error"]


def test_a_traceback_has_only_the_readers_lines():
    cells = Cells("ja")
    cells.run("from rules_py.books import cypher\ndef hp():\n    return cypher.max_hp(vit=18, level=99)")
    told = cells.run("print('前')\nhp()")
    assert told["text"] == "前\n"
    *places, message = told["error"].splitlines()
    assert places == ["セル2の2行目", "    hp()", "セル1の3行目", "    return cypher.max_hp(vit=18, level=99)"]
    assert message.startswith("InputError: level: 1")
    assert "整数" in message


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("x = 1\nprint（x）", "half width"),
        ("if 1:\n\u3000pass", "half width"),
        ("def f(): f()\nf()", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("input()", "EOFError"),
        ("raise ValueError('x' * 10**6)", "xx…"),
        ("class A:\n    def __repr__(self): return 1 / 0\nA()", "ZeroDivisionError"),
    ],
)
def test_any_error_is_told_briefly(source, told):
    error = Cells().run(source)["error"]
    assert error.startswith("Cell 1, line ")
    assert told in error
    assert len(error) < 2500


def test_output_past_its_limit_is_cut_and_says_so_once():
    cells = Cells()
    assert cells.run(f"print('x' * {MOST_TEXT - 1})").keys() == {"text"}
    cut = cells.run("for n in range(10**5): print(n)")
    assert (len(cut["text"]), cut["note"].count("20,000")) == (MOST_TEXT, 1)
    drawn = cells.run(f"class A:\n    def _repr_html_(self): return 'x' * {MOST_HTML // 2}\ndisplay(*[A()] * 5)")
    assert (len(drawn["html"]), drawn["note"].count("1,000,000")) == (MOST_HTML, 1)


def test_each_form_keeps_the_readers_rule_that_it_was_drawn_for():
    cells = Cells()
    cells.run(RULES)
    forms = [cells.run(f"share = sharing({loot})\ncalculator(share, heads=1)")["html"] for loot in (12, 60)]
    cells.kernel.forget()
    answers = [LexborHTMLParser(cells.edit(it, "heads", "３")["html"]).css_first("output") for it in forms]
    assert [it.attrs["data-value"] for it in answers] == ["4", "20"]
    assert "loot // heads)\nZeroDivisionError" in cells.edit(forms[0], "heads", "0")["error"]


@pytest.mark.parametrize("lang", LANGS)
def test_every_starting_point_runs(lang):
    notebooks = starters(LIBRARY, lang)
    assert len(notebooks) == 4
    for notebook in notebooks:
        cells = Cells(lang)
        for source in (text for kind, text in notebook.cells if kind == "code" and text):
            assert cells.run(source).keys() in ({"text"}, {"html"}), source


@pytest.mark.parametrize("file", sorted(ROOT.glob("notebooks/ja/*/*.ipynb")), ids=lambda it: it.parent.name)
def test_every_published_lesson_runs_without_ipython(file):
    cells = Cells("ja")
    for kind, source in read_file(file.read_text("utf-8")).cells:
        assert kind != "code" or "error" not in cells.run(source), source


@pytest.mark.parametrize("book", BOOKS, ids=lambda it: it.id)
def test_a_calculator_opens_as_cells_that_give_its_answer(book):
    for example in {it.rule: it for it in read_examples(book).values()}.values():
        result = example.check()
        names, form = {}, Form.of(result)
        shown, called = (evaluate(text, names) for _, text in as_notebook(book, form, "ja").cells)
        assert called == result.values, example.id
        # A choice that is no input is put to the reader again.
        assert shown.values == called or isinstance(shown._form.outcome().awaited, Choice), example.id


def test_the_cells_have_the_tables_settings_and_an_input_that_is_bad():
    book = LIBRARY.book("cypher")
    form = Form(book.rules["cypher.modifier"], {"score": "９"}, {})
    setting = book.settings["modifier_steps"]
    form.own_settings = {setting: next(it for it in setting.field.kind.options if it != setting.default)}
    names = {}
    shown, called = (evaluate(text, names) for _, text in as_notebook(book, form, "en").cells)
    assert (shown.values.modifier, called.modifier) == (-1, -2)
    form.drafts["score"] = "'); boom("
    [(_, text)] = as_notebook(book, form, "en").cells
    assert evaluate(text, {})._form.drafts["score"] == "'); boom("


@pytest.mark.parametrize("book", BOOKS, ids=lambda it: it.id)
def test_every_rule_has_its_source_with_all_that_it_names(book):
    found = definitions(book)
    for rule in book.rules.values():
        assert f"def {rule.definition.__name__}(" in found[rule.id]["text"]
    assert {key for it in found.values() for key in it["uses"]} <= found.keys()


def test_a_rules_formula_is_open_beside_it():
    found = definitions(LIBRARY.book("cypher"))
    [formula] = (found[it] for it in found["cypher.max_hp"]["uses"] if found[it].get("open"))
    assert formula["text"].startswith("MAX_HP = formula(")


NOTEBOOK = Notebook("跳躍 <b>", [("markdown", "# 題\n🎲"), ("code", "print('</script>')\n"), ("code", "")])


def test_a_link_and_a_file_open_as_they_were_first_written():
    assert read_link((FORMATS / "lab-link-1.txt").read_text("utf-8").strip().removeprefix("#code=")) == NOTEBOOK
    assert read_link(write_link(NOTEBOOK)) == read_file(json.dumps(write_file(NOTEBOOK))) == NOTEBOOK
    nbformat.validate(write_file(NOTEBOOK))


def test_a_file_from_jupyter_loses_only_its_outputs_and_its_installing():
    cells = [
        nbformat.v4.new_code_cell(it) for it in ("# Installs.\n%pip install x", "# Only a comment", "a = 1\nb = 2")
    ]
    cells[2].outputs = [nbformat.v4.new_output("stream", text="3")]
    read = read_file(nbformat.writes(nbformat.v4.new_notebook(cells=cells)))
    assert read.cells == [("code", "# Only a comment"), ("code", "a = 1\nb = 2")]


def test_a_file_without_a_title_is_named_by_its_first_heading():
    cells = [("code", "# A comment"), ("markdown", "Words"), ("markdown", "## 跳躍 <!-- #leap -->\nMore")]
    assert read_file(json.dumps(write_file(Notebook("", cells)))).name == "跳躍"


@pytest.mark.parametrize(
    ("read", "text", "why"),
    [
        (read_link, write_link(NOTEBOOK)[:-9], "incomplete"),
        (read_link, "2" + write_link(NOTEBOOK)[1:], "newer"),
        (read_link, pack({"name": "", "cells": [["code", "#" * 10**7]]}), "200 KB"),
        (read_link, pack({"name": "", "cells": [["code", ""]] * (MOST_CELLS + 1)}), "200 cells"),
        (read_link, pack({"name": "", "cells": [["code", 1]]}), "incomplete"),
        (read_link, pack([]), "incomplete"),
        (read_file, '{"nbformat": 5, "cells": []}', "version 4"),
        (read_file, '{"nbformat": 4, "cells": [{"cell_type": "code", "source": [1]}]}', "not a Jupyter"),
        (read_file, '{"format": 1}', "not a Jupyter"),
        (read_file, '{"nbformat": 4, "ce', "not complete"),
        (write_link, Notebook("", [("code", "あ" * 70_000)]), "200 KB"),
    ],
    ids=lambda it: it if isinstance(it, str) and len(it) < 15 else "",
)
def test_what_cannot_be_opened_is_refused_with_its_cause(read, text, why):
    with pytest.raises(ReadError, match=why):
        read(text)
