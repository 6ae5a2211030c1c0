"""The runtime on a bad day: each fault is made by a real server or a real rule."""

import re
import threading
from http import HTTPStatus
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_py.site.build.server import SiteHandler
from tests.browser.reader import FOLLOW
from tests.browser.support import START_MS, build, serving, wait_live

FILES = ["worker-", "pyodide.asm.js", "pyodide.wasm.bin", "/stdlib-", "/rules-"]
RUNAWAY, CRASH, LAZY_IMPORT, CODEC, C_SYMBOL = "91", "92", "93", "94", "95"


class Unreliable(SiteHandler):
    """Does `server.fault` to the files whose path holds `server.victim`."""

    def send_file(self, file):
        server = self.server
        server.asked.append(file.name)
        if not server.victim or server.victim not in self.path:
            return super().send_file(file)
        body, kind = file.read_bytes(), self.guess_type(file)
        if server.fault == "missing":
            return self.send_error(HTTPStatus.NOT_FOUND)
        if server.fault == "truncated":
            return self.reply(HTTPStatus.OK, body[: len(body) // 2], kind, {"Cache-Control": "max-age=9999"})
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000])
        self.close_connection = True
        if server.fault == "stalled":
            server.resume.wait()
            self.wfile.write(body[1000:])
        return None


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    out = tmp_path_factory.mktemp("unruly")
    build(out, "", "--project", Path(__file__).with_name("unruly"))
    return out


@pytest.fixture
def host(folder):
    with serving(folder, handler=Unreliable) as server:
        server.victim, server.fault, server.asked, server.resume = None, None, [], threading.Event()
        yield server
        server.resume.set()


@pytest.fixture
def page(open_page, host):
    return open_page(base_url=host.url, allow=".")


def notice(page):
    return page.locator(".rb-runtime [role=alert]")


def retry(page):
    page.locator('.rb-runtime [data-action="retry"]').click()


def type_number(page, text):
    page.locator("input[name=n]").fill(text)


def expect_answer(page, value):
    expect(page.locator("output[name=twice]")).to_have_attribute("data-value", str(value), timeout=START_MS)


@pytest.mark.parametrize(
    ("fault", "victim", "why"),
    [
        *(("missing", file, "could not be downloaded") for file in FILES),
        *(("truncated", file, "cut short") for file in FILES[1:]),
        ("truncated", "worker-", "could not be downloaded"),
        ("dropped", "pyodide.wasm.bin", "cut short"),
        ("dropped", "/stdlib-", "cut short"),
    ],
)
def test_a_failed_download_is_explained_and_a_retry_answers_what_was_typed(page, host, fault, victim, why):
    host.fault, host.victim = fault, victim
    page.goto("")
    expect(notice(page)).to_contain_text(why)
    expect_answer(page, 4)
    type_number(page, "21")
    host.victim = None
    retry(page)
    expect_answer(page, 42)
    expect(notice(page)).to_have_count(0)


@pytest.mark.parametrize("fault", ["missing", "truncated"])
def test_without_the_sites_own_script_a_changed_input_does_not_sit_beside_the_old_answer(page, host, folder, fault):
    host.fault, host.victim = fault, next(folder.rglob("rulebook-*.js")).name
    # Half a script is a syntax error.
    page.add_init_script("addEventListener('error', event => event.preventDefault())")
    page.goto("")
    expect(notice(page)).to_contain_text("will not follow what you type")
    type_number(page, "21")
    expect(page.locator("rule-calculator[data-slow]")).to_have_count(1)
    host.victim = None
    retry(page)
    expect(page.locator("rule-calculator[data-live]")).to_have_count(1, timeout=START_MS)
    expect(notice(page)).to_have_count(0)


def test_a_fault_is_told_in_japanese_and_again_after_it_was_closed(page, host):
    host.fault, host.victim = "missing", ".wasm"
    page.goto("ja/")
    page.get_by_role("button", name="閉じる").click()
    expect(notice(page)).to_have_count(0)
    type_number(page, "5")
    expect(notice(page)).to_contain_text("ダウンロードできませんでした")
    expect(page.locator('.rb-runtime [data-action="retry"]')).to_have_text("再試行")


@pytest.mark.parametrize("cure", ["patience", "retry"])
def test_a_stall_is_reported_and_can_end_either_way(page, host, cure):
    host.fault, host.victim = "stalled", ".wasm"
    page.clock.install()
    page.goto("")
    expect(page.locator(".rb-runtime [role=status]")).to_have_text(re.compile("Starting"))
    type_number(page, "8")
    for _ in range(20):
        page.clock.run_for(21_000)
        if notice(page).count() and "pyodide.wasm.bin" in host.asked:
            break
    expect(notice(page)).to_contain_text("stalled")
    if cure == "retry":
        host.victim = None
        retry(page)
    else:
        host.resume.set()
    expect_answer(page, 16)
    expect(page.locator(".rb-runtime")).to_have_text("")


@pytest.mark.parametrize(("number", "why"), [(RUNAWAY, "took too long"), (CRASH, "because of an error")])
def test_a_bad_call_is_stopped_and_the_next_one_works(page, host, number, why):
    page.goto("")
    wait_live(page)
    type_number(page, number)
    expect(notice(page)).to_contain_text(why, timeout=START_MS)
    expect(page.locator("input[name=n]")).to_have_value(number)
    type_number(page, "6")
    expect_answer(page, 12)
    expect(notice(page)).to_have_count(0)


@pytest.mark.parametrize(("page_file", "why"), [("index.html", "from a file"), ("ja/index.html", "ファイルとして")])
def test_a_page_opened_from_a_file_says_so_and_still_reads(page, folder, page_file, why):
    page.goto((folder / page_file).as_uri())
    expect(notice(page)).to_contain_text(why)
    expect_answer(page, 4)


def test_a_rule_that_asks_for_a_c_symbol_is_answered_by_stock_pyodide(page, host):
    page.goto("")
    type_number(page, "3")
    expect_answer(page, 6)
    assert not [name for name in host.asked if name.startswith("stock-")]
    type_number(page, C_SYMBOL)
    expect_answer(page, 285)
    expect(notice(page)).to_have_count(0)


def test_a_site_built_for_no_address_keeps_its_python_from_page_to_page(page, host):
    for edition in ("", "ja/"):
        page.goto(edition)
        wait_live(page)
        page.evaluate("self.sameDocument = true")
        page.locator('.rb-footer a[href$="lab/"]').click()
        expect(page.locator("rule-notebook")).to_have_count(1)
        page.go_back()
        type_number(page, "3")
        expect_answer(page, 6)
        assert page.evaluate("[self.sameDocument, location.href]") == [True, host.url + edition]


def test_the_odds_fade_with_the_answer_while_python_starts(page, site):
    page.route("**/worker-*", lambda *_: None)
    page.goto(f"{site.url}cthulhu/checks/")
    check = page.locator("rule-calculator").first
    check.locator("input[name=target]").fill("73")
    expect(check.locator(".rc-odds")).to_have_css("opacity", "0.3")


def test_a_link_needs_no_download_but_its_page_and_one_within_the_page_none(page, host):
    page.route(re.compile(r"\.xml$"), lambda *_: None)
    page.goto("")
    page.evaluate("self.first = document.querySelector('article'); first.style.paddingTop = '3000px'")
    host.victim, host.fault = "/", "dropped"
    page.evaluate(FOLLOW, "#unruly")
    expect(page.locator("#unruly")).to_be_in_viewport()
    host.victim = None
    page.evaluate(FOLLOW, "lab/")
    expect(page.locator("rule-notebook")).to_have_count(1)
    assert page.evaluate("self.first?.isConnected") is False
    assert host.asked.count("index.html") == 2


def test_a_link_to_a_heading_is_not_dead_after_its_page_failed_to_come(page, host):
    page.goto("")
    page.route("**/lab/", lambda route, _: route.abort(), times=1)
    page.evaluate(FOLLOW, "lab/#lab")
    expect(page.locator("rule-notebook")).to_have_count(1)
    assert page.url == f"{host.url}lab/#lab"


def test_a_lazy_import_is_bundled_and_an_unforeseen_one_is_fetched(open_page, host):
    page = open_page(base_url=host.url)
    page.goto("")
    type_number(page, LAZY_IMPORT)
    expect_answer(page, 7)
    assert "python_stdlib.zip" not in host.asked
    type_number(page, CODEC)
    expect_answer(page, 6)
    assert host.asked.count("python_stdlib.zip") == host.asked.count("pyodide.wasm.bin") == 1
