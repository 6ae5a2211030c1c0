"""Labels and annotated types that several of the book's topics share."""

from typing import Annotated

from rules_py.core import Between, DiceName, DiceText, Hint, Text

from .abilities import damage_bonus

TICKETS = Text("Tickets", "チケット")

_SPELLED_OUT = ("damage bonus", "ダメージボーナス", "ダメボ")
DB = DiceName(
    "db",
    Text(
        "Write the damage bonus's dice in place of DB, as in 1d6+1d4. "
        "DB is read only for a chosen investigator whose STR + SIZ is 40 or less.",
        "「1d6+1d4」のように、DBの代わりにダメージボーナスのダイスを入力してください。"
        "DBと書けるのは、STR＋SIZが40以下の探索者を選んでいるときです。",
    ),
    lambda state: damage_bonus(state.abilities),
    _SPELLED_OUT,
)
# The bonus in a blow that is taken is the attacker's, and so never the chosen investigator's.
ATTACKERS_DB = DiceName(
    "db",
    Text(
        "Write the dice of the attacker's damage bonus in place of DB, as in 1d6+1d4.",
        "「1d6+1d4」のように、DBの代わりに攻撃側のダメージボーナスのダイスを入力してください。",
    ),
    spellings=_SPELLED_OUT,
)

Target = Annotated[int, Text("Target", "目標値"), Between(1, 999, percent=True)]
# Symptoms can take a skill down to nothing.
LoweredTarget = Annotated[Target, Between(0, 999, percent=True)]
Modifier = Annotated[int, Text("Modifier", "補正"), Between(-99, 99, signed=True, percent=True, step=10)]
Characteristic = Annotated[int, Between(1, 99)]
Damage = Annotated[
    str,
    Text("Damage", "ダメージ"),
    Hint("With any bonus, as in 1d6+1d4", "ボーナス込み（例：1d6+1d4）"),
    DiceText(name=DB),
]
Blow = Annotated[Damage, Text("The attack's damage", "攻撃のダメージ"), DiceText(name=ATTACKERS_DB)]
Armour = Annotated[int, Text("Armour", "装甲"), Between(0, 999)]
IgnoreArmour = Annotated[bool, Text("Ignore armour", "装甲を無視する")]
