"""A keeper's evening on a phone: a shock for the whole party, a fight, and a reload."""

import json
import re

from playwright.sync_api import expect

from rules_py.books.cthulhu import TRACKER
from rules_py.core.saves import write_save
from tests.browser.reader import Play, calculator, tap, visit, walk
from tests.browser.support import ROOT

PHONE = {"width": 390, "height": 844}
PIECE = (ROOT / "tests/books/cthulhu/pastes/iachara-piece.json").read_text("utf-8")
MARKUP = "<img src=x onerror=alert(1)>"


def figure(play, name, label):
    return play.row(name).locator(f'[data-label="{label}"]')


def order(play):
    return play.root.locator(".rc-name").all_inner_texts()


def test_an_evening(page):
    page.set_viewport_size(PHONE)
    visit(page, "cthulhu/keeper/")
    Play(page).tap("Use the example")
    walk(page, "cthulhu/review/")
    calculator(page, "cthulhu.review_sheet").set("text", PIECE).press("create")
    walk(page, "cthulhu/keeper/")
    play = Play(page).own_dice()
    assert order(play) == ["Ren", "Akari", "見本 灯里", "Cultist", "Mio"]

    # Ren fails for 5, passes Idea and vomits for 12 minutes. The other three pass.
    tap(play.tap("Sanity check").result_bar.get_by_role("button", name="1/1d6", exact=True))
    play.dice(80, 5, 30, 19, 12, 40, 40, 40)
    assert [it["san"] for it in play.result("checks")] == [40, 57, 64, 69]
    expect(play.row("Ren").locator("rule-countdown")).to_have_text(re.compile(r"^1[12]:\d\d$"))
    play.fill(skill="dodge")
    expect(figure(play, "Ren", "Skill")).to_have_text("50")
    play.undo()
    expect(play.root.locator('[data-label="SAN"]')).to_have_text(["45", "58", "65", "", "70"])

    for name in ("Ren", "Akari", "見本"):
        play.row(name).get_by_role("checkbox").uncheck()
    play.tap("Sanity check").fill(loss="2/1d8+1").go().dice(50)
    assert [(it["name"]["en"], it["san"]) for it in play.result("checks")] == [("Mio", 68)]

    play.tap("Add a foe").fill(name=MARKUP, dex=16, hp=9, armour=1).go()
    play.taps = 0
    play.tap("Damage", "4", row=MARKUP)
    assert play.taps == 2
    play.tap("Status", "10 others", "Mark: Dodged", row="Cultist").tap("Status", "Mark: Prone", row="Mio")
    expect(play.row("Cultist").locator(".rc-statuses")).to_contain_text("Dodged")
    play.tap("Next round")

    visit(page)
    assert (order(play)[0], play.vital("round")) == (MARKUP, 2)
    expect(figure(play, MARKUP, "HP")).to_have_text("6/9")
    expect(play.row("Cultist").locator(".rc-statuses")).to_have_text("Armour 2")
    expect(play.row("Mio").locator(".rc-statuses")).to_contain_text("Prone")


def test_three_rounds_for_four_investigators_against_two_foes(page):
    skills = [{"skill": it, "value": value} for it, value in (("dodge", 60), ("fist", 80), ("first_aid", 70))]
    party = {"Akari": 16, "Ren": 15, "Mio": 9, "Jun": 8}
    armed = {"skills": skills, "weapons": [{"name": "Punch", "damage": "1d3", "skill": "fist"}], "hp": 4}
    states = (TRACKER.state.parse(armed | {"name": name, "abilities": {"dex": dex}}) for name, dex in party.items())
    saves = {f"rulebook:cthulhu:save:{n}": write_save("cthulhu", TRACKER, it) for n, it in enumerate(states, 1)}
    page.set_viewport_size(PHONE)
    visit(page, "cthulhu/keeper/")
    page.evaluate("saves => Object.assign(localStorage, saves)", saves)
    visit(page)
    play, address = Play(page).own_dice(), page.url
    claws = {"attacks.0.skill": 50, "attacks.0.damage": "1d6"}
    play.tap("Add a foe").fill(name="Cultist", dex=12, hp=5, armour=1, dodge=30, **claws).go()
    play.tap("Add a foe").fill(name="Ghoul", dex=11, hp=13, armour=0, mythos=True).go()

    def attack(who, target, die):
        play.taps = 0
        return play.tap("Attack", f"→ {target}", row=who).dice(die)

    def marks(name):
        return play.row(name).locator(".rc-statuses li")

    attack("Akari", "Cultist", 40).choose("dodge").dice(90, 3)
    assert play.taps == 3
    expect(figure(play, "Cultist", "HP")).to_have_text("3/5")
    attack("Ren", "Ghoul", 98)
    expect(play.result_bar.locator('output[name="attack"] .rc-bad')).to_have_text("Fumble")
    assert attack("Cultist", "Mio", 30).choose("fist").dice(75).result("result") == "avoided"
    attack("Ghoul", "Mio", 2)
    expect(play.result_bar.locator('button[value="fist"]')).to_have_text("Parry: Fist 60")
    play.choose("fist").dice(75, 6)
    expect(marks("Mio")).to_have_text(["Needs revival", "Parried ×2"])

    play.tap("Next round")
    expect(marks("Ren")).to_have_text(["Prone till turn"])
    play.tap("Treat", "Revive: Mio", row="Akari").dice(50, 3)
    expect(figure(play, "Mio", "HP")).to_have_text("1/12")
    play.tap("Get up", row="Ren")
    assert attack("Cultist", "Jun", 30).choose("dodge").dice(55).result("result") == "avoided"
    attack("Ghoul", "Jun", 30)
    expect(play.result_bar.locator('button[value="dodge"]')).to_have_count(0)
    play.choose("cover").choose("investigator:1").dice(48, 2)
    expect(figure(play, "Akari", "HP")).to_have_text("2/12")

    play.tap("Next round")
    attack("Ren", "Cultist", 1).dice(2)
    expect(figure(play, "Cultist", "HP")).to_have_text("0/5")
    assert (play.vital("round"), page.url) == (3, address)
    play.tap("More", "End the fight")
    expect(play.root.locator(".rc-person .rc-statuses")).to_have_count(0)
    stored = page.evaluate("keys => keys.map(it => JSON.parse(localStorage[it]).state.hp)", list(saves))
    assert stored == [2, 4, 1, 4]


def test_eight_investigators_and_two_foes_fit_two_screens(page):
    saved = json.loads((ROOT / "tests/books/cthulhu/saves/state-2.json").read_text("utf-8"))
    party = (TRACKER.state.parse(saved | {"name": f"Investigator {n}", "afflictions": []}) for n in range(8))
    saves = {f"rulebook:cthulhu:save:{n}": write_save("cthulhu", TRACKER, it) for n, it in enumerate(party, 1)}
    page.set_viewport_size(PHONE)
    visit(page, "cthulhu/keeper/")
    page.evaluate("saves => Object.assign(localStorage, saves)", saves)
    visit(page)
    play = Play(page).fill(skill="mechanical_repair").tap("Add a foe").go().tap("Add a foe").go()
    assert len(order(play)) == 10
    assert play.screens() <= 2
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
