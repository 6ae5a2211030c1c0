"""What a release's play screen had under way. The recorded visits compare saves and groups, and not this."""

import json

from tests.app.players import Browser
from tests.release.recorded import visits


def test_the_keepers_screen_keeps_its_last_result_and_what_was_typed():
    browser, prefix = Browser("cthulhu"), "rulebook:cthulhu:"
    stored = visits("7a712cd")["keeper"]["stored"]
    browser.items = {key.removeprefix(prefix): text for key, text in stored.items() if key.startswith(prefix)}
    typed = json.loads(browser.items["screen:keeper"])["typed"]["add_foe"]
    screen = browser.screen("keeper")
    assert [(it["loss"], it["san"]) for it in screen.value("checks")] == [(3, 42), (1, 57), (2, 68)]
    screen.send("panel", "add_foe")
    assert {name: screen.typed(name) for name in typed} == typed
