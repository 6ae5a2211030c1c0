"""A scene in play: the play screen over a store of its own, and the story that its moves carry on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, NamedTuple

from rules_py.app.kit.drafts import Drafts, draft
from rules_py.app.kit.events import Event
from rules_py.app.kit.form import Outcome
from rules_py.app.kit.shapes import dump, load
from rules_py.app.play.screen_state import PendingMove
from rules_py.app.play.session import PlayMemory, PlaySession
from rules_py.app.runtime.controller import Controller
from rules_py.app.storage import history
from rules_py.app.storage.items import StoredItem
from rules_py.app.storage.progress import Progress
from rules_py.app.storage.store import CHOSEN, LOG, SAVE, SWITCH, Listed, Store
from rules_py.core import Beat, InputError, Move, Scene, Then, Way, read_json
from rules_py.core.fields import call_with, spell
from rules_py.core.saves import write_save
from rules_py.core.text import Lang, Text

_NAME = "first"
_SAVE = "scene"
_ASIDE = Text(
    "The story did not ask for that, but it has happened. Carry on, or undo it.",
    "筋書きにはない行動ですが、結果はそのまま残ります。続けても、取り消してもかまいません。",
)


class Moment(NamedTuple):
    """Where the story stands after a step of the save's history, with the words that led there.

    `switched` has the former position of each switch that the step set.
    """

    step: str
    beat: str
    marks: Sequence[str] = ()
    en: str = ""
    ja: str = ""
    switched: Mapping[str, object] = MappingProxyType({})


TRAIL: StoredItem[tuple[Moment, ...]] = StoredItem(
    "trail", tuple, lambda text, *_: load(tuple[Moment, ...], read_json(text)), dump, version=None
)
"""Found only among a scene's own items."""


def filled(words: Text, known: Mapping[str, object]) -> Text:
    """Return a scene's words with their figures in them."""
    return Text(words.en.format_map(known), words.ja.format_map(known))


def _in_language(value: object, lang: Lang) -> object:
    if isinstance(value, Text):
        return value.say(lang)
    if isinstance(value, Mapping):
        return {name: _in_language(it, lang) for name, it in value.items()}
    return [_in_language(it, lang) for it in value] if isinstance(value, list) else value


def _set_switches(store: Store, positions: Mapping[str, object]) -> None:
    for name in positions.keys() & store.book.switches:
        store.put(SWITCH.key + name, spell(positions[name]))


class SceneSession(PlaySession):
    """A sitting whose moves carry a scene on. Its trail has a moment for each step, which Undo takes back too."""

    def __init__(self, scene: Scene, store: Store, lang: Lang, memory: PlayMemory | None = None) -> None:
        self.scene = scene
        self.lang = lang
        if not store.read(CHOSEN):
            store.put(SAVE.key + _SAVE, write_save(store.book.id, store.tracker, scene.first_state(lang)))
            store.choose(_SAVE)
            _set_switches(store, scene.switches)
        screen = store.book.screens["play"]
        screen = screen._replace(tiled=(*screen.tiled, *scene.moves), dice=screen.dice or bool(scene.moves))
        super().__init__(screen, store, memory)

    def _load(self) -> None:
        super()._load()
        self.trail, problem = self.store.open(TRAIL)
        if problem or self.subject.is_example or not self.scene.by_id.keys() >= {it.beat for it in self.trail}:
            raise ValueError("not a telling of this scene")

    @property
    def moment(self) -> Moment:
        """Where the story stands now."""
        return self.trail[-1] if self.trail else Moment("", self.scene.beats[0].id)

    @property
    def beat(self) -> Beat:
        """The step or the ending that has been reached."""
        return self.scene.by_id[self.moment.beat]

    @property
    def known(self) -> dict[str, Any]:
        """What the screen's functions and the scene's are passed."""
        return super().known | {"marks": self.moment.marks}

    def drafts(self, move: Move, inputs: Mapping[str, object]) -> Drafts:
        """Return a way's inputs as the screen holds them."""
        return {name: draft(move.rule.inputs[name], _in_language(it, self.lang)) for name, it in inputs.items()}

    def _ways(self, move: Move) -> list[Way]:
        return [way for way in self.beat.ways if way.move == move.id and self.allows(way)]

    def _typed(self, move: Move) -> Drafts:
        """Start from what the game master has given for all of a move's ways at this beat."""
        first, *others = [self.drafts(move, way.given) for way in self._ways(move)] or [{}]
        given = {name: it for name, it in first.items() if all(other.get(name) == it for other in others)}
        return given | super()._typed(move)

    def _turn(self, way: Way) -> PendingMove:
        """Return a way's move as its button plays it, whatever has been typed on the screen."""
        move = self.screen.moves[way.move]
        usual = self._panel(move, {}, {}).drafts
        return PendingMove(move.id, usual | self.drafts(move, {**way.given, **way.inputs}), self.store.now, {}, [])

    def refusal(self, way: Way) -> InputError | None:
        """Return why the rules do not allow a way's move just now, if they do not."""
        return next(iter(self.outcome(self._turn(way))[1].errors), None) if way.move else None

    def allows(self, way: Way) -> bool:
        """Tell whether the scene allows a way just now."""
        return not way.when or bool(call_with(way.when, self.known))

    def is_open(self, way: Way) -> bool:
        """Tell whether a way can be taken."""
        return self.allows(way) and not self.refusal(way)

    def _dispatch(self, event: Event) -> None:
        if event.action != "way":
            super()._dispatch(event)
            return
        # A button names its beat, so that one which another tab has left behind does nothing.
        way = {f"{self.beat.id}:{place}": it for place, it in enumerate(self.beat.ways)}.get(event.argument)
        if way is None or self.is_held or not self.allows(way):
            return
        self._show("")
        if way.move:
            self._advance(self._turn(way), rolling=not self.own_dice)
        else:
            step = history.commit(self.store, self.subject.texts(self.subject.state), way.label)
            self._carry_on(step.id, way, {}, {})

    def _begin(self, move: Move, inputs: Drafts) -> None:
        """Begin a move from the screen's own controls, with what the game master gives unless the reader has said."""
        panel = self.panel(move)
        drafts = panel.drafts | inputs
        way = next((it for it in self._ways(move) if self.drafts(move, it.inputs).items() <= drafts.items()), None)
        given = self.drafts(move, way.given) if way else {}
        typed = self.screen_state.typed.get(move.id, {}) | panel.fixed
        super()._begin(move, {name: it for name, it in given.items() if name not in typed} | inputs)

    def _way_of(self, move: Move, outcome: Outcome) -> Way | None:
        """Return the way that a move has taken. Of several, it is the one whose `given` was kept to."""

        def has(inputs: Mapping[str, object]) -> bool:
            return self.drafts(move, inputs) == self.drafts(move, {name: outcome.inputs[name] for name in inputs})

        ways = [way for way in self._ways(move) if has(way.inputs)]
        return min(ways, key=lambda way: not has(way.given), default=None)

    def _finish(self, move: Move, turn: PendingMove, outcome: Outcome) -> None:
        way = self._way_of(move, outcome)
        super()._finish(move, turn, outcome)
        assert self.screen_state.last
        switched = {name: it for name, it in self.store.positions().items() if name in move.rule.values}
        _set_switches(self.store, outcome.values._asdict())
        self._carry_on(self.screen_state.last.step, way, {**outcome.inputs, "result": outcome.values}, switched)

    def _carry_on(
        self, step: str, way: Way | None, played: Mapping[str, object], switched: Mapping[str, object]
    ) -> None:
        beat, marks, said = self.beat, [*self.moment.marks], list[Text]()
        known = {**played, **self.known, "marks": marks}

        def follow(choices: Sequence[Then]) -> Beat | None:
            then = next((it for it in choices if not it.when or call_with(it.when, known)), None)
            if then is None:
                return None
            marks.extend(filter(None, [then.mark]))
            said.extend([filled(then.says, known)] if then.says else [])
            return self.scene.by_id[then.to]

        beat = (way and follow(way.then)) or beat
        passed = set()
        while beat.ways and beat.id not in passed:
            passed.add(beat.id)
            beat = follow([*self.scene.unless, *beat.unless]) or beat
        words = Text(" ".join(it.en for it in said), "".join(it.ja for it in said))
        if not way and beat is self.beat:
            words = _ASIDE if beat.ways else Text(self.moment.en, self.moment.ja)
        self._leave((*self.trail, Moment(step, beat.id, marks, words.en, words.ja, switched)))

    def _take_back(self, step_id: str) -> history.Step | None:
        if step := super()._take_back(step_id):
            _set_switches(self.store, self.moment.switched)
            self._leave(self.trail[:-1])
        return step

    def _leave(self, trail: tuple[Moment, ...]) -> None:
        self.trail = trail
        self.store.write(TRAIL, trail)


@dataclass
class SceneState:
    """The `items` of a scene's own store, the `lang` of its character, and the `save` that it was `kept` as."""

    items: dict[str, str] = field(default_factory=dict)
    lang: str = ""
    kept: bool = False
    save: str = ""


SCENE = StoredItem("scene", SceneState)


@dataclass
class SceneMemory:
    """That of the scene's `screen`, and the settings that have been said to be `differing` from the table's."""

    screen: PlayMemory = field(default_factory=PlayMemory)
    differing: list[str] = field(default_factory=list)


class SceneController(Controller[SceneMemory]):
    """A book's scene. All of its `story` is held in one item of the reader's store."""

    def __init__(self, store: Store, lang: Lang, memory: SceneMemory | None = None) -> None:
        super().__init__(store, memory or SceneMemory())
        assert store.book.scene
        self._scene = store.book.scene
        self._lang = lang
        try:
            self._open(store.read(SCENE), self.memory.screen)
        except (TypeError, ValueError):
            self._open(SceneState())

    def _open(self, stored: SceneState, memory: PlayMemory | None = None) -> None:
        self.stored = stored
        lang: Lang = "ja" if (stored.lang or self._lang) == "ja" else "en"
        own = Store(self.store.book, stored.items, self.store.millis, self.store.random)
        self.story = SceneSession(self._scene, own, lang, memory)
        self.memory.screen = self.story.memory

    @property
    def kept(self) -> Listed | None:
        """The character among the reader's saves, unless it has been deleted. Kept with no id, it goes by its name."""
        if not self.stored.kept:
            return None
        save_id, name = self.stored.save, self.story.subject.name
        return next((it for it in self.store.listed() if (it.id == save_id if save_id else it.name == name)), None)

    @property
    def character(self) -> Any:
        """The state that keeping would save."""
        story, beat = self.story, self.story.beat
        state = self._scene.first_state(story.lang) if beat.afresh else story.subject.state
        return beat.leaves(state) if beat.leaves else state

    def apply(self, event: Event) -> None:
        if event.action == "restart":
            self.store.remove(SCENE.key)
            self._open(SceneState())
            return
        if event.action != "keep":
            self.story.handle(event)
        elif not (self.kept or self.story.beat.ways):
            self._keep()
        if not self.story.beat.ways:
            Progress(self.store).finish(_NAME)
        stored = self.stored
        stored.items = {key: text for key, text in self.story.store.items.items() if not key.startswith(LOG.key)}
        stored.lang = self.story.lang
        self.store.write(SCENE, stored)

    def _keep(self) -> None:
        """Add the character to the reader's saves. It is chosen only if nobody else is."""
        store = self.store
        save_id = store.add(write_save(store.book.id, store.tracker, self.character))
        store.choose(store.read(CHOSEN) or save_id)
        self.stored.kept, self.stored.save = True, save_id
