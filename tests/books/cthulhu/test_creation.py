"""Making an investigator, and bringing one back."""

import icepool
import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import Skill
from rules_py.core import InputError

THREES = [3] * 22


def refused(rule, **inputs):
    with pytest.raises(InputError) as caught:
        rule(**inputs)
    return caught.value.name


def warnings(rule, dice=(), **inputs):
    return [line.text.en for line in rule.run(inputs, dice).working if getattr(line, "role", "") == "warning"]


def test_each_ability_has_its_own_dice():
    assert cthulhu.roll_abilities(dice=THREES).abilities == (9, 9, 9, 9, 9, 12, 12, 12)


def test_the_commands_roll_the_whole_set(bcdice):
    working = cthulhu.roll_abilities.run({}, THREES).working
    commands = [line.text.en for line in working if getattr(line, "role", "") == "command"]
    assert commands == ["x5 3D6", "x2 2D6+6", "3D6+3"]
    assert [bcdice.roll(command).text.count("D6") for command in commands] == [5, 2, 1]


def test_a_reroll_follows_the_swaps_and_stands_even_if_lower():
    swap, reroll = {"first": "siz", "second": "str"}, {"ability": "siz"}
    scores = cthulhu.roll_abilities(swaps=[swap], rerolls=[reroll], dice=[*THREES, 1, 1]).abilities
    assert (scores.str, scores.siz) == (12, 8)


@pytest.mark.parametrize(
    "inputs",
    [
        {"swaps": [{"first": "int", "second": "str"}]},
        {"swaps": [{"first": "str", "second": "edu"}]},
        {"swaps": [{"first": "str", "second": "str"}]},
        {"rerolls": [{"ability": "str"}] * 4},
        {"moves": [{"source": "str", "to": "con"}] * 4},
        {"moves": [{"source": "str", "to": "con", "points": 4}]},
    ],
)
def test_the_limits_of_the_allowances(inputs):
    assert [refused(cthulhu.roll_abilities, **inputs)] == list(inputs)


def test_a_swap_that_takes_siz_below_8_warns():
    [warning] = warnings(cthulhu.roll_abilities, [1, 2, 2, *THREES[3:]], swaps=[{"first": "str", "second": "siz"}])
    assert warning.startswith("SIZ 5 is outside the 8–18")


def test_a_move_makes_no_points():
    rolled = cthulhu.roll_abilities(moves=[{"source": "str", "to": "con"}] * 3, dice=[1, 1, 1, *THREES[3:]])
    assert (rolled.abilities.str, rolled.abilities.con, rolled.total) == (1, 11, 75)


@pytest.mark.parametrize(
    ("inputs", "edu"), [({}, 21), ({"school": True}, 15), ({"school": True, "school_edu": 12}, 12)]
)
def test_school_age(inputs, edu):
    assert cthulhu.roll_abilities(**inputs, dice=[6] * 22).abilities.edu == edu


def test_the_odds_of_a_set():
    total = 5 @ (3 @ icepool.d6) + 2 @ (2 @ icepool.d6 + 6) + 3 @ icepool.d6 + 3
    [odds] = cthulhu.roll_abilities.charts({})
    assert dict(odds) == pytest.approx({n: float(total.probability(n)) for n in total.outcomes()}, abs=1e-12)


@pytest.mark.parametrize(
    ("build", "bonus"),
    [
        (12, "-1d6"),
        (13, "-1d4"),
        (16, "-1d4"),
        (17, "0"),
        (24, "0"),
        (25, "+1d4"),
        (32, "+1d4"),
        (33, "+1d6"),
        (41, None),
    ],
)
def test_damage_bonus(build, bonus):
    assert cthulhu.derived_values(abilities={"str": build - 8, "siz": 8}).damage_bonus == bonus


def test_traits_share_five_rerolls():
    assert refused(cthulhu.trait_rerolls, first=3, second=3) == "second"


@pytest.mark.parametrize(
    ("purchase", "value", "allowed"),
    [
        ({"skill": "spot_hidden", "occupation": 55}, 80, True),
        ({"skill": "spot_hidden", "occupation": 55, "hobby": 1}, 81, False),
        ({"skill": "own_language"}, 85, True),
        ({"skill": "own_language", "hobby": 1}, 86, False),
        ({"skill": "english"}, 34, True),
        ({"skill": "heritage_language", "detail": "German"}, 17, True),
        ({"skill": "other_language", "detail": "German"}, 1, True),
        ({"skill": "custom", "detail": "Sword", "base": 15, "hobby": 5}, 20, True),
        ({"skill": "dodge", "occupation": 50}, 70, True),
        ({"skill": "dodge", "occupation": 51}, 71, False),
        ({"skill": "dodge", "occupation": 10, "hobby": 20}, 50, True),
        ({"skill": "dodge", "hobby": 31}, 51, False),
    ],
)
def test_one_purchase(purchase, value, allowed):
    spent = cthulhu.spend_points(abilities={"dex": 10, "edu": 17}, purchases=[purchase])
    assert (spent.skills[0].value, spent.allowed) == (value, allowed)


def test_budgets_and_an_invented_occupation():
    nine = [{"skill": "art", "detail": str(n), "occupation": 20, "hobby": 10} for n in range(9)]
    assert cthulhu.spend_points(abilities={"edu": 9, "int": 9}, purchases=nine)[:3] == (True, 0, 0)
    assert cthulhu.spend_points(abilities={"edu": 8, "int": 9}, purchases=nine)[:3] == (False, -20, 0)
    assert cthulhu.spend_points(abilities={"edu": 9, "int": 8}, purchases=nine)[:3] == (False, 0, -10)
    assert not cthulhu.spend_points(abilities={}, purchases=nine, invented=True).allowed
    assert cthulhu.spend_points(abilities={}, purchases=nine[:8], invented=True).allowed
    assert refused(cthulhu.spend_points, abilities={}, purchases=nine[:1] * 2) == "purchases"


@pytest.mark.parametrize(
    ("dex", "occupational", "returning", "cap", "warns"),
    [
        (10, False, False, 50, False), (10, True, False, 70, False), (14, False, False, 70, False),
        (15, True, False, 75, False), (15, False, False, 75, True), (18, False, False, 80, True),
        (18, False, True, 70, False), (8, True, True, 80, False),
    ],
)  # fmt: skip
def test_dodge_cap(dex, occupational, returning, cap, warns):
    inputs = {"dex": dex, "occupational": occupational, "returning": returning}
    assert (cthulhu.dodge_cap(**inputs).cap, bool(warnings(cthulhu.dodge_cap, **inputs))) == (cap, warns)


@pytest.mark.parametrize(
    ("inputs", "targets"),
    [
        ({}, [80, 90, 85, 70]),
        ({"kept": "listen"}, [81, 80, 85, 70]),
        ({"kept": "dodge", "dodge_occupational": True}, [80, 90, 85, 80]),
        ({"one_on_one": True}, [81, 90, 85, 70]),
    ],
)
def test_what_a_returning_investigator_rolls_at(inputs, targets):
    skills = [Skill("listen", 81), Skill("spot_hidden", 90), Skill("own_language", 85), Skill("dodge", 95)]
    assert [row.target for row in cthulhu.returning_skills(skills=skills, edu=17, **inputs).skills] == targets


def test_the_interlude():
    over = cthulhu.interlude(shares=[{"skill": "listen", "points": 7}], dice=[1, 2, 3])
    assert over == (6, -1, None)
    assert refused(cthulhu.interlude, played_here=False) == "played_here"
