"""An investigator's sanity checks, and the madness that comes of them."""

from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

from rules_py.core import (
    COLON,
    Chart,
    Hint,
    OneOf,
    Table,
    Text,
    rule,
)

from ...abilities import IDEA
from ...bta import MythosCause
from ...checks import OnFailure
from ...madness import (
    EFFECT,
    SYMPTOM,
    TABLES,
    IndefiniteMadness,
    TemporaryMadness,
    indefinite_madness,
    temporary_madness,
)
from ...madness_rows import SYMPTOMS
from ...sanity import Bta, Loss, SanChoices, Strain, bta_target
from ...sanity_scene import (
    MADNESS,
    Indefinite,
    Onset,
    SanityFlow,
    Temporary,
    before_the_tables,
    only_indefinite,
    only_temporary,
    sanity_charts,
    sanity_flow,
)
from ...symptoms import roll_suffocation
from ...terms import TICKETS
from ..condition import refuse
from ..state import Affliction, Investigator
from ..summary import symptom_name
from .counters import hurt, warn_if_fallen

__all__ = ["Madness", "SanRoll", "Suffocated", "go_mad", "roll_san", "suffocate"]


def mind_of(state: Investigator, now: int) -> dict[str, Any]:
    """Return the inputs of a sanity check that are on the sheet."""
    return {
        "san": state.san,
        "idea": IDEA(int=state.abilities.int),
        "lost_this_hour": state.hours_count,
        "symptoms": state.symptoms(now),
        "mythos": state.mythos,
    }


def _flow_inputs(state: Investigator, now: int, bta: bool, mythos_cause: bool) -> dict[str, Any]:
    mind = mind_of(state, now)
    strain = Strain(mind["lost_this_hour"], mind["symptoms"], bta, mind["mythos"], mythos_cause)
    return {"san": mind["san"], "idea": mind["idea"], "strain": strain, "tickets": state.tickets}


def _madness_of(flow: SanityFlow) -> list[TemporaryMadness | IndefiniteMadness]:
    return [*([flow.temporary] if flow.temporary else []), *([flow.indefinite] if flow.indefinite else [])]


def _affliction(madness: TemporaryMadness | IndefiniteMadness, now: int) -> Affliction:
    """A temporary symptom starts its minutes of real time now."""
    if isinstance(madness, IndefiniteMadness):
        return Affliction(madness.symptom)
    return Affliction(madness.symptom, now + 60 * madness.minutes, madness.limb)


def _described(madness: TemporaryMadness | IndefiniteMadness) -> Text:
    name = symptom_name(_affliction(madness, 0))
    if isinstance(madness, IndefiniteMadness):
        return name
    hours = madness.hours_forgotten
    forgotten = Text(f"; {hours} h forgotten", f"、{hours}時間ぶんの記憶を失う") if hours else ""
    return name + Text(f" ({madness.minutes} min", f"（{madness.minutes}分") + forgotten + Text(")", "）")


def after_sanity(state: Investigator, flow: SanityFlow, now: int, *, bta: bool, tickets: int) -> Investigator:
    """Carry a whole sanity check, made with `tickets` in hand, onto the sheet."""
    state = state.shaken(flow.loss, bta=bta).healed(-(flow.self_harm or 0)).with_tickets(flow.tickets - tickets)
    for madness in _madness_of(flow):
        state = state.afflicted(_affliction(madness, now), now)
    return state


class SanRoll(NamedTuple):
    loss: Annotated[int, Text("SAN lost", "SAN値減少")]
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
    choices: SanChoices,
) -> SanRoll:
    """The whole sanity flow with the investigator's own SAN, hour, symptoms, Mythos and tickets."""
    refuse("state", Text("A sanity check", "SANチェック"), state.senseless)
    declared = Text(", BTA ", "、BTA ") + str(bta_target(state.mythos, state.symptoms(now))[0]) if bta else ""
    t.caption(Text("Sanity check", "SANチェック") + f" {loss}" + COLON + f"SAN {state.san}" + declared)
    flow = sanity_flow.on(t)(**_flow_inputs(state, now, bta, mythos_cause), loss=loss, choices=choices)
    after = after_sanity(state, flow, now, bta=bta, tickets=state.tickets)
    if after.tickets != state.tickets:
        t.warn(TICKETS + f" {state.tickets} → {after.tickets}")
    warn_if_fallen(t, state, after)
    for madness in _madness_of(flow):
        t.warn(_described(madness))
    return SanRoll(flow.loss, flow.san, flow.madness, flow.temporary, flow.indefinite, flow.self_harm, after)


@roll_san.shortcut
def _before_the_tables(t: Table, *, state: Investigator, now: int, bta: bool, mythos_cause: bool, **rest: Any) -> Onset:
    return before_the_tables(t, **_flow_inputs(state, now, bta, mythos_cause), **rest)


@roll_san.shortcut
def _temporary(t: Table, *, state: Investigator, now: int, bta: bool, mythos_cause: bool, **rest: Any) -> Temporary:
    return only_temporary(t, **_flow_inputs(state, now, bta, mythos_cause), **rest)


@roll_san.shortcut
def _indefinite(t: Table, *, state: Investigator, now: int, bta: bool, mythos_cause: bool, **rest: Any) -> Indefinite:
    return only_indefinite(t, **_flow_inputs(state, now, bta, mythos_cause), **rest)


@roll_san.chart
def _risk(*, state: Investigator, now: int, **inputs: Any) -> Iterator[Chart]:
    return sanity_charts(**mind_of(state, now), **inputs)


class Madness(NamedTuple):
    symptom: Annotated[Text, SYMPTOM]
    effect: Annotated[Text, EFFECT]
    state: Investigator


@rule("Roll on a madness table", "狂気表を振る", odds=())
def go_mad(
    t: Table, *, state: Investigator, now: int, table: Annotated[str, Text("Table", "表"), OneOf(TABLES)]
) -> Madness:
    """Gain a symptom without a sanity check."""
    t.caption(TABLES[table])
    madness = temporary_madness.on(t)() if table == "temporary" else indefinite_madness.on(t)()
    return Madness(_described(madness), madness.effect, state.afflicted(_affliction(madness, now), now))


class Suffocated(NamedTuple):
    damage: Annotated[int, Text("Damage taken", "受けたダメージ")]
    state: Investigator


@rule("Suffocate", "窒息の判定をする", odds=())
def suffocate(t: Table, *, state: Investigator, on_failure: OnFailure = "keep") -> Suffocated:
    """The three rolls of suffocation, with the investigator's own CON and tickets."""
    t.caption(SYMPTOMS["suffocation"] + COLON + f"CON {state.abilities.con}")
    damage, left = roll_suffocation(t, state.abilities.con, state.tickets, on_failure)
    if left != state.tickets:
        t.warn(TICKETS + f" {state.tickets} → {left}")
    return Suffocated(damage, hurt(t, state._replace(tickets=left), damage))
