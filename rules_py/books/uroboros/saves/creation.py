"""Making a caster step by step, by standard or advanced creation."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, Guide, Hint, InputError, OneOf, SomeOf, Stage, Table, Text, rule

from ..creation import (
    BUYING_CARDS,
    Hand,
    NewPowers,
    NewSuits,
    Power,
    Standard,
    advanced_creation,
    hand_buys,
    pay_for,
    rating_in,
    rest_of,
    standard_creation,
)
from ..terms import Hp
from .state import Caster

__all__ = ["GUIDE", "Begun", "Spent", "begin_caster", "spend_hand"]

_WAYS = {"standard": Text("Standard", "スタンダード"), "advanced": Text("Advanced", "アドバンスド")}


class Begun(NamedTuple):
    hand: Annotated[int, Text("Cards in hand during play", "プレイ中の手札の枚数")]


@rule("A caster's basics", "術者の基本")
def begin_caster(
    t: Table,
    *,
    way: Annotated[
        str,
        Text("Your table's way of creation", "卓で使う作成手順"),
        OneOf(_WAYS),
        Hint(
            "In advanced creation, you pay with cards that are dealt.",
            "アドバンスドでは、配られたカードを支払って取得します。",
        ),
    ],
    hp: Hp,
) -> Begun:
    """Take down what the base rules settle: the way of creation, and HP, which is also the size of the hand."""
    t.note(_WAYS[way] + Text(f" creation, with HP {hp}.", f"作成手順で、HPは{hp}です。"))
    return Begun(hp)


class Spent(NamedTuple):
    rating_left: Annotated[int, Text("Rating left to buy", "性能値の残り")]
    left: Annotated[Sequence[str] | None, Text("Cards left over", "残るカード"), SomeOf(BUYING_CARDS)]
    fault: Annotated[Text | None, HIDDEN]


@rule("Spending a hand", "手札を支払う")
def spend_hand(t: Table, *, hand: Hand, magic_suits: NewSuits = (), powers: NewPowers = ()) -> Spent:
    """As advanced creation, but a choice that the hand cannot pay for is still counted up."""
    rating = rating_in(rest_of(hand, pay_for(magic_suits, hand) or {})) - sum(power.rating for power in powers)
    try:
        bought = advanced_creation.on(t)(hand=hand, magic_suits=magic_suits, powers=powers)
    except InputError as error:
        t.warn(error.message)
        return Spent(rating, None, error.message)
    return Spent(rating, bought.left, None)


def _chosen(state: Caster, result: Standard) -> Caster:
    return state._replace(magic_suits=result.magic_suits, powers=result.powers)


def _bought(state: Caster, magic_suits: NewSuits, powers: NewPowers) -> Caster:
    return state._replace(magic_suits=magic_suits, powers=tuple(Power(*it) for it in powers))


def _is_advanced(way: str = "") -> bool:
    return way == "advanced"


GUIDE = Guide(
    [
        Stage(
            begin_caster,
            Text("Basics", "基本"),
            Text(
                "These come from the base rules. Copy HP from your character sheet.",
                "どちらも基本ルールで決まります。HPはキャラクターシートの値を写してください。",
            ),
            see="magic/",
            gives=lambda state, hp: state._replace(hp=hp),
        ),
        Stage(
            standard_creation,
            Text("Magic and power", "魔法と超常能力"),
            Text(
                "A magic suit replaces your favoured suit, and a power replaces your tool. A power does one plain "
                "thing, such as seeing through walls.",
                "魔法スートは得意スートの、超常能力は道具のかわりです。超常能力は「壁の向こうを見通す」のような単純な力にします。",
            ),
            see="magic/#standard",
            gives=_chosen,
            when=lambda way="": not _is_advanced(way),
            left=("favoured_suit", "tool"),
        ),
        Stage(
            hand_buys,
            Text("Cards", "カード"),
            Text(
                "Pick the cards that you were dealt, leaving out any that you spend under the base rules.",
                "配られたカードを選びます。基本ルールでほかの取得に使うカードは除いてください。",
            ),
            see="magic/#advanced",
            when=_is_advanced,
            left=("most_suits", "most_points"),
        ),
        Stage(
            spend_hand,
            Text("Magic and powers", "魔法と超常能力"),
            Text(
                "A suit costs two of its face cards, or one and a joker. A point of rating costs two, or a joker.",
                "魔法スートは同じスートの絵札2枚か、絵札1枚とジョーカー。性能値1点は絵札2枚か、ジョーカー1枚です。",
            ),
            see="powers/#advanced",
            takes=lambda hand: {"hand": hand},
            gives=_bought,
            lacks=lambda result: result.fault,
            when=_is_advanced,
            left=("rating_left",),
            matches=(advanced_creation,),
        ),
    ]
)
