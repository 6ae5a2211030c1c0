"""A reworded madness row, wherever the book uses it."""

import json

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu.madness_rows import ROWS, WORDINGS
from rules_py.books.cthulhu.symptoms import BARRED, NEEDS, PENALTIES
from rules_py.core import in_force
from rules_py.core.rewording import Rewording
from tests.app.players import Browser

HICCUPS = "row-temporary-19"


def dropped(*symptoms, tables=ROWS):
    rows = ((table, row, it) for table in tables for row, it in enumerate(ROWS[table], 1))
    return in_force({}, tuple(Rewording(table, row, "", "", False) for table, row, it in rows if it in symptoms))


def effects(symptoms):
    skill = cthulhu.skill_in_madness(skill=60, symptoms=symptoms, needs=list(NEEDS), sleepless=True)
    flow = cthulhu.sanity_flow.odds("loss", san=60, loss="1/2", idea=50, symptoms=symptoms)
    harm = cthulhu.sanity_flow.odds("self_harm", san=60, loss="1/2", idea=50, symptoms=symptoms)
    return skill.target, dict(flow), dict(harm)


@pytest.mark.parametrize("symptom", dict.fromkeys([*ROWS["temporary"], *ROWS["indefinite"]]))
def test_every_effect_that_is_worked_out_is_declared_and_can_be_dropped(symptom):
    if effects([symptom]) != effects([]):
        table = next(it for it in ROWS if symptom in ROWS[it])
        assert WORDINGS[table].printed[ROWS[table].index(symptom) + 1].on_rolls
    else:
        assert symptom not in BARRED | PENALTIES
    with dropped(symptom):
        assert effects([symptom]) == effects([])


def test_a_dropped_row_calls_for_no_further_die():
    with dropped("limb", "amnesia"):
        assert cthulhu.temporary_madness(dice=[3, 9]).limb is None
        assert cthulhu.temporary_madness(dice=[20, 9]).hours_forgotten is None


@pytest.mark.parametrize(("applies", "target", "verdict"), [("true", 5, "still applies"), ("false", 25, "not apply")])
def test_the_screens_follow(applies, target, verdict):
    browser = Browser("cthulhu", {"name": "Ren"})
    browser.house().write(HICCUPS, name="Hiccups", text="Loud ones.", applies=applies)
    screen = browser.screen().play("go_mad", 19, 10, table="temporary")
    assert "Loud ones." in screen.html
    assert verdict in screen.html
    assert f"Spot Hidden {target}" in screen.play("roll_skill", 50, skill="spot_hidden").html
    for html in (screen.html, browser.screen("keeper").html, browser.calculator("cthulhu.skill_in_madness").html):
        assert "Hiccups" in html
        assert "Vomiting" not in html
    browser.house().send("delete", HICCUPS)
    assert "Vomiting" in screen.wake().html


def test_the_same_symptom_in_the_other_table_keeps_its_effect():
    state = cthulhu.TRACKER.state.parse
    temporary, indefinite = (state({"afflictions": [{"symptom": "auditory", "until": it}]}) for it in (99, None))
    with dropped("auditory", tables=["temporary"]):
        assert (temporary.symptoms(0), indefinite.symptoms(0)) == ((), ("auditory",))


def test_the_odds_and_the_copy_for_bcdice_follow(bcdice):
    browser = Browser("cthulhu")
    calculator = browser.calculator("cthulhu.sanity_check")

    def odds(*symptoms):
        mark = calculator.send("edit", "symptoms", list(symptoms)).data["odds"]
        return mark, calculator.odds()

    (_, well), (mark, sick) = odds(), odds("vomiting")
    browser.house().write(HICCUPS, name="Hiccups {HP}", text="Loud\nones.", applies="false")
    new_mark, reworded = odds("vomiting")
    assert (new_mark != mark, reworded != sick, reworded) == (True, True, well)
    text = browser.calculator("cthulhu.madness_table_text").send("edit", "table", "temporary").value("text")
    assert bcdice.table(text["en"], [19]).last.startswith("Hiccups (HP). Loud ones.")


def test_words_left_as_they_were_stay_the_books_in_both_languages():
    browser = Browser("cthulhu")
    browser.house().write(HICCUPS, applies="false")
    assert json.loads(browser.items["reworded"])["entries"] == [
        {"table": "temporary", "row": 19, "name": "", "text": "", "applies": False}
    ]
    assert "reworded" not in browser.house().write(HICCUPS, applies="true").browser.items
