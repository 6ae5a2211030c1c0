"""Ending a cycle on the party board, and ending the session."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, MINOR, EitherOr, InputError, Table, Text, rule

from ...layers import TableAddOn1, TableSurvival
from ...session import is_night
from ...survival import Enough, Recovered, after_drinking, go_through_night, warn_unfinished
from ...terms import COLLAPSE, LAST_CYCLE
from ..state import Member, Party, roster
from ..summary import when
from .actions import GiveUp, lose_actions

__all__ = ["CycleOver", "SessionOver", "end_cycle", "end_session"]

Need = tuple[bool, bool, int]

NOBODY = 0
BY_NEED = -1
_OTHER_WAYS = {BY_NEED: Text("Neediest first", "弱っている順に配る"), NOBODY: Text("Keep the rest", "残りは取っておく")}


def _thirst(member: Member, unique_action: bool) -> Need:
    """Ruling: the weakest needs water most, but last come those whom it would leave incapacitated all the same."""
    helps = after_drinking(member.weakness) < COLLAPSE
    return helps, bool(member.usable(unique_action)), member.weakness


def _hunger(member: Member, unique_action: bool) -> Need:
    """Ruling: whoever has the fewest actions left needs food most, but last come those who are incapacitated."""
    left = len(member.usable(unique_action))
    return left > 0, member.weakness < COLLAPSE, -left


def _share_out(
    t: Table, state: Party, what: Text, held: int, need: Callable[[Member], Need], ration: bool
) -> tuple[int, ...]:
    """Return the members who get one each. The players choose when it is short; if unasked, the neediest come first."""
    names = roster(state)
    served = tuple(names) if held >= len(names) and not ration else ()
    while len(served) < min(held, len(names)):
        unserved = {who: name for who, name in names.items() if who not in served}
        left = held - len(served)
        question = Text(f"Who gets {what.en}? {left} left.", f"{what.ja}を誰に配りますか？（残り{left}）")
        neediest = sorted(unserved, key=lambda who: need(state.by_id[who]), reverse=True)
        chosen = t.choose(EitherOr(question, {**unserved, **_OTHER_WAYS}), neediest[0])
        if chosen == NOBODY:
            break
        served += tuple(neediest[:left]) if chosen == BY_NEED else (chosen,)
    t.note(Text(what.en.capitalize() + ": ", what.ja + "：") + f"{held} − {len(served)} = {held - len(served)}")
    return served


def _served(state: Party, served: tuple[int, ...]) -> Text:
    if len(served) == len(state.members):
        return Text("everyone", "全員")
    return COMMA.join(it.name for it in state.members if it.id in served) if served else Text("nobody", "なし")


def _pass_the_night(t: Table, state: Party, ration: bool, give_up: str, unique_action: bool) -> Party:
    # The cycle is in the heading so that one night's choices are never reused for the next.
    t.heading(f"Sharing out, cycle {state.cycle}", f"サイクル{state.cycle}の分配")
    drinkers = _share_out(t, state, Text("water", "水"), state.water, lambda it: _thirst(it, unique_action), ration)
    eaters = _share_out(t, state, Text("food", "食料"), state.food, lambda it: _hunger(it, unique_action), ration)
    after = state._replace(water=state.water - len(drinkers), food=state.food - len(eaters))
    drank, ate = _served(state, drinkers), _served(state, eaters)
    t.warn(f"Drank: {drank.en}. Ate: {ate.en}.", f"水を飲んだ人：{drank.ja}。食事をした人：{ate.ja}。")
    if thirsty := [it.name for who, it in state.by_id.items() if who not in drinkers and it.weakness < COLLAPSE]:
        t.warn(Text("No water, so weakness rises: ", "水がなく衰弱が進行：") + COMMA.join(thirsty))
    if eased := [
        it.name for who, it in state.by_id.items() if who in drinkers and after_drinking(it.weakness) < it.weakness
    ]:
        t.warn(Text("Water lowers weakness: ", "水を飲んで衰弱が回復：") + COMMA.join(eased))
    for who, member in state.by_id.items():
        if who in drinkers and who in eaters and after_drinking(member.weakness) == member.weakness:
            continue
        t.heading(f"{member.name}, cycle {state.cycle}", f"{member.name}（サイクル{state.cycle}）")
        damage = member.damage(unique_action)
        actions = damage + len(member.usable(unique_action))
        result = go_through_night(t, member.weakness, damage, actions, drank=who in drinkers, ate=who in eaters)
        hurt = lose_actions(t, member, result.damage - damage, give_up, unique_action)
        after = after.with_member(who, hurt._replace(weakness=result.weakness))
    return after


class CycleOver(NamedTuple):
    cycle: Annotated[int, Text("Cycle", "サイクル"), MINOR]
    time: Annotated[Text, Text("Now", "現在")]
    out: Annotated[Text | None, Text("Incapacitated", "行動不能")]
    state: Party


@rule("End the cycle", "終了処理", odds=())
def end_cycle(
    t: Table,
    *,
    state: Party,
    ration: Annotated[bool, Text("Choose every share", "配る相手を毎回選ぶ")] = False,
    give_up: GiveUp = "strike",
    unique_action: TableAddOn1 = False,
    survival: TableSurvival = True,
) -> CycleOver:
    """終了処理: everyone may act again. A night ends with supplies shared out and the night check for each member."""
    if state.cycle == LAST_CYCLE:
        raise InputError(
            "state", f"The board counts up to cycle {LAST_CYCLE}.", f"数えられるのはサイクル{LAST_CYCLE}までです。"
        )
    t.caption(f"End of cycle {state.cycle}", f"サイクル{state.cycle}終了")
    if waiting := [member.name for member in state.members if member.is_waiting(unique_action)]:
        t.warn(Text("Did not act: ", "未行動のまま終了：") + COMMA.join(waiting))
    t.note("Everyone goes back to being yet to act.", "全員が未行動に戻ります。")
    if survival and is_night(state.cycle) and state.members:
        state = _pass_the_night(t, state, ration, give_up, unique_action)
    members = tuple(member._replace(acted=False) for member in state.members)
    out = [member.name for member in members if member.is_out(unique_action)]
    after = state._replace(cycle=state.cycle + 1, members=members)
    return CycleOver(after.cycle, when(after.cycle), COMMA.join(out) if out else None, after)


class SessionOver(NamedTuple):
    recovered: Recovered
    state: Party


@rule("End the session", "セッションを終える")
def end_session(t: Table, *, state: Party, enough: Enough, survival: TableSurvival = True) -> SessionOver:
    """終了フェイズ: recovery for the whole party, and a board that is ready for the next session."""
    t.caption("End of the session", "セッション終了")
    recovered = survival and enough and state.has_supplies
    members = tuple(member._replace(acted=False, spent=False) for member in state.members)
    if not survival:
        t.warn(
            "Recovery belongs to the survival layer, so the board leaves damage as it is.",
            "回復はサバイバルのルールなので、ダメージはそのまま残します。",
        )
    elif recovered:
        t.note("Everyone's weakness and damage return to 0.", "全員の衰弱レベルとダメージが0に戻ります。")
        members = tuple(member._replace(weakness=0, disabled=()) for member in members)
    else:
        if not state.has_supplies:
            t.warn(
                f"Water {state.water} and food {state.food} cannot be enough.",
                f"水{state.water}、食料{state.food}では十分とはいえません。",
            )
        warn_unfinished(t)
    t.note(
        "The board returns to cycle 1, and any unique action is ready again.",
        "サイクルは1に戻り、《固有アクション》があれば再び使えるようになります。",
    )
    return SessionOver(recovered, state._replace(cycle=1, members=members))
