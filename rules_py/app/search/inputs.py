"""Which input takes which of a query's numbers. Where more than one could, none does, and the reader is asked."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules_py.app.kit.words import is_asked
from rules_py.app.search.words import Token, unknown_words
from rules_py.core import Among, AnyRule, Between, DiceText, Flag, InputError, OneOf, ReadError, SomeOf
from rules_py.core.fields import Field, Record

WANTED = "="
"""In place of an input's path: the number is the result that the reader wants."""


class Doubt(NamedTuple):
    """A token, by its `place` in the query, that any of the inputs at `paths` could take."""

    place: int
    text: str
    paths: Sequence[str]


def slots(rule: AnyRule) -> dict[str, Field]:
    """Return by dotted path the inputs that a query can fill. A group's are labelled with it if there are several."""
    asked = [it for it in rule.inputs.values() if is_asked(it)]
    groups = sum(isinstance(it.kind, Record) for it in asked)
    found: dict[str, Field] = {}
    for field in asked:
        if isinstance(field.kind, Record):
            for name, cell in field.kind.fields.items():
                found[f"{field.name}.{name}"] = (
                    cell._replace(label=field.label + " " + cell.label) if groups > 1 else cell
                )
        else:
            found[field.name] = field
    return {
        path: it
        for path, it in found.items()
        if is_asked(it) and isinstance(it.kind, Between | DiceText | OneOf) and not isinstance(it.kind, Among)
    }


class Binding:
    """The drafts that tokens give, by path, with the `doubts` that remain and the words that are `unused`.

    `settled` has the reader's word on earlier doubts, by place. An input that is `supplied` takes no bare number.
    If a number is the result that is `wanted`, that has it with the input to look for.
    """

    def __init__(
        self,
        fields: Mapping[str, Field],
        tokens: Sequence[Token],
        settled: Mapping[str, str],
        supplied: Collection[str] = (),
    ) -> None:
        self.given: dict[str, str | list[str]] = {}
        self.doubts: list[Doubt] = []
        self.unused: list[str] = []
        self.wanted: tuple[str, int] | None = None
        self._fields = fields
        self._tokens = tokens
        self._supplied = supplied
        self._labels = {at: paths for at in range(len(tokens)) if (paths := self._label_at(at))}
        self._loose = [at for at, it in enumerate(tokens) if not it.is_unknown and at not in self._labels]
        self._hinted: dict[int, Sequence[str]] = {}
        for run in self._runs():
            self._pair(run)
        for at in list(self._loose):
            if settled.get(str(at)) in self._open(at):
                self._give(at, settled[str(at)])
        self._place_the_rest()
        for doubt in [it for it in self.doubts if WANTED in it.paths and settled.get(str(it.place)) == WANTED]:
            self.doubts.remove(doubt)
            self.wanted = doubt.paths[0], int(doubt.text)
        for at, paths in self._labels.items():
            if len(paths) == 1 and isinstance(fields[paths[0]].kind, Flag) and not _is_partial(tokens[at]):
                self.given.setdefault(paths[0], "true")

    def _label_at(self, at: int) -> list[str]:
        """Return the inputs that a token labels. One that is an option too is a label only before a value."""
        senses = [it for it in self._tokens[at].senses if it.path in self._fields]
        paths = list(dict.fromkeys(it.path for it in senses if it.option is None))
        if any(it.option is not None for it in senses):
            paths = [it for it in paths if at + 1 < len(self._tokens) and self._is_shaped(at + 1, it)]
        # A word of a long sentence beside a tick box is not a name for it.
        return [it for it in paths if not (_is_partial(self._tokens[at]) and isinstance(self._fields[it].kind, Flag))]

    def _runs(self) -> Iterator[list[int]]:
        """Yield each stretch in which labels and values alternate. `vit=18` is a stretch of its own."""
        run: list[int] = []
        for at, token in enumerate(self._tokens):
            is_equated = any(sign in token.gap for sign in "=:") and at - 1 in self._labels
            if not (run and self._links(at - 1, at)):
                yield run
                run = []
            if run and is_equated:
                yield from (run[:-1], [at - 1, at])
                run = []
            else:
                run.append(at)
        yield run

    def _links(self, before: int, after: int) -> bool:
        label, value = (before, after) if before in self._labels else (after, before)
        if label not in self._labels or value not in self._loose or set(self._tokens[after].gap) & set(",、;"):
            return False
        follows_or_is_a_number = label < value or self._tokens[value].is_value
        return follows_or_is_a_number and any(self._is_shaped(value, it) for it in self._labels[label])

    def _pair(self, run: Sequence[int]) -> None:
        if len(run) < 2:
            return
        if len(run) % 2:
            first, last = (not self._tokens[at].gap for at in (run[1], run[-1]))
            if run[0] in self._labels:
                run = run[1:] if last and not first else run[:-1]
            elif first and not last:
                run = run[:-1]
            elif first == last and self._could_label_either(run[0], run[1]):
                return
            else:
                run = run[1:]
        for one, other in zip(run[::2], run[1::2], strict=True):
            label, value = (one, other) if one in self._labels else (other, one)
            self._hinted[value] = [it for it in self._labels.pop(label) if self._is_shaped(value, it)]

    def _could_label_either(self, before: int, label: int) -> bool:
        """Tell whether `18 vit 3` could mean VIT 18: it could if a bare number there would be taken for VIT."""
        first = next((it for it in self._fields if self._is_needed(it) and self._fits(before, it)), None)
        return first in self._labels[label] and sum(map(self._is_needed, self._fields)) > 1

    def _place_the_rest(self) -> None:
        """Give away each value that only one input can take, until there is none such."""
        while True:
            takers = {at: self._takers(at) for at in self._loose}
            labelled = (at for at in takers if at in self._hinted and len(takers[at]) == 1)
            alone = (at for at, paths in takers.items() if len(paths) == 1 and self._is_sure(at, takers))
            at = next(labelled, next(alone, None))
            if at is None:
                break
            self._give(at, takers[at][0])
        self.doubts = [Doubt(at, self._tokens[at].text, paths) for at, paths in takers.items() if paths]
        self.unused = [self._tokens[at].text for at, paths in takers.items() if not paths]
        self.unused += unknown_words(self._tokens)

    def _is_sure(self, at: int, takers: Mapping[int, Sequence[str]]) -> bool:
        takes_many = isinstance(self._fields[takers[at][0]].kind, SomeOf)
        return takes_many or list(takers.values()).count(takers[at]) == 1

    def _open(self, at: int) -> list[str]:
        free = (path for path, it in self._fields.items() if path not in self.given or isinstance(it.kind, SomeOf))
        return [it for it in free if it in self._hinted.get(at, self._fields) and self._is_shaped(at, it)]

    def _takers(self, at: int) -> list[str]:
        """Return the inputs that may take a value: of those that could, the ones with the best claim."""
        paths, token = self._open(at), self._tokens[at]
        if at in self._hinted:
            return paths
        if token.is_value:
            # Without its label, a number is not taken for a tick, a card or the like, unless nothing else is asked.
            amounts = [it for it in paths if not isinstance(self._fields[it].kind, OneOf)]
            paths = amounts or [it for it in paths if self._is_needed(it)]
        paths = [it for it in paths if self._fits(at, it)] or [it for it in paths if self._is_needed(it)] or paths
        # An unknown word beside it may be the reader's name for any of them.
        if any(it.is_unknown for it in self._tokens[max(0, at - 1) : at + 2]):
            return paths
        if token.text[0] in "+-":
            paths = [it for it in paths if getattr(self._fields[it].kind, "signed", False)] or paths
        wanted = [it for it in paths if self._is_needed(it)]
        for few in ([it for it in wanted if isinstance(self._fields[it].kind, Between)], wanted):
            # With more numbers than these inputs, some must be for the others.
            rivals = sum(
                any(self._is_shaped(other, it) for it in few) for other in self._loose if other not in self._hinted
            )
            if 0 < rivals <= len(few):
                return [*few, WANTED] if self._may_be_wanted(at, few) else few
        return paths

    def _may_be_wanted(self, at: int, paths: Sequence[str]) -> bool:
        """Tell whether a bare number reads as the result, as it does among labelled ones in `max hp 30 level 5`."""
        is_lone = len(paths) == 1 and "." not in paths[0] and isinstance(self._fields[paths[0]].kind, Between)
        return self._tokens[at].may_be_wanted and is_lone and bool(self._hinted)

    def _is_needed(self, path: str) -> bool:
        field = self._fields[path]
        return (field.required or "." in path) and path not in self._supplied and not isinstance(field.kind, Flag)

    def _is_shaped(self, at: int, path: str) -> bool:
        """Tell whether a token is the kind of thing that an input takes, in range or not."""
        token, kind = self._tokens[at], self._fields[path].kind
        if not token.is_value:
            return len(_options(token, path)) == 1
        if isinstance(kind, DiceText):
            return not kind.pair or not token.text.isdigit()
        if isinstance(kind, OneOf):
            return not isinstance(kind, Flag) and self._fits(at, path)
        return not set(token.text) & set("db/・")

    def _fits(self, at: int, path: str) -> bool:
        token, field = self._tokens[at], self._fields[path]
        if not token.is_value or isinstance(field.kind, DiceText):
            return self._is_shaped(at, path)
        try:
            OneOf.parse(field.kind, token.text) if isinstance(field.kind, OneOf) else field.read(token.text)
        except (InputError, ReadError):
            return False
        return True

    def _give(self, at: int, path: str) -> None:
        token, kind = self._tokens[at], self._fields[path].kind
        self._loose.remove(at)
        if token.is_value:
            draft = str(OneOf.parse(kind, token.text)) if isinstance(kind, OneOf) else token.text
        else:
            [draft] = _options(token, path)
        self.given[path] = [*self.given.get(path, ()), draft] if isinstance(kind, SomeOf) else draft


def _options(token: Token, path: str) -> set[str]:
    return {it.option for it in token.senses if it.path == path and it.option is not None}


def _is_partial(token: Token) -> bool:
    return all(it.partial for it in token.senses)
