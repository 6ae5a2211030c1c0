"""The stored form of a state, and its migrations."""

import json
from typing import Annotated, NamedTuple

import pytest

from rules_py.core import Between, ReadError, Text, Tracker
from rules_py.core.saves import read_export, read_save, write_export, write_save


class Hero(NamedTuple):
    name: str = ""
    hp: Annotated[int, Between(0, 9)] = 1


def rename_life(state):
    return {"name": state["name"], "hp": state["life"]}


TRACKER = Tracker(Hero, Text("Hero"), migrations=[rename_life])


def stored(**changes):
    return json.dumps({"format": 1, "book": "game", "version": 2, "state": {"name": "Ai", "hp": 3}} | changes)


def test_a_save_is_read_back_and_an_old_one_migrated():
    assert json.loads(write_save("game", TRACKER, Hero("Ai", 3))) == json.loads(stored())
    assert read_save("game", TRACKER, stored(version=1, state={"name": "Ai", "life": 3})) == Hero("Ai", 3)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (stored(format=2), "newer version"), (stored(version=3), "newer version"),
        (stored(book="other"), "another book"),
        (stored(version=1), "not a save"), (stored(version="2"), "not a save"), ("[]", "not a save"),
        (stored()[:-5], "not complete JSON"), (stored(state={"hp": 10}), "0 to 9"), (stored(state={"mp": 1}), "mp"),
    ],
)  # fmt: skip
def test_an_unreadable_save_says_why(text, reason):
    with pytest.raises(ReadError, match=reason):
        read_save("game", TRACKER, text)


def test_a_state_that_could_not_be_read_back_is_not_written():
    with pytest.raises(ReadError, match="0 to 9"):
        write_save("game", TRACKER, Hero(hp=-1))


def test_an_export_carries_even_unreadable_saves_whole():
    saves = [stored(), "{cut sho"]
    assert read_export("game", write_export("game", saves, {"type": "2"})) == (saves, {"type": "2"})
    assert read_export("game", stored()) == ([stored()], {})


def test_a_file_of_countless_saves_is_refused():
    with pytest.raises(ReadError, match="more than 100,000"):
        read_export("game", write_export("game", ["x"] * 100_001, {}))
