"""A game of one page, with no Python, read and played on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.reader import Play, calculator, guide, onward, stored_state, tap, visit, walk
from tests.browser.support import ROOT, build, serving

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def post(tmp_path_factory):
    """The address of the game, whose author has given no heading an id."""
    folder = tmp_path_factory.mktemp("post")
    (folder / "docs/ja").mkdir(parents=True)
    page = re.sub(r" \{#.*\}", "", (ROOT / "tests/plain/post.md").read_text("utf-8"))
    (folder / "docs/ja/index.md").write_text(page, "utf-8")
    (folder / "mkdocs.yml").write_text("site_name: 宵闇郵便局\nextra:\n  books: [郵便]\n", "utf-8")
    with serving(folder / "site") as server:
        build(server.folder, server.url, "--project", folder)
        yield server.url


def test_what_if_takes_japanese_names_and_goes_as_a_link(open_page, post):
    page = open_page(base_url=post, viewport={"width": 390, "height": 844})
    visit(page, "./")
    derived = calculator(page, "郵便.最大HP_最大MP_行動値").press("vary").set("what-if:goal", "２０")
    said = "最大HPが20以上になるのは、体力が4〜6のときです。"
    expect(page.locator("rule-what-if [role=status]")).to_have_text(said)
    link = derived.press("link").root.locator(".rc-shared code").text_content()
    other = page.context.new_page()
    visit(other, link)
    expect(other.locator("rule-what-if [role=status]")).to_have_text(said)


def test_the_rules_answer_and_a_character_is_made_and_played(open_page, post):
    page = open_page(base_url=post, viewport={"width": 390, "height": 844}, has_touch=True)
    visit(page, "./")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    derived = calculator(page, "郵便.最大HP_最大MP_行動値")
    assert derived.fill(体力="５").value("最大HP") == 25
    tap(page.locator("[data-table='郵便.夜道表'] .rb-dice"))
    expect(page.locator("[data-table='郵便.夜道表'] tr[aria-current]")).to_have_count(1)

    page.locator(".rb-search-button").tap()
    page.locator(".md-search__input").fill("最大HP 体力3")
    expect(page.locator("rule-answer output[name=最大HP]")).to_have_attribute("data-value", "19")
    page.keyboard.press("Escape")

    walk(page, "create/")
    onward(guide(page).set("name", "ミオ"))
    page.locator("rule-create").get_by_role("link", name="ルールを読む").tap()
    expect(page.locator("h2#能力値")).to_be_in_viewport()
    page.go_back()
    onward(guide(page).fill(体力=2, 敏捷=4))
    expect(page.locator("rule-play[data-live]")).to_contain_text("ミオ")
    play = Play(page).own_dice()
    assert [play.vital(it) for it in ("HP", "MP", "行動値")] == [16, 9, 5]

    play.tap("灯火", "敏捷").dice(2, 3)
    assert (play.result("total"), play.vital("MP")) == (2 + 3 + 4 + 2, 7)
    play.tap("体力").dice(6, 6)
    assert (play.result("total"), play.result("outcome"), play.vital("MP")) == (6 + 6 + 2, "クリティカル", 8)
    play.tap("知恵").dice(1, 1, 6, 5)
    expect(play.result_bar).to_contain_text("近道を見つける")

    play.tap("ダメージ・消費").fill(amount=7).tap("HP")
    assert play.vital("HP") == 9
    play.tap("休憩").dice(4)
    assert (play.vital("HP"), play.vital("MP")) == (13, 9)
    play.tap("買い物", "自転車")
    visit(page)
    assert (play.vital("行動値"), stored_state(page, "郵便")["所持金"]) == (7, 20)
