"""Guided creation, in the order of the chapter: cards, scores, class and level, skills, and equipment."""

from contextlib import suppress

from rules_py.core import COMMA, Guide, InputError, Stage, Text, number

from ..cards import Placed, card_scores, draw_cards, place_cards, table_scores
from ..equipment import Purchases, money, shopping, unnamed
from ..scores import abilities
from ..skills import skill_points
from ..terms import ABILITIES
from .state import Cards, Changes, Character, HeldSkills, Totals
from .steps import (
    Copied,
    Outfitted,
    choose_class,
    copy_skills,
    outfit,
    totals_of,
    with_class,
    with_outfit,
    write_scores,
)

__all__ = ["GUIDE"]


def _with_cards(state: Character, result: Placed) -> Character:
    return state._replace(cards=Cards(*result))


def _settled_by_the_cards(state: Character) -> dict[str, object]:
    without_plus_one = {"plus_one_changes": Changes()} if state.cards.plus_one is None else {}
    return {"cards": state.cards[:3], **without_plus_one}


def _from_the_table(state: Character, ability_table: str) -> dict[str, object]:
    # The step's own form says what is wrong with a bad paste.
    with suppress(InputError):
        return {"totals": table_scores(state.hand()[:3], ability_table)}
    return {}


def _usable(state: Character) -> Character:
    """Return the character, or raise `InputError` if a score is blank or has fallen to 0 (1.5)."""
    if blank := [name for ability, name in ABILITIES.items() if state.changed_score(ability) is None]:
        names = COMMA.join(blank)
        raise InputError("state", f"Still to be filled in: {names.en}.", f"未記入の能力値があります：{names.ja}")
    for ability, name in ABILITIES.items():
        if state.score(ability) is None:
            raise InputError(
                "state",
                f"That takes {name.en} to 0 or less. A score must be at least 1.",
                f"{name.ja}が0以下になります。能力値は1以上が必要です。",
            )
    return state


def _with_scores(state: Character, totals: Totals, plus_one_changes: Changes, ability_table: str) -> Character:
    written = totals_of(state.hand()[:3], totals, ability_table)
    return _usable(state._replace(totals=written, plus_one_changes=plus_one_changes))


def _with_class(
    state: Character,
    class_name: str,
    class_card: int,
    level: int,
    class_changes: Changes,
    experience: int | None,
    ms: int | None,
) -> Character:
    return _usable(with_class(state, class_name, class_card, level, class_changes, experience, ms))


def _overspent(result: Copied) -> Text | None:
    if result.points_left >= 0:
        return None
    return Text(
        f"Spend {-result.points_left} fewer skill points.", f"スキルポイントが{-result.points_left}点足りません。"
    )


def _with_skills(state: Character, skills: HeldSkills, points_spent: int, result: Copied) -> Character:
    # Unspent points are left to follow the level at creation, should it be corrected on the sheet.
    progress = state.progress._replace(skill_points=result.points_left if points_spent else None)
    return state._replace(skills=skills, progress=progress)


def _cannot_be_bought(purchases: Purchases, result: Outfitted) -> Text | None:
    if nameless := [line for line in purchases if not line.item]:
        return unnamed(nameless[0])
    if result.money_left < 0:
        short = number(-result.money_left)
        return Text(f"That is {short} ST too much, and you cannot borrow.", f"{short} ST足りません。借金はできません。")
    if result.evade is None:
        return Text(
            "The rules do not cover armour that takes AGI to 0.", "防具で敏捷力が0以下になる場合のルールはありません。"
        )
    return None


GUIDE = Guide(
    [
        Stage(
            place_cards,
            Text("Cards", "カード"),
            Text(
                "Draw three cards, here or from your own deck, and give each its place. "
                "Plus-one is an optional fourth card, which halves your starting skill points.",
                "ここで、または手元のタロットで3枚を引き、それぞれの位置を決めます。"
                "プラスワンは任意の4枚目で、行うと作成時のスキルポイントが半分になります。",
            ),
            see="cards/#draw",
            gives=_with_cards,
            matches=(draw_cards,),
        ),
        Stage(
            write_scores,
            Text("Scores", "能力値"),
            Text(
                "The source lacks the ability table. Type the totals from yours, or paste it to have them filled in.",
                "能力値決定表は原典にありません。お手持ちの表で求めた合計を入力するか、表を貼り付けて自動で求めます。",
            ),
            see="cards/#scores",
            takes=_settled_by_the_cards,
            start=_from_the_table,
            typed_for={
                "totals": lambda state: sorted(state.cards[:3]),
                "plus_one_changes": lambda state: state.cards.plus_one,
            },
            gives=_with_scores,
            fold=("plus_one_changes", "ability_table"),
            matches=(abilities, card_scores),
        ),
        Stage(
            choose_class,
            Text("Class", "クラス"),
            Text(
                "Pick a class from your own copy of the rules, and the level at which you start.",
                "お手持ちの本からクラスを選び、作成時のレベルを決めます。",
            ),
            see="classes/#class",
            gives=_with_class,
            fold=("class_changes", "experience", "ms"),
            matches=(skill_points, money),
        ),
        Stage(
            copy_skills,
            Text("Skills", "技能"),
            Text(
                "Copy your class's whole skill set. It costs no skill points.",
                "クラスのスキルセットをすべて書き写します。スキルポイントはかかりません。",
            ),
            see="classes/#skill-set",
            start=lambda: {"skills": [{}]},
            gives=_with_skills,
            lacks=_overspent,
            left=("points_left",),
        ),
        Stage(
            outfit,
            Text("Equipment", "装備"),
            Text(
                "Buy from your own copy's lists, and then note what you wield and wear.",
                "お手持ちの本のリストから購入し、使う武器と防具を記入します。",
            ),
            see="equipment/#shopping",
            start=lambda: {"purchases": [{}]},
            gives=with_outfit,
            lacks=_cannot_be_bought,
            left=("money_left",),
            matches=(shopping,),
        ),
    ]
)
