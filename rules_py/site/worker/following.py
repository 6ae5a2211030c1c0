"""The worker's answers to a built page that follows the table's settings."""

from rules_py.core.fields import spell
from rules_py.core.settings import changed, in_force
from rules_py.site.worker.messages import Reply, Request
from rules_py.views.html.pictures import lookup_table
from rules_py.views.html.settings import dial_body
from rules_py.views.live.events import Event
from rules_py.views.live.figures import differences, figure_of, with_figures
from rules_py.views.live.settings import Dial
from rules_py.views.live.store import Store


def dial(request: Request, store: Store) -> Reply:
    """Answer the control of one setting."""
    control = Dial(store, request.spec.rule, (request.memory or {}).get("typed"))
    for event in request.events:
        control.handle(event)
    return Reply(dial_body(request.frame, control), {"typed": control.typed})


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
