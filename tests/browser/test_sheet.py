"""The sheet under real keys and taps, on paper, and as a link."""

from playwright.sync_api import expect

from tests.browser.reader import double_tap, settle, sheet, stored_state, visit
from tests.browser.test_saves import AT, investigator, stored

PHONE = {"width": 390, "height": 844}


def retype(form, name, text):
    form.control(name).select_text()
    form.root.page.keyboard.type(text)
    settle(form.root.page)


def test_typing_is_a_draft_until_it_is_finished(page):
    visit(page, "cthulhu/play/")
    page.locator('rule-play a[href$="sheet/"]').first.click()
    expect(page.locator("rule-sheet[data-live]")).to_be_visible()
    form = sheet(page).press("new").set("san", 60)
    retype(form, "san", "100")
    page.keyboard.press("Enter")
    expect(form.root.get_by_role("alert")).to_contain_text("Not saved yet")
    assert stored_state(page, "cthulhu")["san"] == 60

    retype(form, "san", "4")
    # All that a box hears when only its window loses the focus: it is still the active element.
    form.control("san").dispatch_event("focusout")
    settle(page)
    assert stored_state(page, "cthulhu")["san"] == 60
    page.keyboard.press("Enter")
    retype(form, "hp", "7x")
    page.go_back()
    expect(page.locator("rule-play[data-live] .rc-draft")).to_be_visible()
    page.go_forward()
    expect(form.control("hp")).to_have_value("7x")
    assert [stored_state(page, "cthulhu")[name] for name in ("san", "hp")] == [4, 12]
    form.press("discard", "hp")
    retype(form, "mp", "3")
    page.keyboard.press("Tab")
    retype(form, "tickets", "1")
    form.press("up", "tickets")
    assert [stored_state(page, "cthulhu")[name] for name in ("san", "hp", "mp", "tickets")] == [4, 12, 3, 2]


def test_a_row_is_typed_straight_through_and_printed_without_the_page(page):
    visit(page, "grail/sheet/")
    form = sheet(page).press("new", "example")
    place = len(stored_state(page, "grail")["members"])
    form.press("add", "members").control(f"members.{place}.name").focus()
    page.keyboard.type("Rin")
    for points in ("30", "25"):
        page.keyboard.press("Tab")
        page.keyboard.type(points)
    form.press("add", "members")
    assert [stored_state(page, "grail")["members"][place][it] for it in ("name", "hp", "max_hp")] == ["Rin", 30, 25]
    expect(form.root.locator(".rc-row").nth(place)).to_contain_text("above the maximum of 25")
    expect(form.control("members.0.hp")).to_be_visible()

    page.emulate_media(media="print")
    expect(page.locator("rule-printout tr:visible")).to_have_count(place + 2)
    expect(page.locator("rule-printout .rc-fault")).to_be_visible()
    expect(page.locator(":is(h1, h2, input, button, select, rule-log):visible")).to_have_count(0)


def test_a_double_tap_removes_one_for_good(page):
    form = investigator(page).press("delete").press("new").press("delete")
    # Slow enough for the next row's button to have slid under the finger.
    double_tap(form.root.locator('[data-action="forget"]').first)
    assert sum(key.startswith(f"{AT}deleted:") for key in stored(page)) == 1


def test_a_link_asks_until_it_is_answered(page, open_page, site):
    link = investigator(page).press("link").root.locator(".rc-shared code").inner_text()
    other = open_page(base_url=site.url, viewport=PHONE)
    investigator(other, "Akari", 40).press("new")
    other.goto(link)
    expect(other.locator(".rc-arrival")).to_contain_text("40 → 65")
    visit(other)
    expect(other.locator('[data-action="replace"]')).to_be_in_viewport()
    sheet(other).press("replace")
    assert (stored_state(other, "cthulhu")["san"], "#" in other.url) == (65, False)
    sheet(other).press("take-back")
    assert stored_state(other, "cthulhu")["san"] == 40
