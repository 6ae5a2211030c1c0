"""The rulings of ours that a table may read the other way. The first reading of each is the book's."""

from rules_py.core import OneOf, Setting, Text, figure

__all__ = [
    "ACE_CAST",
    "COMBINED_LIMIT",
    "CREATION_LIMIT",
    "LEAST_HAND",
    "POWER_PAIRS",
    "POWER_PRICE",
    "RATING_MOVES",
    "ace_class",
    "moved_by",
]

LEAST_HAND = Setting(
    "least_hand",
    Text("Maintaining and your hand", "維持と手札"),
    OneOf(
        {
            "one": Text("One card must stay in hand", "手札を1枚以上残す"),
            "none": Text("You may maintain until you hold no cards", "手札が0枚になるまで維持できる"),
        }
    ),
    "one",
    see="casting/#maintaining",
)
ACE_CAST = Setting(
    "ace_cast",
    Text("A spell cast with an ace", "Aで発動した魔法"),
    OneOf(
        {
            "number": Text("Counts it as a number card, worth 1", "数札として1とする"),
            "face": Text("Counts it as a face card, worth 2", "絵札として2とする"),
        }
    ),
    "number",
    see="spells/#enhancing",
)
CREATION_LIMIT = Setting(
    "creation_limit",
    Text("The limit of +2 at creation", "作成時の＋2の上限"),
    OneOf(
        {
            "each": Text("Is for each power", "超常能力1つごと"),
            "total": Text("Is for all of them together", "すべての超常能力の合計"),
        }
    ),
    "each",
    see="powers/#advanced",
)
POWER_PAIRS = Setting(
    "power_pairs",
    Text("Two face cards for a power", "超常能力に払う絵札2枚"),
    OneOf(
        {
            "any": Text("May be of any suits", "スートは問わない"),
            "same_suit": Text("Must be of the same suit", "同じスートに限る"),
        }
    ),
    "any",
    see="powers/#advanced",
)
POWER_PRICE = Setting(
    "power_price",
    Text("A point of a power's rating costs", "性能値1点に必要な経験点"),
    OneOf(
        {
            "rating": Text("(present rating + 1) × 10", "（いまの性能値＋1）×10点"),
            "ceiling": Text("(the ceiling of 4 + 1) × 10: always 50", "（上限の4＋1）×10で、つねに50点"),
        }
    ),
    "rating",
    see="powers/#growth",
)
RATING_MOVES = Setting(
    "rating_moves",
    Text("A rating moves the field card", "性能値で場札を動かす幅"),
    OneOf(
        {
            "up_to": Text("By any amount up to the rating", "性能値以内で自由"),
            "exactly": Text("By exactly the rating, or not at all", "性能値ちょうどか、動かさないか"),
        }
    ),
    "up_to",
    see="using-powers/#rating",
)
COMBINED_LIMIT = Setting(
    "combined_limit",
    Text("A power and a tool together", "超常能力と道具を併用した性能値"),
    OneOf(
        {
            "none": Text("May pass rating 4", "4を超えてもよい"),
            "four": Text(
                "Stop at 4, or at the tool's own rating if that is higher", "4まで（道具の性能値が5以上ならその値）"
            ),
        }
    ),
    "none",
    see="using-powers/#with-tools",
)


@figure
def moved_by() -> Text:
    """How far a rating moves the field card."""
    return Text("as much as", "の範囲で") if RATING_MOVES.value == "up_to" else Text("exactly", "ちょうど")


@figure
def ace_class() -> Text:
    """What an ace counts as in a spell."""
    return Text("number card", "数札") if ACE_CAST.value == "number" else Text("face card", "絵札")
