"""The character that a book's declarations describe: what a save holds, and what follows from it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

from rules_py.core import (
    COLON,
    COMMA,
    HIDDEN,
    MINOR,
    AnyRule,
    Between,
    InputError,
    OneOf,
    ReadError,
    Rows,
    Status,
    Table,
    Text,
    Tracker,
    Words,
    number,
    read_json,
    signed,
    squeeze,
)
from rules_py.core.fields import Field, Record
from rules_py.core.kinds import Kind
from rules_py.core.screen import MOST_PINNED
from rules_py.plain.actions import Item
from rules_py.plain.effects import ANY_CHECK, target_label
from rules_py.plain.records import DeclaredRule, record
from rules_py.plain.scope import Given, Scope, bonus_key
from rules_py.plain.words import LARGEST
from rules_py.plain.working import Working

MOST_HELD = 999
_ANY_NUMBER = Between(-LARGEST, LARGEST)
_ITEMS = Text("Belongings", "持ち物")


class Bonus(NamedTuple):
    """A bonus that is in force: to a number until it is ended, or to a check until that is made."""

    source: Annotated[str, Words()]
    target: Annotated[str, Words()]
    amount: Annotated[int, _ANY_NUMBER]


class Character(Tracker[Any]):
    """A book's numbers, belongings and bonuses.

    An author changes these freely, so nothing stored is ever refused: a number is held in the widest range and only
    pointed out if it is outside its own, and what the book no longer has waits in `retired` in case it comes back.
    """

    def __init__(self, scope: Scope, items: Mapping[str, Item], *, has_bonuses: bool) -> None:
        self.scope = scope
        self.items = items
        self.saved = scope.saved
        self.resources = [it for it in self.saved if it.is_resource]
        self.held = record(
            "Held",
            [
                Field("item", Text("Item", "品名"), OneOf({name: scope.label(name) for name in items})),
                Field("count", Text("Count", "個数"), Between(1, MOST_HELD), 1),
            ],
        )
        fields = [
            Field("name", Text("Name", "名前"), Words(), ""),
            *(
                Field(it.name, it.label, OneOf(it.options) if it.options else _ANY_NUMBER, it.usual)
                for it in self.saved
            ),
            *[Field("items", _ITEMS, Rows(self.held, 1000), ())] * bool(items),
            *[Field("bonuses", Text("Bonuses", "修正"), Rows(Bonus, 1000), (), prominence=HIDDEN)] * has_bonuses,
            Field("notes", Text("Notes", "メモ"), Words(2000, lines=True), ""),
            Field("retired", Text("Retired"), Words(10**6, lines=True), "", prominence=HIDDEN),
        ]
        super().__init__(record("Character", fields), Text("Character", "キャラクター"))
        self.field = Field("state", self.noun, Record(self.state.record), prominence=HIDDEN)
        self.checks(self._faults)
        self.follows(self._follow)

    def adapt(self, stored: dict[str, Any]) -> dict[str, Any]:
        fields, state, retired = self.state.fields, dict[str, Any](), []
        renamed = {squeeze(old): it.name for it in self.saved for old in (*it.formerly, it.name)}
        items = {squeeze(old): it.name for it in self.items.values() for old in (*it.formerly, it.name)}
        choices = {it.name: it for it in self.saved if it.options}
        # A number that is stored under today's name outranks one under a former name, or one that was set aside.
        pairs = sorted((it for it in stored.items() if it[0] != "retired"), key=lambda it: it[0] not in fields)
        for old, value in (*pairs, *_retired(stored.get("retired", ""))):
            name = old if old in fields else renamed.get(squeeze(old), old)
            if name == "items" and name in fields and isinstance(value, list):
                for row in value:
                    known = items.get(squeeze(str(row.get("item")))) if isinstance(row, dict) else None
                    state.setdefault(name, []).append(row | {"item": known}) if known else retired.append([old, [row]])
            elif (choice := choices.get(name)) and (option := _option(choice, value)):
                # The first option stood in for one that was set aside, unless the player has since chosen another.
                if state.get(name, choice.usual) == choice.usual:
                    state[name] = option
            elif name in fields and name not in state and _is_readable(fields[name], value):
                state[name] = value
            elif value != []:
                retired.append([old, value])
        return state | {"retired": json.dumps(retired, ensure_ascii=False) if retired else ""}

    def counts(self, state: Any) -> Counter[str]:
        """Return how many of each item a character holds."""
        counts = Counter[str]()
        for row in getattr(state, "items", ()):
            counts[row.item] += row.count
        return counts

    def bonuses(self, state: Any) -> list[Bonus]:
        """Return every bonus in force. Two of an item give its bonus once."""
        lasting = (it for name in self.counts(state) if not (it := self.items[name]).is_used_up)
        held = [Bonus(it.name, each.target, each.amount()) for it in lasting for each in it.effects]
        return [*held, *getattr(state, "bonuses", ())]

    def check_bonuses(self, state: Any, check: str) -> list[Bonus]:
        """Return the bonuses to one check."""
        return [it for it in self.bonuses(state) if it.target in (ANY_CHECK, check)]

    def given(self, state: Any) -> dict[str, Any]:
        """Return a character's numbers and the bonuses to them, by the names of the inputs that take them."""
        given: dict[str, Any] = {it.name: getattr(state, it.name) for it in self.saved}
        for it in self.bonuses(state):
            given[bonus_key(it.target)] = given.get(bonus_key(it.target), 0) + it.amount
        return given

    def can_lend(self, rule: AnyRule) -> bool:
        """Tell whether a rule takes anything that a character has."""
        has_bonuses = "modifier" in rule.inputs and bool(self.scope.bonused)
        return has_bonuses or any(it.name in rule.inputs for it in self.saved)

    def lend(self, state: Any, rule: AnyRule) -> dict[str, Any]:
        """Return what a character lends to a calculator."""
        modifier = sum(it.amount for it in self.check_bonuses(state, rule.id.partition(".")[2]))
        given = (
            dict.fromkeys(map(bonus_key, self.scope.bonused), 0) | self.given(state) | {"modifier": modifier or None}
        )
        return {name: given[name] for name in rule.inputs if given.get(name) is not None}

    def value(self, state: Any, name: str) -> Any:
        """Return a number on the sheet, or None if it cannot be worked out."""
        with suppress(InputError):
            return Working(self.scope, self.given(state)).value(name)
        return None

    def most(self, state: Any, it: Given) -> int:
        """Return the top of a number's range, as it stands for a character."""
        with suppress(InputError):
            if it.maximum:
                return max(it.low, min(LARGEST, Working(self.scope, self.given(state)).work(it.maximum, it.label)))
        return it.high

    def within_maximums(self, before: Any, after: Any, *, refill: bool = False) -> Any:
        """Bring each resource down to a maximum that has fallen. With `refill`, one that was full stays so."""
        for it in self.resources:
            was, most, value = self.most(before, it), self.most(after, it), getattr(after, it.name)
            if most != was and value == getattr(before, it.name) and (value > most or (refill and value == was)):
                after = after._replace(**{it.name: most})
        return after

    def _follow(self, before: Any, after: Any) -> Any:
        return self.within_maximums(before, after, refill=True)

    def _faults(self, state: Any) -> Iterator[tuple[str, Text]]:
        for it in self.saved:
            most = self.most(state, it)
            if not it.options and not it.low <= getattr(state, it.name) <= most:
                low, high = number(it.low), number(most)
                yield it.name, Text(f"{it.label.en} is from {low} to {high}.", f"{it.label.ja}は{low}〜{high}です。")
        for numbers, total in self.scope.budgets:
            if (spent := sum(getattr(state, it.name, 0) for it in numbers)) != total:
                listed = self.scope.listed(it.name for it in numbers)
                yield (
                    numbers[-1].name,
                    Text(
                        f"{listed.en} come to {spent}; a new character has {total}.",
                        f"{listed.ja}の合計が{spent}です（作成時は{total}）。",
                    ),
                )

    def bonus_words(self, bonus: Bonus) -> Text:
        """Say what a bonus is."""
        return target_label(self.scope, bonus.target) + f" {signed(bonus.amount)}"

    def statuses(self, state: Any) -> Iterator[Status]:
        """Yield what holds of a character for now."""
        retired = _retired(state.retired)
        for it in self.saved:
            gone = next((str(value) for name, value in retired if name in (it.name, *it.formerly)), "")
            if gone and it.options and getattr(state, it.name) == it.usual:
                yield Status(
                    it.label + COLON + Text(f"{gone} is no longer in the book", f"「{gone}」は本からなくなりました")
                )
            if it.status and getattr(state, it.name) <= it.status[0]:
                yield Status(it.status[1])
        for bonus in getattr(state, "bonuses", ()):
            yield Status(self.scope.label(bonus.source) + COLON + self.bonus_words(bonus))

    def sheet(self) -> tuple[DeclaredRule, Sequence[str], Sequence[str]]:
        """Return the rule that gives all of a character's numbers, the values to pin, and the others to show."""
        scope = self.scope
        names = [it.name for it in scope.sound if scope.is_on_sheet(it.name)]
        maximums = {it.name: it.maximum.tree for it in self.resources if it.maximum}
        unnamed = {f"{name}_max": scope.names[name] for name, tree in maximums.items() if not isinstance(tree, str)}
        values = [
            *(scope.value_field(name)._replace(optional=True) for name in names),
            *(
                Field(key, Text(f"Maximum {it.label.en}", f"{it.label.ja}の上限"), _ANY_NUMBER)
                for key, it in unnamed.items()
            ),
            Field("items", _ITEMS, Kind(), None, optional=True),
            Field("notes", self.state.fields["notes"].label, Words(lines=True), None, optional=True, prominence=MINOR),
        ]

        def run(t: Table, inputs: Mapping[str, Any]) -> dict[str, Any]:
            state, found = inputs["state"], dict.fromkeys(names)
            working = Working(scope, self.given(state), t)
            for name in names:
                try:
                    found[name] = working.value(name)
                except InputError as error:
                    t.warn(scope.label(name) + COLON + error.message)
            held = [scope.label(name) + f" ×{count}" * (count > 1) for name, count in self.counts(state).items()]
            tops = {f"{it.name}_max": self.most(state, it) for it in self.resources}
            return tops | found | {"items": COMMA.join(held) if held else None, "notes": state.notes or None}

        pinned = [
            it.name
            + (f"/{tree if isinstance(tree := maximums[it.name], str) else f'{it.name}_max'}" if it.maximum else "")
            for it in self.resources[:MOST_PINNED]
        ]
        placed = {name for it in pinned for name in it.split("/")}
        rule = scope.rule(
            "sheet", Text("At a glance", "現在の数値"), [self.field], values, run, odds=(), sample={"state": {}}
        )
        return rule, pinned, [it.name for it in values if it.name not in (*placed, "notes")]


def _option(choice: Given, stored: object) -> str | None:
    return str(stored) if str(stored) in (choice.options or ()) else choice.former_options.get(squeeze(str(stored)))


def _retired(text: object) -> list[Any]:
    pairs = read_json(text) if isinstance(text, str) and text else []
    if not isinstance(pairs, list) or not all(
        isinstance(it, list) and len(it) == 2 and isinstance(it[0], str) for it in pairs
    ):
        raise ReadError("Its retired fields cannot be read.", "使われなくなった項目を読み取れません。")
    return pairs


def _is_readable(field: Field, value: object) -> bool:
    with suppress(InputError):
        field.read(value)
        return True
    return False
