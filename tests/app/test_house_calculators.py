"""A table's own calculators: declared on its page, borrowing from the chosen save, and sent to its players."""

import json
import subprocess
import sys
from random import Random

import pytest

from rules_py.app.house_rules.calculators import compiled, offered_names, sample
from rules_py.app.house_rules.items import CALCULATORS
from rules_py.app.storage.links import unpack
from rules_py.core.saves import NEWER
from rules_py.plain import read_fences
from tests.app.players import LIBRARY, Browser, Element
from tests.app.test_house import FORMATS, HOSTILE, kept, words
from tests.plain import authors

MIKI = {"name": "Miki", "abilities": {"dex": 14, "int": 16}, "skills": [{"skill": "spot_hidden", "value": 70}]}
SCORES = dict.fromkeys(["STR", "AGI", "DEX", "INT", "SEN", "VIT", "MEN"], 12)
TEXT = "先制値 ＝ ＤＥＸ×２＋int\n\n```判定 見抜く\n1D100 ≦ 目星＋【状況】\n```"
BOX = "calculators"


def declare(browser, text):
    return browser.house().write(BOX, text=text)


def calculators(page):
    return [Element(page.browser, "rule-calculator", rule=it["data_rule"]) for it in page.find("rule-calculator")]


def answer(browser, formula):
    page = declare(browser, f"Result = {formula}")
    assert not page.alerts
    return calculators(page)[0].value("Result")


def test_bare_lines_and_fences_become_calculators_that_borrow_and_change_no_save():
    browser = Browser("cthulhu", MIKI)
    save = browser.items["save:1"]
    formula, check = calculators(declare(browser, TEXT))
    assert formula.value("先制値") == 44
    assert "Miki" in words(formula)
    assert not formula.find("button", data_source="")
    assert formula.send("edit", "DEX", "10").value("先制値") == 36
    assert "75%" in check.send("edit", "状況", "5").odds()
    assert check.send("clear").die(76).value("outcome") == "failure"
    assert browser.items["save:1"] == save


def test_with_no_save_the_numbers_are_asked():
    formula, _ = calculators(declare(Browser("cthulhu"), TEXT))
    assert formula.send("edit", "DEX", "7").send("edit", "INT", "9").value("先制値") == 23


def party(*members, **more):
    return {"members": [{"name": name, **it} for name, it in zip("AB", members, strict=False)], **more}


@pytest.mark.parametrize(
    ("book", "state", "formulas", "value"),
    [
        ("cthulhu", MIKI, ["Spot Hidden + listen", "目星＋【聞き耳】"], 95),
        ("cthulhu", MIKI | {"hp": 5}, ["Maximum HP - HP + Idea", "最大HPーHP＋アイデア"], 87),
        (
            "cthulhu",
            {"skills": [{"skill": "art", "detail": "書道", "value": 61}]},
            ["【Art 書道】", "【芸術 書道】"],
            61,
        ),
        ("cypher", {"totals": SCORES, "class_changes": {"STR": 3}}, ["STR", "筋力"], 15),
        ("cypher", {"totals": SCORES, "progress": {"hp_lost": 3}}, ["HP × 10 + Maximum HP"], 58),
        (
            "cypher",
            {"totals": SCORES, "skills": [{"name": "剣", "level": 4, "ability": "DEX"}]},
            ["【剣 Level】", "【剣レベル】"],
            4,
        ),
        ("uroboros", {"powers": [{"name": "念動", "rating": 3}]}, ["【念動】＋HP"], 8),
        ("wasteland", party({"body": 3}, {"body": 9, "mine": True}, water=4), ["Body + Water", "【肉体】＋水"], 13),
        ("wasteland", party({"body": 3}, {"body": 9}), ["【A Body】"], 3),
        ("grail", party(*({"hp": it, "max_hp": 50} for it in (20, 30)), attacker=2, defender=1), ["HP"], 30),
    ],
)
def test_a_characters_numbers_go_by_their_labels_in_either_language(book, state, formulas, value):
    assert [answer(Browser(book, state), it) for it in formulas] == [value] * len(formulas)


def test_a_number_that_the_save_lacks_is_asked_and_not_made_up():
    (it,) = calculators(declare(Browser("wasteland", party({"body": 3}, {"body": 9}, water=4)), "Load = Body + Water"))
    assert (it.typed("Body"), it.typed("Water")) == ("", "4")
    assert it.send("edit", "Body", "2").value("Load") == 6


def test_a_declared_book_offers_its_formulas_rounding_checks_and_bonuses():
    browser = authors.browser(authors.POST, {"体力": 3, "敏捷": 4, "知恵": 3, "items": [{"item": "自転車"}]})
    assert answer(browser, "最大HP÷2＋行動値") == 19 // 2 + (4 * 2 + 3) // 2 + 2
    assert {it.label.ja: it.value for it in offered_names(browser.store)}["最大HP"] == 19
    page = declare(browser, "```対抗 腕相撲\n行為判定\n負け → 夜道表\n```")
    assert "%" in calculators(page)[0].odds()
    assert sample(browser.book).ja.startswith("先手値 ＝ 体力×2＋敏捷")
    assert "Result" not in browser.book.tracker.scope.names


@pytest.mark.parametrize("book", LIBRARY.ids)
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_example_works_in_every_book(book, lang):
    page = declare(Browser(book, {}), sample(LIBRARY.book(book)).say(lang))
    assert (page.alerts, len(calculators(page))) == ([], 3)


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_manuals_sample_works(lang):
    manual = (FORMATS.parents[2] / f"docs/{lang}/manual/declarations.md").read_text("utf-8")
    page = declare(Browser("cthulhu"), next(read_fences(manual.partition("{#table}")[2])).block.text)
    assert (page.alerts, len(calculators(page))) == ([], 2)


def test_the_example_is_added_once_and_replaces_nothing():
    page = Browser("cthulhu").house().send("type", f"{BOX}.text", "Mine = 1").send("sample").send("sample")
    assert len(calculators(page.send("save", BOX))) == 4


def test_the_names_are_listed_with_the_chosen_saves_numbers():
    page = Browser("uroboros", {"hp": 3, "powers": [{"name": "念動", "rating": 2}]}).house().send("show", BOX)
    assert "HP<small>3" in page.html
    assert "【念動】<small>2" in page.html


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\nA = Spot Hiden", 'Line 2: "Spot Hiden" is not known here. Did you mean "Spot Hidden"?'),
        ("A = 【図書間】", 'Did you mean "図書館"?'),
        ("A = DEX ÷ 2", "Line 1: This may give a fraction."),
        ("Up = Down\nDown = Up", "go in a circle"),
        ("最大HP ＝ CON×2", '"Maximum HP" is the book\'s own'),
        ("1D100 <= DEX × 5", "A comparison is a check."),
        ("Grit: 0..POW", "would have no effect"),
        ("Gold: 0..99 (start 10)", "would have no effect"),
        ("Rest → HP + 1D3", "An action would have no effect"),
        ("A = 1\n```prices Shop (HP)\nItem | Price\nRope | 1\n```", "Line 2: A price list would have no effect"),
        ("```example\nDEX 1 → A 2\n```", "An example would have no effect"),
        ("```question\nDEX 1 → A\n```", "A question would have no effect"),
        ("```check Look\n1D100 <= DEX", "Line 1: End this with"),
        ("```chek Look\n1D100 <= DEX\n```", 'Line 1: "chek" is not known'),
        ("```table Sky\n1D6 | Sky\n1-2 | Rain\n4-6 | Fog\n```", "Line 4: There is no row for 3."),
        ("\n".join(f"Sum{it} = 1" for it in range(31)), "Line 31: A table may have up to 30"),
        ("\n".join(f"N{it}: 1..2" for it in range(101)), "Line 101: A table may have up to 100 names"),
        ("A = 1\n" * 2000, "the limit is 10,000"),
        (" \n", "Write something first."),
    ],
)
def test_a_mistake_is_named_and_nothing_typed_is_lost(text, said):
    browser = Browser("cthulhu")
    assert said in declare(browser, text).alerts[0]
    assert kept(browser) == {}
    assert text in words(browser.house())


def test_every_mistake_is_told_in_the_pages_language_and_stays_while_it_is_mended():
    page = Browser("cthulhu").house()
    page.spec["frame"][0] = "ja"
    page.write(BOX, text="甲 ＝ 目星し\n乙 ＝ 1\n丙 ＝ DEX÷2").send("type", f"{BOX}.text", "甲 ＝ 目星")
    assert [it[:3] for it in page.alerts[0].split("\n")] == ["1行目", "3行目"]


def test_any_slip_of_the_keys_gives_calculators_that_answer_or_a_mistake():
    random, saved = Random(1), 0
    whole = TEXT + (
        "\n気力: 0..10（毎回、最初3）\n能力: STR, DEX\n```対抗 腕相撲\n2D6＋能力\n負け → HP−1、運勢\n```\n"
        "```表 運勢\n1D6 | 運\n1-6 | 吉 → 判定＋1\n```\n```表 体格\nSIZ | 積載\n12以下 | 1\n13+ | 【STR】\n```"
    )
    for _ in range(25):
        at = random.randrange(len(whole))
        key = random.choice([*"0:=|→【】()`\n-/d ", "", "HP", "【幸運】", "DEX"])
        page = declare(Browser("cthulhu", MIKI), whole[:at] + key + whole[at + random.randrange(3) :])
        made = calculators(page)
        assert bool(page.alerts) != bool(made)
        assert all(it.send("roll").find("output") or it.alerts for it in made)
        saved += bool(made)
    assert 0 < saved < 25


def test_a_game_masters_words_stay_text():
    page = declare(Browser("cthulhu"), f"```table Sky\n1D2 | Sky\n1-2 | {HOSTILE}\n```")
    rolled = calculators(page)[0].send("roll")
    assert all(HOSTILE in words(it) and "<img" not in it.html for it in (page, rolled))


def test_they_are_edited_deleted_undone_and_printed():
    browser = Browser("cthulhu")
    page = declare(browser, TEXT)
    assert "先制値 = DEX × 2 + INT" in words(page).partition("Your table's rules")[2]
    old = calculators(page)[1]
    assert TEXT in words(page.send("change", BOX))
    page.write(BOX, text="Other = 1")
    assert old.odds() == ""
    assert "not among the rules in this browser" in old.wake().alerts[0]
    assert not calculators(page.send("delete", BOX))
    assert kept(browser) == {}
    page.press("undo").press("undo")
    assert browser.store.read(CALCULATORS) == TEXT


def test_undoing_a_save_puts_its_text_back_in_the_box():
    browser = Browser("cthulhu")
    page = declare(browser, TEXT).press("undo")
    assert not browser.store.read(CALCULATORS)
    page.send("save", BOX)
    assert browser.store.read(CALCULATORS) == TEXT


def test_a_link_offers_them_and_says_which_lines_would_go():
    token = declare(Browser("cthulhu"), TEXT).token
    player = Browser("cthulhu", MIKI)
    page = declare(player, "Mine = 1").send("open", token)
    assert all(it in words(page) for it in ("1D100 ≦ 目星", "Mine = 1", "would go: 1"))
    assert calculators(page.send("accept"))[0].value("先制値") == 44


def test_only_a_file_that_has_them_is_too_new_for_an_older_site():
    page = Browser("cthulhu").house().send("edit", "table-name", "Friday")
    assert unpack(page.token)["format"] == 1
    whole = unpack(page.write(BOX, text=TEXT).token)
    assert whole["format"] == 2
    assert NEWER.en in page.send("file", value=json.dumps(whole | {"format": 3})).alerts[0]


def test_a_line_that_the_book_no_longer_allows_is_kept_and_the_rest_work():
    table = {"calculators": "Old = Gone + 1\nNew = DEX + 1"}
    page = (
        Browser("cthulhu", MIKI)
        .house()
        .send("file", value=json.dumps({"format": 2, "book": "cthulhu", "table": table}))
    )
    assert "Line 1" in page.alerts[0]
    assert "Line 1" in page.send("accept").alerts[0]
    assert [it.value("New") for it in calculators(page)] == [15]
    assert unpack(page.token)["table"]["calculators"] == table["calculators"]


def test_each_stored_form_of_them_opens():
    def text(name):
        return (FORMATS / name).read_text("utf-8")

    for bring in (
        lambda it: it.house().send("file", value=text("table-rules-2.json")).send("accept"),
        lambda it: it.house().send("open", text("table-rules-link-2.txt").strip()).send("accept"),
        lambda it: it.sheet().send("file", value=text("all-books-3.json")),
    ):
        bring(browser := Browser("cthulhu", MIKI))
        assert calculators(browser.house())[0].value("先制値") == 44
        assert not compiled(browser.book, browser.store.read(CALCULATORS)).mistakes


def test_a_table_without_them_never_imports_the_compiler():
    script = (
        "import sys; from tests.app.players import Browser; it = Browser('cthulhu', {});"
        "it.house().write('table', text='1:a\\n2:b'); it.calculator('cthulhu.cover');"
        "sys.exit('rules_py.plain' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=FORMATS.parents[2], check=False).returncode == 0
