"""The one grammar, through `dice.roll`: against BCDice for totals, icepool for odds, and its own printing."""

import json
import operator
import random as global_random
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

import icepool
import pytest

from rules_py import batch, cli
from rules_py.core import AuthorError, InputError, Part, ReadError, Text, odds_of, rule
from rules_py.core.dice import read
from rules_py.core.examples import Example
from rules_py.core.expression import bcdice_command, divided, pools, span, written
from rules_py.core.grammar import parse
from rules_py.core.library import Library
from rules_py.core.play import Play, Roll
from rules_py.core.solver import Paused, Solver
from rules_py.core.tape import RandomTape, ScriptedTape
from rules_py.dice import roll

CASES = [json.loads(it) for it in Path(__file__).with_name("dice.jsonl").read_text("utf-8").splitlines()]
TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt, "=": operator.eq, "<>": operator.ne}
DIE = Text("Die")


def test_recorded_answers_of_bcdice_and_icepool():
    requests = [json.dumps({key: it[key] for key in ("rule", "inputs", "dice", "value") if key in it}) for it in CASES]
    for case, reply in zip(CASES, batch.replies(Library([]), requests, "en"), strict=True):
        if "odds" in case:
            for value in case["odds"].keys() | reply["odds"].keys():
                assert reply["odds"].get(value, 0) == pytest.approx(case["odds"].get(value, 0), abs=1e-9), case
        else:
            assert (reply.get("values"), reply.get("error")) == (case.get("values"), case.get("error")), case


def invented(random, depth=2, *, only_bcdice=False):
    """Random dice text, with the icepool die that it means."""

    def dice():
        count, sides = random.randint(1, 4), random.choice([2, 3, 4, 6, 8])
        named, pool = random.randint(1, count), icepool.d(sides).pool(count)
        forms = [
            (f"{count}d{sides}", count @ icepool.d(sides)),
            (f"({count - 1}+1)D{sides}", count @ icepool.d(sides)),
            (f"{count}D", count @ icepool.d(6)),
            (f"D{sides}", icepool.d(sides)),
            (f"{count}D{sides}KH{named}", pool.highest(named).sum()),
            (f"{count}d{sides}kl{named}", pool.lowest(named).sum()),
            (f"{count + 1}D{sides}DH", icepool.d(sides).lowest(count + 1, count)),
            (f"{count + named}D{sides}DL{named}", icepool.d(sides).highest(count + named, count)),
            (f"{count}D{sides}MAX", pool.highest(1).sum()),
            (f"{count}D{sides}MIN", pool.lowest(1).sum()),
        ]
        test = random.choice(list(TESTS))
        hit = icepool.d(sides).map(lambda face: int(TESTS[test](face, named)))
        ours = [
            (f"({count}B{sides}{test}{named})", count @ hit),
            ("D66D", icepool.map(lambda a, b: 10 * max(a, b) + min(a, b), icepool.d(6), icepool.d(6))),
        ]
        return random.choice(forms if only_bcdice else forms + ours)

    def factor():
        if depth and random.random() < 0.25:
            text, die = invented(random, depth - 1, only_bcdice=only_bcdice)
            text = f"({text})"
            if not only_bcdice and random.random() < 0.4:
                (other, rival), best = dice(), random.random() < 0.5
                pick = icepool.highest if best else icepool.lowest
                text, die = f"{'max' if best else 'min'}({text}, {other})", pick(die, rival)
        else:
            text, die = dice() if random.random() < 0.6 else (str(n := random.randint(0, 9)), icepool.Die([n]))
            if not only_bcdice and random.random() < 0.1:
                text, die = text + random.choice(["²", "^2"]), die**2
        return (f"-{text}", -die) if random.random() < 0.15 else (text, die)

    def term():
        text, die = factor()
        n, letter = random.randint(2, 4), random.choice(["", "F", "U", "C", "R"])
        rounding = {"U": "u", "C": "u", "R": "r"}.get(letter, "")
        quotient = f"{text}/{n}{letter}", die.map(lambda total: divided(total, n, rounding))
        return random.choice([(text, die), (text, die), (f"{text}*{n}", die * n), quotient])

    text, die = term()
    for _ in range(random.randint(0, 1 + (depth > 1))):
        (more, other), sign = term(), random.choice("+-")
        text, die = text + sign + more, die + other if sign == "+" else die - other
    return text, die


def played(text, random):
    play = Play(RandomTape(random))
    values = roll.function(play, text=text)
    return values, [face for it in play.working if isinstance(it, Roll) for face in it.faces]


def assert_same(odds, die, text=""):
    expected = dict(zip(die.outcomes(), map(float, die.probabilities()), strict=True))
    assert all(abs(odds.get(it, 0) - expected.get(it, 0)) < 1e-9 for it in odds.keys() | expected.keys()), text


def test_totals_and_verdicts_are_bcdices_for_the_text_and_for_our_command(bcdice):
    random = Random(1)
    for _ in range(100):
        text = random.choice(["", "S"]) + invented(random, 1, only_bcdice=True)[0] + "+1D4"
        text += random.choice(["", random.choice(list(TESTS)) + random.choice(["7", "2*3", "-1"])])
        (total, success), faces = played(text, random)
        for command in (text, bcdice_command(read(text))):
            theirs = bcdice.roll(command, faces, "DiceBot")
            steps = [it.strip() for it in theirs.text.split("＞")]
            assert (steps[-1 if success is None else -2], theirs.success) == (str(total), bool(success)), command


@pytest.mark.parametrize("text", ["5B6>=4", "2b6+3b10<=1+2", "3B4<>2", "D66", "D66A", "D66S", "D66D", "D66N"])
def test_counts_and_digits_are_bcdices(bcdice, text):
    random = Random(2)
    for _ in range(5):
        values, faces = played(text, random)
        for command in (text, bcdice_command(read(text))):
            assert bcdice.roll(command, faces, "DiceBot").last.removeprefix("成功数") == str(values.total)


@pytest.mark.parametrize("text", ["1d6!", "max(1d6,3)", "1d6²", "d66+1", "(5b6>=4)*2", "3+4", "1d6>1d6"])
def test_no_command_is_offered_that_bcdice_would_not_take(text):
    assert bcdice_command(read(text)) is None


def test_odds_least_and_most_are_icepools():
    random = Random(3)
    for _ in range(60):
        (text, die), (target, rival), test = invented(random, 1), invented(random, 0), random.choice(list(TESTS))
        assert_same(roll.odds("total", text=text), die, text)
        assert span(read(text)) == (die.min_outcome(), die.max_outcome()), text
        compared = f"0+{text}{test} 0+{target}"
        assert_same(roll.odds("success", text=compared), icepool.map(TESTS[test], die, rival), compared)


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("20d20kh7", lambda: icepool.d(20).highest(20, 7)),
        ("20d6dh1", lambda: icepool.d(6).lowest(20, 19)),
        ("3d1kh2+2d6kh0+2d4kh5", lambda: 2 + 2 @ icepool.d(4)),
        ("5d4!-1d2!", lambda: 5 @ icepool.d(4).explode(depth=22) - icepool.d(2).explode(depth=45)),
        ("6b10!>=8", lambda: 6 @ icepool.d(10).explode(depth=13).map(lambda it: it // 10 + (it % 10 >= 8))),
        ("20d100-3d20", lambda: 20 @ icepool.d(100) - 3 @ icepool.d(20)),
        ("1d20*1d12/1d4", lambda: icepool.d(20) * icepool.d(12) // icepool.d(4)),
    ],
)
def test_the_odds_of_large_and_endless_pools(text, die):
    assert_same(roll.odds("total", text=text), die())


def test_a_tree_gives_the_same_odds_in_slices_and_within_a_rule():
    text, solver, pauses = "4d6kh3+2d4!>=max(3d6,1d20)", Solver(), 0
    while True:
        try:
            with solver.working(seconds=-1):
                sliced = roll.odds("success", text=text)
            break
        except Paused:
            pauses += 1
    assert pauses > 20
    assert sliced == roll.odds("success", text=text)
    replayed = odds_of(Part(roll.definition, text="4d6kh3>=1d20")).chance(lambda it: it.success)
    assert replayed == pytest.approx(roll.odds("success", text="4d6kh3>=1d20")[True])


def test_printing_and_reading_back_changes_nothing():
    random = Random(4)
    texts = [invented(random, 1)[0] + random.choice(["", ">=1d6", "=3"]) for _ in range(150)]
    for text in [*texts, "1d6! =3", "(1/2)*db", "2b6+1b8>=db", "(5b6>=4)>=(2b6<3)", "(db+1)d(db)kh(db)", "-(-2)^3"]:
        tree = parse(text, {"db": "db"})
        assert parse(written(tree), {"db": "db"}) == tree, text
        assert parse(written(tree, "【{}】".format, printed=True)) == tree, text


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("２Ｄ６＋３　≧　７", "2d6+3>=7"), ("3d6 x 5", "3d6*5"), ("2d", "2d6"), ("d%≦30%", "1d100<=30"),
        ("S2D6÷2C", "2d6/2u"), ("1d6!=3", "1d6<>3"), ("1d6!>=4", "1d6!>=4"), ("2dmax", "2d6kh1"), ("d66s", "d66a"),
        ("1d66", "1d66"), ("(1+2)d(2*3)", "3d6"), ("MIN(1d6,2,3)", "min(min(1d6,2),3)"), ("2d6−1d4²", "2d6-1d4^2"),
    ],
)  # fmt: skip
def test_spellings(typed, plain):
    assert roll.read({"text": typed}) == {"text": plain}


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("STR+SAN", "STR+SAN"), ("dex x 2", "DEX*2"), ("DEXx2", "DEX*2"), ("SD6+xp", "1d6+xp"), ("1/2db", "db/2"),
        ("1d6{DB}", "1d6+db"), ("【体力】×3＋【ガード】", "体力*3+ガード"),
    ],
)  # fmt: skip
def test_a_name_in_scope_wins_over_a_letter_of_the_grammar(typed, plain):
    assert written(parse(typed, {it: it for it in ("STR", "SAN", "DEX", "xp", "db")})) == plain


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d6/0", "zero"), ("1d6/(1d2-1)", "zero"), ("(1/0)d6", "zero"), ("1d1!", "for ever"),
        ("(7*3)d6", "1 to 20 dice"), ("1d(101)", "1 to 100 sides"), ("(1d4)d6", "fixed"),
        ("1+" * 100 + "1", "200 char"), ("(1d6>3)+1", "brackets"),
        ("(((9^9)^9)^9)d6", "15 digits"), ("2R6>=3", "2R6 is a BCDice"), ("2u6", "2U6 is a BCDice"),
        ("choice[a,b]", "choice is a BCDice"), ("x3 2d6", "x3 is a BCDice"), ("5B6", "which dice count"),
        ("1d6+{DB}", "in place of DB"), ("1.5d6", "whole numbers"), ("4d6!kh3", "cannot also"),
        ("2d6 plus 3", "joined by"), ("__import__('os')", "joined by"), ("2d6kh(0-1)", "0 dice or more"),
    ],
)  # fmt: skip
def test_bad_text_names_its_cause(text, cause):
    with pytest.raises(InputError, match=f"^text: .*{cause}"):
        roll(text=text)


def test_any_text_gives_a_result_or_a_handled_error():
    random, results = Random(5), 0
    pieces = [*"0123456ddd++--**//()()!%²^,<>= bxsur.【】{}½ー\0İ\ud83d", "d6", "kh", "dl", "max", "d66", "99", ">="]
    deep = ["(" * 99 + "1" + ")" * 99, "-(" * 66 + "1" + ")" * 66, "1" + "*1" * 99, "-" * 199 + "1", "9" * 200]
    for text in [*deep, *("".join(random.choices(pieces, k=random.randint(1, 7))) for _ in range(6000))]:
        try:
            plain = roll.read({"text": text})["text"]
        except InputError:
            continue
        results += 1
        assert read(plain) == read(text), text
        total = played(plain, random)[0].total
        assert total in roll.odds("total", text=plain) or pools(read(plain))[0].amount > 5, text
    assert results > 200
    with pytest.raises(ReadError, match="too long"):
        parse("1" + "*1" * 5000)


def test_the_working_shows_each_step_and_the_dropped_dice(capsys):
    assert cli.main(["dice.roll", "--text", "4d6kh3*2+1d4!>=30", "--dice", "1", "6", "3", "5", "4", "2"]) == 0
    assert capsys.readouterr().out.splitlines() == [
        "Total: 34",
        "Outcome: Success",
        "  Dice 4d6kh3 → (1), 6, 3, 5",
        "  4d6kh3 → 6 + 3 + 5 = 14",
        "  4d6kh3*2 → 14 × 2 = 28",
        "  Dice 1d4! → 4",
        "  Dice 1d4! → 2",
        "  1d4! → 4 + 2 = 6",
        "  4d6kh3*2+1d4! → 28 + 6 = 34",
        "  34 ≥ 30 → Success",
    ]


def test_the_rule_is_listed_but_is_no_book_and_a_projects_own_wins(capsys, tmp_path, monkeypatch):
    cli.main(["list", "dice"])
    assert capsys.readouterr().out.split() == ["dice.roll", "Dice"]
    assert "dice" not in Library.builtin().ids
    (tmp_path / "dice.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(InputError, match="no rule"):
        Library(["dice"]).rule("dice.roll")


def pool(t, options):
    return t.pool(4, 4, DIE, **dict(options))


@pytest.mark.parametrize(
    ("options", "worth"),
    [
        ({}, sum),
        ({"keep_highest": 3}, lambda faces: sum(faces[1:])),
        ({"keep_lowest": 1}, min),
        ({"drop_highest": 2}, lambda faces: sum(faces[:2])),
        ({"drop_lowest": 9}, lambda _: 0),
        ({"at_least": 3}, lambda faces: sum(it >= 3 for it in faces)),
        ({"at_most": 1}, lambda faces: faces.count(1)),
    ],
)
def test_a_rules_pool_agrees_with_every_fall_of_its_dice(options, worth):
    falls, part = list(product(range(1, 5), repeat=4)), Part(pool, tuple(options.items()))
    assert [part.run(Play(ScriptedTape(it))) for it in falls] == [worth(sorted(it)) for it in falls]
    counts = Counter(worth(sorted(it)) for it in falls)
    assert dict(odds_of(part)) == pytest.approx({total: n / len(falls) for total, n in counts.items()})


def test_a_rules_pool_explodes_and_has_one_way_to_be_read():
    part = Part(pool, (("explode", True), ("at_least", 3)))
    assert part.run(Play(ScriptedTape([4, 4, 3, 1, 4, 2, 3]))) == 5
    assert odds_of(part).mean == pytest.approx(4 * 0.5 / 0.75)
    with pytest.raises(AuthorError, match="one way"):
        odds_of(Part(pool, (("keep_highest", 1), ("at_least", 3))))


def test_sorted_faces_are_graded_once_for_each_set():
    seen = []

    def longest_run(t, note):
        return t.faces(5, 10, lambda faces: note(faces) or max(Counter(faces).values()), DIE)

    assert_same(odds_of(Part(longest_run, seen.append)), icepool.d(10).pool(5).largest_count())
    assert len(seen) == 2002
    assert longest_run(Play(ScriptedTape([9, 2, 9, 1, 4])), seen.append) == 2
    assert seen[-1] == (1, 2, 4, 9, 9)


class Total(NamedTuple):
    total: int


@rule("Loaded")
def loaded(t) -> Total:
    return Total(t.die(6, DIE) + global_random.randint(0, 0))


def test_a_rule_that_uses_the_global_generator_has_no_odds_and_no_example():
    for ask in (lambda: loaded.odds("total"), lambda: loaded.charts({}), lambda: odds_of(Part(loaded.definition))):
        with pytest.raises(InputError, match=r"^odds: The rule \w+\.loaded uses Python's random"):
            ask()
    with pytest.raises(AuthorError, match=r"\.loaded uses Python's random"):
        Example("one", Path("examples.toml"), loaded, DIE, DIE, {}, [3], {"total": 3}, {}).check()
    assert loaded(dice=[3]).total == 3
