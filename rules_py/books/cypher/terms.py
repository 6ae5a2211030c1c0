"""The quantities that every topic shares, and the game's way of rounding (1.1)."""

from typing import Annotated

from rules_py.core import Between, Number, Text, decimal, number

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


def divide_up(amount: int, by: int) -> int:
    """Divide, rounding toward plus infinity: 7 ÷ 3 is 3, and −7 ÷ 3 is −2."""
    return -(-amount // by)


def quotient(amount: int, by: int, *, down: bool = False) -> Text:
    """Write the end of a division in a working, saying so when it was rounded."""
    rounded = number(amount // by if down else divide_up(amount, by))
    if amount % by == 0:
        return Text(rounded)
    exact = decimal(amount / by) if amount * 100 % by == 0 else decimal(int(amount * 100 / by) / 100) + "…"
    way = Text("down", "切り下げて") if down else Text("up", "繰り上げて")
    return Text(f"{exact}, rounded {way.en} to {rounded}", f"{exact} → {way.ja} {rounded}")
