"""What an investigator rolls against, under the caps and the symptoms. Tiles, moves and loans all ask here."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules_py.core import Text, cached, plus

from ..abilities import DICE, STANDARD_ROLLS, Abilities
from ..bta import MYTHOS
from ..caps import Standing
from ..defence import COVER, COVER_ACTED
from ..madness_rows import SYMPTOMS
from ..settings import PENALTIES_ON
from ..skills import Skill
from ..symptoms import BARRED, NEEDS, PENALTIES, lower_skill
from .condition import MARKS
from .state import Investigator

COVERS = {"cover": Text("Cover", "かばう"), "cover_acted": Text("Cover after acting", "かばう（行動済み）")}
# Ruling: what these skills involve is beyond doubt, so the reader need not say it.
_PLAIN_NEEDS = {"spot_hidden": "sight"} | dict.fromkeys(
    ("fast_talk", "credit_rating", "persuade", "bargain"), "negotiation"
)


class Aim(NamedTuple):
    """One thing that can be rolled, and the working that leads to its target.

    It is `barred` by a symptom, or else by the `hindrance` that it names.
    """

    name: Text
    target: int
    barred: bool = False
    working: tuple[Text, ...] = ()
    hindrance: Text | None = None

    def modified(self, modifier: int) -> "Aim":
        """Add the keeper's modifier."""
        if not modifier:
            return self
        target = max(0, self.target + modifier)
        return self._replace(target=target, working=(*self.working, Text(f"{self.target} {plus(modifier)} → {target}")))


def capped(state: Investigator) -> Mapping[str, Aim]:
    """Return all that can be rolled, before symptoms: the sheet's skills, the standard rolls, then the rest."""
    return _capped(tuple(state.skills), state.abilities, state.standing, state.mythos)


# Every tap asks, and on the keeper's screen for everyone. The answer outlasts wounds, losses and symptoms.
@cached(128)
def _capped(listed: tuple[Skill, ...], abilities: Abilities, standing: Standing, mythos: int) -> Mapping[str, Aim]:
    state = Investigator(skills=listed, abilities=abilities, standing=standing, mythos=mythos)
    targets, scores, skills = state.targets(), state.abilities._asdict(), {}
    for key, skill in state.every_skill().items():
        skills[key] = Aim(skill.name, target := targets[key])
        if target < skill.value:
            why = Text(
                f" is {skill.value}, but rolls at {target} this session.",
                f"は{skill.value}ですが、今回は{target}で振ります。",
            )
            skills[key] = skills[key]._replace(working=(skill.name + why,))
    standard = {key: Aim(name, formula(**scores)) for key, (name, formula) in STANDARD_ROLLS.items()}
    standard |= {"mythos": Aim(MYTHOS, state.mythos)} if state.mythos else {}
    fives = {ability: Aim(Text(f"{ability.upper()}×5"), scores[ability] * 5) for ability in DICE}
    covers = {
        key: Aim(name, (COVER_ACTED if key == "cover_acted" else COVER)(**scores)) for key, name in COVERS.items()
    }
    return {it.id: skills[it.id] for it in state.skills} | standard | skills | fives | covers


def _in_madness(aim: Aim, symptoms: Sequence[str], needs: Sequence[str], sleepless: bool) -> Aim:
    lowered, lines = lower_skill(aim.target, symptoms, needs, sleepless)
    for symptom in symptoms if lowered.usable else ():
        need = PENALTIES[symptom][0] if symptom in PENALTIES else BARRED[symptom]
        if need in NEEDS and need not in needs and need != "negotiation":
            name, involves = SYMPTOMS[symptom], NEEDS[need]
            lines.append(
                Text(
                    f"{name.en} is not counted. If it applies here, tick “{involves.en}” under “The skill involves”.",
                    f"{name.ja}が影響する技能なら、「技能の性質」で「{involves.ja}」を選んでください。",
                )
            )
    return Aim(aim.name, lowered.target, not lowered.usable, (*aim.working, *lines))


def _hindrance(state: Investigator, helpless: Text | None, key: str) -> Text | None:
    if helpless:
        # CON × 5 is how someone who has fainted comes round.
        return state.senseless if key == "con" else helpless
    if key in COVERS:
        return state.fight.bars("cover") or (MARKS["acted"] if key == "cover" and state.fight.acted else None)
    return state.fight.bars("dodge") if key == "dodge" else None


def aims(
    state: Investigator,
    now: int,
    modifier: int = 0,
    needs: Sequence[str] = (),
    sleepless: bool = False,
    *,
    only: str | None = None,
    anyway: bool = False,
) -> dict[str, Aim]:
    """Return all that can be rolled now, or `only` one thing, by id. Ruling: symptoms bear only on skills.

    With `anyway`, neither wounds nor the fight bar anything.
    """
    known = capped(state)
    every = dict(known) if only is None else {key: known[key] for key in known.keys() & {only}}
    if symptoms := [it for it in state.symptoms(now) if it in BARRED or it in PENALTIES]:
        standard = STANDARD_ROLLS if PENALTIES_ON.value == "standard" else ()
        for key in every.keys() & {*state.every_skill(), "mythos", *standard}:
            plain = _PLAIN_NEEDS.get(key.partition(":")[0])
            every[key] = _in_madness(every[key], symptoms, (*needs, plain) if plain else needs, sleepless)
    helpless = state.helpless(now)
    if not anyway and (helpless or state.fight.is_fighting):
        for key, aim in every.items():
            if why := _hindrance(state, helpless, key):
                every[key] = aim._replace(barred=True, hindrance=why)
    return {key: aim.modified(modifier) for key, aim in every.items()}
