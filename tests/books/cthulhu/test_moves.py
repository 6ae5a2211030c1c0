"""A saved investigator, carried from roll to roll."""

import json
import re
from pathlib import Path

import pytest

from rules_py.app.play.session import LATE
from rules_py.books import cthulhu
from rules_py.books.cthulhu import TRACKER, Skill
from rules_py.books.cthulhu.saves.keeper.state import ALONE, Scene
from rules_py.core import InputError
from rules_py.core.fields import plain
from rules_py.core.play import Play
from rules_py.core.tape import ScriptedTape
from tests.app.players import Browser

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


def told(rule, state, *dice, **inputs):
    """Return a move's caption and warnings, which the log keeps."""
    t = Play(ScriptedTape(dice))
    rule.function(t, **rule.read({"state": state} | ({"now": NOW} if "now" in rule.inputs else {}) | inputs))
    return [it.en for it in (*t.captions[:1], *(it.text for it in t.working if getattr(it, "role", "") == "warning"))]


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
    again = cthulhu.go_mad(state=state, now=NOW, table="temporary", dice=[17, 1]).state
    assert [it.until for it in again.afflictions] == [NOW + 360]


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


def test_the_end_of_a_scenario_tells_what_to_copy():
    state = roll(roll(CALM._replace(bta_uses=2), "persuade", 30).state, "first_aid", 30).state
    assert told(cthulhu.end_scenario, state, 61, 6, 60, 2) == [
        "End of the scenario",
        "Persuade +6 → 66, First Aid ±0 → 60",
        "Cthulhu Mythos +2 → 14",
    ]


NOVICE = cthulhu.Investigator(tickets=1)


def attack_alone(state, **inputs):
    it = cthulhu.strike(state=Scene.of(state), who=ALONE, **inputs)
    return it._replace(state=it.state.member(ALONE).character)


# Each way to roll a skill at its base value: the move, its inputs, the skill, and the dice that follow a success.
WAYS = [
    (cthulhu.roll_skill, {"skill": "dodge"}, "dodge", []),
    (cthulhu.roll_defence, {"damage": "4"}, "dodge", []),
    (cthulhu.roll_defence, {"using": "fist"}, "fist", []),
    (attack_alone, {"weapon": "kick", "damage": "1d6"}, "kick", [2]),
    (cthulhu.treat_wound, {"method": "first_aid"}, "first_aid", [2]),
    (cthulhu.revive_patient, {"con": 10}, "first_aid", [2]),
]


@pytest.mark.parametrize(("move", "inputs", "skill", "then"), WAYS)
def test_every_roll_of_a_skill_takes_tickets_marks_and_grows_alike(move, inputs, skill, then):
    after = move(state=NOVICE, now=NOW, **inputs, on_failure="reroll", dice=[100, 3, *then, 90, 7]).state
    assert after.targets()[skill] == {"dodge": 27, "fist": 57, "kick": 32, "first_aid": 37}[skill]
    assert (after.tickets, after.hp, after.marks()) == (0, 12, {skill: (True, True, 0, 0, True)})


def test_growth_on_the_spot_and_a_spent_ticket_are_told():
    assert told(cthulhu.roll_defence, NOVICE, 50, 3, 90, 7, on_failure="reroll") == [
        "Dodge 20",
        "Tickets 1 → 0",
        "Dodge grew on the spot: 20 → 27",
    ]


def test_a_combined_roll_is_offered_a_ticket_only_when_nothing_counts():
    medic = NOVICE._replace(skills=(Skill("medicine", 70),))

    def tickets(*dice, **inputs):
        after = cthulhu.treat_wound(state=medic, now=NOW, method="combined", on_failure="reroll", dice=dice, **inputs)
        return after.state.tickets

    assert (tickets(50, 2), tickets(50, 80, in_combat=True)) == (1, 0)


def test_bta_takes_a_ticket_and_carries_self_harm_and_the_symptom():
    state = suffering("self_harm")._replace(tickets=1)
    after = shock(state, "5/9", 90, 10, 2, 30, 19, 12, bta=True, on_bta_failure="reroll").state
    assert (after.san, after.hp, after.tickets, after.bta_uses) == (53, 7, 0, 1)
    assert after.symptoms(NOW) == ("self_harm", "vomiting")
    assert told(cthulhu.roll_san, CALM, 10, 30, 19, 12, loss="5/9", bta=True) == [
        "Sanity check 5/9: SAN 58, BTA 12",
        "Vomiting (12 min)",
    ]


def test_a_defence_takes_the_blow_only_if_its_damage_is_given():
    def defend(*dice, **inputs):
        return cthulhu.roll_defence(state=CALM, now=NOW, dice=dice, **inputs)

    assert [defend(die, damage="4", armour=1).state.hp for die in (80, 81)] == [9, 6]
    assert (defend(81).state.hp, defend(81).damage, defend(100, 2).state.hp) == (9, None, 7)
    assert defend(90, full_dodge=True).target == 100
    assert told(cthulhu.roll_defence, CALM, 30, using="custom:日本刀", attempt=2) == ["Parry: 日本刀 30"]
    with pytest.raises(InputError, match="allows no parry"):
        defend(using="fist", full_dodge=True)


def test_an_attack_uses_the_weapon_on_the_sheet():
    weapons = [
        {"name": "刀", "damage": "1d10", "bonus": True, "skill": "custom", "detail": "日本刀"},
        {"name": "Brick", "damage": "1d4"},
    ]
    armed = TRACKER.state.parse(plain(CALM) | {"weapons": weapons})

    def attack(weapon, *dice, **inputs):
        return attack_alone(state=armed, now=NOW, weapon=weapon, dice=dice, **inputs)

    assert (attack("weapon:1", 50, 7, 3, armour=2).damage, attack("weapon:1", 100, 2).state.hp) == (8, 7)
    assert (attack("weapon:2", 25, 4, using="throw").damage, attack("kick", 20).damage) == (4, None)
    assert told(cthulhu.strike, Scene.of(armed), 3, who=ALONE, weapon="custom:日本刀") == [
        "Attack: 日本刀 50",
        "Now roll its damage, and double it.",
    ]
    with pytest.raises(InputError, match="has no skill"):
        attack("weapon:2")


def test_revival_changes_the_patient_or_hurts_the_healer():
    assert cthulhu.be_revived(state=CALM._replace(hp=-1), dice=[20, 1, 24]).state.hp == 1
    with pytest.raises(InputError, match="0 HP or less"):
        cthulhu.be_revived(state=CALM, dice=[])
    mishap = cthulhu.revive_patient(state=CALM, now=NOW, below=1, con=10, on_fumble="healer", dice=[99, 2])
    assert (mishap.result, mishap.state.hp) == ("failed", 7)


def test_damage_says_when_the_investigator_falls():
    assert told(cthulhu.lose, CALM, amount=8) == ["Damage 8"]
    assert told(cthulhu.lose, CALM, amount=9) == ["Damage 9", "HP is 0 or less: the investigator needs revival."]


def test_the_interlude_raises_listed_and_unlisted_skills():
    shares = [
        {"skill": "persuade", "points": 4},
        {"skill": "climb", "points": 2},
        {"skill": "own_language", "points": 1},
    ]
    after = cthulhu.take_interlude(state=CALM, shares=shares, dice=[1, 2, 4]).state.every_skill()
    assert [after[key].value for key in ("persuade", "climb", "own_language:日本語")] == [64, 42, 86]
    assert cthulhu.take_interlude(state=CALM, shares=shares, dice=[1, 2, 3]).state == CALM._replace(unplaced=6)


def test_interlude_points_outlast_another_move():
    browser = Browser("cthulhu", plain(CALM))
    screen = browser.screen().play("take_interlude", 1, 2, 4).play("damage", amount=1)
    assert screen.find("button", data_move="place_interlude")
    assert "Only 7" in screen.play("place_interlude", shares=[{"skill": "persuade", "points": 8}]).alerts[0]
    screen.play("place_interlude", shares=[{"skill": "persuade", "points": 7}])
    assert (browser.state.targets()["persuade"], browser.state.unplaced) == (67, 0)
    assert not screen.find("button", data_move="place_interlude")


def test_spent_points_become_the_skills():
    state = cthulhu.set_skills(state=cthulhu.Investigator(), purchases=[{"skill": "dodge", "occupation": 50}]).state
    assert (state.skills, state.standing.dodge_occupational) == ((Skill("dodge", 70),), True)
    with pytest.raises(InputError, match="for a new investigator"):
        cthulhu.set_skills(state=SAVED, purchases=[])


def test_the_interlude_is_rolled_first_and_placed_afterwards():
    browser = Browser("cthulhu", plain(CALM))
    screen = browser.screen().play("take_interlude", 1, 2, 4)
    screen.send("add", "shares", move=LATE)
    screen.send("edit", "shares.0.skill", "persuade", LATE)
    screen.send("edit", "shares.0.points", "7", LATE)
    screen.send("amend", screen.find("button", data_action="amend")[0]["data_argument"])
    assert (browser.state.targets()["persuade"], screen.value("left"), len(browser.log)) == (67, 0, 1)


@pytest.mark.parametrize(
    ("state", "rule", "moves"),
    [
        (CALM, "revive", ["revive_patient"]),
        (CALM._replace(hp=-1), "revive", ["be_revived"]),
        (cthulhu.Investigator(), "spend_points", ["set_skills"]),
        (CALM, "spend_points", []),
    ],
)
def test_a_calculator_links_to_the_move_that_fits(state, rule, moves):
    assert re.findall(r"#move-(\w+)", Browser("cthulhu", plain(state)).calculator(f"cthulhu.{rule}").html) == moves
