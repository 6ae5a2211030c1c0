"""Compiling a book: first every name, then what each means, then all that is made of them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rules_py.core import InputError, ReadError, Text
from rules_py.core.practice import Question
from rules_py.plain import numbers
from rules_py.plain.actions import (
    Action,
    Item,
    PriceList,
    action_parts,
    money_of,
    price_list_parts,
    read_action,
    read_price_list,
)
from rules_py.plain.blocks import Block, Line, Shown
from rules_py.plain.character import Character
from rules_py.plain.checks import Check, Contest, Roll
from rules_py.plain.creation import guide
from rules_py.plain.examples import Case, question, read_example, read_question
from rules_py.plain.records import DeclaredRule
from rules_py.plain.scope import Column, Derived, Scope
from rules_py.plain.screen import Moves
from rules_py.plain.tables import DeclaredTable
from rules_py.plain.words import unknown

MOST_LINES = 5000
LONGEST_LINE = 500
_MOST_TOGETHER = 6


def compile_book(module: str, blocks: Iterable[Block], labels: Mapping[str, Text] | None = None) -> "Compiled":
    """Compile the declarations of the book in `module`. `labels` has any of their words in both languages."""
    return Compiled(Scope(module, labels or {}), list(blocks))


class Compiled:
    """A book's declarations, compiled. What has one of the `mistakes`, or needs what has, is left out of the rest.

    `held` is what a module would hold at its top level, `examples` are as in examples.toml, and `shown` has what a
    page shows for each block. These blocks may use the checks and tables of an `earlier` compilation.
    """

    def __init__(self, scope: Scope, blocks: Sequence[Block], earlier: "Compiled | None" = None) -> None:
        self.labels = scope.labels
        self.held: dict[str, object] = {}
        self.examples: dict[str, dict[str, Any]] = {}
        self.shown = [Shown(it) for it in blocks]
        self.scope = scope
        self._rules: dict[str, DeclaredRule] = {}
        self._homes: dict[str, int] = {}
        self._lines: dict[int, list[str | Text]] = {}
        self._tables: dict[str, DeclaredTable] = {}
        self._checks: dict[str, Roll] = {}
        self._actions: list[Action] = []
        self._lists: list[PriceList] = []
        self._items: dict[str, Item] = {}
        self._targets: dict[str, str] = dict(earlier._targets) if earlier else {}
        self._earlier_checks: dict[str, Roll] = earlier._checks if earlier else {}
        # Each is a step of reading, with its line and the names that it is for. Effects come after every number.
        self._formulas: list[tuple[Line, Sequence[str], Callable[[], object]]] = []
        self._effects: list[tuple[Line, Sequence[str], Callable[[], object]]] = []
        places = list(self._within_limits(blocks))
        for place in sorted(places, key=lambda it: blocks[it].kind == "table"):
            with scope.mistakes.at(blocks[place].head):
                self._declare(place, blocks[place])
        self._read(self._formulas)
        scope.settle()
        numbers.complete(scope)
        self._read(sorted(self._effects, key=lambda it: isinstance(self._checks.get(next(iter(it[1]), "")), Contest)))
        self._make_rules()
        self._make_the_rest(places)
        self.mistakes = sorted(scope.mistakes, key=lambda it: it[:2])

    def about(self, name: str) -> Shown | None:
        """Return what is shown for a block, or for one line of a `rules` block, by a name that it declares."""
        if whole := next((it for it in self.shown if it.name == name), None):
            return whole
        if not (found := self.scope.get(name)) or found.name not in self._homes:
            return None
        shown = self.shown[self._homes[found.name]]
        if shown.block.kind != "rules":
            return shown
        rules = [self._rules[found.name]] if found.name in self._rules else []
        return Shown(shown.block, found.name, [found.printed], rules=rules)

    def _within_limits(self, blocks: Sequence[Block]) -> Iterator[int]:
        count, mistakes = 0, self.scope.mistakes
        for place, block in enumerate(blocks):
            count += block.text.count("\n") + 1
            if count > MOST_LINES:
                words = f"A book has at most {MOST_LINES:,} lines of declarations."
                mistakes.add(block.head, Text(words, f"宣言は、1冊につき{MOST_LINES:,}行までです。"))
                return
            if long := next((it for it in (block.head, *block.lines) if len(it.text) > LONGEST_LINE), None):
                mistakes.add(
                    long, Text(f"A line is at most {LONGEST_LINE} characters.", f"1行は{LONGEST_LINE}文字までです。")
                )
            else:
                yield place

    @contextmanager
    def _declaring(self, place: int) -> Iterator[None]:
        """Give a home to each name that is taken in the `with` block, and leave them out if it fails."""
        scope, count = self.scope, len(self.scope.names)
        try:
            yield
        except ReadError:
            scope.broken.update(list(scope.names)[count:])
            raise
        finally:
            self._homes |= dict.fromkeys(list(scope.names)[count:], place)

    def _declare(self, place: int, block: Block) -> None:
        scope, head = self.scope, block.head
        self.shown[place] = Shown(block, head.text)
        if block.kind == "rules":
            for line in block.lines:
                with scope.mistakes.at(line), self._declaring(place):
                    self._declare_line(place, line)
            return
        if block.kind in ("example", "question"):
            return
        if not head.text:
            kind = block.info.strip()
            raise ReadError(f'Give it a name, after "{kind}".', f"「{kind}」のあとに、名前を書いてください。")
        with self._declaring(place):
            if block.kind == "table":
                table = DeclaredTable(scope, block)
                name = table.name
                self._tables[name] = table
                self._targets |= {name: "table"} if table.is_rolled else {}
                self._formulas.append((head, [name, *(it.name for it in table.columns.values())], table.read))
                self._effects.append((head, [name], lambda: table.read_effects(self._targets)))
            elif block.kind == "prices":
                name = self._declare_prices(block)
            else:
                name = scope.claim(head.text, head)[0]
                self._checks[name] = check = (Check if block.kind == "check" else Contest)(scope, block, name)
                self._targets[name] = "check"
                self._effects.append(
                    (head, [name], lambda: check.read(self._targets, self._earlier_checks | self._checks))
                )
        self.shown[place] = Shown(block, name)

    def _declare_line(self, place: int, line: Line) -> None:
        scope, lines = self.scope, self._lines.setdefault(place, [])
        if rounding := numbers.read_rounding(scope, line):
            lines.append(rounding)
        elif parts := action_parts(line):
            name = scope.claim(parts[0], line)[0]
            self._effects.append(
                (line, [name], lambda: self._actions.append(read_action(scope, self._targets, line, name, *parts[1:])))
            )
            lines.append(name)
        else:
            names, read = numbers.declare(scope, line)
            self._formulas.append((line, names, read))
            lines.append(names[0])

    def _declare_prices(self, block: Block) -> str:
        scope = self.scope
        title, money = price_list_parts(block)
        name = scope.claim(title, block.head)[0]

        def read() -> None:
            self._lists.append(read_price_list(scope, self._targets, block, name, money_of(scope, money), self._items))

        self._effects.insert(0, (block.head, [name], lambda: money_of(scope, money)))
        self._effects.append((block.head, [name], read))
        return name

    def _read(self, steps: Iterable[tuple[Line, Sequence[str], Callable[[], object]]]) -> None:
        scope = self.scope
        for line, names, read in steps:
            if not scope.broken.intersection(names):
                with scope.mistakes.at(line):
                    read()
                    continue
            scope.broken.update(names)

    def _make_rules(self) -> None:
        scope = self.scope
        self._checks = {name: it for name, it in self._checks.items() if name not in scope.broken}
        self._tables = {name: it for name, it in self._tables.items() if name not in scope.broken}
        effects = [
            *(each for it in self._checks.values() for each in it.effects),
            *(each for it in self._tables.values() for row in it.effects for each in row),
            *(each for it in self._actions for each in it.effects),
            *(each for it in self._items.values() for each in it.effects),
        ]
        scope.bonused |= {it.target for it in effects if it.kind == "bonus"}
        for it in scope.own:
            if isinstance(it, Derived | Column):
                self._rules[it.name] = numbers.formula_rule(scope, [it.name])
            if isinstance(it, Derived) and it.formula:
                it.formula.name = it.name
                self.held[f"formula {it.name}"] = it.formula
        for name, check in self._checks.items():
            self._rules[name] = check.rule()
            self._show(name, lines=check.printed, rules=[self._rules[name]])
        for name, table in self._tables.items():
            self._rules[name] = table.rule()
            self._show(name, table=table.lookup, rules=[self._rules[name]])
        for prices in self._lists:
            self._show(prices.name, table=prices.lookup)
        self.held |= {f"table {it.name}": it.table for it in self.shown if it.table}
        for place, lines in self._lines.items():
            self._show_lines(place, lines)

    def _make_the_rest(self, places: Sequence[int]) -> None:
        self._make_lessons([it for it in places if self.shown[it].block.kind in ("example", "question")])
        if self.scope.saved:
            self._make_character()
        self.held |= self._rules

    def _show(self, name: str, **parts: Any) -> None:
        self.shown[self._homes[name]] = self.shown[self._homes[name]]._replace(**parts)

    def _show_lines(self, place: int, lines: Sequence[str | Text]) -> None:
        """Show a `rules` block. Formulas that a sheet has stand together in one calculator."""
        scope, shown = self.scope, self.shown[place]
        names = [it for it in lines if isinstance(it, str) and it in self._rules]
        together = [it for it in names if scope.has_sheet and scope.is_on_sheet(it)]
        title = scope.label(shown.name) if shown.name and len(together) <= _MOST_TOGETHER else None
        rules = [
            self._together(together[at : at + _MOST_TOGETHER], title) for at in range(0, len(together), _MOST_TOGETHER)
        ]
        printed = [scope.names[it].printed if isinstance(it, str) else it for it in lines if it not in scope.broken]
        self.shown[place] = shown._replace(
            lines=printed, rules=rules + [self._rules[it] for it in names if it not in together]
        )

    def _together(self, names: Sequence[str], title: Text | None = None) -> DeclaredRule:
        if (key := "_".join(names)) not in self._rules:
            self._rules[key] = numbers.formula_rule(self.scope, names, title)
        return self._rules[key]

    def _rule_for(self, name: str, formulas: Sequence[str]) -> DeclaredRule:
        for it in [name] if name else formulas:
            if it not in self._rules or not (name or isinstance(self.scope.names[it], Derived | Column)):
                advice = Text(
                    'Name a check first, as in "Action check: ...".',
                    "判定なら「行為判定: …」のように、先に名前を書きます。",
                )
                raise unknown(it, self._rules.keys() - {it}, advice)
        return self._rules[name] if name else self._together(list(dict.fromkeys(formulas)))

    def _make_lessons(self, places: Iterable[int]) -> None:
        scope = self.scope
        questions: dict[str, Question] = {}
        for place in places:
            block = self.shown[place].block
            with scope.mistakes.at(block.head):
                if block.kind == "example":
                    example = read_example(scope, self._rule_for, block)
                    key = _unused("-".join(block.head.text.split()) or "example", self.examples)
                    if all(it["rule"] != example["rule"] for it in self.examples.values()):
                        rule = self._rules[example["rule"].partition(".")[2]]
                        rule.sample = {**rule.sample, **example["inputs"]}
                    self.examples[key] = example
                    self.shown[place] = self.shown[place]._replace(example=key)
                else:
                    asked = read_question(scope, self._rule_for, block)
                    key = _unused(asked.name, questions)
                    questions[key] = asked._replace(name=key)
        for name, rule in self._rules.items():
            is_asked = any(it.rule is rule for it in questions.values())
            if (
                not is_asked
                and rule.inputs
                and (name in self._checks or isinstance(scope.names.get(name), Derived | Column))
            ):
                field = rule.values.get(name) or rule.values["outcome"]
                with suppress(InputError):
                    asked = question(name, Case(rule, {}, None, []), field, self.shown[self._homes[name]].block.see)
                    questions.setdefault(asked.name, asked)
        self.held |= {f"question {name}": it for name, it in questions.items()}

    def _make_character(self) -> None:
        scope = self.scope
        character = Character(scope, self._items, has_bonuses=bool(scope.bonused))
        character.lends(*(it for it in self._rules.values() if character.can_lend(it)))(character.lend)
        sheet = character.sheet()
        rolled = {name: it for name, it in self._tables.items() if it.is_rolled}
        screen = Moves(character, rolled, self._rules).screen(sheet, self._checks.values(), self._actions, self._lists)
        self._rules["sheet"] = sheet[0]
        see = self.shown[self._homes[scope.saved[0].name]].block.see
        self.held |= {"TRACKER": character, "SCREEN": screen, "GUIDE": guide(character, see)}


def _unused(name: str, taken: Mapping[str, object]) -> str:
    return next(it for it in (name, *(f"{name}_{n}" for n in range(2, len(taken) + 3))) if it not in taken)
