"""The table's own calculators on its page, the box in which they are declared, and the names that it may use."""

from collections.abc import Iterator

from rules_py.app.house_rules.boxes import DECLARING
from rules_py.app.house_rules.calculators import compiled, offered_names, told
from rules_py.app.house_rules.editor import HouseRulesEditor
from rules_py.app.house_rules.html.boxes import Boxes
from rules_py.app.house_rules.html.parts import DELETE, EDIT, press, show_button
from rules_py.app.kit.html.declarations import declared_html
from rules_py.app.kit.html.markup import Child, Frame, Html, join, live_element, tag
from rules_py.app.kit.html.pictures import lookup_table
from rules_py.app.storage.store import Store, fingerprint
from rules_py.core import AnyRule, Text, number
from rules_py.core.library import Book


def calculators_html(frame: Frame, editor: HouseRulesEditor, text: str) -> Html:
    """Show the box, or the way to open it, above what has been declared in it."""
    book = editor.store.book
    if text and DECLARING not in editor.typing.editors:
        top = tag(
            "div.rc-house-tools", press(frame, "change", EDIT, DECLARING), press(frame, "delete", DELETE, DECLARING)
        )
    else:
        top = Boxes(frame, editor, DECLARING).declarations(_help(frame, editor), is_new=not text)
    return join(
        top,
        tag("div", bool(text) and mistakes_html(frame, book, text)),
        # Each calculator answers for itself, so a reply to the table's page leaves them alone.
        bool(text)
        and tag(
            "div.rc-own-calculators", _declared(frame, book, text), id=f"{frame.id}-{fingerprint(text)}", data_same=True
        ),
    )


def mistakes_html(frame: Frame, book: Book, text: str) -> Child:
    """Say which lines of stored or offered declarations do not work with the book as it now is."""
    lines = told(compiled(book, text).mistakes)
    lead = Text(
        "These lines of the calculators are kept, but do not work with this book.",
        "計算機の次の行は、残してありますが、この本では働きません。",
    )
    return bool(lines) and frame.alert(Text("\n").join([lead, *lines]))


def _declared(frame: Frame, book: Book, text: str) -> Iterator[Child]:
    for it in compiled(book, text).shown:
        yield declared_html(frame, it.lines, Text(it.name) if it.name else None)
        yield (_calculator(frame, book, rule, it.table.id if it.table else None) for rule in it.rules)
        yield lookup_table(frame, it.table) if it.table else None


def _calculator(frame: Frame, book: Book, rule: AnyRule, lights: str | None) -> Html:
    """Make a calculator that is empty until it has asked Python, as its odds may take a while."""
    return live_element(
        "rule-calculator.rc",
        frame._replace(id=f"rc-{rule.id.partition('.')[2]}"),
        book.id,
        {"rule": rule.id},
        tag("div.rc-body"),
        data_rule=rule.id,
        data_lights=lights,
        role="group",
        aria_label=frame.say(rule.title),
    )


def _help(frame: Frame, editor: HouseRulesEditor) -> Html:
    is_shown = DECLARING in editor.memory.shown
    names = show_button(frame, Text("Names to use", "使える名前"), DECLARING, is_shown)
    sample = press(frame, "sample", Text("Add an example", "見本を入れる"), DECLARING)
    return join(tag("div.rc-house-tools", sample, names), tag("div", is_shown and _names(frame, editor.store)))


def _names(frame: Frame, store: Store) -> Html:
    save, names = store.chosen(), offered_names(store)
    whose = Text("With no save chosen, each is asked for.", "使用中のデータがないときは、毎回入力します。")
    if save:
        whose = Text(f"The numbers are those of “{save.name.en}”.", f"数値は「{save.name.ja}」のものです。")
    words = Text(
        "Tap one to write it. They work in either language. ", "タップすると書き込まれます。英語の名前でも通じます。"
    )
    none = Text(
        "This book has none: write your own in {braces}.", "この本にはありません。【】で囲んだ名前を使ってください。"
    )

    def button(name: str, value: int | None) -> Html:
        return tag(
            "button.rc-button", name, value is not None and tag("small", number(value)), type="button", data_insert=name
        )

    buttons = (button(f"【{frame.say(it.label)}】" if it.is_own else frame.say(it.label), it.value) for it in names)
    return join(tag("p.rc-hint", frame.say(words + whose if names else none)), tag("div.rc-names", buttons))
