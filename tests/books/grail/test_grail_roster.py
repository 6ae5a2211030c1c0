"""The Grail roster's moves, and what it gives to other calculators."""

import json
from pathlib import Path
from random import Random

import pytest
from bs4 import BeautifulSoup

from rules_py.books import grail
from rules_py.core import InputError
from rules_py.core.fields import plain
from rules_py.core.play import Play
from rules_py.core.saves import upgrade
from rules_py.core.tape import RandomTape
from tests.app.players import Browser

STORED = {n: json.loads((Path(__file__).parent / "saves" / f"state-{n}.json").read_text("utf-8")) for n in (1, 2)}
ROSTER = upgrade(grail.TRACKER, 1, STORED[1])
FIFTEEN_DAMAGE = [6, 5, 3, 5, 4, 6]


def with_lancer(**changes):
    saber, lancer = ROSTER.members
    return ROSTER._replace(members=(saber, lancer._replace(**changes)))


def war(**sides):
    names = ("Saber", "Lancer", "Caster", "Rider")
    return grail.TRACKER.state.parse(grail.Roster("", tuple(grail.Member(name, 20, 20) for name in names), **sides))


def without(state, name):
    return grail.TRACKER.state.parse(state._replace(members=tuple(it for it in state.members if it.name != name)))


def test_the_first_stored_format_opens_with_places_as_ids():
    saber, lancer = STORED[1]["members"]
    assert plain(ROSTER) == STORED[1] | {"members": [saber | {"id": 1}, lancer | {"id": 2}]}


def test_the_second_stored_format_opens():
    state = upgrade(grail.TRACKER, 2, STORED[2])
    assert plain(state) == STORED[2]
    assert grail.overview(state=state).matchup.en == "Lancer → セイバー"


def test_removing_an_onlooker_leaves_the_pair_alone():
    state = without(war(attacker=2, defender=3), "Saber")
    assert grail.overview(state=state).matchup.en == "Lancer → Caster"
    struck = grail.strike(state=state, type=2, dice=FIFTEEN_DAMAGE).state
    assert {it.name: it.hp for it in struck.members} == {"Lancer": 20, "Caster": 9, "Rider": 20}
    assert [it.hp for it in grail.adjust(state=state, member=3, change="damage", amount=4).state.members] == [
        20,
        16,
        20,
    ]


def test_nobody_stands_in_for_a_fighter_who_is_removed():
    state = without(war(attacker=2, defender=3), "Lancer")
    assert [it.en for it in grail.vitals(state=state)] == ["Pick one", "Caster 20/20"]
    assert [it.text.en for it in grail.SCREEN.statuses(state, 2)] == ["TYPE II", "Pick a new attacker below."]
    assert all(tile.barred for tile in grail.SCREEN.main.tiles(state, 2))
    assert grail.TRACKER.fills(state, grail.check) == grail.TRACKER.fills(state, grail.attack) == {}
    assert grail.take_side(state=state, member="Rider", side="attacker").matchup.en == "Rider → Caster"


@pytest.mark.parametrize(
    ("member", "side", "pair"),
    [
        ("Rider", "attacker", "Rider → Caster"),
        ("Rider", "defender", "Lancer → Rider"),
        ("Caster", "attacker", "Caster → Lancer"),
        ("Lancer", "defender", "Caster → Lancer"),
        ("Lancer", "attacker", "Lancer → Caster"),
    ],
)
def test_taking_a_side(member, side, pair):
    assert grail.take_side(state=war(attacker=2, defender=3), member=member, side=side).matchup.en == pair


def test_a_roster_built_without_ids_is_given_them_when_it_is_read():
    built = ROSTER._replace(members=tuple(it._replace(id=0) for it in ROSTER.members))
    assert grail.TRACKER.fills(grail.TRACKER.state.parse(built), grail.heal) == {"hp": 22, "max_hp": 28}
    assert grail.pay(state=built, member=2, cost=1).state == with_lancer(luck=2)


def test_an_attack_is_captioned_with_the_fighters():
    table = Play(RandomTape())
    grail.strike.on(table)(state=war(attacker=2, defender=3), type=2)
    assert table.captions[0].en == "Lancer → Caster"


@pytest.mark.parametrize(
    ("inputs", "left"),
    [
        ({}, {"hp": 13}),
        ({"reduction": 4, "luck_cost": 3}, {"hp": 17, "luck": 0}),
        ({"reduction": 4, "luck_cost": 4}, {"hp": 13}),
        ({"reduction": 4, "ignores_mitigation": True}, {"hp": 16}),
        ({"kind": "magical"}, {"hp": 15}),
    ],
)
def test_a_hit_changes_only_the_defender(inputs, left):
    assert grail.strike(state=ROSTER, type=2, **inputs, dice=FIFTEEN_DAMAGE).state == with_lancer(extra_hp=0, **left)


def test_a_miss_costs_no_luck():
    missed = grail.strike(state=ROSTER, type=2, defence_score=8, reduction=4, luck_cost=1, dice=[6, 5, 3, 5])
    assert (missed.hit, missed.state) == (False, ROSTER)


def test_after_a_swap_each_rolls_with_their_own_values():
    swapped = grail.swap(state=ROSTER).state
    struck = grail.strike(state=swapped, type=1, dice=[5, 5, 1, 2, 2, 2])
    assert (struck.damage, struck.state.members[0].hp) == (19, 13)
    assert grail.swap(state=swapped).state == ROSTER


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        (grail.Roster(), "at least two"),
        (ROSTER._replace(defender=3), "Pick an attacker"),
        (with_lancer(hp=0), "Lancer is dead"),
        (with_lancer(critical=18), "Lancer's two values"),
        (with_lancer(critical=3), "both be 3"),
    ],
)
def test_an_attack_says_what_the_roster_lacks(state, cause):
    with pytest.raises(InputError, match=f"state: .*{cause}"):
        grail.strike(state=state, type=2, dice=[])


def test_nobody_faces_themselves():
    with pytest.raises(InputError, match="defender"):
        grail.face_off(state=ROSTER, attacker="Lancer", defender=2)


@pytest.mark.parametrize(
    ("change", "amount", "after"),
    [
        ("heal", 9, {"hp": 28}),
        ("damage", 8, {"hp": 20, "extra_hp": 0}),
        ("unmitigated", 8, {"hp": 19, "extra_hp": 0}),
        ("extra_hp", 4, {"extra_hp": 9}),
        ("pay_luck", 2, {"luck": 1}),
        ("pay_luck", 4, {}),
        ("pay_hp", 22, {"hp": 0}),
        ("pay_hp", 23, {}),
    ],
)
def test_adjustments(change, amount, after):
    assert grail.adjust(state=ROSTER, member=2, change=change, amount=amount).state == with_lancer(**after)


def test_the_dead_are_not_healed():
    dead = with_lancer(hp=0)
    assert grail.adjust(state=dead, member=2, change="heal", amount=5).state == dead


@pytest.mark.parametrize(
    ("move", "inputs", "after", "said"),
    [
        (grail.hurt, {"damage": 8}, {"hp": 20, "extra_hp": 0}, "HP 22 → 20, Extra HP 5 → 0"),
        (grail.hurt, {"damage": 1}, {}, "No change"),
        (grail.hurt, {"damage": 1, "ignores_mitigation": True}, {"extra_hp": 4}, "Extra HP 5 → 4"),
        (grail.hurt, {"damage": 5, "reduction": 4, "luck_cost": 1}, {"luck": 2}, "Luck 3 → 2"),
        (grail.restore, {"amount": 9}, {"hp": 28}, "HP 22 → 28"),
        (grail.restore, {"amount": 9, "points": "extra_hp"}, {"extra_hp": 14}, "Extra HP 5 → 14"),
        (grail.pay, {"cost": 3}, {"luck": 0}, "Luck 3 → 0"),
        (grail.pay, {"cost": 22, "points": "hp"}, {"hp": 0}, "HP 22 → 0"),
    ],
)
def test_a_change_says_what_moved(move, inputs, after, said):
    change, state = move(state=ROSTER, member=2, **inputs)
    assert (state, change.en) == (with_lancer(**after), said)


@pytest.mark.parametrize(
    ("move", "lancer", "inputs", "blamed"),
    [
        (grail.pay, {}, {"cost": 4}, "cost"),
        (grail.pay, {}, {"cost": 23, "points": "hp"}, "cost"),
        (grail.hurt, {}, {"damage": 5, "reduction": 4, "luck_cost": 4}, "luck_cost"),
        (grail.restore, {}, {"amount": 995, "points": "extra_hp"}, "amount"),
        (grail.restore, {"hp": 0}, {"amount": 1}, "state"),
        (grail.member_check, {"critical": 18}, {"type": 2}, "state"),
    ],
)
def test_a_move_that_cannot_be_made_is_refused_before_any_die(move, lancer, inputs, blamed):
    with pytest.raises(InputError) as caught:
        move(state=with_lancer(**lancer), member=2, **inputs, dice=[])
    assert caught.value.name == blamed


def test_a_member_checks_with_their_own_values():
    assert grail.member_check(state=ROSTER, type=2, member=2, ability="magic", dice=[1, 2]).total == -5
    assert grail.member_check(state=ROSTER, type=1, member=2, score=6, bonus=1, dice=[3, 4]).total == 20


def random_roster(random):
    def member(id):
        hp, max_hp = random.randint(1, 30), random.randint(1, 30)
        extra_hp, luck, *scores = (random.randint(1, 6) for _ in range(8))
        return grail.Member(f"M{id}", hp, max_hp, extra_hp, luck, *random.sample(range(2, 17), 2), *scores, id)

    ids = random.sample(range(1, 20), 4)
    return grail.Roster("", tuple(map(member, ids)), *random.sample(ids, 2))


def dice_of(result):
    return [face for entry in result.working for face in getattr(entry, "faces", ())]


@pytest.mark.parametrize("seed", range(25))
def test_a_borrowed_number_is_the_one_that_the_move_uses(seed):
    random = Random(seed)
    state, type, amount = random_roster(random), random.randint(1, 3), random.randint(1, 20)

    def lent(rule, **inputs):
        return rule(**grail.TRACKER.fills(state, rule), **inputs)

    def played(move, **inputs):
        table = Play(RandomTape(random))
        return move.on(table)(state=state, **inputs), dice_of(table)

    def defender(after):
        return next(it for it in after.state.members if it.id == state.defender)

    kind = random.choice(["physical", "magical", "surprise"])
    struck, dice = played(grail.strike, type=type, kind=kind)
    assert lent(grail.attack, type=type, kind=kind, dice=dice) == struck[:6]
    checked, dice = played(grail.member_check, type=type, member=state.attacker)
    assert lent(grail.check, type=type, dice=dice).total == checked.total
    hurt = defender(grail.hurt(state=state, member=state.defender, damage=amount))
    assert lent(grail.take_damage, damage=amount)[:2] == (hurt.hp, hurt.extra_hp)
    healed = defender(grail.restore(state=state, member=state.defender, amount=amount))
    assert lent(grail.heal, amount=amount).hp == healed.hp


def hands(screen):
    """The words beside each hand of dice in the last result, and how many dice it has."""
    found = BeautifulSoup(screen.html, "html.parser").select(".rc-hands > span")
    return [(it.span.text, len(it.select(".rc-die"))) for it in found]


def test_an_attack_names_each_total_with_its_critical_or_fumble():
    screen = Browser("grail", war()).screen().play("strike", 6, 7, 2, 3, 4, 4, 3, 4, kind="physical")
    assert (screen.value("hit"), screen.value("damage")) == (True, 0)
    assert hands(screen) == [
        ("Attack check: Score 1 + dice 18 (critical) = 19", 4),
        ("Defence check: Score 1 + dice 8 = 9", 2),
        ("Damage check: Score 1 + dice 7 − 10 (fumble) = −2 · Damage is never negative: −2 becomes 0.", 2),
    ]
    screen.play("strike", 1, 1, 1, 1, kind="physical", waived=True)
    assert hands(screen)[1] == ("Defence check: The defence is waived, and totals 0.", 0)


@pytest.mark.parametrize(
    ("move", "inputs", "stays"),
    [("swap", {}, False), ("take_side", {"member": 3, "side": "defender"}, False), ("hurt", {"damage": 1}, True)],
)
def test_what_is_typed_for_an_attack_belongs_to_that_pair(move, inputs, stays):
    screen = Browser("grail", war()).screen()
    screen.send("edit", "active_bonus", "3", "strike").send("edit", "waived", "true", "strike").play(move, **inputs)
    assert int(screen.typed("active_bonus")) == (3 if stays else 0)
    assert ("checked" in screen.find("input", name="waived")[0]) == stays


def test_the_type_in_force_is_pinned():
    screen = Browser("grail", war()).screen().send("edit", "type", "3")
    assert BeautifulSoup(screen.html, "html.parser").select_one(".rc-vitals .rc-statuses").text == "TYPE III"


@pytest.mark.parametrize(("ability", "says"), [("attack", True), ("defence", True), ("magic", False)])
def test_a_lone_attack_or_defence_check_says_that_it_is_no_attack(ability, says):
    screen = Browser("grail", war()).screen().play("member_check", 4, 4, member=1, ability=ability)
    assert ("nobody is hit" in screen.html) == says
