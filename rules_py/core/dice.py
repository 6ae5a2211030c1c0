"""Dice text such as `2d6+4` or `4d6kh3>=12`: its limits, its least and most, and finding it among other words."""

from collections.abc import Iterable
from functools import lru_cache

from rules_py.core.errors import ReadError
from rules_py.core.expression import (
    Node,
    Operation,
    bcdice_command,
    is_comparison,
    names,
    pools,
    span,
    substituted,
    walk,
    written,
)
from rules_py.core.grammar import SLASHES, openings, parse
from rules_py.core.pool import KEEPS, Pool
from rules_py.core.typed import narrow

LONGEST_TEXT = 200
MOST_DICE = 20
MOST_SIDES = 100
LARGEST_NUMBER = 999
LARGEST_AMOUNT = 99_999


@lru_cache(maxsize=256)
def read(text: str) -> Node:
    """Read dice text that can be rolled. Raises `ReadError`, naming any limit that was passed."""
    return rollable(parse(text))


def rollable(tree: Node) -> Node:
    """Return a tree if it is within the limits and can be worked out however the dice fall, or raise `ReadError`."""
    if unknown := names(tree):
        name = unknown[0][:40]
        raise ReadError(
            f"Write a number or dice in place of {name}.", f"{name} の代わりに数かダイスを入力してください。"
        )
    for pool in pools(tree):
        if not 1 <= pool.amount <= MOST_DICE:
            raise ReadError(
                f"Roll from 1 to {MOST_DICE} dice at a time.", f"一度に振れるダイスは1〜{MOST_DICE}個です。"
            )
        if not 1 <= pool.sides <= MOST_SIDES:
            raise ReadError(f"A die has from 1 to {MOST_SIDES} sides.", f"ダイスの面数は1〜{MOST_SIDES}です。")
        require_sound(pool)
    span(tree)
    return tree


def require_sound(pool: Pool) -> None:
    """Raise `ReadError` for dice that nobody could roll, whatever the limits."""
    if pool.sides < 1:
        raise ReadError("A die needs a side.", "ダイスの面数は1以上です。")
    if pool.explodes and pool.sides == 1:
        raise ReadError("A die of one side would explode for ever.", "1面のダイスでは、振り足しが終わりません。")
    if pool.mode in KEEPS and pool.operand < 0:
        raise ReadError("Keep or drop 0 dice or more.", "選ぶ個数や除く個数は0以上です。")


def require_amount(tree: Node) -> None:
    """Raise `ReadError` unless a rollable tree is an amount, such as damage."""
    if is_comparison(tree):
        raise ReadError("Write an amount, with nothing to compare it to.", "比較はつけずに、量だけを入力してください。")
    for node in walk(tree):
        if isinstance(node, int) and node > LARGEST_NUMBER:
            raise ReadError(f"A number may be at most {LARGEST_NUMBER}.", f"固定値は{LARGEST_NUMBER}までです。")
        # Such a slash stands between two amounts: the halves of 1/1d6 or 0/1, or a shotgun's ranges.
        if isinstance(node, Operation) and node.operator == "/" and (pools(node.right) or span(node.right)[0] < 2):
            raise ReadError(f"Divide by a number from 2 to {LARGEST_NUMBER}.", f"割る数は2〜{LARGEST_NUMBER}です。")
    unexploded = substituted(tree, lambda it: it._replace(explodes=False) if isinstance(it, Pool) else it)
    if max(map(abs, span(unexploded))) > LARGEST_AMOUNT:
        raise ReadError(f"An amount may come to at most {LARGEST_AMOUNT:,}.", f"合計は{LARGEST_AMOUNT:,}までです。")


def halves(pair: str) -> list[str]:
    """Split a loss such as `1/1d6` at its slash. It may stand in brackets as a whole."""
    pair = narrow(pair).translate(SLASHES).strip()
    first = pair.partition("/")[0]
    is_bracketed = pair.startswith("(") and pair.endswith(")") and first.count("(") > first.count(")")
    return (pair[1:-1] if is_bracketed else pair).split("/")


def is_loss(text: str) -> bool:
    """Tell whether a text is two amounts around a slash, with dice after it, rather than a division."""
    try:
        trees = [parse(half) for half in halves(text)]
    except ReadError:
        return False
    return len(trees) == 2 and bool(pools(trees[1])) and not is_comparison(trees[1])


def tidy(text: str) -> str:
    """Write dice text in its plain form: `１Ｄ６ + (-d4)` becomes `1d6-1d4`."""
    return written(read(text))


@lru_cache(maxsize=256)
def dice_command(text: str) -> str | None:
    """Return the command that rolls dice text in BCDice, or None if it has no dice or BCDice has no such command."""
    return bcdice_command(read(text))


def least(text: str) -> int:
    """Return the least that dice text can roll, at least 0."""
    return max(0, span(read(text))[0])


def most(text: str) -> int:
    """Return the most that dice text can roll, at least 0. Raises `ReadError` if its dice explode."""
    if any(pool.explodes for pool in pools(read(text))):
        raise ReadError("Dice that explode have no highest total.", "振り足すダイスには最大値がありません。")
    return max(0, span(read(text))[1])


def number_in(text: str) -> int | None:
    """Work out arithmetic as a dice bot does, or return None for anything else."""
    try:
        tree = parse(text)
        return None if pools(tree) or names(tree) or is_comparison(tree) else span(tree)[0]
    except ReadError:
        return None


def amount_length(text: str, spellings: Iterable[str] = ()) -> int:
    """Return the length of the amount with which a text begins, or 0. It may use names, which have `spellings`."""
    found = openings(text, {it: it for it in spellings})
    return next((end for tree, end in found if not is_comparison(tree) and text[end - 1] not in "dD!"), 0)
