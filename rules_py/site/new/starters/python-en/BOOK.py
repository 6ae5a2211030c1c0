"""Our table's rules. Each function marked @rule gets a calculator, its working and exact odds."""

from typing import Annotated, NamedTuple

from rules_py.core import Between, Flag, Table, Text, plus, rule

Might = Annotated[int, Text("Might"), Between(-3, 6, signed=True)]
Sturdiness = Annotated[int, Text("The door's sturdiness"), Between(2, 18)]


class Shove(NamedTuple):
    opens: Annotated[bool, Text("The door"), Flag(Text("Bursts open"), Text("Holds"))]
    total: Annotated[int, Text("Total")]


@rule("Forcing a door")
def force_door(t: Table, *, might: Might, sturdiness: Sturdiness) -> Shove:
    roll = t.dice(2, 6, Text("Shove"))
    total = roll + might
    t.note(f"{roll} {plus(might)} = {total}, against a sturdiness of {sturdiness}")
    return Shove(opens=total >= sturdiness, total=total)
