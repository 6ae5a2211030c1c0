"""A table's own declarations: they may use a book's names, and give calculators but change nothing of the book."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any
from zlib import crc32

from rules_py.core import AnyRule, ReadError, Text, squeeze
from rules_py.core.fields import Field
from rules_py.core.library import Book
from rules_py.core.settings import in_force
from rules_py.plain.actions import action_parts
from rules_py.plain.blocks import KINDS, Block, Line, is_declaration
from rules_py.plain.book import Compiled
from rules_py.plain.character import Character
from rules_py.plain.fences import read_fences
from rules_py.plain.offered import Offered, offered_by
from rules_py.plain.records import DeclaredRule, Run
from rules_py.plain.scope import Column, Derived, Given, Name, Scope
from rules_py.plain.words import LARGEST, unknown

MOST_CALCULATORS = 30
_MOST_NAMES = 100
_TYPICAL = 10
_TOO_MANY = Text(
    f"A table may have up to {MOST_CALCULATORS} calculators, and this is one more.",
    f"卓の計算機は{MOST_CALCULATORS}個までです。ここで上限を超えます。",
)
_NO_EFFECT = {
    "action": Text(
        "An action would have no effect here: a table's calculators never change a character. "
        'Write its amount as a formula, such as "Rest = 1D6 + 2".',
        "卓の計算機はキャラクターを書き換えないため、行動はここでは働きません。"
        "「休憩 ＝ 1D6＋2」のように、量を式で書いてください。",
    ),
    "prices": Text(
        "A price list would have no effect here: a table's calculators never change a character. Put it in a note.",
        "卓の計算機はキャラクターを書き換えないため、価格表はここでは働きません。メモに書いてください。",
    ),
    "example": Text(
        "An example would have no effect here: only a book's pages show them. Put it in a note.",
        "例は本のページにだけ表示されるため、ここでは働きません。メモに書いてください。",
    ),
    "question": Text(
        "A question would have no effect here: practice asks only the book's.",
        "練習問題は本にあるものだけが出題されるため、ここでは働きません。",
    ),
}


@lru_cache(maxsize=8)
def compile_house(book: Book, text: str, prefix: str, own_names: Collection[str] | None = None) -> "HouseCompiled":
    """Compile what a game master has typed. Each rule's name begins with `prefix`.

    A new name in 【】 is asked for. Given the `own_names` that a character has, any other is taken for a slip if it is
    very like a known one.
    """
    return HouseCompiled(book, text, prefix, own_names)


class HouseScope(Scope):
    """A book's names, which are `known` and cannot be declared again, and then a table's."""

    has_sheet = False

    def __init__(self, book: Book, declared: Scope | None, prefix: str, own_names: Collection[str] | None) -> None:
        super().__init__(book.module, {})
        self._prefix = prefix
        self._own_names = None if own_names is None else set(map(squeeze, own_names))
        self.on_sheet: set[str] = set()
        for it in declared.sound if declared else ():
            self._know(it)
        if declared:
            self.rounding, self.bonused = declared.rounding, set(declared.bonused)
        for label, value, low, high, is_own in _of_a_new_character(book):
            if not (is_own or self.get(label.en) or self.get(label.ja)):
                usual = max(low, min(high, _TYPICAL if value is None else value))
                # As a resource it can be named in an effect, which a calculator only states.
                self._know(Given(label.en, label, Line(""), low=low, high=high, usual=usual, is_resource=True))
                self.on_sheet.add(label.en)

    def _know(self, it: Name) -> None:
        self.names[it.name] = it
        self.known.add(it.name)
        self.spell(it.name, it.name, it.label.en, it.label.ja)

    def label(self, words: str) -> Text:
        found = self.get(words)
        return found.label if found and found.name in self.known else Text(words)

    def claim(self, text: str, line: Line) -> tuple[str, Text]:
        if (found := self.get(text)) and found.name in self.known:
            raise ReadError(
                f'"{found.label.en}" is the book\'s own, and a table cannot change it here. Choose another name.',
                f"「{found.label.ja}」は本にある名前なので、ここでは変えられません。別の名前にしてください。",
            )
        if len(self.names) - len(self.known) >= _MOST_NAMES:
            raise ReadError(
                f"A table may have up to {_MOST_NAMES} names of its own.", f"卓で作れる名前は{_MOST_NAMES}個までです。"
            )
        return super().claim(text, line)

    def is_slip(self, name: str) -> bool:
        return self._own_names is not None and squeeze(name) not in self._own_names and super().is_slip(name)

    def rule(
        self, name: str, title: Text, inputs: Sequence[Field], values: Sequence[Field], run: Run, **more: Any
    ) -> DeclaredRule:
        return super().rule(f"{self._prefix}{crc32(name.encode()):08x}", title, inputs, values, run, **more)


def _of_a_new_character(book: Book) -> list[Offered]:
    if book.tracker is None or isinstance(book.tracker, Character):
        return []
    # Every device must find the same names, whatever its settings.
    with in_force({}):
        switches = {name: it.default for name, it in book.switches.items()}
        offered = list(offered_by(book, book.tracker.state.parse({}), 0, switches))
    # A number that is shown in play takes its range from the sheet, if it is there too.
    ranges = {it.label.en: it for it in offered if it.high < LARGEST}
    return [ranges.get(it.label.en, it)._replace(label=it.label, value=it.value) for it in offered]


class HouseCompiled(Compiled):
    """A table's declarations, compiled. `calculators` has the rules of all that is `shown`, by id."""

    scope: HouseScope

    def __init__(self, book: Book, text: str, prefix: str, own_names: Collection[str] | None) -> None:
        self._book = book
        self._count = 0
        declared: Compiled | None = book.declared
        scope = HouseScope(book, declared.scope if declared else None, prefix, own_names)
        super().__init__(scope, list(_blocks(scope, text)), declared)
        self.calculators = {rule.id: rule for it in self.shown for rule in it.rules}
        for rule in self.calculators.values():
            rule.lender = self._lend

    def _declare(self, place: int, block: Block) -> None:
        if block.kind in _NO_EFFECT:
            raise ReadError(_NO_EFFECT[block.kind])
        if block.kind != "rules":
            self._count_one()
        super()._declare(place, block)

    def _declare_line(self, place: int, line: Line) -> None:
        if action_parts(line):
            raise ReadError(_NO_EFFECT["action"])
        super()._declare_line(place, line)
        if isinstance(last := self.scope.names.get(str(self._lines[place][-1])), Derived) and last.line is line:
            self._count_one()

    def _count_one(self) -> None:
        self._count += 1
        if self._count > MOST_CALCULATORS:
            raise ReadError(_TOO_MANY)

    def _make_the_rest(self, places: Sequence[int]) -> None:
        """Make no lessons and no character."""

    def _lend(self, state: Any, rule: AnyRule, now: int, switches: Mapping[str, object]) -> dict[str, object]:
        """Lend by label. A number of the sheet's that this character lacks is left blank, and so is asked for."""
        if isinstance(tracker := self._book.tracker, Character):
            return tracker.lend(state, rule)
        givens = (it for name in rule.inputs if isinstance(it := self.scope.names.get(name), Given) and not it.options)
        wanted = {squeeze(it.name): it.name for it in givens}
        lent: dict[str, object] = dict.fromkeys(self.scope.on_sheet.intersection(rule.inputs))
        for label, value, *_ in offered_by(self._book, state, now, switches) if wanted else ():
            for words in (label.en, label.ja):
                if value is not None and (name := wanted.pop(squeeze(words), "")):
                    lent[name] = value
            if not wanted:
                break
        return lent

    def names(self, state: Any, now: int, switches: Mapping[str, object]) -> list[Offered]:
        """List the numbers that a formula may use, with a character's values if there is a `state`."""
        scope, tracker = self.scope, self._book.tracker
        numbers = (it for it in scope.sound if it.name in scope.known and isinstance(it, Given | Derived | Column))
        found = {it.label.en: Offered(it.label, None) for it in numbers if not getattr(it, "options", None)}
        if state is not None and isinstance(tracker, Character):
            on_sheet = (it for it in tracker.scope.sound if it.label.en in found and tracker.scope.is_on_sheet(it.name))
            found |= {it.label.en: Offered(it.label, tracker.value(state, it.name)) for it in on_sheet}
        elif state is not None:
            for it in offered_by(self._book, state, now, switches):
                known = scope.get(it.label.en) or scope.get(it.label.ja)
                if not (known and known.name in scope.known):
                    if it.value is not None:
                        found.setdefault(it.label.en, it._replace(is_own=True))
                elif it.label.en in found and found[it.label.en].value is None:
                    found[it.label.en] = it._replace(is_own=False)
        return list(found.values())


def _blocks(scope: Scope, text: str) -> Iterator[Block]:
    """Yield each fence, and the lines between them as `rules`."""
    lines, reached = text.split("\n"), 0
    for block, _, ends, is_closed in read_fences(text):
        yield Block("rules", "\n".join(lines[reached : block.line - 1]), line=reached)
        reached = ends
        with scope.mistakes.at(Line("", number=block.line)):
            if not is_closed or any(it.text.startswith(("```", "｀｀｀")) for it in block.lines):
                raise ReadError("End this with a line of ``` alone.", "終わりに、``` だけの行を書いてください。")
            if block.info and not is_declaration(block.info):
                advice = Text(
                    ' After ``` write "check", "contest" or "table", a space, and a name.',
                    "``` のあとに「判定」「対抗」「表」のどれかを書き、空白をあけて名前を続けます。",
                )
                raise ReadError(unknown(block.info.split()[0][:40], KINDS).message + advice)
            yield block._replace(info=block.info or "rules")
    yield Block("rules", "\n".join(lines[reached:]), line=reached)
