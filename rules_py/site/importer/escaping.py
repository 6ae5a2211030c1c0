"""Someone else's words, made safe to stand in a page."""

import re
from collections.abc import Callable, Collection

from rules_py.core import Text

_SPECIAL = re.compile(r":{3,}|[\\`*\[\]{}|<]|(?<![^\W_])_|_(?![^\W_])|&(?=[#\w]+;)|~(?=~~)|｀|#$")
_OPENING = re.compile(r"^[-+#>=!?:]|^([0-9]+)\.")
_TAGS = "b|br|del|em|i|ins|kbd|mark|rp|rt|ruby|s|small|strong|sub|sup|u"
_MARKUP = re.compile(
    rf"""
    (?P<kept>\\[\\`*_{{}}\[\]()>\#+.!|-] | (?<!`)(?P<ticks>`{{1,2}})[^`\n]{{1,500}}(?P=ticks)(?!`)
      | </?(?:{_TAGS})\ ?/?> | <https?://[^\s<>`]+> | <!--[^<>`\n]{{0,500}}-->)
    | \](?P<opening>\(|:\ *)(?P<to>[^\s()`<]*)
    | (?P<tag><(?=[A-Za-z/!?])) | :{{3,}} | [`｀<{{] | ~(?=~~) | ^\ *(?:!(?=!!)|\?(?=\?\?))
    """,
    re.VERBOSE | re.MULTILINE,
)
_LEFT_TAG = Text("This HTML is shown as text.", "このHTMLは、文字のまま表示します。")
_LEFT_LINK = Text(
    "This link or picture leads to nothing in the project, so is shown as text. Copy its file beside the page, and "
    "take out the backslash.",
    "このリンクや画像は、行き先がプロジェクトにないので、文字のまま表示します。ファイルを本文と同じフォルダに置き、"
    "「\\」を消してください。",
)


def _escaped(mark: str) -> str:
    if mark.startswith(":::"):
        # The build looks for stray embeds in the finished text, so only a span of its own will do.
        return f"[{mark}](plain:)"
    return f"\\{mark}" if mark in "\\`*_[]{}|#+-!" else {"<": "&lt;", "&": "&amp;"}.get(mark, f"&#{ord(mark)};")


def as_text(words: str) -> str:
    """Markdown that shows just these words, anywhere but at the start of a line."""
    return _SPECIAL.sub(lambda it: _escaped(it[0]), words)


def opening(markdown: str) -> str:
    """Keep what `as_text` gave from beginning a list, heading, quote or call-out."""
    return _OPENING.sub(lambda it: f"{it[1]}\\." if it[1] else _escaped(it[0]), markdown)


def as_markdown(source: str, anchors: Collection[str], left: Callable[[Text], None]) -> str:
    """Inline Markdown without what could run or stop a build: HTML, attributes, embeds, and links that lead nowhere."""

    def safe(found: re.Match[str]) -> str:
        if found["kept"]:
            return found[0]
        if found["opening"]:
            to = re.sub(r":{3,}|\{", lambda it: "".join(f"%{ord(each):X}" for each in it[0]), found["to"])
            if re.match("https?://|mailto:", to) or (to[:1] == "#" and to[1:] in anchors):
                return f"]{found['opening']}{to}"
            if found["opening"] == "(":
                left(_LEFT_LINK)
            return ("]\\(" if found["opening"] == "(" else f"]&#58;{found['opening'][1:]}") + as_text(found["to"])
        if found["tag"]:
            left(_LEFT_TAG)
        return _escaped(found[0].lstrip())

    return _MARKUP.sub(safe, source)
