"""Making a Cypher character from a pasted table, playing with it, and printing it."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.reader import Play, calculator, guide, onward, sheet, stored_state, visit, walk

TABLE = (Path(__file__).parents[1] / "books" / "cypher" / "invented_table.csv").read_text("utf-8")


def follow(page, form):
    """Take a calculator's inputs to the play screen, and play its move."""
    form.root.locator('.rc-way[href*="play/"]').click()
    page.locator("rule-play[data-live] .rc-result-bar [data-go]").wait_for()
    return Play(page).go()


def test_an_evening_with_the_example_character(page):
    page.set_viewport_size({"width": 390, "height": 844})
    visit(page, "cypher/play/")
    play = Play(page).tap("Damage", "4")
    assert (play.taps, play.vital("hp")) == (2, "7 / 11")
    assert play.screens() <= 2
    play.tap("Spend MP", "3", "Heal", "1", "Recover MP", "1")
    assert (play.vital("hp"), play.vital("mp")) == ("8 / 11", "7 / 9")
    assert (Play(page).tap("Rest").taps, play.vital("hp")) == (1, "11 / 11")

    play.tap("Buy").fill(**{"items.0.item": "Rope", "items.0.price": 4}).go()
    expect(play.result_bar.get_by_role("alert")).to_contain_text("Borrowing is not allowed")
    play.tap("Money", "+10", "Buy", "Day's food")
    assert play.vital("purse") == 7
    play.tap("Level up").go()
    assert [play.vital(name) for name in ("level", "hp", "purse")] == [2, "16 / 16", 7]

    walk(page, "cypher/sheet/")
    sheet(page).set("level", 3)
    profile = calculator(page, "cypher.character_sheet").value("profile")
    assert (profile["level"], profile["starting_money"], profile["money_left"]) == (3, 124, 7)


def test_from_cards_to_the_first_wound(page):
    visit(page, "cypher/cards/")
    lookup = calculator(page, "cypher.card_scores").set("ability_table", TABLE.replace("Fool,2", "Fool,two"))
    expect(lookup.root.get_by_role("alert")).to_contain_text("Row 2, column 3")
    lookup.set("ability_table", TABLE.replace(",", "\t"))

    calculator(page, "cypher.draw_cards").root.locator(".rc-way").click()
    draw = onward(guide(page).set("name", "<b>Mira</b>")).press("clear")
    for name in ("The Fool", "Strength", "The World"):
        pile = draw.root.locator("[data-awaited] select").first
        pile.select_option(pile.locator("option", has_text=name).get_attribute("value"))
        expect(draw.root.get_by_role("img", name=name).first).to_be_visible()
    onward(onward(draw.choose(21).choose(0))).fill(class_name="Lancer", class_card=7)
    onward(draw).set("skills.0.name", "槍").set("skills.0.growth", "1")
    onward(onward(draw).press("add", "weapons").set("weapons.0.name", "Spear").set("weapons.0.skill", "槍"))
    state = stored_state(page, "cypher")
    assert state["cards"] == {"outside": 21, "inside": 0, "change": 8, "plus_one": None}
    assert list(state["totals"].values()) == [7, 17, 15, 16, 17, 14, 4]

    walk(page, "cypher/equipment/")
    assert calculator(page, "cypher.money").value("silver") == 102
    shop = calculator(page, "cypher.shopping").press("add")
    assert follow(page, shop.set("items.0.item", "Spear").set("items.0.price", "３０")).vital("purse") == 72

    visit(page, "ja/cypher/play/")
    Play(page).tap("ダメージ", "3")

    walk(page, "ja/cypher/sheet/")
    glance, whole = calculator(page, "cypher.at_a_glance"), calculator(page, "cypher.character_sheet")
    assert (glance.value("hp"), glance.value("weapons")[0]["hit"]) == ("6 / 9", 2)
    assert whole.value("profile")["money_left"] == 72
    expect(whole.root.locator('output[name="profile"]')).to_contain_text("<b>Mira</b>")


@pytest.mark.parametrize("language", ["", "ja/"])
def test_fifteen_skills_and_four_weapons_print_on_one_page(page, language):
    visit(page, f"{language}cypher/sheet/")
    sheet(page).press("new", "example")
    state = stored_state(page, "cypher")
    state["skills"] += [{"name": f"Skill {n}", "growth": "1/2", "ability": "SEN"} for n in range(10)]
    state["weapons"] += [{"name": "Sling"}, {"name": "Staff"}]
    page.evaluate(
        """state => {
            const key = "rulebook:cypher:save:" + localStorage.getItem("rulebook:cypher:chosen");
            localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), state }));
        }""",
        state,
    )
    visit(page)
    whole = calculator(page, "cypher.character_sheet")
    assert (len(whole.value("skills")), len(whole.value("weapons"))) == (12, 4)
    page.evaluate("window.print = () => {}")
    whole.press("print")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
