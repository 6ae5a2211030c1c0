"""The labels and quantities that the rules and the party board share."""

from collections.abc import Sequence
from typing import Annotated

from rules_py.core import MINOR, Bad, Between, Flag, Good, SomeOf, Text, Words

POINTS = 20
LUCK = 5
SIXTH_ABILITY = 8
COLLAPSE = 3
LAST_CYCLE = 999
LARGEST_PARTY = 12
MOST_SUPPLIES = 999

BODY = Text("Body", "【肉体】")
AGILITY = Text("Agility", "【敏捷】")
PERCEPTION = Text("Perception", "【知覚】")
MIND = Text("Mind", "【精神】")
LUCK_NAME = Text("Luck", "【幸運】")
SIXTH_NAME = Text("Sixth ability", "【？？？】")
Name = Annotated[str, Text("Name", "名前"), Words(40, required=True)]

ACTIONS = {
    "strike": Text("Strike", "殴る"),
    "run": Text("Run", "走る"),
    "examine": Text("Examine", "調べる"),
    "think": Text("Think", "考える"),
    "unique": Text("Unique", "固有"),
}
Disabled = Annotated[Sequence[str], Text("Disabled actions", "使用不可のアクション"), SomeOf(ACTIONS)]
Spent = Annotated[bool, Text("Unique action spent", "固有アクション使用済"), MINOR]
Incapacitated = Annotated[
    bool, Text("Condition", "状態"), Flag(Bad("Incapacitated", "行動不能"), Good("Can act", "行動できる"))
]

Cycle = Annotated[int, Text("Cycle", "サイクル"), Between(1, LAST_CYCLE)]

WEAKNESS = Text("Weakness", "衰弱レベル")
DAMAGE = Text("Damage", "ダメージ")
WATER = Text("Water", "水")
FOOD = Text("Food", "食料")
Weakness = Annotated[int, WEAKNESS, Between(0, COLLAPSE)]
Damage = Annotated[int, DAMAGE, Between(0, len(ACTIONS))]
Water = Annotated[int, WATER, Between(0, MOST_SUPPLIES)]
Food = Annotated[int, FOOD, Between(0, MOST_SUPPLIES)]
