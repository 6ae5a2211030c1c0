"""A day in the wasteland, played on the party board, and the rule layers' switches."""

import pytest
from playwright.sync_api import expect

from tests.browser.reader import calculator, settle, sheet, stored_state, visit


def switch(page, name, on):
    page.locator(f'rule-switch[data-name="{name}"] input').set_checked(on)
    settle(page)


@pytest.mark.parametrize("root", ["", "ja/"])
def test_a_day_on_the_party_board(page, root):
    visit(page, f"{root}wasteland/sheet/")
    party = sheet(page).press("new").fill(name="Drifters", place="Bus")
    party.press("add").set("members.0.name", "Nagi").set("members.0.perception", "７")
    party.press("add").set("members.1.name", "<b>Goro</b>")
    board, act, end = (calculator(page, f"wasteland.{rule}") for rule in ("party_board", "act", "end_cycle"))

    assert act.fill(who=1, action="examine", modifier=-2).dice(5).value("degree") == 0
    act.press("apply")
    assert board.value("waiting")["en"] == "<b>Goro</b>"
    expect(board.root).to_contain_text("<b>Goro</b>")
    calculator(page, "wasteland.stock").fill(water_found=1, food_found=1).press("apply")
    calculator(page, "wasteland.finish_turn").fill(who=2).press("apply")
    end.press("apply")

    visit(page)
    assert (board.value("cycle"), board.value("water")) == (2, 1)
    calculator(page, "wasteland.travel").fill(to="Shop").press("apply")
    act.fill(who=2, action="run", harm=1, ends_turn=False).dice(8).choose("run").press("apply")
    end.choose(1).choose(2).choose("think").press("apply")

    state = stored_state(page, "wasteland")
    assert (state["cycle"], state["place"], state["water"], state["food"]) == (3, "Shop", 0, 0)
    assert [(member["weakness"], member["disabled"]) for member in state["members"]] == [(0, ["think"]), (1, ["run"])]
    end.press("take-back")
    assert (board.value("cycle"), board.value("water")) == (2, 1)


def test_prose_and_calculators_follow_the_layers(page):
    visit(page, "wasteland/survival/")
    night = calculator(page, "wasteland.night").fill(damage=3)
    assert night.value("incapacitated") is True
    switch(page, "unique_action", on=True)
    assert night.value("incapacitated") is False
    switch(page, "survival", on=False)
    expect(page.locator("#night-check")).to_be_hidden()

    visit(page, "ja/wasteland/sheet/")
    board = calculator(page, "wasteland.party_board")
    assert board.value("water") is None
    expect(board.root).to_contain_text("固有")
