"""A table's settings: each reading, the odds under any of them, and what a lowered limit leaves."""

from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu.saves.faults import caps
from rules_py.core import Between, InputError, in_force
from rules_py.core.examples import read_examples
from rules_py.core.library import Library
from rules_py.core.play import Line
from rules_py.core.saves import read_save, write_save
from rules_py.core.solver import Solver

BOOK = Library.builtin().book("cthulhu")
SAN = {"san": 50, "loss": "1/1d6"}
SICK = SAN | {"symptoms": ["vomiting"]}
AT_BASE = {"base_success": True}
DODGE = {"skills": [{"skill": "dodge", "value": 90}], "edu": 12, "one_on_one": True}
FLUENT = {"skills": [{"skill": "own_language", "value": 85}, {"skill": "listen", "value": 90}], "edu": 17}

# The setting, its other value, a run, and one of its values by the book and then by that setting.
READINGS = [
    ("critical_up_to", 1, "check", {"target": 60}, [3], "outcome", "critical", "special"),
    ("check_fumble_from", 100, "check", {"target": 60}, [97], "outcome", "fumble", "failure"),
    ("edges", "always", "check", {"target": 1}, [4], "outcome", "failure", "critical"),
    ("edges", "always", "check", {"target": 99}, [97], "outcome", "success", "fumble"),
    ("most_tickets", 3, "sanity_flow", SAN | {"idea": 50, "tickets": 2, "on_one": "ticket"}, [1], "tickets", 2, 3),
    ("most_tickets", 0, "sanity_flow", SAN | {"idea": 50, "on_one": "ticket"}, [1], "tickets", 1, 0),
    ("tickets_per_roll", "one", "check_with_tickets", {"target": 50, "tickets": 2}, [70, 80, 9], "tickets", 0, 1),
    ("fumble_from", 96, "sanity_check", SAN, [95, 3], "loss", 4, 3),
    ("idea_from", 4, "sanity_check", SAN, [72, 4], "idea_check_due", False, True),
    ("indefinite_percent", 10, "sanity_check", SAN, [72, 5], "indefinite", False, True),
    ("indefinite_window", "check", "sanity_check", SAN | {"lost_this_hour": 9}, [72, 3], "indefinite", True, False),
    ("sanity_extremes", "add", "sanity_check", SAN, [100, 3], "loss", 5, 6),
    ("resignation_doubles", "check", "sanity_check",
     SAN | {"symptoms": ["resignation", "visual"]}, [9], "loss", 8, 5),
    ("symptoms_on_zero", "nothing", "sanity_check",
     {"san": 50, "loss": "0/1", "symptoms": ["visual"]}, [9], "loss", 3, 0),
    ("bta_vomiting", "unchanged", "bta_worth", SICK | {"mythos": 35, "idea": 50}, [], "chance", 15, 35),
    ("symptom_penalties", "worst", "skill_in_madness",
     {"skill": 70, "symptoms": ["vomiting", "violence"], "needs": ["negotiation"]}, [], "target", 20, 40),
    ("penalties_on", "standard", "sanity_flow",
     SICK | {"idea": 60}, [72, 4, 1, 50, 5, 5], "madness", "temporary", "none"),
    ("suffocation_rolls", "five", "suffocation", {"con": 10}, [25] * 5, "damage", 0, 2),
    ("double_damage", "after", "attack", {"skill": 50, "damage": "1d6", "armour": 2}, [1, 5], "damage", 8, 6),
    ("fumble_armour", "counted", "defend", {"skill": 50, "damage": "1d6", "armour": 3}, [100, 3, 1], "damage", 3, 1),
    ("medicine_in_combat", "fails", "heal",
     {"method": "medicine", "medicine": 60, "in_combat": True}, [30, 2], "healed", 2, 0),
    ("one_skill_passes", "whole", "heal", {"method": "combined"}, [20, 2, 3], "healed", 2, 5),
    ("kit_point", "after", "heal", {"method": "first_aid", "kit": "bonus_hp"}, [2, 3], "healed", 8, 7),
    ("base_growth", "investigator", "end_scenario",
     {"state": {"earned": [{"skill": it, "detail": "", "marks": AT_BASE} for it in ("listen", "climb")]}},
     [1, 4, 1, 5], "gain", 9, 4),
    ("inverse_against", "after", "skill_growth",
     {"skill": 2, "succeeded": True, "hundreds": 1}, [3, 3, 2], "gain", 5, 3),
    ("skill_cap", 90, "review_sheet", {"text": "CCB<=85 目星\nCCB<=95 図書館"}, [],
     "broken", ("目星", "図書館"), ("図書館",)),
    ("skill_cap", 60, "dodge_cap", {"dex": 14}, [], "cap", 70, 60),
    ("new_dodge", "own", "dodge_cap", {"dex": 18}, [], "cap", 80, 90),
    ("one_on_one_dodge", "free", "returning_skills", DODGE, [], "lowered", 1, 0),
    ("high_base", "counted", "returning_skills", FLUENT, [], "lowered", 0, 1),
    ("high_base", "counted", "review_sheet",
     {"text": "CCB<=85 母国語\nCCB<=90 図書館", "edu": 17, "returning": True}, [], "broken", (), ("母国語", "図書館")),
    ("growth_on_the_spot", "instead", "roll_skill",
     {"state": {}, "now": 0, "skill": "listen"}, [3, 1], "state", 1, 0),
]  # fmt: skip


def run_with_enough(rule, inputs, dice, settings):
    """Run with as many of the dice as the rule takes."""
    for count in range(len(dice)):
        try:
            return rule.run(inputs, dice[:count], settings)
        except InputError as error:
            if error.name != "dice":
                raise
    return rule.run(inputs, dice, settings)


@pytest.mark.parametrize("reading", READINGS, ids=lambda it: f"{it[0]}={it[1]}")
def test_a_setting_changes_its_rule(reading):
    name, other, rule, inputs, dice, value, *expected = reading
    found = [
        getattr(run_with_enough(getattr(cthulhu, rule), inputs, dice, it).values, value) for it in ({}, {name: other})
    ]
    assert [len(it.earned) if value == "state" else it for it in found] == expected


def test_a_table_may_allow_a_parry_in_a_full_dodge_but_gives_it_no_bonus():
    inputs = {"method": "parry", "skill": 50, "damage": "1d6", "full_dodge": True}
    with pytest.raises(InputError, match="no parry"):
        cthulhu.defend.run(inputs, [60, 4])
    found = cthulhu.defend.run(inputs, [60, 4], {"full_dodge_parry": "allowed"}).values
    assert (found.target, found.damage) == (50, 4)


@pytest.mark.parametrize(("kept", "spot", "language"), [(None, 80, 90), ("spot_hidden", 88, 80)])
def test_a_counted_base_is_counted_everywhere_though_the_sheet_does_not_list_it(kept, spot, language):
    skills = [{"skill": "spot_hidden", "value": 88}]
    standing = {"returning": True, "kept": kept}
    state = cthulhu.TRACKER.state.parse({"abilities": {"edu": 18}, "skills": skills, "standing": standing})
    with in_force({BOOK.settings["high_base"]: "counted"}):
        played, warned = state.targets(), [place for place, _ in caps(state)]
    rows = cthulhu.returning_skills.run({"skills": skills, "edu": 18, "kept": kept}, [], {"high_base": "counted"})
    assert (played["spot_hidden"], played["own_language"]) == (spot, language)
    assert [it.target for it in rows.values.skills] == [spot, language]
    assert warned == ["skills.0"] * (spot < 88)


def test_every_setting_has_such_a_case():
    assert {"full_dodge_parry", *(it[0] for it in READINGS)} == BOOK.settings.keys()


def test_naming_every_default_changes_no_example():
    defaults = {name: it.default for name, it in BOOK.settings.items()}
    for example in read_examples(BOOK).values():
        assert example.rule.run(example.inputs, example.dice, defaults).values == example.check().values


def random_settings(r):
    kinds = {name: it.kind for name, it in BOOK.settings.items()}
    return {
        name: r.randint(it.low, it.high) if isinstance(it, Between) else r.choice(list(it.options))
        for name, it in kinds.items()
    }


def outcome(die, target, s):
    always, fails = s["edges"] == "always", die > target or die == 100
    if die <= s["critical_up_to"] and (always or not fails):
        return "critical"
    if die >= s["check_fumble_from"] and (always or fails):
        return "fumble"
    return "failure" if fails else "special" if die * 5 <= target else "success"


def assert_odds(odds, weights):
    total = sum(weights.values())
    assert dict(odds) == pytest.approx({value: float(it / total) for value, it in weights.items() if it}, abs=1e-9)


@pytest.mark.parametrize("seed", range(25))
def test_a_checks_odds_agree_with_counting(seed):
    r = Random(seed)
    s, target = random_settings(r), r.choice([1, 4, 9, 50, 93, 99, 120])
    once = Counter(outcome(die, target, s) for die in range(1, 101))
    assert_odds(cthulhu.check.odds("outcome", target=target, settings=s), once)

    tickets = s["most_tickets"]
    rerolls = min(tickets, 1) if s["tickets_per_roll"] == "one" else tickets
    fails = Fraction(once["failure"] + once["fumble"], 100)
    reached = {True: fails**rerolls, False: sum(fails**before for before in range(rerolls + 1))}
    last = {it: count * reached[it in ("failure", "fumble")] for it, count in once.items()}
    assert_odds(cthulhu.check_with_tickets.odds("outcome", target=target, tickets=tickets, settings=s), last)


def sanity_loss(die, d6, d2, san, symptoms, s):
    """The loss of a 0/1d6 check, taking the first option of each choice."""
    if die >= s["fumble_from"]:
        loss = d6 + (1 if die < 100 else 3 if s["sanity_extremes"] == "add" else 2)
    elif die == 1:
        return 0
    else:
        loss = d6 if die > san and not (s["edges"] == "always" and die <= s["critical_up_to"]) else 0
    added = 3 * ("visual" in symptoms) + d2 * ("vomiting" in symptoms)
    added *= bool(loss or s["symptoms_on_zero"] == "add")
    if "resignation" not in symptoms:
        return loss + added
    return 2 * loss + added * (2 if s["resignation_doubles"] == "total" else 1)


@pytest.mark.parametrize("seed", range(25))
def test_the_odds_of_madness_agree_with_counting(seed):
    r = Random(seed)
    s, san, before, idea = random_settings(r), r.choice([3, 20, 45, 97]), r.choice([0, 4]), r.randint(25, 90)
    symptoms = r.sample(["visual", "vomiting", "resignation"], r.randint(0, 3))
    understands = idea - 20 * ("vomiting" in symptoms and s["penalties_on"] == "standard")
    earlier = before * (s["indefinite_window"] == "hour")
    losses, madness = Counter(), Counter()
    for dice in product(range(1, 101), range(1, 7), (1, 2)):
        loss = sanity_loss(*dice, san, symptoms, s)
        lasting = loss > 0 and (earlier + loss) * 100 >= (san + earlier) * s["indefinite_percent"]
        passing = understands * (loss >= s["idea_from"])
        losses[loss] += 1
        madness["both" if lasting else "temporary"] += passing
        madness["indefinite" if lasting else "none"] += 100 - passing
    inputs = {"san": san, "loss": "0/1d6", "lost_this_hour": before, "symptoms": symptoms, "settings": s}
    assert_odds(cthulhu.sanity_check.odds("loss", **inputs), losses)
    assert_odds(cthulhu.sanity_flow.odds("madness", idea=idea, **inputs), madness)


@pytest.mark.parametrize("seed", range(10))
def test_the_odds_of_an_attack_agree_with_counting(seed):
    r = Random(seed)
    s, skill, dodge, armour = random_settings(r), r.choice([3, 60, 98]), r.choice([30, 97]), r.randint(0, 7)
    attacks = Counter((die == 1, outcome(die, skill, s)) for die in range(1, 101))
    dodges = Counter((die == 100, outcome(die, dodge, s)) for die in range(1, 101))
    dealt = Counter()
    for (one, hit), (hundred, guard), d6, d3 in product(attacks, dodges, range(1, 7), range(1, 4)):
        times, extra = 1 + (hit == "critical"), d3 * (hundred and not one)
        blow = d6 * times if s["double_damage"] == "before" else d6 + max(0, d6 - armour) * (times - 1)
        damage = max(0, blow - armour) + extra if s["fumble_armour"] == "ignored" else max(0, blow + extra - armour)
        lands = hit not in ("failure", "fumble") and (one or guard in ("failure", "fumble"))
        dealt[damage * lands] += attacks[one, hit] * dodges[hundred, guard]
    odds = cthulhu.attack.odds("damage", skill=skill, damage="1d6", defence=dodge, armour=armour, settings=s)
    assert_odds(odds, dealt)


def test_one_solver_keeps_each_tables_odds_apart():
    with Solver().working():
        chances = [
            cthulhu.check.odds("outcome", target=50, settings={"critical_up_to": it})["critical"] for it in (5, 2)
        ]
    assert chances == pytest.approx([0.05, 0.02])


def lines(result, role):
    return [it.text.en for it in result.working if isinstance(it, Line) and it.role == role]


@pytest.mark.parametrize("seed", range(12))
def test_a_warning_comes_exactly_when_bcdice_judges_otherwise(bcdice, seed):
    r = Random(seed)
    s = random_settings(r) if seed else {"critical_up_to": 1, "check_fumble_from": 100}
    words = {
        "決定的成功": "critical",
        "スペシャル": "special",
        "致命的失敗": "fumble",
        "成功": "success",
        "失敗": "failure",
    }
    for die, target in product((1, 3, 6, 10, 91, 95, 97, 100), (2, 60, 98)):
        result = cthulhu.check.run({"target": target}, [die], s)
        [command] = lines(result, "command")
        printed = bcdice.roll(command, [die], system="Cthulhu").last
        says = next(it for word, it in words.items() if word in printed)
        assert bool(lines(result, "warning")) == (says != result.values.outcome), (command, die)
        assert seed or (command, lines(result, "warning")) == (f"CC<={target}", [])


def test_a_caveat_stands_beside_the_command():
    working = cthulhu.check.run({"target": 60}, [40], {"critical_up_to": 3}).working
    assert "CCB fixes criticals at 1–5 and fumbles at 96–100" in working[0].text.en
    assert working[1].text.en == "CCB<=60"
    assert cthulhu.check.run({"target": 60}, [40]).working[0].text.en == "CCB<=60"


def test_a_piece_passes_its_own_tables_review_and_reads_back_at_another():
    state = {
        "name": "Akari",
        "skills": [{"skill": "listen", "value": 95}],
        "standing": {"returning": True, "kept": "listen"},
    }
    settings = {"critical_up_to": 1, "check_fumble_from": 100, "skill_cap": 90}
    piece = cthulhu.ccfolia_piece(state=state, settings=settings).piece
    assert "CCB" not in piece
    assert "not rolled with" not in repr(cthulhu.review_sheet(text=piece, settings=settings))
    assert "not rolled with CCB" in repr(cthulhu.review_sheet(text=piece))
    assert cthulhu.review_sheet(text=piece).investigator.standing.kept == "listen"


def test_lowering_a_limit_leaves_a_save_readable_and_points_it_out():
    tracker = BOOK.tracker
    state = tracker.state.parse({"tickets": 9, "skills": [{"skill": "listen", "value": 75}]})
    text = write_save("cthulhu", tracker, state)
    with in_force({cthulhu.MOST_TICKETS: 1, cthulhu.SKILL_CAP: 50}):
        assert read_save("cthulhu", tracker, text) == state
        assert {"tickets", "skills.0"} <= dict(tracker.faults(state)).keys()
        assert cthulhu.gain(state=state, now=0, amount=1, what="tickets").state.tickets == 9
        assert cthulhu.roll_san(state=state, now=0, loss="0/1", dice=[20]).state.tickets == 9
        assert cthulhu.check_with_tickets(target=50, dice=[20], **tracker.fills(state, cthulhu.check_with_tickets))


def test_more_tickets_than_the_table_allows_are_refused_as_an_input():
    with pytest.raises(InputError, match="tickets: Enter a whole number from 0 to 2"):
        cthulhu.check_with_tickets(target=50, tickets=3)


def test_a_remembered_target_is_not_another_tables():
    state = {"skills": [{"skill": it, "value": 95} for it in ("listen", "climb")], "standing": {"returning": True}}
    inputs = {"state": state, "now": 0, "skill": "climb"}
    assert [cthulhu.roll_skill.run(inputs, [50], {"skill_cap": it}).values.target for it in (80, 60, 80)] == [
        80,
        60,
        80,
    ]
