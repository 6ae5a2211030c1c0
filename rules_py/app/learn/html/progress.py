"""How far a reader has come, on a book's first page. It opens at one size, so that the page never moves."""

from collections.abc import Sequence

from rules_py.app.kit.html.markup import Child, Frame, Html, live_body, live_element, tag
from rules_py.app.storage.progress import Progress
from rules_py.app.storage.store import Store
from rules_py.core.library import Book
from rules_py.core.text import COLON, COMMA, Link, Text


def progress_element(frame: Frame, book: Book, *, practice: str, scene: str) -> Html:
    """Make the element. `practice` and `scene` are the addresses of those within the book, or empty if it has none."""
    body = progress_body(frame, Store(book, {}), [practice, scene])
    return live_element(
        "rule-progress", frame, book.id, {"addresses": [practice, scene]}, body, data_search_exclude=True
    )


def progress_body(frame: Frame, store: Store, addresses: Sequence[str]) -> Html:
    """Make a line of what is done, a mark for each kind of question, and a line of what is still missed."""
    practice, scene = addresses
    progress, kinds = Progress(store), store.book.questions
    learnt, total = len(progress.learnt), len(kinds)
    count = Link(f"Practice: {learnt} of {total} learnt", f"練習問題：{total}種中 {learnt}種を習得", to=practice)
    played = (
        Link("Scene: played", "シーン：体験済み", to=scene)
        if progress.scenes
        else Link("Scene: to play", "シーン：未体験", to=scene)
    )
    marks = ["right"] * learnt + ["wrong"] * len(progress.missed)
    return live_body(
        tag("p.rc-done", bool(practice) and frame.words(count), bool(scene) and frame.words(played)),
        bool(practice)
        and (
            tag(
                "p.rc-meter", (tag("span", data_as=it) for it in [*marks, *[None] * total][:total]), aria_hidden="true"
            ),
            _missed(frame, progress)
            if progress.missed
            else tag("p.rc-missed", _nothing_missed(frame, progress, total)),
        ),
    )


def _missed(frame: Frame, progress: Progress) -> Html:
    """Link to the rule of each kind that is missed. Several would not fit a phone's line, so are folded."""
    missed = progress.missed
    lead = Text(f"To review ({len(missed)})", f"要復習（{len(missed)}）") + COLON
    links = [frame.words(Link(it.title.en, it.title.ja, to=it.see)) for it in missed]
    if len(missed) == 1:
        return tag("p.rc-missed", tag("span", frame.say(lead)), links)
    titles = tag("span", frame.say(COMMA.join(it.title for it in missed)))
    return tag("details.rc-missed", tag("summary", frame.say(lead), titles), tag("p", links))


def _nothing_missed(frame: Frame, progress: Progress, total: int) -> Child:
    if not progress.learnt:
        return frame.say("What you get wrong will be listed here.", "間違えたところは、ここに表示されます。")
    if len(progress.learnt) < total:
        return frame.say("Nothing to review so far.", "今のところ、復習が必要なものはありません。")
    return frame.say("You have learnt every kind of question.", "すべての種類の問題を習得しました。")
