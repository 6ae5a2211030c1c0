"""The seven kinds of spell (10-6)."""

from typing import Annotated, NamedTuple

from rules_py.core import HIDDEN, Bad, Between, Flag, Good, Grid, OneOf, Table, Text, lookup, rule

from .casting import GmCall, MayTry, can_cast
from .settings import ACE_CAST
from .terms import FACES, JOKER, FieldSuit, MagicSuits, Rank, ToolRating

__all__ = [
    "Bonus",
    "Detection",
    "Dispelling",
    "Enhanced",
    "Guide",
    "card_bonus",
    "card_table",
    "detection",
    "dispel",
    "enhancing_spell",
    "spell_guide",
    "spell_table",
]


class Bonus(NamedTuple):
    """What the card cast with is worth."""

    bonus: Annotated[int, Text("Bonus, or the created item's rating", "修正値／創造した物の性能値")]


@rule("What the card is worth", "カードの効果")
def card_bonus(t: Table, *, rank: Rank) -> Bonus:
    """A number card is worth 1, a face card 2 and a joker 3, to enhancing and creating spells alike (10-6)."""
    if rank == JOKER:
        bonus = 3
        t.note("A joker is worth 3.", "ジョーカーなので3です。")
    # Ruling: an ace is a number card, unless the table says otherwise.
    elif rank in FACES or (rank == "A" and t.setting(ACE_CAST) == "face"):
        bonus = 2
        t.note(f"{rank} is a face card, worth 2.", f"{rank}は絵札なので2です。")
    else:
        bonus = 1
        t.note(f"{rank} is a number card, worth 1 whatever its number.", f"{rank}は数札なので、数値にかかわらず1です。")
    t.light(card_table, bonus)
    return Bonus(bonus)


@lookup("Enhancing and creating spells", "強化魔法表・創造魔法表")
def card_table() -> Grid:
    """The source's two tables, side by side."""
    lowest, faces = ("A", FACES) if ACE_CAST.value == "number" else ("2", (*FACES, "A"))
    classes = {
        "10": Text(f"Number card ({lowest}–10)", f"数札（{lowest}〜10）"),
        "J": Text(f"Face card ({', '.join(faces)})", f"絵札（{'・'.join(faces)}）"),
        JOKER: Text("Joker", "ジョーカー（JK）"),
    }
    worth = {card_bonus(rank=rank).bonus: label for rank, label in classes.items()}
    return Grid(
        [
            Text("Card cast with", "使ったカード"),
            Text("Enhances by", "強化の修正"),
            Text("Created rating", "創造の性能値"),
        ],
        {bonus: [label, f"+{bonus}", bonus] for bonus, label in worth.items()},
    )


TargetRating = Annotated[ToolRating, Text("Target's rating", "対象の性能値")]


class Enhanced(NamedTuple):
    """A rating while it is enhanced."""

    enhanced: Annotated[int, Text("Enhanced rating", "強化後の性能値")]


def enhance(t: Table, rating: int, bonus: int) -> Enhanced:
    """Add a spell's or a power's bonus to a rating."""
    t.note(
        f"{rating} + {bonus} = {rating + bonus}, for one action unless maintained.",
        f"{rating} + {bonus} = {rating + bonus}。維持しなければ1行動分だけ続きます。",
    )
    return Enhanced(rating + bonus)


@rule("Enhancing spell", "強化魔法")
def enhancing_spell(t: Table, *, rating: TargetRating, rank: Rank) -> Enhanced:
    """An enhancing spell adds the card's worth to its target's rating (10-6, 3)."""
    return enhance(t, rating, card_bonus.on(t)(rank=rank).bonus)


class Dispelling(NamedTuple):
    """How an attempt to dispel is settled."""

    check: Annotated[
        str,
        Text("To dispel it", "解除の方法"),
        OneOf(
            {
                "impossible": Bad("Cannot be dispelled", "解除できません"),
                "opposed": Text("Win an opposed check", "対抗判定に勝つ"),
                "unopposed": Good("Just pass your check", "自分の判定に成功するだけ"),
            }
        ),
    ]


@rule("Dispelling", "解除魔法")
def dispel(
    t: Table,
    *,
    understood: Annotated[bool, Text("You understand the spell", "相手の魔法を理解している")],
    resisted: Annotated[bool, Text("Its caster resists", "維持している側が抵抗する")],
) -> Dispelling:
    """Only a spell that one understands can be dispelled, by an opposed check if its caster resists (10-6, 6)."""
    if not understood:
        t.note(
            "You cannot end a spell without understanding what it is.",
            "正体を理解していない魔法には、解除を試みられません。",
        )
        return Dispelling("impossible")
    if resisted:
        t.note(
            "You are the active side, and whoever maintains the spell is the passive side.",
            "解除する側が能動者、維持する側が受動者です。",
        )
        return Dispelling("opposed")
    t.note(
        "Nobody resists, so the spell ends once your check succeeds.",
        "抵抗がないので、判定に成功すればそのまま解除されます。",
    )
    return Dispelling("unopposed")


class Detection(NamedTuple):
    """Whether a detection spell tells the caster anything."""

    learns: Annotated[
        bool, Text("The information", "求める情報"), Flag(Good("Learned", "得られる"), Bad("Not learned", "得られない"))
    ]


@rule("Detection spell", "探知魔法")
def detection(
    t: Table,
    *,
    declared: Annotated[int, Text("Declared difficulty", "宣言した難易度"), Between(1, 4)],
    hidden: Annotated[int, Text("GM's secret difficulty", "GMが決めた難易度"), Between(1, 4)],
    succeeded: Annotated[bool, Text("The casting check succeeded", "発動の判定に成功した")] = True,
) -> Detection:
    """A detection spell informs when it is cast at the GM's secret difficulty or above (10-6, 7)."""
    if not succeeded:
        t.note(
            "The check failed, so there is no spell to compare.", "判定に失敗したので、魔法そのものが発動していません。"
        )
    elif declared >= hidden:
        t.note(
            f"{declared} ≥ {hidden}: the spell meets the secret difficulty.",
            f"{declared} ≥ {hidden}：GMが決めた難易度に届いています。",
        )
    else:
        t.note(
            f"{declared} < {hidden}: the spell is cast, but falls short.",
            f"{declared} < {hidden}：発動はしましたが、届きません。",
        )
    return Detection(succeeded and declared >= hidden)


class SpellKind(NamedTuple):
    """How one kind of spell is handled."""

    name: Text
    effect: Text
    one_action: bool = False


KINDS = {
    "attack": SpellKind(
        Text("Attack", "攻撃"), Text("Attack as with a weapon of rating 0.", "性能値0の武器として攻撃を判定します。")
    ),
    "defence": SpellKind(
        Text("Defence", "防御"),
        Text(
            "Defend as with armour of rating 0, against every attack.",
            "性能値0の防具として、攻撃のたびに防御を判定できます。",
        ),
    ),
    "healing": SpellKind(
        Text("Healing", "回復"),
        Text("As first aid, with no daily limit.", "手当てと同じ処理で、1日の回数制限がありません。"),
    ),
    "enhancing": SpellKind(
        Text("Enhancing", "強化"),
        Text("Add 1, 2 or 3 to a rating, by the card.", "カードに応じて性能値に1〜3を加えます。"),
        one_action=True,
    ),
    "creating": SpellKind(
        Text("Creating", "創造"),
        Text("Make an item of rating 1, 2 or 3, by the card.", "カードに応じて性能値1〜3の品物を作ります。"),
        one_action=True,
    ),
    "disabling": SpellKind(
        Text("Disabling", "無力化"), Text("The target cannot act.", "目標を行動不能にします。"), one_action=True
    ),
    "dispelling": SpellKind(
        Text("Dispelling", "解除"),
        Text(
            "End a maintained spell that you understand; opposed if resisted.",
            "理解している維持中の魔法を止めます。抵抗されたら対抗判定です。",
        ),
    ),
    "detection": SpellKind(
        Text("Detection", "探知"),
        Text(
            "Learn what you seek, if you cast at the GM's secret difficulty or above.",
            "GMがひそかに決めた難易度以上で発動すれば、情報を得ます。",
        ),
    ),
}
ONE_ACTION = Text("Lasts one action unless maintained.", "維持しなければ1行動分だけ続きます。")


class Guide(NamedTuple):
    """Whether a kind of spell may be tried now, and what is fixed about it."""

    can_cast: MayTry
    gm_call: GmCall
    rating: Annotated[int | None, Text("Rating for the check", "判定に使う性能値")]
    one_action: Annotated[bool, Text("Lasts one action for free", "維持なしで1行動分続く"), HIDDEN]


@rule("Can I cast this spell now?", "この魔法をいま使えるか")
def spell_guide(
    t: Table,
    *,
    kind: Annotated[str, Text("Kind of spell", "魔法のタイプ"), OneOf({key: it.name for key, it in KINDS.items()})],
    magic_suits: MagicSuits,
    field_suit: FieldSuit,
    own_turn: Annotated[bool, Text("It is your turn", "自分の行動順番である")] = True,
) -> Guide:
    """A spell needs the right field card and, unless it is a defence, normally the caster's own turn (10-4, 10-6)."""
    spell = KINDS[kind]
    t.light(spell_table, kind)
    if own_turn or kind == "defence":
        allowed, gm_call = can_cast.on(t)(magic_suits=magic_suits, field_suit=field_suit)
    else:
        allowed, gm_call = False, None
        t.note(
            "Outside your turn, normally only a defence spell can be cast.",
            "自分の行動順番以外に使えるのは、通常は防御魔法だけです。",
        )
    if allowed is False:
        return Guide(allowed, gm_call, None, spell.one_action)
    with t.tagged("effect"):
        t.note(spell.effect)
        if spell.one_action:
            t.note(ONE_ACTION)
    return Guide(allowed, gm_call, 0 if kind in ("attack", "defence") else None, spell.one_action)


@lookup("The kinds of spell", "魔法のタイプ一覧")
def spell_table() -> Grid:
    """Each kind of spell in a line."""
    return Grid(
        [Text("Kind", "タイプ"), Text("How it works", "処理")],
        {
            key: [it.name, it.effect + Text(" " + ONE_ACTION.en, ONE_ACTION.ja) if it.one_action else it.effect]
            for key, it in KINDS.items()
        },
    )
