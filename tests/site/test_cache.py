"""The build's cache keeps what was used last, and does not grow for ever."""

import os

from rules_py.site.build import cache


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
