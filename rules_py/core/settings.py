"""Settings: what a table may decide otherwise than its book, and the values that are in force just now.

Those are a context variable, so that code with no `Table` follows them too. Whatever caches must add them to its key.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from importlib import import_module
from typing import Any, Generic, ParamSpec, TypeVar

from rules_py.core.errors import AuthorError, InputError, ReadError
from rules_py.core.fields import Field
from rules_py.core.kinds import Among, Between, OneOf, SomeOf
from rules_py.core.rewording import REWORDED, Rewording
from rules_py.core.text import Hint, Text, as_text

P = ParamSpec("P")
V = TypeVar("V")


class Setting(Generic[V]):
    """A number (`Between`) or a reading (`OneOf`, `Flag`) that a table may change. `default` is the book's own.

    `see` is the address of its rule within the book. With `asked`, a rule's input of the same name starts from it.
    A `folded` one is a fine point, which the table's page keeps out of the way.
    If a release had another default, that is `formerly`, under which its links still run.
    """

    def __init__(
        self,
        name: str,
        label: Text | str,
        kind: Between | OneOf,
        default: V,
        hint: Text | str = "",
        *,
        see: str = "",
        asked: bool = False,
        folded: bool = False,
        formerly: V | None = None,
    ) -> None:
        if not isinstance(kind, Between | OneOf) or isinstance(kind, Among | SomeOf):
            raise AuthorError(f"the setting {name} must be Between, OneOf or Flag")
        try:
            self.default: V = kind.parse(default)  # type: ignore[assignment]
        except ReadError as error:
            raise AuthorError(f"the setting {name} has the default {default!r}. {error}") from None
        self.name = name
        self.label = as_text(label)
        self.kind = kind
        self.see = see
        self.asked = asked
        self.folded = folded
        self.formerly = formerly
        words = as_text(hint)
        self.field = Field(name, self.label, kind, self.default, hint=Hint(words.en, words.ja) if words.en else None)

    def __repr__(self) -> str:
        return f"<setting {self.name}>"

    @property
    def value(self) -> V:
        """The value in force, for code that has no `Table` to ask."""
        _read.get(set()).add(self)
        return self.aside

    @property
    def aside(self) -> V:
        """The same, for a remark or a range that changes no result. An example is not said to differ for it."""
        value: V = _in_force.get(_BOOKS_OWN)[0].get(self, self.default)
        return value

    def read(self, raw: object) -> V:
        """Return the clean value of `raw`, or raise `InputError("settings")`."""
        try:
            value: V = self.field.read(raw)
        except InputError as error:
            raise InputError(
                "settings", self.label + Text(f" ({self.name}): ", f"（{self.name}）：") + error.message
            ) from None
        return value


Values = Mapping[Setting[Any], Any]

_BOOKS_OWN: tuple[Values, Hashable] = ({}, frozenset())
_in_force: ContextVar[tuple[Values, Hashable]] = ContextVar("settings")
_read: ContextVar[set[Setting[Any]]] = ContextVar("settings read")


@contextmanager
def in_force(values: Values, reworded: tuple[Rewording, ...] = ()) -> Iterator[None]:
    """Run a block with these settings and reworded rows, and all else as the book has it. Raises `InputError`."""
    differing = {it: value for it, raw in values.items() if (value := it.read(raw)) != it.default}
    token = _in_force.set((differing, frozenset([*differing.items(), *reworded])))
    rows = REWORDED.set(reworded)
    try:
        yield
    finally:
        REWORDED.reset(rows)
        _in_force.reset(token)


def changed() -> Values:
    """Return the values in force that are not the book's."""
    return _in_force.get(_BOOKS_OWN)[0]


def settings_key() -> Hashable:
    """Return what a cache must add to its key if its answers may depend on a setting."""
    return _in_force.get(_BOOKS_OWN)[1]


@contextmanager
def watching() -> Iterator[set[Setting[Any]]]:
    """Collect the settings that a block reads."""
    read: set[Setting[Any]] = set()
    token = _read.set(read)
    try:
        yield read
    finally:
        _read.reset(token)
        _read.get(set()).update(read)


def cached(most: int) -> Callable[[Callable[P, V]], Callable[P, V]]:
    """Keep the `most` latest answers of a function that may read settings, as `lru_cache` does for any other."""

    def decorate(function: Callable[P, V]) -> Callable[P, V]:
        @lru_cache(maxsize=most)
        def work_out(_settings: Hashable, /, *args: Any, **named: Any) -> tuple[V, set[Setting[Any]]]:
            with watching() as read:
                return function(*args, **named), read

        @wraps(function)
        def recall(*args: P.args, **named: P.kwargs) -> V:
            answer, read = work_out(settings_key(), *args, **named)  # type: ignore[arg-type]
            _read.get(set()).update(read)
            return answer

        return recall

    return decorate


def declared_in(module: str) -> dict[str, Setting[Any]]:
    """Return by name the settings at the top level of a book's module."""
    return {it.name: it for it in vars(import_module(module)).values() if isinstance(it, Setting)}


def read_settings(declared: Mapping[str, Setting[Any]], raw: object) -> tuple[Values, list[InputError]]:
    """Read values given by name. Returns those that are good and not the book's, and an error for each bad one."""
    if not isinstance(raw, Mapping):
        shape = Text("Give the settings as {NAME: VALUE}.", "設定は {名前: 値} の形で指定してください。")
        return {}, [InputError("settings", shape)]
    values, errors = {}, []
    for name, given in raw.items():
        if name not in declared:
            quoted = str(name)[:40]
            missing = Text(f"This book has no setting “{quoted}”.", f"この本に「{quoted}」という設定はありません。")
            errors.append(InputError("settings", missing))
            continue
        try:
            values[name] = declared[name].read(given)
        except InputError as error:
            errors.append(error)
    return {it: values[name] for name, it in declared.items() if values.get(name, it.default) != it.default}, errors


def require_settings(declared: Mapping[str, Setting[Any]], raw: object) -> Values:
    """Read values given by name, or raise `InputError("settings")` for the first that is unknown or bad."""
    values, errors = read_settings(declared, raw)
    if errors:
        names = ", ".join(declared) or "—"
        is_unknown = isinstance(raw, Mapping) and not raw.keys() <= declared.keys()
        known = Text(f" The settings: {names}.", f"設定：{names}") if is_unknown else Text()
        raise InputError("settings", errors[0].message + known)
    return values


def by_name(values: Values) -> dict[str, Any]:
    """Return values as they are stored and sent."""
    return {it.name: value for it, value in values.items()}
