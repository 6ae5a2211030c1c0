"""A program written against any release still works."""

import io
import json
from importlib import import_module

import pytest

from rules_py.cli import main
from tests.release.changelog import announced, unannounced
from tests.release.recorded import RELEASES, differences, read
from tests.release.surface import breaks, describe

pytestmark = pytest.mark.parametrize("release", RELEASES)


def faults(release, answer):
    """Where the values that `answer` gives for each released example are not the released ones."""
    changed = announced(release, "Changed rulings") | announced(release, "Breaks")
    examples = {name: it for name, it in read(release, "examples").items() if it["rule"] not in changed}
    return [line for name, it in examples.items() for line in differences(it["values"], answer(**it), name)]


def test_every_public_name_and_command_is_kept_unless_the_changelog_names_it(release):
    found = unannounced(breaks(read(release, "surface"), describe()), release)
    assert found == [], 'If one is deliberate, name it in the first sentence of an entry under "Breaks" in CHANGELOG.md'


def test_examples_give_the_same_values_from_python(release):
    def answer(rule, inputs, dice, **_):
        book, name = rule.split(".")
        return getattr(import_module(f"rules_py.books.{book}"), name).run(inputs, dice).plain_values()

    assert faults(release, answer) == []


def test_examples_give_the_same_values_from_flags(release, capsys):
    def answer(rule, inputs, dice, **_):
        typed = {name: it if isinstance(it, str) else json.dumps(it) for name, it in inputs.items()}
        typed |= {name: ",".join(map(str, it)) for name, it in inputs.items() if _is_set(it)}
        flags = [f"--{name.replace('_', '-')}={text}" for name, text in typed.items()]
        assert main([rule, *flags, *(["--dice", *map(str, dice)] if dice else []), "--json"]) == 0, rule
        return json.loads(capsys.readouterr().out)["values"]

    assert faults(release, answer) == []


def _is_set(value):
    return isinstance(value, list) and value and not isinstance(value[0], dict)


def test_examples_give_the_same_values_from_batch(release, capsys, monkeypatch):
    def answer(values, **request):
        monkeypatch.setattr("sys.stdin", io.StringIO(json.dumps(request)))
        main(["batch"])
        reply = json.loads(capsys.readouterr().out)
        assert reply.keys() >= {"values", "dice", "working"}, reply
        assert reply["dice"] == request["dice"]
        return reply["values"]

    assert faults(release, answer) == []
