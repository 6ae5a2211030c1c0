"""Checks against a target, and contests between two sides, with their named outcomes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from rules_py.core import (
    COLON,
    HIDDEN,
    MINOR,
    Bad,
    Flag,
    Formula,
    Good,
    Number,
    OneOf,
    ReadError,
    Table,
    Text,
    number,
    plus,
)
from rules_py.core.expression import Operation, written
from rules_py.core.fields import Field
from rules_py.core.play import Play
from rules_py.core.pool import TESTS
from rules_py.core.tape import RandomTape
from rules_py.plain.blocks import Block, LeftOut, Line
from rules_py.plain.effects import EFFECTS, Effect, read_effects, stated
from rules_py.plain.numbers import in_brackets, printed
from rules_py.plain.records import DeclaredRule
from rules_py.plain.scope import MODIFIER, Given, Scope
from rules_py.plain.tables import with_effects
from rules_py.plain.words import (
    ARROW,
    ROUNDINGS,
    match,
    pieces,
    read_name,
    read_remark,
    rounding_in,
    says,
    with_remarks,
)
from rules_py.plain.working import Working

SUCCESS, FAILURE = Good("Success", "成功"), Bad("Failure", "失敗")
_ROLL, _TOTAL = Text("Roll", "出目"), Text("Total", "達成値")
_ROLLS, _TOTALS = ("出目", "roll"), ("達成値", "total")
_MODIFIER = Field("modifier", Text("Modifier", "修正"), MODIFIER, 0)
_SIGNS = {">=": Text(" ≥ ", "≧"), "<=": Text(" ≤ ", "≦"), "<>": Text(" ≠ ", "≠")}
_OTHER = "other_"
# The target with its modifier goes by a name that no author may declare.
_TARGET, _TARGET_LABEL = "modifier", Text("Target", "目標値")


class Comparison(NamedTuple):
    """Two formulas, and the test between them."""

    left: Formula
    test: str
    right: Formula

    @property
    def printed(self) -> Text:
        """As a page prints it."""
        return printed(self.left) + _SIGNS.get(self.test, Text(f" {self.test} ", self.test)) + printed(self.right)


class Outcome(NamedTuple):
    """What a roll is called when it meets every comparison, and shows the `double`: any if -1, and none needed if 0.

    Unless it says whether it `passes`, the check's own comparison does.
    """

    name: str
    label: Text
    passes: bool | None
    double: int = 0
    comparisons: Sequence[Comparison] = ()
    effects: Sequence[Effect] = ()

    def holds(self, working: Working) -> bool:
        """Tell whether a roll has this outcome."""
        if self.double and not (working.double and self.double in (-1, working.double)):
            return False
        return all(
            TESTS[it.test](working.work(it.left, self.label), working.work(it.right, self.label))
            for it in self.comparisons
        )


class Made(NamedTuple):
    """A check that has been made: its values, what follows from it, and the numbers that this may use."""

    values: dict[str, Any]
    effects: Sequence[Effect]
    known: Mapping[str, int]


class Roll:
    """What a check and a contest share: dice, named outcomes, and the effects of each way that it can end."""

    dice: Formula
    odds: tuple[str, ...]
    endings: Mapping[str, Text] = {"success": SUCCESS, "failure": FAILURE}

    def __init__(self, scope: Scope, block: Block, name: str) -> None:
        self.scope = scope
        self.block = block
        self.name = name
        self.label = scope.label(name)
        self.outcomes: list[Outcome] = []
        self.after: dict[str, Sequence[Effect]] = {}
        self.printed: list[Text] = []
        if not block.lines:
            raise ReadError("Write the roll on the first line.", "1行目に、振るダイスの式を書いてください。")

    def read(self, targets: Mapping[str, str], checks: Mapping[str, "Roll"]) -> None:
        """Read each line, and report all that are wrong."""
        first, *rest = self.block.lines
        with self.scope.mistakes.at(first):
            self._read_roll(first, checks)
        if not self.printed:
            raise LeftOut
        for line in rest:
            with self.scope.mistakes.at(line):
                self._read_line(targets, line)
        if len(self.printed) <= len(rest):
            raise LeftOut

    def _read_roll(self, line: Line, checks: Mapping[str, "Roll"]) -> None:
        raise NotImplementedError

    def _require_dice(self) -> None:
        if not self.scope.rolls(self.dice):
            raise ReadError("Begin with the dice to roll.", "振るダイスを、式の左側に書いてください。")

    def _read_line(self, targets: Mapping[str, str], line: Line) -> None:
        text, after = match(rf"(.*?){ARROW}(.*)", line.text) or (line.text, "")
        effects = read_effects(self.scope, targets, after, line, (*_ROLLS, *_TOTALS))
        if ending := self._ending(text):
            self.after[ending] = effects
            self.printed.append(with_effects(self.endings[ending], effects))
            return
        if not (found := match(r"([^:]+):(.+)", text)):
            raise ReadError(
                'Write an outcome and when it comes, as in "Critical (success): double 6".',
                "「クリティカル（成功）: 6のゾロ目」のように、結果の名前と条件を書いてください。",
            )
        head, remarks = with_remarks(found[0], ["success", "failure"])
        name, passes = read_name(head), "success" in remarks if remarks else None
        if name in (it.name for it in self.outcomes) or self._ending(name):
            raise ReadError(f'"{name}" is already an outcome.', f"「{name}」という結果は、すでにあります。")
        label = self.scope.label(name)
        label = label if passes is None else (Good if passes else Bad)(label.en, label.ja)
        outcome, condition = self._conditioned(Outcome(name, label, passes, effects=effects), found[1], line)
        self.outcomes.append(outcome)
        verdict = in_brackets(
            [] if passes is None else [Text("success", "成功") if passes else Text("failure", "失敗")]
        )
        self.printed.append(with_effects(label + verdict + COLON + condition, effects))

    def _ending(self, text: str) -> str:
        return next((it for it in read_remark(text) if it in self.endings), "")

    def _conditioned(self, outcome: Outcome, text: str, line: Line) -> tuple[Outcome, Text]:
        text, remarks = with_remarks(text, ROUNDINGS)
        comparisons, said = [], []
        for part in pieces(text, "かつ| and "):
            if (found := match(r"(?:([0-9]+) ?の?)?ゾロ目?|doubles?(?: ([0-9]+)s?)?", part)) is None:
                comparisons.append(
                    Comparison(*self.scope.comparison(part, rounding_in(remarks), line, (*_ROLLS, *_TOTALS)))
                )
                said.append(comparisons[-1].printed)
            else:
                face = int(found[0]) if found else -1
                outcome = outcome._replace(double=face or -1)
                said.append(Text(f"double {face}", f"{face}のゾロ目") if face > 0 else Text("doubles", "ゾロ目"))
        return outcome._replace(comparisons=comparisons), Text(" and ", "、かつ").join(said)

    @property
    def used(self) -> list[str]:
        """The names that decide its outcome."""
        sides = (side for it in self.outcomes for each in it.comparisons for side in (each.left, each.right))
        return [name for formula in (self.dice, *sides) for name in formula.names]

    @property
    def effects(self) -> Iterable[Effect]:
        """All that it may do."""
        return [each for effects in (*(it.effects for it in self.outcomes), *self.after.values()) for each in effects]

    @property
    def also(self) -> list[Text]:
        """What else a search may call it."""
        return []

    def _throw(self, t: Table, given: Mapping[str, Any], modifier: int, label: Text) -> tuple[Working, int]:
        working = Working(self.scope, given, t, watches=any(it.double for it in self.outcomes))
        total = _modified(t, _TOTAL, working.work(self.dice, label), modifier)
        own = dict.fromkeys(_ROLLS, working.roll) | dict.fromkeys(_TOTALS, total)
        working.known |= {name: it for name, it in own.items() if name not in self.scope.names}
        return working, total

    def _named(self, working: Working) -> Outcome | None:
        found = next((it for it in self.outcomes if it.holds(working)), None)
        if found:
            working.t.note(found.label)
        return found

    def _made(self, values: dict[str, Any], named: Outcome | None, ending: str, working: Working) -> Made:
        effects = [*(named.effects if named else ()), *self.after.get(ending, ())]
        known = {name: working.known[name] for name in (*_ROLLS, *_TOTALS) if name not in self.scope.names}
        return Made(values | {"effects": stated(effects)}, effects, known)

    def make(self, t: Table, given: Mapping[str, Any]) -> Made:
        """Roll, and judge the roll."""
        raise NotImplementedError

    def rule(self) -> DeclaredRule:
        """Return its calculator's rule."""
        scope, (inputs, values) = self.scope, self.fields()
        usual = {_OTHER + it.name: it.usual for it in scope.givens(self.used)}
        return scope.rule(
            self.name,
            self.label,
            [*scope.inputs(self.used), *inputs],
            values,
            lambda t, given: self.make(t, given).values,
            odds=self.odds,
            also=self.also,
            source=self.block.source,
            sample=usual,
        )

    def fields(self) -> tuple[list[Field], list[Field]]:
        """Return its inputs, apart from the numbers that it uses, and its values."""
        raise NotImplementedError


def _modified(t: Table, label: Text, value: int, modifier: int) -> int:
    if modifier:
        t.note(
            label
            + Text(" with the modifier", "（修正込み）")
            + COLON
            + f"{number(value)} {plus(modifier)} = {number(value + modifier)}"
        )
    return value + modifier


class _Middling(RandomTape):
    """Dice that show their middle face."""

    def faces(self, key: str, count: int, possible: Sequence[int]) -> list[int]:
        return [possible[(len(possible) - 1) // 2]] * count


class Check(Roll):
    """A `check` block. A modifier always helps: where the roll must be low, it is added to the target."""

    comparison: Comparison

    def _read_roll(self, line: Line, checks: Mapping[str, Roll]) -> None:
        text, remarks = with_remarks(line.text, ROUNDINGS)
        self.comparison = Comparison(*self.scope.comparison(text, rounding_in(remarks), line))
        self.dice = self.comparison.left
        self._require_dice()
        self.printed.append(self.comparison.printed)
        target = self.scope.names.get(str(self.comparison.right.tree))
        # A target that only this line declares has no range to start in the middle of.
        if isinstance(target, Given) and target.line == line:
            usual = {it.name: it.usual for it in self.scope.givens(self.dice.names)}
            target.usual = Working(self.scope, usual, Play(_Middling())).work(self.dice, self.label)

    def read(self, targets: Mapping[str, str], checks: Mapping[str, Roll]) -> None:
        """Where the modifier moves the target, it moves it in each outcome's condition too."""
        super().read(targets, checks)
        target = self.comparison.right

        def moved(side: Formula) -> Formula:
            return self.scope.standing_for(side, target, _TARGET, _TARGET_LABEL)

        # A figure in a condition that happens to equal a fixed target is not that target.
        if self.rolls_under and target.names:
            self.outcomes = [
                it._replace(comparisons=[Comparison(moved(a), test, moved(b)) for a, test, b in it.comparisons])
                for it in self.outcomes
            ]

    @property
    def rolls_under(self) -> bool:
        """Whether a low roll is good."""
        return self.comparison.test in ("<", "<=")

    @property
    def used(self) -> list[str]:
        return [*self.dice.names, *self.comparison.right.names, *super().used]

    @property
    def also(self) -> list[Text]:
        return [self.scope.label(name) for it in self.scope.givens(self.used) for name in it.members]

    def fields(self) -> tuple[list[Field], list[Field]]:
        is_told = all(it.passes is not None for it in self.outcomes)
        self.odds = ("success", "outcome") if self.outcomes else ("success",)
        return [_MODIFIER], [
            Field(
                "outcome",
                Text("Outcome", "結果"),
                OneOf({it.name: it.label for it in self.outcomes} | dict(self.endings)),
            ),
            Field(
                "success",
                Text("Success or failure", "成否"),
                Flag(SUCCESS, FAILURE),
                prominence=HIDDEN if is_told else MINOR,
            ),
            Field("total", _ROLL if self.rolls_under else _TOTAL, Number()),
            EFFECTS,
        ]

    def make(self, t: Table, given: Mapping[str, Any]) -> Made:
        modifier, test = given["modifier"], self.comparison.test
        working, total = self._throw(t, given, 0 if self.rolls_under else modifier, self.label)
        target = working.work(self.comparison.right, _TARGET_LABEL)
        working.known[_TARGET] = target = _modified(t, _TARGET_LABEL, target, modifier * self.rolls_under)
        passes = bool(TESTS[test](total, target))
        named = self._named(working)
        if named and named.passes is not None:
            passes = named.passes
        else:
            t.note(written(Operation(test, total, target), printed=True) + " → " + (SUCCESS if passes else FAILURE))
        ending = "success" if passes else "failure"
        values = {"outcome": named.name if named else ending, "success": passes, "total": total}
        return self._made(values, named, ending, working)


class Contest(Roll):
    """A `contest` block. An outcome that passes beats any other, and one that fails loses to any other."""

    endings = {"win": Good("Win", "勝ち"), "lose": Bad("Loss", "負け"), "draw": Text("Draw", "引き分け")}  # noqa: RUF012
    tie = "draw"

    def _read_roll(self, line: Line, checks: Mapping[str, Roll]) -> None:
        if (found := self.scope.get(line.text)) and isinstance(
            check := checks.get(self.scope.find(found.name).name), Check
        ):
            if check.rolls_under:
                raise ReadError(
                    "In a contest the higher roll wins: write its roll out.",
                    "対抗判定は大きいほうが勝ちます。振る式を直接書いてください。",
                )
            self.dice, self.outcomes = check.dice, list(check.outcomes)
        else:
            text, remarks = with_remarks(line.text, ROUNDINGS)
            self.dice = self.scope.formula(text, rounding_in(remarks), asking=line)
        self._require_dice()
        dice = printed(self.dice)
        self.printed.append(
            Text(f"Each side rolls {dice.en}, and the higher wins", f"両者が {dice.ja} を振り、大きいほうが勝ち")
        )

    def _read_line(self, targets: Mapping[str, str], line: Line) -> None:
        if not (found := match(r"(?:同値|ties?) ?:(.+)", line.text)):
            super()._read_line(targets, line)
            return
        ways = {"defender": "受動側|防御側|defender", "attacker": "能動側|攻撃側|attacker", "draw": "引き?分け?|draw"}
        self.tie = next((it for it, words in ways.items() if says(f"(?:{words})(?:の勝ち|優先| wins)?", found[0])), "")
        if not self.tie:
            raise ReadError(
                'A tie goes to "defender" or "attacker", or is a "draw".',
                "同値は「受動側」「能動側」「引き分け」のどれかです。",
            )
        self.printed.append(Text("A tie", "同値") + COLON + _TIES[self.tie])

    def _ending(self, text: str) -> str:
        ways = {"win": "勝ち|勝利|win", "lose": "負け|敗北|lose|loss", "draw": "引き?分け?|draw"}
        return next((it for it, words in ways.items() if says(words, text)), "")

    def fields(self) -> tuple[list[Field], list[Field]]:
        self.odds = ("outcome",)
        others = [
            it._replace(name=_OTHER + it.name, label=_others(it.label))
            for it in (*(each.field for each in self.scope.givens(self.used)), _MODIFIER._replace(prominence=MINOR))
        ]
        side = [Field("defending", Text("You are the defender", "自分が受動側"), Flag(), False)] * (self.tie != "draw")
        named = OneOf({it.name: it.label for it in self.outcomes})
        return [_MODIFIER, *others, *side], [
            Field("outcome", Text("Outcome", "結果"), OneOf(self.endings)),
            Field("total", _TOTAL, Number()),
            Field("result", _ROLL, named, None, optional=True),
            Field("other_total", _others(_TOTAL), Number()),
            Field("other_result", _others(_ROLL), named, None, optional=True),
            EFFECTS,
        ]

    def make(self, t: Table, given: Mapping[str, Any]) -> Made:
        t.heading("You", "自分")
        working, total = self._throw(t, given, given["modifier"], Text("Your roll", "自分の判定"))
        named = self._named(working)
        t.heading("Opponent", "相手")
        theirs = {name.removeprefix(_OTHER): it for name, it in given.items() if name.startswith(_OTHER)}
        other_working, other_total = self._throw(t, theirs, theirs["modifier"], Text("Opponent's roll", "相手の判定"))
        other = self._named(other_working)
        mine, against = (_rank(named), total), (_rank(other), other_total)
        if mine != against:
            ending = "win" if mine > against else "lose"
        else:
            ending = (
                "draw" if self.tie == "draw" else "win" if given["defending"] == (self.tie == "defender") else "lose"
            )
            t.note(Text("A tie", "同値") + COLON + _TIES[self.tie])
        values = {"outcome": ending, "total": total, "other_total": other_total}
        return self._made(
            values | {"result": named and named.name, "other_result": other and other.name}, named, ending, working
        )


_TIES = {
    "defender": Text("the defender wins", "受動側の勝ち"),
    "attacker": Text("the attacker wins", "能動側の勝ち"),
    "draw": Text("a draw", "引き分け"),
}


def _others(label: Text) -> Text:
    return Text(f"Opponent's {label.en}", f"相手の{label.ja}")


def _rank(outcome: Outcome | None) -> int:
    return 0 if not outcome or outcome.passes is None else 1 if outcome.passes else -1
