"""The 22 major arcana. A card is its number, because decks disagree on the names of 8 and 11."""

from collections.abc import Sequence
from typing import Annotated

from rules_py.core import Card, OneOf, SomeOf, Text


def _ring(x: float, y: float, radius: float) -> str:
    return f"M{x - radius:g} {y:g}a{radius} {radius} 0 1 0 {2 * radius:g} 0a{radius} {radius} 0 1 0 {-2 * radius:g} 0"


# Numeral, names, and the strokes of the emblem.
_FACES: tuple[tuple[str, ...], ...] = (
    (
        "0",
        "The Fool",
        "愚者",
        "M6 18h12v3H6zM6 18c0-3-1-5-3-6 3-1.5 5 0 6 2 0-4 1-7 3-9 2 2 3 5 3 9 1-2 3-3.5 6-2-2 1-3 3-3 6",
        _ring(12, 3.5, 1.2),
        _ring(2.5, 13.5, 1),
        _ring(21.5, 13.5, 1),
    ),
    (
        "I",
        "The Magician",
        "魔術師",
        "M12 6C9 1.5 5 2.5 5 6s4 4.5 7 0 7-3.5 7 0-4 4.5-7 0M12 11v11M10 22h4M7 15l2 1M17 15l-2 1",
    ),
    (
        "II",
        "The High Priestess",
        "女教皇",
        "M4 4v17M2 4h4M2 21h4M20 4v17M18 4h4M18 21h4M14.5 7.5a5 5 0 1 0 0 9 5.5 5.5 0 0 1 0-9z",
    ),
    (
        "III",
        "The Empress",
        "女帝",
        _ring(12, 11, 4.5),
        "M12 15.5V22M9 19h6",
        "M8.5 7L7 3l3 1.5L12 2l2 2.5L17 3l-1.5 4",
    ),
    ("IV", "The Emperor", "皇帝", "M5 17L3 8l5 4 4-6 4 6 5-4-2 9zM5 20h14M12 6V2M10.5 3.5h3"),
    ("V", "The Hierophant", "教皇", "M12 2v20M9 6h6M7 10h10M5 14h14M9 22h6"),
    ("VI", "The Lovers", "恋人", "M12 20C2 13 2 6 7 5c2.5-.5 4 1 5 3 1-2 2.5-3.5 5-3 5 1 5 8-5 15z"),
    ("VII", "The Chariot", "戦車", _ring(9, 17, 4), "M9 13v8M5 17h8M5 15H3V9h7l3-4h3v10h-3M16 13l6-2"),
    (
        "VIII",
        "Strength",
        "力",
        "M12 2l3 2.5 4 .5.5 4 2.5 3-2.5 3-.5 4-4 .5-3 2.5-3-2.5-4-.5-.5-4L2 12l2.5-3L5 5l4-.5z",
        "M8.5 9.5l1.5.5M15.5 9.5L14 10M10.5 12.5h3L12 14zM9.5 16q2.5 .5 2.5-2 0 2.5 2.5 2",
    ),
    ("IX", "The Hermit", "隠者", _ring(12, 4, 2), "M7 10l5-4 5 4zM8 10v10h8V10M6 20h12M12 13v4M3 14h2M19 14h2"),
    (
        "X",
        "Wheel of Fortune",
        "運命の輪",
        _ring(12, 12, 8),
        _ring(12, 12, 2),
        "M12 2v8M12 14v8M2 12h8M14 12h8",
        "M5 5l5.5 5.5M13.5 13.5L19 19M19 5l-5.5 5.5",
        "M10.5 13.5L5 19",
    ),
    ("XI", "Justice", "正義", "M12 3v18M8 21h8M5 6h14M5 6l-3 7a3 3 0 0 0 6 0zM19 6l-3 7a3 3 0 0 0 6 0z"),
    (
        "XII",
        "The Hanged Man",
        "吊るされた男",
        "M4 2h16M12 2v15M12 10l5-3-5-1M12 16l-4-2.5L12 12",
        _ring(12, 19.5, 2.5),
    ),
    ("XIII", "Death", "死神", "M19 2l-4 20M18.7 4C12 1 5 4 3 11c4-4 9-5 15-3M16.5 14H20"),
    (
        "XIV",
        "Temperance",
        "節制",
        "M3 3h7v2a3.5 3.5 0 0 1-7 0zM6.5 8.5V12M4 12h5M14 13h7v2a3.5 3.5 0 0 1-7 0zM17.5 18.5V22M15 22h5",
        "M12.5 3c3 0 1 4 3 5s2 1 2 2.5",
    ),
    ("XV", "The Devil", "悪魔", "M12 2v20M10 5l2-3 2 3M6 4v5a6 4 0 0 0 12 0V4M4 6.5L6 4M20 6.5L18 4"),
    ("XVI", "The Tower", "塔", "M5 22l1-12H4V6h3v2h3V6h3v4l1 12zM8 22v-4h3v4M9.5 13v1M21 2l-4 5h4l-4 6"),
    (
        "XVII",
        "The Star",
        "星",
        "M12 2l2 8 8 2-8 2-2 8-2-8-8-2 8-2zM5.5 5.5l2 2M18.5 5.5l-2 2M5.5 18.5l2-2M18.5 18.5l-2-2",
    ),
    ("XVIII", "The Moon", "月", "M12 3a9 9 0 1 0 9 10 7 7 0 0 1-9-10zM17.5 4v4M15.5 6h4"),
    (
        "XIX",
        "The Sun",
        "太陽",
        _ring(12, 12, 4.5),
        "M12 2v3M12 19v3M2 12h3M19 12h3M5 5l2 2M17 17l2 2M19 5l-2 2M7 17l-2 2",
    ),
    ("XX", "Judgement", "審判", "M2 7v4M2 9h9c4 0 7-2 9-5v10c-2-3-5-5-9-5M5 9v11l3.5-2.5L12 20V9"),
    ("XXI", "The World", "世界", _ring(12, 12, 9), "M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18"),
)

DECK = {
    number: Card(en, ja, corner=numeral, art="".join(strokes))
    for number, (numeral, en, ja, *strokes) in enumerate(_FACES)
}
# Not everyone reads Roman numerals, and starting money adds these numbers up.
NUMBERED = {number: f"{number} " + card for number, card in DECK.items()}

Tarot = Annotated[int, OneOf(DECK)]
ThreeCards = Annotated[Sequence[int], Text("The three cards", "3カード"), SomeOf(DECK, 3, 3)]
