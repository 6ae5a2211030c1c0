"""The one reader of dice and arithmetic, wherever they are written. It makes a tree, and evaluates nothing as code."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rules_py.core.errors import ReadError
from rules_py.core.expression import Node, Operation, added, is_comparison, names, pools, span, terms_of
from rules_py.core.pool import KEEPS, TESTS, Pool
from rules_py.core.typed import narrow

Scope = Mapping[str, Node]
"""What each spelling of a name stands for, which may be just the name. These need no brackets, and have any case."""

# With these two limits, no tree is too deep to be walked.
_MOST_TOKENS = 400
_MOST_BRACKETS = 100
_MOST_TRIES = 8
# With a Japanese keyboard the slash key types a middle dot.
SLASHES = str.maketrans("÷・･", "///")
# Unlike `lower`, this leaves each letter in its place.
_FOLD = SLASHES | str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ×✕、", "abcdefghijklmnopqrstuvwxyz**,")
_SAME = {"≧": ">=", "≥": ">=", "=>": ">=", "≦": "<=", "≤": "<=", "=<": "<=", "!=": "<>", "≠": "<>", "==": "="}
_ROUNDINGS = {"f": "", "u": "u", "c": "u", "r": "r"}
_DIGITS = {"n": "d66", "a": "d66a", "s": "d66a", "d": "d66d"}
_WORD = r"[0-9]+(?:\.[0-9]+)?|[<>=!]=|=[<>]|<>|k[hl]|d[hl]|max|min|[abcdfnrsux]"
_KNOWN = re.compile(rf"{_WORD}|[-+*/^²!%(),<>=]")
_IN_A_WORD = re.compile(r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]{2}")
_FOREIGN = r"s?(?:(choice)(?![a-z])|((?:x|rep|repeat)[0-9]+)(?![0-9a-z])|([0-9]+[ru][0-9]+))"


class Token(NamedTuple):
    """A number, a sign or a word; or a name, which has its `meaning`. It is `spaced` if a space comes before it."""

    text: str
    end: int
    spaced: bool = False
    meaning: Node | None = None


def _folded(text: str) -> str:
    return narrow(text).translate(_FOLD)


@lru_cache(maxsize=64)
def _lexicon(scope: tuple[tuple[str, Node], ...]) -> tuple[re.Pattern[str], Scope]:
    meanings = {_folded(spelling): meaning for spelling, meaning in scope}
    # A name in scope comes first, so it wins over S, D and x. Only the x of "DEXx5" may touch it.
    ending = r"(?:(?<![a-z0-9])|(?![a-z0-9_])|(?=x ?[0-9(]))"
    bare = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True))) or "(?!)"
    name = rf"【([^【】]+)】|\{{([^{{}}]+)\}}|({bare}){ending}"
    return re.compile(rf"(?:((?<![0-9d/*^])1/2|½) ?\*? ?)?(?:{name})|{_WORD}|[a-z]+|\S"), meanings


def tokens(text: str, scope: Scope | None = None) -> Iterator[Token]:
    """Cut any text into tokens. A half that is written before a name, as in `1/2db`, goes after it."""
    pattern, meanings = _lexicon(tuple(scope.items()) if scope else ())
    last = 0
    for found in pattern.finditer(_folded(text)):
        spaced, last = found.start() > last, found.end()
        if group := found.lastindex:
            meaning = meanings.get(found[group].strip(), text[found.start(group) : found.end(group)].strip())
            yield Token("{}" if found[3] else "name", last, spaced, meaning)
            if found[1]:
                yield from (Token("/", last), Token("2", last))
        else:
            yield Token(_SAME.get(found[0], found[0]), last, spaced)


def parse(text: str, scope: Scope | None = None, *, exact: bool = False) -> Node:
    """Read the whole of a text, or raise `ReadError`.

    An `exact` formula is a book's: it may have decimals, keeps its brackets, and says nothing of rounding.
    """
    try:
        return _Parser(list(tokens(text, scope)), exact).whole()
    except ReadError:
        if command := foreign_command(text):
            raise ReadError(
                f"{command} is a BCDice command that is not taken here.",
                f"{command} はBCDiceのコマンドですが、ここでは使えません。",
            ) from None
        raise


def openings(text: str, scope: Scope | None = None) -> Iterator[tuple[Node, int]]:
    """Yield the longest ways to read the start of a text, each with where it ends. None ends within a word."""
    found = list(takewhile(_is_known, tokens(text[:_MOST_TOKENS], scope)))
    for _ in range(_MOST_TRIES):
        # Brackets must be closed, and an operator is no place to stop.
        depth = sum((it.text == "(") - (it.text == ")") for it in found)
        while found and (depth or found[-1].text in "+-*/^,<>=" or _IN_A_WORD.match(text, found[-1].end - 1)):
            depth -= (found[-1].text == "(") - (found.pop().text == ")")
        if not found:
            return
        parser = _Parser(found, exact=False)
        try:
            yield parser.whole(), found[-1].end
        except ReadError:
            del found[len(found) - parser.unread + 1 :]
        found.pop()


def _is_known(token: Token) -> bool:
    return token.meaning is not None or _KNOWN.fullmatch(token.text) is not None


def foreign_command(text: str) -> str:
    """Name the command of BCDice's with which a text begins, if it is one that this grammar does not have."""
    found = re.match(_FOREIGN, _folded(text).lstrip())
    return (found[1] or found[2] or found[3].upper())[:20] if found else ""


class _Parser:
    def __init__(self, found: list[Token], exact: bool) -> None:
        self._tokens = [Token("", 0, True), *reversed(found)]
        self._exact = exact
        self._uncounted = 0

    @property
    def unread(self) -> int:
        return len(self._tokens) - 1

    def _take(self, *texts: str, touching: bool = False) -> str:
        token = self._tokens[-1]
        return self._tokens.pop().text if token.text in texts and not (touching and token.spaced) else ""

    def whole(self) -> Node:
        if sum(it.text == "(" for it in self._tokens) > _MOST_BRACKETS:
            raise _unpaired()
        if len(self._tokens) > _MOST_TOKENS:
            raise ReadError("This is too long to be worked out.", "式が長すぎます。")
        # BCDice's S asks for a secret roll.
        self._take("s")
        tree = self._comparison()
        if self.unread:
            raise _unpaired() if self._take(")") else _malformed()
        if self._uncounted:
            raise ReadError(
                "Say which dice count, as in 5B6>=4.", "「5B6>=4」のように、成功とする出目を入力してください。"
            )
        return tree

    def _comparison(self) -> Node:
        left = self._sum()
        if not (test := self._take(*TESTS)):
            return left
        if not self.unread:
            raise ReadError(f"Write the target after {test}.", f"{test} のあとに目標値を入力してください。")
        target = self._sum()
        self._take("%")
        counted = [it for sign, it in terms_of(left) if sign > 0 and isinstance(it, Pool) and it.mode == "b"]
        if len(counted) < len(terms_of(left)):
            return Operation(test, left, target)
        self._uncounted -= len(counted)
        return added([(1, it._replace(mode=test, operand=_fixed(target))) for it in counted])

    def _sum(self) -> Node:
        terms: list[tuple[int, Node]] = []
        operator = "+"
        while operator:
            # Only the sign between two terms waits for a division: 5-3/2 is 4, but 5+-3/2 is 3.
            is_signed = self._tokens[-1].text == "-"
            terms += self._signed(-1 if operator == "-" else 1, self._product(), opens=is_signed and not terms)
            # A palette's variable carries its own sign, so none need be written before it.
            operator = self._take("+", "-") or "+" * (self._tokens[-1].text == "{}" and not self._exact)
        return added(terms)

    def _signed(self, sign: int, node: Node, *, opens: bool = False) -> list[tuple[int, Node]]:
        """In dice text, brackets that nothing multiplies or divides leave no trace."""
        return [(sign, node)] if self._exact and not opens else [(sign * it, term) for it, term in terms_of(node)]

    def _product(self) -> Node:
        node = self._factor()
        while operator := self._take("*", "x", "/"):
            right = self._factor()
            letter = self._take(*_ROUNDINGS, touching=True) if operator == "/" and not self._exact else ""
            node = Operation(operator.replace("x", "*"), node, right, _ROUNDINGS.get(letter, ""))
        return node

    def _factor(self) -> Node:
        sign = 1
        while operator := self._take("+", "-"):
            sign *= -1 if operator == "-" else 1
        node = self._dice()
        if power := self._take("²", "^"):
            exponent = "2" if power == "²" else self._take(*"23456789")
            if not exponent:
                raise ReadError("A power is from 2 to 9.", "べき乗の指数は2〜9です。")
            node = Operation("^", node, int(exponent))
        return added(self._signed(sign, node))

    def _dice(self) -> Node:
        amount = None if self._tokens[-1].text == "d" else self._operand()
        letter = self._take("d", "b")
        if amount is not None and not letter:
            return amount
        if amount is None and self._take("66"):
            return Pool(2, 6, _DIGITS[self._take(*_DIGITS, touching=True) or "n"])
        if self._take("%"):
            sides: Node = 100
        else:
            sides = self._operand() if self._has_number() or amount is None or letter == "b" else 6
        pool = Pool(
            _fixed(1 if amount is None else amount), _fixed(sides), explodes=bool(self._take("!", touching=True))
        )
        if letter == "b":
            self._uncounted += 1
            return pool._replace(mode="b")
        if not (mode := self._take(*KEEPS, "max", "min", touching=True)):
            return pool
        if pool.explodes:
            raise ReadError(
                "Dice that explode cannot also be kept or dropped.", "振り足すダイスは、選んだり除いたりできません。"
            )
        count = self._operand() if mode in KEEPS and self._has_number() and not self._tokens[-1].spaced else 1
        return pool._replace(mode={"max": "kh", "min": "kl"}.get(mode, mode), operand=_fixed(count))

    def _has_number(self) -> bool:
        return self._tokens[-1].text[:1] in (*"(0123456789",)

    def _operand(self) -> Node:
        if function := self._take("min", "max"):
            if not self._take("("):
                raise _malformed()
            node = self._argument()
            while self._take(","):
                node = Operation(function, node, self._argument())
            return self._closed(node)
        if self._take("("):
            return self._closed(self._argument())
        text, _, _, meaning = self._tokens[-1]
        if meaning is None and not self._has_number():
            raise _malformed()
        self._tokens.pop()
        if meaning is not None:
            return meaning
        if len(text) > 15:
            raise ReadError("A number may have at most 15 digits.", "数は15桁までです。")
        if "." in text and not self._exact:
            raise ReadError("Dice text takes only whole numbers.", "ダイス式に使える数は整数だけです。")
        return float(text) if "." in text else int(text)

    def _argument(self) -> Node:
        if is_comparison(node := self._comparison()):
            raise ReadError("A comparison cannot stand in brackets.", "比較はかっこの中には書けません。")
        return node

    def _closed(self, node: Node) -> Node:
        if not self._take(")"):
            raise _malformed() if self.unread else _unpaired()
        return node


def _fixed(node: Node) -> Node:
    """Work out a number that shapes a pool, unless it waits for a name's value."""
    if isinstance(node, int):
        return node
    if pools(node) or isinstance(node, float):
        raise ReadError(
            "The number of dice, their sides and their target must be fixed whole numbers.",
            "ダイスの個数、面数、成功とする出目には、決まった整数を入力してください。",
        )
    return node if names(node) else span(node)[0]


def _malformed() -> ReadError:
    return ReadError(
        "Write dice and numbers joined by +, -, * or /, such as 1d6+2.",
        "「1d6+2」のように、ダイスと数を＋、−、×、÷でつないで入力してください。",
    )


def _unpaired() -> ReadError:
    return ReadError("A bracket has no partner.", "かっこの対応が取れていません。")
