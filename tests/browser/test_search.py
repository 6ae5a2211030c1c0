"""Search, through Material's box and result list."""

import re
from unicodedata import normalize

import pytest
from playwright.sync_api import expect

from tests.browser.support import wait_live

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
FIRST_AID = r"cthulhu/wounds/#first-aid"
MAX_HP = r"cypher/hp-and-mp/#max-hp"
SANITY = r"cthulhu/sanity/"


def results(page, query):
    page.locator(".md-search__input").fill(query)
    expect(page.locator(".md-search-result__meta")).to_have_text(re.compile("found|見つかり"))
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
        assert normalize("NFKC", query) in [normalize("NFKC", it) for it in first.locator("mark").all_inner_texts()]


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


def test_a_query_is_only_text(page):
    page.goto("credits/")
    expect(results(page, "<img src=x onerror=alert(1)> (.*")).to_have_count(0)
    expect(page.locator(".md-search-result__meta")).to_contain_text("Nothing found")


def test_the_index_is_fetched_once_and_only_when_wanted(page):
    fetched = []
    page.on("request", lambda request: "search" in request.url and fetched.append(request.url))
    page.goto("")
    wait_live(page)
    assert fetched == []
    results(page, "sanity").first.click()
    expect(page.locator("[data-book=cthulhu]")).to_be_visible()
    expect(results(page, "tarot").first).to_have_attribute("href", re.compile("rules/cypher/"))
    assert len(fetched) == 1


def test_a_failed_download_is_reported_and_tried_again(open_page, site):
    page = open_page(base_url=site.url, allow="ERR_FAILED")
    page.route("**/search.json", lambda route: route.abort())
    page.goto("credits/")
    page.locator(".md-search__input").fill("san")
    expect(page.locator(".md-search-result__meta")).to_contain_text("could not be loaded")
    page.unroute("**/search.json")
    expect(results(page, "sanity").first).to_be_visible()


def test_by_keyboard(page):
    page.goto("credits/")
    page.keyboard.press("/")
    page.keyboard.type("first aid")
    links = page.locator(".md-search-result__link")
    expect(links.first).to_have_attribute("href", re.compile(FIRST_AID))
    page.keyboard.press("ArrowDown")
    expect(links.first).to_be_focused()
    page.keyboard.press("Escape")
    expect(links.first).to_be_hidden()
    page.keyboard.press("/")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(FIRST_AID))
    expect(page.locator("#" + FIRST_AID.partition("#")[2])).to_be_in_viewport()


def test_on_a_phone(open_page, site):
    page = open_page(base_url=site.url, **PHONE)
    page.goto("ja/credits/")
    page.locator(".rb-search-button").tap()
    expect(page.locator(".md-search__input")).to_be_focused()
    results(page, "最大HP").first.tap()
    expect(page.locator("#" + MAX_HP.partition("#")[2])).to_be_in_viewport()
    expect(page.locator(".md-search-result__list")).to_be_hidden()
