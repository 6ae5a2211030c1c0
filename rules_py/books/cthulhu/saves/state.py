"""A saved investigator, and the changes that play makes to one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, MINOR, Between, Hint, InputError, OneOf, Rows, Text, Tracker, Words

from ..abilities import HIGHEST_SAN, Abilities, AbilityScores, max_hp, starting_san
from ..bta import Mythos
from ..caps import Skills, Standing, targets
from ..checks import Tickets, Verdict
from ..growth import Marks
from ..madness import LIMBS
from ..madness_rows import SYMPTOMS, effect_of, has_effect
from ..points import Invented, Purchases
from ..sanity import LostThisHour, San, running_count
from ..settings import MOST_TICKETS
from ..skills import HOUSE_LANGUAGES, MOST_SKILLS, NAMES, Detail, Skill, SkillKey, base_value, spelling
from ..terms import Armour
from ..weapons import Weapon, Weapons
from .condition import DOWN, MARKS, Condition
from .migrations import MIGRATIONS

__all__ = ["TRACKER", "Investigator", "Profile"]

LONGEST_NAME = 80
LOWEST_HP = -99
MOST_BTA_USES = 99
MOST_UNPLACED = 999
# These can be rolled only if the sheet lists them.
_NOT_FOR_EVERYONE = (*HOUSE_LANGUAGES, "other_language", "custom", "mythos")

Line = Annotated[str, Words(LONGEST_NAME)]
Player = Annotated[Line, Text("Player's name", "PL名")]
Reading = Annotated[Line, Text("Investigator's name in kana", "PC名（ひらがな・カタカナ）")]
Handout = Annotated[Line, Text("Handout", "HO"), Hint("For secret handouts", "秘匿HOシナリオのとき")]
Occupation = Annotated[Line, Text("Occupation", "職業")]
Age = Annotated[Line, Text("Age", "年齢")]


class Profile(NamedTuple):
    """What goes in the memo of a CCFOLIA piece."""

    player: Player = ""
    reading: Reading = ""
    handout: Handout = ""
    occupation: Occupation = ""
    age: Age = ""


Passage = Annotated[str, Words(2000, lines=True)]


class Notes(NamedTuple):
    """What the house rules ask a player to write down (【キャラシ作成】)."""

    traits: Annotated[Passage, Text("Traits", "特徴"), Hint("Up to two", "2つまで")] = ""
    belongings: Annotated[
        Passage,
        Text("Belongings", "持ち物"),
        Hint("What is not listed is not carried", "書いていない物は持っていない扱い"),
    ] = ""
    occupation: Annotated[
        Passage,
        Text("About the occupation", "職業についてのメモ"),
        Hint("What it is based on, and why these skills", "ベースにした職業や、技能を選んだ理由"),
    ] = ""
    background: Annotated[Passage, Text("Background", "PC設定")] = ""


class Affliction(NamedTuple):
    """A symptom. A temporary one has the moment at which it ends; Psychoanalysis can make an indefinite one quiet."""

    symptom: Annotated[str, OneOf(SYMPTOMS)]
    until: Annotated[int | None, Between(0, 10**12)] = None
    limb: Annotated[str | None, OneOf(LIMBS)] = None
    quiet: bool = False

    @property
    def table(self) -> str:
        """The madness table that it came from."""
        return "indefinite" if self.until is None else "temporary"

    @property
    def effect(self) -> Text:
        """What it does, as its own table has it."""
        return effect_of(self.table, self.symptom)

    @property
    def id(self) -> str:
        """What tells it from the investigator's other symptoms."""
        return f"{self.table}:{self.symptom}:{self.limb or ''}".rstrip(":")


class Earned(NamedTuple):
    """What one skill has earned towards growth in this scenario."""

    skill: SkillKey
    detail: Detail
    marks: Marks


class Investigator(NamedTuple):
    """A saved investigator. A skill that is not in `skills` is at its base value.

    `purchases` says how much of each value was bought with points. It is empty if that is not known.
    `unplaced` are interlude points that have been rolled and not yet given to a skill.
    """

    name: Annotated[Line, Text("Name", "探索者名")] = ""
    san: San = 50
    lost_this_hour: LostThisHour = 0
    hp: Annotated[int, Text("HP"), Between(LOWEST_HP, 99)] = 12
    mp: Annotated[int, Text("MP"), Between(0, 99)] = 10
    # As many as any table allows, so that lowering the limit leaves a save readable.
    tickets: Annotated[Tickets, MOST_TICKETS.kind] = 0
    mythos: Mythos = 0
    bta_uses: Annotated[int, Text("BTA checks made", "BTA判定の回数"), Between(0, MOST_BTA_USES)] = 0
    abilities: AbilityScores = Abilities()
    skills: Annotated[Skills, MINOR] = ()
    standing: Annotated[Standing, Text("Caps", "技能値の上限"), MINOR] = Standing()
    profile: Annotated[Profile, Text("The piece's memo", "駒のメモ"), MINOR] = Profile()
    afflictions: Annotated[Sequence[Affliction], Rows(Affliction, 40), HIDDEN] = ()
    earned: Annotated[Sequence[Earned], Rows(Earned, MOST_SKILLS + len(NAMES)), HIDDEN] = ()
    weapons: Annotated[Weapons, MINOR] = ()
    invented: Annotated[Invented, HIDDEN] = False
    purchases: Annotated[Purchases, HIDDEN] = ()
    fight: Annotated[Condition, HIDDEN] = Condition()
    unplaced: Annotated[int, Between(0, MOST_UNPLACED), HIDDEN] = 0
    notes: Annotated[Notes, Text("Traits, belongings and notes", "特徴・持ち物・メモ"), MINOR] = Notes()
    armour: Armour = 0

    @classmethod
    def fresh(cls, abilities: Abilities) -> "Investigator":
        """Return an investigator at full HP, MP and SAN."""
        return cls(san=starting_san(abilities), hp=max_hp(abilities), mp=abilities.pow, abilities=abilities)

    @property
    def max_san(self) -> int:
        """The highest SAN that Mythos leaves."""
        return HIGHEST_SAN - self.mythos

    def base(self, key: str) -> int | None:
        """Return a skill's base value for this investigator; a custom skill has none."""
        return base_value(key, self.abilities.dex, self.abilities.edu)

    def every_skill(self) -> Mapping[str, Skill]:
        """Return each skill that can be rolled, by its id: the sheet's own, and then the rest at their base values."""
        return _every_skill(tuple(self.skills), self.abilities.dex, self.abilities.edu)

    def targets(self) -> dict[str, int]:
        """Return what each skill rolls at under this session's caps, by its id."""
        every = self.every_skill()
        return dict(zip(every, targets(list(every.values()), self.abilities.edu, self.standing), strict=True))

    def skill_for(self, weapon: Weapon) -> str | None:
        """Return the id of the skill that a weapon is rolled with, if the investigator has that skill."""
        wanted = spelling(weapon.skill_id or "")
        return next((key for key in self.every_skill() if spelling(key) == wanted), None) if wanted else None

    def with_skills(self, skills: Iterable[Skill]) -> "Investigator":
        """Replace the skills, leaving out those that would be the same unlisted."""
        kept = (it for it in skills if it.detail or it.skill in _NOT_FOR_EVERYONE or it.value != self.base(it.skill))
        return self._replace(skills=tuple(islice(kept, MOST_SKILLS)))

    def raised(self, skill: Skill, points: int) -> "Investigator":
        """Add points to a skill, listing it if need be."""
        if not points:
            return self
        skills = {it.id: it for it in self.skills} | {skill.id: skill._replace(value=min(999, skill.value + points))}
        if len(skills) > MOST_SKILLS:
            raise InputError("state", f"A sheet holds {MOST_SKILLS} skills.", f"技能は{MOST_SKILLS}個までです。")
        return self._replace(skills=tuple(skills.values()))

    def marks(self) -> dict[str, Marks]:
        """Return what each skill on the sheet has earned, by its id."""
        every = self.every_skill()
        return {key: it.marks for it in self.earned if (key := Skill(it.skill, 0, it.detail).id) in every}

    def after_roll(self, skill_id: str, verdict: Verdict) -> "Investigator":
        """Count a roll towards a skill's growth."""
        every, marks = self.every_skill(), self.marks()
        at_base = every[skill_id].value == self.base(every[skill_id].skill)
        marks[skill_id] = marks.get(skill_id, Marks()).after(verdict, at_base=at_base)
        earned = (Earned(every[key].skill, every[key].detail, it) for key, it in marks.items() if it != Marks())
        return self._replace(earned=tuple(earned))

    def healed(self, change: int) -> "Investigator":
        """Change HP. Healing stops at the maximum, and any damage ends a faint."""
        after = self._replace(hp=max(LOWEST_HP, min(self.hp + change, max(self.hp, max_hp(self.abilities)))))
        return after.roused() if change < 0 else after

    def roused(self) -> "Investigator":
        """End a faint, unless the table has put another effect in its row."""
        left = tuple(it for it in self.afflictions if it.symptom != "fainting" or not has_effect(it.table, it.symptom))
        return self if len(left) == len(self.afflictions) else self._replace(afflictions=left)

    @property
    def senseless(self) -> Text | None:
        """Why wounds keep them from any roll, a sanity check included, if they do."""
        return DOWN if self.hp <= 0 else MARKS["unconscious"] if self.fight.unconscious else None

    def helpless(self, now: int) -> Text | None:
        """Say why they can do nothing, if that is so."""
        return self.senseless or (SYMPTOMS["fainting"] if "fainting" in self.symptoms(now) else None)

    def bars(self, action: str, now: int) -> Text | None:
        """Name what rules out one of the actions of `Condition.bars`."""
        return self.helpless(now) or self.fight.bars(action)

    @property
    def hours_count(self) -> int:
        """The hour's losses since any indefinite madness. An older or edited save may hold a count that is past it."""
        return running_count(self.san, self.lost_this_hour)

    def shaken(self, loss: int, *, bta: bool) -> "Investigator":
        """Take the loss of one sanity check, counting it towards the hour and any BTA towards its price."""
        left = max(0, self.san - loss)
        return self._replace(
            san=left,
            lost_this_hour=running_count(left, min(999, self.hours_count + loss)),
            bta_uses=min(MOST_BTA_USES, self.bta_uses + bta),
        )

    def with_tickets(self, change: int) -> "Investigator":
        """Gain or spend tickets. One too many is lost, but a limit that was lowered takes none away."""
        return self._replace(tickets=max(0, min(max(self.tickets, MOST_TICKETS.value), self.tickets + change)))

    def after_bta_price(self, mythos: int) -> "Investigator":
        """Take the new Mythos, and hold SAN to the maximum that it leaves."""
        paid = self._replace(mythos=mythos, bta_uses=0)
        return paid._replace(san=min(self.san, paid.max_san))

    def current(self, now: int) -> dict[str, Affliction]:
        """Return the symptoms that have not run out, by their ids."""
        return {it.id: it for it in self.afflictions if it.until is None or it.until > now}

    def symptoms(self, now: int) -> tuple[str, ...]:
        """Return the symptoms that take effect now, each once."""
        active = (it for it in self.current(now).values() if not it.quiet and has_effect(it.table, it.symptom))
        return tuple(dict.fromkeys(it.symptom for it in active))

    def afflicted(self, new: Affliction, now: int) -> "Investigator":
        """Add a symptom. Ruling: a temporary one that is already there lasts until the later of the two ends."""
        current = self.current(now)
        if new.until and new.id in current:
            new = new._replace(until=max(new.until, current[new.id].until or 0))
        return self._replace(afflictions=tuple((current | {new.id: new}).values()))


# One roll asks for these several times over, and the keeper's screen rolls for everyone at once.
@lru_cache(maxsize=128)
def _every_skill(skills: tuple[Skill, ...], dex: int, edu: int) -> Mapping[str, Skill]:
    every, listed = {it.id: it for it in skills}, {it.skill for it in skills}
    for key in NAMES:
        if key not in _NOT_FOR_EVERYONE and not (key == "own_language" and key in listed):
            every.setdefault(key, Skill(key, base_value(key, dex, edu) or 0))
    return every


TRACKER = Tracker(Investigator, Text("Investigator", "探索者"), migrations=MIGRATIONS)
