"""The play screen: what the field card allows, what is maintained, and HP."""

from collections.abc import Iterable, Iterator

from rules_py.core import COMMA, Board, Move, Row, Screen, Status, Text, Tile, squeeze

from ..growth import POINT_PRICE, PRICED_AS, power_cost, suit_cost
from ..settings import POWER_PRICE
from ..terms import MOST_SUITS, SUITS, TOP_RATING
from ..upkeep import hand_size
from .lending import next_step
from .moves.growing import NEW, buy_suit, gain_xp, raise_power
from .moves.hit_points import change_hp, heal, take_damage
from .moves.maintaining import EVERYTHING, end_effect, maintain, stop_maintaining
from .state import Caster
from .summary import field_card, hand_trouble, vitals

__all__ = ["SCREEN"]


def _statuses(state: Caster) -> Iterator[Status]:
    suits = [f"{SUITS[suit].symbol} " + SUITS[suit] for suit in state.magic_suits]
    yield Status(Text("Magic suits: ", "魔法スート：") + COMMA.join(suits or [Text("none", "なし")]))
    if trouble := hand_trouble(state):
        yield Status(trouble)


def _upkeep(state: Caster) -> Board:
    kept, stop = [Status(Text("Maintained", "維持中"))], Text("Stop", "維持をやめる")
    rows = [Row(name, (), kept, [Tile(stop, {"effect": id}, move="end_effect")]) for name, id in state.maintained]
    return Board((), rows)


def _amounts(name: str, amounts: Iterable[int]) -> list[Tile]:
    return [Tile(str(amount), {name: amount}) for amount in amounts]


def _idle_powers(state: Caster) -> list[Tile]:
    kept = {squeeze(effect.name) for effect in state.maintained}
    idle = (power.name for power in state.powers if squeeze(power.name) not in kept)
    return [Tile(name, {"effect": name}) for name in idle]


def _priced(state: Caster, label: Text | str, inputs: dict[str, object], xp: int) -> Tile:
    return Tile(label, inputs, Text(f"{xp} XP", f"{xp}点"), barred=xp > state.xp)


def _suits(state: Caster) -> list[Tile]:
    if len(state.magic_suits) == MOST_SUITS:
        return []
    xp = suit_cost(**next_step(len(state.magic_suits))).xp
    wanted = {suit: card for suit, card in SUITS.items() if suit not in state.magic_suits}
    return [_priced(state, Text(card.en, card.ja), {"suit": suit}, xp) for suit, card in wanted.items()]


def _powers(state: Caster) -> list[Tile]:
    # A power has no id, because results hold powers too. Each tile finishes the move, so no place is ever kept.
    return [
        _priced(state, name, {"which": place}, power_cost(**next_step(rating)).xp)
        for place, (name, rating) in enumerate(state.powers, 1)
        if rating < TOP_RATING
    ]


def _raising(current: int = 0) -> dict[str, object] | None:
    return {} if current else None


def _new_power(reading: str) -> Move:
    """Make the button for one reading of the price, as a label cannot follow a setting."""
    xp = POINT_PRICE(held=PRICED_AS[reading] or 0)
    return Move(
        raise_power,
        Text(f"New power ({xp} XP)", f"能力を得る（{xp}点）"),
        name="new_power" if reading == POWER_PRICE.default else f"new_power_by_{reading}",
        given={"which": NEW},
        when=lambda: POWER_PRICE.value == reading,
        matches=(power_cost,),
        carry=lambda current=0: None if current or POWER_PRICE.value != reading else {},
    )


SCREEN = Screen(
    vitals,
    pinned=("hp", "hand", "xp"),
    statuses=_statuses,
    board=_upkeep,
    main=Move(
        field_card,
        Text("Field card", "場札"),
        kept=("field_suit", "field_rank", "tool"),
        fold=("tool",),
        live=True,
    ),
    front=(
        Move(take_damage, Text("Damage", "ダメージ"), tiles=_amounts("amount", range(1, 7))),
        Move(heal, Text("Heal", "回復"), tiles=_amounts("amount", range(1, 7))),
        Move(maintain, Text("Maintain", "維持する"), tiles=_idle_powers, matches=(hand_size,)),
    ),
    more=(
        Move(gain_xp, Text("Gain experience", "経験点を得る"), tiles=_amounts("gained", (1, 5, 10, 20, 50, 100))),
        Move(buy_suit, Text("Buy a suit", "スートを増やす"), tiles=_suits, when=_suits, matches=(suit_cost,)),
        Move(
            raise_power,
            Text("Raise a power", "能力を伸ばす"),
            given={"name": ""},
            tiles=_powers,
            when=_powers,
            matches=(power_cost,),
            carry=_raising,
        ),
        *map(_new_power, PRICED_AS),
        Move(
            stop_maintaining,
            Text("Stop all effects", "維持をすべてやめる"),
            given={"effect": EVERYTHING},
            when=lambda state: len(state.maintained) > 1,
        ),
    ),
    tiled=(Move(end_effect), Move(change_hp)),
    dice=False,
)
