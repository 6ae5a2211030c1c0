"""What cards buy at creation, against a search through every way to pay."""

from itertools import combinations
from random import Random

import pytest

from rules_py.books import uroboros
from rules_py.core import InputError

SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
JOKERS = {"joker1", "joker2"}
DECK = [rank + suit for suit in SUITS for rank in "JQK"] + sorted(JOKERS)


def every_purchase(hand, suits=frozenset()):
    yield suits, len(hand - JOKERS) // 2 + len(hand & JOKERS)
    if len(suits) < 2:
        for pair in combinations(hand, 2):
            bought = {SUITS[card[1]] for card in pair if card not in JOKERS}
            if len(bought) == 1 and not bought & suits:
                yield from every_purchase(hand - set(pair), suits | bought)


@pytest.mark.parametrize("seed", range(40))
def test_a_hand_lists_every_purchase_at_its_best_and_each_can_be_made(seed):
    random = Random(seed)
    hand = random.sample(DECK, random.randint(0, 8))
    best = {}
    for suits, points in every_purchase(set(hand)):
        best[suits] = max(points, best.get(suits, 0))
    plans = uroboros.hand_buys(hand=hand).plans
    assert {frozenset(plan.suits): plan.points for plan in plans} == best
    for plan in plans:
        powers = [{"name": f"Power {n}"} for n in range(plan.points)]
        assert len(uroboros.advanced_creation(hand=hand, magic_suits=plan.suits, powers=powers).left) <= 1
        with pytest.raises(InputError, match=r"^powers"):
            uroboros.advanced_creation(hand=hand, magic_suits=plan.suits, powers=[*powers, {"name": "Speed"}])


def test_two_jokers_buy_a_power_but_no_suit():
    assert uroboros.hand_buys(hand=["joker1", "joker2"])[:2] == (0, 2)


def test_the_cap_of_two_is_for_each_power():
    made = uroboros.advanced_creation(
        hand=DECK, powers=[{"name": "Flight", "rating": 2}, {"name": "Speed", "rating": 2}]
    )
    assert [power.rating for power in made.powers] == [2, 2]
    with pytest.raises(InputError, match=r"^powers"):
        uroboros.advanced_creation(hand=DECK, powers=[{"name": "Flight", "rating": 3}])


@pytest.mark.parametrize(
    ("hand", "suits"), [(["KS", "QD", "joker1"], ["spades", "diamonds"]), (DECK, ["spades", "hearts", "clubs"])]
)
def test_a_joker_is_spent_once_and_two_suits_are_the_most(hand, suits):
    with pytest.raises(InputError, match=r"^magic_suits"):
        uroboros.advanced_creation(hand=hand, magic_suits=suits)


def test_standard_creation_trades_each_thing_separately():
    assert uroboros.standard_creation() == ((), (), True, True)
    both = uroboros.standard_creation(magic_suit="clubs", power="Flight")
    assert both == (("clubs",), (("Flight", 1),), False, False)
