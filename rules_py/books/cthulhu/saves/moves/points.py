"""Spending a saved investigator's points, at creation or afterwards, without touching what has grown."""

from typing import Annotated, NamedTuple

from rules_py.core import COLON, HIDDEN, InputError, Rows, Table, Text, rule, signed

from ...findings import listed
from ...points import MOST_PURCHASES, Invented, Purchase, Purchases, faults, row_title, spend_points
from ...skills import MOST_SKILLS, Skill
from ..state import Investigator

__all__ = ["SkillsSet", "set_skills"]


def can_respend(state: Investigator) -> bool:
    """Tell whether the points can be told from growth: they were recorded, or nothing has grown yet."""
    return bool(state.purchases) or not state.standing.returning


def points_of(state: Investigator) -> dict[str, object]:
    """Return how the points were spent, as the inputs of `set_skills`."""
    return {"purchases": state.purchases, "invented": state.invented}


def _value(state: Investigator, new: Purchase) -> int:
    """Return what a skill comes to once `new` replaces the points that are in it."""
    bought = new.value(state.abilities)
    now = next((it.value for it in state.skills if it.id == new.id), None)
    old = next((it for it in state.purchases if it.id == new.id), None)
    if now is None:
        return bought
    if old or state.standing.returning:
        growth = now - (old.value(state.abilities) if old else new.start(state.abilities))
        return max(0, bought + growth)
    # A new investigator's value was bought with points that nobody recorded, and these are some or all of them.
    return max(now, bought)


def _title(purchase: Purchase, state: Investigator | None) -> Text:
    return row_title(purchase, _value(state, purchase) if state else None)


class SkillsSet(NamedTuple):
    occupation_left: Annotated[int, Text("Occupation left", "職業Pの残り")]
    hobby_left: Annotated[int, Text("Hobby left", "趣味Pの残り")]
    state: Investigator
    fault: Annotated[Text | None, HIDDEN]


@rule("Skill points", "技能ポイント")
def set_skills(
    t: Table,
    *,
    state: Investigator,
    purchases: Annotated[Purchases, Rows(Purchase, MOST_PURCHASES, picks="skill", title=_title)],
    invented: Invented = False,
) -> SkillsSet:
    """Replace the points that were spent with these. Growth stays, and so does a skill that no points account for."""
    if not can_respend(state):
        raise InputError(
            "purchases",
            "These points are for a new investigator, and this one's cannot be told from growth. Edit the sheet.",
            "この継続探索者にはポイントの記録がなく、成長分と区別できません。技能値はシートで編集してください。",
        )
    t.caption("Skill points", "技能ポイントの割り振り")
    spent = spend_points.on(t)(abilities=state.abilities, purchases=purchases, invented=invented)
    skills, wanted = {it.id: it for it in state.skills}, {it.id: it for it in purchases}
    withdrawn = [it._replace(occupation=0, hobby=0) for it in state.purchases if it.id not in wanted]
    for it in (*purchases, *withdrawn):
        value = _value(state, it)
        skills[it.id] = Skill(it.skill, min(999, value), it.detail)
        if beyond := value - it.value(state.abilities):
            kept = Text(f"{signed(beyond)} is not from points, and stays", f"ポイント以外の{signed(beyond)}はそのまま")
            t.note(it.name + COLON + kept + f" → {value}")
        elif it.id not in wanted:
            del skills[it.id]
    if len(skills) > MOST_SKILLS:
        raise InputError("purchases", f"A sheet holds {MOST_SKILLS} skills.", f"技能は{MOST_SKILLS}個までです。")
    unrecorded = [it.name for it in skills.values() if it.id not in wanted and it.value != state.base(it.skill)]
    if unrecorded and not state.standing.returning:
        words = Text(
            "Kept as they are, and not counted in the points: ", "次の技能はそのままです（残りの計算には含みません）："
        )
        t.warn(words + listed(unrecorded))
    dodge, standing = wanted.get("dodge"), state.standing
    if dodge != next((it for it in state.purchases if it.id == "dodge"), None):
        standing = standing._replace(dodge_occupational=bool(dodge and dodge.occupation))
    after = state.with_skills(skills.values())._replace(
        standing=standing, purchases=tuple(purchases), invented=invented
    )
    fault = next(faults(state.abilities, purchases, invented=invented), None)
    return SkillsSet(spent.occupation_left, spent.hobby_left, after, fault)
