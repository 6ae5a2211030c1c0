"""Where Japanese lines may break."""

import json

import pytest

from rules_py.site.pages.phrases import mark_phrases
from rules_py.site.pages.tree import parse


@pytest.mark.parametrize(
    ("html", "marked"),
    [
        ("<p>技能を指定し、判定を行います。</p>", "技能を|指定し、|判定を|行います。"),
        ("<p>出目が<b>目標値</b>以下なら成功です。</p>", "出目が|<b>目標値</b>以下なら|成功です。"),
        ("<p>〈目星〉・〈医学〉はファンブルです。</p>", "〈目星〉・|〈医学〉は|ファンブルです。"),
        (
            "<p>0から始まり、3で＜行動不能＞です。</p>",
            '0から|始まり、|3で|<span class="rb-angled">＜行動不能＞</span>です。',
        ),
        ('<p>上限は<i class="rb-figure">2枚と3枚</i>です。</p>', '上限は|<i class="rb-figure">2枚と3枚</i>です。'),
        ("<p>Roll, then pay.</p>", "Roll, then pay."),
        ("<div data-spec><p>技能を指定し、判定を行います。</p></div>", "技能を指定し、判定を行います。"),
    ],
)
def test_breaks_fall_between_phrases_and_outside_what_a_script_redraws(html, marked):
    mark_phrases(tree := parse(html))
    assert tree.css_first("p").inner_html.replace("<wbr>", "|") == marked
    assert tree.css_matches("[data-phrased]") == ("|" in marked)
    assert tree.text() == parse(html).text()


def test_search_dice_and_a_calculators_sentence_are_whole_on_a_japanese_page(publish, tmp_path):
    text = "主人が1d6+2を振り、勘定を決めます。"
    calculator = '::: calculator tavern.bill\n    sentence = "{mugs}杯なら、銀貨は{coins}枚です。"'
    page = publish({"docs/ja/index.md": f"# 酒場\n\n{text}\n\n{calculator}"})("")
    paragraph = page.select_one("p[data-phrased]:has(wbr):has([data-dice])")
    assert (paragraph.text, paragraph.select_one("[data-dice]").contents) == (text, ["1d6+2"])
    assert json.loads((tmp_path / "site/search.json").read_bytes())["pages"][0]["sections"][0]["text"] == text
    assert page.select(".rc-phrase")[-1].text == "6枚です。"
    assert "\u200b" not in page.article.text
