"""Storage that is full or blocked, and leaving a page with something typed."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from rules_py.books import cthulhu
from rules_py.core.saves import write_export, write_save
from tests.browser.reader import Play, calculator, second_tab, settle, sheet, tap, visit, walk
from tests.browser.test_saves import AT, download, investigator, upload
from tests.browser.test_sheet import retype

LEAVE_ROOM = """room => {
    for (const key of Object.keys(localStorage)) if (/^(filler|rulebook-likeness)/.test(key)) delete localStorage[key];
    if (room === null) return;
    localStorage["filler"] = "x".repeat(room);
    for (let size = 1 << 22, n = 0; size; )
        try { localStorage[`filler${n}`] = "x".repeat(size); n++ } catch { size >>= 1 }
    for (;;) try { localStorage.filler0 += "x" } catch { break }
    localStorage["filler"] = "" }"""
BLOCK = "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError') } })"
# Notes what each reply asks to have written, before the page's script hears of it.
OVERHEAR = """self.asked = [];
    self.Worker = class extends Worker {
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({ data }) => data.reply && asked.push(JSON.parse(data.reply).writes));
        }
    }"""


def save(name, san=60):
    return write_save("cthulhu", cthulhu.TRACKER, cthulhu.TRACKER.state.parse({"name": name, "san": san}))


def seat(page, *names):
    page.goto("404.html")
    saves = {f"{AT}save:{place}": save(name) for place, name in enumerate(names)}
    page.evaluate("items => void Object.assign(localStorage, items)", saves | {f"{AT}chosen": "0"})


def items(page):
    return page.evaluate("Object.fromEntries(Object.entries(localStorage).filter(([it]) => /^rulebook:/.test(it)))")


def warning(page):
    return page.locator(".rc-storage-warning")


def test_storage_holds_what_was_there_before_a_change_or_after_it(page, tmp_path):
    page.add_init_script(OVERHEAR)
    seat(page, "A", "B", "C")
    random, made = Random(5), []

    def attempt(change):
        page.evaluate(LEAVE_ROOM, random.choice([0, 40, 450, 1500, 4000, None, None]))
        before = items(page)
        page.evaluate("asked.length = 0")
        change()
        settle(page)
        states = [before]
        for writes in filter(None, page.evaluate("asked")):
            written = {f"rulebook:{name}": text for name, text in writes.items()}
            states += [{key: it for key, it in (state | written).items() if it is not None} for state in states]
        assert items(page) in states
        made.append(items(page) == states[-1])
        assert made[-1] or warning(page).count()
        warning(page).evaluate_all("all => all.forEach(it => it.remove())")

    def bring(*saves):
        upload(page, tmp_path, write_export("cthulhu", saves, {}).encode())
        page.wait_for_function("asked.length > 0")

    visit(page, "cthulhu/keeper/")
    for _ in range(5):
        page.evaluate(LEAVE_ROOM, None)
        if not page.locator(".rc-result-bar .rc-tile").count():
            tap(page.locator('.rc-moves [data-move="group_roll_san"]'))
        attempt(lambda: tap(page.locator(".rc-result-bar .rc-tile").last))
        while page.locator(".rc-result-bar [data-awaited] button").count():
            attempt(lambda: tap(page.locator(".rc-result-bar [data-awaited] button").last))
    walk(page, "cthulhu/sheet/")
    for turn in range(4):
        attempt(lambda: sheet(page).set("san", random.randrange(30)))
        attempt(lambda turn=turn: bring(save(f"New {turn}"), save(f"Newer {turn}")))
        bring(save("A", 90 + turn))
        attempt(lambda: sheet(page).press("replace"))
    assert set(made) == {True, False}


def test_with_no_room_a_change_is_refused_and_deleting_makes_room(page):
    seat(page, "Akari", "Ren")
    visit(page, "cthulhu/sheet/")
    page.evaluate(LEAVE_ROOM, 0)
    form = sheet(page).set("san", 41)
    expect(warning(page)).to_contain_text("storage is full, so that change was not made")
    expect(form.control("san")).to_have_value("60")
    tap(warning(page).get_by_role("button", name="Close"))
    form.press("delete").press("forget")
    visit(page)
    assert list(items(page)) == [f"{AT}save:1"]
    page.evaluate(LEAVE_ROOM, 0)
    form.root.locator("[data-choose]").select_option("1")
    settle(page)
    expect(form.press("delete").root.locator(".rc-kept li")).to_have_count(0)
    assert items(page) == {}


def test_with_storage_blocked_play_goes_on_and_the_warning_exports_it(page):
    page.add_init_script(BLOCK)
    visit(page, "cthulhu/play/")
    play = Play(page).tap("Use the example")
    box = warning(page).bounding_box()
    assert box["y"] + box["height"] <= play.root.bounding_box()["y"]
    hp = play.vital("hp")
    assert play.tap("Damage", "2").vital("hp") == hp - 2
    with page.expect_download() as started:
        tap(warning(page).locator("[data-export-all]"))
    held = json.loads(started.value.path().read_text("utf-8"))["books"]["cthulhu"]
    assert json.loads(held[f"save:{held['chosen']}"])["state"]["hp"] == hp - 2
    expect(play.tap("Damage", "2").page.locator(".rc-storage-warning")).to_have_count(0)
    asked = []
    page.on("dialog", lambda it: asked.append(it.type) or it.accept())
    page.reload()
    assert asked == ["beforeunload"]


def test_leaving_a_valid_box_by_any_way_finishes_it(page):
    visit(page, "cthulhu/play/")
    walk(page, "cthulhu/sheet/")
    form = sheet(page).press("new")
    retype(form, "san", "41")
    with page.expect_download() as started:
        tap(page.locator("rule-keeping [data-export-all]"))
    assert '\\"san\\":41' in started.value.path().read_text("utf-8")
    for san, leave in enumerate([page.go_back, lambda: page.goto("ja/cthulhu/play/"), page.reload], 42):
        if "/sheet/" not in page.url:
            walk(page, "cthulhu/sheet/")
        retype(form, "san", str(san))
        # Python answers in order, so by now it has also said what finishing the box would store.
        page.evaluate("document.querySelector('rule-log').request([])")
        leave()
        page.wait_for_function(f"localStorage['{AT}save:' + localStorage['{AT}chosen']].includes('\"san\":{san},')")
        assert not [key for key in items(page) if ":draft:" in key]


def test_a_second_tab_does_not_take_the_rest_of_a_name(page):
    seat(page, "A", "Ren")
    visit(page, "cthulhu/sheet/")
    other = second_tab(page)
    visit(other, page.url)
    retype(sheet(page), "name", "Ali")
    other.locator("rule-sheet [data-choose]").select_option("1")
    expect(page.locator("rule-chooser select")).to_have_value("1")
    settle(page)
    page.keyboard.type("ce")
    sheet(page).control("hp").fill("5")
    page.locator("h1").click()
    expect(sheet(page).control("name")).to_have_value("Ren")
    assert [json.loads(items(page)[f"{AT}save:{n}"])["state"]["name"] for n in (0, 1)] == ["Alice", "Ren"]
    assert ['"hp":5,' in items(page)[f"{AT}save:{n}"] for n in (0, 1)] == [True, False]


def test_a_file_that_is_not_utf8_is_refused(page):
    visit(page, "cthulhu/sheet/")
    page.locator("rule-sheet [type=file]").set_input_files(Path(__file__).with_name("export-shift-jis.json"))
    expect(sheet(page).root.get_by_role("alert")).to_contain_text("not UTF-8")
    assert items(page) == {}


def test_within_an_app_an_export_counts_once_it_is_copied_and_comes_back_as_a_paste(open_page, site):
    page = open_page(
        base_url=site.url, user_agent="Mozilla/5.0 Line/14.1.0", permissions=["clipboard-read", "clipboard-write"]
    )
    investigator(page)
    exported = download(page, "export").decode()
    expect(page.locator(".rb-exported")).to_contain_text("never")
    tap(page.locator(".rb-downloaded").get_by_role("button", name="Copy"))
    expect(page.locator(".rb-exported")).to_contain_text(re.compile(r"\d{4}"))
    assert page.evaluate("navigator.clipboard.readText()") == exported
    sheet(page).press("delete").press("forget")
    tap(page.locator("rule-keeping summary"))
    page.locator("rule-keeping textarea").fill(exported)
    expect(sheet(page).root.get_by_text("Imported 1 save.")).to_be_in_viewport()
    expect(sheet(page).control("name")).to_have_value("Akari")


def test_the_log_gives_each_line_the_offset_of_its_own_day(open_page, site):
    page = open_page(base_url=site.url, timezone_id="Europe/London")
    page.goto("404.html")
    noons = {"1": 1_782_907_200_000, "2": 1_798_804_800_000}
    lines = {f"{AT}log:{key}": json.dumps({"format": 1, "time": it, "en": "Roll"}) for key, it in noons.items()}
    page.evaluate("items => void Object.assign(localStorage, items)", lines)
    visit(page, "cthulhu/sheet/")
    expect(page.locator("rule-log time")).to_have_text(["2027-01-01 12:00", "2026-07-01 13:00"])


@pytest.mark.parametrize("elsewhere", [False, True], ids=["in place", "after leaving"])
def test_a_link_opened_again_shows_its_own_numbers(page, elsewhere):
    visit(page, "cthulhu/checks/")
    check = calculator(page, "cthulhu.check")
    link = check.set("target", 37).press("link").root.locator(".rc-shared code").inner_text()
    page.goto(link)
    expect(check.root.locator(".rc-whose")).to_have_text("From a link")
    check.set("target", 80)
    visit(page)
    expect(check.control("target")).to_have_value("80")
    expect(check.root.locator(".rc-whose")).to_have_text("From a link, since changed")
    if elsewhere:
        page.goto("404.html")
    page.goto(link)
    expect(check.control("target")).to_have_value("37")
    expect(check.root.locator(".rc-whose")).to_have_text("From a link")
