"""`rules-py new --from`: what is made of a text, and that nothing of it is lost or run."""

import codecs
import html
import re
import textwrap
from collections import Counter
from pathlib import Path
from unicodedata import normalize

import markdown
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from rules_py.cli import main
from rules_py.plain import is_declaration, read_fences
from rules_py.site.build.project import BASE_CONFIG
from rules_py.site.importer.book import LARGEST, import_file, import_text
from tests.plain.authors import book, browser, compiled

TEXTS = Path(__file__).with_name("texts")
POST = (TEXTS / "post.txt").read_text("utf-8")
SALVAGE = (TEXTS / "salvage.txt").read_text("utf-8")
EXTENSIONS = yaml.safe_load(BASE_CONFIG.read_bytes())["markdown_extensions"]
MARKDOWN = markdown.Markdown(extensions=list(EXTENSIONS))
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
MARKUP = [
    "::: calculator x", "```rules", "```", "~~~", "～～～", "｀｀｀", "<script>alert(1)</script>", "<!-- a", "&amp;",
    "[a](b.md)", "![a](b.png)", "[a](javascript:b)", "[a]: b", "[a](value:b)", "!!! ruling", '??? gap "a"', "# a #",
    "> a", "**a**", "_a_", "`a`", "a\\*", "{: onclick=a}", "a {#b}", "[TOC]", ": a", "<img src=a onerror=b>",
]  # fmt: skip
TWO = "能力値は【力】【技】の2つです。\n"
LINES = [line for it in sorted(TEXTS.iterdir()) for line in it.read_text("utf-8").split("\n")]


def declared(text, **options):
    page = import_text(text, "book", **options).page
    return [line for it in read_fences(page) if is_declaration(it.block.info) for line in it.block.text.split("\n")]


def reported(text, **options):
    imported = import_text(text, "book", **options)
    return imported.report.say(imported.lang)


def rendered(page):
    """The page's tree, with each fence as its bare words and each list's numbers written out."""
    lines = page.split("\n")
    for fence in reversed(list(read_fences(page))):
        assert fence.is_closed
        words = html.escape(f"{fence.block.info} {fence.block.text}".replace("\n", " "))
        lines[fence.block.line - 1 : fence.ends] = [f"<pre>{words}</pre>"]
    tree = LexborHTMLParser(MARKDOWN.reset().convert("\n".join(lines)))
    for numbered in tree.css("ol"):
        for number, item in enumerate(numbered.iter(), int(numbered.attrs.get("start", 1))):
            item.insert_before(f" {number} ")
    return tree


def lost_words(text, shown):
    shown, words = (
        normalize("NFKC", shown),
        Counter(re.findall(r"[^\W\d_]+|\d+", normalize("NFKC", text.replace("①", "1 ")))),
    )
    return [word for word, count in words.items() if shown.count(word) < count]


def wrapped(text, width):
    lines = ([it] if "\t" in it else textwrap.wrap(it, width, drop_whitespace=False) or [""] for it in text.split("\n"))
    return "\n".join(line for each in lines for line in each)


@st.composite
def texts(draw):
    run = st.builds(lambda at, count: LINES[at : at + count], st.integers(0, len(LINES)), st.integers(1, 12))
    opening = st.sampled_from(["", "", "■", "・", "※", "1. ", "    ", "2\t", "最大HP＝", "## ", "- ", "> "])
    odd = st.builds(lambda *pieces: ["".join(pieces)], opening, st.sampled_from(MARKUP), st.sampled_from(["", *MARKUP]))
    text = "\n".join(line for lines in draw(st.lists(run | odd, min_size=1, max_size=8)) for line in lines)
    return draw(st.sampled_from([text, text, text.translate(WIDE), wrapped(text, 32), text.replace("\n", "\r\n")]))


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(texts(), st.booleans())
def test_no_word_is_lost_nothing_can_run_and_what_is_declared_compiles(text, is_markdown):
    page = import_text(text, "book", is_markdown=is_markdown).page
    tree = rendered(page)
    # Markdown keeps some of its words in attributes, and counts a list by itself.
    if is_markdown:
        assert [it for it in lost_words(text, page) if not it.isdigit()] == []
    else:
        assert lost_words(text, tree.text()) == []
        assert not tree.css("em, strong, code, blockquote, img, details, dl")
    assert page.startswith("# ")
    assert not tree.css("script, [onclick], [onerror], .ruling, .gap")
    assert all(re.match("plain:$|https?:|#|value:.+=", it.attrs["href"]) for it in tree.css("a"))
    assert "```" not in page or not compiled(page).mistakes


@pytest.mark.parametrize("markup", MARKUP)
def test_markup_in_a_plain_text_is_shown_as_it_was_typed(markup):
    text = f"Title\n\n■ A {markup}\n{markup} is text.\n\n・{markup} too.\n※{markup}\n\nA\tB\n{markup}\t{markup}\n"
    assert rendered(import_text(text, "book").page).text().count(markup) == 6


def test_a_one_page_game_is_played_without_a_line_written_by_hand():
    page = import_text(POST, "post").page
    assert [it["values"] for it in compiled(page).examples.values()] == [
        {"最大HP": 16, "最大MP": 9, "行動値": 5},
        {"total": 9, "outcome": "success"},
    ]
    mio = browser(page, {"name": "ミオ", "体力": 2, "敏捷": 4, "知恵": 3, "霊感": 3, "HP": 10, "MP": 5, "所持金": 100})
    screen = mio.screen().play("行為判定", 6, 6, 能力値="敏捷", 目標値=20)
    assert (screen.value("outcome"), mio.state.MP) == ("クリティカル", 6)
    assert "狐に道を聞かれる" in screen.play("行為判定", 1, 1, 2, 1, 能力値="敏捷", 目標値=2).html
    assert screen.play("灯火").play("行為判定", 2, 3, 能力値="敏捷", 目標値=9).value("total") == 11
    screen.play("休憩", 4)
    assert (mio.state.HP, mio.state.MP) == (14, 6)
    assert screen.play("買い物", item="自転車").value("行動値") == 7


@pytest.mark.parametrize(
    "saved",
    [
        lambda it: codecs.BOM_UTF8 + it.replace("\n", "\r\n").encode(),
        lambda it: it.replace("\n", "\r").encode(),
        lambda it: it.replace("\n", " \t\n").encode(),
        lambda it: it.translate(WIDE).encode(),
        lambda it: normalize("NFKC", it).encode(),
        lambda it: normalize("NFD", it).encode(),
        lambda it: wrapped(it, 30).encode(),
    ],
    ids=["windows", "cr", "trailing", "full-width", "half-width", "decomposed", "wrapped"],
)
def test_a_text_gives_the_same_page_however_it_was_saved(tmp_path, saved):
    (tmp_path / "post.txt").write_bytes(saved(POST))
    pages = (import_file(folder / "post.txt").page for folder in (tmp_path, TEXTS))
    got, wanted = (normalize("NFKC", it).split() for it in pages)
    assert got == wanted


def test_an_english_text_with_numbered_headings_and_wrapped_lines():
    assert declared(SALVAGE) == [
        "fractions: round up",
        "Muscle, Nerve, Craft: 1..5 (total 9)",
        "Attribute: Muscle, Nerve, Craft",
        "Max Air = Muscle x 2 + Nerve + 4",
        "Air: 0..Max Air (at 0 Drowning)",
        "Carry = (Muscle + Craft) / 2",
        "Rank: 0..99",
        "Wage = Rank * 10",
        "Credits: 0..9999 (start 40)",
        "Difficulty: 0..20 (asked)",
        "2d6 + Attribute >= Difficulty",
        "Breakthrough (success): double 6 → Air + 1",
        "Fumble (failure): double 1 → Mishaps",
        "Tests: Craft 4, Difficulty 9, dice 3 2 → total 9, outcome Success",
        *("Tests", "tie: defender"),
        *("Rest → Air + 1d6", "Focus: Air 2 → check + 2"),
        *("1D6 | Result", "1-2 | Your lamp gutters.", "3-4 | Lose 2 Air. → Air − 2"),
        *("5 | The line snags, and you lose Air until it is cut.", "6 | Something knocks back."),
        *("Item | Cost | Notes", "Spare tank | 15 | Regain 4 Air → Air + 4", "Crowbar | 8 | Opens what Craft will not"),
        *("Muscle | Haul", "1-2 | 10", "3-4 | 25", "5 | 60"),
    ]


def test_a_figure_is_linked_if_its_formula_agrees_and_reported_if_not():
    page, report = import_text(SALVAGE, "book").page, reported(SALVAGE)
    assert "your Max Air is [12](value:Max Air?Muscle=3&Nerve=2). With Muscle 5 and Craft 2, Carry is 3." in page
    assert "line 14: The text says that Carry is 3, but with Muscle 5, Craft 2 its formula gives 4." in report
    assert 'line 12: The text gives no range for Rank, so it is "0..99".' in report


def test_what_has_a_mistake_stays_prose_and_is_listed_in_the_texts_language():
    text = (TEXTS / "festival.txt").read_text("utf-8")
    page, left = import_text(text, "book").page, reported(text).partition("文章のまま残したもの")[2]
    assert {"筋力, 器用, 精神: 3..18（最初 3D6）", "レベル: 1..10", "1D100 ≦ 【命中率】", "6 | 見世物小屋"} < {
        *declared(text)
    }
    assert re.findall(r"\d+(?=行目)", left) == ["10", "11", "29"]
    assert all(it in left for it in ("（切り捨て）", "max(", "9 に当たる行がありません"))
    assert all(
        it in page for it in ("\n- 回避率＝器用÷２\n", "\n| 6～8 | やぐらの下 |\n", "\n    - 友だちは手伝える\n")
    )


@pytest.mark.parametrize(
    "text",
    [
        "A＝B＋1\nB＝A＋1",
        "移動＝敏捷×2\n移動＝敏捷×3",
        "HP＝HP−ダメージ",
        "クリティカル＝大成功",
        "最大HP＝3×3＋10＝19",
        "Damage = Might + 2 if you are armed",
        "移動＝敏捷÷2\n■注意\n端数は切り捨てません。",
        "端数はすべて切り捨てます。\n端数は常に切り上げます。",
        "2D6が7以上なら成功です。\nゾロ目が出たら、もう一度振ります。",
        "2D6が7以上なら成功です。\n■用語\nクリティカルは、GMが決めた出目です。",
        "2D6が7以上なら成功です。\n6ゾロはクリティカル。1ゾロのときも何かが起きます。",
        "2D6が7以上なら成功です。\n6ゾロはクリティカル。必ず成功するわけではありません。",
        "Roll 2d6. If the total is at least 10, you succeed. On a 7-9, you succeed at a cost.",
        "1D6が4以上なら失敗です。",
        "Roll 2d6 twice. If the total is at least 8, you succeed.",
        "■手順\nダメージは1D6です。\n1. 選ぶ\n2. 振る\n3. 比べる\n4. 引く\n5. 書く\n6. 渡す",
        "能力値は【体力】【敏捷】の4つです。",
        "技能は〈剣術〉〈弓術〉の2つです。好きなほうを選びます。",
        "ダメージ計算で出た端数は切り上げます。",
        "職業\t日当\n猟師\t3\n農夫\t2",
    ],
)
def test_what_is_not_sure_is_not_declared(text):
    assert declared(f"Title\n\n{text}") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("能力値は「技」「心」の2種類です。\n各能力値は最低1、最大5です。", ["技, 心: 1..5"]),
        ("You have two stats: Gab and Luck. Divide 5 points (minimum 1, maximum 4).", ["Gab, Luck: 1..4 (total 5)"]),
        (
            "2D6が7以上で成功。\n6ゾロは自動成功、1ゾロは自動失敗です。",
            ["2D6 ≧ 7", "自動成功（成功）: 6のゾロ目", "自動失敗（失敗）: 1のゾロ目"],
        ),
        ("Roll a d20. If you roll equal to or under your Luck, you succeed.", ["Luck: 0..30 (asked)", "d20 <= Luck"]),
        ("1d4    Weather\n1-3    Rain of frogs\n4      Sun", ["1d4 | Weather", "1-3 | Rain of frogs", "4 | Sun"]),
        ("Your stats are Raw Might and Quick Wits, from 1 to 5 each.", ["Raw Might, Quick Wits: 1..5"]),
        (
            f"{TWO}最大HPは力の3倍に10を足した値です。運は技から1を引いて2倍した値です。威力は力に技の2倍を足した値です。",
            ["力, 技: 0..99", "最大HP＝力×3＋10", "運＝（技−1）×2"],
        ),
        (
            f"{TWO}こう求めます。 速度 ＝ 技＋10 走行 ＝ 速度 例：技は2です。 速度＝12 走行＝12",
            ["力, 技: 0..99", "速度 ＝ 技＋10", "走行 ＝ 速度"],
        ),
        ("1D4 天気\n1～3 雨\n4 晴れ", ["1D4 | 天気", "1～3 | 雨", "4 | 晴れ"]),
    ],
)
def test_other_wordings(text, expected):
    assert declared(f"Title\n\n{text}") == expected


def test_classes_and_weapons_become_choices_when_formulas_use_their_columns():
    imported = import_text((TEXTS / "ash-road.txt").read_text("utf-8"), "book")
    assert all(it in imported.page for it in ("\n## 【3】判定\n", "\n～～～～～～～～～～～～\n", "```表 武器表\n"))
    rules = book(imported.page).rules
    assert rules["declared.回避率"].run({"器用": 14, "防具": "革鎧"}, ()).plain_values() == {"回避率": 37}
    assert rules["declared.与ダメージ"].run({"筋力": 7, "武器": "長剣"}, [8]).plain_values() == {"与ダメージ": 10}
    assert {"筋力, 器用, 精神: 3..18（最初 3D6）", "剣術, 弓術, 隠密, 応急手当, 交渉: 10..80（合計200）"} < {
        *imported.page.split("\n")
    }
    # The check has a partial success that is not understood, so it is only offered.
    offered = textwrap.dedent(imported.report.say("ja").partition("入れてください。\n")[2])
    check = book(f"{imported.page}\n{offered}").rules["declared.行為判定"]
    assert check.run({"技能値": 50}, [5]).plain_values()["outcome"] == "決定的成功"


def test_a_formula_that_needs_one_that_was_left_says_so():
    assert "先に「半分」を宣言する必要があります" in reported(f"題\n{TWO}半分＝力÷2\n合計＝半分＋技")


def test_a_slip_in_a_name_is_not_taken_for_a_new_number():
    text = POST.replace("最大HP＝【体力】", "最大HP＝【体カ】")
    assert not [it for it in declared(text) if "最大HP" in it]
    assert re.search("10行目：最大HP.*「体力」のことですか", reported(text))


@pytest.mark.parametrize(
    "effect", ["MPは回復しません", "夜ならMPが1点回復します", "MPが1点回復するか、夜道表を振ります"]
)
def test_an_effect_is_declared_only_if_every_word_is_understood(effect):
    text = POST.replace("MPが1点回復します", effect)
    assert "クリティカル（成功）: 6のゾロ目" in declared(text)
    assert "17行目：クリティカル の効果は宣言していません" in reported(text)


@pytest.mark.parametrize(
    ("text", "outline"),
    [
        ("題\n■一\n文。\n◆二\n文。\n■三\n文。", ["h1 題", "h2 一", "h3 二", "h2 三"]),
        ("【一】\n文。\n【二】\n【体力】は大事。", ["h1 book", "h2 一", "h2 二"]),
        ("題\n第1章 始\n1.1 旅\n文。\n第2章 終\n文。", ["h1 題", "h2 第1章 始", "h3 1.1 旅", "h2 第2章 終"]),
        ("Game\n====\n\nWar\n---\nFight.\n\nPEACE\nRest.", ["h1 Game", "h2 War", "h3 PEACE"]),
        ("題\n文です。\n戦闘\n文です。\n●剣\n●弓", ["h1 題", "h2 戦闘"]),
        ("題\n| ■はじめに 文です。 ■おわりに 文です。 |", ["h1 題", "h2 はじめに", "h2 おわりに"]),
    ],
)
def test_headings(text, outline):
    tree = rendered(import_text(text, "book").page)
    assert [f"{it.tag} {it.text()}" for it in tree.css("h1, h2, h3")] == outline


def test_a_line_under_an_item_belongs_to_it():
    tree = rendered(import_text("題\n\n・剣：\n斬る。\n・弓\n　射る。\n\n以上です。", "book").page)
    assert [it.text().split() for it in tree.css("li")] == [["剣：", "斬る。"], ["弓", "射る。"]]


def test_an_empty_cell_keeps_its_column():
    page = import_text("Title\n\n\tSword\tBow\nOrc\t\t2\nElf\t1\t3", "book").page
    assert page.endswith("|  | Sword | Bow |\n| --- | --- | --- |\n| Orc |  | 2 |\n| Elf | 1 | 3 |\n")


def test_markdown_stays_markdown():
    imported = import_file(TEXTS / "heist.md")
    tree = rendered(imported.page)
    assert [it.attrs["href"] for it in tree.css("p > a")][:2] == ["#rolls", "https://example.org/heist"]
    found = (tree.css_first(it).text() for it in ("h1 em", "li li", ".tip em", "strong a"))
    assert list(found) == ["Small", "lying counts", "once", "8"]
    assert "<script>alert(1)</script>" in tree.css_first("blockquote").text()
    assert "Pockets = (Sneak + 3) / 2 (round down)" in imported.page
    assert "line 3: This link or picture leads to nothing" in imported.report.say("en")


def test_a_markdown_files_own_declarations_are_kept_unless_they_have_a_mistake():
    text = "# T\n\n```rules\nBody: 1..6\n```\n\n```check Leap\n2d6 + Bodu >= 9\n```\n"
    assert declared(text, is_markdown=True) == ["Body: 1..6"]
    assert re.search('line 7: ```check Leap.*Did you mean "Body"', reported(text, is_markdown=True))


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (POST.encode("cp932"), "not UTF-8"),
        (POST.encode("utf-16"), "not UTF-8"),
        (b"PK\3\4word/document.xml", "not UTF-8"),
        (b" \n", "no words"),
        (b"a" * (LARGEST + 1), "at most 500,000 bytes"),
        (b"a\r" * 10_001, "10,000 lines"),
        (b"A = B + 1\n" * 301, "more than 300 formulas"),
    ],
    ids=["shift-jis", "utf-16", "docx", "empty", "large", "long", "formulas"],
)
def test_a_file_that_cannot_be_read_is_refused_by_name_and_nothing_is_made(tmp_path, capsys, content, why):
    (tmp_path / "rules.txt").write_bytes(content)
    assert main(["new", str(tmp_path / "book"), "--from", str(tmp_path / "rules.txt")]) == 1
    assert re.search(f"rules.txt.*{why}", capsys.readouterr().err)
    assert not (tmp_path / "book").exists()
