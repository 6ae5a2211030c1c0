"""The lines of a `rules` block that declare numbers: ranges, budgets, groups, resources and formulas."""

from collections.abc import Callable, Sequence
from typing import Any

from rules_py.core import COLON, COMMA, Formula, InputError, ReadError, Table, Text, number, read_whole
from rules_py.plain.blocks import Line
from rules_py.plain.records import DeclaredRule
from rules_py.plain.scope import OPEN_ENDED, Derived, Given, Scope
from rules_py.plain.words import (
    ROUNDINGS,
    Remarks,
    bare,
    is_name,
    match,
    pieces,
    read_name,
    read_number,
    read_remark,
    rounding_in,
    says,
    with_remarks,
    without_units,
)
from rules_py.plain.working import Working

Reader = Callable[[], None]
"""Reads the rest of a declaration, once every name in the book is known."""

_ROUNDED = {
    "down": Text("round down", "切り捨て"),
    "up": Text("round up", "切り上げ"),
    "nearest": Text("round to the nearest", "四捨五入"),
}
_RANGE = r"([-+]?[0-9][0-9,]*) ?(?:\.\.+|…|[-~〜]|to |から)(.+)"


def declare(scope: Scope, line: Line) -> tuple[list[str], Reader]:
    """Take the names that a line declares. Return them, and what reads the rest of it."""
    if says(r"(?:[^:=]*|[^=(]*)[<>≧≦≥≤].*", line.text):
        raise ReadError(
            'A comparison is a check. Put a line "```check NAME" above it, and a line "```" below.',
            "比べる式は判定です。上に「```判定 名前」の行を、下に「```」の行を書いて囲んでください。",
        )
    if found := match(r"([^:=]+)=(.+)", line.text):
        return _formula(scope, line, *found)
    if not (found := match(r"([^:]+):(.+)", line.text)):
        # A line that stops at its sign still takes its names, so that what uses them waits for it.
        for name in filter(is_name, map(bare, pieces(*match(r"(.+)[:=]", line.text) or [""]))):
            scope.claim(name, line)
        raise ReadError(
            'Write a range, a formula or an action: "Body: 1..6", "Max HP = Body × 3" or "Rest → HP + 1D6".',
            "「体力: 1..6」「最大HP ＝ 体力×3」「休憩 → HP＋1D6」のように、範囲か式か行動を書いてください。",
        )
    if not says(r"[-+]?[0-9].*", found[1]):
        return _group(scope, line, *found)
    return _range(scope, line, *found)


def read_rounding(scope: Scope, line: Line) -> Text | None:
    """Take the whole book's rounding from a line that states it, and return that line as printed."""
    if not (found := match(r"(?:端数(?:処理)?|fractions|rounding) ?:(.+)", line.text)):
        return None
    rounding = rounding_in(read_remark(found[0]) or read_remark(f"round {found[0]}"))
    if not rounding or scope.rounding not in ("", rounding):
        raise ReadError(
            'A book has one way with fractions: "round down", "round up" or "round nearest".',
            "端数の扱いは、「切り捨て」「切り上げ」「四捨五入」から、本全体で1つ選んでください。",
        )
    scope.rounding = rounding
    return Text("Fractions", "端数") + COLON + _ROUNDED[rounding]


def in_brackets(remarks: Sequence[Text]) -> Text:
    """Print remarks after a declaration."""
    return Text(" (", "（") + COMMA.join(remarks) + Text(")", "）") if remarks else Text()


def printed(formula: Formula) -> Text:
    """Print a formula, with its rounding if it needs one."""
    return formula.printed + in_brackets([_ROUNDED[formula.rounding]] if formula.rounding else [])


def _formula(scope: Scope, line: Line, head: str, rest: str) -> tuple[list[str], Reader]:
    name, label = scope.claim(head, line)
    scope.names[name] = it = Derived(name, label, line)

    def read() -> None:
        text, remarks = with_remarks(rest, ROUNDINGS)
        it.formula = scope.formula(text, rounding_in(remarks), asking=None if scope.has_sheet else line)
        it.printed = label + Text(" = ", "＝") + printed(it.formula)

    return [name], read


def _group(scope: Scope, line: Line, head: str, rest: str) -> tuple[list[str], Reader]:
    name, label = scope.claim(head, line)
    scope.names[name] = it = Given(name, label, line, asked=True)

    def read() -> None:
        members = [scope.find(each) for each in pieces(rest)]
        for each in members:
            if not isinstance(each, Given | Derived) or getattr(each, "options", None) or each is it:
                raise ReadError(f'"{each.name}" is not a number.', f"「{each.name}」は数値ではありません。")
        it.members = [each.name for each in members]
        it.printed = _any_of(scope, it)

    return [name], read


def _any_of(scope: Scope, group: Given) -> Text:
    listed = scope.listed(group.members)
    return group.label + COLON + Text(f"any one of {listed.en}", f"{listed.ja}のどれか")


def _range(scope: Scope, line: Line, head: str, rest: str) -> tuple[list[str], Reader]:
    heads = [with_remarks(it, ["formerly"]) for it in pieces(head)]
    numbers = [Given(*scope.claim(name, line), line, former_names(remarks)) for name, remarks in heads]
    scope.names |= {it.name: it for it in numbers}

    def read() -> None:
        text, remarks = with_remarks(rest, [*ROUNDINGS, "total", "start", "asked", "formerly", "status"])
        if not (ends := match(_RANGE, without_units(text))):
            raise ReadError('Write a range such as "1..6".', "範囲を「1..6」のように書いてください。")
        if "formerly" in remarks and numbers[1:]:
            raise ReadError(
                'Put a former name after its own number, as in "Body (formerly Brawn), Wits: 1..6".',
                "旧名は「体力（旧名 筋力）, 知恵: 1..6」のように、その名前のすぐあとに書いてください。",
            )
        for it in numbers:
            _bound(scope, it, ends, remarks)
            if not scope.has_sheet:
                _ask_for(it, remarks)
        if "total" in remarks:
            _budget(scope, numbers, read_number(remarks["total"][0]))
        for it in numbers:
            it.printed = _printed_range(scope, numbers, remarks)

    return [it.name for it in numbers], read


def former_names(remarks: Remarks) -> list[str]:
    """Return the former names that remarks give."""
    return [read_name(it) for said in remarks.get("formerly", ()) for it in pieces(said, "/")]


def _bound(scope: Scope, it: Given, ends: Sequence[str], remarks: Remarks) -> None:
    it.formerly = [*it.formerly, *former_names(remarks)]
    it.low, it.asked = read_number(ends[0]), "asked" in remarks
    if read_whole(ends[1]) is None:
        it.maximum, it.high = scope.formula(ends[1], rounding_in(remarks)), max(it.low, OPEN_ENDED)
    elif (high := read_number(ends[1])) < it.low:
        raise ReadError("Write the lower end of a range first.", "範囲は、小さいほうを先に書いてください。")
    else:
        it.high = high
    it.usual = min((it.low + it.high) // 2, max(it.low, 0) + 50)
    if "start" in remarks:
        it.start = scope.formula(remarks["start"][0], rounding_in(remarks))
    if "status" in remarks:
        it.status = read_number(remarks["status"][0]), scope.label(remarks["status"][1])


def _ask_for(it: Given, remarks: Remarks) -> None:
    """Make a table's number one that is asked each time, unless it needs a place on the sheet."""
    if it.maximum or it.formerly or remarks.keys() & {"total", "status"} or (it.start and not it.asked):
        raise ReadError(
            "A table cannot add to the sheet, so a resource, a budget or a former name would have no effect here. "
            'To be asked for a number, write "Grit: 0..10" or "Grit: 0..10 (asked, start 3)".',
            "シートに項目は足せないため、増減する数値、合計、旧名は、ここでは働きません。"
            "毎回入力する数値なら、「気力: 0..10」や「気力: 0..10（毎回、最初3）」と書きます。",
        )
    it.asked = True


def _budget(scope: Scope, numbers: Sequence[Given], total: int) -> None:
    first, count = numbers[0], len(numbers)
    if first.asked or first.start or first.maximum or not first.low * count <= total <= first.high * count:
        raise ReadError(
            f"A total of {total} cannot be shared out among these numbers.",
            f"これらの数値には、合計{total}を割り振れません。",
        )
    for place, it in enumerate(numbers):
        it.usual = total // count + (place < total % count)
    scope.budgets.append((numbers, total))


def _printed_range(scope: Scope, numbers: Sequence[Given], remarks: Remarks) -> Text:
    it, said = numbers[0], [Text("asked each time", "毎回入力")] * (not scope.has_sheet)
    if "total" in remarks:
        total = read_number(remarks["total"][0])
        said.append(Text(f"{total} in all", f"合計{total}"))
    if it.start and not it.asked:
        said.append(Text("starts at ", "最初は") + printed(it.start))
    if it.status:
        level, words = number(it.status[0]), it.status[1]
        said.append(Text(f"{words.en} at {level}", f"{level}で{words.ja}"))
    high = printed(it.maximum) if it.maximum else number(it.high)
    labels = COMMA.join(each.label for each in numbers)
    return labels + COLON + number(it.low) + Text(" to ", "〜") + high + in_brackets(said)


def complete(scope: Scope) -> None:
    """Work out what follows once every formula is known: which numbers are resources, and what is typical."""
    givens = [it for it in scope.own if isinstance(it, Given)]
    for it in sorted(givens, key=lambda it: (bool(it.members), bool(it.maximum or it.start))):
        scope.broken.add(it.name)
        with scope.mistakes.at(it.line):
            (_complete_group if it.members else _complete_number)(scope, it)
            scope.broken.remove(it.name)
    scope.settle()


def _complete_number(scope: Scope, it: Given) -> None:
    for formula in filter(None, (it.maximum, it.start)):
        used = [scope.find(each.name) for each in scope.reached(formula.names) if each is not it]
        is_own = it in scope.reached(formula.names)
        if is_own or any(isinstance(each, Given) and each.asked for each in used) or (it.asked and formula.names):
            raise ReadError(
                "A maximum or a start can use only a character's other numbers.",
                "上限と最初の値に使えるのは、キャラクターが持つほかの数値だけです。",
            )
        if scope.rolls(formula) and (formula is it.maximum or it.asked):
            raise ReadError("Dice cannot be rolled here.", "ここではダイスを振れません。")
    first = it.start or it.maximum
    it.is_resource = not it.asked and bool(it.maximum or (it.start and not scope.rolls(it.start)))
    if first and not scope.rolls(first):
        usual = {each.name: each.usual for each in scope.givens(first.names)}
        it.usual = Working(scope, usual).work(first, it.label)
        if not first.names and not it.low <= it.usual <= it.high:
            raise InputError(it.name, "The start is outside the range.", "最初の値が範囲の外です。")
        it.usual = max(it.low, min(it.high, it.usual))


def _complete_group(scope: Scope, it: Given) -> None:
    members = [scope.find(name) for name in it.members]
    if off := next((each.name for each in members if not scope.is_on_sheet(each.name)), ""):
        raise ReadError(f'"{off}" is not a number on the sheet.', f"「{off}」は、シートにある数値ではありません。")
    if len(ranges := [each for each in members if isinstance(each, Given)]) == len(members):
        it.low, it.high = min(each.low for each in ranges), max(each.high for each in ranges)
    it.usual = ranges[0].usual if ranges else 0


def formula_rule(scope: Scope, names: Sequence[str], title: Text | None = None) -> DeclaredRule:
    """Return the rule that works out one name, or several together."""

    def run(t: Table, inputs: Any) -> dict[str, int]:
        working = Working(scope, inputs, t)
        return {name: working.value(name) for name in names}

    inputs = scope.inputs(names)
    if names[1:]:
        places = {name: place for place, name in enumerate(scope.names)}
        inputs.sort(key=lambda it: places.get(it.name, len(places)))
    return scope.rule(
        "_".join(names),
        title or scope.listed(names),
        inputs,
        [scope.value_field(name) for name in names],
        run,
        odds=tuple(filter(scope.rolls, names)),
        source="\n".join(dict.fromkeys(it.line.text for it in scope.reached(names))),
    )
