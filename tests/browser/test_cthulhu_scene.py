"""An evening of Cthulhu on a phone: a pasted sheet becomes a save, goes mad, fights, grows, and leaves as a piece."""

import json
import re

from playwright.sync_api import expect

from tests.browser.reader import Play, calculator, sheet, stored_state, visit, walk
from tests.browser.support import ROOT

PASTE = (ROOT / "tests/books/cthulhu/pastes/iachara-text.txt").read_text("utf-8")
MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"width": 390, "height": 844}


def test_the_common_things_take_one_tap_or_two(page):
    page.set_viewport_size(PHONE)
    visit(page, "cthulhu/play/")
    play = Play(page).tap("More", "Spend a ticket")
    assert (play.vital("tickets"), play.screens() <= 2) == (0, True)

    play = Play(page).tap("Damage", "4")
    assert (play.taps, play.vital("hp")) == (2, 7)
    assert play.undo().vital("hp") == 11

    play = Play(page).tap("Spot Hidden")
    assert (play.taps, play.result("target")) == (1, 80)
    expect(play.result_bar).to_contain_text("Spot Hidden 80")

    play = Play(page).own_dice().tap("Sanity check", "1/1d6").dice(72, 3)
    assert (play.taps, play.vital("san")) == (2, 55)

    play = Play(page).tap("Attack", "Torch").dice(34, 2, 3)
    assert (play.taps, play.result("damage")) == (2, 5)


def test_a_scene(page):
    page.set_viewport_size(PHONE)
    visit(page, "cthulhu/review/")
    review = calculator(page, "cthulhu.review_sheet")
    expect(review.control("text")).to_have_value("")
    expect(review.root.locator('output[name="verdict"]')).to_be_hidden()
    assert review.press("sample").value("broken") == ["目星"]
    picker = review.root.get_by_label("Open a file")
    for contents, cause in ((PASTE.encode("cp932"), "not UTF-8"), (b"x" * 5_000_000, "too large")):
        picker.set_input_files({"name": "sheet.txt", "mimeType": "text/plain", "buffer": contents})
        expect(review.root.get_by_role("alert")).to_contain_text(cause)
        expect(review.control("text")).to_have_value(re.compile("灯里"))
    picker.set_input_files({"name": "sheet.txt", "mimeType": "text/plain", "buffer": PASTE.encode("utf-8-sig")})
    expect(review.control("text")).to_have_value(PASTE)
    review.set("text", "https://iachara.com/view/0")
    expect(review.root.get_by_role("alert")).to_contain_text("Paste a CCFOLIA piece")
    assert review.set("text", PASTE).value("broken") == ["回避", "目星"]
    expect(review.root.get_by_role("link", name="Dodge cap")).to_have_attribute(
        "href", re.compile("new-investigators/#dodge$")
    )
    review.press("create")
    walk(page, "cthulhu/sheet/")
    sheet(page).fill(name=MARKUP, mythos=30)

    walk(page, "cthulhu/play/")
    play = Play(page).own_dice().tap("Listen").dice(40)
    expect(play.button("Listen")).to_have_attribute("data-marked", "")
    dodge = next(it["value"] for it in stored_state(page, "cthulhu")["skills"] if it["skill"] == "dodge")
    # BTA fails, SAN fails for 5 + 1, Idea passes: vomiting for 20 minutes.
    play.tap("Sanity check").fill(bta=True).tap("1/1d6").dice(77, 80, 5, 30, 19, 20)
    assert (play.result("loss"), play.vital("san")) == (6, 59)
    expect(play.root.locator(".rc-statuses")).to_have_text(re.compile(r"Vomiting (20|1\d):\d\d"))
    assert play.screens() <= 2

    walk(page, "cthulhu/combat/")
    expect(calculator(page, "cthulhu.defend").control("skill")).to_have_value(str(dodge - 20))

    visit(page, "ja/cthulhu/play/")
    play = Play(page).tap("回避").fill(damage="1d6").tap("回避").dice(dodge - 19, 4)
    assert (play.result("target"), play.vital("hp")) == (dodge - 20, 9)
    # BTA was for that check alone, and vomiting adds its 1d2.
    assert play.tap("SANチェック", "1/1d6").dice(20, 2).vital("san") == 56
    assert play.tap("そのほか", "次の1時間へ").vital("lost_this_hour") == 0

    visit(page, "cthulhu/play/")
    play = Play(page).tap("More", "End scenario").dice(71, 8, 1)
    expect(play.result_bar).to_contain_text("Listen +8 → 78")

    walk(page, "cthulhu/sheet/")
    data = json.loads(calculator(page, "cthulhu.ccfolia_piece").value("piece"))["data"]
    assert data["name"] == MARKUP
    assert {"CCB<=78 【聞き耳】", "CCB<=31 【BTA判定】"} <= set(data["commands"].splitlines())
    expect(page.locator("rule-log")).to_contain_text("Listen +8 → 78")
    expect(page.locator("rule-log")).to_contain_text(MARKUP)
    expect(page.locator('img[src="x"]')).to_have_count(0)
