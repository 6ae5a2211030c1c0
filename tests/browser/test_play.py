"""What holds on every play screen, for a player in a hurry."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_py.books import cthulhu
from tests.browser.profiles import TOUCHING
from tests.browser.reader import (
    PANELS,
    Play,
    calculator,
    double_tap,
    second_tab,
    settle,
    stored_state,
    tap,
    tour,
    visit,
)
from tests.browser.support import build, serving

pytestmark = TOUCHING

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def phone(come_back):
    return come_back(viewport=PHONE, has_touch=True)


def kept(page, *kinds):
    items = page.evaluate("({...localStorage})")
    return {key: text for key, text in items.items() if key.split(":")[2:3] in [[kind] for kind in kinds]}


def begin(page, address):
    visit(page, address)
    return Play(page).tap("Use the example")


@pytest.mark.parametrize("address", PANELS)
def test_a_half_typed_move_survives_a_reload_back_and_a_second_tab_and_is_played_once(phone, address):
    opener, name, typed = PANELS[address]
    play = begin(phone, address)
    before = kept(phone, "save", "group")
    double_tap(play.root.locator(f"button{opener}").first)
    play.fill(**{name: typed})
    box = f'.rc-result-bar input[name="{name}"]'

    visit(phone)
    expect(phone.locator(box)).to_have_value(typed)
    phone.locator(".rc-under a").first.evaluate("link => link.click()")
    expect(phone.locator("rule-sheet[data-live]")).to_be_visible()
    phone.go_back()
    expect(phone.locator(box)).to_have_value(typed)
    other = second_tab(phone)
    visit(other, phone.url)
    expect(other.locator(box)).to_have_value(typed)
    assert (kept(phone, "save", "group"), kept(phone, "log")) == (before, {})

    double_tap(other.locator(".rc-result-bar [data-go]"))
    expect(play.result_bar.locator(".rc-result")).to_be_visible()
    assert len(kept(phone, "log")) == 1
    assert kept(phone, "save", "group") != before
    double_tap(play.root.locator('[data-action="undo"]'))
    assert kept(phone, "save", "group") == before


@pytest.mark.parametrize("lang", ["", "ja/"])
def test_each_fits_two_phone_screens_keeps_its_ends_in_view_and_uses_a_desktop(phone, lang):
    play = Play(phone)
    for address in tour(phone, (lang + it for it in PANELS)):
        assert play.screens() <= 2, address
        for top in (0, 10_000):
            phone.evaluate("top => scrollTo(0, top)", top)
            expect(play.root.locator(".rc-vitals output").first, address).to_be_in_viewport(ratio=1)
            expect(play.root.locator('[data-action="undo"]'), address).to_be_in_viewport(ratio=1)
        phone.set_viewport_size({"width": 1400, "height": 900})
        assert play.root.bounding_box()["width"] > 900, address
        phone.set_viewport_size(PHONE)


def test_dice_that_were_seen_stay_until_their_question_is_answered(phone):
    play = begin(phone, "cthulhu/play/").own_dice().tap("Idea")
    phone.keyboard.type("9")
    settle(phone)
    visit(phone)
    expect(play.result_bar.locator('[name="dice"]')).to_have_value("9")
    play.result_bar.locator('[name="dice"]').fill("90")
    play.tap("OK")
    other = second_tab(phone)
    visit(other, phone.url.replace("/cthulhu/", "/ja/cthulhu/"))
    expect(Play(other).result_bar).to_contain_text("90")
    Play(other).choose("reroll").dice(20)
    expect(play.result_bar.locator(".rc-die")).to_have_text(["90", "20"])
    assert (play.result("outcome"), play.vital("tickets")) == ("success", 0)


def test_a_second_tap_elsewhere_is_ignored_but_steppers_count_every_one(phone):
    play = begin(phone, "cthulhu/play/")
    double_tap(play.root.locator('[data-action="up"][data-argument="modifier"]').first)
    step = cthulhu.roll_skill.inputs["modifier"].kind.step
    expect(play.root.locator('[name="modifier"]').first).to_have_value(str(2 * step))
    play.tap("Damage")
    phone.wait_for_timeout(520)
    play.root.evaluate("""async root => {
        root.querySelector('.rc-result-bar .rc-tile').click();
        while (root.hasAttribute('data-pending')) await new Promise(requestAnimationFrame);
        root.querySelector('[data-action="undo"]').click() }""")
    settle(phone)
    assert (len(kept(phone, "log")), play.result_bar.locator(".rc-result").count()) == (1, 1)


def test_a_book_written_with_lends_applies_and_creates_gets_a_screen(open_page, tmp_path):
    with serving(tmp_path) as server:
        build(tmp_path, server.url, "--project", Path(__file__).with_name("scouts"))
        page = open_page()
        visit(page, server.url)
        leap = calculator(page, "scouts.leap").set("bonus", 2).press("create")
        assert stored_state(page, "scouts") == {"name": "Newcomer", "bonus": 2, "best": 9}
        tap(leap.set("wind", 1).root.locator("a.rc-way"))
        expect(page.locator("rule-play[data-live]")).to_be_visible()
        play = Play(page).own_dice().go().dice(6, 5)
        assert (play.result("metres"), play.vital("best")) == (14, 14)
        assert play.undo().vital("best") == 9
