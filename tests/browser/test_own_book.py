"""A game master's own book, from the installed wheel to a live answer."""

import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.support import ROOT, START_MS, serving, wait_live

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("wheel")]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The programs of a new environment that holds the wheel and its `site` extra, and nothing of the checkout."""
    home = tmp_path_factory.mktemp("elsewhere")
    run(sys.executable, "-m", "build", "--outdir", home, ROOT, cwd=home)
    run(sys.executable, "-m", "venv", "--without-pip", "env", cwd=home)
    (wheel,) = home.glob("*.whl")
    programs = home / "env/bin"
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", wheel, cwd=home)
    assert [line.partition("=")[0] for line in run(*pip, "list", "--format=freeze", cwd=home).split()] == ["rules-py"]
    run(*pip, "install", "--no-compile", "--constraint", ROOT / "requirements.txt", f"{wheel}[site]", cwd=home)
    return programs


def test_the_wheel_builds_a_new_book_that_answers_in_the_browser(installed, open_page, tmp_path):
    run(installed / "rules-py", "new", "sixth", "--python", cwd=tmp_path)
    run(installed / "rules-py", "build", "out", "--project", "sixth", cwd=tmp_path)
    with serving(tmp_path / "out") as server:
        page = open_page()
        page.goto(server.url)
        wait_live(page)
        calculator = page.locator("rule-calculator").first
        calculator.locator("input[name=might]").fill("1")
        expect(calculator.locator("output[name=total]")).to_have_attribute("data-value", "8")
        expect(calculator.locator("output[name=opens]")).to_have_attribute("data-value", "false")
        # 2d6 of 8 or more: 15 in 36.
        expect(calculator).to_contain_text("41.7%")


def sources(folder):
    names = (it.relative_to(folder) for it in folder.rglob("*") if it.is_file())
    return {it for it in names if not any(part.startswith((".", "__pycache__")) for part in it.parts)}


def test_the_wheel_is_typed_and_holds_the_whole_rulebook_and_builds_from_it(installed, tmp_path):
    (package,) = installed.parent.glob("lib/*/site-packages/rules_py")
    assert (package / "py.typed").is_file()
    assert sources(ROOT / "rules_py") - sources(package) == set()
    for name in ("docs", "notebooks"):
        assert sources(ROOT / name) == sources(package / "site/rulebook" / name) != set()
    # The other tests read a whole build of the same files.
    run(installed / "rules-py", "build", "out", "--book", "cypher", cwd=tmp_path)
    pages = [f"{lang}cypher/{page}index.html" for lang in ("", "ja/") for page in ("", "learn/")]
    assert [page for page in [*pages, "manual/index.html"] if not (tmp_path / "out" / page).is_file()] == []


@contextmanager
def previewing(project):
    command = [sys.executable, "-m", "rules_py", "serve", "--project", project, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(word for line in server.stdout for word in line.split() if word.startswith("http://localhost"))
        finally:
            server.terminate()


def test_the_preview_follows_every_change_and_shows_a_mistake(open_page, tmp_path):
    run(sys.executable, "-m", "rules_py", "new", tmp_path / "house_rules", "--python", cwd=ROOT)
    rules = tmp_path / "house_rules/house_rules.py"
    source = rules.read_text()
    with previewing(rules.parent) as url:
        page = open_page(allow="500|ERR_CONNECTION", service_workers="allow")
        page.set_viewport_size({"width": 390, "height": 300})
        page.goto(url)
        wait_live(page)
        page.evaluate("scrollTo(0, 200)")

        rules.write_text(source.replace("roll + might", "roll + mihgt"))
        expect(page.locator("body")).to_contain_text("house_rules.py:19: NameError", timeout=START_MS)

        rules.write_text(source.replace("Holds", "Stays shut"))
        expect(page.locator("rule-calculator").first).to_be_visible(timeout=START_MS)
        page.wait_for_function("scrollY > 150")
        page.locator("input[name=might]").first.fill("0")
        expect(page.locator("output[name=opens]").first).to_contain_text("Stays shut", timeout=START_MS)
        assert page.evaluate("navigator.serviceWorker.getRegistrations().then((all) => all.length)") == 0
