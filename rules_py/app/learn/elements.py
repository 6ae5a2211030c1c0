"""Replies to a walk-through's questions, to practice, and to a scene."""

from collections.abc import Sequence
from typing import Any

from rules_py.app.kit.drafts import Drafts
from rules_py.app.kit.figures import differences
from rules_py.app.kit.form import Entries, Form
from rules_py.app.learn.ask import AskController, Asked, AskMemory
from rules_py.app.learn.html.ask import ask_body
from rules_py.app.learn.html.practice import practice_body
from rules_py.app.learn.html.progress import progress_body
from rules_py.app.learn.practice import Practice, PracticeMemory
from rules_py.app.runtime.messages import Call, Reply
from rules_py.core.settings import changed, in_force, watching


def ask(call: Call, rule: str, start: tuple[Drafts, Entries], asked: Sequence[Any]) -> Reply:
    """Answer a walk-through's question, which keeps to the book's rules."""
    with in_force({}):
        posed = Asked(*asked).pose(Form(call.store.book.rules[rule], *start))
        controller = AskController(call.store, call.frame.id, posed, call.memory(AskMemory))
        controller.handle(*call.events)
        return Reply(ask_body(call.frame, controller.guess), controller.memory)


def practice(call: Call) -> Reply:
    """Answer a practice set."""
    it = Practice(call.store, call.memory(PracticeMemory))
    it.handle(*call.events)
    return Reply(practice_body(call.frame, it), it.memory)


def progress(call: Call, addresses: Sequence[str]) -> Reply:
    """Say how far the reader has come."""
    return Reply(progress_body(call.frame, call.store, addresses))


def scene(call: Call) -> Reply:
    """Answer a scene, which keeps to the book's rules. Only its page waits for the play screen's modules."""
    from rules_py.app.learn.html.scene import scene_body
    from rules_py.app.learn.scene import SceneController, SceneMemory

    table, memory = changed(), call.memory(SceneMemory)
    with in_force({}), watching() as read:
        controller = SceneController(call.store, call.frame.lang, memory)
        controller.handle(*call.events)
        # What has been said to differ stays said, so that nothing moves from one tap to the next.
        read.update(it for it in table if it.name in memory.differing)
        memory.differing = [it.name for it in table if it in read]
        return Reply(scene_body(call.frame, controller, differences({}, table, read)), memory)
