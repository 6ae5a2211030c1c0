"""The stored form of a tracker's state, and the file that saves are exported in."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from rules_py.core.errors import ReadError
from rules_py.core.fields import plain
from rules_py.core.text import Text
from rules_py.core.tracker import Tracker
from rules_py.core.typed import read_json

FORMAT = 1
# A browser's storage is about five million characters, and the smallest save takes a hundred.
_MOST_EXPORTED = 100_000
_COMPACT = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))

NEWER = Text(
    "It comes from a newer version of this site. Update the page to open it.",
    "本サイトの新しい版で作られています。開くにはページを更新してください。",
)
_NOT_A_SAVE = Text("It is not a save from this site.", "本サイトのセーブデータではありません。")
_FROM_ELSEWHERE = _NOT_A_SAVE + Text(
    " Only files exported from this site are imported here. If this book has a page that reviews sheets from other "
    "sites, paste it there.",
    "ここで読み込めるのは、本サイトで書き出したファイルだけです。"
    "ほかのサイトのキャラシは、この本にチェック用のページがあれば、そちらに貼り付けてください。",
)


def compact(data: object) -> str:
    """Write JSON without spaces or escapes."""
    return _COMPACT.encode(data)


def require_version(found: object, latest: int) -> int:
    """Return a stored version number, or raise `ReadError` if it is not one or is newer than `latest`."""
    if type(found) is not int or found < 1:
        raise ReadError(_NOT_A_SAVE)
    if found > latest:
        raise ReadError(NEWER)
    return found


def upgrade(tracker: Tracker[Any], version: object, state: object) -> Any:
    """Read a state's JSON as it was written at `version`."""
    migrations = tracker.migrations[require_version(version, tracker.version) - 1 :]
    if not isinstance(state, dict):
        raise ReadError(_NOT_A_SAVE)
    try:
        for migrate in migrations:
            state = migrate(state)
    except (LookupError, TypeError, ValueError):
        raise ReadError(_NOT_A_SAVE) from None
    return tracker.state.parse(tracker.adapt(state))


def write_save(book: str, tracker: Tracker[Any], state: object) -> str:
    """Return a state as stored. Raises `ReadError` rather than write one that could not be read back."""
    return enveloped(book, tracker, plain(tracker.state.parse(plain(state))))


def enveloped(book: str, tracker: Tracker[Any], state: object) -> str:
    """Return as stored the JSON of a state that is known to be clean."""
    return compact({"format": FORMAT, "book": book, "version": tracker.version, "state": state})


def read_save(book: str, tracker: Tracker[Any], text: str) -> Any:
    """Return the state in a stored save, or raise `ReadError` with the reason."""
    save = _envelope(book, text)
    return upgrade(tracker, save.get("version"), save.get("state"))


def write_export(book: str, saves: Iterable[str], switches: Mapping[str, str]) -> str:
    """Return a file holding saves exactly as stored, so that even an unreadable one travels whole."""
    export = {"format": FORMAT, "book": book, "saves": list(saves), "switches": dict(switches)}
    return json.dumps(export, ensure_ascii=False, indent=1)


def read_export(book: str, text: str) -> tuple[list[str], dict[str, str]]:
    """Return the saves and switches in an exported file. A single downloaded save counts as such a file."""
    if not text.lstrip().startswith(("{", "[")):
        raise ReadError(_FROM_ELSEWHERE)
    export = _envelope(book, text, foreign=_FROM_ELSEWHERE)
    if "state" in export:
        return [text.strip()], {}
    saves, switches = export.get("saves"), export.get("switches", {})
    if not isinstance(saves, list) or not isinstance(switches, dict):
        raise ReadError(_NOT_A_SAVE)
    if not all(isinstance(item, str) for item in (*saves, *switches.values())):
        raise ReadError(_NOT_A_SAVE)
    require_few_enough(len(saves))
    return saves, switches


def require_few_enough(count: int) -> None:
    """Raise `ReadError` if a file holds more saves than any browser can have exported."""
    if count > _MOST_EXPORTED:
        raise ReadError(
            f"It holds more than {_MOST_EXPORTED:,} saves.", f"データが上限の{_MOST_EXPORTED:,}件を超えています。"
        )


def _envelope(book: str, text: str, foreign: Text = _NOT_A_SAVE) -> dict[str, Any]:
    envelope = read_json(text)
    if not isinstance(envelope, dict) or "format" not in envelope:
        raise ReadError(foreign)
    require_version(envelope.get("format"), FORMAT)
    if envelope.get("book") != book:
        other = str(envelope.get("book"))[:40]
        raise ReadError(f"It belongs to another book ({other}).", f"別のルールブック（{other}）のデータです。")
    return envelope
