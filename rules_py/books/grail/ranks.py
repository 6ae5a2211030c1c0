"""Ability scores and their ranks (◆能力値)."""

from typing import Annotated, NamedTuple

from rules_py.core import Grid, OneOf, Table, Text, lookup, rule

from .terms import TYPES, Score, Type

__all__ = ["Rank", "all_ranks", "rank", "ranks_1", "ranks_2", "ranks_3"]

# The lowest score of each rank.
RANKS = {
    1: {"E": 1, "D": 2, "C": 3, "B": 4, "A": 5, "A+": 6, "A++": 7, "EX": 8},
    2: {"E": 1, "D": 2, "C": 3, "B": 4, "A": 5, "EX": 6},
    3: {"E": 1, "D": 3, "C": 5, "B": 7, "A": 9, "EX": 11},
}
# Erratum: TYPE III's scores are said never to reach 10, yet its rank A is 9-10.
ORDINARY_MOST = {1: 8, 2: 6, 3: 10}


class Rank(NamedTuple):
    rank: Annotated[str, Text("Rank", "ランク"), OneOf({name: name for name in RANKS[1]})]


def note_unusual(t: Table, type: int, score: int) -> None:
    """Point out a score above the TYPE's ordinary maximum. Ruling: it is used as it stands."""
    if score > ORDINARY_MOST[type]:
        t.warn(
            f"{score} is above {TYPES[type]}'s ordinary maximum of {ORDINARY_MOST[type]}. It is used as it stands.",
            f"{score}は{TYPES[type]}の通常の上限{ORDINARY_MOST[type]}を超えています。そのままの値で扱います。",
        )


def _scores(type: int, name: str) -> Text:
    low = RANKS[type][name]
    above = [lowest for lowest in RANKS[type].values() if lowest > low]
    if not above:
        return Text(f"{low} or more", f"{low}以上")
    high = above[0] - 1
    return Text(str(low)) if low == high else Text(f"{low}–{high}", f"{low}〜{high}")


@rule("Rank of a score", "能力値のランク")
def rank(t: Table, *, type: Type, score: Score) -> Rank:
    """Give the letter rank of an ability score."""
    name = [name for name, lowest in RANKS[type].items() if score >= lowest][-1]
    scores = _scores(type, name)
    t.note(
        f"In {TYPES[type]}, rank {name} is a score of {scores.en}.",
        f"{TYPES[type]}のランク{name}は、能力値{scores.ja}です。",
    )
    note_unusual(t, type, score)
    t.light({1: ranks_1, 2: ranks_2, 3: ranks_3}[type], name)
    return Rank(name)


def _table(type: int) -> Grid:
    head = (Text("Rank", "ランク"), Text("Score", "能力値"))
    return Grid(head, {name: (name, _scores(type, name)) for name in RANKS[type]})


@lookup("Ranks in TYPE I", "TYPE Iのランク")
def ranks_1() -> Grid:
    """List TYPE I's ranks."""
    return _table(1)


@lookup("Ranks in TYPE II", "TYPE IIのランク")
def ranks_2() -> Grid:
    """List TYPE II's ranks."""
    return _table(2)


@lookup("Ranks in TYPE III", "TYPE IIIのランク")
def ranks_3() -> Grid:
    """List TYPE III's ranks."""
    return _table(3)


@lookup("Ranks in each TYPE", "TYPE別のランク")
def all_ranks() -> Grid:
    """Set the three scales side by side."""
    rows = {name: (name, *(_scores(type, name) if name in RANKS[type] else "—" for type in TYPES)) for name in RANKS[1]}
    return Grid((Text("Rank", "ランク"), *TYPES.values()), rows)
