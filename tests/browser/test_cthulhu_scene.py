"""An evening of Cthulhu: a pasted sheet becomes a save, goes mad, survives a reload, grows, and leaves as a piece."""

import json
import re

from playwright.sync_api import expect

from tests.browser.reader import calculator, sheet, stored_state, visit
from tests.browser.support import ROOT

PASTE = (ROOT / "tests/books/cthulhu/pastes/iachara-text.txt").read_text("utf-8")
MARKUP = "<img src=x onerror=alert(1)>"


def test_a_scene(page):
    visit(page, "cthulhu/review/")
    review = calculator(page, "cthulhu.review_sheet").set("text", "https://iachara.com/view/0")
    expect(review.root.get_by_role("alert")).to_contain_text("Paste a CCFOLIA piece")
    assert review.set("text", PASTE).value("broken") == ["回避", "目星"]
    expect(review.root.get_by_role("link", name="Dodge cap")).to_have_attribute(
        "href", re.compile("new-investigators/#dodge$")
    )
    review.press("create")

    visit(page, "cthulhu/sheet/")
    sheet(page).fill(name=MARKUP, mythos=30)
    calculator(page, "cthulhu.roll_skill").fill(skill="listen").dice(40).press("apply")
    # BTA fails, SAN fails for 5 + 1, Idea passes: hearing things for 20 minutes.
    sanity = calculator(page, "cthulhu.roll_san").fill(loss="1/1d6", bta=True).dice(77, 80, 5, 30, 17, 20)
    assert (sanity.value("loss"), stored_state(page, "cthulhu")["san"]) == (6, 65)
    sanity.press("apply")
    calculator(page, "cthulhu.adjust").fill(what="hp", by=-4).press("apply").press("take-back")

    visit(page, "ja/cthulhu/sheet/")
    summary = calculator(page, "cthulhu.summary")
    assert [summary.value(name) for name in ("san", "hp", "lost_this_hour", "bta_uses")] == [59, 13, 6, 1]
    expect(summary.root).to_contain_text(MARKUP)
    expect(summary.root.locator("rule-countdown")).to_have_text(re.compile(r"^(20|1\d):\d\d$"))
    calculator(page, "cthulhu.roll_san").fill(loss="1/1d6").dice(20).press("apply")
    assert summary.value("san") == 56
    calculator(page, "cthulhu.new_hour").press("apply")
    assert summary.value("lost_this_hour") == 0

    visit(page)
    calculator(page, "cthulhu.end_scenario").dice(71, 8, 1).press("apply")
    data = json.loads(calculator(page, "cthulhu.ccfolia_piece").value("piece"))["data"]
    assert data["name"] == MARKUP
    assert {"CCB<=78 【聞き耳】", "CCB<=31 【BTA判定】"} <= set(data["commands"].splitlines())
    expect(page.locator("rule-log")).to_contain_text(MARKUP)
    expect(page.locator('img[src="x"]')).to_have_count(0)

    visit(page, "cthulhu/sanity/")
    expect(calculator(page, "cthulhu.sanity_flow").control("san")).to_have_value("56")
