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
from rules_py.site.build.declared import DeclaredBooks
from tests.app import players

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r'^(`{3,})(\w+)(?: title="(.+?)")?\n(.*?)^\1$', re.DOTALL | re.MULTILINE)
NAMES = {
    "en": ["Body", "Skill", "Gold", "Danger", "Explore", "Rest"],
    "ja": ["体力", "技量", "金貨", "危険度", "探索", "休息"],
}


def page(lang, name="writing-a-book"):
    return (ROOT / f"docs/{lang}/manual/{name}.md").read_text("utf-8")


def blocks(markdown):
    return [found[1:] for found in BLOCK.findall(markdown)]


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
                printed = self.type(command, fails="\nrules-py: " in expected)
                assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), printed
        elif name:
            self.save(language, self.folder / name, code)

    def type(self, command, fails=False):
        program, *arguments = shlex.split(command)
        if program == "cd":
            self.folder /= arguments[0]
        elif arguments[0] != "serve":
            assert program == "rules-py"
            line, env = [sys.executable, "-B", "-m", "rules_py", *arguments], os.environ | {"PYTHONPATH": str(ROOT)}
            done = subprocess.run(line, cwd=self.folder, env=env, capture_output=True, text=True, check=False)
            assert (bool(done.returncode), bool(done.stderr)) == (fails, fails), done.stdout + done.stderr
            return done.stdout + done.stderr
        return ""

    def save(self, language, file, code):
        before = file.read_text("utf-8") + "\n" if file in self.written else ""
        if language == "diff":
            old, new = (line[1:] for line in code.splitlines())
            assert before.count(old) == 1
        file.parent.mkdir(exist_ok=True)
        file.write_text(before.replace(old, new) if language == "diff" else before + code, "utf-8")
        self.written.add(file)


@pytest.fixture(scope="module", params=NAMES)
def lang(request):
    return request.param


@pytest.fixture(scope="module")
def project(lang, tmp_path_factory):
    newcomer = Newcomer(tmp_path_factory.mktemp("tutorial"))
    for block in blocks(page(lang)):
        newcomer.follow(*block)
    newcomer.type("rules-py build site --project .")
    return newcomer.folder


def test_both_languages_take_the_same_steps():
    steps = [
        (re.findall(r"\{#([\w-]+)\}", text), [language for language, _, _ in blocks(text)]) for text in map(page, NAMES)
    ]
    assert steps[0] == steps[1]


def test_the_site_has_what_the_tutorial_promises(project):
    promised = {"": "[data-rule='lantern.dig']", "sheet": "rule-sheet", "play": "rule-play", "create": "rule-create"}
    promised |= {"practice": "rule-practice", "table": "[name=cave_in]"}
    for address, selector in promised.items():
        html = (project / "site" / address / "index.html").read_bytes()
        assert BeautifulSoup(html, "html.parser").select(selector), address


def test_the_game_plays_as_the_tutorial_says(project, lang, monkeypatch, request):
    body, skill, gold, danger, explore, rest = NAMES[lang]
    monkeypatch.syspath_prepend(project)
    monkeypatch.setattr(sys, "meta_path", [DeclaredBooks(project, [lang], ["lantern"]), *sys.meta_path])
    request.addfinalizer(lambda: [sys.modules.pop(it, None) for it in ("lantern", "lantern_declared")])
    browser = players.Browser("lantern", {"name": "Rin", body: 4, skill: 2, "HP": 14}, library=Library(["lantern"]))
    assert browser.calculator("lantern.dig").typed("swings") == "4"

    def vitals():
        return browser.state.HP, getattr(browser.state, gold)

    screen = browser.screen()
    screen.play(explore, 4, 3, **{danger: 9})
    assert vitals() == (14, 8)
    screen.play(explore, 1, 2, 3, **{danger: 9})
    assert vitals() == (12, 8)
    screen.play(rest, 1).play("dig", 2, 3, 4, 5)
    assert vitals() == (13, 19)

    screen.undo()
    browser.items["settings"] = json.dumps({"format": 1, "name": "", "values": {"cave_in": 2}})
    screen.play("dig", 6, 2)
    assert vitals() == (13, 5)


def test_check_names_a_slip_in_a_move_at_its_line(project, tmp_path):
    rules = shutil.copytree(project, tmp_path / "copy", ignore=shutil.ignore_patterns("site")) / "lantern.py"
    source = rules.read_text("utf-8")
    rules.write_text(source.replace("result.gold", "result.found"), "utf-8")
    line = source[: source.index("result.gold")].count("\n") + 1
    assert re.search(rf"lantern.py:{line}: .*AttributeError", Newcomer(rules.parent).type("rules-py check", fails=True))


def test_the_command_without_its_project_says_how_to_name_it(project):
    assert "Try: rules-py list --project ." in Newcomer(project).type("rules-py lantern.dig", fails=True)


def test_the_japanese_reference_makes_a_book_and_translates_it(tmp_path):
    newcomer = Newcomer(tmp_path)
    newcomer.follow("sh", "", "rules-py new lantern --lang ja\ncd lantern")
    japanese, _, english = page("ja", "book-reference").partition("{#translating}")
    for block in blocks(japanese):
        newcomer.follow(*block)
    newcomer.type("rules-py check")

    *pages, (_, _, labels) = blocks(english)
    for block in pages:
        newcomer.follow(*block)
    glossary = newcomer.folder / "glossary.toml"
    glossary.write_text(labels + glossary.read_text("utf-8"), "utf-8")
    newcomer.type("rules-py build site --project .")
    assert "Blow" in (newcomer.folder / "site/combat/index.html").read_text("utf-8")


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
