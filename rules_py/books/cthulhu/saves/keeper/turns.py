"""What someone declares in a fight without a roll, and the keeper's corrections (【戦闘ルール】)."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, MINOR, Among, InputError, OneOf, Table, Text, rule

from ...madness import SYMPTOM
from ..condition import MARKS, Condition, refuse
from ..moves.upkeep import CHANGES, change_symptom
from ..summary import symptom_name
from .seat import Seat
from .state import AnInvestigator, Anyone, Dodged, Scene

__all__ = ["Marked", "change_members_symptom", "declare", "mark_dodged", "mark_prone", "overrule"]

ACTIONS = {
    "get_up": Text("Get up", "起き上がる"),
    "full_dodge": MARKS["full_dodge"],
    "delay": Text("Delay", "待機"),
    "spend_turn": Text("Role-play or reload", "RP・リロード"),
    "help_up": Text("Help up", "助け起こす"),
}
_STATUS = Text("Status", "状態")


class Marked(NamedTuple):
    status: Annotated[Text, _STATUS, MINOR]
    state: Scene


def _mark(t: Table, state: Scene, who: str, fight: Condition, status: Text) -> Marked:
    t.caption(state.names()[who] + COLON + status)
    return Marked(status, state.with_condition(state.people()[who], fight))


def hindrance(state: Scene, who: str, action: str, now: int) -> Text | None:
    """Name what rules out one of `ACTIONS`."""
    person = state.people()[who]
    if action != "get_up":
        return state.bars(person, "full_dodge" if action == "full_dodge" else "turn", now)
    fight = state.condition(person)
    too_soon = Text("Fell this round", "転倒したラウンド") if fight.prone else Text("Not prone", "転倒していない")
    return state.helpless(person, now) or (None if fight.rising else too_soon)


@rule("Declare an action", "行動を宣言する")
def declare(
    t: Table,
    *,
    state: Scene,
    now: int,
    who: Anyone,
    action: Annotated[str, Text("Action", "行動"), OneOf(ACTIONS)],
    other: Annotated[str | None, Text("Who is helped up", "助け起こす相手"), Among(Scene.names)] = None,
) -> Marked:
    """An action that takes no roll. Ruling: getting up, or helping someone up, is the round's action."""
    refuse("action", ACTIONS[action], hindrance(state, who, action, now))
    fight, status = state.condition(state.people()[who]), ACTIONS[action]
    if action in ("full_dodge", "delay"):
        return _mark(
            t, state, who, fight._replace(full_dodge=action == "full_dodge", delayed=action == "delay"), status
        )
    if action == "help_up":
        fallen = state.people().get(other or "")
        if not fallen or not state.condition(fallen).prone:
            raise InputError("other", "Choose someone who is prone.", "転倒している相手を選んでください。")
        state = state.with_condition(fallen, state.condition(fallen).marked("prone", on=False))
        status += " → " + state.names()[fallen.key]
    return _mark(t, state, who, fight.marked("prone", on=False).after_action(), status)


@rule("Set or clear a status", "状態を直す")
def overrule(
    t: Table,
    *,
    state: Scene,
    who: Anyone,
    mark: Annotated[str, _STATUS, OneOf(MARKS)],
    on: Annotated[bool, Text("It holds", "その状態にする")] = True,
) -> Marked:
    """Put on someone, or take off, any mark of a fight, whatever the rules say."""
    fight = state.condition(state.people()[who]).marked(mark, on=on)
    return _mark(t, state, who, fight, MARKS[mark] + ("" if on else Text(" cleared", "を解除")))


@rule("Mark a dodge", "回避済みにする")
def mark_dodged(t: Table, *, state: Scene, who: Anyone, dodged: Dodged = True) -> Marked:
    """Note that someone has used the round's one dodge, or that they have it still."""
    if dodged and state.condition(state.people()[who]).prone:
        raise InputError("who", "Nobody can dodge while prone.", "転倒中は回避できません。")
    return overrule.on(t)(state=state, who=who, mark="dodged", on=dodged)


@rule("Mark a fall", "転倒にする")
def mark_prone(t: Table, *, state: Scene, who: Anyone, prone: Annotated[bool, Text("Prone", "転倒")] = True) -> Marked:
    """Note that someone has fallen, or is up again."""
    return overrule.on(t)(state=state, who=who, mark="prone", on=prone)


def _symptoms(state: Scene) -> dict[str, Text]:
    return {it.id: symptom_name(it) for member in state.members for it in member.character.afflictions}


@rule("End or quiet someone's symptom", "探索者の症状を治す・抑える")
def change_members_symptom(
    t: Table,
    *,
    state: Scene,
    now: int,
    who: AnInvestigator,
    which: Annotated[str, SYMPTOM, Among(_symptoms)],
    change: Annotated[str, Text("What happens", "どうなったか"), OneOf(CHANGES)] = "end",
) -> Marked:
    """An investigator's own move for a symptom, made from the keeper's view."""
    member, name = state.member(who), state.names()[who]
    t.caption(name + COLON + _symptoms(state)[which] + " → " + CHANGES[change])
    left = change_symptom.on(Seat(t, name))(state=member.character, now=now, which=which, change=change)
    return Marked(left.active, state.updated(member._replace(character=left.state)))
