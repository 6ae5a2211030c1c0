"""An investigator's weapons. Their figures are in the official rulebook, so they are pasted or typed."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import DiceText, Id, Rows, Text, Words

from .abilities import Abilities, damage_bonus
from .skills import LONGEST_DETAIL, NAMES, Detail, Skill, SkillKey
from .terms import DB

__all__ = ["Weapon"]

MOST_WEAPONS = 20
UNARMED = ("fist", "kick", "head_butt", "grapple")
GUNS = ("handgun", "submachine_gun", "shotgun", "machine_gun", "rifle")
FIGHTING = (*UNARMED, "throw", *GUNS)
WEAPON_DICE = DiceText(name=DB, keeps_name=True)


class Weapon(NamedTuple):
    """A weapon. `skill` and `detail` name the skill that it is rolled with, as a `Skill`'s do, if that is known.

    A `damage` that names the bonus, as `1d4+db/2` does, says all: `bonus` then adds nothing.
    """

    name: Annotated[str, Text("Weapon", "武器名"), Words(LONGEST_DETAIL, required=True)]
    damage: Annotated[str, Text("Damage", "ダメージ"), WEAPON_DICE]
    bonus: Annotated[bool, Text("Add the damage bonus", "ダメージボーナスを足す")] = False
    skill: Annotated[SkillKey | None, Text("Rolled with", "使う技能")] = None
    detail: Annotated[Detail, Text("The skill's speciality or name", "技能の専門・名称")] = ""
    id: Id = 0

    @property
    def label(self) -> Text:
        """Its name for a reader. One that is named after its skill, as a kick is, has that name in both languages."""
        named = NAMES[self.skill] if self.skill else None
        return named if named and self.name in (named.en, named.ja) else Text(self.name)

    @property
    def skill_id(self) -> str | None:
        """The id of its skill. A custom skill that is left unnamed has the weapon's name."""
        detail = self.detail or (self.name if self.skill == "custom" else "")
        return Skill(self.skill, 0, detail).id if self.skill else None

    @property
    def formula(self) -> str:
        """Its damage in anyone's hands, with `db` for the bonus."""
        return DB.replaced(f"({self.damage})+db", "db") if self.bonus and not DB.is_in(self.damage) else self.damage

    @property
    def takes_bonus(self) -> bool:
        """Whether its damage depends on the damage bonus."""
        return DB.is_in(self.formula)

    def dice(self, abilities: Abilities) -> str:
        """Return its damage in these hands, as dice text. A bonus that only the rulebook gives is left out."""
        bonus = damage_bonus(abilities) or "0"
        return DB.rolled_as(self.damage if bonus == "0" else self.formula, bonus)


Weapons = Annotated[Sequence[Weapon], Text("Weapons", "武器"), Rows(Weapon, MOST_WEAPONS)]
