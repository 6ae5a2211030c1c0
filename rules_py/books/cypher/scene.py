"""A first scene, of our own making: a character is made and equipped for a job.

The source lacks the ability table and the classes, so the scores and both classes are ours. The prices and the
armour's penalty are those of its example (1.10).
"""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from rules_py.core import Beat, Good, Move, Scene, Table, Text, Then, Way, Words, rule, squeeze

from .cards import CHANGE, INSIDE, OUTSIDE, Deal, place_cards
from .combat import EVADE
from .deck import Tarot
from .equipment import money
from .saves.sheet import character_sheet
from .saves.state import Cards, Changes, Character, HeldSkills, HeldWeapons, Progress, Totals
from .terms import Silver

__all__ = ["FIRST_SCENE"]

_DAGGER = Text("Dagger", "ダガー")
_KNIFE = Text("Knife", "ナイフ")
_TOOLS = Text("Thief's tools", "シーフツール")
_LEATHER = Text("Leather armour", "レザーアーマー")
_SHARE = 40


class Dealt(NamedTuple):
    outside: Annotated[Tarot, OUTSIDE]
    inside: Annotated[Tarot, INSIDE]
    change: Annotated[Tarot, CHANGE]
    silver: Annotated[Silver, Text("Money", "所持金")]
    state: Character


@rule("The three cards", "3カード", odds=())
def deal(t: Table, *, state: Character) -> Dealt:
    """Draw and place the cards (1.3), which give the starting money (1.9)."""
    cards = place_cards.on(t)(deal=Deal())[:3]
    silver = money.on(t)(cards=cards, level=state.first_level).silver
    return Dealt(*cards, silver, state._replace(cards=Cards(*cards)))


class Trained(NamedTuple):
    max_hp: Annotated[int | None, Text("Maximum HP", "最大HP")]
    evade: Annotated[int | None, EVADE]
    state: Character


@rule("The class", "クラス", odds=())
def train(
    t: Table,
    *,
    state: Character,
    class_name: Annotated[str, Text("Class", "クラス"), Words(40)],
    class_card: Annotated[Tarot, Text("Class card", "対応カード")],
    changes: Annotated[Changes, Text("Score changes", "能力値の増減")],
    skills: HeldSkills,
    weapons: HeldWeapons,
) -> Trained:
    """Write a class on the sheet, with its whole skill set (1.4, 1.5)."""
    t.caption(Text("Class: ", "クラス：") + class_name)
    made = state._replace(
        class_name=class_name, class_card=class_card, class_changes=changes, skills=skills, weapons=weapons
    )
    figures = character_sheet.on(t)(state=made).figures
    return Trained(figures.max_hp, figures.evade, made)


def _lio(say: Callable[[str, str], str]) -> Character:
    return Character(
        say("Lio", "リオ"),
        totals=Totals(STR=12, AGI=16, DEX=14, INT=11, SEN=12, VIT=12, MEN=11),
        progress=Progress(first_level=1, experience=100),
        notes=say(
            "The scores and the class are this site's own, not the book's.",
            "能力値とクラスは本サイト独自のもので、本のデータではありません。",
        ),
    )


def _takes_class(name: Text, card: int, ability: str, in_japanese: str, says: Text) -> Way:
    skills = [
        {"name": _KNIFE, "growth": "2/3", "ability": "DEX"},
        {"name": Text("Evade", "回避"), "growth": "1/2", "ability": "AGI"},
        {"name": Text("Light Armour", "軽鎧")},
        {"name": f"{ability}+1"},
    ]
    weapons = [{"name": _DAGGER, "skill": _KNIFE}]
    inputs = {"class_name": name, "class_card": card, "changes": {ability: 1}, "skills": skills, "weapons": weapons}
    return Way(
        name + Text(f": {ability}+1", f"：{in_japanese}＋1"),
        [Then("basics", says)],
        "train",
        {"class_card": card},
        inputs,
    )


def _owns(state: Character, item: Text) -> bool:
    return any(squeeze(line.item) in (squeeze(item.en), squeeze(item.ja)) for line in state.purchases)


def _buys(item: Text, price: int, beat: str) -> Way:
    label = item + Text(": ", "：") + f"{price}\N{NO-BREAK SPACE}ST"
    return Way(
        label,
        [Then(beat)],
        "buy",
        {"items": [{"item": item, "price": price}]},
        when=lambda state: not _owns(state, item),
    )


def _can_pick_locks(state: Character) -> bool:
    return _owns(state, _TOOLS) and (character_sheet(state=state).figures.evade or 0) >= 3


def _can_guard(state: Character) -> bool:
    return _owns(state, _LEATHER) and state.armour < 0 and (character_sheet(state=state).figures.max_hp or 0) >= 9


_POSTS = Text(
    "The picklock needs thief's tools and evade 3. The guard needs leather armour and 9 HP.",
    "鍵開け役にはシーフツールと回避値3、護衛役にはレザーアーマーと最大HP9が必要です。",
)

FIRST_SCENE = Scene(
    Text("Help wanted", "人手求む"),
    Text(
        "K is hiring two hands for a three-day trip to a sunken mint. ",
        "Kさんのキャラクターが、沈んだ造幣所へ3日の旅に出る仲間を募っています。",
    )
    + _POSTS
    + Text(
        " Make Lio fit one post. The source lacks the ability table and the classes, so Lio's scores and both classes "
        "are ours.",
        "リオをどちらかの役に仕上げましょう。"
        "能力値決定表とクラスは原典にないため、リオの能力値と2つのクラスは本サイト独自のものです。",
    ),
    _lio,
    moves=[Move(deal), Move(train)],
    cards=True,
    beats=[
        Beat(
            "cards",
            Text("Three cards", "3カード"),
            Text(
                "Who is Lio? Draw three cards, and choose which is the face that the world sees, and which the true "
                "self.",
                "リオはどんな人物でしょうか。3枚を引き、どれを表の顔に、どれを本当の自分にするか選びます。",
            ),
            Text(
                "Place them as you please. Their numbers set the purse, (80 − their total) × 2 at level 1, so low "
                "cards are rich.",
                "置き方は自由です。1レベルの所持金は（80 − ナンバーの合計）× 2なので、数字が小さいほど裕福です。",
            ),
            [
                Way(
                    Text("Draw three cards", "3枚引く"),
                    [Then("class", Text("Lio has {result.silver} ST.", "所持金は{result.silver} STです。"))],
                    "deal",
                )
            ],
        ),
        Beat(
            "class",
            Text("A class", "クラス"),
            Text(
                "Lio has AGI 16 and VIT 12, and both classes teach Evade at level 1. ",
                "リオは敏捷力16、生命力12です。どちらのクラスも「回避」は1レベルです。",
            )
            + _POSTS,
            Text(
                "Evade is the AGI modifier plus the skill, and the modifier rises at 17. HP is (VIT + 8) × 2 ÷ 5, "
                "rounded up. A picklock's kit costs 69 ST in all, and a guard's 59.",
                "回避値は敏捷力の修正＋技能レベルで、修正は17で上がります。最大HPは（生命力＋8）× 2 ÷ 5の繰り上げです。"
                "装備の合計は、鍵開け役が69 ST、護衛役が59 STです。",
            ),
            [
                _takes_class(
                    Text("Prowler", "忍び手"),
                    18,
                    "AGI",
                    "敏捷力",
                    Text("AGI 17 has a modifier of +2.", "敏捷力17の修正は＋2です。"),
                ),
                _takes_class(
                    Text("Warden", "守り手"),
                    4,
                    "VIT",
                    "生命力",
                    Text("VIT 13 gives 8.4 HP, which rounds up.", "生命力13なら最大HPは8.4で、端数は繰り上げます。"),
                ),
            ],
        ),
        Beat(
            "basics",
            Text("The market", "市場"),
            Text(
                "K takes nobody without a dagger (10 ST) and three days' food (3 ST a day).",
                "ダガー（10 ST）と保存食3日分（1日3 ST）がなければ、どちらの役にも就けません。",
            ),
            Text(
                "Nobody may borrow, so buy what you must have first.", "借金はできないので、欠かせない物から買います。"
            ),
            [
                Way(
                    Text("Buy both: 19 ST", "両方買う：19 ST"),
                    [Then("gear")],
                    "buy",
                    {
                        "items": [
                            {"item": _DAGGER, "price": 10},
                            {"item": Text("Day's food", "保存食"), "price": 3, "quantity": 3},
                        ]
                    },
                ),
                Way(Text("Go without", "買わずに行く"), [Then("porter")]),
            ],
            [Then("gear", when=lambda state: _owns(state, _DAGGER) and _owns(state, Text("Day's food", "保存食")))],
        ),
        Beat(
            "gear",
            Text("The outfitter", "装備屋"),
            _POSTS + Text(" Buy what you want, then go and see K.", "買い物が済んだら、面接に向かいましょう。"),
            Text(
                "Leather takes 1 off AGI, which may cost a point of evade. What you cannot afford is greyed out. Spare "
                "silver may have a use yet.",
                "レザーアーマーは敏捷力を1下げるので、回避値が下がることがあります。買えない物は押せません。"
                "残った銀貨にも使い道があるかもしれません。",
            ),
            [
                _buys(_TOOLS, 50, "gear"),
                _buys(_LEATHER, 40, "fitting"),
                Way(
                    Text("Go and see K", "面接に行く"),
                    [
                        Then(
                            "share",
                            Text("Tools and evade 3: you are the picklock.", "ツールと回避値3。鍵開け役に採用です。"),
                            _can_pick_locks,
                        ),
                        Then(
                            "share",
                            Text("Armour and 9 HP: you are the guard.", "鎧と最大HP9。護衛役に採用です。"),
                            _can_guard,
                        ),
                        Then("porter", Text("Lio fits neither post.", "どちらの条件も満たしていません。")),
                    ],
                ),
            ],
        ),
        Beat(
            "fitting",
            Text("The fitting", "試着"),
            Text("It creaks. Put it on, and watch your evade.", "革がきしみます。着てみて、回避値を確かめましょう。"),
            Text(
                "AGI 15 and 16 have the same modifier, but 16 and 17 do not.",
                "敏捷力15と16の修正は同じですが、16と17では違います。",
            ),
            [
                Way(
                    Text("Wear it: AGI −1", "着る：敏捷力−1"),
                    [
                        Then(
                            "gear",
                            Text("AGI in armour is {result.armoured}.", "防具を着た敏捷力は{result.armoured}です。"),
                        )
                    ],
                    "wear_armour",
                    {"armour": -1},
                ),
                Way(Text("Carry it", "着ずに持ち歩く"), [Then("gear")]),
            ],
        ),
        Beat(
            "share",
            Text("One more thing", "もう1つの話"),
            Text(
                "K, who has spent every coin, coughs. “Pay 40 ST for the boat, and you get a share in place of a "
                "wage.”",
                "有り金を使い果たした雇い主が、咳払いをします。"
                "「船代の40 STを出してくれたら、日当ではなく分け前にするよ」",
            ),
            Text(
                "Only a lucky draw leaves that much, and you cannot borrow it.",
                "それだけ残るのは、カードに恵まれたときだけです。借金はできません。",
            ),
            [
                Way(
                    Text("Pay 40 ST", "40 ST払う"),
                    [Then("partner")],
                    "change_money",
                    {"direction": "pay", "amount": _SHARE},
                ),
                Way(
                    Text("Take the wage", "日当でいい"),
                    [
                        Then("picklock", Text("The picklock signs.", "鍵開け役として契約しました。"), _can_pick_locks),
                        Then("guard", Text("The guard signs.", "護衛役として契約しました。")),
                    ],
                ),
            ],
        ),
        Beat(
            "partner",
            Good("Partner", "共同出資者"),
            Text(
                "Lio owns half a leaking boat, and half of whatever lies in the mint. K is sure that it will work out.",
                "水漏れする船の半分と、造幣所に眠る何かの半分がリオのものです。相棒は「何とかなるさ」と笑っています。",
            ),
        ),
        Beat(
            "picklock",
            Good("Picklock", "鍵開け役"),
            Text(
                "Lio will go first, past every trap, with light feet and no armour to speak of.",
                "リオは身軽さだけを頼りに、罠だらけの通路の先頭を行くことになりました。",
            ),
        ),
        Beat(
            "guard",
            Good("Guard", "護衛役"),
            Text(
                "Lio will hold the door. K mentions, once the boat has left, what it must be held against.",
                "リオは扉を守ります。何から守るのかを聞かされたのは、船が岸を離れてからでした。",
            ),
        ),
        Beat(
            "porter",
            Text("Porter", "荷物持ち"),
            Text(
                "K sighs, and points to the luggage. It pays in soup, but every legend starts somewhere.",
                "雇い主はため息をつき、荷物の山を指さしました。"
                "報酬はスープだけですが、伝説はたいていこんなふうに始まります。",
            ),
        ),
    ],
)
