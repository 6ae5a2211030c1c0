"""One attack between two people in the scene, from its roll to the wound (【戦闘ルール】【射撃ルール】).

Each side takes the same steps as on an investigator's own screen, in `roll_attack` and `roll_defence`.
"""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar

from rules_py.core import COLON, HIDDEN, Bad, DiceText, EitherOr, Hint, InputError, OneOf, Table, Text, Words, rule

from ...checks import Outcome, Verdict, roll_check
from ...combat import RESULTS, SURE_HIT, AttackChoices, Bullets, follow_attack
from ...defence import (
    FULL_DODGE,
    METHODS,
    DefenceChoices,
    Guard,
    Stance,
    defence_target,
    guard_after,
    parry_target,
    roll_blows,
)
from ...terms import DB, Armour, Damage, Modifier, Target
from ..condition import Anyway, refuse
from ..moves.combat import ATTACK, Means, means_of, method_of, parrying_skills
from ..moves.skills import Effort, target_of, use_skill
from ..targets import Aim
from .fight_moves import change_hp, with_bonus
from .seat import Seat
from .state import Anyone, Foe, Member, Person, Scene

__all__ = ["Exchange", "strike"]

_R = TypeVar("_R")
_HOW = Text("The attack is on target. How is it met?", "攻撃が来ます。どうしますか？")
_WHO_COVERS = Text("Who covers?", "誰がかばいますか？")


def weapons_of(person: Person) -> dict[str, Means]:
    """Return what someone can attack with. A foe's attack is a skill of its own."""
    if isinstance(person, Member):
        return means_of(person.character)
    attacks = {f"attack:{place}": it for place, it in enumerate(person.attacks, 1)}
    known = {key: Means(Text(it.name) if it.name else ATTACK, key, it.damage) for key, it in attacks.items()}
    return known or {"attack:1": Means(ATTACK, None)}


def aims_of(person: Person, now: int, effort: Effort, modifier: int = 0) -> dict[str, Aim]:
    """Return what someone rolls against, before anything that the round does to it."""
    if isinstance(person, Member):
        return effort.aims(person.character, now, modifier, anyway=True)
    attacks = zip(weapons_of(person).items(), person.attacks, strict=False)
    every = {key: Aim(means.name, it.skill) for (key, means), it in attacks}
    every |= {"dodge": Aim(METHODS["dodge"], person.dodge)} if person.dodge else {}
    return {key: aim.modified(modifier) for key, aim in every.items()}


class _Blow(NamedTuple):
    damage: str
    bullets: int
    armour: int | None


class _Fight:
    """An exchange under way. `scene` has all that has come of it so far."""

    def __init__(self, t: Table, scene: Scene, now: int, effort: Effort, choices: AttackChoices, anyway: bool) -> None:
        self.t, self.scene, self.now, self.effort, self.anyway = t, scene, now, effort, anyway
        self.picks = DefenceChoices(choices.on_defence_critical, choices.on_defence_fumble)
        self.names = scene.names()
        self.defence: Verdict | None = None
        self.wound: Text | None = None

    def seat(self, who: str, *, announced: bool = False) -> Seat:
        return Seat(self.t, self.names[who], announced=announced)

    def roll(self, who: str, skill: str | None, aim: Aim, effect: Callable[[Verdict], _R]) -> _R:
        """Roll for anyone. An investigator is offered tickets and may grow, and a Mythos creature has no criticals."""
        person, seat = self.scene.people()[who], self.seat(who)
        if isinstance(person, Foe):
            return effect(roll_check(seat, aim.target, aim.name, criticals=not person.mythos))
        result, character = use_skill(seat, person.character, self.effort, skill or "", aim, effect)
        self.scene = self.scene.updated(person._replace(character=character))
        return result

    def hurt(self, who: str, damage: int) -> None:
        if damage:
            change, self.scene = change_hp(self.seat(who), self.scene, who, -damage)
            wound = self.names[who] + " " + change
            self.wound = Bad(wound.en, wound.ja)

    def defences(self, person: Person) -> dict[str, Text]:
        """Return the dodge and the parries that are left to someone, by their skills."""
        every, fight, options = aims_of(person, self.now, self.effort), self.scene.condition(person), {}
        at_hand = parrying_skills(person.character) if isinstance(person, Member) else dict.fromkeys(every, True)
        for key in dict.fromkeys(("dodge", *(key for key, is_at_hand in at_hand.items() if is_at_hand))):
            aim, method = every.get(key), method_of(key)
            why = self.scene.bars(person, method, self.now)
            if not aim or aim.barred or (why and not self.anyway):
                continue
            if method == "dodge":
                options[key] = aim.name + f" {aim.target + FULL_DODGE * fight.full_dodge}"
            else:
                options[key] = METHODS["parry"] + COLON + aim.name + f" {parry_target(aim.target, fight.parries + 1)}"
            if why:
                # The keeper may have meant to allow only the attack.
                options[key] += Text(f" (overrules: {why.en})", f"（{why.ja}を無視）")
        return options

    def covers(self, attacker: str, target: str) -> dict[str, tuple[str, Aim]]:
        """Return the roll of each investigator who can cover an investigator."""
        people, rolls = self.scene.people(), {}
        for key, it in people.items() if isinstance(people[target], Member) else ():
            if isinstance(it, Member) and key not in (attacker, target) and not self.scene.bars(it, "cover", self.now):
                skill = "cover_acted" if it.character.fight.acted else "cover"
                rolls[key] = skill, self.effort.aims(it.character, self.now, 0, only=skill)[skill]
        return rolls

    def ask(self, target: str, preset: str, *, may_cover: bool) -> str:
        person = self.scene.people()[target]
        options = self.defences(person) | ({"cover": Text("Someone covers", "誰かがかばう")} if may_cover else {})
        if "dodge" not in options and (why := self.scene.bars(person, "dodge", self.now)):
            self.t.note(self.names[target] + Text(f" cannot dodge: {why.en}.", f"は回避できません（{why.ja}）。"))
        if not options:
            return "none"
        question = EitherOr(_HOW, options | {"none": Text("Take it", "そのまま受ける")})
        return self.seat(target).choose(question, preset if preset in options else "none")

    def meet(
        self, attacker: str, target: str, blow: _Blow, preset: str, doubled: bool, sure: bool
    ) -> tuple[int, Guard | None]:
        """Follow an attack that is on target.

        Rulings: a sure hit cannot be covered. Whoever covers takes the blow undefended, and if they fail the target may
        still defend.
        """
        if sure:
            self.t.note(SURE_HIT)
            return self.land(target, blow, doubled), None
        covers = self.covers(attacker, target)
        using = self.ask(target, preset, may_cover=bool(covers))
        if using == "cover":
            named = {key: self.names[key] + f" {aim.target}" for key, (_, aim) in covers.items()}
            friend = next(iter(named))
            friend = self.t.choose(EitherOr(_WHO_COVERS, named), friend) if len(named) > 1 else friend
            self.seat(friend, announced=True)
            if self.roll(friend, *covers[friend], lambda verdict: verdict.passed):
                self.t.warn(self.names[friend] + Text(" takes the blow instead.", "がかばいました。"))
                return self.land(friend, blow, doubled), None
            using = self.ask(target, "dodge", may_cover=False)
        return (
            (self.land(target, blow, doubled), None) if using == "none" else self.defend(target, using, blow, doubled)
        )

    def defend(self, who: str, using: str, blow: _Blow, doubled: bool) -> tuple[int, Guard]:
        person, method, seat = self.scene.people()[who], method_of(using), self.seat(who, announced=True)
        fight, aim = self.scene.condition(person), aims_of(person, self.now, self.effort)[using]
        stance = fight.stance(Stance(), method, anyway=self.anyway)
        aim = aim._replace(target=defence_target(seat, method, target_of(seat, aim, "target"), stance))

        def effect(verdict: Verdict) -> tuple[int, Guard]:
            guard = guard_after(seat, verdict, self.picks)
            return 0 if verdict.passed else self.damage(who, blow, doubled, guard.extra_damage), guard

        taken, guard = self.roll(who, using, aim, effect)
        self.defence = guard.verdict
        self.scene = self.scene.with_condition(self.scene.people()[who], fight.after_defence(method, stance, guard))
        self.hurt(who, taken)
        return taken, guard

    def damage(self, who: str, blow: _Blow, doubled: bool, extra: int = 0) -> int:
        person = self.scene.people()[who]
        armour = (person.armour if isinstance(person, Foe) else 0) if blow.armour is None else blow.armour
        self.t.heading("Damage", "ダメージ")
        return roll_blows(self.t, blow.damage, armour, doubled, extra, blow.bullets)

    def land(self, who: str, blow: _Blow, doubled: bool) -> int:
        self.hurt(who, taken := self.damage(who, blow, doubled))
        return taken


class Exchange(NamedTuple):
    attack: Annotated[Outcome, Text("Attack roll", "攻撃ロール")]
    defence: Annotated[Outcome | None, Text("Defence roll", "防衛ロール")]
    result: Annotated[str, Text("The attack", "攻撃"), OneOf(RESULTS)]
    damage: Annotated[int | None, Text("Damage", "ダメージ")]
    defender_effect: Annotated[Text | None, Text("The defender", "防衛側")]
    wound: Annotated[Text | None, Text("Wounded", "負傷")]
    state: Scene


@rule("Attack someone", "対象を攻撃する", odds=())
def strike(
    t: Table,
    *,
    state: Scene,
    now: int,
    who: Annotated[Anyone, Text("Attacker", "攻撃側")],
    target: Anyone,
    weapon: Annotated[str, Text("Weapon", "武器"), Words(), HIDDEN] = "",
    damage: Annotated[
        Damage | None, Hint("Blank: the weapon's own", "空欄なら武器のダメージ"), DiceText(name=DB, keeps_name=True)
    ] = None,
    modifier: Modifier = 0,
    bullets: Bullets = 1,
    skill: Annotated[
        Target | None, Text("Skill", "技能値"), Hint("Blank: the attacker's own", "空欄なら本人の値")
    ] = None,
    armour: Annotated[Armour | None, Hint("Blank: the target's own", "空欄なら対象の装甲")] = None,
    anyway: Anyway = False,
    defence: Annotated[str, Text("Defence", "防ぎ方"), Words(), HIDDEN] = "dodge",
    effort: Effort,
    choices: AttackChoices,
) -> Exchange:
    """An investigator or a foe attacks. `weapon` is an id as in `roll_attack`, or `attack:1` for a foe's first.

    A form asks for the `defence`: a skill's id, `cover` or `none`.
    """
    attacker, fight = state.people()[who], _Fight(t, state, now, effort, choices, anyway)
    weapons = weapons_of(attacker)
    if who == target:
        raise InputError("target", "Choose someone else as the target.", "攻撃側とは別の対象を選んでください。")
    if not (means := weapons.get(weapon or next(iter(weapons)))):
        raise InputError("weapon", "The attacker has no such weapon.", "攻撃側はその武器を持っていません。")
    refuse("who", ATTACK, None if anyway else state.bars(attacker, "attack", now))
    own = aims_of(attacker, now, effort, modifier).get(means.skill or "")
    if not (aim := Aim(means.name, skill).modified(modifier) if skill else own):
        raise InputError("skill", "Give the skill for this attack.", "この攻撃の技能値を入力してください。")
    if not (dice := damage or means.damage):
        raise InputError(
            "damage", means.name + Text(" has no damage yet: give it here.", "のダメージを入力してください。")
        )
    blow = _Blow(with_bonus(state, dice, who), bullets, armour)
    seat = fight.seat(who, announced=True)
    t.caption(
        fight.names[who] + " → " + fight.names[target] + COLON + means.name + f" {target_of(seat, aim, 'weapon')}"
    )

    def meet(doubled: bool, sure: bool) -> tuple[int, Guard | None]:
        return fight.meet(who, target, blow, defence, doubled, sure)

    attack = fight.roll(who, means.skill, aim, lambda verdict: follow_attack(seat, verdict, choices, meet))
    hit, stood = attack.result == "hit", state.condition(attacker).after_attack(fell=attack.prone)
    if hit and means.lacks_bonus and not damage:
        t.warn("Add the damage bonus from the rulebook.", "ルールブックのダメージボーナスを足してください。")
    fight.scene = fight.scene.with_condition(fight.scene.people()[who], stood)
    fight.hurt(who, attack.self_damage or 0)
    return Exchange(
        attack.verdict.outcome, fight.defence.outcome if fight.defence else None, attack.result,
        attack.damage if hit else None, attack.defender_effect, fight.wound, fight.scene,
    )  # fmt: skip
