"""Random tables as people paste them, and as BCDice takes them back."""

from collections import Counter
from random import Random

import pytest

from rules_py.app.house_rules.pasted import read_tables
from rules_py.app.house_rules.tables import D66, RandomTable, totals_of
from rules_py.core.errors import ReadError

THREE = [(1, 1, "Rain"), (2, 2, "Fog"), (3, 3, "Sun")]
RANGED = [(1, 3, "Rain"), (4, 5, "Fog"), (6, 6, "Sun")]


def listed(die, heading=""):
    return heading + "\n".join(f"{total}:row {total}" for total in totals_of(die))


@pytest.mark.parametrize(
    "row",
    [
        "{}:{}", "{}: {}", "{}：{}", "{}. {}", "{}.{}", "{}．{}", "{}) {}", "({}) {}", "（{}）{}", "[{}] {}",
        "【{}】{}", "{} {}", "{}\u3000{}", "{}\t{}", "{}、{}", "{},{}", "{} - {}", "{} – {}", "{}-{}", "- {}. {}",
        "#{} {}", "**{}.** {}", "| {} | {} |", "  {}. {}  ", "0{}: {}", "{} → {}", "{}\n{}", "・{}:{}",
    ],
)  # fmt: skip
def test_a_numbered_list(row):
    pasted = "\n".join(row.format(number, text) for number, _, text in THREE)
    assert read_tables(pasted) == [("", "1D3", tuple(THREE))]
    assert read_tables(f"Weather\n{pasted}") == [("Weather", "1D3", tuple(THREE))]


@pytest.mark.parametrize(
    "pasted",
    [
        "Weather\n1D6\n1-3:Rain\n4-5:Fog\n6:Sun",
        "\ufeffWeather\r\n\r\n1d6\r\n1〜3：Rain\r\n4～5：Fog\r\n\r\n6：Sun\r\n",
        "Weather\n１Ｄ６\n１ー３\u3000Rain\n４−５\u3000Fog\n６\u3000Sun",
        "```\n/roll-table\nWeather\nD6\n6:Sun\n1 to 3: Rain\n4 - 5: Fog\n```",
        '"Weather\n1D6\n3以下:Rain\n4-5:Fog\n6以上:Sun"\n',
        "## Weather\n| d6 | Result |\n|---|---|\n| 1–3 | Rain |\n| 4–5 | Fog |\n| 6+ | Sun |",
        "Weather\nRoll\tResult\n1-3\tRain\t\t\n4-5\tFog\n6\tSun",
        "Weather\n1-3 - Rain\n4-5 - Fog\n6 - Sun",
        "Weather\n1-3 Rain\n4-5 Fog\n6 Sun",
    ],
)
def test_ranges_and_headings(pasted):
    assert read_tables(pasted) == [("Weather", "1D6", tuple(RANGED))]


@pytest.mark.parametrize(
    ("pasted", "title", "die", "rows"),
    [
        ("①雨\n② 霧", "", "1D2", [(1, 1, "雨"), (2, 2, "霧")]),
        ("1920年代の噂\n1雨\n2コーヒー", "1920年代の噂", "1D2", [(1, 1, "雨"), (2, 2, "コーヒー")]),
        ("2 things\n1. 3 rats\n2. 1d6 bats: hungry", "2 things", "1D2", [(1, 1, "3 rats"), (2, 2, "1d6 bats: hungry")]),
        ("1 - a wolf\n2 - 10 rats", "", "1D2", [(1, 1, "a wolf"), (2, 2, "10 rats")]),
        ("Loot (d100)\n01-95 Dust\n96-00 Gold", "Loot (d100)", "1D100", [(1, 95, "Dust"), (96, 100, "Gold")]),
        ("1-9 Dust\n0 Gold", "", "1D10", [(1, 9, "Dust"), (10, 10, "Gold")]),
        ("2-6 Dust\n7-12 Gold", "", "2D6", [(2, 6, "Dust"), (7, 12, "Gold")]),
        ("11-36 Dust\n41-66 Gold", "", "D66", [(11, 36, "Dust"), (41, 66, "Gold")]),
        ("1,3: Odd\n2: Even", "", "1D3", [(1, 1, "Odd"), (2, 2, "Even"), (3, 3, "Odd")]),
        ("1. A door\n   2 locks\n2. A\\nwall", "", "1D2", [(1, 1, "A door\n2 locks"), (2, 2, "A\nwall")]),
        ("1: A\n1D2\n1:x\n2:y", "1: A", "1D2", [(1, 1, "x"), (2, 2, "y")]),
        ('Roll\tResult\n1\t"a\n""b"""\n2\t"Run!"', "", "1D2", [(1, 1, 'a\n"b"'), (2, 2, '"Run!"')]),
        ('1,"a, b"\r\n,\r\n"2","c"', "", "1D2", [(1, 1, "a, b"), (2, 2, "c")]),
        ("| 1d2 | Sky |\n|-|-|\n| 1 | **Fog** hides it |\n| 2 | x |", "", "1D2", [(1, 1, "Fog hides it"), (2, 2, "x")]),
        ("1-2\n\nA cart\n\n3-4\n\n12 hungry rats", "", "1D4", [(1, 2, "A cart"), (3, 4, "12 hungry rats")]),
        ("Loot\n1 .45 revolver\n2 .38", "Loot", "1D2", [(1, 1, ".45 revolver"), (2, 2, ".38")]),
        ("1D3,Result\n1.0,Rain\n2,Fog,\n3.0,Sun,,", "", "1D3", THREE),
        ("Sky, by day,\nRoll,Result\n1,Rain\n2,2.5 cm", "Sky, by day", "1D2", [(1, 1, "Rain"), (2, 2, "2.5 cm")]),
        ("1 - 2 rats\n2 - 3 bats", "", "1D2", [(1, 1, "2 rats"), (2, 2, "3 bats")]),
        ("1 - 2 rats\n3 - 4 bats", "", "1D4", [(1, 2, "rats"), (3, 4, "bats")]),
        ("d2\tResult\n1\tx\n2\ty", "", "1D2", [(1, 1, "x"), (2, 2, "y")]),
    ],
)
def test_what_might_be_misread(pasted, title, die, rows):
    assert read_tables(pasted) == [(title, die, tuple(rows))]


def test_several_tables_at_once():
    tables = read_tables(listed("2D6", "One\n2D6\n") + "\n\n" + listed("D66A", "Two\nd66s\n"))
    assert [it[:2] for it in tables] == [("One", "2D6"), ("Two", "D66A")]


@pytest.mark.parametrize(
    ("pasted", "line", "words"),
    [
        ("T\n1D4\n1:a\n\n2:b\n4:d", 6, "no row for 3 before it"),
        ("T\n1D6\n1:a\n2:b", 4, "no row for 3–6 after it"),
        ("2. b\n3. c", 1, "no row for 1 before it"),
        ("T\n1D4\n1-3:a\n3-4:b", 4, "3 is on line 3 already"),
        ("1. a\n2. b\n2. c", 3, "2 is on line 2 already"),
        ("T\n2D6\n1-12:a", 3, "2D6 cannot roll 1"),
        ("T\nD66\n11-17:a", 3, "D66 cannot roll 17"),
        ("T\n1D6\n6-1:a", 3, "lower number first"),
        ("T\n1D2\n1:a\n2:", 4, "no words"),
        ("1. a\n2. b\nc", 3, "no number"),
        ("Only words", 1, "no numbered rows"),
        ("1. a 2. b", 1, "two rows or more"),
        ("1. a\n9999. b", 2, "up to 1000"),
        (listed("D66A", "T\nD66\n"), 9, "write D66A"),
        *(
            (f"T\n{die}\n1:a\n2:b", 2, "not a die")
            for die in ("1D0", "0D6", "1D", "2D6+1", "2D6KH1", "1D6+1D4", "1DX", "99D99", "dice", "D66X")
        ),
        ("1D0\n1:a\n2:b", 1, "not a die"),
    ],
)
def test_a_fault_names_its_line(pasted, line, words):
    with pytest.raises(ReadError) as caught:
        read_tables(pasted)
    assert caught.value.path == (line,)
    assert caught.value.message.en.startswith(f"Line {line} ")
    assert caught.value.message.ja.startswith(f"{line}行目")
    assert words in caught.value.message.en


def test_any_paste_gives_a_table_that_reads_back_or_an_error():
    random, read = Random(1), 0
    pieces = ["1", "2", "3", "\n", "\n1:", "\n2:", "\n2-3 ", ":", "-", " ", "a", "D", "\n1D3\n", "\t", "\\n", "|", '"']
    for _ in range(4000):
        try:
            tables = read_tables(
                "".join(random.choices(pieces, k=random.randrange(6))) + "\n1:x" + "".join(random.choices(pieces, k=5))
            )
        except ReadError:
            continue
        for table in (it._replace(title=it.title or "T") for it in tables):
            read += 1
            assert table.is_whole
            assert read_tables(table.for_editing()) == [table]
    assert read > 50


@pytest.mark.parametrize("die", ["1D20", "2D6", "3D4", "1D100", *D66])
def test_bcdice_takes_the_copy_and_rolls_the_same_row(bcdice, die):
    totals = totals_of(die)
    rows = [f"{totals[0]}-{totals[2]}:low\\n{{SAN}}", *(f"{it}:row {it}" for it in totals[3:])]
    [table] = read_tables("\n".join(["天候", die, *rows]))
    random = Random(die)
    for draw in (table.roll(random) for _ in range(15)):
        assert bcdice.table(table.for_bcdice(), draw.faces).text == (
            f"天候({draw.total}) ＞ " + draw.text.replace("{SAN}", "(SAN)")
        )
    assert "{" not in table.for_bcdice()


def test_two_dice_are_not_one():
    [table] = read_tables(listed("2D6"))
    random = Random(2)
    seen = Counter(RandomTable.roll(table, random).total for _ in range(3600))
    assert seen[7] == pytest.approx(600, abs=70)
    assert seen[2] == pytest.approx(100, abs=35)
