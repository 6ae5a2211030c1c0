"""What follows when the sheet is edited: HP, MP, SAN and base values from the abilities, and points from the skills."""

from ..abilities import max_hp, starting_san
from .state import TRACKER, Investigator

__all__: list[str] = []


@TRACKER.follows
def _follow(before: Investigator, after: Investigator) -> Investigator:
    if after.abilities != before.abilities:
        return _rebased(before, _with_new_maximums(before, after))
    return _with_points_in_place(before, after) if after.skills != before.skills else after


def _refilled(value: int, was_most: int, most: int) -> int:
    """Ruling: a full value stays full, and any other stays as it is unless that is now too high."""
    return value if most == was_most else most if value == was_most else min(value, most)


def _with_new_maximums(before: Investigator, after: Investigator) -> Investigator:
    old, new = before.abilities, after.abilities
    # POW sets only the starting SAN, so it is no ceiling for someone who has lost or regained any.
    untouched = after.san == min(starting_san(old), before.max_san) and not after.standing.returning
    return after._replace(
        hp=_refilled(after.hp, max_hp(old), max_hp(new)),
        mp=_refilled(after.mp, old.pow, new.pow),
        san=min(starting_san(new), after.max_san) if untouched else after.san,
    )


def _rebased(before: Investigator, after: Investigator) -> Investigator:
    """Move each bought skill with its base, as Dodge moves with DEX."""
    shifts = {it.id: it.start(after.abilities) - it.start(before.abilities) for it in after.purchases}
    skills = (it._replace(value=max(0, min(999, it.value + shifts.get(it.id, 0)))) for it in after.skills)
    return after._replace(skills=tuple(skills))


def _with_points_in_place(before: Investigator, after: Investigator) -> Investigator:
    """Carry points over to a skill's new speciality or name, and free those of a skill that was removed."""
    was, now = {it.id for it in before.skills}, {it.id for it in after.skills}
    renamed = {it.skill: it.detail for it in after.skills if it.id not in was}
    kept = {it.id: it for it in after.purchases if it.id in now or it.id not in was}
    for it in after.purchases:
        if it.id in was - now and it.skill in renamed:
            moved = it._replace(detail=renamed.pop(it.skill))
            kept[moved.id] = moved
    return after._replace(purchases=tuple(kept.values()))
