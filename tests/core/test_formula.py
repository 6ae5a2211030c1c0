"""A book's formula: its value, its working and its printed form, all from one text."""

from fractions import Fraction
from math import ceil, floor
from random import Random

import pytest

from rules_py.core import AuthorError, Formula, InputError, Part, Text, odds_of
from rules_py.core.library import Library
from rules_py.core.play import Line, Play
from rules_py.core.tape import ScriptedTape
from rules_py.core.text import LANGS

NAMES = {"a": Text("Body", "体力"), "b": Text("luck (base)", "運")}


def worked(formula, *dice, **values):
    play = Play(ScriptedTape(dice))
    value = play.work(formula, **values)
    return value, [it.text for it in play.working if isinstance(it, Line)][-1]


def invented(random, values, depth=3):
    """A random formula, with its value in fractions."""
    if not depth:
        return random.choice([*values.items(), ("7", 7), ("1.5", Fraction(3, 2))])
    (left, a), (right, b) = (invented(random, values, random.randrange(depth)) for _ in range(2))
    forms = [
        (f"({left} + {right})", a + b),
        (f"({left} − {right})", a - b),
        (f"({left} × {right})", a * b),
        (f"(−{left})", -a),
        (f"({left}²)", a**2),
        (f"min({left}, {right})", min(a, b)),
        (f"max({left}, {right})", max(a, b)),
    ]
    return random.choice(forms + [(f"({left} ÷ {right})", Fraction(a) / (b or 1))] * 3 * bool(b))


def test_it_is_exact_and_rounded_once_and_reads_back_from_its_print_and_its_working():
    random = Random(1)
    for _ in range(300):
        values = {"体力": random.randint(-9, 9), "運": Fraction(random.randint(-5, 5), 3)}
        text, exact = invented(random, {f"【{name}】": it for name, it in values.items()})
        given = values | {"運": str(values["運"])}
        down, up = (Formula(text, rounding=way) for way in ("down", "up"))
        assert (down(**given), up(**given)) == (floor(exact), ceil(exact)), text
        assert all(Formula(down.printed.say(lang), rounding="down").tree == down.tree for lang in LANGS), text
        value, line = worked(down, **given)
        assert Formula(line.en.partition(" = ")[0], rounding="down")() == value == floor(exact), line


@pytest.mark.parametrize(
    ("text", "options", "values", "line"),
    [
        ("a ÷ 2 + b ÷ 2", {"rounding": "down"}, {"a": 3, "b": 5}, "3 ÷ 2 + 5 ÷ 2 = 4"),
        ("(a + b) ÷ 3", {"rounding": "up"}, {"a": 3, "b": -4}, "(3 − 4) ÷ 3 = −0.33…, rounded up to 0"),
        ("a × b", {"rounding": "nearest"}, {"a": 5, "b": "1/2"}, "5 × 1/2 = 2.5, rounded off to 3"),
        ("a − b² − b", {}, {"a": -1, "b": -2}, "−1 − (−2)² − (−2) = −3"),
        ("A × 5", {"labelled": True}, {"a": 3}, "Body 3 × 5 = 15"),
    ],
)
def test_its_working(text, options, values, line):
    assert worked(Formula(text, NAMES, **options), **values)[1].en == line


def test_it_is_printed_as_each_language_prints_it():
    printed = Formula("(a+8)*(b^2-1)/5", NAMES, rounding="up").printed
    assert printed == Text("(Body + 8) × (luck (base)² − 1) ÷ 5", "（体力＋8）×（運²−1）÷5")


def damage(t, formula):
    return t.work(formula, a=2)


def test_its_dice_are_rolled_at_the_table_and_have_odds():
    formula = Formula("(【a】d4kh1 + 1) ÷ 2", rounding="up")
    assert worked(formula, 1, 4, a=2) == (
        3,
        Text("(4 + 1) ÷ 2 = 2.5, rounded up to 3", "(4 + 1) ÷ 2 = 2.5 → 切り上げて 3"),
    )
    assert dict(odds_of(Part(damage, formula))) == pytest.approx({1: 1 / 16, 2: 8 / 16, 3: 7 / 16})
    with pytest.raises(AuthorError, match=r"t\.work"):
        formula(a=2)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a ÷ 2", "rounding"), ("a × 1.5", "rounding"), ("a + might", "no label"), ("a ≥ 3", "comparison")],
)
def test_an_authors_mistake_is_named_at_once(text, cause):
    with pytest.raises(AuthorError, match=cause):
        Formula(text, NAMES)


def test_division_by_zero_names_the_input():
    with pytest.raises(InputError, match=r"^b: .*zero"):
        Formula("a ÷ (b − 1)", NAMES, rounding="down")(a=1, b=1)


def test_a_books_formulas_are_known_by_their_names():
    assert Library.builtin().book("cypher").formulas["MAX_HP"](vit=18, level=1) == 11


def test_a_product_of_two_brackets_shows_what_each_came_to():
    formula = Formula("(80 − 【cards】) × (【level】² + 1)")
    assert formula.worked(formula.tree, {"cards": 18, "level": 1})[1].en == "(80 − 18) × (1² + 1) = 62 × 2 = 124"
