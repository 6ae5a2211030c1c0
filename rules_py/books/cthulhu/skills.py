"""The skills: their names in both languages, as sheet sites spell them, and their base values."""

import re
from functools import cache
from typing import Annotated, NamedTuple
from unicodedata import normalize

from rules_py.core import COMMA, Between, Grid, OneOf, Text, Words, lookup, squeeze

__all__ = ["Skill", "base_values"]

LONGEST_DETAIL = 60
MOST_SKILLS = 200

# A base is a number, or an ability and its multiplier. Saves hold the keys.
_SKILLS: dict[str, tuple[str, str, int | tuple[str, int] | None]] = {
    "dodge": ("Dodge", "回避", ("dex", 2)),
    "kick": ("Kick", "キック", 25),
    "grapple": ("Grapple", "組み付き", 25),
    "fist": ("Fist", "こぶし", 50),
    "head_butt": ("Head Butt", "頭突き", 10),
    "throw": ("Throw", "投擲", 25),
    "martial_arts": ("Martial Arts", "マーシャルアーツ", 1),
    "handgun": ("Handgun", "拳銃", 20),
    "submachine_gun": ("Submachine Gun", "サブマシンガン", 15),
    "shotgun": ("Shotgun", "ショットガン", 30),
    "machine_gun": ("Machine Gun", "マシンガン", 15),
    "rifle": ("Rifle", "ライフル", 25),
    "first_aid": ("First Aid", "応急手当", 30),
    "locksmith": ("Locksmith", "鍵開け", 1),
    "conceal": ("Conceal", "隠す", 15),
    "hide": ("Hide", "隠れる", 10),
    "listen": ("Listen", "聞き耳", 25),
    "sneak": ("Sneak", "忍び歩き", 10),
    "photography": ("Photography", "写真術", 10),
    "psychoanalysis": ("Psychoanalysis", "精神分析", 1),
    "track": ("Track", "追跡", 10),
    "climb": ("Climb", "登攀", 40),
    "library_use": ("Library Use", "図書館", 25),
    "spot_hidden": ("Spot Hidden", "目星", 25),
    "drive": ("Drive", "運転", 20),
    "mechanical_repair": ("Mechanical Repair", "機械修理", 20),
    "heavy_machinery": ("Heavy Machinery", "重機械操作", 1),
    "ride": ("Ride", "乗馬", 5),
    "swim": ("Swim", "水泳", 25),
    "craft": ("Craft", "製作", 5),
    "pilot": ("Pilot", "操縦", 1),
    "jump": ("Jump", "跳躍", 25),
    "electrical_repair": ("Electrical Repair", "電気修理", 10),
    "navigate": ("Navigate", "ナビゲート", 10),
    "disguise": ("Disguise", "変装", 1),
    "fast_talk": ("Fast Talk", "言いくるめ", 5),
    "credit_rating": ("Credit Rating", "信用", 15),
    "persuade": ("Persuade", "説得", 15),
    "bargain": ("Bargain", "値切り", 5),
    "own_language": ("Own Language", "母国語", ("edu", 5)),
    "english": ("English", "英語", ("edu", 2)),
    "heritage_language": ("Heritage Language", "血筋の言語", ("edu", 1)),
    "other_language": ("Other Language", "ほかの言語", 1),
    "medicine": ("Medicine", "医学", 5),
    "occult": ("Occult", "オカルト", 5),
    "chemistry": ("Chemistry", "化学", 1),
    "art": ("Art", "芸術", 5),
    "accounting": ("Accounting", "経理", 10),
    "archaeology": ("Archaeology", "考古学", 1),
    "computer_use": ("Computer Use", "コンピューター", 1),
    "psychology": ("Psychology", "心理学", 5),
    "anthropology": ("Anthropology", "人類学", 1),
    "biology": ("Biology", "生物学", 1),
    "geology": ("Geology", "地質学", 1),
    "electronics": ("Electronics", "電子工学", 1),
    "astronomy": ("Astronomy", "天文学", 1),
    "natural_history": ("Natural History", "博物学", 10),
    "physics": ("Physics", "物理学", 1),
    "law": ("Law", "法律", 5),
    "pharmacy": ("Pharmacy", "薬学", 1),
    "history": ("History", "歴史", 20),
    "mythos": ("Cthulhu Mythos", "クトゥルフ神話", 0),
    "custom": ("Another skill", "その他の技能", None),
}
_OTHER_SPELLINGS = {
    "こぶし(パンチ)": "fist", "こぶし/パンチ": "fist", "パンチ": "fist", "fist/punch": "fist", "組みつき": "grapple",
    "組付き": "grapple", "応急手当て": "first_aid", "制作": "craft", "他の言語": "other_language",
    "その他の言語": "other_language", "外国語": "other_language", "母語": "own_language",
    "コンピュータ": "computer_use", "クトゥルフ神話技能": "mythos",
}  # fmt: skip
_WITH_DETAIL = re.compile(r"([^(（:：]+)(?:[(（](.*)[)）]|[:：](.*))")
_OWN_LANGUAGE = re.compile(r"母国語[\s/／・【〈《「\[]++(.+?)[】〉》」\]]?")

NAMES = {key: Text(en, ja) for key, (en, ja, _) in _SKILLS.items()}
HOUSE_LANGUAGES = ("english", "heritage_language")
# Mythos has a field of its own wherever skills are listed, because neither points nor growth raise it.
SkillKey = Annotated[str, Text("Skill", "技能"), OneOf({key: name for key, name in NAMES.items() if key != "mythos"})]
Detail = Annotated[str, Text("Speciality or name", "専門・名称"), Words(LONGEST_DETAIL)]


class Skill(NamedTuple):
    """A skill and its value. `detail` is its speciality or, for the key `custom`, its whole name."""

    skill: SkillKey
    value: Annotated[int, Text("Value", "技能値"), Between(0, 999, percent=True)]
    detail: Detail = ""

    @property
    def id(self) -> str:
        """What tells it from an investigator's other skills."""
        return f"{self.skill}:{self.detail}" if self.detail else self.skill

    @property
    def name(self) -> Text:
        """Its name as it is written on a sheet."""
        return skill_name(self.skill, self.detail)


def skill_name(key: str, detail: str = "") -> Text:
    """Return a skill's name as it is written on a sheet."""
    if not detail:
        return NAMES[key]
    return Text(detail) if key == "custom" else NAMES[key] + Text(f" ({detail})", f"（{detail}）")


def spelling(name: str) -> str:
    """Reduce a name to the form in which it is compared, whatever its width, case, spacing or voicing marks."""
    # Normalising a long run of combining marks takes quadratic time.
    return squeeze(normalize("NFKC", name[: 2 * LONGEST_DETAIL]))


@cache
def _keys() -> dict[str, str]:
    names = {words: key for key, name in NAMES.items() for words in (name.en, name.ja)}
    return {spelling(words): key for words, key in (names | _OTHER_SPELLINGS).items()}


def identify(name: str) -> tuple[str, str]:
    """Return the key and detail of a skill named in either language. A name that is not known is `custom`."""
    if key := _keys().get(spelling(name)):
        return key, ""
    parts = _WITH_DETAIL.fullmatch(name)
    if parts and (key := _keys().get(spelling(parts[1]))):
        return key, (parts[2] or parts[3] or "").strip()
    if key := _keys().get(re.sub("(?:ロ-ル|判定)$", "", spelling(name))):
        return key, ""
    if language := _OWN_LANGUAGE.fullmatch(name):
        return "own_language", language[1]
    return "other_language" if name.endswith("語") else "custom", name


def base_value(key: str, dex: int | None, edu: int | None) -> int | None:
    """Return a skill's base value, or None for a custom skill or when the ability that it needs is not known."""
    base = _SKILLS[key][2]
    if not isinstance(base, tuple):
        return base
    score = dex if base[0] == "dex" else edu
    return None if score is None else score * base[1]


@lookup("Base values of the skills", "技能の初期値")
def base_values() -> Grid:
    """The skills that start at each value."""
    groups: dict[int | tuple[str, int], list[Text]] = {}
    for en, ja, base in _SKILLS.values():
        if base is not None:
            groups.setdefault(base, []).append(Text(f"{en} ({ja})", ja))
    order = sorted(groups, key=lambda base: (0, -base[1]) if isinstance(base, tuple) else (1, -base))
    labels = {base: f"{base[0].upper()}×{base[1]}" if isinstance(base, tuple) else f"{base}%" for base in order}
    return Grid(
        (Text("Base", "初期値"), Text("Skills", "技能")),
        {label: (label, COMMA.join(groups[base])) for base, label in labels.items()},
    )
