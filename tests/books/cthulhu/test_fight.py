"""A fight on both screens: what is stored, what it rules out, and moves with a second character."""

import json
import re
from pathlib import Path

import pytest

from rules_py.app.play.subjects import GROUP
from rules_py.books import cthulhu
from rules_py.books.cthulhu import KEEPER, TRACKER
from rules_py.books.cthulhu.saves.condition import Condition
from rules_py.books.cthulhu.saves.moves.skills import Effort
from rules_py.core import InputError
from rules_py.core.fields import plain
from rules_py.core.saves import compact, upgrade
from tests.app.players import Browser
from tests.release.recorded import differences

HERE = Path(__file__).parent
NOW = 1_800_000_000
A, B, FOE = "investigator:1", "investigator:2", "foe:1"
SKILLS = [{"skill": name, "value": value} for name, value in (("dodge", 60), ("fist", 80), ("first_aid", 70))]
AKARI = {"name": "Akari", "skills": SKILLS, "weapons": [{"name": "Pistol", "damage": "1d10", "skill": "handgun"}]}
REN = {"name": "Ren"}
FAINT = {"afflictions": [{"symptom": "fainting", "until": NOW + 600}]}
CULTIST = {"name": "Cultist", "hp": 20, "armour": 2, "dodge": 30, "attacks": [{"skill": 50, "damage": "1d6"}]}


def sample(name):
    return json.loads((HERE / f"saves/{name}.json").read_text("utf-8"))


def scene(akari=None, ren=None, foe=None):
    members = [{"save": "1", "character": AKARI | (akari or {})}, {"save": "2", "character": REN | (ren or {})}]
    return KEEPER.group.state.parse({"members": members, "foes": [CULTIST | (foe or {})]})


def strike(state, who, target, *dice, **inputs):
    return cthulhu.strike(state=state, now=NOW, who=who, target=target, dice=dice, **inputs)


def akari(result):
    return result.state.member(A).character


def states(browser):
    return [it.state for it in browser.saves]


def test_the_stored_samples_open_whole():
    assert plain(upgrade(TRACKER, 3, sample("state-3"))) == sample("state-3") | {"armour": 0}
    assert plain(upgrade(TRACKER, 4, sample("state-4"))) == sample("state-4")
    for version in (1, 2):
        stored = sample(f"scene-{version}")
        assert list(differences(stored, plain(upgrade(KEEPER.group, version, stored)))) == []


def test_a_save_takes_over_the_marks_of_the_first_keepers_view():
    browser = Browser("cthulhu", AKARI, REN)
    browser.items["group:keeper"] = compact({"format": 1, "book": "cthulhu", "version": 1, "state": sample("scene-1")})
    before, own = dict(browser.items), browser.screen()
    assert "Dodged" in own.play("roll_defence", using="dodge").alerts[0]
    own.play("overrule", mark="dodged", on=False).play("roll_defence", 50, using="dodge")
    own.play("overrule", mark="dodged", on=False)
    keeper = browser.screen("keeper")
    assert (keeper.html.count("<li>Dodged"), keeper.html.count("Prone till turn")) == (1, 1)
    own.undo().undo().undo()
    assert {key: browser.items[key] for key in before} == before
    keeper.wake().play("declare", who=B, action="get_up")
    assert states(browser)[1].fight == Condition(acted=True)


@pytest.mark.parametrize("mark", ["prone", "dodged", "unconscious", "out", "absorbed"])
def test_nobody_dodges_who_is_marked(mark):
    state = scene({"fight": {mark: True}})
    rolled = cthulhu.group_roll_skill(state=state, now=NOW, skill="dodge", dice=[50])
    assert [it.name.en for it in rolled.rolls] == ["Ren"]
    assert (strike(state, FOE, A, 40, 3).defence, strike(state, FOE, A, 40, 50, anyway=True).defence) == (
        None,
        "success",
    )
    with pytest.raises(InputError, match="not possible now"):
        cthulhu.roll_defence(state=state.member(A).character, now=NOW, dice=[])


def test_a_second_parry_with_fist_80_rolls_at_60():
    once = strike(scene(), FOE, A, 40, 80, met_with="fist")
    assert once.result == "avoided"
    again = [strike(once.state, FOE, A, 40, *dice, met_with="fist", anyway=True).result for dice in ([60], [61, 1])]
    assert again == ["avoided", "hit"]
    assert cthulhu.roll_defence(state=akari(once), now=NOW, using="fist", dice=[50]).target == 60


def test_someone_at_minus_2_is_not_rolled_for():
    state = scene({"hp": -2})
    for rule, inputs in ((cthulhu.group_roll_skill, {}), (cthulhu.group_roll_san, {"loss": "1/1"})):
        assert akari(rule(state=state, now=NOW, **inputs, dice=[20])) == state.member(A).character
    for rule, inputs in ((cthulhu.roll_skill, {"skill": "listen"}), (cthulhu.roll_san, {"loss": "1/1"})):
        with pytest.raises(InputError, match="Needs revival"):
            rule(state=state.member(A).character, now=NOW, **inputs, dice=[])


def test_a_faint_ends_on_1_damage_or_a_treatment():
    state = scene(ren=FAINT)
    ren = state.member(B).character
    assert cthulhu.lose(state=ren, now=NOW, amount=1).state.afflictions == ()
    assert cthulhu.gain(state=ren, now=NOW, amount=1).state.afflictions == ren.afflictions
    assert cthulhu.deal_damage(state=state, who=B, damage="1").state.member(B).character.afflictions == ()
    treated = [cthulhu.give_aid(state=state, now=NOW, who=A, patient=B, dice=it) for it in ([50, 1], [80])]
    assert [it.state.member(B).character.afflictions for it in treated] == [(), ren.afflictions]


@pytest.mark.parametrize(("name", "move"), [("play", "roll_skill"), ("keeper", "group_roll_skill")])
def test_a_passed_con_roll_ends_a_faint(name, move):
    browser = Browser("cthulhu", REN | FAINT | {"abilities": {"con": 10}})
    screen = browser.screen(name).play(move, 51, skill="con")
    assert [it.symptom for it in browser.state.afflictions] == ["fainting"]
    assert "ends the faint" in screen.play(move, 50, skill="con").html
    assert browser.state.afflictions == ()


def test_a_foe_is_edited_from_its_own_figures_and_keeps_its_wounds_and_marks():
    screen = Browser("cthulhu", AKARI).screen("keeper").play("add_foe", name="Ghoul").play("add_foe", **CULTIST)
    screen.play("deal_damage", who="foe:2", damage="7").play("overrule", who="foe:2", mark="prone")

    def foes():
        return screen.browser.store.read(GROUP, "keeper").foes

    ghoul, cultist = foes()
    [tile] = screen.send("move", compact({"who": "foe:2"}), move="declare").find("button", data_move="edit_foe")
    screen.send(tile["data_action"], tile["data_argument"], move="edit_foe")
    assert [screen.typed(it) for it in ("name", "hp", "attacks.0.damage")] == ["Cultist", "20", "1d6"]
    screen.send("edit", "hp", "12", "edit_foe").send("edit", "attacks.0.skill", "65", "edit_foe")
    screen.send("play", move="edit_foe")
    assert plain(foes()) == plain([ghoul, cultist._replace(hp=12, attacks=[cultist.attacks[0]._replace(skill=65)])])
    assert (foes()[1].hp_left, foes()[1].fell_in) == (7, 1)
    screen.undo()
    assert list(foes()) == [ghoul, cultist]


def test_allowing_an_attack_does_not_silently_allow_a_second_dodge():
    screen = Browser("cthulhu", AKARI | {"fight": {"dodged": True}}).screen("keeper").play("add_foe", **CULTIST)
    assert "Dodge 60 (overrules: Dodged)" in screen.play("strike", 40, who=FOE, target=A, anyway=True).html


def test_a_cover_rolled_alone_says_where_the_blow_goes():
    assert "Enter it under Damage" in Browser("cthulhu", AKARI).screen().play("roll_skill", 20, skill="cover").html


def tiles(screen, move):
    """The inputs of each tile of a move that plays it."""
    return [json.loads(it["data_argument"]) for it in screen.find("button", data_move=move, data_action="play")]


def test_a_players_attack_wounds_the_keepers_foe_with_one_undo():
    browser = Browser("cthulhu", AKARI)
    browser.screen("keeper").play("add_foe", **CULTIST)
    screen = browser.screen().send("move", move="roll_attack")
    [tile] = tiles(screen, "roll_attack")
    screen.play("roll_attack", 20, "dodge", 90, 7, **tile)
    assert (browser.store.read(GROUP, "keeper").foes[0].hp_left, browser.state.fight.acted) == (15, True)
    screen.undo()
    assert (browser.store.read(GROUP, "keeper").foes[0].hp_left, browser.state.fight.acted) == (20, False)


def test_a_player_alone_attacks_in_two_taps_and_types_the_enemys_armour_once():
    screen = Browser("cthulhu", AKARI).screen().send("move", move="roll_attack")
    screen.send("edit", "armour", "2", "roll_attack")
    for _ in range(2):
        screen.play("roll_attack", 20, 7, **tiles(screen, "roll_attack")[0])
        assert (screen.value("damage"), "The enemy is not saved" in screen.html) == (5, True)
        screen.play("next_round").send("move", move="roll_attack")


def test_a_players_next_round_is_the_tables_and_leaves_alone_whoever_is_away():
    dodged = {"fight": {"dodged": True}}
    browser = Browser("cthulhu", AKARI, REN | dodged, {"name": "Mio"} | dodged)
    assert 'data-move="next_round"' not in browser.screen().html
    browser.screen("keeper").send("edit", "seated", ["1", "2"]).play("add_foe", **CULTIST).play("mark_dodged", who=FOE)

    def table():
        stored = browser.store.read(GROUP, "keeper")
        return stored.round, stored.foes[0].dodged, [it.fight.dodged for it in states(browser)]

    screen = browser.screen()
    assert 'data-move="next_round"' in screen.html
    screen.play("next_round")
    assert table() == (2, False, [False, False, True])
    screen.undo()
    assert table() == (1, True, [False, True, True])


def test_a_lone_players_fight_lasts_until_they_end_it():
    browser = Browser("cthulhu", REN | {"hp": 5, "skills": [{"skill": "medicine", "value": 70}]})
    screen = browser.screen().play("roll_defence", 90, using="dodge").play("next_round")
    assert screen.play("give_aid", 50, patient=A, method="combined").value("healed") == 0
    assert "One try each" in screen.html
    screen.play("end_fight").play("give_aid", 50, 2, patient=A, method="combined")
    assert (screen.value("roll"), browser.state.hp, "no more treatment" in screen.html) == ("success", 7, True)
    assert 'data-move="end_fight"' not in screen.html


@pytest.mark.parametrize(
    ("using", "dice", "said"),
    [("fist", [99, "prone"], "Fumble: Prone"), ("dodge", [3, "counter"], "Critical: Counter")],
)
def test_a_players_defence_names_its_verdict(using, dice, said):
    assert said in Browser("cthulhu", AKARI).screen().play("roll_defence", *dice, using=using).html


@pytest.mark.parametrize("move", ["roll_attack", "roll_defence"])
def test_a_barred_tile_says_why_and_the_way_on_is_beside_it(move):
    browser = Browser("cthulhu", AKARI | {"fight": {"prone": True, "rising": True}})
    screen = browser.screen().send("move", move=move)
    assert re.search(r" disabled>(?:(?!</button>).)*<b>.*?Prone.*?</b></button>", screen.html)
    assert (tiles(screen, "get_up"), tiles(screen, "next_round")) == ([{}], [])


def test_a_blow_that_a_player_settles_is_not_taken_twice():
    left = strike(scene(), FOE, A, 3, met_with="own_screen", on_critical="double")
    assert (left.attack, left.result, left.damage) == ("critical", None, None)
    assert (akari(left), left.state.foes[0].fight.acted) == (scene().member(A).character, True)
    keeper = Browser("cthulhu", AKARI).screen("keeper").play("add_foe", **CULTIST)
    assert "Damage 1d6, doubled" in keeper.play("strike", 3, "double", "own_screen", who=FOE, target=A).html


def test_figures_typed_for_someone_not_saved_are_not_silently_dropped():
    hit = cthulhu.strike.run({"state": scene(), "now": NOW, "who": A, "target": FOE, "armour": 5}, [20, 90, 7])
    assert hit.values.damage == 5
    assert "own defences and armour count" in hit.working[-1].text.en


@pytest.mark.parametrize(
    ("inputs", "dice", "taken"),
    [
        ({"using": "dodge", "doubled": True}, [90, 4], 7),
        ({"using": "fist", "bullets": 3}, [90, 1, 2, 6], 0 + 1 + 5),
        ({"using": "cover"}, [50, 4], 3),
        ({"using": "cover_acted"}, [31], 0),
        ({"using": "none", "armour": 3}, [4], 1),
        ({"using": "none", "ignore_armour": True}, [4], 4),
    ],
)
def test_a_player_takes_a_blow_past_the_sheets_armour(inputs, dice, taken):
    browser = Browser("cthulhu", AKARI | {"armour": 1})
    screen = browser.screen().send("move", move="roll_defence")
    assert inputs["using"] in [it["using"] for it in tiles(screen, "roll_defence")]
    screen.play("roll_defence", *dice, damage="1d6", **inputs)
    assert (screen.alerts, browser.state.hp) == ([], 12 - taken)


@pytest.mark.parametrize(
    ("move", "drafts", "tape", "damage"),
    [
        ("roll_attack", {"weapon": "weapon:1", "armour": "2"}, {"The attack|Handgun|1d100|1": ["20"]}, 3),
        ("roll_defence", {"using": "dodge", "damage": "1d6"}, {"|Dodge|1d100|1": ["90"]}, 5),
    ],
)
def test_a_move_that_a_release_left_half_played_goes_on(move, drafts, tape, damage):
    browser = Browser("cthulhu", AKARI)
    turn = [move, drafts, NOW, tape, []]
    browser.items |= {"dice": "mine", "screen:play:1": compact({"format": 1, "turn": turn})}
    assert browser.screen().answer(5).value("damage") == damage


def test_a_pasted_punch_is_named_in_the_readers_language_on_both_screens():
    browser = Browser("cthulhu", REN | {"weapons": [{"name": "こぶし", "damage": "1d3", "skill": "fist"}]})
    assert "Fist 1d3" in browser.screen().send("move", move="roll_attack").html
    assert "Fist 1d3" in browser.screen("keeper").send("move", compact({"who": A}), move="strike").html


def test_a_mythos_creature_has_no_criticals_or_fumbles():
    for mythos, one, hundred in ((False, ("critical", 8), "fumble"), (True, ("success", 4), "failure")):
        state = scene(foe={"mythos": mythos})
        hit, miss = strike(state, FOE, A, 1, 4, met_with="none"), strike(state, FOE, A, 100, *[2] * (not mythos))
        assert ((hit.attack, hit.damage), miss.attack) == (one, hundred)
        assert (miss.state.foes[0].fell_in, miss.state.foes[0].damage) == ((None, 0) if mythos else (1, 2))


def test_armour_comes_off_each_bullet():
    assert strike(scene(), A, FOE, 20, 90, 1, 5, 10, bullets=3).state.foes[0].damage == 0 + 3 + 8


def test_one_attack_a_round_and_one_more_for_a_counterattack():
    spent = strike(scene(), A, FOE, 90).state
    with pytest.raises(InputError, match="Acted"):
        strike(spent, A, FOE)
    countered = strike(strike(spent, FOE, A, 40, 3).state, A, FOE, 90)
    assert akari(countered).fight == Condition(acted=True, dodged=True)


def test_whoever_covers_takes_the_blow_and_a_failure_leaves_the_dodge():
    covered = strike(scene(), FOE, A, 40, 50, 4, met_with="cover").state
    assert [it.character.hp for it in covered.members] == [12, 8]
    late = strike(scene(ren={"fight": {"acted": True}}), FOE, A, 40, 31, 60, met_with="cover")
    assert (late.result, akari(late).fight.dodged) == ("avoided", True)


def test_the_turn_passes_over_whoever_has_acted_or_delays():
    def due(state):
        return [it.name.en for it in KEEPER.board(state, NOW, Effort()).rows if it.tone == "accent"]

    state, seen = scene(), []
    for who, action in ((A, "delay"), (B, "full_dodge"), (FOE, "spend_turn"), (A, "spend_turn")):
        state = cthulhu.declare(state=state, now=NOW, who=who, action=action).state
        seen += [due(state)]
    assert seen == [["Ren"], ["Cultist"], ["Akari"], []]
    assert [strike(state, FOE, B, 40, *it, anyway=True).result for it in ([40], [41, 1])] == ["avoided", "hit"]


def test_only_someone_yet_to_act_helps_up():
    def help_up(**marks):
        state = scene({"fight": marks}, {"fight": {"prone": True}})
        return cthulhu.declare(state=state, now=NOW, who=A, action="help_up", other=B).state

    assert [it.character.fight for it in help_up().members] == [Condition(acted=True), Condition()]
    with pytest.raises(InputError, match="Acted"):
        help_up(acted=True)


@pytest.mark.parametrize("name", ["play", "keeper"])
def test_a_revival_changes_both_saves_as_one_step(name):
    browser = Browser("cthulhu", AKARI, REN | {"hp": -2})
    before = states(browser)
    screen = browser.screen(name).play("give_aid", 40, 3, who=A, patient=B)
    healer, patient = states(browser)
    assert (patient.hp, list(healer.marks()), len(browser.log)) == (1, ["first_aid"], 1)
    screen.undo()
    assert (states(browser), browser.log) == (before, [])


def test_the_last_chance_leaves_the_patient_out_until_the_fight_ends():
    saved = cthulhu.give_aid(
        state=scene(ren={"hp": -2}), now=NOW, who=A, patient=B, method="medicine", dice=[5, 1, 1, 20]
    )
    assert (saved.state.member(B).hp_left, akari(saved).fight) == (1, Condition(acted=True, absorbed=True))
    later = cthulhu.next_round(state=saved.state).state
    assert [it.character.fight for it in later.members] == [Condition(), Condition(unconscious=True, out=True)]
    assert cthulhu.end_fight(state=later).state.member(B).character.fight == Condition(unconscious=True)


@pytest.mark.parametrize("dice", [[40, 3], [40, 2, 10], [40, 2, 90], [40, 1], [3, 2], [80], [99, 2]])
@pytest.mark.parametrize("ren", [{}, FAINT, {"fight": {"unconscious": True, "out": True}}])
def test_a_patient_fares_alike_whoever_taps_the_revival(ren, dice):
    state = scene(ren=ren | {"hp": -2})
    own = cthulhu.be_revived(state=state.member(B).character, skill=70, dice=dice)
    healers = cthulhu.give_aid(state=state, now=NOW, who=A, patient=B, dice=dice)
    assert (own.result, own.state) == (healers.result, healers.state.member(B).character)


def test_the_dodge_tile_opens_a_panel_that_names_it_once():
    screen = Browser("cthulhu", AKARI).screen()
    assert "Dodge: Dodge" not in screen.send("move", compact({"using": "dodge"}), move="roll_defence").html


def test_without_a_saved_patient_only_the_figure_is_worked_out():
    screen = Browser("cthulhu", AKARI).screen()
    assert "only the figure" in screen.play("give_aid", 40, 3).html
    assert "only the figure" in screen.play("revive_patient", 40, 3, below=2, con=10).html


def test_the_example_can_treat_itself():
    browser = Browser("cthulhu")
    screen = browser.screen(example=AKARI | {"hp": 5}).send("move", move="give_aid")
    [own] = [it for it in screen.find("button", data_action="play") if '"patient":"inv' in it["data_argument"]]
    screen.play("give_aid", 40, 3, **json.loads(own["data_argument"]))
    assert browser.state.hp == 8


@pytest.mark.parametrize(
    ("skill", "move"), [("Dodge", "roll_defence"), ("First Aid", "give_aid"), ("Fist", "roll_attack")]
)
def test_a_skills_tile_leads_to_its_move_which_offers_a_plain_roll(skill, move):
    browser = Browser("cthulhu", AKARI)
    screen = browser.screen()
    [tile] = screen.find("button", data_move=move, **{"class": "rc-tile"})
    screen.send(tile["data_action"], tile["data_argument"], move=move)
    plain_roll = screen.find("button", data_move="roll_skill", data_action="play")[-1]
    screen.play("roll_skill", 100, **json.loads(plain_roll["data_argument"]))
    assert (browser.state.fight, browser.state.hp) == (Condition(), 12)
    assert skill in browser.log[0]
    assert "A plain roll" in browser.log[0]


def test_the_keeper_sees_a_symptoms_effect_and_ends_it():
    browser = Browser("cthulhu", AKARI | FAINT)
    screen = browser.screen("keeper").send("move", compact({"who": A}), move="declare")
    assert "You drop where you stand" in screen.html
    [tile] = screen.find("button", data_move="change_members_symptom")
    screen.send("play", tile["data_argument"], move="change_members_symptom")
    assert browser.state.afflictions == ()


def test_a_fumble_in_a_group_does_not_look_like_a_success():
    browser = Browser("cthulhu", AKARI, REN)
    html = browser.screen("keeper").play("group_roll_skill", 20, 99).html
    assert ('class="rc-good">Akari' in html, 'class="rc-bad">Ren' in html) == (True, True)
    assert "Fumble: Ren 25%" in browser.log[0]


def test_a_sheet_pasted_again_updates_its_save_and_keeps_what_play_recorded():
    text = (HERE / "pastes/iachara-piece.json").read_text("utf-8")
    pasted = cthulhu.review_sheet(text=text).investigator
    played = TRACKER.state.parse(plain(pasted) | FAINT | {"notes": {"belongings": "Torch"}})
    skill = played.skills[0]
    saved = played._replace(san=3, skills=(skill._replace(value=1), *played.skills[1:]))
    browser = Browser("cthulhu", plain(saved))
    form = browser.calculator("cthulhu.review_sheet").send("edit", "text", text)
    assert f"SAN 3 → {pasted.san}" in form.html
    assert f"1 → {skill.value}" in form.html
    form.send("update", form.find("button", data_action="update")[0]["data_argument"])
    assert states(browser) == [played]
    browser.screen().undo()
    assert states(browser) == [saved]
