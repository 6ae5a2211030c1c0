"""A scene played with no reader, for the build and for notebooks, to show that every ending can be reached."""

from collections.abc import Sequence
from random import Random

from rules_py.app.kit.events import Event
from rules_py.app.learn.scene import SceneSession, filled
from rules_py.app.storage.store import Store
from rules_py.core import AuthorError, Scene
from rules_py.core.library import Book
from rules_py.core.play import Choice, Roll

Script = Sequence[tuple[str, Sequence[str]]]
"""Each way that is taken, as `BEAT:PLACE`, with its dice and choices in order."""

_MOST_PLAYS = 1000
_MOST_WAYS = 100


def awaited(story: SceneSession) -> Roll | Choice | None:
    """Return what the move under way has stopped for."""
    return story.outcome(story.screen_state.turn)[1].awaited if story.screen_state.turn else None


def _play_at_random(story: SceneSession, random: Random) -> Script:
    script = []
    for _ in range(_MOST_WAYS):
        beat = story.beat
        # Words that hold a figure which is not there fail now, rather than in a reader's browser.
        for words in filter(None, (beat.text, beat.hint, *(way.label for way in beat.ways))):
            filled(words, story.known)
        places = [place for place, way in enumerate(beat.ways) if story.is_open(way)]
        if not places:
            break
        place = random.choice(places)
        story.handle(Event("way", f"{beat.id}:{place}"))
        while isinstance(choice := awaited(story), Choice) and not story.memory.problem:
            story.handle(Event("enter", f"0:{choice.key}", str(random.choice(choice.options))))
        tape = story.screen_state.last.turn.tape if story.screen_state.last and beat.ways[place].move else {}
        script.append((f"{beat.id}:{place}", [it for entry in tape.values() for it in entry]))
    return script


def check_scene(book: Book) -> dict[str, Script]:
    """Play a book's scene at random, and return a script for each ending. Raises `AuthorError` for a dead end."""
    assert book.scene
    where, random = f"{book.id}: the scene", Random(0)
    endings = [beat.id for beat in book.scene.beats if not beat.ways]
    found: dict[str, Script] = {}
    for _ in range(_MOST_PLAYS):
        story = SceneSession(book.scene, Store(book, {}, random=random), "en")
        try:
            script = _play_at_random(story, random)
        except (LookupError, AttributeError, TypeError, ValueError) as error:
            raise AuthorError(f"{where}, at {story.beat.id}, asks for what it is not given: {error}") from error
        if story.beat.ways:
            reasons = (story.refusal(way) for way in story.beat.ways)
            raise AuthorError(f"{where} gets no further than {story.beat.id}. {next(filter(None, reasons), '')}")
        found.setdefault(story.beat.id, script)
        if len(found) == len(endings):
            return {ending: found[ending] for ending in endings}
    missed = next(ending for ending in endings if ending not in found)
    raise AuthorError(f"{where} never reached the ending {missed} in {_MOST_PLAYS} plays")


def ending_of(scene: Scene, script: Script) -> str:
    """Play a script with its own dice, and return the id of the beat at which it stops."""
    story = SceneSession(scene, Store(Book(scene.book_module), {"dice": "mine"}), "en")
    for way, entries in script:
        story.handle(Event("way", way))
        answers = list(entries)
        while (asked := awaited(story)) and answers:
            for place in range(asked.amount if isinstance(asked, Roll) else 1):
                story.handle(Event("enter", f"{place}:{asked.key}", answers.pop(0)))
            if isinstance(asked, Roll):
                story.handle(Event("ok", f":{asked.key}"))
    return story.beat.id
