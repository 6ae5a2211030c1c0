"""Practice questions, each built around something that newcomers get wrong."""

from random import Random

from rules_py.core import COMMA, Ask, Text, question, signed

from .character import abilities, actions_held, actions_left
from .checks import check, hazard
from .session import time_of_day
from .survival import night, supplies
from .terms import ACTIONS, AGILITY, BODY, MIND, PERCEPTION

__all__ = [
    "degree_of_success", "die_equals_rate", "drinking_cures_nothing", "is_it_night", "last_action", "points_to_spend",
    "rockfall_without_run", "skipped_roll", "slowed_down", "water_runs_out",
]  # fmt: skip


@question(abilities, "points_left", see="character/#abilities", topic=Text("Sharing out points", "能力値の割り振り"))
def points_to_spend(r: Random) -> Ask:
    """Luck is not paid for out of the 20."""
    body, agility, perception, mind = (r.randint(2, 5) for _ in range(4))
    return Ask(
        Text(
            f"You have Body {body}, Agility {agility}, Perception {perception}, Mind {mind} and Luck 5. "
            "How many points have you still to share out?",
            f"【肉体】{body}、【敏捷】{agility}、【知覚】{perception}、【精神】{mind}、【幸運】5です。"
            "あと何点割り振れますか？",
        ),
        {"body": body, "agility": agility, "perception": perception, "mind": mind},
    )


def _a_check(r: Random, ability: int, modifier: int, die: int, asked: Text) -> Ask:
    name = r.choice((BODY, AGILITY, PERCEPTION, MIND))
    situation = Text(
        f"With {name.en} {ability} and a modifier of {signed(modifier)}, you roll {die}. ",
        f"{name.ja}{ability}、修正{signed(modifier)}の判定で、出目は{die}でした。",
    )
    return Ask(situation + asked, {"ability": ability, "modifier": modifier}, [die])


@question(check, "success", see="checks/#procedure", topic=Text("Success or failure", "成功と失敗"))
def die_equals_rate(r: Random) -> Ask:
    """A die equal to the rate succeeds; one more fails."""
    ability, modifier = r.randint(4, 7), r.choice((-3, -2, -1, 1, 2))
    die = ability + modifier + r.randint(0, 1)
    return _a_check(r, ability, modifier, die, Text("What is the result?", "結果はどうなりますか？")).explained(
        without=["degree"]
    )


@question(check, "degree", see="checks/#degree", topic=Text("Degree of success", "成功度"))
def degree_of_success(r: Random) -> Ask:
    """The degree counts from the rate, not from the ability."""
    ability, modifier = r.randint(5, 9), r.choice((-2, -1, 1, 2, 3))
    die = r.randint(1, min(10, ability + modifier))
    return _a_check(r, ability, modifier, die, Text("What is the degree of success?", "成功度はいくつですか？"))


@question(check, "degree", see="checks/#automatic", topic=Text("Automatic success", "自動成功"))
def skipped_roll(r: Random) -> Ask:
    """An automatic success has degree 0, however high the rate."""
    ability, modifier = r.randint(9, 12), r.randint(2, 4)
    return Ask(
        Text(
            f"With Body {ability} and a modifier of +{modifier}, you succeed without rolling. What is the degree?",
            f"【肉体】{ability}、修正+{modifier}なので、ダイスを振らずに成功としました。成功度はいくつですか？",
        ),
        {"ability": ability, "modifier": modifier, "skip_roll": True},
    )


@question(hazard, "damage", see="actions/#damage", topic=Text("Disabled actions", "使用不可のアクション"))
def rockfall_without_run(r: Random) -> Ask:
    """A high ability is no help once its action is disabled."""
    agility, harm = r.randint(10, 13), r.randint(1, 2)
    lost = r.choice(("run", "run", "strike", "think"))
    return Ask(
        Text(
            f"A rockfall calls for Run at no modifier, and deals {harm} damage on a failure. You have Agility "
            f"{agility}, and {ACTIONS[lost].en} is disabled. How much damage do you take?",
            f"落石です。修正なしの《走る》に失敗すると{harm}点のダメージを受けます。あなたは【敏捷】{agility}で、"
            f"《{ACTIONS[lost].ja}》が使用不可です。受けるダメージは何点ですか？",
        ),
        {"ability": agility, "harm": harm, "usable": lost != "run", "skip_roll": True},
    ).explained(
        first=None if lost == "run" else Text("Run is still usable.", "《走る》は使用できます。"),
        last=lambda fall: (
            None if fall.damage else Text("A success takes no damage.", "成功したので、ダメージは受けません。")
        ),
    )


@question(actions_left, "areas", see="session/#move", topic=Text("How far you move", "移動できる距離"))
def slowed_down(r: Random) -> Ask:
    """Only Run matters to the distance."""
    disabled = r.sample(actions_held(unique_action=False), r.randint(1, 3))
    names = COMMA.join(Text(ACTIONS[action].en, f"《{ACTIONS[action].ja}》") for action in disabled)
    return Ask(
        Text(
            f"Damage has disabled: {names.en}. How many areas can you move in one cycle?",
            f"ダメージで{names.ja}が使用不可です。1サイクルに何エリアまで移動できますか？",
        ),
        {"disabled": disabled},
    ).explained(without=["count"])


@question(time_of_day, "night", see="session/#day-and-night", topic=Text("Day and night", "昼と夜"))
def is_it_night(r: Random) -> Ask:
    """Even cycles are nights."""
    cycle = r.randint(3, 14)
    return Ask(
        Text(f"What time is it in cycle {cycle}?", f"サイクル{cycle}は昼と夜のどちらですか？"),
        {"cycle": cycle},
    ).explained(without=["day"])


@question(night, "weakness", see="survival/#night-check", topic=Text("Water and weakness", "水と衰弱"))
def drinking_cures_nothing(r: Random) -> Ask:
    """Water stops weakness from rising, and does no more."""
    weakness, drank = r.randint(1, 2), r.random() < 0.7
    today = Text("drank but ate nothing", "水は飲みましたが、食事はしていません")
    if not drank:
        today = Text("ate but drank nothing", "食事はしましたが、水は飲んでいません")
    return Ask(
        Text(
            f"Your weakness is {weakness}. Today you {today.en}. What is your weakness after the night check?",
            f"衰弱レベルは{weakness}です。今日は{today.ja}。夜のチェックのあと、衰弱レベルはいくつですか？",
        ),
        {"weakness": weakness, "drank": drank, "ate": not drank},
    ).explained(without=["damage", "incapacitated"])


@question(night, "incapacitated", see="actions/#incapacitated", topic=Text("Being incapacitated", "行動不能"))
def last_action(r: Random) -> Ask:
    """Add-on 1's fifth action takes one more point of damage."""
    damage, add_on = r.choice((2, 3, 3, 3)), r.random() < 0.5
    layer = Text("on", "あり") if add_on else Text("off", "なし")
    held = len(actions_held(unique_action=add_on))
    return Ask(
        Text(
            f"Add-on 1 is {layer.en}. You have {damage} damage and no weakness, and today you drank but did not eat. "
            "How are you after the night check?",
            f"追加1は{layer.ja}です。ダメージ{damage}点、衰弱レベル0で、今日は水だけ飲みました。"
            "夜のチェックのあと、どうなりますか？",
        ),
        {"damage": damage, "drank": True, "ate": False, "unique_action": add_on},
    ).explained(
        without=["weakness"],
        first=Text(f"With Add-on 1 {layer.en}, actions held: {held}", f"追加1{layer.ja}でのアクションの数：{held}"),
        last=lambda after: (
            None
            if after.incapacitated
            else Text(
                f"{after.damage} < {held}: an action is still usable.",
                f"{after.damage} < {held}なので、使えるアクションが残っています。",
            )
        ),
    )


@question(supplies, "cycles", see="survival/#supplies", topic=Text("How long supplies last", "水と食料がもつ期間"))
def water_runs_out(r: Random) -> Ask:
    """A day's share covers two cycles."""
    characters = r.randint(2, 4)
    water, food = r.randint(characters, 4 * characters), r.randint(characters, 4 * characters)
    return Ask(
        Text(
            f"{characters} characters set out at dawn with {water} water and {food} food. "
            "For how many cycles is everyone fully supplied?",
            f"{characters}人が水{water}、食料{food}を持って朝に出発します。全員に両方が行き渡るのは何サイクル分ですか？",
        ),
        {"characters": characters, "water": water, "food": food},
    ).explained(without=["collapse"])
