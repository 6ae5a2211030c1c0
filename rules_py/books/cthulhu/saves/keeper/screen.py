"""The keeper's screen."""

from rules_py.core import Move, Screen, Text, Tile

from ..tiles import LOSSES
from .board import board
from .fight_moves import (
    add_foe,
    deal_damage,
    end_fight,
    hand_ticket,
    mark_dodged,
    mark_prone,
    next_round,
    remove_foe,
    restore_hp,
)
from .group_moves import group_new_hour, group_roll_san, group_roll_skill
from .state import SCENE

__all__ = ["KEEPER"]

_AMOUNTS = [str(amount) for amount in range(1, 13)]

KEEPER = Screen(
    name="keeper",
    group=SCENE,
    pinned=("round",),
    board=board,
    main=Move(
        group_roll_skill, Text("Roll", "振る"), kept=("skill", "sleepless"), fold=("modifier", "needs", "sleepless")
    ),
    front=(
        Move(
            group_roll_san,
            Text("Sanity check", "SANチェック"),
            tiles=LOSSES,
            fold=("bta", "mythos_cause", "fumble_from"),
            kept=("fumble_from",),
        ),
        Move(group_new_hour, Text("New hour", "次の1時間へ")),
        Move(next_round),
        # Foes come in packs, so the last one's figures are kept for the next.
        Move(add_foe, kept=("name", "dex", "hp", "armour")),
        Move(
            restore_hp,
            Text("Heal", "回復"),
            tiles=[Tile(it, {"healed": it}) for it in (*_AMOUNTS[:6], "1d3", "2d3")],
        ),
    ),
    more=(
        Move(
            hand_ticket,
            Text("Tickets", "チケット"),
            tiles=(
                Tile(Text("Give one", "1枚渡す"), {"spent": False}),
                Tile(Text("Spend one", "1枚使う"), {"spent": True}),
            ),
            when=lambda state: state.members,
        ),
        Move(remove_foe, when=lambda state: state.foes),
        Move(end_fight),
    ),
    tiled=(
        Move(
            deal_damage,
            Text("Damage", "ダメージ"),
            tiles=[Tile(it, {"damage": it}) for it in _AMOUNTS],
            fold=("hits", "ignore_armour"),
        ),
        Move(mark_dodged),
        Move(mark_prone),
    ),
)
