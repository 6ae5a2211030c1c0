"""Beginning and ending upkeep (10-5, 11-5)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COMMA, MINOR, Among, Hint, InputError, Table, Text, rule

from ...terms import cards
from ...upkeep import HandLimit, hand_size, most_maintained
from ..lending import hand_inputs
from ..state import EFFECT_ROWS, MOST_EFFECTS, Caster, Effect, EffectName, hand_of

__all__ = ["Kept", "end_effect", "maintain", "stop_maintaining"]

EVERYTHING = "all"


class Kept(NamedTuple):
    """The hand and the upkeep after a move."""

    hand: HandLimit
    maintained: Annotated[int, Text("Effects maintained", "維持している数"), MINOR]
    state: Caster


def _kept(state: Caster) -> Kept:
    return Kept(hand_of(state), len(state.maintained), state)


@rule("Maintain an effect", "効果を維持する")
def maintain(t: Table, *, state: Caster, effect: EffectName) -> Kept:
    """Keep a spell or power going, at the price of one card in hand (10-5, 11-5)."""
    t.caption(f"Maintain: {effect}", f"維持：{effect}")
    if len(state.maintained) >= min(most_maintained(state.hp), MOST_EFFECTS):
        raise InputError(
            "effect",
            f"With HP {state.hp} and {len(state.maintained)} maintained, you have no card to spare.",
            f"HP{state.hp}で{len(state.maintained)}個を維持しているため、これ以上は手札を減らせません。",
        )
    t.note(f"“{effect}” keeps your hand one card short.", f"「{effect}」を維持するあいだ、手札は1枚減ったままです。")
    after = state._replace(maintained=EFFECT_ROWS.parse((*state.maintained, Effect(effect))))
    hand_size.on(t)(**hand_inputs(after))
    return _kept(after)


def _end(t: Table, state: Caster, places: Sequence[int]) -> Kept:
    names = [state.maintained[place - 1].name for place in places]
    if not names:
        t.note("Nothing is being maintained.", "維持している効果はありません。")
        return _kept(state)
    t.caption(Text("Stop: ", "維持をやめる：") + COMMA.join(names))
    for name in names:
        t.note(f"“{name}” ends.", f"「{name}」が終わります。")
    after = state._replace(maintained=tuple(it for place, it in enumerate(state.maintained, 1) if place not in places))
    t.note(f"You may refill to {cards(hand_of(after))} at once.", f"すぐに手札を{hand_of(after)}枚まで補充できます。")
    return _kept(after)


@rule("End one effect", "効果を1つ終える")
def end_effect(
    t: Table,
    *,
    state: Caster,
    effect: Annotated[
        int, Text("What ends", "やめる効果"), Among(lambda state: {it.id: it.name for it in state.maintained})
    ],
) -> Kept:
    """End the effect that has this id. The card may be drawn at once (10-5)."""
    return _end(t, state, [place for place, it in enumerate(state.maintained, 1) if it.id == effect])


def _stoppable(state: Caster) -> dict[int | str, Text | str]:
    effects: dict[int | str, Text | str] = {place: effect.name for place, effect in enumerate(state.maintained, 1)}
    return effects | {EVERYTHING: Text("Everything", "すべて")}


@rule("Stop maintaining", "維持をやめる")
def stop_maintaining(
    t: Table,
    *,
    state: Caster,
    effect: Annotated[
        int | str,
        Text("What ends", "やめる効果"),
        Among(_stoppable),
        Hint(
            "Refilled to your HP by mistake? Everything ends.", "うっかりHPと同じ枚数まで補充したときは「すべて」です。"
        ),
    ] = EVERYTHING,
) -> Kept:
    """End one effect, by its place in the list, or all of them. The cards may be drawn at once (10-5)."""
    return _end(t, state, [place for place in range(1, len(state.maintained) + 1) if effect in (place, EVERYTHING)])
