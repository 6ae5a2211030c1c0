"""The working: notes, dice and choices in the order that they came. In a form, the dice can be typed into."""

from collections.abc import Mapping, Sequence

from rules_py.app.kit.commands import labelled
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.pictures import card, menu_label
from rules_py.app.kit.words import entry_words
from rules_py.core import AnyRule, Between, Card, Text
from rules_py.core.play import Choice, Entry, Line, Roll
from rules_py.core.tape import read_face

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


def working_form(frame: Frame, rule: AnyRule, working: Sequence[Entry]) -> Html:
    """Show what has been worked so far, with its commands to copy and its choices to change."""
    lines: list[Html] = []
    entries = _abridged(working)
    for before, entry, after in zip([None, *entries], entries, [*entries[1:], None], strict=False):
        if _is_command(entry) and isinstance(after, Roll):
            continue
        if isinstance(entry, Roll):
            command = isinstance(before, Line) and _is_command(before) and _command(frame, rule, before, entry)
            lines.append(_roll_line(frame, entry, faces_html(frame, entry), command))
        elif isinstance(entry, Line):
            is_command = _is_command(entry)
            lines.append(
                tag("li.rc-command", _command(frame, rule, entry, after)) if is_command else _entry(frame, entry)
            )
        elif entry.chosen is not None:
            lines.append(choice_line(frame, rule, entry))
    return _list(frame, lines)


def dice_tray(frame: Frame, rolls: Sequence[Roll], tape: Mapping[str, Sequence[str]]) -> Html:
    """Lay out every roll in one row, as dice to type into and cards to pick."""
    throws = []
    drawn = 0
    for roll in rolls:
        drawn += roll.amount
        if drawn <= _MOST_DRAWN or not roll.faces:
            dice = dice_inputs(frame, roll, tape.get(roll.key, ()), drawn, explains=False)
            label = tag("span.rc-label", frame.say(roll.label), title=frame.say(roll.label))
            throws.append(tag("span.rc-throw", label, dice, data_awaited=not roll.faces))
    return tag("div.rc-tray", throws, hidden=not throws)


def dice_errors(frame: Frame, rolls: Sequence[Roll], tape: Mapping[str, Sequence[str]]) -> Child:
    """Say what is wrong with the die in the tray that the rule has stopped at."""
    if not rolls or rolls[-1].deck or not any(map(rolls[-1].refuses, tape.get(rolls[-1].key, ())[: rolls[-1].amount])):
        return None
    return _die_error(frame, rolls[-1], sum(roll.amount for roll in rolls))


def _die_error(frame: Frame, roll: Roll, serial: int) -> Html:
    return frame.alert(Between(1, len(roll.possible)).expected(), f"{frame.id}-die-{serial}")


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
        return _roll_line(frame, entry, faces_html(frame, entry))
    return tag(f"li.rc-{entry.role}", frame.words(entry.text))


def _command(frame: Frame, rule: AnyRule, line: Line, after: Entry | None) -> Html:
    """Show a dice-bot command as a button that copies it with its label."""
    caption = tag("small", frame.say("Copy for BCDice", "BCDice用にコピー"))
    text = frame.say(labelled(line.text.en, rule.title, after))
    return frame.copy_button(caption, tag("code", line.text.en), look="rc-bot", text=text)


def faces_html(frame: Frame, roll: Roll) -> Html:
    """Draw a roll as it fell."""
    if roll.deck:
        return tag("span.rc-dice", (_drawn(frame, roll, it) for it in roll.faces))
    sides, dropped = len(roll.possible), roll.dropped
    return tag("span.rc-dice", (die(frame, sides, it, dropped=at in dropped) for at, it in enumerate(roll.faces)))


def die(frame: Frame, sides: int, face: int, *, dropped: bool = False) -> Html:
    """Draw one die. One that is `dropped` adds nothing to the total."""
    if not dropped:
        return tag("span.rc-die", face, data_sides=sides)
    return tag("s.rc-die", face, data_sides=sides, data_dropped=True, title=frame.say("Not counted", "数えない出目"))


def _drawn(frame: Frame, roll: Roll, face: int) -> Html:
    label = roll.deck[face - 1]
    return card(frame, label) if isinstance(label, Card) else frame.words(label)


def _roll_line(frame: Frame, roll: Roll, dice: Html, command: Child = None) -> Html:
    return tag(
        "li.rc-roll",
        tag("span.rc-roll-label", frame.say(roll.label), not roll.deck and tag("small", roll.size)),
        dice,
        command,
    )


def dice_inputs(frame: Frame, roll: Roll, entry: Sequence[str], serial: int, *, explains: bool = True) -> Html:
    """Draw a roll's dice as boxes to type into, or its card as a menu. It `explains` a bad die beside it."""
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
    bad, dropped = list(map(roll.refuses, typed)), roll.dropped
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
            data_dropped=place in dropped,
        )
        for place, raw in enumerate(typed)
    )
    return join(tag("span.rc-dice", dice), explains and any(bad) and _die_error(frame, roll, serial))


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
