"""On a phone: what is the chance that SAN 45 gets through these five checks without indefinite madness?"""

from playwright.sync_api import expect

from rules_py.books import cthulhu
from rules_py.core import percentage
from tests.browser.reader import calculator, visit

PASTE = "叔父の家\n\n・日記 SANc(0/1d2)\n・血痕【正気度ロール】0／1D3\n1/1d4+1 死体\n\n- It moves: 0/1d4\n1/1d8\n1/1d"


def test_it_is_answered_with_no_tap_after_the_paste(come_back):
    page = come_back({"width": 390, "height": 844}, has_touch=True)
    visit(page, "cthulhu/sanity/#scenario")
    form = calculator(page, "cthulhu.scenario_risk")
    assert form.root.bounding_box()["height"] <= 654
    form.control("san").fill("45")
    form.control("checks").fill(PASTE)
    odds = cthulhu.scenario_risk.odds("indefinite", san=45, checks="0/1d2\n0/1d3\n1/1d4+1\n0/1d4\n1/1d8")
    answer = form.root.locator('output[name="safe"]')
    expect(answer).to_have_text(percentage(odds[False]))
    expect(answer).to_be_visible()
    expect(form.root.locator('output[name="steps"] tbody tr:visible')).to_have_count(5)
    expect(form.root.get_by_text("Line 9 is left out")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
