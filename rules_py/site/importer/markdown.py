"""Finds the parts of a Markdown file. Each keeps its inline markup."""

import re
from collections import deque
from collections.abc import Callable

from rules_py.site.importer.formulas import formula_in
from rules_py.site.importer.parts import DEEPEST, Kind, Part, joined

_FENCE = re.compile(r" *(`{3,}(?!.*`)|~{3,}) *(.*)")
_HEADING = re.compile(r" {0,3}(#{1,6}) +(.*)")
_UNDERLINE = re.compile(r"=+ *$|-{2,} *$")
_RULE = re.compile(r" *([-*_]) *(?:\1 *){2,}$")
_ITEM = re.compile(r"( *)(?:[-*+]|([0-9]{1,9})[.)]) +(?=\S)")
_QUOTE = re.compile(r" {0,3}> ?")
_CALL_OUT = re.compile(r'((?:!!!|\?\?\?) (?:note|tip|info|warning|example|quote))(?: "([^"]*)")? *$')
_TABLE_RULE = re.compile(r"(?=.*\|)(?=.*-)[-:| ]+$")
_EMPHASIS = re.compile(
    r"\*\*|__|`|\\(?=[^\w\s])|(?<![\w)】])[*_](?=[^\W\d][^*_]*[*_](?!\w))|(?<=\w)[*_](?=[ .,:]*$|[.,:])"
)


def read_markdown(text: str) -> list[Part]:
    """The parts of a file. The first is a heading of level 1 if that is the only one."""
    lines = deque(enumerate(text.expandtabs(4).split("\n"), 1))
    parts: list[Part] = []
    indents: list[int] = []

    def take(goes_on: Callable[[str], object]) -> list[str]:
        taken = []
        while lines and goes_on(lines[0][1]):
            taken.append(lines.popleft()[1])
        return taken

    if front := re.match(r"---\n(\w+:.*?)\n---\n", text, re.DOTALL):
        parts.append(Part("fence", 1, front[1], marker="yaml"))
        lines = deque(list(lines)[front[0].count("\n") :])
    while lines:
        number, line = lines.popleft()
        if not line.strip():
            continue
        indent, below = len(line) - len(line.lstrip(" ")), lines[0][1] if lines else ""
        indents = [it for it in indents if it < indent - 1]
        level = min(len(indents), DEEPEST)
        if fence := _FENCE.fullmatch(line):
            body = take(lambda it, mark=fence[1]: not (it.strip().startswith(mark) and len(set(it.strip())) == 1))  # type: ignore[misc]
            lines and lines.popleft()
            parts += _fenced(number, fence[2], [it.removeprefix(" " * indent) for it in body])
        elif indent >= 4 and not indents:
            body = [line, *take(lambda it: it.startswith("    "))]
            parts += _fenced(number - 1, "", [it[4:] for it in body])
        elif heading := _HEADING.fullmatch(line):
            parts.append(_part("heading", number, [heading[2].rstrip().rstrip("#").rstrip()], len(heading[1])))
        elif _RULE.match(line):
            parts.append(Part("text", number, source="---"))
        elif item := _ITEM.match(line):
            parts.append(_part("item", number, [line[item.end() :], *take(_is_prose)], level, item[2] or ""))
            indents.append(indent)
        elif call_out := _CALL_OUT.match(line):
            parts.append(_part("call-out", number, [call_out[2] or ""], marker=call_out[1]))
            indents.append(0)
        elif _QUOTE.match(line):
            quoted = [_QUOTE.sub("", it, 1) for it in (line, *take(_QUOTE.match))]
            parts.append(_part("text", number, quoted, level, "> "))
        elif "|" in line and _TABLE_RULE.match(below):
            rows = [_cells(it) for it in (line, *take(lambda it: "|" in it)[1:])]
            parts.append(Part("table", number, rows=[list(map(_words, it)) for it in rows], source_rows=rows))
        elif _UNDERLINE.match(below):
            parts.append(_part("heading", number, [line], 1 if lines.popleft()[1][0] == "=" else 2))
        else:
            parts.append(_part("text", number, [line, *([] if _is_formula(line) else take(_is_prose))], level))
    return _under_one_title(parts)


def _words(source: str) -> str:
    return _EMPHASIS.sub("", source).strip() if len(source) < 10_000 else source


def _part(kind: Kind, number: int, lines: list[str], level: int = 0, marker: str = "") -> Part:
    source = "\n".join(lines if marker == "> " else [it.lstrip() for it in lines])
    words = re.sub(r" ?\{#[\w-]+\}$", "", joined([_words(it) for it in lines])).strip()
    return Part(kind, number, words, level, marker, source=source)


def _is_formula(line: str) -> bool:
    return formula_in(_words(line)) is not None


def _is_prose(line: str) -> bool:
    opens = (_FENCE, _HEADING, _RULE, _ITEM, _QUOTE, _CALL_OUT)
    return bool(line.strip()) and not (line.startswith("|") or any(it.match(line) for it in opens) or _is_formula(line))


def _cells(line: str) -> list[str]:
    return [it.strip() for it in re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line.strip()))]


def _fenced(number: int, info: str, body: list[str]) -> list[Part]:
    """A block of code. One that holds only formulas is as many lines."""
    said = [(at, it.strip()) for at, it in enumerate(body, number + 1) if it.strip()]
    if info in ("", "text") and said and all(formula_in(it) and "`" not in it for _, it in said):
        return [Part("text", at, it, source=f"`{it}`") for at, it in said]
    return [Part("fence", number, "\n".join(body), marker=info.strip())]


def _under_one_title(parts: list[Part]) -> list[Part]:
    titles = [it for it in parts if it.kind == "heading" and it.level == 1]
    if len(titles) == 1 and titles[0].text and titles[0] is next(it for it in parts if it.marker != "yaml"):
        return [titles[0], *(it for it in parts if it is not titles[0])]
    for part in parts if titles else ():
        part.level = min(6, part.level + (part.kind == "heading"))
    return parts
