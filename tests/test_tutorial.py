"""The tutorial on writing a book, followed from its own code blocks as a reader follows it."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from rules_py.core.library import Library
from tests.app import players

ROOT = Path(__file__).parents[1]
EN, JA = ((ROOT / f"docs/{lang}/manual/writing-a-book.md").read_text("utf-8") for lang in ("en", "ja"))
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.DOTALL | re.MULTILINE)


class Newcomer:
    """Types each command, and saves each block: the first for a file replaces it, and later ones are added."""

    def __init__(self, folder):
        self.folder, self.written = folder, set()

    def follow(self, language, name, code):
        if language == "sh":
            for command in code.splitlines():
                self.type(command)
        elif language == "console":
            for sample in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
                command, _, expected = sample.partition("\n")
                printed = self.type(command)
                assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed
        else:
            self.save(language, self.folder / name, code)

    def type(self, command):
        program, *arguments = shlex.split(command)
        if program == "cd":
            self.folder /= arguments[0]
        elif arguments[0] != "serve":
            assert program == "rules-py"
            line, env = [sys.executable, "-B", "-m", "rules_py", *arguments], os.environ | {"PYTHONPATH": str(ROOT)}
            done = subprocess.run(line, cwd=self.folder, env=env, capture_output=True, text=True, check=False)
            assert (done.returncode, done.stderr) == (0, "")
            return done.stdout
        return ""

    def save(self, language, file, code):
        before = file.read_text("utf-8") + "\n" if file in self.written else ""
        if language == "diff":
            old, new = (line[1:] for line in code.splitlines())
            assert before.count(old) == 1
        file.parent.mkdir(exist_ok=True)
        file.write_text(before.replace(old, new) if language == "diff" else before + code, "utf-8")
        self.written.add(file)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    newcomer = Newcomer(tmp_path_factory.mktemp("tutorial"))
    for block in BLOCK.findall(EN):
        newcomer.follow(*block)
    return newcomer.folder


def test_both_languages_hold_the_same_code_under_the_same_headings():
    outline = re.compile(rf"{BLOCK.pattern}|\{{#([\w-]+)\}}", BLOCK.flags)
    assert outline.findall(EN) == outline.findall(JA)


@pytest.mark.parametrize("lang", ["", "ja"])
def test_the_site_has_what_the_tutorial_promises(project, lang):
    promised = {"": "[data-example=crypt]", "sheet": "rule-sheet", "play": "rule-play", "practice": "rule-practice"}
    promised["table"] = "[name=most_damage]"
    for page, selector in promised.items():
        html = (project / "site" / lang / page / "index.html").read_bytes()
        assert BeautifulSoup(html, "html.parser").select(selector), page


def test_the_game_plays_as_the_tutorial_says(project, monkeypatch, request):
    monkeypatch.syspath_prepend(project)
    request.addfinalizer(lambda: sys.modules.pop("lantern", None))
    monkeypatch.setattr(players, "LIBRARY", Library(["lantern"]))
    browser = players.Browser("lantern", {"name": "Rin", "skill": 4})
    assert browser.calculator("lantern.explore").typed("skill") == "4"

    screen = browser.screen()
    assert not screen.find("button", data_move="rest")
    screen.play("explore", 6, 4, danger=9)
    assert (browser.state.hp, browser.state.gold) == (10, 5)
    assert screen.find("button", data_move="rest")
    screen.play("explore", 1, 1, danger=13)
    assert browser.state.hp == 4

    screen.undo()
    browser.items["settings"] = json.dumps({"format": 1, "name": "", "values": {"most_damage": 3}})
    screen.play("explore", 1, 1, danger=13).play("rest", 2)
    assert (browser.state.hp, browser.state.gold) == (9, 2)


@pytest.mark.parametrize(("right", "wrong"), [("result.found", "result.gold"), ("state.gold - 3", "state.GOLD - 3")])
def test_the_build_warns_of_a_slip_in_a_move_at_its_line(project, tmp_path, right, wrong):
    rules = shutil.copytree(project, tmp_path / "copy", ignore=shutil.ignore_patterns("site")) / "lantern.py"
    source = rules.read_text("utf-8")
    rules.write_text(source.replace(right, wrong), "utf-8")
    command = [sys.executable, "-m", "rules_py", "build", tmp_path / "out", "--project", rules.parent, "--lang", "en"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    line = source[: source.index(right)].count("\n") + 1
    assert f"lantern.py:{line}: warning: AttributeError" in done.stderr


def test_the_command_without_its_project_says_how_to_name_it(project):
    command, env = [sys.executable, "-m", "rules_py", "lantern.explore"], os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=project, env=env, capture_output=True, text=True, check=False)
    assert "Try: rules-py list --project ." in done.stderr


def test_the_japanese_manual_leads_to_every_english_page_and_to_real_headings():
    english = {path.stem: path.read_text("utf-8") for path in (ROOT / "docs/en/manual").glob("*.md")}
    linked = set()
    for path in (ROOT / "docs/ja/manual").glob("*.md"):
        linked.add(path.stem)
        here = f"/ja/manual/{path.stem}/".replace("/index/", "/")
        for href in re.findall(r'href="(.+?)"', path.read_text("utf-8")):
            page, anchor = re.fullmatch(r"/manual/([\w-]+)/(#.+)?", urljoin(here, href)).groups()
            assert not anchor or f"{{{anchor}}}" in english[page]
            linked.add(page)
    assert linked == english.keys()
