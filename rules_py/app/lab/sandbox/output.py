"""What a cell shows: printed text, drawn values and a short traceback, each within a limit."""

import traceback
from collections.abc import Callable
from io import TextIOBase

from rules_py.app.lab.sandbox.cells import html_of
from rules_py.core import InputError, Text
from rules_py.core.text import Lang

MOST_TEXT = 20_000
MOST_HTML = 1_000_000
_MOST_MESSAGE = 2_000
_MOST_CALLS = 5
_CUT_TEXT = Text(
    f"The rest is cut: a cell shows up to {MOST_TEXT:,} characters of text.",
    f"以降は省略しました。1つのセルに表示できる文字数は{MOST_TEXT:,}字までです。",
)
_CUT_HTML = Text(
    f"The rest is cut: a cell draws up to {MOST_HTML:,} characters of HTML.",
    f"以降は省略しました。1つのセルに描画できるHTMLは{MOST_HTML:,}字までです。",
)
_FULL_WIDTH = Text(
    "Outside quotation marks, type signs, digits and spaces at half width.",
    "引用符の外では、記号・数字・空白を半角で入力してください。",
)

Emit = Callable[[str, str], object]
"""Takes each part as it comes, with its kind: `text`, `html`, `note` or `error`."""


class Output(TextIOBase):
    """One run's output, and its `sys.stdout`. A line goes out when it ends, so that a loop that is stopped has some."""

    def __init__(self, emit: Emit, lang: Lang) -> None:
        self._emit = emit
        self._lang = lang
        self._line = ""
        self._room = {"text": MOST_TEXT, "html": MOST_HTML}

    def write(self, text: str) -> int:
        if (room := self._room["text"]) >= 0:
            self._line += text[:room]
            self._room["text"] -= len(text)
            if "\n" in text or len(text) > room:
                self.flush()
            if len(text) > room:
                self._emit("note", _CUT_TEXT.say(self._lang))
        return len(text)

    def flush(self) -> None:
        if self._line:
            self._emit("text", self._line)
        self._line = ""

    def draw(self, value: object) -> None:
        """Show a value as HTML if it has any, and otherwise as text."""
        html = html_of(value)
        if html is None:
            self.write(f"{value!r}\n")
        elif (room := self._room["html"]) >= 0:
            self.flush()
            self._room["html"] -= len(html)
            self._emit(*(("html", html) if len(html) <= room else ("note", _CUT_HTML.say(self._lang))))


def short_traceback(error: BaseException, lang: Lang) -> str:
    """Tell an error by the last few of the reader's own lines that led to it, without the engine's."""
    calls = [(it.filename, it.lineno, it.line) for it in traceback.extract_tb(error.__traceback__)]
    message = "".join(traceback.format_exception_only(error)).strip()
    if isinstance(error, SyntaxError) and (error.filename or "").startswith("<cell "):
        calls.append((error.filename or "", error.lineno, (error.text or "").strip()))
        message = f"{type(error).__name__}: {error.msg}"
        if "U+3000" in message or "U+FF" in message:
            message += "\n" + _FULL_WIDTH.say(lang)
    elif isinstance(error, InputError):
        message = f"{type(error).__name__}: {error.name}: {error.message.say(lang)}"
    own = [(file[6:-1], number, line) for file, number, line in dict.fromkeys(calls) if file.startswith("<cell ")]
    places = (
        Text(f"Cell {cell}, line {number}", f"セル{cell}の{number}行目").say(lang) + f"\n    {_cut(line or '', 200)}"
        for cell, number, line in own[-_MOST_CALLS:]
    )
    return "\n".join([*places, _cut(message, _MOST_MESSAGE)])


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"
