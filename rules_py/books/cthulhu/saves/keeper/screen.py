"""The keeper's screen."""

from rules_py.core import Move, Screen, Text, Tile

from ..moves.combat import Stranger, strike
from ..tiles import AMOUNTS, LOSSES
from .aid import give_aid
from .board import board, foe_tiles, patient_tiles, ticket_tiles
from .fight_moves import (
    FOE_FIGURES,
    add_foe,
    deal_damage,
    edit_foe,
    end_fight,
    figures_of,
    hand_ticket,
    next_round,
    remove_foe,
    restore_hp,
)
from .group_moves import group_new_hour, group_roll_san, group_roll_skill
from .risk import group_scenario_risk
from .state import SCENE, Scene
from .tiles import aid_tiles, row_turn_tiles, strike_tiles
from .turns import change_members_symptom, declare, mark_dodged, mark_prone, overrule

__all__ = ["KEEPER"]

# An enemy who is not saved is attacked round after round, so their figures are kept.
STRIKE = Move(
    strike,
    Text("Attack", "攻撃"),
    tiles=strike_tiles,
    fold=("target", "bullets", "using", "skill", *Stranger._fields, "ignore_armour", "anyway", "needs", "sleepless"),
    kept=Stranger._fields,
)

KEEPER = Screen(
    name="keeper",
    group=SCENE,
    pinned=("round",),
    board=board,
    hand_over=Scene.handed_over,
    main=Move(
        group_roll_skill, Text("Roll", "振る"), kept=("skill", "sleepless"), fold=("modifier", "needs", "sleepless")
    ),
    front=(
        Move(
            group_roll_san,
            Text("Sanity check", "SANチェック"),
            tiles=LOSSES,
            fold=("bta", "mythos_cause", "fumble_from"),
        ),
        Move(group_new_hour, Text("New hour", "次の1時間へ")),
        Move(next_round),
        # Foes come in packs, so the last one's figures are kept for the next.
        Move(add_foe, start={"attacks": [{}]}, kept=FOE_FIGURES),
        Move(restore_hp, Text("Heal", "回復"), tiles=patient_tiles),
    ),
    more=(
        Move(hand_ticket, Text("Give a ticket", "チケットを渡す"), "give_ticket", {"spent": False}, tiles=ticket_tiles),
        Move(hand_ticket, Text("Spend a ticket", "チケット消費"), "spend_ticket", {"spent": True}, tiles=ticket_tiles),
        Move(remove_foe, tiles=foe_tiles, when=lambda state: state.foes),
        Move(end_fight),
        Move(
            group_scenario_risk,
            Text("Scenario risk", "発狂リスク"),
            start={"checks": "0/1d3\n1/1d6"},
            live=True,
            kept=("checks",),
            fold=("fumble_from",),
        ),
    ),
    tiled=(
        STRIKE,
        Move(
            give_aid,
            Text("Treat", "手当て"),
            tiles=aid_tiles,
            fold=("in_combat", "modifier", "anyway", "needs", "sleepless"),
        ),
        Move(declare, Text("Status", "宣言・状態"), tiles=row_turn_tiles),
        Move(edit_foe, start=figures_of, when=lambda state: state.foes),
        Move(overrule),
        Move(change_members_symptom),
        Move(
            deal_damage,
            Text("Damage", "ダメージ"),
            tiles=[Tile(it.label, {"damage": it.label}) for it in AMOUNTS],
            fold=("hits", "ignore_armour"),
        ),
        Move(mark_dodged),
        Move(mark_prone),
    ),
)
