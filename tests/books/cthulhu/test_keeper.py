"""The keeper's view: moves for several investigators, foes, and the board."""

import json
from pathlib import Path
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import KEEPER
from rules_py.books.cthulhu.saves.moves.skills import Effort
from rules_py.core import InputError
from rules_py.core.play import Play, Roll
from rules_py.core.tape import RandomTape
from tests.app.players import Browser

NOW = 1_800_000_000
SAVED = json.loads((Path(__file__).parent / "saves/state-2.json").read_text("utf-8"))
AKARI = {"name": "Akari", "san": 58, "abilities": {"dex": 12}, "skills": [{"skill": "dodge", "value": 68}]}
REN = {"name": "Ren", "san": 45, "abilities": {"dex": 15, "int": 13}}
GHOUL = {"name": "Ghoul", "dex": 13, "hp": 12, "armour": 2}


def scene(*characters, foes=(), unticked=(), **rest):
    members = [
        {"save": str(save), "character": it, "ticked": save not in unticked} for save, it in enumerate(characters, 1)
    ]
    return KEEPER.group.state.parse({"members": members, "foes": list(foes), **rest})


def with_symptom(character, symptom, until=None, **rest):
    return character | {"afflictions": [{"symptom": symptom, "until": until, **rest}]}


def rows(state, now=NOW, skill="spot_hidden", **effort):
    return {row.name.en: row for row in KEEPER.board(state, now, Effort(**effort), skill).rows}


def statuses(state, name):
    return [it.text.en for it in rows(state)[name].statuses]


def faces(result):
    return [face for entry in result.working if isinstance(entry, Roll) for face in entry.faces]


def refusal(rule, **inputs):
    with pytest.raises(InputError) as caught:
        rule(**inputs, dice=[])
    return caught.value.name, caught.value.message.en


def test_everyone_is_listed_by_dex_with_investigators_first_on_a_tie():
    state = scene(AKARI, REN, foes=[{"name": "Rat", "dex": 12}, GHOUL])
    assert list(rows(state)) == ["Ren", "Ghoul", "Akari", "Rat"]


def test_resignation_comes_last_unless_it_is_quieted():
    assert list(rows(scene(AKARI, with_symptom(REN, "resignation"), foes=[GHOUL]))) == ["Ghoul", "Akari", "Ren"]
    assert list(rows(scene(AKARI, with_symptom(REN, "resignation", quiet=True)))) == ["Ren", "Akari"]


def test_the_chosen_skill_follows_a_symptom_until_it_runs_out():
    state = scene(with_symptom(AKARI, "vomiting", NOW + 60))
    sick, well = (rows(state, now, skill="dodge")["Akari"] for now in (NOW, NOW + 60))
    assert (sick.figures[-1], [(it.text.en, it.until) for it in sick.statuses]) == (48, [("Vomiting", NOW + 60)])
    assert (well.figures[-1], well.statuses) == (68, [])


def test_namesakes_are_told_apart_and_a_reading_is_left_off():
    state = scene({"name": "見本 灯里（みほん あかり）"}, {"name": "見本　灯里"}, {}, foes=[{"id": 4, "dex": 0}])
    assert list(rows(state)) == ["見本 灯里", "見本　灯里 2", "Investigator", "Foe 4"]


@pytest.mark.parametrize("seed", range(25))
def test_a_group_move_is_each_investigators_own_with_the_same_dice(seed):
    random = Random(seed)
    party = [SAVED, with_symptom(AKARI, "self_harm", NOW + 9), with_symptom(REN, "vomiting", NOW + 9)]
    state = scene(*random.sample(party, 3), unticked=[random.randint(1, 4)])
    skill = {"skill": random.choice(["dodge", "spot_hidden", "idea", "locksmith"]), "modifier": random.choice([0, 20])}
    for group, own, asked in (
        (cthulhu.group_roll_san, cthulhu.roll_san, {"loss": "1d6/1d20"}),
        (cthulhu.group_roll_skill, cthulhu.roll_skill, skill),
    ):
        inputs = {"now": NOW, "on_failure": "reroll", **asked}
        ticked = sorted((it for it in state.members if it.ticked), key=lambda it: -it.character.abilities.dex)
        alone = {it.save: seeded(own, random, state=it.character, **inputs) for it in ticked}
        together = group(state=state, **inputs, dice=[face for _, dice in alone.values() for face in dice])
        expected = [alone[it.save][0].state if it.ticked else it.character for it in state.members]
        assert [it.character for it in together.state.members] == expected
    shown = [row.figures[-1] for row in rows(state, **skill).values() if row.save in alone]
    assert shown == [values.target for values, _ in alone.values()]


def seeded(rule, random, **inputs):
    play = Play(RandomTape(random))
    return rule.function(play, **rule.read(inputs)), faces(play)


def test_whoever_cannot_roll_a_skill_is_passed_over():
    state = scene(with_symptom(AKARI, "blindness", NOW + 60), REN)
    assert (
        cthulhu.group_roll_skill(state=state, now=NOW, dice=[20]).results.en == "Success: Ren 25% · Cannot roll: Akari"
    )
    sword = cthulhu.group_roll_skill(state=scene(REN, SAVED), now=NOW, skill="custom:日本刀", dice=[51])
    assert sword.results.en == "Failure: 見本 灯里 50% · Cannot roll: Ren"


def test_a_move_that_cannot_be_made_is_refused_before_any_die():
    blind = scene(with_symptom(AKARI, "blindness", NOW + 60))
    assert refusal(cthulhu.group_roll_skill, state=blind, now=NOW)[0] == "skill"
    assert refusal(cthulhu.group_roll_san, state=scene(REN, unticked=[1]), now=NOW, loss="0/1")[0] == "state"
    name, message = refusal(
        cthulhu.group_roll_san, state=scene(AKARI, REN | {"mythos": 9}), now=NOW, loss="0/1", bta=True
    )
    assert (name, message[:7]) == ("bta", "Akari: ")


@pytest.mark.parametrize(
    ("inputs", "dice", "left"),
    [
        ({"damage": "7"}, [], 7),
        ({"damage": "1"}, [], 12),
        ({"damage": "7", "ignore_armour": True}, [], 5),
        ({"damage": "1d10", "hits": 3}, [1, 9, 10], -3),
    ],
)
def test_armour_comes_off_each_hit(inputs, dice, left):
    hit = cthulhu.deal_damage(state=scene(foes=[GHOUL]), who="foe:1", **inputs, dice=dice)
    assert hit.state.foes[0].hp_left == left


def test_a_foe_keeps_its_name_and_damage_when_another_leaves():
    state = scene()
    for _ in range(3):
        state = cthulhu.add_foe(state=state, **GHOUL).state
    state = cthulhu.deal_damage(state=state, who="foe:2", damage="6").state
    state = cthulhu.remove_foe(state=state, who="foe:1").state
    assert {name: row.figures[2].en for name, row in rows(state).items()} == {"Ghoul 2": "8/12", "Ghoul 3": "12/12"}
    assert refusal(cthulhu.deal_damage, state=state, who="foe:1", damage="6")[0] == "who"


def test_a_dodge_lasts_for_the_round_and_a_fall_into_the_next():
    state = cthulhu.mark_dodged(state=scene(AKARI, REN), who="investigator:1").state
    state = cthulhu.mark_prone(state=state, who="investigator:2").state
    assert (statuses(state, "Akari"), statuses(state, "Ren")) == (["Dodged"], ["Prone"])
    state = cthulhu.next_round(state=state).state
    assert (state.round, statuses(state, "Akari"), statuses(state, "Ren")) == (2, [], ["Prone till turn"])
    assert refusal(cthulhu.mark_dodged, state=state, who="investigator:2")[0] == "who"
    assert statuses(cthulhu.next_round(state=state).state, "Ren") == []


def test_healing_and_tickets_are_offered_only_to_whom_they_can_change():
    browser = Browser("cthulhu", AKARI | {"hp": 5}, REN | {"hp": 99, "tickets": 2})
    screen = browser.screen("keeper")
    for move, amount in (("restore_hp", {"amount": 3}), ("give_ticket", {})):
        tiles = screen.send("move", move=move).find("button", data_move=move, data_action="play")
        [offered] = [json.loads(it["data_argument"]) for it in tiles if "disabled" not in it]
        screen.play(move, **offered, **amount)
    assert (browser.state.hp, browser.state.tickets) == (8, 1)


def test_a_new_hour_is_for_the_unticked_too():
    state = scene(AKARI | {"lost_this_hour": 7}, REN | {"lost_this_hour": 3}, unticked=[2])
    hour = cthulhu.group_new_hour(state=state)
    assert [it.character.lost_this_hour for it in hour.state.members] == [0, 0]
    assert hour.to_madness.en == "Akari 12, Ren 9"


def test_one_check_names_whose_turn_it_is_reaches_each_save_and_is_undone_for_all():
    browser = Browser("cthulhu", AKARI | {"tickets": 1}, REN)
    before = [it.state for it in browser.saves]
    # Ren fails for 5, passes Idea, and hears things for 12 minutes.
    screen = browser.screen("keeper").play("group_roll_san", 80, 5, 30, 17, 12, 90, loss="1/1d6")
    assert "Akari: Spend a critical ticket?" in screen.html
    assert [it.state for it in browser.saves] == before
    screen.answer("reroll", 40)
    after = {it.state.name: it.state for it in browser.saves}
    assert (after["Akari"].san, after["Akari"].tickets) == (57, 0)
    assert (after["Ren"].san, after["Ren"].symptoms(NOW)) == (40, ("auditory",))
    [line] = browser.log
    assert "Ren −5 → 40, Akari −1 → 57" in " ".join(line.split())
    assert "Ren: Hearing things (12 min)" in line
    screen.undo()
    assert ([it.state for it in browser.saves], browser.log) == (before, [])


def test_a_groups_result_comes_with_its_board():
    screen = Browser("cthulhu", AKARI, REN).screen("keeper")
    screen.send("play", "{}", move="group_new_hour")
    assert ("rc-result" in screen.html, "rc-person" in screen.html) == (True, True)
