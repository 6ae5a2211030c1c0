"""A game master makes the book their table's own, and a player takes it up."""

import json
import re

from playwright.sync_api import expect

from tests.browser.reader import Panel, Play, second_tab, settle, sheets_of, tap, unfold, visit, walk
from tests.browser.support import wait_live

PHONE = {"viewport": {"width": 390, "height": 844}}
KEY = "rulebook:cthulhu:"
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
    # The same from the table's own page.
    visit(player, "cthulhu/table/")
    player.locator(".rb-search-button").click()
    box.fill("weather")
    player.locator(".md-search-result__link", has_text="Weather").first.click()
    expect(player.locator("rule-house li .rc-own-rows")).to_be_in_viewport()
    visit(player, "cthulhu/play/")
    expect(player.locator("rule-whose")).to_be_in_viewport()
    expect(Play(player).tap("Tables", "Weather").result_bar.locator("output")).to_have_text(re.compile("Rain|Hail|Fog"))


def test_a_calculator_typed_at_the_table_works_for_a_player_in_the_other_language(first_visit, page):
    fetched = []
    first_visit.context.on("request", lambda it: "/feature-" in it.url and fetched.append(it.url))
    visit(first_visit, "ja/cthulhu/table/")
    desk, box = Panel(first_visit.locator("rule-house")), "calculators.text"
    desk.set(box, "先制値 ＝ ＤＥＸ×２＋目星し\n```判定 見抜く\n1D100 ≦ 目星\n```")
    assert fetched == []
    desk.press("save", "calculators")
    expect(first_visit.get_by_role("alert")).to_contain_text(
        "1行目：「目星し」が見つかりません。「目星」のことですか？"
    )
    desk.press("show", "calculators").control(box).evaluate("it => it.setSelectionRange(12, 15)")
    tap(first_visit.locator('[data-insert="INT"]'))
    desk.press("save", "calculators")
    expect(first_visit.locator('output[name="先制値"]')).to_have_text("33")
    assert len(fetched) == 1
    link = desk.press("link").root.locator(".rc-shared code").text_content()
    walk(first_visit, "ja/cthulhu/sheet/")
    with first_visit.expect_download() as download:
        tap(unfold(first_visit.locator("rule-keeping [data-export-all]")))
    assert json.loads(download.value.path().read_text("utf-8"))["format"] == 3

    visit(page, "cthulhu/table/#" + link.partition("#")[2])
    state = {"name": "Miki", "abilities": {"dex": 14, "int": 16}, "skills": [{"skill": "spot_hidden", "value": 70}]}
    save = json.dumps({"format": 1, "book": "cthulhu", "version": 1, "state": state})
    page.evaluate("items => Object.assign(localStorage, items)", {f"{KEY}save:1": save, f"{KEY}chosen": "1"})
    visit(page)
    house = Panel(page.locator("rule-house")).press("accept")
    formula, check = (Panel(page.locator("rule-calculator").nth(it)) for it in range(2))
    expect(formula.root.locator("output")).to_have_text("44")
    expect(check.root.locator(".rc-odds")).to_contain_text("70%")
    expect(check.root.get_by_label("Spot Hidden", exact=True)).to_have_value("70")
    assert check.press("clear").dice(71).value("outcome") == "failure"
    # The calculators and the page around them keep to their own events and replies.
    assert check.press("undo").value("outcome") is None
    formula.set("DEX", 10)
    house.set("table-name", "Friday")
    assert formula.value("先制値") == 36
    visit(page)
    assert formula.value("先制値") == 36
    expect(formula.press("vary").root.locator("rule-what-if svg").first).to_be_visible()
    visit(page, formula.press("link").root.locator(".rc-shared code").text_content())
    expect(page.locator("rule-calculator[data-linked] output")).to_have_text("36")
    page.locator(".md-search__input").fill("先制値")
    expect(page.locator(".md-search-result__link").first).to_have_attribute("href", re.compile("table/#calculators"))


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
