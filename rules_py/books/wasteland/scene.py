"""A first scene, of our own making: one survivor, one day and one night."""

from collections.abc import Callable, Sequence

from rules_py.core import Bad, Beat, Good, Scene, Text, Then, Way

from .saves.moves.actions import Acted
from .saves.state import EVERYONE, Member, Party
from .session import is_night

__all__ = ["FIRST_SCENE"]

_SORA = 1


def _sora(say: Callable[[str, str], str]) -> Party:
    name = say("Sora", "ソラ")
    sora = Member(name, body=4, agility=6, perception=6, mind=4, weakness=2, mine=True, id=_SORA)
    return Party(name, place=say("Crossroads", "十字路"), food=1, members=(sora,))


def _succeeded(result: Acted) -> bool:
    return result.success


def _is_out(state: Party) -> bool:
    return state.by_id[_SORA].is_out(unique_action=False)


def _is_dawn(state: Party) -> bool:
    return state.cycle > 2


def _tries(label: Text, action: str, won: Then, lost: Then, move: str = "act", **given: int) -> Way:
    then = [
        won._replace(says=Text("Success: ", "成功です。") + (won.says or ""), when=_succeeded),
        lost._replace(says=Text("Failure: ", "失敗です。") + (lost.says or "")),
    ]
    return Way(label, then, move, {"who": _SORA, "action": action}, given)


def _goes_to(label: Text, place: Text, beat: str) -> Way:
    return Way(label, [Then(beat)], "travel", {"to": place}, {"who": EVERYONE})


def _notes_water(amount: int, beat: str) -> Way:
    label = Text(f"Supplies +: water +{amount}", f"物資＋：水＋{amount}")
    return Way(label, [Then(beat)], "stock", {"water_found": amount})


def _seen_and_out(state: Party, marks: Sequence[str]) -> bool:
    return _is_out(state) and "seen" in marks


_NIGHT_HAS_COME = [Then("lights", when=lambda state: is_night(state.cycle))]
_ENDINGS = [
    Then(
        "carried",
        Text("You were seen, but you have collapsed.", "合図は届きましたが、あなたは倒れました。"),
        _seen_and_out,
    ),
    Then("sand", Text("You were not seen, and you have collapsed.", "合図は届かず、あなたは倒れました。"), _is_out),
    Then(
        "riding",
        Text("You were seen, and you are on your feet.", "合図は届き、あなたは持ちこたえました。"),
        lambda state, marks: _is_dawn(state) and "seen" in marks,
    ),
    Then(
        "walking",
        Text("You were not seen, but you are on your feet.", "合図は届きませんでしたが、あなたは持ちこたえました。"),
        _is_dawn,
    ),
]

FIRST_SCENE = Scene(
    Text("Left behind", "置き去り"),
    Text(
        "You are Sora, the caravan's scout, and a sandstorm has cut you off. Your weakness is 2, and at 3 you "
        "collapse. Find water before the night check, and get back to the caravan.",
        "あなたは隊商の斥候ソラです。砂嵐で仲間とはぐれました。衰弱レベルはすでに2で、3になると行動不能です。"
        "夜のチェックまでに水を見つけ、隊商に戻りましょう。",
    ),
    _sora,
    switches={"survival": True, "unique_action": False},
    unless=_ENDINGS,
    beats=[
        Beat(
            "crossroads",
            Text("The crossroads", "十字路"),
            Text(
                "A diner stands in the next area, probably picked clean. Two areas off, beyond a crumbling flyover, "
                "you can see a pump house. Where do you go?",
                "隣のエリアには、荒らされた様子の食堂があります。"
                "2エリア先、崩れかけた高架の向こうにはポンプ場が見えます。"
                "どちらへ向かいますか。",
            ),
            Text(
                "While Run is usable you may move two areas. The pump house is likelier to have water, but the road "
                "may hurt you.",
                "《走る》が使えるうちは2エリア移動できます。水がありそうなのはポンプ場ですが、道中は危険です。",
            ),
            [
                _goes_to(Text("Move to the diner", "食堂へ移動"), Text("Diner", "食堂"), "diner"),
                _goes_to(
                    Text("Move to the pump house", "ポンプ場へ移動"), Text("Pump house", "ポンプ場"), "flyover"
                )._replace(when=lambda state: state.by_id[_SORA].can_run),
            ],
            _NIGHT_HAS_COME,
        ),
        Beat(
            "flyover",
            Text("The flyover", "高架"),
            Text(
                "Halfway across, the concrete groans and tilts. Something that happens on the way is called an event. "
                "Pass a Run check, or take 1 damage.",
                "渡っている途中で、路面がきしんで傾きます。こうした道中の出来事をイベントと呼びます。"
                "《走る》に失敗すると、ダメージ1点を受けます。",
            ),
            Text(
                "You need 6 or less. If you fail, you choose which action to lose: keep Examine for the pump house.",
                "6以下で成功です。失敗したら、使用不可にするアクションを自分で選びます。"
                "《調べる》はポンプ場のために残しましょう。",
            ),
            [
                _tries(
                    Text("Event: Run", "イベント：《走る》"),
                    "run",
                    Then("pump", Text("the span falls behind you.", "背後で橋桁が落ちました。")),
                    Then(
                        "pump",
                        Text("you ride the slab down, and limp on.", "路面ごと滑り落ち、体を引きずって進みます。"),
                    ),
                    "event",
                    harm=1,
                )
            ],
            _NIGHT_HAS_COME,
        ),
        Beat(
            "pump",
            Text("The pump house", "ポンプ場"),
            Text(
                "Something drips in a maze of pipes, and a sealed tank booms when you knock. The GM gives +2 to "
                "either. You have time for one.",
                "入り組んだ配管のどこかで、水の滴る音がします。密閉されたタンクもあります。"
                "修正はどちらも＋2ですが、"
                "試せるのは片方だけです。",
            ),
            Text(
                "The success rate is the ability plus the modifier: 8 to Examine, 6 to Strike. The tank holds more. "
                "A disabled action always fails.",
                "成功率は能力値＋修正で、《調べる》なら8、《殴る》なら6です。水が多いのはタンクです。"
                "使用不可のアクションは必ず失敗します。",
            ),
            [
                _tries(
                    Text("Examine the pipes", "配管を《調べる》"),
                    "examine",
                    Then(
                        "bottle",
                        Text("you trace the drip to a joint.", "水が漏れている継ぎ目を見つけました。"),
                    ),
                    Then("dusk", Text("every pipe you try is dry.", "どの管も乾いていました。")),
                    modifier=2,
                ),
                _tries(
                    Text("Strike the tank", "タンクを《殴る》"),
                    "strike",
                    Then("flood", Text("a seam splits.", "継ぎ目が裂けました。")),
                    Then(
                        "dusk",
                        Text("it rings like a bell, and holds.", "鐘のように鳴っただけでした。"),
                    ),
                    modifier=2,
                ),
            ],
            _NIGHT_HAS_COME,
        ),
        Beat(
            "diner",
            Text("The diner", "食堂"),
            Text(
                "The shelves are bare, but a vending machine lies on its face. The GM fixes the success rate to Strike "
                "it at 5, whatever your Body.",
                "棚は空ですが、自動販売機がうつ伏せに倒れています。"
                "GMは、これを《殴る》ときの成功率を、【肉体】にかかわらず5と決めました。",
            ),
            Text(
                "You need 5 or less. Trying it counts as having acted, whatever you roll.",
                "5以下で成功です。成否にかかわらず、試すと行動済になります。",
            ),
            [
                _tries(
                    Text("Strike the machine", "自販機を《殴る》"),
                    "strike",
                    Then("bottle", Text("something rolls out.", "何かが転がり出てきました。")),
                    Then("dusk", Text("it gives you back a coin.", "出てきたのは硬貨1枚でした。")),
                    rate=5,
                )
            ],
            _NIGHT_HAS_COME,
        ),
        Beat(
            "bottle",
            Text("Water", "水"),
            Text("One bottle's worth, warm and wonderful. Write it down.", "ぬるい水が、ボトル1本分。記録しましょう。"),
            Text("One water sees one character through one night.", "水1で、1人が一晩をしのげます。"),
            [_notes_water(1, "dusk")],
        ),
        Beat(
            "flood",
            Text("Water to spare", "あふれる水"),
            Text(
                "You fill everything that you carry: 3 water. Write it down.",
                "手持ちの容器をすべて満たしました。水3を記録しましょう。",
            ),
            Text(
                "Drinking more does not lower weakness. The rest is for later.",
                "多く飲んでも衰弱レベルは下がりません。残りは蓄えになります。",
            ),
            [_notes_water(3, "dusk")],
        ),
        Beat(
            "dusk",
            Text("Dusk", "日暮れ"),
            Text("Everyone has acted, so the cycle ends.", "全員が行動済になったので、サイクルを終えます。"),
            Text(
                "This was the daytime cycle, so nobody checks for water yet.",
                "いまは昼のサイクルなので、水のチェックはまだありません。",
            ),
            [Way(Text("End cycle", "終了処理"), [Then("lights")], "end_cycle")],
            _NIGHT_HAS_COME,
        ),
        Beat(
            "lights",
            Text("Lights", "灯り"),
            Text(
                "Night. Far off, the caravan's lamps are moving away. You have {state.water} water, and time for one "
                "thing: rig a signal fire (+2), or hunt for water in the dark (−1)?",
                "夜です。遠くで、隊商の灯りが離れていきます。手持ちの水は{state.water}、できることは1つだけです。"
                "のろしを工夫しますか（＋2）、暗がりで水を探しますか（−1）。",
            ),
            Text(
                "With no water you collapse tonight, and only the caravan could save you. With water you will last, "
                "seen or not.",
                "水がなければ今夜倒れ、隊商の助けだけが頼みになります。"
                "水があれば、合図が届かなくても持ちこたえられます。",
            ),
            [
                _tries(
                    Text("Think: a signal", "のろしを《考える》"),
                    "think",
                    Then(
                        "check",
                        Text(
                            "a tyre roars into flame, and the lamps stop.",
                            "古タイヤが燃え上がり、灯りが止まりました。",
                        ),
                        mark="seen",
                    ),
                    Then(
                        "check",
                        Text("the wind takes your last match.", "最後のマッチが風に消えました。"),
                    ),
                    modifier=2,
                ),
                _tries(
                    Text("Examine: water", "水を探して《調べる》"),
                    "examine",
                    Then("dew", Text("your hand finds something wet.", "手が濡れたものに触れました。")),
                    Then("check", Text("only sand.", "砂しかありません。")),
                    modifier=-1,
                ),
            ],
        ),
        Beat(
            "dew",
            Text("Dew", "夜露"),
            Text(
                "A tarpaulin has caught 1 water. Write it down.", "防水シートに、水1がたまっています。記録しましょう。"
            ),
            Text(
                "Do it before the cycle ends, when the night check is made.",
                "終了処理で夜のチェックをするので、その前に記録します。",
            ),
            [_notes_water(1, "check")],
        ),
        Beat(
            "check",
            Text("The night check", "夜のチェック"),
            Text(
                "The cycle ends. Did you drink today, and did you eat?",
                "サイクルを終えます。今日、水を飲み、食事をしたでしょうか。",
            ),
            Text(
                "You use 1 water and 1 food, if you can. No water adds 1 weakness, and no food deals 1 damage.",
                "手持ちの水と食料を1つずつ消費します。水がなければ衰弱レベル＋1、食料がなければダメージ1点です。",
            ),
            [Way(Text("End cycle", "終了処理"), [*_ENDINGS, Then("lights")], "end_cycle")],
        ),
        Beat(
            "riding",
            Good("Back on the lead wagon", "先頭の荷台へ"),
            Text(
                "At dawn you walk out to meet them. Nagi shifts over to make room, and Goro asks what kept you.",
                "夜明けに、自分の足で隊商を出迎えます。ナギが席を詰め、ゴロウが「遅かったな」と笑いました。",
            ),
        ),
        Beat(
            "walking",
            Text("Following the tracks", "轍を追って"),
            Text(
                "The caravan has gone, but its tracks are fresh. You set off after it with {state.water} water. "
                "That is tomorrow's scenario.",
                "隊商は去りましたが、轍はまだ新しいままです。残りの水は{state.water}。"
                "あとを追う旅は、次のシナリオです。",
            ),
        ),
        Beat(
            "carried",
            Text("Carried home", "担がれて"),
            Text(
                "Goro finds you by the ashes. You wake on a pile of sacks, owing everybody water.",
                "燃えさしのそばで、ゴロウがあなたを見つけました。目を覚ますと荷袋の上。全員に水の借りができました。",
            ),
            afresh=True,
        ),
        Beat(
            "sand",
            Bad("The sand", "砂の中"),
            Text(
                "By morning the wind has filled your footprints. Whoever comes next will find a good pair of boots.",
                "朝には、風が足跡を埋めていました。次にここを通る誰かが、上等なブーツを拾うことでしょう。",
            ),
            afresh=True,
        ),
    ],
)
