"""A book's formula, written once: it gives its value, its line of working, and itself as a page prints it."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Literal

from rules_py.core.errors import AuthorError, InputError, ReadError
from rules_py.core.expression import (
    Node,
    Operation,
    Sum,
    by_zero,
    divided,
    is_comparison,
    names,
    pools,
    substituted,
    too_large,
    walk,
    written,
)
from rules_py.core.grammar import parse
from rules_py.core.pool import Pool
from rules_py.core.text import LANGS, Lang, Text, as_text, decimal, number

Values = Mapping[str, int | str]
"""A value for each name: a whole number, or a fraction written as `"2/3"`."""

_ROUNDINGS = {
    "down": ("", Text("down", "切り捨てて")),
    "up": ("u", Text("up", "切り上げて")),
    "nearest": ("r", Text("off", "四捨五入して")),
}
# Powers of powers would otherwise take for ever.
_LARGEST_BASE = 10**300
_JAPANESE = str.maketrans("()+", "（）＋")


class Formula:
    """Arithmetic on `labels`' keys and on names in 【】. It is worked out in exact fractions, and rounded once.

    `rounded` replaces the words for that, as in "rounded up to 11". With `labelled`, the working names each value.
    """

    name = ""
    """What a page calls it, if that is not the variable that holds it."""

    def __init__(
        self,
        text: str,
        labels: Mapping[str, Text | str] | None = None,
        *,
        rounding: Literal["down", "up", "nearest"] | None = None,
        rounded: Text | None = None,
        labelled: bool = False,
    ) -> None:
        self.text = text
        self.rounding = rounding
        self._labels = labels or {}
        try:
            self.tree = parse(text, {name: name for name in self._labels}, exact=True)
        except ReadError as error:
            raise AuthorError(f"the formula {text!r} cannot be read, or has a name with no label: {error}") from None
        if is_comparison(self.tree):
            raise AuthorError(f"the formula {text!r} is a comparison: work out each side, and compare them in the rule")
        if not rounding and may_give_fraction(self.tree):
            raise AuthorError(f'the formula {text!r} may give a fraction: add rounding="down", "up" or "nearest"')
        self.names = names(self.tree)
        self._has_dice = bool(pools(self.tree))
        self._rounding, words = _ROUNDINGS[rounding or "down"]
        self._rounded = rounded or words
        self._labelled = labelled

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def __call__(self, /, **values: int | str) -> int:
        """Return the value, with no working. Dice need a table: see `Table.work`."""
        return self.value_of(self.tree, values)

    def value_of(self, node: Node, values: Values) -> int:
        """Return the value of a part of this formula, such as its number of dice."""
        return divided(*_exactly(node, values), self._rounding)

    def thrown(self, throw: Callable[[Pool], int], values: Values) -> Node:
        """Return the tree with its dice replaced, from left to right, by what `throw` makes of them."""

        def fallen(node: Node) -> Node:
            if not isinstance(node, Pool):
                return node
            amount, sides, operand = (self.value_of(it, values) for it in (node.amount, node.sides, node.operand))
            return throw(node._replace(amount=amount, sides=sides, operand=operand))

        return substituted(self.tree, fallen) if self._has_dice else self.tree

    @property
    def printed(self) -> Text:
        """The formula as a page prints it, with each name's label."""
        # A label's own spaces and brackets stay as they are.
        shape, labels = self._shape, list(map(self._label, self.names))
        japanese = shape.replace(" ", "").translate(_JAPANESE)
        return Text(shape.format(*(it.en for it in labels)), japanese.format(*(it.ja for it in labels)))

    @property
    def for_a_palette(self) -> str:
        """The formula as a chat palette has it, with each label a variable: `{INT}*5`."""
        return written(self.tree, lambda name: f"{{{as_text(self._labels.get(name, name)).en}}}")

    @cached_property
    def _shape(self) -> str:
        return self._shape_of(self.tree)

    def _shape_of(self, tree: Node) -> str:
        """Print a tree with a slot for each name, numbered as in `names`."""
        return written(tree, lambda name: f"{{{self.names.index(name)}}}", printed=True)

    def _label(self, name: str) -> Text:
        return as_text(self._labels.get(name, f"【{name}】"))

    def worked(self, tree: Node, values: Values) -> tuple[int, Text]:
        """Return the value and its line of working, given this formula's `tree` with any dice rolled."""
        above, below = _exactly(tree, values)
        value = divided(above, below, self._rounding)
        shape = self._shape if tree is self.tree else self._shape_of(tree)
        figures = Text(*(self._figures(shape, values, lang) for lang in (LANGS if self._labelled else LANGS[:1])))
        figures += " = "
        if isinstance(tree, Operation) and tree.operator == "*" and type(tree.left) is type(tree.right) is Sum:
            # Two brackets are too much to hold in the head.
            (a, b), (c, d) = _exactly(tree.left, values), _exactly(tree.right, values)
            if b == d == 1 and c >= 0:
                figures += f"{number(a)} × {number(c)} = "
        if not above % below:
            return value, figures + number(value)
        exact = decimal(int(above * 100 / below) / 100) + "…" * bool(above * 100 % below)
        way, result = self._rounded, number(value)
        return value, figures + Text(f"{exact}, rounded {way.en} to {result}", f"{exact} → {way.ja} {result}")

    def _figures(self, shape: str, values: Values, lang: Lang) -> str:
        def figure(name: str) -> str:
            shown = str(values[name]).replace("-", "−")
            shown = f"({shown})" if "−" in shown or "/" in shown else shown
            return f"{self._label(name).say(lang)} {shown}" if self._labelled else shown

        figures = shape.format(*map(figure, self.names))
        # Brackets go where they are not needed, and a negative number that is added is taken away.
        figures = re.sub(r"(?:^|(?<=× )(?=.\d))\((−?\d+/\d+|−\d+)\)(?![²^])", r"\1", figures)
        return re.sub(r"\+ \(−(\d+)\)(?![²^])", r"− \1", figures)


def may_give_fraction(tree: Node) -> bool:
    """Tell whether a formula divides or has a decimal, and so must say how it is rounded."""
    return any(isinstance(it, float) or (isinstance(it, Operation) and it.operator == "/") for it in walk(tree))


@lru_cache(maxsize=64)
def _fraction(text: str) -> tuple[int, int]:
    return _exactly(parse(text, exact=True), {})


def _exactly(node: Node, values: Values) -> tuple[int, int]:
    """Return a numerator and a positive denominator. `fractions` would add `decimal` to every visit's download."""
    if isinstance(node, int):
        return node, 1
    if isinstance(node, str):
        if node not in values:
            raise AuthorError(f"a formula was given no value for {node}")
        value = values[node]
        return (value, 1) if isinstance(value, int) else _fraction(value)
    if isinstance(node, Sum):
        above, below = 0, 1
        for sign, term in node.terms:
            top, bottom = _exactly(term, values)
            above, below = above * bottom + sign * top * below, below * bottom
        return above, below
    if isinstance(node, float):
        return round(node * 10**9), 10**9
    if isinstance(node, Pool):
        raise AuthorError(f"a formula with dice, as {written(node)}, is worked at a table: use t.work")
    (a, b), (c, d) = left, right = _exactly(node.left, values), _exactly(node.right, values)
    if node.operator == "*":
        return a * c, b * d
    if node.operator == "^":
        if max(abs(a), b) > _LARGEST_BASE:
            raise InputError(next(iter(names(node)), "dice"), too_large().message)
        return a**c, b**c
    if node.operator != "/":
        return left if (a * d < c * b) == (node.operator == "min") else right
    if not c:
        raise InputError(next(iter(names(node.right)), "dice"), by_zero().message)
    return (a * d, b * c) if c > 0 else (-a * d, -b * c)
