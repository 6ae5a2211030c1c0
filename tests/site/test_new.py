"""The projects that `rules-py new` makes."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import yaml

from rules_py.cli import main
from rules_py.site.new.project import ADDRESSES, book_id, write_project

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("post", "post"),
        ("ｐｏｓｔ", "post"),
        ("my-book v1.2", "my_book_v1_2"),
        ("宵闇郵便局 第1版", "宵闇郵便局_第1版"),
        ("2d6", "book_2d6"),
        ("random", "book_random"),
        ("yaml", "book_yaml"),
        ("class", "book_class"),
        ("no", "book_no"),
        ("-lab-", "book_lab"),
    ],
)
def test_the_id_is_the_folders_name_where_that_can_be_one(tmp_path, name, expected):
    assert book_id(tmp_path / name, "en") == expected


def test_names_that_cannot_be_ids_still_give_each_book_its_own(tmp_path):
    names = ["🎲", "🐉", "---"]
    ids = {book_id(tmp_path / name, "ja") for name in names}
    assert len(ids) == len(names)
    assert all(it.isidentifier() for it in ids)


@pytest.mark.parametrize("name", [*ADDRESSES, "Assets"])
def test_an_address_of_the_site_is_refused(tmp_path, capsys, name):
    assert main(["new", str(tmp_path / name), "--lang", "ja"]) == 1
    assert f"/{name.lower()}/ はサイト自身が使います" in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_a_project_holds_what_its_workflow_installs(tmp_path):
    title = 'A "title": #1 \\ 🎲'
    write_project(tmp_path, "post", title, "en", {})
    assert yaml.safe_load((tmp_path / "mkdocs.yml").read_bytes()) == {
        "extra": {"books": ["post"], "root_language": "en"},
    }
    assert tomllib.loads((tmp_path / "book.toml").read_text("utf-8"))["title"] == title
    wheel = (tmp_path / "requirements.txt").read_text().strip().removesuffix("[site]")
    assert "rules_py/site/new/starters/publish.yml" in zipfile.ZipFile(tmp_path / wheel).namelist()
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    ignored = subprocess.run(["git", "check-ignore", wheel, "site/a"], cwd=tmp_path, capture_output=True, check=True)
    assert ignored.stdout.split() == [b"site/a"]


@pytest.mark.skipif(not (shutil.which("actionlint") or os.environ.get("CI")), reason="site_build.sh gets actionlint")
def test_the_workflow_passes_actionlint(tmp_path):
    write_project(tmp_path, "post", "Post", "en", {})
    subprocess.run(["actionlint", ".github/workflows/publish.yml"], cwd=tmp_path, check=True)


def rules_py(*arguments):
    command = [sys.executable, "-m", "rules_py", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("options", "lang", "has_python"),
    [([], "en", False), (["--lang", "ja"], "ja", False), (["--python", "--lang", "ja"], "ja", True)],
)
def test_a_starter_has_no_mistake(tmp_path, options, lang, has_python):
    assert main(["new", str(tmp_path / "渡し舟"), *options]) == 0
    assert [it.name for it in (tmp_path / "渡し舟/docs").iterdir()] == [lang]
    assert [it.name for it in tmp_path.rglob("*.py")] == ["渡し舟.py"] * has_python
    status, said = rules_py("check", "--project", tmp_path / "渡し舟")
    assert status == 0, said


def test_a_rule_that_is_offered_can_be_typed_as_it_stands(tmp_path):
    assert main(["new", str(tmp_path / "ferry")]) == 0
    offered = rules_py("ferry.max_grit", "--project", tmp_path / "ferry")[1].partition("Try: rules-py ")[2]
    assert rules_py(*shlex.split(offered), "--Brawn", "3")[1].startswith("Max Grit: 12")


def test_an_imported_book_has_no_mistake_until_a_formula_leaves_its_figures_stale(tmp_path):
    text = (Path(__file__).with_name("texts") / "post.txt").read_text("utf-8")
    (tmp_path / "post.txt").write_text(f"{text}\n::: calculator x\n～～～\n[a](b.md)\n!!! nonsense\n", "utf-8")
    assert main(["new", str(tmp_path / "post"), "--from", str(tmp_path / "post.txt")]) == 0
    assert rules_py("check", "--project", tmp_path / "post")[0] == 0
    page = tmp_path / "post/docs/ja/index.md"
    page.write_text(page.read_text("utf-8").replace("【体力】×3＋10", "【体力】×3＋11"), "utf-8")
    status, said = rules_py("check", "--project", tmp_path / "post")
    assert (status, re.findall("「([^「]*1[69])」", said)) == (1, ["19", "2×3＋10＝16", "16"])
