"""The numbers that a saved character lends to the book's calculators."""

from ..cards import card_scores
from ..combat import evade, extra_damage, hit, missiles, movement, resistances
from ..equipment import MOST_SILVER, money, shopping
from ..scores import armoured_agi
from ..skills import skill, skill_points
from ..terms import SCORES
from ..vitals import max_hp, max_mp
from .state import TRACKER, Character

Lent = dict[str, object]


def _scores(**scores: int | None) -> Lent:
    """Leave out a score that is blank, or beyond what a calculator takes."""
    return {name: score for name, score in scores.items() if score in SCORES}


@TRACKER.lends(skill, missiles)
def _level(state: Character) -> Lent:
    return {"level": state.level}


@TRACKER.lends(max_hp)
def _for_hp(state: Character) -> Lent:
    return _level(state) | _scores(vit=state.score("VIT"))


@TRACKER.lends(max_mp)
def _for_mp(state: Character) -> Lent:
    return _level(state) | _scores(men=state.score("MEN"))


@TRACKER.lends(resistances)
def _for_resistances(state: Character) -> Lent:
    return _for_hp(state) | _for_mp(state)


@TRACKER.lends(hit)
def _for_hit(state: Character) -> Lent:
    lent = _scores(dex=state.score("DEX"))
    if state.weapons:
        weapon = state.weapons[0]
        lent |= {"weapon_skill": state.skill_level(weapon.skill) or 0, "adjustment": weapon.adjustment}
    return lent


@TRACKER.lends(evade)
def _for_evade(state: Character) -> Lent:
    return _scores(agi=state.score("AGI")) | {"evade_skill": state.evade_skill, "shield": state.shield}


@TRACKER.lends(extra_damage)
def _for_extra_damage(state: Character) -> Lent:
    return _scores(strength=state.score("STR")) | {"damage_skill": state.damage_skill}


@TRACKER.lends(movement)
def _for_movement(state: Character) -> Lent:
    return _scores(agi=state.score("AGI"))


@TRACKER.lends(armoured_agi)
def _for_armour(state: Character) -> Lent:
    return _scores(agi=state.score("AGI", armoured=False)) | {"armour": state.armour}


@TRACKER.lends(card_scores)
def _three_cards(state: Character) -> Lent:
    return {"cards": state.hand()[:3]} if state.hand() else {}


@TRACKER.lends(skill_points)
def _for_skill_points(state: Character) -> Lent:
    return {"level": state.first_level, "plus_one": state.cards.plus_one is not None}


@TRACKER.lends(money)
def _for_money(state: Character) -> Lent:
    return {"level": state.first_level, "cards": state.hand()} if state.hand() else {"level": state.first_level}


@TRACKER.lends(shopping)
def _for_shopping(state: Character) -> Lent:
    """What is owned is paid for already, so the list begins empty."""
    purse = state.purse()
    return {} if purse is None else {"purse": min(max(0, purse), MOST_SILVER), "items": ()}
