"""Maintaining spells (10-5) and powers (11-5)."""

from typing import Annotated, NamedTuple

from rules_py.core import Bad, Between, Flag, Good, InputError, OneOf, Table, Text, rule

from .casting import GM_DECIDES
from .settings import LEAST_HAND
from .terms import Hp, cards

__all__ = ["HandSize", "Upkeep", "hand_size", "still_maintained"]

Maintained = Annotated[int, Text("Effects maintained", "維持している数"), Between(0, 98)]
HandLimit = Annotated[int, Text("Refill your hand to", "手札の補充上限")]


class HandSize(NamedTuple):
    """How many cards may be held."""

    hand: HandLimit


def most_maintained(hp: int) -> int:
    """Return how many effects can be maintained. Ruling: one card stays in hand, unless the table needs none."""
    return max(hp - (LEAST_HAND.value == "one"), 0)


@rule("Hand size while maintaining", "維持中の手札の枚数")
def hand_size(t: Table, *, hp: Hp, maintained: Maintained = 0) -> HandSize:
    """Each spell or power that is maintained keeps the hand one card short, and leaves HP alone (10-5, 11-5)."""
    if maintained > (most := most_maintained(hp)):
        why = (
            Text("One card must stay in hand, so", "手札は1枚以上残す必要があるため")
            if most < hp
            else Text("Each effect takes a card, so", "1つにつき手札が1枚減るため")
        )
        raise InputError(
            "maintained",
            f"{why.en} with HP {hp} you can maintain at most {most}.",
            f"{why.ja}、HP{hp}で維持できるのは{most}個までです。",
        )
    hand = hp - maintained
    t.note(
        f"HP {hp} − {maintained} maintained = {cards(hand)}. Maintaining costs no HP.",
        f"HP {hp} − 維持 {maintained} = {hand}枚。維持でHPは減りません。",
    )
    return HandSize(hand)


class Upkeep(NamedTuple):
    """Whether the effects go on. Where the source is silent `holds` is None, and `gm_call` says so."""

    holds: Annotated[
        bool | None,
        Text("What you maintain", "維持している効果"),
        Flag(Good("Goes on", "続きます"), Bad("Ends", "解除されます")),
    ]
    gm_call: Annotated[Text | None, Text("Over the limit", "手札が上限を超過")] = None


EVENTS = {
    "refill": Text("Refilling", "補充した"),
    "damage": Text("Taking damage", "ダメージを受けた"),
    "play": Text("Playing a card", "カードを出した"),
}


@rule("Is it still maintained?", "維持は続くか")
def still_maintained(
    t: Table,
    *,
    hp: Annotated[Hp, Between(0, 99)],
    maintained: Annotated[Maintained, Between(1, 98)],
    event: Annotated[str, Text("Just after", "直前の出来事"), OneOf(EVENTS)],
    held: Annotated[int, Text("Cards now in hand", "いまの手札の枚数"), Between(0, 99)],
) -> Upkeep:
    """Upkeep ends when the hand is refilled to HP, or when damage empties it (10-5, 11-5)."""
    if held > hp:
        raise InputError("held", f"With HP {hp}, enter from 0 to {hp}.", f"HPが{hp}なので、0〜{hp}を入力してください。")
    if event == "damage" and held == 0:
        t.note(
            "Damage has emptied your hand, and the shock ends everything.",
            "ダメージで手札が0枚になり、ショックですべて解除されます。",
        )
        return Upkeep(holds=False)
    # Ruling: a hand is at most HP less what is maintained, so damage that leaves no room for a card empties it.
    if event == "damage" and maintained >= hp:
        t.note(
            f"HP {hp} with {maintained} maintained leaves no room for a card. This site counts that as damage "
            "emptying your hand, so everything ends.",
            f"HP{hp}で{maintained}個を維持すると、手札を1枚も持てません。"
            "本サイトではダメージで手札が0枚になったとみなすので、すべて解除されます。",
        )
        return Upkeep(holds=False)
    if hp == 0:
        raise InputError(
            "hp", "Unless it follows damage, enter from 1 to 99.", "ダメージの直後でなければ、1〜99を入力してください。"
        )
    with t.tagged("hand"):
        limit = hand_size.on(t)(hp=hp, maintained=maintained).hand
    if event == "refill" and held == hp:
        t.note(
            f"You hold {held}, as many as your HP, so nothing is being kept up any more.",
            f"手札がHPと同じ{held}枚あるので、維持は解除されたことになります。",
        )
        return Upkeep(holds=False)
    if held > limit:
        t.warn(
            f"{held} is over your limit of {limit}, but not by refilling to HP. No rule says what ends: ask the GM.",
            f"{held}枚は上限の{limit}枚を超えますが、HPまで補充したわけではありません。この場合の定めはないので、GMに確認してください。",
        )
        return Upkeep(None, GM_DECIDES)
    if held == 0:
        # Ruling: the source names only damage, so playing the last card ends nothing.
        t.note("Your hand is empty, but not through damage.", "手札は0枚ですが、ダメージによるものではありません。")
    else:
        t.note(
            f"You hold {held}, within the limit and not empty.", f"手札は{held}枚で、上限以内、かつ0枚でもありません。"
        )
    return Upkeep(holds=True)
