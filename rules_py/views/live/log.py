"""The roll log: one stored line for each finished roll, and for each move applied without dice."""

from rules_py.core.errors import ReadError
from rules_py.core.rule import AnyRule
from rules_py.core.saves import FORMAT, compact
from rules_py.core.text import COMMA, Text
from rules_py.core.typed import read_json
from rules_py.views.html.controls import is_asked
from rules_py.views.html.markup import Frame, Html, join, tag
from rules_py.views.html.values import in_words, is_block, summary
from rules_py.views.html.working import entry_words
from rules_py.views.live.form import Outcome
from rules_py.views.live.store import Store

SHOWN = 500
_MOST_ROLLS = 12
_LONGEST = 200


def record(store: Store, entry_id: str, rule: AnyRule, outcome: Outcome, who: str) -> None:
    """Write a finished roll to the log, replacing what was under `entry_id`."""
    state = outcome.inputs.get("state")
    given = ((field, outcome.inputs[name]) for name, field in rule.inputs.items() if is_asked(field))
    inputs = COMMA.join(
        field.label + " " + in_words(field, value, state)
        for field, value in given
        if value is not None and value != field.default and not is_block(field, value) and len(str(value)) <= _LONGEST
    )
    asked = outcome.asked
    rolls: list[Text | str] = [*map(entry_words, asked[:_MOST_ROLLS]), *["…"] * (len(asked) > _MOST_ROLLS)]
    parts = (rule.title, inputs, COMMA.join(rolls), summary(rule.values, outcome.values, state))
    line = Text(" | ", "｜").join(part for part in (Text(who), *parts) if part.en)
    store.put(f"log:{entry_id}", compact({"format": FORMAT, "time": store.millis, "en": line.en, "ja": line.ja}))


def log_html(frame: Frame, store: Store, zone: int = 0) -> Html:
    """Show the latest rolls, newest first. `zone` is the reader's offset from UTC, in minutes."""
    lines = [line for text in list(store.under("log").values())[-SHOWN:] if (line := _read(frame, text, zone))]
    items = (tag("li", tag("time", clock), " ", words) for clock, words in reversed(lines))
    title = frame.say("Roll log", "ダイスログ")
    copy = frame.copy_button(frame.say("Copy all", "すべてコピー"), text="\n".join(map(" ".join, lines)))
    empty = frame.say(
        f"The latest {SHOWN} rolls and applied changes from anywhere in this book appear here.",
        f"このルールブックで振ったダイスと反映した変更を、新しい順に{SHOWN}件まで表示します。",
    )
    return join(
        tag("div.rc-head", tag("span.rc-title", title), bool(lines) and copy),
        tag("ol.rc-log", items, tabindex=0, aria_label=title) if lines else tag("p.rc-hint", empty),
    )


def _read(frame: Frame, text: str, zone: int) -> tuple[str, str] | None:
    try:
        entry = read_json(text)
        return "{:02}:{:02}".format(*divmod((int(entry["time"]) // 60_000 + zone) % 1440, 60)), str(entry[frame.lang])
    except (ReadError, LookupError, TypeError, ValueError):
        return None
