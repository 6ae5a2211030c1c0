"""The review of pasted sheets. The files in pastes/ are one invented investigator in six shapes."""

import json
import re
import unicodedata
from pathlib import Path
from random import Random

import pytest

from rules_py.books import cthulhu
from rules_py.core import InputError
from rules_py.core.saves import read_save, write_save

ROOT = Path(__file__).parents[3]
PASTES = {path.stem: path.read_text("utf-8") for path in Path(__file__).with_name("pastes").iterdir()}
IACHARA = PASTES["iachara-text"]


def verdicts(text, **inputs):
    review = cthulhu.review_sheet(text=text, **inputs)
    return list(review.broken), list(review.unsure)


def said(text, verdict, **inputs):
    findings = cthulhu.review_sheet(text=text, **inputs).findings
    return " | ".join(finding.detail.en for finding in findings if finding.verdict == verdict)


def refusal(text):
    with pytest.raises(InputError) as caught:
        cthulhu.review_sheet(text=text)
    assert caught.value.name == "text"
    return caught.value.message.en


def piece(commands, **abilities):
    params = [{"label": label, "value": str(value)} for label, value in abilities.items()]
    return json.dumps({"kind": "character", "data": {"commands": commands, "params": params}})


def with_dodge(row):
    return re.sub("(?m)^回避 .*", f"回避 {row}", IACHARA)


@pytest.mark.parametrize(
    ("shape", "broken", "unsure"),
    [
        ("iachara-text", ["回避", "目星"], []),
        ("iachara-piece", ["目星"], ["回避"]),
        ("charaeno-piece", ["目星"], ["回避"]),
        ("charaeno-summary", ["目星"], ["回避"]),
        ("hokanjo-text", ["目星"], ["回避"]),
        ("palette", ["目星"], ["回避", "母国語（日本語）"]),
    ],
)
def test_each_shape(shape, broken, unsure):
    assert verdicts(PASTES[shape]) == (broken, unsure)
    assert verdicts(PASTES[shape], returning=True) == ([], ["目星", "母国語（日本語）"] if shape == "palette" else [])


@pytest.mark.parametrize("shape", sorted(PASTES.keys() - {"palette"}))
def test_each_shape_becomes_the_same_investigator(shape):
    it = cthulhu.review_sheet(text=PASTES[shape]).investigator
    assert (it.name[:5], it.abilities, it.hp, it.mp, it.san) == (
        "見本 灯里",
        (11, 12, 13, 12, 10, 14, 15, 17),
        13,
        13,
        65,
    )
    assert sorted(skill.value for skill in it.skills) == [60, 60, 65, 65, 65, 68, 70, 70, 80, 85, 85]
    assert (it.targets()["spot_hidden"], it.targets()["handgun"]) == (85, 20)


@pytest.mark.parametrize("shape", sorted(PASTES))
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\ufeff\n\n" + text.replace("\n", " \r\n\r\n"),
        lambda text: "Here is my sheet\n" + text,
        lambda text: f"```\n{text}\n```",
        lambda text: f"駒です {text}\nよろしくお願いします" if text[0] == "{" else text,
        lambda text: unicodedata.normalize("NFD", text),
        lambda text: text.replace('"character"', '"Character"').replace("CCB", "ccb"),
        lambda text: text if text[0] == "{" else text.translate(str.maketrans("0123456789", "０１２３４５６７８９")),
        lambda text: text if text[0] == "{" else re.sub("[ \u3000]+", "\t", text),
    ],
)
def test_a_paste_reads_the_same_however_it_was_carried(shape, retype):
    clean, retyped = (cthulhu.review_sheet(text=text) for text in (PASTES[shape], retype(PASTES[shape])))
    assert (retyped.broken, retyped.unsure) == (clean.broken, clean.unsure)
    assert (retyped.investigator.abilities, retyped.investigator.san) == (
        clean.investigator.abilities,
        clean.investigator.san,
    )
    assert [(it.skill, it.value) for it in retyped.investigator.skills] == [
        (it.skill, it.value) for it in clean.investigator.skills
    ]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("CCB<=85 〈目星〉", "目星"),
        ("sCCB<=85 《目星》", "目星"),
        ("1d100<=85\u3000【【目星】】", "目星"),
        ("CCB<=85 【〈目星〉】", "目星"),
        ("CCB<=85 【目星〉", "目星"),
        ("CCB<=85 ≪目星≫", "目星"),
        ("CCB<=85 \u2329目星\u232a", "目星"),
        ("CCB<=85 【目星】 ※【暗所】は-20", "目星"),
        ("CCB<=85 【芸術〈歌〉】", "芸術〈歌〉"),
        ("rep2 CCB<=85 目星", "目星"),
        ("CC<=85 <目星>", "目星"),
        ("ＣＣＢ＜＝８５　目星", "目星"),
        ("CCB<=85目星", "目星"),
        ("//目星=85\nCCB<={目星} 目星", "目星"),
        ("CCB<=85 目星\nsCCB<=85 目星", "目星"),
        ("CCB<=85 【芸術（（絵画））】", "芸術（（絵画））"),
        ("CCB<=85 こぶし／パンチ", "こぶし／パンチ"),
        ("CCB<=85 知識（都市伝説）の応用", "知識（都市伝説）の応用"),
        ("CCB<=85 知識（都市伝説）", "知識（都市伝説）"),
        ("CCB<=85 <img src=x onerror=alert(1)>", "<img src=x onerror=alert(1)>"),
    ],
)
def test_palette_lines(line, name):
    assert verdicts(line) == ([name], [])


def test_other_rolls_are_not_skills():
    rolls = [
        "アイデア",
        "ｱｲﾃﾞｱ",
        "幸運",
        "知識",
        "SANチェック",
        "SAN値チェック",
        "正気度ロール",
        "正気度ロール 1/1d6",
        "アイデア INT×5",
        "〈幸運〉",
        "STR×5",
        "DEX*5",
        "回避専念",
    ]
    lines = [f"CCB<=90 【{roll}】" for roll in rolls] + ["CCB<={STR}*5 力比べ", "1D3{DB} こぶし", "CCB<=50 目星"]
    assert [skill.id for skill in cthulhu.review_sheet(text="\n".join(lines)).investigator.skills] == ["spot_hidden"]


@pytest.mark.parametrize("label", ["母国語 日本語", "母国語【日本語】", "母国語／英語", "【〈母国語〉】"])
def test_own_language_is_an_untouched_base_however_it_is_labelled(label):
    assert verdicts(piece(f"CCB<=85 {label}", EDU=17)) == ([], [])


@pytest.mark.parametrize(
    ("label", "name"), [("回避ロール", "回避ロール"), ("回避判定", "回避判定"), ("【〈回避〉】", "回避")]
)
def test_dodge_meets_its_own_cap_however_it_is_labelled(label, name):
    assert verdicts(piece(f"CCB<=75 {label}", DEX=12)) == ([name], [])


def test_brackets_within_the_text_exports():
    assert verdicts(IACHARA.replace("目星", "【目星】")) == (["回避", "目星"], [])
    assert verdicts(PASTES["hokanjo-text"].replace("《目星》", "《《目星》》")) == (["目星"], ["回避"])
    assert verdicts(PASTES["hokanjo-text"].replace("《目星》", "《芸術《歌》》")) == (["芸術《歌》"], ["回避"])


def test_two_invented_skills_do_not_make_a_ccb_palette_7th_edition():
    assert verdicts("CCB<=85 威圧\nCCB<=50 隠密") == (["威圧"], [])


def test_a_dodge_that_cannot_be_read_does_not_pass():
    assert "Dodge" not in said("CCB<=50 目星\nCCB<=70+ 回避", "passed")


def test_a_memo_cannot_imitate_a_section():
    assert verdicts(IACHARA + "\n【技能値】\n拳銃 90 20 70 0 0 0\n■技能■\n《拳銃》 90％") == (["回避", "目星"], [])
    assert verdicts(PASTES["hokanjo-text"] + "\n■技能■\n《拳銃》 90％\n【技能値】") == (["目星"], ["回避"])


def test_an_iachara_name_may_hold_digits_and_spaces():
    assert verdicts(with_dodge("24 24 0 0 0 0\n運転 (2 輪) 81 20 61 0 0 0"))[0] == ["運転 (2 輪)", "目星"]


@pytest.mark.parametrize(
    ("dodge", "dex", "returning", "verdict"),
    [
        (60, 12, False, "passed"), (61, 12, False, "unsure"), (70, 12, False, "unsure"), (71, 12, False, "broken"),
        (80, 18, False, "passed"), (81, 18, False, "broken"), (76, 15, False, "broken"),
        (80, None, False, "unsure"), (81, None, False, "broken"),
        (70, 3, True, "passed"), (71, 18, True, "unsure"), (80, None, True, "unsure"), (81, 18, True, "broken"),
    ],
)  # fmt: skip
def test_dodge_from_its_total(dodge, dex, returning, verdict):
    text = piece(f"CCB<={dodge} 回避", DEX=dex)
    assert verdicts(text, returning=returning) == (["回避"] * (verdict == "broken"), ["回避"] * (verdict == "unsure"))


@pytest.mark.parametrize(
    ("row", "returning", "broken"),
    [
        ("70 24 46 0 0 0", False, False), ("70 24 45 1 0 0", False, True), ("60 24 0 36 0 0", False, False),
        ("71 24 47 0 0 0", False, True), ("80 24 20 10 26 0", True, False), ("71 24 0 36 11 0", True, True),
    ],
)  # fmt: skip
def test_dodge_from_its_points(row, returning, broken):
    found, unsure = verdicts(with_dodge(row), returning=returning)
    assert ("回避" in found, unsure) == (broken, [])


def test_the_reader_can_supply_what_is_missing_but_not_overrule_the_paste():
    assert verdicts(PASTES["palette"], dex=12, edu=17, dodge_points="occupation") == (["目星"], [])
    assert verdicts(PASTES["palette"], dex=12, edu=16, dodge_points="mixed")[0] == ["回避", "目星", "母国語（日本語）"]
    assert verdicts(IACHARA, dex=18, dodge_points="occupation") == (["回避", "目星"], [])


@pytest.mark.parametrize(
    ("commands", "edu", "broken", "unsure"),
    [
        ("CCB<=99 目星\nCCB<=85 母国語\nCCB<=80 図書館", 17, [], []),
        ("CCB<=81 図書館\nCCB<=85 母国語\nCCB<=99 目星", 17, ["図書館", "目星"], []),
        ("CCB<=86 母国語\nCCB<=99 目星", 17, ["母国語", "目星"], []),
        ("CCB<=85 目星\nCCB<=85 回避", 17, ["目星", "回避"], []),
        ("CCB<=85 母国語", None, [], []),
        ("CCB<=85 母国語\nCCB<=81 図書館\nCCB<=99 目星", None, ["図書館", "目星"], ["母国語"]),
    ],
)
def test_returning_skills_above_80(commands, edu, broken, unsure):
    assert verdicts(piece(commands, EDU=edu), returning=True) == (broken, unsure)


def test_one_on_one_lifts_only_a_returning_investigators_cap_of_80():
    text = "CCB<=90 目星\nCCB<=90 図書館\nCCB<=90 回避"
    assert verdicts(text, returning=True, one_on_one=True) == (["回避"], [])
    assert verdicts(text, one_on_one=True) == (["目星", "図書館", "回避"], [])


def test_budgets_and_bases():
    assert "Occupation points: 340 spent of 340. | Hobby points: 150 spent of 150." in said(IACHARA, "passed")
    assert "151 spent of 150. That is 1 too many." in said(with_dodge("66 24 0 42 0 0"), "broken")
    assert "Dodge 30: not the usual base" in said(with_dodge("30 30 0 0 0 0"), "unchecked")
    assert "Dodge: holds points from neither budget" in said(with_dodge("30 24 0 0 6 0"), "unchecked")
    assert "SAN is 65, and may be at most 59" in said(
        with_dodge("24 24 0 0 0 0\nクトゥルフ神話 40 0 0 0 40 0"), "broken"
    )


@pytest.mark.parametrize(
    ("status", "returning", "fault"),
    [
        ("SAN 66", False, "SAN is 66, but a new investigator starts at POW × 5 = 65."), ("SAN 66", True, ""),
        ("SAN 65", False, ""), ("HP 13", False, ""), ("HP 14", True, "HP is 14, but CON and SIZ give at most 13."),
        ("MP 13", False, ""), ("MP 14", False, "MP is 14, but POW gives at most 13."),
    ],
)  # fmt: skip
def test_statuses_are_held_to_the_abilities(status, returning, fault):
    text = f"CCB<=50 目星\n//POW=13\n//CON=12\n//SIZ=13\n//{status.replace(' ', '=')}"
    assert said(text, "broken", returning=returning) == fault


@pytest.mark.parametrize(
    "text",
    [
        PASTES["iachara-piece"].replace('"value":65,"max":65', '"value":0,"max":0'),
        IACHARA.replace("正気度 65 / 99", "正気度 0 / 0"),
    ],
    ids=["piece", "text"],
)
def test_a_san_left_blank_starts_at_pow_times_five(text):
    assert cthulhu.review_sheet(text=text).investigator.san == 65
    assert "A save starts at POW × 5: 65" in said(text, "unchecked")


def test_palette_faults():
    assert "正気度ロール: not rolled with CCB" in said(PASTES["iachara-piece"], "broken")
    assert "Every check uses CCB" in said(PASTES["charaeno-piece"], "passed")


@pytest.mark.parametrize(
    "line",
    [
        "CCB<=50 目星",
        "ccb<=50\u3000目星",
        "ＣＣＢ＜＝５０ 目星",
        "CCB<=50目星",
        "CCB<=50【目星】",
        "CCB <= 50 目星",
        "sCCB<=50 目星",
        "CCB<=60% 目星",
        "CCB<=15×5 目星",
        "CCB<=(40+5)*2/3 目星",
        "CCB98<=88 拳銃",
        "CCB<=0 目星",
        "・CCB<=50 目星",
        "目星 CCB<=50",
        "CBRB(70,30) 手当",
        "CBRB(70, 30) 手当",
        "CBRB(60+20,30) 手当",
        "RESB(12-10) 対抗",
        "RESB(12 - 10) 対抗",
    ],
)
def test_a_line_is_called_dead_exactly_when_bcdice_does_not_judge_it(line, bcdice):
    rolled = bcdice.roll(line)
    findings = said(f"{line}\nCCB<=50 水泳", "broken") + said(f"{line}\nCCB<=50 水泳", "unchecked")
    assert ("will not judge" in findings) == (rolled is None or not rolled.success)


@pytest.mark.parametrize("returning", [False, True])
def test_every_finding_links_to_a_heading(returning):
    texts = [*PASTES.values(), "CCB<=50 目星\nCCB<=1+ 図書館"]
    links = {it.rule.to for text in texts for it in cthulhu.review_sheet(text=text, returning=returning).findings}
    assert len(links) >= 6
    for page, heading in (link.split("/#") for link in links):
        assert f"{{#{heading}}}" in (ROOT / "docs/en/cthulhu" / f"{page}.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://iachara.com/view/0", "address"),
        ("my sheet: https://charasheet.vampire-blood.net/0 ", "address"),
        ("charaeno.com/6th/0", "address"),
        (IACHARA.replace("6版", "7版"), "7th-edition"),
        (piece("CC<=60 目星", STR=55, CON=60, DEX=25), "7th-edition"),
        ("CC<=50 近接戦闘（格闘）\nCC<=40 威圧\nCC<=20 隠密", "7th-edition"),
        ("CC<=60 目星\nCC<=50 近接戦闘（格闘）\nCC<=40 射撃（拳銃）", "7th-edition"),
        ('{"game": "coc7"}', "7th-edition"),
        ('{"game": "coc", "NP1": "11"}', "No 6th-edition skills"),
        ('<?xml version="1.0"?>\n<character>https://example.org/1\nCCB&lt;={目星} 目星</character>', "Udonarium"),
        ("A story\nof\nseveral\nlines, from\nhttps://example.org/1", "No 6th-edition skills"),
        ("Dear keeper, my Spot Hidden is 85.", "No 6th-edition skills"),
        ('{"kind": "character", "data": {"commands": "2d6+3 命中"}}', "No 6th-edition skills"),
        ("[[1]]", "No 6th-edition skills"),
        (" ", "Paste"),
        ("x" * 1_000_001, "1 MB"),
        ("CCB<=50 目星\n" + "あ" * 340_000, "1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_refused_says_what_to_paste(text, cause):
    assert cause in refusal(text)
    assert "Paste" in refusal(text)


def test_json_limits():
    def nested(levels):
        return PASTES["iachara-piece"].strip()[:-1] + ',"x":' + "[" * (levels - 1) + "]" * (levels - 1) + "}"

    assert verdicts(nested(32)) == (["目星"], ["回避"])
    assert "32 levels" in refusal(nested(33))
    assert "32 levels" in refusal("[" * 500_000)
    assert "not complete JSON" in refusal(PASTES["iachara-piece"][:300])


def test_a_huge_palette_is_judged_whole_but_shown_short():
    review = cthulhu.review_sheet(text="\n".join(f"CCB<=90 技{n}" for n in range(5000)))
    assert len(review.broken) == 5000
    assert max(len(finding.detail.en) for finding in review.findings) < 400
    assert len(review.investigator.skills) == 200


def test_a_damaged_paste_gives_a_storable_investigator_or_a_message():
    random, read = Random(5), 0
    scraps = ["", "-", "99999", "null", "[]", "{}", "\n", "【", "》", '"', "\\ud800", "（" * 70, " 0 ", "-1", "true"]
    for _ in range(600):
        parts = re.split(r'(\d+|"[^"]{1,15}"|\n)', PASTES[random.choice(sorted(PASTES))])
        for _ in range(3):
            parts[random.randrange(len(parts))] = random.choice(scraps)
        try:
            state = cthulhu.review_sheet(text="".join(parts), returning=random.random() < 0.5).investigator
        except InputError:
            continue
        read += 1
        assert read_save("cthulhu", cthulhu.TRACKER, write_save("cthulhu", cthulhu.TRACKER, state)) == state
    assert read > 250
