"""The ipywidgets calculator, driven through its controls."""

import ipywidgets
import pytest

from rules_py.books import cthulhu, cypher, uroboros
from rules_py.core import InputError
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.views import calculator, show

LIBRARY = Library.builtin()


def within(widget, kind):
    found = [widget] if isinstance(widget, kind) else []
    return found + [it for child in getattr(widget, "children", ()) for it in within(child, kind)]


def press(widget, label, nth=0):
    [it for it in within(widget, ipywidgets.Button) if it.description == label][nth].click()


def type_die(widget, face):
    [it for it in within(widget, ipywidgets.Text) if it.placeholder.startswith("1–")][-1].value = face


def shown(widget):
    return within(widget, ipywidgets.HTML)[-1].value


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_every_rule_has_a_widget_that_starts_from_its_example(book):
    first = {example.rule: example for example in reversed(read_examples(LIBRARY.book(book)).values())}
    for rule in LIBRARY.book(book).rules.values():
        widget = calculator(rule, lang="ja")
        assert widget.values == first[rule].check("ja").values
        assert f'data-rule="{rule.id}"' in widget._repr_html_()


def test_a_number_is_typed_or_stepped():
    widget = calculator(cypher.max_hp, vit=18, level=1)
    widget.controls["level"].value = "４"
    assert 'data-value="26"' in shown(widget)
    press(widget, "+")
    assert (widget.controls["vit"].value, widget.values.max_hp) == ("19", 27)


def test_a_flag_and_a_choice():
    points = calculator(cypher.skill_points, level=3)
    points.controls["plus_one"].value = True
    skill = calculator(cypher.skill, level=6, growth="1/2", score=13)
    skill.controls["growth"].value = "2/3"
    assert (points.values.skill_points, skill.values.skill_level) == (3, 4)


def test_a_set_of_cards():
    widget = calculator(uroboros.can_cast, magic_suits=["hearts"], field_suit="clubs")
    assert widget.values.can_cast is False
    widget.controls["magic_suits"].value = ("hearts", "clubs")
    assert widget.values.can_cast is True


def test_dice_text_keeps_the_die_that_still_fits():
    widget = calculator(cthulhu.gunfire, damage="1d10", dice=[7])
    widget.controls["damage"].value = "1d10+2"
    assert widget.values.damage == 9
    type_die(widget, "１")
    assert widget.values.damage == 3
    widget.controls["damage"].value = "2d6+2"
    assert "mean 9" in shown(widget)


def test_a_paste():
    widget = calculator(cthulhu.review_sheet, text="CCB<=70 目星")
    widget.controls["text"].value = "CCB<=70 目星\nCCB<=90 図書館"
    assert widget.values.broken == ("図書館",)


def test_rows_are_added_edited_and_removed():
    widget = calculator(cypher.shopping)
    count = sum(path.endswith(".price") for path in widget.controls)
    press(widget, "×")
    assert widget.values.left == 20
    press(widget, "Add a row")
    widget.controls[f"items.{count - 1}.item"].value = "Rope"
    widget.controls[f"items.{count - 1}.price"].value = "5"
    assert widget.values.left == 15


def test_dice_are_typed_chosen_undone_and_rolled():
    widget = calculator(cthulhu.sanity_check, san=60, loss="1d3/1d10")
    type_die(widget, "400")
    assert widget.values is None
    type_die(widget, "4")
    press(widget, cthulhu.sanity_check.inputs["on_critical"].show("minimum").en)
    assert widget.values.san == 59
    press(widget, "Undo")
    assert widget.values is None
    madness = calculator(cthulhu.indefinite_madness)
    press(madness, "Use my dice")
    assert madness.values is None
    press(madness, "Roll")
    assert 1 <= madness.values.row <= 10


def test_a_bad_input_is_shown_in_place():
    widget = calculator(cypher.max_hp, lang="ja", vit=18, level=99)
    assert widget.values is None
    assert "1〜21の整数" in shown(widget)
    assert widget.controls["level"].layout.border
    widget.controls["level"].value = "1"
    assert (widget.values.max_hp, widget.controls["level"].layout.border) == (11, None)


def test_show_gives_the_answer_and_working_as_text_and_html():
    bundle = show(cthulhu.check, target=60, dice=[3])._repr_mimebundle_()
    assert "1d100 → 3" in bundle["text/plain"]
    assert 'data-value="&quot;critical&quot;"' in bundle["text/html"]
    with pytest.raises(InputError, match="target"):
        show(cthulhu.check, target=0)
