"""An action leaves the same save whichever tile, row or button starts it, and its calculator gives the same values."""

import json
from random import Random

import pytest

from rules_py.books import cypher, grail, uroboros, wasteland
from tests.app.players import Browser

pytestmark = pytest.mark.parametrize("seed", range(8))
ACTIONS = ("strike", "run", "examine", "think")


def tap(screen, move, *answers, **inputs):
    """Tap the tile of a move that is on the screen and has these inputs, and give its dice and choices."""
    screen.send("edit", "whose-dice", "mine")
    tiles = screen.find("button", data_action="play", data_move=move)
    [tile] = (it for it in tiles if spelt(inputs).items() <= spelt(read(it)).items())
    return screen.send("play", tile["data_argument"], move=move).answer(*answers)


def read(tile):
    return json.loads(tile.get("data_argument", "{}"))


def spelt(inputs):
    return {name: str(it) for name, it in inputs.items()}


def one_save(book, state, *ways):
    """Return the state that each way leaves, having checked that it is the same, and not the one before."""
    states = []
    for way in ways:
        browser = Browser(book, state)
        before = browser.state
        assert not way(browser.screen()).alerts
        states.append(browser.state)
    assert states == [states[0]] * len(ways) != [before] * len(ways)
    return states[0]


def test_a_wasteland_check_from_a_row_or_as_an_event(seed):
    random = Random(seed)
    action, lost = random.sample(ACTIONS, 2)
    party = {"members": [{"name": "A"}, {"name": "B", "body": 8, "agility": 2, "perception": 3, "mind": 7}]}
    die, modifier = random.randint(1, 10), random.randint(-1, 2)
    ability = wasteland.TRACKER.state.parse(party).members[1].ability_for(action)
    expected = wasteland.check(ability=ability, modifier=modifier, dice=[die])
    answers = [die] if expected.success else [die, lost]

    def typed(screen, move, **inputs):
        for name, value in inputs.items():
            screen.send("edit", name, str(value), move)
        return screen

    def checked(screen):
        assert (screen.value("success"), screen.value("degree")) == expected[:2]
        return screen

    def from_the_row(screen):
        return checked(tap(typed(screen, "act", modifier=modifier, harm=1), "act", *answers, who=2, action=action))

    def as_an_event(screen):
        typed(screen.send("move", move="event"), "event", modifier=modifier, action=action)
        return checked(tap(screen, "event", *answers, who=2)).play("finish_turn", who=2)

    def in_parts(screen):
        tap(typed(screen, "act", modifier=modifier), "act", die, who=2, action=action)
        return screen if expected.success else tap(screen.send("move", move="take_damage"), "take_damage", lost, who=2)

    after = one_save("wasteland", party, from_the_row, as_an_event, in_parts)
    assert after.members[1].disabled == (() if expected.success else (lost,))


def roster(random):
    numbers = {"hp": random.randint(13, 20), "max_hp": 30, "luck": 5, "attack": 20}
    buffers = {"extra_hp": random.randint(0, 3), "mitigation": random.randint(0, 2)}
    return grail.TRACKER.state.parse({"members": [{"name": name, **numbers, **buffers} for name in "ABC"]})


def test_grail_damage_from_an_attack_a_row_or_a_link(seed):
    random = Random(seed)
    state, dice = roster(random), [4, 4, 4, 4, random.randint(4, 6), random.randint(4, 5)]
    blow = grail.attack(**grail.TRACKER.fills(state, grail.attack), type=2, dice=dice)
    after = one_save(
        "grail",
        state,
        lambda it: tap(it, "strike", *dice, kind="physical"),
        lambda it: tap(it.send("move", '{"member": 2}', move="hurt"), "hurt", damage=blow.damage),
        lambda it: it.play("adjust", member=2, change="damage", amount=blow.damage),
    )
    assert (after.members[1].hp, after.members[1].extra_hp) == (blow.hp, blow.extra_hp)


def test_grail_healing_costs_and_sides(seed):
    random = Random(seed)
    state, n = roster(random), random.randint(1, 5)
    for move, inputs, change in [("restore", {"amount": n}, "heal"), ("pay", {"cost": n}, "pay_luck")]:
        one_save(
            "grail",
            state,
            lambda it, move=move, inputs=inputs: tap(it.send("move", '{"member": 3}', move=move), move, **inputs),
            lambda it, change=change: it.play("adjust", member=3, change=change, amount=n),
        )
    one_save(
        "grail",
        state,
        lambda it: it.send("move", move="swap"),
        lambda it: tap(it, "take_side", member=2, side="attacker"),
        lambda it: it.play("face_off", attacker=2, defender=1),
    )


def test_uroboros_damage_and_the_end_of_an_effect(seed):
    random = Random(seed)
    state, n = {"hp": random.randint(3, 7), "maintained": [{"name": "A"}, {"name": "B"}]}, random.randint(1, 6)
    one_save(
        "uroboros",
        state,
        lambda it: tap(it.send("move", move="take_damage"), "take_damage", amount=n),
        lambda it: it.play("change_hp", change=-n),
    )
    after = one_save(
        "uroboros",
        state,
        lambda it: tap(tap(it, "end_effect", effect=2), "end_effect", effect=1),
        lambda it: it.send("move", move="stop_maintaining"),
    )
    assert uroboros.hand_size(**uroboros.TRACKER.fills(after, uroboros.hand_size))[0] == state["hp"]


def test_cypher_buying_and_using_up_from_a_tile_or_the_sheet(seed):
    random = Random(seed)
    food = {"item": "Food", "price": random.randint(1, 9), "quantity": random.randint(2, 5)}
    state = cypher.TRACKER.state.parse({"cards": {"outside": 1, "inside": 2, "change": 3}, "purchases": [food]})
    bought = one_save(
        "cypher",
        state,
        lambda it: tap(it.send("move", move="buy"), "buy", items=[{"item": "Food", "price": food["price"]}]),
        lambda it: it.browser.sheet().send("up", "purchases.0.quantity"),
    )
    used = one_save(
        "cypher",
        state,
        lambda it: tap(it.send("move", move="use_up"), "use_up", item=1),
        lambda it: it.browser.sheet().send("down", "purchases.0.quantity"),
    )
    assert (bought.purse(), used.purse()) == (state.purse() - food["price"], state.purse())
