"""Practice questions on the rules of play, each aimed at a place where players slip."""

from random import Random

from rules_py.core import Ask, Text, question

from .bta import bta_price
from .checks import check
from .defence import cover, parry
from .firearms import gunfire
from .growth import skill_growth
from .madness_rows import SYMPTOMS
from .sanity import counted, indefinite_at, sanity_check
from .settings import CHECK_FUMBLE_FROM, CRITICAL_UP_TO, FUMBLE_FROM, INDEFINITE_WINDOW, ONE_SKILL_PASSES
from .wounds import heal, revive

__all__ = [  # noqa: RUF022 (the first eight make the set that the page opens with)
    "reading_the_die", "high_san_fumble", "fifth_in_an_hour", "bta_failed", "later_parry", "bullets_and_armour",
    "combined_in_combat", "inverse_check", "symptoms_add", "bta_paid_for", "covering", "critical_with_kit",
    "revival_result",
]  # fmt: skip

_AFTER_THE_LOSS = ("san_left", "indefinite", "idea")


@question(check, "outcome", see="checks/#check", topic=Text("Reading the d100", "出目の読み方"))
def reading_the_die(r: Random) -> Ask:
    """A low die that misses a lower skill, a high one under a higher skill, and the edges of an ordinary one."""
    usual, low, high = r.randrange(40, 81, 5), CRITICAL_UP_TO.value, CHECK_FUMBLE_FROM.value
    target, die = r.choice(
        [
            (1, r.randint(min(2, low), low)),
            (99, r.randint(high, 100)),
            (usual, r.choice([low, usual, usual + 1, high - 1, high])),
        ]
    )
    return Ask(
        Text(
            f"Your target is {target}% and the d100 shows {die}. What is the outcome?",
            f"目標値{target}%の判定で、出目は{die}でした。結果はどれですか？",
        ),
        {"target": target},
        [die],
    )


@question(sanity_check, "loss", see="sanity/#criticals", topic=Text("Fumbles at high SAN", "高いSANでのファンブル"))
def high_san_fumble(r: Random) -> Ask:
    """A high die fumbles, even when it is within SAN."""
    san, die, d6 = r.choice([95, 97, 99, 99]), r.choice([94, 95, 95, 96, 97]), r.randint(2, 6)
    return Ask(
        Text(
            f"At SAN {san} you make a 1/1d6 sanity check and roll {die}. If the d6 is needed, it shows {d6}. "
            "How much SAN do you lose?",
            f"SAN{san}で1/1d6のSANチェックを行い、出目は{die}でした。1d6を振る場合、その出目は{d6}です。SAN値減少はいくつですか？",
        ),
        {"san": san, "loss": "1/1d6"},
        [die, d6] if die >= FUMBLE_FROM.value else [die],
    ).explained(without=_AFTER_THE_LOSS)


@question(sanity_check, "loss", see="sanity/#symptoms", topic=Text("Symptoms and SAN loss", "症状とSAN値減少"))
def symptoms_add(r: Random) -> Ask:
    """Symptoms add to a loss of 0, and resignation doubles last."""
    symptoms = r.sample(["auditory", "visual", "resignation"], 2)
    first, second = (SYMPTOMS[symptom] for symptom in symptoms)
    san, on_success = r.randint(35, 65), r.randint(0, 1)
    die = r.randint(CRITICAL_UP_TO.value + 1, san)
    return Ask(
        Text(
            f"You have two symptoms: {first.en.lower()} and {second.en.lower()}. At SAN {san} you make a "
            f"{on_success}/1d4 sanity check and roll {die}. How much SAN do you lose?",
            f"{first.ja}と{second.ja}を発症しています。SAN{san}で{on_success}/1d4のSANチェックを行い、"
            f"出目は{die}でした。SAN値減少はいくつですか？",
        ),
        {"san": san, "loss": f"{on_success}/1d4", "symptoms": symptoms},
        [die],
    ).explained(without=_AFTER_THE_LOSS)


@question(sanity_check, "indefinite", see="sanity/#madness", topic=Text("Indefinite madness", "不定の狂気"))
def fifth_in_an_hour(r: Random) -> Ask:
    """The fifth is of SAN at the start of the hour, and earlier losses count."""
    start, loss = r.randint(41, 70), r.randint(2, 5)
    if INDEFINITE_WINDOW.value == "hour":
        loss = min(loss, indefinite_at(start, 0) - 2)
        earlier = indefinite_at(start, 0) - loss - r.randint(0, 1)
    else:
        earlier, loss = loss, max(1, indefinite_at(start - loss, 0) - r.randint(0, 1))
    lost = counted(earlier) + loss
    return Ask(
        Text(
            f"You began this game hour at SAN {start} and have lost {earlier}. Now a failed check costs {loss} more. "
            "Does indefinite madness follow?",
            f"ゲーム内のこの1時間をSAN{start}で迎え、すでに{earlier}点を失っています。"
            f"SANチェックに失敗し、さらに{loss}点を失いました。不定の狂気を発症しますか？",
        ),
        {"san": start - earlier, "loss": f"0/{loss}", "lost_this_hour": earlier},
        [80],
    ).explained(
        without=("loss", "san_left", "idea"),
        first=Text("In all: ", "合計：") + f"{earlier} + {loss} = {lost}" if lost > loss else None,
    )


@question(sanity_check, "loss", see="bta/#declare", topic=Text("A failed BTA", "BTA判定の失敗"))
def bta_failed(r: Random) -> Ask:
    """A failed BTA costs its point even when the check is passed."""
    mythos, san, d3 = r.randint(5, 25), r.randint(40, 65), r.randint(1, 3)
    bta, die = r.randint(mythos + 1, 90), r.randint(CRITICAL_UP_TO.value + 1, san)
    return Ask(
        Text(
            f"Facing a monster (1d3/1d10) with Cthulhu Mythos {mythos}%, you declare BTA and roll {bta}. Then, at SAN "
            f"{san}, you roll {die}, and the loss die shows {d3}. How much SAN do you lose?",
            f"神話生物（1d3/1d10）に対して〈クトゥルフ神話〉{mythos}%でBTA判定を宣言し、出目は{bta}でした。"
            f"続くSANチェックはSAN{san}で出目{die}、SAN値減少のダイスは{d3}です。SAN値減少はいくつですか？",
        ),
        {"san": san, "loss": "1d3/1d10", "bta": True, "mythos": mythos},
        [bta, die, d3],
    ).explained(without=_AFTER_THE_LOSS)


@question(bta_price, "max_san", see="bta/#price", topic=Text("The price of BTA", "BTAの代償"))
def bta_paid_for(r: Random) -> Ask:
    """Maximum SAN follows the raised Mythos."""
    mythos, uses = r.randint(4, 35), r.randint(2, 4)
    die = r.randint(1, uses)
    return Ask(
        Text(
            f"With Cthulhu Mythos {mythos}% you made {uses} BTA checks. After the scenario, the die for their price "
            f"shows {die}. What is your maximum SAN now?",
            f"〈クトゥルフ神話〉{mythos}%でBTA判定を{uses}回行いました。シナリオ終了後、代償のダイスは{die}でした。"
            "最大正気度はいくつになりますか？",
        ),
        {"mythos": mythos, "uses": uses},
        [die],
    )


@question(parry, "target", see="combat/#parry", topic=Text("Parrying again", "2回目からの受け流し"))
def later_parry(r: Random) -> Ask:
    """The first parry is free."""
    skill, before = r.randrange(60, 81, 5), r.randint(1, 3)
    times = ("once", "twice", "three times")[before - 1]
    return Ask(
        Text(
            f"You have parried {times} this round with a skill of {skill}%. What is the target for your next parry?",
            f"技能値{skill}%で、このラウンドにすでに{before}回受け流しました。次の受け流しの目標値はいくつですか？",
        ),
        {"skill": skill, "attempt": before + 1},
    )


@question(cover, "target", see="combat/#cover", topic=Text("Covering a friend", "かばう"))
def covering(r: Random) -> Ask:
    """Having acted changes the multiplier."""
    dex, acted = r.randint(8, 17), r.random() < 0.6
    en, ja = (
        ("have already attacked", "もう攻撃を済ませています") if acted else ("have yet to act", "まだ行動していません")
    )
    return Ask(
        Text(
            f"You have DEX {dex} and {en} this round. What is your target to cover a friend?",
            f"DEXは{dex}で、このラウンドは{ja}。仲間をかばう判定の目標値はいくつですか？",
        ),
        {"dex": dex, "acted": acted},
    )


@question(gunfire, "damage", see="firearms/#gunfire", topic=Text("Bullets and armour", "銃弾と装甲"))
def bullets_and_armour(r: Random) -> Ask:
    """Armour comes off each bullet, and a weak one does not count against the rest."""
    armour = r.randint(3, 5)
    a, b, c = r.sample([r.randint(1, armour - 1), r.randint(armour, 10), r.randint(armour + 1, 10)], 3)
    return Ask(
        Text(
            f"Three bullets hit a creature with armour {armour}, rolling {a}, {b} and {c}. What damage does it take?",
            f"装甲{armour}の怪物に弾が3発命中し、ダメージの出目は{a}、{b}、{c}でした。与えるダメージは合計いくつですか？",
        ),
        {"damage": "1d10", "hits": 3, "armour": armour},
        [a, b, c],
    )


@question(heal, "healed", see="wounds/#combined", topic=Text("Combined treatment", "複合ロールでの治療"))
def combined_in_combat(r: Random) -> Ask:
    """Only Medicine passes, which counts outside combat alone."""
    first_aid, medicine, in_combat = r.randrange(30, 46, 5), r.randrange(60, 81, 5), r.random() < 0.6
    die, d3 = r.randint(first_aid + 1, medicine), r.randint(1, 3)
    en, ja = ("In combat", "戦闘中") if in_combat else ("After the fight", "戦闘のあと")
    return Ask(
        Text(
            f"{en}, you make a combined roll of First Aid {first_aid}% and Medicine {medicine}%, and roll {die}. "
            f"Any d3 that is needed shows {d3}. How many HP do you heal?",
            f"{ja}、〈応急手当〉{first_aid}%と〈医学〉{medicine}%の複合ロールで、出目は{die}でした。"
            f"1d3を振る場合、出目はすべて{d3}です。回復量はいくつですか？",
        ),
        {"method": "combined", "first_aid": first_aid, "medicine": medicine, "in_combat": in_combat},
        [die] if in_combat else [die, d3, d3] if ONE_SKILL_PASSES.value == "whole" else [die, d3],
    )


@question(heal, "healed", see="wounds/#criticals", topic=Text("The first-aid kit", "応急手当セット"))
def critical_with_kit(r: Random) -> Ask:
    """The kit's point is added before doubling."""
    first_aid, die, d3 = (
        r.randrange(30, 81, 10),
        r.randint(min(2, CRITICAL_UP_TO.value), CRITICAL_UP_TO.value + 1),
        r.randint(1, 3),
    )
    return Ask(
        Text(
            f"You declare the kit's +1 HP and roll {die} for First Aid {first_aid}%. The d3 shows {d3}. "
            "How many HP do you heal?",
            f"応急手当セットの「回復量＋1」を宣言し、〈応急手当〉{first_aid}%の出目は{die}、1d3の出目は{d3}でした。"
            "回復量はいくつですか？",
        ),
        {"method": "first_aid", "first_aid": first_aid, "kit": "bonus_hp"},
        [die, d3],
    )


@question(revive, "result", see="wounds/#revival", topic=Text("Revival", "蘇生"))
def revival_result(r: Random) -> Ask:
    """Only a patient at exactly 0 gets the CON roll."""
    con, d3, after = r.randint(9, 16), r.randint(2, 3), r.choice([-1, 0, 0, 1])
    hp, die = after - d3, r.randint(6, con * 3)
    return Ask(
        Text(
            f"In combat, your First Aid heals {d3} HP for a friend at −{-hp} HP with CON {con}. If a further d100 is "
            f"needed, it shows {die}. What becomes of them?",
            f"戦闘中、HP−{-hp}、CON{con}の仲間を〈応急手当〉で{d3}点回復しました。"
            f"さらに1d100を振る場合、その出目は{die}です。仲間はどうなりますか？",
        ),
        {"hp": hp, "con": con},
        [20, d3, die] if after == 0 else [20, d3],
    ).explained(
        without=("treatment",),
        last=lambda _: {
            -1: Text(
                "Still below 0, so there is no CON roll: revival fails.",
                "0に届かないのでCONの判定はなく、蘇生は失敗です。",
            ),
            1: Text(
                "Above 0, so they are revived with no further roll.", "0を超えたので、追加の判定なしで蘇生します。"
            ),
        }.get(after),
    )


@question(skill_growth, "skill", see="growth/#growth", topic=Text("The inverse check", "逆判定"))
def inverse_check(r: Random) -> Ask:
    """The die must be above the skill: equalling it is not enough."""
    skill, d10 = r.randrange(35, 76, 5), r.randint(1, 10)
    die = r.choice([skill, r.randint(6, skill), r.randint(skill + 1, 95)])
    return Ask(
        Text(
            f"You succeeded twice with a skill of {skill}%, above its base value, with no critical. Its inverse check "
            f"shows {die}, and the d10, if needed, {d10}. What is the skill now?",
            f"初期値ではない{skill}%の技能に2回成功しました（クリティカルなし）。逆判定の出目は{die}で、"
            f"1d10を振る場合の出目は{d10}です。技能値はいくつになりますか？",
        ),
        {"skill": skill, "succeeded": True},
        [die, d10] if die > skill else [die],
    )
