"""An investigator treats a wound, revives someone, or is revived."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, MINOR, Between, InputError, Table, Text, number, rule

from ...checks import OnFailure
from ...symptoms import Needs, Sleepless
from ...terms import LoweredTarget, Modifier
from ...wounds import (
    KIT_BONUS,
    SKILLS,
    Acted,
    Healing,
    InCombat,
    Kit,
    Method,
    OneSkill,
    OnFumble,
    PatientCon,
    RevivalResult,
    begin_revival,
    healing_after,
    revival_after,
    revive,
    roll_treatment,
    skills_of,
    with_kit,
)
from ..state import LOWEST_HP, Investigator
from ..targets import Aim
from .counters import hurt
from .skills import Effort, target_of, use_skills

__all__ = ["OwnRevival", "PatientRevival", "Treatment", "be_revived", "revive_patient", "treat_wound"]

_REVIVAL = Text("Revival", "蘇生")


def _treat(
    t: Table, state: Investigator, every: dict[str, Aim], lead: Text, method: str, kit: str, effort: Effort,
    on_fumble: str, *, in_combat: bool = False,
) -> tuple[Healing, Investigator]:  # fmt: skip
    targets = with_kit(t, {key: target_of(t, every[key], "method") for key in skills_of(method)}, kit)
    t.caption(lead + Text(" + ", "＋").join(SKILLS[key] + f" {target}" for key, target in targets.items()))
    return use_skills(
        t,
        state,
        effort,
        lambda: roll_treatment(t, targets, in_combat=in_combat),
        lambda rolls: healing_after(t, rolls, kit, on_fumble),
    )


class Treatment(NamedTuple):
    healed: Annotated[int, Text("HP healed", "回復量")]
    harm: Annotated[int | None, Text("Damage from a fumble", "ファンブルのダメージ")]
    hp: Annotated[int, Text("Your HP", "自分のHP"), MINOR]
    state: Investigator


@rule("Treat a wound", "手当てをする")
def treat_wound(
    t: Table,
    *,
    state: Investigator,
    now: int,
    method: Method,
    own_wound: Annotated[bool, Text("The wound is your own", "自分の怪我を手当てする")] = False,
    kit: Kit = "none",
    in_combat: InCombat = False,
    needs: Needs = (),
    sleepless: Sleepless = False,
    on_fumble: OnFumble = "patient",
    modifier: Modifier = 0,
    on_failure: OnFailure = "keep",
) -> Treatment:
    """The healing rule with the investigator as healer, with tickets on offer, remembered for growth."""
    lead = Text("Own wound", "自分の手当て") if own_wound else Text("Treatment", "手当て")
    effort = Effort(needs, sleepless, on_failure)
    every = effort.aims(state, now, modifier)
    healing, state = _treat(t, state, every, lead + COLON, method, kit, effort, on_fumble, in_combat=in_combat)
    harm = healing.harm if own_wound or healing.harmed == "healer" else 0
    state = hurt(t, state, harm - healing.healed * own_wound)
    return Treatment(healing.healed, healing.harm or None, state.hp, state)


class PatientRevival(NamedTuple):
    result: RevivalResult
    hp: Annotated[Text, Text("Patient's HP", "倒れた人のHP")]
    state: Investigator


@rule("Revive someone", "蘇生する", odds=())
def revive_patient(
    t: Table,
    *,
    state: Investigator,
    now: int,
    below: Annotated[int, Text("Patient's HP below 0", "HPが0を下回った量"), Between(0, -LOWEST_HP)] = 0,
    con: PatientCon,
    method: OneSkill = "first_aid",
    kit: Kit = "none",
    acted: Acted = False,
    modifier: Modifier = 0,
    effort: Effort,
    on_fumble: OnFumble = "patient",
) -> PatientRevival:
    """The revival rule with the investigator as healer. Ruling: a ticket is offered for the treatment alone."""
    begin_revival(t, method, acted=acted)
    every = effort.aims(state, now, modifier)
    healing, state = _treat(t, state, every, _REVIVAL + COLON, method, kit, effort, on_fumble)
    revival = revival_after(t, healing, -below, con)
    change = Text(f"{number(-below)} → {number(revival.hp)}")
    return PatientRevival(revival.result, change, hurt(t, state, revival.healer_damage or 0))


class OwnRevival(NamedTuple):
    result: RevivalResult
    healer_damage: Annotated[int | None, Text("Damage to the healer", "手当てする側のダメージ")]
    state: Investigator


@rule("Be revived", "蘇生を受ける", odds=())
def be_revived(
    t: Table,
    *,
    state: Investigator,
    skill: Annotated[LoweredTarget, Text("The healer's skill", "手当てする側の技能値")] = 30,
    method: OneSkill = "first_aid",
    kit: Kit = "none",
    acted: Acted = False,
    on_fumble: OnFumble = "patient",
) -> OwnRevival:
    """The revival rule with the investigator as patient."""
    if state.hp > 0:
        raise InputError(
            "state", "Revival is for someone at 0 HP or less.", "蘇生を受けられるのはHPが0以下のときです。"
        )
    target = skill + KIT_BONUS * (kit == "bonus_skill")
    t.caption(Text("Being revived", "蘇生を受ける") + COLON + SKILLS[method] + f" {target}")
    revival = revive.on(t)(
        hp=state.hp, con=state.abilities.con, method=method, first_aid=skill, medicine=skill,
        kit=kit, acted=acted, on_fumble=on_fumble,
    )  # fmt: skip
    return OwnRevival(revival.result, revival.healer_damage, hurt(t, state, state.hp - revival.hp))
