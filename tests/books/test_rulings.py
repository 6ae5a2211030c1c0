"""Rulings that a table may read the other way, each with a case worked out from the two readings."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from rules_py.app.calculator.html.results import result_html
from rules_py.app.kit.html.markup import Frame
from rules_py.app.learn.practice import pose
from rules_py.books import cypher, grail, uroboros, wasteland
from rules_py.core import InputError
from rules_py.core.examples import read_examples
from rules_py.core.fields import plain
from rules_py.core.library import Book
from rules_py.core.settings import in_force
from tests.app.players import Browser

DOCS = Path(__file__).parents[2] / "docs"
BOOKS = {it.id: it for it in (Book(module.__name__) for module in (cypher, grail, uroboros, wasteland))}
SETTINGS = {f"{book.id}.{name}": it for book in BOOKS.values() for name, it in book.settings.items()}
REFUSED = "refused"

DUEL = {"active_score": 4, "passive_score": 3, "hp": 30}
LANCER = {"members": [{"name": "Lancer", "hp": 5, "max_hp": 5, "extra_hp": 3}]}
THIRSTY = {"cycle": 2, "water": 1, "food": 1, "members": [{"name": "Ann", "weakness": 2}]}
SPENT = {"name": "Ann", "spent": True, "mine": True}
ONE_LEFT = {"cycle": 2, "water": 1, "members": [SPENT | {"disabled": ["strike", "run", "examine"]}]}
ADD_ON = {"unique_action": True}
HUNGRY = {"drank": True, "ate": False}
FIVE_FACES = ["JS", "QS", "KS", "JH", "JD"]
SKILLS = [{"name": "Charisma", "bonus": 1}, {"name": "Charisma", "bonus": 3}]

# The setting, a rule, its inputs and dice, a path into its values, and what is there under each reading.
CASES = [
    # 4 × 2 + 7 − 10, or (4 − 10) × 2 + 7.
    ("type_1_fumble", grail.check, {"type": 1, "score": 4}, [3, 4], "total", 5, -5),
    ("type_1_fumble", grail.check, {"type": 2, "score": 4}, [3, 4], "total", 1, 1),
    # 4 + 7 + 5, less 10 if the 7 still fumbles; and 4 + 13 − 10, with 5 more if the 13 is still a critical.
    ("forced_result", grail.check, {"type": 2, "score": 4, "forced": "critical"}, [3, 4, 2, 3], "total", 16, 6),
    ("forced_result", grail.check, {"type": 2, "score": 4, "forced": "fumble"}, [6, 7, 2, 3], "total", 7, 12),
    # The damage check is 1 + 7 − 10 = −2, and the skill adds 5.
    (
        "damage_floor",
        grail.attack,
        DUEL | {"type": 2, "strength": 1, "skill_dice": "5"},
        [5, 5, 1, 1, 3, 4],
        "damage",
        3,
        5,
    ),
    # 4 × 2 + 10 against 0, or against 3 × 2.
    ("waived_defence", grail.attack, DUEL | {"type": 1, "waived": True}, [5, 5], "damage", 18, 12),
    ("extra_hp_lost", grail.take_damage, {"hp": 10, "extra_hp": 5, "damage": 7}, [], "hp", 8, 3),
    ("extra_hp_lost", grail.take_damage, {"hp": 10, "extra_hp": 5, "damage": 12}, [], "extra_hp", 0, 2),
    ("extra_hp_lost", grail.take_damage, {"hp": 10, "extra_hp": 5, "damage": 15}, [], "dead", True, True),
    ("hp_cost", grail.pay, {"state": LANCER, "member": 1, "points": "hp", "cost": 4}, [], "state.members.0.hp", 1, 4),
    (
        "hp_cost",
        grail.pay,
        {"state": LANCER, "member": 1, "points": "hp", "cost": 7},
        [],
        "state.members.0.extra_hp",
        REFUSED,
        0,
    ),
    ("same_name", grail.stack_skills, {"skills": SKILLS}, [], "total", 3, 1),
    ("least_hand", uroboros.hand_size, {"hp": 3, "maintained": 3}, [], "hand", REFUSED, 0),
    ("least_hand", uroboros.hand_size, {"hp": 3, "maintained": 4}, [], "hand", REFUSED, REFUSED),
    ("least_hand", uroboros.maintain, {"state": {"hp": 1}, "effect": "Light"}, [], "maintained", REFUSED, 1),
    ("ace_cast", uroboros.enhancing_spell, {"rating": 3, "rank": "A"}, [], "enhanced", 4, 5),
    ("creation_limit", uroboros.hand_buys, {"hand": [*FIVE_FACES, "joker1"]}, [], "most_points", 3, 2),
    ("power_pairs", uroboros.hand_buys, {"hand": FIVE_FACES}, [], "most_points", 2, 1),
    (
        "power_pairs",
        uroboros.advanced_creation,
        {"hand": ["JS", "JH", "QH"], "powers": [{"name": "Flight"}]},
        [],
        "left",
        ["QH"],
        ["JS"],
    ),
    # 20 + 30 + 40, or three steps at 50.
    ("power_price", uroboros.power_cost, {"current": 1, "target": 4}, [], "xp", 90, 150),
    (
        "rating_moves",
        uroboros.reach,
        {"rating": 2, "field_suit": "clubs", "field_rank": "7"},
        [],
        "numbers",
        list("56789"),
        list("579"),
    ),
    ("combined_limit", uroboros.combined_rating, {"power": 4, "tool": 1}, [], "rating", 5, 4),
    ("combined_limit", uroboros.combined_rating, {"power": 1, "tool": 6}, [], "rating", 7, 6),
    ("damage_disables", wasteland.take_damage, {"state": THIRSTY, "who": 1, "harm": 3}, [], "usable", 1, 3),
    ("spent_unique", wasteland.actions_left, ADD_ON | {"disabled": ["run"], "spent": True}, [], "usable", 4, 3),
    ("spent_unique", wasteland.actions_left, ADD_ON | {"disabled": ["run"]}, [], "usable", 4, 4),
    ("spent_unique", wasteland.night, ADD_ON | HUNGRY | {"damage": 3, "spent": True}, [], "incapacitated", False, True),
    ("spent_unique", wasteland.night, ADD_ON | HUNGRY | {"damage": 5, "spent": True}, [], "damage", 5, 5),
    ("spent_unique", wasteland.take_damage, ADD_ON | {"state": ONE_LEFT, "who": 1}, [], "incapacitated", False, True),
    (
        "spent_unique",
        wasteland.end_cycle,
        ADD_ON | {"state": ONE_LEFT, "give_up": "unique"},
        [],
        "state.members.0.disabled",
        ["strike", "run", "examine", "unique"],
        ["strike", "run", "examine", "think"],
    ),
    # 4 − 6, or 4 + 5 − 6.
    ("object_rate", wasteland.object_check, {"rate": 4, "ability": 5}, [6], "degree", -2, 3),
    ("object_rate", wasteland.object_check, {"rate": 4}, [6], "degree", -2, REFUSED),
    ("object_rate", wasteland.act, {"state": THIRSTY, "who": 1, "action": "run", "rate": 4}, [6], "degree", -2, 3),
    ("failure_degree", wasteland.check, {"ability": 5}, [7], "degree", -2, 0),
    ("drinking", wasteland.night, {"weakness": 2, "drank": True, "ate": False}, [], "weakness", 2, 1),
    ("drinking", wasteland.end_cycle, {"state": THIRSTY}, [], "state.members.0.weakness", 2, 1),
    # The source's sentence: 1 gives −4, and so 13 gives 0 and 16 gives +1.
    ("modifier_steps", cypher.modifier, {"score": 3}, [], "modifier", -3, -4),
    ("modifier_steps", cypher.evade, {"agi": 15, "evade_skill": 2}, [], "evade", 3, 2),
    ("least_extra_damage", cypher.extra_damage, {"strength": 5, "damage_skill": 1}, [], "extra_damage", -1, 0),
    ("level_gained", cypher.gain_level, {"state": {"progress": {"hp_lost": 4}}}, [], "state.progress.hp_lost", 4, 0),
]


def other(setting):
    """The first reading that is not the book's."""
    return {setting: next(it for it in setting.kind.options if it != setting.default)}


def value_at(rule, inputs, dice, path):
    try:
        try:
            found = rule.run(inputs, dice).plain_values()
        except InputError:
            # One reading may leave the last pair of dice unrolled.
            found = rule.run(inputs, dice[:-2]).plain_values()
    except InputError:
        return REFUSED
    for key in path.split("."):
        found = found[int(key) if key.isdigit() else key]
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}-{case[1].id}")
def test_each_reading_gives_its_own_result(case):
    name, rule, inputs, dice, path, ours, theirs = case
    assert value_at(rule, inputs, dice, path) == ours
    with in_force(other(SETTINGS[f"{rule.book}.{name}"])):
        assert value_at(rule, inputs, dice, path) == theirs


def test_the_modifier_steps_that_contradict_the_source_are_only_folded_away_on_the_tables_page():
    assert [cypher.modifier(score=score).modifier for score in (1, 2, 4, 5, 13, 14)] == [-4, -3, -3, -2, 0, 1]
    assert [
        page for page in DOCS.glob("*/cypher/*.md") if "::: setting modifier_steps" in page.read_text("utf-8")
    ] == []
    assert cypher.MODIFIER_STEPS.folded
    assert "contradicts the source" in cypher.MODIFIER_STEPS.field.hint.en


@pytest.mark.parametrize("name", [name for name, it in SETTINGS.items() if it is not cypher.MODIFIER_STEPS])
def test_each_setting_has_a_case_and_is_offered_in_the_call_out_that_it_leads_to(name):
    setting = SETTINGS[name]
    assert any(f"{rule.book}.{it}" == name and ours != theirs for it, rule, *_, ours, theirs in CASES)
    page, _, heading = setting.see.partition("/#")
    for lang in ("en", "ja"):
        text = (DOCS / lang / name.partition(".")[0] / f"{page}.md").read_text("utf-8")
        section = text.partition(f"{{#{heading}}}")[2].partition("\n## ")[0]
        offer = rf"^(!!!|\?\?\?) ruling .*\n(    .*\n|\n)+    ::: setting {setting.name}$"
        assert re.search(offer, section, re.MULTILINE)


@pytest.mark.parametrize("book", BOOKS.values(), ids=list(BOOKS))
def test_questions_tables_and_examples_run_under_any_mix_of_readings(book):
    random = Random(book.id)
    mixes = [random.sample(list(book.settings.values()), count) for count in (2, 3, len(book.settings))]
    examples = [it.check() for it in read_examples(book).values()]
    for mix in mixes:
        with in_force({setting: reading for it in mix for setting, reading in other(it).items()}):
            assert all(pose(kind, seed).working for kind in book.questions.values() for seed in range(20))
            assert all(table.contents() for table in book.tables.values())
            for example in examples:
                try:
                    assert result_html(Frame("ja"), example.rule.run(plain(example.inputs)))
                except InputError as error:
                    assert error.name == "powers"  # noqa: PT017 (a stricter reading may refuse what a hand bought)


def test_the_best_critical_follows_the_heavier_fumble():
    with in_force(other(grail.TYPE_1_FUMBLE)):
        worked_out = grail.best_critical(type=1).average
        assert worked_out == pytest.approx(11 / (1 - 8 / 100) - 20 * 6 / 100)
        assert grail.check.odds("total", type=1, score=1).mean == pytest.approx(2 + worked_out)


@pytest.mark.parametrize(
    ("type", "dice", "damage"),
    # TYPE II rolls only its damage, 3 + 10. TYPE I rolls the attack: 1 × 2 + 10, or a fumble's 1 × 2 + 7 − 10.
    [(2, [4, 6], 13), (1, [4, 6], 12), (1, [3, 4], 0)],
)
def test_a_waived_defence_can_be_an_automatic_hit(type, dice, damage):
    members = [{"name": name, "hp": 30, "max_hp": 30, "attack": 1, "strength": 3} for name in "AB"]
    duel = DUEL | {"active_score": 1, "strength": 3, "type": type}
    with in_force({grail.WAIVED_DEFENCE: "hit"}):
        calculated = grail.attack(**duel, waived=True, dice=dice)
        played = grail.strike(state={"members": members}, type=type, waived=True, dice=dice)
        assert grail.attack.odds("hit", **duel, waived=True).mean == pytest.approx(1)
        assert grail.attack.odds("hit", **duel).mean < 0.5
    assert (calculated.hit, calculated.damage) == (played.hit, played.damage) == (True, damage)
    assert played.state.members[1].hp == 30 - damage


def test_an_objects_rate_leaves_the_table_of_chances_alone():
    ours = wasteland.rate_table.contents()
    with in_force(other(wasteland.OBJECT_RATE)):
        assert wasteland.rate_table.contents() == ours


def test_a_play_screens_prices_follow():
    browser = Browser("uroboros", {"xp": 60, "powers": [{"name": "Flight"}]})
    assert "New power (10 XP)" in browser.screen().send("panel", "+").html
    browser.items["settings"] = json.dumps({"format": 1, "values": {"power_price": "ceiling"}})
    html = browser.screen().send("panel", "+").html
    assert ("New power (50 XP)" in html, "New power (10 XP)" in html) == (True, False)


def test_a_partys_screen_and_calculators_follow():
    browser = Browser("wasteland", {"members": [SPENT | {"disabled": ["strike", "run", "examine", "think"]}]})
    browser.items["switch:unique_action"] = "true"

    def seen():
        return "Incapacitated" in browser.screen().html, browser.calculator("wasteland.actions_left").value("usable")

    assert seen() == (False, 1)
    browser.items["settings"] = json.dumps({"format": 1, "values": {"spent_unique": "lost"}})
    assert seen() == (True, 0)
