"""A short scene with a saved caster and the shared field card."""

from playwright.sync_api import expect

from tests.browser.reader import calculator, settle, sheet, stored_state, visit


def test_a_caster_maintains_is_hurt_and_grows(page):
    visit(page, "uroboros/powers/")
    calculator(page, "uroboros.advanced_creation").press("create")
    visit(page, "uroboros/sheet/")
    sheet(page).fill(name="Mira", hp=4, xp=45)
    now = calculator(page, "uroboros.caster_summary").fill(field_suit="spades", field_rank="Q")
    assert (now.value("can_cast"), now.value("hand")) == (False, 4)
    assert now.value("powers")[0]["numbers"]["en"] == "J–K"
    for effect in ("Light", "Shield"):
        calculator(page, "uroboros.maintain").fill(effect=effect).press("apply")
    assert now.value("hand") == 2

    visit(page)
    assert (now.value("can_cast"), now.value("maintained")) == (False, ["Light", "Shield"])
    calculator(page, "uroboros.stop_maintaining").fill(effect=1).press("apply")
    assert now.value("maintained") == ["Shield"]
    hurt = calculator(page, "uroboros.change_hp").fill(change="－３").press("apply")
    assert (now.value("hp"), now.value("maintained")) == (1, [])
    hurt.press("take-back")
    assert (now.value("hp"), now.value("maintained")) == (4, ["Shield"])
    calculator(page, "uroboros.buy_suit").fill(suit="spades").press("apply")
    assert (now.value("can_cast"), now.value("xp")) == (True, 5)

    visit(page, "ja/uroboros/casting/")
    assert calculator(page, "uroboros.can_cast").value("can_cast") is True
    assert calculator(page, "uroboros.hand_size").value("hand") == 3
    assert calculator(page, "uroboros.hand_size").fill(maintained=3).value("hand") == 1
    assert stored_state(page, "uroboros")["maintained"] == [{"name": "Shield"}]


def test_a_joker_on_the_field_reaches_every_calculator_and_no_worked_example(page):
    visit(page, "uroboros/casting/")
    page.locator('rule-switch[data-name="field_suit"] select').select_option("joker")
    settle(page)
    expect(calculator(page, "uroboros.can_cast").root).to_contain_text("The GM decides")
    expect(page.locator('[data-example="uroboros-wrong-stars"]')).to_contain_text("Not now")
    visit(page, "uroboros/using-powers/")
    reach = calculator(page, "uroboros.reach")
    assert reach.value("numbers") is None
    assert reach.fill(field_suit="clubs", field_rank="3").value("numbers") == ["A", "2", "3", "4", "5"]
