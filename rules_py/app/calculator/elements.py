"""Replies to calculators, and to the dice and figures in a page's text."""

import json
from collections.abc import Sequence
from typing import Any

from rules_py.app.calculator.calculator import Calculator, CalculatorMemory, remembered_form, rows_in_force
from rules_py.app.calculator.html.calculator import calculator_body, odds_key, odds_slice
from rules_py.app.calculator.html.text import thrown_html
from rules_py.app.calculator.text import OwnFigure, throw
from rules_py.app.house_rules.calculators import NOT_THIS_TABLES, find_rule, is_house_rule
from rules_py.app.kit.drafts import Drafts, draft_all
from rules_py.app.kit.form import Entries, Form
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import live_body
from rules_py.app.kit.html.odds import odds_html
from rules_py.app.runtime.messages import Call, Reply
from rules_py.app.storage.links import CANNOT_OPEN, DAMAGED
from rules_py.core.settings import in_force


def calculator(call: Call, rule: str, layout: Sequence[Any] = (), start: tuple[Drafts, Entries] | None = None) -> Reply:
    """Answer a calculator. Its `odds` changes whenever they must be asked for again; `lit` has the cells in use."""
    laid_out, found = Layout(*layout), find_rule(call.store, rule)
    if found is None:
        # A link has asked for it, or another tab has changed the table's calculators.
        why = NOT_THIS_TABLES if is_house_rule(rule) else CANNOT_OPEN + DAMAGED
        return Reply(live_body(call.frame.alert(why)), data={"lit": (), "odds": ""})
    form, memory = Form(found, *(start or (draft_all(found.inputs, found.sample), {}))), call.memory(CalculatorMemory)
    it = Calculator(form, call.store, memory, borrows=not laid_out.lesson, blank=laid_out.blank)
    it.handle(*call.events)
    outcome = it.form.outcome()
    html = calculator_body(call.frame, it, outcome, laid_out)
    return Reply(html, it.remembered(), {"lit": outcome.lit, "odds": odds_key(it.form, outcome), "what_if": it.what_if})


def odds(call: Call, rule: str, layout: Sequence[Any] = (), **_: object) -> Reply:
    """Work a slice of the odds of the calculator whose memory this is."""
    book, memory, laid_out = call.store.book, call.memory(CalculatorMemory), Layout(*layout)
    if not (found := find_rule(call.store, rule)):
        return Reply("", data={"done": True})
    form = remembered_form(book, found, memory)
    outcome = form.outcome()
    with in_force(form.settings, rows_in_force(call.store, memory, is_lesson=laid_out.lesson)):
        html, is_done = odds_slice(
            call.frame,
            form,
            outcome,
            lambda: odds_html(call.frame, form.rule, outcome.inputs, laid_out, rolled=bool(outcome.rolls)),
        )
    return Reply(html, data={"done": is_done})


def text(call: Call, formulas: Sequence[str] = ()) -> Reply:
    """Roll each of a page's dice that was tapped, and give each formula's figure with whose it is."""
    store, say, thrown = call.store, call.frame.say, {}
    for event in call.events:
        name, section, rows = event.value
        result = throw(store, event.argument, section)
        thrown[name] = {"html": thrown_html(call.frame, result), "row": result.row(json.loads(rows))}
    save, figures = store.chosen(), (OwnFigure.read(store.book, it).figure(store) for it in formulas)
    own = [(say(it), say(save.name)) if it and save else ("—", "") for it in figures]
    return Reply(data={"thrown": thrown, "figures": own})
