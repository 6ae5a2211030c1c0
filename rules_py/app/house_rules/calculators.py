"""The calculators that a game master declares. The compiler is fetched only when there is something to compile."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules_py.app.house_rules.items import CALCULATORS
from rules_py.app.storage.store import Store, fingerprint
from rules_py.core import COLON, AnyRule, Text
from rules_py.core.library import Book

if TYPE_CHECKING:
    from rules_py.plain import Mistake
    from rules_py.plain.house import HouseCompiled
    from rules_py.plain.offered import Offered

_PREFIX = "house_"
_MOST_MISTAKES = 10
NOT_THIS_TABLES = Text(
    "This calculator is a table's own, and is not among the rules in this browser. Ask for that table's latest link.",
    "この計算機は卓独自のもので、このブラウザの卓のルールには入っていません。その卓の最新の共有リンクを送ってもらってください。",
)


def compiled(book: Book, text: str, own_names: frozenset[str] | None = None) -> "HouseCompiled":
    """Compile a table's declarations. Their ids follow the text, so that no form outlives the rule it was made for."""
    from rules_py.plain.house import compile_house

    return compile_house(book, text, f"{_PREFIX}{fingerprint(text)}_", own_names)


def is_house_rule(rule_id: str) -> bool:
    """Tell whether an id is such as a table's calculator has."""
    return rule_id.partition(".")[2].startswith(_PREFIX)


def find_rule(store: Store, rule_id: str) -> AnyRule | None:
    """Return one of the book's rules or the table's, if there is one of that id."""
    if rule_id in store.book.rules:
        return store.book.rules[rule_id]
    text = store.read(CALCULATORS)
    return compiled(store.book, text).calculators.get(rule_id) if text else None


def offered_names(store: Store) -> "list[Offered]":
    """List the numbers that a formula may use, with the chosen character's values."""
    save = store.chosen()
    return compiled(store.book, "").names(save and save.state, store.now, store.positions())


def told(mistakes: "Sequence[Mistake]") -> list[Text]:
    """Put the first few mistakes into words, each with its line."""
    lines = [Text(f"Line {it.line}", f"{it.line}行目") + COLON + it.message for it in mistakes[:_MOST_MISTAKES]]
    more = len(mistakes) - _MOST_MISTAKES
    return lines + [Text(f"And {more} more.", f"ほか{more}件。")] * (more > 0)


def sample(book: Book) -> Text:
    """Write a formula, a check and a table to start from, in the book's own names."""
    empty = compiled(book, "")
    vitals = {it.label.en for screen in book.screens.values() if screen.vitals for it in screen.vitals.values.values()}
    # An ability reads best, and is likely to have three letters or not to be among the vitals.
    held = (it.label for it in empty.names(None, 0, {}) if not getattr(empty.scope.get(it.label.en), "asked", False))
    names = sorted(held, key=lambda it: (not re.fullmatch("[A-Z]{3}", it.en), it.en in vitals))
    one, other = [*names, Text("{Might}", "【腕力】"), Text("{Wits}", "【機転】")][:2]
    target = getattr(empty.scope.get(one.en), "usual", 0) + 8
    return Text(
        f"Head start = {one.en} × 2 + {other.en}\n\n"
        f"```check Gamble\n2D6 + {one.en} + {{Stake}} >= {target}\nJackpot (success): double 6\n```\n\n"
        "```table Omens\n1D6 | Omen\n1-4 | Nothing stirs\n5-6 | A crow follows you\n```",
        f"先手値 ＝ {one.ja}×2＋{other.ja}\n\n"
        f"```判定 大勝負\n2D6＋{one.ja}＋【賭け金】 ≧ {target}\n大当たり（成功）: 6のゾロ目\n```\n\n"
        "```表 前兆表\n1D6 | 前兆\n1-4 | 何も起きない\n5-6 | カラスがついてくる\n```",
    )
