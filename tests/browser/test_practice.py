"""Practice in a browser: what it keeps, and that nothing moves."""

from playwright.sync_api import expect

from rules_py.app.learn.practice import pose
from rules_py.core.library import Library
from tests.browser.reader import Panel, second_tab, visit
from tests.browser.support import wait_until

KINDS = Library.builtin().book("grail").questions
SHIFTS = """window.shifted = 0;
new PerformanceObserver(list => { for (const it of list.getEntries()) if (!it.hadRecentInput) shifted += it.value })
  .observe({type: "layout-shift", buffered: true})"""


def answers(page):
    """The right answer to each question of the stored set, which must be the one on the page."""
    token = page.evaluate("JSON.parse(localStorage['rulebook:grail:practice']).set")
    _, seed, *kinds = token.split(".")
    posed = [pose(KINDS[kind], int(seed)) for kind in kinds]
    lang = page.locator("html").get_attribute("lang")
    expect(page.locator(".rc-wording")).to_have_text([it.wording.say(lang) for it in posed])
    return {it.name: it.right for it in posed}


def test_a_set_is_kept_and_what_was_missed_is_on_the_first_page(come_back):
    page = come_back(viewport={"width": 390, "height": 844})
    page.add_init_script(SHIFTS + "; Math.random = () => 0.5")
    page.goto("grail/practice/")
    dealt = page.locator(".rc-wording").all_inner_texts()
    assert dealt != [pose(kind, 1).wording.en for kind in KINDS.values()][:8]
    wait_until(page, "rule-practice[data-live]")
    expect(page.locator("rule-practice")).to_be_visible()
    assert (page.locator(".rc-wording").all_inner_texts(), page.evaluate("shifted")) == (dealt, 0)

    right, practice = answers(page), Panel(page.locator("rule-practice"))
    practice.set("critical_chain", "たぶん").control("critical_chain").press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Answer with a whole number.")
    practice.set("critical_chain", right["critical_chain"]).press("check", "critical_chain")
    practice.set("fumbled_total", right["fumbled_total"] + 1).press("check", "fumbled_total")
    expect(page.locator('[data-ask="fumbled_total"] .rc-verdict')).to_be_focused()
    rule = page.locator('[data-ask="fumbled_total"]').get_by_role("link", name="Read the rule")
    rule.scroll_into_view_if_needed()
    top = rule.bounding_box()["y"]
    rule.click()
    expect(page.locator("#fumble")).to_be_in_viewport()
    page.go_back()
    expect(page.locator(".rc-score")).to_have_text("1 right, 2 of 8 answered")
    expect(rule).to_be_in_viewport()
    assert abs(rule.bounding_box()["y"] - top) < 2

    other = second_tab(page)
    other.add_init_script(SHIFTS)
    visit(other, "ja/grail/practice/")
    expect(other.locator(".rc-score")).to_have_text("全8問中 2問に解答、正解 1問")
    assert (answers(other), other.evaluate("shifted")) == (right, 0)
    Panel(other.locator("rule-practice")).press("new")
    expect(page.locator(".rc-score")).to_have_text("0 right, 0 of 8 answered")
    assert next(iter(answers(page))) == "fumbled_total"

    visit(other, "grail/")
    expect(other.locator("rule-progress")).to_contain_text("1 of 11 learnt")
    assert other.evaluate("shifted") == 0
    other.locator("rule-progress").get_by_role("link", name="Fumbles").click()
    expect(other.locator("#fumble")).to_be_in_viewport()


def test_a_long_list_to_review_fits_a_phone(come_back):
    page = come_back(viewport={"width": 390, "height": 844})
    visit(page, "grail/practice/")
    for _ in range(8):
        Panel(page.locator("rule-practice")).press("tell")
    visit(page, "grail/")
    page.get_by_text("To review (8)").click()
    links = page.locator(".rc-missed a")
    expect(links).to_have_count(8)
    for link in links.all():
        expect(link).to_be_in_viewport(ratio=1)


def test_practice_works_with_storage_that_refuses_everything(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }")
    visit(page, "grail/practice/#set=1.7.fumbled_total")
    practice = Panel(page.locator("rule-practice"))
    practice.set("fumbled_total", pose(KINDS["fumbled_total"], 7).right).press("check", "fumbled_total")
    expect(page.locator(".rc-score")).to_have_text("1 right, 1 of 1 answered")
    expect(page.get_by_role("alert")).to_have_count(0)
