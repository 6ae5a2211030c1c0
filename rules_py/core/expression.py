"""The tree that dice and arithmetic are read into: its least and most, and how it is written."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from rules_py.core.errors import ReadError
from rules_py.core.pool import DIGITS, KEEPS, TESTS, Pool

# Past this, JavaScript would not hold a total exactly.
LARGEST_TOTAL = 10**15
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤", ">": ">", "<": "<", "=": "=", "<>": "≠"}


class Sum(NamedTuple):
    """Terms, each after its sign: 1 or -1."""

    terms: tuple[tuple[int, "Node"], ...]


class Operation(NamedTuple):
    """`*`, `/`, `^`, `min`, `max`, or one of `TESTS`. A division is rounded down, `u`p or to the nea`r`est."""

    operator: str
    left: "Node"
    right: "Node"
    rounding: str = ""

    def of(self, left: int, right: int) -> int:
        """Work it out, given what its two sides came to."""
        match self.operator:
            case "*":
                return left * right
            case "/":
                return divided(left, right, self.rounding)
            case "^":
                return int(left**right)
            case "min":
                return min(left, right)
            case "max":
                return max(left, right)
        return bool(TESTS[self.operator](left, right))


Node: TypeAlias = int | float | str | Pool | Sum | Operation
"""A string is a name. Only a book's formula has decimals."""


def divided(dividend: int, divisor: int, rounding: str) -> int:
    """Divide and round as BCDice does, which takes a half away from zero."""
    if rounding == "r":
        nearest = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
        return nearest if dividend * divisor > 0 else -nearest
    return -(-dividend // divisor) if rounding == "u" else dividend // divisor


def is_comparison(node: Node) -> bool:
    """Tell whether a tree comes to true or false."""
    return isinstance(node, Operation) and node.operator in TESTS


def added(terms: Sequence[tuple[int, Node]]) -> Node:
    """Return a sum of signed terms. One term that is added is just itself."""
    return terms[0][1] if len(terms) == 1 and terms[0][0] > 0 else Sum(tuple(terms))


def terms_of(node: Node) -> Sequence[tuple[int, Node]]:
    """Return the terms of a sum. Anything else is its own one term."""
    return node.terms if isinstance(node, Sum) else ((1, node),)


def walk(node: Node) -> Iterator[Node]:
    """Yield a node and all that it holds, from left to right."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        if isinstance(node, Sum):
            waiting += [term for _, term in reversed(node.terms)]
        elif isinstance(node, Operation):
            waiting += node.right, node.left
        elif isinstance(node, Pool):
            waiting += [it for it in (node.operand, node.sides, node.amount) if not isinstance(it, int)]


def substituted(node: Node, leaf: Callable[[Node], Node]) -> Node:
    """Return a tree with each name, number and pool replaced, from left to right."""
    if isinstance(node, Sum):
        return Sum(tuple([(sign, substituted(term, leaf)) for sign, term in node.terms]))
    if isinstance(node, Operation):
        return node._replace(left=substituted(node.left, leaf), right=substituted(node.right, leaf))
    return leaf(node)


def names(node: Node) -> list[str]:
    """Return each name once, from left to right."""
    return list(dict.fromkeys(it for it in walk(node) if isinstance(it, str)))


def pools(node: Node) -> list[Pool]:
    """Return the dice, from left to right."""
    return [it for it in walk(node) if isinstance(it, Pool)]


def span(node: Node) -> tuple[int, int]:
    """Return the least and the most of a tree without names. Raises `ReadError` if it might not be worked out."""
    if isinstance(node, Pool):
        low, high = node.span()
    elif isinstance(node, Sum):
        low = high = 0
        for sign, term in node.terms:
            less, more = span(term)[::sign]
            low, high = low + sign * less, high + sign * more
    elif isinstance(node, Operation):
        lefts, rights = span(node.left), span(node.right)
        if node.operator == "/" and rights[0] <= 0 <= rights[1]:
            raise by_zero()
        ends = [node.of(left, right) for left in lefts for right in rights]
        if node.operator == "^" and lefts[0] < 0 < lefts[1]:
            ends.append(node.of(0, rights[0]))
        low, high = min(ends), max(ends)
    else:
        low = high = int(node)
    if max(high, -low) > LARGEST_TOTAL:
        raise too_large()
    return low, high


def too_large() -> ReadError:
    """Return the error for a result past `LARGEST_TOTAL`."""
    return ReadError("This could come to more than 15 digits.", "計算結果が15桁を超えてしまいます。")


def by_zero() -> ReadError:
    """Return the error for a division by zero."""
    return ReadError("Divide by something that cannot be zero.", "0になる数では割れません。")


def written(node: Node, name: Callable[[str], str] = str, *, printed: bool = False) -> str:
    """Write a tree so that it is read back the same: tight and in ASCII, or as it is `printed` in a book."""

    def sign(operator: str) -> str:
        return f" {_SIGNS[operator]} " if printed else operator

    def within(node: Node, bare: Sequence[str] = ()) -> str:
        """Write an operand, in brackets unless it is one piece or its operator may go `bare` here."""
        if isinstance(node, Operation):
            is_bare = node.operator in ("min", "max", *bare)
        else:
            is_bare = not isinstance(node, Sum) and not is_count(node)
        return write(node) if is_bare else f"({write(node)})"

    def size(node: Node) -> str:
        return str(node) if isinstance(node, int) and node >= 0 else f"({write(node)})"

    def dice(pool: Pool) -> str:
        if pool.mode in DIGITS:
            return pool.mode
        kept = pool.mode + size(pool.operand) if pool.mode in KEEPS else ""
        return size(pool.amount) + "db"[pool.mode in TESTS] + size(pool.sides) + "!" * pool.explodes + kept

    def compared(left: str, test: str, right: str) -> str:
        # An exploding die and "=" would run together as "!=".
        return left + (" =" if test == "=" and left.endswith("!") and not printed else sign(test)) + right

    def write(node: Node) -> str:
        if counted := _counted(node):
            return compared(sign("+").join(map(dice, counted)), counted[0].mode, write(counted[0].operand))
        if isinstance(node, Pool):
            return dice(node)
        if isinstance(node, Sum):
            (first_sign, first), *rest = node.terms
            head = within(first, "*/^") if first_sign > 0 else "-−"[printed] + within(first, "^")
            return head + "".join([sign("+-"[it < 0]) + within(term, "*/^") for it, term in rest])
        if not isinstance(node, Operation):
            return name(node) if isinstance(node, str) else str(node).replace("-", "-−"[printed])
        operator, left, right, rounding = node
        if operator in TESTS:
            sides = [f"({write(it)})" if is_count(it) else write(it) for it in (left, right)]
            return compared(sides[0], operator, sides[1])
        if operator in ("min", "max"):
            return f"{operator}({write(left)},{' ' * printed}{write(right)})"
        if operator == "^":
            base = f"({write(left)})" if isinstance(left, int | float) and left < 0 else within(left)
            return base + ("²" if printed and right == 2 else f"^{right}")
        # Without its brackets, (1/2)*db would be half of db.
        is_half = operator == "*" and left == ("/", 1, 2, "") and not printed
        return within(left, "" if is_half else "*/^") + sign(operator) + within(right, "^") + rounding

    return write(node)


def _counted(node: Node) -> list[Pool]:
    """Return the dice of a count of successes, which may be of several sizes, or else nothing."""
    if not isinstance(node, Pool | Sum):
        return []
    counted = [it for sign, it in terms_of(node) if sign > 0 and isinstance(it, Pool) and it.mode in TESTS]
    return counted if len(counted) == len(terms_of(node)) and len({it[2:4] for it in counted}) == 1 else []


def is_count(node: Node) -> bool:
    """Tell whether a tree is a count of successes."""
    return bool(_counted(node))


def bcdice_command(node: Node) -> str | None:
    """Return the command that rolls the same in BCDice, if it has one."""
    dice = pools(node)
    has_own_command = is_count(node) or isinstance(node, Pool)
    if not dice or any(it.explodes or (it.mode not in ("", *KEEPS) and not has_own_command) for it in dice):
        return None
    for it in walk(node):
        if isinstance(it, Operation) and (
            it.operator in ("^", "min", "max") or (is_comparison(it) and pools(it.right))
        ):
            return None
    # Some of BCDice's games sort a bare D66.
    return "D66N" if node == Pool(2, 6, "d66") else written(node, "{{{}}}".format).upper()
