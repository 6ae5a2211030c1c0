"""Where a rule's inputs start, and what an edit to one does, in every form on the site."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from rules_py.app.house_rules.items import SETTINGS
from rules_py.app.house_rules.settings import Turned, error_in, turn_setting
from rules_py.app.kit.drafts import Drafts, draft, draft_all
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Form
from rules_py.app.storage.store import SWITCH, Store
from rules_py.core import AnyRule, Between, ReadError, read_whole


class Start(NamedTuple):
    """The `drafts` that a form starts with. Those `supplied` are neither its example's nor defaults.

    Of them, the save has `lent` some.
    """

    drafts: Drafts
    supplied: Drafts
    lent: Drafts


def starting_inputs(
    store: Store,
    rule: AnyRule,
    *,
    example: Drafts | None = None,
    start: Mapping[str, object] | None = None,
    lender: Any = None,
    now: int | None = None,
    given: Mapping[str, object] | None = None,
) -> Start:
    """Return where a rule's inputs start. Each of these outranks those before it.

    1. The `example`, cut to what the table allows, or else the defaults, without `state` and `now`.
    2. The table's settings that are asked for.
    3. The form's own `start`.
    4. What the state `lender` lends at the moment `now`.
    5. The switches. An example yields only to those that the reader has set.
    6. What is `given`.
    """
    fields, positions, now = rule.inputs, store.positions(), store.now if now is None else now
    lent: dict[str, object] = {}
    if lender is not None:
        lent = store.tracker.fills(lender, rule, now, **positions)
        lent |= {"state": lender} if store.book.tracker_of(fields.get("state")) is store.tracker else {}
        lent |= {"now": now} if lent else {}
    values = {
        **(_cut(rule, example) if example else {}),
        **{it.name: value for it, value in store.read(SETTINGS).values.items() if it.asked},
        **(start or {}),
        **lent,
        **(positions if example is None else store.switches()),
        **(given or {}),
    }
    supplied = {name: draft(fields[name], value) for name, value in values.items() if name in fields}
    usual = example or {name: it for name, it in draft_all(fields, rule.sample).items() if name not in ("state", "now")}
    return Start(usual | supplied, supplied, {name: supplied[name] for name in lent if name in fields})


def _cut(rule: AnyRule, example: Drafts) -> Mapping[str, int]:
    kinds = ((name, field.kind.given(None)) for name, field in rule.inputs.items())
    return {
        name: it.high
        for name, it in kinds
        if isinstance(it, Between) and (read_whole(example[name]) or it.low) > it.high
    }


def edit_input(store: Store, form: Form, event: Event, typed: Drafts, last: Turned) -> Turned:
    """Apply an event to a form. A switch or an asked setting is stored as such, and any other change put in `typed`.

    Returns what to pass as `last` the next time.
    """
    turned = Turned()
    if not (name := form.handle(event, store.random)):
        return turned
    typed[name] = value = form.drafts[name]
    if store.is_position(name, value):
        store.put(SWITCH.key + name, value)
        del typed[name]
    elif (setting := store.book.settings.get(name)) and setting.asked:
        with suppress(ReadError):
            turned = turn_setting(store, last, name, value, is_typing=event.action == "edit")
            if not error_in(setting, value):
                del typed[name]
    return turned
