"""Live elements without a browser: each event is a request to the worker's entry point, as a page would send it."""

import json
import re
from html import unescape
from itertools import count

from rules_py.app.kit.form import Form
from rules_py.app.runtime import entry
from rules_py.app.storage.log import lines
from rules_py.app.storage.store import SAVE, Store
from rules_py.core.examples import read_examples
from rules_py.core.fields import plain
from rules_py.core.library import Library
from rules_py.core.saves import write_save

LIBRARY = Library.builtin()
_told = {}


def ask(browsers, **request):
    """Answer a request over these browsers' items, as the page's runtime does, and commit the reply's writes."""
    items = {f"{it.book.id}:{key}": text for it in browsers for key, text in it.items.items()}
    changes = {name: items.get(name) for name in items.keys() | _told if items.get(name) != _told.get(name)}
    _told.clear()
    _told.update(items)
    reply = {"again": True}
    while reply["again"]:
        reply = json.loads(entry.handle(json.dumps(request | {"changes": changes, "millis": browsers[0].millis})))
    for it in browsers:
        prefix = f"{it.book.id}:"
        own = {name.removeprefix(prefix): text for name, text in reply["writes"].items() if name.startswith(prefix)}
        it.items = {key: text for key, text in (it.items | own).items() if text is not None}
    return reply


class Browser:
    """One book's storage, and the clock. `states` become saves 1, 2 and so on, and the first is chosen."""

    def __init__(self, book, *states, library=LIBRARY):
        self.book, self.items, self.millis = library.book(book), {}, 1_800_000_000_000
        entry.start(json.dumps([library.book(it).module for it in library.ids]))
        _told.clear()
        self.others = []
        for save_id, state in zip(count(1), states):
            self.items[f"save:{save_id}"] = write_save(book, self.book.tracker, self.book.tracker.state.parse(state))
            self.items["chosen"] = "1"

    @property
    def store(self):
        return Store(self.book, self.items, self.millis)

    @property
    def saves(self):
        return [self.store.save_from(text, save_id) for save_id, text in self.store.under(SAVE).items()]

    @property
    def state(self):
        """The chosen save's state."""
        return self.store.chosen().state

    @property
    def log(self):
        """The English lines that have not been undone, oldest first."""
        return [it.en for it in lines(self.store) if not it.undone]

    def screen(self, name="play", example=None):
        return Screen(self, "rule-play", screen=name, example=plain(example))

    def scene(self, lang="en"):
        return Scene(self, "scene", frame=[lang, "rc", "../"])

    def guide(self):
        return Guided(self, "rule-create")

    def sheet(self):
        return Element(self, "rule-sheet", titles={it: it.title() for it in LIBRARY.ids})

    def house(self, sections=None):
        sections = sections or {"checks": "Checks", "checks#roll": "Rolling"}
        return House(self, "rule-house", sections=sections, pages={"checks": "checks/"})

    def calculator(self, rule, **spec):
        form = Form.of(next(it for it in read_examples(self.book).values() if it.rule.id == rule).check())
        return Element(self, "rule-calculator", rule=rule, start=[form.drafts, form.tape], **spec)


class Element:
    """One element in one tab."""

    def __init__(self, browser, op, **spec):
        self.browser, self.op, self.memory = browser, op, None
        self.current = False
        self.spec = {"book": browser.book.id, "frame": ["en", "rc", "../"], **spec}
        self.wake()

    def wake(self, *events):
        browser = self.browser
        browser.millis += 1
        request = {"op": self.op, "spec": self.spec, "memory": self.memory, "events": events}
        self.reply = ask([browser, *browser.others], **request, current=self.current)
        self.data = self.reply["data"]
        self.html, self.memory = self.reply.get("html"), self.reply.get("memory")
        return self

    def send(self, action, argument="", value=None, move=""):
        return self.wake({"action": action, "argument": argument, "value": value, "move": move})

    def find(self, element, **wanted):
        """The attributes of each such element whose attributes include `wanted`, where `_` stands for `-`."""
        found = (
            {name.replace("-", "_"): unescape(value) for name, value in re.findall(r' ([\w-]+)(?:="([^"]*)")?', it)}
            for it in re.findall(rf"<{element}\b([^>]*)>", self.html)
        )
        return [it for it in found if wanted.items() <= it.items()]

    def value(self, name):
        """The last output of this name, as JSON. On a screen, a result comes after the vitals."""
        return json.loads(self.find("output", name=name)[-1]["data_value"])

    def odds(self):
        """A calculator's odds, once their last slice is done."""
        while not (reply := ask([self.browser], op="odds", spec=self.spec, memory=self.memory))["data"]["done"]:
            assert reply["html"]
        return reply["html"]

    def typed(self, name):
        return self.find("input", name=name)[0]["value"]

    @property
    def alerts(self):
        return [unescape(it) for it in re.findall(r'role="alert"[^>]*>([^<]*)', self.html)]

    def die(self, face, place=0):
        """Type into a die of the last roll."""
        key = self.find("(?:input|select)", name="dice")[-1]["data_enter"].partition(":")[2]
        return self.send("enter", f"{place}:{key}", str(face))

    def choose(self, option):
        return self.send("enter", self.find("button", value=str(option))[-1]["data_enter"], str(option))


class House(Element):
    def write(self, editor, **boxes):
        """Open an editor, fill its boxes and save."""
        self.send("change", editor)
        for box, text in boxes.items():
            self.send("type", f"{editor}.{box}", text)
        return self.send("save", editor)

    def press(self, action, nth=0):
        return self.send(action, self.find("button", data_action=action)[nth].get("data_argument", ""))

    @property
    def token(self):
        return re.search(r"#rules=([^<]*)", self.send("link", "#rules=").html)[1]


class Guided(Element):
    @property
    def at(self):
        """The id of the step on screen."""
        return self.memory["at"]

    def send(self, action, argument="", value=None, move=""):
        return super().send(action, argument, value, move or ("" if action == "enter" else self.at))

    def fill(self, inputs):
        """Type into the step's controls by their dotted paths. A list of dicts adds rows."""
        for path, value in inputs.items():
            if value and isinstance(value, list) and isinstance(value[0], dict):
                for row in value:
                    place = len(self.send("add", path).find("button", data_action="remove", data_changes="")) - 1
                    self.fill({f"{path}.{place}.{name}": cell for name, cell in row.items()})
            else:
                self.send("edit", path, value if isinstance(value, list) else str(value))
        return self

    def next(self):
        """Press Next, or on the last step the main ending."""
        button = self.find("button", **{"class": "rc-button rc-main"})[-1]
        return self.send(button["data_action"], button.get("data_argument", ""))


class Screen(Element):
    def play(self, move, *answers, **inputs):
        """Play a move as a tile with these inputs would. `answers` are its dice and choices; without any it rolls."""
        self.send("edit", "whose-dice", "mine" if answers else "ours")
        return self.send("play", json.dumps(plain(inputs)), move=move).answer(*answers)

    def answer(self, *answers):
        answers = list(answers)
        while answers:
            if ok := self.find("button", data_action="ok"):
                for place in range(len(self.find("(?:input|select)", name="dice"))):
                    self.die(answers.pop(0), place)
                self.send("ok", ok[0]["data_argument"])
            else:
                self.choose(answers.pop(0))
        return self

    def undo(self):
        return self.send("undo", self.find("button", data_action="undo")[0]["data_argument"])


class Scene(Screen):
    @property
    def beat(self):
        return next(it["data_beat"] for it in self.find("div") if "data_beat" in it)

    @property
    def ways(self):
        """The argument of each way that can be taken."""
        return [it["data_argument"] for it in self.find("button", data_action="way") if "disabled" not in it]

    def take(self, place, *answers):
        """Take one of this beat's ways, with these dice and choices."""
        self.send("edit", "whose-dice", "mine")
        return self.send("way", f"{self.beat}:{place}").answer(*answers)

    def follow(self, script):
        for way, answers in script:
            self.take(way.partition(":")[2], *answers)
        return self
