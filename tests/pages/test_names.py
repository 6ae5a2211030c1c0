"""A book's other names, on their way to the search index."""

import json
import re

import pytest

from rules_py.site.build.errors import BuildError
from rules_py.site.pages.readings import readings

PAGES = {"docs/en/index.md": "# Ale\n\n## Paying {#paying}\n\nPay by the mug.\n\n::: glossary\n"}


def test_sections_and_terms_are_given_their_other_names(publish, tmp_path):
    names = '\ufeff["index#paying"]\nen = ["tab", " the bill "]\nja = ["お勘定"]\n'
    glossary = '[mug]\nen = "Mug"\nalso = { en = ["tankard"] }\nmeaning = "One drink."\n'
    publish(PAGES | {"names.toml": names, "glossary.toml": glossary})
    (page,) = (it for it in json.loads((tmp_path / "site/search.json").read_bytes())["pages"] if it["book"])
    found = {section["anchor"]: section["names"] for section in page["sections"]}
    assert found["paying"] == ["tab", "the bill", "お勘定"]
    assert "tankard" in found["term-mug"]


def test_a_page_may_be_named_that_only_one_language_has(publish, tmp_path):
    publish(PAGES | {"docs/ja/index.md": "# 酒場\n", "docs/en/wine.md": "# Wine\n", "names.toml": 'wine.en = ["vino"]'})
    assert "vino" in (tmp_path / "site/search.json").read_text("utf-8")


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"names.toml": '["index#payng"]\nen = ["tab"]'}, "names no page or heading id.*did you mean 'index#paying'"),
        ({"names.toml": '["cellar"]\nen = ["tab"]'}, r'names.toml:1: \["cellar"\] names no page'),
        ({"names.toml": '["index"]\nen = "tab"'}, "names.toml.* must hold only lists of names"),
        ({"names.toml": '["index"]\nfr = ["note"]'}, "must hold only lists of names"),
        ({"names.toml": "[index#paying]"}, "names.toml.*line 1"),
        (
            {"glossary.toml": '[mug]\nen = "Mug"\nalso = ["cup"]\nmeaning = "A drink."'},
            r"glossary.toml:3: mug.also must hold",
        ),
    ],
)
def test_a_mistake_stops_the_build(publish, caplog, files, message):
    with pytest.raises(BuildError):
        publish(PAGES | files)
    assert re.search(message, caplog.text)


def test_readings_cover_compounds_inflections_and_words_written_in_kana():
    found = dict(readings(["探索者が仲間をかばい、ケガをして逃げた。"]))
    assert found["タンサクシャ"] == "探索者"
    assert (found["カバう"], found["カバっ"], found["ニゲる"], found["ケガ"]) == ("庇い", "庇い", "逃げ", "怪我")
    assert "シテ" not in found
