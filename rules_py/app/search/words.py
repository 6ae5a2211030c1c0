"""A query cut into tokens: the phrases that its subject knows, numbers and dice, and the words left over."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import category, normalize

from rules_py.app.search.dice import amount_at, read_dice
from rules_py.core.grammar import Scope
from rules_py.core.typed import TO_HIRAGANA, narrow

LONGEST_QUERY = 200
_LONGEST_PHRASE = 60

# ー is a letter as well as a Japanese keyboard's minus, so it stays until a digit shows which.
_FOLD = TO_HIRAGANA | {ord("ー"): "\0", ord("　"): " "}
_HALF_WIDTH = re.compile("[｡-ﾟ]+")
_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+(?:\.[0-9]+)?"
_VALUE = re.compile(rf"[-+ー]?(?:{_NUMBER})")
_RUN_TOGETHER = re.compile(r"[0-9]{2,}(?=[0-9](?:d[0-9]+)?[/・])")
_UNKNOWN = re.compile(r"[a-z]+|[<>]|\w")
_FILLERS = """
    a an and are at by calc calculate do does for from get has have how i in is it many me mean meaning means much my of
    on please points result roll rolls row table the to versus vs what whats when with
    は が を の で に と も や とは って とき 時 対 場合 なら から です ですか いくつ なに 何 意味 計算 結果
    出目 表 ろーる 振る ふる 振って する 教えて 点 枚 回 回目 人 個 発 番 値
"""


class Sense(NamedTuple):
    """What a phrase may mean: the input at `path`, or one `option` of it. A `partial` one is only part of a label."""

    path: str
    option: str | None = None
    partial: bool = False


Vocabulary = Mapping[str, Sequence[Sense]]


class Token(NamedTuple):
    """A number or dice (`is_value`), a phrase with its `senses`, or an unknown word. `gap` is what came before it.

    A number that follows the name of a rule's result `may_be_wanted` as that result.
    """

    text: str
    gap: str
    senses: Sequence[Sense] = ()
    is_value: bool = False
    may_be_wanted: bool = False

    @property
    def is_unknown(self) -> bool:
        """Whether the subject has no use for it."""
        return not (self.is_value or self.senses)


def fold(text: str) -> str:
    """Return text in one width, case and kana. Unlike NFKC, this does not read 1² as 12."""
    whole = _HALF_WIDTH.sub(lambda kana: normalize("NFKC", kana[0]), text.replace("\0", " "))
    return narrow(whole.translate(_FOLD)).replace("\0", "ー").lower()


def _is_letter(character: str) -> bool:
    """Tell whether a character counts in a name, as the ♥ of a card does."""
    return character.isalnum() or category(character) == "So"


def key_of(text: str) -> str:
    """Return the letters and digits by which a name is known. `subjects.js` reduces a query in the same way."""
    return "".join(filter(_is_letter, fold(text)))


def spellings(name: str) -> list[str]:
    """Return a name whole, without what it has in brackets, and that alone."""
    within = re.findall(r"[(（]([^()（）]+)[)）]", name)
    return list(dict.fromkeys([name, re.sub(r"\s*[(（][^()（）]*[)）]", "", name), *within]))


_FILLER: Vocabulary = dict.fromkeys(_FILLERS.split(), ())


@lru_cache(maxsize=64)
def vocabulary(phrases: tuple[tuple[str, str, str | None], ...]) -> Vocabulary:
    """Index each phrase, with its input and option. A label is also known by its words, unless another is one."""
    whole: dict[str, list[Sense]] = {}
    parts: dict[str, list[Sense]] = {}
    for phrase, path, option in phrases:
        whole.setdefault(key_of(phrase), []).append(Sense(path, option))
        for part in _parts(phrase) if option is None else ():
            parts.setdefault(part, []).append(Sense(path, partial=True))
    return {**parts, **_FILLER, **whole}


def _parts(phrase: str) -> Iterator[str]:
    for word in re.findall(r"[a-z]{2,}|[一-鿿]{2,}|[ァ-ヶー]{2,}", phrase.lower()):
        yield key_of(word)
        if word.isascii() and len(word) > 4:
            # As people shorten a word: mod, lv, lvl, dmg.
            consonants = word[0] + re.sub("[aeiou]", "", word[1:])
            yield from (word[:3], consonants[:2], consonants[:3], word.replace("our", "or"), word.removesuffix("s"))


class QueryText:
    """What the reader typed. `scope` has the names that dice in it may use."""

    def __init__(self, typed: str, scope: Scope) -> None:
        self.text = fold(typed[:LONGEST_QUERY]).strip()
        self._amount_at = cache(lambda at, end: amount_at(self.text[at:end], scope))
        self.dice = read_dice(self.text, scope)
        if self.dice and not self.dice.rest and len(typed.rstrip()) >= LONGEST_QUERY:
            # Dice that fill the box may have been cut by it, so they are refused for their length.
            self.dice = self.dice._replace(given={"text": f"{typed}…"})
        # Whatever is named within the dice that open a query, as "2d8" may be, it is those dice that are meant.
        self._dice_end = self.dice.end if self.dice else 0
        self._places = [at for at, letter in enumerate(self.text) if _is_letter(letter)]
        self.key = "".join(self.text[at] for at in self._places)

    def around(self, name: str, known: Vocabulary, *, is_result: bool = False) -> Iterator[list[Token]]:
        """Yield the other tokens, for each place at which the key `name` stands as a word."""
        start = self.key.find(name) if name else -1
        while start >= 0:
            begin, end = self._places[start], self._places[start + len(name) - 1] + 1
            end += bool(re.match(r"s(?![a-z])", self.text[end:]))
            starts_a_word = not self._splits(begin) and not self._is_in_dice(begin)
            if starts_a_word and self._may_end(end, known) and not self._is_in_dice(end) and end > self._dice_end:
                after = list(self._tokens(end, len(self.text), known, gap=","))
                if is_result and after and after[0].text.isdecimal():
                    after[0] = after[0]._replace(may_be_wanted=True)
                yield [*self._tokens(0, begin, known), *after]
            start = self.key.find(name, start + 1)

    def _is_in_dice(self, at: int) -> bool:
        return any(it.start() < at < it.end() for it in re.finditer(r"[0-9]+d[0-9]+", self.text))

    def _splits(self, at: int) -> bool:
        return at > 0 and re.fullmatch("[a-z]{2}|[0-9]{2}", self.text[at - 1 : at + 1]) is not None

    def _may_end(self, at: int, known: Vocabulary) -> bool:
        """Tell whether a phrase may end here. In the middle of a word it may if a label follows, as in `maxhpvit18`."""
        rest = re.match("[a-z]*", self.text[at:])
        return not self._splits(at) or bool(rest and any(not it.partial for it in known.get(rest[0], ())))

    def _tokens(self, at: int, end: int, known: Vocabulary, gap: str = "") -> Iterator[Token]:
        while at < end:
            value, length = self._value(at, end)
            stop, senses = self._phrase(at, end, known)
            if value and at + length >= stop:
                yield Token(value.replace("ー", "-"), gap, is_value=True)
                at, gap = at + length, ""
            elif senses:
                yield Token(self.text[at:stop], gap, senses)
                at, gap = stop, ""
            elif stop > at:
                at, gap = stop, gap + " "
            elif word := _UNKNOWN.match(self.text, at, end):
                yield Token(word[0], gap)
                at, gap = word.end(), ""
            else:
                at, gap = at + 1, gap + self.text[at]

    def _value(self, at: int, end: int) -> tuple[str, int]:
        """Return the number or the dice that begin here, if any, and their length."""
        found = _RUN_TOGETHER.match(self.text, at, end)
        if not found and self.text[at] in "0123456789d(" and (amount := self._amount_at(at, end)):
            return amount
        found = found or _VALUE.match(self.text, at, end)
        return (found[0], len(found[0])) if found else ("", 0)

    def _phrase(self, at: int, end: int, known: Vocabulary) -> tuple[int, Sequence[Sense]]:
        """Return the end and the senses of the longest phrase that begins here. A filler has an end and no sense."""
        first = at + (self.text[at] == "+")
        if first in self._places:
            start = self._places.index(first)
            for last in reversed(range(start, min(len(self.key), start + _LONGEST_PHRASE))):
                senses, stop = known.get(self.key[start : last + 1]), self._places[last] + 1
                if senses is not None and stop <= end and self._may_end(stop, known):
                    return stop, senses
        return at, ()


def unknown_words(tokens: Iterable[Token]) -> list[str]:
    """Return the words that have no use. Japanese letters that stand together make one."""
    runs = (list(run) for is_unknown, run in groupby(tokens, lambda it: it.is_unknown) if is_unknown)
    return [first.text + "".join(it.gap + it.text for it in others) for first, *others in runs]


def unexplained(tokens: Iterable[Token]) -> float:
    """Count the unknown words. Japanese has no spaces, so three of its letters count as one."""
    return sum(1 if it.text.isascii() else 1 / 3 for it in tokens if it.is_unknown)
