"""Answers in the search box."""

import json
from random import Random

import pytest

from rules_py.app.kit.html.markup import Frame
from rules_py.app.runtime.messages import Call, Request
from rules_py.app.search.elements import answer
from rules_py.app.search.inputs import slots
from rules_py.app.search.rows import as_grid, cell_text, numbered_columns
from rules_py.app.search.words import key_of
from rules_py.app.storage.links import read_link, read_move_link
from rules_py.app.storage.store import Store
from rules_py.core.examples import read_examples
from rules_py.core.fields import plain, spell
from rules_py.core.kinds import Flag, OneOf, SomeOf
from rules_py.core.lookup import spans
from rules_py.core.text import LANGS
from rules_py.site.pages.site_book import read_site_book
from rules_py.site.pages.subjects import Catalogue, Spot
from tests.app.askers import TYPED, Card, built, require_answer
from tests.app.players import LIBRARY

AKARI = {"name": "Akari", "san": 58}


def opened(card, book):
    """The form that the card's link opens."""
    rule, _, token = card.link.partition("#link=")[2].split("~")
    return read_link(LIBRARY.book(book), LIBRARY.rule(rule), token)


def asked_about(query, book, subject, lang):
    """Type a query on the book's page, and pick the subject if something else has the same name."""
    # A calculator stands for a move of the same name.
    is_move = subject.partition(".")[0] in LIBRARY.book(book).screens
    card = Card(query, book, lang=lang, subjects=[it for it in built(lang) if not is_move or it["id"] == subject])
    if card.subject != subject:
        button = card.page.select_one(f'[data-action="pick"][data-argument$=":{book}:{subject}"]')
        assert button, f"{query!r} is taken for {card.subject}"
        card.send("pick", button["data-argument"])
    return card


@pytest.mark.parametrize(
    ("query", "title", "odds"),
    [
        ("2d6+3", "2d6+3", "mean 10"),
        ("１ｄ１００", "1d100", "mean 50.5"),
        ("roll D20 ー 1", "1d20-1", "mean 9.5"),
        ("1d6-10", "1d6-10", "mean −6.5"),
        ("(1d3+1)/2 half damage", "(1d3+1)/2", "mean 1.33"),
        ("1d100<=35", "1d100<=35", "35% to succeed"),
        ("２Ｄ６≧１０　目星", "2d6>=10", "16.7% to succeed"),
        ("2d6 damage", "2d6", "mean 7"),
        ("1d4 > 3", "1d4>3", "25% to succeed"),
        ("3d6*5", "3d6*5", "mean 52.5"),
        ("（２Ｄ６＋６）×５", "(2d6+6)*5", "mean 65"),
        ("1d4x10>=40", "1d4*10>=40", "25% to succeed"),
        ("d66", "d66", "mean 38.5"),
        ("d66+1", "d66+1", "mean 39.5"),
        ("2d6+6*5", "2d6+6*5", "mean 37"),
        ("4d6kh3", "4d6kh3", "mean 12.24"),
        ("5B10>=8", "5b10>=8", "mean 1.5"),
        ("2D", "2d6", "mean 7"),
        ("1d6!", "1d6!", "mean 4.2"),
        ("D%<=30", "1d100<=30", "30% to succeed"),
    ],
)
def test_dice_text_shows_its_odds_and_waits_to_be_rolled(query, title, odds):
    card = Card(query).with_odds()
    assert card.words(".rq-title") == title
    assert odds in card.words(".rq-odds summary")
    assert card.values == {}


def test_dice_are_rolled_by_the_button_alone_and_logged_in_the_book_being_read():
    card = Card("2d6+3", "grail")
    assert card.browsers["grail"].log == []
    total = card.press("Roll").values["total"]
    faces = [int(it.text) for it in card.page.select(".rc-die")]
    assert (len(faces), sum(faces) + 3) == (2, total)
    assert card.type("2d6+3").values["total"] == total
    assert card.browsers["grail"].log == [f"2d6+3 | Dice 2d6 → {faces[0]}, {faces[1]} | Total: {total}"]
    card.press("Roll again")
    assert len(card.browsers["grail"].log) == 2
    assert card.type("2d6+4").values == {}


@pytest.mark.parametrize("query", ["1d6+db", "1D6+{DB}", "1d6 {DB}", "1d6＋ダメージボーナス"])
def test_the_chosen_character_lends_dice_their_bonus_or_it_is_asked_for(query):
    card = Card(query, "cthulhu", {"name": "Ren", "abilities": {"str": 15, "siz": 15}}).with_odds()
    assert (card.words(".rq-title"), card.words("[data-whose]")) == ("1d6+1d4", "From Ren")
    assert card.press("Roll").values["total"] == sum(int(it.text) for it in card.page.select(".rc-die"))
    assert Card("1d6", "cthulhu", AKARI).words("[data-whose]") == ""
    for states in ([], [{"abilities": {"str": 21, "siz": 21}}]):
        assert Card(query, "cthulhu", *states).words("[role=alert]") == "Write a number or dice in place of db."


def test_d66_is_read_from_the_dice_in_the_order_shown():
    card = Card("d66").press("Roll")
    assert str(card.values["total"]) == "".join(it.text for it in card.page.select(".rc-die"))


def test_a_comparison_is_judged_and_a_total_may_be_negative():
    assert Card("1d1-3<=-2").press("Roll").values == {"total": -2, "success": True}
    assert Card("1d1-3<-2").press("Roll").values == {"total": -2, "success": False}


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("21d6", "from 1 to 20 dice"),
        ("1d101", "from 1 to 100 sides"),
        ("2d6+", "joined by"),
        ("2d6 + str", "joined by"),
        ("3d6/0", "zero"),
        ("2R6>=3", "2R6 is a BCDice command"),
        ("2U6", "2U6 is a BCDice command"),
        ("choice[a,b]", "choice is a BCDice command"),
        ("x3 2d6", "x3 is a BCDice command"),
        ("(2d6+1", "bracket"),
        ("1d100<=", "Write the target"),
        ("CCB<=1000", "from 1 to 999"),
        ("max hp vit 99 level 3", "from 1 to 40"),
        ("max hp vit 1.5 level 3", "whole number"),
    ],
)
def test_a_bad_number_names_its_cause_and_gives_no_answer(query, cause):
    card = Card(query)
    assert cause in card.words("[role=alert]")
    assert card.send("roll").values == {}


@pytest.mark.parametrize(
    ("query", "subject", "inputs"),
    [
        ("CCB<=60", "cthulhu.check", {"target": "60%"}),
        ("ｃｃｂ＜＝６０　【目星】", "cthulhu.check", {"target": "60%"}),
        ("CCB<=65+20 Spot Hidden", "cthulhu.check", {"target": "85%"}),
        ("CBRB(70, 30)", "cthulhu.combined_check", {"first": "70%", "second": "30%"}),
        ("CC<=60", "cthulhu.check", {"target": "60%"}),
        ("CBR(70,30)", "cthulhu.combined_check", {"first": "70%", "second": "30%"}),
        ("CCB>=60", None, {}),
        ("目星 60", "cthulhu.check", {"target": "60%"}),
        ("聞き耳６０％", "cthulhu.check", {"target": "60%"}),
        ("roll spot hidden 60", "cthulhu.check", {"target": "60%"}),
        ("spot hidden", None, {}),
    ],
)
def test_a_books_commands_and_other_names_mean_its_rules_on_any_page(query, subject, inputs):
    card = Card(query, "cypher")
    assert (card.subject, card.inputs()) == (subject, inputs)


@pytest.mark.parametrize(
    "query",
    [
        "max hp vit 18 level 3",
        "Maximum HP level 3, VIT 18",
        "maxhpvit18lv3",
        "max-hp vit=18 lvl: 3",
        "max hp 18 vit 3 level",
        "max hp 18 vit lv3",
        "max hp 18vit 3",
        "max hp level 3 18",
        "vit 18 level 3 max hp",
        "what is my max hp with vit 18 at level 3?",
        "最大HP 生命力18 レベル3",
        "最大ＨＰ生命力１８ﾚﾍﾞﾙ３",
        "生命力18でレベル3の最大HPは？",
    ],
)
def test_labelled_numbers_are_read_as_people_write_them(query):
    card = Card(query)
    assert (card.inputs(), list(card.values.values())) == ({"vit": "18", "level": "3"}, [21])
    assert opened(card, "cypher").drafts == {"vit": "18", "level": "3"}


@pytest.mark.parametrize(
    "query",
    [
        "SANチェック 55 1/1d6",
        "SANチェック55 1/1D6",
        "SANチェック551/1d6",
        "ＳＡＮチェック　５５　１・１ｄ６",
        "sanity check (1/1d6) 55",
        "sanity check san 55 loss 1/1d6",
    ],
)
def test_a_bare_value_goes_to_the_one_input_that_it_can_be_for(query):
    card = Card(query, lang="ja")
    assert (card.subject, card.inputs()) == ("cthulhu.sanity_check", {"san": "55", "loss": "1/1d6"})
    assert card.words('[data-action="roll"]') == "振る"


@pytest.mark.parametrize("query", ["max hp 18 3", "max hp 18 vit 3"])
def test_an_ambiguous_number_is_asked_about_and_one_tap_settles_it(query):
    card = Card(query)
    assert (card.words(".rq-doubt"), card.values) == ("Which is 18? VIT Level", {})
    assert card.press("Level").inputs() == {"vit": "3", "level": "18"}
    assert card.values
    assert card.type("max hp 17 3").values == {}


def test_a_number_after_the_name_of_a_result_may_be_that_result():
    assert Card("max hp 18 level 3").press("VIT").values == {"max_hp": 21}
    card = Card("max hp 30 level 5", "cthulhu")
    assert (card.words(".rq-doubt"), card.values) == ("Which is 30? VIT Maximum HP wanted", {})
    assert (
        card.press("Maximum HP wanted").with_odds().words(".rq-note") == "Maximum HP is at least 30 with VIT 17 to 40."
    )
    assert (
        Card("max hp 99 level 1").press("Maximum HP wanted").with_odds().words(".rq-note")
        == "No VIT from 1 to 40 makes Maximum HP at least 99. The nearest is 20, with VIT 40."
    )


def test_a_number_is_not_guessed_from_a_label_that_is_unknown_or_shared():
    assert "Which is 2?" in Card("parry 2 goes").words()
    assert Card("opposed check score 4 score 5").words(".rq-doubt") == "Which is 4? Active: score Passive: score"


def test_an_optional_input_takes_a_bare_number_only_if_it_is_spare_or_signed():
    assert Card("parry 60 2").press("Skill").inputs() == {"skill": "60%", "attempt": "2"}
    assert Card("parry 2").inputs() == {"skill": "2%"}
    assert Card("check 5 +2", "wasteland").inputs() == {"ability": "5", "modifier": "+2"}


def test_the_rest_of_a_group_is_said_to_be_assumed():
    card = Card("values that follow from the abilities str 12 siz 14")
    assert card.inputs() == {"abilities.str": "12", "abilities.siz": "14"}
    assert card.inputs("default")["abilities.con"] == "10"


@pytest.mark.parametrize(
    ("query", "reading", "subject"),
    [
        ("hp vit 18 lv 3", "", "cypher.max_hp"),
        ("san 55 1/1d6", "", "cthulhu.sanity_check"),
        ("判定 60", "cthulhu", "cthulhu.check"),
        ("狂気表 5", "cthulhu", "cthulhu.indefinite_table"),
        ("狂気表 5", "grail", None),
        ("level 3", "cypher", None),
        ("max hp 18", "grail", "cypher.max_hp"),
    ],
)
def test_one_word_of_a_title_is_enough_in_its_own_book_or_with_several_numbers(query, reading, subject):
    assert Card(query, reading).subject == subject


def test_a_rule_of_its_own_comes_before_the_check_that_a_skill_also_names():
    book = LIBRARY.book("cthulhu")
    spots = {"cthulhu.defend": Spot("combat/#defence", ["dodge"])}
    subjects = [it._asdict() for it in Catalogue(read_site_book(book), "en", "cthulhu/").subjects(spots)]
    card = Card("dodge 60", subjects=subjects)
    assert (card.subject, card.words(".rq-chip")) == ("cthulhu.defend", "Check Calculator")


@pytest.mark.parametrize(("query", "subject", "said"), TYPED)
def test_what_is_typed_is_read_whole_or_the_rest_is_shown(query, subject, said):
    require_answer(Card(query, "cthulhu"), subject, said)


def test_a_number_with_no_use_is_pointed_out():
    assert Card("max hp vit 18 level 3 7").words("[role=alert]") == "Not used: 7"
    assert "Not used" not in Card("cypher max hp vit 18 level 3").words(".rq")


def test_a_missing_input_is_asked_for_in_place_and_its_box_stays():
    card = Card("max hp vit 18")
    assert (card.asked, card.values, card.words("[role=alert]")) == (["level"], {}, "")
    card.send("edit", "level", "3")
    assert (card.asked, list(card.values.values())) == (["level"], [21])
    assert opened(card, "cypher").drafts == {"vit": "18", "level": "3"}


def test_the_chosen_character_lends_the_rest_and_is_never_changed():
    card = Card("sanity check 1/1d6", "cthulhu", AKARI)
    assert (card.words("[data-whose]"), card.inputs("save"), card.asked) == ("From Akari", {"san": "58"}, [])
    browser = card.browsers["cthulhu"]
    before = dict(browser.items)
    card.press("Roll")
    while card.page.select(".rc-asking"):
        card.press(card.page.select_one(".rc-asking button").text)
    assert {key: it for key, it in browser.items.items() if not key.startswith("log:")} == before
    [line] = browser.log
    assert line.startswith("Akari (search) | Sanity check | Current SAN 58")
    assert plain(opened(card, "cthulhu").outcome().values).items() >= card.values.items()
    assert card.type("sanity check 40 1/1d6").inputs() == {"san": "40", "loss": "1/1d6"}
    assert card.inputs("save") == {}


def test_a_bare_name_is_answered_only_if_the_character_has_all_that_it_needs():
    ren = {"name": "Ren", "totals": {"VIT": 18}}
    assert Card("max hp", "cypher").subject is None
    assert Card("max hp", "cypher", ren).words("[data-whose]") == "From Ren"


def test_a_move_is_only_a_way_to_the_play_screen():
    card = Card("gain experience 5", "uroboros", {"name": "Mira"})
    before = dict(card.browsers["uroboros"].items)
    page, _, token = card.send("roll").link.partition("#move-")
    move, drafts = read_move_link(LIBRARY.book("uroboros").screens["play"], token)
    assert (page, move.id, list(drafts.values())) == ("/uroboros/play/", "gain_xp", ["5"])
    assert (card.values, card.browsers["uroboros"].items) == ({}, before)


def test_the_book_being_read_is_preferred_and_the_others_are_one_tap_away():
    assert Card("check 5", "grail").subject == "grail.check"
    card = Card("check 5", "wasteland")
    assert card.subject == "wasteland.check"
    assert card.send("pick", "rule:cthulhu:cthulhu.check").inputs() == {"target": "5%"}


def test_the_tables_settings_apply():
    card = Card("reading a d100 critical", "cthulhu")
    card.browsers["cthulhu"].items["settings"] = json.dumps({"format": 1, "values": {"critical_up_to": 3}})
    assert "1–3" in card.send("type").words(".rq-row")
    card.browsers["cthulhu"].items["settings"] = json.dumps({"format": 1, "values": {"fumble_from": 96}})
    assert opened(card.type("sanity check 55 1/1d6"), "cthulhu").drafts["fumble_from"] == "96"


def test_the_books_switch_applies():
    card = Card("rank of a score 7", "grail")
    assert (card.inputs("switch"), card.values) == ({"type": "TYPE II"}, {"rank": "EX"})
    card.browsers["grail"].items["switch:type"] = "3"
    assert card.send("type").values == {"rank": "B"}


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("一時的狂気 17", "Hearing things"),
        ("一時的狂気表１７", "Hearing things"),
        ("temporary madness 21", "There is no row for 21. The table runs from 1 to 20."),
        ("what BTA does 59", "30–59%"),
        ("chance of success by rate -3", "0 or less"),
        ("chance of success by rate 25", "10 or more"),
        ("how often each sum comes up on 2D8 10", "8 or 10"),
        ("hp table 18 lv3", "Score 18 Lv3 21"),
        ("major arcana 13", "Death"),
        ("base values dodge", "DEX×2"),
        ("the kinds of spell 3", "Its rows have no numbers. Name one: Attack"),
    ],
)
def test_a_table_shows_the_row_asked_for(query, said):
    assert said in Card(query).words(".rq")


@pytest.mark.parametrize(
    "query",
    [
        "",
        "how does combat work",
        "page 12",
        "chapter 3",
        "d",
        "1",
        "hazardous 5",
        "3d map",
        "choice of weapon",
        "1/1d6",
        "checkers 5",
        "attack rolls in the rain",
    ],
)
def test_an_ordinary_query_has_no_card(query):
    assert Card(query, "cthulhu").words() == ""


def test_a_book_is_imported_only_for_its_own_rule_or_table():
    def store_of(book_id):
        imported.append(book_id)
        return Store(LIBRARY.book(book_id), {})

    imported = []
    for query in ("keeper", "page 12", "max hp vit 18 level 3"):
        answer(Call(Request("rule-answer", {}), Frame("en", "rq", "/"), "", store_of), query, "", built("en"))
    assert imported == ["cypher"]


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_term_gives_its_meaning_under_each_of_its_names(book, lang):
    for term in read_site_book(LIBRARY.book(book)).glossary.values():
        for name in filter(key_of, (term.name.say(lang), term.reading, *term.also)):
            assert asked_about(name, book, term.id, lang).words(".rq-text").split() == term.meaning.say(lang).split()


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_row_of_every_table_is_found(book, lang):
    for table in LIBRARY.book(book).tables.values():
        grid = as_grid(table.contents())
        for row in grid.rows.values():
            ends = [it for column in numbered_columns(grid) for span in spans(row[column]) for it in span]
            for asked in {it for it in ends if isinstance(it, int)} or {cell_text(row[0]).say(lang)}:
                card = asked_about(f"{table.title.say(lang)} {asked}", book, table.id, lang)
                assert cell_text(row[0]).say(lang) in card.words(".rq-row"), (table.id, asked)


def labelled(rule, inputs, lang):
    """Each of an example's inputs that a query can hold, by path: its words, and the draft that they should give."""
    for path, field in slots(rule).items():
        name, _, cell = path.partition(".")
        value = getattr(inputs[name], cell) if cell else inputs[name]
        if value is None or value == () or (value == field.default and not cell):
            continue
        items = value if isinstance(field.kind, SomeOf) else [value]
        if isinstance(field.kind, Flag):
            words = "yes" if value else "no"
        else:
            words = " ".join(
                field.kind.show(it).say(lang) if isinstance(field.kind, OneOf) else str(it) for it in items
            )
        yield path, f"{field.label.say(lang)} {words}", list(map(spell, items)) if items is value else spell(value)


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_rule_is_asked_by_its_title_and_its_examples_labelled_inputs(book, lang):
    book = LIBRARY.book(book)
    moves = {
        f"{screen.name}.{move.id}": move
        for screen in book.screens.values()
        for move in screen.moves.values()
        if "state" in move.rule.inputs
    }
    examples = read_examples(book).values()
    assert {it.rule.id for it in examples} == book.rules.keys()
    for example in examples:
        rule, inputs = example.rule, example.check().inputs
        given = list(labelled(rule, inputs, lang))
        ways = {name: it for name, it in moves.items() if it.rule is rule}
        subject, move = next(iter(ways.items()), (rule.id, None))
        given = [it for it in given if not move or it[0] not in move.given]
        if not given:
            continue
        query = " ".join([rule.title.say(lang), *(words for _, words, _ in given)])
        while len(query) > 200:
            query = query.removesuffix(f" {given.pop()[1]}")
        card = asked_about(query, book.id, subject, lang)
        assert card.words(".rq-doubt") == "", query
        if move:
            drafts = read_move_link(book.screens[subject.partition(".")[0]], card.link.partition("#move-")[2])[1]
        elif "state" in rule.inputs:
            assert card.inputs().keys() == {path for path, _, _ in given}, query
            continue
        else:
            drafts = opened(card, book.id).drafts
        for path, _, draft in given:
            name, _, cell = path.partition(".")
            assert (drafts[name][cell] if cell else drafts[name]) == draft, (query, path)
        if card.values and not example.dice and len(given) == len(example.inputs):
            assert card.values.items() <= example.check(lang).plain_values().items(), query


@pytest.mark.parametrize("start", ["1d6", "1d6+10", "roll 1d6"])
def test_dice_that_are_too_long_are_refused_and_never_rolled_in_part(start):
    card = Card((start + "+1" * 150)[:200], "cthulhu")
    assert "at most 200 characters" in card.words(".rq")
    assert not card.send("roll").values


def test_dice_before_a_long_comment_still_roll():
    assert 2 <= Card("2d6 " + "for the door " * 20, "cthulhu").send("roll").values["total"] <= 12


def test_any_query_gives_a_card_or_nothing_and_stays_text():
    random = Random(14)
    names = [name for it in built("en") for name in it["names"]]
    pieces = [*"0123456789d+-/=<>ー・,.%(){}²ß İ\0\ud83d", "1d6", "99999999999999999999", "CCB<=", "<img src=x>", "vit"]
    for _ in range(150):
        words = [random.choice(pieces if random.random() < 0.8 else names) for _ in range(random.randint(1, 8))]
        card = Card(random.choice(names + ["", "2d6", "CCB<="] * 200) + random.choice(["", " "]).join(words))
        assert not card.send("roll").page.select("img")
    assert Card("max hp vit 18" + " " * 200 + "level 3").asked == ["level"]


def test_a_terms_meaning_follows_the_tables_settings():
    card = asked_about("Critical", "cthulhu", "critical", "en")
    assert "a die of 1–5." in card.words(".rq-text")
    card.browsers["cthulhu"].items["settings"] = '{"format": 1, "values": {"critical_up_to": 2}}'
    assert "a die of 1–2." in card.type("Critical").words(".rq-text")
