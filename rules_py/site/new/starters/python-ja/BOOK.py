"""この卓のルールです。@rule を付けた関数ごとに、計算機、計算過程、正確な確率が付きます。"""

from typing import Annotated, NamedTuple

from rules_py.core import Between, Flag, Table, Text, plus, rule

Might = Annotated[int, Text("腕力"), Between(-3, 6, signed=True)]
Sturdiness = Annotated[int, Text("扉の頑丈さ"), Between(2, 18)]


class Shove(NamedTuple):
    opens: Annotated[bool, Text("扉"), Flag(Text("開く"), Text("開かない"))]
    total: Annotated[int, Text("達成値")]


@rule("扉をこじ開ける")
def force_door(t: Table, *, might: Might, sturdiness: Sturdiness) -> Shove:
    roll = t.dice(2, 6, Text("体当たり"))
    total = roll + might
    t.note(f"{roll} {plus(might)} = {total}（頑丈さ {sturdiness}）")
    return Shove(opens=total >= sturdiness, total=total)
