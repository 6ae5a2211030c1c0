"""A game master makes the book their table's own, and a player takes it up."""

import json
import re

from playwright.sync_api import expect

from tests.browser.reader import Panel, Play, second_tab, settle, sheets_of, tap, visit
from tests.browser.support import wait_live

PHONE = {"viewport": {"width": 390, "height": 844}}
HOSTILE = '<img src=x onerror="alert(1)">'
SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver((list) => list.getEntries().forEach((it) => (window.shifted += it.value)))
        .observe({ type: "layout-shift", buffered: true });
    // On a busy machine the page would give up waiting for the table's words, and appear without them.
    const patient = new CSSStyleSheet();
    patient.replaceSync(".md-main { animation-duration: 1000s !important }");
    document.adoptedStyleSheets = [patient];
"""


def test_from_the_game_master_to_a_player(come_back, open_page, site):
    page = come_back(**PHONE)
    visit(page, "cthulhu/table/")
    desk, other = Panel(page.locator("rule-house")), second_tab(page)
    other.goto("cthulhu/madness/")
    expect(other.locator("rule-whose")).to_have_text("The book's rules")

    desk.set("table-name", "Friday").set("skill_cap", 75).press("change", "row-temporary-19")
    desk.set("row-temporary-19.name", "Hiccups").set("row-temporary-19.applies", False).press(
        "save", "row-temporary-19"
    )
    desk.set("note.section", "madness#suffocation").set("note.text", HOSTILE).press("save", "note")
    expect(other.locator("rule-whose")).to_have_text("Rules: Friday")
    expect(other.locator('[data-reworded="temporary"] [data-row="19"]')).to_contain_text("does not apply")
    expect(other.locator("#suffocation + .admonition.house")).to_contain_text(HOSTILE)
    expect(other.locator('[data-reworded=""]')).to_contain_text("Vomiting → Hiccups")
    other.close()

    desk.set("table.text", "Weather\n1D6\n1-3:Rain\n5-6:Fog").press("save", "table")
    expect(page.get_by_role("alert")).to_contain_text("Line 4")
    assert desk.control("table.text").evaluate("it => it.value.slice(0, it.selectionStart)").endswith("5-6:Fog")
    visit(page)
    desk.set("table.text", desk.control("table.text").input_value() + "\n4:Hail").press("save", "table")
    expect(desk.control("table.text")).to_have_value("")
    link = desk.press("link").root.locator(".rc-shared code").text_content()
    assert sheets_of(page) == 1

    player = open_page(base_url=site.url, **PHONE)
    player.add_init_script(SHIFTS)
    visit(player, link)
    expect(player.locator(".rc-changes")).to_contain_text("Hiccups")
    assert player.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('rulebook:'))") == []
    Panel(player.locator("rule-house")).press("accept")
    assert "#" not in player.url
    player.goto("cthulhu/madness/#suffocation")
    expect(player.locator("#suffocation + .admonition.house")).to_be_in_viewport()
    assert player.evaluate("shifted") < 0.01
    wait_live(player)
    player.locator(".rb-search-button").click()
    box, card = player.locator(".md-search__input"), player.locator("rule-answer")
    for query, answer in (("weather 4", "Hail"), ("temporary madness 19", "Hiccups")):
        box.fill(query)
        expect(card).to_contain_text(answer)
    for query, found in (("onerror", HOSTILE), ("hiccups", "Hiccups"), ("ＨＡＩＬ", "4: Hail")):
        box.fill(query)
        expect(player.locator(".md-search-result__item").first).to_contain_text(found)
    for query, found in (("skill cap", "The skill cap"), ("echolalia", "Temporary madness")):
        box.fill(query)
        result = player.locator(".md-search-result__item", has_text=found).first
        expect(result).to_contain_text("Your table differs here")
    box.fill("tickets")
    expect(player.locator(".md-search-result__item").first).to_contain_text("ticket")
    expect(player.locator(".md-search-result__item").first).not_to_contain_text("Your table differs here")
    box.fill("weather")
    card.get_by_role("button", name="Roll").click()
    expect(card.locator("output")).to_have_text(re.compile("Rain|Hail|Fog"))
    player.locator(".md-search-result__link").first.click()
    expect(player.locator("rule-house li .rc-own-rows")).to_be_in_viewport()
    visit(player, "cthulhu/play/")
    expect(player.locator("rule-whose")).to_be_in_viewport()
    expect(Play(player).tap("Tables", "Weather").result_bar.locator("output")).to_have_text(re.compile("Rain|Hail|Fog"))


def test_the_handout_keeps_to_one_sheet(page):
    visit(page, "cthulhu/table/")
    for count, words in (
        (3, "A short row"),
        (6, "A row that runs on for long enough to wrap once"),
        (50, "濃い霧が出る" * 5),
    ):
        rows = [[total, total, words] for total in range(1, 21)]
        tables = [{"title": f"Table {n}", "die": "1D20", "rows": rows} for n in range(count)]
        text = json.dumps({"format": 1, "book": "cthulhu", "table": {"tables": tables}}, ensure_ascii=False)
        file = {"name": "rules.json", "mimeType": "application/json", "buffer": text.encode()}
        page.locator("rule-house input[type=file]").set_input_files(file)
        tap(page.locator('[data-action="accept"]'))
        settle(page)
        expect(page.locator(".rc-handout")).to_contain_text(f"Table {count - 1}")
        assert (sheets_of(page, format="A4"), sheets_of(page, format="Letter")) == (1, 1)
