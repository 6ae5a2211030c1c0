"""Shared links: inputs and dice as a token, `FORMAT.DATA`, where DATA is deflated JSON in base64url."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from rules_py.app.kit.drafts import Drafts, draft, draft_all
from rules_py.app.kit.form import Form
from rules_py.app.kit.words import is_asked
from rules_py.core import AnyRule, EitherOr, Move, ReadError, Screen, Text, read_json, read_whole
from rules_py.core.library import Book
from rules_py.core.rewording import REWORDED, Rewording
from rules_py.core.saves import NEWER, compact, require_version, upgrade
from rules_py.core.settings import Values, by_name, in_force, read_settings
from rules_py.core.tape import Queue

FORMAT = 1
CANNOT_OPEN = Text("This link cannot be opened. ", "このリンクは開けません。")
BOOKS_ROWS = Text(
    "A link shows the original rows, without a table's rewording.",
    "リンクでは、卓で書き換えた行ではなく、元の行を使います。",
)
_MOST_BYTES = 10_000_000
DAMAGED = Text(
    "It is incomplete. Ask for it to be sent again.", "リンクが途中で切れています。もう一度送ってもらってください。"
)


def write_link(book: Book, form: Form, what_if: object = None) -> str:
    """Return the token for a form. Dice go in order, without their labels, so that rewording a rule breaks no link."""
    data: dict[str, object] = {"inputs": form.written_out, "dice": list(form.outcome().entries.values())}
    if tracker := book.tracker_of(form.rule.inputs.get("state")):
        data["version"] = tracker.version
    # A link that does not name one of these was made before its default changed.
    if settings := {**{it: it.default for it in _former(book)}, **form.settings}:
        data["settings"] = by_name(settings)
    if form.own_settings is None and is_reworded(form):
        data["reworded"] = True
    if what_if:
        data["what_if"] = what_if
    return pack(data)


def _former(book: Book) -> Values:
    """Return what each setting whose default has changed had at first."""
    return {it: it.formerly for it in book.settings.values() if it.formerly is not None}


def is_reworded(form: Form) -> bool:
    """Tell whether the reader's table rewords a row that bears on a form's answer. A link runs on the book's rows."""

    def told(rows: tuple[Rewording, ...]) -> object:
        with in_force(form.settings, rows):
            outcome = Form(form.rule, form.drafts, form.tape, form.trusted).outcome()
        return outcome.working, outcome.values

    return bool(REWORDED.get()) and told(REWORDED.get()) != told(())


def read_link(book: Book, rule: AnyRule, token: str) -> Form:
    """Return the form that a token holds, with its sender's settings, or raise `ReadError`."""
    with _reading():
        data = unpack(token)
        inputs = dict(data["inputs"])
        settings = by_name(_former(book)) | (given if isinstance(given := data.get("settings"), dict) else {})
        dice = [list(map(str, entry)) for entry in data["dice"]]
        if (tracker := book.tracker_of(rule.inputs.get("state"))) and "state" in inputs:
            inputs["state"] = upgrade(tracker, data["version"], inputs["state"])
    form = Form(rule, draft_all(rule.inputs, inputs), {})
    form.own_settings = read_settings(book.settings, settings)[0]
    questions = {name: it.kind.question.en for name, it in rule.inputs.items() if isinstance(it.kind, EitherOr)}
    asked = {question for name, question in questions.items() if name in inputs}
    form.outcome(queued=Queue(dice, set(questions.values()) - asked))
    return form


def lost_settings(book: Book, token: str) -> list[Text]:
    """Say which of its sender's house rules a token that can be read does not bring with it."""
    data = unpack(token)
    lost = [error.message for error in read_settings(book.settings, data.get("settings", {}))[1]]
    return [*lost, BOOKS_ROWS] if data.get("reworded") else lost


def write_move_link(move_id: str, drafts: Drafts) -> str:
    """Return the token that opens a move's panel with these inputs."""
    return f"{move_id}~{pack({'inputs': drafts})}" if drafts else move_id


def read_move_link(screen: Screen, token: str) -> tuple[Move, Drafts]:
    """Return the move and the inputs that a token holds, or raise `ReadError`."""
    move_id, _, packed = token.partition("~")
    with _reading():
        move = screen.moves[move_id]
        inputs = dict(unpack(packed)["inputs"]) if packed else {}
    asked = (field for field in move.rule.inputs.values() if field.name in inputs and is_asked(field))
    return move, {field.name: draft(field, inputs[field.name]) for field in asked}


def write_save_link(text: str, switches: Mapping[str, str]) -> str:
    """Return the token that holds a save as it is stored, and the switches that it is played with."""
    return pack({"save": read_json(text), "switches": switches})


def read_save_link(token: str) -> tuple[str, dict[str, str]]:
    """Return the text of the save and the switches that a token holds, or raise `ReadError`."""
    with _reading():
        data = unpack(token)
        return compact(data["save"]), {name: str(it) for name, it in dict(data["switches"]).items()}


def pack(data: object) -> str:
    """Return the token that holds some JSON."""
    packed = zlib.compress(compact(data).encode(errors="replace"), 9)
    return f"{FORMAT}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def unpack(token: str, most_bytes: int = _MOST_BYTES, too_large: Text = DAMAGED) -> Any:
    """Return the JSON that a token holds, or raise `ReadError`. No more than the limit is ever inflated."""
    version, _, packed = token.partition(".")
    with _reading():
        require_version(read_whole(version) or 1, FORMAT)
        data = zlib.decompressobj().decompress(urlsafe_b64decode(packed + "=="), most_bytes + 1)
    if len(data) > most_bytes:
        raise ReadError(too_large)
    with _reading():
        return read_json(data.decode())


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, zlib.error) as error:
        raise ReadError(NEWER if getattr(error, "message", None) == NEWER else DAMAGED) from None
