"""One attack, from its roll to the wound (【戦闘ルール】【射撃ルール】). Every screen takes these steps."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from rules_py.core import COLON, Bad, EitherOr, Table, Text

from ...checks import Verdict, roll_check
from ...combat import SURE_HIT
from ...defence import METHODS, DefenceChoices, Guard, Stance, defence_target, guard_after, roll_blows
from ..condition import MARKS, refuse
from ..means import ATTACK, Means, guards, means_of, method_of, parrying_skills
from ..moves.skills import Effort, target_of, use_skill
from ..targets import COVERS, Aim
from .fight_moves import change_hp
from .seat import Seat
from .state import Foe, Member, Person, Scene

_R = TypeVar("_R")
TAKE_IT = Text("Take it", "そのまま受ける")
_HOW = Text("The attack is on target. How is it met?", "攻撃が来ます。どうしますか？")
_OWN_SCREEN = Text("On their own screen", "本人の画面で処理")
_WHO_COVERS = Text("Who covers?", "誰がかばいますか？")
_TAKE_LATER = Text("Take the blow under Damage.", "攻撃のダメージは「ダメージ」で入力してください。")
_TAKE_DOUBLED = Text(
    "Take the blow under Damage, doubled.", "攻撃のダメージは、2倍にして「ダメージ」で入力してください。"
)


def weapons_of(person: Person) -> dict[str, Means]:
    """Return what someone can attack with. A foe's attack is a skill of its own."""
    if isinstance(person, Member):
        return means_of(person.character)
    attacks = {f"attack:{place}": it for place, it in enumerate(person.attacks, 1)}
    known = {key: Means(Text(it.name) if it.name else ATTACK, key, it.damage) for key, it in attacks.items()}
    return known or {"attack:1": Means(ATTACK, None)}


def aims_of(person: Person, now: int, effort: Effort) -> dict[str, Aim]:
    """Return what someone rolls against, before anything that the round does to it."""
    if isinstance(person, Member):
        return effort.aims(person.character, now, anyway=True)
    attacks = zip(weapons_of(person).items(), person.attacks, strict=False)
    every = {key: Aim(means.name, it.skill) for (key, means), it in attacks}
    every |= {"dodge": Aim(METHODS["dodge"], person.dodge)} if person.dodge else {}
    return {key: aim.modified(effort.modifier) for key, aim in every.items()}


class Incoming(NamedTuple):
    """An attack that is on target. Its `damage` is None if not known, and its `armour` if the victim's own counts."""

    damage: str | None
    doubled: bool = False
    bullets: int = 1
    armour: int | None = None


class Fight:
    """An exchange under way. `scene` has all that has come of it so far.

    Rolls and questions are `named` for whoever makes them, unless only one person in the scene takes part.
    """

    def __init__(
        self, t: Table, scene: Scene, now: int, effort: Effort, picks: DefenceChoices, *, anyway: bool, named: bool
    ) -> None:
        self.t, self.scene, self.now, self.effort, self.picks = t, scene, now, effort, picks
        self.anyway, self.named, self.names = anyway, named, scene.names()
        self.wound: Text | None = None
        self.is_left_to_target = False

    def seat(self, who: str, *, announced: bool = False) -> Table:
        """Return the table at which someone rolls."""
        return Seat(self.t, self.names[who], announced=announced) if self.named else self.t

    def roll(self, who: str, skill: str | None, aim: Aim, effect: Callable[[Verdict], _R]) -> _R:
        """Roll for anyone. An investigator is offered tickets and may grow, and a Mythos creature has no criticals."""
        person, seat = self.scene.people()[who], self.seat(who)
        if isinstance(person, Foe):
            return effect(roll_check(seat, aim.target, aim.name, criticals=not person.mythos))
        result, character = use_skill(seat, person.character, self.effort, skill or "", aim, effect)
        self.scene = self.scene.updated(person._replace(character=character))
        return result

    def hurt(self, who: str, damage: int) -> None:
        """Take damage off someone's HP."""
        if damage:
            change, self.scene = change_hp(self.seat(who), self.scene, who, -damage)
            if self.named:
                self.wound = Bad(f"{self.names[who].en} {change.en}", f"{self.names[who].ja} {change.ja}")
            else:
                self.t.warn(change)

    def meet(self, attacker: str, target: str, blow: Incoming, preset: str, *, sure: bool) -> tuple[int, Guard | None]:
        """Ask how an attack is met, and return the damage with any defence roll.

        Rulings: a sure hit cannot be covered. If the cover fails, the target may still defend.
        """
        if sure:
            self.t.note(SURE_HIT)
            return self.land(target, blow), None
        covers = self._covers(attacker, target)
        using = self._ask(target, preset, may_cover=bool(covers))
        if using == "cover":
            named = {key: self.names[key] + f" {aim.target}" for key, (_, aim) in covers.items()}
            friend = next(iter(named))
            friend = self.t.choose(EitherOr(_WHO_COVERS, named), friend) if len(named) > 1 else friend
            if (taken := self.cover(friend, covers[friend][0], blow)) is not None:
                return taken, None
            using = self._ask(target, "dodge", may_cover=False)
        if using == "own_screen":
            self._leave_to(target, blow)
            return 0, None
        return (self.land(target, blow), None) if using == "none" else self.defend(target, using, blow, Stance())[1:]

    def _leave_to(self, target: str, blow: Incoming) -> None:
        """Tell a player what to type under Dodge, so that the blow is defended and taken just once."""
        words = Text(f"Damage {blow.damage}", f"ダメージ{blow.damage}")
        words += Text(", doubled", "、2倍") if blow.doubled else ""
        words += Text(f", {blow.bullets} bullets", f"、{blow.bullets}発") if blow.bullets > 1 else ""
        words += Text(", ignoring armour", "、装甲無視") if blow.armour == 0 else ""
        lead = Text(" settles it under Dodge on their own screen: ", "が自分の画面の「回避」で処理します：")
        self.t.warn(self.names[target] + lead + words)
        self.is_left_to_target = True

    def _defences(self, person: Person) -> dict[str, Text]:
        """Return the dodge and the parries that are left to someone, by their skills."""
        every, options = aims_of(person, self.now, self.effort), {}
        at_hand = parrying_skills(person.character) if isinstance(person, Member) else dict.fromkeys(every, True)
        for key, aim in guards(every, filter(at_hand.get, at_hand), self.scene.condition(person)).items():
            why = self.scene.bars(person, method_of(key), self.now)
            if not aim.barred and (self.anyway or not why):
                # The keeper may have meant to allow only the attack.
                overruled = Text(f" (overrules: {why.en})", f"（{why.ja}を無視）") if why else ""
                options[key] = aim.name + f" {aim.target}" + overruled
        return options

    def _covers(self, attacker: str, target: str) -> dict[str, tuple[str, Aim]]:
        """Return the roll of each investigator who can cover an investigator."""
        people, rolls = self.scene.people(), {}
        for key, it in people.items() if isinstance(people[target], Member) else ():
            if isinstance(it, Member) and key not in (attacker, target) and not self.scene.bars(it, "cover", self.now):
                skill = "cover_acted" if it.character.fight.acted else "cover"
                rolls[key] = skill, self.effort.aims(it.character, self.now, only=skill)[skill]
        return rolls

    def _ask(self, target: str, preset: str, *, may_cover: bool) -> str:
        person = self.scene.people()[target]
        options = self._defences(person) | ({"cover": Text("Someone covers", "誰かがかばう")} if may_cover else {})
        if "dodge" not in options and (why := self.scene.bars(person, "dodge", self.now)):
            self.t.warn(self.names[target] + Text(f" cannot dodge: {why.en}.", f"は回避できません（{why.ja}）。"))
        if not options:
            return "none"
        options |= {"none": TAKE_IT} | ({"own_screen": _OWN_SCREEN} if isinstance(person, Member) else {})
        question = EitherOr(_HOW, options)
        return self.seat(target).choose(question, preset if preset in options else "none")

    def cover(self, who: str, skill: str, blow: Incoming) -> int | None:
        """Roll one of `COVERS`, and return the damage if it passes. Ruling: the blow is then taken undefended."""
        seat = self.seat(who, announced=True)
        aim = self.effort.aims(self.scene.member(who).character, self.now, only=skill, anyway=self.anyway)[skill]
        self._title(COVERS[skill], target_of(seat, aim, "using"))
        if not self.roll(who, skill, aim, lambda verdict: verdict.passed):
            return None
        seat.warn("The cover succeeds, so the blow lands here instead.", "かばうのに成功し、代わりに攻撃を受けます。")
        return self.land(who, blow)

    def defend(self, who: str, using: str, blow: Incoming, declared: Stance) -> tuple[int, int, Guard]:
        """Dodge or parry, and return the target, the damage and the roll."""
        person, method, seat = self.scene.people()[who], method_of(using), self.seat(who, announced=True)
        fight, aim = self.scene.condition(person), aims_of(person, self.now, self.effort)[using]
        if not self.anyway:
            refuse("using", METHODS[method], self.scene.bars(person, method, self.now))
            if declared.full_dodge and not fight.full_dodge:
                refuse("using", MARKS["full_dodge"], self.scene.bars(person, "full_dodge", self.now))
        stance = fight.stance(declared, method, anyway=self.anyway)
        aim = aim._replace(target=defence_target(seat, method, target_of(seat, aim, "using"), stance))
        dodge = MARKS["full_dodge"] if stance.full_dodge else aim.name
        self._title(METHODS["parry"] + COLON + aim.name if method == "parry" else dodge, aim.target)

        def effect(verdict: Verdict) -> tuple[int, Guard]:
            guard = guard_after(seat, verdict, self.picks)
            return 0 if verdict.passed else self._damage(who, blow, guard.extra_damage), guard

        taken, guard = self.roll(who, using, aim, effect)
        self.scene = self.scene.with_condition(self.scene.people()[who], fight.after_defence(method, stance, guard))
        self.hurt(who, taken)
        return aim.target, taken, guard

    def land(self, who: str, blow: Incoming) -> int:
        """Take a blow with no defence."""
        self.hurt(who, taken := self._damage(who, blow))
        return taken

    def _title(self, roll: Text, target: int) -> None:
        """Caption a defence, unless it is part of an attack that has its own caption."""
        if not self.named:
            self.t.caption(roll + f" {target}")

    def _damage(self, who: str, blow: Incoming, extra: int = 0) -> int:
        if blow.damage is None:
            self.t.warn(_TAKE_DOUBLED if blow.doubled else _TAKE_LATER)
            return extra
        if self.named:
            self.t.heading("Damage", "ダメージ")
        armour = self.scene.people()[who].armour if blow.armour is None else blow.armour
        return roll_blows(self.t, blow.damage, armour, blow.doubled, extra, blow.bullets)
