"""Making an investigator step by step."""

from typing import Annotated, NamedTuple

from rules_py.core import MINOR, Chart, Guide, Part, Stage, Table, Text, odds_of, rule

from ..abilities import DICE, Abilities, AbilityScores, Score, derived_values
from ..creation import Adjustments, adjust_scores, require_different, roll_abilities, roll_scores
from ..points import Purchases, spend_points
from ..settings import SKILL_CAP
from .moves.points import SkillsSet, set_skills
from .state import Age, Handout, Investigator, Occupation, Player, Profile, Reading

__all__ = ["GUIDE", "Scores", "Written", "adjust_abilities", "first_abilities", "write_profile"]

_TOTAL = Text("Total of the eight", "8つの合計")


class KnownScores(NamedTuple):
    str: Annotated[Score | None, Text("STR")] = None
    con: Annotated[Score | None, Text("CON")] = None
    pow: Annotated[Score | None, Text("POW")] = None
    dex: Annotated[Score | None, Text("DEX")] = None
    app: Annotated[Score | None, Text("APP")] = None
    siz: Annotated[Score | None, Text("SIZ")] = None
    int: Annotated[Score | None, Text("INT")] = None
    edu: Annotated[Score | None, Text("EDU")] = None


class Scores(NamedTuple):
    abilities: AbilityScores
    hp: Annotated[int, Text("HP")]
    mp: Annotated[int, Text("MP")]
    san: Annotated[int, Text("SAN")]
    total: Annotated[int, _TOTAL, MINOR]
    damage_bonus: Annotated[str | None, Text("Damage bonus", "ダメージボーナス"), MINOR]
    occupation_points: Annotated[int, Text("Occupation points", "職業ポイント"), MINOR]
    hobby_points: Annotated[int, Text("Hobby points", "趣味ポイント"), MINOR]


def _with_what_follows(scores: dict[str, int]) -> Scores:
    abilities = Abilities(**scores)
    it = derived_values(abilities=abilities)
    return Scores(
        abilities, it.hp, it.mp, it.san, sum(abilities), it.damage_bonus, it.occupation_points, it.hobby_points
    )


_UNKNOWN = KnownScores()


@rule("A first set of abilities", "最初の能力値", odds=())
def first_abilities(
    t: Table,
    *,
    known: Annotated[KnownScores, Text("Type scores that I already have", "決まっている能力値を入力")] = _UNKNOWN,
) -> Scores:
    """Take the scores that were rolled elsewhere, and roll the rest."""
    given = {ability: score for ability, score in known._asdict().items() if score}
    return _with_what_follows(given | roll_scores(t, *(ability for ability in DICE if ability not in given)))


def _sum_of(t: Table, abilities: tuple[str, ...], known: int) -> int:
    count, added = (sum(DICE[it][place] for it in abilities) for place in (0, 1))
    return t.dice(count, 6, _TOTAL) + added + known


@first_abilities.chart
def _totals(*, known: KnownScores) -> list[Chart]:
    rolled = tuple(ability for ability, score in known._asdict().items() if not score)
    return [odds_of(Part(_sum_of, rolled, sum(filter(None, known))), _TOTAL)]


@rule("Adjusting the abilities", "能力値の調整", odds=())
def adjust_abilities(t: Table, *, abilities: AbilityScores, changes: Adjustments) -> Scores:
    """Swap, reroll singly and move points in a set that has been kept, and then allow for age."""
    require_different(changes)
    scores = abilities._asdict()
    adjust_scores(t, scores, changes)
    return _with_what_follows(scores)


@adjust_abilities.chart
def _rerolled(*, changes: Adjustments) -> list[Chart]:
    rerolled = dict.fromkeys(it.ability for it in changes.rerolls)
    return [odds_of(Part(_sum_of, (it,), 0), Text(it.upper())) for it in rerolled]


class Written(NamedTuple):
    profile: Annotated[Profile, Text("The piece's memo", "駒のメモ"), MINOR]


@rule("The piece's memo", "駒のメモ")
def write_profile(
    t: Table,
    *,
    occupation: Occupation = "",
    age: Age = "",
    player: Player = "",
    reading: Reading = "",
    handout: Handout = "",
) -> Written:
    """Take down what goes in the memo of a CCFOLIA piece."""
    t.note(
        "The memo must have the player's name, and the investigator's in kana.",
        "駒のメモには、PL名とPC名（ひらがなかカタカナ）が必要です。",
    )
    return Written(Profile(player, reading, handout, occupation, age))


def _with_abilities(state: Investigator, result: Scores) -> Investigator:
    return Investigator.fresh(result.abilities)._replace(name=state.name)


def _still_wrong(result: SkillsSet, purchases: Purchases) -> Text | None:
    if any(it.skill == "custom" and not it.detail for it in purchases):
        return Text(
            "Tap “Another skill” in your list, and name it.",
            "一覧の「その他の技能」をタップして、名称を入力してください。",
        )
    return result.fault


GUIDE = Guide(
    [
        Stage(
            first_abilities,
            Text("Abilities", "能力値"),
            Text(
                "Roll all eight, as often as you like. Swaps and single rerolls come next.",
                "8つを一括で振ります。何度でも振り直せます。入れ替えと個別の振り直しは次のステップです。",
            ),
            see="new-investigators/#abilities",
            gives=_with_abilities,
            left=("hp", "mp", "san"),
            fold=("known",),
            matches=(roll_abilities, derived_values),
        ),
        Stage(
            adjust_abilities,
            Text("Adjustments", "調整"),
            Text(
                "All optional. A single reroll stands even if it is lower.",
                "どれも任意です。個別に振り直した値は、下がってもそのまま使います。",
            ),
            see="new-investigators/#rerolls",
            takes=lambda state: {"abilities": state.abilities},
            gives=_with_abilities,
            left=("abilities",),
            fold=("age_changes", "school", "school_edu"),
            once=True,
        ),
        Stage(
            write_profile,
            Text("Occupation", "職業"),
            Text(
                "Choose an occupation from the rulebook, or invent one. These go in the memo of your CCFOLIA piece, "
                "and can be filled in later.",
                "職業はルールブックから選ぶか、創作します。ここの内容は駒のメモに入ります。あとから入力してもかまいません。",
            ),
            see="new-investigators/#occupation",
            gives=lambda state, result: state._replace(profile=result.profile),
        ),
        Stage(
            set_skills,
            Text("Skills", "技能"),
            lambda: Text(
                "Tap the skills that you want, then give them points. Occupation points are for your occupation's "
                f"skills only, and no skill may be raised above {SKILL_CAP.value}.",
                "上げたい技能をタップしてから、ポイントを入力します。職業ポイントは職業技能にだけ使えます。"
                f"上限は{SKILL_CAP.value}%です。",
            ),
            see="new-investigators/#points",
            gives=lambda result: result.state,
            lacks=_still_wrong,
            left=("occupation_left", "hobby_left"),
            matches=(spend_points,),
        ),
    ]
)
