"""How someone stands in a fight, and what that keeps them from doing (【戦闘ルール】【蘇生について】)."""

from typing import Annotated, NamedTuple

from rules_py.core import Bad, Between, Good, Hint, InputError, Status, Text

from ..defence import Guard, Stance
from ..settings import FULL_DODGE_PARRY

MOST_PARRIES = 98
MARKS = {
    "prone": Bad("Prone", "転倒"),
    "acted": Text("Acted", "行動済み"),
    "dodged": Text("Dodged", "回避済み"),
    "parries": Text("Parried", "受け流し済み"),
    "full_dodge": Text("Full dodge", "回避専念"),
    "delayed": Text("Delaying", "待機中"),
    "counter": Good("May counterattack", "反撃できる"),
    "absorbed": Text("Absorbed in a revival", "蘇生に集中"),
    "unconscious": Bad("Unconscious", "意識不明"),
    "out": Bad("Out of the fight", "戦闘離脱"),
}
DOWN = Bad("Needs revival", "要蘇生")
_UNTIL_THEIR_TURN = Bad("Prone till turn", "手番まで転倒")

Anyway = Annotated[
    bool,
    Text("The keeper allows it", "KPが許可した"),
    Hint("Even if prone, or done for the round", "転倒中や行動済みでも振ります"),
]


class Condition(NamedTuple):
    """What a fight has left on someone. One who is `rising` fell before this round, and gets up on their turn."""

    prone: bool = False
    rising: bool = False
    acted: bool = False
    dodged: bool = False
    parries: Annotated[int, Between(0, MOST_PARRIES)] = 0
    full_dodge: bool = False
    delayed: bool = False
    counter: bool = False
    absorbed: bool = False
    unconscious: bool = False
    out: bool = False

    @property
    def is_fighting(self) -> bool:
        """Whether the fight's end would clear anything."""
        return self != self.after_fight()

    def next_round(self) -> "Condition":
        """Whoever fell stays down until their turn in the new round, and so is up by its end."""
        down = self.prone and not self.rising
        return Condition(prone=down, rising=down, unconscious=self.unconscious, out=self.out)

    def after_fight(self) -> "Condition":
        """Ruling: the end of a fight wakes nobody."""
        return Condition(unconscious=self.unconscious)

    def marked(self, mark: str, *, on: bool) -> "Condition":
        """Set or clear one of `MARKS`."""
        if mark == "parries":
            return self._replace(parries=min(MOST_PARRIES, self.parries + 1) if on else 0)
        after = Condition(**self._asdict() | {mark: on})
        return after._replace(rising=False) if mark == "prone" else after

    def after_action(self) -> "Condition":
        """Use the round's action."""
        return self._replace(acted=True, delayed=False)

    def after_attack(self, *, fell: bool) -> "Condition":
        """Ruling: a counterattack is one more attack, rolled like any other, and leaves the round's own."""
        after = self._replace(counter=False) if self.counter else self.after_action()
        return after.marked("prone", on=True) if fell else after

    def stance(self, declared: Stance, method: str, *, anyway: bool = False) -> Stance:
        """Add what the round has seen to what is `declared` with a roll."""
        full_dodge = declared.full_dodge or (self.full_dodge and not (anyway and method == "parry"))
        return Stance(full_dodge, max(declared.attempt, self.parries + 1), declared.armour)

    def after_defence(self, method: str, stance: Stance, guard: Guard) -> "Condition":
        """Use the dodge or count the parry, and keep what its critical or fumble gave."""
        after = self._replace(
            dodged=self.dodged or (method == "dodge" and not guard.keeps_dodge),
            parries=min(MOST_PARRIES, stance.attempt) if method == "parry" else self.parries,
            full_dodge=self.full_dodge or stance.full_dodge,
            counter=self.counter or guard.counter,
        )
        return after.marked("prone", on=True) if guard.prone else after

    def bars(self, action: str) -> Text | None:
        """Name what rules out an attack, turn, dodge, parry, cover, treatment or full_dodge, if anything does.

        Rulings: a parry is an action, so nobody parries while prone. A critical allows a counterattack in a full dodge.
        """
        marks = ["unconscious", "out", "prone", "absorbed"]
        if action == "dodge":
            marks += ["dodged"]
        elif action == "full_dodge":
            marks += ["acted", "dodged", "parries"]
        elif action == "parry":
            marks += ["full_dodge"] if self.full_dodge and FULL_DODGE_PARRY.value == "barred" else []
        elif action in ("cover", "treatment"):
            marks += ["full_dodge"]
        elif action == "turn" or not self.counter:
            marks += ["full_dodge", "acted"]
        return next((MARKS[it] for it in marks if getattr(self, it)), None)

    def statuses(self) -> list[Status]:
        """Return each mark that holds."""
        words = MARKS | {"parries": Text(f"Parried ×{self.parries}", f"受け流し{self.parries}回")}
        words |= {"prone": _UNTIL_THEIR_TURN} if self.rising else {}
        return [Status(label) for mark, label in words.items() if getattr(self, mark)]


def refuse(name: str, what: Text, why: Text | None) -> None:
    """Refuse the input `name` if there is a reason `why` this cannot be done."""
    if why:
        raise InputError(name, what + Text(f" is not possible now: {why.en}.", f"は、今はできません（{why.ja}）。"))
