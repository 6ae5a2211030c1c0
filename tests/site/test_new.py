"""The projects that `rules-py new` makes."""

import os
import shutil
import subprocess
import tomllib
import zipfile

import pytest
import yaml

from rules_py.cli import main
from rules_py.site.new.project import ADDRESSES, book_id, write_project


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("post", "post"),
        ("ｐｏｓｔ", "post"),
        ("my-book v1.2", "my_book_v1_2"),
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
    names = ["宵闇郵便局", "渡し舟", "卓の rules", "僕の rules", "---", "a" * 50, "a" * 51]
    ids = {book_id(tmp_path / name, "ja") for name in names}
    assert len(ids) == len(names)
    assert all(it.isascii() and it.isidentifier() for it in ids)


@pytest.mark.parametrize("name", [*ADDRESSES, "Assets"])
def test_an_address_of_the_site_is_refused(tmp_path, capsys, name):
    assert main(["new", str(tmp_path / name), "--lang", "ja"]) == 1
    assert f"/{name.lower()}/ はサイト自身が使います" in capsys.readouterr().err
    assert not (tmp_path / name).exists()


def test_a_project_holds_what_its_workflow_installs(tmp_path):
    title = 'A "title": #1 \\ 🎲'
    write_project(tmp_path, "post", title, "en", {})
    assert yaml.safe_load((tmp_path / "mkdocs.yml").read_bytes()) == {"site_name": title, "extra": {"books": ["post"]}}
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
