"""What keeps a phone's reader from losing things: a minus without its key, saves that last, and their place."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.reader import FOLLOW, Play, settle, sheet, visit
from tests.browser.support import ROOT, wait_live

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}
FORMATS = ROOT / "tests/app/formats"


@pytest.fixture
def phone(open_page, site):
    def phone(*, persists):
        page = open_page(base_url=site.url, persists=False, **PHONE)
        page.add_init_script(
            f"""window.asked = 0;
            if (navigator.storage) navigator.storage.persist = async () => ++asked && {json.dumps(persists)}"""
        )
        return page

    return phone


def follow(page, address, element):
    page.evaluate(FOLLOW, address)
    expect(page.locator(f"{element}[data-live]")).to_be_visible()


def test_the_sign_key_types_a_minus_before_or_after_the_digits(phone):
    page = phone(persists=True)
    visit(page, "cthulhu/play/")
    box, sign = page.locator('rule-play input[name="modifier"]'), page.locator("rule-play .rc-sign")
    for keys, typed in {"±20": "-20", "±": "20", "5±": "-5", "3±0": "-30"}.items():
        box.blur()
        if keys[0] != "±":
            box.tap()
        for key in keys:
            sign.tap() if key == "±" else page.keyboard.type(key)
            settle(page)
        expect(box).to_have_value(typed)
        expect(box).to_be_focused()
    Play(page).own_dice().tap("Listen").dice(7)
    # Against Listen 60 unmodified, a 7 would be special.
    assert (Play(page).result("outcome"), page.evaluate("asked")) == ("success", 1)
    expect(page.locator(".rb-may-erase")).to_have_count(0)


def test_a_refusal_is_told_once_and_covers_nothing_of_the_play_screen(phone, site):
    page = phone(persists=False)
    visit(page, "cthulhu/play/")
    assert page.evaluate("asked") == 0
    Play(page).tap("Damage").fill(amount=1).go()
    notice = page.locator(".rb-may-erase")
    expect(notice).to_be_in_viewport()
    notice.locator("summary").tap()
    expect(notice).to_contain_text(re.compile("seven days.*Keep a link.*storage of its own, so export first"))
    box = notice.bounding_box()
    assert box["y"] + box["height"] <= page.locator("rule-play").bounding_box()["y"]
    notice.get_by_role("button", name="Got it").tap()
    visit(page)
    Play(page).tap("Damage").fill(amount=1).go()
    follow(page, f"{site.url}cthulhu/sheet/", "rule-sheet")
    expect(notice).to_have_count(0)
    expect(page.locator("rule-keeping")).to_contain_text(re.compile("Last exported: never.*may erase"))
    sheet(page).press("export")
    expect(page.locator(".rb-exported")).to_contain_text(re.compile(r"\d{4}"))


def test_all_books_go_out_as_they_came_in(phone, site):
    page, file = phone(persists=False), FORMATS / "all-books-2.json"
    visit(page, "cypher/sheet/")
    page.locator("rule-keeping [data-export-all]").tap()
    expect(page.locator(".rb-exported")).to_contain_text("Nothing is saved here yet")
    page.locator("rule-sheet [type=file]").set_input_files(file)
    expect(sheet(page).root).to_contain_text(
        re.compile("Cthulhu: Imported 2 saves. The table's rules.*Imported 1 save.")
    )
    with page.expect_download() as started:
        page.locator(".rb-may-erase").get_by_role("button", name="Export all books").tap()

    def held(path):
        """Ids are made anew, so a save is known by its text."""
        books = json.loads(path.read_text("utf-8"))["books"]
        named = {book: items | {"chosen": items[f"save:{items['chosen']}"]} for book, items in books.items()}
        return {book: sorted((key.partition(":")[0], it) for key, it in items.items()) for book, items in named.items()}

    assert held(started.value.path()) == held(file)
    expect(page.locator(".rb-exported")).to_contain_text("never")
    page.evaluate(FOLLOW, f"{site.url}grail/sheet/")
    expect(page.locator(".rb-exported")).to_contain_text(re.compile(r"\d{4}"))


def test_the_notes_of_a_release_are_still_read(phone):
    page = phone(persists=False)
    page.add_init_script(f"Object.assign(localStorage, {(FORMATS / 'site-notes-1.json').read_text('utf-8')})")
    page.goto("./#resume")
    expect(page.locator("rule-keeping")).to_contain_text("2026")
    wait_live(page)
    sheet(page).press("new")
    assert page.evaluate("asked") == 0


def test_an_installed_site_opens_where_the_reader_left_off(open_page, site):
    page = open_page(base_url=site.url, **PHONE)
    page.context.route("**/*.wasm.bin", lambda _never_answered: None)
    start = site.url + page.request.get("manifest.webmanifest").json()["start_url"].removeprefix("./")
    page.goto(start)
    expect(page).to_have_url(site.url)
    page.goto("ja/cthulhu/wounds/")
    page.locator("#first-aid").evaluate("it => it.scrollIntoView({ behavior: 'instant' })")
    page.goto("about:blank")
    page.goto(start)
    expect(page).to_have_url(f"{site.url}ja/cthulhu/wounds/#first-aid")
    expect(page.locator("#first-aid")).to_be_in_viewport()


def test_blocked_service_workers_cause_no_error_and_no_promise(first_visit):
    page, said = first_visit, []
    page.on("console", lambda message: said.append(message.text))
    with page.expect_console_message(lambda it: "blocked" in it.text):
        visit(page, "credits/")
    expect(page.locator(".rb-footer rule-offline")).to_be_empty()
    assert [it for it in said if "Error" in it] == []


def test_the_sign_that_python_is_starting_leaves_a_play_screen_clear(open_page, site):
    page = open_page(base_url=site.url, **PHONE)
    page.context.route("**/*.wasm.bin", lambda _never_answered: None)
    page.goto("ja/cthulhu/play/")
    sign = page.locator(".rb-runtime-sign")
    expect(sign).to_be_visible()
    box = sign.bounding_box()
    assert 0 <= box["y"] < box["y"] + box["height"] <= page.locator("rule-play").bounding_box()["y"]


def test_a_number_with_its_sign_key_and_both_buttons_share_a_line_on_a_small_phone(open_page, site):
    page = open_page(base_url=site.url, viewport={"width": 360, "height": 740})
    page.context.route("**/*.wasm.bin", lambda _never_answered: None)
    # Entered at a heading, a lesson holds nothing back.
    page.goto("ja/uroboros/learn/#stars")
    replies = page.locator(".rc-reply:has(.rc-sign):visible")
    expect(replies.filter(has_text="判定に使う性能値").first).to_be_visible()
    for reply in replies.all():
        sign, tell = (reply.locator(it).bounding_box() for it in (".rc-sign", '[data-action="tell"]'))
        assert tell["y"] < sign["y"] + sign["height"]
