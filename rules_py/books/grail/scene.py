"""A first scene, of our own making: two exchanges of blows in TYPE II.

The source does not price Luck's effects, so what it buys here is the scene's game master's offer.
"""

from collections.abc import Callable

from rules_py.core import Bad, Beat, Good, Scene, Text, Then, Way

from .saves.moves.fighting import Strike
from .saves.state import Member, Roster, by_id

__all__ = ["FIRST_SCENE"]

_ARCHER, _BERSERKER = 1, 2
_PRICE = 2


def _roster(say: Callable[[str, str], str]) -> Roster:
    name = say("Archer", "アーチャー")
    archer = Member(
        name, 20, 20, luck=_PRICE, critical=9, fumble=4, attack=5, defence=4, strength=3, magic=6, fortune=2
    )
    berserker = Member(say("Berserker", "バーサーカー"), 22, 40, attack=5, defence=3, strength=6)
    return Roster(name, (archer._replace(id=_ARCHER), berserker._replace(id=_BERSERKER)), _ARCHER, _BERSERKER)


def _your_turn(state: Roster) -> bool:
    return state.attacker == _ARCHER


def _his_turn(state: Roster) -> bool:
    return state.attacker == _BERSERKER


def _has_luck(state: Roster) -> bool:
    return by_id(state)[_ARCHER].luck >= _PRICE


def _hit(result: Strike) -> bool:
    return result.hit


_SHOT = [
    Then("charge", Text("A hit, for {result.damage} damage.", "命中し、{result.damage}点のダメージです。"), _hit),
    Then("charge", Text("A miss: he bats it into the river.", "外れました。矢は川へ叩き落とされました。")),
]
_BLOW = [
    Then(
        "dawn",
        Text("His second blow is spent, and you have {result.hp} HP.", "2撃目が終わり、残りHPは{result.hp}です。"),
        lambda marks, result: "struck" in marks and not result.dead,
    ),
    Then(
        "opening",
        Text("A hit: you take {result.taken} damage.", "命中し、{result.taken}点を受けました。"),
        _hit,
        "struck",
    ),
    Then(
        "opening", Text("A miss: the axe takes out a lamp post.", "外れました。斧は街灯をなぎ倒します。"), mark="struck"
    ),
]
_SWAP = Text("Swap", "攻守交代")
_MAGIC = Way(Text("Magical attack", "魔術攻撃"), _SHOT, "strike", given={"kind": "magical"})

FIRST_SCENE = Scene(
    Text("Hold the bridge", "橋を守れ"),
    Text(
        "You are Archer, Saber's ally, in TYPE II. She is limping home from her duel, and a wounded Berserker has "
        "picked up her trail. Fell him, or last two of his blows. Your critical value is 9, and your fumble value 4.",
        "あなたはセイバーの同盟者、アーチャーです。ルールはTYPE II。"
        "決闘で傷ついたセイバーを、手負いのバーサーカーが追っています。"
        "橋の上で倒すか、2撃をしのいでください。あなたのクリティカル値は9、ファンブル値は4です。",
    ),
    _roster,
    switches={"type": 2},
    unless=[
        Then("fallen", Text("Your HP is 0.", "HPが0になりました。"), lambda state: not by_id(state)[_ARCHER].hp),
        Then(
            "victory", Text("His HP is 0.", "相手のHPが0になりました。"), lambda state: not by_id(state)[_BERSERKER].hp
        ),
    ],
    beats=[
        Beat(
            "first",
            Text("First shot", "第一射"),
            Text(
                "He has not seen you yet. Blaze away with Magic 6, or take him by surprise with Fortune 2? The GM "
                "gives a surprise attack +4 to hit.",
                "相手はまだ気づいていません。【魔力】6で撃ち抜きますか、【幸運】2で不意を突きますか。"
                "奇襲なら、GMが攻撃判定に＋4を認めます。",
            ),
            Text(
                "You must beat his defence: a tie misses. The kind of attack picks the ability that is added to the "
                "damage roll.",
                "相手の防御判定を上回れば命中で、同値は失敗です。攻撃の種類で、ダメージに足す能力値が決まります。",
            ),
            [
                Way(
                    Text("Surprise attack, +4", "奇襲攻撃（＋4）"),
                    _SHOT,
                    "strike",
                    {"kind": "surprise"},
                    {"active_bonus": 4},
                ),
                _MAGIC,
            ],
            [Then("guard", when=_his_turn)],
        ),
        Beat(
            "charge",
            Text("He charges", "突進"),
            Text("The whole bridge shakes. It is his turn to attack.", "橋全体が揺れます。今度は相手の攻撃です。"),
            Text(
                "Swap makes him the attacker, and you the defender.",
                "攻守交代で、相手が攻撃側、あなたが防御側になります。",
            ),
            [Way(_SWAP, [Then("guard")], "swap")],
            [Then("guard", when=_his_turn)],
        ),
        Beat(
            "guard",
            Text("The axe falls", "振り下ろされる斧"),
            Text(
                "The GM names a price: 2 Luck buys a reduction of 8 on a blow, or +5 on an attack of yours. You hold "
                "{state.members[0].luck} Luck.",
                "GMが条件を出します。ラック2点で、受けるダメージを8点減少するか、自分の攻撃判定に＋5できます。"
                "手持ちのラックは{state.members[0].luck}点です。",
            ),
            Text(
                "A hit deals about 15. Luck is paid only if there is damage. On the site you may also decide once "
                "you have seen it: open Reduction under the result.",
                "当たれば15点ほどです。ラックを払うのはダメージが出たときだけです。"
                "サイトでは、結果の下の「減少」を開けば、ダメージを見てから決められます。",
            ),
            [
                Way(Text("Defend, and save Luck", "ラックを温存して防御"), _BLOW, "strike"),
                Way(
                    Text("Defend, with Luck if hit", "当たればラックで減少"),
                    _BLOW,
                    "strike",
                    given={"reduction": 8, "luck_cost": _PRICE},
                    when=_has_luck,
                ),
            ],
            [Then("charge", when=_your_turn)],
        ),
        Beat(
            "opening",
            Text("An opening", "隙"),
            Text("The axe is stuck in the roadway. Your turn.", "斧が路面に食い込みました。あなたの番です。"),
            Text("Swap again, to become the attacker.", "もう一度攻守交代して、攻撃側に戻ります。"),
            [Way(_SWAP, [Then("second")], "swap")],
            [Then("second", when=_your_turn)],
        ),
        Beat(
            "second",
            Text("Stand or go", "残るか、退くか"),
            Text(
                "He has {state.members[1].hp} HP, and you have {state.members[0].hp}. If this shot does not fell him, "
                "he strikes once more.",
                "相手のHPは{state.members[1].hp}、あなたは{state.members[0].hp}です。"
                "この一射で倒せなければ、もう1撃が来ます。",
            ),
            Text(
                "Your magic deals about 16. Luck spent now cannot soften his next blow.",
                "魔術攻撃のダメージは16点ほどです。ここでラックを使うと、次の一撃は減少できません。",
            ),
            [
                _MAGIC,
                Way(
                    Text("Pay 2 Luck for +5", "ラック2点で＋5"),
                    [Then("lucky", mark="paid")],
                    "pay",
                    {"member": _ARCHER, "points": "luck", "cost": _PRICE},
                ),
                Way(Text("Leap off the bridge", "橋から飛び降りる"), [Then("river")]),
            ],
            [Then("opening", when=_his_turn), Then("lucky", when=lambda marks: "paid" in marks)],
        ),
        Beat(
            "lucky",
            Text("The wind drops", "風がやむ"),
            Text("For one breath, the night is perfectly still.", "ひと呼吸のあいだ、夜が静まり返ります。"),
            Text(
                "The bonus adds to the attack check, and not to the damage.",
                "補正値が足されるのは攻撃判定で、ダメージではありません。",
            ),
            [
                Way(
                    Text("Magical attack, +5", "魔術攻撃（＋5）"),
                    _SHOT,
                    "strike",
                    given={"kind": "magical", "active_bonus": 5},
                )
            ],
            [Then("opening", when=_his_turn)],
        ),
        Beat(
            "victory",
            Good("One Servant fewer", "一騎、脱落"),
            Text(
                "He comes apart in sparks, one stride short of you. Saber owes you her life, and will hate that.",
                "あと一歩のところで、巨体が光の粒になって崩れました。セイバーは命の借りを作り、さぞ悔しがるでしょう。",
            ),
        ),
        Beat(
            "dawn",
            Good("The bridge holds", "橋は落ちず"),
            Text(
                "The sky pales, and his Master calls him off. Saber is safe. He will remember your face.",
                "空が白み、マスターがバーサーカーを呼び戻しました。セイバーは無事です。ただし、顔は覚えられました。",
            ),
        ),
        Beat(
            "river",
            Text("Cold water", "冷たい川"),
            Text(
                "You live, and hear him thunder on toward Saber. Well: only one of you could have had the Grail.",
                "生き延びたあなたの頭上を、足音がセイバーのほうへ遠ざかります。"
                "どのみち、聖杯を手にするのは1組だけです。",
            ),
        ),
        Beat(
            "fallen",
            Bad("A bow on the bridge", "橋に残った弓"),
            Text(
                "Your war is over. Somewhere in the town, your Master starts looking for a new contract.",
                "あなたの聖杯戦争は終わりました。街のどこかで、マスターが再契約の相手を探し始めます。",
            ),
            afresh=True,
        ),
    ],
)
