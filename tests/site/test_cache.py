"""The build's cache keeps what was used last, does not grow for ever, and is never stale."""

import json
import os
import shutil

import pytest

from rules_py.site.build import cache, scripts
from rules_py.site.build.errors import BuildError


def test_only_the_folders_of_a_kind_that_were_used_last_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path)
    filled = []

    def use(name):
        return cache.cached(name, lambda folder: filled.append(folder.name))

    names = ["npm-0", *(f"rules-{turn}" for turn in range(cache.KEPT))]
    for moment, name in enumerate(names):
        os.utime(use(name), (moment, moment))
    use("rules-0")
    use("rules-new")
    assert filled == [*names, "rules-new"]
    assert {it.name for it in tmp_path.iterdir()} == {*names, "rules-new"} - {"rules-1"}


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """An empty cache in `tmp_path`, but for the npm packages."""
    packages = scripts.node_modules()
    monkeypatch.setattr(scripts, "node_modules", lambda: packages)
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path)


@pytest.fixture
def part(tmp_path, monkeypatch, own_cache):
    """A file that the first-paint script imports."""
    monkeypatch.setattr(scripts, "APP", shutil.copytree(scripts.APP, tmp_path / "app"))
    (tmp_path / "app/play/first-paint.js").write_text('import "./part.js";')
    return tmp_path / "app/play/part.js"


def test_a_script_is_bundled_again_only_when_a_file_that_it_imports_changes(part, monkeypatch):
    bundled = []
    monkeypatch.setattr(scripts, "run", lambda *it, **env: bundled.append(word) or cache.run(*it, **env))
    for word in ("before", "after", "before"):
        part.write_text(f'alert("{word}");')
        assert word in scripts.first_paint_script()
    assert bundled == ["before", "after"]


def test_a_file_saved_during_bundling_leaves_nothing_stale(part, monkeypatch):
    part.write_text('alert("before");')
    with monkeypatch.context() as patch:
        patch.setattr(scripts, "run", lambda *it, **env: part.write_text('alert("during");') and cache.run(*it, **env))
        with pytest.raises(BuildError, match="build again"):
            scripts.first_paint_script()
    part.write_text('alert("before");')
    assert "before" in scripts.first_paint_script()


@pytest.mark.usefixtures("own_cache")
def test_the_cache_may_be_inside_a_javascript_project(tmp_path):
    (tmp_path / "package.json").write_text('{"type": "module"}')
    file = tmp_path / "index.json"
    file.write_text(json.dumps({"pages": [], "books": {}, "readings": []}))
    scripts.write_index(file)
    assert json.loads(file.read_text())["sections"] == []
