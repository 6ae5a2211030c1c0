"""What one character does in a cycle, and what is done to them."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, COMMA, Between, EitherOr, Hint, InputError, OneOf, Table, Text, number, rule

from ...character import actions_left
from ...checks import (
    Degree,
    EndsTurn,
    Modifier,
    SkipRoll,
    StatedRate,
    Success,
    actions_lost,
    check,
    fail_disabled,
    object_rate,
    roll_on_object,
)
from ...layers import TableAddOn1
from ...terms import ACTIONS, DAMAGE, LUCK_NAME, Incapacitated
from ..state import ALL, EVERYONE, Member, Party, Who, WhoOrEveryone

__all__ = ["Acted", "Hurt", "TurnOver", "act", "finish_turn", "take_damage"]

ATTEMPTS = {action: Text(name.en, f"《{name.ja}》") for action, name in ACTIONS.items()} | {
    "unique": Text("Unique", "《固有》"),
    "luck": LUCK_NAME,
}
GiveUp = Annotated[
    str,
    Text("Action to give up first", "先に使用不可にするアクション"),
    EitherOr(Text("Which action is disabled?", "どのアクションを使用不可にしますか？"), ACTIONS),
]


def action_name(member: Member, action: str) -> Text:
    """Name an action as the rules write it. A unique one goes by the name that its player gave it."""
    return Text(member.unique, f"《{member.unique}》") if action == "unique" and member.unique else ATTEMPTS[action]


def rate_for(member: Member, action: str, modifier: int, rate: int | None) -> int:
    """Return what a member rolls against: the ability and the modifier, unless an object states a rate."""
    ability = member.ability_for(action)
    return ability + modifier if rate is None else object_rate(rate, ability)


def lose_actions(t: Table, member: Member, harm: int, give_up: str, unique_action: bool) -> Member:
    """Take damage. Ruling: the player picks each action. Where nobody is asked, it is `give_up` or the first left."""
    usable = list(member.usable(unique_action))
    question = Text(f"Which action does {member.name} lose?", f"{member.name}はどのアクションを使用不可にしますか？")
    count = actions_lost(harm)
    any_survive = count < len(usable)
    lost = []
    for _ in range(min(count, len(usable))):
        action = give_up if give_up in usable else usable[0]
        if any_survive:
            action = t.choose(EitherOr(question, {it: action_name(member, it) for it in usable}), action)
        usable.remove(action)
        lost.append(action)
    if lost:
        names = COMMA.join(action_name(member, action) for action in lost)
        t.warn(f"{member.name} loses {names.en}.", f"{member.name}の{names.ja}が使用不可になりました。")
    return member._replace(disabled=(*member.disabled, *lost))


def able_member(state: Party, who: int, unique_action: bool) -> Member:
    """Return a member, or raise `InputError` if they are incapacitated."""
    member = state.by_id[who]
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
        Hint("If it states one. The modifier is then left out.", "決まっている場合のみ。修正は使いません。"),
    ] = None,
    harm: Annotated[int, Text("Damage on a failure", "失敗時のダメージ"), Between(0, len(ACTIONS))] = 0,
    skip_roll: SkipRoll = False,
    give_up: GiveUp = "strike",
    unique_action: TableAddOn1 = False,
) -> Acted:
    """A member's check, with what follows from it: having acted, a spent unique action, an event's damage."""
    member = able_member(state, who, unique_action)
    if action == "unique" and not unique_action:
        raise InputError("action", "The unique action needs add-on 1.", "《固有アクション》には追加1が必要です。")
    if action == "unique" and member.spent:
        raise InputError(
            "action",
            f"{member.name} has used the unique action this session.",
            f"{member.name}はこのセッションで《固有アクション》を使用済みです。",
        )
    target = "" if action in member.disabled else f" {number(rate_for(member, action, modifier, rate))}"
    t.caption(member.name + COLON + action_name(member, action) + target)
    if member.acted and ends_turn:
        t.warn(f"{member.name} had already acted this cycle.", f"{member.name}はこのサイクルですでに行動済でした。")

    if action in member.disabled:
        fail_disabled(t)
        success, degree = False, None
    else:
        if action == "unique":
            t.note("Once a session, if the GM agrees.", "セッションに1回、GMの許可を得て使います。")
            member = member._replace(spent=True)
        ability = member.ability_for(action)
        if rate is None:
            success, degree, _ = check.on(t)(ability=ability, modifier=modifier, skip_roll=skip_roll)
        else:
            success, degree, _ = roll_on_object(t, rate, ability, skip_roll)

    if not success:
        member = lose_actions(t, member, harm, give_up, unique_action)
    if member.is_out(unique_action):
        t.warn(f"{member.name} is incapacitated.", f"{member.name}は行動不能になりました。")
    if ends_turn:
        t.note(f"{member.name} has now acted.", f"{member.name}は行動済になりました。")
    return Acted(success, degree, state.with_member(who, member._replace(acted=member.acted or ends_turn)))


class TurnOver(NamedTuple):
    waiting: Annotated[int, Text("Yet to act", "未行動の人数")]
    state: Party


@rule("Mark as having acted", "行動済にする")
def finish_turn(t: Table, *, state: Party, who: WhoOrEveryone, unique_action: TableAddOn1 = False) -> TurnOver:
    """自由行動: a character may choose to count as having acted. When all have, the cycle is wrapped up."""
    t.caption((ALL if who == EVERYONE else state.by_id[who].name) + Text(" has acted", "：行動済"))
    for key, member in state.by_id.items():
        if who in (key, EVERYONE):
            state = state.with_member(key, member._replace(acted=True))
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
    member = state.by_id[who]
    t.caption(f"{member.name}: {harm} damage", f"{member.name}：ダメージ{harm}点")
    member = lose_actions(t, member, harm, give_up, unique_action)
    left = actions_left.on(t)(disabled=member.disabled, unique_action=unique_action, spent=member.spent)
    return Hurt(left.usable, member.is_out(unique_action), state.with_member(who, member))
