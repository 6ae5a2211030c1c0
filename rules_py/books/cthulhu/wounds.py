"""Treating wounds, and reviving the fallen in combat (【怪我について】【蘇生について】)."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from rules_py.core import (
    HIDDEN,
    MINOR,
    Bad,
    Bars,
    Between,
    Chart,
    EitherOr,
    Good,
    Hint,
    InputError,
    OneOf,
    SomeOf,
    Table,
    Text,
    number,
    plus,
    rule,
)  # fmt: skip

from .abilities import formula
from .checks import Verdict, roll_amount, roll_check, roll_together
from .settings import KIT_POINT, MEDICINE_IN_COMBAT, ONE_SKILL_PASSES
from .terms import Characteristic, LoweredTarget, Target

__all__ = ["LAST_CHANCE", "Healing", "Revival", "heal", "revive"]

LAST_CHANCE = formula("CON × 2")
KIT_BONUS = 20
SKILLS = {"first_aid": Text("First Aid", "応急手当"), "medicine": Text("Medicine", "医学")}
TREATMENTS = SKILLS | {"combined": Text("Combined", "複合ロール")}
KITS = {
    "none": Text("No kit", "使わない"),
    "bonus_hp": Text("+1 HP", "回復量＋1"),
    "bonus_skill": Text("+20 to the roll", "判定＋20"),
}
REVIVALS = {
    "revived": Good("Revived", "蘇生成功"),
    "unconscious": Text("Alive but unconscious", "気絶して生存"),
    "failed": Bad("Failed", "蘇生失敗"),
}
ON_FUMBLE = EitherOr(
    Text("A fumble: who is hurt?", "ファンブルです。ダメージを受けるのは？"),
    {"patient": Text("The patient", "手当てされる側"), "healer": Text("The healer", "手当てする側")},
)

Method = Annotated[str, Text("Roll", "使う技能"), OneOf(TREATMENTS)]
InCombat = Annotated[bool, Text("In combat", "戦闘中")]
FirstAid = Annotated[Target, SKILLS["first_aid"]]
Medicine = Annotated[Target, SKILLS["medicine"]]
Kit = Annotated[str, Text("First-aid kit", "応急手当セット"), OneOf(KITS)]
OnFumble = Annotated[str, Text("On a fumble", "ファンブルのとき"), ON_FUMBLE]
AtZero = Annotated[
    Sequence[str],
    Text("Rolls at 0 instead", "目標値0で振る技能"),
    Hint("When symptoms leave nothing of it", "症状で技能値が残らないとき"),
    SomeOf(SKILLS),
    MINOR,
]
OneSkill = Annotated[str, Text("Roll", "使う技能"), OneOf(SKILLS)]
Acted = Annotated[bool, Text("The healer has acted", "手当てする側が行動済み")]
PatientHp = Annotated[int, Text("Patient's HP", "倒れた人のHP"), Hint("0 or less", "0以下"), Between(-99, 0)]
PatientCon = Annotated[Characteristic, Text("Patient's CON", "倒れた人のCON")]
RevivalResult = Annotated[str, Text("Revival", "蘇生"), OneOf(REVIVALS)]


class Healing(NamedTuple):
    healed: Annotated[int, Text("HP healed", "回復量")]
    harm: Annotated[int, Text("Damage from a fumble", "ファンブルのダメージ"), MINOR]
    harmed: Annotated[str | None, Text("Who is hurt", "ダメージを受ける人"), OneOf(ON_FUMBLE.options), MINOR]
    first_aid_roll: Annotated[Verdict | None, SKILLS["first_aid"], HIDDEN]
    medicine_roll: Annotated[Verdict | None, SKILLS["medicine"], HIDDEN]


def _kits_point(t: Table, healed: int) -> int:
    t.note(f"The kit: {healed} + 1 = {healed + 1}", f"応急手当セット：{healed} + 1 = {healed + 1}")
    return healed + 1


def _roll_healing(t: Table, dice: int, kit: str, *, critical: bool) -> int:
    healed = roll_amount(t, f"{dice}d3", Text("Healing", "回復量"))
    # Ruling: a critical doubles the kit's point too.
    point_last = kit == "bonus_hp" and critical and t.setting(KIT_POINT) == "after"
    if kit == "bonus_hp" and not point_last:
        healed = _kits_point(t, healed)
    if critical:
        t.note(f"A critical: {healed} × 2 = {healed * 2}", f"クリティカル：{healed} × 2 = {healed * 2}")
        healed *= 2
    return _kits_point(t, healed) if point_last else healed


def with_kit(t: Table, targets: Mapping[str, int], kit: str) -> dict[str, int]:
    """Return the targets of the skills used, with any bonus that the kit gives."""
    if kit != "bonus_skill":
        return dict(targets)
    sums = ", ".join(f"{target} + {KIT_BONUS} = {target + KIT_BONUS}" for target in targets.values())
    t.note(Text("The kit: ", "応急手当セット：") + sums)
    return {skill: target + KIT_BONUS for skill, target in targets.items()}


def skills_of(method: str) -> list[str]:
    """Return the one or two skills that a way of treating uses."""
    return [skill for skill in SKILLS if method in (skill, "combined")]


def roll_treatment(t: Table, targets: Mapping[str, int], *, in_combat: bool) -> dict[str, Verdict]:
    """Judge one die against each skill used."""
    verdicts = roll_together(t, Text("Treatment", "手当て"), *((SKILLS[skill], it) for skill, it in targets.items()))
    rolls = dict(zip(targets, verdicts, strict=True))
    if in_combat and len(rolls) > 1 and rolls["medicine"].passed and not rolls["first_aid"].passed:
        t.note(
            "In combat, Medicine counts for nothing unless First Aid passes too.",
            "戦闘中の複合ロールは、〈応急手当〉が失敗なら〈医学〉も失敗扱いです。",
        )
        rolls["medicine"] = Verdict("failure")
    # Ruling: Medicine on its own heals in combat too.
    elif in_combat and [*rolls] == ["medicine"] and verdicts[0].passed and t.setting(MEDICINE_IN_COMBAT) == "fails":
        t.warn(
            "At your table, Medicine alone heals nothing in combat.",
            "この卓では、戦闘中の〈医学〉単独では回復しません。",
        )
        rolls["medicine"] = Verdict("failure")
    return rolls


def healing_after(t: Table, rolls: Mapping[str, Verdict], kit: str, on_fumble: str) -> Healing:
    """Roll what a treatment heals, or the harm that its fumble does."""
    passes = [verdict for verdict in rolls.values() if verdict.passed]
    fumbles = [verdict.outcome == "fumble" for verdict in rolls.values()]
    healed, harm, harmed = 0, 0, None
    if passes:
        # Ruling: one half of a combined roll heals as that skill would alone, and is never a fumble.
        if any(fumbles):
            t.warn(
                "One half is a fumble, but the other passed, so no harm is done.",
                "片方はファンブル（致命的失敗）の出目ですが、もう片方が成功しているのでダメージはありません。",
            )
        dice = 2 if len(passes) < len(rolls) and t.setting(ONE_SKILL_PASSES) == "whole" else len(passes)
        healed = _roll_healing(t, dice, kit, critical=passes[0].outcome == "critical")
    elif all(fumbles):
        harmed = t.choose(ON_FUMBLE, on_fumble)
        harm = roll_amount(t, "1d3", Text("Damage", "ダメージ"))
    return Healing(healed, harm, harmed, rolls.get("first_aid"), rolls.get("medicine"))


@rule("Healing", "怪我の手当て")
def heal(
    t: Table,
    *,
    method: Method,
    first_aid: FirstAid = 30,
    medicine: Medicine = 5,
    in_combat: InCombat = False,
    kit: Kit = "none",
    on_fumble: OnFumble = "patient",
    at_zero: AtZero = (),
) -> Healing:
    """One try at one wound: 1d3 for each skill that passes, doubled on a critical; a fumble deals 1d3."""
    skills = {"first_aid": first_aid, "medicine": medicine}
    targets = {skill: 0 if skill in at_zero else skills[skill] for skill in skills_of(method)}
    return healing_after(t, roll_treatment(t, with_kit(t, targets, kit), in_combat=in_combat), kit, on_fumble)


def _kits_compared(title: Text, amounts: Sequence[float], *, chances: bool) -> Bars:
    """Chart one amount for each use of the kit, in the order of `KITS`, and say which use wins."""
    _, extra_hp, extra_skill = (round(amount, 9) for amount in amounts)
    if extra_hp == extra_skill:
        best, verdict = [], Text("Neither use of the kit is better.", "どちらの使い方でも変わりません。")
    elif extra_hp > extra_skill:
        best, verdict = [1], Text("With a kit, take the +1 HP.", "セットを使うなら「回復量＋1」が有利です。")
    else:
        best, verdict = [2], Text("With a kit, take the +20.", "セットを使うなら「判定＋20」が有利です。")
    return Bars(title, list(zip(KITS.values(), amounts, strict=True)), chances, best, verdict)


@heal.chart
def _which_kit(**inputs: Any) -> Iterator[Chart]:
    means = [heal.odds("healed", **inputs | {"kit": kit}).mean for kit in KITS]
    yield _kits_compared(
        Text("Which use of the kit? Mean HP healed", "セットの使い方：平均回復量"), means, chances=False
    )


class Revival(NamedTuple):
    result: RevivalResult
    hp: Annotated[int, Text("HP now", "蘇生後のHP")]
    healer_damage: Annotated[int | None, Text("Damage to the healer", "手当てする側のダメージ")]
    healing: Annotated[Healing, Text("Treatment", "手当て"), HIDDEN]


def begin_revival(t: Table, method: str, *, acted: bool) -> None:
    """Refuse Medicine to a healer who has acted, and say what it costs one who has not."""
    if method == "medicine" and acted:
        raise InputError(
            "acted",
            "Only a healer who has not acted may use Medicine.",
            "〈医学〉で蘇生できるのは未行動のときだけです。",
        )
    if method == "medicine":
        t.warn(
            "The healer gives up all other combat actions, and dodging.",
            "手当てする側は、ほかの戦闘行動も回避もできなくなります。",
        )


def revival_after(t: Table, healing: Healing, hp: int, con: int) -> Revival:
    """Test the patient's HP after the treatment, with a last chance at exactly 0."""
    change = -healing.harm if healing.harmed == "patient" else healing.healed
    healer_damage = healing.harm if healing.harmed == "healer" else None
    now = hp + change
    t.note(Text("HP: ", "HP：") + f"{number(hp)} {plus(change)} = {number(now)}")
    if now != 0:
        return Revival("revived" if now > 0 else "failed", now, healer_damage, healing)

    target = t.work(LAST_CHANCE, Text("At exactly 0, one last chance", "ちょうど0なので蘇生チャンス"), con=con)
    if not roll_check(t, target, LAST_CHANCE.printed, criticals=False).passed:
        return Revival("failed", 0, healer_damage, healing)
    t.note("HP 1, unconscious, and out of this fight.", "HP1で気絶し、この戦闘には戻れません。")
    return Revival("unconscious", 1, healer_damage, healing)


@rule("Revival", "蘇生")
def revive(
    t: Table,
    *,
    hp: PatientHp,
    con: PatientCon,
    method: OneSkill = "first_aid",
    first_aid: Annotated[LoweredTarget, SKILLS["first_aid"]] = 30,
    medicine: Annotated[LoweredTarget, SKILLS["medicine"]] = 5,
    kit: Kit = "none",
    acted: Acted = False,
    on_fumble: OnFumble = "patient",
) -> Revival:
    """Treat someone who has fallen in combat. Ruling: it opens at HP 0, and HP is tested after the treatment."""
    begin_revival(t, method, acted=acted)
    # A revival has its own terms for Medicine, in place of those for treatment in combat.
    with t.tagged("treatment"):
        healing = heal.on(t)(method=method, first_aid=first_aid, medicine=medicine, kit=kit, on_fumble=on_fumble)
    return revival_after(t, healing, hp, con)


@revive.chart
def _which_kit_revives(*, hp: int, con: int, method: str, first_aid: int, medicine: int) -> Iterator[Chart]:
    odds = [
        revive.odds("result", hp=hp, con=con, method=method, first_aid=first_aid, medicine=medicine, kit=kit)
        for kit in KITS
    ]
    lives = [each.chance(lambda result: result != "failed") for each in odds]
    yield _kits_compared(
        Text("Which use of the kit? Chance to live", "セットの使い方：助かる確率"), lives, chances=True
    )
