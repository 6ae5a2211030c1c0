"""The symptoms of madness, and what they do to later rolls (【発狂ルール】)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import COLON, MINOR, Bad, Flag, Good, Hint, Number, SomeOf, Table, Text, plus, rule

from .bot import offer_check
from .checks import check_part, reroll_failures
from .madness_rows import SYMPTOMS, in_effect
from .settings import PENALTIES_ON, SUFFOCATION_ROLLS, SYMPTOM_PENALTIES
from .terms import Characteristic, LoweredTarget

__all__ = ["SkillInMadness", "Suffocation", "skill_in_madness", "suffocation"]

NEEDS = {
    "speech": Text("Speech", "声を出す"),
    "sight": Text("Sight", "目で見る"),
    "focus": Text("Concentration", "集中力がいる"),
    "negotiation": Text("Negotiation", "交渉系"),
    "limb": Text("The impaired limb", "不自由な手足を使う"),
}
# Ruling: a babbler, who cannot make anyone understand, cannot negotiate.
BARRED = {"aphasia": "speech", "blindness": "sight", "babbling": "negotiation", "distrust": "negotiation"}
PENALTIES = {
    "limb": ("limb", -20),
    "babbling": ("focus", -20),
    "violence": ("negotiation", -30),
    "vomiting": ("any", -20),
    "insomnia": ("sleepless", -5),
}

Symptoms = Annotated[Sequence[str], Text("Symptoms", "発狂中の症状"), SomeOf(SYMPTOMS, repeats="merge")]
Needs = Annotated[Sequence[str], Text("The skill involves", "技能の性質"), SomeOf(NEEDS, repeats="merge")]
Sleepless = Annotated[bool, Text("A day without sleep", "丸1日眠っていない"), Hint("For insomnia", "睡眠障害のとき")]


class SkillInMadness(NamedTuple):
    target: Annotated[int, Text("Target", "目標値"), Number(percent=True)]
    usable: Annotated[bool, Text("The skill", "技能"), Flag(Good("Can be used", "使用可"), Bad("Barred", "使用不可"))]
    modifier: Annotated[int, Text("Modifier", "補正"), Number(signed=True), MINOR]


def note_reworded(t: Table, symptoms: Sequence[str]) -> None:
    """Say why a symptom that was given is not counted."""
    for symptom in symptoms:
        if not in_effect([symptom]):
            why = Text("at your table it has no effect on rolls.", "この卓では判定に影響しません。")
            t.note(SYMPTOMS[symptom] + COLON + why)


def lower_skill(
    skill: int, symptoms: Sequence[str], needs: Sequence[str], sleepless: bool
) -> tuple[SkillInMadness, list[Text]]:
    """Apply each symptom that bears on a skill, and say how. Ruling: different symptoms add up, to no less than 0."""
    symptoms = in_effect(symptoms)
    for symptom, need in BARRED.items():
        if symptom in symptoms and need in needs:
            why = SYMPTOMS[symptom] + Text(": this skill cannot be used.", "のため、この技能は使えません。")
            return SkillInMadness(0, False, 0), [why]
    applies = {"any", *needs, *(["sleepless"] if sleepless else [])}
    target, lines = skill, []
    bearing = [(it, penalty) for it, (need, penalty) in PENALTIES.items() if it in symptoms and need in applies]
    if len(bearing) > 1 and SYMPTOM_PENALTIES.value == "worst":
        bearing = [min(bearing, key=lambda it: it[1])]
        lines.append(Text("Only the worst penalty counts.", "補正は最も重い1つだけを適用します。"))
    for symptom, penalty in bearing:
        lowered = max(0, target + penalty)
        floor = Text(" (no lower than 0)", "（下限は0）") if target + penalty < 0 else ""
        lines.append(SYMPTOMS[symptom] + COLON + f"{target} {plus(penalty)} → {lowered}" + floor)
        target = lowered
    unchanged = Text("No symptom lowers this skill.", "この技能に影響する症状はありません。")
    return SkillInMadness(target, True, target - skill), lines or [unchanged]


def idea_target(idea: int, symptoms: Sequence[str]) -> tuple[int, list[Text]]:
    """Return what the Idea roll of a sanity check is made against, with any working. Ruling: Idea is no skill."""
    if "vomiting" not in in_effect(symptoms) or PENALTIES_ON.value == "skills":
        return idea, []
    lowered, lines = lower_skill(idea, ("vomiting",), (), False)
    return lowered.target, lines


@rule("A skill during madness", "発狂中の技能値")
def skill_in_madness(
    t: Table,
    *,
    skill: Annotated[LoweredTarget, Text("Skill", "技能値")],
    symptoms: Symptoms = (),
    needs: Needs = (),
    sleepless: Sleepless = False,
) -> SkillInMadness:
    """A skill's target under every symptom that bears on it."""
    note_reworded(t, symptoms)
    lowered, lines = lower_skill(skill, symptoms, needs, sleepless)
    for line in lines:
        (t.note if lowered.usable else t.warn)(line)
    if lowered.target:
        offer_check(t, lowered.target)
    return lowered


class Suffocation(NamedTuple):
    damage: Annotated[int, Text("Damage", "ダメージ")]


def roll_suffocation(t: Table, con: int, tickets: int = 0, on_failure: str = "keep") -> tuple[int, int]:
    """Return the damage, and the tickets that are left. Ruling: it ends with the third roll."""
    damage = 0
    for minute, times in enumerate((5, 4, 3) if t.setting(SUFFOCATION_ROLLS) == "three" else (5, 4, 3, 2, 1), 1):
        label = Text(f"Minute {minute}: CON × {times}", f"{minute}分目：CON×{times}")
        verdict, tickets = reroll_failures(t, check_part(con * times, label, criticals=False), tickets, on_failure)
        damage += not verdict.passed
    t.note(f"1 damage for each failure: {damage}", f"失敗1回につき1ダメージ：合計{damage}")
    return damage, tickets


@rule("Suffocation", "窒息")
def suffocation(t: Table, *, con: Annotated[Characteristic, Text("CON")]) -> Suffocation:
    """Roll CON ×5, ×4 and ×3, a minute apart; each failure is 1 damage."""
    damage, _ = roll_suffocation(t, con)
    return Suffocation(damage)
