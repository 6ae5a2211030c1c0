"""HTML that escapes by construction: a string is text unless `tag` made it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from rules_py.core.saves import compact
from rules_py.core.text import Lang, Link, Text


class Html(str):
    """Finished markup."""

    __slots__ = ()


Child: TypeAlias = "str | int | Iterable[Child] | None"
_SHORT = 100
# Chat messages are commonly cut at this length.
_LONGEST_SAFE_LINK = 2000
_LONG_LINK = Text(
    " It is long, and a chat app may cut it short: if so, send the file that Export gives.",
    "長いリンクなので、チャットでは途中で切れることがあります。その場合は「書き出し」のファイルを送ってください。",
)
_VOID = frozenset({"input", "br"})
PHRASE_END = "\u200b"
"""What the build puts between the phrases of a calculator's Japanese words."""


def _escape(text: str) -> str:
    # Line breaks too, so that markup stays on one line and Markdown leaves it alone.
    return (
        text.replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace('"', "&quot;")
        .replace("\n", "&#10;")
    )


def join(*children: Child) -> Html:
    """Put children side by side. None and False are left out."""
    return Html("".join(map(_markup, children)))


def _markup(child: Child) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Html) else _escape(child)
    if child is None or child is False:
        return ""
    if isinstance(child, int):
        return str(child)
    return "".join([it if type(it) is Html else _markup(it) for it in child])


def tag(selector: str, /, *children: Child, **attributes: str | float | bool | None) -> Html:
    """Make an element from `name.class.class`. In an attribute's name, `_` is written `-`, or dropped at the end."""
    opening, closing = _ends(selector)
    for key, value in attributes.items():
        if value is not None and value is not False:
            opening += _attribute(key, value) if isinstance(value, str) and len(value) > _SHORT else _usual(key, value)
    if not closing:
        return Html(f"{opening}>")
    # Most children are finished markup, and in the browser a call for each is a large part of a keystroke.
    inner = "".join([it if type(it) is Html else _escape(it) if type(it) is str else _markup(it) for it in children])
    return Html(f"{opening}>{inner}{closing}")


@lru_cache(maxsize=512)
def _ends(selector: str) -> tuple[str, str]:
    name, _, classes = selector.partition(".")
    opening = f'<{name} class="{classes.replace(".", " ")}"' if classes else f"<{name}"
    return opening, "" if name in _VOID else f"</{name}>"


def _attribute(key: str, value: str | float) -> str:
    name = key.rstrip("_").replace("_", "-")
    return f" {name}" if value is True else f' {name}="{_escape(str(value))}"'


# Nearly every short attribute was in the last reply too.
_usual = lru_cache(maxsize=4096, typed=True)(_attribute)


def phrases(text: str) -> Html:
    """Show words that may break only where the build has marked them."""
    return Html(_escape(text).replace(PHRASE_END, "<wbr>"))


def icon(path: str) -> Html:
    """Draw a 24 x 24 stroked path."""
    return tag("svg.rc-icon", tag("path", d=path), viewBox="0 0 24 24", aria_hidden="true")


class Frame(NamedTuple):
    """Where markup is shown.

    `id` prefixes element ids; `base` is the address of the book's first page, or None away from the site; `now` is the
    time that countdowns are measured from, and with `ticking` they run.
    """

    lang: Lang = "en"
    id: str = "rc"
    base: str | None = None
    now: int = 0
    ticking: bool = False

    def say(self, en: Text | str, ja: str = "") -> str:
        """Return words in this frame's language."""
        if isinstance(en, Text):
            return en.say(self.lang)
        return (ja or en) if self.lang == "ja" else (en or ja)

    def words(self, text: Text | str | int) -> Html:
        """Show words, as a link or in their tone if they have one."""
        if not isinstance(text, Text):
            return Html(_markup(text))
        said = text.say(self.lang)
        if isinstance(text, Link) and self.base is not None:
            return tag("a", said, href=self.base + text.to)
        return tag(f"span.rc-{text.tone}", said) if text.tone else Html(_escape(said))

    def button(
        self, action: str, label: Text, argument: str | None = None, *, look: str = "", **more: str | bool | None
    ) -> Html:
        """Make a button that sends an action. `look` is `main`, `quiet` or nothing.

        One that changes a save must have `data_changes`, by which the page ignores a double tap.
        """
        return tag(
            "button.rc-button" + (f".rc-{look}" if look else ""),
            label.say(self.lang),
            type="button",
            data_action=action,
            data_argument=argument,
            **more,
        )

    def alert(self, message: Text | None, element_id: str | None = None) -> Html:
        """Show what is wrong, if anything is."""
        return tag("span.rc-error", message.say(self.lang), role="alert", id=element_id) if message else Html()

    def copy_button(self, *label: Child, look: str = "rc-button.rc-quiet", text: str | None = None) -> Html:
        """Make a button that copies `text`, or else the code in or beside it."""
        copied = self.say("Copied", "コピーしました")
        return tag(f"button.{look}", *label, type="button", data_copy=copied, data_text=text)

    def copyable(self, text: str) -> Html:
        """Show text beside a button that copies it."""
        long = "\n" in text or len(text) > 60
        return tag(
            "span.rc-copyable" + (".rc-long" if long else ""),
            tag("code", text, tabindex=0 if long else None),
            self.copy_button(self.say("Copy", "コピー")),
        )

    def shared(self, link: str, words: Text) -> Child:
        """Show a link to what could also be exported, if one has been asked for, under `words` about it."""
        hint = tag("p.rc-hint", self.say(words), len(link) > _LONGEST_SAFE_LINK and self.say(_LONG_LINK))
        return bool(link) and tag("div.rc-shared", hint, self.copyable(link))

    def importer(self, most_bytes: int) -> Html:
        """Make the button that picks an exported file."""
        picker = tag("input", type="file", accept=".json,.txt,application/json", data_most=most_bytes)
        return tag("label.rc-button.rc-quiet.rc-file", picker, self.say("Import", "読み込み"))


def live_element(name: str, frame: Frame, book: str, spec: Mapping[str, object], *children: Child, **more: Any) -> Html:
    """Make an element that the page's script brings to life, by sending `spec` back with each request."""
    whole = compact({"frame": frame[:3], "book": book, **spec})
    return tag(name, *children, id=frame.id, data_store=book, data_spec=whole, **more)


def live_body(*children: Child, **more: Any) -> Html:
    """Make the part of a live element that each reply replaces."""
    return tag("form.rc-body", *children, autocomplete="off", novalidate=True, data_search_exclude=True, **more)
