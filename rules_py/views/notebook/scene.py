"""A scene in a notebook: widgets in Jupyter, and through its HTML the play screen on the site."""

from typing import Any

from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.app.learn.html.scene import OURS, opening_html, scene_html, script_html
from rules_py.core.library import Book
from rules_py.core.scene import Scene
from rules_py.core.text import Lang
from rules_py.views.notebook.display import BOOK, Display


class Staged(Display):
    """A scene, ready to be displayed."""

    def __init__(self, book: Book, lang: Lang) -> None:
        assert book.scene
        self._book = book
        self._scene = book.scene
        self._frame = Frame(lang, "rc-scene", BOOK)

    def __repr__(self) -> str:
        return "\n".join(map(self._frame.say, (self._scene.title, self._scene.goal, OURS)))

    def _repr_html_(self) -> str:
        return str(scene_html(self._frame, self._book))

    def still(self) -> Html:
        frame = self._frame._replace(base=None)
        return tag("div.rc", opening_html(frame, self._scene), script_html(frame, self._scene))

    def widget(self) -> Any:
        from rules_py.views.notebook.scene_widget import SceneWidget

        return SceneWidget(self._frame._replace(base=None), self._book)


def scene(first: Scene, /, *, lang: Lang = "en") -> Staged:
    """Display a book's scene, to be played with the reader's own rolls."""
    book = Book(first.book_module)
    book.scene = first
    return Staged(book, lang)
