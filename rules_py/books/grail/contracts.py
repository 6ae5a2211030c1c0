"""Staying in the war (◆脱落, ◆再契約, ◆討伐対象)."""

from typing import Annotated, NamedTuple

from rules_py.core import Bad, Between, Flag, Good, OneOf, Table, Text, rule

__all__ = ["Bounty", "Recontract", "Standing", "bounty", "recontract", "standing"]

Seals = Annotated[int, Text("Master's Command Seals", "マスターの令呪"), Between(0, 99)]
STANDINGS = {
    "whole": Good("In the war", "参加中"),
    "alone": Text("Fights on alone", "単独で参加を継続"),
    "fading": Bad("Out when the scene ends", "シーン終了で脱落"),
    "eliminated": Bad("Eliminated", "脱落"),
}


class Standing(NamedTuple):
    standing: Annotated[str, Text("The faction", "陣営の状態"), OneOf(STANDINGS)]
    can_take_grail: Annotated[
        bool, Text("The Grail", "聖杯"), Flag(Good("Can be won", "獲得できる"), Bad("Out of reach", "獲得できない"))
    ]


@rule("Is the faction eliminated?", "脱落の確認")
def standing(
    t: Table,
    *,
    master_lost: Annotated[bool, Text("The Master is lost", "マスターを失った")] = False,
    servant_lost: Annotated[bool, Text("The Servant is lost", "サーヴァントを失った")] = False,
    independent: Annotated[
        bool, Text("Independent Action or Demi-Servant", "〈単独行動〉かデミ・サーヴァント")
    ] = False,
    scene_ended: Annotated[bool, Text("The scene has ended", "シーンが終了した")] = False,
) -> Standing:
    """Say whether a faction is still in the war, and whether winning would bring it the Grail."""
    if not master_lost and not servant_lost:
        t.note("Master and Servant are both there.", "マスターとサーヴァントがそろっています。")
        return Standing("whole", True)
    if master_lost and servant_lost:
        t.note("With both gone, the faction is out.", "主従の両方を失ったので、脱落です。")
        return Standing("eliminated", False)
    if servant_lost:
        t.note(
            "A Master with no Servant stays in until they die.",
            "サーヴァントを失ったマスターは、死亡するまで参加を続けられます。",
        )
    elif independent:
        t.note(
            "This Servant outlasts the scene with no Master.",
            "このサーヴァントは、マスターがいなくてもシーンを越えて残れます。",
        )
    elif scene_ended:
        t.note(
            "The scene ended while the Servant had no Master.", "マスターを失ったままシーンが終了したので、脱落です。"
        )
        return Standing("eliminated", False)
    else:
        t.warn("The Servant needs a new contract before this scene ends.", "このシーンが終わるまでに再契約が必要です。")
        return Standing("fading", False)
    t.note(
        "Without a new contract, winning does not bring the Grail.",
        "再契約しないかぎり、優勝しても聖杯は手に入りません。",
    )
    return Standing("alone", False)


class Recontract(NamedTuple):
    allowed: Annotated[
        bool, Text("A new contract", "再契約"), Flag(Good("Allowed", "できる"), Bad("Not allowed", "できない"))
    ]


@rule("Can they make a new contract?", "再契約の確認")
def recontract(
    t: Table,
    *,
    seals: Seals,
    master_alone: Annotated[
        bool, Text("The Master has lost their Servant", "マスターはサーヴァントを失っている")
    ] = True,
    servant_alone: Annotated[
        bool, Text("The Servant has lost their Master", "サーヴァントはマスターを失っている")
    ] = True,
) -> Recontract:
    """Say whether two survivors may pair up: each has lost a partner, and the Master holds a Command Seal."""
    if not (master_alone and servant_alone):
        t.note(
            "Each of the two must have lost their partner.",
            "再契約できるのは、どちらも主従の相手を失っている場合だけです。",
        )
        return Recontract(False)
    if not seals:
        t.note("The Master needs at least one Command Seal.", "マスターに令呪が1画以上残っている必要があります。")
        return Recontract(False)
    t.note(
        "Both are alone and a Command Seal remains: they return as full participants, able to take the Grail.",
        "どちらも相手を失っていて、令呪も残っています。正規の参加者に戻り、優勝すれば聖杯を得られます。",
    )
    return Recontract(True)


class Bounty(NamedTuple):
    reward: Annotated[int, Text("Command Seals gained", "得られる令呪")]
    seals: Annotated[int, Text("Command Seals held", "令呪の合計")]


@rule("Reward for a bounty", "討伐の報酬")
def bounty(
    t: Table,
    *,
    seals: Annotated[Seals, Text("Victor's Command Seals", "脱落させた側の令呪")],
    loser_wanted: Annotated[bool, Text("The eliminated faction was a target", "脱落した陣営は討伐対象")] = True,
    victor_wanted: Annotated[bool, Text("The victor is a target too", "脱落させた陣営も討伐対象")] = False,
) -> Bounty:
    """Give one Command Seal for eliminating a bounty target, unless the victor is one too."""
    if not loser_wanted:
        t.note("Only a bounty target carries a reward.", "報酬があるのは、討伐対象を脱落させたときだけです。")
        return Bounty(0, seals)
    if victor_wanted:
        t.note(
            "One bounty target gains nothing for eliminating another.",
            "討伐対象が別の討伐対象を脱落させても、令呪は得られません。",
        )
        return Bounty(0, seals)
    t.note(
        f"The bounty is one Command Seal: {seals} + 1 = {seals + 1}", f"報酬は令呪1画です：{seals} + 1 = {seals + 1}"
    )
    return Bounty(1, seals + 1)
