"""A scene as the keeper sees it: the investigators, their foes, and the round."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import count
from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, Between, Id, Rows, Text, Tracker, Words, squeeze

from ...abilities import max_hp
from ...terms import Armour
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


class Member(NamedTuple):
    """An investigator in the scene, known by the id of their `save`."""

    save: Annotated[str, Words(), HIDDEN]
    character: Annotated[Investigator, INVESTIGATOR] = Investigator()
    ticked: Annotated[bool, Text("Ticked", "対象")] = True
    dodged: Dodged = False
    fell_in: FellIn = None

    @property
    def key(self) -> str:
        """What tells them from everyone else in the scene."""
        return f"investigator:{self.save}"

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
    def hp_left(self) -> int:
        """Their HP now."""
        return self.character.hp

    @property
    def hp(self) -> int:
        """Their HP when unhurt."""
        return max_hp(self.character.abilities)


class Foe(NamedTuple):
    """Someone whom the keeper plays. `hp` is what they have when unhurt."""

    name: Annotated[Line, Text("Name", "名前")] = ""
    dex: FoeDex = 10
    hp: FoeHp = 10
    armour: Armour = 0
    damage: Annotated[int, Text("Damage taken", "受けたダメージ"), Between(0, MOST_DAMAGE)] = 0
    dodged: Dodged = False
    fell_in: FellIn = None
    id: Id = 0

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

    def people(self) -> dict[str, Person]:
        """Return everyone by their key."""
        everyone: list[Person] = [*self.members, *self.foes]
        return {it.key: it for it in everyone}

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


SCENE = Tracker(Scene, Text("Keeper's view", "KP画面"))
