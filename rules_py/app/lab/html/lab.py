"""The lab's links and files."""

from rules_py.app.kit.html.markup import Frame, Html, live_body, tag
from rules_py.app.lab.notebook import MOST_FILE_BYTES
from rules_py.core import Text

_SHARED = Text(
    "Whoever opens this link sees the code, and nothing runs until they say so.",
    "このリンクを開くとコードが表示されます。相手が実行するまでは、何も動きません。",
)


def lab_body(frame: Frame, link: str = "", problem: Text | None = None) -> Html:
    """Make the buttons, and the link or the problem that the last one led to."""
    picker = tag("input", type="file", accept=".ipynb,.json,.txt", data_most=MOST_FILE_BYTES)
    return live_body(
        tag(
            "div.rb-lab-row",
            frame.button("link", Text("Link", "リンク"), look="quiet"),
            frame.button("export", Text("Export as .ipynb", ".ipynbに書き出し"), look="quiet"),
            tag("label.rc-button.rc-quiet.rc-file", picker, frame.say("Open a file", "ファイルを開く")),
        ),
        frame.shared(link, _SHARED),
        frame.alert(problem),
    )
