"""The numbers that calculators borrow, and those on tiles, are the ones that the moves use."""

from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import SCREEN, TRACKER
from rules_py.books.cthulhu.madness_rows import SYMPTOMS
from rules_py.books.cthulhu.saves.keeper.state import ALONE, Scene
from rules_py.books.cthulhu.saves.moves.skills import Effort
from rules_py.core import InputError
from rules_py.core.fields import call_with, plain
from rules_py.core.play import Play, Roll
from rules_py.core.tape import RandomTape

NOW = 1_800_000_000
SICK = TRACKER.state.parse(
    {
        "skills": [{"skill": "dodge", "value": 68}, {"skill": "first_aid", "value": 60}],
        "afflictions": [{"symptom": "vomiting", "until": NOW + 60}],
    }
)


def someone(random):
    skills = random.sample(["dodge", "first_aid", "medicine", "fist", "persuade", "spot_hidden", "handgun"], 4)
    symptoms = [*random.sample(sorted(SYMPTOMS.keys() - {"fainting"}), 4), *["vomiting"] * random.randrange(2)]
    return TRACKER.state.parse(
        {
            "san": random.randint(0, 70),
            "hp": random.randint(1, 9),
            "lost_this_hour": random.randint(0, 9),
            "tickets": random.randint(0, 2),
            "mythos": random.choice([0, 20, 70]),
            "abilities": {name: random.randint(3, 18) for name in ("con", "dex", "int")},
            "skills": [{"skill": it, "value": random.randint(0, 99)} for it in skills],
            "standing": {"returning": random.random() < 0.5},
            "afflictions": [{"symptom": it, "until": random.choice([None, NOW, NOW + 1])} for it in symptoms],
            "weapons": [{"name": "Revolver", "damage": "1d10", "skill": "handgun"}],
        }
    )


def played(rule, seed, inputs):
    """Return a rule's values, and the dice-bot commands and faces of its rolls."""
    t = Play(RandomTape(Random(seed)))
    values = rule.function(t, **rule.read(inputs))
    return values, [it.faces if isinstance(it, Roll) else it.text.en for it in t.working if _is_rolled(it)]


def _is_rolled(entry):
    return isinstance(entry, Roll) or getattr(entry, "role", "") == "command"


def test_vomiting_lowers_what_is_lent():
    lent = TRACKER.fills(SICK, cthulhu.defend, NOW)
    assert (lent, cthulhu.defend(**lent, damage="4", dice=[55]).avoided) == ({"skill": 48}, False)
    assert TRACKER.fills(SICK, cthulhu.defend, NOW + 60) == {"skill": 68}
    assert TRACKER.fills(SICK, cthulhu.revive, NOW) == {"first_aid": 40, "medicine": 0}
    lent = TRACKER.fills(SICK, cthulhu.heal, NOW)
    assert (lent["first_aid"], cthulhu.heal(**lent, method="medicine", dice=[1]).healed) == (40, 0)


@pytest.mark.parametrize("seed", range(60))
def test_a_calculator_rolls_as_the_move_does(seed):
    random = Random(seed)
    state = someone(random)
    kit = {"kit": random.choice(["none", "bonus_hp", "bonus_skill"])}
    one = kit | {"method": random.choice(["first_aid", "medicine"])}
    shock = {"loss": "1d3/1d10", "bta": state.mythos > 0, "on_failure": "reroll", "on_bta_failure": "reroll"}
    for calculator, move, shared, extra, values in [
        (
            cthulhu.defend,
            cthulhu.roll_defence,
            {"damage": "1d6", "full_dodge": seed % 2 > 0},
            {},
            ["target", "avoided"],
        ),
        (cthulhu.heal, cthulhu.treat_wound, kit | {"method": "combined"}, {}, ["healed"]),
        (cthulhu.heal, cthulhu.treat_wound, one, {}, ["healed"]),
        (cthulhu.revive, cthulhu.revive_patient, one | {"con": 12}, {"hp": 0}, ["result"]),
        (cthulhu.sanity_flow, cthulhu.roll_san, shock, {}, ["san", "temporary", "indefinite", "self_harm"]),
        (cthulhu.suffocation, cthulhu.suffocate, {}, {}, ["damage"]),
    ]:
        read, rolls = played(calculator, seed, TRACKER.fills(state, calculator, NOW) | shared | extra)
        made, own = played(move, seed, {"state": state} | ({"now": NOW} if "now" in move.inputs else {}) | shared)
        assert own[: len(rolls)] == rolls
        assert [getattr(made, name) for name in values] == [getattr(read, name) for name in values]


@pytest.mark.parametrize("seed", range(8))
def test_a_tile_shows_the_target_that_it_rolls(seed):
    random = Random(seed)
    state, modifier = someone(random), random.choice([-20, 0, 10])
    for name, typed in [
        ("roll_skill", {"needs": ["limb"]}),
        ("roll_defence", {"attempt": 2}),
        ("roll_attack", {}),
        ("treat_wound", {"kit": "bonus_skill"}),
        ("revive_patient", {"con": 10}),
    ]:
        move, given = SCREEN.moves[name], {"state": state, "now": NOW}
        own = given | {"state": Scene.of(state), "who": ALONE} if move.as_member else given
        for tile in call_with(move.tiles, own | typed | {"effort": Effort(modifier, typed.get("needs", ()))}):
            if tile.opens or tile.figure == "":
                continue
            rule = SCREEN.moves[tile.move or name].rule
            inputs = (given if tile.move else own | typed | {"modifier": modifier}) | tile.inputs
            if tile.barred:
                with pytest.raises(InputError, match="cannot be used"):
                    played(rule, seed, inputs)
                continue
            targets = str(tile.figure).replace(" / ", ",")
            assert played(rule, seed, inputs)[1][0] == (
                f"CBRB({targets})" if "," in targets else "1D100" if targets == "0" else f"CCB<={targets}"
            )


@pytest.mark.parametrize("state", [SICK, cthulhu.Investigator(mythos=9, bta_uses=1), SICK._replace(hp=-2)])
def test_whatever_a_save_lends_is_valid(state):
    rules = [it for it in vars(cthulhu).values() if hasattr(it, "charts")]
    lent = [(rule, name, value) for rule in rules for name, value in TRACKER.fills(state, rule, NOW).items()]
    assert len(lent) > 30
    for rule, name, value in lent:
        assert rule.inputs[name].read(plain(value)) == value
    assert TRACKER.fills(state, cthulhu.review_sheet, NOW) == {}


def test_a_save_without_mythos_does_not_declare_bta():
    assert TRACKER.fills(cthulhu.Investigator(), cthulhu.sanity_flow, NOW)["bta"] is False
    assert "bta" not in TRACKER.fills(cthulhu.Investigator(mythos=5), cthulhu.sanity_flow, NOW)
