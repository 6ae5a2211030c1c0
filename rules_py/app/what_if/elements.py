"""Replies to `<rule-what-if>`, a slice of work at a time."""

from collections.abc import Sequence
from typing import Any

from rules_py.app.calculator.calculator import CalculatorMemory, remembered_form, rows_in_force
from rules_py.app.house_rules.calculators import find_rule
from rules_py.app.kit.html.layout import Layout
from rules_py.app.kit.html.markup import live_body
from rules_py.app.kit.html.odds import FIGURE
from rules_py.app.kit.shapes import load
from rules_py.app.runtime.messages import Call, Reply
from rules_py.app.storage.store import fingerprint
from rules_py.app.what_if.html.comparison import comparison_html
from rules_py.app.what_if.html.panel import panel_body, sweep_part
from rules_py.app.what_if.what_if import WhatIf, WhatIfMemory
from rules_py.core.settings import in_force
from rules_py.core.sweep.measure import Measure


def what_if(call: Call, rule: str, calculator: object, layout: Sequence[Any] = ()) -> Reply:
    """Answer the panel of the `calculator` whose memory this is. Until it is `done`, the page asks again."""
    store, frame, laid_out, theirs = call.store, call.frame, Layout(*layout), load(CalculatorMemory, calculator)
    if not (found := find_rule(store, rule)):
        # Another tab has changed the table's calculators, and the calculator says so.
        return Reply(live_body(), data={"done": True, "load": []})
    form = remembered_form(store.book, found, theirs)
    features = [
        Measure(form.rule.values[name], *test) for name, *test in FIGURE.findall(laid_out.odds.replace(" ", ""))
    ]
    with in_force(form.settings, rows_in_force(store, theirs, is_lesson=laid_out.lesson)):
        it = WhatIf(form, store, call.memory(WhatIfMemory), laid_out.fold, features)
        it.handle(*call.events)
        data: dict[str, object] = {"done": True, "load": [event._asdict() for event in it.loaded]}
        if pinned := it.pinned():
            part, data["done"] = comparison_html(frame, pinned, form, laid_out)
            return Reply(panel_body(frame, it, part), it.memory, data)
        sweep, is_done = it.work()
        data |= {"done": is_done, "progress": len(sweep.points) / sweep.size if sweep else 0}
        was, it.memory.shown = it.memory.shown, fingerprint([form.drafts, theirs.settings])
        if not is_done and call.request.current and not call.events and was == it.memory.shown:
            return Reply(None, it.memory, data)
        return Reply(panel_body(frame, it, sweep_part(frame, it, sweep, is_done=is_done)), it.memory, data)
