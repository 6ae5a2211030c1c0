"""Practice questions, each built round something that newcomers get wrong."""

from random import Random

from rules_py.core import Ask, Text, question

from .attacks import attack
from .checks import check, opposed
from .contracts import standing
from .hit_points import heal, take_damage
from .ranks import ORDINARY_MOST, rank
from .terms import GM_CRITICAL, GM_FUMBLE, SIDES, TYPES

__all__ = [
    "above_the_critical",
    "critical_chain",
    "damage_by_kind",
    "damage_by_margin",
    "doubled_score",
    "fumbled_total",
    "healing_limit",
    "ignored_mitigation",
    "lost_partner",
    "rank_by_type",
    "tied_totals",
]

ORDINARY = (5, 6, 8, 9, 10, 11, 12)
# A question gives each pair's sum, and its faces are made up.


def _faces(r: Random, type: int, *pairs: int) -> list[int]:
    """Make up dice that add up to each of `pairs`."""
    faces = []
    for pair in pairs:
        first = r.randint(max(1, pair - SIDES[type]), min(SIDES[type], pair - 1))
        faces += [first, pair - first]
    return faces


def _total_question(r: Random, type: int, critical: int, fumble: int, *pairs: int, bonus: int = 0) -> Ask:
    score = r.randint(2, ORDINARY_MOST[type] - 1)
    wording = Text(
        f"{TYPES[type]}. Your score is {score}{f' with a bonus of +{bonus}' * bool(bonus)}, your critical value "
        f"{critical} and your fumble value {fumble}. You roll {', then '.join(map(str, pairs))}. What is the total?",
        f"{TYPES[type]}です。能力値{score}、{f'補正値+{bonus}、' * bool(bonus)}クリティカル値{critical}、"
        f"ファンブル値{fumble}で判定し、出目は{'、続いて'.join(map(str, pairs))}でした。達成値はいくつですか。",
    )
    inputs = {"type": type, "score": score, "bonus": bonus, "critical": critical, "fumble": fumble}
    return Ask(wording, inputs, _faces(r, type, *pairs)).explained(without=["dice"])


@question(check, "total", see="checks/#check", topic=Text("Scores in TYPE I", "TYPE Iの能力値"))
def doubled_score(r: Random) -> Ask:
    """TYPE I doubles the score, and not the bonus."""
    return _total_question(r, 1, GM_CRITICAL, GM_FUMBLE, r.choice(ORDINARY), bonus=r.randint(1, 5))


@question(check, "total", see="checks/#critical", topic=Text("Extra rolls", "クリティカルの振り足し"))
def critical_chain(r: Random) -> Ask:
    """Every pair is kept, and an extra roll cannot fumble."""
    critical, fumble = r.sample(range(4, 15), 2)
    return _total_question(r, r.randint(1, 3), critical, fumble, *[critical] * r.randint(1, 2), fumble)


@question(check, "total", see="checks/#fumble", topic=Text("Fumbles", "ファンブル"))
def fumbled_total(r: Random) -> Ask:
    """The fumbled pair still counts, and the total may be negative."""
    fumble = r.randint(2, 7)
    return _total_question(r, r.randint(2, 3), r.randint(8, 13), fumble, fumble)


@question(check, "criticals", see="checks/#critical", topic=Text("Counting criticals", "クリティカルの回数"))
def above_the_critical(r: Random) -> Ask:
    """Only the exact sum is a critical."""
    type, critical = r.randint(1, 3), r.randint(8, 12)
    pairs = [critical] * r.randint(0, 2) + [critical + r.randint(1, 4)]
    wording = Text(
        f"{TYPES[type]}. Your critical value is {critical}. You roll {', then '.join(map(str, pairs))}. "
        "How many criticals is that?",
        f"{TYPES[type]}です。クリティカル値は{critical}で、出目は{'、続いて'.join(map(str, pairs))}でした。"
        "クリティカルは何回ですか。",
    )
    return Ask(
        wording,
        {"type": type, "score": 3, "critical": critical},
        _faces(r, type, *pairs),
    ).explained(
        without=["dice", "sum"],
        last=lambda rolled: Text(
            f"{pairs[-1]} is higher than {critical}, but only exactly {critical} is a critical. "
            f"Criticals in all: {rolled.criticals}",
            f"{pairs[-1]}は{critical}より大きい出目ですが、クリティカルはちょうど{critical}のときだけです。クリティカルの回数：{rolled.criticals}",
        ),
    )


@question(opposed, "winner", see="checks/#opposed", topic=Text("Opposed checks", "対抗判定の勝敗"))
def tied_totals(r: Random) -> Ask:
    """A tie goes to the passive side."""
    theirs, mine = sorted(r.sample(range(8, 12), 2))
    score, lead = r.randint(1, 3), r.choice((0, 0, 1))
    other, mine = score + mine - theirs, mine + lead
    wording = Text(
        f"TYPE II, with criticals on 13 and fumbles on 7. The active side has a score of {score} and rolls {mine}. "
        f"The passive side has a score of {other} and rolls {theirs}. Who wins?",
        f"TYPE IIで、どちらもクリティカル値13、ファンブル値7です。能動側は能力値{score}で出目{mine}、"
        f"受動側は能力値{other}で出目{theirs}でした。勝つのはどちらですか。",
    )
    return Ask(
        wording, {"type": 2, "active_score": score, "passive_score": other}, _faces(r, 2, mine, theirs)
    ).explained(without=["dice"])


@question(rank, "rank", see="abilities/#ranks", topic=Text("Ranks", "ランク"))
def rank_by_type(r: Random) -> Ask:
    """The same score has a different rank in each TYPE."""
    type = r.randint(1, 3)
    score = r.randint(4, ORDINARY_MOST[type])
    wording = Text(
        f"In {TYPES[type]}, what rank is a score of {score}?", f"{TYPES[type]}で、能力値{score}のランクは何ですか。"
    )
    return Ask(wording, {"type": type, "score": score})


@question(attack, "damage", see="combat/#damage-check", topic=Text("Damage in TYPE I", "TYPE Iのダメージ"))
def damage_by_margin(r: Random) -> Ask:
    """TYPE I deals the difference between the totals."""
    score, other = r.randint(4, 7), r.randint(2, 4)
    mine, theirs = r.choice((10, 11, 12, 14, 15)), r.choice(ORDINARY)
    wording = Text(
        f"TYPE I, with criticals on 13 and fumbles on 7. You attack with a score of {score} and roll {mine}. "
        f"The defender has a score of {other} and rolls {theirs}. How much damage do you deal?",
        f"TYPE Iで、どちらもクリティカル値13、ファンブル値7です。攻撃側は能力値{score}で出目{mine}、"
        f"防御側は能力値{other}で出目{theirs}でした。ダメージは何点ですか。",
    )
    inputs = {"type": 1, "active_score": score, "passive_score": other, "hp": 40}
    missed = Text("A miss deals no damage.", "命中しなければ、ダメージはありません。")
    return Ask(
        wording,
        inputs,
        _faces(r, 1, mine, theirs),
    ).explained(
        without=["dice", "wound"],
        last=lambda blow: None if blow.damage else missed,
    )


@question(attack, "damage", see="combat/#damage-check", topic=Text("The damage check", "ダメージ判定"))
def damage_by_kind(r: Random) -> Ask:
    """Each kind of attack has its own ability, and the damage check can fumble."""
    strength, magic, fortune = r.sample(range(2, 7), 3)
    kind, ja = r.choice((("physical", "物理"), ("magical", "魔術"), ("surprise", "奇襲")))
    pair = r.choice((GM_FUMBLE, GM_FUMBLE, 9, 10, 12))
    wording = Text(
        f"TYPE II, with criticals on 13 and fumbles on 7. You have Strength {strength}, Magic {magic} and Fortune "
        f"{fortune}. Your {kind} attack hits, and you roll {pair} for damage. How much damage is that?",
        f"TYPE IIで、クリティカル値13、ファンブル値7です。【筋力】{strength}、【魔力】{magic}、【幸運】{fortune}の"
        f"キャラクターの《{ja}攻撃》が命中し、ダメージ判定の出目は{pair}でした。ダメージは何点ですか。",
    )
    abilities = {"strength": strength, "magic": magic, "fortune": fortune}
    inputs = {"type": 2, "kind": kind, "active_score": 4, "passive_score": 3, "hp": 40, **abilities}
    return Ask(wording, inputs, _faces(r, 2, 11, 8, pair)).explained(without=["dice", "to_hit", "wound"])


@question(take_damage, "hp", see="hp/#taking-damage", topic=Text("Reduction and mitigation", "減少と軽減"))
def ignored_mitigation(r: Random) -> Ask:
    """Reduction works where mitigation is ignored, and extra HP goes first."""
    hp, extra_hp, damage = r.randint(20, 40), r.randint(2, 6), r.randint(14, 22)
    mitigation, reduction = r.sample(range(2, 6), 2)
    wording = Text(
        f"You have {hp} HP and {extra_hp} extra HP. You are dealt {damage} damage that ignores mitigation, and have "
        f"mitigation {mitigation} and reduction {reduction}. How much HP is left?",
        f"HP{hp}、追加HP{extra_hp}のキャラクターが、軽減無効のダメージを{damage}点受けます。"
        f"軽減は{mitigation}点、減少は{reduction}点です。残りのHPはいくつですか。",
    )
    inputs = {"hp": hp, "extra_hp": extra_hp, "damage": damage, "mitigation": mitigation, "reduction": reduction}
    return Ask(wording, inputs | {"ignores_mitigation": True})


@question(heal, "hp", see="hp/#healing", topic=Text("Healing", "回復"))
def healing_limit(r: Random) -> Ask:
    """Healing stops at the maximum, and does nothing for the dead."""
    max_hp, amount = r.randint(25, 45), r.randint(6, 12)
    hp = r.choice((0, max_hp - r.randint(1, 5), max_hp - r.randint(6, 15)))
    wording = Text(
        f"A character at {hp} HP, with a maximum of {max_hp}, is given {amount} points of ordinary healing. "
        "What is their HP now?",
        f"最大HP{max_hp}、現在のHP{hp}のキャラクターを、通常の手段で{amount}点回復します。HPはいくつになりますか。",
    )
    return Ask(wording, {"hp": hp, "max_hp": max_hp, "amount": amount})


@question(standing, "standing", see="contracts/#elimination", topic=Text("Losing a partner", "パートナーの喪失"))
def lost_partner(r: Random) -> Ask:
    """Losing a partner is not yet elimination."""
    who, inputs = r.choice(
        (
            (Text("A Master has lost their Servant", "マスターがサーヴァントを失いました"), {"servant_lost": True}),
            (
                Text(
                    "An ordinary Servant has lost their Master", "特別なスキルのないサーヴァントがマスターを失いました"
                ),
                {"master_lost": True},
            ),
            (
                Text(
                    "A Servant with Independent Action has lost their Master",
                    "〈単独行動〉を持つサーヴァントがマスターを失いました",
                ),
                {"master_lost": True, "independent": True},
            ),
        )
    )
    wording = who + Text(
        ", and the scene has ended with no new contract. Where does the faction stand?",
        "。再契約しないままシーンが終了すると、この陣営はどうなりますか。",
    )
    return Ask(wording, inputs | {"scene_ended": True})
