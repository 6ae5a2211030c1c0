"""The character sheet: every rule of the chapter, applied to one saved character."""

from typing import Annotated, NamedTuple

from rules_py.core import COMMA, MINOR, Number, Rows, Table, Text, number, plus, rule, signed

from ..cards import CHANGE, INSIDE, OUTSIDE, PLUS_ONE
from ..combat import (
    BODY,
    EVADE,
    EXTRA_DAMAGE,
    HIT,
    MIND,
    Movement,
    evade,
    extra_damage,
    hit,
    missiles,
    movement,
    resistances,
)
from ..deck import Tarot
from ..equipment import money, shopping
from ..scores import modifier_of
from ..skills import skill_points
from ..terms import ABILITIES, SILVER
from ..vitals import max_hp, max_mp
from .faults import low_scores, unknown_first_level
from .state import Character, HeldSkill, ListedCard, Weapon

__all__ = ["Sheet", "character_sheet"]

_FIRST_LEVEL_EXPERIENCE = 100


class Profile(NamedTuple):
    name: Annotated[str | None, Text("Name", "名前")]
    class_name: Annotated[str | None, Text("Class", "クラス")]
    class_card: Annotated[ListedCard, Text("Class card", "対応カード")]
    level: Annotated[int, Text("Level", "レベル")]
    experience: Annotated[int | None, Text("Experience", "経験点")]
    skill_points: Annotated[int, Text("Skill points", "スキルポイント")]
    starting_money: Annotated[int | None, Text("Starting money", "初期所持金"), Number(unit=SILVER)]
    money_left: Annotated[int | None, Text("Money left", "残金"), Number(unit=SILVER)]


class Tableau(NamedTuple):
    outside: Annotated[Tarot | None, OUTSIDE]
    inside: Annotated[Tarot | None, INSIDE]
    change: Annotated[Tarot | None, CHANGE]
    plus_one: Annotated[Tarot | None, PLUS_ONE]


class Abilities(NamedTuple):
    """Each score with its modifier, as in `15 (+1)`."""

    STR: Annotated[str, ABILITIES["STR"]]
    AGI: Annotated[str, ABILITIES["AGI"]]
    DEX: Annotated[str, ABILITIES["DEX"]]
    INT: Annotated[str, ABILITIES["INT"]]
    SEN: Annotated[str, ABILITIES["SEN"]]
    VIT: Annotated[str, ABILITIES["VIT"]]
    MEN: Annotated[str, ABILITIES["MEN"]]
    armoured: Annotated[str | None, Text("AGI in armour", "敏捷力（防具あり）")]


class SkillLine(NamedTuple):
    name: Annotated[Text, Text("Skill", "技能")]
    level: Annotated[int | None, Text("Level", "レベル")]
    check_value: Annotated[int | None, Text("Check value", "判定値")]


class WeaponLine(NamedTuple):
    name: Annotated[str, Text("Weapon", "武器")]
    skill: Annotated[Text, Text("Skill", "技能")]
    hit: Annotated[int | None, HIT]


class Figures(NamedTuple):
    max_hp: Annotated[int | None, Text("Maximum HP", "最大HP")]
    max_mp: Annotated[int | None, Text("Maximum MP", "最大MP")]
    evade: Annotated[int | None, EVADE]
    extra_damage: Annotated[int | None, EXTRA_DAMAGE, Number(signed=True)]
    body: Annotated[int | None, BODY]
    mind: Annotated[int | None, MIND]
    ms: Annotated[int | None, Text("MS")]
    missiles: Annotated[int, Text("MISSILE")]


Weapons = Annotated[tuple[WeaponLine, ...] | None, Text("Weapons", "武器"), Rows(WeaponLine)]
Skills = Annotated[tuple[SkillLine, ...] | None, Text("Skills", "技能"), Rows(SkillLine)]


class Sheet(NamedTuple):
    profile: Annotated[Profile, Text("Character", "キャラクター")]
    cards: Annotated[Tableau | None, Text("The three cards", "3カード")]
    abilities: Annotated[Abilities, Text("Scores and modifiers", "能力値と修正")]
    figures: Annotated[Figures, Text("Combat values", "戦闘の数値")]
    movement: Annotated[Movement | None, Text("Movement in a round", "1ラウンドの移動距離")]
    weapons: Weapons
    skills: Skills
    non_level_skills: Annotated[Text | None, Text("Non-level skills", "ノンレベルスキル"), MINOR]
    equipment: Annotated[Text | None, Text("Equipment", "装備品"), MINOR]
    notes: Annotated[str | None, Text("Notes", "メモ"), MINOR]


def warn_of_gaps(t: Table, state: Character) -> None:
    """Point out each score that is blank or too low to be used, and a level at creation that is in doubt."""
    if blank := [name for ability, name in ABILITIES.items() if state.changed_score(ability) is None]:
        names = COMMA.join(blank)
        t.warn(f"Still to be filled in: {names.en}.", f"未記入の能力値があります：{names.ja}")
    for _, fault in (*low_scores(state), *unknown_first_level(state)):
        t.warn(fault)


def _rated(score: int | None) -> str:
    return "—" if score is None else f"{score} ({signed(modifier_of(score))})"


def _abilities(t: Table, state: Character) -> Abilities:
    for ability, name in ABILITIES.items():
        changes = [n for n in (getattr(state.plus_one_changes, ability), getattr(state.class_changes, ability)) if n]
        if changes and (score := state.changed_score(ability)) is not None:
            t.note(name + f" {getattr(state.totals, ability)} {' '.join(map(plus, changes))} = {number(score)}")
    scores = [_rated(state.score(ability, armoured=False)) for ability in ABILITIES]
    return Abilities._make([*scores, _rated(state.score("AGI")) if state.armour else None])


def _figures(t: Table, state: Character) -> Figures:
    level = state.level
    strength, agi, vit, men = map(state.score, ("STR", "AGI", "VIT", "MEN"))
    t.heading("Maximum HP and MP", "最大HP・最大MP")
    hp = max_hp.on(t)(vit=vit, level=level).max_hp if vit else None
    mp = max_mp.on(t)(men=men, level=level).max_mp if men else None
    t.heading("MISSILE")
    arrows = missiles.on(t)(level=level).missiles
    t.heading("Combat values", "戦闘の数値")
    evasion = evade.on(t)(agi=agi, evade_skill=state.evade_skill, shield=state.shield).evade if agi else None
    damage = extra_damage.on(t)(strength=strength, damage_skill=state.damage_skill).extra_damage if strength else None
    body, mind = resistances.on(t)(level=level, vit=vit, men=men) if vit and men else (None, None)
    return Figures(hp, mp, evasion, damage, body, mind, state.progress.ms, arrows)


def _weapon_line(t: Table, state: Character, weapon: Weapon) -> WeaponLine:
    level = state.skill_level(weapon.skill)
    skill = Text(" (not held)", "（未所持）") if level is None else Text(f" Lv{level}")
    dex = state.score("DEX")
    t.heading(weapon.name)
    value = hit.on(t)(dex=dex, weapon_skill=level or 0, adjustment=weapon.adjustment).hit if dex else None
    return WeaponLine(weapon.name, weapon.skill + skill if weapon.skill else Text("—"), value)


def _skill_line(state: Character, skill: HeldSkill) -> SkillLine:
    name = Text(f"{skill.name} ×{skill.growth}" if skill.growth else skill.name)
    level = skill.level_at(state.level)
    if level is None or skill.ability is None:
        return SkillLine(name, level, None)
    ability, score = ABILITIES[skill.ability], state.score(skill.ability)
    name += Text(f" ({ability.en})", f"（{ability.ja}）")
    return SkillLine(name, level, level + modifier_of(score) if score else None)


def _purse(t: Table, state: Character) -> tuple[int | None, int | None]:
    """Return the starting money and what is left of it."""
    if not state.hand():
        t.warn(
            "Starting money needs three cards, and no card twice.",
            "所持金を求めるには、重複のないように3カードを記入してください。",
        )
        return None, None
    starting = money.on(t)(cards=state.hand(), level=state.first_level).silver
    funds = starting + state.progress.earned
    if state.progress.earned:
        t.note(
            Text("Since creation: ", "作成後の収支：") + f"{starting} {plus(state.progress.earned)} = {number(funds)}"
        )
    return starting, shopping.on(t)(purse=funds, items=tuple(state.purchases)).left


def _profile(t: Table, state: Character) -> Profile:
    experience, points = state.progress.experience, state.progress.skill_points
    if experience is None and state.level == 1:
        experience = _FIRST_LEVEL_EXPERIENCE
    if points is None:
        points = skill_points.on(t)(level=state.first_level, plus_one=state.cards.plus_one is not None).skill_points
    t.heading("Money", "所持金")
    starting, left = _purse(t, state)
    return Profile(
        state.name or None, state.class_name or None, state.class_card, state.level, experience, points, starting, left
    )


@rule("Character sheet", "キャラクターシート")
def character_sheet(t: Table, *, state: Character) -> Sheet:
    """The whole sheet (1.3 to 1.12). Whatever depends on a blank is left out."""
    warn_of_gaps(t, state)
    t.heading("Abilities and skill points", "能力値とスキルポイント")
    abilities = _abilities(t, state)
    profile = _profile(t, state)
    figures = _figures(t, state)
    weapons = tuple(_weapon_line(t, state, weapon) for weapon in state.weapons) or None
    agi = state.score("AGI")
    t.heading("Movement", "移動力")
    speeds = movement.on(t)(agi=agi) if agi else None
    skills = [_skill_line(state, skill) for skill in state.skills]
    non_level = [line.name for line in skills if line.level is None]
    items = [line.label for line in state.purchases if line.item]
    return Sheet(
        profile,
        Tableau(*state.cards) if any(card is not None for card in state.cards) else None,
        abilities,
        figures,
        speeds,
        weapons,
        tuple(line for line in skills if line.level is not None) or None,
        COMMA.join(non_level) if non_level else None,
        COMMA.join(items) if items else None,
        state.notes.strip() or None,
    )
