"""A saved party: where and when it is, its supplies, and its members."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Among, Between, Hint, Id, Rows, Text, Tracker, Words, squeeze

from ..character import actions_held, usable_actions
from ..terms import (
    AGILITY,
    BODY,
    COLLAPSE,
    LARGEST_PARTY,
    LUCK,
    MIND,
    PERCEPTION,
    POINTS,
    SIXTH_ABILITY,
    Cycle,
    Disabled,
    Food,
    Name,
    Spent,
    Water,
    Weakness,
)
from .migrations import MIGRATIONS

__all__ = ["TRACKER", "Member", "Party"]

EVERYONE = 0

Score = Annotated[int, Between(1, POINTS)]
SixthName = Annotated[str, Text("Sixth ability's name", "【？？？】の名前"), Words(40)]
UniqueName = Annotated[str, Text("Unique action's name", "固有アクションの名前"), Words(40)]


class Member(NamedTuple):
    """One character. Which actions they hold depends on add-on 1, so whatever asks must say whether it is on."""

    name: Name
    body: Annotated[Score, BODY] = 5
    agility: Annotated[Score, AGILITY] = 5
    perception: Annotated[Score, PERCEPTION] = 5
    mind: Annotated[Score, MIND] = 5
    weakness: Weakness = 0
    disabled: Annotated[Disabled, MINOR] = ()
    acted: Annotated[bool, Text("Has acted", "行動済"), MINOR] = False
    apart: Annotated[str, Text("Place when apart", "別行動中の場所"), Words(80), MINOR] = ""
    sixth: Annotated[SixthName, MINOR] = ""
    unique: Annotated[UniqueName, MINOR] = ""
    spent: Spent = False
    mine: Annotated[
        bool,
        Text("My character", "自分のPC"),
        Hint("Fills the calculators on the rule pages.", "ルールのページの計算に使われます。"),
    ] = False
    id: Id = 0

    @property
    def can_run(self) -> bool:
        """Whether Run is usable."""
        return "run" not in self.disabled

    def ability_for(self, action: str) -> int:
        """《基本アクション》 and 《固有アクション》: return the ability that an action, or `luck`, is checked with."""
        basic = {"strike": self.body, "run": self.agility, "examine": self.perception, "think": self.mind}
        return (basic | {"unique": SIXTH_ABILITY, "luck": LUCK})[action]

    def usable(self, unique_action: bool) -> tuple[str, ...]:
        """Return the actions that damage can still take."""
        return usable_actions(self.disabled, unique_action, self.spent)

    def damage(self, unique_action: bool) -> int:
        """Count the disabled actions, among those that are held."""
        return sum(action in self.disabled for action in actions_held(unique_action))

    def is_out(self, unique_action: bool) -> bool:
        """Tell whether thirst or damage has incapacitated this character."""
        return self.weakness == COLLAPSE or not self.usable(unique_action)

    def is_waiting(self, unique_action: bool) -> bool:
        """Tell whether the cycle waits for this character. Ruling: the incapacitated count as having acted."""
        return not self.acted and not self.is_out(unique_action)


class Party(NamedTuple):
    """Everything on the board. Moves name a member by id."""

    name: Annotated[str, Text("Party name", "パーティ名"), Words(80)] = ""
    cycle: Cycle = 1
    place: Annotated[str, Text("Place", "現在地"), Words(80)] = ""
    water: Water = 0
    food: Food = 0
    members: Annotated[tuple[Member, ...], Text("Characters", "キャラクター"), Rows(Member, LARGEST_PARTY)] = ()

    @property
    def by_id(self) -> dict[int, Member]:
        """The members, in order."""
        return {member.id: member for member in self.members}

    @property
    def has_supplies(self) -> bool:
        """Whether there is some water and some food. Ruling: how much is enough is the GM's call, but none never is."""
        return self.water > 0 and self.food > 0

    def with_member(self, who: int, member: Member) -> "Party":
        """Return the party with one member replaced."""
        members = (member._replace(id=old.id) if key == who else old for key, old in self.by_id.items())
        return self._replace(members=tuple(members))

    def is_apart(self, member: Member) -> bool:
        """Tell whether a member is somewhere other than with the main group."""
        return bool(member.apart) and squeeze(member.apart) != squeeze(self.place)

    def places(self) -> dict[str, str]:
        """Return each place where somebody is, under the form in which its name is compared."""
        places: dict[str, str] = {}
        for place in filter(None, (self.place, *(member.apart for member in self.members))):
            places.setdefault(squeeze(place), place)
        return places


def roster(state: Party) -> dict[int, str]:
    """Return each member's name by their id."""
    return {who: member.name for who, member in state.by_id.items()}


WHO = Text("Who", "誰が")
ALL = Text("Everyone", "全員")
Who = Annotated[int, WHO, Among(roster)]
WhoOrEveryone = Annotated[int, WHO, Among(lambda state: {EVERYONE: ALL, **roster(state)})]

TRACKER = Tracker(Party, Text("Party", "パーティ"), migrations=MIGRATIONS)


@TRACKER.follows
def _one_of_mine(before: Party, after: Party) -> Party:
    """Ticking "My character" unticks whoever had it."""
    had = {member.id for member in before.members if member.mine}
    ticked = next((member.id for member in after.members if member.mine and member.id not in had), None)
    if ticked is None:
        return after
    return after._replace(members=tuple(member._replace(mine=member.id == ticked) for member in after.members))
