"""The pasted ability table. The numbers in invented_table.csv are made up."""

from pathlib import Path

import pytest

from rules_py.books import cypher
from rules_py.books.cypher import paste
from rules_py.core import InputError

TABLE = Path(__file__).with_name("invented_table.csv").read_text("utf-8")
HEAD, *BODY = TABLE.splitlines()
JAPANESE = "番号,カード名,筋力,敏捷力,器用度,知性,感覚力,生命力,精神力"
WIDE = str.maketrans("0123456789,", "０１２３４５６７８９，")
# The Fool, Strength and the World.
CARDS, SCORES = [0, 8, 21], (7, 17, 15, 16, 17, 14, 4)


def each_row(change):
    return "\n".join(",".join(change(line.split(","))) for line in TABLE.splitlines())


SAME = {
    "commas": TABLE,
    "tabs": TABLE.replace(",", "\t"),
    "semicolons": TABLE.replace(",", ";"),
    "title": "My table, 3rd edition; STR first\n\n" + TABLE,
    "blank rows": TABLE.replace("\n", "\n,,,\n\n"),
    "windows": "\ufeff" + TABLE.replace("\n", "\r\n"),
    "full width": TABLE.translate(WIDE),
    "japanese": "\n".join(["《能力値決定表》", JAPANESE, *BODY]),
    "both headings": "\n".join([JAPANESE, HEAD, *BODY]),
    "headings on two lines": TABLE.replace("STR,AGI", '"筋力\nSTR",敏捷力（ＡＧＩ）'),
    "spelled out": TABLE.replace("STR,AGI,DEX", "strength, Agility ,DEXTERITY"),
    "quoted": each_row(lambda cells: [f'"{cell}"' for cell in cells]),
    "columns reversed": each_row(reversed),
    "rows reversed": "\n".join([HEAD, *reversed(BODY)]),
    "numbers only": each_row(lambda cells: cells[:1] + cells[2:]),
    "names only": each_row(lambda cells: cells[1:]),
    "number and name together": each_row(lambda cells: [f"{cells[0]}. {cells[1].upper()}", *cells[2:]]),
    "numerals": TABLE.replace("\n8,", "\nⅧ,").replace("\n21,", "\nXXI,"),
    "figures in a name": TABLE.replace("The Fool", "Fool (see page 12)"),
    "cell formats": TABLE.replace("0,The Fool,2,3,1", '0.0,The Fool,2.00,"3,0",1E+00'),
    "margin and totals": each_row(lambda cells: ["", *cells, "Total" if cells[0] == "No" else "28"]),
    "footer": TABLE + ",Total,70,70,70,70,70,70,70\nCopied last spring\n",
    "ruled line": "\n".join([HEAD, ",,-,-,-,-,-,-,-", *BODY]),
    "justice as 8": TABLE.replace("8,Strength", "8,Justice").replace("11,Justice", "11,Strength"),
    "justice eighth, by name": each_row(
        lambda cells: [{"Strength": "正義", "Justice": "力"}.get(cells[1], cells[1]), *cells[2:]]
    ),
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_the_table_reads_the_same(text):
    assert cypher.card_scores(cards=CARDS, ability_table=text) == SCORES


BAD = {
    "word": (TABLE.replace("Fool,2,3", "Fool,2,x"), "Row 2, column 4 (AGI): found “x”", "2行目・4列目（敏捷力）"),
    "below a title": (
        "Title\n\n" + TABLE.replace("Fool,2", "Fool,"),
        "Row 4, column 3 (STR): it is empty",
        "4行目・3列目",
    ),
    "fraction": (TABLE.replace("Fool,2", "Fool,2.5"), "found “2.5”", "「2.5」"),
    "too large": (TABLE.replace("Fool,2", "Fool,14"), "from 0 to 13", "0〜13"),
    "short row": (TABLE.replace("4,4,2\n", "4,4\n"), "Row 2, column 9 (MEN)", "2行目・9列目"),
    "long row": (TABLE.replace("Fool,2", "Fool,2,2"), "more cells than the headings", "セルの数"),
    "no such card": (TABLE.replace("21,The World", "22,?"), "Row 23, column 1", "23行目・1列目"),
    "numbered from 1": (TABLE.replace("0,The Fool", "1,The Fool"), "The Fool is card 0, not 1", "愚者は1番ではなく0番"),
    "twice": (TABLE + BODY[3], "3 The Empress already has a row", "24行目"),
    "which strength": ("Card" + HEAD[7:] + "\nStrength,1,1,1,1,1,1,1", "8 or 11", "8か11"),
    "missing heading": (TABLE.replace("SEN", "Luck"), "lack SEN", "感覚力がありません"),
    "repeated heading": (TABLE.replace("SEN", "STR"), "Row 1, column 7 (STR)", "同じ見出し"),
    "no card column": (each_row(lambda cells: cells[2:]), "add a column headed Card", "「カード」の列"),
    "no headings": ("\n".join(BODY), "No row of headings", "見出しの行が見つかりません"),
    "address": ("https://example.com/sheet", "Paste the cells", "貼り付けて"),
    "headings alone": (HEAD, "no card follows", "カードの行がありません"),
    "missing card": ("\n".join([HEAD, *BODY[:-1]]), "no row for 21 The World", "21 世界"),
    "huge cell": ("x" * 200_000, "far too long", "長すぎる"),
    "over the limit": ("x" * 1_000_001, "1,000,000", "1,000,000"),
}


@pytest.mark.parametrize(("text", "en", "ja"), BAD.values(), ids=BAD)
def test_a_bad_table_is_explained(text, en, ja):
    with pytest.raises(InputError) as caught:
        cypher.card_scores(cards=CARDS, ability_table=text)
    assert caught.value.name == "ability_table"
    assert en in caught.value.message.en
    assert ja in caught.value.message.ja


def test_drawing_cards_uses_the_table():
    assert cypher.draw_cards(ability_table=TABLE, dice=[22, 8, 21]).scores == SCORES


def test_short_rows_under_many_headings_are_read_in_proportion_to_their_size(monkeypatch):
    read, words = [], paste._words
    monkeypatch.setattr(paste, "_words", lambda cell: read.append(cell) or words(cell))
    text = "Card,STR,AGI,DEX,INT,SEN,VIT,MEN" + ",no" * 300 + "\n" + "x\n" * 300 + "0,1,1,1,1,1,1,1"
    assert list(paste.read_ability_table(text)) == [0]
    assert len(read) < 5 * len(text)
