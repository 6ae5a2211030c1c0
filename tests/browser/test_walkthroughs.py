"""The walk-throughs, as a newcomer with a phone goes through them."""

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from rules_py.app.learn.check_scene import check_scene
from rules_py.core.fields import spell
from rules_py.core.library import Library
from tests.browser.reader import Panel, Play, double_tap, tap, visit
from tests.walkthroughs import questions

LIBRARY = Library.builtin()
PHONE = {"width": 390, "height": 844}


def answer(question, value):
    Panel(question).set("answer", spell(value)).press("check")
    return question.locator("[data-ask]")


def enter(scene, entry):
    """Give the die, card or choice that the scene waits for."""
    option = scene.root.locator(f'[data-awaited] button[value="{entry}"]')
    if option.count():
        scene.choose(entry)
    elif scene.result_bar.locator("select").count():
        scene.fill(dice=entry).tap("OK")
    else:
        scene.dice(entry)


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_a_newcomer_answers_rightly_and_wrongly_and_finishes_the_scene(come_back, book):
    page = come_back(viewport=PHONE)
    visit(page, f"{book}/learn/")
    first, second, *rest = page.locator("rule-ask").all()
    right, wrong, *_ = (it.posed for it in questions(book))
    expect(first.locator(".rc-solution")).to_be_hidden()
    expect(page.locator("rule-ask ~ :is(p:not(.rb-take), h2, div):visible")).to_have_count(0)

    expect(answer(first, right.right)).to_have_attribute("data-mark", "right")
    mistake, cause = next(iter(wrong.mistakes.items()))
    expect(answer(second, mistake).locator(".rc-mistake")).to_have_text(cause.en)
    expect(second.locator(".rc-solution")).to_be_visible()

    second.get_by_role("link", name="Read the rule").click()
    expect(page.locator("article:not([data-page=learn])")).to_be_visible()
    page.go_back()
    expect(second.locator(".rc-mistake")).to_be_visible()
    for question in rest:
        expect(page.locator("h2").last).to_be_hidden()
        Panel(question).press("tell")
        expect(question.locator(".rc-solution")).to_be_visible()

    scene = Play(page)
    scene.own_dice()
    ending, script = min(check_scene(LIBRARY.book(book)).items(), key=lambda it: len(it[1]))
    for way, entries in script:
        tap(page.locator(f'[data-action="way"][data-argument="{way}"]'))
        for entry in entries:
            enter(scene, entry)
    expect(page.locator(f'[data-beat="{ending}"]')).to_be_visible()


def test_a_tables_settings_do_not_reach_the_meanings_in_a_walk_through(site):
    def follows(page):
        soup = BeautifulSoup((site.folder / "cthulhu" / page / "index.html").read_text("utf-8"), "html.parser")
        return bool(soup.select(".rb-term[data-follows]"))

    assert (follows("checks"), follows("learn")) == (True, False)


def test_nothing_is_held_back_from_a_link_from_paper_or_without_scripts(come_back, open_page, site):
    page = come_back()
    page.goto("ja/grail/learn/")
    last, solutions = page.locator("#next"), page.locator("rule-ask .rc-solution:visible")
    expect(page.locator("rule-ask[data-holds]").first).to_be_visible()
    expect(last).to_be_hidden()
    page.emulate_media(media="print")
    expect(solutions).to_have_count(len(questions("grail")))
    page.emulate_media(media="screen")
    page.locator('.rb-toc a[href$="#type-1"]').click()
    expect(page.locator("#type-1")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#type-1")).to_be_in_viewport()
    expect(solutions).to_have_count(0)

    page = open_page(base_url=site.url, java_script_enabled=False)
    page.goto("ja/grail/learn/")
    expect(page.locator("#next")).to_be_visible()
    page.locator("rule-ask summary").last.click()
    expect(page.locator("rule-ask .rc-solution").last).to_be_visible()
    expect(page.locator("rule-scene button:visible")).to_have_count(0)
    expect(page.locator(".rb-python:visible")).to_have_count(0)
    page.locator("#show-python").check()
    expect(page.locator(".rb-python:not(:visible)")).to_have_count(0)


def test_an_unreadable_answer_leaves_the_buttons_where_they_were(come_back):
    page = come_back(viewport=PHONE)
    visit(page, "grail/learn/")
    question = page.locator("rule-ask").first

    def place():
        return question.get_by_role("button", name="Check").bounding_box()["y"] - question.bounding_box()["y"]

    before = place()
    expect(answer(question, "many").get_by_role("alert")).to_be_visible()
    assert place() == pytest.approx(before)


def test_show_me_goes_on_without_python_and_answers_outlast_a_reload(open_page, site):
    page = open_page(base_url=site.url, viewport=PHONE)
    page.context.route("**/*.wasm.bin", lambda _never_answered: None)
    page.goto("wasteland/learn/")
    first, second, third, *_ = page.locator("rule-ask").all()
    expect(first).to_have_attribute("data-holds", "")
    first.get_by_role("button", name="Show me").click()
    expect(first.locator(".rc-solution")).to_be_visible()
    expect(second).to_be_visible()
    expect(first).not_to_have_attribute("data-live", "")

    page.context.unroute("**/*.wasm.bin")
    visit(page)
    expect(first.locator("[data-ask]")).to_have_attribute("data-mark", "shown")
    answer(second, 2)
    visit(page)
    expect(second.locator(".rc-mistake")).to_be_visible()
    expect(third).to_be_visible()
    expect(page.locator("#cycle-4")).to_be_hidden()


def test_a_scene_stays_in_sight_outlasts_back_and_a_reload_and_keeps_its_character_once(come_back):
    page = come_back(viewport={"width": 390, "height": 664})
    visit(page, "wasteland/")
    page.get_by_role("link", name="Scene: to play").click()
    expect(page.locator("rule-play[data-live]")).to_be_in_viewport()
    scene = Play(page).own_dice().tap("Move to the diner")
    scene.tap("Strike", row="Sora").dice(5)
    for part in (".rc-telling", ".rc-ways-on", '.rc-result-bar output[name="success"]'):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)

    visit(page)
    scene.tap("Supplies +: water +1", "End cycle", "Think: a signal").dice(1).tap("End cycle")
    assert page.evaluate("Object.keys(localStorage).filter(it => /:(save|log|chosen|dice)/.test(it))") == []
    double_tap(scene.button("Keep Sora"))
    tap(page.get_by_role("link", name="To the play screen"))
    expect(page.locator("rule-play[data-live] .rc-saves option")).to_have_text(["Examples", "Sora"])
    page.go_back()
    expect(page.locator('[data-beat="riding"]')).to_be_visible()
    scene.tap("Play again")
    expect(page.locator('[data-beat="crossroads"]')).to_be_visible()


def test_answers_and_a_begun_scene_outlast_the_browser(come_back):
    page = come_back(viewport=PHONE)
    visit(page, "wasteland/learn/")
    first, second, third, *_ = page.locator("rule-ask").all()
    expect(answer(first, questions("wasteland")[0].posed.right)).to_have_attribute("data-mark", "right")
    expect(page.locator("rule-scene")).to_be_hidden()
    second.get_by_role("link", name="Read it all now").click()
    Play(page).tap("Move to the diner")

    later = page.context.new_page()
    page.close()
    visit(later, "wasteland/learn/")
    first, second, third, *_ = later.locator("rule-ask").all()
    expect(first.locator("[data-ask]")).to_have_attribute("data-mark", "right")
    expect(second).to_be_visible()
    expect(third).to_be_hidden()
    expect(later.locator('[data-beat="diner"]')).to_be_visible()
    later.add_init_script(
        "addEventListener('DOMContentLoaded', () => self.marked = document.querySelector('[data-mark]'))"
    )
    visit(later)
    assert later.evaluate("Boolean(marked)"), "a reload waited for Python, and so lost the reader's place"
    Panel(first).press("again")
    expect(first.get_by_role("button", name="Check")).to_be_visible()
    expect(second).to_be_hidden()


def test_only_python_says_what_has_been_answered(come_back):
    page = come_back(viewport=PHONE)
    visit(page, "wasteland/learn/")
    first, second, *_ = page.locator("rule-ask").all()
    Panel(first).press("tell")
    expect(second).to_be_visible()
    page.evaluate("key => localStorage[key] = localStorage[key].replace('shown', 'half')", "rulebook:wasteland:answers")
    visit(page)
    expect(first.get_by_role("button", name="Check")).to_be_visible()
    expect(second).to_be_hidden()


def test_the_link_from_a_scene_opens_its_character_and_not_the_one_in_use(come_back):
    page = come_back(viewport=PHONE)
    visit(page, "wasteland/play/")
    Play(page).tap("Use the example")
    visit(page, "wasteland/")
    page.get_by_role("link", name="Scene: to play").click()
    expect(page.locator("rule-play[data-live]")).to_be_in_viewport()
    scene = Play(page).own_dice().tap("Move to the diner").tap("Strike", row="Sora").dice(5)
    scene.tap("Supplies +: water +1", "End cycle", "Think: a signal").dice(1).tap("End cycle", "Keep Sora")
    tap(page.get_by_role("link", name="To the play screen"))
    expect(page.locator("rule-play[data-live] .rc-saves option:checked")).to_have_text("Sora")
