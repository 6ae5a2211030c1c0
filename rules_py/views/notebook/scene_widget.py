"""A scene as ipywidgets: the play screen's drawing, with a widget for each button that the story needs."""

from functools import partial
from time import time_ns
from typing import Any

import ipywidgets

from rules_py.app.kit.events import Event
from rules_py.app.kit.html.markup import Frame, Html, tag
from rules_py.app.learn.check_scene import awaited
from rules_py.app.learn.html.scene import RESTART, hint_html, opening_html, told_html
from rules_py.app.learn.scene import SceneSession, filled
from rules_py.app.play.html.result_bar import for_me, result_bar_html
from rules_py.app.play.html.screen import own_label, screen_parts, timed
from rules_py.app.storage.history import last_step
from rules_py.app.storage.store import Store
from rules_py.core import Text, in_force
from rules_py.core.library import Book
from rules_py.core.play import Choice, Roll
from rules_py.views.notebook.display import style, styled
from rules_py.views.notebook.inputs import button

_WRAP = {"flex_flow": "row wrap"}


class SceneWidget(ipywidgets.VBox):  # type: ignore[misc]
    """A book's scene in play. `story.subject.state` is the character as they stand."""

    def __init__(self, frame: Frame, book: Book) -> None:
        assert book.scene
        self._frame = frame
        self._book = book
        self._scene = book.scene
        self._told, self._result = ipywidgets.HTML(), ipywidgets.HTML()
        self.ways, self.asking = ipywidgets.HBox(layout=_WRAP), ipywidgets.HBox(layout=_WRAP)
        self.undo = button(frame.say("Undo", "取り消す"), self._undo)
        self.own_dice = ipywidgets.Checkbox(description=frame.say(own_label(cards=book.scene.cards)), indent=False)
        self.own_dice.observe(lambda _: self._handle(self._whose_dice), "value")
        restart = button(frame.say(RESTART), self._restart)
        tools = ipywidgets.HBox([self.undo, restart, self.own_dice], layout=_WRAP)
        opening = styled(Html(style("play", "learn") + tag("div.rc", opening_html(frame, book.scene))))
        super().__init__([opening, self._told, self.ways, self._result, self.asking, tools])
        self._restart()

    @property
    def _whose_dice(self) -> Event:
        return Event("edit", "whose-dice", "mine" if self.own_dice.value else "ours")

    def _restart(self) -> None:
        self.story = SceneSession(self._scene, Store(self._book, {}), self._frame.lang)
        self._handle(self._whose_dice)

    def _undo(self) -> None:
        step = last_step(self.story.store, self.story.subject.key)
        self._handle(Event("cancel") if self.story.screen_state.turn else Event("undo", step.id if step else ""))

    def _handle(self, *events: Event) -> None:
        self.story.store.millis = time_ns() // 1_000_000
        with in_force({}):
            for event in events:
                self.story.handle(event)
            self._refresh()

    def _refresh(self) -> None:
        frame, story = self._frame, self.story
        vitals, table = screen_parts(frame, story, tag("b.rc-saves", frame.say(story.subject.name)))
        told = tag("div.rc-telling", told_html(frame, story), hint_html(frame, story))
        self._told.value = tag("div.rc.rc-staged", vitals, table, told)
        self._result.value = tag("div.rc.rc-staged", result_bar_html(timed(frame, story), story))
        self.ways.children = [self._way(place) for place in range(len(story.beat.ways))]
        self.asking.children = self._asking(awaited(story))
        turn = story.screen_state.turn
        self.undo.disabled = not (story.can_cancel(story.outcome(turn)[1]) if turn else story.trail)
        self.own_dice.disabled = story.is_held

    def _button(self, label: Text, *events: Event) -> Any:
        return button(self._frame.say(label), partial(self._handle, *events))

    def _way(self, place: int) -> Any:
        story, way = self.story, self.story.beat.ways[place]
        widget = self._button(filled(way.label, story.known), Event("way", f"{story.beat.id}:{place}"))
        widget.button_style, widget.disabled = "primary", story.is_held or not story.is_open(way)
        return widget

    def _asking(self, asked: Roll | Choice | None) -> list[Any]:
        if asked is None:
            return []
        if isinstance(asked, Choice):
            options = ((asked.question.show(it), Event("enter", f"0:{asked.key}", str(it))) for it in asked.options)
            return [self._button(*option) for option in options]
        dice = [self._die(asked) for _ in range(asked.amount)]

        def finish() -> None:
            typed = (Event("enter", f"{place}:{asked.key}", str(die.value or "")) for place, die in enumerate(dice))
            self._handle(*typed, Event("ok", f":{asked.key}"))

        ours = self._button(for_me(asked), Event("roll", f":{asked.key}"))
        return [*dice, button(self._frame.say("OK", "決定"), finish), ours]

    def _die(self, roll: Roll) -> Any:
        if roll.deck:
            return ipywidgets.Dropdown(options=[(self._frame.say(roll.deck[it - 1]), it) for it in roll.possible])
        return ipywidgets.Text(placeholder=f"1–{len(roll.possible)}", layout={"width": "5em"})
