"""The calculator: a rule's form and answer as HTML, for the built page and for each reply to it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules_py.core.fields import plain
from rules_py.core.library import Book
from rules_py.core.lookup import Lookup
from rules_py.core.play import Choice, Roll
from rules_py.core.text import Link, Text
from rules_py.views.html.charts import odds_html
from rules_py.views.html.controls import Controls
from rules_py.views.html.markup import Child, Frame, Html, join, live_body, live_element, tag
from rules_py.views.html.pastes import awaiting_paste, errors_to_show, paste_tools
from rules_py.views.html.pictures import lookup_table
from rules_py.views.html.values import answer, output
from rules_py.views.html.working import working_form
from rules_py.views.live.calculator import Calculator
from rules_py.views.live.drafts import draft
from rules_py.views.live.form import Form, Outcome
from rules_py.views.live.loan import way_to_play
from rules_py.views.live.store import Store, fingerprint

SLOT = re.compile(r"\{(\w+)\}")


class Layout(NamedTuple):
    """How a page sets out a calculator. A `sentence` has `{name}` for each input and value in it.

    A `lesson` keeps to its story's numbers, whoever is chosen. The boxes in `blank` start empty.
    """

    sentence: str = ""
    fold: Sequence[str] = ()
    print: bool = False
    lesson: bool = False
    blank: Sequence[str] = ()


def calculator_html(
    frame: Frame, book: Book, form: Form, layout: Layout, *, table: Lookup | None = None, example: str | None = None
) -> Html:
    """Make a whole calculator, already answered."""
    calculator = Calculator(form, Store(book, {}), None, blank=layout.blank)
    outcome = calculator.start.outcome()
    odds = odds_key(form, outcome)
    charts = odds_html(frame, form.rule, outcome.inputs, rolled=bool(outcome.rolls)) if odds else None
    return live_element(
        "rule-calculator.rc",
        frame,
        book.id,
        {"rule": form.rule.id, "layout": layout, "start": [form.drafts, form.tape]},
        calculator_body(frame, calculator, outcome, layout),
        tag("div.rc-odds", charts, data_odds=odds, data_search_exclude=True),
        lookup_table(frame, table, outcome.lit) if table else None,
        data_rule=form.rule.id,
        data_example=example,
        role="group",
        aria_label=frame.say(form.rule.title),
    )


def odds_key(form: Form, outcome: Outcome) -> str:
    """Return a mark that changes whenever the odds must be worked out again, or nothing if there are none."""
    rolled = bool(outcome.rolls)
    if outcome.errors or not form.rule.has_charts(rolled=rolled):
        return ""
    return fingerprint([rolled, plain({**outcome.inputs, "now": 0})])


def calculator_body(frame: Frame, calculator: Calculator, outcome: Outcome, layout: Layout) -> Html:
    """Make a calculator's form, answer and working. Each part keeps its place, so that typing never loses focus."""
    form, rule = calculator.form, calculator.rule
    state = outcome.inputs.get("state")
    ticking = calculator.save is not None or "now" not in outcome.inputs
    frame = frame._replace(now=outcome.inputs.get("now", calculator.store.millis // 1000), ticking=ticking)
    controls = Controls(frame, errors_to_show(calculator, outcome), state)
    controls.beneath = paste_tools(frame, calculator)
    said = SLOT.findall(layout.sentence)
    sentence = _sentence(frame, controls, form, outcome, layout.sentence)
    usual = {name: draft(it) for name, it in rule.inputs.items() if not it.required and name != "state"}
    unsaid = (it for it in rule.inputs.values() if it.name not in said)
    fields = controls.group(unsaid, form.drafts, layout.fold, usual=usual)
    values = outcome.values is not None and answer(
        frame, rule.values, outcome.values, state, without=_said_values(form, layout.sentence)
    )
    return live_body(
        tag(
            "div.rc-head",
            tag("span.rc-title", frame.say(rule.title)),
            _whose(frame, calculator),
            _tools(frame, calculator, layout),
        ),
        tag("div.rc-shared", calculator.link and frame.copyable(calculator.link)),
        tag("div.rc-inputs", sentence, fields),
        tag("div.rc-problems", controls.unplaced_errors(), frame.alert(calculator.problem)),
        tag("div.rc-actions", _dice_buttons(frame, outcome) if outcome.asked else None),
        tag(
            "div.rc-answer",
            values or awaiting_paste(frame, calculator, outcome) or _prompt(frame, outcome, quiet=bool(sentence)),
            aria_live="polite",
        ),
        tag("div.rc-keep", _keeping(frame, calculator, outcome)),
        working_form(frame, rule, outcome.working, form.tape),
    )


def _said_values(form: Form, sentence: str) -> list[str]:
    """Return the values in a sentence. A name that is both an input and a value means the input the first time."""
    said = SLOT.findall(sentence)
    return [name for name in form.rule.values if said.count(name) > (name in form.rule.inputs)]


def _sentence(frame: Frame, controls: Controls, form: Form, outcome: Outcome, sentence: str) -> Child:
    if not sentence:
        return None
    unused = dict(form.rule.inputs)

    def slot(name: str) -> Html:
        if name in unused:
            return controls.inline(unused.pop(name), form.drafts[name])
        if outcome.values is None or getattr(outcome.values, name) is None:
            return tag(
                "output", "?" if outcome.values is None else "—", name=name, data_value=outcome.values and "null"
            )
        return output(frame, form.rule.values[name], getattr(outcome.values, name), outcome.inputs.get("state"))

    return tag("div.rc-sentence", (slot(it) if place % 2 else it for place, it in enumerate(SLOT.split(sentence))))


def _whose(frame: Frame, calculator: Calculator) -> Html:
    if calculator.linked:
        return tag("span.rc-whose", frame.say("From a link", "リンクの値"), data_whose="link")
    if calculator.save:
        tried = Text(" (trying other numbers)", "（値を変えて試算中）") if calculator.is_tried else ""
        return tag("span.rc-whose", frame.say(calculator.save.name + tried), data_whose="save")
    untouched = not calculator.is_edited or "state" in calculator.rule.inputs
    if calculator.samples:
        if not calculator.is_edited:
            return tag("span.rc-whose")
        untouched = calculator.samples.items() <= calculator.form.drafts.items()
    return tag("span.rc-whose", frame.say("Example", "例") if untouched else frame.say("Your numbers", "入力した値"))


def _tools(frame: Frame, calculator: Calculator, layout: Layout) -> Html:
    changed = calculator.linked or (calculator.is_tried if calculator.save else calculator.is_edited)
    return tag(
        "span.rc-tools",
        layout.print and frame.button("print", Text("Print", "印刷"), look="quiet"),
        tag("span", frame.button("reset", Text("Reset", "戻す"), look="quiet"), data_idle=not changed),
        frame.button("link", Text("Link", "リンク"), look="quiet"),
    )


def _dice_buttons(frame: Frame, outcome: Outcome) -> Html:
    undo = frame.button("undo", Text("Undo", "1つ戻す"))
    if not outcome.rolls:
        return undo
    cards = bool(outcome.rolls[0].deck)
    if isinstance(outcome.awaited, Roll):
        roll = Text("Draw", "引く") if cards else Text("Roll", "振る")
    else:
        roll = outcome.again or (Text("Draw again", "引き直す") if cards else Text("Roll again", "振り直す"))
    own = Text("Use my cards", "手元のカードで") if cards else Text("Use my dice", "出目を入力")
    choosing = isinstance(outcome.awaited, Choice)
    return join(frame.button("roll", roll, look="main", disabled=choosing), frame.button("clear", own), undo)


def _prompt(frame: Frame, outcome: Outcome, *, quiet: bool) -> Child:
    awaited = outcome.awaited
    if isinstance(awaited, Choice):
        words = Text("Choose below to go on.", "下の選択肢から選んでください。")
    elif awaited and awaited.deck:
        words = awaited.label + Text(": draw, or pick your card below.", "：引くか、手元のカードを下で選んでください。")
    elif awaited:
        size = awaited.size
        words = awaited.label + Text(
            f": roll, or type your {size} below.", f"：振るか、{size}の出目を下に入力してください。"
        )
    else:
        words = Text("No answer until that is put right.", "入力を直すと答えが出ます。")
    return (awaited or not quiet or None) and tag("p.rc-prompt", frame.say(words))


def _keeping(frame: Frame, calculator: Calculator, outcome: Outcome) -> Html:
    """Offer the ways in which a result can reach a save: as a new one, or by its move."""
    store = calculator.store
    if calculator.created:
        saved = frame.say("Saved, and now in use.", "保存して、使用中にしました。")
        play = frame.words(Link("Play", "プレイ画面へ", to="play/"))
        return tag("span.rc-receipt", tag("span", saved), play, role="status")
    create: Child = None
    if outcome.values is not None and calculator.can_create:
        noun = store.tracker.noun
        words = Text(f"Save as a new {noun.en.lower()}", f"新しい{noun.ja}として保存")
        create = frame.button("create", words, data_changes=True)
    stages = store.book.guide.stages if store.book.guide and frame.base is not None and calculator.borrows else ()
    if any(calculator.rule is it.rule or calculator.rule in it.matches for it in stages):
        words = Text("Make a character, step by step", "順を追ってキャラクターを作る")
        create = join(create, tag("a.rc-way", frame.say(words), href=f"{frame.base}create/"))
    own = calculator.borrows and not calculator.linked and not outcome.errors
    way = way_to_play(store, calculator.form, outcome.inputs) if own else None
    if way is None or frame.base is None:
        return join(create)
    name, title = way.save.name, way.move.title
    words = Text(f"Play it for {name.en}: {title.en}", f"「{name.ja}」でプレイする：{title.ja}")
    return join(create, tag("a.rc-way", frame.say(words), href=frame.base + way.to))
