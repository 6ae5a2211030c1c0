"""Records and rules whose fields are given as data, so that their names may be any that a rulebook prints."""

from collections.abc import Callable, Iterable, Mapping
from operator import itemgetter
from typing import Annotated, Any, ClassVar, Self

from rules_py.core import Rule, Table, Text
from rules_py.core.fields import Field

Run = Callable[[Table, Mapping[str, Any]], Mapping[str, Any]]
"""A declared rule's work: from a table and the inputs to the values."""


class _Record(tuple[Any, ...]):
    """As much of a `NamedTuple` as the engine uses. A real one would refuse a field named "Max HP"."""

    __slots__ = ()
    _fields: ClassVar[tuple[str, ...]]
    _field_defaults: ClassVar[dict[str, Any]]

    def __new__(cls, /, **values: Any) -> Self:
        values = cls._field_defaults | values
        return super().__new__(cls, [values[name] for name in cls._fields])

    def __getnewargs_ex__(self) -> tuple[tuple[()], dict[str, Any]]:
        return (), self._asdict()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={it!r}' for name, it in self._asdict().items())})"

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(**self._asdict() | changes)


def record(name: str, fields: Iterable[Field]) -> Any:
    """Return a class of records with these fields."""
    by_name = {it.name: it for it in fields}
    annotations = {
        key: Annotated[(object | None if it.optional else object, it.label, it.kind, it.hint, it.prominence)]
        for key, it in by_name.items()
    }
    members = {
        "__slots__": (),
        "__annotations__": annotations,
        "_fields": tuple(by_name),
        "_field_defaults": {key: it.default for key, it in by_name.items() if not it.required},
    }
    return type(name, (_Record,), members | {key: property(itemgetter(place)) for place, key in enumerate(by_name)})


class DeclaredRule(Rule[..., Any]):
    """The rule `name` of the book in `module`."""

    def __init__(
        self,
        module: str,
        name: str,
        title: Text,
        inputs: Iterable[Field],
        values: Iterable[Field],
        run: Run,
        *,
        odds: tuple[str, ...] | None = None,
        also: Iterable[Text] = (),
        source: str = "",
        sample: Mapping[str, object] | None = None,
    ) -> None:
        self.name = name
        self.inputs = {it.name: it for it in inputs}
        self.values = {it.name: it for it in values}
        self.source = source
        self.sample = {key: it for key, it in (sample or {}).items() if key in self.inputs}
        self._groups = {}
        self._run = run
        self._record = record("Values", self.values.values())

        def named(t: Table, /, **inputs: Any) -> Any:
            return self._answer(t, **inputs)

        named.__module__, named.__name__ = module, name
        super().__init__(named, title, odds, also=also)
        # Odds tell parts apart by their code, which all declared rules share, unless they are methods.
        self.definition = self._answer

    def _answer(self, t: Table, /, **inputs: Any) -> Any:
        return self._record(**self._run(t, inputs))
