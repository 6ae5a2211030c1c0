"""The settings on the table's page, in the order of the book, with its fine points folded away page by page."""

from collections.abc import Iterable
from itertools import groupby

from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.control import setting_control
from rules_py.app.house_rules.html.parts import press
from rules_py.app.house_rules.settings import SettingControl
from rules_py.app.kit.html.markup import Frame, Html, join, tag
from rules_py.core.fields import spell
from rules_py.core.text import COLON, Link, Text

_BACK = Text("Back to the default", "標準に戻す")


def settings_html(frame: Frame, editor: HouseRulesEditor) -> Html:
    """Draw the control of each of the book's settings."""
    places = {section: place for place, section in enumerate(editor.sections)}
    dials = sorted(
        map(editor.control, editor.store.book.settings), key=lambda it: places.get(_section(it), len(places))
    )
    folded = [it for it in dials if it.setting.folded]
    pages = groupby(folded, lambda it: editor.sections.get(_section(it).partition("#")[0]))
    return join(
        _list(frame, (it for it in dials if not it.setting.folded)),
        bool(folded) and tag("h3", frame.say("Finer points", "細かい裁定")),
        (_fold(frame, title or frame.say("Others", "その他"), list(group)) for title, group in pages),
    )


def _section(control: SettingControl) -> str:
    """Return the address of a setting's rule as a note would have it."""
    page, mark, anchor = control.setting.see.partition("#")
    return (page.strip("/") or "index") + mark + anchor


def _differs(control: SettingControl) -> bool:
    return control.draft != spell(control.setting.default)


def _fold(frame: Frame, title: str, dials: list[SettingControl]) -> Html:
    count = sum(map(_differs, dials))
    changed = bool(count) and tag("b.rc-set", frame.say(f"{count} changed", f"{count}件を変更"))
    return tag("details.rc-fold", tag("summary", title, " ", changed), _list(frame, dials))


def _list(frame: Frame, dials: Iterable[SettingControl]) -> Html:
    return tag("ul.rc-house-list.rc-house-settings", (_one(frame, it) for it in dials))


def _one(frame: Frame, control: SettingControl) -> Html:
    setting, differs = control.setting, _differs(control)
    named = frame.say(_BACK + COLON + setting.label)
    reset = press(frame, "reset", _BACK, setting.name, disabled=not differs, aria_label=named)
    rule = bool(setting.see) and frame.words(Link("Read the rule", "ルールを読む", to=setting.see))
    drawn = setting_control(frame, setting, control.draft, control.error)
    return tag("li", drawn, tag("div.rc-house-way", rule, reset), data_own=differs)
