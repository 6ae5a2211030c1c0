"""The language switch, glossary terms, the menu, light and dark, and printing."""

import re

import pytest
from playwright.sync_api import expect

from rules_py.core.library import Library

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
RULES = "cthulhu/sanity/"


def first_term(page):
    page.goto(RULES)
    return page.locator("a.rb-term").first


def paper(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_language_switch_keeps_the_page_and_heading_after_instant_navigation(page, site):
    page.goto("cthulhu/", wait_until="networkidle")
    page.evaluate("window.sameDocument = true")
    page.locator(f".rb-menu a[href$='{RULES}']").click()
    expect(page.locator("article")).to_have_attribute("data-page", "sanity")
    assert page.evaluate("window.sameDocument")
    heading = page.locator("article h2").nth(1)
    anchor = heading.get_attribute("id")
    heading.evaluate("heading => heading.scrollIntoView()")

    page.get_by_role("link", name="日本語").click()
    expect(page).to_have_url(f"{site.url}ja/{RULES}#{anchor}")
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    expect(page.locator(f"#{anchor}")).to_be_in_viewport()

    page.evaluate("scrollTo(0, 0)")
    page.get_by_role("link", name="English", exact=True).click()
    expect(page).to_have_url(site.url + RULES)


def test_a_term_shows_its_meaning_by_hover_and_by_focus(page):
    term, tip = first_term(page), page.get_by_role("tooltip")
    meaning = term.get_attribute("data-meaning")
    term.hover()
    expect(tip).to_contain_text(meaning)
    page.locator("h1").hover()
    expect(tip).to_be_hidden()
    term.focus()
    expect(term).to_have_accessible_description(meaning)
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    page.keyboard.press("Enter")
    expect(page.locator("dt:target + dd")).to_contain_text(meaning)


def test_a_first_tap_shows_the_meaning_and_leads_on_to_the_glossary(open_page, site):
    page = open_page(base_url=site.url, **PHONE)
    term, tip = first_term(page), page.get_by_role("tooltip")
    term.tap()
    expect(tip).to_be_in_viewport(ratio=1)
    expect(page).to_have_url(site.url + RULES)
    page.locator("h1").tap()
    expect(tip).to_be_hidden()
    term.tap()
    tip.get_by_role("link").tap()
    expect(page).to_have_url(re.compile("cthulhu/glossary/#term-"))
    expect(tip).to_be_hidden()


def test_with_scripts_off_the_menu_terms_and_language_switch_still_lead_there(open_page, site):
    page = open_page(base_url=site.url, java_script_enabled=False, **PHONE)
    page.goto("cthulhu/")
    page.get_by_role("button", name="Contents").tap()
    page.locator(".rb-menu a[href$='sanity/']").tap()
    page.get_by_role("link", name="日本語").tap()
    expect(page).to_have_url(f"{site.url}ja/{RULES}")
    page.locator("a.rb-term").first.tap()
    expect(page.locator("dt:target")).to_be_in_viewport()


def test_the_menu_on_a_phone_leads_to_a_section_and_closes(open_page, site):
    page = open_page(base_url=site.url, **PHONE)
    page.goto(RULES)
    page.get_by_role("button", name="Contents").tap()
    page.locator(".rb-menu-sections a").last.tap()
    expect(page.locator(".rb-menu")).to_be_hidden()
    expect(page.locator("article h2").last).to_be_in_viewport()


def test_the_theme_follows_the_system_until_the_reader_chooses(page):
    page.goto("credits/")
    light = paper(page)
    page.emulate_media(color_scheme="dark")
    dark = paper(page)
    assert dark != light
    page.get_by_role("button", name="Dark theme", pressed=True).click()
    page.goto("ja/credits/")
    assert paper(page) == light
    page.locator(".rb-theme").click()
    assert paper(page) == dark
    page.emulate_media(color_scheme="light")
    assert paper(page) == light


def test_the_accent_follows_the_book_under_instant_navigation(page):
    page.goto("", wait_until="networkidle")
    for tab in page.locator(".rb-tabs a").all():
        accent = tab.locator("svg").evaluate("emblem => getComputedStyle(emblem).color")
        tab.click()
        expect(tab).to_have_attribute("aria-current", "true")
        expect(page.locator(".md-header")).to_have_css("border-top-color", accent)


@pytest.mark.parametrize("root", ["", "ja/"])
@pytest.mark.parametrize("book", Library.builtin().ids)
def test_the_quick_reference_prints_on_one_sheet(page, root, book):
    page.goto(f"{root}{book}/reference/")
    for paper_size in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper_size))) == 1, paper_size


def test_a_missing_page_leads_home(open_page, site):
    page = open_page(base_url=site.url, allow="404")
    page.goto("cypher/no/such/page/")
    page.get_by_role("link", name="ホームへ戻る").click()
    expect(page).to_have_url(f"{site.url}ja/")
