"""One of the table's own random tables, as the answer to a search."""

from rules_py.app.house_rules.html.tables import rolled_html
from rules_py.app.house_rules.rolling import Rolled
from rules_py.app.house_rules.tables import RandomTable, totals_of
from rules_py.app.kit.html.markup import Child, Frame, Html, join, tag
from rules_py.core import Text
from rules_py.core.typed import read_rolled


def table_card(frame: Frame, source: str, table: RandomTable, typed: str, rolled: Rolled | None) -> Html:
    """Give the row of a number that was `typed`, or else a button that rolls."""
    # `urllib.parse` would add itself and `ipaddress` to every visit's download.
    title = "".join(f"%{byte:02X}" for byte in table.title.encode())
    link = tag("a.rq-open", frame.say("Whole table", "表を開く"), href=f"{frame.base}table/#table={title}")
    head = tag("div.rq-head", tag("b.rq-title", table.title), tag("small", f"{source} · {table.die}"), link)
    total = read_rolled(typed)
    body: Child
    if not typed:
        roll = frame.button("roll", Text("Roll again", "振り直す") if rolled else Text("Roll", "振る"), look="main")
        body = tag("div.rq-result", roll, tag("div.rq-told", rolled_html(frame, table, rolled), aria_live="polite"))
    elif total is not None and total in totals_of(table.die):
        body = tag("p.rq-row", tag("span", tag("small", total), " ", table.text_at(total)))
    else:
        body = frame.alert(Text(f"{table.die} cannot roll {typed}.", f"{table.die}で{typed}は出ません。"))
    return join(head, body)
