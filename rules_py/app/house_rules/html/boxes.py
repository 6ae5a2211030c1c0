"""The boxes in which a row, a note, a random table or the calculators are written."""

from itertools import groupby

from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.core import Text, Wording

_SAMPLE = Text("Weather\n1D6\n1-3: Clear\n4-5: Rain\n6: Thick fog", "天候表\n1D6\n1-3:晴れ\n4-5:雨\n6:濃い霧")
_FORMULA = Text("Falling damage = 1D6 + {Floors} × 2", "落下ダメージ ＝ 1D6＋【階数】×2")


class Boxes:
    """Draws the editor that `key` names."""

    def __init__(self, frame: Frame, editor: HouseRulesEditor, key: str) -> None:
        self._frame = frame
        self._editor = editor
        self._key = key
        self._typed = editor.typing.editors.get(key, {})
        self._error = editor.memory.errors.get(key)

    def row(self, printed: Wording) -> Html:
        """Draw the editor of one of the book's rows."""
        say = self._frame.say
        if printed.on_rolls:
            box = tag(
                "input",
                type="checkbox",
                name=f"{self._key}.applies",
                checked=self._typed.get("applies") != "false",
                data_flag=True,
            )
            effect = tag("label.rc-tick", box, tag("span", say(printed.verdict(applies=True))))
        else:
            effect = tag(
                "p.rc-hint",
                say("In the book, this row has no effect on rolls.", "この行には、もともと判定への効果がありません。"),
            )
        name = tag("input", type="text", value=self._typed.get("name", ""), **self._control("name"))
        return self._whole(
            Text("Save", "保存"),
            self._field("name", Text("Name", "名前"), name),
            self._field("text", Text("What happens", "内容"), self._area(4)),
            effect,
        )

    def note(self) -> Html:
        """Draw the editor of a note."""
        sections, chosen, say = self._editor.sections, self._typed.get("section", ""), self._frame.say
        groups = (
            tag(
                "optgroup",
                (
                    tag(
                        "option",
                        sections[it] + say(" (top of the page)", "（ページの先頭）") * (it == page),
                        value=it,
                        selected=it == chosen,
                    )
                    for it in addresses
                ),
                label=sections[page],
            )
            for page, addresses in groupby(sections, lambda address: address.partition("#")[0])
        )
        blank = tag("option", say("Choose a section", "節を選ぶ"), value="", selected=chosen not in sections)
        return self._whole(
            Text("Add the note", "メモを追加") if self._key == "note" else Text("Save", "保存"),
            self._field(
                "section", Text("Under", "載せる場所"), tag("select", blank, groups, **self._control("section"))
            ),
            self._field("text", Text("Note", "メモ"), self._area(3)),
        )

    def table(self) -> Html:
        """Draw the editor of a random table."""
        is_new = self._key == "table"
        hint = Text(
            "A title, a die (1D20, 2D6, D66) and a line for each row, as for BCDice; or just a numbered list.",
            "BCDiceのオリジナル表と同じく、表の名前、ダイス（1D20、2D6、D66など）、各行の順に書きます。番号つきのリストだけでも読み取れます。",
        )
        return self._whole(
            Text("Add the table", "表を追加") if is_new else Text("Save", "保存"),
            self._field(
                "text",
                Text("Paste a table", "表を貼り付ける") if is_new else Text("The table", "表"),
                self._area(6, _SAMPLE),
            ),
            is_new and tag("p.rc-hint", self._frame.say(hint)),
        )

    def declarations(self, helps: Child, *, is_new: bool) -> Html:
        """Draw the editor of the table's calculators."""
        hint = Text(
            "Write a formula on each line. Put a check or a table between lines of ```, as the example does. "
            "A new name in {braces} is asked each time. "
            "Calculators borrow the chosen save's numbers, and never change it.",
            "1行に1つずつ式を書きます。判定や表は、見本のように ``` の行で囲みます。"
            "【】で囲んだ新しい名前は、毎回入力する数値になります。"
            "計算機は使用中のデータの数値を借りるだけで、書き換えることはありません。",
        )
        rows = min(16, max(4, self._typed.get("text", "").count("\n") + 2))
        area = self._area(rows, _FORMULA, spellcheck="false", autocapitalize="off", autocorrect="off")
        return self._whole(
            Text("Make the calculators", "計算機を作る") if is_new else Text("Save", "保存"),
            tag("p.rc-hint", self._frame.say(hint)),
            self._field("text", Text("Formulas, checks and tables", "式・判定・表"), area),
            helps,
            cancels=not is_new,
        )

    def _id(self, box: str) -> str:
        return f"{self._frame.id}-{self._key}-{box}"

    def _control(self, box: str) -> dict[str, str | None]:
        is_wrong = self._error is not None and self._error.name == box
        return {
            "name": f"{self._key}.{box}",
            "id": self._id(box),
            "aria_invalid": "true" if is_wrong else None,
            "aria_describedby": self._id("error") if is_wrong else None,
        }

    def _area(self, rows: int, sample: Text | None = None, **more: str) -> Html:
        text, error = self._typed.get("text", ""), self._error
        return tag(
            "textarea",
            # A parser drops the first line break of a textarea.
            "\n" * text.startswith("\n") + text,
            rows=rows,
            placeholder=(sample and self._frame.say(sample)) or None,
            data_line=error.path[0] if error and error.path else None,
            # What is past the limit is not stored, so the page keeps it.
            data_same=f"{self._key}.text" in self._editor.memory.oversize,
            **self._control("text") | more,
        )

    def _field(self, box: str, label: Text, control: Html) -> Html:
        error = self._error if self._error and self._error.name == box else None
        return tag(
            "div.rc-field",
            tag("label.rc-label", self._frame.say(label), for_=self._id(box)),
            control,
            self._frame.alert(error.message if error else None, self._id("error")),
        )

    def _whole(self, save: Text, *boxes: Child, cancels: bool = False) -> Html:
        frame, key = self._frame, self._key
        buttons = join(
            frame.button("save", save, key, look="main", data_changes=True),
            (cancels or "-" in key) and frame.button("cancel", Text("Cancel", "やめる"), key, data_changes=True),
        )
        return tag("div.rc-editor", boxes, tag("div.rc-actions", buttons), id=self._id("editor"))
