"""How a roster stands: everyone for the printed sheet, and the two fighters for the play screen."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Bad, Rows, Table, Text, rule

from .faults import broken_numbers
from .state import MOST_MEMBERS, Member, Roster, matchup, sides

__all__ = ["Overview", "Vitals", "overview", "vitals"]


class Line(NamedTuple):
    name: Annotated[Text, Text("Name", "名前")]
    hp: Annotated[str, Text("HP")]
    extra_hp: Annotated[int, Text("Extra HP", "追加")]
    luck: Annotated[int, Text("Luck", "ラック")]
    values: Annotated[str, Text("Crit / fumble", "C/F値")]


class Overview(NamedTuple):
    matchup: Annotated[Text | None, Text("Attacker → defender", "攻撃側 → 防御側")]
    members: Annotated[tuple[Line, ...], Text("Characters", "キャラクター"), Rows(Line, MOST_MEMBERS)]
    alive: Annotated[int, Text("Alive", "生存者"), MINOR]


@rule("The roster now", "名簿の現在の状態")
def overview(t: Table, *, state: Roster) -> Overview:
    """Sum up the roster, and point out numbers that break a rule."""
    if not state.members:
        t.note(
            "The roster is empty: add characters in its form.",
            "名簿は空です。入力欄からキャラクターを追加してください。",
        )
    for _, fault in broken_numbers(state):
        t.warn(fault)
    lines = []
    for member in state.members:
        name, hp, max_hp = member.name, member.hp, member.max_hp
        shown = Text(name) if hp else Text(f"{name} (dead)", f"{name}（死亡）")
        lines.append(Line(shown, f"{hp}/{max_hp}", member.extra_hp, member.luck, f"{member.critical}/{member.fumble}"))
    alive = sum(member.hp > 0 for member in state.members)
    return Overview(matchup(state) if all(sides(state)) else None, tuple(lines), alive)


class Vitals(NamedTuple):
    attacker: Annotated[Text, Text("Attacker", "攻撃側")]
    defender: Annotated[Text, Text("Defender", "防御側")]


def _fighter(member: Member | None) -> Text:
    if not member:
        return Bad("Pick one", "未選択")
    if not member.hp:
        return Bad(f"{member.name} (dead)", f"{member.name}（死亡）")
    return Text(f"{member.name} {member.hp}/{member.max_hp}" + f" +{member.extra_hp}" * bool(member.extra_hp))


@rule("The two fighters", "戦っている2人")
def vitals(t: Table, *, state: Roster) -> Vitals:
    """Name the attacker and the defender, each with HP over maximum HP, and any extra HP."""
    del t
    attacker, defender = sides(state)
    return Vitals(_fighter(attacker), _fighter(defender))
