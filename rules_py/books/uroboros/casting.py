"""Whether a spell may be tried (10-4), and at what difficulty (10-7, 10-8)."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from rules_py.core import (
    HIDDEN,
    Bad,
    Between,
    Chance,
    Flag,
    Good,
    Grid,
    InputError,
    OneOf,
    SomeOf,
    Table,
    Text,
    lookup,
    percentage,
    rule,
)

from .terms import JOKER, MOST_SUITS, RANKS, SUITS, FieldSuit, MagicSuits, named

__all__ = ["CastChance", "Casting", "Difficulty", "can_cast", "cast_chance", "difficulty", "difficulty_table"]

GM_DECIDES = Text("The GM decides", "GMが判断します")
MayTry = Annotated[
    bool | None,
    Text("Magic", "魔法の発動"),
    Flag(Good("You may try", "試みられます"), Bad("Not now", "いまは使えません")),
]
GmCall = Annotated[Text | None, Text("Joker on the field", "場札がジョーカー")]


class Casting(NamedTuple):
    """Whether the check may be made. Under a joker `can_cast` is None, and `gm_call` says why."""

    can_cast: MayTry
    gm_call: GmCall = None


@rule("Can I cast now?", "いま魔法を使えるか")
def can_cast(t: Table, *, magic_suits: MagicSuits, field_suit: FieldSuit) -> Casting:
    """A spell may be tried only while the field card's suit is one of the caster's magic suits (10-4, step 1)."""
    if not magic_suits:
        t.note(
            "Without a magic suit, no field card lets you cast.", "魔法スートがなければ、どの場札でも魔法は使えません。"
        )
        return Casting(can_cast=False)
    if field_suit == JOKER:
        t.warn(
            "A joker has no suit, and the rules do not say whether it allows magic. Ask the GM.",
            "ジョーカーにはスートがなく、魔法を使えるかどうかはルールに書かれていません。GMに確認してください。",
        )
        return Casting(None, GM_DECIDES)
    field, yours = SUITS[field_suit], named(magic_suits)
    if field_suit in magic_suits:
        t.note(
            f"The field card is {field.en}, which is among your magic suits ({yours.en}).",
            f"場札は{field.ja}で、魔法スート（{yours.ja}）と一致します。",
        )
        t.note(
            "That allows the check. You must still pass it.",
            "これで判定を行えます。発動するのは判定に成功したときです。",
        )
    else:
        t.note(
            f"The field card is {field.en}, which is not among your magic suits ({yours.en}).",
            f"場札は{field.ja}で、魔法スート（{yours.ja}）と一致しません。",
        )
        t.note("The stars are against you: no check can be made.", "星回りが悪く、判定そのものを行えません。")
    return Casting(field_suit in magic_suits)


Jokers = Annotated[int, Text("Jokers in the deck", "ジョーカーの枚数"), Between(1, 2)]


class CastChance(NamedTuple):
    """How a whole deck divides."""

    chance: Annotated[float, Text("You may try", "試みられる確率"), Chance()]
    joker: Annotated[float, Text("Joker: the GM decides", "ジョーカー（GMが判断）"), Chance()]


@rule("Chance of a field card that allows magic", "魔法を使える場札になる確率")
def cast_chance(
    t: Table,
    *,
    suits: Annotated[int, Text("Magic suits", "魔法スートの数"), Between(1, MOST_SUITS)],
    jokers: Jokers = 2,
) -> CastChance:
    """The chance that a card taken at random from the whole deck is of a magic suit, with the jokers' share apart."""
    deck = len(SUITS) * len(RANKS) + jokers
    chance = len(RANKS) * suits / deck
    t.note(f"13 × {suits} ÷ (52 + {jokers}) = {len(RANKS) * suits}/{deck} ≈ {percentage(chance)}")
    share = f"{jokers}/{deck} ≈ {percentage(jokers / deck)}"
    t.note(f"Jokers, counted apart: {share}", f"ジョーカーは別に数えます：{share}")
    return CastChance(chance, jokers / deck)


LEVELS = {
    1: Text("1 (Normal)", "1（普通）"),
    2: Text("2 (Hard)", "2（困難）"),
    3: Text("3 (Very hard)", "3（至難）"),
    4: Text("4 (Extreme)", "4（超難）"),
}
EFFECTS = {
    "touch": (1, Text("Needs touch", "触れてかける")),
    "in_sight": (1, Text("Target in sight", "視界内の目標")),
    "out_of_sight": (2, Text("Target out of sight", "視界外の目標")),
    "area": (2, Text("Covers the area round the target", "目標の周囲も巻き込む")),
    "rejoin": (2, Text("Rejoins a severed limb", "切れた手足をつなぐ")),
    "create": (2, Text("Makes a temporary object", "品物を一時的に作る")),
    "transmute": (3, Text("Changes an object's material", "物の材質を変える")),
    "transform": (3, Text("Turns wholly into another creature", "別の生き物への完全な変身")),
    "space": (3, Text("Controls space", "空間の操作")),
    "regrow": (3, Text("Regrows a lost limb or organ", "失った手足・器官の再生")),
    "time": (4, Text("Controls time", "時間の操作")),
    "revive": (4, Text("Raises the dead", "死者の蘇生")),
}
Level = Annotated[int, OneOf(LEVELS)]
Effects = Annotated[
    Sequence[str],
    Text("What the spell does", "魔法の内容"),
    SomeOf({key: label for key, (_, label) in EFFECTS.items()}, 1, repeats="merge"),
]


class Difficulty(NamedTuple):
    """The difficulty of a spell, for both sides."""

    difficulty: Annotated[Level, Text("Cast at", "発動の難易度")]
    resist: Annotated[Level, Text("Resisted at", "防御・抵抗の難易度")]
    floor: Annotated[Level, Text("Lowest allowed", "最低の難易度"), HIDDEN]


@rule("A spell's difficulty", "魔法の難易度")
def difficulty(
    t: Table,
    *,
    effects: Effects,
    declared: Annotated[Level | None, Text("Caster raises it to", "術者が上げる難易度")] = None,
    gm: Annotated[Level | None, Text("GM overrides the table", "GMが表と違う難易度にする")] = None,
) -> Difficulty:
    """The table guides the GM, the caster may go higher (10-7), and the defender must match it (10-8)."""
    for level, label in (EFFECTS[effect] for effect in effects):
        t.note(label + Text(f": {level}", f"：{level}"))
    # Ruling: the highest row counts.
    rows = [EFFECTS[effect][0] for effect in effects]
    floor = max(rows)
    if len(rows) > 1:
        t.note(f"Only the highest counts: {floor}.", f"合計はせず、最も高い{floor}を使います。")
    t.light(difficulty_table, floor)
    if gm is not None:
        floor = gm
        t.note(f"The table is a guide, and the GM sets {gm}.", f"表は目安です。GMは{gm}と決めました。")
    if declared is not None and declared < floor:
        raise InputError(
            "declared",
            f"A caster can only raise the difficulty. Choose {floor} or more, or none.",
            f"術者は難易度を下げられません。{floor}以上を選ぶか、指定なしにしてください。",
        )
    level = declared or floor
    if level > floor:
        t.note(f"The caster raises it from {floor} to {level}.", f"術者が{floor}から{level}に上げます。")
    with t.tagged("defence"):
        t.note(f"Whoever defends or resists also checks at {level}.", f"防御・抵抗する側も難易度{level}で判定します。")
    return Difficulty(level, level, floor)


@lookup("Spell difficulty", "魔法難易度表")
def difficulty_table() -> Grid:
    """The guide to difficulty (10-7)."""
    return Grid(
        [Text("Difficulty", "難易度"), Text("What the spell does", "魔法の内容")],
        {
            level: [name, Text(" · ", "／").join(label for row, label in EFFECTS.values() if row == level)]
            for level, name in LEVELS.items()
        },
    )
