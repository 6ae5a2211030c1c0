"""The part of a surface that a release pins: what its manual shows, and what readers store."""

import re
from fnmatch import fnmatchcase

from tests.release.surface import by_place

_ABOUT_INTERNALS = ("architecture.md", "performance.md")
# The manual uses these words, but of something else. `NAME()` is a class that it names and never calls.
_COINCIDENCES = """
    Odds() Result() Rule() Table() *.given *.options *.show *.tone Ask.dice Ask.working Bars.best Beat.text Between.step
    Cell.note DiceText.name InputError.place Labels.* Move.* Odds.chance Odds.kind Odds.title Part.* Result.rule
    Rewordable.name Rewordable.own Rewordable.printed Row.name Rows.row Rule.also Rule.book Rule.commands Rule.function
    Rule.id Rule.inputs Rule.mistake Rule.title Rule.values Screen.* Setting.name Stage.id Stage.name Status.text
    Switch.label Switch.name Tracker.state Tracker.version
"""


def code_in(markdown):
    """The code blocks and spans of some Markdown."""
    return "\n".join(re.findall(r"```.*?```|`[^`]+`", markdown, re.DOTALL))


def read_manual(root):
    """The code that a checkout's manual shows to users."""
    pages = [it for it in sorted((root / "docs/en/manual").glob("*.md")) if it.name not in _ABOUT_INTERNALS]
    return "\n".join(code_in(page.read_text("utf-8")) for page in [root / "README.md", *pages])


def pinned(surface, code, every_rule):
    """Narrow a surface by the manual's `code`, and by the built page "Every rule", which is `every_rule`."""
    listed = set(re.findall(r"<code>([\w.]+)", every_rule))
    words = set(re.findall(r"\w+", code))

    def is_shown(name):
        if " " in name or name == "rules-py":
            return True
        if not name.startswith("rules_py."):
            within = name.partition(".")[2]
            is_class = "bases" in surface[name]
            return (within if is_class else name) in listed or re.search(rf"\b{re.escape(name)}\b", code)
        owner, _, member = _short(name).partition(".")
        if owner not in words or _coincides(name):
            return False
        if not member or member.startswith("__"):
            return True
        # To show an argument is not to show the attribute that keeps it.
        whole = name.rpartition(".")[0]
        is_argument = member in surface[whole].get("parameters", ()) and not _coincides(f"{whole}()")
        return re.search(rf"\.{member}\b", code) if is_argument else member in words

    def narrowed(name, it):
        if "parameters" not in it or not name.startswith("rules_py."):
            return it
        if _coincides(f"{name}()"):
            return {key: value for key, value in it.items() if key != "parameters"}
        return it | {"parameters": dict(_shown_parameters(it["parameters"], words))}

    return {name: narrowed(name, it) for name, it in surface.items() if is_shown(name)}


def _short(name):
    return name.split(".", 2)[2]


def _coincides(name):
    return any(fnmatchcase(_short(name), pattern) for pattern in _COINCIDENCES.split())


def _shown_parameters(parameters, words):
    """Yield those that the manual names, and any other that can be passed by position under the number of its place."""
    places = by_place(parameters)
    for name, it in parameters.items():
        if name in words or name.startswith("*"):
            yield name, it
        elif name in places:
            yield str(places.index(name)), it | {"passed": "positional only"}
