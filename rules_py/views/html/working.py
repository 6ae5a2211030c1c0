"""The working: notes, dice and choices in the order that they came. In a form, the dice can be typed into."""

from collections.abc import Mapping, Sequence

from rules_py.core.kinds import Between
from rules_py.core.play import Choice, Entry, Line, Roll
from rules_py.core.rule import AnyRule
from rules_py.core.tape import read_face
from rules_py.core.text import Card, Text
from rules_py.views.html.markup import Child, Frame, Html, join, tag
from rules_py.views.html.pictures import card, menu_label
from rules_py.views.words import entry_words

# Beyond this many dice nobody is typing them in, and drawing each would only slow the page.
_MOST_DRAWN = 120
_MOST_LINES = 400


def working_html(frame: Frame, working: Sequence[Entry]) -> Html:
    """Show a working to be read."""
    return _list(frame, [_entry(frame, entry) for entry in _abridged(working) if not _is_command(entry)])


def warnings_html(frame: Frame, working: Sequence[Entry]) -> Child:
    """Show only the lines that the reader must not miss."""
    warnings = [entry for entry in working if isinstance(entry, Line) and entry.role == "warning"]
    return bool(warnings) and working_html(frame, warnings)


def working_form(frame: Frame, rule: AnyRule, working: Sequence[Entry], tape: Mapping[str, Sequence[str]]) -> Html:
    """Show a working whose dice and choices are controls."""
    lines: list[Html] = []
    drawn = 0
    entries = _abridged(working)
    for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
        if _is_command(entry) and isinstance(after, Roll):
            continue
        if isinstance(entry, Choice):
            lines.append(choice_line(frame, rule, entry))
        elif isinstance(entry, Roll):
            drawn += entry.amount
            fixed = drawn > _MOST_DRAWN and entry.faces
            dice = _faces(frame, entry) if fixed else dice_inputs(frame, entry, tape.get(entry.key, ()), drawn)
            command = isinstance(before, Line) and _is_command(before) and _command(frame, before)
            lines.append(_roll_line(frame, entry, dice, command))
        else:
            lines.append(_entry(frame, entry))
    return _list(frame, lines)


def _is_command(entry: Entry) -> bool:
    return isinstance(entry, Line) and entry.role == "command"


def _abridged(working: Sequence[Entry]) -> Sequence[Entry]:
    left_out = len(working) - _MOST_LINES
    if left_out <= 0:
        return working
    gap = Line("note", Text(f"… {left_out:,} more lines …", f"…ほか{left_out:,}行…"))
    return [*working[: _MOST_LINES // 2], gap, *working[-_MOST_LINES // 2 :]]


def _list(frame: Frame, lines: list[Html]) -> Html:
    return tag("ol.rc-working", lines, aria_label=frame.say("Working", "計算の過程"), hidden=not lines)


def _entry(frame: Frame, entry: Entry) -> Html:
    if isinstance(entry, Choice):
        return tag("li.rc-note", frame.say(entry_words(entry)))
    if isinstance(entry, Roll):
        return _roll_line(frame, entry, _faces(frame, entry))
    return tag(f"li.rc-{entry.role}", _command(frame, entry) if _is_command(entry) else frame.words(entry.text))


def _command(frame: Frame, line: Line) -> Html:
    """Show a dice-bot command as a button that copies it."""
    caption = tag("small", frame.say("Copy for BCDice", "BCDice用にコピー"))
    return frame.copy_button(caption, tag("code", line.text.en), look="rc-bot")


def _faces(frame: Frame, roll: Roll) -> Html:
    sides = len(roll.possible)
    faces = (_drawn(frame, roll, it) if roll.deck else tag("span.rc-die", it, data_sides=sides) for it in roll.faces)
    return tag("span.rc-dice", faces)


def _drawn(frame: Frame, roll: Roll, face: int) -> Html:
    label = roll.deck[face - 1]
    return card(frame, label) if isinstance(label, Card) else frame.words(label)


def _roll_line(frame: Frame, roll: Roll, dice: Html, command: Child = None) -> Html:
    return tag(
        "li.rc-roll",
        tag("span.rc-roll-label", frame.say(roll.label), not roll.deck and tag("small", roll.size)),
        dice,
        command,
        data_awaited=not roll.faces,
    )


def dice_inputs(frame: Frame, roll: Roll, entry: Sequence[str], serial: int) -> Html:
    """Draw a roll's dice as boxes to type into, or its card as a menu."""
    typed = [*entry, *[""] * roll.amount][: roll.amount]
    label = frame.say(roll.label)
    if roll.deck:
        face = roll.faces[0] if roll.faces else read_face(typed[0], roll.possible)
        options = (
            tag("option", menu_label(frame, roll.deck[it - 1]), value=it, selected=it == face) for it in roll.possible
        )
        menu = tag(
            "select", tag("option", "—", value=""), options, name="dice", data_enter=f"0:{roll.key}", aria_label=label
        )
        return tag("span.rc-dice", menu, face and _drawn(frame, roll, face))
    sides = len(roll.possible)
    bad = list(map(roll.refuses, typed))
    error_id = f"{frame.id}-die-{serial}"
    dice = (
        tag(
            "label.rc-die",
            tag(
                "input",
                type="text",
                inputmode="numeric",
                enterkeyhint="next",
                name="dice",
                value=raw,
                placeholder="?",
                data_enter=f"{place}:{roll.key}",
                aria_label=f"{label} d{sides}" + (f" ({place + 1}/{roll.amount})" if roll.amount > 1 else ""),
                aria_invalid="true" if bad[place] else None,
                aria_describedby=error_id if bad[place] else None,
            ),
            data_sides=sides,
        )
        for place, raw in enumerate(typed)
    )
    return join(tag("span.rc-dice", dice), any(bad) and frame.alert(Between(1, sides).expected(), error_id))


def choice_line(frame: Frame, rule: AnyRule, choice: Choice, *, changes: bool = False) -> Html:
    """Draw an either/or as buttons. With `changes`, the answer may change a save."""
    # The same question can come twice in a flow, and radio buttons of one name would then untick each other.
    buttons = (
        tag(
            "button.rc-button",
            frame.say(choice.question.show(option)),
            type="button",
            name=next((name for name, field in rule.inputs.items() if field.kind is choice.question), None),
            value=str(option),
            data_enter=f"0:{choice.key}",
            data_changes=changes,
            aria_pressed="true" if option == choice.chosen else "false",
        )
        for option in choice.options
    )
    question = frame.say(choice.question.question)
    group = tag("span.rc-options", buttons, role="group", aria_label=question)
    return tag("li.rc-choice", tag("span", question), group, data_awaited=choice.chosen is None)
