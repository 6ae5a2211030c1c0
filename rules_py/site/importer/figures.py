"""Figures in the prose that a formula gives, and worked examples."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules_py.core import AnyRule, InputError, Text, squeeze
from rules_py.core.text import COMMA
from rules_py.site.importer.drafts import Draft, Reading, any_of
from rules_py.site.importer.formulas import formula_in
from rules_py.site.importer.parts import Part, fold

_LONGEST_PARAGRAPH = 2000
_SIGNS = str.maketrans("*x/", "××÷")
_EXAMPLE = r"[(【]?(?:例|example|for example|e\.g\.)"
_NOT_PROSE = re.compile(r"`[^`]*`|\[[^\]]*\](?:\([^)]*\))?|<[^>]*>|https?:\S+")
_GIVEN = (
    r"({names}) *(?:[がはを=:]|of|is)? *\(?([-+]?\d+)(?![\dDd]|[.,]\d| ?[-+*/×÷~]"
    r"|点?(?:以[上下]|未満|[上下増減]|ごと|につき|から)| or | to )"
)
_FIGURE = (
    r"(?P<name>{names}) *(?:[はが=:]、?|is|of|would be|will be|becomes|comes to) *"
    r"(?P<sum>[-\d(][-\d+*/×÷x() ]*= *)?(?P<figure>-?\d+)"
    r"(?= *(?:点?(?:です|で|だ|[にと]な|[、。)]|$)|[.,;](?!\d)|and\b))"
)


class Figure(NamedTuple):
    """Where a figure stands in its part's words, and the address that checks it."""

    start: int
    end: int
    address: str


class Worked(NamedTuple):
    """A figure that was found to be right."""

    name: str
    inputs: dict[str, int]
    value: int
    figure: Figure


class Figures:
    """Reads the numbers that prose gives for a book's names."""

    def __init__(self, reading: Reading, rules: Mapping[str, AnyRule]) -> None:
        self._reading, self._rules = reading, rules
        given = any_of(reading.names("stat", "number", "group"))
        self._given = re.compile(_GIVEN.format(names=given), re.IGNORECASE)
        formulas = any_of([it for it in reading.names("formula") if it in rules])
        self._figure = re.compile(_FIGURE.format(names=formulas), re.IGNORECASE)
        self._having = re.compile(rf"\b(?:has|have|gets?) +(?P<figure>\d+) +(?P<name>{formulas})", re.IGNORECASE)
        self.worked = {
            part: list(self._worked(part))
            for section in reading.sections
            for part in section.parts
            if part.sentences and len(part.text) <= _LONGEST_PARAGRAPH
        }

    def _inputs(self, words: str) -> dict[str, int]:
        """The numbers for which the words give one value."""
        pairs = {(self._reading.find(name), int(value)) for name, value in self._given.findall(words) if len(value) < 9}
        return {name: value for name, value in sorted(pairs) if sum(it == name for it, _ in pairs) == 1}

    def _worked(self, part: Part) -> Iterator[Worked]:
        reading, words = self._reading, fold(part.source or part.text)
        if part.source:
            words = re.sub(
                r"\*\*|__|\n", lambda it: " " * len(it[0]), _NOT_PROSE.sub(lambda it: "\0" * len(it[0]), words)
            )
        stops = [0, *(it.end() for it in re.finditer(r"。|[.!?] ", words)), len(words)]
        for found in sorted([*self._figure.finditer(words), *self._having.finditer(words)], key=re.Match.start):
            name = reading.find(found["name"])
            rule = self._rules[name]
            start, end = max(it for it in stops if it <= found.start()), min(it for it in stops if it >= found.end())
            # An example may give its character in one sentence, and work the figures in the next.
            known = self._inputs(words[:end]) | self._inputs(words[start:end])
            inputs = {it: known[it] for it in rule.inputs if it in known}
            if not inputs or len(found["figure"]) > 9:
                continue
            try:
                value = rule.run(inputs, ()).plain_values()[name]
            except InputError:
                continue
            reading.read.update((part, it) for it in part.sentences if found["figure"] in it and found["name"] in it)
            if value != int(found["figure"]):
                given = COMMA.join(f"{it} {number}" for it, number in inputs.items())
                why = Text(
                    f"The text says that {name} is {found['figure']}, but with {given.en} its formula gives {value}.",
                    f"本文では{name}が {found['figure']} ですが、{given.ja} を式に当てはめると {value} です。",
                )
                reading.report.left(part.line, why)
                continue
            address = f"value:{name}?{'&'.join(f'{it}={number}' for it, number in inputs.items())}".replace("'", "%27")
            start = found.start("sum" if self._is_working(found, name, inputs) else "figure")
            yield Worked(name, inputs, value, Figure(start, found.end("figure"), address))

    def _is_working(self, found: re.Match[str], name: str, inputs: Mapping[str, int]) -> bool:
        """Whether the sum before a figure is its formula with these inputs put in, and has no markup within it."""
        working = found.groupdict().get("sum")
        formula = formula_in(next(it.text for it in self._reading.drafts if name in it.declares))
        if not (working and formula) or "  " in working:
            return False
        filled = re.sub(any_of(list(inputs)), lambda it: str(inputs[self._reading.find(it[0])]), fold(formula.body))
        return squeeze(f"{filled}=").translate(_SIGNS) == squeeze(working).translate(_SIGNS)

    def read_examples(self) -> None:
        """Draft each paragraph that is called an example and works formulas, or a check with its dice and outcome."""
        reading = self._reading
        for section in reading.sections:
            is_titled = re.match(_EXAMPLE, section.heading.folded, re.IGNORECASE)
            for part in section.parts:
                if part not in self.worked or not (is_titled or re.match(_EXAMPLE, part.folded, re.IGNORECASE)):
                    continue
                if case := self._check(part) or self._formulas(part):
                    title = re.sub(rf"(?i)^{_EXAMPLE} ?\d*\W*", "", fold(section.title))
                    name = reading.unused(reading.as_printed(title), Text("example", "の例"))
                    reading.add("example", Draft(part, case, f"example {name}", [name]))
                    reading.read.update((part, it) for it in part.sentences)
                else:
                    why = Text(
                        "This example is not checked. To check it, add an ```example fence, "
                        'as in "Body 3 → Max HP 19".',
                        "この例は検算されません。検算するには、"
                        "```例 の中に「体力 3 → 最大HP 19」のように書いてください。",
                    )
                    if re.search(r"\d", re.sub(rf"(?i)^{_EXAMPLE} ?\d*", "", part.folded)):
                        reading.report.left(part.line, why)

    def _formulas(self, part: Part) -> str:
        worked, inputs = self.worked[part], self._inputs(part.folded)
        if not worked or any(it.inputs.items() - inputs.items() for it in worked):
            return ""
        inputs = {it: inputs[it] for it in self._reading.names("stat", "number") if it in inputs}
        return f"{_listed(inputs)} → {_listed({it.name: it.value for it in worked})}"

    def _check(self, part: Part) -> str:
        reading, words = self._reading, part.folded
        checks = [it for it in reading.names("check") if it in self._rules]
        dice = re.findall(
            r"(?:出目[はが]|(?i:rolls?|rolled|dice (?:show|come up)) (?:an? )?)"
            r"(\d+(?:(?:と|、|, | and (?:an? )?)\d+(?![\d+]))*)(?![\dDd])",
            words,
        )
        ends = {it.lower() for it in re.findall(r"成功|失敗|(?i:succe|fail)", words)}
        if not len(checks) == len(dice) == len(ends) == 1:
            return ""
        wanted = self._rules[checks[0]].inputs
        members = {it for group, names in reading.groups.items() if group in wanted for it in names}
        inputs = {name: it for name, it in self._inputs(words).items() if name in wanted or name in members}
        if len(members & inputs.keys()) > 1:
            return ""
        faces = " ".join(re.findall(r"\d+", dice[0]))
        ending = Text("Success", "成功") if ends & {"成功", "succe"} else Text("Failure", "失敗")
        totals = re.findall(r"\d ?= ?(\d+)|(?:達成値[はが]?|total (?:of|is) )(\d+)", words)
        total = Text("total", "達成値") + f" {''.join(totals[-1])}, " if totals else Text()
        said = Text("dice", "出目") + f" {faces} → " + total + Text("outcome ", "結果 ") + ending
        return f"{checks[0]}: {_listed(inputs)}{', ' * bool(inputs)}{reading.say(said)}"


def _listed(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in numbers.items())
