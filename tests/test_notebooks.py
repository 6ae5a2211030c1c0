"""nbval runs the notebooks. These tests make sure that it has something to catch."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.site.build.notebooks import examples_notebook, glossary_cell

ROOT = Path(__file__).parents[1]
LIBRARY = Library.builtin()
every_walk_through = pytest.mark.parametrize(
    "path", sorted(ROOT.glob("notebooks/??/*/learn.ipynb")), ids=lambda path: "/".join(path.parts[-3:-1])
)


def unchecked_cells(notebook):
    """The code cells that nbval would pass whatever they did."""
    return [
        cell["id"]
        for cell in notebook["cells"]
        if cell["cell_type"] == "code"
        and (
            not cell["execution_count"]
            or cell["metadata"].get("tags")
            or any(mark in "".join(cell["source"]) for mark in ("NBVAL_", "PYTEST_VALIDATE_"))
            or any(output["output_type"] == "error" for output in cell["outputs"])
        )
    ]


def read(path):
    return json.loads(path.read_text("utf-8"))


@pytest.mark.parametrize(
    "path",
    sorted([*ROOT.glob("notebooks/examples/*.ipynb"), *ROOT.glob("notebooks/??/*/*.ipynb")]),
    ids=lambda path: "/".join(path.parts[-3:]),
)
def test_every_cell_was_run_and_is_compared(path):
    assert unchecked_cells(read(path)) == []


@pytest.mark.parametrize(
    "change",
    [{"execution_count": None}, {"metadata": {"tags": ["nbval-ignore-output"]}}, {"source": ["# NBVAL_SKIP\n", "1"]}],
)
def test_a_cell_never_run_or_skipped_is_noticed(change):
    notebook = read(ROOT / "notebooks/en/cypher/learn.ipynb")
    cell = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    cell.update(change)
    assert unchecked_cells(notebook) == [cell["id"]]


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_the_examples_notebook_is_up_to_date(book):
    stored = (ROOT / f"notebooks/examples/{book}.ipynb").read_text("utf-8")
    assert stored == examples_notebook(LIBRARY.book(book)), "run ./site_build.sh notebooks"
    assert all(example in stored for example in read_examples(LIBRARY.book(book)))


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_walk_throughs_match_across_languages_and_invite_changes(book):
    en, ja = (read(ROOT / f"notebooks/{lang}/{book}/learn.ipynb")["cells"] for lang in ("en", "ja"))
    assert [cell["cell_type"] for cell in en] == [cell["cell_type"] for cell in ja]
    for cells in (en, ja):
        assert sum("".join(cell["source"]).startswith("calculator(") for cell in cells) >= 2


@every_walk_through
def test_a_walk_through_stores_only_text(path):
    outputs = [output for cell in read(path)["cells"] for output in cell.get("outputs", ())]
    assert {kind for it in outputs for kind in it["data"]} == {"text/plain"}, "run ./site_build.sh notebooks"
    assert not any(" object at 0x" in line or "VBox(" in line for it in outputs for line in it["data"]["text/plain"])


@every_walk_through
def test_every_link_leads_somewhere_in_jupyter(path):
    *story, terms = ("".join(cell["source"]) for cell in read(path)["cells"])
    text = "".join(story)
    assert terms == glossary_cell(LIBRARY.book(path.parts[-2]), path.parts[-3], text), "run ./site_build.sh notebooks"
    for page, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
        if page:
            assert not anchor or f"#{anchor}}}" in (path.parent / page).read_text("utf-8")
            assert (path.parent / page).is_file()
        else:
            assert f'<a id="{anchor}">' in text + terms


def nbval(path):
    command = [sys.executable, "-m", "pytest", "-q", "--nbval", "--nbval-current-env", "-p", "no:cacheprovider", path]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("notebook", "right", "wrong"),
    [
        ("examples/cypher.ipynb", r"{\"max_hp\": 11}", r"{\"max_hp\": 12}"),
        ("en/cypher/learn.ipynb", "Maximum HP: ", "Maximum HP: 1"),
    ],
)
def test_a_wrong_expected_value_fails_nbval(tmp_path, notebook, right, wrong):
    text = (ROOT / "notebooks" / notebook).read_text("utf-8")
    assert right in text
    (tmp_path / "wrong.ipynb").write_text(text.replace(right, wrong, 1), "utf-8")
    shutil.copy(ROOT / "notebooks/conftest.py", tmp_path)
    run = nbval(tmp_path / "wrong.ipynb")
    assert (run.returncode, "1 failed" in run.stdout) == (1, True), run.stdout
