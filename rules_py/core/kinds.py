"""The kinds of single value. Each has one parser, one way to be shown, and one bilingual error."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any, Literal

from rules_py.core import dice
from rules_py.core.dice_name import DiceName
from rules_py.core.errors import ReadError
from rules_py.core.expression import written
from rules_py.core.rewording import Labels
from rules_py.core.text import COMMA, Card, Text, as_text, decimal, number, percentage, signed
from rules_py.core.typed import read_whole, squeeze

NONE = Text("none", "なし")
_LISTED_OPTIONS = 24


class Kind:
    """How a value is read and shown. On its own it shows any value and reads none."""

    def parse(self, raw: object) -> Any:
        """Return the clean value, or raise `ReadError`."""
        del raw
        raise ReadError(self.expected())

    def expected(self) -> Text:
        """Say what to enter."""
        return Text("This cannot be entered.", "この値は入力できません。")

    def show(self, value: Any) -> Text:
        """Put a clean value into words."""
        if isinstance(value, tuple | list):
            return COMMA.join(map(self.show, value)) if value else NONE
        return value if isinstance(value, Text) else Text(str(value))

    def given(self, state: Any) -> "Kind":
        """Return this kind as it stands for one tracker state."""
        del state
        return self


class Number(Kind):
    """A number that a rule gives. `signed` writes a modifier's sign."""

    def __init__(self, *, signed: bool = False, percent: bool = False, unit: Text | str = "") -> None:
        self.signed = signed
        self.percent = percent
        self.unit = as_text("%" if percent else unit)

    def show(self, value: Any) -> Text:
        if isinstance(value, tuple | list):
            return super().show(value)
        if not isinstance(value, int):
            return Text(decimal(float(value)))
        return Text(signed(value) if self.signed else number(value))


class Between(Number):
    """A whole number from `low` to `high`. A form's buttons move it by `step`."""

    def __init__(
        self, low: int, high: int, *, signed: bool = False, percent: bool = False, unit: Text | str = "", step: int = 1
    ) -> None:
        super().__init__(signed=signed, percent=percent, unit=unit)
        self.low = low
        self.high = high
        self.step = step

    def parse(self, raw: object) -> int:
        value = read_whole(raw, percent=self.percent)
        if value is None or not self.low <= value <= self.high:
            raise ReadError(self.expected())
        return value

    def expected(self) -> Text:
        low, high = number(self.low), number(self.high)
        return Text(f"Enter a whole number from {low} to {high}.", f"{low}〜{high}の整数を入力してください。")


class Chance(Kind):
    """A probability from 0 to 1, shown as a percentage."""

    def show(self, value: Any) -> Text:
        return Text(percentage(float(value)))


class Countdown(Kind):
    """A moment in seconds since 1970, shown as the time that is left."""


class Copyable(Kind):
    """Text for the reader to copy, such as a chat palette."""


class OneOf(Kind):
    """One of `options`, given by its key or by its label. Options that are `Card`s are drawn as cards."""

    def __init__(self, options: Mapping[Any, Text | str]) -> None:
        self.options: Mapping[Any, Text] = (
            options if isinstance(options, Labels) else {key: as_text(label) for key, label in options.items()}
        )

    @cached_property
    def _spellings(self) -> dict[str, Any]:
        spellings: dict[str, set[Any]] = {}
        for key, label in (self.options.printed if isinstance(self.options, Labels) else self.options).items():
            for words in {label.en, label.ja, label.corner + label.symbol if isinstance(label, Card) else ""} - {""}:
                spellings.setdefault(squeeze(words), set()).add(key)
        unambiguous = {words: keys.pop() for words, keys in spellings.items() if len(keys) == 1}
        return unambiguous | {squeeze(str(key)): key for key in self.options}

    def parse(self, raw: object) -> Any:
        if isinstance(raw, str) and raw in self.options:
            return raw
        whole = read_whole(raw)
        spelling = str(whole) if whole is not None else squeeze(raw) if isinstance(raw, str) else None
        if spelling not in self._spellings:
            raise ReadError(self.expected())
        return self._spellings[spelling]

    def expected(self) -> Text:
        if not self.options:
            return Text("There is nothing to choose from yet.", "選べるものがまだありません。")
        return Text(f"Choose one of: {self._keys().en}.", f"次から1つ選んでください：{self._keys().ja}")

    def show(self, value: Any) -> Text:
        if isinstance(value, tuple | list):
            return super().show(value)
        return self.options.get(value) or Text(str(value))

    def _keys(self) -> Text:
        keys = [str(key) for key in self.options]
        return COMMA.join(keys if len(keys) <= _LISTED_OPTIONS else [*keys[:3], "…", keys[-1]])


class EitherOr(OneOf):
    """A choice that is made once a die has been seen: see `Table.choose`. Forms do not ask for it beforehand."""

    def __init__(self, question: Text, options: Mapping[Any, Text | str]) -> None:
        super().__init__(options)
        self.question = question


class Among(OneOf):
    """One of the options that a tracker's state offers, such as a member of the party."""

    def __init__(self, options: Callable[[Any], Mapping[Any, Text | str]]) -> None:
        super().__init__({})
        self._offered = options
        self._last: tuple[list[tuple[Any, Text | str]] | None, Kind] = None, self

    def given(self, state: Any) -> Kind:
        if state is None:
            return self
        # One tap asks several times, and a book may keep a long list from one state to the next.
        offered = self._offered(state)
        if (items := list(offered.items())) != self._last[0]:
            self._last = items, OneOf(offered)
        return self._last[1]


class Flag(OneOf):
    """True or false. As a value, it is shown with the words `yes` and `no`."""

    def __init__(self, yes: Text | None = None, no: Text | None = None) -> None:
        super().__init__({True: yes or Text("Yes", "はい"), False: no or Text("No", "いいえ")})

    def parse(self, raw: object) -> bool:
        return raw if isinstance(raw, bool) else bool(super().parse(raw))

    def expected(self) -> Text:
        return Text("Answer true or false.", "true（はい）か false（いいえ）で答えてください。")


class SomeOf(OneOf):
    """From `least` to `most` of `options`, as a tuple. A repeat is refused, or with `repeats="merge"` counted once."""

    def __init__(
        self,
        options: Mapping[Any, Text | str],
        least: int = 0,
        most: int | None = None,
        *,
        repeats: Literal["refuse", "merge"] = "refuse",
    ) -> None:
        super().__init__(options)
        self.least = least
        self.most = len(self.options) if most is None else most
        self.repeats = repeats

    def parse(self, raw: object) -> tuple[Any, ...]:
        if isinstance(raw, str):
            pieces = [piece for piece in re.split(r"[,;、，；\n]", raw.strip().strip("[]")) if piece.strip()]
            raw = [
                word for piece in pieces for word in ([piece] if squeeze(piece) in self._spellings else piece.split())
            ]
        if not isinstance(raw, list | tuple | set | frozenset):
            raise ReadError(self.expected())
        picked = [OneOf.parse(self, item) for item in raw]
        distinct = tuple(dict.fromkeys(picked))
        if len(distinct) < len(picked) and self.repeats == "refuse":
            raise ReadError("The same one cannot be chosen twice.", "同じものを2回は選べません。")
        if not self.least <= len(distinct) <= self.most:
            raise ReadError(self._how_many())
        return distinct

    def expected(self) -> Text:
        return self._how_many() + Text(f" The choices: {self._keys().en}.", f"選択肢：{self._keys().ja}")

    def _how_many(self) -> Text:
        if self.least == self.most:
            return Text(f"Choose {self.most}.", f"{self.most}個選んでください。")
        return Text(f"Choose from {self.least} to {self.most}.", f"{self.least}〜{self.most}個選んでください。")


class DiceText(Kind):
    """Dice text, read into its plain form. With `pair`, two of them around a slash, neither divided: `1/1d6`.

    A `name` in it is replaced by the dice that the chosen save lends. With `keeps_name` the rule must do that.
    """

    def __init__(self, *, pair: bool = False, name: DiceName | None = None, keeps_name: bool = False) -> None:
        self.pair = pair
        self.name = name
        self.keeps_name = keeps_name
        self._state: Any = None

    def given(self, state: Any) -> "DiceText":
        kind = DiceText(pair=self.pair, name=self.name, keeps_name=self.keeps_name)
        kind._state = state
        return kind

    def parse(self, raw: object) -> str:
        whole = read_whole(raw)
        text = raw if isinstance(raw, str) else "" if whole is None else str(whole)
        if len(text) > dice.LONGEST_TEXT:
            raise ReadError(
                f"Dice text may be at most {dice.LONGEST_TEXT} characters.",
                f"ダイス式は{dice.LONGEST_TEXT}文字までです。",
            )
        sides = dice.halves(text) if self.pair else [text]
        if len(sides) != (2 if self.pair else 1) or not all(side.strip() for side in sides):
            raise ReadError(self.expected())
        return "/".join(map(self.tidy, sides))

    def tidy(self, text: str) -> str:
        """Return one amount in its plain form."""
        name = self.name if self.name and self.name.is_in(text) else None
        lent = (
            name.lent(self._state) if name and name.lent and self._state is not None and not self.keeps_name else None
        )
        tree = name.read(text, lent or "0") if name else dice.read(text)
        dice.require_amount(tree)
        if self.pair:
            # A loss is asked for its most, which exploding dice do not have.
            dice.most(written(tree))
        if name and self.keeps_name:
            # The rule may put dice in its place, so it cannot stand where only a number may.
            dice.require_amount(name.read(text, "1d6"))
            return name.replaced(text, name.word)
        if name and lent is None:
            raise ReadError(name.ask)
        return written(tree)

    def expected(self) -> Text:
        if self.pair:
            return Text(
                "Write two amounts around a slash, such as 1/1d6.",
                "「1/1d6」のように、2つの値を / で区切って入力してください。",
            )
        return Text("Write dice such as 1d6+2.", "「1d6+2」のようなダイス式を入力してください。")


class Words(Kind):
    """Free text of at most `most` characters: one line, or with `lines` a paste that is kept as it is."""

    def __init__(self, most: int = 100, *, lines: bool = False, required: bool = False) -> None:
        self.most = most
        self.lines = lines
        self.required = required

    def parse(self, raw: object) -> str:
        if not isinstance(raw, str) or len(raw) > self.most or (self.required and not raw.strip()):
            raise ReadError(self.expected())
        # Half of a surrogate pair, as left by a cut through an emoji, could not be stored or printed.
        text = raw.encode(errors="replace").decode()
        return text if self.lines else re.sub(r"[\x00-\x1f\x7f\x85\u2028\u2029]+", " ", text).strip()

    def expected(self) -> Text:
        return Text(f"Enter text of at most {self.most:,} characters.", f"{self.most:,}文字以内で入力してください。")
