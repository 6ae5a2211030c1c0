"""Lines that are formulas, and what the text says about rounding."""

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from rules_py.core import Text, squeeze
from rules_py.site.importer.drafts import DICE, NAME, Draft, Reading, any_of, require_few
from rules_py.site.importer.parts import LONGEST_SENTENCE, Section, fold

_WAYS = {
    r"切り?捨て|round(?:ed|s|ing)?(?: \w+){0,2} down": Text("round down", "切り捨て"),
    r"切り?上げ|繰り上げ|round(?:ed|s|ing)?(?: \w+){0,2} up": Text("round up", "切り上げ"),
    r"四捨五入|round(?:ed|s|ing)?(?: \w+){0,2} to the nearest": Text("round nearest", "四捨五入"),
}
_ALWAYS = r"すべて|全て|常に|つねに|基本的に|原則|ない限り|ないかぎり|\b(?:always|all|any|every|whenever|unless)\b"
_OF_ANY_SUM = r"(?:この)?(?:計算|割り算|ゲーム中?)(?:で|の結果、?|によって)(?:出[たる]|生じ[たる])(?:端数|小数)"
_FRACTIONS = r"端数|小数|割り算|fraction|divi[ds]|remainder|^always round"
_BARE = r"※?[(\"]?(?:(?:端数|小数点以下)[はを:]? ?\S{3,9}|(?:fractions (?:are )?)?round\w* (?:fractions )?(?:up|down))"
_REMARK = re.compile(r"(?:[,、。.] ?| ?\()([^(),、。.]*(?:切|繰り上|四捨|round)[^(),、。.]*)\)?$", re.IGNORECASE)
_PLAIN_REMARK = (
    r"(?:(?:端数|小数点以下)は?)?(?:切り?捨て|切り?上げ|繰り上げ|四捨五入)|round\w* (?:up|down|to the nearest)"
)
_OPERATOR = re.compile(r"[-+*/×÷^²(),、]|(?<=[\d)】 ])x(?=[\d(【 ])")
_SENTENCE = re.compile(
    r"[はがをにで][^\u3041-\u309f]|です|ます|[すれ]る$|\b(?:the|is|are|if|you|your|per|or|and|for)\b"
)
_STEPS = {
    "に?({})を(?:足し|加え)[たて]?": "＋",
    "と({})の(?:合計|和)": "＋",
    "(?:から)?({})を引(?:い[たて]|き)": "−",
    "[のを]?(\\d+)倍(?:し[たて]?)?": "×",
    "を?({})で割(?:っ[たて]|り)": "÷",
    "の半分の?": "÷",
}


class Formula(NamedTuple):
    """A `name`, the `body` after its equals sign, the names that this `uses`, and any words about `rounding`."""

    name: str
    body: str
    uses: list[str]
    rounding: str


def formula_in(text: str, known: Collection[str] = ()) -> Formula | None:
    """Read a line that is a name, an equals sign, and arithmetic on other names or just a `known` one."""
    folded = fold(text).rstrip("。. ") if len(text) <= LONGEST_SENTENCE else ""
    if not (found := re.fullmatch(rf"(?:【({NAME})】|({NAME})) *=([^=]+)", folded)) or _SENTENCE.search(found[2] or ""):
        return None
    remark = _REMARK.search(folded, found.start(3))
    if remark and not re.fullmatch(_PLAIN_REMARK, remark[1], re.IGNORECASE):
        return None
    start, end = found.start(3), remark.start() if remark else len(folded)
    uses = names_in(text[start:end])
    if uses is None:
        return None
    if not (
        re.search(DICE, folded[start:end]) or (uses and (_OPERATOR.search(folded, start, end) or uses[0] in known))
    ):
        return None
    name = text[slice(*found.span(1 if found[1] else 2))].strip()
    return Formula(name, text[start:end], uses, text[slice(*remark.span(1))] if remark else "")


def names_in(arithmetic: str) -> list[str] | None:
    """The names between its signs, or None if anything there is neither a name, a number nor dice."""
    folded, names, start = fold(arithmetic), [], 0
    for end, after in [*(it.span() for it in _OPERATOR.finditer(folded)), (len(folded), 0)]:
        word, printed = folded[start:end].strip(), arithmetic[start:end].strip()
        if folded[end:after] == "(" and word.lower() not in ("", "min", "max"):
            return None
        if re.fullmatch(rf"【{NAME}】", word):
            names.append(printed[1:-1].strip())
        elif not re.fullmatch(rf"(?i:|min|max|[\d.]+|{DICE}|\d+d)", word):
            if not re.fullmatch(NAME, word) or _SENTENCE.search(word) or word.count(" ") > 2:
                return None
            names.append(printed)
        start = after
    return names


def _way(words: str) -> Text | None:
    ways = [way for pattern, way in _WAYS.items() if re.search(pattern, words, re.IGNORECASE)]
    return (
        ways[0]
        if len(ways) == 1 and not re.search(r"ません|ない$|\b(?:not|never|don't)\b", words, re.IGNORECASE)
        else None
    )


def read_formulas(reading: Reading) -> None:
    """Draft the book's rounding, and each formula that the text gives once."""
    lines = [(section, it) for section in reading.sections for it in section.parts if it.kind in ("text", "item")]
    known = {formula.name for _, part in lines if (formula := formula_in(part.text))}
    found = [(section, part, formula) for section, part in lines if (formula := formula_in(part.text, known))]
    require_few(found)
    own = _read_rounding(reading, {section for section, _, formula in found if re.search("[/÷／]", formula.body)})
    counts = Counter(squeeze(formula.name) for _, _, formula in found)
    for section, part, (name, body, uses, rounding) in found:
        reading.read.update((part, it) for it in part.sentences)
        if counts[squeeze(name)] > 1 or squeeze(name) in map(squeeze, uses):
            reading.kinds[squeeze(name)] = name, "unsure"
            reading.report.left(part.line, _ambiguous(name))
            continue
        way = _way(rounding) or (own.get(section) if re.search("[/÷／]", body) else None)
        said = rounding if re.fullmatch(r"(?:端数は?)?(?:切|四).*|round(?:ed)? .*", rounding, re.IGNORECASE) else ""
        remark = reading.say(Text(" ({})", "（{}）")).format(said or reading.say(way)) if way else ""
        head = part.text[: fold(part.text).index("=") + 1]
        # Words that the declaration cannot keep stay in the prose.
        replaces = [] if (rounding and not said) or part.marker.isdigit() else [part]
        reading.add("formula", Draft(part, head + body.rstrip() + remark, "rules", [name], uses, replaces))


def read_worded(reading: Reading) -> None:
    """Draft each sentence that works a new name out from known ones in steps: 「AはBの3倍に10を足した値です」."""
    operand = rf"(?:{any_of(reading.names('stat', 'formula'))}|\d+)"
    ending = "(?:(?:値|数値?|もの)(?:です|[にと]な(?:る|ります))?|です)"
    said = rf"【?([^\W\dぁ-ん][^\Wぁ-ん]{{0,19}})】?は、?({operand})(.+?){ending}"
    found: dict[str, list[Draft]] = {}
    for _, part, sentence in reading.sentences():
        whole = re.fullmatch(said, sentence)
        if whole and (body := _worded(whole[2], whole[3], operand)) and (uses := names_in(body)):
            name = reading.as_printed(whole[1])
            assumed = Text(f'The sentence means "{name} = {body}".', f"この文を「{name}＝{body}」と読みました。")
            found.setdefault(name, []).append(Draft(part, f"{name}＝{body}", "rules", [name], uses, assumed=[assumed]))
            reading.read.add((part, sentence))
    for name, drafts in found.items():
        if drafts[1:]:
            reading.report.left(drafts[1].part.line, _ambiguous(name))
        elif not reading.find(name):
            reading.add("formula", drafts[0])


def _worded(body: str, words: str, operand: str) -> str:
    """Arithmetic in which each step works on all before it, or nothing if any word is not a step."""
    is_sum = False
    while words:
        steps = ((sign, re.match(f"(?:{it.format(operand)})、?", words)) for it, sign in _STEPS.items())
        sign, step = next(((sign, it) for sign, it in steps if it), ("", None))
        if not step:
            return ""
        body = (f"（{body}）" if is_sum and sign in "×÷" else body) + sign + (step[1] if step.lastindex else "2")
        is_sum, words = sign in "＋−", words[step.end() :]
    return body


def _ambiguous(name: str) -> Text:
    return Text(
        f'"{name}" has more than one formula, or changes itself. Declare one, or give each a name of its own.',
        f"「{name}」の式が2つ以上あるか、式が自分自身を使っています。1つを選ぶか、別々の名前で宣言してください。",
    )


def _read_rounding(reading: Reading, dividing: set[Section]) -> dict[Section, Text]:
    """Draft what is said of the whole book. Returns what is said only beside one section's divisions."""
    general, own = {}, {}
    for section, part, sentence in reading.sentences():
        if formula_in(part.text) or not (way := _way(sentence)):
            continue
        is_always = re.search(_ALWAYS, sentence, re.IGNORECASE) and re.search(_FRACTIONS, sentence, re.IGNORECASE)
        is_always = is_always or re.match(_OF_ANY_SUM, sentence.lstrip("※"))
        is_bare = re.fullmatch(_BARE, sentence, re.IGNORECASE)
        if is_bare and not is_always and section in dividing:
            own[section] = way
        elif is_always or (is_bare and (len(part.sentences) == 1 or section in reading.sections[:2])):
            general[part, sentence] = way
        else:
            continue
        reading.read.add((part, sentence))
    if len(set(general.values())) > 1:
        for part, _ in general:
            why = Text(
                'The text rounds in more than one way. Declare one, as in "fractions: round down".',
                "端数の扱いが2通り以上書かれています。「端数: 切り捨て」のように、1つを宣言してください。",
            )
            reading.report.left(part.line, why)
    elif general:
        (part, _), way = next(iter(general.items()))
        reading.add("rounding", Draft(part, reading.say(Text("fractions: ", "端数: ") + way)))
    return own
