"""The calculator: a rule's form and answer as HTML, for the built page and for each reply to it."""

from collections.abc import Callable
from functools import lru_cache

from rules_py.app.calculator.calculator import Calculator
from rules_py.app.calculator.html.pastes import awaiting_paste, errors_to_show, paste_tools
from rules_py.app.calculator.move_link import way_to_play
from rules_py.app.calculator.pastes import is_paste
from rules_py.app.house_rules.html.control import differs_html
from rules_py.app.kit.changes import changes
from rules_py.app.kit.drafts import draft
from rules_py.app.kit.figures import differences, names_of
from rules_py.app.kit.form import Form, Outcome
from rules_py.app.kit.html.controls import MORE, Controls
from rules_py.app.kit.html.layout import SLOT, Layout
from rules_py.app.kit.html.markup import (
    PHRASE_END,
    Child,
    Frame,
    Html,
    icon,
    join,
    live_body,
    live_element,
    phrases,
    tag,
)
from rules_py.app.kit.html.odds import odds_delay_html, odds_fold, odds_html
from rules_py.app.kit.html.pictures import lookup_table
from rules_py.app.kit.html.values import answer, in_front, output
from rules_py.app.kit.html.working import choice_line, dice_errors, dice_tray, warnings_html, working_form
from rules_py.app.kit.words import is_asked, is_shown
from rules_py.app.storage.store import Store, fingerprint
from rules_py.core.fields import plain
from rules_py.core.library import Book
from rules_py.core.lookup import Lookup
from rules_py.core.play import Choice, Line, Roll
from rules_py.core.rewording import REWORDED
from rules_py.core.settings import by_name, changed, watching
from rules_py.core.solver import SLICE_SECONDS, Paused, Solver
from rules_py.core.text import COMMA, Link, Text

_UNDO = "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3"


def calculator_html(
    frame: Frame, book: Book, form: Form, layout: Layout, *, table: Lookup | None = None, example: str | None = None
) -> Html:
    """Make a whole calculator, already answered. Its table is part of the rules, so stands after it and not in it."""
    calculator = Calculator(form, Store(book, {}), None, borrows=not layout.lesson, blank=layout.blank)
    with watching() as read:
        outcome = calculator.start.outcome()
        key = odds_key(form, outcome)
        charts = odds_html(frame, form.rule, outcome.inputs, layout, rolled=bool(outcome.rolls)) if key else None
    read.update(it for name, it in book.settings.items() if it.asked and name in form.rule.inputs)
    element = live_element(
        "rule-calculator.rc",
        frame,
        book.id,
        {"rule": form.rule.id, "layout": layout, "start": [form.drafts, form.tape]},
        calculator_body(frame, calculator, outcome, layout, odds_fold(frame, charts, key)),
        data_rule=form.rule.id,
        data_example=example,
        data_blank=bool(layout.blank),
        data_follows=None if layout.lesson else names_of(read),
        data_lights=table and table.id,
        role="group",
        aria_label=frame.say(form.rule.title),
    )
    return join(element, lookup_table(frame, table, outcome.lit) if table else None)


def odds_key(form: Form, outcome: Outcome) -> str:
    """Return a mark that changes whenever the odds must be worked out again, or nothing if there are none."""
    rolled = bool(outcome.rolls)
    if outcome.errors or not form.rule.has_charts(rolled=rolled):
        return ""
    rows = REWORDED.get() if form.own_settings is None else ()
    return fingerprint([rolled, plain({**outcome.inputs, "now": 0}), *by_name(form.settings).items(), *rows])


def odds_slice(frame: Frame, form: Form, outcome: Outcome, draw: Callable[[], Child]) -> tuple[Html, bool]:
    """Draw odds if one more slice of time is enough, or else what stands in for them. Tell whether they are done."""
    try:
        with solver_for(form.rule.id, odds_key(form, outcome)).working(SLICE_SECONDS):
            return join(draw()), True
    except Paused:
        return odds_delay_html(frame), False


@lru_cache(maxsize=8)
def solver_for(*_: str) -> Solver:
    """Return the solver that is part-way through these odds."""
    return Solver()


def calculator_body(
    frame: Frame, calculator: Calculator, outcome: Outcome, layout: Layout, odds: Html | None = None
) -> Html:
    """Make a calculator's form, answer and working. Each part keeps its place, so that typing never loses focus."""
    form, rule = calculator.form, calculator.rule
    state = outcome.inputs.get("state")
    ticking = calculator.save is not None or "now" not in outcome.inputs
    frame = frame._replace(now=outcome.inputs.get("now", calculator.store.millis // 1000), ticking=ticking)
    controls = Controls(
        frame, errors_to_show(calculator, outcome), state, Text(layout.more) if layout.more else MORE, brief=True
    )
    controls.beneath = paste_tools(frame, calculator, layout.story)
    said = SLOT.findall(layout.sentence)
    sentence = _sentence(frame, controls, form, outcome, layout.sentence)
    usual = {name: draft(it) for name, it in rule.inputs.items() if not it.required and name != "state"}
    # A box that the example merely fills in, where the rule has no default, is not counted as set.
    start = calculator.start.drafts
    usual |= {it: start[it] for it in usual if rule.inputs[it].default is None and form.drafts[it] == start[it]}
    unsaid = (it for it in rule.inputs.values() if it.name not in said)
    fields = controls.group(unsaid, form.drafts, layout.fold, usual=usual)
    with form.own_rules():
        front, behind = _values(frame, form, outcome, layout)
    awaited = outcome.awaited
    return live_body(
        tag("div.rc-head", tag("span.rc-title", frame.say(rule.title)), _tools(frame, calculator, layout)),
        _source(frame, calculator, outcome, "" if layout.blank else layout.story),
        tag("div.rc-shared", calculator.link and frame.copyable(calculator.link)),
        tag(
            "div.rc-inputs",
            sentence,
            fields,
            tag("div.rc-actions", _dice_buttons(frame, outcome) if outcome.asked else None),
        ),
        tag("div.rc-problems", controls.unplaced_errors(), frame.alert(calculator.problem)),
        tag(
            "div.rc-answer",
            dice_tray(frame, outcome.rolls, form.tape),
            tag(
                "div.rc-told",
                front
                or dice_errors(frame, outcome.rolls, form.tape)
                or awaiting_paste(frame, calculator, outcome, layout.story)
                or _prompt(frame, outcome, quiet=bool(sentence)),
                isinstance(awaited, Choice) and tag("ol.rc-asking", choice_line(frame, rule, awaited)),
                aria_live="polite",
            ),
        ),
        tag(
            "div.rc-warnings",
            warnings_html(frame, outcome.working),
            differs_html(frame, differences(form.settings, changed(), outcome.read)),
        ),
        tag("div.rc-keep", _keeping(frame, calculator, outcome)),
        tag("div.rc-foot", _working(frame, form, outcome, layout, behind), odds or odds_fold(frame)),
        # A table's own calculator stands under its declaration, and the lab does not have it.
        rule.id in calculator.store.book.rules
        and tag("button.rc-code-tab", tag("span", frame.say("Code", "コード")), type="button", data_source=True),
    )


def _values(frame: Frame, form: Form, outcome: Outcome, layout: Layout) -> tuple[Child, Child]:
    """Return the values that stand in front, and those that are folded away with the working, if any are."""
    if outcome.values is None:
        return None, None
    fields, state = form.rule.values, outcome.inputs.get("state")
    said = _said_values(form, layout.sentence)
    usual = fields if layout.print else in_front(fields, outcome.values)
    front = [it for it in layout.values if is_shown(fields[it], getattr(outcome.values, it))] or usual
    behind = [it for it in fields if it not in (*front, *said) and is_shown(fields[it], getattr(outcome.values, it))]
    return (
        answer(frame, fields, outcome.values, state, without=[*said, *behind]),
        bool(behind) and answer(frame, {it: fields[it] for it in behind}, outcome.values, state),
    )


def _working(frame: Frame, form: Form, outcome: Outcome, layout: Layout, values: Child) -> Html:
    """Fold the working away, unless it is a single line."""
    steps = [it for it in outcome.working if not (isinstance(it, Line) and it.role == "warning")]
    lines = working_form(frame, form.rule, steps)
    if not (values or outcome.asked or layout.working) and len(steps) <= 1:
        return lines
    usual = frame.say("Details", "詳細") if values else frame.say("Working", "計算の過程")
    contents = tag("div.rc-unfolded", values, lines)
    return tag("details.rc-fold.rc-behind", tag("summary", layout.working or usual), contents, data_fold="working")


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

    def filled(phrase: str) -> Child:
        return [slot(it) if place % 2 else it for place, it in enumerate(SLOT.split(phrase))]

    if PHRASE_END not in sentence:
        return tag("div.rc-sentence", filled(sentence))
    return tag("div.rc-sentence", (tag("span.rc-phrase", filled(it)) for it in sentence.split(PHRASE_END)))


def _source(frame: Frame, calculator: Calculator, outcome: Outcome, story: str) -> Html:
    """Say whose numbers these are. A story that no longer applies keeps its room, so that no control moves."""
    way = None
    if calculator.memory.linked:
        words = Text("From the example", "例の値") if calculator.memory.example else Text("From a link", "リンクの値")
        words = Text("Just supposing", "仮の値") if calculator.memory.supposed else words
        words += Text(", since changed", "（変更あり）") if calculator.memory.changed else ""
        whose = tag("span.rc-whose", frame.say(words), data_whose="link")
    elif calculator.save:
        tried = Text(" (trying other numbers)", "（値を変えて試算中）") if calculator.is_tried else ""
        whose = tag("span.rc-whose", frame.say(calculator.save.name + tried), data_whose="save")
    elif calculator.samples and not calculator.is_edited:
        whose = tag("span.rc-whose")
    else:
        own = calculator.is_edited and "state" not in calculator.rule.inputs
        whose = tag("span.rc-whose", frame.say("Your numbers", "入力した値") if own else frame.say("Example", "例"))
    if calculator.borrows and not calculator.memory.linked and not outcome.errors:
        way = _way(frame, calculator, outcome)
    told = bool(story) and calculator.is_as_told and not way
    edited = calculator.memory.linked or (calculator.is_tried if calculator.save else calculator.is_edited)
    reset = edited and frame.button("reset", Text("Reset", "戻す"), look="quiet")
    return tag(
        "div.rc-source",
        bool(story) and tag("p.rc-story", phrases(story), data_idle=not told, data_phrased=PHRASE_END in story),
        tag("div.rc-lender", whose, reset, way, hidden=told),
    )


def _way(frame: Frame, calculator: Calculator, outcome: Outcome) -> Child:
    way = way_to_play(calculator.store, calculator.form, outcome.inputs)
    if way is None or frame.base is None:
        return None
    name, title = way.save.name, way.move.title
    words = Text(f"Play it for {name.en}: {title.en}", f"「{name.ja}」でプレイする：{title.ja}")
    return tag("a.rc-way", tag("span", frame.say(words)), href=frame.base + way.to)


def _tools(frame: Frame, calculator: Calculator, layout: Layout) -> Html:
    can_change = any(is_asked(it) and not is_paste(it) for it in calculator.rule.inputs.values())
    return tag(
        "span.rc-tools",
        can_change and frame.button("vary", Text("What if", "もしも"), look="quiet", aria_expanded="false"),
        layout.print and frame.button("print", Text("Print", "印刷"), look="quiet"),
        frame.button("link", Text("Link", "リンク"), look="quiet"),
    )


def _dice_buttons(frame: Frame, outcome: Outcome) -> Html:
    label = frame.say("Undo", "1つ戻す")
    undo = tag(
        "button.rc-button.rc-undo-step", icon(_UNDO), type="button", data_action="undo", aria_label=label, title=label
    )
    if not outcome.rolls:
        return undo
    cards = bool(outcome.rolls[0].deck)
    usual = Text("Draw", "引く") if cards else Text("Roll", "振る")
    roll = usual if isinstance(outcome.awaited, Roll) else outcome.again or usual
    own = Text("My cards", "カード入力") if cards else Text("My dice", "出目入力")
    choosing = isinstance(outcome.awaited, Choice)
    return join(frame.button("roll", roll, look="main", disabled=choosing), frame.button("clear", own), undo)


def _prompt(frame: Frame, outcome: Outcome, *, quiet: bool) -> Child:
    awaited = outcome.awaited
    if isinstance(awaited, Choice):
        return None
    if awaited and awaited.deck:
        words = Text("Draw, or pick your card.", "引くか、手元のカードを選んでください。")
    elif awaited:
        words = Text(f"Roll, or type your {awaited.size}.", f"振るか、{awaited.size}の出目を入力してください。")
    else:
        words = Text("No answer until that is put right.", "入力を直すと答えが出ます。")
    return (awaited or not quiet or None) and tag("p.rc-prompt", frame.say(words))


def _updating(frame: Frame, calculator: Calculator, outcome: Outcome) -> Child:
    """Offer to update the save that has the result's name, and say what that would change."""
    if not (found := calculator.update_of(outcome)):
        return None
    save, state = found
    name = save.name
    if state == save.state:
        same = frame.say(f"“{name.en}” is saved already, just so.", f"「{name.ja}」は同じ内容で保存済みです。")
        return tag("p.rc-update", same)
    lead = Text(f"“{name.en}” is saved already. Updating changes: ", f"「{name.ja}」は保存済みです。更新で変わる項目：")
    changed = COMMA.join(changes(calculator.store.tracker.state, save.state, state))
    button = frame.button("update", Text("Update", "更新する"), save.id, look="main", data_changes=True)
    return join(tag("p.rc-update", frame.say(lead + changed)), button)


def _keeping(frame: Frame, calculator: Calculator, outcome: Outcome) -> Html:
    """Offer to make a new save of the result."""
    store = calculator.store
    if calculator.memory.created:
        saved = frame.say("Saved, and now in use.", "保存して、使用中にしました。")
        play = frame.words(Link("Play", "プレイ画面へ", to="play/"))
        return tag("span.rc-receipt", tag("span", saved), play, role="status")
    create: Child = None
    if outcome.values is not None and calculator.can_create:
        noun = store.tracker.noun
        words = Text(f"Save as a new {noun.en.lower()}", f"新しい{noun.ja}として保存")
        create = join(_updating(frame, calculator, outcome), frame.button("create", words, data_changes=True))
    stages = store.book.guide.stages if store.book.guide and frame.base is not None and calculator.borrows else ()
    guided = any(calculator.rule is it.rule or calculator.rule in it.matches for it in stages)
    words = Text("Make a character, step by step", "順を追ってキャラクターを作る")
    return join(create, guided and tag("a.rc-way", frame.say(words), href=f"{frame.base}create/"))
