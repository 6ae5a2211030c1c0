"""Checks and contests. One is drafted only with all its special outcomes, or its odds would be wrong."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules_py.core import Text
from rules_py.site.importer.drafts import DICE, Draft, Reading, any_of, capitalised, require_few
from rules_py.site.importer.effects import Effects
from rules_py.site.importer.numbers import remarks
from rules_py.site.importer.parts import Part, Section

_WORD = r"(?:【[^【】]{1,20}】|[^\W_ぁ-ん]{1,15})"
_OWN = r"(?:(?:your|their|the|an?|one) )?(?:(?:relevant|appropriate|chosen|matching) )?"
_TERM = rf"{_OWN}(?P<term>{_WORD}(?-i: [A-Z]\w+| number| class)?)"
_ROLL = re.compile(
    rf"(?:^|[、はで:] ?|\brolls? (?:an? )?)(?P<dice>{DICE})(?:を振(?:り、?|って、?|ります$|る$))?", re.IGNORECASE
)
_ADDS = [
    re.compile(it, re.IGNORECASE)
    for it in (
        rf"(?:出目)?に?、?{_TERM}を(?:足し|加え)(?:ます$|る$|た|て)?、?",
        rf",? ?(?:\+|plus |(?:and )?add(?:ing|s)? ) ?{_TERM}",
    )
]
_SUCCEEDS = r"(?:you|it|they|the \w+) succeeds?|(?:it )?is a success|it's a success|to succeed|succeeds"
_TOTAL = r"(?:(?:the|your|a) (?:total|result|roll|sum)(?: is| of)?|you (?:roll|get)|it is|it)"
_TESTS = {
    "≧": (
        rf"{_TERM}以上|(?:>=|≧|≥) ?{_TERM}|{_TERM} or (?:more|higher|better|above|over)"
        rf"|(?:(?:meets?|equals?|match(?:es)?) or (?:beats?|exceeds?)|at least|reach(?:es)?"
        rf"|equal to or (?:\w+er than|over|above)) {_TERM}"
    ),
    "≦": (
        rf"{_TERM}以下|(?:<=|≦|≤) ?{_TERM}|{_TERM} or (?:less|lower|under|below)"
        rf"|(?:at most|equal to or (?:less than|lower than|under|below)|at or (?:under|below)) {_TERM}"
    ),
}
_SIGNS = {"≧": Text(">=", "≧"), "≦": Text("<=", "≦")}
_VERDICT = (
    r"[、,;: ]*(?:(?:その|の)?(?:合計値?|出目|結果|達成値|値)?[がで]、?"
    r"|(?:and )?(?:(?:{succeeds}) )?(?:(?:if|when|on) )?(?:{total} )?)"
    r"(?:{test})(?:(?:なら|ならば|であれば|で|だったら|になれば|の場合)、?(?:判定[はに])?成功"
    r"(?:です|します|する|と?に?な(?:る|ります))?|,? (?:{succeeds}))?"
)
_FACES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
_WHEN = (
    r"(?:出目が)?(?P<double>\d)の?ゾロ目?|(?:出目が|出目の合計が|出目)(?P<roll>\d+)(?P<end>以上|以下)?"
    rf"|double (?P<same>\d|{'|'.join(_FACES)})s?|natural (?P<natural>\d+)"
)
_OUTCOMES = [
    re.compile(it, re.IGNORECASE)
    for it in (
        (
            rf"(?:{_WHEN})(?:は|なら|が出たら|の場合は?|のときは?|で|: ?)、?「?(?P<name>[^\W\dぁ-ん]{{2,10}})」?"
            r"(?:です|[とに]な(?:り|る|ります)|で)?(?:$|[、:](?P<rest>.*))"
        ),
        (
            rf"(?:an? |rolling (?:an? )?)?(?:{_WHEN}) (?:is|are) an? (?P<name>\w+(?: (?:success|failure|hit|miss))?)"
            rf"(?:$|(?:[:,;]| and| -) (?P<rest>.*))"
        ),
    )
]
_PASSES = (
    r"(?:必ず|自動的に|自動)(?P<ja>成功|失敗)(?:です|します|する|し|とな(?:り|る|ります))?"
    r"|(?:it |you )?(?:always|automatically) (?P<en>succeed|fail)s?"
)
_FAMOUS = r"クリティカル|ファンブル|大成功|大失敗|決定的成功|致命的失敗|critical|fumble|botch"
_CONDITIONS = r"ゾロ|振り足|出目が\d|doubles|double (?:\d|ones|sixes)|natural \d|explod"
_SPECIAL = re.compile(
    rf"{_FAMOUS}|{_CONDITIONS}|自動|必ず[成失]|部分的|automatic|always (?:succ|fail)|partial|mixed|\d ?[-~] ?\d+[:,]",
    re.IGNORECASE,
)
_BEFORE_WHEN = re.compile(r"(?:、|[,;]? and |[,;] )(?=\dの?ゾロ|出目が?\d|(?:an? )?(?:double|natural) )")
_CONTEST = r"対抗|対決|opposed|contest"
_TIE = r"(?:同値|同点|同じ).{0,8}"
_WINS = r"{0}(?:{1})側の?(?:勝|優先|有利)|ties? go(?:es)? to the {2}|{2} wins (?:a )?tie|on a tie,? the {2} wins"
_TIES = {
    Text("defender", "受動側"): _WINS.format(_TIE, "受動|防御|受け", "defender"),
    Text("attacker", "能動側"): _WINS.format(_TIE, "能動|攻撃", "attacker"),
    Text("draw", "引き分け"): rf"{_TIE}引き分け|tie is a draw|ties are draws",
}


class Check(NamedTuple):
    """Dice, what is added to them, and the test against a target, as some sentences of a section give them."""

    section: Section
    said: list[tuple[Part, str]]
    terms: list[str]
    test: str
    target: str


def _roll(sentence: str) -> tuple[list[str], str] | None:
    """The dice that a sentence rolls and what it adds, and the rest of the sentence."""
    if not (found := _ROLL.search(sentence)):
        return None
    terms, at = [found["dice"]], found.end()
    while added := _ADDS[0].match(sentence, at) or _ADDS[1].match(sentence, at):
        terms.append(added["term"])
        at = added.end()
    return terms, sentence[at:]


def _verdict(words: str) -> tuple[str, str] | None:
    for test, pattern in _TESTS.items():
        whole = _VERDICT.format(succeeds=_SUCCEEDS, total=_TOTAL, test=pattern.replace("?P<term>", ""))
        if (found := re.fullmatch(whole, words, re.IGNORECASE)) and re.search("成功|succe|[<>]=|[≧≦≥≤]", words):
            return test, next(filter(None, found.groups()))
    return None


def _checks(reading: Reading) -> Iterator[Check]:
    for section in reading.sections:
        said = list(section.sentences())
        for at, (_, sentence) in enumerate(said):
            if rolled := _roll(sentence):
                terms, rest = rolled
                used = said[at : at + (1 if rest else 2)]
                if verdict := _verdict(rest or used[-1][1]):
                    yield Check(section, used, terms, *verdict)


def _term(reading: Reading, words: str) -> str:
    if re.fullmatch(rf"{DICE}|\d+", words):
        return words
    name = reading.as_printed(words)
    return f"【{name}】" if reading.lang == "ja" else capitalised(name)


def _likely(reading: Reading, name: str, dice: str, *, is_target: bool) -> str:
    """A range that suits the dice, and holds every figure that the text gives for the name."""
    count, _, sides = dice.lower().replace("%", "100").partition("d")
    most = int(count or 1) * int(sides) * (1.5 if is_target and int(sides) < 100 else 1)
    tables = (it.rows for section in reading.sections for it in section.parts if it.rows and name in it.rows[0])
    cells = (cell for rows in tables for row in rows for cell in row[rows[0].index(name) :][:1])
    given = re.findall(rf"{any_of([name])}[ はが]?(\d{{1,4}})", reading.folded)
    figures = [int(it) for it in (*given, *cells) if it.isdecimal() and len(it) < 5]
    return f"0..{math.ceil(max(most, *figures, 1) / 10) * 10}"


def _outcomes(part: Part) -> Iterator[tuple[re.Match[str], list[str], set[str]]]:
    """Each named outcome of a paragraph, what is said of it as far as the next, and the sentences that this takes."""
    pieces = [(it, piece) for it in part.sentences for piece in _BEFORE_WHEN.split(it)]
    found = [next(filter(None, (way.fullmatch(piece) for way in _OUTCOMES)), None) for _, piece in pieces]
    starts = [at for at, it in enumerate(found) if it]
    for at, end in pairwise([*starts, len(pieces)]):
        if outcome := found[at]:
            clauses = [outcome["rest"] or "", *(piece for _, piece in pieces[at + 1 : end])]
            yield outcome, clauses, {sentence for sentence, _ in pieces[at:end]}


def _add_outcomes(reading: Reading, effects: Effects, draft: Draft, part: Part) -> set[str]:
    """Add a line for each outcome that is known to pass or fail. Returns the sentences that hide no other."""
    read = set()
    for outcome, clauses, sentences in _outcomes(part):
        name = capitalised(reading.as_printed(outcome["name"]))
        stated = re.search(_PASSES, "。".join([name, *clauses]), re.IGNORECASE)
        is_doubtful = re.search(
            rf"{_CONDITIONS}|(?:成功|失敗)[^、 ]*(?:ない|ません)|not always", " ".join(clauses), re.IGNORECASE
        )
        if is_doubtful or not (stated or re.search(_FAMOUS, name, re.IGNORECASE)):
            return set()
        fails = re.search("失敗|ファンブル|fail|fumble|botch|miss", stated[0] if stated else name, re.IGNORECASE)
        verdict = Text("failure", "失敗") if fails else Text("success", "成功")
        if not stated:
            draft.assumed.append(Text(f"{name} is always a {verdict.en}.", f"{name} は必ず{verdict.ja}としました。"))
        done = effects.read("、".join(re.sub(_PASSES, "", it, flags=re.IGNORECASE) for it in clauses))
        if done is None:
            why = Text(
                f'What else {name} does is not declared. Add it to the check\'s line, as in "→ HP + 1".',
                f"{name} の効果は宣言していません。判定のその行に「→ HP＋1」のように書き足してください。",
            )
            draft.left.append((part.line, why))
        draft.text += f"\n{name}{remarks(reading, verdict)}: {reading.say(_condition(outcome))}"
        draft.text += effects.after_arrow(done)
        draft.lines = [*draft.lines, part.line]
        read |= sentences
    return read


def _condition(outcome: re.Match[str]) -> Text:
    if face := outcome["double"] or outcome["same"]:
        face = str(_FACES.index(face.lower()) + 1) if face.isalpha() else face
        return Text(f"double {face}", f"{face}のゾロ目")
    test = {"以上": "≧", "以下": "≦"}.get(outcome["end"], "=")
    return Text("roll", "出目") + f" {test} {outcome['roll'] or outcome['natural']}"


def _draft(reading: Reading, check: Check, *, is_only: bool) -> Draft:
    terms = [_term(reading, it) for it in (*check.terms, check.target)]
    roll = f"{reading.say(Text(' + ', '＋')).join(terms[:-1])} {reading.say(_SIGNS[check.test])} {terms[-1]}"
    is_titled = re.search(r".(?:判定|ロール)$|(?:check|roll|test|throw|save)s?$", check.section.title, re.IGNORECASE)
    title = check.section.title if is_titled or not is_only else reading.say(Text("Action check", "行為判定"))
    name = reading.unused(title.removeprefix("判定") or "行為判定", Text("check", "判定"))
    uses = [it.strip("【】") for it in terms if not re.fullmatch(rf"{DICE}|\d+", it)]
    likely = {it: _likely(reading, it, terms[0], is_target=it == terms[-1].strip("【】")) for it in uses}
    return Draft(check.said[-1][0], roll, f"check {name}", [name], uses, likely=likely, lines=[check.said[0][0].line])


def read_checks(reading: Reading, effects: Effects) -> None:
    """Draft each check that is understood whole, and then the contests that use the only one."""
    require_few(checks := list(_checks(reading)))
    special = [(*it, re.findall(_FAMOUS, it[2], re.IGNORECASE)) for it in reading.sentences() if _SPECIAL.search(it[2])]
    for check in checks:
        draft, read = _draft(reading, check, is_only=len(checks) == 1), set(check.said)
        for part in (part for it in reading.sections if it is check.section or len(checks) == 1 for part in it.parts):
            if understood := _add_outcomes(reading, effects, draft, part):
                read |= {(part, it) for it in understood}
                if part in check.section.parts and part.line > draft.part.line:
                    draft.part = part
        # What is said elsewhere may hold for this check too.
        unread = [
            part.line
            for section, part, it, famous in special
            if (part, it) not in read
            and (
                section is check.section
                or any(word.lower() not in draft.text.lower() for word in famous)
                or (len(checks) == 1 and re.search(_CONDITIONS, it, re.IGNORECASE))
            )
        ]
        if unread:
            groups = [it for it in reading.drafts if it.serves and it.declares[0] in draft.uses]
            fence = "".join(f"\n```{it.info_in(reading.lang)}\n{it.text}\n```" for it in (*groups, draft))
            why = Text(
                f"This check has a special outcome that was not understood, on line {unread[0]}. Add a line such as "
                f'"Triumph (success): double 6" to this, and put it in the page:{fence}',
                f"この判定には、読み取れない特別な結果があります（{unread[0]}行目）。"
                f"次の宣言に「大成功（成功）: 6のゾロ目」のような行を足して、本文に入れてください。{fence}",
            )
            reading.report.left(draft.lines[0], why)
            reading.read.update(check.said)
            continue
        reading.read.update(read)
        reading.add("check", draft)
    _read_contests(reading, checks)


def _read_contests(reading: Reading, checks: list[Check]) -> None:
    for section in reading.sections:
        said = list(section.sentences())
        words = " ".join(it for _, it in said)
        if not (re.search(_CONTEST, section.title, re.IGNORECASE) and said):
            continue
        ties = [way for way, pattern in _TIES.items() if re.search(pattern, words, re.IGNORECASE)]
        rolls = [rolled[0] for _, it in said if (rolled := _roll(it.replace("が", "、")))]
        is_higher = re.search(r"(?:大きい|高い)(?:ほう|方|側)|higher|highest", words, re.IGNORECASE)
        own = reading.names("check")
        is_same = len(own) == len(checks) == 1 and all(str(it).lower() == str(checks[0].terms).lower() for it in rolls)
        if not (len(ties) == 1 and is_higher and is_same):
            why = Text(
                'To roll this contest, write a ```contest fence that holds its roll and "tie: defender".',
                "この対抗判定を振れるようにするには、```対抗 の中に、振る式と「同値: 受動側」を書いてください。",
            )
            reading.report.left(section.heading.line, why)
            continue
        name = reading.unused(section.title, Text("contest", "対抗判定"))
        text = f"{own[0]}\n{reading.say(Text('tie: ', '同値: ') + ties[0])}"
        assumed = Text(
            f"Both sides roll as for {own[0]}. Any outcome there that always succeeds beats the rest, and one that "
            "always fails loses.",
            f"両者とも{own[0]}と同じように振り、必ず成功する結果はほかに勝ち、必ず失敗する結果はほかに負けるものとしました。",
        )
        draft = Draft(said[-1][0], text, f"contest {name}", [name], own, assumed=[assumed], lines=[said[0][0].line])
        reading.add("contest", draft)
        reading.read.update(it for it in said if _ROLL.search(it[1].replace("が", "、")))
