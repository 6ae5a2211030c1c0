"""A book's scene, played through the worker's entry point and as widgets."""

import json
from html import unescape
from pathlib import Path
from random import Random

import pytest

from rules_py.app.kit.html.markup import Frame
from rules_py.app.learn.check_scene import check_scene
from rules_py.app.runtime import entry
from rules_py.app.storage.progress import Progress
from rules_py.books import wasteland
from rules_py.core import AuthorError, Beat, Text, Then, Way
from rules_py.core.audit import audit
from rules_py.core.library import Book
from rules_py.views import scene
from rules_py.views.notebook.scene_widget import SceneWidget
from tests.app.players import LIBRARY, Browser

every_book = pytest.mark.parametrize("book", LIBRARY.ids)
TO_THE_WAGON = [
    ("crossroads:0", []), ("diner:0", [5]), ("bottle:0", []), ("dusk:0", []), ("lights:0", [6]), ("check:0", []),
]  # fmt: skip


@every_book
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_ending_is_reached_and_its_character_can_be_kept(book, lang):
    scripts = check_scene(LIBRARY.book(book))
    assert len(scripts) >= 3
    for ending, script in scripts.items():
        browser = Browser(book)
        assert browser.scene(lang).follow(script).send("keep").beat == ending
        assert browser.state.name == browser.book.scene.first_state(lang).name


@every_book
def test_each_step_has_a_hint_and_all_words_are_in_both_languages(book):
    beats = LIBRARY.book(book).scene.beats
    assert all(beat.hint for beat in beats if beat.ways)
    ways = [way for beat in beats for way in beat.ways]
    words = [it for beat in beats for it in (beat.title, beat.text, beat.hint)] + [way.label for way in ways]
    assert all(it.en != it.ja for it in [*words, *(then.says for way in ways for then in way.then)] if it)


def test_it_touches_nothing_of_the_readers_until_the_character_is_kept_once():
    browser = Browser("wasteland", {"name": "Ours", "water": 9})
    browser.items |= {"switch:survival": "false", "dice": "mine"}
    before = dict(browser.items)
    assert browser.scene().send("keep").follow(TO_THE_WAGON).beat == "riding"
    assert {key: it for key, it in browser.items.items() if key not in ("scene", "progress")} == before
    assert Progress(browser.store).scenes == ["first"]

    one, other = browser.scene(), browser.scene()
    one.send("keep").send("keep")
    other.send("keep")
    assert [(it.state.name, it.state.cycle) for it in browser.saves] == [("Sora", 3), ("Ours", 1)]
    assert browser.state.name == "Ours"


def test_the_link_names_the_kept_save_and_a_deleted_one_can_be_kept_again():
    browser = Browser("wasteland", {"name": "Sora", "water": 9})
    played = browser.scene().follow(TO_THE_WAGON)
    for _ in range(2):
        [kept] = (it["data_chooses"] for it in played.send("keep").find("span") if "data_chooses" in it)
        assert (browser.store.readable(kept).state.cycle, played.find("button", data_action="keep")) == (3, [])
        del browser.items[f"save:{kept}"]
        assert played.wake().find("button", data_action="keep")


def test_a_stored_scene_knows_the_save_that_it_kept():
    browser = Browser("wasteland")
    browser.items = json.loads((Path(__file__).parent / "formats/scene-kept-1.json").read_text("utf-8"))
    assert browser.scene().find("span", data_chooses=browser.items["chosen"])


def test_a_character_kept_without_its_id_is_found_by_name():
    browser = Browser("wasteland", {"name": "Ours"}, {"name": "Sora"})
    browser.scene().follow(TO_THE_WAGON)
    browser.items["scene"] = json.dumps(json.loads(browser.items["scene"]) | {"kept": True})
    assert browser.scene().find("span", data_chooses="2")


def test_a_kept_caster_maintains_nothing_whatever_the_ending():
    for script in check_scene(LIBRARY.book("uroboros")).values():
        browser = Browser("uroboros")
        browser.scene().follow(script).send("keep")
        assert (browser.state.maintained, browser.state.magic_suits) == ((), ("hearts", "diamonds"))


def test_the_tables_settings_do_not_apply():
    browser = Browser("cthulhu")
    browser.items["settings"] = json.dumps({"format": 1, "values": {"critical_up_to": 1}})
    assert browser.scene().take(0, 5).value("outcome") == "critical"


def test_it_survives_a_reload_even_in_mid_roll_and_can_be_restarted():
    browser = Browser("wasteland")
    browser.scene().take(1).take(0, 7)
    again = browser.scene("ja")
    assert (again.beat, again.ways) == ("flyover", [])
    assert again.choose("run").beat == "pump"
    assert again.send("restart").beat == "crossroads"
    assert browser.items == {}


def test_the_screens_own_controls_count_with_what_the_gm_gives():
    played = Browser("wasteland").scene().follow(TO_THE_WAGON[:4])
    played.play("act", 6, who=1, action="think")
    assert (played.beat, played.value("success")) == ("check", True)
    played.undo().send("edit", "modifier", "1", "act").play("act", 6, who=1, action="think")
    assert (played.beat, played.value("success")) == ("check", False)


def test_the_story_follows_other_moves_and_undo():
    played = Browser("wasteland").scene()
    assert played.play("stock", water_found=2).beat == "crossroads"
    assert "did not ask for that" in played.html
    assert played.play("end_cycle").beat == "lights"
    assert "You have 2 water" in played.html
    assert played.play("take_damage", who=1, harm=4).beat == "sand"
    assert [played.undo().beat for _ in range(3)] == ["lights", "crossroads", "crossroads"]


def test_luck_spent_once_the_damage_is_seen_changes_the_ending():
    played = Browser("grail").scene().take(1, 1, 1, 8, 8).take(0).take(0, 8, 8, 1, 1, 8, 8)
    assert played.beat == "fallen"
    played.send("edit", "reduction", "8", "*").send("edit", "luck_cost", "2", "*")
    played.send("amend", played.find("button", data_action="amend")[0]["data_argument"])
    assert (played.beat, played.value("hp")) == ("opening", 6)
    assert played.undo().beat == "guard"


def test_a_drawn_card_is_the_field_card_until_it_is_undone():
    played = Browser("uroboros").scene()

    def suit():
        return played.find("input", name="field_suit", checked="")[0]["value"]

    assert (played.take(0, 14).beat, suit()) == ("glow", "hearts")
    assert (played.undo().beat, suit()) == ("dark", "spades")


@every_book
def test_a_scene_played_with_cards_does_not_speak_of_dice(book):
    html, cards = Browser(book).scene().html, book in ("cypher", "uroboros")
    assert ("My cards" in html, "My dice" in html) == (cards, not cards)


def test_the_cards_to_place_are_offered_in_the_order_that_they_lie_in():
    played = Browser("cypher").scene().take(0, 18, 8, 13)
    assert [it["value"] for it in played.find("button") if it.get("value")] == ["18", "8", "13"]


def test_a_symptoms_effect_has_a_line_of_its_own():
    played = Browser("cthulhu").scene().take(0, 30).take(0, 90, "keep", 7, 10, 4, 15)
    assert "Fainting, Lasts (real time) 15 min</span><span>Effect: You drop where you stand" in played.html


def test_a_button_that_another_tab_has_left_behind_does_nothing():
    browser = Browser("wasteland")
    stale = browser.scene()
    browser.scene().take(0)
    assert stale.send("way", "crossroads:1").beat == "diner"


@every_book
def test_no_run_of_taps_leaves_the_reader_stuck(book, monkeypatch):
    random = Random(book)
    monkeypatch.setattr(entry, "_random", random)
    played = Browser(book).scene()
    for _ in range(300):
        buttons = [
            it for it in played.find("button") if "disabled" not in it and it.keys() & {"data_action", "data_enter"}
        ]
        asked = [it for it in buttons if "data_enter" in it]
        ways = [it for it in buttons if it.get("data_action") == "way"]
        button = random.choice(asked or (ways if ways and random.random() < 0.2 else buttons))
        if asked:
            played.send("enter", button["data_enter"], button["value"])
        else:
            played.send(button["data_action"], button.get("data_argument", ""), move=button.get("data_move", ""))
        assert played.ways or played.find("div", data_ending="") or played.find("div", data_showing="turn"), played.beat


def test_a_stored_scene_opens():
    browser = Browser("wasteland")
    browser.items["scene"] = (Path(__file__).parent / "formats/scene-1.json").read_text("utf-8")
    played = browser.scene()
    assert (played.beat, played.value("water")) == ("dusk", 1)
    assert (played.undo().beat, played.value("water")) == ("bottle", 0)


@pytest.mark.parametrize(
    "items", [7, {"trail": "{"}, {"trail": "[1]"}, {"trail": '[["1","gone",[],"","",{}]]'}, {"chosen": "nobody"}]
)
def test_a_damaged_one_begins_afresh(items):
    browser = Browser("wasteland")
    browser.items["scene"] = json.dumps({"format": 1, "items": items})
    assert browser.scene().take(0).beat == "diner"


@every_book
def test_all_of_it_can_be_read_without_scripts(book):
    first = LIBRARY.book(book).scene
    script = unescape(scene(first, lang="ja")._repr_html_().partition("rc-script")[2])
    assert all(beat.title.ja in script and beat.text.ja.partition("{")[0] in script for beat in first.beats)
    assert "{" not in script


WORDS = Text("Words")
END = Beat("end", WORDS, WORDS)


def step(*then, **way):
    return Beat("start", WORDS, WORDS, ways=[Way(WORDS, then, **way)])


@pytest.mark.parametrize(
    ("beats", "message"),
    [
        ([step(Then("ned")), END], "names 'ned'"),
        ([step(Then("end"), move="fly"), END], "names 'fly'"),
        ([step(Then("end"), move="stock", inputs={"wine": 1}), END], "names 'wine'"),
        ([step(Then("end", when=lambda: True)), END], "may lead nowhere"),
        ([step(Then("end")), END, END], "two beats"),
        ([step(Then("start"))], "have an ending"),
        ([step(Then("end")), END, END._replace(id="other")], "no way to reach other"),
        ([step(Then("other", when=lambda: False), Then("end")), END, END._replace(id="other")], "never reached"),
        ([step(Then("end"), move="lose_supplies", inputs={"water_lost": 5}), END], "no further than start.*has 0"),
        ([step(Then("end", Text("{state.wine}"))), END], "wine"),
        ([step(Then("end")), END._replace(text=Text("{result.hp}"))], "result"),
    ],
)
def test_an_authors_mistake_is_named(beats, message):
    book = Book(wasteland.__name__)
    book.scene = book.scene._replace(beats=beats, unless=())
    with pytest.raises(AuthorError, match=message):
        audit(book) or check_scene(book)


def test_the_widgets_play_it_with_real_dice_a_choice_and_undo():
    stage = SceneWidget(Frame("en"), LIBRARY.book("wasteland"))
    stage.own_dice.value = True
    stage.ways.children[1].click()
    stage.ways.children[0].click()
    die, ok, _ = stage.asking.children
    die.value = "9"
    ok.click()
    assert [it.description for it in stage.asking.children] == ["Strike", "Run", "Examine", "Think"]
    stage.asking.children[3].click()
    assert (stage.story.beat.id, stage.story.subject.state.members[0].disabled) == ("pump", ("think",))
    stage.undo.click()
    assert stage.story.beat.id == "flyover"
