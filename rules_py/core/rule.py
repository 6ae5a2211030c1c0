"""A rule: one typed function, from which its form, working, odds and command line all come."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import cached_property, update_wrapper
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Concatenate, Generic, NamedTuple, Never, TypeVar, get_args, get_type_hints

from rules_py.core.errors import AuthorError, InputError
from rules_py.core.fields import (
    HIDDEN,
    REQUIRED,
    Field,
    Record,
    book_module_of,
    book_of,
    declare,
    fields_of,
    has_among,
    named_by,
    plain,
    read_all,
)
from rules_py.core.groups import Group, flattened, gathered, groups_among
from rules_py.core.kinds import Among, Between, Kind, Number
from rules_py.core.odds import Chart, Odds
from rules_py.core.play import Entry, Play
from rules_py.core.randomness import no_randomness
from rules_py.core.settings import changed, declared_in, in_force, require_settings
from rules_py.core.solver import Spread, current_solver, grouped
from rules_py.core.table import P, Part, Table
from rules_py.core.tape import RandomTape, ScriptedTape
from rules_py.core.text import Text

R = TypeVar("R")
Charter = TypeVar("Charter", bound=Callable[..., Iterable[Chart]])
Shortcut = TypeVar("Shortcut", bound=Callable[..., Any])

# The flag of a function that takes `**inputs`. `inspect`, which names it, is slow to import in a browser.
_CO_VARKEYWORDS = 0x08
_AS_IN_FORCE = nullcontext()
_RESERVED = ("dice", "lang", "json", "odds", "help")
_CLOCK = Field(
    "now", Text("Time (seconds since 1970)", "時刻（1970年からの秒数）"), Between(0, 10**11), prominence=HIDDEN
)


class Result(NamedTuple):
    """One run of a rule: its clean inputs, its `NamedTuple` of values, and how it got there."""

    rule: "AnyRule"
    inputs: Mapping[str, Any]
    values: Any
    working: list[Entry]

    def plain_values(self) -> dict[str, Any]:
        """Return the values in JSON's types."""
        values: dict[str, Any] = plain(self.values)
        return values


class Rule(Generic[P, R]):
    """A function of a `Table` and keyword inputs that returns a `NamedTuple` of values. Made by `@rule`."""

    source: str | None = None
    """Its declaration, if it was made from one rather than written in Python."""
    sample: Mapping[str, object] = MappingProxyType({})
    """Where a form starts those inputs that have no default, if it has no example."""
    lender: Callable[..., Mapping[str, object]] | None = None
    """What a save lends it, if it is a table's own and so unknown to the book's tracker."""

    def __init__(
        self,
        function: Callable[Concatenate[Table, P], R],
        title: Text,
        odds: tuple[str, ...] | None,
        commands: tuple[str, ...] = (),
        also: Iterable[Text] = (),
    ) -> None:
        self.book = book_of(function.__module__)
        self.id = f"{self.book}.{function.__name__}"
        self.book_module = book_module_of(function.__module__)
        self.title = title
        self.commands = commands
        self.also = tuple(also)
        self.definition: Callable[..., R] = function
        self._charted = odds
        self._charters: list[Callable[..., Iterable[Chart]]] = []
        self._shortcuts: list[Callable[..., Any]] = []
        update_wrapper(self, function, updated=())

    def __repr__(self) -> str:
        return f"<rule {self.id}>"

    def __call__(self, *args: Never, **inputs: object) -> R:
        """Return the values. The inputs are read as typed; dice are random, unless `dice=[faces]` is given.

        `settings={NAME: VALUE}` changes the book's settings for this call.
        """
        if args:
            raise TypeError(f"{self.id} takes its inputs by name: {', '.join(self.inputs)}")
        dice: Any = inputs.pop("dice", None)
        values: R = self._played(inputs, dice, self.settings_among(inputs), keeps_working=False).values
        return values

    def function(self, t: Table, /, **inputs: Any) -> R:
        """Run the rule at a table, with clean inputs."""
        return self.definition(t, **gathered(self._groups, inputs))

    def on(self, t: Table) -> Callable[P, R]:
        """Return this rule as a step of another. It shares that rule's dice and working, and trusts its inputs.

        A group may be passed whole.
        """
        return lambda *args, **inputs: t.step(Part(self.definition, *args, **gathered(self._groups, inputs)))

    def run(
        self,
        inputs: Mapping[str, object],
        dice: Iterable[object] | None = None,
        settings: Mapping[str, object] | None = None,
    ) -> Result:
        """Return the values with their working. Raises `InputError` for a bad input, or for dice that do not fit."""
        return self._played(inputs, dice, settings, keeps_working=True)

    def _played(
        self,
        inputs: Mapping[str, object],
        dice: Iterable[object] | None,
        settings: Mapping[str, object] | None,
        *,
        keeps_working: bool,
    ) -> Result:
        with self.under(settings):
            clean = self.read(inputs)
            tape = RandomTape() if dice is None else ScriptedTape(dice)
            play = Play(tape)
            play.keeps_working = keeps_working
            values = self.function(play, **clean)
        if isinstance(tape, ScriptedTape):
            tape.finish()
        return Result(self, clean, values, play.working)

    def read(self, inputs: Mapping[str, object]) -> dict[str, Any]:
        """Return clean inputs, defaults included, or raise `InputError` for the first that is unknown or bad."""
        # Some inputs start from a setting in force rather than from their defaults.
        preset = {it.name: value for it, value in changed().items() if it.asked and it.name in self.inputs}
        clean, errors = read_all(self.inputs, {**preset, **inputs} if preset else inputs)
        if errors:
            raise errors[0]
        return clean

    def settings_among(self, inputs: dict[str, Any]) -> Any:
        """Take `settings` out of a call's keywords, unless this rule has an input of that name."""
        return None if "settings" in self.inputs else inputs.pop("settings", None)

    def under(self, settings: Mapping[str, object] | None) -> AbstractContextManager[None]:
        """Put in force for a block the settings that a call names, if it names any."""
        if settings is None:
            return _AS_IN_FORCE
        return in_force(require_settings(declared_in(self.book_module) if settings else {}, settings))

    def odds(self, value: str, /, **inputs: object) -> Odds:
        """Return the exact odds of one value. Raises `InputError("odds")` if there are too many outcomes.

        It takes `settings` as a call does.
        """
        with self.under(self.settings_among(inputs)):
            return self.odds_given(value, inputs)

    def odds_given(self, value: str, inputs: Mapping[str, object]) -> Odds:
        """Return what `odds` does, for a mapping that holds nothing but inputs."""
        field = self.value_named(value)
        return Odds(field.label, field.kind, self.spread(value, self.read(inputs)))

    def value_named(self, value: str) -> Field:
        """Return one of the declared values, or raise `InputError("value")`."""
        if value not in self.values:
            names = ", ".join(self.values)
            raise InputError(
                "value", f"There is no such value. The values: {names}.", f"この値はありません。値：{names}"
            )
        return self.values[value]

    def spread(self, value: str, inputs: Mapping[str, Any]) -> Spread:
        """Return the chance of each result for one value, given clean inputs."""
        function, gives_chances, given = self.definition, False, gathered(self._groups, inputs)
        for shortcut in reversed(self._shortcuts):
            record, *chance = get_args(returned := get_type_hints(shortcut)["return"]) or (returned,)
            if value in record._fields:
                function, gives_chances = shortcut, bool(chance)
        with no_randomness(self.id):
            results: Any = function(**given) if gives_chances else current_solver().spread(Part(function, **given))
        return grouped(results, attrgetter(value))

    def chart(self, charter: Charter) -> Charter:
        """Declare a function that gives further charts.

        It is passed those of the rule's inputs and groups that it names, and as `**inputs` every other input.
        """
        self._charters.append(charter)
        return charter

    def shortcut(self, function: Shortcut) -> Shortcut:
        """Declare a function that gives some of the values with fewer rolls, so that their odds can be worked out.

        It is passed what the rule is, and is annotated as returning a `NamedTuple` of those values. One that
        returns `dict[Values, float]` has worked out their chances itself, and is passed no table.
        """
        self._shortcuts.append(function)
        return function

    def has_charts(self, *, rolled: bool) -> bool:
        """Tell whether there are odds to show, given whether these inputs lead to a roll."""
        return bool(self._charters or (rolled and self._charted != ()))

    def charts(self, inputs: Mapping[str, Any], *, rolled: bool = True) -> list[Chart]:
        """Return the charts that stand beside this rule, for clean inputs. They share their work, and one budget."""
        first = tuple(name for name in self.values if name != "state")[:1]
        names = (first if self._charted is None else self._charted) if rolled else ()
        with current_solver().working(), no_randomness(self.id):
            charts: list[Chart] = [self.odds(name, **inputs) for name in names]
            return charts + [chart for charter in self._charters for chart in self._drawn(charter, inputs)]

    def with_groups(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Return clean inputs, and beside them each group whose fields are all among them."""
        whole = {
            name: it for name, it in self._groups.items() if all(f.name in inputs for f in flattened(fields_of(it)))
        }
        return {**inputs, **gathered(whole, inputs)}

    def _drawn(self, charter: Callable[..., Iterable[Chart]], inputs: Mapping[str, Any]) -> Iterable[Chart]:
        named = named_by(charter, self.with_groups(inputs))
        return charter(**{**inputs, **named} if charter.__code__.co_flags & _CO_VARKEYWORDS else named)

    @cached_property
    def inputs(self) -> dict[str, Field]:
        """The declared inputs, in order. `state` is a tracker's state and `now` the clock; a form supplies both."""
        fields: dict[str, Field] = {}
        for field in flattened(self._parameters):
            name = field.name
            if name in _RESERVED:
                raise self.mistake(f"has an input named {name}, which is reserved")
            if name in fields or name in self._groups:
                raise self.mistake(f"has two inputs or groups named {name}")
            if type(field.kind) in (Kind, Number):
                raise self.mistake(f"must say what {name} may be, as in Annotated[int, Text(...), Between(1, 20)]")
            fields[name] = self._placed(field, "state" in fields)
        return fields

    @cached_property
    def _parameters(self) -> dict[str, Field]:
        """The function's own keywords, in which a group is one field."""
        code = self.definition.__code__
        if code.co_argcount != 1:
            raise self.mistake("must take the table and then only keyword inputs: (t: Table, *, ...)")
        hints = get_type_hints(self.definition, include_extras=True)
        if hints.get("now", int) is not int:
            raise self.mistake("declares now, which is the clock: annotate it as a bare int, or rename the input")
        defaults = self.definition.__kwdefaults__ or {}
        fields = (
            _CLOCK if name == "now" else declare(name, hints.get(name))
            for name in code.co_varnames[1 : 1 + code.co_kwonlyargcount]
        )
        return {it.name: it._replace(default=defaults.get(it.name, REQUIRED)) for it in fields}

    @cached_property
    def _groups(self) -> dict[str, Group]:
        groups = groups_among(self._parameters)
        for name in groups:
            if not self._parameters[name].required:
                raise self.mistake(f"gives the group {name} a default: give defaults to its fields instead")
        return groups

    @cached_property
    def values(self) -> dict[str, Field]:
        """The declared values, in order."""
        result = get_type_hints(self.definition).get("return")
        if not isinstance(result, type) or not hasattr(result, "_fields"):
            raise self.mistake("must be annotated as returning a NamedTuple")
        return {name: self._placed(field, "state" in self.inputs) for name, field in fields_of(result).items()}

    def _placed(self, field: Field, after_state: bool) -> Field:
        """Refuse a misuse of `state` or `Among`, and keep the state off the page."""
        if field.name == "state":
            if not isinstance(field.kind, Record):
                raise self.mistake("uses the name state, which is a tracker's state, for something else: rename it")
            return field._replace(prominence=HIDDEN)
        if has_among(field.kind) and not (after_state and isinstance(field.kind, Among)):
            raise self.mistake(f"uses Among for {field.name}, which must follow the input state and not be in a row")
        return field

    def mistake(self, what: str) -> AuthorError:
        """Return an error that names this rule and its file."""
        code = self.definition.__code__
        return AuthorError(f"the rule {self.id} {what}", file=code.co_filename, line=code.co_firstlineno)


AnyRule = Rule[..., Any]


def rule(
    en: str = "",
    ja: str = "",
    *,
    odds: tuple[str, ...] | None = None,
    commands: tuple[str, ...] = (),
    also: Iterable[Text] = (),
) -> Callable[[Callable[Concatenate[Table, P], R]], Rule[P, R]]:
    """Declare a rule by its title. `odds` names the values to chart beside its roll; by default, the first.

    `commands` are dice-bot commands that mean this rule, with `{input}` for each number. The search box answers them.
    There the rule is `also` known by other names before its numbers, as a check is by the name of each skill.
    """
    return lambda function: Rule(function, Text(en, ja), odds, commands, also)
