"""What a calculator adds to a box of several lines: a file picker and, if the box starts empty, its sample."""

from rules_py.app.calculator.calculator import Calculator
from rules_py.app.kit.form import Outcome
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.app.kit.html.values import answer
from rules_py.core import InputError, Text, Words

_MOST_BYTES_A_CHARACTER = 4


def _empty(calculator: Calculator) -> list[str]:
    return [name for name in calculator.samples if not calculator.form.drafts[name].strip()]


def errors_to_show(calculator: Calculator, outcome: Outcome) -> list[InputError]:
    """Return a form's errors. A box that has yet to be filled is not at fault, and a file that was refused is."""
    errors = [error for error in outcome.errors if error.name not in _empty(calculator)]
    return [*errors, calculator.refusal] if calculator.refusal else errors


def paste_tools(frame: Frame, calculator: Calculator, story: str) -> dict[str, Html]:
    """Draw the buttons that go under each box, and the sample's `story` while the sample is in it."""
    tools = {}
    for name, field in calculator.rule.inputs.items():
        if isinstance(field.kind, Words) and field.kind.lines:
            picker = tag("input", type="file", data_into=name, data_most=field.kind.most * _MOST_BYTES_A_CHARACTER)
            # The sample is offered only to an empty box, so that it never replaces what the reader pasted.
            sample = name in _empty(calculator) and frame.button("sample", Text("Try the sample", "見本で試す"), name)
            opener = tag("label.rc-button.rc-file", picker, frame.say("Open a file", "ファイルを開く"))
            told = bool(story) and name in calculator.samples and calculator.is_as_told
            tools[name] = tag("div.rc-paste", opener, sample, told and tag("p.rc-story", story))
    return tools


def awaiting_paste(frame: Frame, calculator: Calculator, outcome: Outcome, story: str) -> Child:
    """Ask for the paste, if it is missing. A page without scripts can take none, so it shows the sample's answer."""
    if not any(error.name in _empty(calculator) for error in outcome.errors):
        return None
    example = calculator.example.outcome()
    return join(
        tag(
            "p.rc-prompt.rc-unpasted",
            frame.say("Paste above for an answer.", "貼り付けると結果が出ます。"),
        ),
        tag(
            "div.rc-sampled",
            bool(story) and tag("p.rc-story", story),
            tag("p.rc-prompt", frame.say("The answer for the sample:", "見本の場合の結果です。")),
            answer(frame, calculator.rule.values, example.values, example.inputs.get("state")),
        ),
    )
