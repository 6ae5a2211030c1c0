"""The worker's entry point and its messages, without a browser."""

import json
import re
from pathlib import Path

import pytest

from rules_py.app.kit.events import Event
from rules_py.app.runtime import entry
from rules_py.app.runtime.messages import Reply, Request
from rules_py.site.build.npm import APP
from tests.app.players import Browser, Element


@pytest.mark.parametrize(("name", "record"), [("ReaderEvent", Event), ("Request", Request), ("Reply", Reply)])
def test_the_page_and_python_name_the_same_fields(name, record):
    source = Path(APP, "runtime/messages.js").read_text("utf-8")
    block = source.partition(f"{{object}} {name}\n")[2].partition("*/")[0]
    assert tuple(re.findall(r"@property .* \[?(\w+)\]?$", block, re.MULTILINE)) == record._fields


def test_a_misspelt_field_is_an_error():
    request = {"op": "rule-log", "spec": {"book": "grail", "frame": ["en", "rc", None]}}
    Browser("grail")
    assert "appear here" in entry.handle(json.dumps(request))
    for wrong in ({"stor": {}}, {"events": [{"action": "edit", "valu": ""}]}, {"spec": request["spec"] | {"rul": ""}}):
        with pytest.raises(TypeError):
            entry.handle(json.dumps(request | wrong))


@pytest.mark.parametrize(
    ("op", "spec", "words"),
    [
        ("rule-play", {"screen": "play"}, "Akari"),
        ("rule-sheet", {}, "Akari"),
        ("rule-chooser", {}, "Akari"),
        ("rule-calculator", {"rule": "cthulhu.sanity_check"}, "Akari"),
        ("rule-calculator", {"rule": "cthulhu.gone"}, "cannot be opened"),
        ("rule-log", {}, "appear here"),
        ("rule-progress", {"addresses": ["practice/", ""]}, "0 of 13 learnt"),
    ],
)
def test_each_element_is_answered_and_looking_writes_nothing(op, spec, words):
    element = Element(Browser("cthulhu", {"name": "Akari"}), op, **spec)
    assert (words in element.html, element.reply["writes"]) == (True, {})


def test_odds_come_in_slices_until_they_are_done():
    calculator = Browser("cthulhu").calculator("cthulhu.check").send("edit", "target", "37")
    assert "58%" in calculator.odds()
