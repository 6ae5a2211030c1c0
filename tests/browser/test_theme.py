"""The language switch, glossary terms, the menus, live text, ways of reading, light and dark, and printing."""

import re
import time

import pytest
from playwright.sync_api import expect

from rules_py.core.library import Library
from rules_py.site.build.server import SiteHandler
from tests.browser.profiles import TOUCHING
from tests.browser.reader import sheets_of, tour, visit
from tests.browser.support import serving, wait_live

pytestmark = TOUCHING

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
RULES = "cthulhu/sanity/"
SCROLL_AND = """([top, act]) => { addEventListener("scroll", () => eval(act), { once: true }); scrollTo(0, top) }"""


def first_term(page):
    page.goto(RULES)
    return page.locator("a.rb-term").first


def paper(page):
    return page.evaluate("getComputedStyle(document.body).backgroundColor")


def test_the_language_switch_keeps_the_page_and_heading_after_instant_navigation(page, site):
    page.goto("cthulhu/")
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


def test_a_link_or_back_just_after_scrolling_still_leads_to_its_own_place(first_visit):
    page = first_visit
    visit(page, "cthulhu/combat/")
    # Each page arrives after the tenth of a second in which the last scroll is noted.
    page.route(re.compile("/(combat|wounds)/$"), lambda route, _: time.sleep(0.3) or route.continue_())
    page.evaluate(
        SCROLL_AND, [900, "Object.assign(document.querySelector('article a'), { href: '../wounds/#revival' }).click()"]
    )
    expect(page.locator("#revival")).to_be_in_viewport()
    page.evaluate(SCROLL_AND, [100, "history.back()"])
    expect(page.locator("article")).to_have_attribute("data-page", "combat")
    assert page.evaluate("scrollY") == 900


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


def test_a_first_tap_shows_the_meaning_and_leads_on_to_the_glossary(come_back, site):
    page = come_back(**PHONE)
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


def test_any_section_is_two_taps_away_on_a_phone(come_back):
    page = come_back(**PHONE)
    page.goto("cthulhu/")
    page.get_by_role("button", name="Contents").tap()
    page.locator(f".rb-menu a[href$='{RULES}']").tap()
    expect(page.locator(".rb-sections b")).to_have_text("Sanity")
    for place in (-1, 0):
        page.get_by_role("button", name="On this page").tap()
        page.locator(".rb-toc a").nth(place).tap()
        expect(page.locator(".rb-toc")).to_be_hidden()
        expect(page.locator("article :is(h2, h3)").nth(place)).to_be_in_viewport()


def test_text_only_keeps_the_place_the_tables_and_the_play_screen(open_page, site):
    page = open_page(base_url=site.url, **PHONE)
    page.goto("cthulhu/madness/#indefinite")
    heading, aids = page.locator("#indefinite"), page.locator(":is(rule-calculator, .rc-worked):visible")
    page.get_by_role("button", name="On this page").tap()
    top = heading.bounding_box()["y"]
    page.get_by_role("switch", name="Text only", checked=False).tap()
    expect(aids).to_have_count(0)
    assert heading.bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(page.locator("[data-table]").first).to_be_visible()

    # Without the page's script, only what runs before the first paint can have hidden them.
    page.route("**/" + page.locator("[data-script]").get_attribute("data-script"), lambda it: it.fulfill(body=""))
    page.goto(f"ja/{RULES}")
    expect(aids).to_have_count(0)
    page.goto("cthulhu/play/")
    expect(page.locator("rule-play")).to_be_visible()


def test_a_wide_screen_sets_a_rule_beside_its_calculator(page):
    page.goto(RULES)
    rule, calculator = (page.locator(it).first.bounding_box() for it in ("#check + * p", "rule-calculator"))
    assert calculator["x"] > rule["x"] + rule["width"]
    assert calculator["y"] == pytest.approx(rule["y"], abs=1)


def test_dice_in_the_text_roll_and_a_table_lights_its_row(page):
    page.goto("cthulhu/madness/")
    page.locator("p .rb-dice[data-dice='1d10']").first.press("Enter")
    wait_live(page)
    expect(page.locator("p .rb-thrown b")).to_have_text(re.compile(r"^([1-9]|10)$"))
    page.locator("[data-rows][data-dice='1d20']").click()
    total = page.locator("th .rb-thrown b").inner_text()
    expect(page.locator("tr[data-thrown] > th")).to_have_text(total)
    page.goto("ja/cthulhu/madness/")
    expect(page.locator("tr[data-thrown] > th")).to_have_text(total)


def test_a_formula_shows_the_chosen_figure_in_room_that_was_kept(page):
    page.goto("cthulhu/play/")
    page.locator("rule-play[data-live] button[data-changes]").first.click()
    page.wait_for_function("localStorage.getItem('rulebook:cthulhu:chosen')")
    san = page.locator("rule-play output[name=san]").first.get_attribute("data-value")
    page.goto(RULES)
    figure = page.locator(".rb-own[data-own='cthulhu.summary.san']").first
    room = figure.bounding_box()
    wait_live(page)
    expect(figure).to_have_text(san)
    assert figure.bounding_box() == room
    page.locator("rule-chooser[data-live] select").select_option("")
    expect(figure).to_be_hidden()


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
    page.goto("")
    for tab in page.locator(".rb-tabs a").all():
        accent = tab.locator("svg").evaluate("emblem => getComputedStyle(emblem).color")
        tab.click()
        expect(tab).to_have_attribute("aria-current", "true")
        expect(page.locator(".md-header")).to_have_css("border-top-color", accent)


@pytest.mark.parametrize("root", ["", "ja/"])
def test_each_quick_reference_prints_on_one_sheet_before_and_after_python_starts(page, first_visit, root):
    def sheets(page):
        return [sheets_of(page, format=size) for size in ("A4", "Letter")]

    first_visit.context.route("**/*.wasm.bin", lambda _never_answered: None)
    for address in tour(page, (f"{root}{book}/reference/" for book in Library.builtin().ids)):
        first_visit.goto(address)
        assert sheets(first_visit) == sheets(page) == [1, 1], address


class Halting(SiteHandler):
    """Pauses in the middle of each page, as a busy phone's parser may."""

    def send_file(self, file):
        if file.suffix != ".html":
            return super().send_file(file)
        first, mark, rest = file.read_bytes().partition(b"<footer")
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(first)
        self.wfile.flush()
        time.sleep(1)
        return self.wfile.write(mark + rest)


def test_a_page_is_not_painted_half_parsed(open_page, site):
    page = open_page()
    page.add_init_script("requestAnimationFrame(() => { window.footers = document.querySelectorAll('footer').length })")
    with serving(site.folder, handler=Halting) as host:
        page.goto(host.url + "grail/")
        page.wait_for_function("'footers' in window")
        assert page.evaluate("footers") == 1
        wait_live(page)


def test_a_missing_page_leads_home(open_page, site):
    page = open_page(base_url=site.url, allow="404")
    page.goto("cypher/no/such/page/")
    page.get_by_role("link", name="ホームへ戻る").click()
    expect(page).to_have_url(f"{site.url}ja/")
