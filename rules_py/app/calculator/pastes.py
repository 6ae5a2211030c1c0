"""Filling a box of several lines from its sample or from a file."""

from collections.abc import Mapping

from rules_py.app.kit.events import Event
from rules_py.app.kit.files import file_text
from rules_py.core import InputError, ReadError, Text, Words
from rules_py.core.fields import Field

_NOT_OPENED = Text("The file was not opened. ", "ファイルを開けませんでした。")
_TOO_LARGE = Text("It is too large for this box.", "この欄には大きすぎます。")


def is_paste(field: Field) -> bool:
    """Tell whether an input is a box of several lines."""
    return isinstance(field.kind, Words) and field.kind.lines


def as_edit(event: Event, fields: Mapping[str, Field], samples: Mapping[str, str]) -> Event:
    """Turn a `sample`, `file` or `bad-file` event into an edit. Raises `InputError` if the box should stay as it is."""
    name = event.argument
    if event.action == "sample":
        return Event("edit", name, samples[name])
    try:
        if not file_text(event, _TOO_LARGE).strip():
            raise ReadError("It is empty.", "中身が空です。")
        fields[name].kind.parse(event.value)
    except ReadError as error:
        raise InputError(name, _NOT_OPENED + error.message) from None
    return Event("edit", name, event.value)
