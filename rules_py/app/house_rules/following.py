"""The worker's answers to a built page that follows the table's settings."""

from rules_py.app.house_rules.html.control import setting_body
from rules_py.app.house_rules.settings import SettingControl
from rules_py.app.kit.events import Event
from rules_py.app.kit.figures import differences, figure_of, with_figures
from rules_py.app.kit.html.pictures import lookup_table
from rules_py.app.runtime.messages import Reply, Request
from rules_py.app.storage.store import Store
from rules_py.core.fields import spell
from rules_py.core.settings import changed, in_force


def control(request: Request, store: Store) -> Reply:
    """Answer the control of one setting."""
    it = SettingControl(store, request.spec.rule, (request.memory or {}).get("typed"))
    for event in request.events:
        it.handle(event)
    return Reply(setting_body(request.frame, it), {"typed": it.typed})


def follow(request: Request, store: Store) -> Reply:
    """Work out each figure, table and note again. The memory has each setting's value, for the passages."""
    book, frame = store.book, request.frame

    def again(event: Event) -> tuple[str, str]:
        if event.action == "table":
            return lookup_table(frame, book.tables[event.argument]), ""
        if event.action == "differs":
            words = differences({}, changed(), [book.settings[name] for name in event.argument.split()])
            return frame.say(words or ""), ""
        if event.action == "marked":
            return with_figures(book, event.argument, frame.lang), ""
        own = frame.say(figure_of(book, event.argument))
        with in_force({}):
            books = frame.say(figure_of(book, event.argument))
        return own, "" if own == books else frame.say(
            f"Your table's. The book: {books}", f"卓の設定です。本では{books}"
        )

    values = {name: spell(it.value) for name, it in book.settings.items()}
    return Reply(memory=values, figures=list(map(again, request.events)))
