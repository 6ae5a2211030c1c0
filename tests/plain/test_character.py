"""A declared book's character: made, played, and opened again after its author has changed the rules."""

import pytest

from rules_py.core.saves import read_save, write_save
from tests.plain.authors import MODULE, POST, book, browser

MIO = {"name": "ミオ", "体力": 2, "敏捷": 4, "知恵": 3, "霊感": 3, "HP": 10, "MP": 5, "所持金": 100}
DELVE = """
```rules
Body: 3..18 (start 3d6)
Level: 1..9 (start 1)
HP: -5..Body + Level (at 0 Down)
Gold: 0..999 (start 1d6 × 10)
Hit → HP − 【Damage】
Rage → Body + 4
Sleep → HP = Body + Level
```
```table Trap
1d6 | What
1-5 | Darts → HP - 1d4
6 | Worse → HP - 1, Trap
```
```check Sneak
1d20 <= Body
failure → Trap
```
```prices Shop (Gold)
Item | Price | Does
Boots | 10 gp | Sneak + 2
Belt | 10 gp | Body + 2
```
"""


@pytest.fixture
def mio():
    return browser(POST, MIO)


def test_guided_creation_holds_to_the_budget_and_fills_the_resources():
    reader = browser(POST)
    guide = reader.guide().fill({"name": "ミオ"}).next().fill({"敏捷": 4}).next()
    assert "Take 1 off" in guide.html
    assert not reader.saves
    guide.fill({"体力": 2}).next()
    assert reader.state._asdict() == MIO | {"HP": 16, "MP": 9, "items": (), "bonuses": (), "notes": "", "retired": ""}


def test_guided_creation_rolls_what_starts_with_dice():
    reader = browser(DELVE)
    guide = reader.guide().fill({"name": "Rin"}).next().send("roll")
    body, gold = guide.value("Body"), guide.value("Gold")
    guide.next()
    assert (reader.state.Body, reader.state.HP, reader.state.Gold) == (body, body + 1, gold)


def test_a_check_takes_the_tiles_number_and_a_critical_restores_mp(mio):
    screen = mio.screen().play("行為判定", 2, 3, 能力値="敏捷")
    assert (screen.value("total"), screen.value("outcome"), mio.state.MP) == (9, "success", 5)
    screen.play("行為判定", 6, 6, 能力値="体力", 目標値=20)
    assert (screen.value("outcome"), mio.state.MP) == ("クリティカル", 6)
    screen.undo()
    assert mio.state.MP == 5


def test_a_fumble_rolls_the_table(mio):
    screen = mio.screen().play("行為判定", 1, 1, 6, 5, 能力値="敏捷")
    assert screen.value("effects")["ja"] == "夜道表 56：近道を見つける"


def test_an_action_buys_a_bonus_that_the_next_check_spends(mio):
    screen = mio.screen().play("灯火")
    assert mio.state.MP == 3
    assert screen.play("灯火").alerts == ["灯火 is already in force."]
    assert screen.play("行為判定", 2, 3, 能力値="体力").value("total") == 9
    assert screen.play("行為判定", 2, 3, 能力値="体力").value("total") == 7
    screen.play("灯火").play("対抗判定", 2, 3, 1, 2, 能力値="体力")
    assert (screen.value("total"), mio.state.MP) == (9, 1)
    assert screen.play("灯火").alerts == ["This takes 2 MP, and there is only 1."]


def test_resources_stay_within_their_ranges(mio):
    screen = mio.screen().play("休憩", 4)
    assert (mio.state.HP, mio.state.MP) == (14, 7)
    screen.play("休憩", 6).play("休憩", 6)
    assert (mio.state.HP, mio.state.MP) == (16, 9)
    assert "気絶" not in screen.html
    screen.play("_lose", amount="９９", resource="HP")
    assert mio.state.HP == 0
    assert "気絶" in screen.html


def test_an_item_counts_while_it_is_held_or_is_used_up(mio):
    screen = mio.screen().play("買い物", item="自転車").play("買い物", item="おにぎり")
    assert (screen.value("行動値"), mio.state.所持金) == (7, 15)
    tracker, speed = mio.book.tracker, mio.book.rules[f"{MODULE}.行動値"]
    assert speed(**tracker.fills(mio.state, speed)).行動値 == 7
    assert screen.play("買い物", item="提灯").alerts
    screen.play("_use", item="おにぎり").play("_drop", item="自転車")
    assert (screen.value("行動値"), mio.state.HP, mio.state.items, mio.state.所持金) == (5, 12, (), 15)


def test_tables_apply_their_rows_and_may_roll_again():
    reader = browser(DELVE, {"name": "Rin", "Body": 10, "HP": 11, "Gold": 20})
    screen = reader.screen().play("Sneak", 12, 6, 2, 3)
    assert reader.state.HP == 7
    screen.play("Shop", item="Boots").play("Sneak", 12).play("Hit", Damage=2)
    assert reader.state.HP == 5
    screen.play("Trap", *[6] * 20)
    assert reader.state.HP == -5


def test_a_bonus_to_a_number_lasts_until_it_is_ended():
    reader = browser(DELVE, {"name": "Rin", "Body": 10, "HP": 3})
    screen = reader.screen().play("Rage").play("Sleep")
    assert (screen.value("Body"), reader.state.Body, reader.state.HP) == (14, 10, 15)
    screen.play("_end", source="Rage")
    assert (screen.value("Body"), reader.state.HP) == (10, 11)


def test_a_full_resource_follows_its_maximum_on_the_sheet():
    tracker = book(POST).tracker
    before = tracker.state.parse(MIO | {"HP": 16})
    after = tracker.follow(before, before._replace(体力=3, 霊感=2))
    assert (after.HP, after.MP) == (19, 5)


def reopened(state, *texts):
    """Store a state under the first rules, and open and store it under each of the others."""
    tracker = book(texts[0]).tracker
    stored = write_save(MODULE, tracker, tracker.state.parse(state))
    for text in texts[1:]:
        tracker = book(text).tracker
        state = read_save(MODULE, tracker, stored)
        stored = write_save(MODULE, tracker, state)
    return tracker, state


def test_a_save_opens_under_a_former_name():
    renamed = "Might (formerly Brawn), Wits: 1..6\nLife: 0..9 (start 9, formerly HP)"
    _, state = reopened({"Brawn": 5, "HP": 2}, "Brawn, Wits: 1..6\nHP: 0..9 (start 9)", renamed)
    assert (state.Might, state.Life, state.retired) == (5, 2, "")


def test_a_renamed_class_is_kept_or_else_pointed_out_until_it_is_back():
    first = "```table Classes\nClass | Pay\nGuard | 3\nScout | 2\nMonk | 1\n```"
    slip, mended = first.replace("Scout", "Hunter"), first.replace("Scout", "Hunter (formerly Scout)")
    tracker, state = reopened({"Class": "Scout"}, first, slip)
    assert [it[0].en for it in tracker.statuses(state)] == ["Class: Scout is no longer in the book"]
    assert not list(tracker.statuses(state._replace(Class="Monk")))
    for editions in ([mended], [slip, mended]):
        _, state = reopened({"Class": "Scout"}, first, *editions)
        assert (state.Class, state.retired) == ("Hunter", "")
    assert reopened({"Class": "Monk"}, first, first.replace("Class |", "Trade (formerly Class) |"))[1].Trade == "Monk"


def test_a_narrowed_range_is_pointed_out_and_the_number_kept():
    tracker, state = reopened({"Body": 9}, "Body: 1..9", "Body: 1..6")
    assert state.Body == 9
    assert [(path, words.en) for path, words in tracker.faults(state)] == [("Body", "Body is from 1 to 6.")]


def test_a_number_below_its_range_is_pointed_out_with_its_own_range():
    tracker = book("Body: 1..6\nWits: 2..9").tracker
    for state, words in (({"Body": 0}, "Body is from 1 to 6."), ({"Wits": 1}, "Wits is from 2 to 9.")):
        assert [it.en for _, it in tracker.faults(tracker.state.parse(state))] == [words]


def test_what_a_book_drops_comes_back_when_it_does():
    held = {"Body": 17, "items": [{"item": "Belt", "count": 2}, {"item": "Boots"}]}
    _, state = reopened(held, DELVE, DELVE.replace("Belt", "Sash"), "Wits: 1..6", DELVE)
    assert (state.Body, sorted(state.items)) == (17, [("Belt", 2), ("Boots", 1)])
    _, state = reopened(held, DELVE, DELVE.replace("Belt", "Sash (formerly Belt)"))
    assert sorted(state.items) == [("Boots", 1), ("Sash", 2)]


HIRELING = """
```rules
Body: 3..18 (start 3d6)
Sword, Bow: 10..80 (total 100)
Skill: Sword, Bow
HP: 0..Body + 2
```
```check Try
1d100 <= Skill
```
"""


def test_dice_are_rolled_first_so_that_the_points_left_show_while_they_are_spent():
    reader = browser(HIRELING)
    guide = reader.guide().fill({"name": "Garo"}).next().send("roll")
    body = guide.value("Body")
    assert guide.next().fill({"Sword": 30}).value("left_1") == 20
    guide.fill({"Bow": 70}).next()
    assert (reader.state.Body, reader.state.HP, reader.state.Bow) == (body, body + 2, 70)


def test_the_play_screen_does_not_repeat_the_numbers_on_its_tiles():
    html = browser(HIRELING, {"name": "Garo"}).screen().html.partition("Other numbers")[0]
    assert ('name="Body"' in html, 'name="Sword"' in html, "Sword" in html) == (True, False, True)
