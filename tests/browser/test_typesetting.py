"""How the text is set: folded call-outs, Japanese phrases, labels, focus, and the whole book on paper."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.reader import Panel, sheet, sheets_of, visit
from tests.browser.support import ROOT, build, serving, wait_live, wait_until

PHONE = {"width": 390, "height": 844}
OFFERS_A_READING = "details.ruling:has(rule-setting input[type=radio])"
# Each run of text in which a line ends between two Japanese letters, with no <wbr> between them.
BROKEN_PHRASES = """() => [...document.querySelectorAll("article p[data-phrased]")].flatMap(block => {
    const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT), range = new Range(), found = [];
    while (walker.nextNode()) {
        const text = walker.currentNode;
        // WebKit gives a line's first letter an empty box at the end of the line above as well.
        const box = () => [...range.getClientRects()].at(-1);
        const top = at => (range.setStart(text, at), range.setEnd(text, at + 1), box()?.top);
        for (let at = 1; at < text.length; at++) {
            const pair = text.data.slice(at - 1, at + 1);
            if (/^[ぁ-ヺー一-鿿]+$/.test(pair) && top(at) > top(at - 1) + 5) found.push(text.data);
        }
    }
    return found })"""


def folded_ruling(page):
    """Open the page of a folded ruling that offers another reading, by the notes page's link to it."""
    page.goto("cypher/notes/")
    note = page.locator(OFFERS_A_READING).first
    expect(note.locator("rule-setting")).to_be_hidden()
    note.locator("summary").click()
    note.locator(".rb-see a").click()
    expect(page.locator("article")).not_to_have_attribute("data-page", "notes")
    return page.locator(f"#{page.url.partition('#')[2]}")


def test_a_link_unfolds_a_ruling_whose_line_then_follows_the_tables_reading(page):
    ruling = folded_ruling(page)
    expect(ruling).to_have_attribute("open", "")
    ours = ruling.locator(".rb-outcome").text_content()
    other = ruling.locator(".rc-reading:not(:has(.rc-books-own))").first
    other.click()
    expect(ruling.locator("summary > .rb-overruling:visible")).to_contain_text(other.inner_text())
    ruling.locator("summary").click()
    expect(ruling.locator(".rb-outcome")).to_be_hidden()
    expect(ruling.locator("summary > .rb-overruling:visible")).to_have_count(1)
    ruling.locator("summary").click()
    ruling.locator(".rc-reading:has(.rc-books-own)").click()
    ruling.locator("summary").click()
    expect(ruling.locator("summary > :visible")).to_have_text(ours)


def test_a_search_result_and_paper_show_a_folded_rulings_reasons(page):
    ruling = folded_ruling(page)
    address, reasons = page.url, ruling.locator("> p").first.inner_text()
    page.goto("cypher/")
    page.locator(".md-search__input").fill(" ".join(reasons.split()[:12]))
    page.locator(f".md-search-result a[href$='#{address.partition('#')[2]}']").first.click()
    expect(ruling.locator("> p").first).to_be_in_viewport()
    ruling.locator("summary").click()
    expect(ruling.locator("> p").first).to_be_hidden()
    page.emulate_media(media="print")
    shown = ruling.evaluate("it => it.querySelector(':scope > p').checkVisibility()")
    page.emulate_media(media="null")
    assert shown


@pytest.mark.parametrize("address", ["ja/", "ja/cthulhu/sanity/"])
def test_japanese_breaks_between_phrases_and_can_still_be_found_and_copied(come_back, address):
    page = come_back(PHONE)
    page.goto(address)
    wait_live(page)
    assert page.evaluate(BROKEN_PHRASES) == []
    paragraph = page.locator("article p[data-phrased]:has(> wbr):not(:has(> :not(wbr, a)))").first
    text = paragraph.text_content().split()[0][:30]
    assert page.evaluate("text => find(text) && String(getSelection())", text) == text


def test_no_width_breaks_a_bracketed_name_or_a_word_of_the_footer(come_back):
    page = come_back(PHONE)
    page.goto("ja/wasteland/survival/")
    lines = """(it, words) => {
        getSelection().collapse(it);
        return find(words) && new Set([...getSelection().getRangeAt(0).getClientRects()].map(box => box.top)).size }"""
    for block, words in (("article li", "＜行動不能＞"), (".rb-footer > p", "帰属")):
        element = page.locator(block).filter(has_text=words).first
        for width in range(200, 360, 8):
            element.evaluate("(it, width) => { it.style.width = `${width}px` }", width)
            assert element.evaluate(lines, words) == 1, (words, width)


def test_the_home_pages_sentence_ends_in_a_whole_phrase_after_an_edit(come_back):
    page = come_back(PHONE)
    page.goto("ja/")
    wait_live(page)
    page.locator("rule-calculator input[name=vit]").fill("20")
    last = page.locator(".rc-sentence > .rc-phrase").last
    expect(last).to_have_text("12です。")
    assert last.bounding_box()["height"] < 2 * last.locator("output").bounding_box()["height"]


@pytest.mark.parametrize("width", [390, 1280])
def test_dice_labels_are_whole_and_an_examples_title_has_its_own_line(come_back, width):
    page = come_back({"width": width, "height": 844})
    page.goto("cthulhu/madness/")
    labels = page.locator(".rc-throw > .rc-label")
    assert "Temporary symptom" in labels.all_text_contents()
    for address in ("cthulhu/madness/", "cthulhu/sanity/", "ja/cthulhu/sanity/"):
        page.goto(address)
        cut = "all => all.filter(it => it.scrollWidth > it.clientWidth).map(it => it.textContent)"
        assert labels.or_(page.locator(".rc-tray")).evaluate_all(cut) == []
    page.goto("cthulhu/all/")
    title_and_story = page.locator(".rc-example > .rc-story").first.evaluate("""story => {
        const range = new Range();
        range.selectNode(story.lastChild);
        return [story.querySelector(".rc-title").getClientRects()[0].top, [...range.getClientRects()].find(
            it => it.width > 5).top] }""")
    assert title_and_story[1] > title_and_story[0] + 12


def test_text_only_keeps_the_box_for_pasting_a_sheet(page):
    page.goto("cthulhu/review/")
    page.locator(".rb-menu text-only button").click()
    expect(page.locator("html")).to_have_attribute("data-text-only", "")
    expect(page.locator("rule-calculator:visible")).to_have_count(1)
    expect(page.locator("[data-rule='cthulhu.review_sheet'] textarea")).to_be_visible()


def test_focus_stays_clear_of_the_header(come_back):
    page = come_back(PHONE)
    page.goto("cthulhu/combat/")
    wait_live(page)
    header = page.locator(".md-header").bounding_box()["height"]
    links = page.locator("article p > a:visible")
    for place in range(2, 8):
        # Where the header covers it, but the browser counts it as in view.
        links.nth(place).evaluate("it => scrollBy({ top: it.getBoundingClientRect().top - 10, behavior: 'instant' })")
        links.nth(place).focus()
        page.wait_for_function("top => document.activeElement.getBoundingClientRect().top >= top", arg=header)


def test_whole_table_in_search_leads_to_the_table(come_back):
    page = come_back({"width": 1100, "height": 600})
    page.goto("cthulhu/")
    page.locator(".md-search__input").fill("temporary madness table 7")
    page.locator("rule-answer").get_by_role("link", name="Whole table").click()
    expect(page.locator("figure[data-table]:target tbody tr").first).to_be_in_viewport()


def test_the_whole_book_prints_its_contents_and_then_a_chapter_to_each_new_sheet(page):
    page.goto("uroboros/all/")
    chapters = page.locator(".rb-chapter").count()
    expect(page.locator(".rb-contents > ol > li")).to_have_count(chapters)
    assert 5 < chapters < sheets_of(page) <= 4 * chapters


def test_the_menu_of_saves_is_shown_only_to_a_reader_who_has_one_and_moves_nothing(come_back):
    def top_before_and_after_python():
        page.goto("cthulhu/checks/")
        before = page.evaluate("firstTop")
        wait_until(page, "rule-chooser[data-live]")
        assert page.locator("article h2").first.evaluate("it => it.offsetTop") == before
        return before

    page = come_back(PHONE)
    page.add_init_script("""document.addEventListener("readystatechange", () => {
        window.firstTop ??= document.querySelector("article h2")?.offsetTop })""")
    without = top_before_and_after_python()
    expect(page.locator("rule-chooser select")).to_be_hidden()
    visit(page, "cthulhu/sheet/")
    sheet(page).press("new")
    page.locator(".rb-eyebrow a").click()
    expect(page.locator("article[data-page=index] .rc-bar")).to_have_attribute("data-saves", "")
    assert top_before_and_after_python() > without + 44
    expect(page.locator("rule-chooser select")).to_be_visible()


def test_a_moved_sections_old_link_leads_on_to_it_and_to_the_tables_note(open_page, tmp_path):
    project = shutil.copytree(ROOT / "tests/browser/scouts", tmp_path / "scouts")
    (project / "docs/en/camp.md").write_text('# Camp\n\n::: moved fire\n    to = "night#fires"\n')
    (project / "docs/en/night.md").write_text("# Night\n\n## Fires {#fires}\n\nKeep one lit.\n")
    with serving(tmp_path / "site") as server:
        build(tmp_path / "site", server.url, "--project", project)
        page = open_page(base_url=server.url)
        visit(page, "table/")
        note = Panel(page.locator("rule-house")).set("note.section", "camp#fire")
        note.set("note.text", "Wet wood smokes.").press("save", "note")
        page.goto("camp/#fire")
        page.locator("#fire a").click()
        expect(page.locator("#fires + .admonition.house")).to_contain_text("Wet wood smokes.")
        page.goto("all/")
        expect(page.locator("#night--fires + .admonition.house")).to_contain_text("Wet wood smokes.")


def test_the_first_link_within_a_page_arrives_when_it_follows_hard_on_a_scroll(first_visit):
    page = first_visit
    visit(page, "cypher/all/")
    # The page comes again only after the scroll's offset would have been noted.
    page.evaluate("""() => {
        const { send } = XMLHttpRequest.prototype;
        XMLHttpRequest.prototype.send = function () { setTimeout(() => send.call(this), 400) } }""")
    anchor = page.locator(".rb-contents a").last.evaluate("""link => new Promise(done => {
        addEventListener("scroll", () => setTimeout(() => (link.click(), done(link.hash))), { once: true });
        scrollBy(0, 200) })""")
    expect(page.locator(anchor)).to_be_in_viewport()
