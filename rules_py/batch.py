"""`rules-py batch`: one JSON request on each line, and one reply for each."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from typing import TYPE_CHECKING, Any

from rules_py.app.kit.words import entry_words
from rules_py.core.errors import InputError, ReadError
from rules_py.core.fields import plain
from rules_py.core.library import Library
from rules_py.core.play import faces_in
from rules_py.core.rule import Result
from rules_py.core.saves import compact
from rules_py.core.settings import in_force, require_settings
from rules_py.core.text import Lang, Text
from rules_py.core.typed import read_json

if TYPE_CHECKING:
    from rules_py.core.sweep.points import Sweep

_SHAPE = 'A request is {"rule": ID, "inputs": {...}}, with "dice": [faces] or "value": NAME if wanted.'
_VARY_SHAPE = Text(
    'To vary, give "value": NAME and "vary": {NAME: [VALUE, ...]}.',
    '値を変えて試すには、"value": 名前 と "vary": {名前: [値, ...]} を指定してください。',
)


def replies(library: Library, lines: Iterable[str], lang: Lang) -> Iterator[dict[str, Any]]:
    """Answer each line in turn. A bad one gets an error and never ends the run."""
    for line in lines:
        try:
            yield _reply(library, line, lang)
        except InputError as error:
            yield error_json(error, lang)


def _reply(library: Library, line: str, lang: Lang) -> dict[str, Any]:
    require_utf8("request", line)
    try:
        request = read_json(line)
    except ReadError as error:
        raise InputError("request", error.message) from None
    if not isinstance(request, dict) or not isinstance(request.get("rule"), str):
        raise InputError("request", _SHAPE)
    rule = library.rule(request["rule"])
    inputs, dice, value = request.get("inputs", {}), request.get("dice"), request.get("value")
    if not isinstance(inputs, dict) or not isinstance(value, str | None):
        raise InputError("request", _SHAPE)
    settings = request.get("settings")
    with nullcontext() if settings is None else in_force(require_settings(library.book(rule.book).settings, settings)):
        if (vary := request.get("vary")) is not None:
            if value is None or not isinstance(vary, dict) or not all(isinstance(it, list) for it in vary.values()):
                raise InputError("vary", _VARY_SHAPE)
            from rules_py.core.sweep.points import Sweep

            return sweep_json(Sweep(rule, value, inputs, vary), lang)
        if value is not None:
            return odds_json(rule.odds_given(value, inputs))
        if not isinstance(dice, list | None):
            raise InputError("dice", "Give the dice as a list of faces.", "ダイスは出目の配列で指定してください。")
        return result_json(rule.run(inputs, dice), lang)


def require_utf8(name: str, text: str) -> None:
    """Refuse text that held bytes which are not UTF-8. Python hands those on as lone surrogates."""
    if not text.isascii() and re.search("[\udc80-\udcff]", text):
        raise InputError(
            name,
            "This text is not UTF-8. It may be Shift-JIS: save it as UTF-8 and try again.",
            "文字コードがUTF-8ではありません。Shift-JISなどのファイルは、UTF-8で保存し直してください。",
        )


def result_json(result: Result, lang: Lang) -> dict[str, Any]:
    """Return the values, the faces rolled and the working."""
    return {
        "values": result.plain_values(),
        "dice": faces_in(result.working),
        "working": [entry_words(entry).say(lang) for entry in result.working],
    }


def odds_json(odds: Mapping[Any, float]) -> dict[str, Any]:
    """Return the chance of each value. A text value is its own key, and any other is written as JSON."""
    return {"odds": {it if isinstance(it, str) else compact(plain(it)): chance for it, chance in odds.items()}}


def sweep_json(sweep: "Sweep", lang: Lang) -> dict[str, Any]:
    """Return a row for each point: its varied inputs, and the reply that it would get alone."""
    sweep.work()
    rows = [
        {"inputs": it.inputs} | (error_json(it.error, lang) if it.error else odds_json(it.odds or {}))
        for it in sweep.points
    ]
    return {"rows": rows}


def error_json(error: InputError, lang: Lang) -> dict[str, Any]:
    """Return an error's name and message."""
    return {"error": error.name, "message": error.message.say(lang)}
