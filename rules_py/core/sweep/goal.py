"""Working backwards: which points of a sweep reach a goal. Every point is looked at, so a rule may rise and fall."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules_py.core.errors import InputError, ReadError
from rules_py.core.kinds import OneOf
from rules_py.core.sweep.axes import runs
from rules_py.core.sweep.figures import Cell, Figures
from rules_py.core.sweep.measure import SIGNS
from rules_py.core.text import COLON, COMMA, Text, decimal
from rules_py.core.typed import narrow, squeeze

_BEFORE = {">=": ">=", "atleast": ">=", "<=": "<=", "atmost": "<=", "=": "=", "exactly": "=", ">": ">", "<": "<"}
_AFTER = {"以上": ">=", "ormore": ">=", "+": ">=", "以下": "<=", "orless": "<=", "未満": "<", "ちょうど": "="}
_GOAL = re.compile(
    rf"({'|'.join(_BEFORE)})?([-+]?(?:\d{{1,15}}(?:\.\d*)?|\.\d+))%?({'|'.join(map(re.escape, _AFTER))})?"
)
_WORDS = {
    ">=": ("at least {}", "{}以上"),
    "<=": ("at most {}", "{}以下"),
    "=": ("exactly {}", "ちょうど{}"),
    ">": ("over {}", "{}超"),
    "<": ("under {}", "{}未満"),
}
# A sum of floats may fall just short of a chance that is exactly the goal.
_SLACK = 1e-9
_MOST_SENTENCES = 12


class Goal(NamedTuple):
    """A comparison with an `amount` on the scale of some figures, and the same in `words`."""

    test: str
    amount: float
    words: Text

    def is_met(self, cell: Cell) -> bool:
        """Tell whether a point reaches it. A gap does not."""
        if cell.amount is None:
            return False
        over = cell.amount - self.amount
        return ("=" if abs(over) <= _SLACK else ">" if over > 0 else "<") in self.test


def read_goal(figures: Figures, typed: object, test: str = ">=") -> Goal:
    """Read `30`, `<=5`, `30以上`, a chance in percent, or the name of an outcome. Raises `InputError("goal")`."""
    text, kind = str(typed)[:200], figures.measure.field.kind
    if figures.scale == "level":
        try:
            value = kind.parse(text.translate(SIGNS).lstrip("= ")) if isinstance(kind, OneOf) else text
        except ReadError as error:
            raise InputError("goal", error.message) from None
        said = figures.measure.field.show(value)
        shown = enumerate(map(figures.measure.field.show, figures.levels))
        return Goal("=", next((at for at, it in shown if squeeze(said.en) in map(squeeze, (it.en, it.ja))), -1), said)
    found = _GOAL.fullmatch(re.sub(r",(?=\d{3})", "", "".join(narrow(text.translate(SIGNS)).lower().split())))
    if not found:
        raise InputError("goal", "Give the goal as a number, such as 30.", "目標は「30」のように数で入力してください。")
    test, amount = _BEFORE.get(found[1]) or _AFTER.get(found[3]) or test, float(found[2])
    is_chance = figures.scale == "chance"
    if is_chance and not 0 <= amount <= 100:
        raise InputError("goal", "A chance is from 0 to 100%.", "確率は0〜100%で入力してください。")
    figure = decimal(amount) + "%" * (is_chance or getattr(kind, "percent", False))
    return Goal(test, amount / 100 if is_chance else amount, Text(*(it.format(figure) for it in _WORDS[test])))


def verdicts(figures: Figures, goal: Goal) -> list[Text]:
    """Say which values reach a goal, or that none does: in one sentence, or in one for each value of a second axis."""
    across, columns = figures.across, list(zip(*figures.grid, strict=True))
    if across is None:
        return [_verdict(figures, goal, columns[0])]
    said = [
        across.named(value) + Text(" — ", "のとき、") + _verdict(figures, goal, column)
        for value, column in zip(across.values[:_MOST_SENTENCES], columns, strict=False)
    ]
    if len(columns) > _MOST_SENTENCES:
        met, size = sum(map(goal.is_met, figures.cells)), len(figures.cells)
        said.append(Text(f"In all, {met} of the {size} points reach it.", f"全{size}通りのうち{met}通りが届きます。"))
    return said


def _verdict(figures: Figures, goal: Goal, column: Sequence[Cell]) -> Text:
    axis, wanted, is_chance = figures.along, goal.words, figures.scale == "chance"
    title = Text("the chance", "確率") if is_chance else figures.title
    label, pairs = axis.field.label, list(zip(axis.values, column, strict=True))
    met = [(value, cell) for value, cell in pairs if goal.is_met(cell)]
    tried = [axis.clean(it) for it in axis.values] if axis.is_number else []
    is_sparse = len(runs(tried)) > 1
    if not met:
        low, high = (axis.show(it(tried)) if tried else Text() for it in (min, max))
        span = Text(f" from {low.en} to {high.en}", f"（{low.ja}〜{high.ja}）")
        span = Text(" of those tried", "（試した値）") if is_sparse else span if tried else Text()
        none = Text(
            f"No {label.en}{span.en} makes {title.en} {wanted.en}.",
            f"{title.ja}が{wanted.ja}になる{label.ja}{span.ja}はありません。",
        )
        return none + _nearest(figures, goal, pairs) + _uncounted(figures, column)
    reached = [axis.clean(value) for value, _ in met]
    which = COMMA.join(runs(reached, tried) if tried else [axis.show(value) for value, _ in met])
    among = Text("Of those tried, ", "試した値のうち、") if is_sparse else Text()
    subject = "The chance" if is_chance and not is_sparse else title.en
    said = among + Text(
        f"{subject} is {wanted.en} with {label.en}{' ' if tried else ': '}{which.en}.",
        f"{title.ja}が{wanted.ja}になるのは、{label.ja}が{which.ja}のときです。",
    )
    return said + _uncounted(figures, column)


def _nearest(figures: Figures, goal: Goal, pairs: Sequence[tuple[object, Cell]]) -> Text:
    there = [(abs(cell.amount - goal.amount), value, cell.amount) for value, cell in pairs if cell.amount is not None]
    if not there or figures.scale == "level":
        return Text()
    _, value, amount = min(there, key=lambda it: it[0])
    where, figure = figures.along.named(value), figures.show(amount)
    if len(there) > 1 and all(abs(it[2] - amount) <= _SLACK for it in there):
        return Text(f" It stays at {figure.en}.", f"どの値でも{figure.ja}です。")
    return Text(f" The nearest is {figure.en}, with {where.en}.", f"最も近いのは{where.ja}の{figure.ja}です。")


def _uncounted(figures: Figures, column: Sequence[Cell]) -> Text:
    """A point with too many outcomes might reach the goal, unlike one that the rule forbids."""
    errors = (figures.sweep.points[it.place].error for it in column)
    count = sum(it is not None and it.name == "odds" for it in errors)
    return (
        Text(" Not worked out", "計算できなかった値") + COLON + Text(f"{count}.", f"{count}個。") if count else Text()
    )
