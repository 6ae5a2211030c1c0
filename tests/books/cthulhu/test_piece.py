"""An investigator copied out as a CCFOLIA piece."""

import json
import re
from pathlib import Path

import pytest

from rules_py.books import cthulhu
from rules_py.books.cthulhu import Skill

SAVED = cthulhu.TRACKER.state.parse(json.loads((Path(__file__).parent / "saves/state-1.json").read_text("utf-8")))
RESTED = SAVED._replace(lost_this_hour=0, bta_uses=0, afflictions=(), earned=())
NASTY = ["<img src=x onerror=alert(1)>", "a\n:HP-99", "{SAN}", 'x"】 本来の値 99 \\', "a\u2028CCB<=99 目星"]


def exported(state, **inputs):
    return json.loads(cthulhu.ccfolia_piece(state=state, **inputs).piece)["data"]


def as_sent(data):
    """Each palette line as CCFOLIA hands it to the dice bot."""
    values = {item["label"]: item["value"] for item in data["status"] + data["params"]}
    return [re.sub(r"\{(.*?)\}", lambda name: str(values[name[1]]), line) for line in data["commands"].splitlines()]


@pytest.mark.parametrize("labels", ["ja", "en"])
@pytest.mark.parametrize("state", [RESTED, cthulhu.Investigator(), RESTED._replace(hp=-3, san=0, mythos=99)])
def test_a_piece_reads_back_to_the_same_investigator(state, labels):
    piece = cthulhu.ccfolia_piece(state=state, labels=labels).piece
    assert cthulhu.review_sheet(text=piece).investigator == state


@pytest.mark.parametrize("labels", ["ja", "en"])
def test_bcdice_understands_every_line(labels, bcdice):
    lines = as_sent(exported(SAVED, labels=labels))
    assert len(lines) > 80
    assert [line for line in lines if bcdice.roll(line) is None] == []


def test_the_palette_follows_the_house_rules(bcdice):
    data = exported(SAVED)
    assert {
        "CCB<={SAN} 【SANチェック】 95以上はファンブル",
        "CCB<=12 【BTA判定】",
        "CCB<=84 【図書館】",
        "CCB<=80 【目星】 本来の値 88",
        "CCB<=80 【回避】 本来の値 83",
        "CCB<=100 【回避専念】",
        "CCB<=85 【母国語（日本語）】 初期値",
        "CBRB(60,5) 【応急手当＋医学】",
    } <= set(data["commands"].splitlines())
    assert data["memo"].startswith("PL：ゆき\nPC：みほん あかり\nHO：HO2\n")
    sent = {line.split("【")[1].split("】")[0]: line for line in as_sent(data)}
    assert [bcdice.roll(sent["かばう・行動済み"], [die]).success for die in (36, 37)] == [True, False]
    assert bcdice.roll(sent["SANチェック"], [5]).critical


def test_a_skill_at_0_is_judged_and_reads_back(bcdice):
    state = RESTED._replace(skills=(Skill("custom", 0, "魔術"),))
    line = next(line for line in as_sent(exported(state)) if "魔術" in line)
    assert bcdice.roll(line, [1]).failure
    review = cthulhu.review_sheet(text=cthulhu.ccfolia_piece(state=state).piece)
    assert review.investigator == state
    assert not any("魔術:" in finding.detail.en for finding in review.findings)


def test_the_keeper_is_told_which_dice_bot_to_set(bcdice):
    assert bcdice.roll("CCB<=50", system="DiceBot") is None
    working = cthulhu.ccfolia_piece.run({"state": SAVED}).working
    assert any("クトゥルフ神話TRPG" in line.text.en and "クトゥルフ神話TRPG" in line.text.ja for line in working)


def test_fields_have_the_types_that_ccfolia_asks_for():
    data = exported(SAVED)
    assert data["initiative"] == 12
    assert data["status"][0] == {"label": "HP", "value": 9, "max": 13}
    assert data["params"][0] == {"label": "STR", "value": "11"}


@pytest.mark.parametrize("name", NASTY)
def test_names_stay_text(name, bcdice):
    state = RESTED._replace(name=name, skills=(Skill("custom", 40, name),), profile=cthulhu.Profile(name, name))
    data, plain = exported(state), exported(state._replace(skills=(Skill("custom", 40, "x"),)))
    lines = as_sent(data)
    assert len(lines) == len(as_sent(plain))
    assert all(bcdice.roll(line) for line in lines)
    back = cthulhu.review_sheet(text=cthulhu.ccfolia_piece(state=state).piece).investigator
    one_line = " ".join(name.splitlines())
    assert (back.name, back.profile.player) == (one_line, one_line)
    assert back.skills == (Skill("custom", 40, one_line.replace("{", "｛").replace("}", "｝")),)
