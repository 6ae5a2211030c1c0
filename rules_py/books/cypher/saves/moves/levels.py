"""Gaining a level (1.6, 1.7)."""

from typing import Annotated, NamedTuple

from rules_py.core import Between, Hint, InputError, Table, Text, rule

from ...settings import LEVEL_GAINED
from ...terms import LEVELS
from ..sheet import character_sheet
from ..state import MOST_POINTS, Character, Points

__all__ = ["Grown", "gain_level"]

_AS_IT_IS = Hint("Blank leaves it as it is.", "空欄なら変更しません。")


def _change(before: int | None, after: int | None) -> str | None:
    return None if after is None else f"{before} → {after}"


class Grown(NamedTuple):
    max_hp: Annotated[str | None, Text("Maximum HP", "最大HP")]
    max_mp: Annotated[str | None, Text("Maximum MP", "最大MP")]
    state: Character


@rule("Gain a level", "レベルアップ")
def gain_level(
    t: Table,
    *,
    state: Character,
    points_gained: Annotated[
        int,
        Text("Skill points gained", "得たスキルポイント"),
        Hint("From your own copy of the rules.", "お手持ちのルールで調べてください。"),
        Between(0, 999),
    ] = 0,
    experience: Annotated[Points, Text("Experience now", "現在の経験点"), _AS_IT_IS] = None,
    ms: Annotated[Points, Text("New MS", "新しいMS"), _AS_IT_IS] = None,
) -> Grown:
    """Raise the level by 1, to 21 at most (1.6). Ruling: by default, HP and MP that were lost stay lost."""
    if state.level == LEVELS[-1]:
        raise InputError(
            "state", f"Level {LEVELS[-1]} is the most that a human can reach.", f"人間の上限は{LEVELS[-1]}レベルです。"
        )
    t.caption(Text("Level ", "レベル ") + f"{state.level} → {state.level + 1}")
    before = character_sheet(state=state)
    progress = state.progress._replace(
        first_level=state.first_level,
        skill_points=min(before.profile.skill_points + points_gained, MOST_POINTS),
        experience=before.profile.experience if experience is None else experience,
        ms=state.progress.ms if ms is None else ms,
    )
    t.note(Text("Skill points: ", "スキルポイント：") + f"{before.profile.skill_points} → {progress.skill_points}")
    if t.setting(LEVEL_GAINED) == "restored":
        progress = progress._replace(hp_lost=0, mp_lost=0)
        t.note("HP and MP return to their maximums.", "HPとMPは最大値まで回復します。")
    t.note("The purse does not change.", "所持金は変わりません。")
    grown = state._replace(level=state.level + 1, progress=progress)
    old, new = before.figures, character_sheet(state=grown).figures
    return Grown(_change(old.max_hp, new.max_hp), _change(old.max_mp, new.max_mp), grown)
