"""What each book points out on a sheet, and where."""

import pytest

from rules_py.core.library import Library

LIBRARY = Library.builtin()
HAND = {"outside": 1, "inside": 2, "change": 3}


def skills(*rows):
    return [{"skill": key, "value": value} for key, value in rows]


@pytest.mark.parametrize(
    ("book", "state", "expected"),
    [
        ("cthulhu", {"san": 70, "mythos": 30}, {"san": "maximum of 69"}),
        ("cthulhu", {"san": 69, "mythos": 30}, {}),
        ("cthulhu", {"hp": 13, "mp": 12, "abilities": {"con": 11, "siz": 12, "pow": 11}}, {"hp": "12", "mp": "11"}),
        ("cthulhu", {"skills": skills(("listen", 80), ("spot_hidden", 81))}, {"skills.1": "cap of 80"}),
        ("cthulhu", {"abilities": {"edu": 18}, "skills": skills(("own_language", 90))}, {}),
        ("cthulhu", {"abilities": {"dex": 10}, "skills": skills(("dodge", 51))}, {"skills.0": "cap of 50"}),
        ("cthulhu", {"standing": {"dodge_occupational": True}, "skills": skills(("dodge", 70))}, {}),
        (
            "cthulhu",
            {"standing": {"returning": True}, "skills": skills(("listen", 85), ("spot_hidden", 90))},
            {"skills.0": "rolls at its cap of 80"},
        ),
        ("cthulhu", {"skills": skills(("listen", 40), ("listen", 60))}, {"skills.1": "more than once"}),
        ("cypher", {"cards": HAND, "purchases": [{"item": "Horse", "price": 148}]}, {}),
        ("cypher", {"cards": HAND, "purchases": [{"item": "Horse", "price": 150}]}, {"purchases": "2 ST short"}),
        ("cypher", {"cards": HAND | {"plus_one": 2}}, {"cards": "twice"}),
        ("cypher", {"totals": {"STR": 2}, "class_changes": {"STR": -2}}, {"class_changes": "comes to 0"}),
        ("cypher", {"skills": [{"name": "「回避」 Evade"}, {"name": "evade"}]}, {"skills.1": "more than once"}),
        ("cypher", {"skills": [{"name": "回避"}, {"name": "「回避」 Evade"}]}, {"skills.1": "more than once"}),
        ("cypher", {"skills": [{"name": "剣 A"}, {"name": "槍 A"}, {"name": "★"}, {"name": "☆"}]}, {}),
        ("cypher", {"level": 3}, {"level": "those of level 1"}),
        ("cypher", {"purchases": [{"item": "", "price": 5}]}, {"purchases.0": "Name the item"}),
        ("cypher", {"progress": {"first_level": 3}}, {"progress.first_level": "above the present"}),
        ("grail", {"members": [{"name": "A", "hp": 9, "max_hp": 8}]}, {"members.0.hp": "maximum of 8"}),
        ("grail", {"members": [{"name": "A", "hp": 8, "max_hp": 8, "fumble": 13}]}, {"members.0.fumble": "differ"}),
        ("uroboros", {"hp": 1, "maintained": [{"name": "Light"}]}, {"maintained": "cannot maintain"}),
        ("uroboros", {"powers": [{"name": "Fire"}, {"name": "ｆｉｒｅ"}]}, {"powers.1": "more than once"}),
        ("wasteland", {"members": [{"name": "A"}, {"name": "B", "body": 6}]}, {"members.1": "21, not 20"}),
        ("wasteland", {"members": [{"name": it, "mine": True} for it in "AB"]}, {"members.1": "calculators use A"}),
        *((book, {}, {}) for book in LIBRARY.ids),
    ],
)
def test_a_fault_names_its_cause(book, state, expected):
    tracker = LIBRARY.book(book).tracker
    found = dict(tracker.faults(tracker.state.parse(state)))
    assert found.keys() == expected.keys()
    assert all(words in found[path].en and found[path].ja != found[path].en for path, words in expected.items())
