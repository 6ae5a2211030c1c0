"""A walk-through, from its download button to a Jupyter that has nothing of ours."""

import re
import subprocess
import sys

import nbformat
import pytest
from jupyter_client import KernelManager
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.support import ROOT, serving

VIEW = "application/vnd.jupyter.widget-view+json"
# What a reader does with a widget, which no cell of a walk-through does.
TRIAL = """
form = calculator(cypher.max_hp)
form.controls["level"].value = "4"
assert form.values.max_hp == 26
import ipywidgets
assert ipywidgets.__version__.startswith({!r})
"""


def download(page, address):
    page.goto(address)
    with page.expect_download() as taken:
        page.locator(".rb-take a").click()
    assert taken.value.suggested_filename == "learn.ipynb"
    notebook = nbformat.read(taken.value.path(), as_version=4)
    nbformat.validate(notebook)
    return notebook


def results(notebook):
    return [it.data for cell in notebook.cells for it in cell.get("outputs", ()) if "data" in it]


@pytest.mark.long
def test_it_runs_in_a_bare_jupyter_and_under_both_versions_of_ipywidgets(site, open_page, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PIP_COMPILE", "no")
    python = tmp_path / "env/bin/python"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)

    def install(*what):
        subprocess.run([sys.executable, "-m", "pip", "--python", python, "install", "-q", *what], check=True)

    def run(cells):
        kernel = KernelManager()
        kernel.kernel_spec.argv = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        client = NotebookClient(nbformat.v4.new_notebook(cells=cells), kernel, store_widget_state=False)
        return results(client.execute(cwd=tmp_path, cleanup_kc=True))

    # Not at the address that it was built for.
    with serving(site.folder) as server:
        notebook = download(open_page(), server.url + "ja/cypher/learn/")
        texts = [it["text/plain"] for it in results(notebook)]
        assert re.search(rf"^%pip install .* {re.escape(server.url)}\S+\.whl$", notebook.cells[0].source, re.MULTILINE)
        install("--constraint", ROOT / "requirements.txt", "pip", "ipykernel")
        drawn = run(notebook.cells)
    assert [it["text/plain"] for it in drawn] == texts != []
    assert all(re.search(r"^<style>.+</style><div class=.rc", it["text/html"], re.DOTALL) for it in drawn)

    # Alone, as the rest of what they ask for is a whole notebook server. `ipython_genutils` is 7's.
    for version in ("7.7", "8"):
        install("--no-deps", f"ipywidgets=={version}.*", "ipython_genutils")
        drawn = run([*notebook.cells[1:], nbformat.v4.new_code_cell(TRIAL.format(version))])
        assert [it["text/plain"] for it in drawn if VIEW in it] == texts


def test_a_download_that_fails_says_so(first_visit):
    first_visit.goto("cypher/learn/")
    first_visit.route("**/*.ipynb", lambda route: route.fulfill(body="<html>A hotel's login page"))
    first_visit.locator(".rb-take a").click()
    expect(first_visit.get_by_role("alert").filter(has_text="could not be downloaded")).to_be_visible()


def test_the_wheel_is_not_kept_for_reading_offline(site):
    assert re.findall(r'\.whl", \["(\w+)"', (site.folder / "sw.js").read_text("utf-8")) == ["used"]
