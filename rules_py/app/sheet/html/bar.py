"""The bar under each page's title: the book's switches, and whose numbers are showing."""

from rules_py.app.kit.html.controls import MOST_SEGMENTS
from rules_py.app.kit.html.markup import Frame, Html, join, live_body, live_element, tag
from rules_py.app.sheet.html.sheet import draft_notice, save_menu
from rules_py.app.storage.store import Store
from rules_py.core import Flag, Link, Switch
from rules_py.core.fields import spell
from rules_py.core.library import Book


def bar_html(frame: Frame, book: Book) -> Html:
    """Make the bar, or nothing if it would be empty."""
    parts = [_switch(frame, book, switch) for switch in book.switches.values() if switch.options]
    if book.tracker:
        parts.append(live_element("rule-chooser", frame, book.id, {}, chooser_body(frame, Store(book, {}))))
    return tag("div.rc-bar", parts, data_search_exclude=True) if parts else join()


def chooser_body(frame: Frame, store: Store) -> Html:
    """Make the menu of saves, led by a link to the play screen. A reader who has no save is not shown it."""
    noun, chosen = store.tracker.noun, store.chosen()
    trouble = any(save.problem for save in store.listed()) and frame.words(
        Link("A save could not be opened", "開けないデータがあります", to="sheet/")
    )
    return live_body(
        frame.words(Link(f"{noun.en}: play", f"{noun.ja}：プレイ画面へ", to="play/")),
        save_menu(frame, store),
        trouble,
        chosen and draft_notice(frame, store, chosen),
        data_nobody=not store.listed(),
    )


def _switch(frame: Frame, book: Book, switch: Switch) -> Html:
    label, default, options = frame.say(switch.label), spell(switch.default), switch.options
    if isinstance(switch.field.kind, Flag):
        control = tag("label.rc-tick", tag("input", type="checkbox", checked=default == "true", data_flag=True), label)
    elif len(options) <= MOST_SEGMENTS:
        radios = (
            tag(
                "label.rc-option",
                tag("input", type="radio", name=f"{frame.id}-{switch.name}", value=key, checked=key == default),
                tag("span.rc-chip", frame.say(words)),
            )
            for key, words in options.items()
        )
        named = all(frame.say(words).startswith(label) for words in options.values())
        control = join(
            not named and tag("span", label), tag("span.rc-options", radios, role="radiogroup", aria_label=label)
        )
    else:
        blank = switch.field.optional and tag("option", "—", value="")
        items = (tag("option", frame.say(words), value=key, selected=key == default) for key, words in options.items())
        control = tag("label", label, tag("select", blank, items))
    return tag("rule-switch", control, data_store=book.id, data_name=switch.name, data_default=default)
