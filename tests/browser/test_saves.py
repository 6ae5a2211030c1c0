"""Nothing is lost: saves, tabs, storage faults, files, the log and links."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reader import Play, calculator, double_tap, second_tab, settle, sheet, stored_state, tap, visit, walk

MARKUP = "<img src=x onerror=alert(1)>"
AT = "rulebook:cthulhu:"


def investigator(page, name="Akari", san=65):
    visit(page, "cthulhu/sheet/")
    return sheet(page).press("new").fill(name=name, san=san)


def stored(page):
    items = page.evaluate("({...localStorage})")
    return {key: it for key, it in items.items() if not key.startswith(("rulebook-place", "rulebook-likeness"))}


def upload(page, folder, content):
    file = folder / "saves.json"
    file.write_bytes(content)
    page.locator("rule-sheet [type=file]").set_input_files(file)


def download(page, action):
    with page.expect_download() as started:
        sheet(page).press(action)
    return started.value.path().read_bytes()


def test_a_save_fills_calculators_which_lead_to_the_move_that_changes_it(page):
    investigator(page)
    visit(page, "ja/cthulhu/sanity/")
    check = calculator(page, "cthulhu.sanity_check")
    expect(check.root.locator(".rc-whose")).to_have_text("Akari")
    expect(check.control("san")).to_have_value("65")
    assert check.value("san") is None
    expect(page.locator(".rc-worked").first).not_to_contain_text("Akari")
    assert check.fill(san=30, loss="1/1d6").dice(80, 3).value("san") == 27
    assert stored_state(page, "cthulhu")["san"] == 65
    check.set("loss", "2/2").root.locator("a.rc-way").click()
    expect(Play(page).result_bar.locator('[name="loss"]')).to_have_value("2/2")
    assert stored_state(page, "cthulhu")["san"] == 65
    Play(page).own_dice().go().dice(30)
    assert (stored_state(page, "cthulhu")["san"], "#" in page.url) == (63, False)
    page.go_back()
    expect(check.control("san")).to_have_value("63")
    page.locator("rule-chooser select").select_option("")
    expect(check.root.locator(".rc-whose")).to_have_text("例")


def test_a_bad_field_is_kept_in_the_form_while_the_others_save(page):
    form = investigator(page).fill(san="lots", hp=9)
    expect(form.control("san")).to_have_value("lots")
    expect(form.root.get_by_role("alert")).to_contain_text("Not saved yet")
    assert [stored_state(page, "cthulhu")[name] for name in ("san", "hp")] == [65, 9]


def test_two_tabs_keep_each_others_changes(page):
    first = investigator(page)
    other = second_tab(page)
    # Deaf to storage events, as a tab is while a phone has it frozen.
    other.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    visit(other, page.url)
    first.set("hp", 9)
    other.wait_for_function(f"localStorage[`{AT}save:${{localStorage['{AT}chosen']}}`].includes('\"hp\":9')")
    sheet(other).set("tickets", 2)
    expect(first.control("tickets")).to_have_value("2")
    assert [stored_state(page, "cthulhu")[name] for name in ("hp", "tickets")] == [9, 2]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"format":1,"book":"cth', "not complete JSON"),
        ('{"format":1,"book":"cthulhu","version":99,"state":{}}', "newer"),
    ],
)
def test_a_save_that_cannot_be_opened_is_kept_reported_and_offered(page, text, reason):
    page.goto("404.html")
    page.evaluate("items => Object.assign(localStorage, items)", {f"{AT}save:old": text, f"{AT}chosen": "old"})
    form = investigator(page)
    expect(form.root.get_by_role("alert")).to_contain_text(reason)
    expect(page.locator("rule-chooser")).to_contain_text("could not be opened")
    assert download(page, "download").decode() == stored(page)[f"{AT}save:old"] == text


def test_deleting_can_be_undone_even_after_a_reload(page):
    investigator(page).press("delete")
    expect(sheet(page).control("name")).to_have_count(0)
    visit(page)
    expect(sheet(page).press("restore").control("name")).to_have_value("Akari")


def test_saves_travel_in_a_file_and_bad_files_change_nothing(page, open_page, site, tmp_path):
    investigator(page)
    exported = download(page, "export")
    other = open_page(base_url=site.url)
    investigator(other, "Ren")
    before = stored(other)
    refused = {b" " * 30_000_001: "30 MB", b"[" * 33: "32 levels", b"{}": "not a save", exported[:-9]: "not complete"}
    for content, reason in refused.items():
        upload(other, tmp_path, content)
        expect(sheet(other).root.get_by_role("alert")).to_contain_text(reason)
    assert stored(other) == before
    for message in ("Imported 1 save.", "You already have 1 save."):
        upload(other, tmp_path, b"\xef\xbb\xbf" + exported)
        expect(sheet(other).root).to_contain_text(message)
    other.locator("rule-sheet [data-choose]").select_option(label="Akari")
    settle(other)
    assert stored_state(other, "cthulhu") == stored_state(page, "cthulhu")


def test_a_link_reopens_inputs_and_dice_and_touches_no_save(page, open_page, site):
    investigator(page, MARKUP)
    walk(page, "cthulhu/sanity/")
    rolled = calculator(page, "cthulhu.sanity_check").set("loss", "1/1d3").dice(80, 2).press("link")
    expect(rolled.root.locator(".rc-whose")).to_have_text(MARKUP)
    link = rolled.root.locator(".rc-shared code").inner_text()
    visit(page, "cthulhu/sheet/")
    expect(page.locator("rule-log")).to_contain_text(MARKUP)
    other = open_page(base_url=site.url)
    investigator(other, "Ren", 40)
    before = stored(other)
    visit(other, link.replace("/cthulhu/", "/ja/cthulhu/"))
    opened = calculator(other, "cthulhu.sanity_check")
    assert opened.value("san") == 63
    expect(opened.root).to_be_in_viewport()
    expect(opened.press("roll").root.locator("a.rc-way")).to_have_count(0)
    assert stored(other) == before
    assert [tab.locator("article img").count() for tab in (page, other)] == [0, 0]
    other.goto(link[:-12])
    expect(calculator(other, "cthulhu.sanity_check").root.get_by_role("alert")).to_contain_text("cannot be opened")


def test_the_log_keeps_the_latest_500_and_can_be_cleared(open_page, site):
    page = open_page(base_url=site.url, permissions=["clipboard-read", "clipboard-write"])
    page.goto("404.html")
    old = {f"{AT}log:{n:014}": json.dumps({"format": 1, "time": 0, "en": f"old {n}", "ja": ""}) for n in range(500)}
    page.evaluate("items => Object.assign(localStorage, items)", old)
    visit(page, "cthulhu/play/")
    Play(page).own_dice().tap("Idea").dice(6)
    visit(page, "cthulhu/sheet/")
    page.locator("rule-log [data-copy]").click()
    expect(page.locator("[data-copied]")).to_have_count(1)
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert (len(lines), lines[0].endswith("old 1"), "1d100 → 6" in lines[-1]) == (500, True, True)
    assert sum(":log:" in key for key in stored(page)) == 500
    tap(page.locator('rule-log [data-action="clear"]'))
    tap(page.locator('rule-log [data-argument="sure"]'))
    assert [key for key in stored(page) if ":log:" in key] == []


def test_a_double_tap_on_the_sheet_counts_once(page):
    visit(page, "cthulhu/sheet/")
    double_tap(sheet(page).root.locator('[data-action="new"]').first, gap=60)
    assert [key.split(":")[2] for key in sorted(stored(page)) if key.startswith(AT)] == ["chosen", "save"]
