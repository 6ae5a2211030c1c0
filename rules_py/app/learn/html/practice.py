"""A set of practice questions."""

from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Child, Frame, Html, live_body, live_element, tag
from rules_py.app.learn.html.guess import guess_html
from rules_py.app.learn.practice import Practice, QuestionSet, make_up
from rules_py.app.storage.progress import RIGHT_AGAIN
from rules_py.app.storage.store import Store
from rules_py.core.library import Book
from rules_py.core.saves import compact
from rules_py.core.text import COLON, COMMA, Text

_FIRST_SETS = 64
_NEW = Text("New set", "新しい問題")
_COMES_BACK = Text(
    "This kind of question will come back until you get it right twice.",
    "この種類の問題は、2回正解するまで繰り返し出題されます。",
)
_ONCE_MORE = Text("Get this kind right once more, and you have it.", "この種類の問題は、あと1回正解すれば習得です。")


def practice_element(frame: Frame, book: Book) -> Html:
    """Make the page's element, with the wordings of many first sets.

    A first visit is dealt one of them before it is drawn. Python may be seconds away, and numbers must not change under
    a reader who has begun to work them out.
    """
    sets = [QuestionSet.first(book, seed) for seed in range(1, _FIRST_SETS + 1)]
    wordings = {
        it.token: [frame.say(make_up(book.questions[kind], it.seed).wording) for kind in it.kinds] for it in sets
    }
    practice = Practice(Store(book, {}))
    practice.handle(Event("open", sets[0].token))
    body = practice_body(frame, practice, solved=True)
    return live_element("rule-practice", frame, book.id, {}, body, data_first_sets=compact(wordings))


def practice_body(frame: Frame, practice: Practice, *, solved: bool = False) -> Html:
    """Make the set. With `solved`, each question also holds its solution, for readers without scripts."""
    marks = [it.mark for it in practice.guesses.values()]
    right, marked, total = marks.count("right"), len(marks) - marks.count(None), len(marks)
    score = Text(f"{right} right, {marked} of {total} answered", f"全{total}問中 {marked}問に解答、正解 {right}問")
    questions = (
        tag("li", guess_html(frame, it, solved=solved, remark=_remark(frame, practice, kind)), data_question=kind)
        for kind, it in practice.guesses.items()
    )
    return live_body(
        tag(
            "div.rc-actions",
            frame.button("new", _NEW),
            frame.button("link", Text("Link to this set", "この問題へのリンク"), look="quiet"),
            practice.memory.guest
            and frame.button("own", Text("Back to your own set", "自分の問題に戻る"), look="quiet"),
        ),
        tag("div.rc-shared", practice.link and frame.copyable(practice.link), frame.alert(practice.problem)),
        tag("ol.rc-questions", questions),
        tag(
            "div.rc-actions",
            tag("b.rc-score", frame.say(score), role="status"),
            frame.button("new", _NEW, look="main"),
        ),
        tag("p.rc-remark", _coming_back(frame, practice)),
    )


def _remark(frame: Frame, practice: Practice, kind: str) -> Child:
    owed = practice.progress.owed.get(kind)
    return bool(owed) and tag("p.rc-remark", frame.say(_COMES_BACK if owed == RIGHT_AGAIN else _ONCE_MORE))


def _coming_back(frame: Frame, practice: Practice) -> Child:
    titles = [it.title for it in practice.progress.missed]
    return bool(titles) and frame.say(
        Text("Coming back in a new set", "次の問題でもう一度") + COLON + COMMA.join(titles)
    )
