"""The site in WebKit at a phone's width, in one window, so that Python starts as seldom as it can."""

import json
import os
import time
from http import HTTPStatus

import pytest
from selenium.common import NoSuchFrameException, NoSuchWindowException
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from rules_py.app.learn.check_scene import check_scene
from rules_py.core.library import Library
from rules_py.site.build.server import SiteHandler
from tests.browser import webkit
from tests.browser.cells import ALL_REFUSED, PRYING, REPORT, lab_link, listening
from tests.browser.support import ROOT, serving
from tests.browser.test_typesetting import BROKEN_PHRASES

pytestmark = [
    pytest.mark.long,
    pytest.mark.xdist_group("webkit"),
    pytest.mark.skipif(not webkit.IS_INSTALLED and not os.environ.get("CI"), reason="WebKit is not installed"),
]

FAULTS = """const told = [...document.querySelectorAll(".rb-runtime [role=alert]")].map(it => it.textContent);
    const isWide = document.documentElement.scrollWidth > innerWidth;
    return [...errors.splice(0), ...told, ...(isWide ? ["scrolls sideways"] : [])]"""
STYLE = "return getComputedStyle(arguments[0]).getPropertyValue(arguments[1])"


@pytest.fixture(scope="module")
def tab(site, tmp_path_factory):
    assert webkit.IS_INSTALLED, "CI must test in WebKit: install webkit2gtk-driver and xvfb"
    with webkit.phone(tmp_path_factory.mktemp("webkit")) as tab:
        tab.open(site.url)
        assert tab.run("return innerWidth") == webkit.PHONE[0]
        tab.tap(".rb-kept > button")
        yield tab


def test_terms_and_links_are_underlined_and_a_stepper_is_not_text(tab, site):
    tab.follow(f"{site.url}cthulhu/checks/")
    term, link = tab.find("article p .rb-term"), tab.find("article > p:not([class]) > a:not([class])")
    assert [tab.run(STYLE, it, "text-decoration-line") for it in (term, link)] == ["underline"] * 2
    assert tab.run(STYLE, term, "text-decoration-style") == "dotted"
    assert tab.run(STYLE, tab.find(".rc-number button"), "-webkit-user-select") == "none"


def test_japanese_breaks_between_phrases_and_is_found_across_them(tab, site):
    tab.open(f"{site.url}ja/cthulhu/sanity/")
    assert tab.run(f"return ({BROKEN_PHRASES})()") == []
    first = tab.find("article p[data-phrased]:has(> wbr):not(:has(> :not(wbr, a)))")
    assert tab.run("return find(arguments[0].textContent.slice(0, 20))", first)
    tab.open(site.url)


def test_a_negative_number_needs_no_minus_key(tab, site):
    tab.follow(f"{site.url}cthulhu/play/")
    box = tab.find('rule-play input[name="modifier"]')
    tab.tap("rule-play .rc-sign")
    tab.settle()
    tab.type("20")
    tab.settle()
    assert (box.get_property("value"), box.get_dom_attribute("aria-invalid")) == ("-20", None)


def test_a_scene_is_played_to_an_ending(tab, site):
    tab.follow(f"{site.url}wasteland/learn/#next")
    ending, script = min(check_scene(Library.builtin().book("wasteland")).items(), key=lambda it: len(it[1]))
    tab.tap('rule-play [name="whose-dice"][value="mine"]')
    for way, entries in script:
        tab.press(f'[data-action="way"][data-argument="{way}"]')
        for entry in entries:
            if tab.has(choice := f'[data-awaited] button[value="{entry}"]'):
                tab.press(choice)
            else:
                tab.find("[data-awaited] input:placeholder-shown").send_keys(entry, Keys.ENTER)
                tab.settle()
    assert tab.find(f'[data-beat="{ending}"]').is_displayed()


def test_search_answers_and_leads_to_the_rule(tab, site):
    tab.follow(site.url)
    tab.tap(".rb-search-button")
    box = tab.find(".md-search__input")
    box.send_keys("2d6")
    tab.find("rule-answer .rc-die, rule-answer [data-action=roll]")
    box.send_keys(Keys.BACKSPACE * 3, "first aid")
    tab.tap('[data-query="first aid"] .md-search-result__link')
    tab.wait(f'location.href === "{site.url}cthulhu/wounds/#first-aid" && document.getElementById("first-aid")')


def test_a_file_of_all_books_is_imported_and_the_risk_is_told(tab, site):
    file = ROOT / "tests/app/formats/all-books-2.json"
    tab.follow(f"{site.url}cthulhu/sheet/")
    tab.find("rule-sheet [type=file]").send_keys(str(file))
    tab.wait('localStorage["rulebook:grail:progress"]')
    tab.settle()
    assert tab.find('rule-sheet [name="name"]').get_property("value") == "灯里"
    stored = tab.run('return localStorage["rulebook:grail:save:" + localStorage["rulebook:grail:chosen"]]')
    assert stored == json.loads(file.read_text("utf-8"))["books"]["grail"]["save:1"]
    tab.tap(".rb-may-erase > button:last-child")


@pytest.mark.parametrize("folder", ["", "ja/"])
def test_every_page_goes_live(tab, site, folder):
    paths = (file.parent.relative_to(site.folder) for file in (site.folder / folder).rglob("*/index.html"))
    pages = sorted(f"{path.as_posix()}/" for path in paths if folder or path.parts[0] != "ja")
    assert len(pages) > 50
    if folder:
        tab.open(site.url + folder)
    # WebKit allows 100 changes to the history in ten seconds, which no reader nears. So the tour makes one for each
    # page, without noting how far the last was scrolled, and keeps to that pace.
    tab.run("history.replaceState = () => {}")
    found = {}
    for page in pages:
        due = time.monotonic() + 0.15
        tab.follow(site.url + page)
        time.sleep(max(0, due - time.monotonic()))
        if faults := tab.run(FAULTS):
            found[page] = faults
    assert found == {}


def in_output(tab, place, condition):
    """Wait until a cell's frame has its height, and then until an expression holds in it."""

    def read(driver):
        try:
            driver.switch_to.frame(tab.find(f"rule-cell:nth-child({place}) iframe[style]"))
            return tab.run(f"return !!({condition}) && [document.querySelector('output').innerText]")
        finally:
            driver.switch_to.default_content()

    # The driver forgets its frames whenever the page notes a scroll in the history.
    forgotten = (NoSuchFrameException, NoSuchWindowException)
    return WebDriverWait(tab.driver, webkit.WAIT_SECONDS, 0.02, forgotten).until(read, condition)[0]


def test_a_cell_is_edited_run_and_stopped_and_has_no_way_out(tab, site):
    shown = (
        "from rules_py.books import cypher\nfrom rules_py.views import *\ncalculator(cypher.max_hp, vit=18, level=1)"
    )
    with listening() as (address, heard):
        tab.open(site.url + lab_link(shown, PRYING.replace("ADDRESS", address), REPORT, "while True: pass", "6"))
        tab.driver.execute_async_script("caches.open('saved').then(() => arguments[0]())")
        tab.tap('rule-cell:nth-child(2) [data-action="run"]')
        in_output(tab, 2, "document.links.length")
        in_output(tab, 1, "document.querySelector('[data-live]')")
        tab.tap('rule-cell:nth-child(3) [data-action="run"]')
        assert in_output(tab, 3, "document.querySelector('pre')").split("\n")[: len(ALL_REFUSED)] == ALL_REFUSED
        in_output(tab, 2, "!/SCRIPTED/.test(document.body.innerText)")
        assert heard == []
    tab.tap('rule-cell:nth-child(4) [data-action="run"]')
    tab.tap('rule-lab [data-action="link"]')
    tab.find("rule-lab code")
    tab.tap('rule-cell:nth-child(4) [data-action="stop"]')
    tab.tap("rule-cell:nth-child(2) [data-action=remove]")
    tab.tap("rule-cell:last-child [role=textbox]")
    tab.type(" * 7")
    tab.tap('rule-cell:last-child [data-action="run"]')
    assert in_output(tab, 4, "document.querySelector('pre')").strip() == "42"


class Host(SiteHandler):
    """Lets the browser cache nothing, and keeps no connection that would outlast the server."""

    def send_file(self, file):
        self.close_connection = True
        headers = {"Cache-Control": "no-store", "Connection": "close"}
        self.reply(HTTPStatus.OK, file.read_bytes(), self.guess_type(file), headers)


def test_after_one_visit_a_calculator_answers_with_no_network(tab, site):
    with serving(site.folder, handler=Host) as host:
        tab.open(f"{host.url}credits/")
        assert "Ready offline" in tab.find(".rb-kept").text
        tab.wait("document.documentElement.dataset.snapshot")
    tab.open(f"{host.url}cypher/hp-and-mp/")
    assert tab.has('html[data-snapshot="restored"]')
    maximum = '[data-rule="cypher.max_hp"]'
    before = tab.find(f"{maximum} output").text
    tab.tap(f'{maximum} [data-action="up"][data-argument="level"]')
    tab.settle()
    assert int(tab.find(f"{maximum} output").text) > int(before)
    tab.tap(f'{maximum} [data-action="vary"]')
    assert tab.find("rule-what-if .rw-reading b").text == tab.find(f"{maximum} output").text
    assert tab.run(STYLE, tab.find("rule-what-if"), "display") == "block"
