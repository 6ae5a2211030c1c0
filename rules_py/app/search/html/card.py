"""The answer card in the search box. It is kept small, as a phone's keyboard takes half the screen."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_py.app.kit.drafts import draft
from rules_py.app.kit.html.controls import Controls
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_body, tag
from rules_py.app.kit.html.odds import odds_html
from rules_py.app.kit.html.values import answer, in_front
from rules_py.app.kit.html.working import choice_line, faces_html, warnings_html
from rules_py.app.kit.words import in_words, is_asked, is_block, is_shown
from rules_py.app.search.inputs import WANTED
from rules_py.app.search.query import QueryForm
from rules_py.app.search.rows import Looked
from rules_py.app.search.subjects import Subject
from rules_py.core import COMMA, Flag, InputError, Text, Words
from rules_py.core.dice import read
from rules_py.core.expression import is_comparison
from rules_py.core.fields import Field, Rows
from rules_py.core.play import Choice
from rules_py.dice import roll

_MOST_DICE = 20
_MOST_LENT = 4
_ROLL = Text("Roll", "振る"), Text("Roll again", "振り直す")
_KINDS = {
    "term": Text("Meaning", "意味"),
    "rule": Text("Calculator", "計算"),
    "table": Text("Table", "表"),
    "own": Text("Your table's", "卓の表"),
    "move": Text("Play", "プレイ"),
}


def card_body(frame: Frame, subject: Subject, others: Sequence[Subject], *parts: Child) -> Html:
    """Make a card, with a button for each other thing that the query could mean."""

    def other(it: Subject) -> Html:
        where = it.source if it.book != subject.book else frame.say(_KINDS[it.kind])
        return tag(
            "button.rq-chip", it.title, tag("small", where), type="button", data_action="pick", data_argument=it.key
        )

    instead = bool(others) and tag("div.rq-others", tag("span", frame.say("Or", "ほかの候補")), map(other, others))
    return live_body(tag("div.rq", *parts, data_kind=subject.kind, data_subject=subject.id), instead)


def _head(subject: Subject, address: str | None = None, words: str = "") -> Html:
    link = address is not None and tag("a.rq-open", words, href=address)
    return tag("div.rq-head", tag("b.rq-title", subject.title), tag("small", subject.source), link)


def _address(frame: Frame, to: str) -> str:
    return f"{frame.base}{to}"


def term_html(frame: Frame, subject: Subject) -> Html:
    """Give a term's meaning."""
    address = _address(frame, subject.to) if subject.to else None
    return join(_head(subject, address, frame.say("Glossary", "用語集")), tag("p.rq-text", subject.text))


def rows_html(frame: Frame, subject: Subject, looked: Looked) -> Html:
    """Show the rows of a table that were asked for."""

    def cell(head: Text, words: Text) -> Child:
        return bool(words.en) and tag("span", tag("small", frame.say(head)), " ", frame.words(words))

    return join(
        _head(subject, _address(frame, subject.to), frame.say("Whole table", "表を開く")),
        tag("div", (tag("p.rq-row", (cell(*it) for it in row.cells)) for row in looked.rows), aria_live="polite"),
        frame.alert(looked.problem),
    )


def form_html(frame: Frame, query_form: QueryForm, odds: Child) -> Html:
    """Show which input took which number, ask for the rest, and give the answer or a button that rolls for it."""
    subject, outcome = query_form.subject, query_form.outcome
    frame = frame._replace(now=outcome.inputs.get("now", 0), ticking=True)
    if query_form.rule is roll:
        logged = frame.say(f"Log: {subject.source}", f"ログ：{subject.source}")
        head = _head(subject._replace(title=frame.say(outcome.caption or roll.title), source=logged))
    else:
        words = frame.say("Play it", "プレイ画面へ") if query_form.move else frame.say("Open", "計算機で開く")
        head = _head(subject, _address(frame, query_form.address), words)
    # Dice are the card's title, and are put right in the search box.
    fields = {} if query_form.rule is roll else query_form.rule.inputs
    asked = [fields[it] for it in query_form.memory.asked if _is_askable(fields.get(it))]
    controls = Controls(frame, query_form.faults, outcome.inputs.get("state"), brief=True)
    unused = COMMA.join(query_form.binding.unused)
    return join(
        head,
        tag(
            "p.rq-taken",
            bool(fields) and _taken(frame, query_form, [it.name for it in asked]),
            _lent(frame, query_form),
            _assumed(frame, query_form),
        ),
        tag("div.rq-doubt", _doubt(frame, query_form)),
        tag("div.rq-asked", controls.group((it._replace(hint=None) for it in asked), query_form.form.drafts)),
        tag(
            "div.rq-problems",
            controls.unplaced_errors(),
            bool(unused.en) and frame.alert(Text(f"Not used: {unused.en}", f"使っていない部分：{unused.ja}")),
            _elsewhere(frame, query_form),
            (tag("p.rq-note", frame.say(it), role="status") for it in query_form.ways),
        ),
        tag("div.rq-result", query_form.can_roll and _result(frame, query_form)),
        tag("div.rc-warnings", query_form.can_roll and warnings_html(frame, outcome.working)),
        tag("div.rq-odds", bool(odds) and tag("details.rc-fold", odds), data_rolls=odds is not None),
    )


def form_odds(frame: Frame, query_form: QueryForm) -> Html:
    """Fill the fold of odds, as the rule's calculator does."""
    inputs, layout = query_form.outcome.inputs, Layout(**query_form.subject.layout)
    if query_form.rule is roll:
        line = (
            frame.say("{success} to succeed", "成功率 {success}")
            if is_comparison(read(inputs["text"]))
            else frame.say("mean {total}", "平均 {total}")
        )
        layout = Layout(odds=line)
    return odds_html(frame, query_form.rule, inputs, layout, rolled=True)


def _is_askable(field: Field | None) -> bool:
    """Tell whether an input's control is small enough for the card."""
    return field is not None and is_asked(field) and not isinstance(field.kind, Rows) and not _is_paste(field)


def _is_paste(field: Field) -> bool:
    return isinstance(field.kind, Words) and field.kind.lines


def _held(query_form: QueryForm, path: str) -> Any:
    name, _, cell = path.partition(".")
    return query_form.form.drafts[name][cell] if cell else query_form.form.drafts[name]


def _pair(frame: Frame, query_form: QueryForm, path: str, field: Field, source: str) -> Html:
    held, state = _held(query_form, path), query_form.save.state if query_form.save else None
    try:
        value = field.read(held, state)
        words = Text() if isinstance(field.kind, Flag) and value else in_words(field, value, state)
    except InputError:
        words = COMMA.join(held) if isinstance(held, list) else Text(held)
    return tag("span", frame.say(field.label), " ", tag("b", frame.say(words)), data_input=path, data_from=source)


def _taken(frame: Frame, query_form: QueryForm, asked: Sequence[str]) -> Iterator[Html]:
    """Show the query's numbers, and the switches that the answer depends on."""
    switches = query_form.store.book.switches
    for path, field in query_form.slots.items():
        if path in query_form.given and path.partition(".")[0] not in asked:
            yield _pair(frame, query_form, path, field, "query")
        elif path in switches and not query_form.move and (field.required or _held(query_form, path) != draft(field)):
            yield _pair(frame, query_form, path, field, "switch")


def _lent(frame: Frame, query_form: QueryForm) -> Child:
    """Say what comes from the chosen character, leaving out what would be the same without one."""
    if not query_form.save or not query_form.can_roll:
        return None
    names = [it for it in query_form.lent if it not in (*query_form.given, *query_form.memory.asked) and it != "now"]
    names = [it for it in names if it == "state" or query_form.lent[it] != draft(query_form.rule.inputs[it])]
    pairs = [_pair(frame, query_form, it, query_form.slots[it], "save") for it in names if it in query_form.slots]
    name = query_form.save.name
    whose = tag("i", frame.say(f"From {name.en}", f"{name.ja}の値"), data_whose="save")
    is_lent = bool(names) or query_form.rule is roll
    return is_lent and tag("span.rq-from", whose, pairs[:_MOST_LENT], "…" * (len(pairs) > _MOST_LENT))


def _assumed(frame: Frame, query_form: QueryForm) -> Child:
    """Own up to the rest of a group that the rule requires, which stands at its defaults."""
    fields, spoken = query_form.rule.inputs, (*query_form.lent, *query_form.memory.asked)
    groups = {name for name, it in fields.items() if it.required and name not in spoken}
    paths = [
        it for it in query_form.slots if "." in it and it.partition(".")[0] in groups and it not in query_form.given
    ]
    pairs = [
        _pair(frame, query_form, it, query_form.slots[it], "default")
        for it in paths
        if _held(query_form, it) not in ("", "0")
    ]
    return bool(pairs) and query_form.can_roll and tag("span.rq-from", tag("i", frame.say("Assuming", "仮の値")), pairs)


def _doubt(frame: Frame, query_form: QueryForm) -> Child:
    if not query_form.binding.doubts:
        return None
    place, text, paths = query_form.binding.doubts[0]
    question = frame.say(f"Which is {text}?", f"「{text}」はどれですか？")
    title = query_form.rule.title
    labels = {it: field.label for it, field in query_form.slots.items()}
    labels[WANTED] = Text(f"{title.en} wanted", f"目標の{title.ja}")
    buttons = (frame.button("settle", labels[it], f"{place}:{it}") for it in paths)
    return tag("div", tag("span", question), buttons, role="group", aria_label=question)


def _elsewhere(frame: Frame, query_form: QueryForm) -> Child:
    """Say why there is no answer here, if that is not for want of something that the card asks for."""
    if query_form.move:
        words = Text(
            "This changes a save, so it is done on the play screen.", "データが変わるため、プレイ画面で行います。"
        )
    elif query_form.needs_a_save:
        words = Text("This needs a saved character. Choose one in the book.", "保存したキャラクターを選ぶと使えます。")
    else:
        fields = (query_form.rule.inputs.get(it) for it in query_form.memory.asked)
        labels = COMMA.join(it.label for it in fields if it and is_asked(it) and not _is_askable(it))
        words = (
            Text(f"Open it to fill in: {labels.en}", f"計算機で入力してください：{labels.ja}") if labels.en else Text()
        )
    return bool(words.en) and tag("p.rq-note", frame.say(words))


def _result(frame: Frame, query_form: QueryForm) -> Child:
    outcome, rule = query_form.outcome, query_form.rule
    if outcome.errors:
        return None
    rolled = [it for it in outcome.rolls if it.faces]
    dice = sum(it.amount for it in rolled) <= _MOST_DICE and [faces_html(frame, it) for it in rolled]
    awaited = outcome.awaited
    if isinstance(awaited, Choice):
        return tag("div.rq-told", dice, tag("ol.rc-asking", choice_line(frame, rule, awaited)), aria_live="polite")
    values: Child = None
    if outcome.values is not None:
        shown = [
            it
            for it in query_form.subject.layout.get("values", ())
            if is_shown(rule.values[it], getattr(outcome.values, it))
        ]
        front = shown or in_front(rule.values, outcome.values)
        small = [it for it in front if not is_block(rule.values[it], getattr(outcome.values, it))]
        fields = {name: rule.values[name] for name in small or front[:1]}
        values = answer(frame, fields, outcome.values, outcome.inputs.get("state"))
    button: Child = None
    if outcome.rolls:
        first, again = (Text("Draw", "引く"), Text("Draw again", "引き直す")) if outcome.rolls[0].deck else _ROLL
        button = frame.button("roll", first if awaited else again, look="main")
    return join(button, tag("div.rq-told", dice, values, aria_live="polite"))
