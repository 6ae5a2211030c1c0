"""A ruling is changed with one tap, and the pages follow."""

import json

from playwright.sync_api import expect

from tests.browser.reader import calculator, visit

KEY = "rulebook:cthulhu:settings"


def test_a_page_follows_its_table_and_comes_back(page):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, "cthulhu/checks/")
    article, table = page.locator("article"), page.locator('figure[data-table="cthulhu.outcome_table"]')
    note = page.locator('[data-example="cthulhu-check-low-skill"] .rc-differs')
    check = calculator(page, "cthulhu.check").set("target", 2).press("clear").dice(4)
    assert check.value("outcome") == "failure"
    expect(note).to_be_hidden()

    other, head = page.locator(".ruling").get_by_label("Counts whatever the target"), page.locator(".rb-overruling")
    page.locator(".ruling:has([name=edges]) > summary").click()
    other.evaluate("it => it.scrollIntoView({ block: 'center' })")
    before = other.bounding_box()["y"]
    other.check()
    expect(head.first).to_be_in_viewport()
    expect(head.first).to_contain_text("Counts whatever the target")
    assert abs(other.bounding_box()["y"] - before) < 2
    expect(check.root.locator('output[name="outcome"]')).to_have_text("Critical")
    expect(table.locator('[data-row="critical"] td').first).to_have_text("1–5")
    expect(table.locator("[aria-current]")).to_have_attribute("data-row", "critical")
    expect(note).to_contain_text("This keeps to the book's rules.")
    expect(article).to_contain_text("Read those dice yourself.")

    page.locator(".ruling").get_by_label("Must also pass").check()
    expect(table).to_contain_text("A success on 1–5")
    expect(note).to_be_hidden()
    expect(head.first).to_be_hidden()
    assert page.evaluate("key => localStorage.getItem(key)", KEY) is None


def test_the_books_figure_is_struck_out_until_python_answers(first_visit):
    page = first_visit
    item = json.dumps({"format": 1, "name": "", "values": {"idea_from": 3, "indefinite_window": "check"}})
    page.add_init_script(f"localStorage.setItem({json.dumps(KEY)}, {json.dumps(item)})")
    held = []
    page.context.route("**/*.wasm.bin", lambda route: held.insert(0, route))
    page.goto("cthulhu/reference/")
    idea, cap = (page.locator(f'[data-figure="{name}"]').first for name in ("idea_from", "skill_cap"))
    expect(idea).to_have_css("text-decoration-line", "line-through")
    expect(cap).to_have_css("opacity", "1")
    expect(page.get_by_text("in one check")).to_be_visible()
    expect(page.get_by_text("counted over one game hour")).to_be_hidden()

    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(idea).to_have_text("3", timeout=60_000)
    expect(idea).to_have_css("text-decoration-line", "none")
