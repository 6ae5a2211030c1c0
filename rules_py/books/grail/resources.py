"""Costs, the Mana Vessel and skills of the same name (◆コスト, ◆ラック, ◆魔力の器, ◆スキル)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    MINOR,
    Bad,
    Between,
    Flag,
    Good,
    Hint,
    Number,
    Rows,
    Table,
    Text,
    Words,
    narrow,
    rule,
    signed,
)

from .settings import SAME_NAME
from .terms import MOST_POINTS, Bonus, LaterType, Points

__all__ = ["Carried", "Lowered", "Payment", "Stacked", "carry_over", "lower_vessel", "pay_cost", "stack_skills"]

Works = Annotated[
    bool, Text("The effect", "効果"), Flag(Good("Works", "発揮できる"), Bad("Does not work", "発揮できない"))
]
Vessel = Annotated[Points, Text("Mana Vessel", "【魔力の器】")]


class Payment(NamedTuple):
    works: Works
    left: Annotated[int, Text("Left", "残り")]


@rule("Paying a cost", "コストの支払い")
def pay_cost(
    t: Table,
    *,
    held: Annotated[Points, Text("The declarer has", "宣言者の残量")],
    cost: Annotated[int, Text("Cost", "コスト"), Between(1, MOST_POINTS)],
) -> Payment:
    """Pay a cost in full from the declarer's own store. Ruling: one that cannot be paid takes nothing."""
    if cost > held:
        t.warn(
            f"{held} cannot cover a cost of {cost}, and nobody else may pay the rest. There is no effect.",
            f"残量{held}ではコスト{cost}を支払えず、ほかのキャラクターとの分割もできません。効果は発揮されません。",
        )
        return Payment(False, held)
    t.note(f"{held} − cost {cost} = {held - cost}", f"{held} − コスト {cost} = {held - cost}")
    return Payment(True, held - cost)


class Carried(NamedTuple):
    carried: Annotated[int, Text("Carried over", "持ち越す数")]
    lost: Annotated[int, Text("Not carried", "持ち越せない数"), MINOR]


@rule("Carrying counters over", "カウンターの持ち越し")
def carry_over(
    t: Table, *, type: LaterType, counters: Annotated[Points, Text("Counters", "カウンター")], vessel: Vessel
) -> Carried:
    """Carry Noble Phantasm counters into the next scene, up to the Mana Vessel."""
    del type  # Declared so that TYPE I, which has no Mana Vessel, is refused.
    carried = min(counters, vessel)
    t.note(
        f"The smaller of counters {counters} and Mana Vessel {vessel} is {carried}.",
        f"カウンター{counters}個と【魔力の器】{vessel}のうち、小さいほうの{carried}個を持ち越します。",
    )
    return Carried(carried, counters - carried)


class Lowered(NamedTuple):
    works: Works
    left: Annotated[int, Text("Mana Vessel left", "残りの【魔力の器】")]


@rule("Lowering the Mana Vessel", "魔力の器の低下")
def lower_vessel(t: Table, *, vessel: Vessel, amount: Annotated[Points, Text("Lowered by", "低下する量")]) -> Lowered:
    """Lower the Mana Vessel. An effect that would take it below 0 cannot be used at all."""
    if amount > vessel:
        t.warn(
            f"{vessel} − {amount} would be below 0, so the effect cannot be used.",
            f"{vessel} − {amount} は0未満になるため、この効果は発揮できません。",
        )
        return Lowered(False, vessel)
    t.note(f"{vessel} − {amount} = {vessel - amount}")
    return Lowered(True, vessel - amount)


class Skill(NamedTuple):
    name: Annotated[str, Text("Skill", "スキル名"), Words(40, required=True)]
    bonus: Bonus
    noble_phantasm: Annotated[str, Text("Noble Phantasm, if any", "宝具名（あれば）"), Words(40)] = ""


class Stacked(NamedTuple):
    total: Annotated[int, Text("Bonus that counts", "有効な補正値"), Number(signed=True)]


def _plain(name: str) -> str:
    return "".join(narrow(name).casefold().split()).strip("〈〉<>《》")


@rule("Skills of the same name", "同名スキルの重複")
def stack_skills(
    t: Table,
    *,
    skills: Annotated[
        Sequence[Skill],
        Text("Skills on this check", "この判定に使うスキル"),
        Rows(Skill, 20),
        Hint("In the order used.", "使った順に入力します。"),
    ],
) -> Stacked:
    """Add up bonuses. A name counts once (ruling: its highest), or once for each Noble Phantasm that has it."""
    alike: dict[tuple[str, str], list[Skill]] = {}
    for skill in skills:
        alike.setdefault((_plain(skill.name), _plain(skill.noble_phantasm)), []).append(skill)
    total = 0
    for group in alike.values():
        is_first = len(group) > 1 and t.setting(SAME_NAME) == "first"
        name, bonus, noble_phantasm = group[0] if is_first else max(group, key=lambda skill: skill.bonus)
        total += bonus
        line = (
            Text(f"{name} ({noble_phantasm})", f"〈{name}〉（{noble_phantasm}）")
            if noble_phantasm
            else Text(name, f"〈{name}〉")
        )
        line += COLON + signed(bonus)
        if len(group) > 1:
            which = Text("first", "最初の") if is_first else Text("highest", "最も高い")
            line += Text(
                f", the {which.en} of {len(group)} with this name", f"（同名{len(group)}つのうち{which.ja}もの）"
            )
        t.note(line)
    t.note(f"In all: {signed(total)}", f"合計：{signed(total)}")
    return Stacked(total)
