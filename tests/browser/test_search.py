"""Search, through Material's box and result list."""

import json
import re
import subprocess
import sys
from unicodedata import normalize

import pytest
from playwright.sync_api import expect

from tests.browser.profiles import TOUCHING
from tests.browser.reader import settle, visit
from tests.browser.support import ROOT, serving, wait_live

pytestmark = TOUCHING

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
FIRST_AID = r"cthulhu/wounds/#first-aid"
MAX_HP = r"cypher/hp-and-mp/#max-hp"
SANITY = r"cthulhu/sanity/"


def results(page, query):
    page.locator(".md-search__input").fill(query)
    expect(page.locator(".md-search-result__list")).to_have_attribute("data-query", query)
    return page.locator(".md-search-result__link")


@pytest.mark.parametrize("root", ["", "ja/"])
def test_japanese_leads_to_the_rule_first_with_the_match_highlighted(page, site, root):
    page.goto(f"{root}credits/")
    for query, address in {
        "応急手当": FIRST_AID,
        "正気度": SANITY,
        "複合ロール": r"cthulhu/wounds/#combined",
        "最大HP": MAX_HP,
        "最大ＨＰ": MAX_HP,
    }.items():
        first = results(page, query).first
        expect(first).to_have_attribute("href", site.url + root + address)
        assert normalize("NFKC", query) in [normalize("NFKC", it) for it in first.locator("mark").all_text_contents()]


def test_width_case_kana_and_language_do_not_matter(page):
    page.goto("ja/credits/")
    for query, address in {
        " 最大ｈｐ　": MAX_HP,
        "最大 hp": MAX_HP,
        "〈応急手当〉": FIRST_AID,
        "おうきゅうてあて": FIRST_AID,
        "FIRST AID": FIRST_AID,
        "ｼｮｳｷﾄﾞ": SANITY,
    }.items():
        expect(results(page, query).first).to_have_attribute("href", re.compile(f"{address}$"))
    expect(results(page, "ボーナス").filter(has_text="ダメージボーナス").first).to_be_visible()


@pytest.mark.parametrize("width", [390, 1400])
def test_a_key_does_not_restyle_the_page(come_back, browser, width):
    page = come_back(viewport={"width": width, "height": 800})
    page.goto("cthulhu/combat/")
    wait_live(page)
    results(page, "how does comb")
    page.screenshot()
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    results(page, "how does reviv")
    page.screenshot()
    events = json.loads(browser.stop_tracing())["traceEvents"]
    restyled = [it["args"].get("elementCount", 0) for it in events if it["name"] == "UpdateLayoutTree"]
    assert 0 < max(restyled) < 250


def test_a_query_is_only_text(page):
    page.goto("credits/")
    links = results(page, '"><img src=x onerror=alert(1)> parry (.*')
    expect(links.locator("mark").first).to_be_visible()
    expect(page.locator(".md-search img")).to_have_count(0)
    assert [href for href in links.evaluate_all("all => all.map(it => it.href)") if "onerror" in href] == []
    page.locator(".md-search__input").clear()
    page.keyboard.insert_text("dodge " * 100)
    assert len(page.locator(".md-search__input").input_value()) == 200


def test_the_index_is_fetched_once_and_only_when_wanted(first_visit):
    page = first_visit
    fetched = []
    page.on("request", lambda request: re.search(r"(search|answers)\.json", request.url) and fetched.append(request))
    page.goto("")
    wait_live(page)
    assert fetched == []
    results(page, "sanity").first.click()
    expect(page.locator("[data-book=cthulhu]")).to_be_visible()
    expect(results(page, "tarot").first).to_have_attribute("href", re.compile("rules/cypher/"))
    assert len(fetched) == 2


def test_a_failed_download_is_reported_and_tried_again(open_page, site):
    page = open_page(base_url=site.url, allow="ERR_FAILED")
    page.route("**/search.json", lambda route: route.abort())
    page.goto("credits/")
    page.locator(".md-search__input").fill("san")
    expect(page.locator(".md-search-result__meta")).to_contain_text("could not be loaded")
    page.unroute("**/search.json")
    expect(results(page, "sanity").first).to_be_visible()


def test_by_keyboard(page):
    visit(page, "credits/")
    page.keyboard.press("/")
    page.keyboard.type("first aid")
    links = page.locator(".md-search-result__link")
    expect(links.first).to_have_attribute("href", re.compile(FIRST_AID))
    expect(page.locator(".md-search-result__list")).to_have_attribute("data-query", "first aid")
    settle(page)
    card = page.locator("rule-answer")
    for stop in (card.get_by_role("link", name="Glossary"), card.get_by_role("button"), links.first, links.nth(1)):
        page.keyboard.press("ArrowDown")
        expect(stop).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(links.first).to_be_focused()
    page.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    page.keyboard.press("/")
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(FIRST_AID))
    expect(page.locator("#" + FIRST_AID.partition("#")[2])).to_be_in_viewport()


def test_keys_typed_during_a_search_share_the_next_and_the_same_results_keep_the_focus(page):
    page.goto("credits/")
    links = results(page, "parrying")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(links.nth(1)).to_be_focused()
    page.locator(".md-search__input").evaluate("""box => {
        const { postMessage } = Worker.prototype;
        window.asked = [];
        Worker.prototype.postMessage = function (message, ...rest) {
            if (message.query) asked.push(message.query);
            postMessage.call(this, message, ...rest) };
        for (box.value of ["parr", "parry", "parrying "]) box.dispatchEvent(new Event("input")) }""")
    expect(page.locator(".md-search-result__list")).to_have_attribute("data-query", "parrying ")
    expect(links.nth(1)).to_be_focused()
    assert page.evaluate("asked") == ["parrying "]


def test_on_a_phone(come_back):
    page = come_back(**PHONE)
    page.goto("ja/credits/")
    page.locator(".rb-search-button").tap()
    expect(page.locator(".md-search__input")).to_be_focused()
    results(page, "最大HP").first.tap()
    expect(page.locator("#" + MAX_HP.partition("#")[2])).to_be_in_viewport()
    expect(page.locator(".md-search-result__list")).to_be_hidden()


def open_on_a_phone(page, query):
    page.locator(".rb-search-button").tap()
    return results(page, query)


def expect_to_stay_at(page, heading):
    expect(page).to_have_url(re.compile(f"{heading}$"))
    expect(page.locator(heading)).to_be_in_viewport()
    # Material would put the page back a tenth of a second after the search closed.
    page.wait_for_timeout(600)
    assert 0 <= page.locator(heading).bounding_box()["y"] < 200


def test_a_result_on_the_same_page_is_scrolled_to_and_stays(come_back):
    page = come_back(**PHONE)
    page.goto("cthulhu/combat/")
    # The second time, the address is the result's already.
    for _ in range(2):
        page.locator("#role-play").scroll_into_view_if_needed()
        open_on_a_phone(page, "parrying").first.tap()
        expect_to_stay_at(page, "#parry")
    open_on_a_phone(page, "revival").first.tap()
    expect_to_stay_at(page, "#revival")
    page.goto("cthulhu/wounds/")
    open_on_a_phone(page, "revival").first.tap()
    expect_to_stay_at(page, "#revival")


def test_back_closes_the_search_and_only_then_leaves_the_page(come_back, site):
    page = come_back(**PHONE)
    page.goto("credits/")
    open_on_a_phone(page, "parry").first.tap()
    expect_to_stay_at(page, "#parry")
    page.evaluate("scrollBy(0, 300)")
    offset = page.evaluate("scrollY")

    links = open_on_a_phone(page, "dodge")
    page.wait_for_timeout(500)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.go_back()
    expect(links.first).to_be_hidden()
    page.wait_for_timeout(300)
    assert (page.url, page.evaluate("scrollY")) == (f"{site.url}cthulhu/combat/#parry", offset)

    # Closed in another way, the search leaves no step behind.
    open_on_a_phone(page, "dodge")
    page.locator("label.md-search__icon").tap()
    expect(links.first).to_be_hidden()
    page.wait_for_timeout(300)
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Credits")


def test_an_ime_neither_opens_a_result_nor_is_told_that_nothing_matches(page, site):
    page.goto("ja/credits/")
    box, status = page.locator(".md-search__input"), page.locator(".md-search-result__meta")
    results(page, "")
    ime = page.context.new_cdp_session(page)

    def compose(text):
        ime.send("Input.imeSetComposition", {"text": text, "selectionStart": len(text), "selectionEnd": len(text)})

    status.evaluate(
        "it => new MutationObserver(() => it.said.push(it.dataset.state)).observe(it, {childList: !!(it.said = [])})"
    )
    for text in ("ｋ", "ぬぽ", "ぬぽぺｐ", "お", "おうｋ", "おうきゅうｔ", "おうきゅうてあて"):
        compose(text)
        page.wait_for_timeout(50)
    expect(page.locator(".md-search-result__link").first).to_have_attribute("href", re.compile(FIRST_AID))
    assert set(status.evaluate("it => it.said")) == {"found"}
    box.evaluate("it => it.form.requestSubmit()")
    ime.send("Input.insertText", {"text": "応急手当"})
    expect(page.locator(".md-search-result__list")).to_have_attribute("data-query", "応急手当")
    assert page.url == f"{site.url}ja/credits/"
    box.press("Enter")
    expect(page).to_have_url(re.compile(FIRST_AID))


def test_a_result_on_a_sites_first_page_opens_that_page(page, site, open_page, tmp_path):
    page.goto("credits/")
    results(page, "choose a book").first.click()
    expect(page.locator("article[data-page=home]")).to_be_visible()

    book = tmp_path / "book"
    for command in (["new", book, "--python"], ["build", tmp_path / "out", "--project", book]):
        subprocess.run([sys.executable, "-m", "rules_py", *command], cwd=ROOT, check=True)
    with serving(tmp_path / "out") as server:
        starter = open_page()
        starter.goto(server.url)
        address = results(starter, "forcing doors").first.get_attribute("href")
        assert address.partition("#")[0] == server.url
