"""A first scene, of our own making: the field card, upkeep, and the shock of an empty hand.

The check belongs to the base rules, so each is taken as passed, and a drawn card stands for the others' play.
"""

from collections.abc import Callable
from typing import NamedTuple

from rules_py.core import Beat, Card, Good, Move, Scene, Table, Text, Then, Way, rule

from .casting import MayTry, can_cast
from .creation import Power
from .saves.state import Caster
from .terms import RANKS, SUITS, FieldRank, FieldSuit

__all__ = ["FIRST_SCENE"]

_DECK = {
    (suit, rank): Card(f"{card.symbol}{rank}", corner=rank, symbol=card.symbol, red=card.red)
    for suit, card in SUITS.items()
    for rank in RANKS
}
_LIGHT = Text("Light", "明かり")
_LIFT = Text("Lift things", "物を浮かせる")


class Turned(NamedTuple):
    field_suit: FieldSuit
    field_rank: FieldRank
    can_cast: MayTry


@rule("The next field card", "次の場札", odds=())
def next_card(t: Table, *, state: Caster) -> Turned:
    """Draw the field card, and see whether it allows a spell (10-4)."""
    suit, rank = t.draw(_DECK, Text("Field card", "場札"))
    return Turned(suit, rank, can_cast.on(t)(magic_suits=state.magic_suits, field_suit=suit).can_cast)


def _noa(say: Callable[[str, str], str]) -> Caster:
    lift = Power(say(_LIFT.en, _LIFT.ja), 1)
    return Caster(say("Noa", "ノア"), hp=4, magic_suits=("hearts", "diamonds"), powers=(lift,))


def _keeps(state: Caster, effect: Text) -> bool:
    return any(it.name in (effect.en, effect.ja) for it in state.maintained)


def _let_go(state: Caster) -> Caster:
    return state._replace(maintained=())


def _may_cast(result: Turned) -> bool:
    return bool(result.can_cast)


def _maintains(label: Text, effect: Text, beat: str) -> Way:
    return Way(label, [Then(beat)], "maintain", {"effect": effect}, {"effect": effect})


_FOR_LIGHT = [
    Then("glow", Text("A red card: you may try.", "赤いカードです。魔法を試みられます。"), _may_cast),
    Then("stars", Text("A black card: the stars are against you.", "黒いカードです。星回りが合いません。")),
]
_OVER = [
    Then(
        "river",
        Text("Your upkeep ends: the plank falls.", "維持が切れ、板が落ちました。"),
        lambda state: not _keeps(state, _LIFT),
    ),
    Then(
        "book",
        Text("Plank and light both hold.", "板も明かりも持ちこたえました。"),
        lambda state: _keeps(state, _LIGHT),
    ),
    Then("across", Text("The plank holds, in the dark.", "闇の中で、板は持ちこたえました。")),
]
_SHOCK = Text(
    "Your hand is your HP, less one for each effect. If damage empties it, the shock ends them all.",
    "手札は、HPから維持している数を引いた枚数です。ダメージで0枚になると、ショックで維持はすべて解除されます。",
)


def _wound(beat: str, title: Text, text: Text, amount: int) -> Beat:
    way = Way(
        Text(f"Take {amount} damage", f"ダメージ{amount}点を受ける"), _OVER, "take_damage", given={"amount": amount}
    )
    return Beat(beat, title, text, _SHOCK, [way])


FIRST_SCENE = Scene(
    Text("The back way out", "裏の抜け道"),
    Text(
        "You are Noa, Mira's fellow apprentice, with HP 4, hearts and diamonds as magic suits, and a power that lifts "
        "things. Lead Pim, the bandits' kitchen boy, out through their mine. Checks belong to the base rules, so here "
        "you pass them all, and draw each field card in place of the others' play.",
        "あなたはミラの妹弟子ノア。HPは4、魔法スートはハートとダイヤで、物を浮かせる超常能力があります。"
        "山賊にこき使われていた少年ピムを、坑道から逃がしましょう。"
        "判定の手順は基本ルールにあるので、ここではすべて成功とし、"
        "ほかの人が出す場札は、カードを引いて決めます。",
    ),
    _noa,
    switches={"field_suit": "spades", "field_rank": "4"},
    moves=[Move(next_card)],
    cards=True,
    unless=[Then("river", Text("You black out.", "意識が遠のきます。"), lambda state: not state.hp)],
    beats=[
        Beat(
            "dark",
            Text("The mine", "坑道"),
            Text(
                "It is pitch dark. “They hid Mira's spellbook by the gorge,” whispers Pim, “but I'd need a light.” The "
                "field card is a spade.",
                "真っ暗です。「ミラの魔導書は谷のそばに隠してある。明かりがあれば取れるよ」とピムがささやきます。"
                "いまの場札はスペードです。",
            ),
            Text(
                "You may try a spell only while the field card is of one of your magic suits: for you, a red one.",
                "魔法を試みられるのは、場札が自分の魔法スートのときだけです。あなたの場合は赤いカードです。",
            ),
            [Way(Text("Draw the next field card", "次の場札を引く"), _FOR_LIGHT, "next_card")],
        ),
        Beat(
            "stars",
            Text("Footsteps", "足音"),
            Text(
                "You can wait for another card, but the bandits will be closer when they shoot. Or go on blind, and "
                "forget the book.",
                "次の場札を待てますが、そのぶん山賊に距離を詰められます。"
                "魔導書をあきらめ、手探りで進むこともできます。",
            ),
            Text(
                "An arrow from afar will deal 2 damage, and one from close by 3.",
                "遠くからの矢はダメージ2点、近くからなら3点です。",
            ),
            [
                Way(
                    Text("Wait for a card", "次の場札を待つ"),
                    [it._replace(mark="late") for it in _FOR_LIGHT],
                    "next_card",
                ),
                Way(Text("Go on in the dark", "暗いまま進む"), [Then("gorge")]),
            ],
        ),
        Beat(
            "glow",
            Text("A light", "明かり"),
            Text(
                "“I make my hairpin glow.” You are touching it, so the difficulty is 1, and you pass. It will last "
                "only if you maintain it.",
                "「髪飾りを光らせる」と宣言します。触れているので難易度は1、判定は成功です。"
                "ただし、維持しなければすぐに消えます。",
            ),
            Text(
                "It costs a card from your hand, but no HP. You can stop at any time.",
                "手札は1枚減りますが、HPは減りません。維持はいつでもやめられます。",
            ),
            [
                _maintains(Text("Maintain the light", "明かりを維持する"), _LIGHT, "gorge"),
                Way(Text("Let it go out", "消えるに任せる"), [Then("gorge")]),
            ],
        ),
        Beat(
            "gorge",
            Text("The gorge", "谷"),
            Text(
                "The bridge is down, and a river roars below. Your power can hold a plank across, for as long as you "
                "maintain it.",
                "橋は落ち、下では川がうなっています。超常能力で板を浮かせ、維持しているあいだなら渡れます。",
            ),
            Text(
                "A power needs no suit, so the field card does not matter. Its upkeep is a spell's: one card.",
                "超常能力は場札のスートを選びません。維持には、魔法と同じく手札1枚が必要です。",
            ),
            [
                _maintains(Text("Maintain the plank", "板を浮かせて維持する"), _LIFT, "crossing"),
                Way(Text("Jump for the river", "川へ飛び込む"), [Then("river")]),
            ],
            [Then("crossing", when=lambda state: _keeps(state, _LIFT))],
        ),
        Beat(
            "crossing",
            Text("A bowstring creaks", "弓のきしみ"),
            Text(
                "Pim is on the plank, and the archer's check will change the field card. On red you turn the arrow "
                "with a spell. On black it deals 2 damage, or 3 if you waited. Can your hand take that?",
                "ピムは板の上。射手の判定で場札が変わります。赤なら魔法で矢をそらせますが、"
                "黒ならダメージ2点（場札を待っていたら3点）です。いまの手札で耐えられますか。",
            ),
            _SHOCK
            + Text(
                " Putting out the light gives a card back, but loses the book.",
                "明かりを消せば手札は1枚戻りますが、魔導書は取れません。",
            ),
            [
                Way(
                    Text("Draw for a defence spell", "場札を引いて防御魔法"),
                    [
                        Then(
                            "book",
                            Text(
                                "Red, with a light: a gust takes the arrow.",
                                "赤です。明かりの中で、突風が矢をさらいました。",
                            ),
                            lambda state, result: _may_cast(result) and _keeps(state, _LIGHT),
                        ),
                        Then(
                            "across",
                            Text(
                                "Red, with no light: a gust takes the arrow.",
                                "赤です。闇の中で、突風が矢をさらいました。",
                            ),
                            _may_cast,
                        ),
                        Then(
                            "near",
                            Text("Black, and they are close.", "黒です。しかも、敵はすぐそこです。"),
                            lambda marks: "late" in marks,
                        ),
                        Then("far", Text("Black, but they are far off.", "黒です。敵はまだ遠くにいます。")),
                    ],
                    "next_card",
                ),
                Way(
                    Text("Put out the light", "明かりを消す"),
                    [Then("crossing", Text("You refill a card at once.", "すぐに手札を1枚補充できます。"))],
                    "end_effect",
                    when=lambda state: state.maintained[0].name in (_LIGHT.en, _LIGHT.ja),
                ),
            ],
            [Then("gorge", when=lambda state: not _keeps(state, _LIFT))],
        ),
        _wound(
            "far",
            Text("A long shot", "遠矢"),
            Text("No spell comes. The arrow finds your arm.", "魔法は使えません。矢が腕をとらえました。"),
            2,
        ),
        _wound(
            "near",
            Text("Point blank", "至近の矢"),
            Text("No spell comes. The arrow bites deep.", "魔法は使えません。矢が深く突き刺さりました。"),
            3,
        ),
        Beat(
            "book",
            Good("Boy and book", "少年と魔導書"),
            Text(
                "By your light Pim snatches the spellbook from its ledge. You cross, and let the plank and the "
                "light go. Mira will do your chores for a month.",
                "明かりを頼りに、ピムが岩棚の魔導書をつかみ取ります。あなたも渡りきり、板を落として明かりを消しました。"
                "今月の掃除当番はミラに決まりです。",
            ),
            leaves=_let_go,
        ),
        Beat(
            "across",
            Good("Daylight", "外の光"),
            Text(
                "You both crawl over, let the plank drop, and come out into the morning. The book stays behind, but "
                "Pim knows another way in.",
                "2人で這って渡り、板を落として、朝の光の中へ出ました。"
                "魔導書は残してきましたが、ピムは別の入り口も知っているそうです。",
            ),
            leaves=_let_go,
        ),
        Beat(
            "river",
            Text("Downstream", "下流へ"),
            Text(
                "The river takes you both, and spits you out three miles off, with no boots. Pim asks whether magic "
                "is always like this.",
                "2人とも川に呑まれ、ずっと下流に打ち上げられました。靴は両方ありません。"
                "「魔法っていつもこうなの？」とピムが尋ねます。",
            ),
            afresh=True,
        ),
    ],
)
