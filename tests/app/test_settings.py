"""A table's settings in the browser, from the shell and in the library, for any book."""

import io
import json
from pathlib import Path
from random import Random
from typing import Annotated, NamedTuple

import pytest

from rules_py.app.house_rules.items import SETTINGS
from rules_py.app.kit.form import Form
from rules_py.app.learn.practice import pose
from rules_py.app.storage.links import write_link
from rules_py.cli import main
from rules_py.core import Between, InputError, Table, in_force, rule
from rules_py.core.examples import read_examples
from tests.app.players import LIBRARY, Browser, Element

CTHULHU = LIBRARY.book("cthulhu")


def at_a_table(*states, **values):
    browser = Browser("cthulhu", *states)
    browser.items["settings"] = json.dumps({"format": 1, "name": "", "values": values})
    return browser


def stored(browser):
    return json.loads(browser.items["settings"])["values"]


def link_of(calculator):
    return calculator.send("link", "#").html.partition("<code")[2].partition("#")[2].partition("<")[0]


def test_the_first_stored_format():
    table = SETTINGS.open((Path(__file__).parent / "formats/settings-1.json").read_text("utf-8"), CTHULHU).value
    assert table.name == "金曜卓 <b>Friday</b>"
    assert {it.name: value for it, value in table.values.items()} == {
        "critical_up_to": 3,
        "fumble_from": 96,
        "indefinite_window": "check",
    }
    assert SETTINGS.open(SETTINGS.text(table), CTHULHU).value == table


def test_a_setting_that_is_gone_or_out_of_range_is_reported_and_the_rest_load():
    table = at_a_table(luck=3, skill_cap=500, idea_from=4).store.read(SETTINGS)
    assert table.values == {CTHULHU.settings["idea_from"]: 4}
    assert ["“luck”" in table.problems[0].en, "50 to 99" in table.problems[1].en] == [True, True]


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1, "values": 3}', '{"format": 1, "name": 3}', '{"format": 2}'])
def test_an_unreadable_item_leaves_the_book_in_use(text):
    browser = Browser("cthulhu")
    browser.items["settings"] = text
    assert any(browser.store.open(SETTINGS).value.problems) or browser.store.open(SETTINGS).problem
    assert browser.calculator("cthulhu.check").die(3).value("outcome") == "critical"


def test_a_newer_item_is_not_written_over():
    browser = Browser("cthulhu")
    browser.items["settings"] = '{"format": 2}'
    dial = Element(browser, "rule-setting", rule="edges").send("edit", "edges", "always")
    assert "newer version" in dial.alerts[0]
    assert browser.items["settings"] == '{"format": 2}'


def test_a_control_stores_only_a_good_value_that_differs():
    browser = Browser("cthulhu")
    dial = Element(browser, "rule-setting", rule="skill_cap").send("edit", "skill_cap", "９０%")
    assert stored(browser) == {"skill_cap": 90}
    assert dial.send("edit", "skill_cap", "9").alerts == ["Enter a whole number from 50 to 99."]
    assert (dial.typed("skill_cap"), stored(browser)) == ("9", {"skill_cap": 90})
    dial.send("edit", "skill_cap", "81").send("down", "skill_cap")
    assert "settings" not in browser.items


def test_a_calculator_and_its_odds_follow_the_table():
    usual, own = (it.calculator("cthulhu.check").die(3) for it in (Browser("cthulhu"), at_a_table(critical_up_to=2)))
    assert (usual.value("outcome"), own.value("outcome")) == ("critical", "special")
    assert usual.data["odds"] != own.data["odds"]
    assert (">2%<" in Element.odds(usual), ">2%<" in Element.odds(own)) == (False, True)


def test_a_link_gives_its_senders_answer_and_says_so():
    token = link_of(at_a_table(critical_up_to=2).calculator("cthulhu.check").die(3))
    opener = at_a_table(critical_up_to=9)
    opened = opener.calculator("cthulhu.check").send("open", token)
    assert opened.value("outcome") == "special"
    assert "sender's settings. Your table differs: Criticals up to (9, not 2)." in opened.html
    assert ">2%<" in Element.odds(opened)
    assert stored(opener) == {"critical_up_to": 9}
    assert opened.send("reset").die(8).value("outcome") == "critical"


def test_a_link_without_settings_keeps_the_books_result():
    token = link_of(Browser("cthulhu").calculator("cthulhu.check").die(3))
    assert at_a_table(critical_up_to=1).calculator("cthulhu.check").send("open", token).value("outcome") == "critical"


def test_an_example_says_so_only_if_it_reads_a_setting_that_differs():
    token = write_link(CTHULHU, Form.of(read_examples(CTHULHU)["cthulhu-check-low-skill"].check()))
    said = [
        "rc-differs" in at_a_table(**it).calculator("cthulhu.check").send("try", token).html
        for it in ({"critical_up_to": 1}, {"skill_cap": 60})
    ]
    assert said == [True, False]


def test_fumble_from_is_remembered_from_a_calculator_or_the_play_screen():
    browser = Browser("cthulhu", {"name": "Akari", "san": 99})
    other = browser.calculator("cthulhu.sanity_flow")
    browser.calculator("cthulhu.sanity_check").send("edit", "fumble_from", "96")
    assert stored(browser) == {"fumble_from": 96}
    assert other.wake().die(95).value("san") > 97
    screen = browser.screen().send("move", move="roll_san")
    assert "checked" in screen.find("input", name="fumble_from", value="96")[0]
    screen.send("edit", "fumble_from", "95", "roll_san")
    assert "settings" not in browser.items
    assert other.wake().memory["form"][0]["fumble_from"] == "95"


def test_a_storys_number_is_cut_to_a_lowered_limit():
    calculator = at_a_table(most_tickets=0).calculator("cthulhu.check_with_tickets")
    assert (calculator.alerts, calculator.typed("tickets")) == ([], "0")
    assert at_a_table(most_tickets=3).calculator("cthulhu.check_with_tickets").send("edit", "tickets", "3").alerts == []


def test_a_page_is_told_its_figures_tables_and_differences():
    asked = [
        ("figure", "fumble_range"),
        ("figure", "skill_cap"),
        ("marked", "On [96–100](setting:fumble_range)."),
        ("follows", "skill_cap"),
        ("follows", "check_fumble_from skill_cap"),
        ("table", "cthulhu.outcome_table"),
    ]
    *words, (table, _) = Element(at_a_table(check_fumble_from=99), "rule-follower", stated=asked).data["answers"]
    assert words == [
        ["99–100", "Your table's. Default: 96–100"],
        ["80", ""],
        ["On 99–100.", ""],
        ["", ""],
        ["This keeps to the book's rules. Your table differs: Fumbles from (99, not 96).", ""],
    ]
    assert "A failure on 99–100" in table


def random_values(book, r):
    return {
        it: r.choice([it.kind.low, it.kind.high, r.randint(it.kind.low, it.kind.high)])
        if isinstance(it.kind, Between)
        else r.choice(list(it.kind.options))
        for it in book.settings.values()
    }


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_practice_can_be_posed_under_any_settings(book_id):
    book = LIBRARY.book(book_id)
    for seed in range(60):
        with in_force(random_values(book, Random(seed))):
            assert all(pose(kind, seed).right is not None for kind in book.questions.values())


@pytest.mark.parametrize("book_id", LIBRARY.ids)
def test_every_examples_calculator_and_odds_work_under_any_settings(book_id):
    book, r = LIBRARY.book(book_id), Random(1)
    for example in {it.rule: it for it in read_examples(book).values()}.values():
        values = random_values(book, r)
        browser = Browser(book_id)
        browser.items["settings"] = json.dumps({"format": 1, "values": {it.name: v for it, v in values.items()}})
        calculator = browser.calculator(example.rule.id).send("roll")
        assert calculator.alerts == [], (example.id, values)
        assert not calculator.data["odds"] or "too many" not in Element.odds(calculator), (example.id, values)


def test_the_command_and_batch_take_settings(capsys, monkeypatch):
    assert main(["cthulhu.check", "--target=60", "--dice", "3", "--settings", "critical-up-to=1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["values"]["outcome"] == "special"
    assert main(["cthulhu.check", "--target=60", "--settings", "critical=1"]) == 2
    assert "no setting “critical”. The settings: critical_up_to" in capsys.readouterr().err

    check = {"rule": "cthulhu.check", "inputs": {"target": 60}, "dice": [3]}
    given = [{"critical_up_to": 1}, {}, {"critical_up_to": 500}, {"critical_up_to": None}, {"luck": 1}, [], 0]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(json.dumps(check | {"settings": it}) for it in given)))
    main(["batch"])
    replies = map(json.loads, capsys.readouterr().out.splitlines())
    assert [it.get("error") or it["values"]["outcome"] for it in replies] == ["special", "critical", *["settings"] * 5]


class Places(NamedTuple):
    forks: int


@rule("Laying the table")
def lay(t: Table, *, settings: Annotated[int, Between(1, 9)]) -> Places:
    return Places(2 * settings)


def test_an_input_named_settings_is_still_an_input():
    assert lay(settings=3).forks == lay.run({"settings": 3}).values.forks == lay.odds("forks", settings=3).mean == 6
    with pytest.raises(InputError, match="1 to 9"):
        lay(settings={})
