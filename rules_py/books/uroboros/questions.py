"""Practice questions, each aimed at a mistake that newcomers make."""

from random import Random

from rules_py.core import Ask, Text, question

from .casting import EFFECTS, difficulty
from .creation import BUYING_CARDS, JOKERS, hand_buys
from .growth import power_cost, suit_cost
from .powers import combined_rating
from .spells import KINDS, detection, enhancing_spell, spell_guide
from .terms import FACES, JOKER, JOKER_CARD, RANK_CARDS, SUITS, named
from .upkeep import hand_size, still_maintained

# The first set of questions follows this order, so the basics come first.
__all__ = [  # noqa: RUF022
    "right_moment",
    "hand_while_maintaining",
    "enhanced_by_card",
    "highest_row",
    "losing_upkeep",
    "power_with_tool",
    "growing_a_power",
    "cards_for_suits",
    "secret_difficulty",
    "growing_suits",
]


@question(
    spell_guide, "can_cast", see="spells/#attack-and-defence", topic=Text("When you may cast", "魔法を使えるとき")
)
def right_moment(r: Random) -> Ask:
    """A defence spell needs no turn, but it still needs the suit."""
    suits = r.sample(list(SUITS), r.randint(1, 2))
    field = r.choice([*suits, *suits, *SUITS])
    kind = r.choice(["attack", "defence"])
    own_turn = kind == "attack" and r.choice([True, False])
    moment = (
        Text("It is your turn.", "自分の行動順番です。")
        if own_turn
        else Text("It is an enemy's turn, and it attacks you.", "敵の行動順番で、攻撃を受けました。")
    )
    yours, card = named(suits), SUITS[field].symbol
    rank = r.choice(list(RANK_CARDS))
    spell = "an attack" if kind == "attack" else "a defence"
    return Ask(
        Text(
            f"Your magic suits: {yours.en}. The field card is {rank}{card}. {moment.en} May you try {spell} spell?",
            f"魔法スートは{yours.ja}、場札は{card}{rank}です。{moment.ja}{KINDS[kind].name.ja}魔法を試みられますか？",
        ),
        {"kind": kind, "magic_suits": suits, "field_suit": field, "own_turn": own_turn},
    ).explained(without=["effect"])


@question(enhancing_spell, "enhanced", see="spells/#enhancing", topic=Text("Enhancing spells", "強化魔法"))
def enhanced_by_card(r: Random) -> Ask:
    """The card's class counts, not its number, and an ace is a number card."""
    rank, rating = r.choice(["A", "A", "7", "10", *FACES, JOKER]), r.randint(0, 3)
    card = RANK_CARDS.get(rank, JOKER_CARD)
    return Ask(
        Text(
            f"You enhance a sword of rating {rating}. The card that you cast with: {card.en}. What is its rating now?",
            f"性能値{rating}の剣に、{card.ja}を出して強化魔法をかけました。性能値はいくつになりますか？",
        ),
        {"rating": rating, "rank": rank},
    )


@question(difficulty, "difficulty", see="difficulty/#table", topic=Text("A spell's difficulty", "魔法の難易度"))
def highest_row(r: Random) -> Ask:
    """Rows of the difficulty table do not add."""
    effects = [
        r.choice(["in_sight", "out_of_sight", "area"]),
        r.choice(["rejoin", "create", "transmute", "regrow", "time"]),
    ]
    first, second = (EFFECTS[effect][1] for effect in effects)
    return Ask(
        Text(
            f"Two things are true of a spell: “{first.en}” and “{second.en}”. By the table, what is its difficulty?",
            f"「{first.ja}」と「{second.ja}」の両方に当てはまる魔法です。表に従うと、難易度はいくつですか？",
        ),
        {"effects": effects},
    ).explained(without=["defence"])


@question(hand_size, "hand", see="casting/#maintaining", topic=Text("Your hand while maintaining", "維持中の手札"))
def hand_while_maintaining(r: Random) -> Ask:
    """Spells and powers both cost a card."""
    spells, powers = r.randint(1, 2), r.randint(0, 1)
    hp = r.randint(spells + powers + 1, 7)
    return Ask(
        Text(
            f"You have HP {hp} and maintain {'two spells' if spells > 1 else 'a spell'}{' and a power' * powers}. "
            "How many cards do you refill your hand to?",
            f"HPは{hp}で、魔法を{spells}つ{'と超常能力を1つ' * powers}維持しています。手札は何枚まで補充できますか？",
        ),
        {"hp": hp, "maintained": spells + powers},
    )


@question(still_maintained, "holds", see="casting/#ending", topic=Text("When maintaining ends", "維持の終了"))
def losing_upkeep(r: Random) -> Ask:
    """Only a full hand, or one emptied by damage, ends upkeep."""
    hp = r.randint(4, 6)
    event, held = r.choice([("refill", hp), ("refill", hp - 1), ("damage", 0), ("damage", 1), ("play", 0)])
    what = {
        "refill": Text(
            f"With HP {hp}, you refill your hand to {held}.", f"HPは{hp}で、手札を{held}枚まで補充しました。"
        ),
        "damage": Text(f"Damage brings your hand down to {held}.", f"ダメージを受けて、手札が{held}枚になりました。"),
        "play": Text("You play the last card in your hand for a check.", "判定のために、手札の最後の1枚を出しました。"),
    }[event]
    return Ask(
        Text(
            f"You maintain one spell. {what.en} What happens to it?",
            f"魔法を1つ維持しています。{what.ja}魔法はどうなりますか？",
        ),
        {"hp": held + 1 if event == "damage" else hp, "maintained": 1, "event": event, "held": held},
    ).explained(without=[] if event == "refill" else ["hand"])


@question(detection, "learns", see="spells/#detection", topic=Text("Detection spells", "探知魔法"))
def secret_difficulty(r: Random) -> Ask:
    """Meeting the secret difficulty is enough."""
    hidden = r.randint(2, 3)
    declared = hidden + r.choice([-1, -1, 0, 0, 1])
    return Ask(
        Text(
            f"You cast a detection spell at difficulty {declared} and succeed. The GM had secretly set {hidden}. "
            "Do you learn what you wanted?",
            f"難易度{declared}を宣言して探知魔法に成功しました。GMがひそかに決めた難易度は{hidden}です。情報は得られますか？",
        ),
        {"declared": declared, "hidden": hidden},
    )


@question(combined_rating, "rating", see="using-powers/#with-tools", topic=Text("Powers with tools", "超常能力と道具"))
def power_with_tool(r: Random) -> Ask:
    """The two ratings do not add, and a tool of rating 0 gives nothing."""
    power, tool = r.randint(2, 4), r.choice([0, 0, 1, 2, 3])
    return Ask(
        Text(
            f"You use a power of rating {power} together with a tool of rating {tool}. What rating does the check use?",
            f"性能値{power}の超常能力と、性能値{tool}の道具を併用します。判定に使う性能値はいくつですか？",
        ),
        {"power": power, "tool": tool},
    )


@question(suit_cost, "xp", see="magic/#growth", topic=Text("Gaining magic suits", "魔法スートの成長"))
def growing_suits(r: Random) -> Ask:
    """Every step is paid for."""
    current, target = sorted(r.sample(range(4), 2))
    return Ask(
        Text(
            f"How much experience takes your number of magic suits from {current} to {target}?",
            f"魔法スートを{current}個から{target}個に増やすには、経験点が何点必要ですか？",
        ),
        {"current": current, "target": target},
    )


@question(power_cost, "xp", see="powers/#growth", topic=Text("Raising a power", "超常能力の成長"))
def growing_a_power(r: Random) -> Ask:
    """The price follows the present rating."""
    current, target = sorted(r.sample(range(1, 5), 2))
    return Ask(
        Text(
            f"How much experience raises a power from rating {current} to {target}?",
            f"超常能力の性能値を{current}から{target}に上げるには、経験点が何点必要ですか？",
        ),
        {"current": current, "target": target},
    )


@question(
    hand_buys, "most_suits", see="magic/#advanced", topic=Text("Buying suits with cards", "手札での魔法スート取得")
)
def cards_for_suits(r: Random) -> Ask:
    """Face cards must share a suit, and a joker is spent only once."""
    hand = r.sample([card for card in BUYING_CARDS if card not in JOKERS], r.randint(2, 4)) + [JOKERS[0]] * r.randint(
        0, 1
    )
    dealt = Text(", ", "、").join(JOKER_CARD if card in JOKERS else BUYING_CARDS[card] for card in hand)
    return Ask(
        Text(
            f"In advanced creation, your cards other than number cards are {dealt.en}. "
            "How many magic suits can you buy at most?",
            f"アドバンスド作成で、数札以外の手札は{dealt.ja}です。魔法スートは最大でいくつ取得できますか？",
        ),
        {"hand": hand},
    ).explained(
        without=["powers"],
        last=lambda buys: (
            Text(
                "Each card, even a joker, is spent only once. Suits at most: ",
                "どのカードも、ジョーカーも含めて使えるのは一度だけです。取得できるスートの最大数：",
            )
            + str(buys.most_suits)
            if buys.most_suits
            else None
        ),
    )
