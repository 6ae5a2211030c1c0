"""Random evenings on every screen: only what the screen draws is pressed, as a reader would."""

from random import Random

import pytest

from rules_py.app.storage.history import UNDO_STEPS
from rules_py.core import Between, DiceText, OneOf, SomeOf, Words
from rules_py.core.examples import read_examples
from rules_py.core.fields import spell
from rules_py.core.saves import read_save
from tests.app.players import LIBRARY, Browser

SCREENS = [(book, name) for book in LIBRARY.ids for name in LIBRARY.book(book).screens]


def begin(book, name, random):
    book = LIBRARY.book(book)
    states = [it.check().inputs["state"] for it in read_examples(book).values() if "state" in it.rule.inputs]
    own = [it for it in states if isinstance(it, book.tracker.state.record)]
    browser = Browser(book.id, *random.choices(own, k=3))
    return browser, browser.screen(name)


def typed(kind, random):
    if isinstance(kind, Between):
        return str(max(kind.low, min(kind.high, random.randint(-3, 12))))
    if isinstance(kind, SomeOf):
        return list(map(spell, random.sample(list(kind.options), min(kind.most, 1))))
    if isinstance(kind, OneOf):
        return spell(random.choice([*kind.options] or [""]))
    if isinstance(kind, DiceText):
        return "/".join(random.choices(["1", "1d6", "2d10"], k=1 + kind.pair))
    return random.choice(["Tower", "<b>&", "あ"]) if isinstance(kind, Words) else None


def make_a_move(browser, screen, name, random):
    """Open a move, fill in some of it, press something that plays it, and answer what it asks."""
    move = random.choice(list(browser.book.screens[name].moves.values()))
    screen.send("open", move.id)
    state = browser.state if name == "play" and not move.as_member else None
    for field in move.rule.inputs.values():
        drawn = screen.find("(?:input|select)", name=field.name)
        if drawn and (field.required or random.random() < 0.15) and (value := typed(field.kind.given(state), random)):
            screen.send("edit", field.name, value, move.id)
    tiles = [it for it in screen.find("button", data_action="play", data_move=move.id) if "disabled" not in it]
    screen.send("play", random.choice(tiles)["data_argument"] if tiles else "", move=move.id)
    while answers := [it for it in screen.find("button") if "data_enter" in it]:
        screen.choose(random.choice(answers)["value"])
    return move.id


def saves(browser):
    return {key: text for key, text in browser.items.items() if key.startswith("save:")}


@pytest.mark.parametrize(("book", "name"), SCREENS)
def test_every_move_leaves_a_valid_save_and_undo_restores_it_exactly(book, name):
    random, played = Random(f"{book} {name}"), set()
    for _ in range(3):
        browser, screen = begin(book, name, random)
        trail = []
        while len(trail) < UNDO_STEPS:
            before = (saves(browser), browser.log)
            move = make_a_move(browser, screen, name, random)
            if browser.log == before[1]:
                assert saves(browser) == before[0], move
                screen.send("cancel")
                continue
            played.add(move)
            trail.append(before)
            for save in browser.saves:
                assert read_save(book, browser.book.tracker, save.text) == save.state, move
        for before in reversed(trail):
            screen.send("panel").undo()
            assert (saves(browser), browser.log) == before
    moves = [it for it in browser.book.screens[name].moves.values() if not it.live]
    assert len(played) >= len(moves) / 2
