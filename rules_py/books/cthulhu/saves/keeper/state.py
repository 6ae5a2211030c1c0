"""A scene as the keeper sees it: the investigators, their foes, and the round."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import count
from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, Among, Between, DiceText, Id, Rows, Text, Tracker, Words, squeeze

from ...abilities import max_hp
from ...terms import ATTACKERS_DB, Armour, LoweredTarget, Target
from ..condition import DOWN, Condition
from ..migrations import SCENE_MIGRATIONS
from ..state import Investigator, Line

MOST_MEMBERS = 100
MOST_FOES = 30
LAST_ROUND = 999
MOST_DAMAGE = 9999
INVESTIGATOR = Text("Investigator", "探索者")
FOE = Text("Foe", "敵")
ROUND = Text("Round", "ラウンド")
WHO = Text("Who", "対象")
_READING = re.compile(r"(?<=.)[(（][ぁ-ヿ\s]+[)）]$")

FoeDex = Annotated[int, Text("DEX"), Between(0, 999)]
FoeHp = Annotated[int, Text("HP"), Between(1, 999)]
Dodged = Annotated[bool, Text("Has dodged this round", "このラウンドは回避済み")]
FellIn = Annotated[int | None, Text("Prone since round", "転倒したラウンド"), Between(1, LAST_ROUND)]


FoeDodge = Annotated[LoweredTarget, Text("Dodge", "回避")]
IsMythos = Annotated[bool, Text("A Mythos creature", "神話生物")]


def key_of(save: str) -> str:
    """Return what a saved investigator is known by in a scene."""
    return f"investigator:{save}"


ALONE = key_of("")


class Member(NamedTuple):
    """An investigator in the scene, known by the id of their `save`.

    `dodged` and `fell_in` are set only in a scene stored at version 1: see `Scene.handed_over`.
    """

    save: Annotated[str, Words(), HIDDEN]
    character: Annotated[Investigator, INVESTIGATOR] = Investigator()
    ticked: Annotated[bool, Text("Ticked", "対象")] = True
    dodged: Dodged = False
    fell_in: FellIn = None

    @property
    def key(self) -> str:
        """What tells them from everyone else in the scene."""
        return key_of(self.save)

    @property
    def label(self) -> Text:
        """Their name, without the reading in kana that sheet sites put after it."""
        name = _READING.sub("", self.character.name).strip()
        return Text(name) if name else INVESTIGATOR

    @property
    def dex(self) -> int:
        """Their DEX."""
        return self.character.abilities.dex

    @property
    def armour(self) -> int:
        """The armour on their sheet."""
        return self.character.armour

    @property
    def hp_left(self) -> int:
        """Their HP now."""
        return self.character.hp

    @property
    def hp(self) -> int:
        """Their HP when unhurt."""
        return max_hp(self.character.abilities)


class FoeAttack(NamedTuple):
    """One of a foe's ways to attack, and to parry."""

    damage: Annotated[str, Text("Damage", "ダメージ"), DiceText(name=ATTACKERS_DB)]
    skill: Annotated[Target, Text("Skill", "技能値")]
    name: Annotated[str, Text("Weapon", "武器名"), Words(40)] = ""


FoeAttacks = Annotated[Sequence[FoeAttack], Text("Attacks", "攻撃"), Rows(FoeAttack, 6)]


class Foe(NamedTuple):
    """Someone whom the keeper plays. `hp` is what they have when unhurt.

    `fight` has the marks other than `dodged` and `fell_in`. `Scene.condition` puts them together.
    """

    name: Annotated[Line, Text("Name", "名前")] = ""
    dex: FoeDex = 10
    hp: FoeHp = 10
    armour: Armour = 0
    damage: Annotated[int, Text("Damage taken", "受けたダメージ"), Between(0, MOST_DAMAGE)] = 0
    dodged: Dodged = False
    fell_in: FellIn = None
    id: Id = 0
    dodge: FoeDodge = 0
    attacks: FoeAttacks = ()
    mythos: IsMythos = False
    fight: Annotated[Condition, HIDDEN] = Condition()

    @property
    def key(self) -> str:
        """What tells them from everyone else in the scene."""
        return f"foe:{self.id}"

    @property
    def label(self) -> Text:
        """Their name, or else a number that stays theirs."""
        return Text(self.name) if self.name else FOE + f" {self.id}"

    @property
    def hp_left(self) -> int:
        """Their HP now."""
        return self.hp - self.damage


Person = Member | Foe
FOES = Rows(Foe, MOST_FOES)


class Scene(NamedTuple):
    """All that is on the keeper's screen."""

    name: Annotated[Line, Text("Name", "名前"), HIDDEN] = ""
    members: Annotated[Sequence[Member], Text("Investigators", "探索者"), Rows(Member, MOST_MEMBERS)] = ()
    foes: Annotated[Sequence[Foe], Text("Foes", "敵"), FOES] = ()
    round: Annotated[int, ROUND, Between(1, LAST_ROUND)] = 1

    @classmethod
    def of(cls, character: Investigator) -> "Scene":
        """Return the scene of one investigator, who is known in it as `ALONE`."""
        return cls(members=(Member("", character),))

    def people(self) -> dict[str, Person]:
        """Return everyone by their key."""
        everyone: list[Person] = [*map(self.handed_over, self.members), *self.foes]
        return {it.key: it for it in everyone}

    def member(self, key: str) -> Member:
        """Return an investigator by their key."""
        return self.handed_over(next(it for it in self.members if it.key == key))

    def handed_over(self, member: Member) -> Member:
        """Move into an investigator's save the marks that version 1 of the scene kept beside it."""
        if not (member.dodged or member.fell_in):
            return member
        character = member.character._replace(fight=self._with_marks(member.character.fight, member))
        return member._replace(character=character, dodged=False, fell_in=None)

    def _with_marks(self, fight: Condition, person: Person) -> Condition:
        fight = fight._replace(dodged=True) if person.dodged else fight
        return fight._replace(prone=True, rising=person.fell_in < self.round) if person.fell_in else fight

    def condition(self, person: Person) -> Condition:
        """Return how someone stands in the fight."""
        return self._with_marks(person.fight if isinstance(person, Foe) else person.character.fight, person)

    def with_condition(self, person: Person, fight: Condition) -> "Scene":
        """Put someone in the place of their earlier self, standing thus."""
        if isinstance(person, Member):
            return self.updated(person._replace(character=person.character._replace(fight=fight)))
        fell_in = max(1, self.round - fight.rising) if fight.prone else None
        rest = fight._replace(dodged=False, prone=False, rising=False)
        return self.updated(person._replace(dodged=fight.dodged, fell_in=fell_in, fight=rest))

    def helpless(self, person: Person, now: int) -> Text | None:
        """Say why wounds or a faint leave someone unable to do anything, if they do."""
        if isinstance(person, Member):
            return person.character.helpless(now)
        return DOWN if person.hp_left <= 0 else None

    def bars(self, person: Person, action: str, now: int) -> Text | None:
        """Name what rules out one of the actions of `Condition.bars`."""
        return self.helpless(person, now) or self.condition(person).bars(action)

    @property
    def is_fighting(self) -> bool:
        """Whether any foe is standing."""
        return any(it.hp_left > 0 for it in self.foes)

    @property
    def is_in_combat(self) -> bool:
        """Whether a foe is standing, or rounds are being counted against an enemy who is not saved."""
        return self.is_fighting if self.foes else self.round > 1

    def names_of(self, kind: type[Person]) -> dict[str, Text]:
        """Return the names of the investigators, or of the foes."""
        names = self.names()
        return {key: names[key] for key, it in self.people().items() if isinstance(it, kind)}

    def names(self) -> dict[str, Text]:
        """Return everyone's name by their key. Namesakes are numbered."""
        people = self.people()
        return dict(zip(people, _told_apart(*(it.label for it in people.values())), strict=True))

    def in_order(self, now: int) -> list[Person]:
        """Return everyone from the highest DEX down. Resignation acts last, whatever its DEX.

        Ruling: the source has no rule for equal DEX, so investigators are listed before foes.
        """

        def place(it: Person) -> tuple[bool, int]:
            return isinstance(it, Member) and "resignation" in it.character.symptoms(now), -it.dex

        return sorted(self.people().values(), key=place)

    def updated(self, person: Person) -> "Scene":
        """Put someone in the place of their earlier self."""
        if isinstance(person, Foe):
            return self._replace(foes=tuple(person if it.id == person.id else it for it in self.foes))
        return self._replace(members=tuple(person if it.save == person.save else it for it in self.members))


@lru_cache(maxsize=4)
def _told_apart(*labels: Text) -> tuple[Text, ...]:
    names: list[Text] = []
    taken: set[str] = set()
    for label in labels:
        names.append(label + free_suffix(label.en, taken))
        taken.add(squeeze(names[-1].en))
    return tuple(names)


def free_suffix(name: str, taken: Collection[str]) -> str:
    """Return what a name needs after it to differ from those `taken`, which are squeezed: nothing, or a number."""
    suffixes = (f" {number}" if number > 1 else "" for number in count(1))
    return next(it for it in suffixes if squeeze(name + it) not in taken)


Anyone = Annotated[str, WHO, Among(Scene.names)]
AnInvestigator = Annotated[str, INVESTIGATOR, Among(lambda state: state.names_of(Member))]

SCENE = Tracker(Scene, Text("Keeper's view", "KP画面"), migrations=SCENE_MIGRATIONS)
