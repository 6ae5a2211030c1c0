"""What changes the party board during a cycle."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    COMMA,
    MINOR,
    Between,
    EitherOr,
    Hint,
    InputError,
    OneOf,
    Table,
    Text,
    Words,
    plus,
    rule,
)

from .board import score_for
from .character import ACTIONS, LUCK, LUCK_NAME, Incapacitated, actions_left, usable_actions
from .checks import Degree, EndsTurn, Modifier, SkipRoll, StatedRate, Success, check, fail_disabled, roll_against
from .layers import TableAddOn1
from .party import EVERYONE, Member, Party, Who, WhoOrEveryone, roster
from .session import move_range
from .survival import DAMAGE, MOST_SUPPLIES

__all__ = ["act", "finish_turn", "stock", "take_damage", "travel"]

ATTEMPTS = {action: Text(name.en, f"《{name.ja}》") for action, name in ACTIONS.items()} | {
    "unique": Text("Unique", "《固有》"),
    "luck": LUCK_NAME,
}
GiveUp = Annotated[
    str,
    Text("Action to give up first", "先に使用不可にするアクション"),
    EitherOr(Text("Which action is disabled?", "どのアクションを使用不可にしますか？"), ACTIONS),
]


def lose_action(t: Table, member: Member, give_up: str, unique_action: bool) -> Member:
    """Take 1 damage. Ruling: the player picks the action. Where nobody is asked, it is `give_up` or the first left."""
    usable = usable_actions(member.disabled, unique_action)
    if not usable:
        return member
    lost = give_up if give_up in usable else usable[0]
    if len(usable) > 1:
        question = Text(
            f"Which action does {member.name} lose?", f"{member.name}はどのアクションを使用不可にしますか？"
        )
        lost = t.choose(EitherOr(question, {action: ATTEMPTS[action] for action in usable}), lost)
    t.note(
        f"{member.name} can no longer use {ATTEMPTS[lost].en}.",
        f"{member.name}の{ATTEMPTS[lost].ja}が使用不可になります。",
    )
    return member._replace(disabled=(*member.disabled, lost))


def _able(state: Party, who: int, unique_action: bool) -> Member:
    member = state.members[who - 1]
    if member.is_out(unique_action):
        raise InputError("who", f"{member.name} is incapacitated.", f"{member.name}は行動不能です。")
    return member


class Acted(NamedTuple):
    success: Success
    degree: Degree | None
    state: Party


@rule("Take an action", "アクションを行う")
def act(
    t: Table,
    *,
    state: Party,
    who: Who,
    action: Annotated[str, Text("Action", "アクション"), OneOf(ATTEMPTS)],
    modifier: Modifier = 0,
    ends_turn: EndsTurn = True,
    rate: Annotated[
        StatedRate | None,
        Text("Object's rate", "オブジェクトの成功率"),
        Hint("Replaces the ability and modifier.", "能力値と修正の代わりに使います。"),
    ] = None,
    harm: Annotated[int, Text("Damage on a failure", "失敗時のダメージ"), Between(0, len(ACTIONS))] = 0,
    skip_roll: SkipRoll = False,
    give_up: GiveUp = "strike",
    unique_action: TableAddOn1 = False,
) -> Acted:
    """A member's check, with what follows from it: having acted, a spent unique action, an event's damage."""
    member = _able(state, who, unique_action)
    if action == "unique" and not unique_action:
        raise InputError("action", "The unique action needs add-on 1.", "《固有アクション》には追加1が必要です。")
    if action == "unique" and member.spent:
        raise InputError(
            "action",
            f"{member.name} has used the unique action this session.",
            f"{member.name}はこのセッションで《固有アクション》を使用済みです。",
        )
    if member.acted and ends_turn:
        t.warn(f"{member.name} has already acted this cycle.", f"{member.name}はこのサイクルですでに行動済です。")

    if action in member.disabled:
        fail_disabled(t)
        success, degree = False, None
    else:
        if action == "unique":
            t.note("Once a session, if the GM agrees.", "セッションに1回、GMの許可を得て使います。")
            member = member._replace(spent=True)
        if rate is None:
            ability = LUCK if action == "luck" else score_for(member, action)
            success, degree, _ = check.on(t)(ability=ability, modifier=modifier, skip_roll=skip_roll)
        else:
            success, degree, _ = roll_against(t, rate, skip_roll)

    for _ in range(0 if success else harm):
        member = lose_action(t, member, give_up, unique_action)
    if member.is_out(unique_action):
        t.warn(f"{member.name} is incapacitated.", f"{member.name}は行動不能になります。")
    if ends_turn:
        t.note(f"{member.name} has now acted.", f"{member.name}は行動済になります。")
    return Acted(success, degree, state.with_member(who, member._replace(acted=member.acted or ends_turn)))


class TurnOver(NamedTuple):
    waiting: Annotated[int, Text("Yet to act, after this", "残る未行動の人数")]
    state: Party


@rule("Mark as having acted", "行動済にする")
def finish_turn(t: Table, *, state: Party, who: WhoOrEveryone, unique_action: TableAddOn1 = False) -> TurnOver:
    """自由行動: a character may choose to count as having acted. When all have, the cycle is wrapped up."""
    for number in roster(state) if who == EVERYONE else (who,):
        state = state.with_member(number, state.members[number - 1]._replace(acted=True))
    waiting = [member.name for member in state.members if member.is_waiting(unique_action)]
    if waiting:
        t.note(Text("Yet to act: ", "未行動：") + COMMA.join(waiting))
    else:
        t.note("Everyone has acted: end the cycle.", "全員が行動済です。終了処理に進みます。")
    return TurnOver(len(waiting), state)


class Hurt(NamedTuple):
    usable: Annotated[int, Text("Actions left", "残りのアクション")]
    incapacitated: Incapacitated
    state: Party


@rule("Take damage", "ダメージを受ける", odds=())
def take_damage(
    t: Table,
    *,
    state: Party,
    who: Who,
    harm: Annotated[int, DAMAGE, Between(1, len(ACTIONS))] = 1,
    give_up: GiveUp = "strike",
    unique_action: TableAddOn1 = False,
) -> Hurt:
    """Disable one action for each point of damage."""
    member = state.members[who - 1]
    for _ in range(harm):
        member = lose_action(t, member, give_up, unique_action)
    left = actions_left.on(t)(disabled=member.disabled, unique_action=unique_action)
    return Hurt(left.usable, member.is_out(unique_action), state.with_member(who, member))


class Travelled(NamedTuple):
    areas: Annotated[int, Text("Areas allowed", "移動できるエリア数")]
    movers: Annotated[Text, Text("Moving", "移動する人"), MINOR]
    state: Party


@rule("Move", "移動する")
def travel(
    t: Table,
    *,
    state: Party,
    who: WhoOrEveryone,
    to: Annotated[str, Text("To", "行き先"), Words(80, required=True)],
    unique_action: TableAddOn1 = False,
) -> Travelled:
    """移動, for one member or for all who are not apart. Ruling: a group moves at the pace of its slowest."""
    if who == EVERYONE:
        movers = [member for member in state.members if not member.apart]
        members = tuple(member._replace(apart="") if member.apart == to else member for member in state.members)
        after = state._replace(place=to, members=members)
    else:
        movers = [_able(state, who, unique_action)]
        after = state.with_member(who, movers[0]._replace(apart="" if to == state.place else to))
    walking = [member for member in movers if not member.is_out(unique_action)]
    if not walking:
        raise InputError("who", "Nobody in the main group is able to move.", "本隊に移動できるキャラクターがいません。")
    for member in movers:
        if member.is_out(unique_action):
            t.warn(
                f"{member.name} is incapacitated, and is moved along. Ask the GM whether they can be carried.",
                f"{member.name}は行動不能ですが、一緒に動かします。運べるかどうかはGMに確認してください。",
            )
    areas = move_range.on(t)(can_run=all("run" not in member.disabled for member in walking)).areas
    return Travelled(areas, COMMA.join(member.name for member in movers), after)


class Stocked(NamedTuple):
    water: Annotated[int, Text("Water", "水")]
    food: Annotated[int, Text("Food", "食料")]
    state: Party


Change = Annotated[int, Between(-MOST_SUPPLIES, MOST_SUPPLIES, signed=True)]


@rule("Gain or lose supplies", "水と食料の増減")
def stock(
    t: Table,
    *,
    state: Party,
    water_found: Annotated[Change, Text("Water found", "水の増減")] = 0,
    food_found: Annotated[Change, Text("Food found", "食料の増減")] = 0,
) -> Stocked:
    """Add what the party finds to its supplies, or take away what it loses."""
    for name, label, held, change in (
        ("water_found", Text("Water: ", "水："), state.water, water_found),
        ("food_found", Text("Food: ", "食料："), state.food, food_found),
    ):
        if not 0 <= held + change <= MOST_SUPPLIES:
            raise InputError(
                name,
                f"The party has {held}, and can hold from 0 to {MOST_SUPPLIES}.",
                f"手持ちは{held}です。合計が0〜{MOST_SUPPLIES}になるようにしてください。",
            )
        t.note(label + f"{held} {plus(change)} = {held + change}")
    after = state._replace(water=state.water + water_found, food=state.food + food_found)
    return Stocked(after.water, after.food, after)
