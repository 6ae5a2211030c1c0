"""An investigator treats a wound, revives someone, or is revived."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, MINOR, Between, InputError, Table, Text, number, rule

from ...terms import LoweredTarget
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
    Revival,
    RevivalResult,
    begin_revival,
    healing_after,
    revival_after,
    revive,
    roll_treatment,
    skills_of,
    with_kit,
)
from ..condition import Condition, refuse
from ..state import LOWEST_HP, Investigator
from .counters import hurt
from .skills import Effort, target_of, use_skills

__all__ = ["OwnRevival", "PatientRevival", "Treatment", "be_revived", "revive_patient", "treat_wound"]

_REVIVAL = Text("Revival", "蘇生")
_TREATMENT = Text("Treatment", "手当て")
FIGURE_ONLY = Text(
    "No saved patient was chosen, so only the figure was worked out.",
    "保存済みの相手を選んでいないので、数値を求めただけです。相手のHPは変わりません。",
)


class Care(NamedTuple):
    """How a healer goes about it."""

    method: str
    kit: str
    effort: Effort
    on_fumble: str
    anyway: bool = False


def treat(
    t: Table, healer: Investigator, now: int, care: Care, lead: Text, *, in_combat: bool, revives: bool = False
) -> tuple[Healing, Investigator]:
    """Roll the healer's part of any treatment or revival. Ruling: in a fight it is their action for the round."""
    refuse("method", _REVIVAL if revives else _TREATMENT, None if care.anyway else healer.bars("treatment", now))
    every = care.effort.aims(healer, now, anyway=True)
    targets = with_kit(t, {key: target_of(t, every[key], "method") for key in skills_of(care.method)}, care.kit)
    t.caption(lead + COLON + Text(" + ", "＋").join(SKILLS[key] + f" {target}" for key, target in targets.items()))
    in_combat = in_combat or healer.fight.is_fighting
    healing, healer = use_skills(
        t,
        healer,
        care.effort,
        # A revival has its own terms for Medicine, in place of those for treatment in combat.
        lambda: roll_treatment(t, targets, in_combat=in_combat and not revives),
        lambda rolls: healing_after(t, rolls, care.kit, care.on_fumble),
    )
    fight = healer.fight.after_action() if in_combat else healer.fight
    return healing, healer._replace(
        fight=fight.marked("absorbed", on=True) if revives and care.method == "medicine" else fight
    )


def attempt_revival(
    t: Table,
    healer: Investigator,
    now: int,
    care: Care,
    hp: int,
    con: int,
    *,
    acted: bool = False,
    lead: Text = _REVIVAL,
) -> tuple[Revival, Investigator]:
    """Roll a revival for a patient with this HP and CON. Ruling: a ticket is offered for the treatment alone."""
    if care.method not in SKILLS:
        raise InputError("method", "A revival takes one skill, never both.", "蘇生に複合ロールは使えません。")
    begin_revival(t, care.method, acted=acted or (healer.fight.acted and not care.anyway))
    healing, healer = treat(t, healer, now, care, lead, in_combat=True, revives=True)
    revival = revival_after(t, healing, hp, con)
    return revival, hurt(t, healer, revival.healer_damage or 0)


def after_revival(fight: Condition, revival: Revival) -> Condition:
    """Someone saved by the last chance is unconscious, and out of the fight."""
    return fight._replace(unconscious=True, out=True) if revival.result == "unconscious" else fight


def tended(patient: Investigator, healing: Healing) -> Investigator:
    """A treatment that succeeds ends a faint. Ruling: it wakes the unconscious too, who stay out of the fight."""
    if not healing.healed or patient.hp <= 0:
        return patient
    return patient.roused()._replace(fight=patient.fight.marked("unconscious", on=False))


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
    effort: Effort,
    on_fumble: OnFumble = "patient",
) -> Treatment:
    """The healing rule with the investigator as healer, with tickets on offer, remembered for growth."""
    lead = Text("Own wound", "自分の手当て") if own_wound else _TREATMENT
    care = Care(method, kit, effort, on_fumble)
    healing, state = treat(t, state, now, care, lead, in_combat=in_combat)
    if not own_wound:
        t.warn(FIGURE_ONLY)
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
    effort: Effort,
    on_fumble: OnFumble = "patient",
) -> PatientRevival:
    """The revival rule with the investigator as healer, for a patient who is not saved."""
    care = Care(method, kit, effort, on_fumble)
    revival, state = attempt_revival(t, state, now, care, -below, con, acted=acted)
    t.warn(FIGURE_ONLY)
    return PatientRevival(revival.result, Text(f"{number(-below)} → {number(revival.hp)}"), state)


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
    state = tended(hurt(t, state, state.hp - revival.hp), revival.healing)
    return OwnRevival(revival.result, revival.healer_damage, state._replace(fight=after_revival(state.fight, revival)))
