"""The comparison with a release passes additions, and fails on each kind of break."""

from typing import Annotated, NamedTuple

import pytest

from rules_py.core import Between, OneOf, Rows, Switch, Text, Tracker, Words, rule
from tests.release.changelog import announced, unannounced
from tests.release.manual import code_in, pinned
from tests.release.recorded import differences
from tests.release.surface import breaks, describe_book, describe_command, describe_object

SCORE = Annotated[int, Between(1, 20)]
SUIT = Annotated[str, OneOf({"hearts": "Hearts", "clubs": "Clubs"})]
NEEDED = Annotated[str, Words(required=True)]


def record(name, fields):
    """A `NamedTuple` class. A field is its annotation, or that and its default."""
    made = NamedTuple(name, [(field, it[0] if isinstance(it, tuple) else it) for field, it in fields.items()])
    made._field_defaults.update({field: it[1] for field, it in fields.items() if isinstance(it, tuple)})
    made.__new__.__defaults__ = tuple(made._field_defaults.values())
    return made


RELEASED = {
    "member": {"hp": SCORE, "luck": (SCORE, 1)},
    "party": {"name": (str, ""), "cycle": (SCORE, 1)},
    "verdict": {"roll": int, "passed": bool},
    "values": {"total": int, "margin": int},
    "inputs": "score: SCORE, suit: SUIT = 'clubs', bonus: SCORE | None = None, note: str = ''",
    "parameters": "text, sides=6, *, label=''",
    "method": "def roll(self, sides): self.last = sides",
    "switch": "trumps",
}


def surface(*, after_members=None, **changes):
    """Describe a small book, which is the released one but for `changes`."""
    parts = RELEASED | changes
    member = record("Member", parts["member"])
    members = Annotated[tuple, Rows(member)]
    party = record("Party", parts["party"] | {"members": (members, ())} | (after_members or {}))
    values = record(
        "Values", {"state": party, "hurt": members, "verdict": record("Verdict", parts["verdict"])} | parts["values"]
    )
    names = globals() | {"Values": values}
    exec(f"def check(t, *, {parts['inputs']}) -> Values: ...", names)
    exec(f"def helper({parts['parameters']}): ...", names)
    exec(f"class Cup:\n def __init__(self, {parts['parameters']}): ...\n {parts['method']}", names)
    book = {
        "check": rule("Check")(names["check"]),
        "helper": names["helper"],
        "Cup": names["Cup"],
        "Member": member,
        "TRACKER": Tracker(party, Text("Party")),
        "SWITCH": Switch(parts["switch"], SUIT, "clubs"),
    }
    return describe_book("book", book)


def complaints(released, now):
    return [" ".join(it) for it in breaks(released, now)]


def inputs(old, new):
    assert old in RELEASED["inputs"]
    return {"inputs": RELEASED["inputs"].replace(old, new)}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"member": RELEASED["member"] | {"id": (str, "")}},
        {"after_members": {"water": (SCORE, 1)}},
        inputs("suit:", "edge: SCORE = 1, suit:"),
        {"inputs": "note: str = '', " + inputs(", note: str = ''", "")["inputs"]},
        inputs("score: SCORE", "score: Annotated[int, Between(0, 30)] = 1"),
        inputs("SUIT", "Annotated[str, OneOf({'spades': 'S', 'clubs': 'C', 'hearts': 'H'})]"),
        {"parameters": "text, sides=6, count=1, *, loud=False, label=''"},
        {"method": RELEASED["method"] + "\n def shake(self): ..."},
    ],
)
def test_an_addition_passes(changes):
    assert complaints(surface(), surface(**changes)) == []


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"values": {"total": int}}, "check had the values"),
        ({"values": {"margin": int, "total": int}}, "check had the values"),
        ({"values": RELEASED["values"] | {"extra": (int, 0)}}, "check had the values"),
        ({"verdict": RELEASED["verdict"] | {"extra": (int, 0)}}, "check.verdict had the values"),
        ({"member": {"hp": SCORE}}, "state.members.luck is gone"),
        ({"member": {"hp": SCORE, "id": (str, ""), "luck": (SCORE, 1)}}, "state.members had the order"),
        ({"party": {"cycle": (SCORE, 1), "name": (str, "")}}, "state had the order"),
        ({"after_members": {"water": SCORE}}, "state.water is new and required"),
        (inputs(", note: str = ''", ""), "check.note is gone"),
        (inputs("suit:", "edge: SCORE, suit:"), "check.edge is new and required"),
        (inputs(" = 'clubs'", ""), "check.suit has lost its default"),
        (inputs("'clubs'", "'hearts'"), "check.suit had the default"),
        (inputs(" | None", ""), "check.bonus has lost its optional"),
        (inputs("score: SCORE", "score: Annotated[int, Between(2, 20)]"), "check.score had the low"),
        (inputs("score: SCORE", "score: Annotated[int, Between(1, 19)]"), "check.score had the high"),
        (inputs("score: SCORE", "score: str"), "check.score had the kinds"),
        (inputs("SUIT", "Annotated[str, OneOf({'clubs': 'Clubs'})]"), "check.suit had the options"),
        (inputs("note: str", "note: NEEDED"), "check.note may no longer be blank"),
        ({"parameters": "text, sides=6"}, "helper(label=) is gone"),
        ({"parameters": "text, count=1, sides=6, *, label=''"}, "helper had the order"),
        ({"parameters": "text, /, sides=6, *, label=''"}, "helper(text=) had the passed"),
        ({"parameters": "text, sides=6, *, label='', count"}, "Cup(count=) is new and required"),
        ({"method": "pass"}, "Cup.roll is gone"),
        ({"method": "def roll(self, sides): ..."}, "Cup.last is gone"),
        ({"method": "def roll(self, faces): self.last = faces"}, "Cup.roll(sides=) is gone"),
        ({"switch": "trump"}, "book switch trumps is gone"),
    ],
)
def test_a_break_fails(changes, complaint):
    assert complaint in "\n".join(complaints(surface(), surface(**changes)))


@pytest.mark.parametrize(
    ("usage", "broken"),
    [
        ("[--book ID] [--lang [LANG]] OUT", False),
        ("[--book ID] [OUT]", False),
        ("[--books ID] OUT", True),
        ("--book ID OUT", True),
        ("[--book ID] OUT URL", True),
    ],
)
def test_a_command_keeps_its_flags_and_needs_no_more(usage, broken):
    released, now = ({"build": describe_command(f"usage: build {it}")} for it in ("[--book ID] OUT", usage))
    assert bool(complaints(released, now)) == broken


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        ({"rows": [{"hp": 1, "id": "a"}], "chance": 0.1 + 0.2, "more": 0}, False),
        ({"rows": [{"hp": 2}], "chance": 0.3}, True),
        ({"rows": [{"hp": True}], "chance": 0.3}, True),
        ({"rows": [{}], "chance": 0.3}, True),
        ({"rows": [], "chance": 0.3}, True),
        ({"rows": [{"hp": 1}], "chance": 0.3001}, True),
    ],
)
def test_a_stored_value_may_only_gain_fields(now, broken):
    assert any(differences({"rows": [{"hp": 1}], "chance": 0.3}, now)) == broken


MANUAL = code_in("A `Cup(6, label=...)` can `roll`. To shake it or spill it, see `Bag`.")
CUP = """
class Cup:
    def __init__(self, sides, *, label="", seed=0): self.label = label
    def roll(self): ...
    def shake(self): ...
def spill(cup): ...
"""


def library(source):
    exec(source, names := {"__name__": "cups"})
    described = (describe_object(f"rules_py.core.{name}", it) for name, it in names.items() if callable(it))
    return {name: it for part in described for name, it in part.items()}


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("shake", "rattle", []),
        ("spill", "tip", []),
        ("sides", "faces", []),
        (", seed=0", "", []),
        ("self.label", "self.title", []),
        ("def roll", "def throw", ["`Cup.roll` is gone"]),
        ("label", "title", ["`Cup(label=)` is gone"]),
        ("sides, *", "sides, count, *", ["`Cup(count=)` is new and required"]),
        ("class Cup", "class Mug", ["`Cup` is gone"]),
    ],
)
def test_only_what_the_manual_shows_is_pinned(old, new, found):
    released = pinned(library(CUP), MANUAL, "")
    assert unannounced(breaks(released, library(CUP.replace(old, new))), "bbbbbbb", "## bbbbbbb") == found


def test_a_book_pins_its_listed_rules_and_classes_and_what_is_stored():
    kept = pinned(surface(), MANUAL, "<code>book.check</code> <code>Member</code> <code>helper</code>")
    assert sorted(kept) == ["book state", "book state.members", "book switch trumps", "book.Member", "book.check"]


CHANGELOG = """
## Unreleased
### Breaks, and how to upgrade
- `Cup(label=)` and
  `Cup.shake` are gone. Use `Cup.roll`.
- **`spill` is gone.** Use `tip`.
### Changed rulings
- Whist: `trumps` starts at hearts
- `book.check` rounds up.
### New
- `Bag` holds cups.
## bbbbbbb
### Breaks
- `Mug` is gone.
## aaaaaaa
"""


def test_a_break_is_accepted_only_by_the_opening_of_a_later_entry_in_the_changelog():
    unreleased = {"Cup(label=)", "Cup.shake", "spill"}
    assert announced("bbbbbbb", "Breaks", CHANGELOG) == unreleased
    assert announced("aaaaaaa", "Breaks", CHANGELOG) == unreleased | {"Mug"}
    assert announced("aaaaaaa", "Changed rulings", CHANGELOG) == {"trumps", "book.check"}
    found = [(place, "is gone") for place in ("rules_py.core.Cup(label=)", "book switch trumps", "Cup.shake(hard=)")]
    found.append(("book switch trumps", "had the default 'clubs', and has 'hearts'"))
    assert unannounced(found, "bbbbbbb", CHANGELOG) == ["`trumps` is gone", "`Cup.shake(hard=)` is gone"]
