"""An evening on the Grail play screen, on a phone, and the TYPE switch."""

import json

from playwright.sync_api import expect

from tests.browser.reader import Play, calculator, settle, sheet, stored_state, tap, visit, walk

PHONE = {"width": 390, "height": 844}
EIGHT = ("Saber", "Lancer", "Caster", "Rider", "Archer", "Assassin", "Berserker", "Kotomine Kirei")


def standing(page):
    return [(it["hp"], it["extra_hp"], it["luck"]) for it in stored_state(page, "grail")["members"]]


def fighters(play):
    return play.vital("attacker")["en"], play.vital("defender")["en"]


def open_screen(page, address="grail/play/"):
    page.set_viewport_size(PHONE)
    visit(page, address)
    return Play(page)


def store_first_format(page, names, **sides):
    state = {"members": [{"name": name, "hp": 20, "max_hp": 20} for name in names], **sides}
    save = json.dumps({"format": 1, "book": "grail", "version": 1, "state": state})
    page.goto("404.html")
    page.evaluate(
        "save => Object.assign(localStorage, {'rulebook:grail:save:1': save, 'rulebook:grail:chosen': '1'})", save
    )


def test_an_exchange_of_blows(page):
    play = open_screen(page).own_dice()
    play.tap("Physical attack").dice(6, 5, 3, 5, 4, 6)
    assert (play.taps, play.result("damage"), standing(page)[1]) == (1, 15, (12, 0, 3))
    play.fill(reduction=4, luck_cost=1)
    tap(play.result_bar.locator('[data-action="amend"]'))
    assert (play.result("damage"), standing(page)[1]) == (15, (16, 0, 2))

    play.tap("Swap")
    assert (play.taps, fighters(play)) == (2, ("Lancer 16/28", "Saber 32/32"))
    play.fill(waived=True).tap("Physical attack").dice(4, 4, 4, 4)
    assert standing(page)[0] == (20, 0, 2)
    expect(play.root.locator('input[name="waived"]')).not_to_be_checked()

    play.taps = 0
    play.tap("Damage", "4", row="Saber")
    assert (play.taps, standing(page)[0]) == (2, (16, 0, 2))
    play.tap("Heal", "3", row="Lancer").tap("Pay", "1", row="Saber")
    assert standing(page) == [(16, 0, 1), (19, 0, 2), (20, 0, 0)]
    play.undo()
    assert standing(page)[0] == (16, 0, 2)
    play.tap("Check", "Magic", row="Caster").dice(4, 4)
    assert play.result("total") == 13

    walk(page, "grail/sheet/")
    expect(page.locator("rule-log")).to_contain_text("Lancer → Saber")


def test_eight_fit_two_screens_and_removing_one_changes_no_pair(page):
    store_first_format(page, EIGHT, attacker=2, defender=3)
    assert open_screen(page, "ja/grail/play/").tap("物理攻撃").screens() <= 2
    Play(page).undo()

    visit(page, "grail/sheet/")
    sheet(page).press("remove", "members.0")
    play = open_screen(page)
    assert fighters(play) == ("Lancer 20/20", "Caster 20/20")

    walk(page, "grail/sheet/")
    sheet(page).press("remove", "members.1")
    walk(page, "grail/play/")
    expect(play.root).to_contain_text("Pick a new defender")
    expect(play.button("Physical attack")).to_be_disabled()
    assert fighters(play.tap("Def", row="Archer")) == ("Lancer 20/20", "Archer 20/20")


def test_a_calculator_hands_its_damage_to_the_defender(page):
    store_first_format(page, EIGHT[:3], attacker=2, defender=3)
    visit(page, "grail/hp/")
    wound = calculator(page, "grail.take_damage").fill(damage=7, reduction=0)
    assert (wound.value("hp"), stored_state(page, "grail")["members"][2]["hp"]) == (13, 20)
    wound.root.locator('a[href*="play/"]').click()
    expect(Play(page).result_bar.locator('input[name="damage"]')).to_have_value("7")
    Play(page).go()
    assert [hp for hp, _, _ in standing(page)] == [20, 20, 13]


def test_prose_tables_and_calculators_follow_the_type(page):
    visit(page, "grail/checks/")
    check = calculator(page, "grail.check").set("type", 1).press("clear").dice(10, 4)
    assert check.value("total") == 23
    expect(page.get_by_text("Roll two ten-sided dice")).to_be_visible()
    expect(page.get_by_text("Roll two eight-sided dice")).to_be_hidden()

    walk(page, "grail/abilities/")
    assert calculator(page, "grail.rank").set("score", 6).value("rank") == "A+"
    page.locator(".rc-bar").get_by_role("radio", name="TYPE III").check()
    settle(page)
    assert calculator(page, "grail.rank").set("score", 6).value("rank") == "C"

    visit(page, "grail/battlefield/")
    expect(page.get_by_text("May enter", exact=True).locator("visible=true")).to_have_count(4)
    expect(page.get_by_text("No entry", exact=True).locator("visible=true")).to_have_count(0)
