"""A visit: a reader with some `stored` items opens an `address`, imports any `file`, and `presses` some buttons.

The page must come to hold the reader's own `words`, and storage the keys that the file `brings`. Recording and
checking make the visit in the same way, and each looks at the page and at storage after every step.
"""

import json
import re

from tests.browser.reader import Panel, settle
from tests.release.pages import controls, go

_COMPARED_WHOLE = re.compile(r"switch:.*|settings|reworded|house:notes|house:tables|progress")
_HOLDS = "words => document.querySelector('article').textContent.includes(words)"
_SHOWN = """root => ({
    values: [...root.querySelectorAll(":is(rule-play, rule-create) output[data-value]")]
        .map(it => [it.name, it.dataset.value]),
    awaited: [...root.querySelectorAll(":is(rule-play, rule-create) [data-awaited] [name]")].map(it => it.name),
    beats: [...root.querySelectorAll("[data-beat]")].map(it => it.dataset.beat),
    marks: Object.fromEntries([...root.querySelectorAll("[data-question] [data-ask]")]
        .map(it => [it.dataset.ask, it.dataset.mark ?? null])) })"""


def leave(page, site):
    """Go to a page outside the books, in the same language so that Python keeps running, and empty the storage."""
    go(page, site.url + ("ja/credits/" if "/ja/" in page.url else "credits/"))
    page.evaluate("localStorage.clear(), sessionStorage.clear()")


def make(page, site, folder, visit):
    """Make a visit with nothing else stored. Yield what is shown and kept, at first and after each press."""
    leave(page, site)
    page.evaluate("items => Object.assign(localStorage, items)", visit["stored"])
    go(page, site.url + visit["address"])
    article = page.locator("article")
    if "file" in visit:
        article.locator("input[type=file]").first.set_input_files(folder / visit["file"])
    for words in visit.get("words", ()):
        page.wait_for_function(_HOLDS, arg=words, polling=25)
    page.wait_for_function("keys => keys.every(it => it in localStorage)", arg=visit.get("brings", []), polling=25)
    settle(page)
    yield {"shown": shown(article), "kept": kept(page)}
    for action in visit["presses"]:
        # Above a scene are the walk-through's calculators, with buttons of the same names.
        Panel(page.locator("article:not(:has(rule-scene)), rule-scene")).press(action)
        yield {"shown": shown(article), "kept": kept(page)}


def shown(article):
    """A page's controls, figures, awaited dice or choice, scene's beat and marks. Its wording is free to change."""
    found = article.evaluate(_SHOWN)
    values = {}
    for name, value in found["values"]:
        if '"en":' not in value:
            values.setdefault(name, []).append(json.loads(value))
    return found | {"values": values, "controls": controls(article)}


def kept(page):
    """Each book's lasting items. A save goes by its name, as an import gives it a new id, and only its state counts."""
    found = {}
    for key, text in page.evaluate("({...localStorage})").items():
        book, _, item = key.removeprefix("rulebook:").partition(":")
        if item == "scene":
            saves = (it for inner, it in json.loads(text)["items"].items() if inner.startswith("save:"))
            found[f"{book}:scene"] = [json.loads(it)["state"] for it in saves]
        elif item.startswith(("save:", "group:")):
            state = json.loads(text)["state"]
            found[f"{book}:save:{state['name']}" if item.startswith("save:") else f"{book}:{item}"] = state
        elif _COMPARED_WHOLE.fullmatch(item):
            # As text, so that it may not gain anything.
            found[f"{book}:{item}"] = text if item.startswith("switch:") else _in_order(text)
    return {"keys": sorted(found), **found}


def _in_order(text):
    return json.dumps(json.loads(text), ensure_ascii=False, sort_keys=True)
