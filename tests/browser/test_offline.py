"""Offline use and updates, with a real service worker and a host that can go down or take a new deployment."""

import json
import re
import shutil
import threading
from http import HTTPStatus
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_py.site.build.offline import write_service_worker
from rules_py.site.build.server import SiteHandler
from rules_py.site.build.site import SHARED
from tests.browser.cells import Cell
from tests.browser.reader import FOLLOW, Play, calculator, double_tap, settle, stored_state, tap, visit, walk
from tests.browser.support import ROOT, START_MS, build, serving, wait_live, wait_until

NO_SNAPSHOT = "Object.defineProperty(navigator, 'deviceMemory', { value: 0.5 })"
SIZE = """url => fetch(url).then(it => it.blob()).then(createImageBitmap).then(it => `${it.width}x${it.height}`)"""


class Host(SiteHandler):
    """Lets the browser cache nothing, so that only the service worker can have a file."""

    def parse_request(self):
        self.directory, self.close_connection = str(self.server.folder), True
        return not self.server.down and super().parse_request()

    def send_file(self, file):
        server, body = self.server, file.read_bytes()
        server.asked.append(self.path.removeprefix(server.prefix))
        if file.name == "pyodide.wasm.bin":
            server.wasm_allowed.wait()
        if server.cut and server.cut in self.path:
            self.reply(HTTPStatus.OK, body[:-99], self.guess_type(file), {"Cache-Control": "max-age=9999"})
        else:
            self.reply(HTTPStatus.OK, body, self.guess_type(file), {"Cache-Control": "no-store"})


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """A server, and a small two-language site built for its address."""
    project, out = tmp_path_factory.mktemp("project"), tmp_path_factory.mktemp("first")
    shutil.copytree(Path(__file__).with_name("unruly"), project, dirs_exist_ok=True)
    for docs in (project / "docs").iterdir():
        (docs / "応用.md").write_text("# Next\n\n::: calculator unruly.double\n", "utf-8")
    with serving(out, handler=Host) as server:
        build(out, server.url, "--project", project)
        yield server, out


@pytest.fixture
def host(running):
    server, server.folder = running
    server.down, server.cut, server.asked, server.wasm_allowed = False, None, [], threading.Event()
    server.wasm_allowed.set()
    return server


@pytest.fixture
def roomy(open_page, host):
    return open_page(base_url=host.url, service_workers="allow", allow="Failed to load resource|Failed to fetch")


@pytest.fixture
def page(roomy):
    """A device with too little memory for a snapshot, which these tests would spend most of their time making."""
    roomy.add_init_script(NO_SNAPSHOT)
    return roomy


def wait_kept(page):
    wait_until(page, "html[data-offline=ready]")


def deploy(host, folder):
    """Publish a build whose pages, script and Python archive all have new content or names. Return the new names."""
    shutil.copytree(host.folder, folder, dirs_exist_ok=True)
    changed = [file for name in ("rules-*", "worker-*", "rulebook-*.js") for file in (folder / SHARED).glob(name)]
    changed = {file.name: file.rename(file.with_stem(f"{file.stem}b")) for file in changed}
    for file in [*folder.rglob("index.html"), *(folder / SHARED).glob("*.js")]:
        text = file.read_text("utf-8").replace("</h1>", " II</h1>")
        for old, new in changed.items():
            text = text.replace(old, new.name)
        file.write_text(text, "utf-8")
    write_service_worker(folder, {"en": "", "ja": "ja/"}, SHARED)
    host.folder = folder
    host.asked.clear()
    return {f"{SHARED}/{file.name}" for file in changed.values()}


def doubles(page):
    return calculator(page, "unruly.double").fill(n=21).value("twice") == 42


def test_the_lab_is_kept_only_once_it_is_used_and_then_runs_offline(page, host):
    visit(page, "lab/")
    wait_kept(page)
    assert [it for it in host.asked if re.search("lab-(python|stdlib|source)|python_stdlib|stock-", it)] == []
    Cell(page, 0).run()
    is_kept = """async () => { const [name] = await caches.keys(), all = await (await caches.open(name)).keys();
        return all.filter(it => /lab-|stock-|python_stdlib/.test(it.url)).length }"""
    files = sum(len(list((host.folder / SHARED).rglob(it))) for it in ("lab-*", "stock-*", "python_stdlib.zip"))
    assert any(page.evaluate(is_kept) == files or page.wait_for_timeout(50) for _ in range(START_MS // 50))
    host.down = True
    visit(page)
    cell = Cell(page, 0).write("import fractions, unruly\nfractions.Fraction(unruly.double(n=21).twice, 4)").run()
    expect(cell.output).to_have_text("Fraction(21, 2)")


def test_after_one_visit_a_whole_language_works_with_no_network(open_page, site):
    with serving(site.folder, handler=Host) as host:
        host.down, host.cut, host.asked, host.wasm_allowed = False, None, [], threading.Event()
        page = open_page(base_url=host.url, service_workers="allow", allow="Failed to load resource")
        page.goto("ja/cypher/hp-and-mp/")
        expect(page.locator(".rb-runtime [role=status]")).not_to_be_empty()
        assert page.evaluate("navigator.serviceWorker.getRegistration()") is None
        host.wasm_allowed.set()
        wait_kept(page)
        host.down = True

        pages = [f"{host.url}{file.parent.relative_to(site.folder)}/" for file in site.folder.glob("ja/**/index.html")]
        assert len(pages) > 50
        assert page.evaluate("all => Promise.all(all.map(it => fetch(it).then(reply => reply.ok)))", pages) == [
            True
        ] * len(pages)
        visit(page, "ja/cthulhu/checks?from=chat")
        assert calculator(page, "cthulhu.check").fill(target=60).press("clear").dice(3).value("outcome") == "critical"
        page.locator(".md-search input").fill("応急手当")
        expect(page.locator(".md-search-result__item mark").first).to_have_text("応急手当")
        page.goto("cthulhu/checks/")
        expect(page.locator("body")).to_contain_text("not saved on this device")
        expect(page.get_by_role("link", name="日本語で読む")).to_have_attribute("href", f"{host.url}ja/cthulhu/checks/")
        page.goto("cthulhu/withdrawn/")
        expect(page.get_by_role("link", name="日本語で読む")).to_have_attribute("href", f"{host.url}ja/")


def test_the_site_says_once_that_it_is_ready_and_keeps_the_other_language_if_asked(page, host):
    page.goto("./")
    notice, footer = page.locator(".rb-kept"), page.locator(".rb-footer rule-offline")
    expect(notice).to_contain_text("Ready offline, in English.", timeout=START_MS)
    assert not [path for path in host.asked if path.startswith("ja/")]
    host.down = True
    notice.get_by_role("button", name="Keep Japanese too").click()
    expect(footer).to_contain_text("Japanese could not be downloaded.")
    host.down = False
    notice.get_by_role("button", name="Try again").click()
    expect(footer).to_have_text("Ready offline, in English and Japanese.")
    host.down = True
    visit(page, "ja/応用/")
    assert doubles(page)
    expect(footer).to_have_text("日本語版も英語版も、オフラインで使えます。")
    expect(notice).to_have_count(0)


def test_notices_come_one_at_a_time_and_keep_off_the_sheet_and_the_play_screen(open_page, site, tmp_path):
    shutil.copytree(site.folder, tmp_path, dirs_exist_ok=True)
    with serving(tmp_path) as host:
        phone = {"width": 390, "height": 844}
        page = open_page(base_url=host.url, service_workers="allow", persists=False, viewport=phone)
        page.add_init_script(NO_SNAPSHOT)
        notices, offer = page.locator(".rb-once"), page.locator(".rb-update")
        page.goto("cthulhu/sheet/")
        wait_kept(page)
        assert notices.count() == 0

        walk(page, "cthulhu/review/")
        expect(notices).to_contain_text("Ready offline")
        piece = (ROOT / "tests/books/cthulhu/pastes/iachara-piece.json").read_text("utf-8")
        calculator(page, "cthulhu.review_sheet").set("text", piece).press("create")
        expect(page.locator(".rb-may-erase")).to_be_visible()
        assert notices.count() == 1

        with (tmp_path / "sw.js").open("a") as worker:
            worker.write("\n")
        page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => {})")
        wait_until(page, ".rb-update")
        expect(offer).to_be_hidden()
        tap(notices.get_by_role("button", name="Got it"))
        expect(offer).to_be_visible()

        for address, screen in {"create/": "rule-create", "learn/": "rule-ask", "play/": "rule-play"}.items():
            walk(page, f"cthulhu/{address}")
            settle(page)
            expect(offer).to_be_visible()
            above, below = page.locator(screen).first.bounding_box(), offer.bounding_box()
            assert below["y"] >= above["y"] + above["height"], address

        # Once the offer has gone, the button that deals the damage is where Later was.
        Play(page).tap("Damage").fill(amount=3)
        before = stored_state(page, "cthulhu")
        page.evaluate("scrollTo({ top: 10_000, behavior: 'instant' })")
        double_tap(offer.get_by_role("button", name="Later"))
        assert (offer.count(), stored_state(page, "cthulhu")) == (0, before)


@pytest.mark.parametrize(("folder", "label"), [("", "Update"), ("ja/", "更新する")])
def test_a_deployment_is_offered_whole_and_downloads_only_what_changed(roomy, host, tmp_path, folder, label):
    page = roomy
    page.goto(folder)
    wait_kept(page)
    changed = deploy(host, tmp_path)
    visit(page)
    page.evaluate("navigator.serviceWorker.ready.then(it => it.update()).then(() => {})")
    update = page.get_by_role("button", name=label)
    expect(update).to_be_visible()
    pages = {folder + it for it in ("", "%E5%BF%9C%E7%94%A8/", "all/", "lab/")}
    assert set(host.asked) == {"sw.js", *pages, *changed}

    host.down = True
    visit(page, f"{folder}応用/")
    expect(page.locator("h1")).not_to_contain_text("II")
    update.click()
    expect(page.locator("h1")).to_contain_text("II")
    wait_live(page)
    assert doubles(page)
    kept = page.evaluate(
        "caches.keys().then(([it]) => caches.open(it)).then(it => it.keys()).then(it => it.map(key => key.url))"
    )
    assert len([key for key in kept if "/rules-" in key]) == 1


def test_a_page_of_a_newer_build_is_never_answered_by_the_older_python(open_page, host, tmp_path):
    page = open_page(base_url=host.url)
    visit(page, "./")
    page.evaluate(FOLLOW, "応用/")
    expect(page.locator("h1")).to_contain_text("Next")
    wait_live(page)
    assert sum("/rules-" in path for path in host.asked) == 1
    changed = deploy(host, tmp_path)
    with page.expect_event("worker"):
        page.evaluate(FOLLOW, "../")
    wait_live(page)
    expect(page.locator("h1")).to_contain_text("II")
    assert changed <= set(host.asked)


def test_a_damaged_download_is_never_kept_and_a_retry_mends_it(page, host, tmp_path):
    page.goto("./")
    wait_kept(page)
    deploy(host, tmp_path)
    host.cut = "/rules-"
    outcome = """async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const next = registration.installing;
        if (next) await new Promise((resolve) => { next.onstatechange = resolve });
        return registration.waiting !== null }"""
    assert page.evaluate(outcome) is False

    page.goto("ja/")
    expect(page.locator(".rb-runtime [role=alert]")).to_contain_text("途中で切れました")
    host.cut = None
    page.get_by_role("button", name="再試行").click()
    wait_live(page)
    assert page.evaluate(outcome) is True


def test_a_preview_on_the_same_port_is_never_hidden_by_an_old_service_worker(page, host, tmp_path):
    page.goto("./")
    wait_kept(page)
    build(tmp_path, host.url, "--project", Path(__file__).with_name("unruly"), "--lang=en", "--preview")
    host.folder = tmp_path
    (tmp_path / "index.html").write_text("<link rel=icon href=data:,><h1>Draft</h1>")
    page.reload()
    assert page.locator("h1").text_content() == "Draft"
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None
    assert page.evaluate("caches.keys()") == []


def test_a_book_in_one_language_installs_and_works_offline(page, host, tmp_path):
    project, host.folder = tmp_path / "project", tmp_path / "out"
    shutil.copytree(Path(__file__).with_name("unruly"), project, ignore=shutil.ignore_patterns("en"))
    build(host.folder, "", "--project", project)
    page.goto("./")
    wait_kept(page)
    host.down = True
    visit(page)
    assert doubles(page)
    devtools = page.context.new_cdp_session(page)
    found = devtools.send("Page.getAppManifest")
    assert (json.loads(found["data"])["lang"], found["parsed"]["scope"], found["errors"]) == ("ja", host.url, [])
    for icon in found["manifest"]["icons"]:
        assert page.evaluate(SIZE, icon["url"]) == icon["sizes"]
    assert {icon["sizes"] for icon in found["manifest"]["icons"]} == {"192x192", "512x512"}
