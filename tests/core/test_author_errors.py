"""Names and kinds that the engine gives a meaning to cannot be used for something else by accident."""

import sys
from textwrap import dedent
from types import ModuleType

import pytest

from rules_py.core import AuthorError
from rules_py.core.audit import audit
from rules_py.core.library import Book

BOOK = """
from typing import Annotated, NamedTuple
from rules_py.core import *

Small = Annotated[int, Between(0, 9)]
Who = Annotated[int, Among(lambda state: {1: state.name})]

class Hero(NamedTuple):
    name: str = ""
    hp: Small = 3

class Other(NamedTuple):
    hp: Small = 3

class Pick(NamedTuple):
    who: Who

class Weather(NamedTuple):
    state: str

class Next(NamedTuple):
    state: Hero

TRACKER = Tracker(Hero, Text("Hero"))

@rule("Hurt")
def hurt(t: Table, *, state: Hero, now: int, who: Who, by: Small) -> Next: ...
"""


def book_with(source, monkeypatch):
    module = ModuleType("heroes")
    monkeypatch.setitem(sys.modules, "heroes", module)
    exec(BOOK + dedent(source), vars(module))
    return Book("heroes")


def a_rule(inputs, result="Other"):
    return f"@rule('Odd')\ndef odd(t: Table, *, {inputs}) -> {result}: ..."


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (a_rule("now: Small"), "the clock"),
        (a_rule("state: Small"), "the name state"),
        (a_rule("state: Other"), "the name state"),
        (a_rule("by: Small", "Weather"), "the name state"),
        (a_rule("who: Who"), "Among for who"),
        (a_rule("who: Who, state: Hero"), "Among for who"),
        (a_rule("state: Hero, picks: Annotated[tuple, Rows(Pick)]"), "Among for picks"),
        ("TRACKER = Tracker(Pick, Text('Pick'))", "Among is for"),
        ("TRACKER.lends(hurt)(lambda state: {'hp': state.hp})", "is lent hp"),
        ("SCREEN = Screen(pinned=['hp/max_hp'])", "max_hp"),
        ("SCREEN = Screen(front=[Move(hurt, fold=['bye'])])", "bye"),
        ("SCREEN = Screen(front=[Move(hurt, tiles=[Tile('1', {'bye': 1})])])", "bye"),
        ("SCREEN = Screen(front=[Move(hurt)], more=[Move(hurt)])", "two moves"),
        ("SCREEN = Screen(vitals=hurt)", "who"),
        ("SCREEN = Screen(group=Tracker(Other, Text('Group')))", "members"),
    ],
)
def test_a_misuse_is_named(source, message, monkeypatch):
    audit(book_with("", monkeypatch))
    with pytest.raises(AuthorError, match=message):
        audit(book_with(source, monkeypatch))
