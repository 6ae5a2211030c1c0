"""What changes the party as a whole: where it is, what it carries, and who is in it."""

from typing import Annotated, NamedTuple

from rules_py.core import COMMA, MINOR, Between, InputError, Table, Text, Words, plus, rule, signed, squeeze

from ...character import abilities
from ...layers import TableAddOn1
from ...session import move_range
from ...terms import AGILITY, BODY, FOOD, LARGEST_PARTY, MIND, MOST_SUPPLIES, PERCEPTION, POINTS, WATER, Name
from ..state import ALL, EVERYONE, TRACKER, Member, Party, Score, SixthName, UniqueName, WhoOrEveryone
from .actions import able_member

__all__ = ["Joined", "Stocked", "Travelled", "join_party", "lose_supplies", "stock", "travel"]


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
    to = state.places().get(squeeze(to), to)
    if who == EVERYONE:
        movers = [member for member in state.members if not state.is_apart(member)]
        after = state._replace(place=to)
        for key, member in state.by_id.items():
            if not (state.is_apart(member) and after.is_apart(member)):
                after = after.with_member(key, member._replace(apart=""))
    else:
        movers = [able_member(state, who, unique_action)]
        after = state.with_member(who, movers[0]._replace(apart="" if to == state.place else to))
    walking = [member for member in movers if not member.is_out(unique_action)]
    if not walking:
        raise InputError("who", "Nobody in the main group is able to move.", "本隊に移動できるキャラクターがいません。")
    t.caption((ALL if len(movers) == len(state.members) else COMMA.join(it.name for it in movers)) + f" → {to}")
    for member in movers:
        if member.is_out(unique_action):
            t.warn(
                f"{member.name} is incapacitated, and is moved along. Ask the GM whether they can be carried.",
                f"{member.name}は行動不能ですが、一緒に動かしました。運べるかどうかはGMに確認してください。",
            )
    areas = move_range.on(t)(can_run=all(member.can_run for member in walking)).areas
    return Travelled(areas, COMMA.join(member.name for member in movers), after)


class Stocked(NamedTuple):
    water: Annotated[int, WATER]
    food: Annotated[int, FOOD]
    state: Party


def _restock(t: Table, state: Party, water: int, food: int, inputs: tuple[str, str]) -> Stocked:
    """Change both supplies. `inputs` names where each change was typed."""
    changes = [label + f" {signed(change)}" for label, change in ((WATER, water), (FOOD, food)) if change]
    t.caption(COMMA.join(changes) if changes else Text("No change", "増減なし"))
    for name, label, held, change in zip(inputs, (WATER, FOOD), (state.water, state.food), (water, food), strict=True):
        if not 0 <= held + change <= MOST_SUPPLIES:
            raise InputError(
                name,
                f"The party has {held}, and can hold from 0 to {MOST_SUPPLIES}.",
                f"手持ちは{held}です。合計が0〜{MOST_SUPPLIES}になるようにしてください。",
            )
        t.note(label + f" {held} {plus(change)} = {held + change}")
    after = state._replace(water=state.water + water, food=state.food + food)
    return Stocked(after.water, after.food, after)


Change = Annotated[int, Between(-MOST_SUPPLIES, MOST_SUPPLIES, signed=True)]
Loss = Annotated[int, Between(0, MOST_SUPPLIES)]


@rule("Gain or lose supplies", "水と食料の増減")
def stock(
    t: Table,
    *,
    state: Party,
    water_found: Annotated[Change, Text("Water found", "見つけた水")] = 0,
    food_found: Annotated[Change, Text("Food found", "見つけた食料")] = 0,
) -> Stocked:
    """Add what the party finds to its supplies. A negative amount takes some away."""
    return _restock(t, state, water_found, food_found, ("water_found", "food_found"))


@rule("Lose supplies", "水や食料を失う")
def lose_supplies(
    t: Table,
    *,
    state: Party,
    water_lost: Annotated[Loss, Text("Water lost", "失った水")] = 0,
    food_lost: Annotated[Loss, Text("Food lost", "失った食料")] = 0,
) -> Stocked:
    """Take away what the party spills, spoils or gives up."""
    return _restock(t, state, -water_lost, -food_lost, ("water_lost", "food_lost"))


class Joined(NamedTuple):
    size: Annotated[int, Text("In the party", "パーティの人数")]
    state: Party


@rule("Join the party", "パーティに加わる")
def join_party(
    t: Table,
    *,
    state: Party,
    name: Name,
    body: Annotated[Score, BODY] = 5,
    agility: Annotated[Score, AGILITY] = 5,
    perception: Annotated[Score, PERCEPTION] = 5,
    mind: Annotated[Score, MIND] = 5,
    sixth: SixthName = "",
    unique: UniqueName = "",
) -> Joined:
    """キャラクター: a finished character joins. The first to do so is the one whom the calculators borrow from."""
    if len(state.members) == LARGEST_PARTY:
        raise InputError(
            "state", f"The board holds {LARGEST_PARTY} characters.", f"ボードに置けるのは{LARGEST_PARTY}人までです。"
        )
    if any(squeeze(member.name) == squeeze(name) for member in state.members):
        raise InputError("name", f"{name} is already in the party.", f"{name}はすでにパーティにいます。")
    t.caption(f"{name} joins", f"{name}が加入")
    if not abilities.on(t)(body=body, agility=agility, perception=perception, mind=mind).valid:
        total = body + agility + perception + mind
        raise InputError(
            "body",
            f"The four abilities must add up to {POINTS}. These come to {total}.",
            f"4つの能力値の合計を{POINTS}にしてください。いまは{total}です。",
        )
    member = Member(name, body, agility, perception, mind, sixth=sixth, unique=unique, mine=not state.members)
    # Reading the party again gives the newcomer an id.
    after = TRACKER.state.parse(state._replace(members=(*state.members, member)))
    return Joined(len(after.members), after)
