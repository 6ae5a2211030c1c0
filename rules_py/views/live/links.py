"""Shared links: a calculator's inputs and dice as a token, `FORMAT.DATA`, where DATA is deflated JSON in base64url."""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

from rules_py.core.errors import ReadError
from rules_py.core.library import Book
from rules_py.core.rule import AnyRule
from rules_py.core.saves import NEWER, compact, require_version, upgrade
from rules_py.core.text import Text
from rules_py.core.typed import read_json, read_whole
from rules_py.views.live.drafts import draft_all
from rules_py.views.live.form import Form

FORMAT = 1
_MOST_BYTES = 10_000_000
_DAMAGED = Text(
    "It is incomplete. Ask for it to be sent again.", "リンクが途中で切れています。もう一度送ってもらってください。"
)


def write_link(book: Book, form: Form) -> str:
    """Return the token for a form. Dice go in order, without their labels, so that rewording a rule breaks no link."""
    data: dict[str, object] = {"inputs": form.drafts, "dice": list(form.outcome().entries.values())}
    if book.tracker and "state" in form.drafts:
        data["version"] = book.tracker.version
    packed = zlib.compress(compact(data).encode(errors="replace"), 9)
    return f"{FORMAT}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def read_link(book: Book, rule: AnyRule, token: str) -> Form:
    """Return the form that a token holds, or raise `ReadError`."""
    version, _, packed = token.partition(".")
    try:
        require_version(read_whole(version) or 1, FORMAT)
        data = read_json(zlib.decompressobj().decompress(urlsafe_b64decode(packed + "=="), _MOST_BYTES).decode())
        inputs = dict(data["inputs"])
        dice = [list(map(str, entry)) for entry in data["dice"]]
        if book.tracker and "state" in inputs:
            inputs["state"] = upgrade(book.tracker, data["version"], inputs["state"])
    except (ValueError, LookupError, TypeError, zlib.error) as error:
        raise ReadError(NEWER if getattr(error, "message", None) == NEWER else _DAMAGED) from None
    form = Form(rule, draft_all(rule.inputs, inputs), {})
    form.outcome(queued=dice)
    return form
