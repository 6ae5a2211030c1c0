"""An exchange of blows on the Grail roster, and the TYPE switch."""

from playwright.sync_api import expect

from tests.browser.reader import calculator, settle, sheet, stored_state, visit


def standing(page):
    return [(it["hp"], it["extra_hp"], it["luck"]) for it in stored_state(page, "grail")["members"]]


def test_an_exchange_of_blows(page):
    visit(page, "grail/sheet/")
    sheet(page).press("new", "example")
    strike = calculator(page, "grail.strike").dice(6, 5, 3, 5, 4, 6)
    assert (strike.value("damage"), strike.value("hp")) == (15, 12)
    strike.fill(reduction=4, luck_cost=1)
    assert (strike.value("damage"), strike.value("hp")) == (15, 16)
    assert standing(page)[1] == (22, 5, 3)
    strike.press("apply")
    expect(strike.control("reduction")).to_have_value("0")
    calculator(page, "grail.swap").press("apply")

    visit(page, "ja/grail/sheet/")
    expect(calculator(page, "grail.face_off").control("attacker")).to_have_value("2")
    strike = calculator(page, "grail.strike").dice(5, 5, 1, 2, 6, 6, 8, 8).press("apply")
    assert standing(page) == [(12, 0, 2), (16, 0, 2), (20, 0, 0)]
    strike.press("take-back")
    assert standing(page)[0] == (32, 0, 2)


def test_prose_tables_and_calculators_follow_the_type(page):
    visit(page, "grail/checks/")
    check = calculator(page, "grail.check").set("type", 1).press("clear").dice(10, 4)
    assert check.value("total") == 22
    expect(page.get_by_text("Roll two ten-sided dice")).to_be_visible()
    expect(page.get_by_text("Roll two eight-sided dice")).to_be_hidden()

    visit(page, "grail/abilities/")
    assert calculator(page, "grail.rank").set("score", 6).value("rank") == "A+"
    page.locator(".rc-bar").get_by_role("radio", name="TYPE III").check()
    settle(page)
    assert calculator(page, "grail.rank").set("score", 6).value("rank") == "C"

    visit(page, "grail/battlefield/")
    expect(page.get_by_text("May enter", exact=True).locator("visible=true")).to_have_count(4)
    expect(page.get_by_text("No entry", exact=True).locator("visible=true")).to_have_count(0)
