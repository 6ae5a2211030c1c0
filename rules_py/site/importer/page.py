"""Writes the page: each part in turn, with the declarations that stand in its place or follow it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from rules_py.core.text import Lang
from rules_py.site.importer.drafts import Draft
from rules_py.site.importer.escaping import as_markdown, as_text, opening
from rules_py.site.importer.figures import Figure
from rules_py.site.importer.parts import Part
from rules_py.site.importer.report import Report

_OWN_ID = re.compile(r" *\{#([\w-]+)\}$")


class Page:
    def __init__(self, parts: Sequence[Part], figures: Mapping[Part, Sequence[Figure]], report: Report) -> None:
        self._parts, self._figures, self._report = parts, figures, report
        self._anchors: dict[str, Part] = {}
        for part in parts:
            if part.kind == "heading":
                own = _OWN_ID.search(part.source)
                slug = re.sub(r"[^\w -]", "", part.text).strip().lower().replace(" ", "-")
                if own or not re.search(r"[\[<&_]", part.source):
                    self._anchors.setdefault(own[1] if own else slug, part)

    def write(self, drafts: Iterable[Draft], lang: Lang) -> str:
        """The page's Markdown. A declaration waits for the end of the list or call-out that it was read from."""
        following = defaultdict(list)
        replaced: set[Part] = set()
        for draft in drafts:
            following[draft.part].append(draft)
            replaced.update(draft.replaces)
        page, waiting, above = "", list[Draft](), None
        for part in self._parts:
            goes_on = part.kind != "heading" and (part.level or (above and above.kind == part.kind == "item"))
            if part not in replaced:
                if waiting and not (goes_on and above):
                    page, waiting, above = page + _fences(waiting, lang), [], None
                level = 0 if not above else min(part.level, self._level + (above.kind in ("item", "call-out")))
                is_tight = above and above.kind == part.kind == "item" and bool(above.marker) == bool(part.marker)
                page += ("\n" if is_tight else "\n\n") + self._written(part, level)
                above, self._level = part, 0 if part.kind == "heading" else level
            waiting += following[part]
        return (page + _fences(waiting, lang)).lstrip() + "\n"

    def _written(self, part: Part, level: int) -> str:
        if part.kind == "fence":
            return _fence(part.marker, part.text)
        if part.kind == "table":
            return self._table(part)
        words = self._inline(part)
        if part.kind == "heading":
            return f"{'#' * part.level} {words}"
        if part.kind == "note":
            return f'!!! note ""\n    {words}'
        if part.kind == "call-out":
            return part.marker + f' "{words}"' * bool(words)
        if part.kind == "item":
            words = (f"{part.marker}. " if part.marker else "- ") + words.replace("\n", "\n    ")
        elif part.marker:
            words = "> " + words.replace("\n", "\n> ")
        return "    " * level + words.replace("\n", "\n" + "    " * level)

    def _inline(self, part: Part) -> str:
        text, own = part.source or part.text, ""
        if part.kind == "heading" and (found := _OWN_ID.search(part.source)) and self._anchors[found[1]] is part:
            text, own = text[: found.start()], found[0]
        written, done = "", 0
        for start, end, address in self._figures.get(part, ()):
            written += f"{self._safe(part, text[done:start])}[{as_text(text[start:end])}]({address})"
            written = re.sub(r"!(?=\[[^\[]*$)", r"\\!", written)
            done = end
        written += self._safe(part, text[done:]) + own
        return written if part.source or part.kind == "heading" else opening(written)

    def _safe(self, part: Part, words: str) -> str:
        if part.source or part.source_rows:
            return as_markdown(words, self._anchors, lambda why: self._report.left(part.line, why))
        return as_text(words)

    def _table(self, part: Part) -> str:
        rows = [[self._safe(part, cell) for cell in row] for row in part.source_rows or part.rows]
        width = max(map(len, rows))
        if not part.has_headings:
            rows.insert(0, [])
        rows.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join([*row, *[''] * (width - len(row))])} |" for row in rows)


def _fence(info: str, text: str) -> str:
    ticks = "`" * max(3, 1 + max(map(len, re.findall("[`｀]+", text)), default=0))
    return f"{ticks}{info}\n{text}\n{ticks}"


def _fences(drafts: Sequence[Draft], lang: Lang) -> str:
    """Lines of `rules` that come together share a fence."""
    runs = (list(run) for _, run in groupby(drafts, lambda it: it.info == "rules" or it))
    return "".join("\n\n" + _fence(run[0].info_in(lang), "\n".join(it.text for it in run)) for run in runs)
