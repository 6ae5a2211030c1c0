"""Labels and annotated types that several of the book's topics share."""

from typing import Annotated

from rules_py.core import Between, DiceText, Hint, Text

TICKETS = Text("Tickets", "チケット")

Target = Annotated[int, Text("Target", "目標値"), Between(1, 999, percent=True)]
# Symptoms can take a skill down to nothing.
LoweredTarget = Annotated[Target, Between(0, 999, percent=True)]
Modifier = Annotated[int, Text("Modifier", "補正"), Between(-99, 99, signed=True, percent=True, step=10)]
Characteristic = Annotated[int, Between(1, 99)]
Damage = Annotated[str, Text("Damage", "ダメージ"), Hint("With any damage bonus", "ダメージボーナス込み"), DiceText()]
Armour = Annotated[int, Text("Armour", "装甲"), Between(0, 999)]
