"""The keeper's record of a fight: foes, wounds, who has dodged or fallen, and the round (【戦闘ルール】)."""

from typing import Annotated, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    Among,
    DiceText,
    Hint,
    InputError,
    Part,
    Table,
    Text,
    Words,
    number,
    rule,
    squeeze,
)

from ...abilities import damage_bonus
from ...combat import Bullets
from ...defence import roll_blow
from ...terms import ATTACKERS_DB, DB, Armour, Damage, IgnoreArmour
from ..moves.counters import Amount, gain, lose, warn_if_fallen
from .seat import Seat
from .state import (
    FOE,
    FOES,
    LAST_ROUND,
    MOST_DAMAGE,
    MOST_FOES,
    ROUND,
    AnInvestigator,
    Anyone,
    Foe,
    FoeAttacks,
    FoeDex,
    FoeDodge,
    FoeHp,
    IsMythos,
    Member,
    Person,
    Scene,
    free_suffix,
)

__all__ = [
    "Noted",
    "add_foe", "deal_damage", "edit_foe", "end_fight", "hand_ticket", "next_round", "remove_foe",
    "restore_hp",
]  # fmt: skip

_LONGEST_NAME = 40
_ATTACKER = Text("Attacker", "攻撃する探索者")

AFoe = Annotated[str, FOE, Among(lambda it: it.names_of(Foe))]
FoeName = Annotated[str, Text("Name", "名前"), Words(_LONGEST_NAME)]
FOE_FIGURES = ("name", "dex", "hp", "armour", "dodge", "mythos", "attacks")


class Noted(NamedTuple):
    change: Annotated[Text, Text("Change", "変化")]
    state: Scene


@rule("Add a foe", "敵を追加")
def add_foe(
    t: Table,
    *,
    state: Scene,
    name: FoeName = "",
    dex: FoeDex = 10,
    hp: FoeHp = 10,
    armour: Armour = 0,
    dodge: FoeDodge = 0,
    mythos: IsMythos = False,
    attacks: FoeAttacks = (),
) -> Noted:
    """Bring in a foe. A name that is in use gets a number, which stays when the others have gone."""
    if len(state.foes) >= MOST_FOES:
        raise InputError("state", f"A scene holds {MOST_FOES} foes.", f"敵は{MOST_FOES}体までです。")
    suffix = free_suffix(name, {squeeze(it.en) for it in state.names().values()}) if name else ""
    # Reading the rows is what gives the new one its id.
    new = Foe(name + suffix, dex, hp, armour, dodge=dodge, attacks=attacks, mythos=mythos)
    after = state._replace(foes=FOES.parse((*state.foes, new)))
    foe = after.foes[-1]
    t.caption(after.names()[foe.key] + Text(" joins the scene", "が登場"))
    return Noted(_in_brief(foe), after)


@rule("Edit a foe", "敵を編集")
def edit_foe(
    t: Table,
    *,
    state: Scene,
    who: AFoe,
    name: FoeName = "",
    dex: FoeDex,
    hp: FoeHp,
    armour: Armour = 0,
    dodge: FoeDodge = 0,
    mythos: IsMythos = False,
    attacks: FoeAttacks = (),
) -> Noted:
    """Give a foe new figures in place of all that `add_foe` gave it. Its wounds and its marks stay."""
    [foe] = (it for it in state.foes if it.key == who)
    foe = foe._replace(name=name, dex=dex, hp=hp, armour=armour, dodge=dodge, mythos=mythos, attacks=attacks)
    after = state.updated(foe)
    t.caption(after.names()[who] + COLON + Text("Edited", "編集"))
    return Noted(_in_brief(foe), after)


def figures_of(state: Scene, who: str = "") -> dict[str, object]:
    """Return what `edit_foe` starts from: the figures of the foe that is chosen, or else of the first."""
    foe = next((it for it in state.foes if it.key == who), state.foes[0] if state.foes else Foe())
    return {name: getattr(foe, name) for name in FOE_FIGURES}


def _in_brief(foe: Foe) -> Text:
    return COMMA.join([f"DEX {foe.dex}", f"HP {foe.hp}", *([armour_of(foe)] if foe.armour else [])])


def armour_of(person: Person) -> Text:
    """Put someone's armour into words."""
    return Text(f"Armour {person.armour}", f"装甲{person.armour}")


@rule("Remove a foe", "敵を外す")
def remove_foe(t: Table, *, state: Scene, who: AFoe) -> Noted:
    """Take a foe out of the scene."""
    t.caption(state.names()[who] + Text(" leaves the scene", "が退場"))
    left = tuple(it for it in state.foes if it.key != who)
    return Noted(Text("Foes", "敵の数") + f" {len(state.foes)} → {len(left)}", state._replace(foes=left))


def change_hp(t: Table, state: Scene, who: str, by: int) -> Noted:
    """Hurt or heal anyone."""
    before = state.people()[who]
    after: Person
    if isinstance(before, Member):
        after = before._replace(character=before.character.healed(by))
        warn_if_fallen(t, before.character, after.character)
    else:
        after = before._replace(damage=max(0, min(MOST_DAMAGE, before.damage - by)))
    return Noted(Text(f"HP {number(before.hp_left)} → {number(after.hp_left)}"), state.updated(after))


def with_bonus(state: Scene, damage: str, attacker: str | None) -> str:
    """Put the attacker's damage bonus in the place of any DB."""
    if not DB.is_in(damage):
        return damage
    member = next((it for it in state.members if it.key == attacker), None)
    if member and (bonus := damage_bonus(member.character.abilities)):
        return DB.rolled_as(damage, bonus)
    choose = Text(" Or choose the investigator who attacks.", "または、攻撃する探索者を選んでください。")
    raise InputError("damage", ATTACKERS_DB.ask + ("" if attacker else choose))


@rule("Deal damage", "ダメージを与える", odds=())
def deal_damage(
    t: Table,
    *,
    state: Scene,
    who: Anyone,
    damage: Annotated[
        Damage, Hint("Before armour; dice too", "装甲適用前。ダイス式も可"), DiceText(name=DB, keeps_name=True)
    ],
    hits: Bullets = 1,
    ignore_armour: IgnoreArmour = False,
    attacker: Annotated[
        str | None,
        _ATTACKER,
        Hint("For DB in the damage", "ダメージにDBと書くとき"),
        Among(lambda it: it.names_of(Member)),
    ] = None,
) -> Noted:
    """Hurt an investigator or a foe. Their armour comes off each hit."""
    damage = with_bonus(state, damage, attacker)
    armour = 0 if ignore_armour else state.people()[who].armour
    blow = Text("Damage", "ダメージ") + f" {damage}" + f" × {hits}" * (hits > 1)
    less = Text(f", armour {armour}", f"、装甲{armour}") if armour else ""
    t.caption(state.names()[who] + COLON + blow + less)
    return change_hp(t, state, who, -t.repeat(hits, Part(roll_blow, damage, armour)))


@rule("Restore HP", "HPを回復する")
def restore_hp(t: Table, *, state: Scene, who: Anyone, amount: Amount = 1) -> Noted:
    """Heal an investigator or a foe, up to their maximum."""
    t.caption(state.names()[who] + COLON + Text("Heal", "回復") + f" {amount}")
    return change_hp(t, state, who, amount)


@rule("Give or take a ticket", "チケットを増減する")
def hand_ticket(
    t: Table,
    *,
    state: Scene,
    now: int,
    who: AnInvestigator,
    spent: Annotated[bool, Text("It is spent", "消費する")] = False,
) -> Noted:
    """Award a critical ticket, or strike off one that was spent elsewhere, as on another's roll."""
    member, name = state.member(who), state.names()[who]
    t.caption(
        name + COLON + (Text("Spend a ticket", "チケット消費") if spent else Text("Take a ticket", "チケット獲得"))
    )
    handed = (lose if spent else gain).on(Seat(t, name))(state=member.character, now=now, amount=1, what="tickets")
    return Noted(handed.change, state.updated(member._replace(character=handed.state)))


@rule("Next round", "次のラウンド")
def next_round(t: Table, *, state: Scene) -> Noted:
    """Everyone may act and dodge again. Whoever fell stays down until their turn in the new round."""
    if state.round == LAST_ROUND:
        raise InputError("state", f"The count stops at round {LAST_ROUND}.", f"ラウンドは{LAST_ROUND}までです。")
    t.caption("Next round", "次のラウンド")
    names, after = state.names(), state._replace(round=state.round + 1)
    for key, person in state.people().items():
        fight = state.condition(person).next_round()
        after = after.with_condition(person, fight)
        if fight.prone:
            t.warn(names[key] + Text(" is prone until their turn.", "は自分のターンまで転倒しています。"))
    return Noted(ROUND + f" {state.round} → {after.round}", after)


@rule("End the fight", "戦闘終了")
def end_fight(t: Table, *, state: Scene) -> Noted:
    """Remove every foe, stand everyone up, and count rounds from 1 again."""
    t.caption("The fight ends", "戦闘終了")
    after = state
    for person in state.people().values():
        after = after.with_condition(person, state.condition(person).after_fight())
    changes = [ROUND + f" {state.round} → 1"] * (state.round > 1)
    changes += [Text("Foes", "敵の数") + f" {len(state.foes)} → 0"] * bool(state.foes)
    return Noted(COMMA.join(changes or [Text("Marks cleared", "状態を解除")]), after._replace(foes=(), round=1))
