"""One action with the same dice gives the same values and saves, wherever it is offered."""

import json
from functools import cache
from itertools import product
from random import Random

import pytest

from rules_py.app.calculator.inputs import starting_inputs
from rules_py.app.calculator.move_link import way_to_play
from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.play.session import PlaySession
from rules_py.app.storage.store import SAVE, Store
from rules_py.core.examples import read_examples
from rules_py.core.fields import call_with, plain
from tests.app.players import LIBRARY, Browser
from tests.app.test_random_play import SCREENS, begin

SEEDS = range(4)


@cache
def evening(book, name, seed):
    """A browser some random moves into a game."""
    random = Random(f"{book} {name} {seed}")
    browser, _ = begin(book, name, random)
    for _ in range(2 * seed):
        before, move, tile = random.choice(list(paths(browser, name)))
        session = session_of(browser, name, random.random())
        finish(session, seed, *before, tapped(move.id, tile.inputs))
        browser.items = {key: it for key, it in session.store.items.items() if not key.startswith("screen:")}
    return browser


def session_of(browser, name, seed=0):
    return PlaySession(browser.book.screens[name], Store(browser.book, browser.items, browser.millis, Random(seed)))


def answer(choice, seed):
    return str(Random(seed).choice(sorted(map(str, choice.options))))


def finish(session, seed, *events, picks=()):
    """Send events and answer what is asked. Return the move's values, or None if it is refused."""
    session.handle(*events)
    while turn := session.screen_state.turn:
        choice = session.outcome(turn)[1].awaited
        picked = next((it for it in picks if it in choice.options), None) or answer(choice, seed)
        session.handle(Event("enter", f"0:{choice.key}", picked))
    last = session.screen_state.last
    return last and not session.memory.problem and {it.name: json.loads(it.json) for it in last.report.values}


def saves(session):
    return {key: session.store.readable(key).state for key in session.store.under(SAVE)}


def tapped(move, inputs, action="play"):
    return Event(action, json.dumps(plain(dict(inputs))), move=move)


def paths(browser, name):
    """Yield the taps that lead to each tile that plays: on the board, in a panel, or in a panel that a tile opens."""
    screen, session = browser.book.screens[name], session_of(browser, name)
    known = session.panel(screen.main).known if screen.main else session.known
    board = [it for row in call_with(screen.board, known).rows for it in row.tiles] if screen.board else []
    places = [([], screen.main and screen.main.id, board)]
    buttons = (it for it in screen.moves.values() if session.offers(it) and it not in screen.tiled)
    places += [([Event("open", it.id)], it.id, session.panel(it).tiles) for it in buttons]
    for before, owner, tiles in places:
        for tile in (it for it in tiles if not it.barred and not it.minor):
            move = screen.moves[tile.move or owner]
            if not tile.opens:
                yield before, move, tile
            elif len(before) < 2 and move.id != owner:
                onward, opened = [*before, tapped(move.id, tile.inputs, "move")], session_of(browser, name)
                opened.handle(*onward)
                if opened.screen_state.panel == move.id:
                    places.append((onward, move.id, opened.panel(move).tiles))


@pytest.mark.parametrize(("book", "name"), SCREENS)
def test_every_tile_gives_what_its_rule_gives_alone(book, name):
    compared = 0
    for seed in SEEDS:
        browser = evening(book, name, seed)
        for before, move, tile in paths(browser, name):
            session = session_of(browser, name, seed)
            state = session.played_by(move).state
            if not (values := finish(session, seed, *before, tapped(move.id, tile.inputs))):
                continue
            turn = session.screen_state.last.turn
            alone = Form(move.rule, turn.drafts, turn.tape, {"state": state, "now": turn.now}).outcome()
            assert {key: plain(alone.inputs[key]) for key in tile.inputs} == {
                key: plain(move.rule.inputs[key].read(plain(it), state)) for key, it in tile.inputs.items()
            }
            assert values == {key: it for key, it in plain(alone.values).items() if key != "state"}, move.id
            if "state" in move.rule.values and move.rule.id not in browser.book.tracker.appliers:
                kind = move.rule.inputs["state"].kind
                assert session.played_by(move).state == kind.parse(plain(alone.values.state)), move.id
            compared += 1
    assert compared > 10


def _ability(run):
    return run.inputs["state"].by_id[run.inputs["who"]].ability_for(run.inputs["action"])


# What a reader types into a calculator to match a move's run, where the save does not lend it nor the link carry it.
TYPED = {
    "cthulhu.check": lambda run: {"target": run.values.target},
    "cthulhu.check_with_tickets": lambda run: {"target": run.values.target},
    "cthulhu.attack": lambda run: {"skill": run.values.rolled_at, "enemy_hp": None},
    "cthulhu.parry": lambda run: {"skill": run.inputs["state"].targets()["fist"]},
    "cthulhu.revive": lambda _: {},
    "uroboros.power_cost": lambda run: {"current": run.values.rating - 1, "target": run.values.rating},
    "wasteland.check": lambda run: {"ability": _ability(run)},
    "wasteland.hazard": lambda run: {"ability": _ability(run)},
}
# The tile to tap, where the panel that a link opens has several actions.
TILES = {"cthulhu.cover": ("roll_defence", {"using": "cover"}), "cthulhu.parry": ("roll_defence", {"using": "fist"})}
# A calculator's value, where the move's of that name means something else.
MEANT = {
    ("cthulhu.interlude", "left"): lambda run: run.values.points - sum(it.points for it in run.inputs["shares"]),
    ("uroboros.power_cost", "xp"): lambda run: run.inputs["state"].xp - run.values.xp,
}


# Those that these seeds are known to reach, lest they all come to be passed over.
COMPARED = {
    "cthulhu": {
        "attack", "check", "check_with_tickets", "cover", "defend", "heal", "indefinite_madness", "interlude", "parry",
        "revive", "sanity_check", "sanity_flow", "spend_points", "suffocation", "temporary_madness",
    },
    "cypher": {"armoured_agi"},
    "grail": {"attack", "check"},
    "uroboros": {"power_cost"},
    "wasteland": {"hazard"},
}  # fmt: skip


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_a_calculator_and_the_move_that_it_links_to_agree(book):
    compared = set()
    examples = [it for it in read_examples(LIBRARY.book(book)).values() if "state" not in it.rule.inputs]
    for seed, example in product(SEEDS, (Form.of(it.check()) for it in examples)):
        browser, rule = evening(book, "play", seed), example.rule
        store, state = browser.store, browser.state
        start = starting_inputs(store, rule, example=example.drafts, lender=state, given=store.positions())
        form = Form(rule, start.drafts, {}, {"state": state})
        if (outcome := form.outcome()).errors or not (link := way_to_play(store, form, outcome.inputs)):
            continue
        session = session_of(browser, "play", seed)
        move_id, inputs = TILES.get(rule.id, (link.move.id, {}))
        move = session.screen.moves[move_id]
        known = {"state": session.played_by(move).state, "now": store.now}
        opening = Event("open", link.to.partition("#move-")[2])
        if not finish(session, seed, opening, tapped(move_id, inputs), picks=["keep"]):
            continue
        turn = session.screen_state.last.turn
        run = Form(move.rule, turn.drafts, turn.tape, known).outcome()
        typed = TYPED[rule.id](run) if rule.id in TYPED else None
        usual = draft_all(rule.inputs, typed or {})
        form.drafts |= {name: usual[name] for name in typed or ()}
        shared = [
            name for name, it in form.drafts.items() if name in start.lent or it in (usual[name], turn.drafts.get(name))
        ]
        if typed is None and len(shared) < len(form.drafts):
            continue  # The example is about numbers that are not this save's.
        if rule.id == "cthulhu.bta_price" and state.earned:
            continue  # The move rolls for growth first.
        random = Random(seed)
        while choice := (outcome := form.outcome(random=random)).awaited:
            form.enter(choice.key, 0, "keep" if "keep" in choice.options else answer(choice, seed))
        for name in rule.values.keys() & move.rule.values.keys():
            ours = getattr(outcome.values, name)
            theirs = MEANT[rule.id, name](run) if (rule.id, name) in MEANT else getattr(run.values, name)
            if type(ours) is type(theirs):
                assert ours == theirs, (rule.id, link.move.id, name, seed)
                compared.add(rule.id)
    assert compared >= {f"{book}.{it}" for it in COMPARED[book]}


A, B, FOE = "investigator:1", "investigator:2", "foe:1"


def fight(seed):
    """Akari, in any condition, beside a wounded friend who does not roll and a foe who never misses."""
    random = Random(seed)
    marks = {it: random.random() < 0.12 for it in ("prone", "dodged", "acted", "full_dodge", "counter")}
    akari = {
        "name": "Akari",
        "hp": random.choice([-2, 1, 5, 9, 12, 12]),
        "tickets": random.randint(0, 2),
        "armour": random.randint(0, 2),
        "skills": [{"skill": it, "value": random.choice([5, 50, 80])} for it in ("dodge", "fist", "first_aid")],
        "weapons": [{"name": "Pistol", "damage": "1d10", "skill": "fist"}],
        "afflictions": [{"symptom": it} for it in random.sample(["vomiting", "auditory", "limb"], seed % 2)],
        "fight": marks | {"parries": random.randint(0, 2)},
    }
    browser = Browser("cthulhu", akari, {"name": "Ren", "hp": random.randint(-3, 5), "fight": {"out": True}})
    keeper = browser.screen("keeper").send("edit", "ticked", ["1"])
    keeper.play("add_foe", armour=2, dodge=40, mythos=True, attacks=[{"skill": 100, "damage": "1d6"}])
    return browser


class Loaded(Random):
    """Dice that favour criticals and fumbles, after any `first` faces."""

    def choice(self, faces):
        if self.first:
            return self.first.pop()
        return super().choice([1, 3, 20, 45, 70, 97, 100] if len(faces) == 100 else faces)


@pytest.mark.parametrize("seed", range(40))
def test_an_investigator_fares_alike_on_their_own_screen_and_the_keepers(seed):
    browser = fight(seed)
    blow = {"who": FOE, "target": A}
    shot = {"weapon": "weapon:1", "bullets": 2}
    aid = {"who": A, "patient": B, "method": ("first_aid", "medicine", "combined")[seed % 3]}
    for own, theirs, defence, shared in [
        (("roll_skill", {"skill": "dodge"}), ("group_roll_skill", {"skill": "dodge"}), "", ()),
        (("roll_san", {"loss": "1/1d10"}), ("group_roll_san", {"loss": "1/1d10"}), "", ()),
        (("roll_defence", {"using": "dodge", "damage": "1d6"}), ("strike", blow), "dodge", ("damage",)),
        (("roll_defence", {"using": "fist", "damage": "1d6"}), ("strike", blow), "fist", ("damage",)),
        (("roll_defence", {"using": "none", "damage": "1d6"}), ("strike", blow), "none", ("damage",)),
        (
            ("roll_defence", {"using": "dodge", "damage": "1d6", "bullets": 2}),
            ("strike", blow | {"bullets": 2}),
            "dodge",
            ("damage",),
        ),
        (
            ("roll_attack", shot | {"target": FOE}),
            ("strike", shot | {"who": A, "target": FOE}),
            "dodge",
            ("attack", "defence", "result", "damage", "wound"),
        ),
        (
            ("roll_attack", shot | {"armour": 2, "defence": 40, "mythos_defender": True}),
            ("strike", shot | {"who": A, "target": FOE}),
            "dodge",
            ("result", "damage"),
        ),
        (("give_aid", aid), ("give_aid", aid), "", ("roll", "result", "healed", "harm", "change")),
        (("declare", {"action": "full_dodge"}), ("declare", {"who": A, "action": "full_dodge"}), "", ("status",)),
        (("damage", {"amount": 3}), ("deal_damage", {"who": A, "damage": "3"}), "", ("change",)),
        (("next_round", {}), ("next_round", {}), "", ("change",)),
        (("end_fight", {}), ("end_fight", {}), "", ("change",)),
    ]:
        play, keeper = session_of(browser, "play"), session_of(browser, "keeper")
        is_attacked = blow.items() <= theirs[1].items()
        for session, first in ((play, []), (keeper, [50] * is_attacked)):
            session.store.random = Loaded(seed)
            session.store.random.first = first
        ours = finish(play, seed, tapped(*own), picks=[defence])
        kept = finish(keeper, seed, tapped(*theirs), picks=[defence])
        if not ours and is_attacked:
            # A defence that is refused is not offered, and another way is taken.
            assert [defence] not in keeper.screen_state.last.turn.tape.values()
            continue
        assert (bool(ours), saves(play)) == (bool(kept), saves(keeper)), own
        assert not ours or [ours[it] for it in shared] == [kept[it] for it in shared], own
