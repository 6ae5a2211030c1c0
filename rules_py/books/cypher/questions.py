"""Practice questions. Most are built so that the usual mistake gives a different answer."""

from random import Random

from rules_py.core import COMMA, Ask, Text, question, signed

from .combat import hit, missiles, movement, resistances
from .deck import DECK
from .equipment import money
from .scores import class_bonus, modifier, modifier_of
from .skills import SKILL_LEVEL, skill, skill_points
from .vitals import max_hp

__all__ = [
    "arrows", "barred_class", "check_value", "frail_resistance", "hit_by_level", "hp_rounding", "low_modifier",
    "starting_money", "starting_points", "walking",
]  # fmt: skip


@question(modifier, "modifier", see="cards/#modifier", topic=Text("Low modifiers", "低い能力値の修正"))
def low_modifier(r: Random) -> Ask:
    """A negative quotient rounds toward zero."""
    score = r.choice((3, 5, 6, 8, 9, 11, 12))
    return Ask(
        Text(f"Your STR is {score}. What is its modifier?", f"筋力は{score}です。能力値修正はいくつですか？"),
        {"score": score},
    )


@question(max_hp, "max_hp", see="hp-and-mp/#max-hp", topic=Text("Maximum HP", "最大HP"))
def hp_rounding(r: Random) -> Ask:
    """The score goes in, not its modifier, and a small fraction still rounds up."""
    level = r.choice((1, 2, 3, 5))
    vit = r.choice([score for score in range(7, 20) if (score + 8) * (level + 1) % 5 in (1, 2)])
    wording = Text(
        f"You are level {level}, with VIT {vit}. What is your maximum HP?",
        f"{level}レベルで、生命力は{vit}です。最大HPはいくつですか？",
    )
    return Ask(wording, {"vit": vit, "level": level})


@question(skill, "check_value", see="classes/#skill-level", topic=Text("Check values", "判定値"))
def check_value(r: Random) -> Ask:
    """The skill level rounds up before the modifier is added."""
    level, growth, score = r.choice((1, 5, 7)), r.choice(("1/3", "1/2", "2/3")), r.choice((6, 9, 10, 14, 16, 17, 20))
    wording = Text(
        f"At level {level} you have Evade × {growth}, based on your AGI of {score}. What is its check value?",
        f"{level}レベルで「回避×{growth}」を持ち、基準となる敏捷力は{score}です。判定値はいくつですか？",
    )
    return Ask(wording, {"level": level, "growth": growth, "score": score})


@question(money, "silver", see="equipment/#money", topic=Text("Starting money", "最初の所持金"))
def starting_money(r: Random) -> Ask:
    """The plus-one card counts, and the level is squared."""
    cards, level = r.sample(range(1, 22), 4), r.choice((1, 1, 3))
    *three, fourth = (Text(f"{DECK[card].en} ({card})", f"{DECK[card].ja}（{card}）") for card in cards)
    names = COMMA.join(three)
    wording = Text(
        f"Your cards are {names.en}; your plus-one card is {fourth.en}. How many silver coins do you start with at "
        f"level {level}?",
        f"3カードは{names.ja}、プラスワンは{fourth.ja}です。{level}レベルで作ると、所持金は銀貨何枚ですか？",
    )
    return Ask(wording, {"cards": cards, "level": level})


@question(resistances, "body", see="combat/#resistances", topic=Text("Resistances", "抵抗力"))
def frail_resistance(r: Random) -> Ask:
    """A resistance is at least 1."""
    level, vit = r.randint(1, 3), r.randint(3, 10)
    wording = Text(
        f"You are level {level}, with VIT {vit}. What is your body resistance?",
        f"{level}レベルで、生命力は{vit}です。肉体抵抗力はいくつですか？",
    )
    return Ask(wording, {"level": level, "vit": vit, "men": 12}).explained(without=["mind"])


@question(hit, "hit", see="combat/#hit", topic=Text("Hit", "命中値"))
def hit_by_level(r: Random) -> Ask:
    """Hit adds the skill's level; its check value would count the modifier twice."""
    dex, level = r.randint(14, 21), SKILL_LEVEL(level=r.randint(1, 8), growth="2/3")
    check = level + modifier_of(dex)
    wording = Text(
        f"Your DEX is {dex}. Your Sword skill has level {level} and check value {check}, and your sword has no "
        "adjustment. What is your hit?",
        f"器用度は{dex}、「剣」は技能レベル{level}、判定値{check}です。武器の修正がないとき、命中値はいくつですか？",
    )
    return Ask(wording, {"dex": dex, "weapon_skill": level})


@question(movement, "walk", see="combat/#movement", topic=Text("Movement", "移動力"))
def walking(r: Random) -> Ask:
    """Movement uses AGI in armour."""
    armoured, armour = r.choice((7, 10, 11, 14, 15, 18)), r.randint(1, 2)
    wording = Text(
        f"Your AGI is {armoured + armour}, and your armour takes off {armour}. How many metres is a round's walk, the "
        "slowest of the four speeds?",
        f"敏捷力は{armoured + armour}で、防具によって{armour}下がります。歩行移動は1ラウンドに何メートルですか？",
    )
    in_armour = Text("AGI in armour: ", "防具を着けた敏捷力：") + f"{armoured + armour} − {armour} = {armoured}"
    return Ask(wording, {"agi": armoured}).explained(without=["faster"], first=in_armour)


@question(skill_points, "skill_points", see="levels/#skill-points", topic=Text("Skill points", "スキルポイント"))
def starting_points(r: Random) -> Ask:
    """Plus-one halves the starting skill points."""
    level, plus_one = r.randint(1, 6), r.random() < 0.6
    how = Text("with", "行って") if plus_one else Text("without", "行わずに")
    wording = Text(
        f"You make a level {level} character {how.en} plus-one. How many skill points do you start with?",
        f"プラスワンを{how.ja}、{level}レベルのキャラクターを作ります。スキルポイントは何点ですか？",
    )
    return Ask(wording, {"level": level, "plus_one": plus_one})


@question(class_bonus, "allowed", see="classes/#class-bonus", topic=Text("Barred classes", "選べないクラス"))
def barred_class(r: Random) -> Ask:
    """Exactly 0 bars the class; passing 21 does not."""
    score, bonus = r.choice(((3, -3), (4, -3), (3, -2), (4, -4), (3, -4), (21, 1), (20, 2)))
    wording = Text(
        f"Your STR is {score}. A class changes STR by {signed(bonus)}. May you choose it?",
        f"筋力は{score}です。筋力が{signed(bonus)}されるクラスを選べますか？",
    )
    allowed = Text(
        "The score stays above 0, so the class may be chosen.", "能力値が0以下にならないので、このクラスを選べます。"
    )
    return Ask(wording, {"score": score, "bonus": bonus}).explained(
        without=["modifier"], last=lambda after: allowed if after.allowed else None
    )


@question(missiles, "missiles", see="combat/#missile", topic=Text("Magic arrows", "魔法の矢"))
def arrows(r: Random) -> Ask:
    """Half an odd level rounds up."""
    level = r.randrange(1, 14, 2)
    wording = Text(
        f"You are level {level}. How many magic arrows does your spell make?",
        f"{level}レベルのキャラクターの呪文で、魔法の矢は何本出ますか？",
    )
    return Ask(wording, {"level": level})
