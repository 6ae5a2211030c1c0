"""A play screen in use: a tap makes a move, the move is stored at once, and Undo takes it back.

A move fixes its inputs and its moment when it begins. Until it is finished it is stored with its dice, and no other
can start. Giving it up is logged.
"""

from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from rules_py.app.calculator.inputs import edit_input
from rules_py.app.house_rules.settings import Turned
from rules_py.app.kit.drafts import Drafts, change, draft
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.words import is_asked
from rules_py.app.play.panel import Panel
from rules_py.app.play.report import Report
from rules_py.app.play.screen_state import SCREEN, LastMove, PendingMove
from rules_py.app.play.subjects import GROUP, Company, Group, Played, Solo
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history, log
from rules_py.app.storage.items import plain_text
from rules_py.app.storage.links import CANNOT_OPEN, read_move_link
from rules_py.app.storage.store import NOT_SAVED, SWITCH, Store
from rules_py.core import Among, Between, InputError, Move, ReadError, Screen, Text, read_json
from rules_py.core.fields import call_with
from rules_py.core.play import Choice, Roll
from rules_py.core.tape import read_face

MORE = "+"
"""The panel that lists the moves behind More."""

TABLES = "#"
"""The panel that offers the table's own random tables."""

LATE = "*"
"""The form of the inputs that may amend the last move."""

_LONGEST_FIND = 100
DICE = plain_text("dice")


@dataclass
class PlayMemory:
    """`whose` screen the page shows. `problem` is why the last tap did nothing, with the id of its move, and `undone`
    is what it took back. `drawn` is the last roll on one of the table's own random tables.
    """

    whose: str = ""
    problem: tuple[str, InputError] | None = None
    undone: Text | None = None
    drawn: Sequence[Any] | None = None
    turned: Turned = field(default_factory=Turned)


class PlaySession(Controller[PlayMemory]):
    """A play screen. `example` is the JSON of the state that is offered when there is no save."""

    def __init__(self, screen: Screen, store: Store, memory: PlayMemory | None = None, example: object = None) -> None:
        super().__init__(store, memory or PlayMemory())
        self.screen = screen
        self._example = example
        shown = self.memory.whose
        self._load()
        # A tap was aimed at what the page showed. If another tab has chosen someone else since, it is dropped.
        self._overtaken = shown not in ("", self.subject.id)
        if self._overtaken:
            self.memory = PlayMemory(self.subject.id)

    def _load(self) -> None:
        self.subject: Played
        if not self.screen.group:
            self._seat()
        self.screen_state = self.store.read(SCREEN, self._state_name).fitted(self.screen)
        if self.screen.group:
            self._seat()

    def _seat(self) -> None:
        self._played: tuple[PendingMove, Outcome] | None = None
        if self.screen.group:
            self.subject = Group(
                self.store, self.screen, self._example, self.screen_state.away, self.screen_state.unticked
            )
        else:
            self.subject = Solo(self.store, self._example)
        self.memory.whose = self.subject.id

    @property
    def _state_name(self) -> str:
        return self.screen.name + ("" if self.screen.group else f":{self.subject.id}")

    @property
    def own_dice(self) -> bool:
        """Whether the reader types real dice."""
        return self.store.read(DICE) == "mine"

    @property
    def known(self) -> dict[str, Any]:
        """What the screen's functions are passed, apart from a move's inputs."""
        return self.store.positions() | {"state": self.subject.state, "now": self.store.now}

    @property
    def is_held(self) -> bool:
        """Whether dice have been seen that must be played out or given up before any other move."""
        return bool(self.screen_state.turn and self.screen_state.turn.tape)

    def panel(self, move: Move) -> Panel:
        """Return a move as it stands."""
        fixed = self.screen_state.fixed if self.screen_state.panel == move.id else {}
        return self._panel(move, self._typed(move), fixed)

    def _typed(self, move: Move) -> Drafts:
        return self.screen_state.typed.get(move.id, {})

    def _panel(self, move: Move, typed: Drafts, fixed: Drafts) -> Panel:
        own = move._replace(given={**move.given, **self._as_member(move)}) if move.as_member else move
        return Panel(own, self.store, self.played_by(move).state, typed, fixed)

    def played_by(self, move: Move) -> Played:
        """Return whom a move is played on: the screen's subject, or that save among the others."""
        if not move.as_member or not isinstance(self.subject, Solo):
            return self.subject
        screen = self._group_screen(move)
        return Company(self.store, screen, self.subject, self.store.read(SCREEN, screen.name).away)

    def _group_screen(self, move: Move) -> Screen:
        book = self.store.book
        tracker = book.tracker_of(move.rule.inputs["state"])
        return next(it for it in book.screens.values() if it.group is tracker)

    def _as_member(self, move: Move) -> Mapping[str, str]:
        return move.as_member(self.subject.id) if move.as_member else {}

    def offers(self, move: Move) -> bool:
        """Tell whether a move is on offer."""
        if not move.when:
            return True
        # Seating the whole group would read every save at each tap.
        group = {"group": self.store.read(GROUP, self._group_screen(move).name)} if move.as_member else {}
        return bool(call_with(move.when, self.known | group))

    def can_cancel(self, outcome: Outcome) -> bool:
        """Tell whether a move may be given up. At a question about dice that we rolled, that would be a free reroll."""
        return self.own_dice or not (outcome.rolls and isinstance(outcome.awaited, Choice))

    def is_instant(self, move: Move, fixed: Collection[str] = ()) -> bool:
        """Tell whether a move's button plays it, there being nothing to ask."""
        settled = {*fixed, *move.given, *move.late, *self._as_member(move)}
        settled |= self.store.book.switches.keys() - move.kept
        asks = any(is_asked(it) and name not in settled for name, it in move.rule.inputs.items())
        return not (asks or move.live or move.confirm or move.tiles)

    def outcome(self, turn: PendingMove, *, rolling: bool = False) -> tuple[PendingMove, Outcome]:
        """Play a turn as far as its tape goes, or with `rolling` up to the next choice."""
        if self._played and self._played[0] is turn and not rolling:
            return self._played  # A move that has just stopped at a question is drawn without being run again.
        move = self.screen.moves[turn.move]
        known = {"state": self.played_by(move).state, "now": turn.now}
        form = Form(move.rule, {**self._as_member(move), **turn.drafts}, turn.tape, known)
        outcome = form.outcome(random=self.store.random if rolling else None)
        return turn._replace(tape=form.tape), outcome

    def apply(self, event: Event) -> None:
        if self._overtaken and event.action != "choose":
            return
        self.memory.problem = self.memory.undone = None
        self._move_id = event.move or (self.screen_state.turn.move if self.screen_state.turn else "")
        before = self._typed_for()
        self._dispatch(event)
        for move_id, it in self._typed_for().items():
            if it != before[move_id] and event.action != "choose":
                self._clear(self.screen.moves[move_id])
        self.store.write(SCREEN, self.screen_state, self._state_name)

    def _typed_for(self) -> dict[str, object]:
        return {key: call_with(it.typed_for, self.known) for key, it in self.screen.moves.items() if it.typed_for}

    def refuse(self, event: Event, error: InputError | ReadError) -> None:
        self.memory.problem = self._move_id, error if isinstance(error, InputError) else InputError("", error.message)
        self._load()

    def _dispatch(self, event: Event) -> None:
        move, turn = self.screen.moves.get(event.move), self.screen_state.turn
        match event.action:
            case "choose":
                self.store.choose(event.value)
                self._load()
            case "adopt":
                self._adopt()
            case "undo" if not self.is_held:
                self._undo(event.argument)
            case "open":
                self._open_link(event.argument)
            case "panel":
                self._show(event.argument)
            case "draw":
                from rules_py.app.house_rules.rolling import roll_on

                self.memory.drawn = roll_on(self.store, event.argument)
            case "all":
                self.screen_state.all_tiles = not self.screen_state.all_tiles
            case "move" if move:
                self._offer(move, self._drafts(move, event.argument))
            case "play" if move:
                self._begin(move, self._drafts(move, event.argument))
            case "amend":
                self._amend(event.argument)
            case "enter" | "ok" | "roll" | "cancel" | "back" if turn:
                self._go_on(turn, event)
            case "edit" if not event.move:
                self._set(event.argument, event.value)
            case _ if event.move == LATE and (last := self.screen_state.last):
                change(self.screen.moves[last.turn.move].rule.inputs, last.late, event)
            case _ if move:
                self._type(move, event)

    def _drafts(self, move: Move, argument: str) -> Drafts:
        fields = move.rule.inputs
        return {name: draft(fields[name], value) for name, value in read_json(argument or "{}").items()}

    def _set(self, name: str, value: Any) -> None:
        if name == "find":
            self.screen_state.find = value[:_LONGEST_FIND]
        elif name == "whose-dice" and not self.is_held:
            self.store.write(DICE, "mine" if value == "mine" else "")
        elif self.store.is_position(name, value):
            self.store.put(SWITCH.key + name, value)
        elif isinstance(self.subject, Group) and not self.is_held:
            if name == "ticked":
                self.screen_state.unticked = [key for key in self.subject.seated if key not in value]
            elif name == "seated":
                self.screen_state.away = [save.id for save in self.subject.saves if save.id not in value]
            self._seat()

    def _type(self, move: Move, event: Event) -> None:
        form = Form(move.rule, deepcopy(self.panel(move).drafts), {})
        typed = self.screen_state.typed.setdefault(move.id, {})
        self.memory.turned = edit_input(self.store, form, event, typed, self.memory.turned)

    def _show(self, panel: str, fixed: Drafts | None = None) -> None:
        """Open a panel, or none. What was typed for the one before was for a move that is not being made."""
        if self.is_held:
            return
        if panel != self.screen_state.panel and (left := self.screen.moves.get(self.screen_state.panel)):
            self._clear(left)
        self.screen_state.panel, self.screen_state.fixed, self.screen_state.turn = panel, fixed or {}, None

    def _offer(self, move: Move, fixed: Drafts) -> None:
        if self.is_instant(move, fixed):
            self._begin(move, fixed)
        else:
            self._show(move.id, fixed)

    def _open_link(self, token: str) -> None:
        """Open a move's panel with a calculator's inputs. A link never plays it."""
        try:
            move, drafts = read_move_link(self.screen, token)
        except ReadError as error:
            raise ReadError(CANNOT_OPEN + error.message) from None
        self._show("" if move is self.screen.main else move.id)
        if drafts and not self.is_held:
            usual = self.panel(move).usual
            own = (name for name in drafts if name not in self.store.book.switches)
            self._clear(move)
            self.screen_state.typed.setdefault(move.id, {}).update(
                {it: drafts[it] for it in own if drafts[it] != usual[it]}
            )

    def _adopt(self) -> None:
        if self.subject.is_example:
            self.store.remove(SCREEN.key + self._state_name)
            self.subject.adopt()
            self._seat()

    def _begin(self, move: Move, inputs: Drafts) -> None:
        if self.is_held or move.live or (self.screen.group and self.subject.is_example):
            return
        drafts, named = self.panel(move).drafts | inputs, self._as_member(move)
        self._adopt()
        # The example has just become a save, and inputs that named it must follow.
        for was, now in zip(named.values(), self._as_member(move).values(), strict=True):
            drafts = {name: now if it == was else it for name, it in drafts.items()}
        self._advance(PendingMove(move.id, drafts, self.store.now, {}, []), rolling=not self.own_dice)

    def _go_on(self, turn: PendingMove, event: Event) -> None:
        _, outcome = self.outcome(turn)
        awaited, (place, _, key) = outcome.awaited, event.argument.partition(":")
        if event.action == "cancel":
            if self.can_cancel(outcome):
                if outcome.entries and not outcome.errors:
                    self._log(self.store.new_id(), turn, outcome._replace(values=None))
                self.screen_state.turn = None
        elif event.action == "back":
            if self.own_dice and not outcome.errors:
                self.screen_state.turn = turn._replace(tape=dict(list(outcome.entries.items())[:-1]), typing=[])
        elif key != (awaited.key if awaited else ""):
            return  # Another tab has answered this one already.
        elif event.action == "enter" and isinstance(awaited, Roll):
            typing = (turn.typing + [""] * awaited.amount)[: awaited.amount]
            typing[int(place)] = event.value
            self.screen_state.turn = turn._replace(typing=typing)
        else:
            if event.action == "ok" and isinstance(awaited, Roll):
                _require_typed(awaited, turn.typing)
            answer = {key: [event.value] if isinstance(awaited, Choice) else turn.typing} if awaited else {}
            rolling = event.action == "roll" or not self.own_dice
            self._advance(turn._replace(tape=turn.tape | answer, typing=[]), rolling=rolling)

    def _advance(self, turn: PendingMove, *, rolling: bool) -> None:
        self._played = turn, outcome = self.outcome(turn, rolling=rolling)
        if outcome.errors:
            raise outcome.errors[0]
        self.screen_state.turn = turn
        if outcome.values is not None:
            self._finish(self.screen.moves[turn.move], turn, outcome)

    def _finish(self, move: Move, turn: PendingMove, outcome: Outcome) -> None:
        played = self.played_by(move)
        state = played.state
        if applier := self.store.tracker.appliers.get(move.rule.id):
            state = call_with(applier, {**outcome.inputs, "state": state, "result": outcome.values, "now": turn.now})
        elif "state" in move.rule.values:
            state = outcome.values.state
        try:
            step = history.commit(self.store, played.texts(state), outcome.caption or move.title, is_move=True)
        except ReadError as error:
            raise ReadError(NOT_SAVED + error.message) from None
        self._log(step.id, turn, outcome)
        is_open = not move.late_when or move.late_when(outcome.values)
        late = {name: deepcopy(turn.drafts[name]) for name in move.late if is_open}
        self.screen_state.last = LastMove(step.id, turn, Report.of(move.rule, outcome, step.what, move.totals), late)
        self.screen_state.turn, self.screen_state.find = None, ""
        self._clear(move)
        self._show("")
        self._seat()

    def _log(self, entry_id: str, turn: PendingMove, outcome: Outcome) -> None:
        move = self.screen.moves[turn.move]
        # A caption has already said who and what, which is what the state's options are for.
        said = [name for name, it in move.rule.inputs.items() if outcome.caption and isinstance(it.kind, Among)]
        unsaid = [*said, *move.given, *self._as_member(move), *self.store.book.switches]
        log.record(self.store, entry_id, log.line(move.rule, outcome, self.subject.name, unsaid))

    def _clear(self, move: Move) -> None:
        typed = self.screen_state.typed.pop(move.id, {})
        if kept := {name: it for name, it in typed.items() if name in move.kept}:
            self.screen_state.typed[move.id] = kept

    def _take_back(self, step_id: str) -> history.Step | None:
        return history.undo(self.store, self.subject.key, step_id)

    def _undo(self, step_id: str) -> None:
        if step := self._take_back(step_id):
            self.memory.undone, self.screen_state.last, self.screen_state.turn = step.what, None, None
            self._seat()

    def _amend(self, step_id: str) -> None:
        """Play the last move again with the same dice, and with the inputs that are given once they are seen."""
        last = self.screen_state.last
        if self.is_held or not last or last.step != step_id or last.turn.drafts | last.late == last.turn.drafts:
            return
        if self._take_back(step_id):
            self._seat()
            self._advance(last.turn._replace(drafts=last.turn.drafts | last.late), rolling=not self.own_dice)


def _require_typed(roll: Roll, typing: list[str]) -> None:
    if len(typing) < roll.amount or not all(read_face(raw, roll.possible) for raw in typing):
        words = Text("Pick the card that you drew.", "引いたカードを選んでください。")
        raise InputError("dice", words if roll.deck else Between(1, len(roll.possible)).expected())
