"""How a saved investigator meets the book's other calculators: what it fills in, and what their results do to it."""

from collections.abc import Sequence

from rules_py.core import AnyRule, InputError

from ..abilities import Abilities, derived_values
from ..bta import BtaPrice, bta_price
from ..caps import RETURNING_DODGE, Interlude, Share, Standing, interlude, returning_skills
from ..checks import CheckWithTickets, check_with_tickets
from ..creation import RolledAbilities, roll_abilities
from ..defence import Defence, defend
from ..madness import IndefiniteMadness, TemporaryMadness, indefinite_madness, temporary_madness
from ..points import Purchase, SpentPoints, spend_points
from ..review import Review, review_sheet
from ..sanity import SanityCheck, sanity_check
from ..sanity_scene import SanityFlow, sanity_flow
from ..skills import Skill
from ..symptoms import Suffocation, suffocation
from ..wounds import Revival, revive
from .moves.rolls import after_sanity, with_temporary
from .state import TRACKER, Affliction, Investigator

__all__: list[str] = []


def _fills(state: Investigator, rule: AnyRule, now: int) -> dict[str, object]:
    # A pasted sheet is someone else's, and BTA has no price until it has been used.
    if rule is review_sheet or (rule is bta_price and not (state.mythos and state.bta_uses)):
        return {}
    targets, abilities = state.targets(), state.abilities
    healer = {key: max(1, targets[key]) for key in ("first_aid", "medicine")}
    if rule is revive:
        return {"hp": state.hp, "con": abilities.con} if state.hp <= 0 else dict(healer)
    if rule is defend:
        return {"skill": max(1, targets["dodge"])}
    return {
        **healer,
        **({} if state.mythos else {"bta": False}),
        "kept": state.standing.kept,
        "one_on_one": state.standing.one_on_one,
        "dodge_occupational": state.standing.dodge_occupational,
        "occupational": state.standing.dodge_occupational,
        "abilities": abilities,
        "con": abilities.con,
        "dex": abilities.dex,
        "edu": abilities.edu,
        "idea": abilities.int * 5,
        "skills": tuple(it for it in state.skills if it.value > RETURNING_DODGE),
        "san": state.san,
        "lost_this_hour": state.lost_this_hour,
        "symptoms": state.symptoms(now),
        "tickets": state.tickets,
        "mythos": state.mythos,
        "uses": state.bta_uses,
    }


TRACKER._fills = _fills


@TRACKER.creates(review_sheet)
def _from_a_paste(result: Review) -> Investigator:
    return result.investigator


@TRACKER.creates(roll_abilities)
def _from_the_dice(result: RolledAbilities) -> Investigator:
    return Investigator.fresh(result.abilities)


@TRACKER.creates(derived_values)
def _from_abilities(abilities: Abilities) -> Investigator:
    return Investigator.fresh(abilities)


@TRACKER.creates(spend_points)
def _from_points(result: SpentPoints, abilities: Abilities, purchases: Sequence[Purchase]) -> Investigator:
    return _spend_points(Investigator.fresh(abilities), result, abilities, purchases)


@TRACKER.applies(spend_points)
def _spend_points(
    state: Investigator, result: SpentPoints, abilities: Abilities, purchases: Sequence[Purchase]
) -> Investigator:
    if state.standing.returning:
        raise InputError(
            "purchases",
            "These points are for a new investigator, and would replace this one's grown skills.",
            "ポイントの割り振りは新規探索者のためのものです。反映すると、成長した技能が消えてしまいます。",
        )
    if abilities != state.abilities:
        fresh = Investigator.fresh(abilities)
        state = state._replace(abilities=abilities, hp=fresh.hp, mp=fresh.mp, san=min(fresh.san, state.max_san))
    occupational = any(it.skill == "dodge" and it.occupation for it in purchases)
    return state.with_skills(result.skills)._replace(standing=state.standing._replace(dodge_occupational=occupational))


@TRACKER.applies(returning_skills)
def _return(state: Investigator, kept: str | None, dodge_occupational: bool, one_on_one: bool) -> Investigator:
    return state._replace(standing=Standing(True, dodge_occupational, one_on_one, kept))


@TRACKER.applies(interlude)
def _take_the_interlude(state: Investigator, result: Interlude, shares: Sequence[Share]) -> Investigator:
    if not result.declaration:
        raise InputError(
            "shares", f"Place from 1 to {result.points} points.", f"1〜{result.points}ポイントを割り振ってください。"
        )
    for share in shares:
        unlisted = Skill(share.skill, state.base(share.skill) or 1, share.detail)
        # A speciality need not be typed again when the sheet has just one.
        alike = [it for it in state.skills if it.skill == share.skill and not share.detail]
        skill = alike[0] if len(alike) == 1 else state.every_skill().get(unlisted.id, unlisted)
        state = state.raised(skill, share.points)
    return state


@TRACKER.applies(sanity_flow)
def _after_the_flow(state: Investigator, result: SanityFlow, now: int, bta: bool, tickets: int) -> Investigator:
    return after_sanity(state, result, now, bta=bta, tickets=tickets)


@TRACKER.applies(sanity_check)
def _after_the_check(state: Investigator, result: SanityCheck, bta: bool) -> Investigator:
    return state.shaken(result.loss, bta=bta).with_tickets(result.ticket)


@TRACKER.applies(temporary_madness)
def _go_mad_for_a_while(state: Investigator, result: TemporaryMadness, now: int) -> Investigator:
    return with_temporary(state, result, now)


@TRACKER.applies(indefinite_madness)
def _go_mad(state: Investigator, result: IndefiniteMadness, now: int) -> Investigator:
    return state.afflicted(Affliction(result.symptom), now)


@TRACKER.applies(suffocation)
def _suffocate(state: Investigator, result: Suffocation) -> Investigator:
    return state.healed(-result.damage)


@TRACKER.applies(check_with_tickets)
def _spend_tickets(state: Investigator, result: CheckWithTickets, tickets: int) -> Investigator:
    return state.with_tickets(result.tickets - tickets)


@TRACKER.applies(defend)
def _defend(state: Investigator, result: Defence, method: str) -> Investigator:
    hurt = state.healed(-result.damage)
    return hurt.after_roll("dodge", result.verdict) if method == "dodge" else hurt


@TRACKER.applies(revive)
def _revive(state: Investigator, result: Revival, hp: int, method: str) -> Investigator:
    """The investigator is the patient if they have fallen, and otherwise the healer."""
    if state.hp <= 0:
        return state.healed(result.hp - hp)
    verdict = result.healing.first_aid_roll or result.healing.medicine_roll
    hurt = state.healed(-(result.healer_damage or 0))
    return hurt.after_roll(method, verdict) if verdict else hurt


@TRACKER.applies(bta_price)
def _pay_for_bta(state: Investigator, result: BtaPrice) -> Investigator:
    return state.after_bta_price(result.mythos)
