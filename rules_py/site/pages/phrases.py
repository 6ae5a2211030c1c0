"""Where a Japanese line may break. Only Chromium can find phrases for itself, so BudouX marks them for all."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import accumulate, pairwise

import budoux

from rules_py.app.kit.html.markup import PHRASE_END
from rules_py.site.pages.tree import Node, matching, put, texts

_BLOCKS = "h1, h2, h3, h4, h5, h6, p, li, dt, dd, th, td, summary, figcaption, .rb-phrased"
# Python redraws a live element, and an example's steps are sums rather than sentences.
_LEFT_ALONE = "[data-spec], .rc-outcome, .rc-foot, .headerlink, pre, svg, button, select, script, style, textarea"
_KEPT_WHOLE = ":is(code, .rb-dice, .rb-figure, .rb-short, .rb-angled, .rb-label, [data-marked]:not(a))"
_JAPANESE = re.compile(r"[ぁ-ヿ一-鿿]")
# A style that keeps phrases whole stops Safari from breaking even at punctuation.
_AT_PUNCTUATION = re.compile(r"(?<=[、。・：／])|(?=[（「『〈《＜【〔])")
_NEVER = re.compile(
    r"[!-~]{2}|[ァ-ヶー]{2}|[（「『〈《＜【〔\s].|.[、。・：）」』〉》＞】〕！？ーっゃゅょッャュョ\s]", re.DOTALL
)
# Browsers take these brackets for mathematical signs, and would break just inside them.
_IN_ANGLES = re.compile(r"＜[^＜＞]{1,12}＞")

_parser = cache(budoux.load_default_japanese_parser)


@cache
def _phrase_ends(whole: str) -> list[int]:
    """Each page's words recur on that of its whole book."""
    found = {*accumulate(map(len, _parser().parse(whole))), *(it.start() for it in _AT_PUNCTUATION.finditer(whole))}
    return sorted(at for at in found if 0 < at < len(whole) and not _NEVER.match(whole, at - 1))


def _cuts(parts: Sequence[str]) -> Iterator[list[int]]:
    """For each part of one run of text, the places in it at which a phrase begins."""
    allowed = _phrase_ends("".join(parts))
    for start, end in pairwise([0, *accumulate(map(len, parts))]):
        yield [at - start for at in allowed if start <= at < end]


def _split(text: str, cuts: Sequence[int]) -> list[str]:
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def with_phrase_ends(text: str) -> str:
    """Mark the phrases of words that Python will draw in the browser, where there is no BudouX."""
    # A slot such as {level} will hold a number.
    parts = re.split(r"(\{\w+\})", text)
    cuts = _cuts(["0" if place % 2 else it for place, it in enumerate(parts)])
    return "".join(PHRASE_END.join(_split(*it)) for it in zip(parts, cuts, strict=True))


def mark_phrases(tree: Node) -> None:
    """Put a `<wbr>` between phrases. Unlike a character, it is not copied, and does not hinder the browser's find."""
    for text in texts(tree, but=f"{_LEFT_ALONE}, {_KEPT_WHOLE}"):
        if _IN_ANGLES.search(text.text()):
            put(_IN_ANGLES.sub(r'<span class="rb-angled">\g<0></span>', escape(text.text())), instead_of=text)
    blocks, whole = matching(tree, _BLOCKS), matching(tree, f"{_KEPT_WHOLE}, {_KEPT_WHOLE} *")
    runs: dict[int, tuple[Node, list[Node]]] = {}
    for text in texts(tree, but=_LEFT_ALONE):
        block = text.parent
        while block and block.mem_id not in blocks:
            block = block.parent
        if block:
            runs.setdefault(block.mem_id, (block, []))[1].append(text)
    for block, run in runs.values():
        parts = [it.text() for it in run]
        if any(map(_JAPANESE.search, parts)):
            block.attrs["data-phrased"] = ""
            for text, cuts in zip(run, _cuts(parts), strict=True):
                if cuts[:1] == [0]:
                    _break_before(text, block)
                if text.parent and text.parent.mem_id not in whole:
                    first, *rest = _split(text.text(), [at for at in cuts if at])
                    for phrase in reversed(rest):
                        text.insert_after(phrase)
                        text.insert_after(text.parser.create_node("wbr"), move=True)
                    text.replace_with(first)


def _break_before(node: Node, block: Node) -> None:
    """Outside whatever begins here, since a script may replace what that holds."""
    while not node.prev and node.parent and node.parent.mem_id != block.mem_id:
        node = node.parent
    node.insert_before(node.parser.create_node("wbr"), move=True)
