"""A character's numbers: stats, resources, money, and whatever else a formula needs."""

import re
from collections.abc import Iterator, Sequence

from rules_py.core import Text, squeeze
from rules_py.core.expression import span
from rules_py.core.grammar import parse
from rules_py.plain.words import nearest
from rules_py.site.importer.drafts import DICE, NAME, Draft, Reading, any_of
from rules_py.site.importer.parts import Part, Section

_NOUN = (
    r"(?P<noun>能力値|ステータス|特性値|属性値|パラメーター?|技能|スキル"
    r"|(?i:stats|attributes|abilities|traits|characteristics|skills))"
)
_COUNTS = [*"二三四五六七八九", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_COUNT = rf"(?P<count>[2-9]|(?i:{'|'.join(_COUNTS)}))"
_BARE = r"[^\W\d_ぁ-ん]{1,12}"
_BRACKETED = r"[【「《〈][^【】「」《》〈〉]{1,20}[】」》〉]"
_JAPANESE = rf"(?P<list>(?:{_BRACKETED}[、・, ]{{0,2}}){{2,9}}|(?:{_BARE}[、・,と] ?){{1,8}}{_BARE})"
_CAPITALISED = r"[A-Z]\w{1,15}(?: [A-Z]\w{1,13})?"
_ENGLISH = rf"(?P<list>(?:{_CAPITALISED}(?:,? and |, )){{1,8}}{_CAPITALISED})"
_LISTS = [
    re.compile(it)
    for it in (
        rf"【?{_NOUN}】?(?:は|には|として)、?{_JAPANESE}の{_COUNT}(?:つ|種|個)",
        rf"{_JAPANESE}(?:の|という){_COUNT}(?:つ|種類?|個)の【?{_NOUN}",
        rf"(?:{_COUNT} (?:\w+ )?)?{_NOUN}(?::| are:?|,| ?[-—]+| \() ?{_ENGLISH}",
    )
]
_RANGE = (
    r"(?<![\dDd.])(?:between ([-+]?\d+) and|([-+]?\d+) ?(?:~|-|から|to )"
    r"|(?:最低値?は?|min(?:imum)? )([-+]?\d+)(?:、?最[大高]値?は?|,? (?:and )?max(?:imum)?)) ?([-+]?\d+)(?![\dDd])"
)
_TOTAL = r"(?:合計[がはで]?|合わせて|(?:total of|totall?ing|total|add up to|sum to) )(\d+)|(\d+)(?:点を| points)"
_OF_THEM = r"それぞれ|各々|各|いずれも|合計|割り振|振り分|(?i:\b(?:each|they|them|all|points)\b)"
_HEDGE = r"一般|普通|通常|平均|usually|typical|normally|average|most"
_ON_TOP = r"初期値|追加|さらに|starts? at|begins? at|more points|extra|additional"
_MAXIMUM = r"最大(.+)|(.+?)の?(?:最大値|上限)|(?i:max(?:imum)? (.+))"
_VITALS = r"[hms]p|hitpoints|health|mana|耐久力|生命点|精神点|ヒットポイント"
_PURSE = (
    (
        r"(?:(?:最初|初期|開始時)の?(?P<name>所持金)[はが:]|(?P<same>所持金)は、?(?:最初|はじめ)は?、?)"
        r" ?(?P<start>\d[\d,]*)[^\d+×~]*$"
    ),
    (
        r"(?i:(?:starts?|begins?)(?: play| the game)? with "
        r"(?P<start>\d[\d,]*) (?P<name>gold|silver|coins|credits|gp|crowns))\b"
    ),
)


def remarks(reading: Reading, *said: Text) -> str:
    """Some remarks in their brackets."""
    return reading.say(Text(" (", "（") + Text(", ", "、").join(said) + Text(")", "）")) if said else ""


def _assumed(names: str, limits: str) -> Text:
    return Text(
        f'The text gives no range for {names}, so it is "{limits}".',
        f"{names} の範囲が書かれていないので、「{limits}」としました。",
    )


def read_stats(reading: Reading) -> None:
    """Draft each list of stats, with the range, total or roll that its section gives."""
    for section in reading.sections:
        part, noun, names = next(_stat_lists(section), (None, "", []))
        names = [reading.as_printed(it) for it in names]
        if part and not any(map(reading.find, names)) and not _are_only_words(section, noun):
            _draft_stats(reading, section, part, names)
            group = reading.as_printed(noun) if not noun.isascii() else re.sub("ie$", "y", noun[:-1].capitalize())
            group += "値" * (f"{group}値" in reading.folded)
            if not reading.find(group):
                reading.groups[group] = names
                reading.add("group", Draft(part, f"{group}: {', '.join(names)}", "rules", [group], serves=True))


def _are_only_words(section: Section, noun: str) -> bool:
    """In many games a skill is only had or lacked."""
    is_skill = re.fullmatch("技能|スキル|skills", noun, re.IGNORECASE)
    return bool(is_skill) and not any(re.search(_RANGE, it) for _, it in section.sentences())


def _stat_lists(section: Section) -> Iterator[tuple[Part, str, list[str]]]:
    for part, sentence in section.sentences():
        # Under their own heading, a sentence need not say what they are.
        said = f"{section.title}は{sentence}" if re.fullmatch(_NOUN, section.title) else ""
        ways = (way.search(it) for it in (sentence, said) if re.search(_NOUN, it) for way in _LISTS)
        for found in filter(None, ways):
            names = re.findall("[【「《〈](.+?)[】」》〉]", found["list"])
            names = names or re.split(",? and |[、・,と] ?", found["list"])
            count = (found["count"] or str(len(names))).lower()
            is_named = all(re.fullmatch(NAME, it) for it in names)
            if is_named and len(names) == (_COUNTS.index(count) % 8 + 2 if count in _COUNTS else int(count)):
                yield part, found["noun"], names
    items = [it for it in section.parts if it.kind == "item" and not it.level]
    heads = [re.match(r"【([^\W\d_]+)】|([^\W\d_ぁ-ん]{1,15})(?: ?[:(…—]| - |$)", it.folded) for it in items]
    if (noun := re.fullmatch(_NOUN, section.title)) and 1 < len(items) < 10 and all(heads):
        yield items[-1], noun[0], [it[1] or it[2] for it in heads if it]


def _draft_stats(reading: Reading, section: Section, part: Part, names: Sequence[str]) -> None:
    # A sentence about something else, about only some of them, or about what is usual, is no rule for all.
    said = [
        (each, sentence)
        for each, sentence in section.sentences()
        if (count := sum(bool(re.search(any_of([it]), sentence)) for it in names)) in (0, len(names))
        and (count or re.search(f"{_NOUN}|{_OF_THEM}", sentence))
        and not re.search(_HEDGE, sentence, re.IGNORECASE)
    ]
    ranges, totals, rolls = (
        {tuple(filter(None, it.groups())) for _, sentence in said for it in re.finditer(pattern, sentence)}
        for pattern in (_RANGE, _TOTAL, rf"(?:[Rr]oll ({DICE}) for each|(?:それぞれ|各々)、?({DICE})[をで])")
    )
    listed = ", ".join(names)
    draft = Draft(part, "", "rules", names)
    more = []
    if len(rolls) == 1:
        ((dice,),) = rolls
        ranges = ranges or {tuple(map(str, span(parse(dice))))} if re.fullmatch(r"[1-9]?.[1-9]\d?", dice) else ranges
        more.append(Text(f"start {dice}", f"最初 {dice}"))
    elif len(totals) == 1 and not any(re.search(_ON_TOP, it, re.IGNORECASE) for _, it in section.sentences()):
        ((total,),) = totals
        more.append(Text(f"total {total}", f"合計{total}"))
    limits = "..".join(*ranges) if len(ranges) == 1 else "0..99"
    if len(ranges) != 1:
        draft.assumed.append(_assumed(listed, limits))
    draft.text = f"{listed}: {limits}{remarks(reading, *more)}"
    reading.read.update(it for it in said if more and re.search(DICE, it[1]))
    reading.add("stat", draft)


def read_resources(reading: Reading) -> None:
    """Draft HP for a formula called Max HP, and the money that a character starts with."""
    formulas = [it for it in reading.drafts if it.declares and reading.find(it.declares[0], "formula")]
    for formula in formulas:
        found = re.fullmatch(_MAXIMUM, maximum := formula.declares[0])
        name = next(filter(None, found.groups())) if found else ""
        is_spent = re.search(rf"{any_of([maximum])}[がを][^、。]{{0,8}}(?:回復|失[ういっ]|減)", reading.folded)
        if not name and (is_spent or re.fullmatch(_VITALS, squeeze(maximum))):
            why = Text(
                f'{maximum} is only a formula. To lose and regain it in play, call the formula "Max {maximum}", and '
                f'add "{maximum}: 0..Max {maximum}".',
                f"{maximum} は式のままです。プレイ中に増減させるには、式の名前を「最大{maximum}」に変えて、"
                f"「{maximum}: 0..最大{maximum}」を足してください。",
            )
            formula.left.append((formula.part.line, why))
        if not name or reading.find(name):
            continue
        about = [it for _, _, it in reading.sentences() if re.search(any_of([name]), it.replace(maximum, ""))]
        if not about:
            continue
        at_zero = (
            rf"{any_of([name])}[^、]{{0,6}}、?[がで]?0(?:点|以下)?になる?(?:と|ったら|った場合)、?「?([^\Wぁ-ん]{{1,8}})」?(?:し|に|と|す)"
            rf"|(?i:\bat 0 {any_of([name])}|{any_of([name])} (?:drops?|falls?) to 0),? "
            rf"(?:you are|you fall|they are) (\w+)$"
        )
        states = {(it[1] or it[2]).capitalize() for sentence in about if (it := re.search(at_zero, sentence))}
        status = [Text(f"at 0 {it}", f"0で{it}") for it in states if len(states) == 1]
        assumed = Text(
            f"{name} starts full, and goes from 0 to {maximum}.",
            f"{name} は0から{maximum}までで、最初は満タンとしました。",
        )
        text = f"{name}: 0..{maximum}{remarks(reading, *status)}"
        reading.add("resource", Draft(formula.part, text, "rules", [name], [maximum], assumed=[assumed]))
    purses = [
        (part, it) for _, part, sentence in reading.sentences() for way in _PURSE if (it := re.search(way, sentence))
    ]
    if len(purses) == 1:
        ((part, found),) = purses
        name, start = found["name"] or found["same"], found["start"].replace(",", "")
        name, limits = name.upper() if len(name) == 2 else name.capitalize(), f"0..{'9' * min(7, len(start) + 2)}"
        text = f"{name}: {limits}{remarks(reading, Text(f'start {start}', f'最初{start}'))}"
        reading.add("money", Draft(part, text, "rules", [name], assumed=[_assumed(name, limits)]))


def read_needed(reading: Reading) -> None:
    """Draft each number that something uses and nothing declares, unless it looks like a slip for one that is."""
    known = reading.names("stat", "formula", "resource", "column")
    users: dict[str, list[Draft]] = {}
    for draft in reading.drafts:
        for name in draft.uses:
            users.setdefault(squeeze(name), []).append(draft)
    for key, (first, *rest) in users.items():
        name = next(it for it in first.uses if squeeze(it) == key)
        is_rare = len(re.findall(any_of([name]), reading.folded, re.IGNORECASE)) < 2
        if reading.find(name) or (is_rare and nearest(name, known, 0.5 if len(name) < 4 else 0.75)):
            continue
        stated = rf"{any_of([name])}(?:は、?|: ?| is | (?:ranges|runs|goes) )(?:from |a number from )?{_RANGE}"
        ranges = {tuple(filter(None, it.groups())) for it in re.finditer(stated, reading.folded, re.IGNORECASE)}
        limits = "..".join(*ranges) if len(ranges) == 1 else first.likely.get(name, "0..99")
        draft = Draft(first.part, f"{name}: {limits}", "rules", [name], serves=True, lines=first.lines[:1])
        if len(ranges) != 1:
            draft.assumed.append(_assumed(name, limits))
        if all(it.info != "rules" or re.search(DICE, it.part.folded) for it in (first, *rest)):
            draft.text += remarks(reading, Text("asked", "毎回"))
            draft.assumed.append(Text(f"{name} is asked each time.", f"{name} は毎回入力する数値としました。"))
        else:
            draft.assumed.append(Text(f"{name} is a number on the sheet.", f"{name} はシートに書く数値としました。"))
        reading.add("number", draft)
        reading.drafts.insert(reading.drafts.index(first), reading.drafts.pop())
