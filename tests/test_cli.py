"""The command, run as a user runs it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def run(*arguments, stdin=b""):
    # -S hides every installed package: the command needs none.
    command = [sys.executable, "-S", "-m", "rules_py", *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, cwd=ROOT, check=False)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_answer_comes_with_its_working():
    status, out, _ = run("cypher.max_hp", "--vit", "１８", "--level", "1")
    answer, working = out.split("\n", 1)
    assert (status, answer) == (0, "Maximum HP: 11")
    assert "(18 + 8)" in working
    assert run("--lang", "ja", "cypher.max_hp", "--vit", "18", "--level", "1")[1].startswith("最大HP：11")


@pytest.mark.parametrize("dice", [["72", "5"], ["72,5"], ["７２、 ５"], ["[72, 5]"]])
def test_dice_take_any_separator(dice):
    reply = json.loads(run("cthulhu.sanity_check", "--san", "55", "--loss", "1/1d6", "--json", "--dice", *dice)[1])
    assert (reply["values"]["san"], reply["dice"]) == (50, [72, 5])


def test_a_sweep_is_a_table_or_csv_and_works_backwards():
    out = run("cypher.max_hp", "--vary", "level=1..21", "--vary", "vit＝８、12、18", "--csv")[1].splitlines()
    assert (out[:3], out[-1], len(out)) == (["level,vit,max_hp,error", "1,8,7,", "1,12,8,"], "21,18,115,", 64)
    out = run("cypher.max_hp", "--level", "5", "--vary", "vit", "--goal", "30")[1]
    assert out.splitlines()[-1] == "Maximum HP is at least 30 with VIT 17 to 40."
    status, _, err = run("cypher.max_hp", "--level", "5", "--vary", "vit=1..999999999999")
    assert (status, "--vary: A sweep may have at most 2,500 points" in err) == (2, True)
    assert run("cypher.max_hp", "--vary", "vit")[::2] == (2, "rules-py: --level: Enter a whole number from 1 to 21.\n")


def test_flags_negative_numbers_and_odds():
    assert "1" in run("cypher.skill_points", "--level", "1", "--plus-one")[1].splitlines()[0]
    reply = run("wasteland.check", "--ability", "5", "--modifier", "-2", "--odds", "success", "--json")[1]
    assert json.loads(reply)["odds"] == pytest.approx({"true": 0.3, "false": 0.7})


def test_help_and_list_come_from_the_declarations():
    about = run("cypher.max_hp", "--help")[1]
    assert "from 1 to 21" in " ".join(about.split())
    assert "\n  level_gained: HP and MP" in about
    assert ["cypher.max_hp", "最大HP"] in [line.split() for line in run("list", "--lang", "ja")[1].splitlines()]


def test_a_new_project_needs_the_package_installed_and_says_so(tmp_path):
    status, _, error = run("new", str(tmp_path / "ferry"))
    assert (status, error.count("\n"), "pip install" in error, list(tmp_path.iterdir())) == (1, 1, True, [])


def test_bad_input_is_one_line_and_status_2():
    assert run("cypher.max_hp", "--vit", "18") == (2, "", "rules-py: --level: Enter a whole number from 1 to 21.\n")
    status, _, error = run("cypher.max_hq")
    assert status == 2
    assert "Try: rules-py cypher.max_" in error
    told = "rules-py: --VIT: Not understood. The inputs: --vit … --level …\n"
    assert run("cypher.max_hp", "--VIT", "18", "--level", "1") == (2, "", told)


@pytest.mark.parametrize(("typed", "meant"), [("biuld", "build --help"), ("cypher", "list cypher"), ("help", "--help")])
def test_what_is_no_rule_may_be_a_command_or_a_book(typed, meant):
    assert run(typed)[2].endswith(f"Try: rules-py {meant}\n")


def test_batch_answers_every_line_and_survives_bad_ones():
    check = {"rule": "cthulhu.check", "inputs": {"target": 60}}
    huge = {"rule": "cthulhu.gunfire", "inputs": {"damage": "20d100", "hits": 100}, "value": "damage"}
    errors = {
        b"": "request",
        b"[]": "request",
        b"\xff\xfe": "request",
        b"[" * 100_000: "request",
        b"9" * 5000: "request",
        b'{"rule": 1}': "request",
        b'{"rule": "cthulhu.check", "inputs": []}': "request",
        b'{"rule": "os.system"}': "rule",
        b'{"rule": "cthulhu.check", "inputs": {"\\ud800": 1}}': "\ud800",
        json.dumps(check | {"dice": 5}).encode(): "dice",
        json.dumps(check | {"dice": [[5]]}).encode(): "dice",
        json.dumps(check | {"value": "nothing"}).encode(): "value",
        json.dumps(huge).encode(): "odds",
    }
    first, last = json.dumps(check | {"dice": [5]}).encode(), json.dumps(check | {"value": "outcome"}).encode()
    status, out, _ = run("batch", stdin=b"\r\n".join([b"\xef\xbb\xbf" + first, *errors, last]))
    rolled, *refused, odds = map(json.loads, out.splitlines())
    assert (status, rolled["values"]["outcome"], odds["odds"]["critical"]) == (0, "critical", pytest.approx(0.05))
    assert [reply["error"] for reply in refused] == list(errors.values())
    assert all(reply["message"] for reply in refused)


def test_text_that_is_not_utf8_is_refused():
    sheet = "CCB<=95 目星".encode("shift_jis")
    for text, stdin in (("-", sheet), (sheet, b"")):
        status, out, error = run("cthulhu.review_sheet", "--text", text, stdin=stdin)
        assert (status, out) == (2, "")
        assert "--text: This text is not UTF-8" in error
    request = b'{"rule": "cthulhu.review_sheet", "inputs": {"text": "%s"}}\n'
    replies = run("batch", stdin=request % sheet + request % "CCB<=95 目星".encode())[1].splitlines()
    assert [json.loads(it).get("error") for it in replies] == ["request", None]


@pytest.mark.parametrize("arguments", [["list"], ["batch"], ["cthulhu.check", "--help"]])
def test_a_reader_that_stops_early_gets_no_traceback(arguments):
    unread, out = os.pipe()
    os.close(unread)
    command = [sys.executable, "-S", "-m", "rules_py", *arguments]
    done = subprocess.run(command, input=b"{}\n", stdout=out, stderr=subprocess.PIPE, cwd=ROOT, check=False)
    os.close(out)
    assert (done.returncode, done.stderr) == (0, b"")
