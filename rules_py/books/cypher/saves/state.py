"""A saved character: only what the player writes down. Everything else on the sheet is worked out from it."""

import re
from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Between, Hint, OneOf, Rows, Text, Tracker, Words, narrow

from ..cards import CHANGE, INSIDE, OUTSIDE, PLUS_ONE
from ..combat import Shield, SkillLevel, WeaponAdjustment
from ..deck import NUMBERED
from ..equipment import MOST_SILVER, Purchase, Purchases, cost_of, money
from ..scores import ArmourPenalty
from ..skills import GROWTH_RATES, SKILL_LEVEL
from ..terms import ABILITIES, SILVER, Adjustment, Level, Score
from .migrations import MIGRATIONS

__all__ = ["TRACKER", "Character"]

MOST_LOST = 999
MOST_POINTS = 99_999_999
EVADE_SKILL = ("回避", "Evade", "Evasion", "Dodge")
DAMAGE_SKILL = ("追加打撃", "Extra Damage")

ListedCard = Annotated[int | None, OneOf(NUMBERED)]


class Cards(NamedTuple):
    outside: Annotated[ListedCard, OUTSIDE] = None
    inside: Annotated[ListedCard, INSIDE] = None
    change: Annotated[ListedCard, CHANGE] = None
    plus_one: Annotated[ListedCard, PLUS_ONE] = None


class Totals(NamedTuple):
    STR: Annotated[Score | None, ABILITIES["STR"]] = None
    AGI: Annotated[Score | None, ABILITIES["AGI"]] = None
    DEX: Annotated[Score | None, ABILITIES["DEX"]] = None
    INT: Annotated[Score | None, ABILITIES["INT"]] = None
    SEN: Annotated[Score | None, ABILITIES["SEN"]] = None
    VIT: Annotated[Score | None, ABILITIES["VIT"]] = None
    MEN: Annotated[Score | None, ABILITIES["MEN"]] = None


class Changes(NamedTuple):
    STR: Annotated[Adjustment, ABILITIES["STR"]] = 0
    AGI: Annotated[Adjustment, ABILITIES["AGI"]] = 0
    DEX: Annotated[Adjustment, ABILITIES["DEX"]] = 0
    INT: Annotated[Adjustment, ABILITIES["INT"]] = 0
    SEN: Annotated[Adjustment, ABILITIES["SEN"]] = 0
    VIT: Annotated[Adjustment, ABILITIES["VIT"]] = 0
    MEN: Annotated[Adjustment, ABILITIES["MEN"]] = 0


class HeldSkill(NamedTuple):
    """A skill. A non-level one has only a name; a typed level stands in for the one that growth would give."""

    name: Annotated[str, Text("Skill", "技能名"), Words(40, required=True)]
    growth: Annotated[str | None, Text("Growth", "成長率"), OneOf({rate: rate for rate in GROWTH_RATES})] = None
    ability: Annotated[str | None, Text("Ability", "基準能力値"), OneOf(ABILITIES)] = None
    level: Annotated[SkillLevel | None, Text("Level, if different", "レベル（直接入力）")] = None

    def level_at(self, level: int) -> int | None:
        """The skill's level for a character of this level, or None for a non-level skill."""
        return SKILL_LEVEL(level=level, growth=self.growth) if self.level is None and self.growth else self.level

    @property
    def spellings(self) -> tuple[str, ...]:
        """The forms in which its name is compared, the whole one first. `「回避」 Evade` answers to either half."""
        letters = _letters(self.name)
        halves = ("".join(letter for letter in letters if letter.isascii() == latin) for latin in (True, False))
        return letters or self.name, *filter(None, halves)

    def is_called(self, name: str) -> bool:
        """Tell whether this is the named skill."""
        return _letters(name) in self.spellings


def _letters(name: str) -> str:
    """Reduce a skill's name to its letters, less the game's notation: `「回避」（AGI）×1/2` is `回避`."""
    bare = re.sub(r"\((str|agi|dex|int|sen|vit|men|-)\)|×[ 1-3/]+", "", narrow(name).casefold())
    return "".join(filter(str.isalnum, bare)).removesuffix("技能").removesuffix("skill")


class Weapon(NamedTuple):
    name: Annotated[str, Text("Weapon", "武器"), Words(40, required=True)]
    skill: Annotated[str, Text("Skill used", "使う技能"), Words(40)] = ""
    adjustment: Annotated[WeaponAdjustment, Text("Hit adjustment", "命中修正")] = 0


HeldSkills = Annotated[
    Sequence[HeldSkill],
    Text("Skills", "技能"),
    Hint(
        "A non-level skill needs only its name. Skills named Evade and Extra Damage count toward those values.",
        "ノンレベルスキルは名前だけ記入します。「回避」と「追加打撃」は、回避値と追加打撃に自動で反映されます。",
    ),
    Rows(HeldSkill, 200),
]
HeldWeapons = Annotated[
    Sequence[Weapon],
    Text("Weapons", "武器"),
    Hint("Name the skill as it is written under Skills.", "使う技能には、技能の欄と同じ名前を記入します。"),
    Rows(Weapon, 40),
]
Equipment = Annotated[
    Purchases,
    Text("Equipment (prices in ST)", "装備品（価格は銀貨）"),
    Hint(
        "What you add is paid for. What you take off is not refunded, so use Undo for a slip.",
        "書き足した品の代金は所持金から引かれ、減らしても戻りません。書き間違いは「取り消す」で直します。",
    ),
]
Points = Annotated[int | None, Between(0, MOST_POINTS)]
Lost = Annotated[int, Between(0, MOST_LOST)]


class Progress(NamedTuple):
    """What changes in play, or comes from the level-up table that the source lacks."""

    first_level: Annotated[
        Level | None,
        Text("Level at creation", "作成時のレベル"),
        Hint(
            "Sets starting money and skill points. Blank is 1.",
            "初期所持金とスキルポイントの基準です。空欄は1レベルです。",
        ),
    ] = None
    experience: Annotated[Points, Text("Experience points", "経験点")] = None
    skill_points: Annotated[Points, Text("Skill points now", "現在のスキルポイント")] = None
    ms: Annotated[Points, Text("MS")] = None
    earned: Annotated[
        int,
        Text("Money gained or lost", "作成後の収支"),
        Between(-MOST_SILVER, MOST_SILVER, signed=True, unit=SILVER),
        Hint("Includes what was paid for items that are gone.", "使ったり捨てたりした品の代金を含みます。"),
    ] = 0
    hp_lost: Annotated[Lost, Text("HP lost", "減っているHP")] = 0
    mp_lost: Annotated[Lost, Text("MP spent", "減っているMP")] = 0


class Character(NamedTuple):
    """A character sheet, in the order in which it is filled in."""

    name: Annotated[str, Text("Name", "名前"), Words(80)] = ""
    level: Level = 1
    cards: Annotated[Cards, Text("The three cards", "3カード")] = Cards()
    totals: Annotated[Totals, Text("Scores from the three cards", "3カードの合計（能力値）")] = Totals()
    plus_one_changes: Annotated[Changes, Text("Changes from plus-one", "プラスワンによる増減"), MINOR] = Changes()
    class_name: Annotated[str, Text("Class", "クラス"), Words(40)] = ""
    class_card: Annotated[ListedCard, Text("Class card", "対応カード")] = None
    class_changes: Annotated[Changes, Text("Changes from the class", "クラスによる増減")] = Changes()
    skills: HeldSkills = ()
    purchases: Equipment = ()
    armour: ArmourPenalty = 0
    shield: Shield = 0
    weapons: HeldWeapons = ()
    progress: Annotated[Progress, Text("In play", "プレイ中の記録"), MINOR] = Progress()
    notes: Annotated[str, Text("Notes", "メモ"), Words(2000, lines=True), MINOR] = ""

    def changed_score(self, ability: str) -> int | None:
        """A total after plus-one and the class, which may be out of range. None until the total is written."""
        total: int | None = getattr(self.totals, ability)
        change: int = getattr(self.plus_one_changes, ability) + getattr(self.class_changes, ability)
        return None if total is None else total + change

    def score(self, ability: str, *, armoured: bool = True) -> int | None:
        """The score that play uses, or None if it is blank or has fallen to 0. Ruling: AGI is taken in armour."""
        score = self.changed_score(ability)
        if score is not None and armoured and ability == "AGI":
            score += self.armour
        return score if score is not None and score > 0 else None

    def skill_level(self, *names: str) -> int | None:
        """The level of the first skill that has one of these names, or None if no such skill has a level."""
        levels = (skill.level_at(self.level) for skill in self.skills if any(map(skill.is_called, names)))
        return next((level for level in levels if level is not None), None)

    def hand(self) -> tuple[int, ...]:
        """The three cards and any plus-one card; empty unless all three are written and no card is repeated."""
        held = tuple(card for card in self.cards if card is not None)
        return held if None not in self.cards[:3] and len(set(held)) == len(held) else ()

    @property
    def first_level(self) -> int:
        """The level that set the starting money and skill points. It never follows the present level."""
        return self.progress.first_level or 1

    @property
    def evade_skill(self) -> int:
        """The level of the Evade skill, which is 0 if it is not held."""
        return self.skill_level(*EVADE_SKILL) or 0

    @property
    def damage_skill(self) -> int:
        """The level of the Extra Damage skill, which is 0 if it is not held."""
        return self.skill_level(*DAMAGE_SKILL) or 0

    def purse(self) -> int | None:
        """The silver in hand, or None until the cards are known. It is negative if the sheet lists too much."""
        if not self.hand():
            return None
        starting = money(cards=self.hand(), level=self.first_level).silver
        return starting + self.progress.earned - cost_of(self.purchases)

    def left_with(self, purchases: Sequence[Purchase]) -> "Character":
        """Return the character with less equipment and the same purse. Ruling: nothing is sold back."""
        gone = cost_of(self.purchases) - cost_of(purchases)
        earned = max(self.progress.earned - gone, -MOST_SILVER)
        return self._replace(purchases=tuple(purchases), progress=self.progress._replace(earned=earned))


TRACKER = Tracker(Character, Text("Character", "キャラクター"), migrations=MIGRATIONS)
