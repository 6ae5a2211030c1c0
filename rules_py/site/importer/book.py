"""From a file to a page: read its parts, draft declarations, keep those that compile, and say what was done."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from rules_py.core import AnyRule, Text, squeeze
from rules_py.core.data import decode
from rules_py.core.rule import Rule
from rules_py.core.text import Lang
from rules_py.plain import Block, compile_book, is_declaration
from rules_py.site.build.errors import BuildError, blaming
from rules_py.site.importer.checks import read_checks
from rules_py.site.importer.drafts import DICE, Draft, Reading, require_few
from rules_py.site.importer.effects import Effects, read_actions
from rules_py.site.importer.figures import Figures
from rules_py.site.importer.formulas import read_formulas, read_worded
from rules_py.site.importer.markdown import read_markdown
from rules_py.site.importer.numbers import read_needed, read_resources, read_stats
from rules_py.site.importer.page import Page
from rules_py.site.importer.parts import JAPANESE, Part, sections_of
from rules_py.site.importer.plain_text import read_plain_text
from rules_py.site.importer.report import Report
from rules_py.site.importer.tables import add_effects, read_choices, read_prices, read_tables

LARGEST = 500_000
"""Bytes."""
MOST_LINES = 10_000
_UNSEEN = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_BREAK = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")


class Imported(NamedTuple):
    title: str
    lang: Lang
    page: str
    report: Report


def import_file(file: Path, lang: Lang | None = None) -> Imported:
    """Import a plain text, or Markdown if its name says so."""
    with file.open("rb") as stream:
        content = stream.read(LARGEST + 1)
    if len(content) > LARGEST or len(content.splitlines()) > MOST_LINES:
        problem = Text(
            f"a text is at most {LARGEST:,} bytes and {MOST_LINES:,} lines",
            f"読み込めるのは{LARGEST:,}バイト、{MOST_LINES:,}行までです",
        )
    elif content.startswith((b"%PDF", b"PK\3\4", b"{\\rtf")) or b"\0" in content:
        problem = Text(
            "this file is not UTF-8 text: save it again as plain text in UTF-8",
            "UTF-8のテキストではありません。文字コードをUTF-8にして、テキストとして保存し直してください",
        )
    elif not re.search(r"\w", text := decode(content, file)):
        problem = Text("this file has no words", "このファイルには文章がありません")
    else:
        with blaming(file, file):
            return import_text(text, file.stem, lang, is_markdown=file.suffix.lower() in (".md", ".markdown"))
    raise BuildError(problem, file=file)


def import_text(text: str, name: str, lang: Lang | None = None, *, is_markdown: bool = False) -> Imported:
    """Import a text, which is called `name` unless it has a title. Without `lang`, its letters say which it is in."""
    text, report = _UNSEEN.sub("", _BREAK.sub("\n", normalize("NFC", text))), Report()
    lang = lang or ("ja" if len(re.findall(JAPANESE, text)) > len(re.findall("[A-Za-z]+", text)) else "en")
    parts = read_markdown(text) if is_markdown else read_plain_text(text, report)
    if not parts or (parts[0].kind, parts[0].level) != ("heading", 1):
        parts.insert(0, Part("heading", 1, name, 1))
        report.assumed(1, Text("The title is the file's name.", "題名は、ファイル名から付けました。"))
    reading = Reading(sections_of(parts), lang, report)
    _draft(reading, parts)
    figures = Figures(reading, _judge(reading))
    figures.read_examples()
    _judge(reading)
    _report(reading)
    links = {part: [it.figure for it in worked] for part, worked in figures.worked.items()}
    for part in (part for part, found in links.items() if found):
        report.declared(part.line, Text("figures that are checked against their formulas", "式で検算される数値"))
    return Imported(parts[0].text, lang, Page(parts, links, report).write(reading.drafts, lang), report)


def _draft(reading: Reading, parts: Sequence[Part]) -> None:
    fences = [it for it in parts if it.kind == "fence"]
    own = [Draft(it, it.text, it.marker, replaces=[it]) for it in fences if is_declaration(it.marker)]
    for part in fences:
        # If it stays, it is only code. Anything more than a language's name goes inside, where it can do nothing.
        if is_declaration(part.marker) or not re.fullmatch(r"[a-z]*", part.marker):
            part.text, part.marker = f"{part.marker}\n{part.text}", "text"
    require_few(own)
    if own:
        reading.drafts += own
        return
    read_formulas(reading)
    read_stats(reading)
    read_worded(reading)
    read_resources(reading)
    read_choices(reading)
    rolled = read_tables(reading)
    effects = Effects(reading)
    for draft, table in rolled:
        add_effects(draft, table, effects)
    read_prices(reading, effects)
    read_checks(reading, effects)
    read_actions(reading, effects)
    read_needed(reading)


def _judge(reading: Reading) -> dict[str, AnyRule]:
    """Drop each draft that has a mistake, until the rest compile. Returns their rules, by name."""
    dropped: set[str] = set()
    while True:
        used = {squeeze(name) for it in reading.drafts for name in it.uses}
        drafts = [it for it in reading.drafts if not it.serves or squeeze(it.declares[0]) in used]
        drafts.sort(key=lambda it: it.part.line)
        compiled = compile_book("book", [Block(it.info, it.text, str(at)) for at, it in enumerate(drafts)])
        wrong: dict[Draft, Text] = {}
        for mistake in compiled.mistakes:
            wrong.setdefault(drafts[int(mistake.file)], mistake.message)
        reading.drafts = [it for it in drafts if it not in wrong]
        if not wrong:
            return {it.id.partition(".")[2]: it for it in compiled.held.values() if isinstance(it, Rule)}
        for draft, message in wrong.items():
            said = Text(*(re.sub(r" ?[(（]\d+:\d+[)）]", "", it) for it in (message.en, message.ja)))
            if needed := next((it for it in draft.uses if squeeze(it) in dropped), ""):
                said = Text(f'It needs "{needed}", which was left.', f"先に「{needed}」を宣言する必要があります。")
            reading.report.left(min(draft.lines, default=draft.part.line), f"{_summary(draft, reading.lang)} → " + said)
        dropped.update(squeeze(name) for it in wrong for name in it.declares)


def _summary(draft: Draft, lang: Lang) -> str:
    return draft.text.partition("\n")[0] if draft.info == "rules" else f"```{draft.info_in(lang)}"


def _report(reading: Reading) -> None:
    report, replaced = reading.report, {part for it in reading.drafts for part in it.replaces}
    for draft in reading.drafts:
        lines = draft.lines or [draft.part.line]
        for line in lines:
            report.declared(line, Text(_summary(draft, reading.lang)))
        for what in draft.assumed:
            report.assumed(lines[0], what)
        for line, why in draft.left:
            report.left(line, why)
    for part in (it for section in reading.sections for it in section.parts):
        if part.kind == "table" and part not in replaced and not report.has_left(part.line):
            report.left(part.line, Text("An ordinary table.", "ふつうの表です。"))
    for _, part, sentence in reading.sentences():
        if (part, sentence) in reading.read or part in replaced:
            continue
        if re.search(r"=.*(?:最低|最大で|上限|minimum|at least|at most)", sentence):
            why = Text(
                "A formula with a limit. Write it in a ```rules fence with max or min, "
                'as in "Guard = max(5, Body + 2)".',
                "下限や上限のある式です。```ルール の中に「防御 ＝ max(5, 筋力＋2)」のように、"
                "max か min で書いてください。",
            )
            report.left(part.line, why)
        elif re.search(r"[^\W\d].?\s*[×÷*]\s*\d|[^\W\d]\W? ?=.*[-+*/×÷]|: ?【?\w+】? ?[-+] ?\w+$", sentence):
            why = Text(
                "Arithmetic within a sentence. For a calculator, write it in a ```rules fence, "
                'as in "Dodge = DEX × 2".',
                "文の中の計算です。計算機にするには、```ルール の中に「回避 ＝ 【敏捷】×2」のように書いてください。",
            )
            report.left(part.line, why)
        elif re.search(DICE, sentence):
            why = Text(
                "Dice within a sentence. If they make a check, declare it in a ```check fence.",
                "文の中のダイスです。判定なら、```判定 の中に宣言してください。",
            )
            report.left(part.line, why)
