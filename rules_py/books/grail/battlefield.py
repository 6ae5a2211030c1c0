"""Pictures of who a word covers and where a character may stand (◆自陣営 to ◆敵陣営, ◆戦闘エリア, ◆レーン)."""

from rules_py.core import Cell, Diagram, Text, lookup

__all__ = ["factions", "lanes_1", "lanes_2", "lanes_3"]

_OPEN = "M5 12l5 5 9-10"
_SHUT = "M6 6l12 12M18 6L6 18"


def _lanes(type: int) -> Diagram:
    front = Cell(
        Text("Front", "前衛"),
        Text("One area, shared by every faction", "全陣営で共有する1つのエリア"),
        "accent",
        across=3,
    )
    cells = [front]
    for area in [Text("Middle", "中衛")] * (type == 3) + [Text("Rear", "後衛")]:
        own = Cell(area, Text("Yours", "自分のレーン"), "soft", icon=_OPEN)
        if type == 3:
            theirs = Cell(area, Text("May enter", "侵入できる"), icon=_OPEN)
        else:
            theirs = Cell(area, Text("No entry", "侵入できない"), "barred", icon=_SHUT)
        cells += [own, theirs, theirs]
    owners = (
        Text("Your lane", "自陣営"),
        Text("Opponent A", "相対陣営A"),
        Text("Opponent B", "相対陣営B"),
    )
    return Diagram(3, (*cells, *(Cell(owner, tone="head") for owner in owners)))


@lookup("Areas and lanes in TYPE I", "TYPE Iの戦闘エリアとレーン")
def lanes_1() -> Diagram:
    """Draw a battle of three factions in TYPE I."""
    return _lanes(1)


@lookup("Areas and lanes in TYPE II", "TYPE IIの戦闘エリアとレーン")
def lanes_2() -> Diagram:
    """Draw a battle of three factions in TYPE II."""
    return _lanes(2)


@lookup("Areas and lanes in TYPE III", "TYPE IIIの戦闘エリアとレーン")
def lanes_3() -> Diagram:
    """Draw a battle of three factions in TYPE III."""
    return _lanes(3)


@lookup("Whom each word covers", "用語が指す範囲")
def factions() -> Diagram:
    """Draw each word as a bar under the characters that it covers."""
    people = [
        Text("User", "発動者"),
        Text("Partner", "主従"),
        Text("Allies", "同盟陣営"),
        Text("Rival A", "他陣営A"),
        Text("Rival B", "他陣営B"),
    ]
    return Diagram(
        5,
        (
            *(Cell(who, tone="head") for who in people),
            Cell(Text("Self", "自身"), tone="accent"),
            Cell(tone="blank", across=4),
            Cell(Text("Own faction", "自陣営"), tone="accent", across=2),
            Cell(tone="blank"),
            Cell(Text("Enemy", "敵陣営"), Text("if chosen", "選んだ側"), "dark"),
            Cell(tone="blank"),
            Cell(Text("Allied factions", "味方陣営"), tone="accent", across=3),
            Cell(Text("Opposing factions", "相対陣営"), tone="dark", across=2),
        ),
    )
