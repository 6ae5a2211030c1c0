"""Guided creation: one character, who founds a party or joins the chosen one."""

from typing import Annotated, NamedTuple

from rules_py.core import Guide, Hint, Stage, Table, Text, rule

from ..character import Abilities, abilities
from ..terms import POINTS, SIXTH_ABILITY
from .moves import join_party
from .state import Member, Party, SixthName, UniqueName

__all__ = ["GUIDE", "Talent", "name_talent"]


class Talent(NamedTuple):
    score: Annotated[int, Text("Its score", "能力値")]
    uses: Annotated[int, Text("Uses in a session", "1セッションに使える回数")]


@rule("Naming the sixth ability", "【？？？】と固有アクションの名前")
def name_talent(
    t: Table,
    *,
    sixth: Annotated[SixthName, Hint("Such as Deduction or Nerve.", "例：推理、胆力")] = "",
    unique: Annotated[UniqueName, Hint("Such as Solve or Bluff.", "例：名推理、はったり")] = "",
) -> Talent:
    """《固有アクション》の取得: add-on 1's action and the ability that it is checked with are named freely."""
    return Talent(SIXTH_ABILITY, uses=1)


def _with_abilities(state: Party, body: int, agility: int, perception: int, mind: int) -> Party:
    made = state.members[0]._replace(body=body, agility=agility, perception=perception, mind=mind)
    return state._replace(members=(made,))


def _with_talent(state: Party, sixth: str, unique: str) -> Party:
    return state._replace(members=(state.members[0]._replace(sixth=sixth, unique=unique),))


def _unshared(result: Abilities) -> Text | None:
    if result.valid:
        return None
    return Text(
        f"Share out exactly {POINTS} points, with at least 1 in each.",
        f"各1点以上、合計{POINTS}点になるよう割り振ってください。",
    )


def _join(state: Party, made: Party) -> Party:
    chosen = ("name", "body", "agility", "perception", "mind", "sixth", "unique")
    return join_party(state=state, **{name: getattr(made.members[0], name) for name in chosen}).state


GUIDE = Guide(
    [
        Stage(
            abilities,
            Text("Abilities", "能力値"),
            Text(
                f"Share {POINTS} points among the four, at least 1 each. A check rolls 1d10 at or under the ability. "
                "Tick “Add-on 1” if your table uses that expansion: it adds a sixth ability and a unique action.",
                f"4つの能力値に、合計{POINTS}点を1点以上ずつ割り振ります。判定は、1d10が能力値以下なら成功です。"
                "「追加1」は、6つ目の能力値と固有アクションが加わる拡張です。卓で使うときだけ選びます。",
            ),
            see="character/#abilities",
            start=lambda: dict.fromkeys(("body", "agility", "perception", "mind"), 1),
            gives=_with_abilities,
            lacks=_unshared,
            left=("points_left",),
        ),
        Stage(
            name_talent,
            Text("Unique action", "固有アクション"),
            Text(
                "Add-on 1 gives you a sixth ability, and an action that uses it. Name them as you like.",
                "追加1では、6つ目の能力値と、それで判定するアクションを持ちます。名前は自由に付けられます。",
            ),
            see="character/#sixth-ability",
            gives=_with_talent,
            when=lambda unique_action: unique_action,
        ),
    ],
    # A party goes by its founder's name until it is given one of its own.
    begins=lambda name: Party(name, members=(Member(name, mine=True),)),
    joins=_join,
)
