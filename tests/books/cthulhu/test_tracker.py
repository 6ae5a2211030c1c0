"""A saved investigator, carried from roll to roll."""

import json
from pathlib import Path

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import TRACKER, Skill
from rules_py.core import InputError
from rules_py.core.fields import call_with, plain

NOW = 1_800_000_000
STORED = json.loads((Path(__file__).parent / "saves/state-1.json").read_text("utf-8"))
SAVED = TRACKER.state.parse(STORED)
CALM = SAVED._replace(lost_this_hour=0, tickets=0, bta_uses=0, afflictions=(), earned=())


def roll(state, skill, *dice, now=NOW, **inputs):
    return cthulhu.roll_skill(state=state, now=now, skill=skill, dice=dice, **inputs)


def shock(state, loss, *dice, now=NOW, **inputs):
    return cthulhu.roll_san(state=state, now=now, loss=loss, dice=dice, **inputs)


def suffering(*symptoms):
    return TRACKER.state.parse(plain(CALM) | {"afflictions": [{"symptom": it} for it in symptoms]})


def apply(rule, state, *dice, **inputs):
    """Run a calculator with the save's numbers, and apply its result."""
    result = rule.run(TRACKER.fills(state, rule, NOW) | inputs, dice)
    return call_with(TRACKER.appliers[rule.id], {**result.inputs, "state": state, "result": result.values, "now": NOW})


def test_the_first_stored_format_still_opens():
    assert {name: plain(SAVED)[name] for name in STORED} == STORED


def test_rolls_use_the_caps_and_base_values():
    keys = [
        "spot_hidden",
        "library_use",
        "dodge",
        "own_language:日本語",
        "custom:日本刀",
        "climb",
        "luck",
        "dex",
        "mythos",
    ]
    assert [roll(CALM, key, 50).target for key in keys] == [80, 84, 80, 85, 50, 40, 65, 60, 12]


def test_symptoms_lower_and_bar_skills():
    assert roll(suffering("vomiting", "violence"), "persuade", 50, modifier=5).target == 15
    assert roll(suffering("violence"), "climb", 50).target == 40
    assert roll(suffering("vomiting"), "luck", 50).target == 65
    assert [roll(SAVED, "climb", 1, 1, needs=["limb"], now=NOW + late).target for late in (419, 420)] == [20, 40]
    with pytest.raises(InputError, match="cannot be used"):
        roll(suffering("distrust"), "persuade")


def test_a_ticket_replaces_the_roll_wholly():
    state = roll(CALM._replace(tickets=2), "persuade", 100, 30, on_failure="reroll").state
    assert (state.tickets, state.marks()) == (1, {"persuade": (True, False, 0, 0, False)})


def test_only_skills_are_marked_and_only_when_they_earn_it():
    for key, die in [("idea", 1), ("str", 1), ("mythos", 1), ("persuade", 99)]:
        assert roll(CALM, key, die).state == CALM


def test_a_critical_at_the_base_value_grows_at_once():
    state = roll(CALM, "climb", 3, 41, 7).state
    assert (state.targets()["climb"], state.marks()["climb"].base_success) == (47, True)
    assert roll(state, "climb", 3).state.targets()["climb"] == 47


def test_losses_add_up_within_the_hour():
    state = CALM._replace(san=50)
    for _ in range(2):
        state = shock(state, "4/4", 30).state
    assert (state.san, state.lost_this_hour, cthulhu.summary(state=state, now=NOW).to_madness) == (42, 8, 2)
    assert shock(state, "2/2", 30, 10).state.symptoms(NOW) == ("resignation",)
    assert shock(cthulhu.new_hour(state=state).state, "2/2", 30).madness == "none"


def test_a_temporary_symptom_counts_until_its_time_is_up():
    state = shock(CALM, "0/5", 80, 20, 17, 6).state
    assert [row.until for row in cthulhu.summary(state=state, now=NOW).symptoms] == [NOW + 360]
    assert [shock(state, "1/1", 20, now=NOW + late).loss for late in (359, 360)] == [3, 1]
    assert cthulhu.summary(state=state, now=NOW + 360).symptoms is None
    assert [TRACKER.fills(state, cthulhu.sanity_flow, NOW + late)["symptoms"] for late in (0, 360)] == [
        ("auditory",),
        (),
    ]
    assert [it.until for it in apply(cthulhu.temporary_madness, state, 17, 1).afflictions] == [NOW + 360]


def test_a_check_carries_self_harm_tickets_and_failed_bta():
    assert shock(suffering("self_harm"), "0/0", 30, 2).state.hp == 7
    assert shock(CALM, "0/0", 1, on_one="ticket").state.tickets == 1
    state = shock(CALM, "0/0", 90, 30, bta=True).state
    assert (state.bta_uses, state.san) == (1, 57)


def test_psychoanalysis_quiets_an_indefinite_symptom():
    def change(state, what, which="indefinite:visual"):
        return cthulhu.change_symptom(state=state, now=NOW, which=which, change=what).state

    quiet = change(suffering("visual"), "quiet")
    assert [shock(state, "0/0", 30).loss for state in (quiet, change(quiet, "return"))] == [0, 3]
    assert change(quiet, "end") == CALM
    with pytest.raises(InputError, match="Only an indefinite"):
        change(SAVED, "quiet", "temporary:limb:left_arm")


@pytest.mark.parametrize(
    ("what", "by", "changed"),
    [
        ("hp", 99, {"hp": 13}), ("hp", -11, {"hp": -2}), ("mp", 99, {"mp": 13}), ("mp", -99, {"mp": 0}),
        ("san", 99, {"san": 87}), ("san", -3, {"san": 55, "lost_this_hour": 10}),
        ("tickets", 2, {"tickets": 2}), ("tickets", -2, {"tickets": 0}),
    ],
)  # fmt: skip
def test_changes_stop_at_their_limits(what, by, changed):
    assert cthulhu.adjust(state=SAVED, now=NOW, what=what, by=by).state == SAVED._replace(**changed)


def test_treatment_heals_only_the_patient_and_marks_the_healer():
    def treat(*dice, **inputs):
        return cthulhu.treat_wound(state=CALM, now=NOW, method="combined", dice=dice, **inputs).state

    assert (treat(30, 3).hp, treat(30, 3, own_wound=True).hp, list(treat(30, 3).marks())) == (9, 12, ["first_aid"])
    assert (treat(99, 2).hp, treat(99, 2, on_fumble="healer").hp) == (9, 7)


def test_the_scenario_ends_with_growth_and_the_price_of_bta():
    state = CALM._replace(san=87, bta_uses=3, standing=cthulhu.Standing())
    for key, die in [("spot_hidden", 50), ("climb", 40), ("persuade", 100), ("spot_hidden", 60)]:
        state = roll(state, key, die).state
    end = cthulhu.end_scenario(state=state, dice=[89, 4, 40, 9, 2, 3])
    assert [(row.skill.en, row.value) for row in end.grown] == [("Spot Hidden", 92), ("Climb", 49), ("Persuade", 62)]
    after = end.state
    assert (after.mythos, after.san, after.bta_uses, after.earned, after.standing.returning) == (15, 84, 0, (), True)
    assert cthulhu.end_scenario(state=after, dice=[]).state == after


def test_the_state_does_not_grow_with_the_number_of_rolls():
    state = CALM
    for _ in range(600):
        state = roll(state, "persuade", 30).state
    assert len(state.earned) == 1


def test_a_removed_skill_takes_its_marks_with_it():
    assert cthulhu.end_scenario(state=SAVED._replace(skills=(), bta_uses=0), dice=[]).grown is None


@pytest.mark.parametrize("state", [SAVED, cthulhu.Investigator(), SAVED._replace(hp=-2, skills=(Skill("dodge", 0),))])
def test_whatever_a_save_fills_in_is_valid(state):
    rules = [it for it in vars(cthulhu).values() if hasattr(it, "charts")]
    filled = [(rule, name, value) for rule in rules for name, value in TRACKER.fills(state, rule, NOW).items()]
    assert len(filled) > 30
    for rule, name, value in filled:
        assert rule.inputs[name].read(plain(value)) == value
    assert TRACKER.fills(state, cthulhu.review_sheet, NOW) == {}


def test_a_save_without_mythos_does_not_declare_bta():
    assert TRACKER.fills(cthulhu.Investigator(), cthulhu.sanity_flow, NOW)["bta"] is False
    assert "bta" not in TRACKER.fills(SAVED, cthulhu.sanity_flow, NOW)


def test_other_calculators_apply_their_results():
    assert apply(cthulhu.sanity_flow, CALM, 90, loss="0/3") == CALM._replace(san=55, lost_this_hour=3)
    assert apply(cthulhu.sanity_check, CALM, 90, loss="0/3", san=20).san == 55
    assert apply(cthulhu.indefinite_madness, CALM, 3).symptoms(NOW) == ("visual",)
    assert apply(cthulhu.suffocation, CALM, 99, 99, 1).hp == 7
    assert apply(cthulhu.defend, CALM, 81, damage="4").hp == 5
    assert list(apply(cthulhu.defend, CALM, 80, damage="4").marks()) == ["dodge"]
    assert apply(cthulhu.revive, CALM._replace(hp=-1), 20, 1, 24).hp == 1
    assert list(apply(cthulhu.revive, CALM, 60, 3, hp=-1, con=10).marks()) == ["first_aid"]
    assert apply(cthulhu.check_with_tickets, SAVED, 90, 10, target=50).tickets == 0
    assert apply(cthulhu.bta_price, SAVED, 2) == SAVED._replace(mythos=14, bta_uses=0)
    assert apply(cthulhu.returning_skills, CALM, kept="spot_hidden").targets()["spot_hidden"] == 88


def test_the_interlude_raises_listed_and_unlisted_skills():
    shares = [
        {"skill": "persuade", "points": 4},
        {"skill": "climb", "points": 2},
        {"skill": "own_language", "points": 1},
    ]
    after = apply(cthulhu.interlude, CALM, 1, 2, 4, shares=shares).every_skill()
    assert [after[key].value for key in ("persuade", "climb", "own_language:日本語")] == [64, 42, 86]
    with pytest.raises(InputError, match="from 1 to 6"):
        apply(cthulhu.interlude, CALM, 1, 2, 3, shares=shares)


def test_spent_points_become_the_skills():
    state = apply(cthulhu.spend_points, cthulhu.Investigator(), purchases=[{"skill": "dodge", "occupation": 50}])
    assert (state.skills, state.standing.dodge_occupational) == ((Skill("dodge", 70),), True)
    with pytest.raises(InputError, match="for a new investigator"):
        apply(cthulhu.spend_points, SAVED, purchases=[])
