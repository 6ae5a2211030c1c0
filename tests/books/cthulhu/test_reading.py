"""Every line of a paste is read rightly or listed as unread."""

import json
from itertools import product
from pathlib import Path
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu.paste.palette import read_palette
from rules_py.books.cthulhu.skills import NAMES
from rules_py.core import InputError

HERE = Path(__file__).parent
PASTES = {path.stem: path.read_text("utf-8") for path in (HERE / "pastes").iterdir()}
HOKANJO = json.loads((HERE / "hokanjo.json").read_text("utf-8"))
SHEETS = {name: text for name, text in PASTES.items() if name != "palette"} | {"hokanjo-json": json.dumps(HOKANJO)}
FIRST = "CCB<=41 綱渡り\n//DEX = 12\n"
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def read(line):
    """The skills and the unread lines, when a line follows a sound one."""
    reading = cthulhu.read_sheet(text=FIRST + line)
    return [(it.detail if it.skill == "custom" else it.skill, it.value) for it in reading.skills[1:]], reading.unread


@pytest.mark.parametrize(
    ("line", "skill", "value"),
    [
        ("・CCB<=95 図書館", "library_use", 95),
        ("拳銃 CCB<=95", "handgun", 95),
        ("【料理】CCB<=40", "料理", 40),
        ("1. CCB<=95 図書館", "library_use", 95),
        ("CCB<=60 ★回避", "dodge", 60),
        ("CCB<=60  :回避", "dodge", 60),
        ("CCB<=20 クトゥルフ神話 20%", "mythos", 20),
        ("CCB<=70 回避 ※初期値24", "dodge", 70),
        ("CCB<=70 回避（初期値24）", "dodge", 70),
        ("CCB<=70 回避 攻撃されたとき", "dodge", 70),
        ("CCB<=40 ★料理★", "料理", 40),
        ("CCB<=40 料理 40%", "料理", 40),
        ("CCB<=40 3Dプリンタ", "3Dプリンタ", 40),
        ("CCB<=40 グロック17", "グロック17", 40),
        ("CCB<=40 Art History", "Art History", 40),
        ("CCB<=40 C++", "C++", 40),
        ("CCB<={DEX}*2+56 回避", "dodge", 80),
        ("CCB<={DEX}*2 回避", "dodge", 24),
        ("CCB<=15×5 目星", "spot_hidden", 75),
        ("CCB98<=88 拳銃", "handgun", 88),
        ("//回避={DEX}*2+1\nCCB<={回避}", "dodge", 25),
        ("CCB<=50(目星)", "spot_hidden", 50),
        ('"CCB<=88 図書館\nCCB<=88 図書館"', "library_use", 88),
    ],
)
def test_a_line_that_is_read(line, skill, value):
    assert read(line) == ([(skill, value)], ())


@pytest.mark.parametrize(
    "line",
    [
        "CCB<95 目星",
        "CCB=<95 説得",
        "CCB<=95",
        "CCB<= 目星",
        "CCB 目星",
        "CCB<=6O 目星",
        "CCB<=60.5 目星",
        "CBB<=60 目星",
        "CCB<=60 +20 目星",
        "CCB<=70 目星+10",
        "CCB<=80 目星 85%",
        "CCB<={STR}+30 登攀",
        "CCB<=5/0 目星",
        "クトゥルフ神話 20%",
        "目星：85",
        "CCB<=50 目星\tCCB<=90 図書館",
        "CCB<=50 【目星】 CCB<=90 【図書館】",
        "今日は CCB<=50",
        "// CCB<=50 目星",
        "ＣＣＢ＜９５　目星",
        "1d100>=60 目星",
        "CCB<=" + "(" * 500 + "1 目星",
    ],
    ids=lambda line: line[:30],
)
def test_a_line_that_is_not_read_is_listed_and_is_no_pass(line):
    assert read(line) == ([], (line,))
    review = cthulhu.review_sheet(text=FIRST + line)
    assert review.verdict.en == "More is needed"
    assert any(line[:100] in finding.detail.ja for finding in review.findings)


@pytest.mark.parametrize(
    "line",
    [
        "CCB<=",
        ":HP-",
        "1d3+1d4 パンチ",
        "よろしくお願いします",
        "1D100>60 目星の成長",
        "1d100",
        "CCB<={SAN}",
        "//目星=85",
        "CCB<={STR}*5",
        "CCB<=75 ★アイデア 75%",
        "CBRB(60,5) 手当",
        "いつか拳銃 90 を目指す",
        "--- 探索 ---",
        "年齢: 27",
    ],
)
def test_a_line_that_is_no_skill(line):
    assert read(line) == ([], ())
    assert cthulhu.review_sheet(text=FIRST + line).verdict.en == "Nothing found broken"


def test_a_paste_of_which_nothing_is_read_still_lists_its_lines():
    assert cthulhu.read_sheet(text="CCB<95 目星").unread == ("CCB<95 目星",)


def decorated(random, name, value):
    """A check as a player might write it, in three parts: what leads to the value, the value, and the rest."""
    pick = random.choice
    command = pick(["CCB", "CCB", "ccb", "sCCB", "CC", "1d100", "1D100", "x2 CCB", "CCB98"]) + pick(
        ["<=", "<=", " <= ", "≦"]
    )
    part = random.randint(0, value)
    target = pick([f"{value}", f"{value}", f"{value}%", f"{part}+{value - part}", f"({value})", f"{value * 2}/2"])
    if random.random() < 0.1:
        command, target = command.translate(WIDE), target.translate(WIDE)
    label = pick(
        ["{}", "{}", "【{}】", "〈{}〉", "《{}》", "「{}」", "[{}]", "（{}）", "【【{}】】", "【★{}】"]
    ).format(name)
    label = pick(["", "", "★", "●", ":", "・", "☆ ", "①", "✔️", "- "]) + label
    label += pick(
        ["", "", "", "★", f" {value}%", f"（{value}）", f"：{value}％", " ※初期値5", " // 成長済み", " ←重要"]
    )
    gap = pick([" ", " ", "  ", "\u3000", "\t"])
    if random.random() < 0.1:
        return label + gap + command, target, ""
    return pick(["", "", "", "・", "- ", "> ", "★", "2. ", "`"]) + command, target, gap + label


def damaged(random, lead, target, rest):
    """Spoil a check anywhere but within its figures and its name, where a slip makes another sound line."""
    at = random.randrange(max(0, len(lead) - 5), len(lead))
    return random.choice(
        [
            lead[:at] + lead[at + 1 :] + target + rest,
            lead[:at] + random.choice("<>=! vx") + lead[at:] + target + rest,
            lead.replace("<=", random.choice(["=<", "<", "=", ">=", " "])) + target + rest,
            lead + rest,
            lead + target,
            lead + target + random.choice(["+", "O", ".5", "*", "+{?}", " +10", " 5"]) + rest,
            f"{lead}{target}{rest} CCB<=99 跳躍",
        ]
    )


@pytest.mark.parametrize("spoil", [False, True])
def test_every_line_is_read_rightly_or_listed_as_unread(spoil):
    random, rightly, tries = Random(11), 0, 2000
    for _ in range(tries):
        key, value = random.choice([key for key in NAMES if key != "custom"]), random.randint(1, 99)
        parts = decorated(random, NAMES[key].say(random.choice(["ja", "ja", "en"])), value)
        line = (damaged(random, *parts) if spoil else "".join(parts)).strip()
        found = read(line)
        assert found in (([(key, value)], ()), ([], (line,))), line
        rightly += not found[1]
    assert 0 < rightly < tries / 2 if spoil else rightly > 0.97 * tries


def test_a_target_comes_to_what_bcdice_rolls_at(bcdice):
    random = Random(3)
    for _ in range(40):
        a, b, c = (random.randint(1, 9) for _ in range(3))
        target = "90" + random.choice(["+{}*{}/{}", "-{}*{}/{}", "+({}-{})/{}", "/{}+{}*{}", "+-{}*{}+{}"]).format(
            a, b, c
        )
        value = read(f"CCB<={target} 目星")[0][0][1]
        assert f"(1D100<={value})" in bcdice.roll(f"CCB<={target}").text, target


def test_the_dex_that_the_reader_gives_serves_in_a_target():
    assert cthulhu.review_sheet(text="CCB<={DEX}*2+56 回避", dex=12).broken == ("回避",)


@pytest.mark.parametrize("shape", sorted(PASTES))
def test_a_clean_export_has_no_unread_line(shape):
    reading = cthulhu.read_sheet(text=PASTES[shape])
    assert (reading.unread, len(reading.skills)) == ((), 12)


@pytest.mark.parametrize(
    ("shape", "sound", "spoilt"),
    [
        ("iachara-text", "85      25      60       0       0       0", "85 25"),
        ("iachara-text", "85      25      60       0       0       0", ""),
        ("hokanjo-text", "《目星》　85％", "《目星》　8S％"),
        ("hokanjo-text", "●《応急手当》", "目星》 85％ 《応急手当》"),
        ("charaeno-summary", '"value":85,"edited":true', '"value":"8S"'),
        ("iachara-piece", "CCB<=85 【目星】", "CCB<85 【目星】"),
    ],
)
def test_a_spoilt_row_of_an_export_is_listed(shape, sound, spoilt):
    (line,) = cthulhu.read_sheet(text=PASTES[shape].replace(sound, spoilt)).unread
    assert "目星" in line


@pytest.mark.parametrize("between", ["", "\n"])
def test_two_sheets_in_one_paste_are_refused(between):
    pairs = [*product(SHEETS.values(), repeat=2), *product([PASTES["palette"]], SHEETS.values())]
    for first, second in [*pairs, (PASTES["iachara-piece"], PASTES["palette"])]:
        with pytest.raises(InputError, match="two sheets"):
            cthulhu.review_sheet(text=first.strip() + between + second)


def test_the_review_lists_what_it_read():
    said = [line.text.en for line in cthulhu.review_sheet.run({"text": "CCB<=60 ★回避\nCCB<=40+5 料理"}).working]
    assert said[:2] == ["Read as a chat palette: 2 skills.", "Skills: Dodge 60, 料理 45"]


def test_two_palettes_in_one_paste_are_no_pass():
    review = cthulhu.review_sheet(text="CCB<=50 目星\nCCB<=60 図書館\n\nCCB<=70 目星\nCCB<=60 図書館")
    assert review.verdict.en == "More is needed"
    assert review.findings[0].detail.en.startswith("目星: listed with different values")


@pytest.mark.parametrize(("shape", "spent"), [("iachara-text", (340, 150)), ("hokanjo-json", (110, 81))])
def test_a_save_keeps_the_points_apart(shape, spent):
    state = cthulhu.review_sheet(text=SHEETS[shape]).investigator
    assert (sum(it.occupation for it in state.purchases), sum(it.hobby for it in state.purchases)) == spent
    values = {it.id: it.start(state.abilities) + it.occupation + it.hobby for it in state.purchases}
    assert values.items() <= state.targets().items()


def test_hokanjos_json_gives_names_by_place_and_the_points():
    review = cthulhu.review_sheet(text=json.dumps(HOKANJO))
    it = review.investigator
    assert (review.broken, review.unsure) == (("回避", "目星"), ())
    assert (it.name, it.abilities, it.hp, it.san) == ("例 七海", (9, 14, 11, 12, 13, 10, 16, 17), 12, 55)
    # A skill in the wrong place would not be at its base, and so would be listed.
    assert {skill.id: skill.value for skill in it.skills} == {
        "dodge": 65, "library_use": 75, "spot_hidden": 85, "own_language:日本語": 85, "other_language:ドイツ語": 41,
    }  # fmt: skip
    passed = {finding.detail.en for finding in review.findings if finding.verdict == "passed"}
    assert {"Occupation points: 110 spent of 340.", "Hobby points: 81 spent of 160."} <= passed


@pytest.mark.parametrize(
    ("change", "start"),
    [({"TCAP": ["5", "15"]}, "TCAP: 5, 15"), ({"TCAName": []}, "TCAP[5] 41"), ({"TCAK": ["x"]}, "言いくるめ 5")],
)
def test_hokanjos_json_lists_what_it_cannot_place(change, start):
    (line,) = cthulhu.read_sheet(text=json.dumps(HOKANJO | change)).unread
    assert line.startswith(start)


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        ("CCB<=12*5 【DEX × 5】\nCCB<=17*5 【EDU × 5】", {"dex": 12, "edu": 17}),
        ("CCB<=60 DEX*5\nCCB<=(12×3) DEX×3", {"dex": 12}),
        ("CCB<=61 DEX×5\nCCB<=12*5+10 POW×5\nCCB<=15*4 STR×5\nCCB<={APP}*5 APP×5", {}),
        ("CCB<=12*5 DEX×5\nCCB<=13*3 DEX×3", {}),
        ("//DEX=9\nCCB<=12*5 DEX×5", {"dex": 9}),
    ],
)
def test_a_roll_against_a_multiple_of_an_ability_gives_its_score_if_that_is_certain(lines, scores):
    assert read_palette(lines, {}, {"app": 10}).numbers == scores


def test_a_target_is_rounded_as_the_dice_bot_does(bcdice):
    for target in ("65/2", "60-7/2", "60+-7/2", "(13+12)/2*3"):
        [(_, value)], _ = read(f"CCB<={target} 目星")
        assert bcdice.roll(f"CCB<={target}").text.startswith(f"(1D100<={value})")
