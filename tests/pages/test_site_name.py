"""The site calls itself by one name."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_in_japanese_it_is_always_honsaito():
    patterns = ("docs/ja/**/*.md", "notebooks/ja/**/*.ipynb", "rules_py/**/*.py", "rules_py/app/**/*.js")
    files = [it for pattern in patterns for it in ROOT.glob(pattern)]
    assert len(files) > 100
    other_names = re.compile("このサイト|当サイト|このルールブック|この解説")
    assert {it.name: found for it in files if (found := other_names.findall(it.read_text("utf-8")))} == {}
