"""Every move that has a calculator gives its values, for random saves and the same dice.

A case makes a save, and says what is typed into the move and into the calculator. The calculator's numbers are typed
here, not lent, so that a slip in lending cannot hide on both sides.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pytest

from rules_py.app.kit.drafts import draft_all
from rules_py.app.kit.form import Form
from rules_py.core.fields import plain
from tests.app.players import LIBRARY, Browser
from tests.app.test_one_move import COMPARED, answer, finish, session_of, tapped

CASES = {}


class Case(NamedTuple):
    """`found(values, state)` reads the calculator's values off the move's, and off the save that it left."""

    state: dict
    move: dict
    calculator: dict
    found: Callable


def case(calculator, *moves):
    return lambda make: CASES.update({(calculator, move): make for move in moves})


def same(*names):
    return lambda values, _: {name: values[name] for name in names}


def flip(random):
    return random.random() < 0.5


@case("cthulhu.bta_worth", "roll_san")
def _(r):
    mythos = r.randint(1, 40)
    typed = {"mythos": mythos, "san": 50, "loss": "0/1", "idea": 50}
    return Case({"mythos": mythos}, {"loss": "0/1", "bta": True}, typed, lambda _, it: {"allowed": it.bta_uses == 1})


@case("cthulhu.returning_skills", "return_to_play")
def _(r):
    skills = [{"skill": it, "value": r.randint(70, 99)} for it in ("listen", "dodge", "spot_hidden")]
    caps = {"kept": "listen", "dodge_occupational": flip(r), "one_on_one": flip(r)}

    def found(_, after):
        targets = after.targets()
        return {"lowered": sum(targets[it.id] < it.value for it in after.skills)}

    return Case({"skills": skills, "abilities": {"edu": 12}}, caps, caps | {"skills": skills, "edu": 12}, found)


@case("cthulhu.skill_growth", "end_scenario")
def _(r):
    value, marks = r.randint(26, 90), {"succeeded": True, "critical": flip(r), "hundreds": r.randint(0, 1)}
    state = {
        "skills": [{"skill": "listen", "value": value}],
        "earned": [{"skill": "listen", "detail": "", "marks": marks}],
    }
    return Case(state, {}, marks | {"skill": value}, lambda v, it: {"gain": v["gain"], "skill": it.skills[0].value})


@case("cthulhu.bta_price", "end_scenario")
def _(r):
    mythos, uses = r.randint(1, 40), r.randint(1, 4)
    state, typed = {"mythos": mythos, "bta_uses": uses}, {"mythos": mythos, "uses": uses}
    return Case(state, {}, typed, lambda _, it: {"mythos": it.mythos, "max_san": it.max_san})


@case("cthulhu.revive", "be_revived")
def _(r):
    hp, con, skill = r.randint(-3, 0), r.randint(3, 18), r.randint(30, 90)
    state, typed = {"hp": hp, "abilities": {"con": con}}, {"hp": hp, "con": con, "first_aid": skill}
    return Case(state, {"skill": skill}, typed, lambda v, it: {"result": v["result"], "hp": it.hp})


def adventurer(r):
    return {"cards": dict(zip(("outside", "inside", "change"), r.sample(range(1, 21), 3), strict=True))}


@case("cypher.shopping", "buy")
def _(r):
    state, items = adventurer(r), [{"item": "Rope", "price": r.randint(1, 5), "quantity": r.randint(1, 3)}]
    typed = {"items": items, "purse": LIBRARY.book("cypher").tracker.state.parse(state).purse()}
    return Case(state, {"items": items}, typed, lambda v, it: {"spent": v["spent"], "left": it.purse()})


@case("cypher.armoured_agi", "wear_armour")
def _(r):
    agi, armour = r.randint(6, 18), {"armour": -r.randint(0, 4)}

    def found(values, after):
        return {"armoured": after.score("AGI"), "modifier": values["modifier"]}

    return Case({"totals": {"AGI": agi}}, armour, armour | {"agi": agi}, found)


def servants(r):
    """Two fighters, and a roster in which the first attacks the second."""
    scores = ("attack", "defence", "strength", "magic", "fortune", "luck")
    first, second = (
        {"name": name, "hp": r.randint(2, 20), "max_hp": 25, "extra_hp": r.randint(0, 3), "mitigation": r.randint(0, 2)}
        | {it: r.randint(4, 9) for it in scores}
        | {"critical": r.randint(9, 12), "fumble": r.randint(2, 4)}
        for name in "AB"
    )
    return first, second, {"members": [first, second]}


def only(record, *names, prefix=""):
    return {prefix + name: record[name] for name in names}


def wounds(_, state):
    return {"hp": state.members[1].hp, "extra_hp": state.members[1].extra_hp}


@case("grail.attack", "strike")
def _(r):
    a, b, state = servants(r)
    shared = {"type": r.choice([1, 2]), "kind": r.choice(["physical", "magical"]), "active_bonus": r.randint(0, 6)}
    typed = {"active_score": a["attack"], "passive_score": b["defence"]} | only(a, "strength", "magic", "fortune")
    typed |= only(a, "critical", "fumble", prefix="active_") | only(b, "critical", "fumble", prefix="passive_")
    typed |= only(b, "hp", "extra_hp", "mitigation")
    return Case(state, shared, shared | typed, lambda v, it: only(v, "hit", "damage", "dead") | wounds(v, it))


@case("grail.take_damage", "hurt")
def _(r):
    _, b, state = servants(r)
    blow = {"damage": r.randint(1, 20), "reduction": r.randint(0, 3), "ignores_mitigation": flip(r)}
    return Case(state, blow | {"member": 2}, blow | only(b, "hp", "extra_hp", "mitigation"), wounds)


@case("grail.heal", "restore")
def _(r):
    (_, b, state), amount = servants(r), {"amount": r.randint(1, 20)}
    typed = amount | only(b, "hp", "max_hp")
    return Case(state, amount | {"member": 2}, typed, lambda _, it: {"hp": it.members[1].hp})


@case("grail.pay_cost", "pay")
def _(r):
    (_, b, state), cost = servants(r), {"cost": r.randint(1, 4)}
    return Case(state, cost | {"member": 2}, cost | {"held": b["luck"]}, lambda _, it: {"left": it.members[1].luck})


@case("grail.check", "member_check")
def _(r):
    (_, b, state), shared = servants(r), {"type": r.choice([1, 2]), "bonus": r.randint(0, 5)}
    typed = shared | {"score": b["magic"]} | only(b, "critical", "fumble")
    return Case(state, shared | {"member": 2, "ability": "magic"}, typed, same("total"))


@case("uroboros.hand_size", "maintain")
def _(r):
    hp, held = r.randint(4, 7), r.randint(0, 2)
    state = {"hp": hp, "maintained": [{"name": it} for it in "AB"[:held]]}
    return Case(state, {"effect": "Light"}, {"hp": hp, "maintained": held + 1}, same("hand"))


def spent(_, state):
    return {"xp": 900 - state.xp}


@case("uroboros.suit_cost", "buy_suit")
def _(r):
    suit, *held = r.sample(["spades", "hearts", "diamonds", "clubs"], r.randint(1, 3))
    return Case(
        {"xp": 900, "magic_suits": held}, {"suit": suit}, {"current": len(held), "target": len(held) + 1}, spent
    )


@case("uroboros.power_cost", "raise_power")
def _(r):
    rating = r.randint(1, 3)
    state = {"xp": 900, "powers": [{"name": "Flight", "rating": rating}]}
    return Case(state, {"which": 1}, {"current": rating, "target": rating + 1}, spent)


@case("uroboros.power_cost", "new_power", "new_power_by_ceiling")
def _(r):
    return Case({"xp": 900}, {"name": r.choice("AB")}, {"current": 0, "target": 1}, spent)


def survivor(r, **party):
    """A survivor who can still strike, and the party of which they are the only member."""
    member = {"name": "A", "body": r.randint(2, 8), "weakness": r.randint(0, 2)}
    member["disabled"] = r.sample(["run", "examine", "think"], r.randint(0, 2))
    return member, {"members": [member], **party}


STRIKES = {"who": 1, "action": "strike"}


@case("wasteland.check", "act")
def _(r):
    (member, state), shared = survivor(r), {"modifier": r.randint(-2, 2)}
    return Case(state, shared | STRIKES, shared | {"ability": member["body"]}, same("success", "degree"))


@case("wasteland.object_check", "act")
def _(r):
    (member, state), shared = survivor(r), {"rate": r.randint(1, 9), "ends_turn": flip(r)}
    typed = shared | {"ability": member["body"]}
    return Case(
        state, shared | STRIKES, typed, lambda v, it: only(v, "success", "degree") | {"acted": it.members[0].acted}
    )


@case("wasteland.hazard", "event")
def _(r):
    (member, state), shared = survivor(r), {"modifier": r.randint(-2, 2), "harm": r.randint(0, 2)}

    def found(values, after):
        return {"success": values["success"], "damage": len(after.members[0].disabled) - len(member["disabled"])}

    return Case(state, shared | STRIKES, shared | {"ability": member["body"]}, found)


@case("wasteland.actions_left", "take_damage")
def _(r):
    member, state = survivor(r)
    # Whichever action is given up, one more is disabled.
    return Case(state, {"who": 1}, {"disabled": [*member["disabled"], "strike"]}, same("usable", "incapacitated"))


@case("wasteland.night", "end_cycle")
def _(r):
    drank, ate = flip(r), flip(r)
    member, state = survivor(r, cycle=2, water=int(drank), food=int(ate))
    typed = {"weakness": member["weakness"], "damage": len(member["disabled"]), "drank": drank, "ate": ate}
    return Case(
        state, {}, typed, lambda _, it: {"weakness": it.members[0].weakness, "damage": len(it.members[0].disabled)}
    )


@case("wasteland.move_range", "travel")
def _(r):
    member, state = survivor(r)
    return Case(state, {"who": 1, "to": "Tower"}, {"can_run": "run" not in member["disabled"]}, same("areas"))


@case("wasteland.recovery", "end_session")
def _(r):
    (member, state), shared = survivor(r, water=2, food=2), {"enough": flip(r)}

    def found(values, after):
        [it] = after.members
        left = {"weakness": it.weakness, "damage": len(it.disabled)} if values["recovered"] else {}
        return left | only(values, "recovered")

    return Case(state, shared, shared | {"weakness": member["weakness"], "damage": len(member["disabled"])}, found)


def test_every_move_with_a_calculator_is_compared():
    """Most of Cthulhu's are compared through their links, in `test_one_move`."""
    moves = [move for book in LIBRARY.ids for it in LIBRARY.book(book).screens.values() for move in it.moves.values()]
    pairs = {(calculator.id, move.id) for move in moves for calculator in move.matches}
    linked = {f"cthulhu.{it}" for it in COMPARED["cthulhu"]}
    assert CASES.keys() <= pairs
    assert {it for it in pairs - CASES.keys() if it[0] not in linked} == set()


@pytest.mark.parametrize(("calculator", "move"), CASES)
def test_a_move_gives_what_its_calculator_gives(calculator, move):
    rule = LIBRARY.rule(calculator)
    for seed in range(12):
        it = CASES[calculator, move](Random(seed))
        session = session_of(Browser(rule.book, it.state), "play", seed)
        values = finish(session, seed, tapped(move, it.move))
        assert values, (seed, session.memory.problem)
        form, random = Form(rule, draft_all(rule.inputs, it.calculator), {}), Random(seed)
        while choice := (outcome := form.outcome(random=random)).awaited:
            form.enter(choice.key, 0, answer(choice, seed))
        found = it.found(values, session.subject.state)
        assert (outcome.errors, plain(found)) == ((), only(plain(outcome.values) or {}, *found)), seed
