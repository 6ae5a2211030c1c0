"""The quantities that every topic shares, and the game's way of rounding (1.1)."""

from typing import Annotated

from rules_py.core import Between, Formula, Number, Text

LEVELS = range(1, 22)
SCORES = range(1, 41)

Level = Annotated[int, Text("Level", "レベル"), Between(LEVELS[0], LEVELS[-1])]
Score = Annotated[int, Text("Ability score", "能力値"), Between(SCORES[0], SCORES[-1])]
Modifier = Annotated[int, Text("Modifier", "能力値修正"), Number(signed=True)]
Adjustment = Annotated[int, Between(-20, 20, signed=True)]

ABILITIES = {
    "STR": Text("STR", "筋力"),
    "AGI": Text("AGI", "敏捷力"),
    "DEX": Text("DEX", "器用度"),
    "INT": Text("INT", "知性"),
    "SEN": Text("SEN", "感覚力"),
    "VIT": Text("VIT", "生命力"),
    "MEN": Text("MEN", "精神力"),
}
Agi = Annotated[Score, ABILITIES["AGI"]]
Vit = Annotated[Score, ABILITIES["VIT"]]
Men = Annotated[Score, ABILITIES["MEN"]]
SILVER = Text("ST", "ST")
Silver = Annotated[int, Number(unit=SILVER)]
_NAMES = {
    "vit": ABILITIES["VIT"],
    "men": ABILITIES["MEN"],
    "agi": ABILITIES["AGI"],
    "score": Text("score", "能力値"),
    "level": Text("level", "レベル"),
    "growth": Text("growth rate", "成長率"),
    "cards": Text("card total", "カードの合計"),
    "move": Text("movement", "移動力"),
}


def formula(text: str, *, down: bool = False) -> Formula:
    """A formula of this game's, which rounds toward plus infinity: 7 ÷ 3 is 3, and −7 ÷ 3 is −2."""
    words = Text("down", "切り下げて") if down else Text("up", "繰り上げて")
    return Formula(text, _NAMES, rounding="down" if down else "up", rounded=words)
