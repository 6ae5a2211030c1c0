"""The party board's state, and how it feeds the book's other calculators."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Among, AnyRule, Between, Hint, InputError, Rows, Text, Tracker, Words

from .character import (
    AGILITY,
    BODY,
    MIND,
    PERCEPTION,
    POINTS,
    Abilities,
    Disabled,
    abilities,
    actions_left,
    usable_actions,
)
from .session import Cycle, move_range, scenario_end, time_of_day
from .survival import COLLAPSE, LARGEST_PARTY, Food, Water, Weakness, night, recovery, supplies

__all__ = ["TRACKER", "Member", "Party"]

EVERYONE = 0

Score = Annotated[int, Between(1, POINTS)]
Name = Annotated[str, Text("Name", "名前"), Words(40, required=True)]


class Member(NamedTuple):
    """One character. Which actions they hold depends on add-on 1, so whatever asks must say whether it is on."""

    name: Name
    body: Annotated[Score, BODY] = 5
    agility: Annotated[Score, AGILITY] = 5
    perception: Annotated[Score, PERCEPTION] = 5
    mind: Annotated[Score, MIND] = 5
    weakness: Weakness = 0
    disabled: Annotated[Disabled, MINOR] = ()
    acted: Annotated[bool, Text("Has acted", "行動済"), MINOR] = False
    apart: Annotated[str, Text("Place when apart", "別行動中の場所"), Words(80), MINOR] = ""
    sixth: Annotated[str, Text("Sixth ability's name", "【？？？】の名前"), Words(40), MINOR] = ""
    unique: Annotated[str, Text("Unique action's name", "固有アクションの名前"), Words(40), MINOR] = ""
    spent: Annotated[bool, Text("Unique action spent", "固有アクション使用済"), MINOR] = False
    mine: Annotated[
        bool,
        Text("My character", "自分のPC"),
        Hint("Fills the calculators on the rule pages.", "ルールのページの計算に使われます。"),
    ] = False

    def is_out(self, unique_action: bool) -> bool:
        """Tell whether thirst or damage has incapacitated this character."""
        return self.weakness == COLLAPSE or not usable_actions(self.disabled, unique_action)

    def is_waiting(self, unique_action: bool) -> bool:
        """Tell whether the cycle waits for this character. Ruling: the incapacitated count as having acted."""
        return not self.acted and not self.is_out(unique_action)


class Party(NamedTuple):
    """Everything on the board. Moves name a member by their place in `members`, counting from 1."""

    name: Annotated[str, Text("Party name", "パーティ名"), Words(80)] = ""
    cycle: Cycle = 1
    place: Annotated[str, Text("Place", "現在地"), Words(80)] = ""
    water: Water = 0
    food: Food = 0
    members: Annotated[tuple[Member, ...], Text("Characters", "キャラクター"), Rows(Member, LARGEST_PARTY)] = ()

    def with_member(self, who: int, member: Member) -> "Party":
        """Return the party with one member replaced."""
        return self._replace(members=(*self.members[: who - 1], member, *self.members[who:]))


def roster(state: Party) -> dict[int, str]:
    """Return each member's name by their number."""
    return {who: member.name for who, member in enumerate(state.members, 1)}


WHO = Text("Who", "誰が")
Who = Annotated[int, WHO, Among(roster)]
WhoOrEveryone = Annotated[int, WHO, Among(lambda state: {EVERYONE: Text("Everyone", "全員"), **roster(state)})]


def _fills(state: Party, rule: AnyRule) -> dict[str, object]:
    if rule in (time_of_day, scenario_end):
        return {"cycle": state.cycle, "finished": state.cycle - 1}
    if rule is supplies and state.members:
        return {"characters": len(state.members), "water": state.water, "food": state.food}
    mine = next((member for member in state.members if member.mine), None)
    if mine and rule in (abilities, actions_left, move_range, night, recovery):
        return mine._asdict() | {"damage": len(mine.disabled), "can_run": "run" not in mine.disabled}
    return {}


TRACKER = Tracker(Party, Text("Party", "パーティ"), fills=_fills)


@TRACKER.applies(abilities)
def _join(*, state: Party, result: Abilities, body: int, agility: int, perception: int, mind: int) -> Party:
    if not result.valid:
        raise InputError(
            "body",
            f"Share out exactly {POINTS} points, at least 1 each, before joining a party.",
            f"パーティに加える前に、各1点以上、合計{POINTS}点になるよう割り振ってください。",
        )
    if len(state.members) == LARGEST_PARTY:
        raise InputError(
            "state", f"The board holds {LARGEST_PARTY} characters.", f"ボードに置けるのは{LARGEST_PARTY}人までです。"
        )
    member = Member(f"PC{len(state.members) + 1}", body, agility, perception, mind, mine=not state.members)
    return state._replace(members=(*state.members, member))


@TRACKER.creates(abilities)
def _found(*, result: Abilities, body: int, agility: int, perception: int, mind: int) -> Party:
    return _join(state=Party(), result=result, body=body, agility=agility, perception=perception, mind=mind)
