"""A table's settings: the control that changes one, and what makes a built page follow them."""

from collections.abc import Collection
from typing import Any

from rules_py.app.house_rules.settings import SettingControl
from rules_py.app.kit.figures import names_of
from rules_py.app.kit.html.controls import MOST_SEGMENTS, Controls
from rules_py.app.kit.html.markup import Child, Frame, Html, live_body, live_element, tag
from rules_py.core import InputError, OneOf, Setting, Text
from rules_py.core.fields import spell
from rules_py.core.library import Book
from rules_py.core.saves import compact


def setting_control(frame: Frame, setting: Setting[Any], draft: str, error: InputError | None = None) -> Html:
    """Draw one setting's labelled control, which sends `edit`, `up` and `down` under the setting's name."""
    kind, usual = setting.kind, spell(setting.default)
    if isinstance(kind, OneOf) and len(kind.options) <= MOST_SEGMENTS:
        control: Child = _readings(frame, setting, kind, draft), frame.alert(error.message if error else None)
    else:
        books = frame.say("Default: ", "標準：") + frame.say(setting.field.show(setting.default))
        box = Controls(frame, [error] if error else []).group([setting.field], {setting.name: draft})
        control = box, tag("small.rc-books-own", books)
    return tag("div.rc-setting", control, data_setting=setting.name, data_differs=draft != usual)


def _readings(frame: Frame, setting: Setting[Any], kind: OneOf, draft: str) -> Html:
    """Draw each reading on a line of its own, as it may be a whole sentence."""
    books = tag("small.rc-books-own", frame.say("This site", "本サイト"))
    readings = (
        tag(
            "label.rc-reading",
            tag("input", type="radio", name=setting.name, value=spell(key), checked=spell(key) == draft),
            tag("span", frame.say(label)),
            key == setting.default and books,
        )
        for key, label in kind.options.items()
    )
    hint = tag("small.rc-hint", frame.say(setting.field.hint)) if setting.field.hint else None
    return tag("fieldset.rc-readings", tag("legend.rc-label", frame.say(setting.label)), readings, hint)


def setting_body(frame: Frame, control: SettingControl) -> Html:
    """Make the control of a setting that stands beside its rule."""
    return live_body(setting_control(frame, control.setting, control.draft, control.error))


def setting_html(frame: Frame, book: Book, control: SettingControl) -> Html:
    """Make the element around `setting_body`."""
    name = control.setting.name
    return live_element(
        "rule-setting.rc", frame, book.id, {"rule": name}, setting_body(frame, control), data_follows=name
    )


def differs_html(frame: Frame, words: Text | None) -> Child:
    """Say that something does not use the table's settings, in the words of `differences`."""
    return tag("p.rc-differs", frame.say(words)) if words else None


def differs_slot(read: Collection[Setting[Any]]) -> Child:
    """Keep a place on a built page to say so, for something that ran under the book's values and read these."""
    return bool(read) and tag("p.rc-differs", data_follows=names_of(read), data_differs=True)


def follower_element(frame: Frame, book: Book) -> Html:
    """Make the one element that has a page's figures, tables and passages follow the settings."""
    defaults = compact({name: spell(it.default) for name, it in book.settings.items()})
    return live_element("rule-follower", frame, book.id, {}, hidden=True, data_defaults=defaults)
