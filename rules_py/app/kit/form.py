"""A rule's form without its looks: drafts of the inputs, the dice so far, and what they come to."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from random import Random
from typing import Any, NamedTuple

from rules_py.app.kit.drafts import Drafts, change, draft_all
from rules_py.app.kit.events import Event
from rules_py.core import COMMA, AnyRule, DiceText, InputError, Result, Text
from rules_py.core.fields import read_all
from rules_py.core.play import Choice, Entry, Line, Play, Roll
from rules_py.core.settings import Setting, Values, changed, in_force, watching
from rules_py.core.tape import FormTape, Queue, Waiting

Entries = dict[str, list[str]]


class Outcome(NamedTuple):
    """How far a form has got. `values` is None while an input is bad, or a die or a choice is awaited.

    `read` has the settings that the rule has read.
    """

    inputs: Mapping[str, Any]
    errors: Sequence[InputError] = ()
    working: Sequence[Entry] = ()
    lit: Sequence[tuple[str, str, int | None]] = ()
    values: Any = None
    caption: Text | None = None
    settled: int | None = None
    read: Collection[Setting[Any]] = ()

    @property
    def asked(self) -> list[Roll | Choice]:
        """Each roll and choice so far, the awaited one included."""
        return [entry for entry in self.working if not isinstance(entry, Line)]

    @property
    def rolls(self) -> list[Roll]:
        """Each roll so far, the awaited one included."""
        return [entry for entry in self.working if isinstance(entry, Roll)]

    @property
    def awaited(self) -> Roll | Choice | None:
        """The roll or choice that the rule has stopped for."""
        return self.asked[-1] if self.values is None and not self.errors else None

    @property
    def entries(self) -> Entries:
        """The rolls and choices that have been made, in order."""
        made = self.asked[:-1] if self.awaited else self.asked
        return {it.key: list(map(str, it.faces if isinstance(it, Roll) else [it.chosen])) for it in made}

    @property
    def standing(self) -> Entries:
        """The entries that the rule has settled, which rolling again leaves alone."""
        return dict(list(self.entries.items())[: self.settled or 0])

    @property
    def again(self) -> Text | None:
        """Words for rolling again, if that would leave some of the dice alone."""
        labels = COMMA.join(it.label for it in self.asked[self.settled :] if isinstance(it, Roll))
        return None if self.settled is None else Text(f"Roll {labels.en} again", f"{labels.ja}だけ振り直す")

    @classmethod
    def of(cls, result: Result) -> "Outcome":
        """Return a finished run as an outcome."""
        return cls(result.inputs, working=result.working, values=result.values)


class Form:
    """Inputs and dice as a reader changes them. Only `roll` ever rolls. Inputs in `trusted` need no draft.

    One that has `own_settings`, as a link's or a lesson's does, keeps to them whatever is in force.
    """

    def __init__(self, rule: AnyRule, drafts: Drafts, tape: Entries, trusted: Mapping[str, Any] | None = None) -> None:
        self.trusted = trusted
        self.rule = rule
        self.drafts = drafts
        self.tape = tape
        self.own_settings: Values | None = None

    @property
    def settings(self) -> Values:
        """The values that it runs under, where they are not the book's."""
        return changed() if self.own_settings is None else self.own_settings

    @classmethod
    def of(cls, result: Result) -> "Form":
        """Return a form that shows a finished run."""
        return cls(result.rule, draft_all(result.rule.inputs, result.inputs), Outcome.of(result).entries)

    @property
    def written_out(self) -> Drafts:
        """The drafts with a save's dice in place of their names, so that they mean the same without that save."""
        named = {
            name: field
            for name, field in self.rule.inputs.items()
            if isinstance(field.kind, DiceText) and field.kind.name and field.kind.name.is_in(self.drafts.get(name, ""))
        }
        return self.drafts | read_all(named, {name: self.drafts[name] for name in named}, self.trusted)[0]

    def own_rules(self) -> AbstractContextManager[None]:
        """Put its own settings, and with them the book's rows, in force, if it has any."""
        return nullcontext() if self.own_settings is None else in_force(self.own_settings)

    def outcome(self, *, random: Random | None = None, queued: Queue | None = None) -> Outcome:
        """Run the rule as far as the inputs and the tape allow."""
        with self.own_rules(), watching() as read:
            return self._run(random, queued)._replace(read=read)

    def _run(self, random: Random | None, queued: Queue | None) -> Outcome:
        inputs, errors = read_all(self.rule.inputs, self.drafts, self.trusted)
        if errors:
            return Outcome(inputs, errors)
        tape = FormTape(self.tape, queued, random)
        play = Play(tape)
        try:
            values = self.rule.function(play, **inputs)
        except Waiting:
            values = None
        except InputError as error:
            return Outcome(inputs, [error])
        self.tape = tape.kept
        return Outcome(inputs, (), play.working, play.lit, values, next(iter(play.captions), None), play.settled)

    def roll(self, random: Random) -> None:
        """Roll every die up to the next choice. Once finished, start afresh. A choice cannot be rolled away."""
        outcome = self.outcome()
        if not outcome.errors:
            if not outcome.awaited:
                self.tape = outcome.standing
            self.outcome(random=random)

    def undo(self) -> None:
        """Take back the last roll or choice, and forget any that an edit has put aside."""
        outcome = self.outcome()
        if not outcome.errors:
            self.tape = dict(list(outcome.entries.items())[:-1])

    def enter(self, key: str, place: int, typed: str) -> None:
        """Record one die of a roll, or with `place` 0 a choice, as the reader gave it."""
        entry = self.tape.setdefault(key, [])
        entry += [""] * (place + 1 - len(entry))
        entry[place] = typed

    def handle(self, event: Event, random: Random) -> str | None:
        """Apply one of the page's events, and return the name of the input that it changed, if any."""
        match event.action:
            case "roll":
                self.roll(random)
            case "undo":
                self.undo()
            case "clear":
                self.tape = self.outcome().standing
            case "enter":
                place, _, key = event.argument.partition(":")
                self.enter(key, int(place), event.value)
        return change(self.rule.inputs, self.drafts, event)
