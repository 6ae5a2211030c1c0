"""Input as people type it."""

from typing import Annotated, NamedTuple

import pytest

from rules_py.core import (
    Among,
    Between,
    Card,
    DiceText,
    Flag,
    Id,
    OneOf,
    ReadError,
    Rows,
    SomeOf,
    Text,
    Words,
    least,
    most,
    percentage,
    read_json,
)

SUITS = {"spades": Card("Spades", "スペード", symbol="♠"), "hearts": Card("Hearts", "ハート", symbol="♥")}


class Item(NamedTuple):
    name: Annotated[str, Words(10)]
    price: Annotated[int, Text("Price", "価格"), Between(0, 99)]
    amount: Annotated[int, Between(1, 9)] = 1


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("１８", 18), (" 7　", 7), ("+2", 2), ("＋２", 2), ("-2", -2), ("−2", -2), ("－２", -2),
        ("ー２", -2), ("- 2", -2),
        ("007", 7), ("-0", 0), ("±0", 0), ("1,000", 1000), (18.0, 18),
    ],
)  # fmt: skip
def test_numbers_are_read_as_typed(typed, value):
    assert Between(-1000, 1000).parse(typed) == value


@pytest.mark.parametrize(
    "typed", ["", " ", None, True, 1.5, "1.5", "1 2", "1²", "1,5", "--2", "±2", "5%", 22, [], "9" * 5000]
)
def test_anything_else_is_refused_with_the_range(typed):
    with pytest.raises(ReadError) as refusal:
        Between(-3, 21).parse(typed)
    assert refusal.value.message == Text("Enter a whole number from −3 to 21.", "−3〜21の整数を入力してください。")


def test_a_percentage_may_end_in_a_percent_sign():
    assert [Between(1, 99, percent=True).parse(typed) for typed in ("60%", "６０％", "60 %")] == [60, 60, 60]


@pytest.mark.parametrize(
    ("typed", "tidy", "low", "high"),
    [
        ("１Ｄ６", "1d6", 1, 6), ("3d6 - 3", "3d6-3", 0, 15), ("1d6+-1d4", "1d6-1d4", 0, 5), ("d10", "1d10", 1, 10),
        ("2 d 6 ー 1", "2d6-1", 1, 11), ("+1d4", "1d4", 1, 4), (3, "3", 3, 3), ("1-5", "1-5", 0, 0),
        ("1d3＋（－1d4）", "1d3-1d4", 0, 2), ("9-(1d4-1)", "9-1d4+1", 6, 9), ("1d6+1d4÷2", "1d6+1d4/2", 1, 8),
        ("2D6×10", "2d6*10", 20, 120), ("4D6DL1", "4d6dl1", 3, 18), ("D66", "d66", 11, 66), ("2d66", "2d66", 2, 132),
        ("5+-1d4/2", "5+(-1d4)/2", 3, 4), ("5-1d4/2", "5-1d4/2", 3, 5), ("(1d6+1)/2C", "(1d6+1)/2u", 1, 4),
    ],
)  # fmt: skip
def test_dice_text(typed, tidy, low, high):
    assert (DiceText().parse(typed), least(tidy), most(tidy)) == (tidy, low, high)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("1/999999999d6", "1 to 20 dice"), ("1/1d101", "1 to 100 sides"),
        ("1/1d0", "1 to 100 sides"), ("1/1000", "999"),
        ("1/" + "1+" * 100 + "1", "200 characters"), ("1d6", "slash"), ("1/", "slash"), ("1/2/3", "slash"),
        ("1/1d6+", "joined by"), ("1/1d6 2", "joined by"), ("1/1d6!", "no highest total"),
        ("1/(1d6", "bracket"), ("1/1d6)", "bracket"), ("1/()", "joined by"),
    ],
)  # fmt: skip
def test_bad_dice_text_names_the_cause(typed, names):
    with pytest.raises(ReadError, match=names):
        DiceText(pair=True).parse(typed)


def test_a_choice_is_given_by_key_label_or_symbol():
    assert {OneOf(SUITS).parse(typed) for typed in ("spades", " ＳＰＡＤＥＳ", "スペード", "♠")} == {"spades"}
    assert OneOf({1: "I", 2: "II"}).parse("２") == OneOf({1: "I", 2: "II"}).parse("Ⅱ") == 2
    with pytest.raises(ReadError, match="1, 2"):
        OneOf({1: "I", 2: "II"}).parse(True)


def test_a_label_that_two_options_share_is_refused():
    with pytest.raises(ReadError):
        OneOf({"a": "Same", "b": "Same"}).parse("same")


def test_flags():
    assert [Flag().parse(typed) for typed in (True, "TRUE", "はい", "no", False)] == [True, True, True, False, False]
    with pytest.raises(ReadError):
        Flag().parse(2)


@pytest.mark.parametrize("typed", [["hearts", "spades"], "hearts,spades", "hearts spades", "ハート、 スペード"])
def test_a_set_takes_any_separator(typed):
    assert SomeOf(SUITS).parse(typed) == ("hearts", "spades")


def test_a_set_counts_and_minds_repeats():
    assert SomeOf(SUITS, repeats="merge").parse(["hearts", "hearts"]) == ("hearts",)
    with pytest.raises(ReadError, match="twice"):
        SomeOf(SUITS).parse(["hearts", "hearts"])
    with pytest.raises(ReadError, match="from 1 to 2"):
        SomeOf(SUITS, 1).parse([])


def test_one_line_of_words_holds_no_line_break():
    assert Words().parse(" A\r\nB\u2028C ") == "A B C"
    assert Words(lines=True).parse("A\nB") == "A\nB"


def test_rows_skip_empty_ones_and_name_a_bad_cell():
    empty = {"name": "", "price": " ", "amount": "1"}
    assert Rows(Item).parse([empty, {"name": "Rope", "price": "３"}]) == (Item("Rope", 3, 1),)
    with pytest.raises(ReadError, match="Row 2, Price: Enter a whole number from 0 to 99") as refusal:
        Rows(Item).parse([empty, {"name": "Rope", "price": ""}])
    assert refusal.value.path == (1, "price")
    with pytest.raises(ReadError, match="at most 1 rows"):
        Rows(Item, 1).parse([Item("a", 1), Item("b", 1)])


def test_json_depth_is_limited_but_brackets_in_strings_are_free():
    assert read_json("[" * 32 + "]" * 32)
    assert read_json('"\\"' + "[" * 99 + '"') == '"' + "[" * 99
    with pytest.raises(ReadError, match="32 levels"):
        read_json("[" * 33 + "]" * 33)


def test_a_percentage_never_rounds_to_impossible_or_certain():
    assert list(map(percentage, (0, 1e-6, 0.0625, 0.5, 0.99999, 1))) == ["0%", "<0.1%", "6.3%", "50%", ">99.9%", "100%"]


class Known(NamedTuple):
    name: str
    id: Id = 0


@pytest.mark.parametrize(
    ("given", "ids"),
    [([0, 0, 0], [1, 2, 3]), ([3, 0, 1], [3, 4, 1]), ([2, 2], [2, 3]), ([10**9, 0, 1], [10**9, 2, 1])],
)
def test_rows_keep_their_ids_and_the_rest_get_free_ones(given, ids):
    assert [row.id for row in Rows(Known).parse([{"name": "a", "id": it} for it in given])] == ids


def test_a_row_with_nothing_but_an_id_is_empty():
    assert Rows(Known).parse([{"name": "", "id": "7"}]) == ()


def test_among_follows_options_that_a_book_changes_in_place():
    party = {"a": "Akari"}
    kind = Among(lambda _: party)
    assert list(kind.given(()).options) == ["a"]
    party["r"] = "Ren"
    assert list(kind.given(()).options) == ["a", "r"]
