"""The log of moves and rolls."""

from rules_py.app.kit.html.markup import Frame, Html, join, live_body, tag
from rules_py.app.storage.log import SHOWN, lines
from rules_py.app.storage.store import Store
from rules_py.core.text import Text

_LATEST = 10**14
_EMPTY = Text(
    f"The latest {SHOWN} moves and rolls from anywhere in this book appear here.",
    f"この本で行った操作と振ったダイスを、新しい順に{SHOWN}件まで表示します。",
)


def log_body(frame: Frame, store: Store, *, clearing: bool = False) -> Html:
    """Show the log, newest first. The page writes the times. `clearing` asks before it goes."""
    logged = lines(store)
    undone = frame.say("(undone) ", "（取り消し済み）")
    said = (
        join(undone, tag("del", frame.say(it.en, it.ja))) if it.undone else frame.say(it.en, it.ja) for it in logged
    )
    items = [
        tag("li", tag("time", data_millis=min(max(it.time, 0), _LATEST)), " ", words)
        for it, words in zip(logged, said, strict=True)
    ]
    title = frame.say("Log", "ログ")
    copy = frame.copy_button(frame.say("Copy all", "すべてコピー"))
    tools = tag("span.rc-tools", copy, frame.button("clear", Text("Clear", "消去"), look="quiet", data_changes=True))
    return live_body(
        tag("div.rc-head", tag("span.rc-title", title), bool(logged) and tools),
        tag("div.rc-actions", clearing and bool(logged) and _question(frame, len(logged))),
        tag("ol.rc-log", reversed(items), tabindex=0, aria_label=title)
        if logged
        else tag("p.rc-hint", frame.say(_EMPTY)),
    )


def _question(frame: Frame, count: int) -> Html:
    return join(
        tag("span", frame.say(f"Remove all {count} for good?", f"{count}件すべてを消去しますか？元には戻せません。")),
        frame.button("clear", Text("Clear the log", "消去する"), "sure", look="main", data_changes=True),
        frame.button("keep", Text("Keep it", "やめる")),
    )
