"""Worked examples and practice questions, written with the labels that a reader sees."""

import re
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from rules_py.core import COLON, COMMA, Ask, Between, InputError, OneOf, ReadError, Text, narrow, read_whole, squeeze
from rules_py.core.fields import HIDDEN, Field, plain
from rules_py.core.kinds import Number
from rules_py.core.play import Play, faces_in
from rules_py.core.practice import Question
from rules_py.core.tape import RandomTape
from rules_py.core.text import LANGS, Lang
from rules_py.core.typed import read_rolled
from rules_py.plain.blocks import Block, LeftOut, Line
from rules_py.plain.numbers import in_brackets
from rules_py.plain.records import DeclaredRule
from rules_py.plain.scope import Given, Scope
from rules_py.plain.words import ARROW, bare, match, pieces, unknown

Rules = Callable[[str, Sequence[str]], DeclaredRule]
"""Finds a rule by its name or, without one, by the formulas that it must give."""

_DICE = ("出目", "ダイス", "dice", "roll")
_DICE_LABEL = Text("Dice", "出目")
_MOST_TRIES = 20
_WIDEST_DRAW = 100


class Case(NamedTuple):
    """A last line: `RULE: inputs → values`. The values are still as written."""

    rule: DeclaredRule
    inputs: dict[str, Any]
    dice: list[int] | None
    values: list[tuple[Field, str]]


def _labelled(text: str, labels: Iterable[str]) -> tuple[str, str] | None:
    """Split "Max HP 16" after the longest label that it begins with."""
    spellings = {squeeze(it): it for it in labels}
    for at in range(len(text), 0, -1):
        if label := spellings.get(squeeze(bare(text[:at]))):
            return label, (match(r"\s*(?:[:=]|は|が|is )?(.*)", text[at:]) or ("",))[0]
    return None


def _by_label(fields: Iterable[Field]) -> dict[str, Field]:
    return {words: it for it in reversed(list(fields)) for words in (it.name, it.label.en, it.label.ja)}


def _listed(text: str) -> list[str]:
    """Split a list of pairs. A piece that begins with a digit is one more die."""
    found: list[str] = []
    for piece in pieces(text):
        if found and piece[0].isdigit():
            found[-1] += f" {piece}"
        else:
            found.append(piece)
    return found


def _word(text: str) -> str:
    return bare(re.sub(r"[-+−＋:=：＝\d\s]+$", "", text))


def _read_case(scope: Scope, rules: Rules, line: Line) -> Case:
    if not (found := match(rf"(.*?){ARROW}(.+)", line.text)):
        raise ReadError(
            'End with the numbers and what they give, as in "Body 3 → Max HP 19".',
            "最後の行は「体力 3 → 最大HP 19」のように、使う数値と結果を書いてください。",
        )
    given, wanted = found[0], _listed(found[1])
    named = match(r"([^:]+):(.*)", given) or (given, "")
    if (first := scope.get(named[0])) and not isinstance(first, Given):
        rule, given = rules(scope.find(named[0]).name, ()), named[1]
    else:
        if not first and named[1] and not _labelled(named[0], [*scope.names, *_DICE]):
            raise unknown(named[0], scope.names)
        formulas = [(_labelled(it, scope.names) or (_word(it), ""))[0] for it in wanted]
        rule = rules("", [scope.find(it).name for it in formulas])
    inputs, dice = _read_inputs(scope, rule, given)
    return Case(rule, inputs, dice, [_read_value(rule, it) for it in wanted])


def _read_inputs(scope: Scope, rule: DeclaredRule, text: str) -> tuple[dict[str, Any], list[int] | None]:
    groups = (it for name in rule.inputs if isinstance(it := scope.names.get(name), Given))
    fields = {each: rule.inputs[it.name] for it in groups for each in it.members} | _by_label(rule.inputs.values())
    inputs, dice = {}, None
    for piece in _listed(text):
        if not (found := _labelled(piece, [*scope.names, *_DICE, *fields])):
            raise unknown(_word(piece), fields)
        if field := fields.get(found[0]):
            try:
                inputs[field.name] = field.read(found[1] or True)
            except InputError as error:
                raise ReadError(field.label + COLON + error.message) from None
        elif found[0] in _DICE:
            dice = [read_rolled(it) or 0 for it in re.findall(r"[0-9]+", narrow(found[1]))]
        # A story may give a character's other numbers too.
        elif not isinstance(scope.names[found[0]], Given):
            raise unknown(found[0], fields)
    return inputs, dice


def _read_value(rule: DeclaredRule, text: str) -> tuple[Field, str]:
    fields = _by_label(it for it in rule.values.values() if it.prominence is not HIDDEN)
    if (found := _labelled(text, fields)) and (found[1] or found[0] != "success"):
        return fields[found[0]], found[1]
    # An outcome needs no label.
    if not isinstance((first := next(iter(rule.values.values()))).kind, Number) and _word(text) == bare(text):
        return first, text
    raise unknown(_word(text), fields)


def _title(scope: Scope, block: Block, rule: DeclaredRule) -> Text:
    return scope.label(block.head.text) if block.head.text else rule.title


def _story(scope: Scope, block: Block) -> Text:
    return Text(" ", "").join(scope.label(it.text) for it in block.lines[:-1])


def _last_line(block: Block) -> Line:
    return block.lines[-1] if block.lines else block.head._replace(text="")


def read_example(scope: Scope, rules: Rules, block: Block) -> dict[str, Any]:
    """Run an example, report each figure that the rules do not give, and return it as examples.toml has one."""
    line, count = _last_line(block), scope.mistakes.failures
    with scope.mistakes.at(line):
        case = _read_case(scope, rules, line)
        if missing := [it.label for it in case.rule.inputs.values() if it.required and it.name not in case.inputs]:
            listed = COMMA.join(missing)
            raise ReadError(f"Give {listed.en} before the arrow.", f"矢印の前に、{listed.ja}を書いてください。")
        values = case.rule.run(case.inputs, case.dice or ()).values
        for field, words in case.values:
            with scope.mistakes.at(line):
                _require_same(field, words, getattr(values, field.name))
        if scope.mistakes.failures == count:
            return {
                "rule": case.rule.id,
                "title": plain(_title(scope, block, case.rule)),
                "story": plain(_story(scope, block)),
                "inputs": case.inputs,
                "dice": case.dice or [],
                "values": {it.name: plain(getattr(values, it.name)) for it, _ in case.values},
            }
    raise LeftOut


def _require_same(field: Field, words: str, got: Any) -> None:
    shown = field.show(got)
    if isinstance(field.kind, Number):
        is_same = read_whole(words) == got
    else:
        is_same = squeeze(words) in map(squeeze, (shown.en, shown.ja, str(got)))
    if not is_same:
        raise ReadError(
            f'The example says that {field.label.en} is "{words}", but the rules give {shown.en}.',
            f"例では{field.label.ja}が「{words}」ですが、ルールどおりに計算すると {shown.ja} です。",
        )


def read_question(scope: Scope, rules: Rules, block: Block) -> Question:
    """Read a question. What its last line does not give is made up each time."""
    line = _last_line(block)
    with scope.mistakes.at(line):
        case = _read_case(scope, rules, line)
        field = case.values[0][0]
        if case.values[1:] or case.values[0][1] or not isinstance(field.kind, Number | OneOf):
            raise ReadError(
                "After the arrow, name one number or outcome to ask for, without its answer.",
                "矢印のあとには、問う数値か結果の名前を1つだけ書いてください。答えは書きません。",
            )
        name = block.head.text or f"{case.rule.name}_{field.name}"
        return question(name, case, field, block.see, _story(scope, block), _title(scope, block, case.rule))
    raise LeftOut


def question(
    name: str, case: Case, field: Field, see: str, wording: Text | None = None, topic: Text | None = None
) -> Question:
    """Return a kind of question, having made one up to see that it can be."""
    rule = case.rule

    def ask(random: Random) -> Ask:
        for tries_left in reversed(range(_MOST_TRIES)):
            drawn = {
                it.name: _drawn(random, it, rule.sample.get(it.name))
                for it in rule.inputs.values()
                if _is_drawn(rule, it)
            }
            inputs, faces = drawn | case.inputs, case.dice
            try:
                if faces is None:
                    table = Play(RandomTape(random))
                    rule.function(table, **rule.read(inputs))
                    faces = faces_in(table.working)
                else:
                    rule.run(inputs, faces)
            except InputError:
                if not tries_left:
                    raise
            else:
                break
        assert faces is not None
        told = [(rule.inputs[key].label, rule.inputs[key].show(it), key in case.inputs) for key, it in inputs.items()]
        told += [(_DICE_LABEL, COMMA.join(map(str, faces)), case.dice is not None)] * bool(faces)
        return Ask(
            Text(*(_worded(it, wording.say(it) if wording else "", told, rule.title, field) for it in LANGS)),
            inputs,
            faces,
        )

    ask(Random(0))
    # Links and a reader's progress hold this name.
    return Question(re.sub(r"\W", "_", name), rule, field.name, see, ask, topic)


def _is_drawn(rule: DeclaredRule, field: Field) -> bool:
    return field.required or field.name in rule.sample


def _drawn(random: Random, field: Field, usual: Any) -> Any:
    kind = field.kind
    if isinstance(kind, OneOf):
        return random.choice(list(kind.options))
    assert isinstance(kind, Between)
    if kind.high - kind.low <= _WIDEST_DRAW:
        return random.randint(kind.low, kind.high)
    return random.randint(max(kind.low, min(1, usual)), min(kind.high, max(10, 2 * usual)))


def _worded(lang: Lang, own: str, told: Sequence[tuple[Text, Text, bool]], title: Text, field: Field) -> str:
    """Return a question in the author's `own` words, if there are any. It lists whatever those do not say."""
    text, rest = own, []
    for label, value, is_fixed in told:
        names = "|".join(map(re.escape, {label.en, label.ja, *(_DICE if label is _DICE_LABEL else ())}))
        text, count = re.subn(
            rf"[【{{](?:{names})[】}}]", value.say(lang).replace("\\", r"\\"), text, flags=re.IGNORECASE
        )
        if not count and not (own and is_fixed):
            rest.append(label + " " + value)
    listed, label = Text("; ", "／").join(rest), field.label
    if own:
        return text + in_brackets([listed] * bool(rest)).say(lang)
    asked = Text("What is the outcome?" if field.name == "outcome" else f"What is {label.en}?", f"{label.ja}は？")
    return ((Text() if title == label else title + COLON) + (listed + Text(". ", "。") if rest else "") + asked).say(
        lang
    )
