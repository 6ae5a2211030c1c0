"""Guided creation, interrupted at every step."""

import pytest
from playwright.sync_api import expect

from rules_py.books.cypher.terms import ABILITIES
from rules_py.core.examples import agrees
from tests.browser.reader import guide, onward, stored_state, visit


def first_option(form):
    return form.root.locator("[data-awaited] button").first.get_attribute("value")


# For each book: what is done at each step after the name, and what the save must then hold.
GUIDES = {
    "cthulhu": (
        [
            lambda form: form.fill(**{"known.pow": 13, "known.edu": 17}).press("roll"),
            lambda form: form.press("add", "rerolls").set("rerolls.0.ability", "pow").dice(4, 4, 3),
            lambda form: form.set("occupation", "記者"),
            lambda form: form.press("add", "purchases=listen").set("purchases.0.occupation", 45),
        ],
        {"san": 55, "profile": {"occupation": "記者"}, "skills": [{"value": 70}], "purchases": [{"occupation": 45}]},
    ),
    "cypher": (
        [
            lambda form: form.press("roll").choose(first_option(form)).choose(first_option(form)),
            lambda form: form.fill(**{f"totals.{name}": 12 for name in ABILITIES}),
            lambda form: form.fill(class_name="サイファー", class_card=0, level=3),
            lambda form: form.set("skills.0.name", "回避").set("skills.0.growth", "1/2").set("points_spent", 2),
            lambda form: form.set("purchases.0.item", "ダガー").set("purchases.0.price", 10),
        ],
        {"level": 3, "totals": {"MEN": 12}, "progress": {"skill_points": 4}, "purchases": [{"price": 10}]},
    ),
    "wasteland": (
        [
            lambda form: form.fill(body=8, agility=4, perception=6, mind=2, unique_action=True),
            lambda form: form.fill(sixth="胆力", unique="はったり"),
        ],
        {"members": [{"name": "灯里 <b>", "body": 8, "mind": 2, "sixth": "胆力", "unique": "はったり"}]},
    ),
    "uroboros": (
        [
            lambda form: form.fill(way="advanced", hp=6),
            lambda form: form.set("hand", ["QH", "KH", "joker1"]),
            lambda form: form.set("magic_suits", ["hearts"]).press("add", "powers").set("powers.0.name", "飛行"),
        ],
        {"hp": 6, "magic_suits": ["hearts"], "powers": [{"name": "飛行", "rating": 1}]},
    ),
}

SHOWN = """root => ({
    step: root.querySelector("[aria-current]").dataset.argument,
    controls: [...root.querySelectorAll("input, select, textarea")].map(it => [it.name, it.value, it.checked]),
    values: [...root.querySelectorAll("output")].map(it => [it.name, it.dataset.value]) })"""


def interrupt(page):
    """Leave by a link and come Back, switch language, and reload."""
    before = guide(page).root.evaluate(SHOWN)
    page.locator(".rb-eyebrow a").click()
    expect(page.locator("rule-create")).to_have_count(0)
    page.go_back()
    assert guide(page).root.evaluate(SHOWN) == before
    lang = page.locator("html").get_attribute("lang")
    page.locator("header a[hreflang]").click()
    expect(page.locator("html")).not_to_have_attribute("lang", lang)
    assert guide(page).root.evaluate(SHOWN) == before
    visit(page)
    assert guide(page).root.evaluate(SHOWN) == before


@pytest.mark.parametrize("book", GUIDES)
def test_nothing_is_lost_at_any_step_and_it_ends_on_the_play_screen(come_back, book):
    steps, saved = GUIDES[book]
    page = come_back(viewport={"width": 390, "height": 844})
    visit(page, f"{book}/create/")
    for step in (lambda form: form.set("name", "灯里 <b>"), *steps):
        step(guide(page))
        interrupt(page)
        for pinned in page.locator(".rc-onward :is(output, .rc-main)").all():
            expect(pinned).to_be_in_viewport(ratio=1)
        onward(guide(page))
    expect(page.locator("rule-play[data-live]")).to_contain_text("灯里 <b>")
    assert agrees(saved, stored_state(page, book))


def test_the_enter_that_confirms_a_converted_name_does_not_leave_the_step(come_back):
    page = come_back()
    visit(page, "cthulhu/create/")
    guide(page).set("name", "灯里")
    step = page.locator("rule-create [aria-current]")
    first, name = step.get_attribute("data-argument"), page.locator('rule-create input[name="name"]')
    # As Safari sends it: the composition is already over.
    name.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(page.locator("rule-create[data-pending]")).to_have_count(0)
    expect(step).to_have_attribute("data-argument", first)
    name.press("Enter")
    expect(step).not_to_have_attribute("data-argument", first)
