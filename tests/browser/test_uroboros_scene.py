"""An evening on the Uroboros play screen, on a phone, and the shared field card."""

from playwright.sync_api import expect

from tests.browser.reader import Panel, Play, calculator, settle, stored_state, visit


def open_screen(page):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, "uroboros/play/")
    return Play(page)


def maintained(page):
    return [it["name"] for it in stored_state(page, "uroboros")["maintained"]]


def test_a_caster_maintains_is_hurt_and_grows(page):
    play = open_screen(page).fill(field_suit="spades", field_rank="J")
    assert (play.vital("can_cast"), play.vital("powers")[0]["numbers"]["en"]) == (False, "9–K")
    play.tap("Maintain", "Telekinesis").tap("Maintain").fill(effect="Shield").go()
    assert (play.vital("hand"), maintained(page)) == (2, ["Light", "Telekinesis", "Shield"])
    assert play.screens() <= 2

    play.taps = 0
    play.tap("Stop", row="Telekinesis")
    assert (play.taps, maintained(page)) == (1, ["Light", "Shield"])
    play.tap("Damage", "4")
    assert (play.taps, play.vital("hp"), maintained(page)) == (3, 1, [])
    play.undo().tap("Heal", "1")
    assert (play.vital("hp"), maintained(page)) == (6, ["Light", "Shield"])

    play.tap("More", "Buy a suit", "Spades")
    assert (play.vital("can_cast"), play.vital("xp")) == (True, 10)
    visit(page, "ja/uroboros/casting/")
    assert calculator(page, "uroboros.can_cast").value("can_cast") is True
    assert calculator(page, "uroboros.hand_size").value("hand") == 4
    assert calculator(page, "uroboros.hand_size").fill(maintained=5).value("hand") == 1
    assert maintained(page) == ["Light", "Shield"]


def test_a_new_caster_gains_100_experience_once_and_spends_it(page):
    visit(page, "uroboros/create/")
    form = Panel(page.locator("rule-create")).fill(name="Kai").press("step", "begin_caster")
    form.fill(way="standard", hp=5).press("step", "standard_creation").press("finish")
    expect(page.locator("rule-play[data-live]")).to_contain_text("Kai")
    play = open_screen(page).tap("More", "Gain experience", "100")
    assert (play.result("xp"), play.vital("xp"), stored_state(page, "uroboros")["xp"]) == (100, 100, 100)
    play.tap("More", "New power").fill(name="Flight").go().tap("More", "Raise a power", "Flight")
    assert (play.vital("xp"), stored_state(page, "uroboros")["powers"][-1]) == (70, {"name": "Flight", "rating": 2})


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
