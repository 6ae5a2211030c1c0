"""What a saved investigator lends to the book's calculators, and which of them make a new one."""

from rules_py.core import AnyRule

from ..abilities import derived_values
from ..bta import bta_price
from ..caps import RETURNING_DODGE, dodge_cap, returning_skills
from ..checks import check_with_tickets
from ..defence import cover, defend, parry
from ..points import spend_points
from ..review import Review, review_sheet
from ..sanity import sanity_check
from ..sanity_risk import bta_worth
from ..sanity_scene import sanity_flow
from ..scenario import scenario_risk
from ..settings import MOST_TICKETS, SKILL_CAP
from ..symptoms import skill_in_madness, suffocation
from ..wounds import SKILLS, heal, revive
from .moves.points import points_of
from .moves.sanity import mind_of
from .state import TRACKER, Investigator, Profile
from .targets import aims

__all__: list[str] = []

Loan = dict[str, object]


@TRACKER.lends(spend_points)
def _points(state: Investigator) -> Loan:
    return {"abilities": state.abilities, **points_of(state)}


@TRACKER.lends(derived_values)
def _abilities(state: Investigator) -> Loan:
    return {"abilities": state.abilities}


@TRACKER.lends(dodge_cap)
def _dodge_cap(state: Investigator) -> Loan:
    return {"dex": state.abilities.dex, "occupational": state.standing.dodge_occupational}


@TRACKER.lends(returning_skills)
def _high_skills(state: Investigator) -> Loan:
    return {
        "skills": tuple(it for it in state.skills if it.value > min(RETURNING_DODGE, SKILL_CAP.value)),
        "edu": state.abilities.edu,
        "kept": state.standing.kept,
        "dodge_occupational": state.standing.dodge_occupational,
        "one_on_one": state.standing.one_on_one,
    }


@TRACKER.lends(check_with_tickets)
def _tickets(state: Investigator) -> Loan:
    return {"tickets": min(state.tickets, MOST_TICKETS.value)}


@TRACKER.lends(sanity_check, sanity_flow, bta_worth)
def _mind(state: Investigator, rule: AnyRule, now: int) -> Loan:
    # An example's BTA would be an error for someone who has no Mythos.
    mind = {**mind_of(state, now), **_tickets(state)} | ({} if state.mythos else {"bta": False})
    return {name: value for name, value in mind.items() if name in rule.inputs}


@TRACKER.lends(scenario_risk)
def _san(state: Investigator) -> Loan:
    # Idea would add a column that the reader has not asked for.
    return {"san": state.san}


@TRACKER.lends(bta_price)
def _bta_uses(state: Investigator) -> Loan:
    # BTA has no price until it has been used.
    return {"mythos": state.mythos, "uses": state.bta_uses} if state.mythos and state.bta_uses else {}


@TRACKER.lends(skill_in_madness)
def _symptoms(state: Investigator, now: int) -> Loan:
    return {"symptoms": state.symptoms(now)}


@TRACKER.lends(suffocation)
def _con(state: Investigator) -> Loan:
    return {"con": state.abilities.con}


@TRACKER.lends(cover)
def _dex(state: Investigator) -> Loan:
    return {"dex": state.abilities.dex} | ({"acted": True} if state.fight.acted else {})


@TRACKER.lends(defend)
def _dodge(state: Investigator, now: int) -> Loan:
    declared = {"full_dodge": True} if state.fight.full_dodge else {}
    worn = {"armour": state.armour} if state.armour else {}
    return {"skill": aims(state, now)["dodge"].target, **declared, **worn}


@TRACKER.lends(parry)
def _parries(state: Investigator) -> Loan:
    return {"attempt": state.fight.parries + 1} if state.fight.parries else {}


def _healer(state: Investigator, now: int) -> dict[str, int]:
    every = aims(state, now)
    return {key: every[key].target for key in SKILLS}


@TRACKER.lends(heal)
def _treatment(state: Investigator, now: int) -> Loan:
    targets = _healer(state, now)
    at_zero = tuple(key for key, target in targets.items() if not target)
    return {key: max(1, target) for key, target in targets.items()} | {"at_zero": at_zero}


@TRACKER.lends(revive)
def _patient_or_healer(state: Investigator, now: int) -> Loan:
    return {"hp": state.hp, "con": state.abilities.con} if state.hp <= 0 else dict(_healer(state, now))


@TRACKER.creates(review_sheet)
def _from_a_paste(result: Review, state: Investigator | None = None) -> Investigator:
    """Over a saved `state`, a paste leaves what play has recorded, and whatever it has nothing to say about."""
    new = result.investigator
    if state is None:
        return new
    return state._replace(
        **{
            name: getattr(new, name)
            for name in ("name", "san", "hp", "mp", "mythos", "abilities", "skills", "standing")
        },
        tickets=new.tickets or state.tickets,
        profile=Profile(*(pasted or saved for pasted, saved in zip(new.profile, state.profile, strict=True))),
        weapons=new.weapons or state.weapons,
        purchases=new.purchases or (state.purchases if new.skills == state.skills else ()),
    )
