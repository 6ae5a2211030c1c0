"""A day in the wasteland, played on a phone, and the rule layers' switches."""

from playwright.sync_api import expect

from tests.browser.reader import Play, calculator, guide, onward, settle, sheet, stored_state, visit, walk

PHONE = {"width": 390, "height": 844}


def switch(page, name, on):
    page.locator(f'rule-switch[data-name="{name}"] input').set_checked(on)
    settle(page)


def members(page, field):
    return [member[field] for member in stored_state(page, "wasteland")["members"]]


def roll(play, face):
    play.result_bar.locator("[data-awaited] input").fill(str(face))
    return play.tap("OK")


def test_a_day_and_a_night(page):
    page.set_viewport_size(PHONE)
    visit(page, "wasteland/play/")
    play = Play(page).tap("Examine", row="Nagi")
    assert (play.taps, members(page, "acted")) == (1, [True, False])
    expect(play.row("Nagi")).to_contain_text("Has acted")

    play.own_dice().fill(modifier=-2)
    expect(play.button("Strike", row="Goro")).to_have_text("Strike 7")
    assert roll(play.tap("Strike", row="Goro"), 5).result("degree") == 2
    expect(play.result_bar).to_contain_text("Goro: Strike 7")
    expect(play.button("Strike", row="Goro")).to_have_text("Strike 9")
    assert Play(page).tap("End cycle").taps == 1

    play.tap("Move").fill(who=1, to="Tower").go()
    play.tap("Move").fill(to="ｔｏｗｅｒ ").go()
    assert (play.vital("place"), members(page, "apart")) == ("Tower", ["", ""])
    roll(play.tap("Event", "Goro"), 8).choose("run")
    expect(play.button("Run", row="Goro")).to_be_disabled()
    assert Play(page).tap("Damage", "4 damage", "Nagi").taps == 3
    expect(play.row("Nagi")).to_contain_text("Incapacitated")
    play.undo().tap("Supplies −", "Water −2", "Mark acted", "Everyone")

    play.tap("End cycle").choose(1).choose(2).choose("think")
    assert (members(page, "weakness"), members(page, "disabled")) == ([0, 1], [["think"], ["run"]])
    assert [play.vital(name) for name in ("cycle", "water", "food")] == [3, 0, 0]
    expect(play.tap("More", "End session").button("Enough supplies")).to_be_disabled()
    play.tap("Supplies +", "Water +2", "Supplies +", "Food +2", "More", "End session", "Enough supplies")
    assert (members(page, "weakness"), members(page, "disabled")) == ([0, 0], [[], []])


def test_a_party_is_made_from_the_character_page_and_fits_a_phone(page):
    page.set_viewport_size(PHONE)
    visit(page, "ja/wasteland/character/")
    calculator(page, "wasteland.abilities").root.locator(".rc-way").click()
    onward(onward(guide(page).set("name", "ナギ")).fill(body=17))
    walk(page, "ja/wasteland/create/")
    onward(onward(guide(page).set("name", "<b>Goro</b>")).fill(mind=17))
    play = Play(page)
    expect(play.row("Goro")).to_contain_text("<b>Goro</b>")
    for name in "CDEFGH":
        play.tap("そのほか", "キャラクター追加").fill(name=name).go()
    assert members(page, "name") == ["ナギ", "<b>Goro</b>", *"CDEFGH"]
    assert play.screens() <= 2

    walk(page, "ja/wasteland/sheet/")
    sheet(page).press("remove", "members.0")
    walk(page, "ja/wasteland/play/")
    play.tap("殴る", row="C")
    assert members(page, "acted")[:3] == [False, True, False]


def test_prose_and_calculators_follow_the_layers(page):
    visit(page, "wasteland/survival/")
    night = calculator(page, "wasteland.night").fill(damage=3)
    assert night.value("incapacitated") is True
    switch(page, "unique_action", on=True)
    assert night.value("incapacitated") is False
    switch(page, "survival", on=False)
    expect(page.locator("#night-check")).to_be_hidden()

    visit(page, "ja/wasteland/sheet/")
    board = calculator(page, "wasteland.party_board")
    assert board.value("water") is None
    expect(board.root).to_contain_text("固有")
