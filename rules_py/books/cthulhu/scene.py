"""A first scene, of our own making: a clue, a sanity check, and one way out or another."""

from collections.abc import Callable, Sequence

from rules_py.core import Bad, Beat, Good, Scene, Text, Then, Way

from .abilities import Abilities
from .saves.moves.skills import SkillRoll
from .saves.state import Investigator, Profile
from .skills import Skill

__all__ = ["FIRST_SCENE"]

_SKILLS = {"library_use": 70, "listen": 60, "spot_hidden": 50, "dodge": 55, "first_aid": 50}


def _kaoru(say: Callable[[str, str], str]) -> Investigator:
    return Investigator.fresh(Abilities(str=9, con=11, pow=11, dex=12, app=10, siz=11, int=14, edu=16))._replace(
        name=say("Kaoru", "薫"),
        tickets=1,
        skills=tuple(Skill(key, value) for key, value in _SKILLS.items()),
        profile=Profile(occupation=say("Archivist", "資料室員")),
    )


def _passed(result: SkillRoll) -> bool:
    return result.outcome not in ("failure", "fumble")


def _rolls(label: Text, skill: str, won: Then, lost: Then) -> Way:
    then = [
        won._replace(says=Text("Success: ", "成功です。") + (won.says or ""), when=_passed),
        lost._replace(says=Text("Failure: ", "失敗です。") + (lost.says or "")),
    ]
    return Way(label, then, "roll_skill", {"skill": skill})


def _has(symptom: str) -> Callable[[Investigator, int], bool]:
    return lambda state, now: symptom in state.symptoms(now)


def _at_peace(state: Investigator) -> Investigator:
    return state._replace(fight=state.fight.after_fight())


def _is_awake(state: Investigator, now: int) -> bool:
    return "fainting" not in state.symptoms(now)


def _marked(word: str) -> Callable[[Sequence[str]], bool]:
    return lambda marks: word in marks


def _sanity_check(loss: str) -> Way:
    then = [
        Then("floor", Text("Madness, and you faint.", "発狂し、気を失いました。"), _has("fainting")),
        Then(
            "choice",
            Text(
                "Madness: you lose {result.loss} SAN, and gain a symptom. Play it from here on.",
                "SANを{result.loss}失い、発狂しました。ここからは、その症状を演じてください。",
            ),
            lambda result: result.madness != "none",
        ),
        Then(
            "choice",
            Text("No madness: you lose {result.loss} SAN.", "SANを{result.loss}失いましたが、発狂はしません。"),
        ),
    ]
    return Way(Text(f"Sanity check {loss}", f"SANチェック {loss}"), then, "roll_san", given={"loss": loss})


_SANITY_HINT = Text(
    "Roll your SAN or less to lose only the first figure. Lose 5 or more at once, and Idea follows: hope to fail it.",
    "SAN以下を出せば、失うのは左の値だけです。一度に5以上失うと〈アイデア〉を振ります。これは失敗したい判定です。",
)
_DODGE = Way(
    Text("Drag her out: Dodge", "灯里を引いて〈回避〉"),
    [
        Then(
            "morning",
            Text("Dodged: the stairs splinter behind you both.", "かわしました。2人の背後で階段が砕けます。"),
            lambda result: result.avoided,
        ),
        Then(
            "morning",
            Text("Hit: you take {result.damage} damage.", "打ち据えられ、{result.damage}点のダメージを受けました。"),
        ),
    ],
    "roll_defence",
    {"using": "dodge"},
    {"damage": "2d6"},
)
_RUN = Way(
    Text("Run, and leave her", "灯里を置いて逃げる"),
    [Then("morning", Text("It lets you go.", "怪物は追ってきませんでした。"), mark="alone")],
)
_WORD = _rolls(
    Text("Say the word: POW×5", "言葉を唱える：POW×5"),
    "pow",
    Then(
        "morning",
        Text("it folds up, smaller and smaller.", "怪物は折り畳まれるように縮み、消えました。"),
        mark="sealed",
    ),
    Then("lash", Text("your voice cracks.", "声が裏返りました。")),
)

FIRST_SCENE = Scene(
    Text("She went back", "帰らない灯里"),
    Text(
        "You are Kaoru, the archivist at Akari's newspaper. Last night she went back to her uncle's house, and she has "
        "not come out. Bring her home. You have one critical ticket, which rerolls a failure.",
        "あなたは、灯里と同じ新聞社の資料室員、薫です。灯里は昨夜、叔父の家へ引き返したきり戻りません。"
        "彼女を連れ帰りましょう。"
        "失敗を振り直せるクリティカルチケットを、1枚持っています。",
    ),
    _kaoru,
    unless=[
        Then(
            "lost",
            Text("You have nothing left.", "もう力が残っていません。"),
            lambda state: min(state.hp, state.san) <= 0,
        )
    ],
    beats=[
        Beat(
            "study",
            Text("The study", "書斎"),
            Text(
                "Her bag lies by a heap of her uncle's notebooks. The cellar door is ajar, and your torch is failing. "
                "The keeper allows one roll before you go down.",
                "叔父のノートの山のそばに、灯里の鞄が落ちています。地下室の扉は半開きで、懐中電灯は切れかけています。"
                "KPによると、降りる前にできる判定は1回だけです。",
            ),
            Text(
                "Roll your skill or less. The notebooks may tell you how to be rid of it; listening may soften the "
                "shock.",
                "技能値以下で成功です。ノートを読めば撃退の手がかりが、物音を聞けば心の準備が得られるかもしれません。",
            ),
            [
                _rolls(
                    Text("Read: Library Use", "ノートに〈図書館〉"),
                    "library_use",
                    Then(
                        "cellar",
                        Text(
                            "one word is circled, with “sends it back”.",
                            "丸で囲んだ言葉に「これで還る」と添えてあります。",
                        ),
                        mark="word",
                    ),
                    Then("cellar", Text("forty pages about the boiler.", "ボイラーの愚痴が40ページ続くだけでした。")),
                ),
                _rolls(
                    Text("At the door: Listen", "扉で〈聞き耳〉"),
                    "listen",
                    Then(
                        "braced",
                        Text(
                            "Akari's breathing, and something wetter.", "灯里の息と、もっと湿った何かの息が聞こえます。"
                        ),
                    ),
                    Then("cellar", Text("only your own pulse.", "自分の鼓動しか聞こえません。")),
                ),
            ],
        ),
        Beat(
            "cellar",
            Text("The cellar", "地下室"),
            Text(
                "Akari sits against the wall. You take the shape above her for pipes, until it turns to look at you. "
                "“Sanity check,” says the keeper.",
                "灯里は壁際に座り込んでいます。その頭上の配管だと思ったものが、こちらを向きました。"
                "「SANチェックです」とKPが言います。",
            ),
            _SANITY_HINT,
            [_sanity_check("1/1d10")],
        ),
        Beat(
            "braced",
            Text("The cellar, forewarned", "覚悟の地下室"),
            Text(
                "You keep the torch low, and see only Akari and a few of its legs. The keeper asks for a milder check.",
                "明かりを足元に向けて降りたので、見えたのは灯里と、何かの脚が数本だけです。"
                "KPは軽めのSANチェックを求めました。",
            ),
            _SANITY_HINT,
            [_sanity_check("0/1d4")],
        ),
        Beat(
            "floor",
            Text("On the floor", "床の上"),
            Text(
                "Akari is screaming your name. Can you come round?",
                "灯里があなたの名前を叫んでいます。意識を取り戻せるでしょうか。",
            ),
            Text(
                "CON×5 wakes someone who has fainted. So do First Aid, Medicine or 1 damage.",
                "気絶からは、CON×5のほか、〈応急手当〉〈医学〉か1点のダメージで目覚めます。",
            ),
            [
                _rolls(
                    Text("Roll CON×5", "CON×5を振る"),
                    "con",
                    Then("waking", Text("your eyes open.", "まぶたが開きました。")),
                    Then("lost", Text("the screaming stops.", "やがて、叫び声がやみました。")),
                )
            ],
            [Then("choice", when=_is_awake)],
        ),
        Beat(
            "waking",
            Text("Awake", "覚醒"),
            Text("The faint is over, so take it off your sheet.", "気絶は終わりました。シートから消しましょう。"),
            Text(
                "The site's play screen has this under More, then Symptoms.",
                "サイトのプレイ画面では「そのほか」の「症状」にあります。",
            ),
            [
                Way(
                    Text("End the faint", "気絶を治す"),
                    [Then("choice")],
                    "change_symptom",
                    {"which": "temporary:fainting", "change": "end"},
                ),
                Way(Text("It has passed by itself", "時間がたって目覚めた"), [Then("choice")], when=_is_awake),
            ],
            [Then("choice", when=_is_awake)],
        ),
        Beat(
            "choice",
            Text("It unfolds", "怪物が身を起こす"),
            Text(
                "Akari is three steps away, and the stairs are at your back. Its blow would deal 2d6, and you have "
                "{state.hp} HP. What do you do?",
                "灯里までは3歩、階段は背後です。怪物の一撃は2d6、あなたのHPは{state.hp}。どうしますか。",
            ),
            Text(
                "The word needs the notebooks and a voice. The keeper allows your ticket, and you "
                "can still dodge if it fails.",
                "言葉を唱えるには、ノートを読んでいて、声が出せなければなりません。"
                "KPはチケットの使用を認めます。失敗しても回避はできます。",
            ),
            [
                _WORD._replace(when=lambda state, now, marks: "word" in marks and not _has("aphasia")(state, now)),
                _DODGE,
                _RUN,
            ],
        ),
        Beat(
            "lash",
            Text("It strikes", "一撃"),
            Text(
                "A limb draws back. There is no time for a second try.",
                "脚の1本が振り上げられます。唱え直す時間はありません。",
            ),
            Text(
                "If you still have your ticket, this is what it is for.",
                "チケットが残っているなら、ここが使いどころです。",
            ),
            [_DODGE, _RUN],
        ),
        Beat(
            "morning",
            Text("Daylight", "夜明け"),
            Text(
                "You reach the street, alive. End the scenario, and see what you learned.",
                "生きて通りに出ました。シナリオを終え、成長を確かめましょう。",
            ),
            Text(
                "Each skill that succeeded may grow. For that you want to roll above it.",
                "成功した技能は成長判定ができます。今度は、技能値より大きい目を狙います。",
            ),
            [
                Way(
                    Text("End scenario", "シナリオ終了"),
                    [
                        Then(
                            "sealed", Text("You sent it back.", "あなたは、怪物を送り還しました。"), _marked("sealed")
                        ),
                        Then("alone", Text("You left her.", "あなたは、灯里を置いてきました。"), _marked("alone")),
                        Then("rescued", Text("You got her out.", "あなたは、灯里を連れ出しました。")),
                    ],
                    "end_scenario",
                )
            ],
        ),
        Beat(
            "sealed",
            Good("Only a boiler", "ただのボイラー"),
            Text(
                "The cellar is empty. Akari writes it all up, and you file it where nobody will look. You have "
                "{state.san} SAN, and a word that you cannot forget.",
                "地下室には、もう何もいません。灯里が書き上げた記事を、あなたは誰も見ない棚にしまいました。"
                "残ったのはSAN{state.san}と、忘れられない言葉が1つです。",
            ),
            leaves=_at_peace,
        ),
        Beat(
            "rescued",
            Good("Two coffees", "コーヒーを2つ"),
            Text(
                "You sit in a café until your hands are still. Next week the house is advertised to let.",
                "手の震えが止まるまで、2人で喫茶店に座っていました。翌週、あの家に「入居者募集」の札が下がります。",
            ),
            leaves=_at_peace,
        ),
        Beat(
            "alone",
            Text("The empty desk", "空いた机"),
            Text(
                "You are unhurt. On Monday Akari comes in to work, on time, and smiles at you with slightly too many "
                "teeth.",
                "あなたは無傷です。月曜日、灯里は定時に出社し、あなたに笑いかけました。歯が少しだけ多いようです。",
            ),
            leaves=_at_peace,
        ),
        Beat(
            "lost",
            Bad("Two empty desks", "2つの空いた机"),
            Text(
                "There is nobody to revive you. In a day or two, the paper will send someone to look.",
                "助け起こしてくれる人はいません。2、3日もすれば、新聞社が次の誰かを様子見に寄こすでしょう。",
            ),
            afresh=True,
        ),
    ],
)
