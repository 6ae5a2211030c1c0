"""Dice text with brackets and division, held against the real BCDice and against every way the dice can fall."""

import re
from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from rules_py.core import DiceText, Part, ReadError, Text, least, most, odds_of
from rules_py.core.play import Play
from rules_py.core.tape import ScriptedTape


def invented(random, depth=2):
    def term():
        bracketed = depth and random.random() < 0.3
        amount = f"({invented(random, depth - 1)})" if bracketed else random.choice(["1d4", "1d3", "1", "3", "7"])
        return random.choice(["", "", "-"]) + amount + random.choice(["", "", "/2", "/2", "/3", "/2U", "/2R", "/4F"])

    return term() + "".join(random.choice("+-") + term() for _ in range(random.randint(0, 2)))


TEXTS = [text for seed in range(120) if 1 <= (text := invented(Random(seed))).count("d") <= 3]


def total(t, text):
    return t.total(text, Text())


def falls(text):
    return list(product(*(range(1, int(sides) + 1) for sides in re.findall(r"d(\d)", text))))


def test_a_roll_and_its_command_come_to_what_bcdice_makes_of_the_text(bcdice):
    random = Random(0)
    for typed in TEXTS:
        # The 30 keeps a negative total from hiding behind the floor of 0.
        text, dice = f"{typed}+30", list(random.choice(falls(typed)))
        tidy = DiceText().parse(text)
        ours = str(total(Play(ScriptedTape(dice)), tidy))
        assert bcdice.roll(text, dice).last == bcdice.roll(tidy.upper(), dice).last == ours, text
        assert DiceText().parse(tidy) == tidy


def test_odds_least_and_most_agree_with_every_fall_of_the_dice():
    for text in TEXTS:
        counts = Counter(total(Play(ScriptedTape(dice)), text) for dice in falls(text))
        ways = prod(map(int, re.findall(r"d(\d)", text)))
        assert dict(odds_of(Part(total, text))) == pytest.approx({it: n / ways for it, n in counts.items()}), text
        assert (least(text), most(text)) == (min(counts), max(counts)), text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1d6/0", "Divide by"),
        ("0/1", "Divide by"),
        ("1/1d6", "Divide by"),
        ("4d6/2d6", "Divide by"),
        ("(" * 200, "bracket"),
        ("2d6>=7", "nothing to compare"),
        ("999*999", "at most 99,999"),
        ("1d6!*999*999", "at most 99,999"),
    ],
)
def test_what_is_no_amount_is_refused(typed, cause):
    with pytest.raises(ReadError, match=cause):
        DiceText().parse(typed)


@pytest.mark.parametrize("typed", ["（1/1D6）", "(1)/(1d6)", "((1)/1d6)"])
def test_a_pair_may_stand_in_brackets(typed):
    assert DiceText(pair=True).parse(typed) == "1/1d6"
