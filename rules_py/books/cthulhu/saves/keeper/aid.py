"""One investigator treats or revives anyone (【怪我について】【蘇生について】). Both screens play this move."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Among, Hint, Table, Text, rule

from ...checks import OUTCOMES, Outcome
from ...terms import Characteristic
from ...wounds import Healing, InCombat, Kit, Method, OnFumble, RevivalResult
from ..condition import Anyway
from ..moves.counters import hurt
from ..moves.skills import Effort
from ..moves.wounds import FIGURE_ONLY, Care, after_revival, attempt_revival, tended, treat
from .fight_moves import change_hp
from .state import AnInvestigator, Member, Scene

__all__ = ["Aid", "give_aid"]

_TREATED = Text("That wound takes no more treatment.", "この怪我への手当ては、これで打ち止めです。")
_TRIED = Text("One try each at a wound: someone else may try.", "1つの怪我につき1人1回です。ほかの人は試せます。")


class Aid(NamedTuple):
    roll: Annotated[Outcome, Text("Treatment roll", "手当ての判定")]
    result: RevivalResult | None
    healed: Annotated[int, Text("HP healed", "回復量")]
    harm: Annotated[int | None, Text("Damage from a fumble", "ファンブルのダメージ")]
    change: Annotated[Text | None, Text("The patient", "手当てされる側")]
    state: Scene


def _outcome(healing: Healing) -> str:
    """Judge a combined roll by its better half."""
    outcomes = {it.outcome for it in (healing.first_aid_roll, healing.medicine_roll) if it}
    return next(it for it in OUTCOMES if it in outcomes)


@rule("Treat or revive someone", "手当て・蘇生をする", odds=())
def give_aid(
    t: Table,
    *,
    state: Scene,
    now: int,
    who: Annotated[AnInvestigator, Text("Healer", "手当てする側")],
    patient: Annotated[str | None, Text("Patient", "手当てされる側"), Among(Scene.names)] = None,
    method: Method = "first_aid",
    kit: Kit = "none",
    in_combat: Annotated[InCombat, Hint("Counted anyway during a fight", "戦闘が続いている間は自動")] = False,
    con: Annotated[Characteristic, Text("A fallen foe's CON", "倒れた敵のCON"), MINOR] = 10,
    effort: Effort,
    anyway: Anyway = False,
    on_fumble: OnFumble = "patient",
) -> Aid:
    """A treatment with the healer's skill, which changes the patient too. At 0 HP or less it is a revival."""
    member, names, person = state.member(who), state.names(), state.people().get(patient or "")
    care, revival = Care(method, kit, effort, on_fumble, anyway), None
    whom = names[who] + (" → " + names[person.key] if person else "")
    if person and person.hp_left <= 0:
        con = person.character.abilities.con if isinstance(person, Member) else con
        revival, healer = attempt_revival(t, member.character, now, care, person.hp_left, con, lead=whom)
        healing, by = revival.healing, revival.hp - person.hp_left
    else:
        healing, healer = treat(t, member.character, now, care, whom, in_combat=in_combat or state.is_in_combat)
        healer = hurt(t, healer, healing.harm * (healing.harmed == "healer"))
        by = healing.healed - healing.harm * (healing.harmed == "patient")
        t.warn(_TREATED if healing.healed else _TRIED)
    state, change = state.updated(member._replace(character=healer)), None
    if person:
        change, state = change_hp(t, state, person.key, by)
        person = state.people()[person.key]
        if isinstance(person, Member):
            person = person._replace(character=tended(person.character, healing))
        fight = state.condition(person)
        state = state.with_condition(person, after_revival(fight, revival) if revival else fight)
    else:
        t.warn(FIGURE_ONLY)
    return Aid(
        _outcome(healing), revival.result if revival else None, healing.healed, healing.harm or None, change, state
    )
