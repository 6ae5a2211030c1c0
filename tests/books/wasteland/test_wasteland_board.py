"""The party board's moves."""

import pytest

from rules_py.books import wasteland
from rules_py.books.wasteland import Member, Party
from rules_py.core import InputError
from rules_py.core.play import Choice, Play
from rules_py.core.tape import FormTape, Queue, Waiting
from tests.app.players import Browser

NAGI = Member("Nagi", 3, 5, 7, 5, id=1)
GORO = Member("Goro", 9, 4, 4, 3, id=2)
PARTY = Party(place="Bus", water=3, food=1, members=(NAGI, GORO))
NIGHT = PARTY._replace(cycle=2)
BASIC = ("strike", "run", "examine", "think")


def choosing(rule, answers, **inputs):
    """Run a move as a form does, giving its dice and choices in order. Returns the values, or what is awaited."""
    play = Play(FormTape({}, Queue([[answer] for answer in answers])))
    try:
        return rule.function(play, **rule.read(inputs))
    except Waiting:
        return play.working[-1]


def refused(rule, **inputs):
    with pytest.raises(InputError) as caught:
        rule(**inputs)
    return caught.value.name


def test_a_finished_character_joins_under_their_own_name():
    joined = wasteland.join_party(state=PARTY, name="Rin", body=8, agility=4, perception=4, mind=4)
    assert joined.state.members == (NAGI, GORO, Member("Rin", 8, 4, 4, 4, id=3))
    assert refused(wasteland.join_party, state=PARTY, name="Rin", body=9) == "body"
    assert refused(wasteland.join_party, state=PARTY, name=" ") == "name"
    assert refused(wasteland.join_party, state=PARTY, name="ｎａｇｉ") == "name"
    assert refused(wasteland.join_party, state=Party(members=(NAGI,) * 12), name="Rin") == "state"


def test_moves_find_a_member_by_id_when_an_earlier_one_has_left():
    party = NIGHT._replace(members=(GORO, Member("Rin", id=3)))
    assert wasteland.act(state=party, who=2, action="strike", dice=[1]).degree == 8
    assert wasteland.take_damage(state=party, who=2).state.members[0].disabled == ("strike",)
    assert wasteland.travel(state=party, who=3, to="Shop").state.members[1].apart == "Shop"
    assert [member.acted for member in wasteland.finish_turn(state=party, who=2).state.members] == [True, False]
    fed = choosing(wasteland.end_cycle, ["2", "run"], state=party).state
    assert [member.disabled for member in fed.members] == [(), ("run",)]
    assert refused(wasteland.finish_turn, state=party, who=1) == "who"


def test_members_without_ids_are_given_them_when_the_party_is_read():
    party = Party(members=(Member("A"), Member("B")))
    assert list(wasteland.TRACKER.state.parse(party).by_id) == [1, 2]
    assert [member.acted for member in wasteland.finish_turn(state=party, who=2).state.members] == [False, True]


@pytest.mark.parametrize(
    ("action", "degree"), [("strike", 8), ("run", 3), ("examine", 3), ("think", 2), ("luck", 4), ("unique", 7)]
)
def test_an_action_uses_its_own_ability(action, degree):
    result = wasteland.act(state=PARTY, who="Goro", action=action, unique_action=True, dice=[1])
    assert result.degree == degree
    assert result.state.members == (NAGI, GORO._replace(acted=True, spent=action == "unique"))


def test_an_objects_rate_replaces_ability_and_modifier():
    assert wasteland.act(state=PARTY, who=2, action="strike", modifier=3, rate=4, dice=[6])[:2] == (False, -2)


def test_the_unique_action_needs_its_layer_and_works_once():
    assert refused(wasteland.act, state=PARTY, who=1, action="unique") == "action"
    spent = wasteland.act(state=PARTY, who=1, action="unique", unique_action=True).state
    assert refused(wasteland.act, state=spent, who=1, action="unique", unique_action=True) == "action"


def test_a_failed_event_costs_the_actions_that_the_player_picks():
    inputs = {"state": PARTY, "who": 2, "action": "run", "harm": 2, "ends_turn": False}
    assert choosing(wasteland.act, ["8", "think"], **inputs).options == ["strike", "run", "examine"]
    hurt = choosing(wasteland.act, ["8", "think", "run"], **inputs).state.members[1]
    assert hurt == GORO._replace(disabled=("think", "run"))
    assert choosing(wasteland.act, ["4"], **inputs).state == PARTY


def test_a_disabled_action_fails_and_damage_stops_at_the_last_action():
    party = PARTY.with_member(1, NAGI._replace(disabled=BASIC[:3]))
    result = wasteland.act(state=party, who=1, action="run", harm=3, dice=[])
    assert (result.success, result.state.members[0].disabled) == (False, BASIC)
    assert refused(wasteland.act, state=result.state, who=1, action="luck") == "who"


def test_only_usable_actions_are_offered_to_lose():
    hurt = wasteland.take_damage(state=PARTY, who=1, give_up="run").state
    assert choosing(wasteland.take_damage, [], state=hurt, who=1).options == ["strike", "examine", "think"]
    assert choosing(wasteland.take_damage, [], state=hurt, who=1, unique_action=True).options[-1] == "unique"
    assert wasteland.take_damage(state=hurt, who=1, harm=5)[:2] == (0, True)


def test_the_board_points_out_abilities_that_do_not_total_20():
    def warnings(party):
        return [line.text.en for line in wasteland.party_board.run({"state": party}).working]

    assert warnings(PARTY) == []
    assert warnings(PARTY.with_member(1, NAGI._replace(mind=7))) == ["Nagi's abilities add up to 22, not 20."]


def test_the_incapacitated_count_as_having_acted():
    party = PARTY.with_member(2, GORO._replace(disabled=BASIC))
    assert wasteland.finish_turn(state=party, who=1).waiting == 0
    assert wasteland.finish_turn(state=party, who=1, unique_action=True).waiting == 1
    assert wasteland.party_board(state=party).waiting.en == "Nagi"


def test_a_group_moves_at_its_slowest_and_can_split_and_rejoin():
    party = PARTY.with_member(2, GORO._replace(disabled=("run",)))
    assert wasteland.travel(state=party, who="Everyone", to="Shop").areas == 1
    scouting = wasteland.travel(state=party, who=1, to="Shop")
    assert (scouting.areas, scouting.state.place, scouting.state.members[0].apart) == (2, "Bus", "Shop")
    assert wasteland.travel(state=scouting.state, who=0, to="Shop").state == party._replace(place="Shop")
    assert wasteland.travel(state=scouting.state, who=1, to="Bus").state == party


@pytest.mark.parametrize("spelling", ["tower", "Ｔｏｗｅｒ ", "TO WER"])
def test_a_place_is_the_same_however_it_is_typed(spelling):
    scouting = wasteland.travel(state=PARTY, who=1, to="Tower").state
    together = PARTY._replace(place="Tower")
    assert wasteland.travel(state=scouting, who=0, to=spelling).state == together
    assert wasteland.travel(state=scouting, who=2, to=spelling).state.members[1].apart == "Tower"
    assert wasteland.travel(state=together, who=1, to=spelling).state == together
    written_on_the_sheet = together.with_member(1, NAGI._replace(apart=spelling))
    assert wasteland.travel(state=written_on_the_sheet, who=0, to="Bus").state == PARTY


def test_nobody_is_asked_which_action_to_lose_when_all_of_them_go():
    assert choosing(wasteland.take_damage, [], state=PARTY, who=1, harm=4)[:2] == (0, True)


def test_the_party_cannot_lose_more_than_it_has():
    assert wasteland.stock(state=PARTY, water_found="−３", food_found=2)[:2] == (0, 3)
    assert refused(wasteland.stock, state=PARTY, food_found=-2) == "food_found"
    assert wasteland.lose_supplies(state=PARTY, water_lost=2, food_lost=1)[:2] == (1, 0)
    assert refused(wasteland.lose_supplies, state=PARTY, water_lost=4) == "water_lost"


def test_only_a_night_under_the_survival_layer_uses_supplies():
    acted = wasteland.finish_turn(state=PARTY, who=0).state
    assert wasteland.end_cycle(state=acted).state == NIGHT
    assert wasteland.end_cycle(state=NIGHT, survival=False).state == PARTY._replace(cycle=3)


def test_nobody_is_asked_when_there_is_enough():
    after = choosing(wasteland.end_cycle, [], state=NIGHT._replace(food=2)).state
    assert after == PARTY._replace(cycle=3, water=1, food=0)


def test_the_players_choose_who_eats_and_what_hunger_costs():
    awaited = choosing(wasteland.end_cycle, [], state=NIGHT)
    assert isinstance(awaited, Choice)
    assert awaited.question.question.en == "Who gets food? 1 left."
    after = choosing(wasteland.end_cycle, ["2", "think"], state=NIGHT).state
    assert after == Party("", 3, "Bus", 1, 0, (NAGI._replace(disabled=("think",)), GORO))


def test_one_answer_shares_the_rest_by_need():
    members = tuple(Member(f"M{n}", weakness=n % 3) for n in range(8))
    after = choosing(wasteland.end_cycle, ["1", "-1"], state=Party("", 2, "", 6, 8, members)).state
    assert [member.weakness for member in after.members] == [0, 1, 2, 1, 1, 2, 1, 1]


def test_what_a_night_warns_of_names_whom_it_befell():
    party = Party("", 2, members=(NAGI._replace(acted=True), GORO._replace(weakness=3, disabled=BASIC)))
    result = wasteland.end_cycle.run({"state": party})
    warnings = [line.text.en for line in result.working if getattr(line, "role", "") == "warning"]
    assert warnings == ["Drank: nobody. Ate: nobody.", "No water, so weakness rises: Nagi", "Nagi loses Strike."]
    assert result.values.out.en == "Goro"


def test_supplies_can_be_held_back():
    after = choosing(wasteland.end_cycle, ["1", "0", "1", "2"], state=NIGHT._replace(food=2), ration=True).state
    assert (after.water, after.food, after.members) == (2, 0, (NAGI, GORO._replace(weakness=1)))


def test_the_session_ends_with_recovery_only_when_the_rules_give_it():
    worn = NIGHT.with_member(1, NAGI._replace(weakness=3, disabled=("run",), spent=True, acted=True))
    assert wasteland.end_session(state=worn, enough=True).state == PARTY
    for inputs in ({"enough": False}, {"enough": True, "survival": False}):
        after = wasteland.end_session(state=worn, **inputs).state
        assert after == PARTY.with_member(1, NAGI._replace(weakness=3, disabled=("run",)))


@pytest.mark.parametrize(("water", "food"), [(0, 0), (0, 9), (9, 0)])
def test_no_water_or_no_food_is_never_enough(water, food):
    worn = PARTY._replace(water=water, food=food).with_member(1, NAGI._replace(weakness=2, disabled=("run",)))
    assert wasteland.end_session(state=worn, enough=True) == (False, worn)
    assert "The GM decides" in str(wasteland.end_session.run({"state": worn, "enough": True}).working)


@pytest.mark.parametrize(("drinking", "weakness"), [("holds", [3, 2]), ("lowers", [2, 3])])
def test_the_last_water_goes_to_the_weakest_whom_it_can_help(drinking, weakness):
    party = NIGHT._replace(water=1, food=2, members=(NAGI._replace(weakness=3), GORO._replace(weakness=2)))
    after = wasteland.end_cycle(state=party, settings={"drinking": drinking}).state
    assert [member.weakness for member in after.members] == weakness


@pytest.mark.parametrize("out", [{"disabled": BASIC}, {"disabled": BASIC[:3], "weakness": 3}])
def test_the_last_food_passes_over_someone_who_is_incapacitated(out):
    party = NIGHT._replace(members=(NAGI._replace(**out), GORO._replace(disabled=BASIC[:2])))
    assert wasteland.end_cycle(state=party).state.members[1].disabled == BASIC[:2]


def test_neediest_first_says_who_drank():
    party = NIGHT._replace(water=1, food=2, members=(NAGI._replace(weakness=3), GORO._replace(weakness=2)))
    screen = Browser("wasteland", party).screen().play("end_cycle", -1)
    assert '<li class="rc-warning">Drank: Goro. Ate: everyone.' in screen.html
    assert screen.value("out")["en"] == "Nagi"


def test_ticking_my_character_unticks_the_other():
    browser = Browser("wasteland", PARTY._replace(members=(NAGI._replace(mine=True), GORO)))
    sheet = browser.sheet().send("edit", "members.1.mine", "true")
    assert [member.mine for member in browser.state.members] == [False, True]
    assert "checked" not in sheet.find("input", name="members.0.mine")[0]
