"""An investigator's play screen."""

from collections.abc import Mapping

from rules_py.core import AnyRule, Move, Screen, Text, Tile

from ..abilities import Abilities
from ..bta import bta_price
from ..caps import interlude, returning_skills
from ..checks import check, check_with_tickets
from ..combat import attack
from ..defence import cover, defend, parry
from ..growth import skill_growth
from ..madness import TABLES, indefinite_madness, temporary_madness
from ..madness_rows import NAMES
from ..points import spend_points
from ..sanity import sanity_check
from ..sanity_risk import bta_worth
from ..sanity_scene import sanity_flow
from ..symptoms import suffocation
from ..wounds import heal, revive
from . import tiles
from .keeper.aid import give_aid
from .keeper.fight_moves import end_fight, next_round
from .keeper.screen import STRIKE
from .keeper.state import Scene, key_of
from .keeper.tiles import own_aid_tiles, own_strike_tiles, turn_tiles
from .keeper.turns import ACTIONS, declare, overrule
from .moves.combat import roll_defence
from .moves.counters import adjust, gain, lose
from .moves.growth import end_scenario, place_interlude, return_to_play, take_interlude
from .moves.points import can_respend, points_of, set_skills
from .moves.sanity import go_mad, roll_san, suffocate
from .moves.skills import roll_skill
from .moves.upkeep import change_symptom, new_hour
from .moves.wounds import be_revived, revive_patient, treat_wound
from .state import Investigator
from .summary import statuses, summary

__all__ = ["SCREEN"]

Carried = Mapping[str, object] | None

_IN_MADNESS = ("needs", "sleepless")
_ALL_DAY = ("sleepless",)


def _by_an_investigator(mythos_creature: bool = False) -> Carried:
    return None if mythos_creature else {}


def _with_their_own_skill(mythos_attacker: bool = False) -> Carried:
    return None if mythos_attacker else {"skill": None}


def _as_healer(state: Investigator, hp: int = 0) -> Carried:
    return {"below": -hp} if state.hp > 0 else None


def _as_patient(state: Investigator, method: str = "first_aid", first_aid: int = 30, medicine: int = 5) -> Carried:
    return {"skill": first_aid if method == "first_aid" else medicine} if state.hp <= 0 else None


def _table_of(rule: AnyRule) -> Carried:
    return {"table": "temporary" if rule is temporary_madness else "indefinite"}


def _if_played_here(played_here: bool = True) -> Carried:
    return {} if played_here else None


def _if_own(state: Investigator, abilities: Abilities | None = None) -> Carried:
    return {} if abilities == state.abilities else None


def _as_who(save: str) -> Mapping[str, str]:
    return {"who": key_of(save)}


def _as_anyone(_save: str) -> Mapping[str, str]:
    return {}


def _is_fighting(state: Investigator, group: Scene | None) -> bool:
    return state.fight.is_fighting or bool(group and (group.foes or group.round > 1))


def _counter(rule: AnyRule, name: str, what: str, label: Text) -> Move:
    return Move(rule, label, name, given={"what": what} | (_NO_BLOW if rule is lose else {}), tiles=tiles.AMOUNTS)


_NO_BLOW = {"ignore_armour": False}
_ONE_TICKET = {"what": "tickets", "amount": 1}

SCREEN = Screen(
    vitals=summary,
    pinned=("san", "hp/max_hp", "mp", "tickets"),
    shown=("lost_this_hour", "to_madness"),
    statuses=statuses,
    main=Move(
        roll_skill, tiles=tiles.skill_tiles, fold=_IN_MADNESS, kept=_ALL_DAY, matches=(check, check_with_tickets)
    ),
    front=(
        Move(
            roll_san,
            Text("Sanity check", "SANチェック"),
            tiles=tiles.LOSSES,
            fold=("mythos_cause", "fumble_from"),
            matches=(sanity_flow, sanity_check, bta_worth),
        ),
        Move(lose, Text("Damage", "ダメージ"), "damage", {"what": "hp"}, fold=("ignore_armour",), tiles=tiles.AMOUNTS),
        _counter(gain, "heal", "hp", Text("Heal", "回復")),
        Move(
            roll_defence,
            Text("Dodge", "回避"),
            tiles=tiles.defence_tiles,
            fold=("modifier", "bullets", "armour", "ignore_armour", "attempt", "anyway", *_IN_MADNESS),
            kept=("armour", *_ALL_DAY),
            matches=(defend, parry, cover),
            carry=_by_an_investigator,
        ),
        STRIKE._replace(
            name="roll_attack",
            tiles=own_strike_tiles,
            kept=(*STRIKE.kept, *_ALL_DAY),
            matches=(attack,),
            carry=_with_their_own_skill,
            as_member=_as_who,
        ),
        Move(be_revived, fold=("acted",), when=lambda state: state.hp <= 0, matches=(revive,), carry=_as_patient),
        Move(
            declare,
            ACTIONS["get_up"],
            "get_up",
            {"action": "get_up", "other": None},
            when=lambda state: state.fight.rising,
            as_member=_as_who,
        ),
        Move(next_round, when=_is_fighting, as_member=_as_anyone),
        Move(end_fight, when=_is_fighting, as_member=_as_anyone),
        Move(place_interlude, when=lambda state: state.unplaced, preview=("left",)),
    ),
    more=(
        Move(
            give_aid,
            Text("Treat or revive", "手当て・蘇生"),
            tiles=own_aid_tiles,
            fold=("in_combat", "modifier", "anyway", *_IN_MADNESS),
            kept=_ALL_DAY,
            matches=(heal,),
            as_member=_as_who,
        ),
        Move(declare, Text("Status", "宣言・状態"), tiles=turn_tiles, as_member=_as_who),
        _counter(lose, "spend_mp", "mp", Text("Spend MP", "MP消費")),
        _counter(gain, "regain_mp", "mp", Text("Regain MP", "MP回復")),
        _counter(lose, "lose_san", "san", Text("Lose SAN", "SAN減少")),
        _counter(gain, "regain_san", "san", Text("Regain SAN", "SAN回復")),
        Move(gain, Text("Take a ticket", "チケット獲得"), "take_ticket", _ONE_TICKET),
        Move(
            lose,
            Text("Spend a ticket", "チケット消費"),
            "spend_ticket",
            _ONE_TICKET | _NO_BLOW,
            when=lambda state: state.tickets,
        ),
        Move(new_hour),
        Move(
            go_mad,
            Text("Madness tables", "狂気表"),
            tiles=[Tile(name, {"table": table}) for table, name in TABLES.items()],
            matches=(temporary_madness, indefinite_madness),
            carry=_table_of,
        ),
        Move(
            change_symptom,
            Text("Symptoms", "症状"),
            tiles=tiles.symptom_tiles,
            when=lambda state, now: state.current(now),
        ),
        Move(suffocate, NAMES["suffocation"], matches=(suffocation,)),
        Move(return_to_play, Text("Returning caps", "継続の上限"), tiles=tiles.cap_tiles, matches=(returning_skills,)),
        Move(
            take_interlude, Text("Interlude", "幕間成長"), late=("shares",), matches=(interlude,), carry=_if_played_here
        ),
        Move(end_scenario, Text("End scenario", "シナリオ終了"), matches=(skill_growth, bta_price)),
        Move(
            set_skills,
            start=points_of,
            when=can_respend,
            matches=(spend_points,),
            carry=_if_own,
            preview=("occupation_left", "hobby_left"),
        ),
    ),
    tiled=(
        Move(adjust),
        Move(overrule, as_member=_as_who),
        Move(treat_wound, tiles=tiles.treatment_tiles, fold=("modifier", *_IN_MADNESS), kept=_ALL_DAY),
        Move(
            revive_patient,
            Text("Revive", "蘇生する"),
            tiles=tiles.revival_tiles,
            fold=("acted", "modifier", *_IN_MADNESS),
            kept=_ALL_DAY,
            when=lambda state: state.hp > 0,
            matches=(revive,),
            carry=_as_healer,
        ),
    ),
)
