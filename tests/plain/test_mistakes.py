"""Each mistake is told once, on its own line, and what does not need it still works."""

from random import Random

import pytest

from rules_py.core import InputError, Rule
from rules_py.plain.book import LONGEST_LINE, MOST_LINES
from tests.plain.authors import POST, compiled, rule
from tests.plain.test_formulas import GEAR

BODY = "```rules\nBody: 1..6\nHP: 0..20 (start 10)\n```\n"
CHAIN = "\n".join(["A0: 1..2", *(f"A{n + 1} = A{n} + 1" for n in range(21))])


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("体力: 1..6\n最大HP＝【体刀】×3", 2, 'Did you mean "体力"?'),
        ("Body: 1..6\nMax HP = Bodie * 3\nTwice = Max HP * 2", 2, '"Bodie" is not known here. Did you mean "Body"?'),
        ("パワー: 1..6\nA ＝ パワァ＋1", 2, 'Did you mean "パワー"?'),
        ("筋力・器用: 1..6\nA ＝ 筋力＋1", 2, '"筋力・器用" is one name'),
        ("X: 1..2\nA = B + 1\nB = C\nC = A + X", 2, "A → B → C → A"),
        ("A: 1..6\nHalf = A / 2", 2, "may give a fraction"),
        ("A: 1..6\nA: 2..3", 2, "already declared (index.md:1)"),
        ("A: 6..1", 1, "lower end"),
        ("A, B: 1..3 (total 7)", 1, "cannot be shared out"),
        ("A: 1..3 (start 5)", 1, "outside the range"),
        ("A: 1..3 (start 2, nonsense)", 1, '"nonsense" cannot be said here'),
        ("HP: 0..HP + 1", 1, "other numbers"),
        ("state: 1..3", 1, "the site's own"),
        ("a.b: 1..3", 1, "cannot be a name"),
        ("Just some words", 1, "Write a range, a formula or an action"),
        ("A: 1..3\nB = A >= 2", 2, "belongs in a check"),
        ("A: 1..3\nB = __import__('os')", 2, "is not known here"),
        ("A: 1..3\nGrow → A = 3", 2, "cannot be changed"),
        ("HP: 0..9 (start 9)\nRest → HQ + 1", 2, 'Did you mean "HP"?'),
        ("HP: 0..9 (start 9)\nCast: MP 2 → HP + 1", 2, "A cost is a resource"),
        ("Max MP = 3 ×\nMP: 0..Max MP\nCast: MP 2 → check + 1", 1, "joined by"),
        ("Max HP =\nHP: 0..Max HP", 1, "Write a range, a formula or an action"),
        ("体力、知恵：\n最大HP＝体力＋知恵", 1, "Write a range, a formula or an action"),
        ("Skill: 1..5\nTarget: 2..12 (askd)", 2, 'Did you mean "asked"?'),
        ("体力: 1..5\n半分＝体力÷2（切りすて）", 2, 'Did you mean "切り捨て"?'),
        ("```rules\nBody: 1..\n```\n```table Trades\nTrade | Wage\nSweep | 【Body】\n```", 2, "Write a range"),
        (CHAIN, 22, "at most 20 deep"),
        ("A: 1..3\nB = " + "A+" * LONGEST_LINE, 2, "at most 500 characters"),
        ("A: 1..3\n" * (MOST_LINES + 1), 0, "at most 5,000 lines"),
        (BODY + "```table Luck\n1d6 | Luck\n1-2 | a\n4-6 | b\n```", 8, "no row for 3."),
        (BODY + "```table Luck\n2d6 | Luck\n2-6 | a\n7-10 | b\n```", 8, "no row for 11, 12."),
        (BODY + "```table Luck\n1d6 | Luck\n1-3 | a\n3-6 | b\n```", 8, "Two rows are for 3-6"),
        (BODY + "```table Luck\n1d6 | Luck\n1-6 | a\n7 | b\n```", 8, "never reach"),
        (BODY + "```table Load\nBody | Carrying\n2-3 | 5\n4+ | 9\n```", 7, "no row for 1."),
        (BODY + "```table Load\nBodie | Carrying\n1-6 | 5\n```", 6, 'Did you mean "Body"?'),
        (BODY + "```table Luck\n1d6 | Luck\n1-5 | a\nsix | b\n```", 8, 'in place of "six"'),
        (POST.replace("26\t霧が濃くなる\n", ""), 63, "no row for 26."),
        (BODY + "```check\n2d6 >= 7\n```", 5, "Give it a name"),
        (BODY + "```check Try\n2d6 + Body\n```", 6, "Compare two numbers"),
        (BODY + "```check Try\n2d6 + 【Bodie】 >= 7\n```", 6, 'Did you mean "Body"?'),
        (BODY + "```check Try\n7 <= 2d6\n```", 6, "Begin with the dice"),
        (BODY + "```check Try\n2d6 >= 7\nCritical (success): double 6 → Luck\n```", 7, '"Luck" is not known'),
        (BODY + "```prices Shop (Gold)\nItem | Price\nRope | 5\n```", 5, '"Gold" is not known'),
        (BODY + "```prices Shop (HP)\nItem | Price\nRope | some\n```", 7, 'in place of "some"'),
        (BODY + "```rules\nTop = Body * 2\n```\n```example\nBody 3 → Top 7\n```", 9, 'is "7", but the rules give 6'),
        (BODY + "```rules\nTop = Body * 2\n```\n```example\nBody 9 → Top 18\n```", 9, "from 1 to 6"),
        (BODY + "```check Try\n2d6 >= 7\n```\n```example\nTry: dice 3 → Failure\n```", 9, "Too few dice"),
    ],
    ids=lambda it: str(it)[-24:],
)
def test_a_mistake_is_told_once_with_its_line(text, line, words):
    (mistake,) = compiled(text).mistakes
    assert (mistake.file, mistake.line) == ("index.md", line)
    assert words in mistake.message.en
    assert mistake.message.ja != mistake.message.en


def test_every_mistake_is_told_in_one_run_and_the_rest_still_works():
    made = compiled("A: 1..6\nB = A / 2\nC = B + 1\nD = Z\nE = A * 2")
    assert [it.line for it in made.mistakes] == [2, 4]
    assert made.held["E"](A=3).E == 6
    assert not {"B", "C", "D"} & made.held.keys()


def test_a_changed_formula_names_each_stale_figure_of_an_example():
    text = POST.replace("×3＋10\n", "×4＋10\n").replace("【霊感】×2", "【霊感】×3")
    assert [it.message.ja for it in compiled(text).mistakes] == [
        "例では最大HPが「16」ですが、ルールどおりに計算すると 18 です。",
        "例では最大MPが「9」ですが、ルールどおりに計算すると 12 です。",
    ]


@pytest.mark.parametrize("formula", ["(" * 30 + "A" + "^9)" * 30, "【A】d6", "1d(A)"])
def test_what_would_not_end_is_refused(formula):
    with pytest.raises(InputError):
        rule(f"A: 1..9999\nBig = {formula}", "Big")(A=9999)


@pytest.mark.parametrize("book", [POST, GEAR], ids=["post", "gear"])
def test_any_slip_of_the_keys_gives_rules_that_run_or_mistakes(book):
    random = Random(26)
    keys = [*"（）()【】:：=＝→,、|\t\n +-×÷0９d", "HP", "体力", "Body", "行為判定", "夜道表", "Kin", ""]
    for _ in range(150):
        text = book
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(keys) + text[at + random.choice([0, 1, 1, 5]) :]
        text = "\n".join(it if it.strip("`") == it or it in book.split("\n") else "```" for it in text.split("\n"))
        made = compiled(text)
        moves = made.held["SCREEN"].moves.values() if "SCREEN" in made.held else ()
        for each in [*made.held.values(), *(it.rule for it in moves)]:
            if isinstance(each, Rule):
                try:
                    each.run({**each.sample, **({"state": {}} if "state" in each.inputs else {})})
                except InputError as error:
                    assert error.message.en  # noqa: PT017
