"""A file that the reader has picked, as `files.js` sends it."""

from rules_py.app.kit.events import Event
from rules_py.core import ReadError, Text

FILE_EVENTS = ("file", "bad-file")
_NOT_UTF8 = Text(
    "It is not UTF-8 text. Save it again as UTF-8, or open it yourself and paste what it holds.",
    "UTF-8のテキストではありません。UTF-8で保存し直すか、ファイルの中身をコピーして貼り付けてください。",
)


def file_text(event: Event, too_large: Text) -> str:
    """Return the file's text, or raise `ReadError` with why the page could not send it."""
    if event.action == "bad-file":
        raise ReadError(too_large if event.value == "large" else _NOT_UTF8)
    return str(event.value).encode(errors="replace").decode()
