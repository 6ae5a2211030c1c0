"""How the rulebook's Japanese words are read, so that search can take kana for kanji and one spelling for another."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from unicodedata import normalize

from sudachipy import Dictionary, Morpheme, Tokenizer

# Short stretches, as Sudachi refuses a long text.
_JAPANESE = re.compile(r"[ぁ-ゖァ-ヶー々一-鿿]{1,1000}")
_KANJI = re.compile(r"[々一-鿿]")
_KATAKANA = re.compile(r"[ァ-ヶー]+")
_LONGEST_COMPOUND = 3
# What may follow the stem of a verb or adjective, by the last kana of its dictionary form.
_ENDINGS = {
    "う": "わいうえおっ", "く": "かきくけこい", "ぐ": "がぎぐげごい", "す": "さしすせそ", "つ": "たちつてとっ",
    "ぬ": "なにぬねのん", "ぶ": "ばびぶべぼん", "む": "まみむめもん", "る": "らりるれろっ", "い": "いくかけさ",
}  # fmt: skip
_ICHIDAN_ENDINGS = "るたてなられまよ"


def readings(texts: Iterable[str]) -> list[tuple[str, str]]:
    """Each word of the texts in kana, with the dictionary's spelling of it. The commonest come first."""
    stretches = Counter(stretch for text in texts for stretch in _JAPANESE.findall(normalize("NFKC", text)))
    counts: Counter[tuple[str, str]] = Counter()
    for stretch, times in stretches.items():
        for pair in _words(list(_tokenizer().tokenize(stretch))):
            counts[pair] += times
    return [pair for pair, _ in counts.most_common() if len(pair[0]) > 1]


@cache
def _tokenizer() -> Tokenizer:
    return Dictionary(dict="small").tokenizer(mode="A")


def _words(morphemes: Sequence[Morpheme]) -> Iterator[tuple[str, str]]:
    for script, group in groupby(morphemes, _script):
        run = list(group)
        if script == "katakana":
            yield from _loanwords([it.surface() for it in run], [it.normalized_form() for it in run])
            continue
        for at, morpheme in enumerate(run):
            yield from _forms(morpheme)
            for end in range(at + 2, min(at + _LONGEST_COMPOUND, len(run)) + 1) if script == "kanji" else ():
                yield "".join(it.reading_form() for it in run[at:end]), "".join(it.surface() for it in run[at:end])


def _script(morpheme: Morpheme) -> str:
    if _KATAKANA.fullmatch(morpheme.surface()):
        return "katakana"
    return "kanji" if _KANJI.match(morpheme.surface()) else "hiragana"


def _loanwords(written: list[str], normal: list[str]) -> Iterator[tuple[str, str]]:
    # A stray letter means that the dictionary lacks the word, and has cut it at random.
    if min(map(len, written)) == 1:
        yield "".join(written), "".join(written)
        return
    for word, spelling in zip(written, normal, strict=True):
        yield word, spelling if _KANJI.search(spelling) else word


def _forms(morpheme: Morpheme) -> Iterator[tuple[str, str]]:
    """A word that carries meaning, in each of its inflections."""
    kind, use, *_, conjugation, _ = morpheme.part_of_speech()
    written, plain, reading = morpheme.surface(), morpheme.dictionary_form(), morpheme.reading_form()
    in_kanji = bool(_KANJI.search(written))
    is_word = kind in ("名詞", "動詞", "形容詞", "形状詞") and use not in ("非自立可能", "助動詞語幹", "数詞")
    if not (in_kanji or (is_word and len(plain) > 2 and not morpheme.is_oov())):
        return
    spelling = plain if in_kanji else morpheme.normalized_form()
    if not _KANJI.search(spelling):
        # Search takes hiragana for grammar, and katakana for a word.
        spelling = "".join(chr(ord(it) + 0x60) if "ぁ" <= it <= "ゖ" else it for it in spelling)
    if conjugation == "*":
        yield reading, spelling
        return
    stem = reading[: len(reading) - len(written) + len(plain) - 1]
    endings = _ICHIDAN_ENDINGS if "一段" in conjugation else _ENDINGS.get(plain[-1], "")
    # In the form that joins a following word, as in 受け流し.
    joining = spelling[:-1] + ("" if "一段" in conjugation else endings[1:2]) if _KANJI.search(spelling) else spelling
    yield from ((form, joining) for form in (reading, *(stem + ending for ending in endings)))
