"""The play screen of a declared book: a move for each check, action, roll and price list, and for its resources."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from rules_py.core import COLON, Among, DiceText, InputError, Move, OneOf, Screen, Table, Text, Tile, signed
from rules_py.core.fields import Field
from rules_py.core.screen import MOST_IN_FRONT
from rules_py.plain.actions import Action, PriceList
from rules_py.plain.character import Character
from rules_py.plain.checks import Roll
from rules_py.plain.effects import Effect
from rules_py.plain.records import DeclaredRule
from rules_py.plain.scope import Derived, Given
from rules_py.plain.tables import DeclaredTable
from rules_py.plain.turn import TOLD, Turn

_ITEM = Text("Item", "品名")
_Play = Callable[[Turn], Mapping[str, Any] | None]


class Moves:
    """Makes a character's moves. `calculators` are the book's rules by name, which link to the moves of that name."""

    def __init__(
        self, character: Character, tables: Mapping[str, DeclaredTable], calculators: Mapping[str, DeclaredRule]
    ) -> None:
        self._character = character
        self._scope = character.scope
        self._tables = tables
        self._calculators = calculators

    def screen(
        self,
        sheet: tuple[DeclaredRule, Sequence[str], Sequence[str]],
        checks: Iterable[Roll],
        actions: Iterable[Action],
        lists: Iterable[PriceList],
    ) -> Screen:
        """Return the screen. The first check is always open."""
        scope = self._scope
        checks = list(checks)
        made = list(map(self._check, checks))
        rolled = [it.name for it in scope.sound if isinstance(it, Derived) and scope.rolls(it.name)]
        usual = [
            *made[1:],
            *map(self._formula, rolled),
            *self._changes(),
            *map(self._action, actions),
            *map(self._buy, lists),
            *self._use(),
        ]
        rare = [*map(self._table, self._tables), *self._drop(), *self._end()]
        moves = [*usual, *rare]
        vitals, pinned, shown = sheet
        # The open check's tiles already show these.
        tiled = next((it.members for check in checks[:1] for it in scope.givens(check.used) if it.members), ())
        return Screen(
            vitals,
            pinned,
            [it for it in shown if it not in tiled],
            self._character.statuses,
            main=next(iter(made), None),
            front=moves[:MOST_IN_FRONT],
            more=moves[MOST_IN_FRONT:],
        )

    def _move(
        self,
        name: str,
        play: _Play,
        *,
        title: Text | None = None,
        used: Iterable[str] = (),
        inputs: Sequence[Field] = (),
        values: Sequence[Field] = (),
        **more: Any,
    ) -> Move:
        """Return a move that asks for its own `inputs`, and for whatever it has `used` that a character lacks."""
        scope, character = self._scope, self._character
        asked = [it for it in scope.givens(used) if it.asked]
        fields = [
            Field(it.name, it.label, OneOf({each: scope.label(each) for each in it.members}))
            if it.members
            else it.field
            for it in asked
        ]

        def run(t: Table, given: Mapping[str, Any]) -> dict[str, Any]:
            turn = Turn(character, self._tables, t, given)
            return {**(play(turn) or {}), **turn.values()}

        calculator = self._calculators.get(name)
        usual = {**(calculator.sample if calculator else {}), **{it.name: it.members[0] for it in asked if it.members}}
        own = [it for it in values if it.name != "effects"]
        rule = scope.rule(
            name,
            title or scope.label(name),
            [character.field, *fields, *inputs],
            [*own, *TOLD, character.field],
            run,
            odds=(),
            sample=usual,
        )
        if group := next((it for it in asked if it.members and "tiles" not in more), None):
            more["tiles"] = lambda state: self._members(group, state)
        kept = [it.name for it in asked if not it.members]
        return Move(rule, kept=kept, matches=[calculator] if calculator and not group else (), **more)

    def _members(self, group: Given, state: Any) -> Iterator[Tile]:
        for name in group.members:
            value = self._character.value(state, name)
            yield Tile(self._scope.label(name), {group.name: name}, "" if value is None else value)

    def _used(self, effects: Iterable[Effect]) -> Iterator[str]:
        """Yield the names that some effects may need, through any tables that they roll."""
        waiting, seen = list(effects), set()
        for it in waiting:
            yield from it.amount.names
            if it.kind == "roll" and it.target not in seen and (table := self._tables.get(it.target)):
                seen.add(it.target)
                yield from table.dice.names
                waiting.extend(each for row in table.effects for each in row)

    def _check(self, check: Roll) -> Move:
        scope, character = self._scope, self._character
        group = next((it.name for it in scope.givens(check.used) if it.members), "")

        def play(turn: Turn) -> Mapping[str, Any]:
            bonuses = character.check_bonuses(turn.state, check.name)
            turn.t.caption(check.label + (COLON + scope.label(turn.inputs[group]) if group else ""))
            for it in bonuses:
                turn.t.note(scope.label(it.source) + COLON + signed(it.amount))
            made = check.make(
                turn.t, turn.given | {"modifier": turn.inputs["modifier"] + sum(it.amount for it in bonuses)}
            )
            if pending := getattr(turn.state, "bonuses", ()):
                turn.keep_bonuses([it for it in pending if it not in bonuses])
            turn.known = made.known
            turn.apply(check.name, made.effects)
            return made.values

        inputs, values = check.fields()
        return self._move(
            check.name, play, used=[*check.used, *self._used(check.effects)], inputs=inputs, values=values
        )

    def _action(self, action: Action) -> Move:
        label = self._scope.label(action.name)

        def play(turn: Turn) -> None:
            in_force = {it.source for it in getattr(turn.state, "bonuses", ())}
            if action.name in in_force and all(it.kind == "bonus" for it in action.effects):
                raise InputError("state", f"{label.en} is already in force.", f"{label.ja}の効果は、まだ続いています。")
            for resource, amount in action.costs:
                turn.pay(resource, turn.working().work(amount, resource.label))
            turn.apply(action.name, action.effects)

        costs = (name for _, amount in action.costs for name in amount.names)
        return self._move(action.name, play, used=[*costs, *self._used(action.effects)])

    def _formula(self, name: str) -> Move:
        values = [self._scope.value_field(name)]
        return self._move(name, lambda turn: {name: turn.working().value(name)}, used=[name], values=values)

    def _table(self, name: str) -> Move:
        table = self._tables[name]
        used = [*table.dice.names, *self._used(it for row in table.effects for it in row)]
        return self._move(name, lambda turn: turn.roll(name), used=used)

    def _changes(self) -> Iterator[Move]:
        resources = {it.name: it for it in self._character.resources}
        amount = Field("amount", Text("Amount", "量"), DiceText())
        which = Field("resource", Text("Number", "数値"), OneOf({name: it.label for name, it in resources.items()}))

        def move(name: str, title: Text, sign: int) -> Move:
            def play(turn: Turn) -> None:
                turn.add(resources[turn.inputs["resource"]], sign * turn.t.total(turn.inputs["amount"], title))

            def tiles(state: Any) -> list[Tile]:
                return [Tile(it.label, {"resource": key}, getattr(state, key)) for key, it in resources.items()]

            return self._move(name, play, title=title, inputs=[amount, which], tiles=tiles)

        if resources:
            yield move("_lose", Text("Damage or spend", "ダメージ・消費"), -1)
            yield move("_gain", Text("Heal or gain", "回復・獲得"), 1)

    def _buy(self, prices: PriceList) -> Move:
        label, money, items = self._scope.label, prices.money, {it.name: it for it in prices.items}

        def play(turn: Turn) -> None:
            turn.pay(money, items[turn.inputs["item"]].price)
            turn.hold(turn.inputs["item"], 1)

        def tiles(state: Any) -> list[Tile]:
            purse = getattr(state, money.name) - money.low
            return [
                Tile(label(name), {"item": name}, it.price_text, barred=it.price > purse) for name, it in items.items()
            ]

        item = Field("item", _ITEM, OneOf({name: label(name) for name in items}))
        return self._move(prices.name, play, inputs=[item], tiles=tiles)

    def _holding(
        self, name: str, title: Text, among: Iterable[str], play: _Play, used: Iterable[str] = ()
    ) -> Iterator[Move]:
        """Yield a move on one of the items that a character holds, if the book sells any that it suits."""
        character, label, suited = self._character, self._scope.label, set(among)

        def held(state: Any) -> dict[str, Text]:
            return {it: label(it) for it in character.counts(state) if it in suited}

        def tiles(state: Any) -> list[Tile]:
            return [Tile(words, {"item": it}, f"×{character.counts(state)[it]}") for it, words in held(state).items()]

        if suited:
            yield self._move(
                name, play, title=title, used=used, inputs=[Field("item", _ITEM, Among(held))], tiles=tiles, when=held
            )

    def _use(self) -> Iterator[Move]:
        items = {name: it for name, it in self._character.items.items() if it.is_used_up}

        def play(turn: Turn) -> None:
            turn.hold(turn.inputs["item"], -1)
            turn.apply(turn.inputs["item"], items[turn.inputs["item"]].effects)

        used = self._used(each for it in items.values() for each in it.effects)
        return self._holding("_use", Text("Use an item", "持ち物を使う"), items, play, used)

    def _drop(self) -> Iterator[Move]:
        title = Text("Use up or drop", "使い切る・手放す")
        return self._holding("_drop", title, self._character.items, lambda turn: turn.hold(turn.inputs["item"], -1))

    def _end(self) -> Iterator[Move]:
        label, title = self._scope.label, Text("End an effect", "効果を終える")

        def sources(state: Any) -> dict[str, Text]:
            return {it.source: label(it.source) for it in state.bonuses}

        def play(turn: Turn) -> None:
            turn.t.caption(title + COLON + label(turn.inputs["source"]))
            turn.keep_bonuses([it for it in turn.state.bonuses if it.source != turn.inputs["source"]])

        def tiles(state: Any) -> list[Tile]:
            return [Tile(words, {"source": it}) for it, words in sources(state).items()]

        if "bonuses" in self._character.state.fields:
            source = Field("source", Text("Effect", "効果"), Among(sources))
            yield self._move("_end", play, title=title, inputs=[source], tiles=tiles, when=sources)
