"""A book's names, and what each stands for: a number that is given, or one that is worked out from others."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules_py.core import COMMA, MINOR, Between, Formula, Number, OneOf, ReadError, Table, Text, narrow, squeeze
from rules_py.core.expression import Node, Operation, Sum, is_comparison, names, pools, written
from rules_py.core.fields import REQUIRED, Field, book_of
from rules_py.core.formula import may_give_fraction
from rules_py.core.grammar import parse
from rules_py.plain.blocks import LeftOut, Line, Mistakes
from rules_py.plain.records import DeclaredRule, Run
from rules_py.plain.words import USUAL_REMARKS, bare, in_signs, nearest, read_name, unknown, without_units

MODIFIER = Between(-999, 999, signed=True)
OPEN_ENDED = 9999
_MOST_DEPTH = 20
_SKILL_BRACKETS = str.maketrans("〈〉《》", "【】【】")
# The engine's own inputs and values, and the fields that every declared character has.
_RESERVED = """
    bonuses changes create defending dice effects help items json lang modifier name notes now odds outcome retired
    result roll settings sheet state success total
""".split()  # noqa: SIM905
_DECLARE_IT = Text(
    'A number is declared with its range, as in "Body: 1..6".', "数値は「体力: 1..6」のように、範囲を書いて宣言します。"
)


@dataclass(eq=False)
class Name:
    """Something that a line declares. `printed` is that declaration as a page prints it."""

    name: str
    label: Text
    line: Line
    formerly: Sequence[str] = ()
    printed: Text = field(default_factory=Text)

    @property
    def uses(self) -> Sequence[str]:
        """The names that its value is worked out from."""
        return ()


@dataclass(eq=False)
class Given(Name):
    """A number from `low` to `high`, or one of some `options`, that a character has or that is `asked` each time.

    A resource goes up and down in play, within its `maximum`. One with `members` is any one of those numbers.
    `usual` is a typical value. `status` is what holds at or below some value. `former_options` leads from
    each former name of an option, squeezed, to today's.
    """

    low: int = -999
    high: int = OPEN_ENDED
    usual: Any = 0
    asked: bool = False
    is_resource: bool = False
    maximum: Formula | None = None
    start: Formula | None = None
    status: tuple[int, Text] | None = None
    options: Mapping[str, Text] | None = None
    former_options: Mapping[str, str] = field(default_factory=dict)
    members: Sequence[str] = ()

    @property
    def field(self) -> Field:
        """It as a rule's input."""
        kind = OneOf(self.options) if self.options else Between(self.low, self.high)
        return Field(self.name, self.label, kind, self.usual if self.asked and self.start else REQUIRED)


@dataclass(eq=False)
class Derived(Name):
    """A formula's value. It has none until the formula has been read."""

    formula: Formula | None = None

    @property
    def uses(self) -> Sequence[str]:
        return self.formula.names if self.formula else ()


@dataclass(eq=False)
class Column(Name):
    """A table's column. `row_for` finds the place of the row for a value of `key`, and shows that at a table."""

    key: str = ""
    cells: Sequence[Formula] = ()
    row_for: Callable[[Table, Any], int] | None = None

    @property
    def uses(self) -> Sequence[str]:
        return [self.key, *(name for cell in self.cells for name in cell.names)]


class Scope:
    """All that a book has declared. What is `broken` has had its mistake reported, and is left out.

    What is `known` was declared before, by the book that a table adds to. A table cannot add to the sheet.
    """

    has_sheet = True

    def __init__(self, module: str, labels: Mapping[str, Text]) -> None:
        self.module = module
        self.book = book_of(module)
        self.mistakes = Mistakes()
        self.names: dict[str, Name] = {}
        self.broken: set[str] = set()
        self.known: set[str] = set()
        self.rounding = ""
        self.budgets: list[tuple[Sequence[Given], int]] = []
        self.bonused: set[str] = set()
        self.labels = labels
        self._spellings: dict[str, tuple[str, str]] = {}
        self._depths: dict[str, int] = {}
        self._rolling: set[str] = set()

    def label(self, words: str) -> Text:
        """Return an author's words in both languages."""
        return self.labels.get(words) or Text(words)

    def claim(self, text: str, line: Line) -> tuple[str, Text]:
        """Take a new name, and return it with its label. Unless more is then said of it, it is only a name."""
        name = read_name(text)
        if name in _RESERVED:
            raise ReadError(
                f'The name "{name}" is the site\'s own. Write "{name.title()}", or choose another.',
                f"「{name}」はサイト自身が使う名前です。「{name.title()}」など、別の名前にしてください。",
            )
        if first := self.get(name):
            where = f"{first.line.file}:{first.line.number}".lstrip(":")
            raise ReadError(
                f'"{name}" is already declared ({where}).', f"「{name}」はすでに宣言されています（{where}）。"
            )
        self.spell(name, name)
        self.names[name] = Name(name, self.label(name), line)
        return name, self.names[name].label

    def spell(self, name: str, *spellings: str) -> None:
        """Let a name be written in these ways."""
        for it in spellings:
            self._spellings.setdefault(squeeze(it), (it, name))

    @property
    def spellings(self) -> list[str]:
        """Every way to write a name."""
        return [it for it, _ in self._spellings.values()]

    def is_slip(self, name: str) -> bool:
        """Tell whether a new name is so like a declared one as to be a slip. A Japanese one may be only two letters."""
        as_long = (it for it in self.spellings if abs(len(it) - len(name)) <= (2 if name.isascii() else 1))
        return bool(nearest(name, as_long, 0.65 if name.isascii() else 0.5))

    def get(self, text: str) -> Name | None:
        """Return what a name stands for, however it is spaced, cased or bracketed."""
        return self.names.get(self._spellings.get(squeeze(bare(text)), ("", ""))[1])

    def find(self, text: str) -> Name:
        """Return what a name stands for, or raise `ReadError`."""
        if not (found := self.get(text)):
            raise self._unknown(bare(text))
        if found.name in self.broken:
            raise LeftOut
        return found

    def _unknown(self, name: str, extra: Collection[str] = ()) -> ReadError:
        if whole := next((it for it in self.names.values() if name in it.name.split("・")), None):
            return ReadError(
                f'"{whole.name}" is one name. If "{name}" is a number of its own, declare them with commas between.',
                f"「{whole.name}」は、全体で1つの名前です。「{name}」を別の数値にするには、「・」ではなく「、」で区切って宣言します。",
            )
        return unknown(name, [*self.spellings, *extra], _DECLARE_IT)

    @property
    def saved(self) -> list[Given]:
        """What a character's sheet holds."""
        return [it for it in self.sound if isinstance(it, Given) and not it.asked]

    @property
    def sound(self) -> list[Name]:
        """All that has no mistake."""
        return [it for name, it in self.names.items() if name not in self.broken]

    @property
    def own(self) -> list[Name]:
        """All that has no mistake, and was not `known`."""
        return [it for it in self.sound if it.name not in self.known]

    def formula(
        self, text: str, rounding: str = "", *, asking: Line | None = None, extra: Collection[str] = ()
    ) -> Formula:
        """Read arithmetic. It may use the `extra` names too, and a line that is `asking` may bring new ones in 【】."""
        tree = self._tree(text, asking, extra)
        if is_comparison(tree):
            raise ReadError(
                "A formula gives a number: a comparison belongs in a check.",
                "式に比較は書けません。判定に書いてください。",
            )
        return self._formula(tree, rounding)

    def comparison(
        self, text: str, rounding: str, asking: Line, extra: Collection[str] = ()
    ) -> tuple[Formula, str, Formula]:
        """Read two formulas and the test between them."""
        tree = self._tree(in_signs(text), asking, extra)
        if not isinstance(tree, Operation) or not is_comparison(tree):
            raise ReadError(
                'Compare two numbers, as in "2D6 + Body ≥ 9".',
                "「2D6＋体力 ≧ 9」のように、2つの値を比べる式を書いてください。",
            )
        return self._formula(tree.left, rounding), tree.operator, self._formula(tree.right, rounding)

    def _tree(self, text: str, asking: Line | None, extra: Collection[str]) -> Node:
        text = without_units(text.translate(_SKILL_BRACKETS))
        # Only names that the text holds are offered, so that a long book costs no more for each line.
        squeezed = squeeze(text)
        offered = {it: it for it in extra} | dict(it for key, it in self._spellings.items() if key in squeezed)
        try:
            tree = parse(text, offered, exact=True)
        except ReadError:
            if stray := _stray_word(text, offered):
                is_remark = narrow(text).endswith(f"({narrow(stray)})")
                raise self._unknown(stray, [*extra, *USUAL_REMARKS * is_remark]) from None
            raise
        for name in names(tree):
            if name in extra and name not in self.names:
                continue
            if asking and not self.get(name) and not self.is_slip(name):
                self.names[name] = Given(*self.claim(name, asking), asking, asked=True)
            found = self.find(name)
            if found.name != name:
                raise unknown(name, self.spellings)
            if type(found) is Name or (isinstance(found, Given) and found.options):
                raise ReadError(f'"{name}" is not a number.', f"「{name}」は数値ではありません。")
        return tree

    def standing_for(self, formula: Formula, part: Formula, name: str, label: Text) -> Formula:
        """Return a formula that has a `name` of its own wherever it held this `part`."""
        tree = _replaced(formula.tree, part.tree, name)
        labels = {it: label if it == name else self.label(it) for it in names(tree)}
        return Formula(written(tree, "【{}】".format), labels, rounding=formula.rounding, labelled=True)

    def _formula(self, tree: Node, rounding: Any) -> Formula:
        if not may_give_fraction(tree):
            rounding = None
        elif not (rounding := rounding or self.rounding):
            raise ReadError(
                'This may give a fraction. End the line with "(round down)", "(round up)" or "(round nearest)", '
                'or declare "fractions: round down" for the whole book.',
                "端数が出ることがあります。行の終わりに「（切り捨て）」「（切り上げ）」「（四捨五入）」のどれかを書くか、"
                "本全体に対して「端数: 切り捨て」と宣言してください。",
            )
        labels = {name: self.label(name) for name in names(tree)}
        return Formula(written(tree, "【{}】".format), labels, rounding=rounding, labelled=True)

    def settle(self) -> None:
        """Report each circle of formulas, and leave out whatever needs something that is left out."""
        for name in self.names:
            self._settle(name, [])

    def _settle(self, name: str, path: list[str]) -> None:
        it = self.names[name]
        if name in self.broken or name in self._depths:
            return
        if name in path:
            circle = " → ".join([*path[path.index(name) :], name])
            self._break(it, Text(f"These formulas go in a circle: {circle}.", f"式が循環しています：{circle}"))
            return
        for used in it.uses if len(path) <= _MOST_DEPTH else ():
            self._settle(used, [*path, name])
        if self.broken.intersection(it.uses):
            self.broken.add(name)
        elif (depth := max((self._depths.get(used, _MOST_DEPTH) + 1 for used in it.uses), default=0)) > _MOST_DEPTH:
            words = f"Formulas may use one another at most {_MOST_DEPTH} deep."
            self._break(it, Text(words, f"式の中で式を使えるのは、{_MOST_DEPTH}段までです。"))
        else:
            self._depths[name] = depth
            own = [it.formula] if isinstance(it, Derived) else it.cells if isinstance(it, Column) else ()
            if self._rolling.intersection(it.uses) or any(each and pools(each.tree) for each in own):
                self._rolling.add(name)

    def _break(self, it: Name, message: Text) -> None:
        self.mistakes.add(it.line, message)
        self.broken.add(it.name)

    def rolls(self, it: str | Formula) -> bool:
        """Tell whether a name's value or a formula needs dice."""
        if isinstance(it, str):
            return it in self._rolling
        return bool(pools(it.tree) or self._rolling.intersection(it.names))

    def reached(self, used: Iterable[str]) -> list[Name]:
        """Return these names and all that they are worked out from, each once, in the order of first use."""
        found: dict[str, Name] = {}
        waiting = list(used)[::-1]
        while waiting:
            if (name := waiting.pop()) in self.names and name not in found:
                found[name] = self.names[name]
                waiting += reversed(found[name].uses)
        return list(found.values())

    def givens(self, used: Iterable[str]) -> list[Given]:
        """Return what must be given before these names have values."""
        return [it for it in self.reached(used) if isinstance(it, Given)]

    def inputs(self, used: Collection[str]) -> list[Field]:
        """Return a calculator's inputs for these names, with one for each bonus that the book gives to any of them."""
        bonuses = (
            Field(
                bonus_key(it.name),
                Text(f"Bonus to {it.label.en}", f"{it.label.ja}への修正"),
                MODIFIER,
                0,
                prominence=MINOR,
            )
            for it in self.reached(used)
            if it.name in self.bonused
        )
        return [*(it.field for it in self.givens(used)), *bonuses]

    def is_on_sheet(self, name: str) -> bool:
        """Tell whether a name's value follows from a character's sheet alone."""
        is_number = isinstance(self.names[name], Given | Derived | Column)
        return is_number and not self.rolls(name) and not any(it.asked for it in self.givens([name]))

    def value_field(self, name: str) -> Field:
        """Return a name as one of a rule's values."""
        it = self.names[name]
        return Field(name, it.label, OneOf(it.options) if isinstance(it, Given) and it.options else Number())

    def rule(
        self, name: str, title: Text, inputs: Sequence[Field], values: Sequence[Field], run: Run, **more: Any
    ) -> DeclaredRule:
        """Return a rule of this book, whose form starts at typical values."""
        usual = {it.name: given.usual for it in inputs if isinstance(given := self.names.get(it.name), Given)}
        return DeclaredRule(
            self.module, name, title, inputs, values, run, sample=usual | more.pop("sample", {}), **more
        )

    def listed(self, listed: Iterable[str]) -> Text:
        """Join some names' labels."""
        return COMMA.join(map(self.label, listed))


def bonus_key(name: str) -> str:
    """Return the name of the input that holds a bonus to a number."""
    return f"{name}_bonus"


def _replaced(node: Node, part: Node, name: str) -> Node:
    if node == part:
        return name
    if isinstance(node, Operation):
        return node._replace(left=_replaced(node.left, part, name), right=_replaced(node.right, part, name))
    if not isinstance(node, Sum):
        return node
    terms, first = node.terms, part.terms if isinstance(part, Sum) else ()
    if first and terms[: len(first)] == first:
        return node._replace(terms=((1, name), *terms[len(first) :]))
    return node._replace(terms=tuple((sign, _replaced(it, part, name)) for sign, it in terms))


def _stray_word(text: str, offered: Mapping[str, str]) -> str:
    """Return the first word of a formula that cannot be read alone, which is probably a misspelt name."""
    for found in re.finditer(r"[^-+*/×÷^²(),、<>=≧≦≥≤≠]+", narrow(text.replace("ー", "_"))):
        word = text[found.start() : found.end()].strip()
        try:
            parse(word + "(1)" * (squeeze(word) in ("min", "max")), offered, exact=True)
        except ReadError:
            if re.match(r"[^\W\d]", word):
                return word
    return ""
