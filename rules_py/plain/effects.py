"""What an outcome, an action, an item or a table's row does: change a resource, give a bonus, or roll a table."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from rules_py.core import COMMA, Formula, ReadError, Text, narrow
from rules_py.core.fields import Field
from rules_py.core.kinds import Kind
from rules_py.plain.blocks import Line
from rules_py.plain.numbers import printed
from rules_py.plain.scope import Column, Derived, Given, Scope
from rules_py.plain.words import ROUNDINGS, bare, match, pieces, rounding_in, says, unknown, with_remarks

ANY_CHECK = ""
"""The target of a bonus to whichever check is made."""

EFFECTS = Field("effects", Text("Effect", "効果"), Kind(), None, optional=True)
_CHECK = Text("Check", "判定")


class Effect(NamedTuple):
    """One effect on a `target`: add an `amount` to it, set it to that, give it that as a bonus, or roll on it."""

    kind: Literal["add", "set", "bonus", "roll"]
    target: str
    amount: Formula
    printed: Text


def read_effects(
    scope: Scope, targets: Mapping[str, str], text: str, line: Line, extra: Collection[str] = ()
) -> list[Effect]:
    """Read a list of effects. `targets` says which of the book's names is a `check`, and which a rolled `table`."""
    return [_effect(scope, targets, it, line, extra) for it in pieces(text)]


def _effect(scope: Scope, targets: Mapping[str, str], text: str, line: Line, extra: Collection[str]) -> Effect:
    table = (match(r"roll (?:on )?(.+)|(.+)を振(?:る|ります)", text) or (text,))[0]
    if (found := scope.get(table)) and targets.get(found.name) == "table":
        label = scope.find(table).label
        return Effect("roll", found.name, Formula("0"), Text(f"Roll on {label.en}", f"{label.ja}を振る"))
    # A name may hold the long-vowel mark, which is also typed for a minus.
    signs = [it.start() for it in re.finditer(r"[-+=]", narrow(text))]
    at = next((it for it in signs if scope.get(text[:it]) or _is_any_check(text[:it])), None)
    if at is None:
        name = bare(re.split(r"[-+=−＋－＝]", table)[0])
        raise unknown(name, scope.spellings, _HOW) if not scope.get(name) else ReadError(_HOW)
    is_set = narrow(text[at]) == "="
    words, remarks = with_remarks(text[at + is_set :], ROUNDINGS)
    amount = scope.formula(words, rounding_in(remarks), asking=line, extra=extra)
    target = scope.find(text[:at]) if scope.get(text[:at]) else None
    label, figure = target.label if target else _CHECK, printed(amount)
    if isinstance(target, Given) and target.is_resource:
        return Effect("set" if is_set else "add", target.name, amount, label + _signed(figure, is_set=is_set))
    is_number = isinstance(target, Derived | Column) or (
        isinstance(target, Given) and not (target.asked or target.options)
    )
    if is_set or (target and not is_number and targets.get(target.name) != "check"):
        raise ReadError(
            f'"{label.en}" cannot be changed in this way. A resource has a start or a formula for its maximum.',
            f"「{label.ja}」は、このようには変えられません。増減する数値には、最初の値か、上限の式を書いてください。",
        )
    return Effect("bonus", target.name if target else ANY_CHECK, amount, label + _signed(figure))


_HOW = Text(
    'An effect is written as "HP + 2", "HP = Max HP", "check + 2", or the name of a table to roll.',
    "効果は「HP＋2」「HP＝最大HP」「判定＋2」のように書くか、振る表の名前を書きます。",
)


def _is_any_check(text: str) -> bool:
    return says(r"\s*(?:(?:次の)?判定に?|(?:next )?checks?)\s*", text)


def _signed(figure: Text, *, is_set: bool = False) -> Text:
    if is_set:
        return Text(" = ", "＝") + figure
    if figure.en.startswith("−"):
        return Text(f" − {figure.en[1:]}", figure.ja)
    return Text(" + ", "＋") + figure


def target_label(scope: Scope, target: str) -> Text:
    """Return what a bonus is to."""
    return scope.label(target) if target else _CHECK


def printed_effects(effects: Sequence[Effect]) -> Text:
    """Print a list of effects."""
    return COMMA.join(it.printed for it in effects)


def stated(effects: Sequence[Effect]) -> Text | None:
    """Return the value `effects` of a calculator, which only says what would happen."""
    return printed_effects(effects) if effects else None
