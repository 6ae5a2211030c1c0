"""A scenario's risk: the lines that it reads, and its figures against every way in which the book's checks can fall."""

from collections import defaultdict
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu.paste.losses import read_losses
from rules_py.core import InputError, Part, Setting, in_force, odds_of
from tests.app.players import Browser

LOSSES = ("0/1", "1/1d4+1", "0/1d3", "1d3/1d6", "1/1d6", "2/5", "1d2/2d4")
TWELVE = "\n".join(["0/1d3", "1/1d6", "1d3/1d10", "1d10/1d100"] * 3)


@pytest.mark.parametrize(
    ("line", "loss", "label"),
    [
        ("1/1d6", "1/1d6", ""),
        ("SANc(1/1d6)", "1/1d6", ""),
        ("【正気度ロール】0／1D3", "0/1d3", ""),
        ("・死体を見る　ＳＡＮチェック（１／１Ｄ４＋１）", "1/1d4+1", "死体を見る"),
        ("モンスター(知人)SAN値チェック[1d3/1d10]", "1d3/1d10", "モンスター(知人)"),
        ("- 0/1d2: the bloodstains", "0/1d2", "the bloodstains"),
        ("3. Ghoul, lose 0/1D6 Sanity points.", "0/1d6", "Ghoul"),
        ("1.0/1d3 Susan", "0/1d3", "Susan"),
        ("Room 2 - 1 / 1d4 + 1 - 3 bodies", "1/1d4+1", "Room 2 3 bodies"),
        ("Blood1/d6", "1/1d6", "Blood"),
        ("10/31 地下室 1/1d8", "1/1d8", "10/31 地下室"),
        ("① 日記 0/1", "0/1", "日記"),
        ("SAN 3/10", "3/10", ""),
        ("(1/1d6-1)", "1/1d6-1", ""),
        ("1/(1d4+1)", "1/1d4+1", ""),
        ("1d10/1d100の正気度喪失", "1d10/1d100", ""),
        ("鏡：成功で1、失敗で1D6", "1/1d6", "鏡"),
        ("死体を見たら0/1D3の正気度ポイントを失う。", "0/1d3", "死体を見たら"),
        ("成功で0、失敗で1d3の正気度を失う", "0/1d3", ""),
        ("神の姿 1d6/1d20点", "1d6/1d20", "神の姿"),
        ("CCB<={SAN} 【SANチェック】 1/1d3", "1/1d3", ""),
        ("1/1d6 2回目の遭遇", "1/1d6", "2回目の遭遇"),
        ("0/1 点滅する灯", "0/1", "点滅する灯"),
    ],
)
def test_a_line_is_read_as_scenarios_print_it(line, loss, label):
    assert read_losses(line) == (((loss, label),), (), (), "")


@pytest.mark.parametrize(
    "line", ["1/1d", "1d6", "one/1d6", "1/1d6+DB", "0/1/1d6", "1/1d0", "0/1d3 ×3", "10/31 夜", "1/99d100", "A noise"]
)
def test_a_line_that_cannot_be_read_is_named_and_not_guessed_at(line):
    result = cthulhu.scenario_risk.run({"san": 45, "checks": f"Door 0/1\n\n{line}", "roll": False})
    assert (len(result.values.steps), result.values.unread) == (1, (3,))
    assert result.working[0].text.en.startswith("Line 3 is left out")
    assert line in result.working[0].text.ja


@pytest.mark.parametrize("line", ["悪夢 (0/1d3)×3", "悪夢 SANc 0/1d3を３回", "悪夢 0/1d3, 3 times", "悪夢【0/1d3】x3"])
def test_a_check_that_is_repeated_counts_each_time(line):
    assert read_losses(line) == ((("0/1d3", "悪夢"),) * 3, (), (), "")


def test_the_party_is_told_first_which_lines_were_not_counted():
    keeper = Browser("cthulhu", {"name": "Ren"}).screen("keeper").send("move", move="group_scenario_risk")
    assert "not fully counted" not in keeper.html
    keeper.send("edit", "checks", "0/1\n0/1d3 or 1/1d6\nSAN-1d3", "group_scenario_risk")
    assert keeper.html.index("2, 3") < keeper.html.index("At the end")


def test_a_title_blank_lines_and_labels_on_their_own_lines():
    pasted = read_losses("\ufeff# 叔父の家\r\n\r\n■ 書斎\r\nSANc 0/1\r\n-----\r\n\r\n■ 地下室\r\nSANc 1/1d6\r\n")
    assert pasted == ((("0/1", "書斎"), ("1/1d6", "地下室")), (), (), "叔父の家")
    assert read_losses("The house\n0/1\n1/1d6") == ((("0/1", ""), ("1/1d6", "")), (), (), "The house")


def test_a_second_loss_on_a_line_is_pointed_out():
    result = cthulhu.scenario_risk.run({"san": 45, "checks": "死体 0/1d3（知人なら1/1d6）", "roll": False})
    assert "only 0/1d3 is counted" in result.working[0].text.en


@pytest.mark.parametrize(
    ("checks", "why"), [(" \n", "Paste"), ("The house", "No loss was found"), ("0/1\n" * 31, "at most 30")]
)
def test_a_paste_is_refused_with_its_cause(checks, why):
    with pytest.raises(InputError, match=why):
        cthulhu.scenario_risk(san=45, checks=checks)


def test_the_checks_are_rolled_in_one_hour():
    rolled = [cthulhu.scenario_risk(san=45, checks="1/1d6\n1/1d6", dice=[80, 5, 41, it]) for it in (3, 4)]
    assert [(it.san, it.indefinite) for it in rolled] == [(37, False), (36, True)]


def by_brute_force(start, losses, idea, **reading):
    """Follow every outcome of the book's own check, as play would: SAN, the hour's count, and each madness."""
    understands = cthulhu.check.odds("outcome", target=idea).chance(lambda it: it not in ("failure", "fumble"))
    ways = {(cthulhu.Investigator(san=start), False, False): 1.0}
    for loss in losses:
        before, ways = ways, defaultdict(float)
        for (who, indefinite, temporary), so_far in before.items():
            inputs = cthulhu.sanity_check.read(
                {"san": who.san, "loss": loss, "lost_this_hour": who.hours_count} | reading
            )
            for check, chance in odds_of(Part(cthulhu.sanity_check.function, **inputs)).items():
                for seized, share in ((check.idea_check_due, understands), (False, 1 - understands)):
                    way = who.shaken(check.loss, bta=False), indefinite or check.indefinite, temporary or seized
                    ways[way] += so_far * chance * share
        yield (
            sum(who.san * it for (who, _, _), it in ways.items()),
            sum(it for (_, indefinite, _), it in ways.items() if indefinite),
            sum(it for (_, *mad), it in ways.items() if any(mad)),
        )


@pytest.mark.parametrize("seed", range(12))
def test_the_figures_are_those_of_the_books_own_check_under_any_settings(seed):
    r = Random(seed)
    san, idea, losses = (0, 3, 99, r.randint(8, 60))[min(seed, 3)], r.randint(30, 90), r.choices(LOSSES, k=3)
    settings = {
        "indefinite_window": ("hour", "check")[seed % 2],
        "indefinite_percent": r.choice([10, 20, 25]),
        "sanity_extremes": r.choice(["replace", "add"]),
        "critical_up_to": r.randint(1, 10),
        "edges": r.choice(["judged", "always"]),
        "idea_from": r.randint(3, 6),
        "fumble_from": r.choice([95, 96]),
    }
    picks = {"on_critical": r.choice(["reduce", "minimum"]), "on_hundred": r.choice(["plus_two", "maximum"])}
    asked = {"san": san, "idea": idea, "checks": "\n".join(losses), "settings": settings} | picks
    every = {it.name: it for it in vars(cthulhu).values() if isinstance(it, Setting)}
    with in_force({every[name]: it for name, it in settings.items()}):
        expected = list(by_brute_force(san, losses, idea, **picks))
    assert [it[1:] for it in cthulhu.scenario_risk(**asked).steps] == [pytest.approx(it) for it in expected]
    means = [cthulhu.scenario_risk.odds(it, **asked).mean for it in ("san", "indefinite")]
    assert means == pytest.approx(expected[-1][:2])


def test_the_odds_are_those_of_replaying_the_rule():
    inputs = cthulhu.scenario_risk.read({"san": 12, "checks": "0/1d3\n1/1d4\n0/2"})
    replayed = odds_of(Part(cthulhu.scenario_risk.function, **inputs))
    for name in ("san", "indefinite"):
        odds = cthulhu.scenario_risk.odds(name, **inputs)
        assert {it: replayed.chance(lambda end, it=it, name=name: getattr(end, name) == it) for it in odds} == (
            pytest.approx(dict(odds))
        )


def test_twelve_large_checks_have_odds():
    assert sum(cthulhu.scenario_risk.odds("san", san=99, checks=TWELVE).values()) == pytest.approx(1)


def test_the_keeper_sees_each_ticked_investigators_own_risk_and_changes_nobody():
    people = [{"name": name, "san": san, "abilities": {"int": 12}} for name, san in (("A", 45), ("B", 70), ("C", 9))]
    browser = Browser("cthulhu", *people)
    before, screen = browser.saves, browser.screen("keeper").send("edit", "ticked", ["1", "2"])
    screen.send("move", move="group_scenario_risk").send("edit", "checks", "1/1d6\n1/1d10", "group_scenario_risk")
    alone = [cthulhu.scenario_risk(san=it, idea=60, checks="1/1d6\n1/1d10").steps[-1] for it in (45, 70)]
    assert [(it["san"], it["indefinite"], it["either"]) for it in screen.value("members")] == [it[1:] for it in alone]
    assert (len(screen.value("steps")), browser.saves) == (2, before)


def test_nobody_at_san_0_is_said_to_come_through():
    assert cthulhu.scenario_risk(san=0, checks="1/1d6", roll=False).safe is None
    assert cthulhu.scenario_risk(san=1, checks="1/1d6", roll=False).safe == pytest.approx(0.01)
