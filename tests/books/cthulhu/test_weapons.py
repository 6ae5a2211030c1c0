"""Weapons: read from a paste, kept in a save, and copied out in the piece."""

import json
import re
import time
from pathlib import Path

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import TRACKER, Abilities, Investigator, Weapon
from rules_py.books.cthulhu.saves.keeper.state import ALONE, Scene
from rules_py.core.fields import plain
from rules_py.core.saves import upgrade, write_save

HERE = Path(__file__).parent
PASTES = {path.stem: path.read_text("utf-8") for path in (HERE / "pastes").iterdir()}
STORED = {version: json.loads((HERE / f"saves/state-{version}.json").read_text("utf-8")) for version in (1, 2)}
ARMED = upgrade(TRACKER, 2, STORED[2])
# STR and SIZ for each damage bonus. Past 40 in all, only the rulebook has it.
BUILDS = {"-1d4": (6, 8), "0": (10, 10), "+1d4": (11, 14), None: (21, 21)}


def weapons(text):
    state = cthulhu.review_sheet(text=text).investigator
    write_save("cthulhu", TRACKER, state)
    return [(it.name, it.damage, it.bonus, state.skill_for(it)) for it in state.weapons]


def built(bonus, *held):
    strength, size = BUILDS[bonus]
    return ARMED._replace(abilities=Abilities(str=strength, siz=size), weapons=held or ARMED.weapons)


def as_sent(state, labels="ja"):
    data = json.loads(cthulhu.ccfolia_piece(state=state, labels=labels).piece)["data"]
    values = {item["label"]: item["value"] for item in data["status"] + data["params"]}
    return [re.sub(r"\{(.*?)\}", lambda name: str(values[name[1]]), line) for line in data["commands"].splitlines()]


def read_back(state, labels="ja"):
    return cthulhu.review_sheet(text=cthulhu.ccfolia_piece(state=state, labels=labels).piece).investigator


def test_a_first_version_save_opens_whole_and_unarmed():
    new = plain(cthulhu.Investigator())
    assert (plain(upgrade(TRACKER, 1, STORED[1])), new["weapons"]) == (new | STORED[1], [])
    assert plain(ARMED) == new | STORED[2]


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ("charaeno-piece", [("こぶし", "1d3", True, "fist")]),
        ("charaeno-summary", [("こぶし", "1d3", True, "fist")]),
        (
            "iachara-piece",
            [("こぶし", "1d3", True, "fist"), ("頭突き", "1d4", True, "head_butt"), ("キック", "1d6", True, "kick")],
        ),
        ("iachara-text", []),
        ("hokanjo-text", []),
        ("palette", []),
    ],
)
def test_each_shape(shape, expected):
    assert weapons(PASTES[shape]) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("1D3{DB} 〈こぶし／パンチ〉", ("こぶし／パンチ", "1d3", True, "fist")),
        ("1d3+1d4 パンチ", ("パンチ", "1d3+1d4", False, "fist")),
        ("1d6+(-1d4) キック", ("キック", "1d6-1d4", False, "kick")),
        ("１Ｄ１０＋２　拳銃のダメージ", ("拳銃", "1d10+2", False, "handgun")),
        ("s1d10+{db} 【ダメージ（日本刀）】", ("日本刀", "1d10", True, "custom:日本刀")),
        ("x3 1d10 サブマシンガン", ("サブマシンガン", "1d10", False, "submachine_gun")),
        ("1d4 + 2 + DB Knife", ("Knife", "1d4+2", True, None)),
        ("1d8 バール", ("バール", "1d8", False, None)),
        ("CCB<=60 拳銃\n1d10 グロック17", ("グロック17", "1d10", False, "handgun")),
        ("CCB<=40 鎖鎌\n1d6+{DB} ダメージ", ("鎖鎌", "1d6", True, "custom:鎖鎌")),
        ("CCB<=40 料理\n1d6 包丁", ("包丁", "1d6", False, None)),
        ("2d6 ダメージ", ("2d6", "2d6", False, None)),
        ("1d6 キック\ns1d6 キック", ("キック", "1d6", False, "kick")),
    ],
)
def test_a_palettes_damage_line(lines, expected):
    assert weapons(f"CCB<=50 日本刀\nCCB<=70 目星\n{lines}") == [expected]


@pytest.mark.parametrize(
    "line",
    ["1d100", "3d6", "1d3 応急手当", "1d6 SAN減少", "1d10 成長", "1d4 ダメージボーナス", "2 ダメージ受けた", ":HP-1d3"],
)
def test_other_rolls_are_not_weapons(line):
    assert weapons(f"CCB<=70 目星\n{line}") == []


def test_damage_that_cannot_be_read_is_named_and_not_guessed():
    result = cthulhu.review_sheet.run({"text": "CCB<=70 投擲\n1d4+{STR}/2 石"})
    assert result.values.investigator.weapons == ()
    assert any(line.text.en.startswith("石: its damage could not be read") for line in result.working)


@pytest.mark.parametrize("damage", ["1d4+{DB}/2", "1D4+DB/2", "1d4+1/2db", "1d4{DB}/2", "1D4+{ダメージボーナス}/2"])
def test_a_weapon_may_take_half_the_bonus(damage):
    assert weapons(f"CCB<=70 投擲\n{damage} 石") == [("石", "1d4+db/2", False, "throw")]


@pytest.mark.parametrize(
    ("written", "damage", "bonus"),
    [("1d6+({DB})", "1d6", True), ("1d6-(1d4-1)", "1d6-1d4+1", False), ("(1d6+db+1)/2", "(1d6+db+1)/2", False)],
)
def test_brackets_in_a_weapon_keep_their_meaning(written, damage, bonus):
    assert weapons(f"CCB<=70 投擲\n{written} 石") == [("石", damage, bonus, "throw")]


@pytest.mark.parametrize(("bonus", "dice", "total"), [("-1d4", [4, 3], 2), ("0", [4], 4), ("+1d4", [4, 3], 5)])
def test_half_a_bonus_is_rolled_as_the_dice_bot_rolls_it(bonus, dice, total, bcdice):
    state = built(bonus, Weapon("石", "1d4+db/2", skill="throw", id=1))
    assert read_back(state, "ja").weapons == state.weapons
    assert bcdice.roll(next(it for it in as_sent(state) if "【石】" in it), dice).last == str(total)
    assert cthulhu.strike(state=Scene.of(state), who=ALONE, now=0, weapon="weapon:1", dice=[20, *dice]).damage == total


def test_the_tables_of_the_text_exports():
    rows = (
        "ナイフ            1d4+2+1d4   タッチ\n散弾銃    30   4d6/2d6/1d6  10m\nライフル  25％  1d8+1d4\n防弾チョッキ"
    )
    expected = [
        ("ナイフ", "1d4+2", True, None),
        ("散弾銃", "4d6", False, None),
        ("ライフル", "1d8+1d4", False, "rifle"),
    ]
    iachara = PASTES["iachara-text"].replace(
        "【メモ】", f"【戦闘・武器・防具】\n名前 成功率 ダメージ\n{rows}\n【メモ】"
    )
    assert weapons(iachara) == expected
    assert weapons(PASTES["hokanjo-text"].replace("■その他■", f"名称　成功率　ダメージ\n{rows}\n■その他■")) == expected


def test_a_listed_weapon_takes_the_one_fighting_skill_of_its_chance():
    summary = json.loads(PASTES["charaeno-summary"]) | {"chatpalette": ""}
    summary["weapons"] = [{"name": "メリケンサック", "value": "50", "damage": "1D3+1+DB"}, {"name": 3}, None]
    assert weapons(json.dumps(summary)) == [("メリケンサック", "1d3+1", True, "fist")]


@pytest.mark.parametrize("line", ["1d6 ナイフ{}\n", "1d6+", "1d6+{", "1"])
def test_a_huge_palette_is_read_quickly(line):
    began = time.process_time()
    assert len(weapons("CCB<=70 目星\n" + "".join(line.replace("{}", str(n)) for n in range(40_000)))) <= 20
    assert time.process_time() - began < 3


@pytest.mark.parametrize("labels", ["ja", "en"])
@pytest.mark.parametrize("bonus", BUILDS)
def test_a_piece_keeps_the_weapons_and_the_skills(bonus, labels):
    odd = (Weapon("SAN回復の杖", "1d3+1d4", skill="occult", id=5), Weapon("針", "2", True, id=6))
    state = built(bonus, *ARMED.weapons, *odd)
    back = read_back(state, labels)
    assert (back.weapons, back.targets()) == (state.weapons, state.targets())


@pytest.mark.parametrize(("bonus", "dice", "total"), [("-1d4", [7, 3], 4), ("0", [7], 7), ("+1d4", [7, 3], 10)])
def test_the_dice_bot_adds_the_damage_bonus(bonus, dice, total, bcdice):
    state = built(bonus)
    lines = as_sent(state)
    place = lines.index("CCB<=50 【日本刀】 攻撃")
    assert bcdice.roll(lines[place + 1], dice).last == str(total)
    assert cthulhu.gunfire(damage=state.weapons[1].dice(state.abilities), dice=dice).damage == total


@pytest.mark.parametrize("bonus", BUILDS)
def test_the_dice_bot_understands_every_weapon(bonus, bcdice):
    held = [Weapon("針", damage, adds) for damage in ("2", "1d4-1", "-1d4+6") for adds in (True, False)]
    lines = [line for line in as_sent(built(bonus, *held)) if "針" in line]
    assert len(lines) == len(held)
    assert all(bcdice.roll(line) for line in lines)


@pytest.mark.parametrize("name", ["a\n:HP-99", "{SAN}", "+99", 'x"】 本来の値 99', "a\u2028CCB<=99 目星"])
def test_a_weapons_name_stays_text(name, bcdice):
    state = TRACKER.state.parse({"weapons": [{"name": name, "damage": "1d6", "skill": "kick"}]})
    added = [line for line in as_sent(state) if line not in as_sent(Investigator())]
    assert [bcdice.roll(line, [4]).last for line in added] == ["決定的成功/スペシャル", "4"]
    back = read_back(state)
    inert = " ".join(name.splitlines()).replace("{", "｛").replace("}", "｝")
    assert (back.skills, back.weapons) == ((), (Weapon(inert, "1d6", skill="kick", id=1),))
