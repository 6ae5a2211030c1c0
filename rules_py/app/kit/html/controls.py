"""Form controls, one for each kind of input."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any

from rules_py.app.kit.drafts import new_row
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.pictures import card, menu_label
from rules_py.app.kit.html.values import width
from rules_py.app.kit.words import is_asked
from rules_py.core import COMMA, Card, InputError, ReadError, Text
from rules_py.core.fields import MINOR, Field, Record, Rows, spell
from rules_py.core.kinds import NONE, Between, Flag, Kind, OneOf, SomeOf, Words
from rules_py.core.typed import is_blank

MOST_SEGMENTS = 4
_MOST_UNFOLDED = 8
_MOST_CARDS_UNFOLDED = 14
# What fits on one line of a phone: cards, and letters with those that stand for each chip's padding.
_LINE_CARDS, _LINE_LETTERS, _CHIP_LETTERS = 7, 46, 4
MORE = Text("More options", "その他の設定")


@lru_cache(maxsize=1024)
def _menu_item(label: str, value: str, selected: bool) -> Html:
    return tag("option", label, value=value, selected=selected)


def is_tick(field: Field) -> bool:
    """Tell whether a field is a tick box, which cannot be left blank."""
    return isinstance(field.kind, Flag) and not field.optional


class Controls:
    """Draws the controls of one form, marking those that `errors` name.

    If `brief`, none is more than a line high. A box has what is `beneath` its name.
    Without a `fold_title`, the form's own fold names what is in it.
    """

    def __init__(
        self,
        frame: Frame,
        errors: Iterable[InputError] = (),
        state: object = None,
        fold_title: Text | None = None,
        *,
        brief: bool = False,
    ) -> None:
        self._brief = brief
        self._fold_title = fold_title
        self._frame = frame
        self._state = state
        self.beneath: Mapping[str, Html] = {}
        self._errors = {error.place: error.message for error in errors}

    def unplaced_errors(self) -> Html:
        """Show the errors that no control drawn so far has shown."""
        return join(self._frame.alert(message, self._id(path) + "-error") for path, message in self._errors.items())

    def group(
        self,
        fields: Iterable[Field],
        drafts: Mapping[str, Any],
        fold: Collection[str] = (),
        within: str = "",
        usual: Mapping[str, Any] | None = None,
    ) -> Html:
        """Draw labelled controls. Those in `fold`, and minor ones, are folded away.

        The fold counts those whose drafts are not the `usual` ones.
        """
        asked = [field for field in fields if is_asked(field)]
        rare = [field for field in asked if field.name in fold or field.prominence is MINOR]
        troubled = any(self._is_troubled(within + it.name) for it in rare)

        def grid(chosen: list[Field]) -> Child:
            drawn = (self._field(field, drafts[field.name], within + field.name) for field in chosen)
            return bool(chosen) and tag("div.rc-fields", drawn)

        in_view = grid([field for field in asked if field not in rare])
        if not rare:
            return join(in_view)
        say, begun = self._frame.say, usual or {}
        changed = [it.label for it in rare if drafts[it.name] != begun.get(it.name, drafts[it.name])]
        count = bool(changed) and tag("b.rc-set", say(f"{len(changed)} set", f"{len(changed)}件設定中"))
        title = self._fold_title or (MORE if within else COMMA.join(it.label for it in rare))
        names = join(count, say(COMMA.join(changed) if changed and not self._brief else title))
        return join(in_view, tag("details.rc-fold.rc-rare", tag("summary", names), grid(rare), open=troubled))

    def inline(self, field: Field, draft: Any) -> Html:
        """Draw a control that stands in a sentence. Its error is left to `unplaced_errors`."""
        control = self._control(field, draft, field.name, compact=True)
        return tag("span.rc-inline", control)

    def _is_troubled(self, path: str) -> bool:
        return any(f"{it}.".startswith(f"{path}.") for it in self._errors)

    def _fits(self, options: Mapping[Any, Text], most: int) -> bool:
        """Tell whether there is room to show these options side by side."""
        if _are_cards(options):
            return len(options) <= (_LINE_CARDS if self._brief else _MOST_CARDS_UNFOLDED)
        if self._brief:
            return sum(width(self._frame.say(it)) + _CHIP_LETTERS for it in options.values()) <= _LINE_LETTERS
        return len(options) <= most

    def _id(self, path: str) -> str:
        return f"{self._frame.id}-{path}"

    def _marks(self, field: Field, path: str) -> dict[str, str | None]:
        bad = path in self._errors
        return {
            "name": path,
            "id": self._id(path),
            "aria_label": self._frame.say(field.label),
            "aria_invalid": "true" if bad else None,
            "aria_describedby": self._id(path) + "-error" if bad else None,
        }

    def _field(self, field: Field, draft: Any, path: str) -> Html:
        frame, kind = self._frame, field.kind.given(self._state)
        label = frame.say(field.label)
        in_row = any(map(str.isdigit, path.split(".")))
        control = self._control(field, draft, path, compact=in_row)
        error = self._errors.pop(path, None)
        hint = tag("small.rc-hint", frame.say(field.hint)) if field.hint else None
        under = join(hint, frame.alert(error, self._id(path) + "-error")) if error else hint
        if is_tick(field):
            return tag("div.rc-field.rc-tick", tag("label", control, label), under)
        if isinstance(kind, Rows | Record | SomeOf) or (isinstance(kind, OneOf) and self._is_laid_out(field, in_row)):
            narrow = (
                isinstance(kind, OneOf)
                and not isinstance(kind, SomeOf)
                and not self._fits(kind.options, _MOST_UNFOLDED)
            )
            size = ".rc-pick" if narrow else ".rc-wide"
            return tag("fieldset.rc-field" + size, tag("legend.rc-label", label), control, under)
        size = "" if isinstance(kind, Between) else ".rc-wide" if isinstance(kind, Words) and kind.lines else ".rc-half"
        return tag(
            "div.rc-field" + size,
            tag("label.rc-label", label, for_=self._id(path)),
            control,
            under,
            self.beneath.get(path),
        )

    def _is_laid_out(self, field: Field, compact: bool) -> bool:
        """Tell whether a choice shows its options side by side, rather than as a menu."""
        options = field.kind.options if isinstance(field.kind, OneOf) else {}
        return (
            not compact
            and bool(options)
            and (_are_cards(options) or (len(options) <= MOST_SEGMENTS and self._fits(options, MOST_SEGMENTS)))
        )

    def _control(self, field: Field, draft: Any, path: str, *, compact: bool) -> Html:
        kind = field.kind.given(self._state)
        marks = self._marks(field, path)
        if path in self._errors and is_blank(draft):
            self._errors[path] = _for_a_blank(kind, self._errors[path])
        if isinstance(kind, Rows):
            return self._rows(kind, draft, path)
        if isinstance(kind, Record):
            troubled = self._is_troubled(path)
            group = tag("div.rc-group", self.group(kind.fields.values(), draft, within=path + "."))
            if not self._brief:
                return group
            gist = COMMA.join(field.label + " " + cell for field, cell in _cells(kind, draft))
            return self._picker(tag("span.rc-gist", self._frame.say(gist)), group, opened=troubled)
        if isinstance(kind, Between):
            return self._number(field, kind, draft, path)
        if is_tick(field):
            return tag("input", type="checkbox", checked=draft == "true", data_flag=True, **marks)
        if isinstance(kind, OneOf):
            options = {spell(key): label for key, label in kind.options.items()}
            many = isinstance(kind, SomeOf)
            laid_out = many or self._is_laid_out(field, compact)
            if not many and (field.optional or (draft not in options and not laid_out)):
                options = {"": Text("—"), **options}
            if laid_out:
                return self._options(options, draft if many else [draft], path, many=many)
            items = [_menu_item(menu_label(self._frame, it), key, key == draft) for key, it in options.items()]
            return tag("select", items, **marks)
        if isinstance(kind, Words) and kind.lines:
            # A parser drops the first line break in a textarea.
            return tag("textarea", "\n" + draft, rows=4, spellcheck="false", **marks)
        return tag("input.rc-text", type="text", value=draft, spellcheck="false", autocapitalize="off", **marks)

    def _number(self, field: Field, kind: Between, draft: str, path: str) -> Html:
        frame = self._frame

        def stepper(action: str, sign: str, verb: Text) -> Html:
            # The arrow keys do the same, so these stay out of the tab order.
            label = frame.say(field.label) + frame.say(verb)
            return tag(
                "button", sign, type="button", tabindex=-1, data_action=action, data_argument=path, aria_label=label
            )

        box = tag("input", type="text", inputmode="numeric", value=draft, **self._marks(field, path))
        # A phone's numeric keypad has no minus.
        sign = kind.low < 0 and tag(
            "button.rc-sign",
            "±",
            type="button",
            tabindex=-1,
            aria_label=frame.say(field.label + Text(": change the sign", "：符号を反転")),
        )
        return tag(
            "span.rc-number",
            stepper("down", "−", Text(f": {kind.step} less", f"：{kind.step}減らす")),
            box,
            stepper("up", "+", Text(f": {kind.step} more", f"：{kind.step}増やす")),
            sign,
            style=f"--digits:{max(2, len(str(kind.low)), len(str(kind.high)))}",
        )

    def _options(self, options: Mapping[str, Text], chosen: Sequence[str], path: str, *, many: bool) -> Html:
        frame, bad = self._frame, path in self._errors

        def face(label: Text) -> Html:
            return card(frame, label) if isinstance(label, Card) else tag("span.rc-chip", frame.say(label))

        items = (
            tag(
                "label.rc-option",
                tag(
                    "input",
                    type="checkbox" if many else "radio",
                    name=path,
                    value=key,
                    checked=key in chosen,
                    aria_invalid="true" if bad else None,
                ),
                face(label),
            )
            for key, label in options.items()
        )
        cards = _are_cards(options)
        laid_out = tag("span.rc-options" + (".rc-deck" if cards else ""), items)
        if self._fits(options, _MOST_UNFOLDED):
            return laid_out
        picked = [face(options[key]) for key in chosen if key in options] or tag("span", frame.say(NONE))
        return self._picker(tag("span.rc-hand", picked), laid_out)

    def _picker(self, picked: Html, controls: Html, *, opened: bool = False) -> Html:
        summary = tag("summary", picked, tag("span.rc-change", self._frame.say("Change", "変更")))
        return tag("details.rc-picker", summary, controls, open=opened)

    def _rows(self, kind: Rows, drafts: Sequence[Mapping[str, Any]], path: str) -> Html:
        troubled = self._is_troubled(path)
        frame = self._frame
        rows = (
            tag(
                "div.rc-row",
                self._row(kind, row, f"{path}.{place}."),
                tag(
                    "button.rc-remove",
                    "×",
                    type="button",
                    data_action="remove",
                    data_changes=True,
                    data_argument=f"{path}.{place}",
                    aria_label=frame.say(f"Remove row {place + 1}", f"{place + 1}行目を削除"),
                ),
                role="group",
                aria_label=frame.say(f"Row {place + 1}", f"{place + 1}行目"),
            )
            for place, row in enumerate(drafts)
        )
        add = len(drafts) < kind.most and frame.button("add", Text("+ Add a row", "＋ 行を追加"), path, look="quiet")
        whole = join(bool(kind.picks) and self._adder(kind, drafts, path), tag("div.rc-rows", rows), add)
        if not self._brief:
            return whole
        names = (Text(" ").join(cell for _, cell in _cells(kind.row, row)[:2]) for row in drafts)
        gist = Text("; ", "／").join(names) if drafts else NONE
        return self._picker(tag("span.rc-gist", frame.say(gist)), whole, opened=troubled)

    def _row(self, kind: Rows, row: Mapping[str, Any], within: str) -> Html:
        fields = kind.row.fields
        if not kind.picks:
            return tag("div", self.group(fields.values(), row, within=within))
        title = _picks(kind).get(row[kind.picks])
        with suppress(ReadError):
            title = kind.title(kind.row.parse(row), self._state) if kind.title else title
        rare = [it for it in fields.values() if it.name == kind.picks or it.prominence is MINOR]
        is_open = not title or any(within + it.name in self._errors for it in rare)
        folded = tag("div.rc-fields", (self._field(it, row[it.name], within + it.name) for it in rare))
        summary = tag("summary", self._frame.say(title or fields[kind.picks].label))
        return tag(
            "div.rc-picked",
            tag("details.rc-fold", summary, folded, open=is_open),
            self.group((it for it in fields.values() if it not in rare), row, within=within),
        )

    def _adder(self, kind: Rows, drafts: Sequence[Mapping[str, Any]], path: str) -> Html:
        """Draw a button for each option. A second tap takes its row away, unless something has been typed there.

        The buttons come before the rows, so that none moves as rows are added.
        """
        say, taken = self._frame.say, {row[kind.picks] for row in drafts}
        buttons = (
            tag(
                "button.rc-chip",
                say(label),
                type="button",
                data_action="remove" if key in taken else "add",
                data_argument=f"{path}={key}",
                aria_pressed=spell(key in taken),
                disabled=new_row(kind, key) not in drafts if key in taken else len(drafts) >= kind.most,
            )
            for key, label in _picks(kind).items()
        )
        summary = tag("summary", say("Tap to add, as many as you like", "タップして追加（続けて選べます）"))
        return tag("details.rc-fold.rc-adder", summary, tag("span.rc-options", buttons), open=not drafts)


def _for_a_blank(kind: Kind, message: Text) -> Text:
    """Reword an empty control's error. A list of keys or a limit helps only where there is no control to look at."""
    if isinstance(kind, OneOf) and kind.options:
        plea = Text("Choose one.", "1つ選んでください。")
    elif isinstance(kind, Words) and not kind.lines:
        plea = Text("Fill this in.", "入力してください。")
    else:
        return message
    expected = kind.expected()
    return Text(message.en.replace(expected.en, plea.en), message.ja.replace(expected.ja, plea.ja))


def _picks(kind: Rows) -> dict[str, Text]:
    choice = kind.row.fields[kind.picks].kind
    return {spell(key): label for key, label in choice.options.items()} if isinstance(choice, OneOf) else {}


def _cells(record: Record, row: Mapping[str, Any]) -> list[tuple[Field, Text]]:
    """Return the cells that hold something to read, as they were typed or chosen."""
    cells = []
    for field in record.fields.values():
        draft = row[field.name]
        if is_asked(field) and isinstance(draft, str) and draft and not isinstance(field.kind, Flag):
            options = field.kind.options if isinstance(field.kind, OneOf) else {}
            cells.append((field, next((it for key, it in options.items() if spell(key) == draft), Text(draft))))
    return cells


def _are_cards(options: Mapping[Any, Text]) -> bool:
    return any(isinstance(label, Card) for label in options.values())
