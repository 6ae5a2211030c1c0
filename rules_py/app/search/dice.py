"""Where dice text and dice-bot commands stand in a query. The grammar reads them."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rules_py.core import DiceName, DiceText, ReadError
from rules_py.core.dice import is_loss, number_in
from rules_py.core.expression import is_comparison, names, pools, written
from rules_py.core.grammar import Scope, foreign_command, openings, parse
from rules_py.core.library import Book

_INVITATION = re.compile(r"(?:roll |/r |/roll )?")
_LIKE_DICE = re.compile(r"s?[-+*/×0-9( ]*(?:d[0-9%(]|(?<=[0-9])b[0-9])|s?[0-9]+d(?![a-z ])")
# What follows the part that can be read may show that more was meant.
_GOES_ON = re.compile(r" *[-+*/×÷^<>=≦≧≤≥≠!{)]|\.[0-9]")
_UNSEEN = " 、。,.?ー"


class Opening(NamedTuple):
    """The inputs at the start of a query, and the `rest` of it. Dice that could be read have their `end`."""

    given: Mapping[str, str]
    rest: str
    end: int = 0


def read_dice(query: str, scope: Scope) -> Opening | None:
    """Read a folded query that begins with dice. If they are badly written, they are given whole to be refused."""
    text = _INVITATION.sub("", query, count=1)
    tree, end = next(openings(text, scope), (0, 0))
    if is_loss(text[:end]):
        return None
    # Among other words dice need their sides: "3d map" is no roll.
    if pools(tree) and not _GOES_ON.match(text, end) and not (re.search("[0-9)] ?d$", text[:end]) and text[end:]):
        given = {"text": written(tree, "{{{}}}".format) if names(tree) else text[:end]}
        return Opening(given, text[end:].strip(_UNSEEN), len(query) - len(text) + end)
    is_meant = _LIKE_DICE.match(text) or (foreign_command(text) and not re.match(r"s?choice(?![0-9]*[\[(])", text))
    return Opening({"text": text}, "") if is_meant else None


def dice_names(book: Book) -> list[DiceName]:
    """Return the names whose dice a save in this book can lend."""
    kinds = (field.kind for rule in book.rules.values() for field in rule.inputs.values())
    return list(dict.fromkeys(it.name for it in kinds if isinstance(it, DiceText) and it.name and it.name.lent))


def with_lent_dice(text: str, book: Book, state: object) -> str | None:
    """Put a save's own dice in place of the names in dice text. Returns None unless it lends one."""
    used = [it for it in dice_names(book) if it.is_in(text)] if "{" in text else []
    scope = {it.word: parse(dice) for it in used if it.lent and (dice := it.lent(state))}
    try:
        return written(parse(text, scope), "{{{}}}".format) if scope else None
    except ReadError:
        return None


def read_command(query: str, command: str) -> Opening | None:
    """Read a dice-bot command such as `X<={target}`, which BCDice's S may precede and a comment follow."""
    pieces = re.split(r"\{(\w+)\}", command)
    last = pieces[-2] if pieces[1:] and not pieces[-1] else None
    pattern = r"\s*".join(
        rf"(?P<{piece}>{'.*' if piece == last else '(?:[^,()]|[(][^,]*?[)])*?'})"
        if place % 2
        else r"\s*".join(map(re.escape, piece.lower()))
        for place, piece in enumerate(pieces)
    )
    text = query.replace("、", ",").replace("≦", "<=").replace("≤", "<=")
    if not (found := re.match(rf"s?{pattern}(?![!-~])", text)):
        return None
    given, rest = found.groupdict(), text[found.end() :]
    if last:
        end = next((end for _, end in openings(given[last])), 0)
        if end and not _GOES_ON.match(given[last], end):
            given[last], rest = given[last][:end], given[last][end:].removeprefix("%")
    return Opening({name: _worked_out(it.strip()) for name, it in given.items()}, rest.strip(_UNSEEN))


def _worked_out(text: str) -> str:
    number = number_in(text.removesuffix("%"))
    return text if number is None else str(number)


def amount_at(text: str, scope: Scope) -> tuple[str, int] | None:
    """Return the dice, the loss or the product with which a text begins, and its length."""
    # Among a rule's numbers a space may part two of them, as in "60 d6" or "5 +2", so it is bridged only after dice.
    first = re.match(r"[^ ]*(?: ?[/・] ?[^ ]+)?", text)
    if not (first and re.search(r"d[0-9%]|[0-9][db]|[0-9)] ?[/・*×x] ?[0-9(]", first[0])):
        return None
    for tree, end in openings(text, scope):
        amount = text[:end]
        if is_comparison(tree) or re.search(r"(?<![a-z])d$| [db]|[db] ", re.sub("[-+*/×x] ", "", amount)):
            continue
        if pools(tree) or is_loss(amount) or re.fullmatch(r"[0-9]+ ?[/・] ?[0-9]+", amount):
            return amount, end
        return (_worked_out(amount), end) if re.search("[*×x]", amount) else None
    return None
