"""Every kind of practice question: its working answers what was asked, from what was given."""

import re
from collections import defaultdict
from functools import cache
from random import Random

import pytest

from rules_py.app.kit.words import entry_words
from rules_py.app.learn.practice import pose
from rules_py.core import Number
from rules_py.core.library import Library
from rules_py.core.play import Line, Roll

LIBRARY = Library.builtin()
KINDS = {f"{book}.{name}": it for book in LIBRARY.ids for name, it in LIBRARY.book(book).questions.items()}

# The figures that a rule itself supplies, and those that a question gives in words.
RULES_OWN = {
    "cthulhu.fifth_in_an_hour": [20],
    "cthulhu.high_san_fumble": [95],
    "cthulhu.later_parry": [1, 2, 3, 4, 20],
    "cthulhu.bullets_and_armour": [3],
    "cthulhu.inverse_check": [0],
    "cthulhu.symptoms_add": [2, 3],
    "cthulhu.bta_paid_for": [99],
    "cthulhu.covering": [3, 5],
    "cthulhu.critical_with_kit": [2],
    "cthulhu.revival_result": [0, 1, 2],
    "cypher.arrows": [2],
    "cypher.barred_class": [0, 21],
    "cypher.frail_resistance": [0, 1],
    "cypher.hit_by_level": [0],
    "cypher.hp_rounding": [1, 5, 8],
    "cypher.low_modifier": [3, 13],
    "cypher.starting_money": [1, 80],
    "cypher.starting_points": [2],
    "cypher.walking": [4, 10],
    "grail.critical_chain": [2],
    "grail.damage_by_kind": [0, 10],
    "grail.damage_by_margin": [2],
    "grail.doubled_score": [2],
    "grail.fumbled_total": [10],
    "grail.ignored_mitigation": [0],
    "grail.rank_by_type": [3, 4, 5, 6, 7, 8, 9, 10],
    "uroboros.hand_while_maintaining": [1, 2, 3],
    "uroboros.losing_upkeep": [0, 1],
    "uroboros.power_with_tool": [1],
    "uroboros.growing_a_power": [1, 2, 3, 10],
    "uroboros.growing_suits": [1, 2, 20],
    "wasteland.points_to_spend": [20],
    "wasteland.rockfall_without_run": [0, 10],
    "wasteland.skipped_roll": [0, 10],
    "wasteland.water_runs_out": [2],
}
# What a line has worked out or looked up, rather than assumed.
FOUND = re.compile(
    r"(?:[=→]|: |up to|down to|higher by|worth|modifier|losing)\s*[−+±]?(\d+(?:\.\d+)?)(?![\d.]* [-−+×÷<>≤≥])"
)
BOTH_FACTORS = re.compile(r"= (\d+) × (\d+) =")


def numbers(text):
    return set(re.findall(r"\d+(?:\.\d+)?", re.sub(r"\b\d*d\d+", "", text, flags=re.ASCII)))


@cache
def samples(name):
    posed = (pose(KINDS[name], seed) for seed in range(150))
    return [
        (it, [line for line in it.working if not (isinstance(line, Line) and line.role == "command")]) for it in posed
    ]


@pytest.mark.parametrize("name", KINDS)
def test_a_working_uses_no_number_that_was_not_given(name):
    for posed, working in samples(name):
        given = numbers(posed.wording.en)
        known = given | set(map(str, RULES_OWN.get(name, ())))
        for entry in working:
            words = entry_words(entry)
            if isinstance(entry, Roll):
                assert set(map(str, entry.faces)) <= given, (posed.wording.en, words.en)
                continue
            known |= set(FOUND.findall(words.en)).union(*BOTH_FACTORS.findall(words.en))
            assert numbers(words.en) <= known, (posed.wording.en, words.en)
            # Japanese writes "one" and "two" in figures.
            assert numbers(words.ja) <= known | {"1", "2"}, (posed.wording.ja, words.ja)


@pytest.mark.parametrize(
    "name", [name for name, it in KINDS.items() if isinstance(it.rule.values[it.value].kind, Number)]
)
def test_a_working_ends_at_the_number_that_was_asked_for(name):
    for posed, working in samples(name):
        figures = [numbers(entry_words(entry).en) for entry in working]
        if posed.right or figures[-1]:
            assert str(abs(posed.right)) in next(filter(None, reversed(figures))), posed.wording.en


@pytest.mark.parametrize(
    "name", [name for name, it in KINDS.items() if not isinstance(it.rule.values[it.value].kind, Number)]
)
def test_a_working_ends_in_words_that_settle_the_choice(name):
    answers = defaultdict(set)
    for posed, working in samples(name):
        answers[re.sub(r"(?<!counts: )−?\d+", "", entry_words(working[-1]).en)].add(posed.right)
    assert {ending: found for ending, found in answers.items() if len(found) > 1} == {}


@pytest.mark.parametrize("book", LIBRARY.ids)
def test_each_kind_has_a_title_of_its_own(book):
    kinds = LIBRARY.book(book).questions.values()
    assert len({it.title.en for it in kinds}) == len({it.title.ja for it in kinds}) == len(kinds)


@pytest.mark.parametrize("book_id", Library.builtin().ids)
def test_each_tag_that_a_question_leaves_out_is_one_that_its_rule_writes(book_id):
    left_out, written = set(), set()
    for question in Library.builtin().book(book_id).questions.values():
        for ask in (question.ask(Random(seed)) for seed in range(40)):
            left_out |= {(question.rule.id, tag) for tag in ask.without}
            working = question.rule.run(ask.inputs, ask.dice).working
            written |= {(question.rule.id, tag) for entry in working for tag in entry.tags}
    assert left_out
    assert left_out <= written
