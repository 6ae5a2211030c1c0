"""A calculator in Chromium, on real Pyodide."""

import json

import pytest
from playwright.sync_api import expect

from rules_py.core.library import Library
from rules_py.core.saves import write_save
from tests.browser.reader import calculator, double_tap, settle, tap, unfold, visit
from tests.browser.support import START_MS, wait_live

# Keeps the worker's messages from the page until `releasePython()`, as a slow start would.
HOLD_PYTHON = """
const released = new Promise(resolve => { window.releasePython = resolve });
window.Worker = class extends Worker {
    set onmessage(listener) { super.onmessage = event => released.then(() => listener?.(event)) }
}"""


def faces(panel):
    return panel.root.locator(".rc-die input").evaluate_all("dice => dice.map(die => die.value)")


def lit_row(panel):
    return panel.root.locator("+ [data-table] tr[aria-current]")


def test_numbers_are_read_as_typed_and_stepped(page):
    visit(page, "cypher/hp-and-mp/")
    hp = calculator(page, "cypher.max_hp")
    assert hp.fill(vit=" ２１", level="＋２１").value("max_hp") == 128
    expect(hp.root.locator(".rc-working")).to_contain_text("(21 + 8)")
    assert hp.press("up", "level").value("max_hp") == 128
    assert hp.press("down", "level").value("max_hp") == 122
    hp.control("level").press("ArrowDown")
    expect(hp.control("level")).to_have_value("19")
    assert hp.press("reset").value("max_hp") == 11


@pytest.mark.parametrize(("lang", "message"), [("", "from 1 to 21"), ("ja/", "1〜21")])
def test_bad_input_is_named_and_withdraws_the_answer(page, lang, message):
    visit(page, f"{lang}cypher/hp-and-mp/")
    hp = calculator(page, "cypher.max_hp").set("vit", 12)
    for typed in ("", "22"):
        assert hp.set("level", typed).value("max_hp") is None
        expect(hp.root.get_by_role("alert")).to_contain_text(message)
        expect(hp.control("level")).to_have_attribute("aria-invalid", "true")
        expect(hp.control("vit")).to_have_value("12")
    assert hp.set("level", 1).value("max_hp") == 8
    expect(hp.root.locator("[aria-invalid], [role=alert]")).to_have_count(0)


def test_an_ime_neither_doubles_a_digit_nor_loses_focus(page):
    visit(page, "ja/cypher/hp-and-mp/")
    hp = calculator(page, "cypher.max_hp").set("vit", "")
    ime = page.context.new_cdp_session(page)
    for composing in ("２", "２１"):
        end = len(composing)
        ime.send("Input.imeSetComposition", {"text": composing, "selectionStart": end, "selectionEnd": end})
        settle(page)
    ime.send("Input.insertText", {"text": "２１"})
    settle(page)
    expect(hp.control("vit")).to_have_value("２１")
    expect(hp.control("vit")).to_be_focused()
    assert hp.value("max_hp") == 12


def test_what_is_typed_before_python_is_ready_is_answered(first_visit):
    page = first_visit
    page.add_init_script(HOLD_PYTHON)
    page.goto("cypher/hp-and-mp/")
    hp = calculator(page, "cypher.max_hp")
    hp.control("vit").fill("21")
    hp.root.locator('[data-action="up"][data-argument="level"]').click()
    expect(hp.root).not_to_have_attribute("data-live", "")
    page.evaluate("releasePython()")
    wait_live(page)
    assert hp.value("max_hp") == 18


def test_going_away_and_back_rolls_once_and_loads_python_once(page):
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    visit(page, "cthulhu/madness/")
    page.locator('a[href$="/checks/"]:visible').first.click()
    expect(page.locator('[data-rule="cthulhu.check"]').first).to_have_attribute("data-live", "")
    page.go_back()
    expect(page.locator('[data-rule="cthulhu.indefinite_madness"]').first).to_have_attribute("data-live", "")
    madness = calculator(page, "cthulhu.indefinite_madness").press("roll")
    expect(lit_row(madness)).to_have_attribute("data-row", str(madness.value("row")))
    assert page.evaluate("Object.keys(localStorage).filter(key => key.includes(':log:')).length") == 1
    assert len(workers) == 1


def test_a_double_tap_rolls_once_on_a_calculator_in_the_text_and_in_the_search(page):
    logged = "Object.keys(localStorage).filter(key => key.includes(':log:')).length"
    visit(page, "cthulhu/madness/")
    madness = calculator(page, "cthulhu.indefinite_madness").press("roll")
    double_tap(madness.root.locator('[data-action="roll"]'), gap=300)
    assert page.evaluate(logged) == 2
    double_tap(page.locator("p .rb-dice").first, gap=300)
    expect(page.locator("p .rb-thrown:not([aria-busy]) b")).to_be_visible()
    assert page.evaluate(logged) == 3
    page.locator(".md-search__input").fill("2d6")
    roll = page.locator('rule-answer [data-action="roll"]')
    tap(roll)
    double_tap(roll, gap=300)
    assert page.evaluate(logged) == 5


def test_typed_dice_light_the_row_and_ask_for_the_next_die(page):
    visit(page, "cthulhu/madness/")
    madness = calculator(page, "cthulhu.temporary_madness").press("clear")
    page.keyboard.type("21")
    expect(madness.root.get_by_role("alert")).to_contain_text("1 to 20")
    page.keyboard.press("Control+A")
    for face in ("３", "20", "4"):
        page.keyboard.type(face)
        settle(page)
        expect(lit_row(madness)).to_have_attribute("data-row", "3")
        page.keyboard.press("Enter")
    assert (madness.value("row"), madness.value("minutes"), faces(madness)) == (3, 20, ["３", "20", "4"])
    assert (madness.press("undo").value("row"), faces(madness)) == (None, ["3", "20", ""])
    assert faces(madness.press("roll"))[:2] == ["3", "20"]


def test_an_edit_never_rolls_and_a_choice_follows_its_die(page):
    visit(page, "cthulhu/sanity/")
    check = calculator(page, "cthulhu.sanity_check").fill(san=60, loss="1d3/1d10", symptoms=[], lost_this_hour=0)
    assert check.press("clear").dice(70, 9).value("loss") == 9
    assert (check.set("loss", "1d3/1d6").value("loss"), faces(check)) == (None, ["70", ""])
    assert check.set("loss", "1d3/1d10+1").value("loss") == 10
    expect(check.root.locator(".rc-choice")).to_have_count(0)
    assert check.press("clear").dice(4).choose("minimum").value("loss") == 1
    assert check.press("undo").choose("reduce").dice(3).value("loss") == 2


def test_odds_follow_the_inputs_and_give_up_without_stopping_the_roll(page):
    visit(page, "cthulhu/firearms/")
    gun = calculator(page, "cthulhu.gunfire").fill(damage="1d6", hits=2, armour=0)
    expect(gun.root.locator(".rc-odds")).to_contain_text("mean 7")
    gun.fill(damage="20d100", hits=100)
    expect(gun.root.locator(".rc-odds")).to_contain_text("too many outcomes", timeout=START_MS)
    assert 2000 <= gun.press("roll").value("damage") <= 200_000
    gun.set("damage", "999999999d6")
    expect(gun.root.get_by_role("alert")).to_contain_text("20 dice")


def test_a_command_is_copied(open_page, site):
    page = open_page(base_url=site.url, permissions=["clipboard-read", "clipboard-write"])
    visit(page, "cthulhu/checks/")
    unfold(calculator(page, "cthulhu.check").set("target", "７５％").root.locator("[data-copy]")).click()
    expect(page.locator("[data-copied]")).to_have_count(1)
    assert page.evaluate("navigator.clipboard.readText()") == "CCB<=75 Check"


def test_what_was_typed_and_rolled_survives_back_a_reload_and_the_other_language(page):
    visit(page, "cthulhu/checks/")
    check = calculator(page, "cthulhu.check").press("link")
    visit(page, check.root.locator(".rc-shared code").inner_text())
    check.set("target", 33).press("clear").dice(34)

    def assert_kept():
        wait_live(page)
        settle(page)
        assert (check.control("target").input_value(), faces(check), check.value("outcome")) == (
            "33",
            ["34"],
            "failure",
        )

    page.locator('a[href$="/sanity/"]:visible').first.click()
    expect(page.locator('[data-rule="cthulhu.sanity_flow"]').first).to_have_attribute("data-live", "")
    page.go_back()
    expect(check.root).to_be_visible()
    assert_kept()
    page.reload()
    assert_kept()
    page.locator(".rb-language").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")
    assert_kept()


def test_an_open_fold_is_remembered_and_an_example_loads_into_its_calculator(page):
    visit(page, "cthulhu/checks/")
    check = calculator(page, "cthulhu.check")
    expect(check.root.locator(".rc-story")).to_be_visible()
    page.locator('[data-example="cthulhu-check-low-skill"] [data-try]').click()
    settle(page)
    assert (check.control("target").input_value(), faces(check)) == ("1", ["3"])
    expect(check.root.locator(".rc-story")).to_be_hidden()
    expect(check.root.locator(".rc-charts")).to_be_hidden()
    check.root.locator(".rc-odds > summary").click()
    visit(page, "cthulhu/sanity/")
    flow = calculator(page, "cthulhu.sanity_flow")
    expect(flow.root.locator(".rc-charts")).to_be_visible()
    expect(flow.root.locator(".rc-unfolded")).to_be_hidden()


def test_without_scripts_answers_are_there_and_folds_open(open_page, site):
    page = open_page(base_url=site.url, java_script_enabled=False)
    page.goto("cthulhu/checks/")
    check = calculator(page, "cthulhu.check").root
    expect(check.locator('output[name="outcome"]')).to_be_visible()
    for fold in (check.locator(".rc-odds"), check.locator(".rc-behind"), page.locator(".rc-example .rc-behind").first):
        fold.locator("> summary").click()
        expect(fold.locator("> div")).to_be_visible()
    expect(page.locator("[data-try]:visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "state"),
    [
        *(
            (it, None)
            for it in (
                "wasteland/learn/",
                "cthulhu/sheet/",
                "cthulhu/play/",
                "ja/cypher/equipment/",
                "grail/combat/",
                "wasteland/practice/",
            )
        ),
        ("ja/cthulhu/sanity/", {"name": "灯里", "san": 12}),
    ],
)
def test_nothing_shifts_as_calculators_go_live(open_page, site, address, state):
    page = open_page(base_url=site.url, viewport={"width": 360, "height": 740})
    page.add_init_script(HOLD_PYTHON)
    if state:
        tracker = Library.builtin().book("cthulhu").tracker
        save = write_save("cthulhu", tracker, tracker.state.parse(state))
        items = {"rulebook:cthulhu:save:1": save, "rulebook:cthulhu:chosen": "1"}
        page.add_init_script(f"Object.assign(localStorage, {json.dumps(items)})")
    page.goto(address)
    boxes = "[...document.querySelectorAll('[data-spec], h2')].map(it => Math.round(it.getBoundingClientRect().bottom))"
    built = page.evaluate(boxes)
    needs_no_python = "rule-text, rule-follower, rule-setting, rule-whose, rule-answer"
    expect(page.locator(f"[data-live]:not({needs_no_python})")).to_have_count(0)
    page.evaluate("releasePython()")
    wait_live(page)
    expect(page.locator("[data-spec]:not([data-live])")).to_have_count(0)
    assert page.evaluate(boxes) == built
    assert bool(page.locator('[data-whose="save"]').count()) == bool(state)
