"""The settings on the table's page, in the order of the book, with its fine points folded away page by page."""

from collections.abc import Iterable
from itertools import groupby

from rules_py.core.fields import spell
from rules_py.core.text import COLON, Link, Text
from rules_py.views.html.house.parts import press
from rules_py.views.html.markup import Frame, Html, join, tag
from rules_py.views.html.settings import setting_control
from rules_py.views.live.house.desk import Desk
from rules_py.views.live.settings import Dial

_BACK = Text("Back to the book", "本の値に戻す")


def settings_html(frame: Frame, desk: Desk) -> Html:
    """Draw the control of each of the book's settings."""
    places = {section: place for place, section in enumerate(desk.sections)}
    dials = sorted(map(desk.dial, desk.store.book.settings), key=lambda it: places.get(_section(it), len(places)))
    folded = [it for it in dials if it.setting.folded]
    pages = groupby(folded, lambda it: desk.sections.get(_section(it).partition("#")[0]))
    return join(
        _list(frame, (it for it in dials if not it.setting.folded)),
        bool(folded) and tag("h3", frame.say("Finer points", "細かい裁定")),
        (_fold(frame, title or frame.say("Others", "その他"), list(group)) for title, group in pages),
    )


def _section(dial: Dial) -> str:
    """Return the address of a setting's rule as a note would have it."""
    page, mark, anchor = dial.setting.see.partition("#")
    return (page.strip("/") or "index") + mark + anchor


def _differs(dial: Dial) -> bool:
    return dial.draft != spell(dial.setting.default)


def _fold(frame: Frame, title: str, dials: list[Dial]) -> Html:
    count = sum(map(_differs, dials))
    changed = bool(count) and tag("b.rc-set", frame.say(f"{count} changed", f"{count}件を変更"))
    return tag("details.rc-fold", tag("summary", title, " ", changed), _list(frame, dials))


def _list(frame: Frame, dials: Iterable[Dial]) -> Html:
    return tag("ul.rc-house-list.rc-house-settings", (_one(frame, it) for it in dials))


def _one(frame: Frame, dial: Dial) -> Html:
    setting, differs = dial.setting, _differs(dial)
    named = frame.say(_BACK + COLON + setting.label)
    reset = press(frame, "reset", _BACK, setting.name, disabled=not differs, aria_label=named)
    rule = bool(setting.see) and frame.words(Link("Read the rule", "ルールを読む", to=setting.see))
    control = setting_control(frame, setting, dial.draft, dial.error)
    return tag("li", control, tag("div.rc-house-way", rule, reset), data_own=differs)
