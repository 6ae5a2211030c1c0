"""The answer card in the search box, on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.app.askers import TYPED, Card, require_answer
from tests.browser.reader import Panel, settle
from tests.browser.support import START_MS

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def open_search(page):
    page.locator(".rb-search-button").tap()
    return page.locator(".md-search__input"), page.locator("rule-answer")


def logged(page, book):
    return page.evaluate("book => Object.keys(localStorage).filter(it => it.startsWith(`rulebook:${book}:log:`))", book)


def test_a_late_answer_moves_no_result_and_the_box_then_answers_any_book(open_page, site):
    page, held = open_page(base_url=site.url, **PHONE), []
    page.context.route("**/*.wasm.bin", lambda route, _: held.append(route))
    page.goto("./")
    box, card = open_search(page)
    results = page.locator(".md-search-result__list")

    box.fill("how does combat work")
    expect(results.locator("a").first).to_be_visible()
    expect(card).to_be_hidden()
    box.fill("keeper")
    expect(card).to_contain_text("The person who runs the game")
    box.fill("2d6")
    box.fill("max hp vit 18 level 3")
    expect(card).to_contain_text("The calculators are starting")
    top = results.evaluate("it => it.offsetTop")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(card.locator("output")).to_have_text("21", timeout=START_MS)
    assert results.evaluate("it => it.offsetTop") == top

    box.fill("max hp 18 3")
    card.get_by_role("button", name="VIT").tap()
    expect(card.locator("output")).to_have_text("21")
    box.fill("max hp vit 16")
    card.locator('input[name="level"]').fill("5")
    settle(page)
    card.get_by_role("link", name="Open").tap()
    calculator = Panel(page.locator("rule-calculator[data-linked]"))
    expect(calculator.control("vit")).to_have_value("16")
    expect(calculator.control("level")).to_have_value("5")
    expect(calculator.root).to_be_in_viewport()

    # The calculator is on this page now, and the second time the address is the same too.
    for _ in range(2):
        calculator.set("vit", 9)
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        box, card = open_search(page)
        box.fill("max hp vit 17 level 2")
        settle(page)
        card.get_by_role("link", name="Open").tap()
        expect(calculator.control("vit")).to_have_value("17")
        expect(calculator.root).to_be_in_viewport()

    box, card = open_search(page)
    box.fill("1d6+10" + "+1" * 150)
    expect(card).to_contain_text("at most 200 characters")
    box.fill("１ｄ１００")
    expect(card).to_contain_text("mean 50.5")
    assert logged(page, "cypher") == []
    for rolls in (1, 2):
        box.press("Enter")
        settle(page)
        assert len(logged(page, "cypher")) == rolls
    expect(card.locator('output[name="total"]')).to_have_text(card.locator(".rc-die").inner_text())

    # Enter may come before the answer does.
    box.evaluate("""it => {
        it.value = "CCB<=60";
        it.dispatchEvent(new Event("input", {bubbles: true}));
        it.form.requestSubmit();
    }""")
    expect(card.locator('output[name="outcome"]')).to_be_visible()
    assert len(logged(page, "cthulhu")) == 1

    box.evaluate("""it => ["3d6", "in the rain"].forEach(query => {
        it.value = query;
        it.dispatchEvent(new Event("input", {bubbles: true}));
    })""")
    settle(page)
    expect(card).to_be_hidden()


def test_every_subject_leads_to_a_page_that_shows_it(site):
    for file in site.folder.glob("**/answers.json"):
        for subject in json.loads(file.read_bytes()):
            page, _, anchor = subject.get("to", "").partition("#")
            html = (file.parent / subject["base"] / page / "index.html").read_text("utf-8")
            assert not anchor or f'id="{anchor}"' in html, subject["id"]
            if page and subject["kind"] in ("rule", "table"):
                assert f'data-{subject["kind"]}="{subject["id"]}"' in html, subject["id"]


@pytest.mark.parametrize(("query", "subject", "said"), TYPED)
def test_queries_are_answered_among_all_the_names_of_the_built_site(site, query, subject, said):
    subjects = [{"names": [], **it} for it in json.loads((site.folder / "answers.json").read_bytes())]
    require_answer(Card(query, "cthulhu", subjects=subjects), subject, said)
