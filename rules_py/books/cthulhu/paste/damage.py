"""Lines that roll damage, in a palette or a sheet's table of weapons, and the weapons that they stand for."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rules_py.core import ReadError, Text, amount_length, narrow, read_whole

from ..abilities import Abilities, damage_bonus
from ..skills import LONGEST_DETAIL, MOST_SKILLS, NAMES, identify, spelling
from ..terms import DB
from ..weapons import MOST_WEAPONS, WEAPON_DICE, Weapon
from .sheet import DamageLine, Entry, Sheet, one_line, split_label

# The remarks on an exported weapon's two lines. The last stands in for a bonus that the piece cannot give.
ATTACK = Text("attack", "攻撃")
DAMAGE = Text("damage", "ダメージ")
DAMAGE_AND_BONUS = Text("damage + DB", "ダメージ＋DB")
DAMAGE_REMARKS = (DAMAGE.en, DAMAGE.ja, DAMAGE_AND_BONUS.en, DAMAGE_AND_BONUS.ja)

MOST_LINES = 10 * MOST_WEAPONS
_COMMAND = re.compile(
    r"(?:s?(?:x|rep|repeat)\d{1,2} ++)?s?(?:c(?=\()|(?=[-(\d{d])(?=[^ ]*(?:d[\db]|\{)))",
    re.IGNORECASE | re.ASCII,
)
# A shotgun has a figure for each range, the nearest first.
_FARTHER = re.compile(r"/\d*+d\d++")
_SAYS_DAMAGE = re.compile(r"の?(?:ダメージ|ﾀﾞﾒｰｼﾞ)(?:判定|ロール)?|\b(?:damage(?: roll)?|dmg)\b", re.IGNORECASE)
_SAYS_WEAPON = re.compile(
    "[刀剣銃斧槍弓棒鞭]|ナイフ|包丁|バット|バ-ル|リボルバ-|ピストル|knife|sword|gun|pistol|revolver|club|axe"
)
_SAYS_OTHERWISE = re.compile(
    r"(?<![a-z])san(?!d)|正気度|回復|heal|成長|growth|狂気|自傷|ファンブル|fumble|ボ-ナス|bonus|^db:?$"
)

_FIREARMS = ("handgun", "submachine_gun", "shotgun", "machine_gun", "rifle")
_FIGHTING = ("fist", "kick", "head_butt", "grapple", "throw", "martial_arts", *_FIREARMS)
# Iachara ends its skills with these three lines, all under one label.
_UNARMED = {"1d3": "fist", "1d4": "head_butt", "1d6": "kick"}


def palette_line(line: str, above: str) -> DamageLine | None:
    """Read a palette's line that rolls an amount. `above` is the label of the check on the line before, if any."""
    plain = narrow(line).replace("\u3000", " ")
    if not (command := _COMMAND.match(plain)):
        return None
    rest = plain[command.end() :]
    # What cannot be read as a whole is passed on whole, so that it is reported and not guessed at.
    end = amount_length(rest, DB.spellings)
    if not end or re.match(r"[-+*/×÷]", rest[end:]):
        end += len(rest[end:].partition(" ")[0])
    return DamageLine(one_line(line[command.end() + end :]), rest[:end], above)


def table_lines(lines: Iterable[str]) -> Iterator[DamageLine]:
    """Read a table whose rows begin with a name, a chance to hit that may be blank, and damage."""
    for line in lines:
        cells = line.split()
        if at := next((at for at, cell in enumerate(cells) if at and re.match(r"\d*+[dD]\d", narrow(cell))), 0):
            chance = read_whole(cells[at - 1], percent=True) if at > 1 else None
            name = " ".join(cells[: at if chance is None else at - 1])
            yield DamageLine(one_line(name), cells[at], chance=chance, is_listed=True)


class Armed(NamedTuple):
    """The weapons of a paste, and the names of those whose damage could not be read."""

    weapons: tuple[Weapon, ...]
    unread: tuple[str, ...]


def read_weapons(sheet: Sheet) -> Armed:
    """Pick the weapons out of a sheet's damage lines, each once."""
    skills = [it for it in sheet.entries[:MOST_SKILLS] if it.skill in (*_FIGHTING, "custom")]
    names = _names(skills)
    weapons: dict[Weapon, None] = {}
    unread = []
    for line in _with_unarmed_named(sheet.damage[:MOST_LINES]):
        if not (weapon := _weapon(line, skills, names)):
            continue
        try:
            weapon = _with_damage(weapon, WEAPON_DICE.parse(_FARTHER.sub("", spelling(line.amount))))
        except ReadError:
            unread.append(weapon.name)
        else:
            weapons[_with_bonus_apart(weapon, sheet)] = None
    numbered = (it._replace(id=number) for number, it in enumerate(list(weapons)[:MOST_WEAPONS], 1))
    return Armed(tuple(numbered), tuple(unread))


def _with_damage(weapon: Weapon, formula: str) -> Weapon:
    """Give a weapon its damage. A bonus that is simply added becomes the weapon's tick."""
    rest, added = re.subn(r"\+(?:db|\(db\))(?=[-+][^()]*+$|$)", "", formula, count=1)
    if added and not DB.is_in(rest):
        return weapon._replace(damage=WEAPON_DICE.parse(rest), bonus=True)
    return weapon._replace(damage=formula)


def _names(skills: Sequence[Entry]) -> dict[str, tuple[str, str]]:
    """Return the key and detail of each skill that a label may mention, by its spelling, the longest first."""
    named = {words: (key, "") for key in _FIGHTING for words in (NAMES[key].en, NAMES[key].ja)} | {
        "パンチ": ("fist", "")
    }
    named |= {it.name: (it.skill, it.detail) for it in skills}
    return {spelling(words): named[words] for words in sorted(named, key=len, reverse=True) if spelling(words)}


def _with_unarmed_named(lines: Sequence[DamageLine]) -> list[DamageLine]:
    named = list(lines)
    for at in range(len(lines)):
        three = lines[at : at + len(_UNARMED)]
        if [(it.label, it.amount[:3].lower()) for it in three] == [("【ダメージ判定】", dice) for dice in _UNARMED]:
            named[at : at + len(three)] = (
                DamageLine(NAMES[key].ja, it.amount) for it, key in zip(three, _UNARMED.values(), strict=True)
            )
    return named


def _weapon(line: DamageLine, skills: Sequence[Entry], names: dict[str, tuple[str, str]]) -> Weapon | None:
    """Name a line's weapon and its skill, leaving the damage blank. Returns None if the line is not a weapon's."""
    name, remark = split_label(line.label[: 4 * LONGEST_DETAIL])
    above, purpose = split_label(line.above)
    has_bonus = remark in (DAMAGE_AND_BONUS.en, DAMAGE_AND_BONUS.ja)
    is_exported = remark in DAMAGE_REMARKS
    says_damage = _SAYS_DAMAGE.search(line.label)
    if not is_exported:
        if _SAYS_OTHERWISE.search(spelling(name)):
            return None
        name = split_label(_SAYS_DAMAGE.sub("", name or remark).strip(" \u3000:：・") or remark)[0]
    mentioned = next((skill for words, skill in names.items() if words in spelling(name)), None)
    before = identify(above) if above else None
    # A weapon of its own name may merely happen to follow the last skill in the list.
    follows = before and (before[0] in _FIGHTING or (before[0] == "custom" and not name and says_damage))
    if before and before[0] != "mythos" and purpose in (ATTACK.en, ATTACK.ja):
        skill: tuple[str, str] | None = before
    else:
        alike = [(it.skill, it.detail) for it in skills if it.value == line.chance]
        skill = mentioned or (before if follows else alike[0] if len(alike) == 1 else None)
    signs = (
        line.is_listed,
        says_damage,
        skill,
        DB.is_in(spelling(line.amount)),
        _SAYS_WEAPON.search(spelling(name)),
    )
    if not any(signs):
        return None
    key, detail = skill or (None, "")
    name = name or (above if skill else "") or line.amount
    return Weapon(name[:LONGEST_DETAIL].strip(), "", has_bonus, key, detail[:LONGEST_DETAIL].strip())


def _with_bonus_apart(weapon: Weapon, sheet: Sheet) -> Weapon:
    """Take a damage bonus that was written out as dice off the end, so that it will follow STR and SIZ."""
    if weapon.bonus or weapon.skill in _FIREARMS or sheet.names_bonus or not sheet.numbers.keys() >= {"str", "siz"}:
        return weapon
    bonus = damage_bonus(Abilities(str=sheet.numbers["str"], siz=sheet.numbers["siz"]))
    ending = "+0" if bonus == "0" else bonus
    if ending and weapon.damage.endswith(ending) and weapon.damage != ending:
        return weapon._replace(damage=weapon.damage.removesuffix(ending), bonus=True)
    return weapon
