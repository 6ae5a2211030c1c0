"""The embeds that need only a book, and no other page. Every mistake in one is an `AuthorError`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from rules_py.app.calculator.html.calculator import calculator_html
from rules_py.app.calculator.html.results import example_html
from rules_py.app.calculator.pastes import is_paste
from rules_py.app.create.creation import Creation
from rules_py.app.create.html.creation import creation_body
from rules_py.app.house_rules.html.control import setting_html
from rules_py.app.house_rules.settings import SettingControl
from rules_py.app.kit.form import Form
from rules_py.app.kit.html.layout import SLOT, Layout
from rules_py.app.kit.html.markup import Frame, Html, join, live_body, live_element, tag
from rules_py.app.kit.html.odds import FIGURE
from rules_py.app.kit.html.pictures import lookup_table
from rules_py.app.kit.words import is_asked
from rules_py.app.learn.html.practice import practice_element
from rules_py.app.learn.html.scene import scene_html
from rules_py.app.play.html.screen import play_body
from rules_py.app.play.session import PlaySession
from rules_py.app.sheet.html.bar import bar_html
from rules_py.app.sheet.html.log import log_body
from rules_py.app.sheet.html.sheet import sheet_body
from rules_py.app.sheet.sheet import Sheet
from rules_py.app.storage.store import Store
from rules_py.core import AnyRule, AuthorError, Flag, Number, OneOf, Text, squeeze
from rules_py.core.examples import Example, read_examples
from rules_py.core.fields import plain, spell
from rules_py.core.library import Book, Library
from rules_py.core.play import Play, faces_in
from rules_py.core.randomness import OwnRandomness, no_randomness
from rules_py.core.saves import compact
from rules_py.core.tape import RandomTape
from rules_py.core.text import Lang
from rules_py.plain.records import DeclaredRule
from rules_py.site.pages.phrases import with_phrase_ends
from rules_py.site.pages.reference import reference_html
from rules_py.site.pages.sources import unknown

T = TypeVar("T")

RULE, TABLE, EXAMPLE = Text("rule", "ルール"), Text("table", "表"), Text("example", "例")
INPUT, VALUE = Text("input", "入力"), Text("value", "値")
_NO_SHEET = "この本にはシートがありません。能力値などの数値を宣言してください"


class Place:
    """One page. `root` is the address of its language's first page, relative to it.

    A site of one book may have that book's pages `at_root`, not in a folder. `titles` has each book's by its id.
    """

    def __init__(self, library: Library, book: str | None, lang: Lang, root: str, *, at_root: bool = False) -> None:
        self._at_root = at_root
        self.library = library
        self.lang = lang
        self.root = root
        self._book = book
        self.frames: dict[str, list[Frame]] = {}
        self.titles = {it: it for it in library.ids}

    @property
    def book(self) -> Book:
        """The book that the page belongs to."""
        if self._book is None:
            raise AuthorError("this embed belongs on one of a book's pages", "本のページにだけ書けます")
        return self.library.book(self._book)

    def frame(self, book: Book, name: str) -> Frame:
        """Return a frame with an id of its own on this page."""
        alike = self.frames.setdefault(name, [])
        alike.append(Frame(self.lang, f"rc-{name}-{len(alike) + 1}".replace(".", "-"), self.base(book.id)))
        return alike[-1]

    def base(self, book_id: str) -> str:
        """Return the address of a book's first page."""
        return self.root if self._at_root else f"{self.root}{book_id}/"

    def find(self, kind: Text, name: str, within: Callable[[Book], Mapping[str, T]]) -> tuple[Book, T]:
        """Look in the page's own book, and then in the others. A name may lack its book's id."""
        books = [self.library.book(it) for it in sorted(self.library.ids, key=lambda it: it != self._book)]
        for book in books:
            if key := key_for(name, within(book), book):
                return book, within(book)[key]
        raise unknown(
            kind, name, [key if "." in name else key.rpartition(".")[2] for it in books for key in within(it)]
        )


def key_for(name: str, known: Collection[str], book: Book) -> str:
    """Return the key that a page means, whatever its case, width and spaces, and with or without the book's id."""
    own = declared_name(book, name)
    if key := next((key for key in (name, f"{book.id}.{own}") if key in known), ""):
        return key
    meant = squeeze(name), squeeze(own), squeeze(own.replace(" ", "-")), squeeze(f"{book.id}.{own}")
    if key := next((key for key in known if squeeze(key) in meant), ""):
        return key
    if book.declared and book.declared.mistakes and book.declared.about(own):
        # It has been left out for a mistake in the declarations, and that is the one to tell of.
        file, line, message = book.declared.mistakes[0]
        raise AuthorError(message, file=file, line=line)
    return ""


def declared_name(book: Book, words: str) -> str:
    """Return the name that is declared for a label in either language, or else the words without the book's id."""
    words = words.removeprefix(f"{book.id}.").strip("【】 ")
    labels = book.declared.labels if book.declared else {}
    alike = (key for key, it in labels.items() if squeeze(words) in (squeeze(it.en), squeeze(it.ja)))
    return next((key for key in (words, *alike) if labels and book.declared.about(key)), words)


def calculator_embed(
    place: Place,
    rule_id: str,
    *,
    example: str = "",
    sentence: str = "",
    inputs: Any = (),
    fold: Any = (),
    more: str = "",
    values: Any = (),
    working: str = "",
    odds: str = "",
    drop: Any = (),
    table: str = "",
    print: bool = False,
    blank: Any = (),
) -> Html:
    """Draw a rule's calculator, answered for one of its examples."""
    book, rule = place.find(RULE, rule_id, lambda book: book.rules)
    start = _starting_example(place, book, rule, example)
    said = SLOT.findall(sentence)
    asked = [name for name, field in rule.inputs.items() if is_asked(field)]
    for name in said:
        if said.count(name) > (name in asked) + (name in rule.values):
            raise AuthorError(
                f"the sentence has {{{name}}} once too often, or {rule.id} has no such input or value",
                f"sentence の {{{name}}} が多すぎるか、{rule.id} にない名前です",
            )
    _require("fold", fold, asked, INPUT)
    _require("inputs", inputs, asked, INPUT)
    _require("values", values, rule.values, VALUE)
    _require(
        "blank",
        blank,
        [it for it in asked if is_paste(rule.inputs[it])],
        Text("box of several lines", "複数行の入力欄"),
    )
    _check_odds(rule, odds)
    result = start.check(place.lang)
    if drop:
        titles = [chart.title.say(place.lang) for chart in rule.charts(result.inputs)]
        _require("drop", drop, [*rule.values, *titles], Text("value or chart", "値やグラフ"))
    lookup = place.find(TABLE, table, lambda book: book.tables)[1] if table else None
    folded = [name for name in asked if name in fold or (inputs and name not in inputs)]
    story = start.story.say(place.lang)
    if place.lang == "ja" and not blank:
        sentence, story = with_phrase_ends(sentence), with_phrase_ends(story)
    layout = Layout(sentence, folded, print, False, story, values, more, working, odds, drop, blank)
    try:
        with no_randomness(rule.id):
            frame = place.frame(book, rule.id)
            return calculator_html(frame, book, Form.of(result), layout, table=lookup, example=start.id or None)
    except OwnRandomness as error:
        raise AuthorError(error.message) from None


def _require(option: str, names: Iterable[object], known: Collection[str], kind: Text) -> None:
    for name in names:
        if not isinstance(name, str) or name not in known:
            raise AuthorError(f"{option}: " + unknown(kind, str(name), known).message)


def _check_odds(rule: AnyRule, line: str) -> None:
    if "{" in FIGURE.sub("", line):
        raise AuthorError(
            "a figure in odds is written {value}, {value>=5}, {value<=5} or {value=key,key}",
            "odds の数値は {値}、{値>=5}、{値<=5}、{値=結果,結果} の形で書いてください",
        )
    for name, test, operand in FIGURE.findall(line):
        _require("odds", [name], rule.values, VALUE)
        kind = rule.values[name].kind
        if test == "=" and isinstance(kind, OneOf | Flag):
            keys = [spell(key) for key in (kind.options if isinstance(kind, OneOf) else (True, False))]
            _require("odds", map(str.strip, operand.split(",")), keys, Text("outcome", "結果"))
        elif test in (">=", "<=") and not (isinstance(kind, Number) and re.fullmatch(r"-?\d+", operand)):
            raise AuthorError(
                f"odds has {{{name}{test}{operand}}}, but {test} compares a number with a whole number",
                f"odds の {{{name}{test}{operand}}}：{test} で比べられるのは数値と整数だけです",
            )


def _starting_example(place: Place, book: Book, rule: AnyRule, name: str) -> Example:
    if name:
        example = place.find(EXAMPLE, name, read_examples)[1]
        if example.rule is not rule:
            raise AuthorError(
                f"the example {name!r} is for {example.rule.id}, not {rule.id}",
                f"例「{name}」は {rule.id} ではなく {example.rule.id} の例です",
            )
        return example
    if isinstance(rule, DeclaredRule):
        play = Play(RandomTape(Random(1)))
        rule.function(play, **rule.read(rule.sample))
        dice = faces_in(play.working)
        return Example("", Path(), rule, rule.title, Text(), rule.sample, dice, {}, {})
    for example in read_examples(book).values():
        if example.rule is rule:
            return example
    raise AuthorError(
        f"{rule.id} has no example to start from: add one to examples.toml",
        f"{rule.id} には、計算機の初期値にする例がありません。examples.toml に書いてください",
    )


def example_embed(place: Place, name: str, *, values: Any = ()) -> Html:
    """Tell a worked example."""
    book, it = place.find(EXAMPLE, name, read_examples)
    _require("values", values, it.rule.values, VALUE)
    return example_html(place.frame(book, name), book, it, values)


def table_embed(place: Place, name: str) -> Html:
    """Draw a lookup table or a diagram."""
    book, table = place.find(TABLE, name, lambda book: book.tables)
    return lookup_table(place.frame(book, name), table)


def setting_embed(place: Place, name: str) -> Html:
    """Draw the control for one of the book's settings."""
    book = place.book
    if name not in book.settings:
        raise unknown(Text("setting", "設定"), name, book.settings)
    return setting_html(place.frame(book, f"setting-{name}"), book, SettingControl(Store(book, {}), name))


def _example_state(place: Place, name: str) -> Any:
    state = place.find(EXAMPLE, name, read_examples)[1].check(place.lang).inputs.get("state")
    if state is None:
        raise AuthorError(
            f"the example {name!r} has no state among its inputs", f"例「{name}」の入力に state がありません"
        )
    return state


def sheet_embed(place: Place, _: str, *, example: str = "", print: str = "") -> Html:
    """Draw the sheet, and what is printed of it."""
    book = place.book
    if not book.tracker:
        raise AuthorError(f"the book {book.id} has no tracker", _NO_SHEET)
    state = plain(_example_state(place, example)) if example else None
    frame = place.frame(book, "sheet")
    body = sheet_body(frame, Sheet(Store(book, {}), None, state))
    if print and not (print in book.rules and book.tracker_of(book.rules[print].inputs.get("state")) is book.tracker):
        raise AuthorError(
            f"print names {print!r}, which is not a rule that takes this book's state",
            f"print の {print} は、この本の state を受け取るルールではありません",
        )
    paper = live_element(
        "rule-printout.rc", frame._replace(id=f"{frame.id}-paper"), book.id, {"rule": print}, live_body()
    )
    return join(live_element("rule-sheet.rc", frame, book.id, {"example": state, "titles": place.titles}, body), paper)


def play_embed(place: Place, name: str, *, example: str = "") -> Html:
    """Draw a play screen, with an example in the place of a save."""
    book = place.book
    screen = book.screens.get(name or "play")
    if screen is None:
        raise AuthorError(
            f"the book {book.id} has no tracker, or no screen of this name", "この本にそのプレイ画面はありません"
        )
    wanted = book.state_of(screen).record
    names = [example] if example else [it.id for it in read_examples(book).values() if "state" in it.rule.inputs]
    state = next((it for it in (_example_state(place, name) for name in names) if isinstance(it, wanted)), None)
    if example and state is None:
        raise AuthorError(f"the state in the example {example!r} is not a {wanted.__name__}")
    frame, spec = place.frame(book, screen.name), {"screen": screen.name, "example": plain(state)}
    body = play_body(frame, PlaySession(screen, Store(book, {}), None, spec["example"]))
    # So that a page may link to `#move-ID` whether or not that move has a button just now.
    anchors = tag("div", (tag("span", id=f"move-{move}") for move in screen.moves), hidden=True)
    group = screen.group is not None
    return live_element("rule-play.rc", frame, book.id, spec, body, anchors, data_group=group, data_search_exclude=True)


def scene_embed(place: Place, _: str) -> Html:
    """Draw the book's scene."""
    if not place.book.scene:
        raise AuthorError(f"the book {place.book.id} has no Scene", "この本には Scene がありません")
    return scene_html(place.frame(place.book, "scene"), place.book)


def moves_embed(place: Place, _: str) -> Html:
    """Tell the examples of the rules that are met on a play screen or in guided creation, and so on no calculator."""
    book = place.book
    played = {
        it for screen in book.screens.values() for it in (screen.vitals, *(m.rule for m in screen.moves.values()))
    }
    staged = {stage.rule for stage in book.guide.stages} if book.guide else set()
    examples = read_examples(book).values()
    in_play = [it for it in examples if it.rule in played and "state" in it.rule.inputs]
    in_creation = [it for it in examples if it.rule in staged and it not in in_play]
    if not (in_play or in_creation):
        raise AuthorError(
            f"the book {book.id} has no example of a move", "この本には、プレイ画面やキャラクター作成の例がありません"
        )
    say = Frame(place.lang).say
    folds = {
        say("Examples of making a character", "キャラクター作成の例"): in_creation,
        say("Examples of what the play screen does", "プレイ画面でできることの例"): in_play,
    }
    return join(
        tag("details.rc-moves-told", tag("summary", title), (example_embed(place, it.id) for it in told))
        for title, told in folds.items()
        if told
    )


def create_embed(place: Place, _: str) -> Html:
    """Draw guided creation."""
    book = place.book
    if not (book.guide and book.tracker):
        raise AuthorError(f"the book {book.id} has no Guide, or no tracker", _NO_SHEET)
    frame = place.frame(book, "create")
    body = creation_body(frame, Creation(Store(book, {})))
    return live_element("rule-create.rc", frame, book.id, {}, body, data_search_exclude=True)


def log_embed(place: Place, _: str) -> Html:
    """Draw the log."""
    frame = place.frame(place.book, "log")
    return live_element("rule-log.rc", frame, place.book.id, {}, log_body(frame, Store(place.book, {})))


def reworded_embed(place: Place, _: str) -> Html:
    """Mark where the text relies on rows' effects on rolls, so that a table which has reworded one is told."""
    if not place.book.rewordable:
        raise AuthorError(f"the book {place.book.id} has no Rewordable", "この本には Rewordable がありません")
    return tag("div", data_reworded=True)


def bar_embed(place: Place, _: str) -> Html:
    """Draw the choice of save and the book's switches."""
    bar = bar_html(place.frame(place.book, "bar"), place.book)
    # Before the first paint, so that the menu's room is kept for a reader who has a save, and for no other.
    has_save = f'Object.keys(localStorage).some(key=>key.startsWith("rulebook:{place.book.id}:save:"))'
    script = f'try{{document.currentScript.previousSibling.toggleAttribute("data-saves",{has_save})}}catch{{}}'
    return join(bar, bool(place.book.tracker) and tag("script", Html(script)))


def stray_html(place: Place) -> Html:
    """Make the spot at which a link opens whose calculator is no longer on this page."""
    frames = {book_id: [place.lang, "rc-stray", place.base(book_id)] for book_id in place.library.ids}
    return tag("rule-stray", data_frames=compact(frames))


def practice_embed(place: Place, _: str) -> Html:
    """Draw a practice set."""
    book = place.book
    if not book.questions:
        raise AuthorError(f"the book {book.id} has no practice questions", "この本には練習問題がありません")
    return practice_element(place.frame(book, "practice"), book)


def rules_embed(place: Place, book_id: str) -> Html:
    """List a book's rules with their inputs and values."""
    if book_id not in place.library.ids:
        raise unknown(Text("book", "本"), book_id, place.library.ids)
    return reference_html(Frame(place.lang), place.library.book(book_id))
