"""What an import made, assumed and left, by the lines of the text."""

from rules_py.core import Text
from rules_py.core.text import COLON, COMMA, Lang

_HEADINGS = (
    Text("Declared", "宣言にしたもの"),
    Text("Assumed: please check", "推測したもの（確かめてください）"),
    Text("Left as it was written", "文章のまま残したもの"),
)


class Report:
    """Each remark stands once, with all the lines of which it is true."""

    def __init__(self) -> None:
        self._lists: tuple[dict[Text, set[int]], ...] = ({}, {}, {})

    def declared(self, line: int, what: Text) -> None:
        self._lists[0].setdefault(what, set()).add(line)

    def assumed(self, line: int, what: Text) -> None:
        self._lists[1].setdefault(what, set()).add(line)

    def left(self, line: int, why: Text) -> None:
        self._lists[2].setdefault(why, set()).add(line)

    def has_left(self, line: int) -> bool:
        return any(line in lines for lines in self._lists[2].values())

    def say(self, lang: Lang) -> str:
        paragraphs = []
        for heading, remarks in zip(_HEADINGS, self._lists, strict=True):
            rows = sorted(((sorted(lines), remark) for remark, lines in remarks.items()), key=lambda it: it[0])
            if said := [(_where(lines) + COLON + remark).say(lang) for lines, remark in rows]:
                paragraphs.append("\n  ".join([heading.say(lang), *(it.replace("\n", "\n      ") for it in said)]))
        return "\n\n".join(paragraphs)


def _where(lines: list[int]) -> Text:
    numbers = COMMA.join(map(str, lines))
    return Text(f"{'lines' if lines[1:] else 'line'} {numbers.en}", f"{numbers.ja}行目")
