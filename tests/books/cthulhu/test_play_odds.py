"""The odds of the rules of play, against the same rules written again with icepool."""

import icepool
import pytest
from icepool import Die, d

from rules_py.books import cthulhu


def same(odds, die):
    assert dict(odds) == pytest.approx({value: float(die.probability(value)) for value in die.outcomes()})


def charts(rule, **inputs):
    return {chart.title.en: chart for chart in rule.charts(rule.read(inputs))}


def amounts(bars):
    return [amount for _, amount in bars.bars]


def sanity_loss(san, extra=0):
    """The loss of a 1d3/1d10 check under the default choices."""

    def loss(die):
        if die >= 95:
            return d(10) + (2 if die == 100 else 1) + extra
        if die > san:
            return d(10) + extra
        return 0 if die == 1 else d(3) - (die <= 5) + extra

    return d(100).map(loss)


@pytest.mark.parametrize("san", [0, 3, 50, 99])
def test_sanity_loss(san):
    odds = cthulhu.sanity_check.odds("loss", san=san, loss="1d3/1d10", symptoms=["vomiting", "visual", "resignation"])
    same(odds, sanity_loss(san, d(2) + 3) * 2)


@pytest.mark.parametrize(("san", "earlier"), [(60, 0), (40, 7), (8, 0)])
def test_how_likely_madness_is(san, earlier):
    loss = sanity_loss(san)
    temporary = icepool.map(lambda lost, idea: lost >= 5 and idea <= 65, loss, d(100))
    indefinite = loss.map(lambda lost: lost > 0 and (lost + earlier) * 5 >= san + earlier)
    either = icepool.map(
        lambda lost, idea: (lost >= 5 and idea <= 65) or (lost > 0 and (lost + earlier) * 5 >= san + earlier),
        loss,
        d(100),
    )
    shown = charts(cthulhu.sanity_flow, san=san, loss="1d3/1d10", idea=65, lost_this_hour=earlier, mythos=10)
    assert amounts(shown["How likely is madness?"])[:2] == pytest.approx([temporary.mean(), indefinite.mean()])
    assert amounts(shown["Is BTA worth it? Chance of madness"])[0] == pytest.approx(either.mean())


@pytest.mark.parametrize(("mythos", "spared", "best"), [(10, d(3), 0), (45, Die([1]), 1), (90, Die([0]), 1)])
def test_whether_bta_is_worth_it(mythos, spared, best):
    declared = (d(100) <= mythos).if_else(spared, sanity_loss(50) + 1)
    chart = charts(cthulhu.bta_worth, mythos=mythos, san=50, loss="1d3/1d10", idea=65)["Is BTA worth it? Mean SAN lost"]
    assert amounts(chart) == pytest.approx([sanity_loss(50).mean(), declared.mean()])
    assert chart.best == [best]


@pytest.mark.parametrize(("skill", "best"), [(30, 2), (70, 1)])
def test_which_use_of_the_kit_is_better(skill, best):
    def mean(target, bonus):
        return d(100).map(lambda die: (d(3) + bonus) * (2 if die <= 5 else 1) if die <= target else 0).mean()

    chart = charts(cthulhu.heal, method="first_aid", first_aid=skill)["Which use of the kit? Mean HP healed"]
    assert amounts(chart) == pytest.approx([mean(skill, 0), mean(skill, 1), mean(skill + 20, 0)])
    assert chart.best == [best]


def test_revival():
    def result(hp):
        return "revived" if hp > 0 else "failed" if hp < 0 else (d(100) <= 24).if_else("unconscious", "failed")

    healed = d(100).map(lambda die: d(3) * 2 if die <= 5 else d(3) if die <= 60 else -d(3) if die >= 96 else 0)
    same(cthulhu.revive.odds("result", hp=-2, con=12, first_aid=60), (healed - 2).map(result))


def test_whether_an_attack_kills():
    def blow(times):
        return ((d(6) + d(4)) * times - 2).clip(0, None)

    def dodged(damage):
        return d(100).map(lambda die: 0 if die <= 25 else damage + d(3) if die == 100 else damage)

    dealt = d(100).map(lambda die: blow(2) if die == 1 else dodged(blow(2 if die <= 5 else 1)) if die <= 60 else 0)
    shown = charts(cthulhu.attack, skill=60, damage="1d6+1d4", defence=25, armour=2, enemy_hp=7)
    same(shown["Damage dealt"], dealt)
    assert amounts(shown["Will it kill?"]) == pytest.approx([0.01 + 0.59 * 0.75, (dealt >= 7).mean()])
    choices = [(dodged(blow(2)) >= 7).mean(), (blow(1) >= 7).mean()]
    assert amounts(shown["After a critical: chance to kill"]) == pytest.approx(choices)


def test_gunfire():
    dealt = 20 @ (d(10) - 4).clip(0, None)
    shown = charts(cthulhu.gunfire, damage="1d10", hits=20, armour=4, enemy_hp=40)
    same(shown["Damage dealt"], dealt)
    assert amounts(shown["Will it kill?"])[-1] == pytest.approx((dealt >= 40).mean())


def test_growth():
    gain = (d(100) > 70).if_else(d(10), 0) + 3 @ d(3) + d(10)
    shown = charts(cthulhu.skill_growth, skill=70, ones=1, hundreds=2, base_success=True)
    same(shown["Growth"], gain)
    assert amounts(shown["After a critical: mean growth"]) == pytest.approx([1.65, 2])


def test_tickets():
    odds = [cthulhu.check_with_tickets.odds("verdict", target=40, tickets=it) for it in range(3)]
    assert [it.chance(lambda verdict: verdict.passed) for it in odds] == pytest.approx([0.4, 0.64, 0.784])


def test_suffocation():
    same(cthulhu.suffocation.odds("damage", con=12), (d(100) > 60) + (d(100) > 48) + (d(100) > 36))
