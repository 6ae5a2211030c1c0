"""An investigator's rolls in play: skills, treatment and sanity checks. Each returns the next state."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Among, Between, Chart, Hint, InputError, Number, OneOf, Table, Text, plus, rule

from ...abilities import DICE, STANDARD_ROLLS
from ...bta import MYTHOS, MythosCause
from ...checks import OnFailure, Outcome, Verdict, reroll_failures, roll_check
from ...growth import instant_growth
from ...madness import TABLES, IndefiniteMadness, TemporaryMadness
from ...sanity import Bta, FumbleFrom, Loss, OnCritical, OnHundred, OnOne
from ...sanity_scene import MADNESS, SanityFlow, sanity_charts, sanity_flow
from ...symptoms import BARRED, NEEDS, PENALTIES, SYMPTOMS, Needs, Sleepless, lower_skill
from ...wounds import SKILLS, InCombat, Kit, Method, OnFumble, heal
from ..state import Affliction, Investigator

__all__ = ["roll_san", "roll_skill", "treat_wound"]

# Ruling: what these skills involve is beyond doubt, so the reader need not say it.
_PLAIN_NEEDS = {"spot_hidden": "sight"} | dict.fromkeys(
    ("fast_talk", "credit_rating", "persuade", "bargain"), "negotiation"
)


def _rolls(state: Investigator) -> dict[str, tuple[Text, int]]:
    """Return the name and target of all that can be rolled: raised skills, rolls that never grow, then the rest."""
    targets, scores = state.targets(), state.abilities._asdict()
    skills = {key: (skill.name, targets[key]) for key, skill in state.every_skill().items()}
    others = {key: (name, scores[ability] * 5) for key, (name, ability) in STANDARD_ROLLS.items()}
    others |= {"mythos": (MYTHOS, state.mythos)} if state.mythos else {}
    abilities = {ability: (Text(f"{ability.upper()}×5"), scores[ability] * 5) for ability in DICE}
    return {it.id: skills[it.id] for it in state.skills} | others | skills | abilities


def _options(state: Investigator) -> dict[str, Text]:
    return {key: name + f" {target}%" for key, (name, target) in _rolls(state).items()}


def _under_symptoms(t: Table, state: Investigator, now: int, key: str, needs: Needs, sleepless: bool) -> int | None:
    """Return a roll's target under the caps and the symptoms, or None if a symptom bars it."""
    target, skill = _rolls(state)[key][1], state.every_skill().get(key)
    if skill and target < skill.value:
        t.note(
            skill.name
            + Text(
                f" is {skill.value}, but rolls at {target} this session.",
                f"は{skill.value}ですが、今回は{target}で振ります。",
            )
        )
    symptoms = [symptom for symptom in state.symptoms(now) if symptom in BARRED or symptom in PENALTIES]
    if not symptoms or not (skill or key == "mythos"):
        return target
    needs = (*needs, _PLAIN_NEEDS[key]) if key in _PLAIN_NEEDS else needs
    lowered = lower_skill(t, target, symptoms, needs, sleepless)
    for symptom in symptoms if lowered.usable else ():
        need = PENALTIES[symptom][0] if symptom in PENALTIES else BARRED[symptom]
        if need in NEEDS and need not in needs and need != "negotiation":
            t.note(
                f"{SYMPTOMS[symptom].en} is not counted. If it applies here, tick “{NEEDS[need].en}” above.",
                f"{SYMPTOMS[symptom].ja}が影響する技能なら、「技能の性質」で「{NEEDS[need].ja}」を選んでください。",
            )
    return lowered.target if lowered.usable else None


def _count_for_growth(t: Table, state: Investigator, key: str, verdict: Verdict) -> Investigator:
    """Mark a skill for growth. A critical at its base value also grows it at once."""
    skill, marked = state.every_skill()[key], state.after_roll(key, verdict)
    if marked.marks() != state.marks():
        t.note(skill.name + Text(" is marked for growth.", "を成長の対象として記録します。"))
    if verdict.outcome != "critical" or skill.value != state.base(skill.skill):
        return marked
    t.heading(skill.name + Text(": a critical at the base value", "：初期値でクリティカル"))
    return marked.raised(skill, instant_growth.on(t)(skill=skill.value).gain)


class SkillRoll(NamedTuple):
    outcome: Outcome
    target: Annotated[int, Text("Target", "目標値"), Number(percent=True), MINOR]
    state: Investigator


@rule("Roll a skill", "技能を振る")
def roll_skill(
    t: Table,
    *,
    state: Investigator,
    now: int,
    skill: Annotated[str, Text("Skill", "技能"), Among(_options)],
    modifier: Annotated[int, Text("Modifier", "補正"), Between(-99, 99, signed=True, percent=True)] = 0,
    needs: Needs = (),
    sleepless: Sleepless = False,
    on_failure: OnFailure = "keep",
) -> SkillRoll:
    """A check under the investigator's caps and symptoms, with tickets on offer, remembered for growth."""
    name = _rolls(state)[skill][0]
    lowered = _under_symptoms(t, state, now, skill, needs, sleepless)
    if lowered is None:
        raise InputError(
            "skill", name + Text(" cannot be used with these symptoms.", "は、発狂の症状のため使えません。")
        )
    target = max(0, lowered + modifier)
    if modifier:
        t.note(f"{lowered} {plus(modifier)} → {target}")
    verdict, tickets = reroll_failures(t, lambda: roll_check(t, target, name), state.tickets, on_failure)
    state = state._replace(tickets=tickets)
    if skill in state.every_skill():
        state = _count_for_growth(t, state, skill, verdict)
    return SkillRoll(verdict.outcome, target, state)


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
    needs: Needs = (),
    sleepless: Sleepless = False,
    on_fumble: OnFumble = "patient",
) -> Treatment:
    """The healing rule with the investigator as healer, remembered for growth."""
    targets = {}
    for key, name in SKILLS.items():
        if method in (key, "combined"):
            if (target := _under_symptoms(t, state, now, key, needs, sleepless)) is None:
                raise InputError(
                    "method", name + Text(" cannot be used with these symptoms.", "は、発狂の症状のため使えません。")
                )
            targets[key] = target
    healing = heal.on(t)(
        method=method, first_aid=targets.get("first_aid", 0), medicine=targets.get("medicine", 0),
        in_combat=in_combat, kit=kit, on_fumble=on_fumble,
    )  # fmt: skip
    hurt = healing.harm if own_wound or healing.harmed == "healer" else 0
    state = state.healed(healing.healed * own_wound - hurt)
    for key, verdict in (("first_aid", healing.first_aid_roll), ("medicine", healing.medicine_roll)):
        if verdict:
            state = _count_for_growth(t, state, key, verdict)
    return Treatment(healing.healed, healing.harm or None, state.hp, state)


def with_temporary(state: Investigator, madness: TemporaryMadness, now: int) -> Investigator:
    """Start a temporary symptom's minutes of real time."""
    return state.afflicted(Affliction(madness.symptom, now + 60 * madness.minutes, madness.limb), now)


def after_sanity(state: Investigator, flow: SanityFlow, now: int, *, bta: bool, tickets: int) -> Investigator:
    """Carry a whole sanity check, made with `tickets` in hand, onto the sheet."""
    state = state.shaken(flow.loss, bta=bta).healed(-(flow.self_harm or 0)).with_tickets(flow.tickets - tickets)
    if flow.temporary:
        state = with_temporary(state, flow.temporary, now)
    return state.afflicted(Affliction(flow.indefinite.symptom), now) if flow.indefinite else state


class SanRoll(NamedTuple):
    loss: Annotated[int, Text("SAN lost", "喪失した正気度")]
    san: Annotated[int, Text("SAN left", "残りのSAN")]
    madness: Annotated[str, Text("Madness", "発狂"), OneOf(MADNESS)]
    temporary: Annotated[TemporaryMadness | None, TABLES["temporary"]]
    indefinite: Annotated[IndefiniteMadness | None, TABLES["indefinite"]]
    self_harm: Annotated[int | None, Text("Self-harm damage", "自傷ダメージ")]
    state: Investigator


@rule("Make a sanity check", "SANチェックをする", odds=())
def roll_san(
    t: Table,
    *,
    state: Investigator,
    now: int,
    loss: Loss,
    bta: Annotated[Bta, Hint("Needs Cthulhu Mythos", "〈クトゥルフ神話〉が必要です")] = False,
    mythos_cause: MythosCause = True,
    fumble_from: FumbleFrom = 95,
    on_failure: OnFailure = "keep",
    on_critical: OnCritical = "reduce",
    on_one: OnOne = "no_loss",
    on_hundred: OnHundred = "plus_two",
) -> SanRoll:
    """The whole sanity flow with the investigator's own SAN, hour, symptoms, Mythos and tickets."""
    flow = sanity_flow.on(t)(
        san=state.san, loss=loss, idea=state.abilities.int * 5, lost_this_hour=state.lost_this_hour,
        symptoms=state.symptoms(now), bta=bta, mythos=state.mythos, mythos_cause=mythos_cause, tickets=state.tickets,
        fumble_from=fumble_from, on_failure=on_failure, on_critical=on_critical, on_one=on_one, on_hundred=on_hundred,
    )  # fmt: skip
    after = after_sanity(state, flow, now, bta=bta, tickets=state.tickets)
    return SanRoll(flow.loss, flow.san, flow.madness, flow.temporary, flow.indefinite, flow.self_harm, after)


@roll_san.chart
def _risk(
    *, state: Investigator, now: int, loss: str, bta: bool, mythos_cause: bool, fumble_from: int
) -> Iterator[Chart]:
    return sanity_charts(
        san=state.san, loss=loss, idea=state.abilities.int * 5, lost_this_hour=state.lost_this_hour,
        symptoms=state.symptoms(now), bta=bta, mythos=state.mythos, mythos_cause=mythos_cause, fumble_from=fumble_from,
    )  # fmt: skip
