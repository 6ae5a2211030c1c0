"""`rules-py check`, and the other commands on a book that is Markdown alone."""

import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

ROOT = Path(__file__).parents[2]
POST = (ROOT / "tests/plain/post.md").read_text("utf-8")
PAGE = "郵便/docs/ja/index.md"
pytestmark = pytest.mark.long


@pytest.fixture
def run(tmp_path):
    """Saves the post office with these further files, and runs a command beside its folder."""

    def run(command, files={}, typed="", **env):  # noqa: B006
        for name, text in (
            {"郵便/mkdocs.yml": "site_name: 郵便\nextra:\n  books: [post]\n", PAGE: POST} | files
        ).items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        env = os.environ | {"PYTHONPATH": str(ROOT), "GITHUB_ACTIONS": ""} | env
        line = [sys.executable, "-m", "rules_py", *command.split()]
        return subprocess.run(line, cwd=tmp_path, env=env, input=typed, capture_output=True, text=True, check=False)

    return run


def places(printed):
    return [(file, int(line)) for file, line in re.findall(r"^郵便/(.+?):(\d+): ", printed, re.MULTILINE)]


def lines_with(text, *words):
    return [("docs/ja/index.md", at) for at, line in enumerate(text.split("\n"), 1) if any(it in line for it in words)]


def test_changing_a_formula_names_every_stale_figure_as_the_build_does(run, tmp_path):
    text = POST + "\nくり返します。[19](value:最大HP?体力=3)、式は[体力×3＋10](formula:最大HP)です。\n"
    without_node = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    sound = run("check 郵便", {PAGE: text}, **without_node)
    assert (sound.returncode, sound.stdout, sound.stderr) == (0, "直すところはありません。\n", "")

    changed = {PAGE: text.replace("【体力】×3＋10", "【体力】×4＋10")}
    done = run("check 郵便", changed, **without_node)
    stale = lines_with(text, "(value:最大HP", "→ 最大HP 16")
    assert done.returncode == 1
    assert places(done.stdout) == [*stale, stale[-1]]
    assert "本文は「2×3＋10＝16」ですが、ルールでは「2×4＋10＝18」です" in done.stdout
    assert done.stderr == "rules-py: 直すところが5件あります\n"
    assert run("build out --project 郵便", changed).stderr == done.stdout + done.stderr
    assert not (tmp_path / "out").exists()


def test_every_kind_of_mistake_is_told_in_one_run_and_annotated(run):
    text = POST + "\n[戦闘](combat.md)\n\n[判定](#chekcs)\n\n::: rule 最大SP\n\n```rules\n重さ＝体カ×2\n```\n"
    files = {
        PAGE: text,
        "郵便/docs/ja/old.md": "# 旧版\n".encode("shift_jis"),
        "郵便/book.toml": '\ntitel = "郵便"',
        "郵便/glossary.toml": '体力 = "Body"',
    }
    done = run("check --project 郵便 --lang en", files, GITHUB_ACTIONS="true")
    in_page = lines_with(text, "combat.md", "#chekcs", "最大SP", "体カ")
    expected = [("book.toml", 2), *in_page, ("docs/ja/old.md", 1), ("glossary.toml", 1)]
    assert (done.returncode, places(done.stdout)) == (1, expected)
    marked = re.findall(r"^::error file=郵便/(.+),line=(\d+)::\w", done.stdout, re.MULTILINE)
    assert {(file, int(line)) for file, line in marked} >= {("book.toml", 2), ("docs/ja/old.md", 1)}
    assert done.stdout.count("::error file=") == len(expected)
    assert "old.md:1: this file is not UTF-8" in done.stdout


def test_a_lesson_imports_its_book_and_nbval_finds_its_stale_result(run):
    def cell(body, stored):
        result = new_output("execute_result", {"text/plain": stored}, execution_count=1)
        return new_code_cell(f"import post\npost.最大HP(体力={body}).最大HP", outputs=[result], execution_count=1)

    lesson = nbformat.writes(new_notebook(cells=[new_markdown_cell("# 入門"), cell(3, "19"), cell(2, "15")]))
    done = run("check 郵便", {"郵便/docs/ja/learn.ipynb": lesson})
    (told,) = done.stdout.splitlines()
    assert done.returncode == 1
    assert re.match(r"郵便/docs/ja/learn.ipynb:\d\d: セル3：保存された結果", told)


def test_the_command_and_the_sites_wheel_have_the_declared_rules(run, tmp_path):
    reply = run("batch --project 郵便", typed='{"rule": "post.最大HP", "inputs": {"体力": 3}}')
    assert json.loads(reply.stdout)["values"] == {"最大HP": 19}
    assert run("build out --project 郵便").stderr == ""
    (wheel,) = tmp_path.glob("out/assets/*.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "installed")
    program = [sys.executable, "-S", "-c", "import post; print(post.最大MP(知恵=3, 霊感=3).最大MP)"]
    assert subprocess.check_output(program, cwd=tmp_path / "installed", env={}, text=True) == "9\n"


def test_a_build_tells_the_mistakes_of_both_languages_and_a_shared_one_once(run, tmp_path):
    text = POST + "\n::: rule 最大SP\n"
    english = "# Post\n\n[Combat](combat.md)\n\n## Scores\n\n## Derived\n\n## Checks\n\n## Contests\n"
    files = {PAGE: text, "郵便/docs/en/index.md": english, "郵便/book.toml": 'titel = "郵便"'}
    built = run("build out --project 郵便", files)
    assert places(built.stderr) == [("book.toml", 1), ("docs/en/index.md", 3), *lines_with(text, "最大SP")]
    assert (built.returncode, (tmp_path / "out").exists()) == (1, False)
