"""Where dice come from: chance, a script, or a form that remembers and asks."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random, SystemRandom
from typing import Any, NamedTuple, Protocol

from rules_py.core.errors import InputError
from rules_py.core.typed import read_rolled

# It has no seed, which is slow to make, and which a fork or a snapshot of memory would repeat.
_CHANCE = SystemRandom()


class Waiting(Exception):
    """The tape has run out. `typed` is what the reader has entered so far for the roll that is due."""

    def __init__(self, typed: Sequence[str] = ()) -> None:
        super().__init__()
        self.typed = typed


class Tape(Protocol):
    """A source of faces and choices. `key` names the roll by its stage, label, size and turn."""

    def faces(self, key: str, count: int, possible: Sequence[int]) -> list[int]:
        """Return `count` faces, each one of `possible`."""

    def choice(self, key: str, options: Sequence[Any], preset: Any) -> Any:
        """Return one of `options`."""


def read_face(raw: object, possible: Sequence[int]) -> int | None:
    """Read a die as its player reports it. None if it is not a possible face."""
    face = read_rolled(raw)
    return face if face in possible else None


class RandomTape:
    """Rolls everything, and takes each choice from the inputs."""

    def __init__(self, random: Random | None = None) -> None:
        self._random = random or _CHANCE

    def faces(self, key: str, count: int, possible: Sequence[int]) -> list[int]:
        del key
        return [self._random.choice(possible) for _ in range(count)]

    def choice(self, key: str, options: Sequence[Any], preset: Any) -> Any:
        del key, options
        return preset


class ScriptedTape(RandomTape):
    """Gives bare faces in order, strictly: an impossible face, too few or too many is an error."""

    def __init__(self, faces: Iterable[object]) -> None:
        self._faces = list(faces)
        self._used = 0

    def faces(self, key: str, count: int, possible: Sequence[int]) -> list[int]:
        del key
        return [self._next(possible) for _ in range(count)]

    def _next(self, possible: Sequence[int]) -> int:
        self._used += 1
        place, low, high = self._used, possible[0], possible[-1]
        if place > len(self._faces):
            raise InputError(
                "dice",
                f"Too few dice: die {place} is needed, from {low} to {high}.",
                f"ダイスが足りません。{place}個目（{low}〜{high}）が必要です。",
            )
        face = read_face(self._faces[place - 1], possible)
        if face is None:
            raise InputError(
                "dice",
                f"Die {place} is impossible: it shows from {low} to {high}, and no card comes twice.",
                f"{place}個目の出目がありえない値です。出目は{low}〜{high}で、同じカードは2度出ません。",
            )
        return face

    def finish(self) -> None:
        """Refuse dice that the rule did not use."""
        if self._used < len(self._faces):
            raise InputError(
                "dice",
                f"Too many dice: {len(self._faces)} were given and {self._used} used.",
                f"ダイスが余っています。{len(self._faces)}個のうち{self._used}個だけを使いました。",
            )


class Queue(NamedTuple):
    """A link's rolls and choices in order, and in English the questions that its rule has gained since."""

    entries: Sequence[Sequence[str]]
    unasked: Collection[str] = ()


class FormTape:
    """Reuses the entries `kept` under each key, and raises `Waiting` for the rest.

    Entries that are `queued` without keys, as a shared link has them, are taken in order. With `random`, missing dice
    are rolled; a choice is always the reader's.
    """

    def __init__(
        self, kept: Mapping[str, Sequence[str]], queued: Queue | None = None, random: Random | None = None
    ) -> None:
        self.kept = {key: list(entry) for key, entry in kept.items()}
        self._queued = deque(queued.entries if queued else ())
        self._unasked = queued.unasked if queued else ()
        self._random = random

    def _entry(self, key: str) -> list[str]:
        if key not in self.kept and self._queued:
            self.kept[key] = list(self._queued.popleft())
        return self.kept.get(key, [])

    def faces(self, key: str, count: int, possible: Sequence[int]) -> list[int]:
        typed = (self._entry(key) + [""] * count)[:count]
        faces = [read_face(raw, possible) or 0 for raw in typed]
        if not all(faces):
            if not self._random:
                raise Waiting(typed)
            faces = [face or self._random.choice(possible) for face in faces]
            self.kept[key] = list(map(str, faces))
        return faces

    def choice(self, key: str, options: Sequence[Any], preset: Any) -> Any:
        # A question that the rule did not yet ask when the link was made is passed over, leaving the dice in step.
        if self._queued:
            is_new = list(self._queued[0]) not in ([str(option)] for option in options)
        else:
            is_new = any(f"{question}|?|" in key for question in self._unasked)
        if is_new:
            self.kept.setdefault(key, [str(preset)])
        entry = self._entry(key)
        for option in options:
            if entry == [str(option)]:
                return option
        raise Waiting
