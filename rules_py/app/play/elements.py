"""Replies to a play screen."""

from rules_py.app.play.html.screen import play_body
from rules_py.app.play.session import PlayMemory, PlaySession
from rules_py.app.runtime.messages import Call, Reply


def play(call: Call, screen: str, example: object = None) -> Reply:
    """Answer a screen. It is `lasting` if the next visit will find it just so, and it shows the reader's own save."""
    session = PlaySession(call.store.book.screens[screen], call.store, call.memory(PlayMemory), example)
    session.handle(*call.events)
    is_lasting = not session.subject.is_example and session.memory == PlayMemory(session.subject.id)
    return Reply(play_body(call.frame, session), session.memory, {"lasting": is_lasting})
